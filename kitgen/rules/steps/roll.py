"""`roll`: rolls on a table, then runs the row's steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem, TraceStep
from kitgen.rules.dice import Dice
from kitgen.rules.edition import Edition
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, CompiledTable, Fault, Op, Program
from kitgen.rules.evaluation import NotKnown, ways
from kitgen.rules.expressions import Pool, has_dice, nodes
from kitgen.rules.intervals import ANY_NUMBER, estimate
from kitgen.rules.namespace import Namespace
from kitgen.rules.roll_chances import outcomes
from kitgen.rules.spans import lies_in, outside
from kitgen.rules.steps.base import StepRules
from kitgen.rules.visits import all_rerolls
from kitgen.rules.wording.clauses import Clause
from kitgen.rules.wording.printed_names import NoWording
from kitgen.rules.wording.rolls import sole_roll, word_results
from kitgen.scenario.model.steps import Roll
from kitgen.scenario.model.values import Id
from kitgen.scenario.percentile import with_hundred

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import (
        Bounds,
        Compiler,
        Event,
        Narrator,
        RangeFinder,
        Slicer,
        StepWriter,
    )


# Past this, rerolls are left to the search, which has a budget.
_MOST_CASES = 200_000


class RollRules(StepRules[Roll]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return names.expect_target(self.step.roll, "table")

    def check_setting(self, edition: Edition) -> Iterator[Problem]:
        """Dice that read the state of play are left to the engine."""
        table, own = edition.scenario.tables.get(Id(self.step.roll)), self.step.reroll
        if own and table and (results := outcomes(table.dice, edition)):
            stand = list(outside(list(results), [table.reroll]))
            if stand and next(outside(stand, [all_rerolls(table, own)]), None) is None:
                message = (
                    f"This step rolls every result of {table.dice} again, so it would never end. "
                    "Take some out of 'reroll'."
                )
                yield Problem("bad-value", message, own.at)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        return [RollOp(str(self.step.roll), enters=compiler.enter(self.step), step=self.step)]

    def word(self, writer: StepWriter) -> Iterable[Clause]:
        if not (table := writer.scenario.tables.get(Id(self.step.roll))):
            raise NoWording
        dice, title = writer.names.folded(table.dice), writer.names.title(self.step.roll)
        if has_dice(dice) and not sole_roll(dice):
            writer.note_if_vague(self.step, dice)
            clause = writer.clause("roll", dice=writer.expressions.roll(dice), table=title)
        else:
            clause = writer.with_amount(self.step, dice, "look_up", table=title)
        if reroll := with_hundred(self.step.reroll, table.dice):
            results = word_results(reroll, writer.names.folder.bounds(dice), writer.words)
            if results:
                text = writer.words("steps.rerolling", roll=clause.text, results=results)
                clause = clause._replace(text=text)
        return [clause]


@frozen_value
class RollOp(Op):
    table: str

    def play(self, play: Play) -> None:
        name, table = self.table, play.program.tables[self.enters]
        for result in play.table_results(name, table):
            if row := table.row_for(result):
                play.set(name, result)
                play.outcome(result, row.branch)
            else:
                play.log(self, result)
                play.fault(Fault("table-gap", name), result)

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        return (program.tables[self.enters].dice,)

    def reads(self, program: Program) -> tuple[str, ...]:
        return ()

    def writes(self, program: Program) -> tuple[str, ...]:
        return (self.table,)

    def always_branches(self, program: Program) -> bool:
        return True

    def always_ends(self, bounds: Bounds) -> bool:
        return bounds.all_end(self.enters)

    def widen(self, ranges: RangeFinder, times: int) -> None:
        bounds = ranges.bounds
        ranges.set(self.table, bounds.of(bounds.program.tables[self.enters].dice).ends)

    def possible_faults(self, bounds: Bounds) -> Iterator[Fault]:
        table = bounds.program.tables[self.enters]
        ends = {read: bounds.ranges.get(read, ANY_NUMBER) for read in table.dice.reads}
        values = {read: range(low, high + 1) for read, (low, high) in ends.items()}
        # Dice such as d66 and 2 * d6 skip numbers, which need no row.
        if not lies_in(bounds.of(table.dice).ends, table.covered) and not _has_rows(table, values):
            yield Fault("table-gap", self.table)
        if table.reroll and not _can_settle(table, values):
            yield Fault("bad-value", self.table)

    def sliced(self, slicer: Slicer) -> Block:
        name, blocks = self.enters, slicer.enter(self.enters)
        table = slicer.whole.tables[name]
        may_fault = self.table in slicer.risky or slicer.may_fault(table.dice)
        matters = may_fault or self.table in slicer.needed
        if not matters and all(block == blocks[0] for block in blocks):
            return slicer.call(self, blocks[0]) if blocks else ()
        if name not in slicer.tables:
            # Rows whose steps come to the same thing share one branch.
            branches = {block: place for place, block in enumerate(dict.fromkeys(blocks))}
            rows = tuple(row._replace(branch=branches[blocks[row.branch]]) for row in table.rows)
            slicer.blocks[name] = tuple(branches)
            slicer.tables[name] = CompiledTable(slicer.expression(table.dice), table.reroll, rows)
        return slicer.keep(self)

    def narration(self, event: Event, narrator: Narrator) -> str:
        if not isinstance(event.result, int):
            return ""
        row = narrator.program.tables[self.enters].row_for(event.result)
        named = f', "{narrator.title(row.name)}"' if row else ""
        return f"the roll on {narrator.title(self.table)} is {event.result}{named}"

    def trace(self, event: Event) -> Iterable[TraceStep]:
        if event.result is None:
            return super().trace(event)
        return [event.traced("roll", self.table, event.result)]


def _has_rows(table: CompiledTable, values: Mapping[str, range]) -> bool:
    """Whether each result that the dice could give is sure to have a row, or be rolled again."""
    try:
        return next(outside(sorted(ways(table.dice.tree, values)), [table.covered]), None) is None
    except (NotKnown, ArithmeticError):
        return False


def _can_settle(table: CompiledTable, values: Mapping[str, range]) -> bool:
    """Whether, in every state, some result is sure not to be rolled again."""
    ranges = {name: (some[0], some[-1]) for name, some in values.items()}
    rolls = (node for node in nodes(table.dice.tree) if isinstance(node, Dice | Pool))
    dice = [estimate(roll, ranges).ends for roll in rolls]
    cases = prod(map(len, values.values())) * prod(high - low + 1 for low, high in dice)
    if values and cases * table.dice.size > _MOST_CASES:
        return False
    try:
        states = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
        return all(
            any(result not in table.reroll for result in ways(table.dice.tree, state))
            for state in states
        )
    except (NotKnown, ArithmeticError):
        return False
