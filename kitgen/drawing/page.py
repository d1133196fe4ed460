"""One side of a sheet of pieces."""

from typing import Literal, NamedTuple

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.shapes import Group
from kitgen.frozen import frozen

Side = Literal["front", "back"]


@frozen
class Placement:
    """Where one side of one piece lies."""

    piece: Piece
    number: int  # The piece's place in the kit's list, from 1; the same for front and back.
    side: Side
    box: Box  # The trimmed piece on the page.
    rotation: int  # Degrees clockwise.
    transform: Transform  # From the piece's coordinates to the page's.
    part: tuple[int, int] | None = None  # Which of how many, for a piece split over pages.


class CutCount(NamedTuple):
    """The work of cutting something out."""

    straight: int = 0  # Runs of a knife along a rule.
    outlines: int = 0  # Shaped pieces, for scissors.
    holes: int = 0  # And windows and slits.


@frozen
class Page:
    """One side of a sheet: its drawing, and where each piece lies."""

    width: float
    height: float
    drawing: Group  # All that is printed: pieces, marks and footer. Empty for a blank back.
    placements: tuple[Placement, ...] = ()
    stock: Stock = "card"
    side: Side = "front"
    cuts: CutCount | None = None  # Only a front has them.


class PageRoom(NamedTuple):
    """The largest piece that a page holds beside its footer, and the gap between two pieces."""

    width: float
    height: float
    gap: float = 0


A4_ROOM = PageRoom(197.3, 281.3)
