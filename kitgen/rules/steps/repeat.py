"""`repeat`: runs a list of steps so many times."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.dice import Dice
from kitgen.rules.edition import Edition
from kitgen.rules.engine.compiled_expressions import Expression, make_expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Fault, FlowOp, Op, Program
from kitgen.rules.evaluation import known_value
from kitgen.rules.expressions import Binary, Number, Unary, Variable, has_dice
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.assign import AssignOp
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.if_else import IfOp
from kitgen.rules.wording.clauses import Clause, governed
from kitgen.rules.wording.constant_folding import ZERO
from kitgen.rules.wording.rolls import sole_roll
from kitgen.scenario.model.steps import Repeat

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import (
        Bounds,
        Compiler,
        Event,
        Narrator,
        Slicer,
        StepWriter,
    )


class RepeatRules(StepRules[Repeat]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return ()

    def check_setting(self, edition: Edition) -> Iterator[Problem]:
        """A count that depends on play is left to the engine."""
        times = known_value(self.step.repeat, edition.constants) or 0
        if times > limits.REPEATS:
            message = f"Steps can repeat {limits.REPEATS:,} times, and these repeat {times:,}."
            yield Problem("too-big", message, self.step.repeat.at)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        times, body = compiler.expression(self.step.repeat), compiler.block(self.step.do)
        if not self.step.until:
            return [RepeatOp(times, nested=(body,), step=self.step)]
        # Each pass ends by setting a flag, which the next one tests first. Nothing runs between
        # the two, so steps with the same test can share a flag, even one inside the other.
        step, until = self.step, compiler.expression(self.step.until)
        flag = f"until {until.key}"
        compiler.flags[flag] = None
        stops = make_expression(Binary("!=", until.tree, ZERO), step.until)
        goes_on = make_expression(Unary("not", Variable(flag)))
        one_pass = (*body, UntilOp(flag, stops, False, (0, 1), step=step))
        clear = UntilOp(flag, make_expression(ZERO), False, (0, 1), step=step)
        guard = IfOp(goes_on, nested=(one_pass, ()), step=step)
        return [clear, RepeatOp(times, nested=((guard,),), step=step)]

    def word(self, writer: StepWriter) -> Iterable[Clause]:
        step, names, words = self.step, writer.names, writer.words
        count = names.folded(step.repeat)
        until = names.folder.truth(names.folded(step.until)) if step.until else ZERO
        if isinstance(count, Number) and count.value < 1:
            return ()
        if until == Number(1):  # The first pass is the last.
            count, until = names.folder.truth(Binary(">", count, ZERO)), ZERO
        if not (body := writer.clauses(step.do)) or count == Number(1):
            return body
        is_plain = isinstance(count, Number | Dice) and not sole_roll(count)
        key = "times" if is_plain else "times_amount"
        if until != ZERO:
            key = f"at_most_{key}"
            test = writer.condition(step, until, colon=False, has_else=False)
            body.append(governed(test, [writer.clause("stop_repeating")], words))
        elif count == Number(2):
            key = "twice"
        return [governed(writer.with_amount(step, count, key).text, body, words, colon=True)]


class UntilOp(AssignOp):
    """Sets the flag that stops a repeat."""

    def play(self, play: Play) -> None:
        for stops in play.results(self.amount):
            play.set(self.name, stops)
            play.outcome(stops)

    def narration(self, event: Event, narrator: Narrator) -> str:
        if not event.rolls:
            return "the repeating stops" if event.result else ""
        return f"{event.rolled}, so the repeating stops" if event.result else event.rolled


@frozen_value
class RepeatOp(FlowOp):
    times: Expression

    @cached_property
    def guard(self) -> IfOp | None:
        """The test that is all of its block, if a game that fails it once must always fail it."""
        match self.nested[0]:
            case (IfOp(test, nested=(then, ())) as guard,) if then and not has_dice(test.tree):
                return guard
        return None

    def play(self, play: Play) -> None:
        for times in play.results(self.times):
            if times > limits.REPEATS:
                play.fault(Fault.too_big(self.times), times)
            else:
                play.repeat(times)

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        return (self.times,)

    def nested_runs(self, bounds: Bounds) -> list[tuple[Block, int]]:
        return [(self.nested[0], min(bounds.of(self.times).high, limits.REPEATS))]

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return [Fault.too_big(self.times)] if bounds.of(self.times).high > limits.REPEATS else []

    def sliced(self, slicer: Slicer) -> Block:
        body = slicer.block(self.nested[0]) if slicer.bounds.of(self.times).high > 0 else ()
        if not body and not slicer.may_fault(self.times):
            return ()
        return slicer.keep(replace(self, times=slicer.expression(self.times), nested=(body,)))
