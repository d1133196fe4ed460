"""A disc that turns a die roll into a direction. It is numbered like a clock."""

from math import ceil, pi

from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box, polar
from kitgen.drawing.outlines import circle, crosshair, polygon, sector
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.lengths_and_counts import check_count, length_within
from kitgen.pieces.piece_style import PAGE_WIDTH, PieceStyle, ground
from kitgen.scenario.model.aids import Scatter

MOST_DIRECTIONS = 100
_ARC = 4.6  # The least room along the ring for each number.


def scatter(aid: Scatter, style: PieceStyle) -> Piece:
    context, count = style.context, aid.directions
    check_count("directions", count, 2, MOST_DIRECTIONS, context)
    least = max(40, ceil(count * _ARC / pi + 20))
    size = length_within(f"size, for {count} directions,", aid.size, least, PAGE_WIDTH, context)
    radius = size / 2
    centre, ring = (radius, radius), min(9.5, radius * 0.27)
    rim = min(6.0, radius * 0.19)
    outer, inner = radius - rim, radius - rim - ring
    room = min(ring, 2 * pi * (inner + ring / 2) / count)
    shapes: list[Shape] = [ground((size, size), style.colour), Path(circle(centre, outer), WHITE)]
    for number in range(1, count + 1):
        bearing, half = 360 * number / count, 180 / count
        fill = style.pale if number % 2 else WHITE
        wedge = sector(centre, inner, outer, bearing - half, bearing + half)
        base, spread = polar(centre, outer - 0.1, bearing), min(2.2, room * 0.36)
        tip = polar(centre, radius - 0.8, bearing)
        arrow = polygon([polar(base, spread, bearing - 90), tip, polar(base, spread, bearing + 90)])
        box = Box.around(polar(centre, inner + ring / 2, bearing), room)
        shapes += [
            Path(wedge, fill, Stroke(tint(style.strong, 0.5), 0.15)),
            Group((Path(arrow, style.reversed),), role="icon"),
            style.heading(str(number), box, max(7, room * 1.8), style.strong),
        ]
    shapes.append(Path(circle(centre, inner), style.paper, Stroke(style.strong, 0.4)))
    shapes += _middle(aid, Box.around(centre, 2 * inner), style)
    mark = polar(centre, inner - 2.2, 270)
    outline = circle(centre, radius)
    return style.piece(
        aid.id, PieceKind.TEMPLATE, (size, size), shapes, mark, outline=outline, can_be_square=True
    )


def _middle(aid: Scatter, hub: Box, style: PieceStyle) -> list[Shape]:
    """The title above the centre point and the note below it."""
    (x, y), radius = hub.centre, hub.width / 2
    text = aid.text or style.context.words("scatter.roll", sides=aid.directions)
    title = Box(x - radius * 0.72, y - radius * 0.7, radius * 1.44, radius * 0.46)
    note = title._replace(y=y + radius * 0.22, height=radius * 0.5)
    point = Box.around(hub.centre, radius * 0.42)
    cross = crosshair(hub.centre, point.width / 2)
    target = Path(cross + circle(hub.centre, radius * 0.11), stroke=Stroke(style.strong, 0.25))
    return [
        style.heading(aid.title, title, radius * 0.7, style.strong),
        style.context.icon(aid.icon, point, style.strong) if aid.icon else target,
        style.body(text, note, 8),
    ]
