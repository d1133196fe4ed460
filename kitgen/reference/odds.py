"""What the odds page says and charts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from kitgen.reference.boxes import Box, Row, run_in
from kitgen.rules.chances import outcomes
from kitgen.rules.edition import Edition
from kitgen.rules.figures import Odds, Summary
from kitgen.rules.wording import word_chance, word_dice, word_number, word_span
from kitgen.scenario.model.play import Question
from kitgen.scenario.model.values import Id, Span, Weights
from kitgen.words import Words

_MOST_COLUMNS = 13
_MOST_ANSWERS_LISTED = 6
# A column for less than this would be too low to see, so it has no label either.
_LEAST_LABELLED = Fraction(1, 200)


class Bar(NamedTuple):
    label: str
    chance: str
    share: float  # Its length, from 0 to 1.


class Chart(NamedTuple):
    """When one thing first happens: a column for each round."""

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
    boxes: tuple[Box, ...]


def odds_page(summary: Summary | None, edition: Edition, words: Words) -> OddsPage | None:
    """None if there is no figure, and none to explain the lack of."""
    if summary is None or not (summary.figures or summary.withheld):
        return None
    periods = _periods(summary)
    endings = tuple(_bar(odds, words) for odds in summary.endings)
    if summary.length and summary.unfinished:
        label = words("odds.unfinished", number=summary.rounds)
        chance = _chance(summary.unfinished, summary.length, words)
        endings += (Bar(_marked(label, summary.length, words), chance, float(summary.unfinished)),)
    lengths = [summary.length] if summary.length and summary.length.first_round else []
    boxes = _assumptions(summary, edition, words), _withheld(summary, edition, words)
    return OddsPage(
        introduction=" ".join(_introduction(summary, edition, words)),
        winners=tuple(_bar(odds, words) for odds in summary.winners),
        endings=endings,
        length=tuple(_chart(words("odds.last_round"), odds, periods, words) for odds in lengths),
        clock=tuple(_chart(odds.title, odds, periods, words) for odds in summary.moments),
        boxes=tuple(box for box in boxes if box.rows),
    )


def _introduction(summary: Summary, edition: Edition, words: Words) -> Iterator[str]:
    if sampled := [odds for odds in summary.figures if not odds.exact]:
        loosest = max(sampled, key=lambda odds: odds.margin)
        margin = _decimal(ceil(loosest.margin * 1000) / 10, words)
        yield words(
            "odds.sampled", mark=words("odds.sample_mark"), games=loosest.games, margin=margin
        )
    elif summary.figures:
        yield words("odds.exact")
    if summary.figures and summary.rounds and summary.rounds != edition.rounds:
        yield words("odds.horizon", count=summary.rounds)
    if summary.assumes:
        yield words("odds.assumed", mark=words("odds.assumed_mark"))


def _decimal(number: float, words: Words) -> str:
    return f"{round(number, 1):.10g}".replace(".", words("steps.decimal_point"))


def _chance(chance: Fraction, odds: Odds, words: Words) -> str:
    text = word_chance(chance, words)
    return text if odds.exact else words("odds.about", mark=words("odds.sample_mark"), chance=text)


def _marked(title: str, odds: Odds, words: Words) -> str:
    mark = words("odds.assumed_mark")
    return words("odds.marked", title=title, mark=mark) if odds.assumes else title


def _bar(odds: Odds, words: Words) -> Bar:
    return Bar(
        _marked(odds.title, odds, words), _chance(odds.total, odds, words), float(odds.total)
    )


def _periods(summary: Summary) -> list[range]:
    """The rounds that each column covers. All charts share them, so that they line up."""
    charted = (*summary.moments, *filter(None, [summary.length]))
    rounds = {at for odds in charted for at in odds.first_round}
    last = max(rounds, default=0)
    most = _MOST_COLUMNS if last < 100 else _MOST_COLUMNS - 4
    size = max(1, ceil(last / most))
    start = [range(1)] if 0 in rounds else []
    return start + [range(at, min(at + size, last + 1)) for at in range(1, last + 1, size)]


def _chart(title: str, odds: Odds, periods: list[range], words: Words) -> Chart:
    chances = [
        sum((odds.first_round.get(at, 0) for at in period), Fraction()) for period in periods
    ]
    tallest = max(chances, default=0) or 1
    columns = tuple(
        Bar(
            word_span(Span(((period[0], period[-1]),)), words)
            if period[0]
            else words("odds.setup"),
            word_chance(chance, words) if chance >= _LEAST_LABELLED else "",
            float(chance / tallest),
        )
        for period, chance in zip(periods, chances, strict=True)
    )
    return Chart(_marked(title, odds, words), _caption(odds, words), columns)


def _caption(odds: Odds, words: Words) -> str:
    if odds.exact and odds.total in (0, 1):
        sentences = [words("odds.always" if odds.total else "odds.never")]
    else:
        sentences = [words("odds.total", chance=_chance(odds.total, odds, words))]
    if len(odds.first_round) > 1:
        sentences.append(words("odds.mean", number=_decimal(odds.mean_round or 0, words)))
    return " ".join(sentences)


def _assumptions(summary: Summary, edition: Edition, words: Words) -> Box:
    rows = tuple(
        Row(
            title=run_in(question.text or question.title, words),
            text=assumed(question, edition, words),
        )
        for name, question in edition.scenario.asks.items()
        if name in summary.assumes
    )
    title = words("odds.marked", title=words("odds.assumptions"), mark=words("odds.assumed_mark"))
    return Box(kind="assumptions", title=title, rows=rows)


def assumed(question: Question, edition: Edition, words: Words) -> str:
    """The answers that the odds take for an ask, in plain words."""
    shares = _shares(question, edition)
    if not shares:
        return words("odds.assume_amount", amount=word_dice(str(question.assume), edition, words))
    answers = {n: question.labels.get(n) or word_number(n, words) for n in sorted(shares)}
    if len(answers) == 1:
        return words("odds.assume_always", answer=answers.popitem()[1])
    if len(answers) > _MOST_ANSWERS_LISTED:
        mean = _decimal(float(sum(n * share for n, share in shares.items())), words)
        low, high = answers[min(answers)], answers[max(answers)]
        return words("odds.assume_between", low=low, high=high, mean=mean)
    listed = (
        words(
            "odds.assume_more" if place else "odds.assume_share",
            answer=answer,
            chance=word_chance(shares[n], words),
        )
        for place, (n, answer) in enumerate(answers.items())
    )
    return words("steps.sentence", clause=words.listed(listed, "common.or"))


def _shares(question: Question, edition: Edition) -> Mapping[int, Fraction]:
    if isinstance(question.assume, Weights):
        total = sum(weight for _, weight in question.assume.weights)
        return {n: Fraction(weight, total) for n, weight in question.assume.weights if weight}
    low, high = edition.ends(question.values)
    shares: dict[int, Fraction] = {}
    for result, chance in (outcomes(question.assume or "", edition) or {}).items():
        answer = min(max(result, low), high)
        shares[answer] = shares.get(answer, 0) + chance
    return shares


def _withheld(summary: Summary, edition: Edition, words: Words) -> Box:
    titles: dict[tuple[str, ...], list[str]] = {}
    for thing in summary.withheld:
        title = words("odds.length") if thing.kind == "length" else thing.title
        titles.setdefault(thing.asks, []).append(
            words("odds.winners") if thing.kind == "winner" else title
        )
    rows = []
    for names, things in titles.items():
        questions = (edition.scenario.asks[Id(name)] for name in names)
        asks = words.listed(words("odds.quoted", text=ask.text or ask.title) for ask in questions)
        title = run_in(words("common.comma").join(dict.fromkeys(things)), words)
        rows.append(Row(title=title, text=words("odds.withheld_text", asks=asks)))
    return Box(kind="withheld", title=words("odds.withheld"), rows=tuple(rows))
