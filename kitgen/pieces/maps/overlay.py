"""True-size overlays: one for each numbered tile, or one for a whole grid."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen import markup
from kitgen.drawing.colours import readable, tint
from kitgen.drawing.geometry import Box, Point, scaling, translation
from kitgen.drawing.outlines import circle, transformed
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import set_text
from kitgen.pieces.livery import SMALLEST_TYPE, Livery
from kitgen.pieces.maps.features import huddle, landmarks_by_point
from kitgen.pieces.maps.labels import hex_label
from kitgen.pieces.maps.lattice import Pair
from kitgen.pieces.maps.survey import Area, Landmark, Survey
from kitgen.pieces.maps.terrain import Cell, Grid, Tiles
from kitgen.pieces.measures import refusal
from kitgen.scenario.model.maps import GridMap, TileMap
from kitgen.units import POINT

LONGEST_SIDE = 3000.0
_SMALLEST_TILE_HEX = 15.0
_DASHES = ((2.4, 1.4), (0.1, 1.4), (), (4.0, 1.2, 0.1, 1.2))


def tile_overlays(
    map_: TileMap, survey: Survey, tiles: Tiles, stock: Stock, livery: Livery
) -> Iterator[Piece]:
    size, face = tiles.lattice.size, livery.studio.theme.body
    _check_cell(map_, size, _SMALLEST_TILE_HEX, "Choose a larger cell", livery)
    for tile in range(1, tiles.count + 1):
        name = map_.names.get(tile, "")
        spot = tiles.lattice.centre(tiles.numbered_hex)
        number = Landmark(name, livery.colour, "", str(tile), False, (), ())
        standing = landmarks_by_point(survey, tile)
        standing[spot] = [number, *standing.get(spot, ())]
        labels = []
        for cell in tiles.cells:
            x, y = tiles.lattice.centre(cell)
            numbers = tiles.numbers(Cell(tile, *cell))
            labels.append(hex_label(numbers, (x, y - size * 0.3), size * 0.42, face))
        label = livery.studio.words("maps.tile", number=tile)
        piece = _overlay(survey, tiles, tile, standing, labels, stock, livery)
        yield replace(piece, id=f"tile_{tile}", label=label)


def grid_overlay(map_: GridMap, survey: Survey, grid: Grid, stock: Stock, livery: Livery) -> Piece:
    size, labels = grid.lattice.size, []
    if map_.labels != "none":
        letters = len(grid.address(Cell(0, grid.columns - 1, grid.rows - 1)))
        least = round(2 * letters + 2)
        _check_cell(map_, size, least, "Write 'labels: none', or choose a larger cell", livery)
        points = min(12, max(SMALLEST_TYPE, size * 0.3))
        rise = size * (0.24 if grid.lattice.pattern == "pointy" else 0.44) - points * POINT / 2
        rise += size * 0.1 * (grid.lattice.pattern == "pointy")
        style = livery.style(points, tint(livery.ink, 0.2))
        for cell in grid.cells:
            x, y = grid.lattice.centre(cell)
            box = Box.around((x, y - rise), size, points)
            labels.append(livery.studio.write(grid.address(Cell(0, *cell)), box, style))
    return _overlay(survey, grid, 0, landmarks_by_point(survey, 0), labels, stock, livery)


def _check_cell(
    map_: GridMap | TileMap, size: float, least: float, cure: str, livery: Livery
) -> None:
    if size < least:
        message = (
            f"A cell of {map_.cell} has no room for its label on {livery.studio.subject}. "
            f"{cure}: {least:g}mm or more."
        )
        raise refusal("bad-value", message, map_.cell, livery.studio)


def _overlay(
    survey: Survey,
    terrain: Grid | Tiles,
    tile: int,
    standing: dict[Point, list[Landmark]],
    labels: list[Group],
    stock: Stock,
    livery: Livery,
) -> Piece:
    """Lines and labels on no ground, so that the board shows through and little ink is used."""
    lattice, studio = terrain.lattice, livery.studio
    extent, boundary = lattice.extent(terrain.cells), lattice.boundary(terrain.cells)
    if max(extent) > LONGEST_SIDE:
        message = (
            f"The overlay of {studio.subject} would be {max(extent) / 1000:.1f} m long, and the "
            f"most is {LONGEST_SIDE / 1000:g} m. Use fewer or smaller cells, or 'overlay: none'."
        )
        raise refusal("too-big", message, None, studio)
    shapes: list[Shape] = [
        Path(lattice.lines(terrain.cells), stroke=Stroke(livery.strong, 0.25, rounded=True)),
        Path(boundary, stroke=Stroke(livery.strong, 0.6, rounded=True)),
    ]
    for area in survey.areas:
        cells = [cell.pair for cell in area.cells if cell.tile == tile]
        shapes += _zone(area, cells, terrain, standing, livery)
    for centre, landmarks in standing.items():
        shapes += _landmarks(landmarks, centre, lattice.size, livery)
    centres = map(lattice.centre, terrain.cells)
    x, y = next((c for c in centres if c not in standing), lattice.centre(terrain.cells[0]))
    piece = livery.piece(
        livery.entry.id,
        "overlay",
        extent,
        [*shapes, *labels],
        (x, y + lattice.size * 0.08),
        # A tile is cut to its shape, to lie beside its neighbours.
        outline=boundary if isinstance(terrain, Tiles) else None,
        stock=stock,
    )
    return replace(piece, splits=True)


def _zone(
    area: Area,
    cells: list[Pair],
    terrain: Grid | Tiles,
    standing: dict[Point, list[Landmark]],
    livery: Livery,
) -> Iterator[Shape]:
    """A broken ring inside each of its cells, and its name in the first that is free."""
    lattice, colour = terrain.lattice, readable(area.colour)
    size, dashes = lattice.size, _DASHES[area.hatch % len(_DASHES)]
    x, y = lattice.centre((0, 0))
    inward = translation(-x, -y).then(scaling(0.92 - 0.05 * (area.hatch % 3)))
    stroke = Stroke(colour, min(0.7, size / 40), tuple(n * size / 38 for n in dashes), rounded=True)
    ring = Group((Path(transformed(lattice.outline((0, 0)), inward), stroke=stroke),), shared=True)
    centres = [lattice.centre(cell) for cell in cells]
    for centre in centres:
        yield Group((ring,), translation(*centre))
    free = [centre for centre in centres if centre not in standing]
    for centre in free if isinstance(terrain, Tiles) else free[:1]:
        yield from _caption(area.zone.title, centre, size, colour, livery)


def _landmarks(
    landmarks: list[Landmark], centre: Point, size: float, livery: Livery
) -> Iterator[Shape]:
    middle = centre[0], centre[1] + size * 0.01
    spots = huddle(middle, len(landmarks), size * 0.38)
    for landmark, (spot, each) in zip(landmarks, spots, strict=True):
        colour, box = readable(landmark.colour), Box.around(spot, each * 0.72)
        yield Path(circle(spot, each * 0.48), stroke=Stroke(colour, each / 28))
        yield livery.studio.icon(landmark.icon, box, colour)
        if landmark.label and landmark.icon:
            box = Box.around((spot[0] + each * 0.66, spot[1] + each * 0.35), max(each, 12), each)
            yield livery.heading(landmark.label, box, max(6, each * 0.8), colour)
        elif landmark.label:
            box = Box.around(spot, each * 0.8 if each > 12 else 12, max(each, 3))
            yield livery.heading(landmark.label, box, max(6, each * 1.9), colour)
    names = "\n".join(landmark.title for landmark in landmarks if landmark.title)
    yield from _caption(names, centre, size, livery.ink, livery)


def _caption(text: str, centre: Point, size: float, colour: str, livery: Livery) -> Iterator[Shape]:
    """A name at the foot of a cell, if there is room; the diagram's key has every name."""
    box = Box.around((centre[0], centre[1] + size * 0.315), size * 0.62, size * 0.225)
    setting = set_text(markup.bold(text), box, livery.style(max(6, size * 0.2), colour))
    if text and setting.fits:
        yield livery.studio.accept(setting, text)
