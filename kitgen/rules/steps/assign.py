"""`set` and `add`: change vars and tracks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Fault, Op, Program
from kitgen.rules.expressions import Binary, Number, Unary, Variable
from kitgen.rules.intervals import Estimate, estimate
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Add, Set, changes
from kitgen.scenario.model.values import Id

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


class AssignRules(StepRules[Set | Add]):
    def check(self, names: Namespace) -> Iterator[Problem]:
        cure = "A step can change only a var or a track."
        for name in changes(self.step):
            yield from names.expect(name, ("var", "track"), name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterator[Op]:
        step, edition = self.step, compiler.edition
        for written, formula in changes(step).items():
            name = compiler.own(written)
            track = edition.scenario.tracks.get(Id(name))
            ends = edition.ends(track.values) if track else None
            amount = compiler.expression(formula)
            yield AssignOp(str(name), amount, isinstance(step, Add), ends, step=step)

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        names = writer.names
        for name, formula in changes(self.step).items():
            bare = writer.scenario.unsided(name)
            if bare not in writer.scenario.tracks and bare not in names.visibility.tallies:
                continue
            verb, amount = "raise" if isinstance(self.step, Add) else "set", names.folded(formula)
            match verb, amount:
                case "raise", Number(0):
                    continue
                case "raise", Number(value) if value < 0:
                    verb, amount = "lower", Number(-value)
                case "raise", Binary("-", Number(0), size):
                    verb, amount = "lower", size
            track = names.track_or_var(name)
            yield writer.with_amount(self.step, amount, verb, track=track)


@frozen_value
class AssignOp(Op):
    """Sets a var, track or dial to an amount, or, if `relative`, moves it by that."""

    name: str
    amount: Expression
    relative: bool
    ends: tuple[int, int] | None = None  # A track's or a dial's.
    wraps: bool = False

    def play(self, play: Play) -> None:
        old = play.get(self.name)
        for value in play.results(self.amount):
            new = old + value if self.relative else value
            if self.ends and not self.ends[0] <= new <= self.ends[1]:
                low, high = self.ends
                wrapped = low + (new - low) % (high - low + 1)
                new = wrapped if self.wraps else low if new < low else high
            if not self.ends and abs(new) > limits.NUMBER:
                play.fault(Fault.too_big(self.amount))
            else:
                play.set(self.name, new)
                play.outcome(None if new == old else new)

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        return (self.amount,)

    def reads(self, program: Program) -> tuple[str, ...]:
        return (self.name,) if self.relative else ()

    def writes(self, program: Program) -> tuple[str, ...]:
        return (self.name,)

    def added(self, bounds: Bounds) -> Estimate | None:
        """What it adds to its var, be it written `add: {n: 1}` or `set: {n: n + 1}`."""
        if self.relative:
            return bounds.of(self.amount)
        match self.amount.tree:
            case Binary("+", Variable(self.name), amount) | Binary(
                "+", amount, Variable(self.name)
            ):
                return estimate(amount, bounds.ranges)
            case Binary("-", Variable(self.name), amount):
                return estimate(Unary("-", amount), bounds.ranges)
        return None

    def widen(self, ranges: RangeFinder, times: int) -> None:
        if not self.ends and (added := self.added(ranges.bounds)):
            ranges.add(self.name, added.ends, times)
        else:
            ranges.set(self.name, self.ends or ranges.bounds.of(self.amount).ends)

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return ()  # A var that grows too big is judged with the overflows of expressions.

    def sliced(self, slicer: Slicer) -> Block:
        if self.name not in slicer.needed and not slicer.may_fault(self.amount):
            return ()
        slicer.needed.add(self.name)
        return slicer.keep(replace(self, amount=slicer.expression(self.amount)))

    def narration(self, event: Event, narrator: Narrator) -> str:
        if event.result is None:
            return event.rolled
        title = narrator.title(self.name)
        if Id(self.name) in narrator.scenario.dials:
            change = f"{title} turns to slot {event.result}"
        elif self.ends:
            change = f"{title} moves to {event.result}"
        else:
            change = f'"{title}" becomes {event.result}'
        return f"{event.rolled}, so {change}" if event.rolls else change
