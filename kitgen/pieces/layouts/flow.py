"""Where boxes go: placed by their edges, or flowing in a stack.

A stack that is too full is squeezed by steps, all its text and flexible boxes together, so that
text of one size stays of one size.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from kitgen.drawing.geometry import Box
from kitgen.pieces.layouts.binding import Part
from kitgen.pieces.layouts.style import Span, Style

STEPS = 8
SLACK = 0.01

_SHARES = {"centre": 0.5, "middle": 0.5, "end": 1.0, "right": 1.0, "bottom": 1.0}

# The height of a part's text, at a width and a step. It is endless if a word is too wide.
TextHeight = Callable[[Part, float, int], float]


class Slot(NamedTuple):
    part: Part
    box: Box
    step: int | None = None  # The squeeze that it shares with its stack; None if it finds its own.


class Arranged(NamedTuple):
    slots: Sequence[Slot]
    excess: float = 0  # By how many millimetres the boxes overflow.


def place(style: Style, around: Box) -> Box:
    x, width = _extent(style.left, style.right, style.width, around.width)
    y, height = _extent(style.top, style.bottom, style.height, around.height)
    return Box(around.x + x, around.y + y, width, height)


def offset(alignment: str, spare: float) -> float:
    return _SHARES.get(alignment, 0) * max(0, spare)


class Flow:
    """Arranges parts in a box, given a way to measure their text."""

    def __init__(self, text_height: TextHeight) -> None:
        self.text_height = text_height

    def arrange(self, holder: Part, box: Box, step: int | None) -> Arranged:
        if holder.style.stack == "down":
            return self._down(holder, box, step)
        if holder.style.stack == "across":
            return self._across(holder, box, step)
        return Arranged([Slot(part, place(part.style, box)) for part in holder.parts])

    def _down(self, holder: Part, box: Box, step: int | None) -> Arranged:
        parts, gap = holder.parts, holder.style.gap
        if step is None:
            parts, step = self._squeeze(parts, gap, box)
        heights = [self._claim(part, box.width, box.height, step) for part in parts]
        spare = box.height - sum(heights) - gap * (len(parts) - 1)
        shares = [_growth(part) for part in parts]
        growth = max(0, spare) / sum(shares) if any(shares) else 0
        y = box.y + (0 if growth else offset(holder.style.valign, spare))
        slots = []
        for part, claim, share in zip(parts, heights, shares, strict=True):
            style, height = part.style, min(claim + share * growth, box.height)
            x, width = _extent(style.left, style.right, style.width, box.width)
            above, below = _margins(style.top, style.bottom, box.height)
            place = Box(box.x + x, y + above, width, height - above - below)
            slots.append(Slot(part, place, step if _flows(part) else None))
            y += height + gap
        return Arranged(slots, -spare)

    def _squeeze(self, parts: Sequence[Part], gap: float, box: Box) -> tuple[tuple[Part, ...], int]:
        """The parts that there is room for, and the lightest squeeze at which they fit."""

        def fit(parts: Sequence[Part], step: int) -> bool:
            return self._stacked(parts, gap, box.width, box.height, step) <= box.height + SLACK

        # An optional box with no height of its own never makes the text smaller.
        kept = [part for part in parts if not (part.style.optional and _is_filler(part))]
        step = 0
        if not fit(kept, 0):
            for part in reversed([part for part in kept if part.style.optional]):
                if not fit(kept, STEPS):
                    kept.remove(part)
            step = bisect_left(range(STEPS), True, key=lambda step: fit(kept, step))
        for part in parts:
            if part.style.optional and _is_filler(part) and fit([*kept, part], step):
                kept.append(part)
        return tuple(part for part in parts if part in kept), step

    def _across(self, holder: Part, box: Box, step: int | None) -> Arranged:
        rows, gap = list(_rows(holder, box.width)), holder.style.gap
        heights = [0 if step is None else self._row(row, box.height, step) for row in rows]
        spare = box.height - sum(heights) - gap * (len(rows) - 1)
        slots, y, excess = [], box.y, 0.0
        for row, claim in zip(rows, heights, strict=True):
            height = min(claim + max(0, spare) / len(rows), box.height)
            for part, x, width in row:
                top, tall = _extent(part.style.top, part.style.bottom, part.style.height, height)
                place = Box(box.x + x, y + top, width, tall)
                slots.append(Slot(part, place, step if _flows(part) else None))
                excess = max(excess, x + width - box.width, tall - height)
            y += height + gap
        return Arranged(slots, excess)

    def _stacked(
        self, parts: Sequence[Part], gap: float, width: float, room: float, step: int
    ) -> float:
        claims = sum([self._claim(part, width, room, step) for part in parts])
        return claims + gap * max(0, len(parts) - 1)

    def _claim(self, part: Part, across: float, room: float, step: int) -> float:
        """The height that a part takes of a stack, with the space above and below it."""
        style = part.style
        _, width = _extent(style.left, style.right, style.width, across)
        return self._height(part, width, room, step) + sum(_margins(style.top, style.bottom, room))

    def _row(self, row: list[tuple[Part, float, float]], room: float, step: int) -> float:
        return max(
            self._height(part, width, room, step)
            + sum(_margins(part.style.top, part.style.bottom, room))
            for part, _, width in row
        )

    def _height(self, part: Part, width: float, room: float, step: int) -> float:
        style = part.style
        least = style.min_height.of(room) if style.min_height else 0
        if style.height:
            most = style.height.of(room)
            return most - max(0, most - least) * step / STEPS if style.min_height else most
        width -= 2 * style.padding[0]
        if style.text:
            inside = self.text_height(part, width, step)
        elif style.stack == "down":
            inside = self._stacked(part.parts, style.gap, width, room, step)
        elif style.stack == "across":
            rows = [self._row(row, room, step) for row in _rows(part, width)]
            inside = sum(rows) + style.gap * max(0, len(rows) - 1)
        else:
            inside = 0
        return max(least, inside + 2 * style.padding[1])


def _rows(holder: Part, across: float) -> Iterator[list[tuple[Part, float, float]]]:
    """A stack across, in rows that are as even as can be: each part with its x and its width."""
    parts, gap = holder.parts, holder.style.gap
    if not parts:
        return
    length = ceil(len(parts) / ceil(len(parts) / (holder.style.columns or len(parts))))
    for start in range(0, len(parts), length):
        row = parts[start : start + length]
        margins = [_margins(part.style.left, part.style.right, across) for part in row]
        widths = [part.style.width.of(across) if part.style.width else 0 for part in row]
        shares = [part.style.grow or float(not part.style.width) for part in row]
        if all(shares):  # A short last row keeps to the columns of those above.
            shares += [shares[-1]] * (length - len(row))
        spare = across - sum(widths) - sum(map(sum, margins)) - gap * (len(shares) - 1)
        growth = max(0, spare) / sum(shares) if any(shares) else 0
        unused = across - sum(widths) - sum(map(sum, margins)) - gap * (len(row) - 1)
        x = offset(holder.style.align, unused - growth * sum(shares[: len(row)]))
        cells = []
        for part, (before, after), width, share in zip(row, margins, widths, shares, strict=False):
            cells.append((part, x + before, width + share * growth))
            x += before + width + share * growth + after + gap
        yield cells


def _extent(
    near: Span | None, far: Span | None, length: Span | None, whole: float
) -> tuple[float, float]:
    """Where a box starts along one axis, and how long it is."""
    before, after = _margins(near, far, whole)
    if length is None:
        return before, whole - before - after
    size = length.of(whole)
    return before if near else whole - after - size if far else (whole - size) / 2, size


def _margins(near: Span | None, far: Span | None, whole: float) -> tuple[float, float]:
    return near.of(whole) if near else 0, far.of(whole) if far else 0


def _flows(part: Part) -> bool:
    """Whether its height comes from what it holds."""
    return part.style.height is None and bool(part.style.text or part.style.stack)


def _is_filler(part: Part) -> bool:
    return part.style.height is None and not _flows(part)


def _growth(part: Part) -> float:
    return float(_is_filler(part)) if part.style.grow is None else part.style.grow
