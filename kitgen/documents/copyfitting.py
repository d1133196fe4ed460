"""Copyfitting: estimates the size of type, and the columns, at which boxes fill their pages.

CSS can't choose a size, and WeasyPrint is slower over CSS columns than over given ones.
A wrong estimate loses nothing: a section that overruns is left to CSS to break.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate, product
from math import ceil, inf
from typing import NamedTuple

from kitgen.documents.spacing import ROUNDING, SPACING, indents_of, text_width
from kitgen.documents.titled_boxes import BoxRow, TitledBox
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.paragraphs import paragraphs
from kitgen.drawing.table_columns import CELL_PADDING, column_widths
from kitgen.drawing.theme import Theme
from kitgen.frozen import frozen_value
from kitgen.units import POINT
from kitgen.words import Words

FLOWING_SIZE = 8.5  # Points, for a section that isn't fitted.
# The sizes for one page and for two. A second page is worth more than the smallest type.
_SIZES = {
    1: (12, 11.5, 11, 10.5, 10, 9.75, 9.5, 9.25, 9, 8.75, 8.5),
    2: (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8.25, 8),
}
# Type may shrink to these shares of its size, to spare an extra column or a split box.
_EXTRA_COLUMN, _SPLIT_BOX = 0.92, 0.85
_NARROWEST_COLUMN = 17.5  # ems
_KEPT_WHOLE = 0.3  # A box no taller than this share of a column is never split.


class Column(NamedTuple):
    """The boxes in one column of a page."""

    boxes: tuple[TitledBox, ...]
    width: float  # In millimetres, as is the height.
    height: float


class PageFit(NamedTuple):
    """A size of type in points, each page's columns, and the height that a column may fill."""

    size: float
    pages: tuple[tuple[Column, ...], ...]
    height: float


@frozen_value
class Copyfitter:
    """Estimates for pages of one size inside their margins. Lengths are millimetres."""

    theme: Theme
    words: Words
    width: float
    height: float

    @property
    def usual_columns(self) -> int:
        return min(max(1, round(self.width / 95)), 6)

    def title_size(self, title: str) -> float:
        """The size of type, in points, in the masthead: the band at the top of a page."""
        return min(20, max(11, self._title_room / (text_width(title, self.theme.heading) + 0.3)))

    def height_under(self, title: str) -> float:
        """The height that is left beneath the masthead."""
        size = self.title_size(title)
        more_lines = max(line_count(title, self.theme.heading, self._title_room / size) - 1, 0)
        return self.height - 17 - more_lines * size * POINT * 1.1

    @property
    def _title_room(self) -> float:
        return (self.width * 0.68 - 18) / POINT

    def columns(self, boxes: Sequence[TitledBox], title: str) -> PageFit | None:
        """The best fit on one page, or else on two. None if the boxes need more."""
        height, rows = self.height_under(title), sum(len(box.rows) for box in boxes)
        for pages, sizes in _SIZES.items() if boxes else ():
            for size, extra, split in sorted(product(sizes, (0, 1), (False, True)), key=_demerit):
                across = self.usual_columns + extra
                width = (self.width - (across - 1) * SPACING.gutter_mm) / across
                too_narrow = extra and width < _NARROWEST_COLUMN * size * POINT
                if too_narrow or rows * size * POINT * SPACING.leading > pages * across * height:
                    continue
                level = partial(self._levelled, size=size, width=width, height=height, split=split)
                if not (found := level(boxes, pages * across)):
                    continue
                if len(found) == 1:
                    found = (self.column(boxes, self.width, size),)
                choices = [[found[n : n + across] for n in range(0, len(found), across)]]
                for n in range(1, len(boxes)) if pages > 1 and not split else ():
                    choices.append([level(boxes[:n], across), level(boxes[n:], across)])
                possible = (choice for choice in choices if all(choice))
                return PageFit(size, tuple(min(possible, key=_unevenness)), height)
        return None

    def column(self, boxes: Sequence[TitledBox], width: float, size: float) -> Column:
        gaps = max(len(boxes) - 1, 0) * SPACING.gap * size * POINT
        height = sum(_row_bottoms(box, self.theme, width, size)[-1] for box in boxes)
        return Column(tuple(boxes), width, height + gaps)

    def _levelled(
        self,
        boxes: Sequence[TitledBox],
        most: int,
        size: float,
        width: float,
        height: float,
        split: bool,
    ) -> tuple[Column, ...]:
        """Up to `most` columns, as short as they can be. Empty if the boxes need more."""

        def filled(limit: float) -> list[list[TitledBox]]:
            columns: list[list[TitledBox]] = [[]]
            room = limit
            for whole in boxes:
                box = whole
                while (bottoms := _row_bottoms(box, self.theme, width, size))[-1] > room:
                    may_split = split and bottoms[-1] > _KEPT_WHOLE * height
                    if rows := may_split and _break_before(box, bisect(bottoms, room)):
                        columns[-1].append(replace(box, rows=box.rows[:rows]))
                        title = self.words("booklet.continued", title=whole.title)
                        box = replace(box, title=title, rows=_rows_from(box, rows))
                    if not columns[-1] or len(columns) == most:
                        return []
                    columns.append([])
                    room = limit
                columns[-1].append(box)
                room -= bottoms[-1] + SPACING.gap * size * POINT
            return columns

        best: tuple[Column, ...] = ()
        while shorter := filled(max((each.height - 0.1 for each in best), default=height)):
            best = tuple(self.column(each, width, size) for each in shorter)
        return best


def _demerit(choice: tuple[float, int, bool]) -> float:
    size, extra, split = choice
    return -size * _EXTRA_COLUMN**extra * _SPLIT_BOX**split


def _unevenness(pages: Iterable[tuple[Column, ...]]) -> float:
    return sum(column.height**2 for page in pages for column in page)


def _break_before(box: TitledBox, latest: int) -> int:
    """The row to start a new column with: if it can be helped, not one beneath another."""
    row = next((n for n in range(latest, 0, -1) if not box.rows[n].depth), latest)
    return 0 if row and box.rows[row - 1].kind == "headings" else row


def _rows_from(box: TitledBox, first: int) -> tuple[BoxRow, ...]:
    """What goes on in another column. A grid has its headings again."""
    headings = [row for row in box.rows[:first] if row.kind == "headings"]
    return (
        (*headings[-1:], *box.rows[first:]) if box.rows[first].kind == "cells" else box.rows[first:]
    )


@lru_cache(maxsize=256)
def _row_bottoms(box: TitledBox, theme: Theme, width: float, size: float) -> list[float]:
    """How tall the box would be if it ended after each of its rows."""
    em, indents = size * POINT, indents_of(box, theme.body)
    inside = width / em - 2 * SPACING.side
    beside = text_width(box.aside, theme.body, bold=True) + SPACING.space if box.aside else 0
    beside += (SPACING.icon + SPACING.space) * bool(box.icon)
    title_lines = line_count(box.title, theme.heading, max(inside - beside, 6) / SPACING.heading)
    top = SPACING.band + max(title_lines - 1, 0) * SPACING.heading * SPACING.heading_leading
    heights = []
    for row in box.rows:
        room = inside - indents.before(row) - indents.after(row)
        if row.figure and row.kind == "figure":
            height = min(room, row.figure.width / em) * row.figure.height / row.figure.width
        elif row.cells:
            height = _cells_height(row, theme.body, inside)
        else:
            height = max(line_count(row.body, theme.body, room), 1) * SPACING.leading
        heights.append(height + 2 * SPACING.row)
    return [(top + 2 * SPACING.panel + bottom) * em for bottom in accumulate(heights)]


def _cells_height(row: BoxRow, face: Typeface, room: float) -> float:
    """Infinite if the grid is too wide."""
    if not (widths := column_widths(row.columns, room)):
        return inf
    lines = (
        line_count(cell, face, width - 2 * CELL_PADDING, bold=row.kind == "headings" or not n)
        for n, (cell, width) in enumerate(zip(row.cells, widths, strict=True))
    )
    return max(1, *lines) * SPACING.leading + SPACING.hairline


def line_count(text: str, face: Typeface, room: float, *, bold: bool = False) -> int:
    """How many lines the text takes, in `room` ems."""
    room, count = max(room - ROUNDING, 1), 0
    for words in _word_widths(text, face, bold) if text else ():
        count, used = count + 1, 0.0
        for width, advance in words:
            if used and used + width > room:
                count, used = count + 1, 0
            count += max(ceil(width / room) - 1, 0)
            used += advance
    return count


@lru_cache(maxsize=4096)
def _word_widths(text: str, face: Typeface, bold: bool) -> list[list[tuple[float, float]]]:
    """For each paragraph, each word's width without the space after it, and with."""
    found = paragraphs(text, face, bold, False)
    return [[(chunk.width, chunk.advance) for chunk in each.chunks] for each in found]
