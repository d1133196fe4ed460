"""A part of a map, for a rulebook."""

from dataclasses import replace

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import bounds, polyline, rectangle
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.maps.addresses import AddressError, Grid, Tabletop, Tiles
from kitgen.pieces.maps.diagram import table_plan
from kitgen.pieces.maps.overlay import cell_numbers
from kitgen.pieces.maps.places_and_zones import small_places
from kitgen.pieces.maps.resolved_map import ResolvedMap, resolve_map
from kitgen.pieces.maps.thumbnails import hex_size, thumbnail, tile_blocks
from kitgen.pieces.piece_style import PieceStyle
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap, TileMap

_WIDTH = 80.0  # Of a part that has no true size on paper.


class MapExcerpts:
    """Parts of one map. A grid is drawn once, and so stored once, however many there are."""

    def __init__(self, map_: AnyMap, context: RenderContext) -> None:
        self._map, self._style = map_, PieceStyle.of(map_, context)
        self._resolved = resolve_map(map_, context)
        self._whole: Group | None = None

    def between(self, part: str) -> tuple[Group, float, float]:
        """`part` is two opposite corners, as in `C3-F6`, or a tile. Raises AddressError."""
        resolved, style, surface = self._resolved, self._style, self._resolved.surface
        if isinstance(surface, Tiles):
            return self._tile(part, surface)
        first, dash, last = part.partition("-")
        if not dash:
            raise AddressError("Give two opposite corners, with a dash between them.")
        if isinstance(surface, Tabletop):
            area = bounds(polyline(surface.find(first), surface.find(last)))
            if not (area.width and area.height):
                raise AddressError("Those corners are in line. Give two opposite ones.")
            scale = _WIDTH / max(area.width, area.height)
            whole = Box(0, 0, surface.size[0] * scale, surface.size[1] * scale)
            drawing = Group(tuple(table_plan(resolved, surface, whole, style)))
            return _cropped(drawing, Box(*(n * scale for n in area)), style)
        cells = [surface.find(corner).pair for corner in (first, last)]
        (left, right), (top, bottom) = map(sorted, zip(*cells, strict=True))
        # Neighbouring rows and columns of hexes are staggered.
        columns, rows = {left, min(left + 1, right), right}, {top, min(top + 1, bottom), bottom}
        area = Box.holding([bounds(surface.lattice.outline((x, y))) for x in columns for y in rows])
        assert isinstance(self._map, GridMap)
        self._whole = self._whole or _grid(self._map, resolved, surface, style)
        return _cropped(self._whole, area.inset(-1), style)

    def _tile(self, part: str, tiles: Tiles) -> tuple[Group, float, float]:
        if not (part.isdecimal() and len(part) < 9):
            raise AddressError("Give the number of one tile.")
        tiles.check_tile(int(part))
        assert isinstance(self._map, TileMap)
        size = hex_size(tiles, _WIDTH, 1)
        block = tile_blocks(self._map, self._resolved, size, _WIDTH, self._style)[int(part) - 1]
        return block.drawing, _WIDTH, block.height


def _grid(map_: GridMap, resolved: ResolvedMap, grid: Grid, style: PieceStyle) -> Group:
    """At true size, from the top left of its cells."""
    if resolved.landscape:
        from kitgen.pieces.maps.terrain.board import MARGIN, board

        bare = replace(map_, legend="separate")
        front = board(bare, resolved, resolved.landscape, "card", style).front
        return Group((front,), translation(-MARGIN, -MARGIN))
    size = grid.lattice.size
    shapes: list[Shape] = [*thumbnail(resolved, 0, size, style)]
    shapes += (number for _, number, _ in cell_numbers(map_, grid, lambda _: style.ink, style))
    return Group((*shapes, *small_places(resolved, 0, 1, size * 0.55, style)))


def _cropped(drawing: Group, area: Box, style: PieceStyle) -> tuple[Group, float, float]:
    frame = rectangle(area)
    shapes = Group((drawing,), clip=frame), Path(frame, stroke=Stroke(style.strong, 0.4))
    return Group(shapes, translation(-area.x, -area.y)), area.width, area.height
