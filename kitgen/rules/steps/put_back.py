"""`put_back`: returns one drawn copy of a card to its deck, or else adds one that is aside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.edition import Edition
from kitgen.rules.engine.card_moves import drawn_copies, put_on_end
from kitgen.rules.engine.compiled_decks import aside
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Op, Program
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import CardOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import DeckEnd, PutBack
from kitgen.scenario.model.values import Id

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, StepWriter


class PutBackRules(StepRules[PutBack]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        name, cure = self.step.put_back, "Only a card or a marker can be put back."
        if names.kind_of(names.scenario.owner_and_part(name)[0]) == "pile":
            cure = "Discard the card from it first, and then put it back by its deck's name."
        return names.expect_part(name, CARD_SETS, name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        deck = compiler.deck(compiler.scenario.owner_and_part(self.step.put_back)[0])
        card = compiler.cards.get(self.step.put_back)
        return [PutBackOp(deck, card, self.step.onto, step=self.step)] if card else []

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        card, onto = self.step.put_back, self.step.onto
        key = f"put_back_onto_{onto}" if onto else "put_back"
        title = writer.names.title(card)
        if _has_spare_copies(card, writer.names.edition):
            title = writer.words("steps.spare_copy", card=title)
        yield writer.card_clause(key, writer.names.owner(card), card=title)


def _has_spare_copies(name: str, edition: Edition) -> bool:
    """If so, players could take one that is aside where the odds take one from the discards."""
    owner, wanted = edition.scenario.owner_and_part(name)
    deck = edition.scenario.decks.get(Id(owner))
    cards = (card for card in deck.contents if card.id == wanted) if deck else ()
    return any(card.aside and edition.number(card.count) > 1 for card in cards)


@frozen_value
class PutBackOp(CardOp):
    onto: DeckEnd | None = None

    def play(self, play: Play) -> None:
        name, deck = self.card.name, play.program.decks[self.deck]
        waiting = play.get(aside(name)) if self.card.can_be_aside else 0
        was_drawn = drawn_copies(play, deck, self.card) > 0
        if waiting and not was_drawn:
            play.add(aside(name), -1)
        if (was_drawn or waiting) and self.onto:
            put_on_end(play, deck, ((deck.card_names.index(name), 1),), self.onto)
        elif was_drawn or waiting:
            play.add(name, 1)
            play.add(self.deck, 1)
            play.set_order(deck, ())
        play.outcome("drawn" if was_drawn else "aside" if waiting else None)

    def reads(self, program: Program) -> tuple[str, ...]:
        deck = program.decks[self.deck]
        return deck.counts + deck.aside_counts + deck.elsewhere(self.card)

    def writes(self, program: Program) -> tuple[str, ...]:
        name = self.card.name
        return self.deck, name, aside(name), *program.decks[self.deck].order_names

    def narration(self, event: Event, narrator: Narrator) -> str:
        verb = "goes back into" if event.result == "drawn" else "is added to"
        verb = f"is put on the {self.onto} of" if self.onto else verb
        card, deck = narrator.title(self.card.name), narrator.title(self.deck)
        return f'"{card}" {verb} {deck}' if event.result else ""
