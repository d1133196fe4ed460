"""Seeded games, biased towards extremes, which reach most things without a full search."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.dice import Dice, dice_ways
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution
from kitgen.rules.engine.event_log import Counterexample
from kitgen.rules.engine.game import Faulted, Game
from kitgen.rules.engine.program import CompiledTable, Fault, Program
from kitgen.rules.evaluation import Outcomes
from kitgen.rules.steps.ask import AskOp

_ROUNDS_IF_ENDLESS = 60


class RandomSearch(Game):
    def __init__(self, program: Program, budget: Budget) -> None:
        super().__init__(program, 0, budget)
        self.seen: set[str] = set()
        self.faults: dict[Fault, Counterexample] = {}
        self._choices: list[int | str] = []
        self._biases: dict[str | Dice, float] = {}
        self._standing: dict[int, Outcomes] = {}

    def look_for(self, wanted: Collection[str | Fault], patience: int) -> None:
        """Play until all are met, or so many games in a row have met none of the rest."""
        missing, in_vain = {*wanted} - self.seen - self.faults.keys(), 0
        with suppress(OutOfBudget):
            while missing and in_vain < patience:
                self.steps += len(missing)
                self._one_game()
                before = len(missing)
                missing = {one for one in missing - self.seen if one not in self.faults}
                in_vain = in_vain + 1 if len(missing) == before else 0

    def _one_game(self) -> None:
        self._choices, self._biases = [], {}
        try:
            self.play_out(self.program.last or _ROUNDS_IF_ENDLESS)
        except Faulted as met:
            example = Counterexample(self.values["round"], met.op, tuple(self._choices), None, {})
            earlier = self.faults.setdefault(met.fault, example)
            if example.round < earlier.round:
                self.faults[met.fault] = example
        finally:
            self.seen.update(self.happened)

    def _place(self, among: int, source: str | Dice) -> int:
        """For a whole game, each ask and kind of dice leans low, leans high or is even."""
        if source not in self._biases:
            self._biases[source] = (1, 1, 3, 12, 1 / 3, 1 / 12)[int(self.random() * 6)]
        bias = self._biases[source]
        if bias != 1 and self.random() > min(bias, 1 / bias):
            return 0 if bias > 1 else among - 1
        return int(self.random() * among)

    def roll(self, dice: Dice) -> int:
        self.charge_for(dice)
        totals = list(dice_ways(dice))
        self.steps += len(totals) // 16
        total = totals[self._place(len(totals), dice)]
        self._choices.append(total)
        return total

    def one_of(self, distribution: Distribution) -> Iterable[int]:
        (value,) = super().one_of(distribution)
        self._choices.append(value)
        return (value,)

    def answer(self, ask: AskOp) -> Iterable[int]:
        answer = ask.low + self._place(ask.high - ask.low + 1, ask.name)
        self._choices.append(answer)
        return (answer,)

    def pick(self, deck: CompiledDeck, ways: Iterable[tuple[int, int]], total: int) -> int:
        ways = list(ways)
        if self.op.enters and total:
            # Any card that is there could be the one drawn. One that is only dealt doesn't happen.
            self.seen.update(deck.card_names[place] for place, weight in ways if weight)
        place = super().pick(deck, ways, total)
        self._choices.append(deck.card_names[place])
        return place

    def table_result(self, name: str, table: CompiledTable) -> int:
        key = id(table)  # Steps that reroll different results have a table each.
        if table.dice.reads or key not in self._standing:
            self._standing[key] = self.standing(name, table)
            self.steps += 4 * len(self._standing[key])
            rows = (table.row_for(one) for one in self._standing[key] if isinstance(one, int))
            self.seen.update(row.name for row in rows if row)
        outcomes = list(self._standing[key].items())
        self.steps += len(outcomes) // 8
        outcome, (_, dice) = outcomes[self._place(len(outcomes), name)]
        self._choices += dice
        return self.as_result(outcome, table)
