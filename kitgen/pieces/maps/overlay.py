"""True-size overlays: one for each numbered tile, or one for a whole grid."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from kitgen.drawing.colours import readable, tint
from kitgen.drawing.geometry import Box, Point, scaling, translation
from kitgen.drawing.outlines import circle, transformed
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import set_text
from kitgen.pieces.lengths_and_counts import refusal
from kitgen.pieces.maps.addresses import Cell, Grid, Tiles
from kitgen.pieces.maps.captions import Captions
from kitgen.pieces.maps.hex_labels import hex_label
from kitgen.pieces.maps.lattice import Lattice, Pair
from kitgen.pieces.maps.patches import patches
from kitgen.pieces.maps.places_and_zones import DASHES, cluster, places_by_point
from kitgen.pieces.maps.resolved_map import ResolvedMap, ResolvedPlace, ResolvedZone
from kitgen.pieces.piece_style import SMALLEST_TYPE, PieceStyle
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import GridMap, TileMap
from kitgen.units import POINT

LONGEST_SIDE = 3000.0
_SMALLEST_TILE_HEX = 15.0


class CellNumber(NamedTuple):
    """A cell's address as it is printed, and the room that it takes."""

    cell: Pair
    drawing: Group
    box: Box


def tile_overlays(
    map_: TileMap, resolved: ResolvedMap, tiles: Tiles, stock: Stock, style: PieceStyle
) -> Iterator[Piece]:
    _check_cell(map_, tiles.lattice.size, _SMALLEST_TILE_HEX, "Choose a larger cell", style)
    for tile in range(1, tiles.count + 1):
        name = map_.names.get(tile, "")
        spot = tiles.lattice.centre(tiles.numbered_hex)
        number = ResolvedPlace(name, style.colour, "", str(tile), False, (), ())
        standing = places_by_point(resolved, tile)
        standing[spot] = [number, *standing.get(spot, ())]
        numbers = {cell: _tile_label(tiles, tile, style, cell) for cell in tiles.cells}
        piece = _overlay(resolved, tiles, tile, standing, numbers, stock, style)
        yield replace(piece, id=f"tile_{tile}", label=style.context.words("maps.tile", number=tile))


def grid_overlay(
    map_: GridMap, resolved: ResolvedMap, grid: Grid, stock: Stock, style: PieceStyle
) -> Piece:
    colour = tint(style.ink, 0.2)
    numbers = {each.cell: each for each in cell_numbers(map_, grid, lambda _: colour, style)}
    return _overlay(resolved, grid, 0, places_by_point(resolved, 0), numbers, stock, style)


def cell_numbers(
    map_: GridMap, grid: Grid, colour: Callable[[Pair], str], style: PieceStyle
) -> Iterator[CellNumber]:
    if map_.labels == "none":
        return
    size = grid.lattice.size
    least = 2 * len(grid.last_address) + 2
    _check_cell(map_, size, least, "Write 'labels: none', or choose a larger cell", style)
    points = min(12, max(SMALLEST_TYPE, size * 0.3))
    rise = size * (0.36 if grid.lattice.pattern == "pointy" else 0.42) - points * POINT / 2
    text_style = cache(partial(style.text_style, points))
    for cell in grid.cells:
        x, y = grid.lattice.centre(cell)
        address, box = grid.address(Cell(0, *cell)), Box.around((x, y - rise), size, points)
        setting = set_text(address, box, text_style(colour(cell)))
        inked = Box.around(box.centre, setting.width, points * POINT * 0.9)
        yield CellNumber(cell, style.context.accept(setting, address), inked)


def _tile_label(tiles: Tiles, tile: int, style: PieceStyle, cell: Pair) -> CellNumber:
    (x, y), size = tiles.lattice.centre(cell), tiles.lattice.size
    numbers = tiles.numbers(Cell(tile, *cell))
    centre = x, y - size * 0.3
    drawing = hex_label(numbers, centre, size * 0.42, style.context.theme.body)
    return CellNumber(cell, drawing, Box.around(centre, size * 0.5, size * 0.17))


def _check_cell(
    map_: GridMap | TileMap, size: float, least: float, cure: str, style: PieceStyle
) -> None:
    if size < least:
        message = (
            f"A cell of {map_.cell} has no room for its label on {style.context.subject}. "
            f"{cure}: {least:g}mm or more."
        )
        raise refusal("bad-value", message, map_.cell, style.context)


def checked_extent(surface: Grid | Tiles, context: RenderContext) -> Point:
    extent = surface.lattice.extent(surface.cells)
    if max(extent) > LONGEST_SIDE:
        message = (
            f"The overlay of {context.subject} would be {max(extent) / 1000:.1f} m long, and the "
            f"most is {LONGEST_SIDE / 1000:g} m. Use fewer or smaller cells, or 'overlay: none'."
        )
        raise refusal("too-big", message, None, context)
    return extent


def _overlay(
    resolved: ResolvedMap,
    surface: Grid | Tiles,
    tile: int,
    standing: dict[Point, list[ResolvedPlace]],
    numbers: Mapping[Pair, CellNumber],
    stock: Stock,
    style: PieceStyle,
) -> Piece:
    """Lines and labels on no ground, so that the board shows through and little ink is used."""
    lattice, context = surface.lattice, style.context
    extent = checked_extent(surface, context)
    captions = Captions(surface, style)
    contents: dict[Pair, list[Shape]] = {
        cell: [numbers[cell].drawing] if numbers else [] for cell in surface.cells
    }
    for cell, shape in _zones(resolved, surface, tile, standing, captions):
        contents[cell].append(shape)
    boundary = lattice.boundary(surface.cells)
    shapes: list[Shape] = [
        *patches(contents, lattice, Stroke(style.strong, 0.25, rounded=True)),
        Path(boundary, stroke=Stroke(style.strong, 0.6, rounded=True)),
    ]
    for centre, places in standing.items():
        shapes += _places(places, centre, lattice.size, style)
        names = "\n".join(place.title for place in places if place.title)
        shapes.append(captions.in_cell(names, centre, style.ink))
    badges = (Box.around(centre, lattice.size * 0.4) for centre in standing)
    shapes += captions.the_rest(chain(badges, (number.box for number in numbers.values())))
    centres = map(lattice.centre, surface.cells)
    x, y = next((c for c in centres if c not in standing), lattice.centre(surface.cells[0]))
    # A tile is cut to its shape, to lie beside its neighbours.
    outline = boundary if isinstance(surface, Tiles) else None
    id_, mark = style.entry.id, (x, y + lattice.size * 0.08)
    return style.piece(
        id_, PieceKind.OVERLAY, extent, shapes, mark, outline=outline, stock=stock, splits=True
    )


def _zones(
    resolved: ResolvedMap,
    surface: Grid | Tiles,
    tile: int,
    standing: Container[Point],
    captions: Captions,
) -> Iterator[tuple[Pair, Shape]]:
    """A ring inside each cell of a zone. Its name is in each free cell, or a grid's first."""
    lattice = surface.lattice
    named = {cell for cell in surface.cells if lattice.centre(cell) in standing}
    for zone in resolved.zones:
        cells = [cell.pair for cell in zone.cells if cell.tile == tile]
        ring, colour = _ring(zone, lattice), readable(zone.colour)
        for cell in cells:
            yield cell, Group((ring,), translation(*lattice.centre(cell)))
        free = [cell for cell in cells if cell not in named]
        for cell in free if isinstance(surface, Tiles) else free[:1]:
            named.add(cell)
            yield cell, captions.in_cell(zone.zone.title, lattice.centre(cell), colour, zone)
        if cells and not free:
            captions.put_off(zone.zone.title, lattice.centre(cells[0]), colour, zone)


def _ring(zone: ResolvedZone, lattice: Lattice) -> Group:
    """A zone's ring, around the origin. Zones differ in their dashes and their inset."""
    inward = scaling(0.94 - 0.045 * (zone.hatch % 3))
    dashes = tuple(share * lattice.size for share in DASHES[zone.hatch % len(DASHES)])
    stroke = Stroke(readable(zone.colour), min(0.7, lattice.size / 40), dashes, rounded=True)
    return Group((Path(transformed(lattice.centred_outline(), inward), stroke=stroke),))


def _places(
    places: list[ResolvedPlace], centre: Point, size: float, style: PieceStyle
) -> Iterator[Shape]:
    middle = centre[0], centre[1] + size * 0.01
    for place, spot, each in cluster(places, middle, size * 0.38):
        colour, box = readable(place.colour), Box.around(spot, each * 0.72)
        yield Path(circle(spot, each * 0.48), stroke=Stroke(colour, each / 28))
        yield style.context.icon(place.icon, box, colour)
        if place.label and place.icon:
            box = Box.around((spot[0] + each * 0.66, spot[1] + each * 0.35), 16)
            yield style.heading(place.label, box, max(6, each * 0.8), colour)
        elif place.label:
            points = max(6, each * min(1.9, 3.2 / len(place.label)))
            yield style.heading(place.label, Box.around(spot, max(each, 16)), points, colour)
