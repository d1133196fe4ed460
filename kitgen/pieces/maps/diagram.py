"""The set-up diagram of a map, for the cover."""

from collections.abc import Callable, Iterator
from math import ceil, floor
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing.colours import tint
from kitgen.drawing.geometry import Box, Point, rotation, translation
from kitgen.drawing.outlines import polygon, polyline, rectangle, ruling
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import set_text
from kitgen.layout.fields import Item
from kitgen.pieces.lengths_and_counts import unit_of
from kitgen.pieces.maps.addresses import Grid, Tabletop, Tiles
from kitgen.pieces.maps.places_and_zones import key_rows, small_places, small_zones
from kitgen.pieces.maps.resolved_map import ResolvedMap, resolve_map
from kitgen.pieces.maps.thumbnails import hex_size, thumbnail, tile_rows
from kitgen.pieces.panels import SizedDrawing, draw_rows, in_rows
from kitgen.pieces.piece_style import PieceStyle
from kitgen.problems import KitError
from kitgen.rendering.context import NOTHING, RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap, TileMap

WIDTH = 110.0
_KEY_WIDTH = 36.0
_TALLEST = 80.0
# Room for the numbers above and to the left, and for the dimensions below and to the right.
_AXIS, _DIMENSION = 5.5, 6.0


class Diagram(NamedTuple):
    """A small map with its key, and the words that go with it."""

    drawing: Group
    width: float
    height: float
    title: str
    caption: str


def diagram(map_: AnyMap, context: RenderContext) -> Diagram:
    """The map, small, with its key. It is empty if the map is at fault, which is reported."""
    context.diagnostics.begin(f"'{markup.plain(map_.title)}'", map_.at)
    try:
        block = with_key(map_, resolve_map(map_, context), PieceStyle.of(map_, context))
    except KitError as error:
        context.diagnostics.add(error.problems)
        block = SizedDrawing(NOTHING, 1)
    return Diagram(block.drawing, WIDTH, block.height, map_.title, map_.text)


def with_key(map_: AnyMap, resolved: ResolvedMap, style: PieceStyle) -> SizedDrawing:
    surface, gap = resolved.surface, Item(height=2)
    if isinstance(surface, Tiles):
        assert isinstance(map_, TileMap)
        across = max(min(max(2, surface.count), 4), ceil(surface.count**0.5 * 1.3))
        tiles = tile_rows(map_, resolved, hex_size(surface, WIDTH, across), WIDTH, across, style)
        size = unit_of(map_.cell).written(surface.lattice.size, style.context)
        note = style.context.words("maps.hex_size", size=size)
        scale = SizedDrawing(style.body(note, Box(0, 0, WIDTH, 4), 7, tint(style.ink, 0.25)), 4)
        rows = [*tiles, *in_rows([scale], WIDTH), gap, *key_rows(resolved, WIDTH, 3, style)]
        return draw_rows(rows, WIDTH, style)
    width, depth = _size(surface)
    key = draw_rows(key_rows(resolved, _KEY_WIDTH, 1, style), _KEY_WIDTH, style)
    if key.height and key.height < _TALLEST and width < 1.4 * depth:
        plan = _plan(map_, resolved, surface, WIDTH - _KEY_WIDTH - 3, style)
        height = max(plan.height, key.height)
        beside = key.at(WIDTH - _KEY_WIDTH, (height - key.height) / 2)
        return SizedDrawing(Group((plan.drawing, beside)), height)
    plan = _plan(map_, resolved, surface, WIDTH, style)
    rows = [*in_rows([plan], WIDTH), gap, *key_rows(resolved, WIDTH, 3, style)]
    return draw_rows(rows, WIDTH, style)


def _size(surface: Tabletop | Grid) -> Point:
    return surface.size if isinstance(surface, Tabletop) else surface.lattice.extent(surface.cells)


def _plan(
    map_: AnyMap, resolved: ResolvedMap, surface: Tabletop | Grid, room: float, style: PieceStyle
) -> SizedDrawing:
    context, (width, depth) = style.context, _size(surface)
    scale = min((room - _AXIS - _DIMENSION) / width, _TALLEST / depth)
    box = Box(0, 0, width * scale, depth * scale)
    if isinstance(surface, Tabletop):
        shapes = table_plan(resolved, surface, box, style)
        across, down = surface.unit.written(width, context), surface.unit.written(depth, context)
    else:
        assert isinstance(map_, GridMap)
        size = surface.lattice.size * scale
        shapes = [*thumbnail(resolved, 0, size, style)]
        shapes += small_places(resolved, 0, scale, min(8, max(size * 0.9, 4)), style)
        xs = [surface.lattice.centre((n, 0))[0] * scale for n in range(surface.columns)]
        ys = [surface.lattice.centre((0, n))[1] * scale for n in range(surface.rows)]
        shapes += _axes(xs, ys, surface.column_name, surface.row_name, style)
        across, down = (
            context.words(
                f"maps.{map_.kind}", count=count, size=unit_of(map_.cell).written(side, context)
            )
            for count, side in ((surface.columns, width), (surface.rows, depth))
        )
    below = Group(_dimension(across, box.width, style), translation(0, box.bottom + 3.8))
    turn = rotation(-90).then(translation(box.right + 3.8, box.bottom))
    beside = Group(_dimension(down, box.height, style), turn)
    left = _AXIS + (room - _AXIS - _DIMENSION - box.width) / 2
    # A shallow map still needs the height of the words beside it.
    top = max(4, 15 - box.height / 2)
    return SizedDrawing(
        Group((*shapes, below, beside), translation(left, top)), 2 * top + box.height + 2
    )


def table_plan(resolved: ResolvedMap, table: Tabletop, box: Box, style: PieceStyle) -> list[Shape]:
    scale = box.width / table.size[0]
    longest = max(table.size) / table.unit.mm
    steps = (
        (1, 2, 6, 12, 24, 60) if table.unit.name == "inches" else (1, 5, 10, 20, 50, 100, 200, 500)
    )
    step = next((step for step in steps if longest / step <= 10), 1000)
    pitch = step * table.unit.mm * scale
    xs, ys = ([n * pitch for n in range(floor(side / pitch + 1e-6) + 1)] for side in box[2:])
    return [
        Path(rectangle(box), tint(style.colour, 0.95)),
        Path(ruling(box, xs, ys), stroke=Stroke(tint(style.colour, 0.72), 0.15)),
        *small_zones(resolved, 0, scale),
        Path(rectangle(box), stroke=Stroke(style.strong, 0.6)),
        *_axes(xs, ys, lambda n: str(n * step), lambda n: str(n * step), style),
        *small_places(resolved, 0, scale, 6.2, style),
    ]


def _axes(
    xs: list[float],
    ys: list[float],
    across: Callable[[int], str],
    down: Callable[[int], str],
    style: PieceStyle,
) -> Iterator[Shape]:
    """Names along the top and the left, as many as have room."""
    colour = tint(style.ink, 0.25)
    for n in _spaced(xs, 1.3 * len(across(len(xs) - 1)) + 1.2):
        yield style.body(across(n), Box.around((xs[n], -2.3), 10, 3), 6.5, colour)
    for n in _spaced(ys, 3):
        yield style.body(down(n), Box(-11.2, ys[n] - 1.5, 10, 3), 6.5, colour, "end")


def _spaced(positions: list[float], least: float) -> range:
    stride = ceil(least / (positions[1] - positions[0])) if len(positions) > 1 else 1
    return range(0, len(positions), stride)


def _dimension(text: str, length: float, style: PieceStyle) -> tuple[Shape, ...]:
    """A line along the x axis with an arrow at each end, broken for its words."""
    colour, box = style.strong, Box.around((length / 2, 0), max(length, 30), 4)
    setting = set_text(markup.bold(text), box, style.text_style(8, colour))
    words = style.context.accept(setting, text)
    reach = (length - setting.width) / 2 - 1.2
    if reach < 2:
        return (words,)
    line = polyline((1, 0), (reach, 0)) + polyline((length - reach, 0), (length - 1, 0))
    heads = polygon([(0, 0), (1.8, -0.65), (1.8, 0.65)])
    heads += polygon([(length, 0), (length - 1.8, -0.65), (length - 1.8, 0.65)])
    arrows = Group((Path(heads, colour),), role="icon")
    return Path(line, stroke=Stroke(colour, 0.25)), arrows, words
