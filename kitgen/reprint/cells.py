"""What is known of each card that is cut from a page of a PDF. It is all plain data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageChops

from kitgen.drawing.geometry import Box
from kitgen.scenario.number_parsing import runs

EDGE_SAMPLES_PER_MM = 2


class Edges(NamedTuple):
    """The colours along each side of a card, as RGB bytes, from the top or from the left."""

    left: bytes
    top: bytes
    right: bytes
    bottom: bytes


@dataclass(frozen=True, eq=False)
class Cell:
    """One side of one card, where it lies on its straightened page."""

    page: int  # From 1.
    number: int  # Its place in the page's grid, from 1.
    box: Box
    art: Box  # What is its own: the box with any bleed, or less what a neighbour may spoil.
    edges: Edges  # Those of `art`.
    thumbnail: bytes  # Its pixels, to tell cells that look alike.
    text_turns: tuple[int, ...]  # How much of its text is turned by 0, 90, 180 and 270.
    skew: float  # Degrees by which the page is turned anticlockwise to be straight.

    def looks_like(self, other: "Cell") -> bool:
        if self.thumbnail == other.thumbnail:
            return True
        lines = (Image.frombytes("L", (len(t), 1), t) for t in (self.thumbnail, other.thumbnail))
        most = 56 if self.skew or other.skew else 24
        return not any(ImageChops.difference(*lines).histogram()[most + 1 :])


@dataclass
class CardPage:
    """A page, and the cells on it that aren't empty. A page that isn't cards has none."""

    number: int
    box: Box
    cells: list[Cell]
    is_blank: bool
    is_prose: bool  # It has more text than a page of backs would.

    @property
    def is_uniform(self) -> bool:
        return are_alike(self.cells)


class CardSides(NamedTuple):
    """A front, and its back if it has one."""

    front: Cell
    back: Cell | None = None
    # How the back lies, when the front is as it lies and the card is turned over left to right.
    back_is_inverted: bool = False


def are_alike(cells: Sequence[Cell]) -> bool:
    return all(cell.looks_like(cells[0]) for cell in cells[1:])


def text_by_turn(cells: Sequence[Cell]) -> list[int]:
    """How much of all their text is turned by 0, 90, 180 and 270 degrees."""
    return [sum(cell.text_turns[quarter] for cell in cells) for quarter in range(4)]


def page_list(numbers: Iterable[int]) -> str:
    """Such as `page 3` or `pages 1-4, 7`."""
    pages = sorted(set(numbers))
    parts = [f"{first}-{last}" if last > first else str(first) for first, last in runs(pages)]
    shown = parts if len(parts) <= 8 else [*parts[:6], "...", parts[-1]]
    return f"{'page' if len(pages) == 1 else 'pages'} {', '.join(shown)}"
