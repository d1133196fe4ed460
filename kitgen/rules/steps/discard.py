"""`discard`: takes one card, or all, from a pile. They count as drawn, but do not run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.engine.card_moves import add_to_pile
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Op, Program
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import DeckOp, HeldCardOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Discard

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, StepWriter


class DiscardRules(StepRules[Discard]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        name, cure = self.step.discard, "Only what is in a pile can be discarded."
        expect = names.expect_part if "." in names.scenario.unsided(name) else names.expect
        return expect(name, ("pile",), name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        pile, wanted = compiler.scenario.owner_and_part(self.step.discard)
        deck = compiler.deck(pile)
        if not wanted:
            return [DiscardAllOp(deck, pile, step=self.step)]
        card = compiler.cards.get(f"{deck}.{wanted}")
        return [DiscardOp(deck, card, pile, step=self.step)] if card else []

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        name = self.step.discard
        pile = writer.names.pile(writer.names.owner(name))
        if "." in writer.scenario.unsided(name):
            clause = writer.clause("discard", card=writer.names.title(name), pile=pile)
            yield clause._replace(conditional=True)
        else:
            yield writer.clause("discard_all", pile=pile)


class DiscardOp(HeldCardOp):
    def play(self, play: Play) -> None:
        copies = min(1, play.get(self.copies_held))
        add_to_pile(play, self.deck, self.pile, self.card.name, -copies)
        play.outcome(copies)

    def narration(self, event: Event, narrator: Narrator) -> str:
        card, pile = narrator.title(self.card.name), narrator.title(self.pile)
        return f'"{card}" is discarded from {pile}' if event.result else ""


@frozen_value
class DiscardAllOp(DeckOp):
    pile: str

    def play(self, play: Play) -> None:
        play.set_all(dict.fromkeys(self.writes(play.program), 0))
        play.outcome()

    def reads(self, program: Program) -> tuple[str, ...]:
        return ()

    def writes(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].counts_in(self.pile)

    def narration(self, event: Event, narrator: Narrator) -> str:
        return f"all that is in {narrator.title(self.pile)} is discarded"
