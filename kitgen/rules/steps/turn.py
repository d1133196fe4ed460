"""`turn`: moves a dial, whose effects on the new slot then show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.problems import Problem
from kitgen.rules.dice import Dice
from kitgen.rules.engine.compiled_expressions import make_expression
from kitgen.rules.engine.program import Op
from kitgen.rules.expressions import Number, Variable
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.assign import AssignOp
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.if_else import IfOp
from kitgen.rules.steps.note import HappenOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Turn
from kitgen.scenario.model.values import Id

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, StepWriter


class TurnRules(StepRules[Turn]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return names.expect_target(self.step.turn, "dial")

    def compile(self, compiler: Compiler) -> Iterator[Op]:
        step, name = self.step, str(self.step.turn)
        dial, by = compiler.edition.scenario.dials[Id(name)], compiler.expression(step.by)
        yield AssignOp(name, by, True, (1, dial.slots), dial.at_end == "wrap", step=step)
        for effect in (f"{name}.{effect.id}" for effect in dial.effects):
            shows = make_expression(compiler.resolve(Variable(effect)))
            yield IfOp(shows, nested=((HappenOp(effect, step=step),), ()), step=step)

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        dial = writer.names.dial(self.step.turn)
        match by := writer.names.folded(self.step.by):
            case Number(0):
                return
            case Number(slots):
                key = "turn" if slots > 0 else "turn_back"
                yield writer.clause(key, dial=dial, count=abs(slots))
            case _:
                key = "turn_dice" if isinstance(by, Dice) and by.is_plain else "turn_amount"
                yield writer.with_amount(self.step, by, key, dial=dial)
