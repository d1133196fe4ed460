"""One sheet of stock with its pieces in place, before anything is drawn."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from kitgen.drawing.geometry import IDENTITY, Box, Point, Transform, rotation, translation
from kitgen.drawing.outlines import Outline
from kitgen.drawing.page import Side
from kitgen.drawing.piece import Piece, Stock

# Lengths closer than this are the same: nine poker cards fill Letter exactly.
TOLERANCE = 1e-6

Fold = Literal["down", "across"]


class PieceCopy(NamedTuple):
    """One copy of a piece. Its side is the back only where the two sides are glued together."""

    piece: Piece
    number: int
    side: Side = "front"


class Slot(NamedTuple):
    """A place for a piece. It has no drawing, so sheets with equal slots can share their marks."""

    box: Box
    turned: bool = False
    pad: float = 0  # The room all round that is its own.
    shaped: bool = False  # It is cut along an outline, and not along its box.
    even: bool = False  # It must have the same bleed as others of its kind.
    backed: bool = False
    edged: bool = False  # Its whole box is drawn, and not just its corners.
    clip: Outline | None = None  # On the page: all that it may cover, if it is nested in others.

    @property
    def padded(self) -> Box:
        return self.box.inset(-self.pad)

    def moved(self, right: float, down: float) -> "Slot":
        return self._replace(box=self.box._replace(x=self.box.x + right, y=self.box.y + down))

    def transform(self, part: "SplitPart | None") -> Transform:
        """From the piece to the page."""
        start = translation(-part.origin[0], -part.origin[1]) if part else IDENTITY
        if self.turned:
            return start.then(rotation(90)).then(translation(self.box.right, self.box.y))
        return start.then(translation(self.box.x, self.box.y))


Slots = tuple[Slot, ...]


class SplitPart(NamedTuple):
    """The part of a large piece that one sheet holds."""

    origin: Point  # Its top left, on the piece.
    whole_width: float
    # Its marks, which lie outside it, in the piece's coordinates.
    crosses: tuple[Point, ...]
    cut_marks: Outline
    row: int
    column: int
    which: tuple[int, int]


class Sheet(NamedTuple):
    """A sheet of stock, and which piece lies in each of its slots."""

    stock: Stock
    slots: Slots
    items: tuple[PieceCopy, ...]  # One for each slot.
    fold: Fold | None = None  # How its centre line runs, if the backs lie beyond one.
    part: SplitPart | None = None


def fits(width: float, height: float, room: Box) -> bool:
    """Whether something fits the room, upright or turned."""
    return (
        min(width, height) <= min(room.width, room.height) + TOLERANCE
        and max(width, height) <= max(room.width, room.height) + TOLERANCE
    )


def occupied_box(slots: Iterable[Slot], gap: float | None) -> Box:
    """The box round these slots and their own room. A chosen gap is kept only between them."""
    return Box.holding([slot.padded for slot in slots]).inset((gap or 0) / 2)


def fits_upright(room: Box, box: Box) -> bool:
    """Whether the box could be moved into the room, without turning."""
    return box.width <= room.width + TOLERANCE and box.height <= room.height + TOLERANCE


def transposed(box: Box) -> Box:
    """The box with its axes swapped, so that code for rows also serves for columns."""
    return Box(box.y, box.x, box.height, box.width)
