"""The faces that layouts draw, set by set. A deck's are drawn one at a time, as they are wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.editing.operations import EditError
from kitgen.layout.drawn_boxes import DrawnLayout, drawn_faces
from kitgen.pieces.cards.decks import draw_deck, ranks
from kitgen.pieces.catalogue import (
    KNOCK_ON_ERRORS,
    Component,
    components,
    draw_component,
    render_context,
)
from kitgen.pieces.faces.renderer import name_of
from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rendering.diagnostics import Diagnostics
from kitgen.rules.edition import Edition
from kitgen.scenario.model.aids import Gauge, Ruler, Scatter
from kitgen.scenario.model.cards_and_tokens import Deck
from kitgen.scenario.model.maps import Map, TileMap

SideName = Literal["front", "back"]


class DrawnSide(NamedTuple):
    """One face, as its layout drew it, and the piece that it is on."""

    layout: DrawnLayout
    drawing: Group
    piece: Piece


class Design(NamedTuple):
    """A front, the back that goes with it, and the problems that were met as they were drawn."""

    front: DrawnSide
    back: DrawnSide | None
    problems: Sequence[Problem]

    def side(self, name: SideName) -> DrawnSide:
        return self.back if name == "back" and self.back else self.front


def laid_out_components(edition: Edition) -> list[Component]:
    """The entries that have a face drawn by a layout, in the order of the file."""

    def has_layout(entry: Component) -> bool:
        if isinstance(entry, Map):
            return isinstance(entry, TileMap)
        is_ready_made = isinstance(entry, Deck) and entry.ready_made
        return not (is_ready_made or isinstance(entry, Ruler | Gauge | Scatter))

    return sorted(filter(has_layout, components(edition.scenario)), key=lambda entry: entry.at)


class PieceSet:
    """The designs of one entry, such as a deck."""

    def __init__(self, edition: Edition, component: Component) -> None:
        self.component = component
        self.context = render_context(edition, marks_boxes=True)
        self._last: dict[int, Design] = {}  # A change is made to the design that is on show.

    @cached_property
    def labels(self) -> list[str]:
        if isinstance(deck := self.component, Deck):
            names = ((name_of(deck.cards[position]), rank) for position, rank in self._cards)
            return [name if rank in name else f"{name} {rank}" for name, rank in names]
        return [design.front.piece.label or design.front.piece.title for design in self.designs]

    @cached_property
    def designs(self) -> list[Design]:
        """All of them, in the order of `labels`."""
        if isinstance(self.component, Deck):
            return self._of_deck(self.component, set(self._cards))
        return list(_designs_on(*self._draw_all()))

    def design(self, number: int) -> Design:
        """One of them, counted from 0. Raises KitError or EditError if it can't be drawn."""
        if not self.labels:
            raise EditError(f"'{self.component.title}' has nothing to draw yet. Add a row to it.")
        if isinstance(self.component, Deck) and "designs" not in vars(self):
            if number not in self._last:
                self._last = {number: self._of_deck(self.component, {self._cards[number]})[0]}
            return self._last[number]
        return self.designs[number]

    def first_pieces(self, most: int) -> list[Piece]:
        """Its different pieces as they are printed, with any cards that continue them."""
        if isinstance(deck := self.component, Deck):
            return self._draw_cards(deck, set(self._cards[:most]))[0]
        return self._draw_all()[0][:most]

    @cached_property
    def _cards(self) -> list[tuple[int, str]]:
        """The position and rank of each different card of a deck."""
        assert isinstance(self.component, Deck)
        return [
            (position, rank)
            for position, card in enumerate(self.component.cards)
            for rank, _ in ranks(card, self.context.copies(card.count))
        ]

    def _fresh_context(self) -> RenderContext:
        return replace(self.context, diagnostics=Diagnostics())

    def _draw_all(self) -> tuple[list[Piece], Sequence[Problem]]:
        context = self._fresh_context()
        pieces = list(dict.fromkeys(draw_component(self.component, context)))
        if not pieces and context.diagnostics.problems:
            raise KitError(*context.diagnostics.problems)
        return pieces, context.diagnostics.problems

    def _draw_cards(
        self, deck: Deck, wanted: set[tuple[int, str]]
    ) -> tuple[list[Piece], Sequence[Problem]]:
        context = self._fresh_context()
        context.diagnostics.begin(f"'{deck.title}'", deck.at)
        try:
            pieces = list(draw_deck(deck, context, lambda *card: card in wanted))
        except KNOCK_ON_ERRORS:
            message = f"'{deck.title}' can't be drawn until the problems in the list are mended."
            raise EditError(message) from None
        return pieces, context.diagnostics.problems

    def _of_deck(self, deck: Deck, wanted: set[tuple[int, str]]) -> list[Design]:
        pieces, problems = self._draw_cards(deck, wanted)
        return list(_designs_on([piece for piece in pieces if not piece.continuation], problems))


def _designs_on(pieces: Sequence[Piece], problems: Sequence[Problem]) -> Iterator[Design]:
    """A die's net has a design for each face. A standee's two faces are its front and back."""
    for piece in pieces:
        fronts, backs = _sides(piece.front, piece), _sides(piece.back, piece)
        if piece.kind == PieceKind.STANDEE:
            fronts, backs = fronts[:1], fronts[1:]
        for front in fronts:
            yield Design(front, backs[0] if backs else None, problems)


def _sides(drawing: Group | None, piece: Piece) -> list[DrawnSide]:
    found = dict(drawn_faces(drawing)) if drawing else {}
    return [DrawnSide(layout, face, piece) for layout, face in found.items()]
