"""One side of a sheet of pieces."""

from dataclasses import dataclass
from typing import Literal

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.shapes import Group

Side = Literal["front", "back"]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Placement:
    """Where one side of one piece lies."""

    piece: Piece
    number: int  # The piece's place in the kit's list, from 1; the same for front and back.
    side: Side
    box: Box  # The trimmed piece on the page.
    rotation: int  # Degrees clockwise.
    transform: Transform  # From the piece's coordinates to the page's.
    part: tuple[int, int] | None = None  # Which of how many, for a piece split over pages.


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Page:
    width: float
    height: float
    drawing: Group  # All that is printed: pieces, marks and footer. Empty for a blank back.
    placements: tuple[Placement, ...] = ()
    stock: Stock = "card"
    side: Side = "front"
