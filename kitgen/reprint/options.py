"""What a user may say of a PDF or a folder of cards, to overrule what kitgen finds."""

import re
from pathlib import Path
from typing import Literal

from kitgen.drawing.geometry import Point
from kitgen.frozen import frozen_value
from kitgen.units import length_mm

Pairs = Literal["duplex", "last", "fold", "none"]
Mirror = Literal["columns", "rows", "none"]
Size = tuple[float, float]
PageRange = tuple[int, int | None]  # From 1. With no end, it runs to the last page.

MOST_ACROSS = 30
FOR_A_PDF_ONLY = "pages", "grid", "cell", "origin", "gutter", "mirror"


@frozen_value
class ReprintOptions:
    """Whatever is left out is found from the source. Lengths are millimetres."""

    pages: tuple[PageRange, ...] = ()
    grid: tuple[int, int] | None = None  # Columns and rows.
    cell: Size | None = None  # One card, as it lies in the source.
    origin: Point | None = None  # The first card's top left corner.
    gutter: Point | None = None  # Between columns, and between rows.
    pairs: Pairs | None = None
    mirror: Mirror | None = None
    turn_backs: bool = False
    backs_from: Path | None = None
    size: Size | None = None  # One card, as it is to be printed.
    expects_backs: bool = False  # The user asked for backs to be printed.

    @property
    def has_measures(self) -> bool:
        return any(each is not None for each in (self.grid, self.cell, self.origin, self.gutter))


def parse_pages(text: str) -> tuple[PageRange, ...]:
    """Read `2-7,9` or `3-`. Raises ValueError, with the cure."""
    ranges = []
    for part in text.replace(" ", "").replace("–", "-").split(","):
        match = re.fullmatch(r"([1-9][0-9]{0,5})(-([1-9][0-9]{0,5})?)?", part)
        if not match or int(match[3] or match[1]) < int(match[1]):
            raise ValueError(f"'{text}' is not a list of pages. Write it like 2-7,9 or 3-.")
        first = int(match[1])
        ranges.append((first, int(match[3]) if match[3] else None if match[2] else first))
    return tuple(ranges)


def parse_grid(text: str) -> tuple[int, int]:
    """Read `4x2`. Raises ValueError, with the cure."""
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[x×]\s*([0-9]{1,3})\s*", text.lower())
    if not match or not all(1 <= int(count) <= MOST_ACROSS for count in match.groups()):
        raise ValueError(
            f"'{text}' is not a grid. Write the cards across and then down, like 4x2, "
            f"each from 1 to {MOST_ACROSS}."
        )
    return int(match[1]), int(match[2])


def parse_lengths(text: str) -> Point:
    """Read `10,12.5`, or one length for both. Raises ValueError, with the cure."""
    lengths = [length_mm(part) for part in text.split(",")]
    if len(lengths) > 2 or min(lengths) < 0:
        raise ValueError(f"'{text}' is not two lengths. Write across and then down, like 10,12.5.")
    return lengths[0], lengths[-1]
