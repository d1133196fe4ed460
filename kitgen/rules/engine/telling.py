"""Games that keep a record of what happens in them, so that it can be told."""

from collections.abc import Mapping
from typing import NamedTuple

from kitgen.rules.engine.budget import Budget
from kitgen.rules.engine.game import Game
from kitgen.rules.engine.moves import Choices
from kitgen.rules.engine.program import Ask, Assign, Card, Op, Pile, Program, Table
from kitgen.rules.engine.terms import Term
from kitgen.rules.expressions import Dice

Rolls = tuple[tuple[Dice, int], ...]


class Event(NamedTuple):
    round: int
    op: Op
    outcome: int | str | None
    rolls: Rolls
    before: int | None = None  # What a var, track or dial was.


class Witness(NamedTuple):
    """One way to a fault. The choices are those of the ops at `sites`; no others matter."""

    round: int
    op: Op | None
    choices: Choices
    sites: frozenset[int] | None  # None stands for all of them.
    kinds: Mapping[str, str]  # A card may be chosen by the name of another of its kind.
    assumed: bool = False  # An `assume` that is an expression gives its ask's answers.


class ToldGame(Game):
    def __init__(self, program: Program, seed: int, budget: Budget) -> None:
        super().__init__(program, seed, budget)
        self.events: list[Event] = []
        self.untold: Rolls = ()  # At a fault, the dice of the step that was at fault.

    def roll(self, dice: Dice) -> int:
        total = self.throw(dice)
        self.untold += ((dice, total),)
        return total

    def throw(self, dice: Dice) -> int:
        return super().roll(dice)

    def tell(self, op: Op, outcome: int | str | None = None) -> None:
        self.budget.spend(4)
        before = self.values[op.name] if isinstance(op, Assign) else None
        self.events.append(Event(self.values["round"], op, outcome, self.untold, before))
        self.untold = ()


class Replay(ToldGame):
    """Follows a witness that was found in a slice, on the whole program."""

    def __init__(self, program: Program, witness: Witness, budget: Budget) -> None:
        super().__init__(program, 0, budget)
        self._witness = witness
        self._choices = iter(witness.choices)

    def matters(self, op: Op | None) -> bool:
        return self._witness.sites is None or (op is not None and op.site in self._witness.sites)

    def throw(self, dice: Dice) -> int:
        return int(next(self._choices)) if self.matters(self.op) else super().throw(dice)

    def answer(self, op: Ask) -> int:
        if not self.matters(op):
            return op.low
        if self._witness.assumed and isinstance(op.assume, Term):
            return super().answer(op)
        return int(next(self._choices))

    def result_on(self, name: str, table: Table) -> int:
        if table.reroll and self.matters(self.op):
            self.standing(name, table)  # If nothing stands, the witness has no dice for it.
        return super().result_on(name, table)

    def pick(self, name: str, pile: Pile) -> Card:
        if not self.matters(self.op):
            return super().pick(name, pile)
        kind, kinds = next(self._choices), self._witness.kinds
        left = (card for card in pile.cards if self.values[card.name])
        return next(card for card in left if kinds.get(card.name, card.name) == kind)
