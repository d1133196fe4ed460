"""`if`: runs one list of steps or another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, FlowOp, Op, Program
from kitgen.rules.expressions import Number, Variable, nodes
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.wording.clauses import Clause, governed, needs_colon
from kitgen.rules.wording.constant_folding import ZERO, negated
from kitgen.scenario.model.steps import If

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import (
        Bounds,
        Compiler,
        Event,
        Narrator,
        Slicer,
        StepWriter,
    )


class IfRules(StepRules[If]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return ()

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        step, test = self.step, compiler.expression(self.step.if_)
        if isinstance(test.tree, Number):
            return compiler.block(step.then if test.tree.value else step.else_)
        nested = compiler.block(step.then), compiler.block(step.else_)
        return [IfOp(test, nested=nested, step=step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        step, names, words, just_asked = self.step, writer.names, writer.words, writer.just_asked
        truth = names.folder.truth(names.folded(step.if_))
        if isinstance(truth, Number):
            yield from writer.clauses(step.else_ if truth == ZERO else step.then)
            return
        then, otherwise = writer.clauses(step.then), writer.clauses(step.else_)
        if not then:
            truth, then, otherwise = negated(truth), otherwise, []
        if not then:
            return
        colon = needs_colon(then)
        lead = writer.condition(step, truth, just_asked, colon=colon, has_else=bool(otherwise))
        is_reply = bool(just_asked) and Variable(just_asked) in nodes(truth)
        yield governed(lead, then, words)._replace(follows=is_reply)
        if otherwise:
            yield governed(words("steps.otherwise"), otherwise, words)._replace(follows=True)


@frozen_value
class IfOp(FlowOp):
    """Runs its first nested block if the test is true, and its second if not."""

    test: Expression

    def play(self, play: Play) -> None:
        for value in play.results(self.test):
            branch = 0 if value else 1
            play.outcome(value, branch if self.nested[branch] else None)

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        return (self.test,)

    def always_branches(self, program: Program) -> bool:
        return True

    def nested_runs(self, bounds: Bounds) -> list[tuple[Block, int]]:
        truth = bounds.of(self.test).truth
        return super().nested_runs(bounds) if truth is None else [(self.nested[not truth], 1)]

    def always_ends(self, bounds: Bounds) -> bool:
        return all(bounds.always_ends(block) for block, _ in self.nested_runs(bounds))

    def sliced(self, slicer: Slicer) -> Block:
        blocks = [slicer.block(block) for block, _ in self.nested_runs(slicer.bounds)]
        if blocks[0] == blocks[-1] and not slicer.may_fault(self.test):
            return blocks[0]
        test = slicer.expression(self.test)
        return slicer.keep(replace(self, test=test, nested=(blocks[0], blocks[-1])))

    def narration(self, event: Event, narrator: Narrator) -> str:
        verb = "meets" if event.result else "misses"
        return f"{event.rolled}, which {verb} the condition" if event.rolls else ""
