"""The figures that the engine works out."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple

from kitgen.problems import Problem

Kind = Literal["card", "face", "row", "effect", "note", "ending", "winner", "length", "score"]


@dataclass(frozen=True, kw_only=True)
class Figure:
    """What every figure says of itself."""

    of: str  # such as `loot.gold`; for a winner, the winner's name
    kind: Kind
    title: str  # printable, and may hold markup
    rounds: int  # how many rounds were played
    assumes: tuple[str, ...] = ()  # the asks whose `assume` the figure rests on
    best_play: tuple[str, ...] = ()  # the asks whose best answers it rests on
    # If the game may go on for ever: the round after which choosers take it to stop.
    best_play_rounds: int | None = None
    unfinished: Fraction | None = None  # the chance of no ending; for endings and the length
    games: int | None = None  # how many games were sampled, if the figure is not exact

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def margin(self) -> float:
        """How far any one of the chances may be out, 95 times in 100."""
        return 0.98 / sqrt(self.games) if self.games else 0.0


@dataclass(frozen=True, kw_only=True)
class Odds(Figure):
    """When one thing first happens."""

    first_round: Mapping[int, Fraction]  # in order; 0 is set-up; no round without a chance

    @property
    def total(self) -> Fraction:
        return sum(self.first_round.values(), Fraction())

    @property
    def mean_round(self) -> float | None:
        """The average round in which it first happens, in the games where it does."""
        if not self.first_round:
            return None
        return float(sum(at * chance for at, chance in self.first_round.items()) / self.total)


@dataclass(frozen=True, kw_only=True)
class Score(Figure):
    """The value of a track or var when play stops."""

    values: Mapping[int, Fraction]  # each value's chance, in order; no value without a chance

    @property
    def mean(self) -> Fraction:
        return sum((value * chance for value, chance in self.values.items()), Fraction())

    @property
    def mean_margin(self) -> float:
        """How far the mean may be out, 95 times in 100."""
        if not self.games:
            return 0.0
        mean = self.mean
        variance = sum((value - mean) ** 2 * chance for value, chance in self.values.items())
        return 1.96 * sqrt(variance / self.games)

    def spread(self, share: Fraction = Fraction(4, 5)) -> tuple[int, int]:
        """The values between which at least this share of games end, leaving off both tails."""
        tail, so_far = (1 - share) / 2, list(accumulate(self.values.values()))
        values = list(self.values)
        return values[bisect_right(so_far, tail)], values[bisect_left(so_far, 1 - tail)]

    def grouped(self, most: int) -> dict[tuple[int, int], Fraction]:
        """The chance of each of at most so many even runs of values, by its first and last."""
        low, high = min(self.values), max(self.values)
        if len(self.values) <= most:
            return {(value, value): chance for value, chance in self.values.items()}
        size = (high - low) // most + 1
        runs = {at: Fraction() for at in range(low, high + 1, size)}
        for value, chance in self.values.items():
            runs[value - (value - low) % size] += chance
        return {(at, min(at + size - 1, high)): chance for at, chance in runs.items()}


@dataclass(frozen=True, kw_only=True)
class Withheld:
    """A thing whose odds depend on asks that have no `assume`."""

    of: str
    kind: Kind
    title: str
    asks: tuple[str, ...]


class Case(NamedTuple):
    """A test of one number of play, and the answer to give if it holds."""

    name: str
    test: Literal["at_most", "at_least"]
    value: int
    answer: int

    def holds(self, value: int) -> bool:
        return value <= self.value if self.test == "at_most" else value >= self.value


class Rule(NamedTuple):
    """A simple way to answer an ask: by the first case that holds."""

    cases: tuple[Case, ...]
    otherwise: int
    gets: Fraction  # the chance or mean that it gets, while every other choice is the best


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What is known of the best answers to one ask."""

    ask: str
    best_for: str
    is_winner: bool  # or else `best_for` is a track or var
    best: Fraction  # the winner's chance, or the score's mean, under best play
    matters: bool  # in some position, one answer is better than another
    rule: Rule | None  # None if best play never comes to the ask, or the budget ran out
    never_best: tuple[int, ...]  # wherever the choice matters, these are worse than another
    is_capped: bool  # a `max` may rule out the rule's answer
    cut_off: int | None  # as a figure's `best_play_rounds`


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What a designer wants to know of one setting. What is withheld is in no other field."""

    rounds: int
    winners: tuple[Odds, ...] = ()  # an ending with no `winner` counts for nobody
    endings: tuple[Odds, ...] = ()
    length: Odds | None = None  # the round in which any ending comes; None if there are none
    moments: tuple[Odds, ...] = ()  # notes, cards and faces that matter, and dial effects
    withheld: tuple[Withheld, ...] = ()
    # Each printed track that a step moves. The properties below leave these out.
    scores: tuple[Score, ...] = ()
    withheld_scores: tuple[Withheld, ...] = ()
    advice: tuple[Advice, ...] = ()  # for each ask with `best_for`
    obstacles: tuple[Problem, ...] = ()  # why there are no figures, if the budget allowed none

    @property
    def figures(self) -> tuple[Odds, ...]:
        length = (self.length,) if self.length else ()
        return (*self.winners, *self.endings, *length, *self.moments)

    @property
    def unfinished(self) -> Fraction | None:
        """How likely the game is to have no result after `rounds`."""
        return self.length.unfinished if self.length else None

    @property
    def no_winner(self) -> tuple[Fraction, Odds] | None:
        """The chance of an ending that nobody wins, and a figure that is just as exact.

        None if there is no such chance, or it can't be told.
        """
        length, winners = self.length, self.winners
        if not (length and winners) or any(one.kind == "winner" for one in self.withheld):
            return None
        # That every game ends may be known exactly, though the winners are sampled.
        counted = winners[0] if length.exact and length.total == 1 else length
        if any(odds.games != counted.games for odds in winners):
            return None
        chance = length.total - sum(odds.total for odds in winners)
        return (chance, counted) if chance else None

    @property
    def assumes(self) -> tuple[str, ...]:
        """Every ask that some figure rests on."""
        return tuple(dict.fromkeys(ask for odds in self.figures for ask in odds.assumes))

    @property
    def best_play(self) -> tuple[str, ...]:
        """Every ask whose best answers some figure or score rests on."""
        figures: tuple[Figure, ...] = (*self.figures, *self.scores)
        return tuple(dict.fromkeys(ask for figure in figures for ask in figure.best_play))

    @property
    def exact(self) -> bool:
        return all(odds.exact for odds in self.figures)
