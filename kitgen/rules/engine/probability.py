"""When things first happen, and what scores come to: exactly, or from a sample of games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.game import Faulted, Game
from kitgen.rules.engine.slicing import Slice, SliceCriterion, cut
from kitgen.rules.engine.state_encoding import BitField
from kitgen.rules.engine.state_explorer import StateExplorer
from kitgen.rules.engine.state_sets import WeightedStates

GAMES = 10_000
_SMALL_SHARE = 64


class RoundChances(NamedTuple):
    """The chance that each watched thing first happens in each round."""

    first_round: Mapping[str, Mapping[int, Fraction]]  # By label.
    scores: Mapping[str, Mapping[int, Fraction]]  # The chance of each value when play stops.
    unfinished: Fraction
    asks: Collection[str]  # Those whose assumed answers went into it.
    games: int | None = None


def slice_for_endings(bounds: Bounds, labels: Mapping[str, str], budget: Budget) -> Slice:
    return cut(bounds, SliceCriterion(watch=labels, first_only=True, assumed=True), budget)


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


def slice_for_all(
    bounds: Bounds, names: Collection[str], scores: Collection[str], budget: Budget
) -> Slice:
    """It plays each game to its end."""
    watch = {name: name for name in names}
    return cut(bounds, SliceCriterion(watch=watch, scores=tuple(scores), assumed=True), budget)


def exact_chances(part: Slice, budget: Budget, *, to_the_end: bool) -> RoundChances:
    """`to_the_end` if `unfinished` is wanted. Raises MissingAssumption, Faulted or OutOfBudget."""
    explorer = _ChanceExplorer(part, budget)
    live = explorer.encoding.at_any_stop if to_the_end else explorer.encoding.at_stop
    unended = explorer.play(WeightedStates({explorer.encoding.start: 1}), part.bounds.rounds, live)
    if unended:
        explorer.on_stop(unended)
    unfinished = unended.chance if unended else Fraction()
    return RoundChances(explorer.first_round, explorer.scores, unfinished, explorer.asks)


def add_scores(chances: dict[int, Fraction], field: BitField, states: WeightedStates) -> None:
    """Add the chance of each value that a score has in these states."""
    weights: Counter[int] = Counter()
    for state, weight in states.states.items():
        weights[field.read(state)] += weight
    for value, weight in weights.items():
        chances[value] = chances.get(value, 0) + Fraction(weight, states.denominator)


def sampled_chances(part: Slice, game: Game) -> RoundChances:
    """As many games as its budget allows, up to GAMES. Raises Faulted or OutOfBudget."""
    games = ended = 0
    counts: Counter[tuple[str, int]] = Counter()
    finals: dict[str, Counter[int]] = {name: Counter() for name in part.scores}
    with suppress(OutOfBudget):
        while games < GAMES:
            ended += game.play(part.bounds.rounds)
            counts.update(game.happened.items())
            for name, seen in finals.items():
                seen[game.values[name]] += 1
            games += 1
    if not games:
        raise OutOfBudget
    first_round: dict[str, dict[int, Fraction]] = defaultdict(dict)
    for (name, round_), count in counts.items():
        first_round[name][round_] = Fraction(count, games)
    scores = {
        name: {value: Fraction(count, games) for value, count in seen.items()}
        for name, seen in finals.items()
    }
    return RoundChances(first_round, scores, Fraction(games - ended, games), part.asks, games)


def _last_round_by_bounds(part: Slice, budget: Budget) -> int:
    program, rounds = part.program, part.bounds.rounds
    for last in range(rounds, 0, -1):
        budget.spend(4 * len(part.sites))
        then = Bounds(program, part.bounds.ranges).in_rounds(last, last)
        if then.may_happen(program.round, program.finale if last == rounds else ()):
            return last
    return 0


def _last_round_by_play(bounds: Bounds, name: str, budget: Budget) -> int:
    part = cut(bounds, SliceCriterion(watch={name: name}, first_only=True), budget)
    explorer = _ChanceExplorer(part, budget, any_answer=True)
    explorer.play(WeightedStates({explorer.encoding.start: 1}), bounds.rounds)
    return max(explorer.first_round[name], default=0)


class _ChanceExplorer(StateExplorer[WeightedStates]):
    def __init__(self, part: Slice, budget: Budget, *, any_answer: bool = False) -> None:
        super().__init__(part, budget, any_answer=any_answer)
        self.first_round: dict[str, dict[int, Fraction]] = defaultdict(dict)
        self.scores: dict[str, dict[int, Fraction]] = {name: {} for name in part.scores}

    def on_stop(self, states: WeightedStates) -> None:
        for name, chances in self.scores.items():
            self.budget.spend(len(states.states))
            add_scores(chances, self.encoding.fields[name], states)
            self._pay_to_reduce(states, times=min(len(chances), len(states.states)))

    def on_happening(self, label: str, states: WeightedStates) -> None:
        self._pay_to_reduce(states)
        chances = self.first_round[label]
        chances[self.round] = chances.get(self.round, 0) + states.chance

    def between_rounds(self, states: WeightedStates) -> WeightedStates:
        self._pay_to_reduce(states)
        return states.reduced()

    def _pay_to_reduce(self, states: WeightedStates, times: int = 1) -> None:
        """Finding a common factor takes time as the square of a number's length."""
        self.budget.spend(times * (10 + (states.bits // 256) ** 2))
