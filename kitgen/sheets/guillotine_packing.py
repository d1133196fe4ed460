"""Guillotine bin packing: puts rectangles on sheets, in blocks that straight cuts can part.

Each block takes the corner of a free space, and one cut through the space leaves two more.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from kitgen.drawing.geometry import Box
from kitgen.sheets.sheet import TOLERANCE

# Only the last few sheets and their largest spaces stay open, which keeps the time linear.
_OPEN_SHEETS = 12
_OPEN_SPACES = 24


class Batch(NamedTuple):
    """Rectangles of one size, to be packed together."""

    width: float
    height: float
    copies: int
    family: int = 0  # Batches of one family share a sheet where they can.
    two_sided: bool = False
    one_way: bool = False  # All must lie the same way round.
    together: bool = False  # It must be on as few sheets as can hold it.
    pad: float = 0  # How much of the width and height, at each side, is room and not piece.
    shaped: bool = False  # It is cut along an outline, and not along its box.

    @property
    def area(self) -> float:
        return self.width * self.height * self.copies

    def size(self, turned: bool) -> tuple[float, float]:
        return (self.height, self.width) if turned else (self.width, self.height)


class Block(NamedTuple):
    """Rows and columns of one batch. Blocks sort by batch, and then in reading order."""

    batch: int
    y: float
    x: float
    columns: int
    rows: int
    turned: bool


Packing = list[list[Block]]
Spaces = tuple[Box, ...]


class Heuristic(NamedTuple):
    """The choices that are made in packing one batch."""

    # Where a batch starts when no open sheet can hold all of it.
    start: Literal["new sheet", "last sheet", "any space"]
    turns: bool  # Whether to turn pieces that would fit upright.
    in_rows: bool  # Whether to cut across, or else whichever way leaves the larger space.


# The batches, by their index, in the order and heuristic of their packing.
Strategy = tuple[tuple[int, Heuristic], ...]


class _Bin:
    """A sheet that is being filled: its free spaces, and its blocks so far."""

    def __init__(self, whole: Box) -> None:
        self.spaces: Spaces = (whole,)
        self.blocks: list[Block] = []


def pack(
    batches: Sequence[Batch], strategy: Strategy, whole: Box, most: int | None
) -> Packing | None:
    """The blocks of each sheet; None if that takes more than `most`. Each batch must fit."""
    bins: list[_Bin] = []
    for index, heuristic in strategy:
        batch = batches[index]
        ways = _orientations(batch, heuristic, whole)
        left = batch.copies
        # Offered no more than twice what they hold, all full sheets share one cached filling.
        plenty = 2 + int(2 * whole.width * whole.height / batch.width / batch.height)
        for sheet in _bins_for(index, batch, ways, heuristic, bins, whole):
            if most is not None and len(bins) > most:
                return None
            offered = min(left, plenty)
            blocks, sheet.spaces, over = _fill(sheet.spaces, index, batch, offered, ways, heuristic)
            sheet.blocks += blocks
            left -= offered - over
            if not left:
                break
    return [sheet.blocks for sheet in bins]


def _orientations(batch: Batch, heuristic: Heuristic, whole: Box) -> tuple[bool, ...]:
    """Whether the batch may lie upright (False), turned (True), or either way."""
    if abs(batch.width - batch.height) < TOLERANCE:
        return (False,)
    if batch.one_way:
        return (_best_orientation(whole, batch, batch.copies, (False, True), heuristic)[0],)
    return False, True


def _bins_for(
    index: int,
    batch: Batch,
    ways: tuple[bool, ...],
    heuristic: Heuristic,
    bins: list[_Bin],
    whole: Box,
) -> Iterator[_Bin]:
    """The sheets that a batch should fill in turn. New ones are added for as long as it asks."""
    recent = bins[-_OPEN_SHEETS:]
    area = batch.area
    for sheet in recent if heuristic.start == "any space" else reversed(recent):
        roomy = sum(space.width * space.height for space in sheet.spaces) >= area - 1
        if roomy and not _fill(sheet.spaces, index, batch, batch.copies, ways, heuristic)[2]:
            yield sheet
    if not batch.together:
        starts = {"new sheet": [], "last sheet": recent[-1:], "any space": recent}
        yield from starts[heuristic.start]
    while True:
        bins.append(_Bin(whole))
        yield bins[-1]


@lru_cache(maxsize=4096)  # Most strategies start as an earlier one did.
def _fill(
    spaces: Spaces,
    index: int,
    batch: Batch,
    left: int,
    ways: tuple[bool, ...],
    heuristic: Heuristic,
) -> tuple[tuple[Block, ...], Spaces, int]:
    """Place what fits. Returns the blocks, the spaces and the copies left."""
    blocks, passed, waiting = [], [], list(reversed(spaces))
    if home := _space_for_all(spaces, batch, left, ways):
        waiting.remove(home)
        waiting.append(home)
    while waiting and left:
        space = waiting.pop()
        turned, columns, rows = _best_orientation(space, batch, left, ways, heuristic)
        if not columns * rows:
            passed.append(space)
            continue
        columns = min(columns, left)
        rows = min(rows, left // columns)
        blocks.append(Block(index, space.y, space.x, columns, rows, turned))
        left -= columns * rows
        width, height = batch.size(turned)
        waiting += _rest(space, columns * width, rows * height, heuristic)
    if not blocks:
        return (), spaces, left
    largest = sorted(passed + waiting, key=lambda space: -space.width * space.height)
    still_open = sorted(largest[:_OPEN_SPACES], key=lambda space: (space.y, space.x))
    return tuple(blocks), tuple(still_open), left


def _space_for_all(spaces: Spaces, batch: Batch, left: int, ways: tuple[bool, ...]) -> Box | None:
    """The first space that would keep all that is left of a batch together, and upright."""
    if left == 1 or ways[0]:
        return None
    for space in spaces:
        columns = (space.width + TOLERANCE) // batch.width
        rows = (space.height + TOLERANCE) // batch.height
        if columns * rows >= left:
            return space
    return None


def _best_orientation(
    space: Box, batch: Batch, left: int, ways: tuple[bool, ...], heuristic: Heuristic
) -> tuple[bool, int, int]:
    """Whether to turn, and how many columns and rows the space then holds."""
    best, best_count = (False, 0, 0), 0
    for turned in ways:
        width, height = batch.size(turned)
        columns = int((space.width + TOLERANCE) / width)
        rows = int((space.height + TOLERANCE) / height)
        count = min(left, columns * rows)
        # Of two ways that hold as many, the flatter leaves more of the sheet in one piece.
        better = count > best_count or (count == best_count > 0 and height < width)
        if better and (heuristic.turns or not best_count):
            best, best_count = (turned, columns, rows), count
    return best


def _rest(space: Box, width: float, height: float, heuristic: Heuristic) -> list[Box]:
    """The spaces below and beside a block in the top left corner of this one."""
    across, down = space.width - width, space.height - height
    cut_across = heuristic.in_rows or space.width * down >= across * space.height
    below = Box(space.x, space.y + height, space.width if cut_across else width, down)
    beside = Box(space.x + width, space.y, across, height if cut_across else space.height)
    return [rest for rest in (below, beside) if min(rest.width, rest.height) > TOLERANCE]
