"""`play`: if a pile holds a certain card, discards it and runs its steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.problems import Problem, TraceStep
from kitgen.rules.engine.card_moves import add_to_pile
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Op
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import HeldCardOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import PlayCard

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, Slicer, StepWriter


class PlayCardRules(StepRules[PlayCard]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        name, cure = self.step.play, "A card is played from a pile, as in 'play: hand.ID'."
        return names.expect_part(name, ("pile",), name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        pile, wanted = compiler.scenario.owner_and_part(self.step.play)
        deck = compiler.deck(pile)
        if not (card := compiler.cards.get(f"{deck}.{wanted}")):
            return []
        return [PlayCardOp(deck, card, pile, enters=compiler.enter(self.step), step=self.step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        names, card = writer.names, self.step.play
        clause = writer.clause("play", card=names.title(card), pile=names.pile(names.owner(card)))
        yield clause._replace(conditional=True)


class PlayCardOp(HeldCardOp):
    """Its one branch is the card's steps."""

    def play(self, play: Play) -> None:
        if play.get(self.copies_held):
            add_to_pile(play, self.deck, self.pile, self.card.name, -1)
            play.outcome(self.card.name, 0)
        else:
            play.outcome()

    def sliced(self, slicer: Slicer) -> Block:
        if any(blocks := slicer.enter(self.enters)):
            slicer.needed.add(self.deck)
        slicer.blocks[self.enters] = blocks
        return super().sliced(slicer)

    def narration(self, event: Event, narrator: Narrator) -> str:
        card, pile = narrator.title(self.card.name), narrator.title(self.pile)
        return f'"{card}" is played from {pile}' if event.result else ""

    def trace(self, event: Event) -> Iterator[TraceStep]:
        if event.result:
            yield event.traced("play", self.pile, self.card.name.rpartition(".")[2])
