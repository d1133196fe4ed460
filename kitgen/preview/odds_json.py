"""The odds, as the page's JSON. `templates/preview/odds.js` describes its shape."""

from collections.abc import Iterator
from fractions import Fraction

from kitgen import markup
from kitgen.documents.sections.odds_assumptions import (
    advice_box,
    assumptions_box,
    left_out_box,
    withheld_box,
)
from kitgen.documents.sections.odds_page import by_period, happening, periods_of
from kitgen.documents.sections.odds_scores import score_caption, score_columns
from kitgen.preview.piece_gallery import Json
from kitgen.rules.edition import Edition
from kitgen.rules.odds_results import Figure, Odds, Score, Summary
from kitgen.rules.wording import word_span
from kitgen.words import Words


def odds_json(summary: Summary, edition: Edition) -> Json:
    words = Words()  # The page is in English, whatever the kit is in.
    unfinished = []
    if summary.length and summary.unfinished:
        title = words("odds.unfinished", number=summary.rounds)
        unfinished = [_remainder(title, summary.unfinished, summary.length)]
    winners = [_chance(odds, odds.title, words) for odds in summary.winners]
    if no_winner := summary.no_winner:
        winners.append(_remainder("No winner", *no_winner))
    lengths = [summary.length] if summary.length and summary.length.first_round else []
    groups = {
        "winners": winners and winners + unfinished,
        "endings": [_chance(odds, odds.title, words) for odds in summary.endings] + unfinished,
        "length": [_length(odds, words) for odds in lengths],
        "clock": [_chance(odds, happening(odds, words), words) for odds in summary.moments],
        "scores": [_score(score, words) for score in summary.scores],
    }
    return {
        "groups": [
            {"id": name, "heading": words(f"odds.{name}"), "figures": figures}
            for name, figures in groups.items()
            if figures
        ],
        "notes": list(_notes(summary, edition, words)),
    }


def _figure(title: str, figure: Figure) -> Json:
    return {
        "title": markup.plain(title),
        "is_assumed": bool(figure.assumes or figure.best_play),
        "is_sampled": not figure.exact,
        "caption": "",
        "columns": [],
    }


def _remainder(title: str, chance: Fraction, counted: Odds) -> Json:
    return _figure(title, counted) | {"chance": float(chance), "is_remainder": True}


def _chance(odds: Odds, title: str, words: Words) -> Json:
    figure = _figure(title, odds) | {"chance": float(odds.total)}
    if len(odds.first_round) < 2:
        when = (
            words("odds.in_round" if n else "odds.in_setup", number=n) for n in odds.first_round
        )
        return figure | {"caption": "".join(when)}
    columns = [(label, float(p)) for label, p in by_period(odds, periods_of([odds]), words)]
    first = next(index for index, (_, chance) in enumerate(columns) if chance)
    caption = words("odds.mean", number=f"{odds.mean_round:.1f}")
    return figure | {"caption": caption, "columns": columns[first:]}


def _length(odds: Odds, words: Words) -> Json:
    """The game's length, without its chance, which is only that of the game ending at all."""
    figure = _chance(odds, words("odds.last_round"), words)
    del figure["chance"]
    return figure


def _score(score: Score, words: Words) -> Json:
    columns = [(word_span(span, words), float(p)) for span, p in score_columns(score).items()]
    about = {"caption": score_caption(score, words), "columns": columns if columns[1:] else []}
    return _figure(score.title, score) | about


def _notes(summary: Summary, edition: Edition, words: Words) -> Iterator[Json]:
    for box in (
        withheld_box(summary, edition, words),
        advice_box(summary, edition, words),
        assumptions_box(summary, edition, words),
        left_out_box(edition, words),
    ):
        rows = [{"title": markup.plain(r.title), "text": markup.plain(r.text)} for r in box.rows]
        if rows:
            yield {"heading": markup.plain(box.title), "rows": rows}
    sentences = [problem.message for problem in summary.obstacles]
    if figures := [*summary.figures, *summary.scores]:
        loosest = max(figures, key=lambda figure: figure.margin)
        if loosest.games:
            mark, margin = words("odds.sample_mark"), f"{100 * loosest.margin:.1f}"
            sentences.append(words("odds.sampled", mark=mark, games=loosest.games, margin=margin))
        else:
            sentences.append(words("odds.exact"))
        if summary.rounds and summary.rounds != edition.rounds:
            sentences.append(words("odds.horizon", count=summary.rounds))
        sentences.append(words("odds.text_only"))
    if sentences:
        yield {"heading": "About the figures", "rows": [{"title": "", "text": " ".join(sentences)}]}
