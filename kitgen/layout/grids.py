"""Grids: a box that is parted into equal cells, each of which draws its boxes."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kitgen.drawing.geometry import Box
from kitgen.layout import limits
from kitgen.layout.fields import CELL_FIELDS, Fields
from kitgen.limits import TooBig

_SIZE = re.compile(r"([0-9]{1,6}) *[x×] *([0-9]{1,6})", re.I)
_BLANK = "."

CellValues = tuple[tuple[str, ...], ...]  # By line.


class Grid(NamedTuple):
    """How many cells there are each way."""

    columns: int
    rows: int

    def areas(self, box: Box, gap: tuple[float, float]) -> list[Box]:
        """The cells, row by row. Their sizes are less than 0 if the gaps leave no room."""
        across, down = (box.width + gap[0]) / self.columns, (box.height + gap[1]) / self.rows
        return [
            Box(box.x + column * across, box.y + row * down, across - gap[0], down - gap[1])
            for row, column in product(range(self.rows), range(self.columns))
        ]

    def cell_fields(self, lines: CellValues) -> Iterator[Fields]:
        """Each cell's fields, row by row. Raises ValueError if the values don't fit."""
        columns, rows = self
        if len(lines) == 1:  # One list, which runs on from row to row.
            if len(values := lines[0]) > columns * rows:
                raise ValueError(f"It has {len(values)} values, for {columns * rows} cells.")
        else:
            if lines and len(lines) != rows:
                raise ValueError(f"It has {len(lines)} lines, for a grid of {rows} rows.")
            for row, line in enumerate(lines, start=1):
                if len(line) != columns:
                    raise ValueError(
                        f"Its line {row} has {len(line)} values, for {columns} columns. "
                        f"Write {_BLANK} for a blank cell."
                    )
            values = tuple(value for line in lines for value in line)
        for index in range(columns * rows):
            value = values[index] if index < len(values) else ""
            own = index % columns + 1, index // columns + 1, index + 1, value
            yield dict(zip(CELL_FIELDS, own, strict=True))


def read_grid(text: str) -> Grid:
    match = _SIZE.fullmatch(text)
    if not match or not (cells := int(match[1]) * int(match[2])):
        raise ValueError(f"'{text[:40]}' is not a grid. Give its columns and rows, like 6 x 4.")
    if cells > limits.CELLS:
        raise TooBig(f"A grid can have {limits.CELLS:,} cells.")
    return Grid(int(match[1]), int(match[2]))


def read_cells(text: str) -> CellValues:
    """Values are parted by commas, if there are any, or else by spaces."""
    if len(text) > limits.CHARACTERS_ON_A_FACE:
        raise TooBig(f"It can be {limits.CHARACTERS_ON_A_FACE:,} characters long.")
    between = "," if "," in text else None
    return tuple(
        tuple("" if value.strip() == _BLANK else value.strip() for value in line.split(between))
        for line in text.splitlines()
        if line.strip()
    )
