"""`shuffle`: returns every drawn card to its deck, mixed in or onto one end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem
from kitgen.rules.engine.card_moves import drawn_copies, put_on_end
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Op, Program
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import DeckOp
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import DeckEnd, Shuffle
from kitgen.scenario.model.values import Id

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator, StepWriter


class ShuffleRules(StepRules[Shuffle]):
    def check(self, names: Namespace) -> Iterable[Problem]:
        name, cure = self.step.shuffle, "Only a deck or a set of markers can be shuffled."
        return names.expect(name, CARD_SETS, name.at, cure=cure)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        return [ShuffleOp(compiler.deck(self.step.shuffle), self.step.onto, step=self.step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        name = self.step.shuffle
        bare = Id(writer.scenario.unsided(name))
        deck = writer.scenario.card_sets.get(bare)
        is_whole = deck and deck.order != "fixed" and id(self.step) in writer.before_draws
        # A translation that lacks the shorter phrase must not lapse into English.
        own = writer.words.replaced
        has_phrase = "steps.shuffle_at_start" in own or "steps.shuffle" not in own
        if self.step.onto:
            key = f"shuffle_onto_{self.step.onto}"
        elif is_whole and has_phrase:
            key = "shuffle_at_start"
        else:
            key = "shuffle_discards" if bare in writer.names.decks_with_discards else "shuffle"
        yield writer.card_clause(key, name, discards=writer.names.discards(name))


@frozen_value
class ShuffleOp(DeckOp):
    onto: DeckEnd | None = None

    def play(self, play: Play) -> None:
        if self.onto:
            deck = play.program.decks[self.deck]
            play.count_work(len(deck.ranges))
            drawn = enumerate(drawn_copies(play, deck, card) for card in deck.cards)
            put_on_end(play, deck, tuple(pair for pair in drawn if pair[1]), self.onto)
        else:
            self.refill(play)
        play.outcome()

    def refill(self, play: Play) -> None:
        deck = play.program.decks[self.deck]
        counts = {card.name: card.copies for card in deck.cards}
        for card, names in deck.counts_elsewhere.items() if deck.all_elsewhere else ():
            counts[card] -= sum(map(play.get, names))
        play.count_work(len(deck.cards) * len(deck.piles))
        play.set_all(counts)
        play.set(self.deck, sum(counts.values()))
        play.set_order(deck, ())

    def reads(self, program: Program) -> tuple[str, ...]:
        deck = program.decks[self.deck]
        return deck.all_elsewhere + (deck.counts if self.onto else ())

    def writes(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].counts

    def narration(self, event: Event, narrator: Narrator) -> str:
        where = f"is shuffled and put on the {self.onto}" if self.onto else "goes back in"
        return f"all that was drawn from {narrator.title(self.deck)} {where}"


def reshuffle_if_empty(play: Play, taker: DeckOp) -> int:
    """Refill the op's empty deck, if its `when_empty` says so. It then holds so many cards."""
    if play.program.decks[taker.deck].when_empty == "reshuffle":
        shuffle = ShuffleOp(taker.deck, site=taker.site, step=taker.step)
        shuffle.refill(play)
        play.log(shuffle)
    return play.get(taker.deck)
