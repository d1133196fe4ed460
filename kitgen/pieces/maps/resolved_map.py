"""Finds a map's places and zones on its surface, and reports each address that is off it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from kitgen import markup
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import Outline, bounds, polyline, rectangle
from kitgen.pieces.lengths_and_counts import check_count, refusal
from kitgen.pieces.maps.addresses import (
    MOST_CELLS,
    AddressError,
    Cell,
    Grid,
    Surface,
    Tabletop,
    Tiles,
    find_all,
    surface_of,
)
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap, TileMap, Zone
from kitgen.scenario.model.values import Text

if TYPE_CHECKING:
    from kitgen.pieces.maps.terrain.landscape import Landscape

MOST_FEATURES = 60
_ZONE_COLOURS = ("accent", "blue", "green", "purple", "brown", "grey")


class TilePoint(NamedTuple):
    """A point at true size, on one tile."""

    tile: int
    point: Point


@dataclass(frozen=True, eq=False)
class ResolvedPlace:
    """A place, with its addresses turned into points."""

    title: str
    colour: str
    icon: str
    label: str
    hollow: bool  # Drawn in outline, to differ from an earlier one with the same icon.
    spots: tuple[TilePoint, ...]
    addresses: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ResolvedZone:
    """A zone, with its addresses turned into outlines."""

    zone: Zone
    colour: str
    hatch: int  # Zones of one title and colour share a hatching, and a line of the key.
    outlines: Mapping[int, Outline]  # At true size, by tile.
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True, eq=False)
class ResolvedMap:
    """A map's surface, with its places and zones found on it."""

    surface: Surface
    places: tuple[ResolvedPlace, ...]
    zones: tuple[ResolvedZone, ...]
    landscape: "Landscape | None" = None


def resolve_map(map_: AnyMap, context: RenderContext) -> ResolvedMap:
    surface = surface_of(map_, context)
    check_count("places and zones", len(map_.places) + len(map_.zones), 0, MOST_FEATURES, context)
    if isinstance(map_, GridMap) and isinstance(surface, Grid):
        missing = frozenset(cell.pair for cell in find_all(map_.missing, surface.find, context))
        surface = replace(surface, missing=missing)
        if not surface.cells:
            message = f"Every cell of {context.subject} is missing. Leave at least one."
            raise refusal("bad-value", message, map_.missing[0], context)
    if isinstance(map_, TileMap) and isinstance(surface, Tiles):
        for tile, name in map_.names.items():
            try:
                surface.check_tile(tile)
            except AddressError as error:
                message = f"There is no tile {tile} to name. {error}"
                context.diagnostics.report(error.code, message, name)
    places = tuple(_places(map_, surface, context))
    zones = tuple(_zones(map_, surface, context))
    if isinstance(map_, GridMap) and isinstance(surface, Grid) and _has_landscape(map_):
        from kitgen.pieces.maps.terrain.landscape import resolve_landscape

        return ResolvedMap(surface, places, zones, resolve_landscape(map_, surface, context))
    return ResolvedMap(surface, places, zones)


def _has_landscape(map_: GridMap) -> bool:
    return any(
        (map_.grid, map_.from_, map_.sheet, map_.terrain, map_.lines, map_.names, map_.image)
    )


def _places(map_: AnyMap, surface: Surface, context: RenderContext) -> Iterable[ResolvedPlace]:
    seen: Counter[tuple[str, str]] = Counter()
    for place in map_.places:
        if not place.at_:
            message = f"'{place.title}' is nowhere. Give it an address."
            context.diagnostics.report("bad-value", message, place)
        if isinstance(surface, Tabletop):
            spots = [TilePoint(0, point) for point in find_all(place.at_, surface.find, context)]
            addresses = []
        else:
            cells = find_all(place.at_, surface.find, context)
            spots = [TilePoint(cell.tile, surface.lattice.centre(cell.pair)) for cell in cells]
            addresses = [surface.address(cell) for cell in cells]
        initial = Text(markup.plain(place.title)[:1].upper(), place.title.at)
        label: str = place.label or ("" if place.icon else initial)
        # Colour is never the only sign, so places that would look alike in grey are made to differ.
        alike = seen[place.icon, label]
        seen[place.icon, label] += 1
        if alike > 1 and not place.label:
            label += str(alike + 1)
        colour, hollow = context.colour(place.colour), alike % 2 == 1
        yield ResolvedPlace(
            place.title, colour, place.icon, label, hollow, (*spots,), (*addresses,)
        )


def _zones(map_: AnyMap, surface: Surface, context: RenderContext) -> Iterable[ResolvedZone]:
    hatches: dict[tuple[str, str], int] = {}
    covered = 0
    for zone in map_.zones:
        hatch = hatches.setdefault((zone.title, zone.colour), len(hatches))
        colour = context.colour(zone.colour, _ZONE_COLOURS[hatch % len(_ZONE_COLOURS)])
        if fault := _zone_fault(zone, map_):
            message = f"The zone '{markup.plain(zone.title)}' {fault}"
            context.diagnostics.report("bad-value", message, zone)
        elif isinstance(surface, Tabletop):
            if box := _between(zone, surface, context):
                yield ResolvedZone(zone, colour, hatch, {0: rectangle(box)})
        elif cells := _cells(zone, surface, context):
            covered += len(cells)
            check_count("cells in its zones", covered, 0, 2 * MOST_CELLS, context, zone)
            outlines = {
                tile: surface.lattice.boundary(cell.pair for cell in cells if cell.tile == tile)
                for tile in dict.fromkeys(cell.tile for cell in cells)
            }
            yield ResolvedZone(zone, colour, hatch, outlines, cells)


def _zone_fault(zone: Zone, map_: AnyMap) -> str:
    if map_.kind == "table" and zone.cells:
        return "is on an open table, which has no cells. Give it 'from' and 'to'."
    if bool(zone.from_) != bool(zone.to) or not (zone.to or zone.cells):
        return "needs both 'from' and 'to'" + ("." if map_.kind == "table" else ", or 'cells'.")
    if zone.corners and (map_.kind != "squares" or zone.cells):
        return "can have corner markers only on squares, with 'from' and 'to' and no 'cells'."
    return ""


def _between(zone: Zone, table: Tabletop, context: RenderContext) -> Box | None:
    corners = find_all((zone.from_, zone.to), table.find, context)
    if len(corners) < 2:
        return None
    box = bounds(polyline(*corners))
    if not (box.width and box.height):
        message = f"The zone '{zone.title}' has no area. Give it two opposite corners."
        context.diagnostics.report("bad-value", message, zone.to)
        return None
    return box


def _cells(zone: Zone, surface: Grid | Tiles, context: RenderContext) -> tuple[Cell, ...]:
    cells = []
    corners = find_all((zone.from_, zone.to) if zone.to else (), surface.find, context)
    if len(corners) == 2:
        (tile, other), (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        if tile != other:
            message = f"The zone '{zone.title}' crosses tiles. List its hexes under 'cells'."
            context.diagnostics.report("bad-value", message, zone.to)
        cells = [
            Cell(tile, column, row)
            for column, row in surface.cells
            if left <= column <= right and top <= row <= bottom
        ]
    return tuple(dict.fromkeys(cells + find_all(zone.cells, surface.find, context)))
