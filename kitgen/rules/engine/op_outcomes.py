"""Every way in which one op can go from one state."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from kitgen.rules.budget import Budget
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution, Expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import CompiledTable, Fault, Op, Program
from kitgen.rules.engine.state_encoding import StateEncoding
from kitgen.rules.evaluation import Outcomes
from kitgen.rules.steps.ask import AskOp

# Dice totals, answers and cards, in the order that a game calls for them.
ChoicesMade = tuple[int | str, ...]
# Where it leads (a branch of the op, or a Fault), what it adds to the state, its share of the
# ways, and the choices that make it.
Transition = tuple[Hashable, int, int, ChoicesMade]

# The branch of an outcome that was the players' to choose, and not forced on them.
CHOSEN = "chosen"


class TransitionLister(Play):
    """Plays an op in every way at once, on a state that is encoded as one number."""

    def __init__(self, program: Program, encoding: StateEncoding, budget: Budget) -> None:
        self.program = program
        self._fields = encoding.fields
        self._shifts = {name: field.shift for name, field in encoding.fields.items()}
        self._budget = budget
        self._known: dict[tuple[str, tuple[int, ...]], Outcomes] = {}
        self._cards = {
            name: [
                (place, self._shifts[card.name], self._fields[card.name].mask, (card.name,))
                for place, card in enumerate(deck.cards)
            ]
            for name, deck in program.decks.items()
        }

    def transitions(self, op: Op, state: int, round_: int) -> tuple[list[Transition], int]:
        """The op's transitions from a state, and how many steps of work they took."""
        self._start = self._state = state
        self._round = round_
        self._steps = self._forks = 0
        self._ways: Any = 1  # Past a second fork it may be a Fraction.
        self._choices: ChoicesMade = ()
        self._found: list[Transition] = []
        op.play(self)
        found = _with_whole_ways(self._found) if self._forks > 1 else self._found
        return _merged(found), self._steps

    def get(self, name: str) -> int:
        if name == "round":
            return self._round
        shift, mask, low = self._fields[name]
        return ((self._state & mask) >> shift) + low

    def set(self, name: str, value: int) -> None:
        if field := self._fields.get(name):  # A slice has no field for a roll that nothing reads.
            self._state += field.change(self._state, value)

    def set_all(self, values: Mapping[str, int]) -> None:
        self._steps += len(values)
        for name, value in values.items():
            self.set(name, value)

    def add(self, name: str, amount: int) -> None:
        self._state += amount << self._shifts[name]

    def results(self, expression: Expression) -> Iterable[int]:
        return self._fork_on(self._outcomes(expression), expression)

    def table_results(self, name: str, table: CompiledTable) -> Iterable[int]:
        outcomes = self._outcomes(table.dice)
        self._steps += 4 * len(outcomes) + len(table.rows)
        if not (standing := table.standing(outcomes)):
            self.fault(Fault("bad-value", name))
        return self._fork_on(standing, table.dice)

    def top_card(self, deck: CompiledDeck, left: int) -> Iterable[int]:
        self._steps += len(deck.cards)
        state = self._state
        cards = [
            (place, copies, choice)
            for place, shift, mask, choice in self._cards[deck.name]
            if (copies := (state & mask) >> shift)
        ]
        return self._fork(cards[:1] if deck.fixed else cards)

    def one_card(self, deck: CompiledDeck, ways: Sequence[tuple[int, int]]) -> Iterable[int]:
        self._steps += len(deck.cards) + 4 * len(ways)
        return self._fork([(place, weight, (deck.card_names[place],)) for place, weight in ways])

    def count_work(self, steps: int) -> None:
        self._steps += steps

    def one_of(self, distribution: Distribution) -> Iterable[int]:
        return self._fork([(value, ways, (value,)) for value, ways in distribution.ways.items()])

    def answers(self, ask: AskOp) -> Iterator[int]:
        for answer in ask.assumed_answers(self):
            self._steps += 10 if isinstance(ask.assume, Expression) else 5
            yield answer

    def outcome(
        self, result: int | str | None = None, branch: int | None = None, chosen: bool = False
    ) -> None:
        change = self._state - self._start
        self._found.append((CHOSEN if chosen else branch, change, self._ways, self._choices))

    def repeat(self, times: int) -> None:
        self.outcome(branch=max(0, times))

    def fault(self, fault: Fault, value: int | None = None) -> None:
        self._found.append((fault, 0, self._ways, self._choices))

    def _outcomes(self, expression: Expression) -> Outcomes:
        """Dice are worked out once for all the states that agree on what the expression reads."""
        values = {name: self.get(name) for name in expression.reads}
        if (key := (expression.key, tuple(values.values()))) in self._known:
            self._steps += len(self._known[key])
            return self._known[key]
        outcomes = expression.outcomes(values, self._budget)
        if len(outcomes) > 1:
            self._known[key] = outcomes
        return outcomes

    def _fork_on(self, outcomes: Outcomes, expression: Expression) -> Iterator[int]:
        for value in self._fork([(value, ways, dice) for value, (ways, dice) in outcomes.items()]):
            if isinstance(value, str):
                self.fault(Fault(value, expression.source.at))
            else:
                yield value

    def _fork(self, options: Sequence[tuple[Any, int, ChoicesMade]]) -> Iterator[Any]:
        """Each option's value, with play put back to where it stood at the fork."""
        state, ways, choices = self._state, self._ways, self._choices
        if len(options) == 1:
            options = [(options[0][0], 1, options[0][2])]
        elif self._forks and options:
            # A later fork shares out the ways of an earlier one, and multiplies the work.
            self._budget.spend(5 * len(options))
            ways = Fraction(ways, sum(weight for _, weight, _ in options))
        self._forks += 1
        for value, weight, made in options:
            self._state, self._ways, self._choices = state, ways * weight, choices + made
            yield value


def _with_whole_ways(transitions: list[Transition]) -> list[Transition]:
    common = lcm(*{ways.denominator for _, _, ways, _ in transitions})
    return [(to, change, int(ways * common), made) for to, change, ways, made in transitions]


def _merged(transitions: list[Transition]) -> list[Transition]:
    """Transitions that come to the same thing, as one."""
    if len(transitions) == 1 or len({each[0] for each in transitions}) == len(transitions):
        return transitions
    merged: dict[tuple[Hashable, int], Transition] = {}
    for branch, change, ways, choices in transitions:
        if earlier := merged.get((branch, change)):
            ways, choices = ways + earlier[2], earlier[3]
        merged[branch, change] = branch, change, ways, choices
    return list(merged.values())
