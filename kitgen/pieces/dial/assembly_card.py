"""A small card that shows how to put the dial together."""

from collections.abc import Iterator

from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box, Point, Transform, polar, rotation, scaling, translation
from kitgen.drawing.outlines import circle, polyline, rectangle, transformed
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.dial.discs import notched
from kitgen.pieces.dial.effect_lanes import START_COLOUR
from kitgen.pieces.dial.rings import Rings
from kitgen.pieces.panels import SizedDrawing, in_rows, panels
from kitgen.pieces.piece_style import PieceStyle

_WIDTH, _PICTURE = 88.0, 23.0
_BRASS = "#d9a62e"
# The pictures are of a plain dial, whose parts stay clear at this size.
_MODEL = Rings(slots=9, lanes=2, diameter=94, symbol=8)


def assembly_card(style: PieceStyle) -> list[Piece]:
    words, each = style.context.words, _WIDTH / 3
    steps = []
    for number, (key, picture) in enumerate((("cut", _cut), ("pin", _pin), ("start", _start)), 1):
        text = words(f"dial.{key}")
        box = Box(0.8, _PICTURE + 1, each - 1.6, style.depth(text, each - 1.6, 8))
        shapes = (
            Group(tuple(picture(style)), translation(each / 2, _PICTURE / 2)),
            Path(circle((2.2, 2), 2.1), style.colour),
            style.heading(str(number), Box.around((2.2, 2), 5), 8, style.reversed),
            style.body(text, box, 8),
        )
        steps.append(SizedDrawing(Group(shapes), box.bottom + 1.2))
    title = words("dial.assembly")
    return panels(
        in_rows(steps, _WIDTH, 3), _WIDTH, style, id_="assembly", kind=PieceKind.CHART, title=title
    )


def _placed(centre: Point, diameter: float, squash: float = 1) -> Transform:
    to_origin = translation(-_MODEL.radius, -_MODEL.radius)
    scale = scaling(diameter / _MODEL.diameter).then(Transform(d=squash))
    return to_origin.then(scale).then(translation(*centre))


def _disc(place: Transform, style: PieceStyle) -> Iterator[Shape]:
    edge, centre = Stroke(style.strong, 0.2), _MODEL.centre
    yield Path(transformed(circle(centre, _MODEL.radius), place), style.pale, edge)
    for slot in range(1, _MODEL.slots + 1):
        turn = rotation(_MODEL.bearing(slot), centre).then(place)
        yield Path(transformed(_MODEL.wedge(_MODEL.inner, _MODEL.outer), turn), WHITE, edge)
    yield Path(transformed(circle(centre, 4), place), WHITE, edge)


def _cover(place: Transform, style: PieceStyle) -> Path:
    cut = Stroke(style.ink, 0.2)
    outline = notched(_MODEL) + _MODEL.window + circle(_MODEL.centre, 4)
    return Path(transformed(outline, place), tint(style.colour, 0.25), cut, even_odd=True)


def _cut(style: PieceStyle) -> Iterator[Shape]:
    yield from _disc(_placed((-4.5, 3.5), 15), style)
    place = _placed((4, -3), 16)
    yield Path(transformed(notched(_MODEL), place), WHITE, Stroke(WHITE, 1.2))
    yield _cover(place, style)


def _pin(style: PieceStyle) -> Iterator[Shape]:
    """From the side: the fastener above the cover, and the cover above the disc."""
    axis = Stroke(style.ink, 0.2, (0.6, 0.5))
    yield from _disc(_placed((0, 7), 22, 0.38), style)
    yield Path(polyline((0, 0), (0, 7)), stroke=axis)
    yield _cover(_placed((0, 0), 22, 0.38), style)
    edge = Stroke(style.ink, 0.2)
    for leg in (-0.6, 0):
        yield Path(rectangle(Box(leg, -9.6, 0.6, 7.6 + leg), 0.3), _BRASS, edge)
    yield Path(rectangle(Box(-2.6, -11, 5.2, 1.7), 0.85), _BRASS, edge)


def _start(style: PieceStyle) -> Iterator[Shape]:
    place = _placed((0, 0), 22)
    yield from _disc(place, style)
    line = Path(transformed(_MODEL.side(-1), place), stroke=Stroke(START_COLOUR, 1.3))
    yield Group((line,), role="solid")
    number = Box.around(place.apply(polar(_MODEL.centre, 33, 1)), 4)
    yield style.heading("1", number, 8, style.strong)
    yield _cover(place, style)
    yield Path(circle((0, 0), 1.5), _BRASS, Stroke(style.ink, 0.2))
