"""Boils best play down to a rule that a player could remember, and measures what that costs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from operator import add, sub
from typing import NamedTuple

from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.engine.best_play import Policy, Solution
from kitgen.rules.engine.game_graph import Choice, Fork
from kitgen.rules.odds_results import Advice, Case, Rule
from kitgen.rules.steps.ask import AskOp

_MOST_CASES = 3
# A rule is good enough once it gives away no more than this share of what best play gets.
_SLIGHT = Fraction(1, 200)
# A longer rule must give away no more than this share of what a shorter one does.
_WORTH_A_CASE = Fraction(3, 4)

# How often play comes to each choice in each state.
Frequencies = dict[tuple[Choice, int], float]


class _Row(NamedTuple):
    """A position: the values that a rule may test, and how much each option loses there."""

    values: tuple[int, ...]
    losses: tuple[float, ...]


def advice_on(ask: AskOp, solution: Solution, names: Sequence[str], budget: Budget) -> Advice:
    """A rule may test these names. Earlier ones are preferred. Raises OutOfBudget."""
    return _Adviser(ask, solution, names, budget).advice()


class _Adviser:
    def __init__(
        self, ask: AskOp, solution: Solution, names: Sequence[str], budget: Budget
    ) -> None:
        assert ask.best_for
        self._ask, self._objective = ask, ask.best_for
        self._solution, self._budget = solution, budget
        self._choices = [choice for choice in solution.positions if choice.ask.name == ask.name]
        fields, kinds = solution.encoding.fields, Counter(solution.part.kinds.values())
        self._names = [
            name
            for name in names
            if name == "round"
            or (
                name in fields
                and kinds[name.partition("@")[0]] < 2  # Or it counts other cards too.
                and all(choice.live & fields[name].mask for choice in self._choices)
            )
        ]

    def advice(self) -> Advice:
        best, positions = self._played(self._solution.best)
        available, worth_making = self._answers_that_count()
        rule = self._simple_rule(best, positions) if positions and available else None
        given = [rule.otherwise, *(case.answer for case in rule.cases)] if rule else []
        has_max = any(choice.ask.cap for choice in self._choices)
        return Advice(
            ask=self._ask.name,
            best_for=self._objective.name,
            is_winner=bool(self._objective.endings),
            best=best,
            matters=bool(available),
            rule=rule,
            never_best=tuple(sorted(available - worth_making)),
            is_capped=has_max and any(answer > self._ask.low for answer in given),
            cut_off=self._solution.cut_off,
        )

    def _answers_that_count(self) -> tuple[set[int], set[int]]:
        """Where the answer matters: those that can be given, and those that are ever best."""
        available, worth_making = set[int](), set[int]()
        for choice in self._choices:
            answers = range(choice.ask.low, choice.ask.high + 1)
            for state in choice.options[0].states:
                worths, best = self._solution.positions[choice][state & choice.live]
                if min(worths) < worths[best]:
                    allowed = set(self._allowed(choice, state) if choice.ask.cap else answers)
                    available |= allowed
                    worth_making |= {n for n in allowed if worths[n - answers[0]] == worths[best]}
        return available, worth_making

    def _allowed(self, choice: Choice, state: int) -> Iterator[int]:
        """The answers that its `max` may leave as they are."""
        field = self._solution.encoding.fields[self._ask.name]
        for answer, option in enumerate(choice.options, choice.ask.low):
            fork = option.way_on
            assert isinstance(fork, Fork)
            changes = (change for _, change, _, _ in fork.transitions[state & fork.mask])
            if any(field.read(state + change) == answer for change in changes):
                yield answer

    def _simple_rule(self, best: Fraction, positions: Frequencies) -> Rule | None:
        kept, seen = None, Counter(positions)
        with suppress(OutOfBudget):
            for length in range(_MOST_CASES + 1):
                cases, otherwise = self._fitted(self._rows(seen), length)
                if len(cases) < length:
                    break
                gets, its_positions = self._played(self._policy(cases, otherwise))
                if kept is None or best - gets <= _WORTH_A_CASE * (best - kept.gets):
                    kept = Rule(cases, otherwise, gets)
                if best - kept.gets <= _SLIGHT * abs(best):
                    break
                seen.update(its_positions)  # A rule must also do well where its own slips lead.
        return kept

    def _played(self, policy: Policy) -> tuple[Fraction, Frequencies]:
        """What the objective comes to, and the positions of this ask that are met on the way."""
        total, positions = Fraction(), defaultdict[tuple[Choice, int], float](float)
        for node, states in self._solution.walk(policy, self._budget):
            if (way := node.way_on) is None:
                worth = self._solution.worth_at_stop(node, self._objective).of_state
                weighted = sum(worth[state] * weight for state, weight in states.states.items())
                total += Fraction(weighted, states.denominator)
            elif isinstance(way, Choice) and way.ask.name == self._ask.name:
                for state, weight in states.states.items():
                    positions[way, state & way.live] += weight / states.denominator
        return total, positions

    def _policy(self, cases: Sequence[Case], otherwise: int) -> Policy:
        """This ask is answered by the rule, and every other as well as can be."""
        tests = [(self._reader(case.name), case) for case in cases]

        def option(choice: Choice, state: int) -> int:
            if choice.ask.name != self._ask.name:
                return self._solution.best(choice, state)
            met = (case.answer for read, case in tests if case.holds(read(choice, state)))
            return next(met, otherwise) - choice.ask.low

        return option

    def _reader(self, name: str) -> Callable[[Choice, int], int]:
        if name == "round":
            return lambda choice, state: choice.round
        read = self._solution.encoding.fields[name].read
        return lambda choice, state: read(state)

    def _rows(self, positions: Mapping[tuple[Choice, int], float]) -> list[_Row]:
        readers, rows = list(map(self._reader, self._names)), []
        for (choice, state), often in positions.items():
            worths, best = self._solution.positions[choice][state]
            if min(worths) < worths[best]:
                whole = self._solution.denominators[choice]
                losses = tuple([(worths[best] - worth) / whole * often for worth in worths])
                rows.append(_Row(tuple([read(choice, state) for read in readers]), losses))
        return rows

    def _fitted(self, rows: list[_Row], length: int) -> tuple[tuple[Case, ...], int]:
        """Each case settles one side of the best split of the positions that are left."""
        cases: list[Case] = []
        while len(cases) < length and (split := self._best_split(rows)):
            place, case = split
            cases.append(case)
            rows = [row for row in rows if not case.holds(row.values[place])]
        return tuple(cases), self._ask.low + _least(self._total(rows))

    def _best_split(self, rows: list[_Row]) -> tuple[int, Case] | None:
        total = self._total(rows)
        self._budget.spend(len(rows) * len(self._names) * (1 + len(total) // 4))
        found, to_beat = None, min(total)
        for place, name in enumerate(self._names):
            by_value: dict[int, list[_Row]] = defaultdict(list)
            for row in rows:
                by_value[row.values[place]].append(row)
            below = self._total([])
            for value, following in pairwise(sorted(by_value)):
                below = list(map(add, below, self._total(by_value[value])))
                above = list(map(sub, total, below))
                # The margin keeps rounding errors from settling a tie.
                if (loss := min(below) + min(above)) < to_beat - 1e-9 * min(total):
                    to_beat, low = loss, self._ask.low
                    if min(below) <= min(above) + 1e-9 * min(total):
                        found = place, Case(name, "at_most", value, low + _least(below))
                    else:
                        found = place, Case(name, "at_least", following, low + _least(above))
        return found

    def _total(self, rows: list[_Row]) -> list[float]:
        nothing = (0.0,) * (self._ask.high - self._ask.low + 1)
        return [sum(each) for each in zip(nothing, *(row.losses for row in rows), strict=True)]


def _least(losses: list[float]) -> int:
    return losses.index(min(losses))
