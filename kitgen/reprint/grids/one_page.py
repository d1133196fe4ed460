"""Chooses among the grids that the finders offer for one page, and says why it may be wrong."""

from dataclasses import replace
from functools import partial

import numpy as np

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import BLEED
from kitgen.reprint.card_sizes import is_card_like, misfit, size_within_bleed, usual_size
from kitgen.reprint.grids.cut_marks import CutMarks
from kitgen.reprint.grids.even_spacing import grid_from_spacing
from kitgen.reprint.grids.grid import Grid
from kitgen.reprint.grids.ink_blocks import blocks_of, grid_from_blocks
from kitgen.reprint.grids.masks import Mask, persisting, thin_strokes, transposed
from kitgen.reprint.grids.page_view import PageView
from kitgen.reprint.grids.placed_boxes import grid_from_objects

CUTS_TEXT = "a cut would run through some text"
_LARGEST_CARD_PAGE = 135.0, 185.0  # Smaller than A5 and half-letter.
_MOST_LEFT_OUT = 0.2  # The share of the ink that may lie outside a sure grid.


def candidate_grids(view: PageView) -> list[Grid]:
    """The likeliest first. There are none for a page that shows no sign of cards."""
    if view.is_empty(view.box):
        return []
    if view.trim and is_card_like(view.trim[2:]):
        return [Grid.of([view.trim], "the page's size")]
    marks = CutMarks(view)

    def judged(grid: Grid | None) -> Grid | None:
        grid = _judged(view, grid)
        if grid and grid.evidence != "cut marks" and marks.contradict(grid):
            return grid.doubted("the cut marks don't agree with it")
        return grid

    marked = judged(marks.grid())
    if marked and not marked.doubt:
        return [marked]
    placed = judged(grid_from_objects(view))
    if placed and not placed.doubt and len(placed.cells) > 1 and usual_size(placed.size, 0.15):
        return [placed]
    inked = judged(grid_from_blocks(view))
    grids = sorted(filter(None, (marked, placed, inked)), key=partial(_rank, view), reverse=True)
    if _is_one_card(view, grids):
        return [_without_bleed(Grid.of([view.box], "the page's size")), *grids]
    if len(grids) > 1 and _are_rivals(view, *grids[:2]):
        grids[0] = grids[0].doubted("its outlines and its ink suggest different grids")
    if (not grids or grids[0].doubt) and (spaced := _judged(view, grid_from_spacing(view))):
        grids.insert(0 if not grids or _stray_text(view, grids[0]) else len(grids), spaced)
    return grids


def cuts_text(view: PageView, grid: Grid) -> bool:
    """Whether text that shows lies across a cut."""
    if not view.objects.text:
        return False
    left, top, width, height = np.array([run.box for run in view.objects.text]).T
    right, bottom = left + width, top + height
    for cell in grid.cells:
        inner, outer = cell.inset(0.8), cell.inset(-0.8)
        meets = (left < inner.right) & (right > inner.x) & (top < inner.bottom) & (bottom > inner.y)
        out = (left < outer.x) | (right > outer.right) | (top < outer.y) | (bottom > outer.bottom)
        for index in np.flatnonzero(meets & out):
            if _shows_across(view, view.objects.text[index].box, cell):
                return True
    return False


def ink_outside(view: PageView, grid: Grid) -> np.ndarray:
    """The ink that is neither on a card nor in its bleed."""
    ink = view.ink.copy()
    for cell in grid.cells:
        ink[view.window(cell.inset(-BLEED - 1))] = False
    return ink


def _shows_across(view: PageView, text: Box, cell: Box) -> bool:
    """A run of text may have a word on each of several cards, or be hidden outside its own."""
    sides = [Box(x - 1.2, cell.y, 2.4, cell.height) for x in (cell.x, cell.right)]
    sides += [Box(cell.x, y - 1.2, cell.width, 2.4) for y in (cell.y, cell.bottom)]
    for number, side in enumerate(sides):
        if side.meets(text):
            # Letters make edges that lie across the cut, on both sides of it.
            window = view.window(side.overlap(text))
            edges = view.edges[1].T[window] if number < 2 else view.edges[0][window].T
            if edges.shape[1] >= 2 * view.scale and edges.any(axis=0).mean() > 0.7:
                return True
    return False


def _judged(view: PageView, grid: Grid | None) -> Grid | None:
    """With its doubt, if it has one. None, if it is no more than a figure or a board."""
    if grid is None or all(map(view.is_empty, grid.cells)):
        return None
    grid = _without_bleed(grid)
    is_marked = grid.evidence == "cut marks"
    outside = ink_outside(view, grid)
    left_out, inked = np.count_nonzero(outside), np.count_nonzero(view.ink)
    if is_marked and left_out > _MOST_LEFT_OUT * inked:
        left_out -= sum(map(np.count_nonzero, map(_thin_lines, (outside, transposed(outside)))))
    share = left_out / inked
    is_alone = len(grid.cells) == 1
    if (share > 0.6 and not usual_size(grid.size)) or (is_alone and not is_card_like(grid.size)):
        return None
    if cuts_text(view, grid):
        return grid.doubted(CUTS_TEXT)
    if not is_card_like(grid.size):
        return grid.doubted("that is an unusual size for a card")
    if _stray_text(view, grid):
        return grid.doubted("some text lies between the cards, and is left out")
    blocks = [view.window(block) for block in blocks_of(outside, view.scale)]
    is_solid = any(_is_solid(outside[block], view.scale) for block in blocks)
    if is_solid or share > _MOST_LEFT_OUT or _goes_on(view, grid):
        return grid.doubted("there is more on the page, which is left out")
    if is_alone and not (is_marked or usual_size(grid.size)):
        return grid.doubted("it may be a picture, and no card")
    return grid


def _thin_lines(ink: Mask) -> Mask:
    return persisting(thin_strokes(ink, 3), 6)


def _goes_on(view: PageView, grid: Grid) -> bool:
    """Whether a further row or column would fit on the page, and have ink in its middle."""
    block, (width, height) = Box.holding(grid.cells), grid.size
    for x, y in (-width, 0), (width, 0), (0, -height), (0, height):
        moved = (cell._replace(x=cell.x + x, y=cell.y + y) for cell in grid.cells)
        beyond = [cell for cell in moved if not block.meets(cell.inset(1))]
        inked = [
            view.box.inset(-3).holds(cell) and not view.is_empty(cell.inset(width / 5, height / 5))
            for cell in beyond
        ]
        if sum(inked) > len(inked) / 2:
            return True
    return False


def _is_solid(ink: np.ndarray, scale: float) -> bool:
    """Whether a block is something in itself, and not just rules or marks round the cards."""
    rim = round(scale)
    return bool(ink[rim:-rim, rim:-rim].mean() > 0.03)


def _stray_text(view: PageView, grid: Grid) -> bool:
    """Whether most cells have text just outside them, as pictures with captions do."""
    cells = [cell for cell in grid.cells if not view.is_empty(cell)]
    bled = [cell.inset(-grid.trimmed - 0.3) for cell in grid.cells]
    stray = [run.box for run in view.objects.text if not any(map(run.box.meets, bled))]
    stray = [box for box in stray if view.ink_area(box)]
    block = Box.holding(cells)
    if grid.shape[1] > 1 and not any(map(block.meets, stray)):
        return False  # It is a heading or a footer.
    captioned = sum(any(map(cell.inset(-12).meets, stray)) for cell in cells)
    return captioned >= max(2, 0.75 * len(cells))


def _without_bleed(grid: Grid) -> Grid:
    if grid.evidence == "cut marks" or not (size := size_within_bleed(grid.size)):
        return grid
    return replace(grid.resized(size), trimmed=(grid.size[0] - size[0]) / 2)


def _rank(view: PageView, grid: Grid) -> tuple[float, ...]:
    """Of sure grids, the largest; but an exact measure beats one that is a line's width more."""
    if grid.doubt:
        held = sum(map(view.ink_area, grid.cells)) / view.ink_area(view.box)
        return False, grid.doubt != CUTS_TEXT, round(held * 4), len(grid.cells)
    is_usual = bool(usual_size(grid.size))
    is_exact = grid.evidence in ("outlines", "placed pictures")
    return True, is_usual, is_usual and is_exact, sum(grid.size) + 3 * is_exact


def _are_rivals(view: PageView, best: Grid, other: Grid) -> bool:
    counts = {sum(not view.is_empty(cell) for cell in grid.cells) for grid in (best, other)}
    settled = usual_size(best.size) and not usual_size(other.size)
    return not other.doubt and len(counts) > 1 and not settled


def _is_one_card(view: PageView, grids: list[Grid]) -> bool:
    size = view.box[2:]
    if usual_size(size) or size_within_bleed(size):
        return True
    if min(size) > _LARGEST_CARD_PAGE[0] or max(size) > _LARGEST_CARD_PAGE[1]:
        return False
    best = grids[0] if grids and not grids[0].doubt else None
    if best and misfit(best.size, size) > 1:
        return not (len(best.cells) >= 4 or usual_size(best.size) or best.evidence == "cut marks")
    return True
