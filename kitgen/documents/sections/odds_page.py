"""What the odds page says and charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from kitgen.documents.copyfitting import FLOWING_SIZE, Copyfitter, line_count
from kitgen.documents.document import Section
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.sections.odds_assumptions import (
    advice_box,
    assumptions_box,
    left_out_box,
    withheld_box,
)
from kitgen.documents.sections.odds_scores import about, score_caption, score_columns
from kitgen.documents.spacing import SPACING
from kitgen.documents.titled_boxes import BoxRow, TitledBox, run_in
from kitgen.rules.edition import Edition
from kitgen.rules.odds_results import Figure, Odds, Score, Summary
from kitgen.rules.wording import word_chance, word_decimal, word_span
from kitgen.scenario.model.values import Span
from kitgen.units import POINT
from kitgen.words import Words

# A column for less than this is too low to see.
_SLIGHT = Fraction(1, 200)

LabelledChances = list[tuple[str, Fraction]]


class Bar(NamedTuple):
    label: str
    chance: str
    share: float  # Its length, from 0 to 1.


class Chart(NamedTuple):
    """When one thing first happens, with a column for each round; or where a track finishes."""

    title: str
    caption: str
    columns: tuple[Bar, ...]


@dataclass(frozen=True, kw_only=True)
class OddsPage:
    introduction: str
    winners: tuple[Bar, ...]
    endings: tuple[Bar, ...]
    length: tuple[Chart, ...]
    clock: tuple[Chart, ...]
    scores: tuple[Chart, ...]
    boxes: tuple[TitledBox, ...]


def odds_section(kit: KitDescription, renderer: HtmlRenderer) -> Section | None:
    """The odds page, set to fit. None if there is nothing to say."""
    if not (page := odds_page(kit.summary, kit.edition, kit.words)):
        return None
    title, emblem = kit.edition.scenario.title, kit.edition.scenario.icon
    fit = _size_and_chart_height(page, renderer.copyfitter, title)
    if page.scores and not fit:
        # Scores give up their charts, if that keeps the odds to one page.
        brief = odds_page(kit.summary, kit.edition, kit.words, chart_scores=False)
        if brief and (fit := _size_and_chart_height(brief, renderer.copyfitter, title)):
            page = brief
    size, height = fit or (FLOWING_SIZE, 5.5)
    context = {"title": title, "emblem": emblem, "odds": page, "size": size, "height": height}
    return renderer.section(kit.words("odds.title"), "odds.html", context)


def _size_and_chart_height(
    page: OddsPage, fitter: Copyfitter, title: str
) -> tuple[float, float] | None:
    """The size of type in points and each chart's height in ems, if one page will do."""
    bars = page.winners + page.endings
    headings = sum(map(bool, (page.winners, page.endings, page.length, page.clock, page.scores)))
    for size in (12, 11, 10.5, 10, 9.5, 9, 8.5, 8):
        em, face = size * POINT, fitter.theme.body
        lines = line_count(page.introduction, face, fitter.width / em)
        lines += sum(line_count(b.label, face, 0.28 * fitter.width / em, bold=True) for b in bars)
        boxes = fitter.column(page.boxes, fitter.width, size)
        room = (fitter.height_under(title) - boxes.height) / em
        room -= lines * SPACING.leading + len(bars) * 2 * SPACING.row + 2 * SPACING.gap
        room -= headings * (SPACING.band + 2 * SPACING.panel + SPACING.gap)
        chart = room / max(len(page.length + page.clock + page.scores), 1) - 4 * SPACING.row - 0.1
        if chart >= (10 if size > 10.5 else 6.5 if size > 8 else 5.2):
            return size, min(chart, 19)
    return None


def odds_page(
    summary: Summary | None, edition: Edition, words: Words, *, chart_scores: bool = True
) -> OddsPage | None:
    """What the page shows. None if there is no figure, and none to explain the lack of."""
    if summary is None or not (_figures(summary) or summary.withheld or summary.advice):
        return None
    endings = tuple(_bar(odds, words) for odds in summary.endings)
    if summary.length and summary.unfinished:
        label = words("odds.unfinished", number=summary.rounds)
        chance = _chance(summary.unfinished, summary.length, words)
        endings += (Bar(_marked(label, summary.length, words), chance, float(summary.unfinished)),)
    lengths = [summary.length] if summary.length and summary.length.first_round else []
    length = [(_marked(words("odds.last_round"), odds, words), odds) for odds in lengths]
    moments = _moments(summary, words)
    periods = periods_of([odds for _, odds in length + moments if _is_spread(odds)])
    is_charted = chart_scores and any(len(score.values) > 1 for score in summary.scores)
    boxes = (
        _scores_box(() if is_charted else summary.scores, words),
        _fixed_box(length + moments, words),
        advice_box(summary, edition, words),
        assumptions_box(summary, edition, words),
        left_out_box(edition, words),
        withheld_box(summary, edition, words),
    )
    return OddsPage(
        introduction=" ".join(_introduction(summary, edition, words)),
        winners=tuple(_bar(odds, words) for odds in summary.winners),
        endings=endings,
        length=_charts(length, periods, words),
        clock=_charts(moments, periods, words),
        scores=tuple(_score_chart(score, words) for score in summary.scores if is_charted),
        boxes=tuple(box for box in boxes if box.rows),
    )


def _figures(summary: Summary) -> tuple[Figure, ...]:
    return *summary.figures, *summary.scores


def _introduction(summary: Summary, edition: Edition, words: Words) -> Iterator[str]:
    figures = _figures(summary)
    if sampled := [odds for odds in figures if not odds.exact]:
        loosest = max(sampled, key=lambda odds: odds.margin)
        margin = word_decimal(ceil(loosest.margin * 1000) / 10, words)
        yield words(
            "odds.sampled", mark=words("odds.sample_mark"), games=loosest.games, margin=margin
        )
    elif figures:
        yield words("odds.exact")
    if figures and summary.rounds and summary.rounds != edition.rounds:
        yield words("odds.horizon", count=summary.rounds)
    if any(figure.assumes or figure.best_play for figure in figures):
        yield words("odds.assumed", mark=words("odds.assumed_mark"))
    if figures:
        yield words("odds.text_only")


def _chance(chance: Fraction, odds: Odds, words: Words) -> str:
    return about(word_chance(chance, words), odds, words)


def _marked(title: str, odds: Figure, words: Words) -> str:
    mark = words("odds.assumed_mark") if odds.assumes or odds.best_play else ""
    mark += "" if odds.exact else words("odds.sample_mark")
    return words("odds.marked", title=title, mark=mark) if mark else title


def _bar(odds: Odds, words: Words) -> Bar:
    return Bar(
        _marked(odds.title, odds, words), _chance(odds.total, odds, words), float(odds.total)
    )


def _moments(summary: Summary, words: Words) -> list[tuple[str, Odds]]:
    """The moments, with their titles. Those with the very same figures share a chart."""
    alike: dict[object, list[Odds]] = {}
    for odds in summary.moments:
        key = tuple(odds.first_round.items()), odds.assumes, odds.best_play, odds.games
        alike.setdefault(key, []).append(odds)
    return [
        ("\n".join(_marked(happening(o, words), o, words) for o in group), group[0])
        for group in alike.values()
    ]


def happening(odds: Odds, words: Words) -> str:
    told = odds.kind in ("card", "face", "row", "effect")
    return words(f"odds.{odds.kind}", title=odds.title) if told else odds.title


def _is_spread(odds: Odds) -> bool:
    """Whether it can first happen in more than one round, and so has something to chart."""
    return len(odds.first_round) > 1


def _fixed_box(titled: list[tuple[str, Odds]], words: Words) -> TitledBox:
    """A line for each thing that has no chart."""
    rows = (
        BoxRow(title=run_in(title, words), text=_caption(odds, words))
        for titles, odds in titled
        if not _is_spread(odds)
        for title in titles.split("\n")
    )
    return TitledBox(kind="rules", title=words("odds.fixed"), rows=tuple(rows))


def _charts(titled: list[tuple[str, Odds]], periods: list[Span], words: Words) -> tuple[Chart, ...]:
    """A chart for each that has one, all to one scale so that they can be compared."""
    spread = [(title, odds) for title, odds in titled if _is_spread(odds)]
    tallest = max((chance_in(period, odds) for period in periods for _, odds in spread), default=0)
    return tuple(
        Chart(title, _caption(odds, words), _bars(by_period(odds, periods, words), tallest, words))
        for title, odds in spread
    )


def _score_chart(score: Score, words: Words) -> Chart:
    columns = score_columns(score)
    labelled = [(word_span(span, words), chance) for span, chance in columns.items()]
    bars = _bars(labelled, max(columns.values()), words)
    return Chart(_marked(score.title, score, words), score_caption(score, words), bars)


def _bars(chances: LabelledChances, tallest: Fraction | int, words: Words) -> tuple[Bar, ...]:
    return tuple(
        Bar(label, word_chance(chance, words) if chance >= _SLIGHT else "", float(chance / tallest))
        for label, chance in chances
    )


def _scores_box(scores: Sequence[Score], words: Words) -> TitledBox:
    """A line for each score, in place of its chart."""
    rows = (
        BoxRow(title=run_in(_marked(one.title, one, words), words), text=score_caption(one, words))
        for one in scores
    )
    return TitledBox(kind="rules", title=words("odds.scores"), rows=tuple(rows))


def _caption(odds: Odds, words: Words) -> str:
    if odds.kind == "length" and _is_spread(odds) and odds.total > 1 - _SLIGHT:
        sentences = []  # That games end goes without saying.
    elif odds.exact and odds.total in (0, 1):
        sentences = [words("odds.always" if odds.total else "odds.never")]
    else:
        sentences = [words("odds.total", chance=_chance(odds.total, odds, words))]
    if _is_spread(odds):
        sentences.append(words("odds.mean", number=word_decimal(odds.mean_round or 0, words)))
    else:
        when = (
            words("odds.in_round" if at else "odds.in_setup", number=at) for at in odds.first_round
        )
        sentences = [*when, *sentences]
    return " ".join(sentences)


def periods_of(charted: Sequence[Odds]) -> list[Span]:
    """The rounds in each column, for all charts alike. A long, thin tail is one last column."""
    rounds = {at for odds in charted for at in odds.first_round}
    final = last = max(rounds, default=0)
    while last > 1 and all(
        chance_in(Span(((last - 1, None),)), odds) < _SLIGHT for odds in charted
    ):
        last -= 1
    # A label such as 10–12 needs a wider column than 12 does.
    size = 1 if last <= 17 else ceil(last / (12 if last < 100 else 8))
    ranges: list[tuple[int | None, int | None]] = [(0, 0)] if 0 in rounds else []
    ranges += ((at, min(at + size - 1, last)) for at in range(1, last + 1, size))
    if final > last:
        ranges[-1] = ranges[-1][0], None
    return [Span((each,)) for each in ranges]


def by_period(odds: Odds, periods: Sequence[Span], words: Words) -> LabelledChances:
    """Each period's label, and the chance that the thing first happens in it."""
    return [
        (words("odds.setup") if 0 in period else word_span(period, words), chance_in(period, odds))
        for period in periods
    ]


def chance_in(period: Span, odds: Odds) -> Fraction:
    return sum((chance for at, chance in odds.first_round.items() if at in period), Fraction())
