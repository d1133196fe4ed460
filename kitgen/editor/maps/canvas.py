"""A map as the page lays it out: its printed picture, and where each address lies on that."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import ceil, floor, sqrt

from kitgen.drawing.geometry import Box, Point, Transform, scaling, translation
from kitgen.drawing.shapes import Group, Shape
from kitgen.pieces.maps.addresses import Cell, Grid, Tabletop, Tiles
from kitgen.pieces.maps.diagram import table_plan
from kitgen.pieces.maps.lattice import SIDE_NAMES, Lattice
from kitgen.pieces.maps.overlay import grid_overlay, tile_overlays
from kitgen.pieces.maps.places_and_zones import small_places
from kitgen.pieces.maps.resolved_map import ResolvedMap, resolve_map
from kitgen.pieces.maps.terrain.board import MARGIN, board
from kitgen.pieces.maps.terrain.curves import between
from kitgen.pieces.maps.terrain.routes import find_stop
from kitgen.pieces.maps.thumbnails import thumbnail
from kitgen.pieces.piece_style import PieceStyle
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap, TileMap

_TABLE_SIDE = 130.0  # A table is drawn about as large as on the cover.
_TABLE_STEPS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_STEPS = 100


class MapCanvas:
    """A map, in millimetres from its grid's top left. Raises KitError if nothing can be drawn."""

    def __init__(self, map_: AnyMap, context: RenderContext) -> None:
        self.map, self.style = map_, PieceStyle.of(map_, context)
        self.resolved: ResolvedMap = resolve_map(map_, context)
        surface = self.surface = self.resolved.surface
        if isinstance(surface, Tabletop):
            self.scale = _TABLE_SIDE / max(surface.size)
            self.extent: Point = surface.size[0] * self.scale, surface.size[1] * self.scale
        else:
            cells = _whole(surface).cells
            self.scale, self.extent = 1.0, surface.lattice.extent(cells)
        self.tiles = range(1, surface.count + 1) if isinstance(surface, Tiles) else range(1)
        self._across = min(len(self.tiles), ceil(sqrt(len(self.tiles) * 1.3)))

    def placing(self, tile: int) -> Transform:
        """From true size on a tile to the canvas."""
        row, column = divmod(max(0, tile - 1), self._across)
        x, y = column * self.extent[0] * 1.08, row * self.extent[1] * 1.08
        return scaling(self.scale).then(translation(x, y))

    def point(self, address: str) -> Point:
        """The middle of a cell, or on a grid of a side. Raises AddressError."""
        surface = self.surface
        if isinstance(surface, Tabletop):
            return self.placing(0).apply(surface.find(address))
        if isinstance(surface, Grid):
            cell, beyond = find_stop(surface, address)
            return between(surface.lattice.centre(cell), surface.lattice.centre(beyond or cell))
        return self.centre(surface.find(address))

    def centre(self, cell: Cell) -> Point:
        assert not isinstance(self.surface, Tabletop)
        return self.placing(cell.tile).apply(self.surface.lattice.centre(cell.pair))

    def picture(self) -> tuple[Group, Box]:
        """The map as it prints, or more plainly if it can't be printed; and its box."""
        surface, box = self.surface, Box(0, 0, *self.extent)
        if isinstance(surface, Tabletop):
            return Group(tuple(table_plan(self.resolved, surface, box, self.style))), box.inset(-9)
        whole = Box.holding([box.under(self.placing(tile)) for tile in self.tiles]).inset(-MARGIN)
        with suppress(KitError):
            return self._printed(whole)
        size, tiles = surface.lattice.size, []
        for tile in self.tiles:
            shapes: list[Shape] = [*thumbnail(self.resolved, tile, size, self.style)]
            shapes += small_places(self.resolved, tile, 1, size * 0.6, self.style)
            tiles.append(Group(tuple(shapes), self.placing(tile)))
        return Group(tuple(tiles)), whole

    def _printed(self, whole: Box) -> tuple[Group, Box]:
        map_, resolved, surface, style = self.map, self.resolved, self.surface, self.style
        if isinstance(map_, TileMap) and isinstance(surface, Tiles):
            overlays = enumerate(tile_overlays(map_, resolved, surface, "card", style), 1)
            return Group(tuple(Group((p.front,), self.placing(n)) for n, p in overlays)), whole
        assert isinstance(map_, GridMap) and isinstance(surface, Grid)
        if not resolved.landscape:
            return grid_overlay(map_, resolved, surface, "card", style).front, whole
        piece = board(map_, resolved, resolved.landscape, "card", style)
        left = (surface.lattice.extent(surface.cells)[0] - piece.width) / 2
        printed = Box(left, -MARGIN, piece.width, piece.height)
        return Group((piece.front,), translation(left, -MARGIN)), Box.holding([printed, whole])

    def cells(self) -> Json:
        """Every cell, even a missing one. A table's are the points to which things snap.

        All have the same `corners` about their middles, and `beside` gives the position in the
        list of the cell across each of the `sides`, or -1.
        """
        surface = self.surface
        if isinstance(surface, Tabletop):
            longest = max(surface.size) / surface.unit.mm
            step = next((s for s in _TABLE_STEPS if longest / s < _MOST_STEPS * min(s, 1)), 1000)
            lattice = Lattice("squares", step * surface.unit.mm * self.scale)
            cells = [*_table_points(surface, step, lattice.size)]
        else:
            lattice, cells = surface.lattice, [*self._cells(_whole(surface))]
        x, y = lattice.centre((0, 0))
        return {
            "size": lattice.size,
            "corners": [{"x": a - x, "y": b - y} for a, b in lattice.corners((0, 0))],
            "sides": SIDE_NAMES[lattice.pattern],
            "cells": cells,
        }

    def _cells(self, surface: Grid | Tiles) -> Iterator[Json]:
        every = [Cell(tile, *pair) for tile in self.tiles for pair in surface.cells]
        numbers = {cell: number for number, cell in enumerate(every)}
        columns, rows = (1 + max(each) for each in zip(*surface.cells, strict=True))
        for cell in every:
            down, across = divmod(max(0, cell.tile - 1), self._across)
            beside = (Cell(cell.tile, *pair) for pair in surface.lattice.neighbours(cell.pair))
            yield point_json(self.centre(cell)) | {
                "address": surface.address(cell),
                "tile": cell.tile,
                "column": across * columns + cell.column,
                "row": down * rows + cell.row,
                "beside": [numbers.get(other, -1) for other in beside],
            }


def point_json(point: Point) -> Json:
    return {"x": round(point[0], 2), "y": round(point[1], 2)}


def _whole(surface: Grid | Tiles) -> Grid | Tiles:
    return replace(surface, missing=frozenset()) if isinstance(surface, Grid) else surface


def _table_points(table: Tabletop, step: float, pitch: float) -> Iterator[Json]:
    columns, rows = (floor(side / table.unit.mm / step + 1e-6) + 1 for side in table.size)
    for column in range(columns):
        for row in range(rows):
            about = {"tile": 0, "column": column, "row": row, "beside": []}
            address = f"{column * step:g}:{row * step:g}"
            yield point_json((column * pitch, row * pitch)) | about | {"address": address}
