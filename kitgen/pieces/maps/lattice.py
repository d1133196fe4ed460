"""The geometry of hexes and squares. Columns and rows count from 0.

Corners and centres are nodes, with whole-number coordinates, until the last moment, so that cells
which share an edge agree on it exactly.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import Literal

from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import Outline, combined, polygon, polyline

Pair = tuple[int, int]
Edge = tuple[Pair, Pair]
Pattern = Literal["squares", "flat", "pointy"]

_HALF_SIDE = 1 / sqrt(12)  # Of a hex that is 1 across its flats.
_UNITS = {"squares": (0.5, 0.5), "flat": (_HALF_SIDE, 0.5), "pointy": (0.5, _HALF_SIDE)}
# Clockwise, from the centre.
_CORNERS = {
    "squares": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "flat": ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    "pointy": ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
}
# The side that starts at each of those corners.
SIDE_NAMES = {
    "squares": ("N", "E", "S", "W"),
    "flat": ("N", "NE", "SE", "S", "SW", "NW"),
    "pointy": ("NE", "E", "SE", "SW", "W", "NW"),
}


@dataclass(frozen=True, slots=True)
class Lattice:
    """Cells of one size: a square's side, or a hex's width across its flats.

    Each column of flat hexes, or row of pointy ones, is moved along by its entry in `shifts`,
    which repeats, in half cells.
    """

    pattern: Pattern
    size: float
    shifts: tuple[int, ...] = (0, 1)

    def centre(self, cell: Pair) -> Point:
        return self.point(self.centre_node(cell))

    def corners(self, cell: Pair) -> list[Point]:
        return [self.point(corner) for corner in self.corner_nodes(cell)]

    def outline(self, cell: Pair) -> Outline:
        return polygon(self.corners(cell))

    def centred_outline(self) -> Outline:
        """Any one cell, around the origin."""
        return polygon(map(self.point, _CORNERS[self.pattern]))

    def extent(self, cells: Iterable[Pair]) -> Point:
        """The width and height from the origin that hold these cells."""
        xs, ys = zip(*(corner for cell in cells for corner in self.corner_nodes(cell)), strict=True)
        return self.point((max(xs), max(ys)))

    def lines(self, cells: Iterable[Pair]) -> Outline:
        """Every edge of these cells, once."""
        return self.lines_of_each([cells])[0]

    def lines_of_each(self, groups: Iterable[Iterable[Pair]]) -> Sequence[Outline]:
        """The edges of each group of cells, less those that an earlier group has."""
        return _lines(self, tuple(map(tuple, groups)))

    def boundary(self, cells: Iterable[Pair]) -> Outline:
        """The closed outline of these cells together: clockwise, and the other way round holes."""
        return _boundary(self, tuple(cells))

    def loops(self, cells: Iterable[Pair]) -> list[list[Pair]]:
        """The corners of each loop of these cells' boundary."""
        edges = dict.fromkeys(self.sides(cells))
        onward: defaultdict[Pair, list[Pair]] = defaultdict(list)
        for start, end in edges:
            if (end, start) not in edges:
                onward[start].append(end)
        loops = []
        for start, ends in onward.items():
            while ends:
                loop = [start]
                while (corner := onward[loop[-1]].pop()) != start:
                    loop.append(corner)
                loops.append(loop)
        return loops

    def neighbours(self, cell: Pair) -> list[Pair]:
        """The cell across each side, on a lattice with no end."""
        x, y = self.centre_node(cell)
        return [self._cell_at(a[0] + b[0] - x, a[1] + b[1] - y) for a, b in self.sides([cell])]

    def _cell_at(self, x: int, y: int) -> Pair:
        if self.pattern == "flat":
            return x // 3, (y - self.shifts[x // 3 % len(self.shifts)]) // 2
        if self.pattern == "pointy":
            return (x - self.shifts[y // 3 % len(self.shifts)]) // 2, y // 3
        return x // 2, y // 2

    def centre_node(self, cell: Pair) -> Pair:
        column, row = cell
        if self.pattern == "flat":
            return 3 * column + 2, 2 * row + 1 + self.shifts[column % len(self.shifts)]
        if self.pattern == "pointy":
            return 2 * column + 1 + self.shifts[row % len(self.shifts)], 3 * row + 2
        return 2 * column + 1, 2 * row + 1

    def corner_nodes(self, cell: Pair) -> list[Pair]:
        x, y = self.centre_node(cell)
        return [(x + across, y + down) for across, down in _CORNERS[self.pattern]]

    def sides(self, cells: Iterable[Pair]) -> Iterable[Edge]:
        for cell in cells:
            corners = self.corner_nodes(cell)
            yield from zip(corners, corners[1:] + corners[:1], strict=True)

    def point(self, corner: Pair) -> Point:
        across, down = _UNITS[self.pattern]
        return corner[0] * across * self.size, corner[1] * down * self.size


# Every tile of a map has the same cells.
@lru_cache(maxsize=16)
def _lines(lattice: Lattice, groups: tuple[tuple[Pair, ...], ...]) -> tuple[Outline, ...]:
    drawn: set[Edge] = set()
    lines = []
    for cells in groups:
        edges = dict.fromkeys((min(edge), max(edge)) for edge in lattice.sides(cells))
        fresh = [edge for edge in edges if edge not in drawn]
        drawn.update(fresh)
        lines.append(combined(polyline(*map(lattice.point, edge)) for edge in fresh))
    return tuple(lines)


@lru_cache(maxsize=16)
def _boundary(lattice: Lattice, cells: tuple[Pair, ...]) -> Outline:
    return combined(polygon(map(lattice.point, loop)) for loop in lattice.loops(cells))


def centred_shifts(heights: Sequence[int]) -> tuple[int, ...]:
    """Shifts that centre columns of these heights, as nearly as flat hexes can interlock."""
    centred = [heights[0] - height for height in heights]
    locked = [shift + (shift + column) % 2 for column, shift in enumerate(centred)]
    highest = min(locked)
    return tuple(shift - highest for shift in locked)
