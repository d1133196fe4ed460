"""The cells that were found on one page, and how they were found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

from kitgen.drawing.geometry import Box
from kitgen.reprint.options import Size

Span = tuple[float, float]  # A start and an end, along one axis.
Evidence = Literal[
    "cut marks", "outlines", "placed pictures", "rules", "gaps", "spacing", "the page's size",
    "other pages", "your measures",
]  # fmt: skip


@dataclass(frozen=True)
class Grid:
    """Cells of one size, in reading order. Their rows need not line up."""

    cells: tuple[Box, ...]
    evidence: Evidence
    doubt: str = ""  # Why it may be wrong, as a clause.
    trimmed: float = 0  # The bleed that was taken off each side, on the evidence of size alone.

    @classmethod
    def of(cls, cells: Iterable[Box], evidence: Evidence, doubt: str = "") -> "Grid":
        """The cells are put in order, and given their median size."""
        ordered = tuple(cell for row in _rows(cells) for cell in sorted(row))
        size = median(cell.width for cell in ordered), median(cell.height for cell in ordered)
        return cls(ordered, evidence, doubt).resized(size)

    @property
    def size(self) -> Size:
        return self.cells[0].width, self.cells[0].height

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        rows = _rows(self.cells)
        return max(map(len, rows)), len(rows)

    def resized(self, size: Size) -> "Grid":
        return replace(self, cells=tuple(Box.around(cell.centre, *size) for cell in self.cells))

    def mirrored(self, page: Box, axis: int = 0) -> "Grid":
        """As it lies on the other side of the sheet. Axis 0 swaps left and right."""
        cells = (
            c._replace(y=page.height - c.bottom) if axis else c._replace(x=page.width - c.right)
            for c in self.cells
        )
        return Grid.of(cells, self.evidence, self.doubt)

    def doubted(self, doubt: str) -> "Grid":
        return replace(self, doubt=self.doubt or doubt)


def crossed(columns: Sequence[Span], rows: Sequence[Span]) -> list[Box]:
    return [Box(x, y, right - x, bottom - y) for y, bottom in rows for x, right in columns]


def evenly(start: float, size: float, count: int, gutter: float = 0) -> list[Span]:
    return [(at := start + n * (size + gutter), at + size) for n in range(count)]


def _rows(cells: Iterable[Box]) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for cell in sorted(cells, key=lambda cell: cell.y):
        if not rows or cell.y - rows[-1][0].y > cell.height / 2:
            rows.append([])
        rows[-1].append(cell)
    return rows
