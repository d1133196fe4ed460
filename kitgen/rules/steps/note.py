"""`note`: names a moment, so that its odds can be asked for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, FlowOp, Op
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Note

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, Slicer, StepWriter


class NoteRules(StepRules[Note]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        return ()

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        return [HappenOp(str(self.step.note), step=self.step)]

    def word(self, writer: StepWriter) -> Iterable[Clause]:
        return ()


@frozen_value
class HappenOp(FlowOp):
    """The moment at which a note, card, face, row, dial effect or ending happens."""

    name: str

    def play(self, play: Play) -> None:
        play.happen(self.name)

    def sliced(self, slicer: Slicer) -> Block:
        label = slicer.criterion.watch.get(self.name)
        return () if label is None else slicer.watch(replace(self, name=label))

    def narration(self, event: Event, narrator: Narrator) -> str:
        verb = {"effect": "shows", "note": "happens"}.get(narrator.happenings[self.name].kind)
        return f'"{narrator.title(self.name)}" {verb}' if verb else ""
