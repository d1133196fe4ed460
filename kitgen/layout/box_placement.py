"""Where boxes go: placed by their edges, or following one another in a stack.

A stack that is too full is squeezed by degrees, all its text and flexible boxes together, so that
text of one size stays of one size.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from math import ceil, inf

from kitgen.drawing.geometry import Box
from kitgen.layout.key_readers import Distance
from kitgen.layout.resolved_box import BoxStyle, ResolvedBox

MOST_SQUEEZE = 8
TOLERANCE = 0.01  # Millimetres.

_SHARES = {"centre": 0.5, "middle": 0.5, "end": 1.0, "right": 1.0, "bottom": 1.0}

# The height of a box's content, at a width and a squeeze. It is infinite if a word is too wide.
ContentHeight = Callable[[ResolvedBox, float, int], float]
# A box, its area, and the squeeze that it shares with its stack: None if it finds its own.
PlacedBox = tuple[ResolvedBox, Box, int | None]
# Some boxes in their places, and by how many millimetres they overflow.
PlacedBoxes = tuple[list[PlacedBox], float]
# A box in a row, with its x and its width.
_InRow = tuple[ResolvedBox, float, float]


def offset(alignment: str, spare: float) -> float:
    """How much of the spare room goes before what is aligned."""
    return _SHARES.get(alignment, 0) * max(0, spare)


class Placer:
    """Places the boxes of many faces, and remembers the places that don't depend on content."""

    _content_height: ContentHeight  # As given to the last call of `place`.

    def __init__(self) -> None:
        self._areas: dict[Hashable, tuple[list[Box], float]] = {}
        self._heights: dict[Hashable, float] = {}

    def place(
        self, parent: ResolvedBox, area: Box, squeeze: int | None, content_height: ContentHeight
    ) -> PlacedBoxes:
        """The parent's children, in its area."""
        boxes = parent.children
        key = parent.style, area, squeeze, *[box.style for box in boxes]
        if found := self._areas.get(key):
            return list(zip(boxes, found[0], repeat(None))), found[1]
        self._content_height = content_height
        if parent.style.stack == "down":
            placed, excess = self._down(parent, area, squeeze)
        elif parent.style.stack == "across":
            placed, excess = self._across(parent, area, squeeze)
        elif boxes and parent.style.grid:
            cells = parent.style.grid.areas(area, parent.style.gap)
            columns, rows = parent.style.grid
            lacking = -cells[0].width * columns, -cells[0].height * rows
            if max(lacking) >= 0:
                return [], max(*lacking, 0.1)
            placed, excess = list(zip(boxes, cells, repeat(None))), 0
        else:
            placed, excess = [(box, by_edges(box.style, area), None) for box in boxes], 0
        areas = [place for _, place, shared in placed if shared is None]
        if len(areas) == len(boxes):
            self._areas[key] = areas, excess
        return placed, excess

    def _down(self, parent: ResolvedBox, area: Box, squeeze: int | None) -> PlacedBoxes:
        boxes, gap = parent.children, parent.style.gap[1]
        if squeeze is None:
            boxes, squeeze = self._fitted(boxes, gap, area)
        left, top, across, room = area
        heights = [self._outer_height(box, across, room, squeeze) for box in boxes]
        spare = room - sum(heights) - gap * (len(boxes) - 1)
        shares = [_growth(box) for box in boxes]
        growth = max(0, spare) / sum(shares) if any(shares) else 0
        y = top + (0 if growth else offset(parent.style.valign, spare))
        placed = []
        for box, needed, share in zip(boxes, heights, shares, strict=True):
            style, height = box.style, min(needed + share * growth, room)
            x, width, above, below = _in_column(style, across, room)
            place = Box(left + x, y + above, width, height - above - below)
            placed.append((box, place, squeeze if _grows_with_content(box) else None))
            y += height + gap
        return placed, -spare

    def _fitted(
        self, boxes: Sequence[ResolvedBox], gap: float, area: Box
    ) -> tuple[tuple[ResolvedBox, ...], int]:
        """The boxes that there is room for, and the lightest squeeze at which they fit."""

        def fit(boxes: Sequence[ResolvedBox], squeeze: int) -> bool:
            height = self._stack_height(boxes, gap, area.width, area.height, squeeze)
            return height <= area.height + TOLERANCE

        if not any(box.style.optional for box in boxes) and fit(boxes, 0):
            return tuple(boxes), 0
        # An optional box with no height of its own never makes the text smaller.
        kept = [box for box in boxes if not (box.style.optional and _is_filler(box))]
        squeeze = 0
        if not fit(kept, 0):
            for box in reversed([box for box in kept if box.style.optional]):
                if not fit(kept, MOST_SQUEEZE):
                    kept.remove(box)
            squeeze = bisect_left(range(MOST_SQUEEZE), True, key=lambda squeeze: fit(kept, squeeze))
        for box in boxes:
            if box.style.optional and _is_filler(box) and fit([*kept, box], squeeze):
                kept.append(box)
        shown = set(kept)
        return tuple([box for box in boxes if box in shown]), squeeze

    def _across(self, parent: ResolvedBox, area: Box, squeeze: int | None) -> PlacedBoxes:
        rows, gap = list(_rows(parent, area.width)), parent.style.gap[1]
        heights = [
            0 if squeeze is None else self._row_height(row, area.height, squeeze) for row in rows
        ]
        spare = area.height - sum(heights) - gap * (len(rows) - 1)
        placed, y, excess = [], area.y, 0.0
        for row, needed in zip(rows, heights, strict=True):
            height = min(needed + max(0, spare) / len(rows), area.height)
            for box, x, width in row:
                top, tall = _extent(box.style.top, box.style.bottom, box.style.height, height)
                if tall > height and box.style.min_height:
                    top, tall = 0, max(height, box.style.min_height.of(area.height))
                place = Box(area.x + x, y + top, width, tall)
                placed.append((box, place, squeeze if _grows_with_content(box) else None))
                excess = max(excess, x + width - area.width, tall - height)
            y += height + gap
        return placed, excess

    def _stack_height(
        self, boxes: Sequence[ResolvedBox], gap: float, width: float, room: float, squeeze: int
    ) -> float:
        heights = sum([self._outer_height(box, width, room, squeeze) for box in boxes])
        return heights + gap * max(0, len(boxes) - 1)

    def _outer_height(self, box: ResolvedBox, across: float, room: float, squeeze: int) -> float:
        """The height that a box takes of a stack, with the space above and below it."""
        key = box, across, room, squeeze
        if (needed := self._heights.get(key)) is None:
            _, width, above, below = _in_column(box.style, across, room)
            needed = self._heights[key] = self._height(box, width, room, squeeze) + (above + below)
        return needed

    def _row_height(self, row: list[_InRow], room: float, squeeze: int) -> float:
        return max(
            self._height(box, width, room, squeeze)
            + sum(_margins(box.style.top, box.style.bottom, room))
            for box, _, width in row
        )

    def _height(self, box: ResolvedBox, width: float, room: float, squeeze: int) -> float:
        style = box.style
        least = style.min_height.of(room) if style.min_height else 0
        if style.height:
            most = style.height.of(room)
            give = max(0, most - least) if style.min_height else 0
            return most - give * squeeze / MOST_SQUEEZE
        width -= 2 * style.padding[0]
        if style.has_own_height:
            inside = self._content_height(box, width, squeeze)
        elif style.stack == "down":
            inside = self._stack_height(box.children, style.gap[1], width, room, squeeze)
        elif style.stack == "across":
            rows = [self._row_height(row, room, squeeze) for row in _rows(box, width)]
            inside = sum(rows) + style.gap[1] * max(0, len(rows) - 1)
        else:
            inside = 0
        return max(least, inside + 2 * style.padding[1])


def by_edges(style: BoxStyle, around: Box) -> Box:
    x, width = _extent(style.left, style.right, style.width, around.width)
    y, height = _extent(style.top, style.bottom, style.height, around.height)
    return Box(around.x + x, around.y + y, width, height)


def _rows(parent: ResolvedBox, across: float) -> Iterator[list[_InRow]]:
    """A stack across, in rows that are as even as can be."""
    if boxes := parent.children:
        length = ceil(len(boxes) / ceil(len(boxes) / (parent.style.columns or len(boxes))))
        for start in range(0, len(boxes), length):
            yield list(_along_row(boxes[start : start + length], length, parent.style, across))


def _along_row(
    row: Sequence[ResolvedBox], columns: int, stack: BoxStyle, across: float
) -> Iterator[_InRow]:
    styles = [box.style for box in row]
    margins = [_margins(style.left, style.right, across) for style in styles]
    widths = [style.width.of(across) if style.width else 0 for style in styles]
    shares = [style.grow or float(not style.width) for style in styles]
    gap = stack.gap[0]
    room = across - sum(map(sum, margins)) - gap * (len(row) - 1)
    if any(shares):
        empty = columns - len(row)  # A short last row keeps to the columns of those above.
        growth = max(0, room - sum(widths) - gap * empty) / (sum(shares) + shares[-1] * empty)
        widths = [
            min(width + share * growth, style.max_width.of(across) if style.max_width else inf)
            for style, width, share in zip(styles, widths, shares, strict=True)
        ]
    x = offset(stack.align, room - sum(widths))
    for box, (before, after), width in zip(row, margins, widths, strict=True):
        yield box, x + before, width
        x += before + width + after + gap


@lru_cache(maxsize=1024)
def _in_column(style: BoxStyle, across: float, room: float) -> tuple[float, float, float, float]:
    """A box's x and width in a stack down, and the space above and below it."""
    x, width = _extent(style.left, style.right, style.width, across)
    return x, width, *_margins(style.top, style.bottom, room)


def _extent(
    near: Distance | None, far: Distance | None, length: Distance | None, whole: float
) -> tuple[float, float]:
    """Where a box starts along one axis, and how long it is."""
    before, after = _margins(near, far, whole)
    if length is None:
        return before, whole - before - after
    size = length.of(whole)
    return before if near else whole - after - size if far else (whole - size) / 2, size


def _margins(near: Distance | None, far: Distance | None, whole: float) -> tuple[float, float]:
    return near.of(whole) if near else 0, far.of(whole) if far else 0


def _grows_with_content(box: ResolvedBox) -> bool:
    """Whether its height comes from what it holds."""
    return box.style.height is None and bool(box.style.has_own_height or box.style.stack)


def _is_filler(box: ResolvedBox) -> bool:
    """Whether it takes what height is left."""
    return box.style.height is None and not _grows_with_content(box)


def _growth(box: ResolvedBox) -> float:
    return float(_is_filler(box)) if box.style.grow is None else box.style.grow
