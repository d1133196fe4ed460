"""Draws a sweep's charts on one page, and writes it as SVG or PDF."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from kitgen import markup
from kitgen.drawing.geometry import Box
from kitgen.drawing.line_chart import MOST_LINES, Dot, Line, LineChart, draw_line_chart
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group, Shape
from kitgen.drawing.shapes import Path as Filled
from kitgen.drawing.text import TextStyle, set_text
from kitgen.rendering.themes import load_theme
from kitgen.rules.edition import Edition
from kitgen.rules.odds_results import Odds, Score, Summary
from kitgen.rules.sweep_charts import Mark, SweepChart, sweep_charts
from kitgen.rules.wording import word_chance, word_decimal
from kitgen.scenario.model.values import Id
from kitgen.words import Words
from kitgen.writers.pdf import pdf_bytes
from kitgen.writers.svg import svg_text

_WIDTH, _MARGIN, _GAP = 210, 12, 8
_HEADINGS = {
    "winners": "odds.winners",
    "endings": "odds.endings",
    "length": "sweep.mean_length",
    "moments": "sweep.moments",
    "score": "sweep.mean_score",
}


def write_sweep(
    file: Path,
    edition: Edition,
    param: str,
    values: Sequence[int],
    answers: Mapping[int, Odds | Score | Summary],
) -> None:
    """`edition` has the setting that was given. A value with no answer is a gap in each line."""
    scenario, words = edition.scenario, Words(edition.scenario.phrases)
    face, name = load_theme(scenario)[0].body, scenario.params[Id(param)].title
    title = words("sweep.title", title=scenario.title, param=name)
    charts, room = sweep_charts(answers), _WIDTH - 2 * _MARGIN
    heading = set_text(title, Box(_MARGIN, _MARGIN, room, 100), TextStyle(face, 16, bold=True))
    shapes: list[Shape] = [heading.shape]
    y = _MARGIN + heading.height + _GAP

    drawn = [one for chart in charts for one in _line_charts(chart, name, values, words)]
    across = 2 if len(drawn) > 1 else 1
    width = (room - _GAP * (across - 1)) / across
    for row in (drawn[start : start + across] for start in range(0, len(drawn), across)):
        for place, one in enumerate(row):
            shapes.append(draw_line_chart(one, (_MARGIN + place * (width + _GAP), y), width, face))
        y += max(one.height for one in row) + _GAP

    missing = [value for value in values if value not in answers]
    text = " ".join(_notes(charts, edition, missing, words))
    notes = set_text(text, Box(_MARGIN, y, room, 1000), TextStyle(face, 8.5))
    height = y + notes.height + _MARGIN
    paper = Filled(rectangle(Box(0, 0, _WIDTH, height)), "#ffffff")  # A viewer may be dark.
    drawing = Group((paper, *shapes, notes.shape))
    if file.suffix.lower() == ".svg":
        data = svg_text(drawing, _WIDTH, height, markup.plain(title)).encode()
    else:
        page = Page(width=_WIDTH, height=height, drawing=drawing, stock="paper")
        data = pdf_bytes([page], title=markup.plain(title))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def _line_charts(
    chart: SweepChart, x_label: str, values: Sequence[int], words: Words
) -> Iterator[LineChart]:
    """More than one, if it has more lines than can be told apart."""
    heading = words(_HEADINGS[chart.subject], title=chart.series[0].title)
    lines = [
        Line(one.title if chart.is_chance else "", {x: _dot(at) for x, at in one.marks.items()})
        for one in chart.series
    ]
    ends = float(chart.ends[0]), float(chart.ends[1])
    y_text = partial(word_chance if chart.is_chance else _number, words=words)
    for start in range(0, len(lines), MOST_LINES):
        yield LineChart(heading, x_label, values, ends, y_text, lines[start : start + MOST_LINES])


def _number(number: float, words: Words) -> str:
    text = f"{abs(number):.10g}".replace(".", words("steps.decimal_point"))
    return words("steps.negative", amount=text) if number < 0 else text


def _dot(mark: Mark) -> Dot:
    spread = mark.figure.spread() if isinstance(mark.figure, Score) else None
    return Dot(float(mark.height), not mark.figure.exact, spread)


def _notes(
    charts: Sequence[SweepChart], edition: Edition, missing: Sequence[int], words: Words
) -> Iterator[str]:
    figures = [at.figure for chart in charts for one in chart.series for at in one.marks.values()]
    if edition.setting:
        yield words("sweep.setting", flags=edition.setting.describe())
    if any(chart.subject == "score" for chart in charts):
        yield words("sweep.score_key")
    if missing:
        yield words("sweep.left_out", values=words.listed(map(str, missing)))
    if sampled := [figure for figure in figures if not figure.exact]:
        loosest = max(sampled, key=lambda figure: figure.margin)
        margin = word_decimal(ceil(loosest.margin * 1000) / 10, words)
        yield words("sweep.sampled", games=loosest.games, margin=margin)
    if rounds := max((figure.rounds for figure in figures if figure.unfinished), default=0):
        yield words("sweep.unfinished", number=rounds)
    resting = {
        "sweep.assumed": {ask for figure in figures for ask in figure.assumes},
        "sweep.best_play": {ask for figure in figures for ask in figure.best_play},
    }
    for phrase, names in resting.items():
        asks = [ask.text or ask.title for n, ask in edition.scenario.asks.items() if n in names]
        if asks:
            yield words(phrase, asks=words.listed(words("odds.quoted", text=ask) for ask in asks))
    yield words("odds.text_only")
