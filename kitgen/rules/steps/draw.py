"""`draw` and `reveal`: take a card or a marker from a deck or a pile, then run its steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem, TraceStep
from kitgen.rules.engine.card_moves import add_to_pile, take_from_deck
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Fault, Op, Program
from kitgen.rules.namespace import Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import DeckOp, overdrawn
from kitgen.rules.steps.shuffle import reshuffle_if_empty
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.cards_and_tokens import Markers
from kitgen.scenario.model.steps import DeckEnd, Draw, Reveal
from kitgen.scenario.model.values import Id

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


class DrawRules(StepRules[Draw | Reveal]):
    def check(self, names: Namespace) -> Iterator[Problem]:
        name = self.step.enters.name
        if names.kind_of(name) != "pile":
            kind = "deck" if isinstance(self.step, Draw) else "set of markers"
            yield from names.expect_target(name, kind)
        elif self.step.from_ == "bottom":
            message = (
                f"The pile '{name}' has no order, so a card is taken at random. Remove 'from'."
            )
            yield Problem("bad-value", message, self.step.at)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        step, name = self.step, str(self.step.enters.name)
        enters, deck = compiler.enter(step), compiler.deck(name)
        if pile := compiler.scenario.piles.get(name):
            return [DrawHeldOp(deck, name, bool(pile.when_empty), enters=enters, step=step)]
        return [DrawOp(deck, step.from_, enters=enters, step=step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        name, names = self.step.enters.name, writer.names
        bare = Id(writer.scenario.unsided(name))
        deck = writer.scenario.card_sets.get(bare)
        if bare in writer.scenario.piles:
            yield writer.card_clause("draw_held", name, pile=names.pile(name))
        elif self.step.from_ == "bottom" or bare in names.ordered_decks:
            yield writer.card_clause(f"draw_{self.step.from_}", name)
        elif isinstance(deck, Markers):
            yield writer.card_clause("draw" if deck.kind == "bag" else "reveal", name)
        else:
            yield writer.card_clause("draw_top" if deck and deck.order == "fixed" else "draw", name)


@frozen_value
class AnyDrawOp(DeckOp):
    """Takes a card and runs it. Its branches are the steps of the deck's cards, in their order."""

    @property
    def source(self) -> str:
        """The deck or pile that the card comes from."""
        return self.deck

    def sliced(self, slicer: Slicer) -> Block:
        blocks = slicer.enter(self.enters)
        matters = self.deck in slicer.needed or self.source in slicer.risky
        if not matters and all(block == blocks[0] for block in blocks):
            # Which card comes doesn't matter, so long as one does.
            if not any(blocks):
                return ()
            if self.always_branches(slicer.whole):
                return slicer.call(self, blocks[0])
        slicer.needed.add(self.deck)
        slicer.drawn[self.deck][self.enters] = None
        slicer.blocks[self.enters] = blocks
        return slicer.keep(self)

    def narration(self, event: Event, narrator: Narrator) -> str:
        source = narrator.title(self.source)
        if event.result is None:
            return f"nothing is left in {source}"
        return f'"{narrator.title(str(event.result))}" is {self.verb(narrator)} {source}'

    def verb(self, narrator: Narrator) -> str:
        return "drawn from"

    def trace(self, event: Event) -> Iterator[TraceStep]:
        if isinstance(event.result, str):
            action = "draw" if isinstance(self.step, Draw) else "reveal"
            yield event.traced(action, self.source, event.result.rpartition(".")[2])


@frozen_value
class DrawOp(AnyDrawOp):
    end: DeckEnd = "top"

    def play(self, play: Play) -> None:
        name, deck = self.deck, play.program.decks[self.deck]
        left = play.get(name) or reshuffle_if_empty(play, self)
        if deck.layered or self.end == "bottom":
            for place in take_from_deck(play, deck, self.end):
                play.outcome(deck.card_names[place], place)
        else:  # The usual case, made quick.
            for place in play.top_card(deck, left):
                card = deck.card_names[place]
                play.add(name, -1)
                play.add(card, -1)
                play.outcome(card, place)
        if not left and deck.when_empty == "skip":
            play.outcome()
        elif not left:
            play.fault(Fault("runs-out", name))

    def reads(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].needed_to_take

    def writes(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].counts

    def always_branches(self, program: Program) -> bool:
        return program.decks[self.deck].when_empty != "skip"

    def widen(self, ranges: RangeFinder, times: int) -> None:
        ranges.add(self.deck, (-1, 0), times)

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return overdrawn(bounds, self.deck)

    def verb(self, narrator: Narrator) -> str:
        if self.end == "bottom":
            return "drawn from the bottom of"
        markers = narrator.scenario.markers.get(Id(self.deck))
        return "turned over in" if markers and markers.kind != "bag" else "drawn from"


@frozen_value
class DrawHeldOp(AnyDrawOp):
    """Draws from a pile, at random."""

    pile: str
    skips: bool

    @property
    def source(self) -> str:
        return self.pile

    def play(self, play: Play) -> None:
        deck = play.program.decks[self.deck]
        counts = map(play.get, deck.counts_in(self.pile)[1:])
        ways = [(place, copies) for place, copies in enumerate(counts) if copies]
        for place in play.one_card(deck, ways):
            add_to_pile(play, self.deck, self.pile, deck.card_names[place], -1)
            play.outcome(deck.card_names[place], place)
        if not ways and self.skips:
            play.outcome()
        elif not ways:
            play.fault(Fault("runs-out", self.pile))

    def reads(self, program: Program) -> tuple[str, ...]:
        return program.decks[self.deck].counts_in(self.pile)

    writes = reads

    def always_branches(self, program: Program) -> bool:
        return not self.skips

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return () if self.skips else [Fault("runs-out", self.pile)]
