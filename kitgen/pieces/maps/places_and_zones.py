"""Places and zones as they look on a small map, and the key that explains them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, hypot, sqrt
from typing import NamedTuple

from kitgen.drawing.colours import WHITE, readable, text_on, tint
from kitgen.drawing.geometry import Box, Point, rotation, scaling, translation
from kitgen.drawing.outlines import (
    Outline,
    bounds,
    circle,
    combined,
    polyline,
    rectangle,
    transformed,
)
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.layout.fields import Item
from kitgen.pieces.maps.addresses import Tabletop
from kitgen.pieces.maps.resolved_map import ResolvedMap, ResolvedPlace, ResolvedZone
from kitgen.pieces.panels import SizedDrawing, in_rows
from kitgen.pieces.piece_style import PieceStyle

DASHES = ((0.06, 0.04), (0.003, 0.04), (), (0.1, 0.035, 0.003, 0.035))  # Of zones, in cells.
_HATCHES = ((45,), (), (135,), (45, 135), (90,), (0,), (0, 90))
_MOST_ADDRESSES = 10
_SWATCH = 5.4


class KeyEntry(NamedTuple):
    """One line of a map's key: a sample of something on the map, its name, and a note."""

    swatch: Group
    title: str
    detail: str


def badge(place: ResolvedPlace, centre: Point, size: float, style: PieceStyle) -> Group:
    """A disc with the place's icon, and its label on a tag; or with the label alone."""
    strong = readable(place.colour)
    fill, ink = (WHITE, strong) if place.hollow else (place.colour, text_on(place.colour))
    edge = Stroke(strong, size / 14) if place.hollow else Stroke(WHITE, size / 22)
    shapes: list[Shape] = [
        Path(circle(centre, size / 2 - edge.width / 2), fill, edge),
        style.context.icon(place.icon, Box.around(centre, size * 0.66), ink),
    ]
    if place.label:
        corner = centre[0] + size * 0.4, centre[1] - size * 0.36
        shapes.append(_tag(place, corner if place.icon else centre, size, ink, style))
    return Group(tuple(shapes))


def _tag(place: ResolvedPlace, centre: Point, size: float, ink: str, style: PieceStyle) -> Group:
    points = max(6, size * (1 if place.icon else min(1.6, 3 / len(place.label))))
    room = Box.around(centre, max(2 * size, 16), points * 0.5)
    face = style.context.theme.heading
    width = set_text(place.label, room, TextStyle(face, points, min_size=6)).width
    if not place.icon and width < size * 0.8:
        return style.heading(place.label, room, points, ink)
    plate = Box.around(centre, max(width + 1, room.height), room.height)
    ground = Path(rectangle(plate, room.height / 2), WHITE, Stroke(style.ink, 0.2))
    return Group((ground, style.heading(place.label, room, points, style.ink)))


def cluster(
    places: Sequence[ResolvedPlace], centre: Point, size: float
) -> Iterator[tuple[ResolvedPlace, Point, float]]:
    """Each place's centre and size, where several badges share the room of one."""
    count, across = len(places), ceil(sqrt(len(places)))
    each = size if count == 1 else size * 1.45 / across
    for index, place in enumerate(places):
        row, column = divmod(index, across)
        x, y = column - (across - 1) / 2, row - (ceil(count / across) - 1) / 2
        yield place, (centre[0] + x * each, centre[1] + y * each), each


def places_by_point(resolved: ResolvedMap, tile: int) -> dict[Point, list[ResolvedPlace]]:
    standing = defaultdict(list)
    for place in resolved.places:
        for spot in dict.fromkeys(place.spots):
            if spot.tile == tile:
                standing[spot.point].append(place)
    return dict(standing)


def _hatched(area: ResolvedZone, outline: Outline) -> Group:
    box, colour = bounds(outline), readable(area.colour)
    reach, gap = hypot(box.width, box.height) / 2, 1.3 + 0.7 * (area.hatch // len(_HATCHES))
    steps = range(-ceil(reach / gap), ceil(reach / gap) + 1)
    lines = combined(polyline((n * gap, -reach), (n * gap, reach)) for n in steps)
    upright = (Path(lines, stroke=Stroke(tint(colour, 0.55), 0.15)),)
    turns = map(rotation, _HATCHES[area.hatch % len(_HATCHES)])
    hatching = tuple(Group(upright, turn.then(translation(*box.centre))) for turn in turns)
    edge = Path(outline, stroke=Stroke(colour, 0.4, rounded=True))
    return Group((Path(outline, tint(area.colour, 0.76)), Group(hatching, clip=outline), edge))


def outlined(area: ResolvedZone, outline: Outline, size: float) -> Group:
    """A zone as a dashed band inside its edge, which leaves the terrain to be seen."""
    dashes = tuple(3 * share * size for share in DASHES[area.hatch % len(DASHES)])
    band = Stroke(tint(area.colour, 0.55), size * 0.2, rounded=True)
    dashed = Stroke(
        readable(area.colour), size * 0.11, tuple(max(each, size / 25) for each in dashes)
    )
    wash = Group((Path(outline, stroke=band),), role="decoration")
    return Group((wash, Group((Path(outline, stroke=dashed),), role="solid")), clip=outline)


def _small_zone(resolved: ResolvedMap, area: ResolvedZone, outline: Outline) -> Group:
    return outlined(area, outline, 7) if resolved.landscape else _hatched(area, outline)


def small_zones(resolved: ResolvedMap, tile: int, scale: float) -> list[Shape]:
    return [
        _small_zone(resolved, area, transformed(area.outlines[tile], scaling(scale)))
        for area in resolved.zones
        if tile in area.outlines
    ]


def small_places(
    resolved: ResolvedMap, tile: int, scale: float, size: float, style: PieceStyle, drop: float = 0
) -> list[Shape]:
    return [
        badge(place, centre, each, style)
        for (x, y), here in places_by_point(resolved, tile).items()
        for place, centre, each in cluster(here, (x * scale, y * scale + drop), size)
    ]


def key_rows(
    resolved: ResolvedMap, width: float, columns: int, style: PieceStyle, swatch: float = _SWATCH
) -> list[Item]:
    """The key, a row at a time. Only one with larger swatches gives the terrain's effects."""
    entries = list(_entries(resolved, swatch, style))
    if resolved.landscape:
        from kitgen.pieces.maps.terrain.legend import legend_entries

        entries[:0] = (
            entry if swatch > _SWATCH else entry._replace(detail="")
            for entry in legend_entries(resolved.landscape, swatch, style.context)
        )
    lines = [_line(entry, width / columns - 1, swatch, style) for entry in entries]
    return in_rows(lines, width, columns)


def _line(entry: KeyEntry, width: float, swatch: float, style: PieceStyle) -> SizedDrawing:
    left = swatch + 2.2
    title = style.depth(entry.title, width - left, 8)
    detail = style.depth(entry.detail, width - left, 7)
    top = max(0, swatch - title - detail) / 2
    shapes = [
        entry.swatch,
        style.body(entry.title, Box(left, top, width - left, title), 8, align="start"),
    ]
    if entry.detail:
        box = Box(left, top + title, width - left, detail)
        shapes.append(style.body(entry.detail, box, 7, tint(style.ink, 0.25), "start"))
    return SizedDrawing(Group(tuple(shapes)), max(swatch, title + detail) + 1)


def _entries(resolved: ResolvedMap, side: float, style: PieceStyle) -> Iterator[KeyEntry]:
    box, words = Box(0, 0, side, side), style.context.words
    for place in resolved.places:
        swatch, title = badge(place, box.centre, min(side, 7), style), place.title
        if len(place.addresses) > _MOST_ADDRESSES or (len(place.spots) > 1 and not place.addresses):
            yield KeyEntry(swatch, words("maps.several", title=title, number=len(place.spots)), "")
        else:
            yield KeyEntry(swatch, title, words("common.comma").join(place.addresses))
    for hatch in dict.fromkeys(area.hatch for area in resolved.zones):
        alike = [area for area in resolved.zones if area.hatch == hatch]
        detail = _extent(alike[0], resolved, style) if len(alike) == 1 else ""
        swatch = _small_zone(resolved, alike[0], rectangle(box.inset(0.3)))
        yield KeyEntry(swatch, alike[0].zone.title, detail)


def _extent(area: ResolvedZone, resolved: ResolvedMap, style: PieceStyle) -> str:
    context, surface, zone = style.context, resolved.surface, area.zone
    if isinstance(surface, Tabletop):
        box = bounds(area.outlines[0])
        across, down = (surface.unit.written(side, context) for side in (box.width, box.height))
        return context.words("maps.by", across=across, down=down)
    if not zone.cells:
        first, last = (surface.address(surface.find(corner)) for corner in (zone.from_, zone.to))
        return context.words("maps.between", first=first, last=last)
    if len(area.cells) > _MOST_ADDRESSES:
        return ""
    return context.words("common.comma").join(map(surface.address, area.cells))
