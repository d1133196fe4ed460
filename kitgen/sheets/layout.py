"""The geometry of one side of a sheet. Sheets with the same cells share it, marks and all."""

from collections.abc import Iterator
from typing import NamedTuple

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.outlines import Outline, rectangle
from kitgen.drawing.piece import BLEED
from kitgen.drawing.shapes import Shape
from kitgen.sheets import marks
from kitgen.sheets.backs import behind, front_room
from kitgen.sheets.bleed import bleed_boxes
from kitgen.sheets.footer import Strip, find_strip
from kitgen.sheets.options import Printing
from kitgen.sheets.sheet import Cell, Fold, Part, around, moved
from kitgen.sheets.splitting import LABEL_ROOM


class Spot(NamedTuple):
    """Where one side of a piece is drawn."""

    box: Box
    transform: Transform
    rotation: int
    clip: Outline  # Its box with the bleed, in the coordinates of that side.
    bleed: float | None  # How far to grow its outline, if that is the clip instead.


class Layout(NamedTuple):
    fronts: tuple[Spot, ...]
    backs: tuple[Spot, ...]
    marks: tuple[Shape, ...]
    footer: Strip | None
    back_footer: Strip | None
    label: Box | None  # For the name of a part.


def lay_out(
    cells: tuple[Cell, ...], fold: Fold | None, part: Part | None, width: float, printing: Printing
) -> Layout:
    """`width` is that of the whole piece, where the sheet holds a part of one."""
    paper, frame = printing.paper, printing.frame
    bleed = 0 if part else BLEED if printing.bleed is None else printing.bleed
    bled = bleed_boxes(cells, front_room(printing, fold), bleed)
    mirror = behind(printing, fold)
    fronts, backs = zip(*_spots(cells, bled, part, width, mirror), strict=True)

    art = around(bled)
    label = Box(frame.x, max(frame.y, art.y - LABEL_ROOM), frame.width, 2.6) if part else None
    others = [label] if label else [moved(art, mirror)] if fold else []
    footer = find_strip(around([art, *others]), paper)
    others += [cell.box for cell in cells if cell.shaped] + ([footer.box] if footer else [])
    square = [cell.box for cell in cells if not cell.shaped]
    page = Box(0, 0, paper.width, paper.height)
    lines: list[Shape] = [marks.cut_marks(square, others, page, printing.marks)]
    if fold:
        lines.append(marks.centre_line(fold, frame, footer.box if footer else None))
    if part:
        lines.append(marks.alignment_crosses(map(fronts[0].transform.apply, part.crosses)))
    return Layout(fronts, backs, tuple(lines), footer, find_strip(moved(art, mirror), paper), label)


def _spots(
    cells: tuple[Cell, ...], bled: list[Box], part: Part | None, width: float, mirror: Transform
) -> Iterator[tuple[Spot, Spot]]:
    for cell, box in zip(cells, bled, strict=True):
        front = cell.transform(part.origin if part else (0, 0))
        own_width = width if part else cell.box.height if cell.turned else cell.box.width
        back = Transform(a=-1, e=own_width).then(front).then(mirror)
        bleed = round(cell.box.x - box.x, 3) if cell.shaped else None
        yield (
            _spot(cell.box, box, front, bleed),
            _spot(moved(cell.box, mirror), moved(box, mirror), back, bleed),
        )


def _spot(box: Box, bled: Box, transform: Transform, bleed: float | None) -> Spot:
    a, b, c, d, e, f = transform
    # A turn is undone by its transpose.
    inverse = Transform(a, c, b, d, -a * e - b * f, -c * e - d * f)
    rotation = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}[round(a), round(b)]
    return Spot(box, transform, rotation, rectangle(moved(bled, inverse)), bleed)
