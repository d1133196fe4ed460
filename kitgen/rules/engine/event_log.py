"""Games that keep a record of what happens in them, so that it can be told."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kitgen.problems import TraceStep
from kitgen.rules.budget import Budget
from kitgen.rules.dice import Dice
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution
from kitgen.rules.engine.game import Game
from kitgen.rules.engine.op_outcomes import ChoicesMade
from kitgen.rules.engine.program import CompiledTable, Op, Program
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.use import UseOp

Rolls = tuple[tuple[Dice, int], ...]


class Event(NamedTuple):
    """What one op came to in a game."""

    round: int
    op: Op
    result: int | str | None
    rolls: Rolls

    @property
    def rolled(self) -> str:
        return " and ".join(_told(dice, total) for dice, total in self.rolls)

    def traced(self, action: str, name: str, value: int | str) -> TraceStep:
        return TraceStep(self.round, action, name, value, self.op.step.at.line)


def _told(dice: Dice, result: int) -> str:
    if dice.hits is None:
        return f"{dice} comes up {result}"
    return f"{dice._replace(hits=None)} scores {result} hit{'s' * (result != 1)} on {dice.hits}"


class Counterexample(NamedTuple):
    """One way to a fault. The choices are those of the ops at `sites`; no others matter."""

    round: int
    op: Op | None
    choices: ChoicesMade
    sites: frozenset[int] | None  # None stands for all of them.
    kinds: Mapping[str, str]  # A card may be chosen by the name of another of its kind.
    assumed: bool = False  # An `assume` that is an expression gives its ask's answers.


class LoggedGame(Game):
    """A game that keeps an event for each op."""

    def __init__(self, program: Program, seed: int, budget: Budget) -> None:
        super().__init__(program, seed, budget)
        self.events: list[Event] = []
        self.unlogged: Rolls = ()  # At a fault, the dice of the step that was at fault.

    def roll(self, dice: Dice) -> int:
        total = self.throw(dice)
        self.unlogged += ((dice, total),)
        return total

    def throw(self, dice: Dice) -> int:
        return super().roll(dice)

    def outcome(
        self, result: int | str | None = None, branch: int | None = None, chosen: bool = False
    ) -> None:
        if not isinstance(self.op, UseOp):
            self.log(self.op, result)
        super().outcome(result, branch)

    def happen(self, name: str) -> None:
        super().happen(name)
        self.log(self.op)

    def log(self, op: Op, result: int | str | None = None) -> None:
        self.charge(4)
        self.events.append(Event(self.values["round"], op, result, self.unlogged))
        self.unlogged = ()


class Replay(LoggedGame):
    """A game of the whole program that follows a counterexample from a slice."""

    def __init__(self, program: Program, example: Counterexample, budget: Budget) -> None:
        super().__init__(program, 0, budget)
        self._example = example
        self._choices = iter(example.choices)

    def matters(self, op: Op | None) -> bool:
        return self._example.sites is None or (op is not None and op.site in self._example.sites)

    def throw(self, dice: Dice) -> int:
        return int(next(self._choices)) if self.matters(self.op) else super().throw(dice)

    def one_of(self, distribution: Distribution) -> Iterable[int]:
        return [int(next(self._choices))] if self.matters(self.op) else super().one_of(distribution)

    def answer(self, ask: AskOp) -> Iterable[int]:
        if not self.matters(ask):
            return [ask.low]
        return super().answer(ask) if self._example.assumed else [int(next(self._choices))]

    def table_result(self, name: str, table: CompiledTable) -> int:
        if table.reroll and self.matters(self.op):
            self.standing(name, table)  # If nothing stands, the counterexample has no dice for it.
        return super().table_result(name, table)

    def pick(self, deck: CompiledDeck, ways: Iterable[tuple[int, int]], total: int) -> int:
        if not self.matters(self.op):
            return super().pick(deck, ways, total)
        kind, kinds, names = next(self._choices), self._example.kinds, deck.card_names
        places = (place for place, weight in ways if weight)
        return next(place for place in places if kinds.get(names[place], names[place]) == kind)
