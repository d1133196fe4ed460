"""`remove`: sets aside one drawn copy of a card, so that no shuffle brings it back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.problems import Problem
from kitgen.rules.engine.card_moves import drawn_copies
from kitgen.rules.engine.compiled_decks import aside
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Op, Program
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import CardOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Remove

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, StepWriter


class RemoveRules(StepRules[Remove]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        name, cure = self.step.remove, "Only a drawn card or marker can be removed."
        if names.kind_of(names.scenario.owner_and_part(name)[0]) == "pile":
            cure = "Discard the card from it first, and then remove it by its deck's name."
        return names.expect_part(name, CARD_SETS, name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        deck = compiler.deck(compiler.scenario.owner_and_part(self.step.remove)[0])
        card = compiler.cards.get(self.step.remove)
        return [RemoveOp(deck, card, step=self.step)] if card else []

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        card, names = self.step.remove, writer.names
        deck = names.owner(card)
        if id(self.step) in names.own_removals:
            yield writer.card_clause("remove_this", deck)
        else:
            blanks = {"card": names.title(card), "discards": names.discards(deck)}
            yield writer.clause("remove", **blanks)._replace(conditional=True)


class RemoveOp(CardOp):
    def play(self, play: Play) -> None:
        copies = min(1, drawn_copies(play, play.program.decks[self.deck], self.card))
        play.add(aside(self.card.name), copies)
        play.outcome(copies)

    def reads(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].counts_of(self.card)

    def writes(self, program: Program) -> tuple[str, ...]:
        return (aside(self.card.name),)

    def narration(self, event: Event, narrator: Narrator) -> str:
        return f'"{narrator.title(self.card.name)}" is set aside' if event.result else ""
