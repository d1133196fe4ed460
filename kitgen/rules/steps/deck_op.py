"""What the ops that move cards have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.rules.engine.compiled_decks import CompiledCard, held, held_total
from kitgen.rules.engine.program import Block, Fault, Op, Program

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Bounds, RangeFinder, Slicer


@frozen_value
class DeckOp(Op):
    """An op on one deck or set of markers, or on its piles."""

    deck: str

    def widen(self, ranges: RangeFinder, times: int) -> None:
        """Only what is taken matters, as no place ever holds more cards than there are."""

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return ()

    def sliced(self, slicer: Slicer) -> Block:
        return slicer.keep(self) if self.deck in slicer.needed else ()


@frozen_value
class CardOp(DeckOp):
    """An op that moves a copy of one card."""

    card: CompiledCard

    def sliced(self, slicer: Slicer) -> Block:
        slicer.singled_out.add(self.card.name)
        return super().sliced(slicer)


@frozen_value
class HeldCardOp(CardOp):
    """An op that takes a copy of one card from a pile, if the pile holds one."""

    pile: str

    @cached_property
    def copies_held(self) -> str:
        return held(self.card.name, self.pile)

    def reads(self, program: Program) -> tuple[str, ...]:
        return held_total(self.deck, self.pile), self.copies_held

    writes = reads


def overdrawn(bounds: Bounds, name: str) -> Iterator[Fault]:
    """The fault of taking a card from this deck when it is empty, unless that can't be."""
    deck = bounds.program.decks[name]
    keeps_cards = deck.size > 0 and not deck.piles and not any(c.removable for c in deck.cards)
    lasts = deck.when_empty == "skip" or (deck.when_empty == "reshuffle" and keeps_cards)
    if not lasts and bounds.reach[name][0] < 0:
        yield Fault("runs-out", name)
