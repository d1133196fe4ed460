"""Grid packing, for `--cuts straight`: each sheet is rows and columns that run right across it.

A piece lies where a column of its width meets a row of its height, so no piece's edge, carried on,
meets another piece. Cells that no piece suits stay empty.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice, product
from random import Random
from typing import NamedTuple

from kitgen.drawing.geometry import Box
from kitgen.sheets.guillotine_packing import Batch, Block
from kitgen.sheets.packing_search import Batches, changed, in_order, tries
from kitgen.sheets.sheet import TOLERANCE

# Only the last few sheets stay open, which keeps the time linear.
_OPEN_SHEETS = 12
# How many batches and sheets the search may pack in all.
_EFFORT = 8000
_CHANGES_PER_BATCH = 40


class _Band(NamedTuple):
    """A kind of column or row: its pieces' length, and the room that they have at each side."""

    length: float
    pad: float
    shaped: bool  # It was made for a shaped piece, and has no cuts.

    @property
    def pitch(self) -> float:
        return self.length + 2 * self.pad

    def takes(self, wanted: "_Band") -> bool:
        """A shaped piece may lie in any band that holds it clear of that band's cuts."""
        if wanted.shaped:
            return (self.pitch if self.shaped else self.length) >= wanted.pitch
        return not self.shaped and self.length == wanted.length and self.pad >= wanted.pad


class _Heuristic(NamedTuple):
    """The choices that are made in packing one batch."""

    turned: bool | None  # None is whichever way holds more.
    spares_width: float  # How much more the sheet's unused width matters than its height.
    scatters: bool  # Whether to use up spare cells on any sheet, before starting a new one.


_HEURISTICS = [_Heuristic(*each) for each in product((None, False, True), (1, 0, 9), (False, True))]
_Strategy = tuple[tuple[int, _Heuristic], ...]


class _Offer(NamedTuple):
    """How many copies a sheet can take, and the columns and rows that it must gain for that."""

    copies: int
    spare: float
    turned: bool
    across: _Band
    down: _Band
    columns: int
    rows: int


class _GridSheet:
    """A sheet that is being filled."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height  # What no column or row has yet taken.
        self.columns: dict[_Band, int] = {}
        self.rows: dict[_Band, int] = {}
        self.taken: dict[tuple[_Band, _Band], int] = {}
        self.runs: list[tuple[int, bool, _Band, _Band, int]] = []

    def offer(self, batch: Batch, copies: int, turned: bool, spares_width: float) -> _Offer:
        across, down = _bands(batch, turned)
        have = [band for band in self.columns if band.takes(across)]
        have_rows = [band for band in self.rows if band.takes(down)]
        columns = sum(map(self.columns.__getitem__, have))
        rows = sum(map(self.rows.__getitem__, have_rows))
        taken = sum(self.taken.get(cell, 0) for cell in product(have, have_rows))
        wide, tall = across.pitch, down.pitch
        most = int((self.width + TOLERANCE) / wide)
        most_rows = int((self.height + TOLERANCE) / tall)
        copies = min(copies, (columns + most) * (rows + most_rows) - taken)
        best = _Offer(0, -1, turned, across, down, 0, 0)
        for more in range(0 if columns else 1, min(most, copies) + 1) if copies else ():
            more_rows = max(0, -(-(copies + taken) // (columns + more)) - rows)
            width, height = self.width - more * wide, self.height - more_rows * tall
            spare = round(max(0, width) * spares_width + max(0, height), 4)
            if more_rows <= most_rows and spare > best.spare:
                best = _Offer(copies, spare, turned, across, down, more, more_rows)
        return best

    def accept(self, index: int, offer: _Offer) -> None:
        left, _, turned, across, down, columns, rows = offer
        for bands, band, more in (self.columns, across, columns), (self.rows, down, rows):
            if more:
                bands[band] = bands.get(band, 0) + more
        self.width -= columns * across.pitch
        self.height -= rows * down.pitch
        for column, row in product(self.columns, self.rows):
            taken = self.taken.get((column, row), 0)
            count = min(left, self.columns[column] * self.rows[row] - taken)
            if count and column.takes(across) and row.takes(down):
                self.taken[column, row] = taken + count
                self.runs.append((index, turned, column, row, count))
                left -= count

    def blocks(self, batches: Batches) -> Iterator[Block]:
        """One for each piece. Like columns lie side by side, and are filled in reading order."""
        lefts, tops = _middles(self.columns), _middles(self.rows)
        cells = {(column, row): product(tops[row], lefts[column]) for column, row in self.taken}
        for index, turned, column, row, count in sorted(self.runs, key=lambda run: run[0]):
            across, down = _bands(batches[index], turned)
            for y, x in islice(cells[column, row], count):
                yield Block(index, y - down.pitch / 2, x - across.pitch / 2, 1, 1, turned)


@lru_cache(maxsize=1024)
def _bands(batch: Batch, turned: bool) -> tuple[_Band, _Band]:
    lengths = (round(side - 2 * batch.pad, 7) for side in batch.size(turned))
    across, down = (_Band(length, batch.pad, batch.shaped) for length in lengths)
    return across, down


def _middles(bands: dict[_Band, int]) -> dict[_Band, list[float]]:
    starts = accumulate((band.pitch * count for band, count in bands.items()), initial=0.0)
    return {
        band: [start + band.pitch * (at + 0.5) for at in range(count)]
        for (band, count), start in zip(bands.items(), starts, strict=False)
    }


class _Candidate(NamedTuple):
    """A packing, with the strategy that gave it and its cost."""

    cost: tuple[int, float]
    strategy: _Strategy
    grids: list[_GridSheet]


@lru_cache(maxsize=16)
def best_grids(
    tight: Batches, roomy: Batches, width: float, height: float
) -> tuple[Batches, list[tuple[Block, ...]]]:
    """Each batch, roomy if that costs no sheet; and each sheet's blocks."""
    whole = Box(0, 0, width, height)
    batches, found = tight, _search(tight, whole)
    if roomy != tight and len((easy := _search(roomy, whole)).grids) <= len(found.grids):
        batches, found = roomy, easy
    wanting = [at for at in range(len(tight)) if batches[at] != roomy[at]]
    for at in wanting[: _changes_afforded(tight, whole)]:
        tried = (*batches[:at], roomy[at], *batches[at + 1 :])
        if (easy := _pack(tried, found.strategy, whole)).cost[0] <= found.cost[0]:
            batches, found = tried, easy
    return batches, in_order([list(grid.blocks(batches)) for grid in found.grids], batches)


def _changes_afforded(batches: Batches, whole: Box) -> int:
    return min(tries(batches, whole, _EFFORT), _CHANGES_PER_BATCH * (len(batches) - 1))


def _search(batches: Batches, whole: Box) -> _Candidate:
    """Hill climbing from a few plain orders: move one batch, or change its heuristic."""
    written = range(len(batches))
    longest = sorted(written, key=lambda at: -max(batches[at][:2]))
    fullest = sorted(written, key=lambda at: -batches[at].area)
    plain = (
        tuple((at, heuristic) for at in order)
        for order in (written, fullest, longest)
        for heuristic in _HEURISTICS[:2]
    )
    tried = (_pack(batches, strategy, whole) for strategy in dict.fromkeys(plain))
    best, chance = min(tried, key=lambda each: each.cost), Random(0)
    # To spare a sheet, the search must first be free to make the others untidy.
    for penalty in _pieces_spread, _room_spread, _untidiness:
        latest = best
        for _ in range(_changes_afforded(batches, whole) // 3):
            strategy = changed(latest.strategy, chance, lambda: chance.choice(_HEURISTICS))
            found = _pack(batches, strategy, whole)
            best = min(best, found, key=lambda each: each.cost)
            latest = min(found, latest, key=lambda each: (len(each.grids), penalty(each)))
    return best


def _pieces_spread(candidate: _Candidate) -> float:
    """Least when the batches are gathered on a few of the sheets."""
    return -sum(len(grid.runs) ** 2 for grid in candidate.grids)


def _room_spread(candidate: _Candidate) -> float:
    """Least when the unused room is gathered on a few of the sheets."""
    return -round(sum((grid.width * grid.height) ** 2 for grid in candidate.grids))


def _untidiness(candidate: _Candidate) -> float:
    return candidate.cost[1]


def _pack(batches: Batches, strategy: _Strategy, whole: Box) -> _Candidate:
    grids: list[_GridSheet] = []
    for index, heuristic in strategy:
        batch = batches[index]
        ways, left = _orientations(batch, heuristic, whole), batch.copies
        waiting = grids[-_OPEN_SHEETS:]
        while left:
            offers = [(_best_offer(each, batch, left, ways, heuristic), each) for each in waiting]
            least = 1 if heuristic.scatters and not batch.together else left
            offers = [each for each in offers if each[0].copies >= least]
            if offers:
                offer, grid = max(offers, key=lambda each: each[0].copies)
            else:
                grids.append(grid := _GridSheet(whole.width, whole.height))
                offer = _best_offer(grid, batch, left, ways, heuristic)
            grid.accept(index, offer)
            left -= offer.copies
            # A deck's full sheets need not ask again of those that have no room for it.
            if left > offer.copies:
                waiting = [each for _, each in offers]
            elif left:
                waiting = grids[-_OPEN_SHEETS:]
    return _Candidate((len(grids), sum(_penalty(each, batches) for each in grids)), strategy, grids)


def _orientations(batch: Batch, heuristic: _Heuristic, whole: Box) -> tuple[bool, ...]:
    """Whether the batch may lie upright (False), turned (True), or either way."""
    if abs(batch.width - batch.height) < TOLERANCE:
        return (False,)
    holds = {
        turned: int((whole.width + TOLERANCE) / across.pitch)
        * int((whole.height + TOLERANCE) / down.pitch)
        for turned, (across, down) in ((way, _bands(batch, way)) for way in (False, True))
    }
    if heuristic.turned is not None and holds[heuristic.turned]:
        return (heuristic.turned,)
    if batch.one_way:
        return (max(holds, key=lambda turned: min(holds[turned], batch.copies)),)
    return False, True


def _best_offer(
    grid: _GridSheet, batch: Batch, copies: int, ways: tuple[bool, ...], heuristic: _Heuristic
) -> _Offer:
    offers = [grid.offer(batch, copies, turned, heuristic.spares_width) for turned in ways]
    return max(offers, key=lambda offer: offer.copies)


def _penalty(grid: _GridSheet, batches: Batches) -> float:
    """What makes a sheet tiresome to print, cut and sort."""
    here = [batches[index] for index in {run[0] for run in grid.runs}]
    backed = sum(batch.two_sided for batch in here)
    bands = (each for bands in (grid.columns, grid.rows) for each in bands.items())
    cuts = sum(count * (2 if band.pad else 1) + 1 for band, count in bands if not band.shaped)
    return cuts + 8 * (backed > 0) + 4 * backed + 3 * len(here) + sum(run[1] for run in grid.runs)
