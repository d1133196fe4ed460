"""Each scenario's real results beside its odds, and how far luck alone could part them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

from kitgen import markup
from kitgen.documents.sections.odds_scores import about
from kitgen.night.event.model import EventTable, Match
from kitgen.rules.odds_results import Figure, Odds, Score, Summary
from kitgen.rules.wording import word_chance, word_decimal
from kitgen.words import Words

_TAIL = 0.025


class Comparison(NamedTuple):
    """One winner, ending or score. What the odds don't tell is blank."""

    title: str
    real: str
    expected: str = ""
    usual: str = ""  # What luck would give, 95 times in 100.
    is_unusual: bool = False
    shares: tuple[float, float | None] | None = None  # The real one, and the chance.


class GameReport(NamedTuple):
    title: str
    games: int
    groups: Sequence[tuple[str, Sequence[Comparison]]]  # Each with its heading.


def game_report(
    table: EventTable, matches: Sequence[Match], summary: Summary, words: Words
) -> GameReport:
    """A game's results beside its odds. `matches` are its finished ones, at any table."""
    groups = {
        words("odds.winners"): _winners(table, matches, summary, words),
        words("odds.endings"): _endings(table, matches, summary, words),
        words("event.mean_scores"): _scores(table, matches, summary, words),
    }
    filled = [(title, rows) for title, each in groups.items() if (rows := list(each))]
    return GameReport(table.game, len(matches), filled)


def usual_counts(games: int, chance: float) -> tuple[int, int]:
    """The fewest and most times that a thing happens, leaving off 2.5% at each end."""
    if not 0 < chance < 1:
        return (games * round(chance),) * 2

    def exactly(times: int) -> float:
        ways = lgamma(games + 1) - lgamma(times + 1) - lgamma(games - times + 1)
        return exp(ways + times * log(chance) + (games - times) * log(1 - chance))

    at_most = list(accumulate(map(exactly, range(games + 1))))
    return sum(each <= _TAIL for each in at_most), sum(each < 1 - _TAIL for each in at_most)


def _winners(
    table: EventTable, matches: Sequence[Match], summary: Summary, words: Words
) -> Iterator[Comparison]:
    """A game tells its winner by its ending, or else by the side that has the win."""
    by_ending = {str(each.id): markup.plain(each.winner) for each in table.endings}
    named = [name for name in dict.fromkeys(by_ending.values()) if name]
    odds = {markup.plain(each.title): each for each in summary.winners}
    sides_tell = bool(table.sides) and set(named) <= set(table.sides)
    won = [
        {by_ending[match.ending]}
        if match.ending and named
        else {seat.side for seat in match.seats if seat.result == "win"}
        for match in matches
        if (match.ending and named) or (sides_tell and all(seat.side for seat in match.seats))
    ]
    for name in (named or dict.fromkeys(table.sides)) if won else ():
        yield _count(name, sum(name in each for each in won), len(won), odds.get(name), words)


def _endings(
    table: EventTable, matches: Sequence[Match], summary: Summary, words: Words
) -> Iterator[Comparison]:
    told, odds = [m.ending for m in matches if m.ending], {e.of: e for e in summary.endings}
    for ending in table.endings if told else ():
        title = markup.plain(ending.title)
        yield _count(title, told.count(ending.id), len(told), odds.get(ending.id), words)


def _count(title: str, times: int, games: int, odds: Odds | None, words: Words) -> Comparison:
    real = words("event.times", times=times, games=games)
    if not odds:
        return Comparison(title, real, shares=(times / games, None))
    low, high = usual_counts(games, float(odds.total))
    return Comparison(
        title,
        real,
        _marked(word_chance(odds.total, words), odds, words),
        words("event.between", low=low, high=high) if low < high else str(low),
        not low <= times <= high,
        (times / games, float(odds.total)),
    )


def _scores(
    table: EventTable, matches: Sequence[Match], summary: Summary, words: Words
) -> Iterator[Comparison]:
    odds = {each.of: each for each in summary.scores}
    for track in table.scores:
        told = (_score(match, track.id, track.side) for match in matches)
        if values := [value for value in told if value is not None]:
            yield _mean(track.title, values, odds.get(track.id), words)


def _score(match: Match, track: str, side: str) -> int | None:
    """Team-mates share a track, so the first of them speaks for all."""
    own = (seat.score for seat in match.seats if side and seat.side == side)
    return next((score for score in own if score is not None), match.scores.get(track))


def _mean(title: str, values: Sequence[int], odds: Score | None, words: Words) -> Comparison:
    mean = Fraction(sum(values), len(values))
    real = words("event.mean", mean=word_decimal(float(mean), words), count=len(values))
    if not odds:
        return Comparison(title, real)
    expected = odds.mean
    variance = sum((value - expected) ** 2 * chance for value, chance in odds.values.items())
    reach = 1.96 * sqrt(variance / len(values))
    low = max(float(expected) - reach, min(odds.values))
    high = min(float(expected) + reach, max(odds.values))
    ends = {"low": word_decimal(low, words), "high": word_decimal(high, words)}
    return Comparison(
        title,
        real,
        _marked(word_decimal(float(expected), words), odds, words),
        words("event.between", **ends) if low < high else ends["low"],
        not round(low, 1) <= round(float(mean), 1) <= round(high, 1),
    )


def _marked(number: str, figure: Figure, words: Words) -> str:
    number = about(number, figure, words)
    if figure.assumes or figure.best_play:
        number = words("odds.marked", title=number, mark=words("odds.assumed_mark"))
    return number
