"""An edition's steps, compiled. Two things are equal here when they play alike.

The state of play is whole numbers by name: each var, track, ask, table and dial; and for a deck,
the counts that `compiled_decks.py` lists.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, field
from functools import cached_property
from itertools import count
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from kitgen.frozen import frozen_value
from kitgen.problems import Location, TraceStep
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.evaluation import Outcomes
from kitgen.rules.intervals import ANY_NUMBER
from kitgen.scenario.model.steps import Step
from kitgen.scenario.model.values import Span

if TYPE_CHECKING:
    from kitgen.rules.engine.play_interface import Play
    from kitgen.rules.steps.type_imports import Bounds, Event, Narrator, RangeFinder, Slicer


class Fault(NamedTuple):
    """A way for play to go wrong: a problem's code, and a deck, pile, table or expression."""

    code: str
    subject: str | Location

    @classmethod
    def too_big(cls, expression: Expression) -> Fault:
        return cls("too-big", expression.source.at)


NO_RESULT = Fault("no-result", "")


@frozen_value
class Op(ABC):
    """One operation of a compiled step. Each kind is in its step's file, in `rules/steps/`.

    The methods that are not abstract err on the safe side, and are overridden to say more.
    """

    _: KW_ONLY
    step: Step = field(compare=False, repr=False)
    site: int = field(default_factory=count().__next__, compare=False)  # Tells equal ops apart.
    enters: str = ""  # The routine, deck or table whose blocks are its branches.
    nested: tuple[Block, ...] = ()  # Or else its branches are these, written beneath it.

    @abstractmethod
    def play(self, play: Play) -> None:
        """Its outcomes from a state, for one game and for a search alike."""

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        """What it works out, leaving aside any assumption."""
        return ()

    @abstractmethod
    def reads(self, program: Program) -> tuple[str, ...]:
        """The names that it reads outside its expressions, or may leave as they were."""

    @abstractmethod
    def writes(self, program: Program) -> tuple[str, ...]:
        """The names that it may change."""

    @abstractmethod
    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        """Its faults that can't be ruled out without playing, besides those of its expressions."""

    @abstractmethod
    def sliced(self, slicer: Slicer) -> Block:
        """What stands for it in a slice: nothing, if it can't affect the answer."""

    @abstractmethod
    def narration(self, event: Event, narrator: Narrator) -> str:
        """A clause on what it came to in a game; empty if that is not worth telling."""

    def trace(self, event: Event) -> Iterable[TraceStep]:
        """What it came to in a game, for programs."""
        return (event.traced("dice", str(dice), total) for dice, total in event.rolls)

    def branches(self, program: Program) -> tuple[Block, ...]:
        """The blocks that it chooses among."""
        return program.blocks[self.enters] if self.enters else self.nested

    def always_branches(self, program: Program) -> bool:
        """Whether play is sure to pass through one of its branches."""
        return False

    def always_ends(self, bounds: Bounds) -> bool:
        """Whether it is sure to end the game."""
        return False

    def nested_runs(self, bounds: Bounds) -> list[tuple[Block, int]]:
        """Each nested block that may run, and how many times at most."""
        return [(block, 1) for block in self.nested]

    def widen(self, ranges: RangeFinder, times: int) -> None:
        """Say what values it can give to the names that it writes, if it runs so many times."""
        for name in self.writes(ranges.bounds.program):
            ranges.set(name, ANY_NUMBER)


Block = tuple[Op, ...]


class FlowOp(Op):
    """An op that changes no value, and only steers play or marks a moment in it."""

    def reads(self, program: Program) -> tuple[str, ...]:
        return ()

    def writes(self, program: Program) -> tuple[str, ...]:
        return ()

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return ()

    def narration(self, event: Event, narrator: Narrator) -> str:
        return event.rolled


class CompiledRow(NamedTuple):
    name: str
    results: Span
    branch: int  # Which of the table's blocks it runs.


@frozen_value
class CompiledTable:
    dice: Expression
    reroll: Span
    rows: tuple[CompiledRow, ...]
    _found: dict[int, CompiledRow | None] = field(default_factory=dict, init=False, compare=False)

    @property
    def covered(self) -> Span:
        """All the results that have a row, or are rolled again."""
        of_rows = tuple(pair for row in self.rows for pair in row.results.ranges)
        return Span(self.reroll.ranges + of_rows)

    def standing(self, outcomes: Outcomes) -> Outcomes:
        """Those of its dice's outcomes that are not rolled again."""
        return {
            outcome: ways
            for outcome, ways in outcomes.items()
            if isinstance(outcome, str) or outcome not in self.reroll
        }

    def row_for(self, result: int) -> CompiledRow | None:
        if result not in self._found:
            lows, rows = self._in_order
            row = rows[bisect(lows, result) - 1] if rows else None
            self._found[result] = row if row and result in row.results else None
        return self._found[result]

    @cached_property
    def _in_order(self) -> tuple[list[float], list[CompiledRow]]:
        starts = sorted(
            (-inf if low is None else low, index)
            for index, row in enumerate(self.rows)
            for low, _ in row.results.ranges
        )
        return [low for low, _ in starts], [self.rows[index] for _, index in starts]


@frozen_value
class Program:
    """An edition's ops, with the decks, tables and routines that they can reach."""

    setup: Block
    round: Block
    finale: Block
    last: int | None  # The last round: 0 if there are no rounds, None if they never stop.
    needs_ending: bool
    starts: Mapping[str, int]
    decks: Mapping[str, CompiledDeck]
    tables: Mapping[str, CompiledTable]
    # For each routine, deck and table, the blocks that it can run. Each follows all that it runs.
    blocks: Mapping[str, tuple[Block, ...]]

    def ops(self) -> Iterator[Op]:
        waiting = [self.setup, self.round, self.finale]
        waiting += (block for blocks in self.blocks.values() for block in blocks)
        while waiting:
            for op in waiting.pop():
                yield op
                waiting += op.nested
