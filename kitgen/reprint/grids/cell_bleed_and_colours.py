"""Measures each cell of a grid: how much bleed it has of its own, and its edges' colours."""

import numpy as np
from PIL import Image

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import BLEED
from kitgen.reprint.cells import EDGE_SAMPLES_PER_MM, Cell, Edges
from kitgen.reprint.grids.grid import Grid
from kitgen.reprint.grids.page_view import PageView

_LEAST_BLEED = 0.9  # Ink that reaches less far past a cut is the other half of an outline.
_SLACK = 0.25  # What is given up at a cut that may be misplaced by a pixel, or that is shared.
_PAST_OUTLINE = 0.5  # How far in from an edge its colour is taken.
_THUMBNAIL = 24, 24


def cells_of(view: PageView, grid: Grid, page: int) -> list[Cell]:
    """Those that aren't empty."""
    rooms = [_room(cell, grid, view.box) for cell in grid.cells]
    abut = any(min(room) < _SLACK for room in rooms) and len(rooms) > 1
    is_rough = view.is_flat or grid.evidence in ("gaps", "rules")
    slack = 2 * _SLACK if view.is_scan else _SLACK if abut or is_rough else 0.0
    if grid.evidence == "the page's size":
        slack = 0.0
    cells = []
    for number, (box, room) in enumerate(zip(grid.cells, rooms, strict=True), 1):
        if not view.is_empty(box):
            left, top, right, bottom = (
                _bleed(view, box, side, room[side] - slack) or -slack for side in range(4)
            )
            art = Box(
                box.x - left, box.y - top, box.width + left + right, box.height + top + bottom
            )
            art = art.overlap(view.box)
            thumbnail = _sampled(view, box.inset(1), _THUMBNAIL).tobytes()
            turns = _text_turns(view, box)
            cells.append(
                Cell(page, number, box, art, _edges(view, art), thumbnail, turns, view.skew)
            )
    return cells


def _room(cell: Box, grid: Grid, page: Box) -> list[float]:
    """How far it may reach left, up, right and down: halfway to a neighbour, or to the edge."""
    room = [cell.x, cell.y, page.right - cell.right, page.bottom - cell.bottom]
    near = cell.inset(-2 * BLEED)
    for other in grid.cells:
        if other is not cell and near.meets(other):
            gaps = [cell.x - other.right, cell.y - other.bottom]
            gaps += [other.x - cell.right, other.y - cell.bottom]
            side = max(range(4), key=gaps.__getitem__)
            room[side] = min(room[side], gaps[side] / 2 - 0.1)
    return room


def _bleed(view: PageView, box: Box, side: int, room: float) -> float:
    """How far the art runs on past one side, or 0."""
    room = min(room, BLEED + 0.5)
    if room < _LEAST_BLEED:
        return 0
    rows, columns = view.window(box)
    ink = view.ink[rows].T if side % 2 == 0 else view.ink[:, columns]
    cut = (box.x, box.y, box.right, box.bottom)[side]
    way = 1 if side >= 2 else -1

    def line(depth: float) -> np.ndarray:
        return np.asarray(ink[min(len(ink) - 1, max(0, int((cut + way * depth) * view.scale)))])

    inside = line(-0.75)
    if not inside.any():
        return 0
    reach = 0.0
    for depth in np.arange(0.375, room, 0.25):
        if line(depth)[inside].mean() < 0.7:
            reach -= _SLACK
            break
        reach = float(depth)
    return min(reach, BLEED) if reach >= _LEAST_BLEED - _SLACK else 0


def _edges(view: PageView, art: Box) -> Edges:
    inner, depth = art.inset(_PAST_OUTLINE), 0.4
    across, down = (max(1, round(side * EDGE_SAMPLES_PER_MM)) for side in art[2:])
    strips = (
        (inner._replace(width=depth), (1, down)),
        (inner._replace(height=depth), (across, 1)),
        (inner._replace(x=inner.right - depth, width=depth), (1, down)),
        (inner._replace(y=inner.bottom - depth, height=depth), (across, 1)),
    )
    return Edges(*(_evened(_sampled(view, *strip), view.is_flat) for strip in strips))


def _evened(strip: Image.Image, is_noisy: bool) -> bytes:
    """One colour if it is nearly so, but for a rounded corner's paper at each end."""
    data = strip.tobytes()
    if data == data[:3] * (len(data) // 3):
        return data[:3]
    colours = np.frombuffer(data, np.uint8).reshape(-1, 3).astype(np.int16)
    corner = min(4 * EDGE_SAMPLES_PER_MM, len(colours) // 4)
    middle = (np.sort(colours, axis=0) if is_noisy else colours)[len(colours) // 2]
    differs = np.abs(colours - middle) > (20 if is_noisy else 6)
    if corner and min(data[:3] + data[-3:]) > 200:
        differs[:corner] = differs[-corner:] = False
    return data if differs.any() else middle.astype(np.uint8).tobytes()


def _sampled(view: PageView, box: Box, pixels: tuple[int, int]) -> Image.Image:
    width, height = view.image.size
    left, right = (min(max(0, x * view.scale), width) for x in (box.x, box.right))
    top, bottom = (min(max(0, y * view.scale), height) for y in (box.y, box.bottom))
    return view.image.resize(pixels, Image.Resampling.BOX, (left, top, right, bottom))


def _text_turns(view: PageView, box: Box) -> tuple[int, ...]:
    lengths = [0, 0, 0, 0]
    for run in view.objects.text:
        if box.holds(run.box):
            lengths[run.turn // 90] += round(max(run.box[2:]))
    return tuple(lengths)
