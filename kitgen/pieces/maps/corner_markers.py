"""Markers for the four corners of a zone of squares."""

from kitgen.drawing.colours import text_on
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import combined, polygon, polyline, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Path, Shape, Stroke
from kitgen.pieces.lengths_and_counts import length_within
from kitgen.pieces.maps.resolved_map import ResolvedZone
from kitgen.pieces.piece_style import PieceStyle, ground
from kitgen.scenario.model.maps import GridMap


def corner_markers(map_: GridMap, zone: ResolvedZone, id_: str, style: PieceStyle) -> list[Piece]:
    """Each covers a corner square, with a post at the zone's corner and ropes along its edges."""
    side = length_within("cell, to have corner markers,", map_.cell, 18, 190, style.context)
    edge, ink = max(3.6, side * 0.17), text_on(zone.colour)
    far = side + 4
    band = polygon([(-4, -4), (far, -4), (far, edge), (edge, edge), (edge, far), (-4, far)])
    ropes = combined(polyline((far, at), (at, at), (at, far)) for at in (edge * 0.35, edge * 0.7))
    inside = Box(edge, edge, side - edge, side - edge).inset(1.6)
    name = inside
    shapes: list[Shape] = [
        ground((side, side), style.paper),
        Path(band, zone.colour),
        Path(ropes, stroke=Stroke(ink, edge / 14)),
        Path(rectangle(Box(-4, -4, edge + 5, edge + 5), 1), style.colour, Stroke(style.paper, 0.3)),
    ]
    if map_.icon and side >= 25:
        icon = Box.around((inside.centre[0], inside.y + inside.height * 0.34), inside.width * 0.6)
        shapes.append(style.context.icon(map_.icon, icon, style.strong))
        name = Box(inside.x, icon.bottom, inside.width, inside.bottom - icon.bottom)
    shapes.append(style.heading(zone.zone.title, name, max(7, side * 0.32), style.strong))
    mark = side - 3.2, edge / 2
    return [
        style.piece(id_, PieceKind.CORNER, (side, side), shapes, mark, label=zone.zone.title)
    ] * 4
