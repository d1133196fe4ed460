"""The areas of a mat or sheet, as the rows and cells that its layout repeats over."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, sqrt

from kitgen.drawing.colours import WHITE, readable, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle, ruling
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle
from kitgen.layout.fields import DrawnIcon, Fields, Item
from kitgen.layout.grids import Grid
from kitgen.pieces.faces.renderer import FaceRenderer
from kitgen.pieces.lengths_and_counts import check_count, refusal
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Face
from kitgen.scenario.model.components import Area, FlatComponent
from kitgen.units import POINT

_GRID = re.compile(r"([0-9]{1,6})(?: *[x×] *([0-9]{1,6}))?")
_MOST_AREAS, _MOST_BOXES = 40, 60
_SMALLEST_BOX, _LARGEST_BOX = 3.0, 22.0
_LINE_SPACING = 8.0
_OPEN_HEIGHT = 30.0  # What an area with no boxes claims, against the others' boxes.


def area_rows(entry: FlatComponent, face: Face, inner: Box, faces: FaceRenderer) -> Fields:
    """Each cell is an area. A row's `height` is its share of the spare height."""
    context, areas = faces.context, entry.areas
    check_count("areas", len(areas), 0, _MOST_AREAS, context)
    if not areas and entry.kind in ("mat", "sheet", "board") and not face.picture:
        areas = (Area(icon=face.icon),)
    rows = []
    for row in _in_rows(areas, inner):
        colours = [context.colour(a.colour) if a.colour else faces.colour_of(face) for a in row]
        width, ruled = inner.width / len(row), entry.kind == "sheet"
        cells = tuple(
            _item(area, colour, width, ruled, context)
            for area, colour in zip(row, colours, strict=True)
        )
        rows.append(Item(cells=cells, height=max(cell.height for cell in cells)))
    label = context.words("components.name") if entry.kind == "sheet" else ""
    return {"piece.rows": tuple(rows), "piece.subtitle": label}


def _in_rows(areas: Sequence[Area], inner: Box) -> Iterator[Sequence[Area]]:
    """As many side by side as keeps them nearly square, and as evenly as can be."""
    most = max(1, min(ceil(sqrt(len(areas) * inner.width / inner.height)), int(inner.width / 38)))
    run: list[Area] = []
    for area in (*areas, None):
        if area and not area.wide:
            run.append(area)
            continue
        for rows_left in range(ceil(len(run) / most), 0, -1):
            count = ceil(len(run) / rows_left)
            yield run[:count]
            run = run[count:]
        if area:
            yield [area]


def _item(area: Area, colour: str, width: float, ruled: bool, context: RenderContext) -> Item:
    item = Item(label=area.title, text=area.text, icon=area.icon, colour=colour, table=area.table)
    if area.grid or area.labels:
        if area.table:
            message = "An area can have a grid or a table, but not both. Give each its own area."
            raise refusal("bad-value", message, area, context)
        columns, rows = grid = _grid_of(area, context)
        draw = partial(_boxes, area, grid, colour, context)
        drawing = DrawnIcon(repr((columns, rows, colour, area.labels)), draw)
        return item._replace(value=drawing, height=rows * min(width / columns, _LARGEST_BOX))
    if area.table or (area.text and ruled):
        return item._replace(height=1)
    if ruled:
        lines = DrawnIcon(f"lines {colour}", partial(_lines, colour))
        return item._replace(value=lines, height=_OPEN_HEIGHT)
    emblem = DrawnIcon(f"{area.icon} {colour}", partial(_emblem, area.icon, colour, context))
    return item._replace(value=emblem if area.icon else "", height=_OPEN_HEIGHT)


def _grid_of(area: Area, context: RenderContext) -> Grid:
    if not (match := _GRID.fullmatch(area.grid.strip().lower() or str(len(area.labels)))):
        message = f"'{area.grid}' is not a grid. Write 10 for one row, or 6x4 for columns and rows."
        raise refusal("bad-value", message, area.grid, context)
    columns, rows = int(match[1]), int(match[2] or 1)
    check_count("columns of boxes", columns, 1, _MOST_BOXES, context, area.grid)
    check_count("rows of boxes", rows, 1, _MOST_BOXES, context, area.grid)
    if len(area.labels) > columns * rows:
        message = (
            f"There are {len(area.labels)} labels for {columns * rows} boxes. "
            "Remove some, or make the grid larger."
        )
        raise refusal("bad-value", message, area.grid, context)
    return Grid(columns, rows)


def _boxes(area: Area, grid: Grid, colour: str, context: RenderContext, room: Box) -> Group:
    """Square boxes, as large as the room allows, in its middle."""
    columns, rows = grid
    side = min(room.width / columns, room.height / rows, _LARGEST_BOX)
    if side < _SMALLEST_BOX:
        message = (
            f"The boxes of this area on {context.subject} would be under {_SMALLEST_BOX:g}mm. "
            "Use fewer, add 'wide: true', or choose a larger size."
        )
        context.diagnostics.report("overflow", message, area)
        return Group(())
    whole, ink = Box.around(room.centre, side * columns, side * rows), readable(colour)
    xs = (whole.x + side * column for column in range(1, columns))
    ys = (whole.y + side * row for row in range(1, rows))
    lines = ruling(whole, xs, ys)
    shapes: list[Shape] = [Path(rectangle(whole, 0.8), WHITE, Stroke(ink, 0.4))]
    shapes += [Path(lines, stroke=Stroke(tint(ink, 0.25), 0.2))] if lines else []
    size = max(6, side * 0.45 / POINT)
    style = TextStyle(context.theme.body, size, ink, 6, align="centre", valign="middle", leading=1)
    for label, cell in zip(area.labels, grid.areas(whole, gap=(0, 0)), strict=False):
        shapes += [context.write(label, cell.inset(side / 20), style)] if label else []
    return Group(tuple(shapes))


def _lines(colour: str, room: Box) -> Group:
    count = max(1, int(room.height / _LINE_SPACING))
    levels = (room.y + room.height * line / count - 0.5 for line in range(1, count + 1))
    return Group((Path(ruling(room, (), levels), stroke=Stroke(tint(readable(colour), 0.4), 0.2)),))


def _emblem(icon: str, colour: str, context: RenderContext, room: Box) -> Group:
    """A faint icon, which shows what is kept in an open area."""
    box = Box.around(room.centre, 0.7 * min(room.width, room.height))
    return Group((context.icon(icon, box, tint(colour, 0.75)),), role="decoration")
