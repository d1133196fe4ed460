"""The chance that things first happen in each round: exactly, or from a sample of games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.budget import Budget, OutOfBudget
from kitgen.rules.engine.explorer import Explorer
from kitgen.rules.engine.game import Faulted, Game
from kitgen.rules.engine.packing import GOAL
from kitgen.rules.engine.program import Ask, Fault, Op
from kitgen.rules.engine.slicing import Question, Slice, cut
from kitgen.rules.engine.state_sets import Weighted

GAMES = 10_000
_SMALL_SHARE = 64


class Tally(NamedTuple):
    first_round: Mapping[str, Mapping[int, Fraction]]  # By label.
    unfinished: Fraction
    asks: Collection[str]  # Those whose assumed answers went into it.
    games: int | None = None


class Unassumed(Exception):
    """The figure depends on an ask that has no `assume`."""


def slice_for_endings(bounds: Bounds, labels: Mapping[str, str], budget: Budget) -> Slice:
    return cut(bounds, Question(watch=labels, first_only=True, assumed=True), budget)


def slice_for_moment(bounds: Bounds, name: str, budget: Budget) -> Slice:
    """It stops at the last round in which the thing can first happen, so no later ask is in it."""
    part = slice_for_endings(bounds, {name: name}, budget)
    last = _last_round_by_bounds(part, budget)
    if part.asks:
        with suppress(OutOfBudget, Faulted):
            last = _last_round_by_play(bounds.in_rounds(0, last), name, budget.share(_SMALL_SHARE))
    if last == bounds.rounds:
        return part
    return slice_for_endings(bounds.in_rounds(0, last), {name: name}, budget)


def slice_for_sampling(bounds: Bounds, names: Collection[str], budget: Budget) -> Slice:
    return cut(bounds, Question(watch={name: name for name in names}, assumed=True), budget)


def weigh(part: Slice, budget: Budget, *, to_the_end: bool) -> Tally:
    """`to_the_end` if `unfinished` is wanted. Raises Unassumed, Faulted or OutOfBudget."""
    weigher = _Weigher(part, budget)
    unended = weigher.play(
        Weighted({weigher.packing.start: 1}), part.bounds.rounds, GOAL if to_the_end else 0
    )
    return Tally(weigher.first_round, unended.chance if unended else Fraction(), weigher.asks)


def sample(part: Slice, budget: Budget) -> Tally:
    """As many games as the budget allows, up to GAMES. Raises Faulted or OutOfBudget."""
    game, games, ended = Game(part.program, 0, budget), 0, 0
    counts: Counter[tuple[str, int]] = Counter()
    with suppress(OutOfBudget):
        while games < GAMES:
            ended += game.play(part.bounds.rounds)
            counts.update(game.happened.items())
            games += 1
    if not games:
        raise OutOfBudget
    first_round: dict[str, dict[int, Fraction]] = defaultdict(dict)
    for (name, round_), count in counts.items():
        first_round[name][round_] = Fraction(count, games)
    return Tally(first_round, Fraction(games - ended, games), part.asks, games)


def _last_round_by_bounds(part: Slice, budget: Budget) -> int:
    program, rounds = part.program, part.bounds.rounds
    for last in range(rounds, 0, -1):
        budget.spend(4 * len(part.sites))
        then = Bounds(program, part.bounds.ranges).in_rounds(last, last)
        if then.may_happen(program.round, program.finale if last == rounds else ()):
            return last
    return 0


def _last_round_by_play(bounds: Bounds, name: str, budget: Budget) -> int:
    weigher = _AnyAnswer(cut(bounds, Question(watch={name: name}, first_only=True), budget), budget)
    weigher.play(Weighted({weigher.packing.start: 1}), bounds.rounds)
    return max(weigher.first_round[name], default=0)


class _Weigher(Explorer[Weighted]):
    def __init__(self, part: Slice, budget: Budget) -> None:
        super().__init__(part, budget)
        self.first_round: dict[str, dict[int, Fraction]] = defaultdict(dict)
        self.asks: set[str] = set()

    def on_happening(self, label: str, states: Weighted) -> None:
        self._pay_to_reduce(states)
        chances = self.first_round[label]
        chances[self.round] = chances.get(self.round, 0) + states.chance

    def on_fault(self, fault: Fault, op: Op, states: Weighted) -> None:
        raise Faulted(fault, op)

    def on_answer(self, op: Ask) -> None:
        if op.assume is None:
            raise Unassumed
        self.asks.add(op.name)

    def between_rounds(self, states: Weighted) -> Weighted:
        self._pay_to_reduce(states)
        return states.reduced()

    def _pay_to_reduce(self, states: Weighted) -> None:
        """Finding a common factor takes time as the square of a number's length."""
        self.budget.spend(10 + (states.bits // 256) ** 2)


class _AnyAnswer(_Weigher):
    def on_answer(self, op: Ask) -> None:
        """Every answer has some chance, so whatever can happen does."""
