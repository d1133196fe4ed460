"""A map with terrain at true size: its ground, numbers, places, names and legend."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import dist

from kitgen.drawing.colours import WHITE, readable
from kitgen.drawing.geometry import Box, Point, polar, rotation, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape
from kitgen.drawing.text import SetText, TextStyle
from kitgen.pieces.lengths_and_counts import refusal
from kitgen.pieces.maps.box_index import BoxIndex
from kitgen.pieces.maps.charts import chart
from kitgen.pieces.maps.lattice import Pair
from kitgen.pieces.maps.name_placer import NamePlacer, Spot, no_room_for
from kitgen.pieces.maps.overlay import cell_numbers, checked_extent
from kitgen.pieces.maps.patches import patches
from kitgen.pieces.maps.places_and_zones import badge, cluster, key_rows, outlined, places_by_point
from kitgen.pieces.maps.resolved_map import ResolvedMap
from kitgen.pieces.maps.terrain.curves import Stretch, between, slope, stretches
from kitgen.pieces.maps.terrain.ground import draw_ground, fill_of
from kitgen.pieces.maps.terrain.landscape import Landscape
from kitgen.pieces.maps.terrain.lines import WATERS, box_of, distinct_stretches
from kitgen.pieces.panels import WIDTH, SizedDrawing, draw_rows
from kitgen.pieces.piece_style import SMALLEST_TYPE, PieceStyle
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import GridMap

MARGIN = 4.0
_NARROWEST = 44.0  # Of a column of the legend.
_SWATCH = 8.0
_TITLE = 9.0
_MOST_UNPLACED = 10
_NUMBER_COLOUR = "#5c5a4e"
_WATER_NAME = "#1d5a8a"


def board(
    map_: GridMap, resolved: ResolvedMap, landscape: Landscape, stock: Stock, style: PieceStyle
) -> Piece:
    grid, context = landscape.grid, style.context
    size = grid.lattice.size
    width, depth = checked_extent(grid, context)
    area = Box(0, 0, width, depth).inset(1.5 - MARGIN)
    placer = NamePlacer(size, area.holds, context)
    shapes = draw_ground(landscape, size, context)
    shapes += (outlined(zone, zone.outlines[0], size) for zone in resolved.zones)
    shapes += _numbers(map_, landscape, placer, style)
    shapes += _places(resolved, size, placer, style)
    shapes += _reported(_names(resolved, landscape, placer, style), context)

    inner, legend = width, SizedDrawing(Group(()), 0)
    if map_.legend == "below":
        inner = max(width, _NARROWEST)
        legend = _legend(resolved, inner, style)
    whole = inner + 2 * MARGIN, depth + legend.height + 2 * MARGIN
    # A page can leave out only those groups that are not inside another.
    place = translation(MARGIN + (inner - width) / 2, MARGIN)
    front: list[Shape] = [
        replace(shape, transform=shape.transform.then(place))
        if isinstance(shape, Group)
        else Group((shape,), place)
        for shape in shapes
    ]
    front.append(legend.at(MARGIN, MARGIN + depth))
    mark = whole[0] - MARGIN / 2 - 0.5, whole[1] - MARGIN / 2 - 0.5
    return style.piece(map_.id, PieceKind.MAP, whole, front, mark, stock=stock, splits=True)


def legend_chart(resolved: ResolvedMap, style: PieceStyle) -> list[Piece]:
    title = style.context.words("maps.legend", title=style.entry.title)
    return chart("legend", title, "", key_rows(resolved, WIDTH, 3, style, _SWATCH), style)


def _legend(resolved: ResolvedMap, width: float, style: PieceStyle) -> SizedDrawing:
    rows = key_rows(resolved, width, int(width // _NARROWEST), style, _SWATCH)
    key = draw_rows(rows, width, style)
    box = Box(0, 1.5, width, _TITLE - 2)
    title = style.heading(style.entry.title, box, 16, style.strong, "start")
    return SizedDrawing(Group((title, key.at(0, _TITLE))), _TITLE + key.height)


def _numbers(
    map_: GridMap, landscape: Landscape, placer: NamePlacer, style: PieceStyle
) -> Iterator[Group]:
    """Each cell's number, on a plate where a line or a picture would hide it."""
    lattice = landscape.grid.lattice
    crossed: BoxIndex[None] = BoxIndex(lattice.size)
    for stretch in distinct_stretches(landscape.lines):
        placer.shun(box_of(stretch, lattice.size * 0.04))
    for stretch in distinct_stretches(each for each in landscape.lines if each.line.through):
        crossed.add(box_of(stretch, lattice.size * 0.04), None)
    colours = {each: readable(_NUMBER_COLOUR, each.fill) for each in landscape.terrains}
    contents: dict[Pair, list[Shape]] = {}
    numbers = cell_numbers(map_, landscape.grid, lambda at: colours[landscape.cells[at]], style)
    for cell, number, box in numbers:
        terrain = landscape.cells[cell]
        on_picture = terrain.terrain.image or (landscape.image and terrain.is_bare)
        contents[cell] = [number]
        if on_picture or crossed.meets(box):
            plate = rectangle(box.inset(-0.3, 0), 0.6)
            white = Group((Path(plate, WHITE),), role="solid")  # For when low ink drops the fill.
            contents[cell] = [white, fill_of(plate, terrain), number]
        placer.keep_clear(box)
    for bridge in landscape.bridges:
        placer.keep_clear(Box.around(bridge.centre, lattice.size * 0.3))
    return patches(contents, lattice, None)


def _places(
    resolved: ResolvedMap, size: float, placer: NamePlacer, style: PieceStyle
) -> Iterator[Group]:
    for centre, places in places_by_point(resolved, 0).items():
        for place, spot, each in cluster(places, centre, size * 0.42):
            placer.keep_clear(Box.around(spot, each * 0.95))
            yield badge(place, spot, each, style)


def _names(
    resolved: ResolvedMap, landscape: Landscape, placer: NamePlacer, style: PieceStyle
) -> Iterator[tuple[str, Group | None]]:
    """Each name, and its drawing if there is room. Cells' names have first choice."""
    lattice = landscape.grid.lattice
    plain = style.text_style(min(14, max(SMALLEST_TYPE + 0.5, lattice.size * 0.42)))
    bold, watery = replace(plain, bold=True), replace(plain, colour=_WATER_NAME, italic=True)
    wanted: list[tuple[str, list[Point], TextStyle]] = [
        (name, [lattice.centre(cell)], watery if landscape.cells[cell].base == "water" else bold)
        for cell, name in landscape.names
    ]
    for centre, places in places_by_point(resolved, 0).items():
        wanted += ((place.title, [centre], bold) for place in places)
    for zone in resolved.zones:
        centres = [lattice.centre(cell.pair) for cell in zone.cells]
        middle = between(min(centres), max(centres))
        nearest = sorted(centres, key=partial(dist, middle))[:8]
        wanted.append((zone.zone.title, nearest, replace(bold, colour=readable(zone.colour))))
    for name, centres, text_style in wanted:
        if name.strip():
            yield name, placer.at_cells(name, centres, text_style)
    for line, _, outline, _ in landscape.lines:
        if line.name.strip():
            course = list(stretches(outline))
            spots = partial(_beside, course, lattice.size)
            text_style = watery if line.kind in WATERS else replace(plain, italic=True)
            home = course[len(course) // 2][0]
            yield line.name, placer.at_spots(line.name, spots, home, text_style)


def _reported(names: Iterable[tuple[str, Group | None]], context: RenderContext) -> Iterator[Group]:
    """The drawings. A search that fails is slow, so a map that is far too full is refused."""
    failures = 0
    for name, drawing in names:
        if drawing:
            yield drawing
            continue
        failures += 1
        if failures == _MOST_UNPLACED:
            message = f"{no_room_for(name, context)} The names after it were not tried."
            raise refusal("overflow", message, name, context)
        context.diagnostics.report("overflow", no_room_for(name, context), name)


def _beside(course: list[Stretch], size: float, setting: SetText) -> Iterator[Spot]:
    """Spots on both sides of a line and turned to follow it, from its middle outwards."""
    points = [course[0][0], *(end for _, end in course)]
    starts = range(0, len(course), 1 + len(course) // 40)
    for start in sorted(starts, key=lambda index: abs(index - len(course) * 0.45)):
        later = range(start + 1, len(points))
        far = (n for n in later if dist(points[start], points[n]) >= setting.width)
        end = next(far, len(points) - 1)
        turn = (slope(points[start], points[end]) + 90) % 180 - 90
        middle = between(points[start], points[end])
        level = translation(-middle[0], -middle[1]).then(rotation(-turn))
        rises = [-level.apply(point)[1] for point in points[start : end + 1]]
        gap = setting.height / 2 + size * 0.12
        for rise in (max(rises) + gap, min(rises) - gap):
            yield Spot(polar(middle, rise, turn), turn)
