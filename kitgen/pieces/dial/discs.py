"""A dial's two discs: the lower bears the slots, and the cover's window shows one of them."""

from collections.abc import Iterator
from math import ceil, degrees

from kitgen.drawing.colours import WHITE, mix, tint
from kitgen.drawing.geometry import Box, polar, rotation
from kitgen.drawing.outlines import (
    Outline,
    arc,
    circle,
    combined,
    joined,
    polyline,
    rectangle,
    regular,
    sector,
)
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.dial.effect_lanes import START_COLOUR, STOP_COLOUR, PlacedEffect
from kitgen.pieces.dial.legend import BORDER, fit_legend, foot_of, legend_entry
from kitgen.pieces.dial.rings import HUB, LINE, RIM, Rings
from kitgen.pieces.piece_style import PieceStyle, ground
from kitgen.scenario.model.dials import Dial

_NOTCH_DEPTH = RIM - 0.8
_NOTCH_LENGTH = 26.0
_RAYS = range(15, 360, 30)  # Their bearings.


def disc(
    dial: Dial, effects: list[PlacedEffect], rings: Rings, hole: float, style: PieceStyle
) -> Piece:
    centre, size = rings.centre, (rings.diameter, rings.diameter)
    count = round(rings.diameter * 1.3)
    ribs = combined(
        polyline(polar(centre, rings.outer + 1, at), polar(centre, rings.radius + BLEED, at))
        for at in (360 * rib / count for rib in range(count))
    )
    shapes: list[Shape] = [
        ground(size, style.pale),
        Path(ribs, stroke=Stroke(tint(style.strong, 0.4), 0.45)),
    ]
    for slot in range(1, dial.slots + 1):
        turn = rotation(rings.bearing(slot), centre)
        shapes.append(Group(tuple(_slot(slot, effects, rings, style)), turn))
    shapes.append(start_line(rings.side(-1)))
    if dial.at_end == "stop":
        turn = rotation(rings.bearing(dial.slots), centre)
        shapes.append(Group((stop_line(rings.side(1)),), turn))
    shapes.append(rings.hub(hole, style.ink))
    return style.piece(
        "disc",
        PieceKind.DIAL,
        size,
        shapes,
        polar(centre, HUB + 2, 180),
        label=style.context.words("dial.disc", title=dial.title),
        outline=circle(centre, rings.radius),
        holes=(circle(centre, hole / 2),),
    )


def start_line(line: Outline) -> Group:
    return Group((Path(line, stroke=Stroke(START_COLOUR, LINE)),), role="solid")


def stop_line(line: Outline) -> Group:
    """The line after the last slot. It is barred, to differ from the start line in grey."""
    bars = Path(line, stroke=Stroke(WHITE, LINE, (0.5, 1.9)))
    return Group((Path(line, stroke=Stroke(STOP_COLOUR, LINE)), bars), role="solid")


def _slot(
    slot: int, effects: list[PlacedEffect], rings: Rings, style: PieceStyle
) -> Iterator[Shape]:
    """One slot, as the window shows it."""
    whole, depth = rings.wedge(rings.inner, rings.outer), rings.outer - rings.numbers
    yield Path(whole, WHITE)
    box = rings.upright(rings.numbers + depth / 2, 3 * depth, depth + 1)
    yield style.heading(str(slot), box, rings.symbol * 2.5, style.strong)
    for effect in effects:
        if slot in effect.slots:
            lane = rings.wedge(rings.lane(effect.lane + 0.5), rings.lane(effect.lane - 0.5))
            yield Group((Path(lane, tint(effect.symbol.colour, 0.8)),), role="decoration")
            yield effect.symbol.draw(rings.upright(rings.lane(effect.lane), rings.symbol))
    yield Path(whole, stroke=Stroke(style.strong, 0.25, rounded=True))


def cover(effects: list[PlacedEffect], rings: Rings, hole: float, style: PieceStyle) -> Piece:
    (x, y), radius, context = rings.centre, rings.radius, style.context
    size = rings.diameter, rings.diameter
    rays = combined(sector((x, y), HUB, radius + BLEED, at - 7.5, at + 7.5) for at in _RAYS)
    foot = foot_of(radius)
    title = Box(x - radius * 0.74, y + HUB + 0.5, radius * 1.48, foot - HUB - 1)
    icons = (Box.around(polar((x, y), radius * 0.6, side), radius * 0.34) for side in (-52, 52))
    shapes: list[Shape] = [
        ground(size, style.colour),
        Group((Path(rays, mix(style.colour, WHITE, 0.09)),), role="decoration"),
        *(context.icon(style.entry.icon, box, style.reversed) for box in icons),
        style.heading(style.entry.title, title, radius * 0.46, style.reversed),
        *_legend(effects, rings, style),
        *_arrow(rings, style),
        Path(rings.window, WHITE, Stroke(WHITE, 1.6, rounded=True)),
        Path(rings.window, stroke=Stroke(style.ink, 0.2)),
        _cut_out(rings, style),
        rings.hub(hole, style.ink),
    ]
    return style.piece(
        "cover",
        PieceKind.DIAL,
        size,
        shapes,
        polar(rings.centre, radius - 6, 270),
        label=context.words("dial.cover", title=style.entry.title),
        outline=notched(rings),
        holes=(rings.window, circle(rings.centre, hole / 2)),
    )


def notched(rings: Rings) -> Outline:
    """A circle with a notch on the right, no deeper than the disc's rim."""
    mouth = _notch_angle(rings)
    return joined(
        arc(rings.centre, rings.radius, 90 + mouth, 450 - mouth),
        arc(rings.centre, rings.radius - _NOTCH_DEPTH, 90 - mouth * 0.7, 90 + mouth * 0.7),
    )


def _notch_angle(rings: Rings) -> float:
    return min(20, degrees(_NOTCH_LENGTH / 2 / rings.radius))


def _cut_out(rings: Rings, style: PieceStyle) -> Group:
    """A hatching on the window, to show that it is waste."""
    tops = range(0, 2 * ceil(rings.diameter), 2)
    hatching = combined(polyline((x, 0), (x - rings.radius, rings.radius)) for x in tops)
    return Group((Path(hatching, stroke=Stroke(style.ink, 0.1)),), clip=rings.window)


def _arrow(rings: Rings, style: PieceStyle) -> Iterator[Shape]:
    """The arrow beside the notch, which shows that the disc turns anticlockwise."""
    radius, sweep = rings.radius - RIM - 2.2, _notch_angle(rings) * 0.6
    yield Path(
        arc(rings.centre, radius, 90 + sweep, 90 - sweep), stroke=Stroke(style.reversed, 0.8)
    )
    tip = polar(rings.centre, radius, 90 - sweep)
    yield Group((Path(regular(tip, 2, 3, -sweep), style.reversed),), role="icon")
    right = rings.radius + radius - 2
    room = min(20, radius - HUB - 3)
    box = Box(right - room, rings.radius - 3, room, 6)
    yield style.heading(style.context.words("dial.turn"), box, 9, style.reversed, "end")


def _legend(effects: list[PlacedEffect], rings: Rings, style: PieceStyle) -> Iterator[Shape]:
    """The key or, with no room for it, a word on where to find it."""
    if not effects:
        return
    x, y = rings.centre
    foot = Box(0, y + foot_of(rings.radius), rings.diameter, rings.radius)
    yield Group(
        (Path(circle(rings.centre, rings.radius - BORDER), style.paper),), clip=rectangle(foot)
    )
    legend = fit_legend(effects, rings.radius, style)
    if legend is None:
        note = style.context.words("dial.no_legend" if rings.lanes else "dial.no_symbols")
        room = Box(x - rings.radius / 2, foot.y + 1, rings.radius, rings.radius * 0.8 - foot.y + y)
        yield style.body(note, room, rings.radius / 4)
        return
    rows = ceil(len(effects) / legend.columns)
    left = x - (legend.width * ceil(len(effects) / rows) - 2) / 2
    for index, effect in enumerate(effects):
        column, row = divmod(index, rows)
        top = y + legend.top + row * legend.pitch
        yield legend_entry(
            effect, Box(left + column * legend.width, top, legend.width, legend.pitch), style
        )
