"""Plays one game at a time."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NoReturn

from kitgen.rules.budget import Budget
from kitgen.rules.dice import Dice
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution, Expression, distribution_of
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import NO_RESULT, Block, CompiledTable, Fault, Op, Program
from kitgen.rules.evaluation import Outcomes, fault_code
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.repeat import RepeatOp

# After so many rerolls in a row, a result that stands is picked from the list of them all.
_MOST_REROLLS = 20


class Faulted(Exception):
    """Play has met a fault."""

    def __init__(self, fault: Fault, op: Op | None, value: int | None = None) -> None:
        super().__init__(fault)
        self.fault = fault
        self.op = op
        self.value = value  # The result that has no row, or the count that is too big.


class _GameOver(Exception):
    """An ending has been reached."""


class Game(Play):
    """A seeded game. Its luck comes only from `Random.random`, which no Python may change."""

    op: Op  # The one being played.

    def __init__(self, program: Program, seed: int, budget: Budget) -> None:
        self.program = program
        self.budget = budget
        self.random = Random(seed).random
        self.values: dict[str, int] = {}
        self.happened: dict[str, int] = {}  # Each thing, and the round in which it first did.
        self.steps = 0  # Work that is done, and not yet charged.
        self._paid_for = set[Dice]()

    def play(self, rounds: int) -> bool:
        """Play a new game for at most so many rounds; true if it ended. Raises Faulted."""
        program, ended = self.program, False
        self.steps += 10 + len(program.starts) // 8
        self.values, self.happened = {**program.starts, "round": 0}, {}
        last = rounds if program.last is None else min(rounds, program.last)
        try:
            self.run(program.setup)
            for self.values["round"] in range(1, last + 1):
                self.run(program.round)
            if last == program.last:
                self.run(program.finale)
        except _GameOver:
            ended = True
        self.charge(0)
        return ended

    def play_out(self, rounds: int) -> bool:
        """As `play`, but a game that passes its last round and needs an ending is at fault."""
        ended = self.play(rounds)
        if not ended and self.program.needs_ending and self.values["round"] == self.program.last:
            raise Faulted(NO_RESULT, None)
        return ended

    def run(self, block: Block) -> None:
        self.steps += 1 + len(block)
        if self.steps > self.budget.left:
            self.charge(0)
        for op in block:
            self.op = op
            op.play(self)

    def charge(self, more: int) -> None:
        steps, self.steps = self.steps + more, 0
        self.budget.spend(steps)

    def get(self, name: str) -> int:
        return self.values[name]

    def set(self, name: str, value: int) -> None:
        self.values[name] = value

    def set_all(self, values: Mapping[str, int]) -> None:
        self.steps += len(values)
        self.values.update(values)

    def add(self, name: str, amount: int) -> None:
        self.values[name] += amount

    def roll(self, dice: Dice) -> int:
        self.charge_for(dice)
        return distribution_of(dice).at(self.random())

    def charge_for(self, dice: Dice) -> None:
        """The chances of a pool are worked out once, however many games use them."""
        if dice not in self._paid_for:
            self.charge(0 if dice.is_plain else dice.work)
            self._paid_for.add(dice)

    def results(self, expression: Expression) -> tuple[int]:
        self.steps += expression.size
        if expression.constant:
            return expression.constant
        try:
            return (expression.evaluate(self.values, self.roll),)
        except ArithmeticError as error:
            self.fault(Fault(fault_code(error), expression.source.at))

    def table_results(self, name: str, table: CompiledTable) -> Iterable[int]:
        self.steps += 8
        return (self.table_result(name, table),)

    def table_result(self, name: str, table: CompiledTable) -> int:
        for _ in range(_MOST_REROLLS):
            (result,) = self.results(table.dice)
            if not table.reroll.ranges or result not in table.reroll:
                return result
        outcomes = self.standing(name, table)
        places = Distribution(dict(enumerate(ways for ways, _ in outcomes.values())))
        return self.as_result(list(outcomes)[places.at(self.random())], table)

    def standing(self, name: str, table: CompiledTable) -> Outcomes:
        """The outcomes of a table's dice that are not rolled again."""
        outcomes = table.standing(table.dice.outcomes(self.values, self.budget))
        return outcomes or self.fault(Fault("bad-value", name))

    def as_result(self, outcome: int | str, table: CompiledTable) -> int:
        if isinstance(outcome, str):
            self.fault(Fault(outcome, table.dice.source.at))
        return outcome

    def top_card(self, deck: CompiledDeck, left: int) -> Iterable[int]:
        self.steps += 2 + len(deck.cards) // 4
        copies = enumerate(map(self.values.__getitem__, deck.card_names))
        return (self.pick(deck, copies, 0 if deck.fixed else left),) if left else ()

    def one_card(self, deck: CompiledDeck, ways: Sequence[tuple[int, int]]) -> Iterable[int]:
        self.steps += 8 + len(deck.cards)
        return (self.pick(deck, ways, sum([weight for _, weight in ways])),) if ways else ()

    def pick(self, deck: CompiledDeck, ways: Iterable[tuple[int, int]], total: int) -> int:
        """A card's place, by its weight out of the total.

        A total of 0 is for a fixed order: it takes the first card with any weight, and no luck.
        """
        above = int(self.random() * total) if total else 0
        for place, weight in ways:
            above -= weight
            if above < 0:
                return place
        raise AssertionError(deck.name)

    def count_work(self, steps: int) -> None:
        self.steps += steps

    def one_of(self, distribution: Distribution) -> Iterable[int]:
        return (distribution.at(self.random()),)

    def answers(self, ask: AskOp) -> Iterable[int]:
        self.steps += 4 + (ask.high - ask.low) // 4
        return self.answer(ask)

    def answer(self, ask: AskOp) -> Iterable[int]:
        return ask.assumed_answers(self)

    def outcome(
        self, result: int | str | None = None, branch: int | None = None, chosen: bool = False
    ) -> None:
        if branch is not None:
            self.run((self.op.nested or self.program.blocks[self.op.enters])[branch])

    def repeat(self, times: int) -> None:
        self.log(self.op, times)
        (block,) = self.op.nested
        guard = self.op.guard if isinstance(self.op, RepeatOp) else None
        for _ in range(times):
            if guard is None:
                self.run(block)
                continue
            self.op = guard
            if not self.results(guard.test)[0]:
                break
            self.run(guard.nested[0])

    def fault(self, fault: Fault, value: int | None = None) -> NoReturn:
        raise Faulted(fault, self.op, value) from None

    def happen(self, name: str) -> None:
        self.happened.setdefault(name, self.values["round"])

    def stop(self) -> None:
        raise _GameOver
