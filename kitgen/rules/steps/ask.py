"""`ask`: takes a number from the players or the host game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from kitgen.frozen import frozen_value
from kitgen.problems import Problem, TraceStep
from kitgen.rules.engine.compiled_expressions import Distribution, Expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Fault, Op, Program
from kitgen.rules.expressions import Number
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.wording.clauses import Clause, governed
from kitgen.rules.wording.numerals import word_range
from kitgen.rules.wording.printed_names import NoWording, is_asked
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import Ask
from kitgen.scenario.model.values import Formula, Id, Weights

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


class Objective(NamedTuple):
    """What a chooser wants: a winner's endings to be likely, or with none, a score to be high."""

    name: str
    endings: tuple[str, ...] = ()


def _objective(name: str, scenario: Scenario) -> Objective:
    if Id(name) in scenario.tracks or Id(name) in scenario.vars:
        return Objective(str(name))
    won = (str(key) for key, ending in scenario.endings.items() if ending.winner == name)
    return Objective(str(name), tuple(won))


class AskRules(StepRules[Ask]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return names.expect_target(self.step.ask, "ask")

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        step, question = self.step, compiler.edition.scenario.asks[Id(self.step.ask)]
        low, high = compiler.edition.ends(question.values)
        cap = compiler.expression(step.max) if step.max else None
        if question.best_for:
            best_for = _objective(question.best_for, compiler.edition.scenario)
            return [AskOp(str(step.ask), low, high, cap, None, best_for, step=step)]
        written = question.assume
        with compiler.as_side(compiler.scenario.side_and_name(step.ask)[0]):
            assume = compiler.expression(written) if isinstance(written, Formula) else written
        return [AskOp(str(step.ask), low, high, cap, assume, step=step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        step, names, words = self.step, writer.names, writer.words
        if not (question := names.ask(step.ask)):
            raise NoWording
        text = names.question(question)
        low, high = names.edition.ends(question.values)
        most = names.folded(step.max) if step.max else Number(high)
        if isinstance(most, Number):
            low, high = min(low, most.value), min(high, most.value)
        labels = {n: label for n, label in names.labels(question).items() if low <= n <= high}
        if len(labels) > high - low:
            choices = [words.listed(labels.values(), "common.or")]
        else:
            choices = [word_range(low, high, words)]
            choices += (words("steps.meaning", number=n, label=labels[n]) for n in labels)
        if not isinstance(most, Number):
            choices.append(words("steps.ask_most", amount=writer.amount(step, most)))
        if not names.is_yes_or_no(question) or not isinstance(most, Number) or high < 1:
            listed = words("common.comma").join(choices)
            text = words("steps.ask_choices", question=text, choices=listed)
        asked = is_asked(question.text)
        clause = Clause(text, finished=True) if asked else writer.clause("ask", question=text)
        if side := writer.scenario.side_and_name(step.ask)[0]:
            named = writer.scenario.sides.get(Id(side))
            lead = words("sides.answers", side=named.title if named else words("sides.opponent"))
            clause = governed(lead, [clause], words, colon=True)._replace(conditional=False)
        yield clause


@frozen_value
class AskOp(Op):
    name: str
    low: int
    high: int
    cap: Expression | None
    # Editions that differ only in what they assume need only one proof.
    assume: Expression | Weights | None = field(compare=False)
    best_for: Objective | None = field(default=None, compare=False)

    def play(self, play: Play) -> None:
        for answer in play.answers(self):
            for cap in play.results(self.cap) if self.cap else (self.high,):
                value = answer if answer < cap else cap
                play.set(self.name, value)
                play.outcome(value, chosen=self.low < cap and self.low < self.high)

    def assumed_answers(self, play: Play) -> Iterable[int]:
        """Those that its `assume` gives; with none, every answer is as likely."""
        if isinstance(self.assume, Expression):
            return map(self._nearest_answer, play.results(self.assume))
        return play.one_of(self._weights)

    def _nearest_answer(self, value: int) -> int:
        return self.low if value < self.low else self.high if value > self.high else value

    @cached_property
    def _weights(self) -> Distribution:
        if isinstance(self.assume, Weights):
            return Distribution({answer: ways for answer, ways in self.assume.weights if ways})
        return Distribution(dict.fromkeys(range(self.low, self.high + 1), 1))

    def expressions(self, program: Program) -> tuple[Expression, ...]:
        return (self.cap,) if self.cap else ()

    def reads(self, program: Program) -> tuple[str, ...]:
        return self.assume.reads if isinstance(self.assume, Expression) else ()

    def writes(self, program: Program) -> tuple[str, ...]:
        return (self.name,)

    def widen(self, ranges: RangeFinder, times: int) -> None:
        least, most = ranges.bounds.of(self.cap).ends if self.cap else (self.high, self.high)
        ranges.set(self.name, (min(self.low, least), min(self.high, most)))

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return ()

    def sliced(self, slicer: Slicer) -> Block:
        may_fault = slicer.may_fault(self.cap) or slicer.may_fault(self.assume)
        if self.name not in slicer.needed and not may_fault:
            return ()
        slicer.needed.add(self.name)
        assume = self.assume if slicer.criterion.assumed else None
        if isinstance(assume, Expression):
            assume = slicer.expression(assume)
        cap = self.cap and slicer.expression(self.cap)
        return slicer.keep(replace(self, cap=cap, assume=assume))

    def narration(self, event: Event, narrator: Narrator) -> str:
        if not isinstance(event.result, int):
            return ""
        question = narrator.scenario.asks[Id(self.name)]
        answer = narrator.plain(question.labels.get(event.result, str(event.result)))
        return f'"{narrator.plain(question.text or question.title)}" is answered {answer}'

    def trace(self, event: Event) -> Iterator[TraceStep]:
        yield from super().trace(event)
        if event.result is not None:
            yield event.traced("ask", self.name, event.result)
