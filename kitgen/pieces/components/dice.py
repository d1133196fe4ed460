"""Dice: a net to fold and glue, or a sticker for each face of a blank one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import atan2, degrees, dist
from pathlib import PurePath
from typing import NamedTuple

from kitgen.drawing.colours import text_on, tint
from kitgen.drawing.geometry import Box, Point, Transform, rotation, translation
from kitgen.drawing.outlines import bounds, circle, combined, polygon, polyline, transformed
from kitgen.drawing.piece import MARK_SIZE, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape
from kitgen.drawing.solid import Solid, SolidFace, Vector, normal
from kitgen.layout.fields import DrawnIcon, Fields
from kitgen.pieces.components.polyhedra import SIDES, Net, Polygon, edges_of, net_of
from kitgen.pieces.faces.labelled_values import items_of
from kitgen.pieces.faces.renderer import FaceRenderer, name_of
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.lengths_and_counts import length_within, refusal
from kitgen.pieces.piece_style import ground
from kitgen.pieces.pips import pip_centres
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Face
from kitgen.scenario.model.components import Die
from kitgen.scenario.model.values import Id, Text

_NET_HEIGHTS = {4: 30.0, 6: 25.0, 8: 28.0, 10: 32.0, 12: 32.0, 20: 38.0}
_BLANK_HEIGHTS = {4: 16.0, 6: 16.0, 8: 16.0, 10: 16.0, 12: 18.0, 20: 20.0}
_STICKER = 0.85  # Of its face, as the edges of a blank die are rounded.


class _Region(NamedTuple):
    """Where one result is printed: a whole face, or one corner of a four-sided die's face."""

    result: int
    outline: Polygon
    centre: Point
    radius: float  # Of the largest circle in it.
    top: Point  # The result stands upright when this point is straight above the centre.


def draw_die(die: Die, context: RenderContext) -> Iterator[Piece]:
    results = _results(die, context)
    sides = len(results)
    height = (_NET_HEIGHTS if die.form == "net" else _BLANK_HEIGHTS)[sides]
    height = length_within("size", die.size, 8, 200, context) if die.size else height
    net = net_of(sides, height if die.form == "net" else height * _STICKER)
    ups = _directions(net)
    regions = [list(_regions(net, number, ups)) for number in range(sides)]
    sample = regions[0][0]
    # A square round the region's centre that covers it, whichever way it is turned.
    side = 2 * max(dist(sample.centre, corner) for corner in sample.outline)
    side = 2 * sample.radius if sides == 6 else side
    faces = FaceRenderer(die, (side, side), results, context)
    inner = sample.radius * (1.64 if sides == 6 else 1.45)
    drawn = {face.id: _drawn(die, face, sides, inner, faces) for face in results}

    def printed(region: _Region, bleed: float = 0) -> Group:
        place = translation(-side / 2, -side / 2).then(_upright(region).inverse)
        design = Group((drawn[results[region.result].id],), place)
        return Group((design,), clip=polygon(_scaled(region, 1 + bleed / region.radius)))

    # Each face is drawn a hair too large, so that no white shows along a fold.
    shapes: list[Shape] = [
        ground(net.size, tint(faces.colour, 0.85)),
        *(printed(region, 0.1) for on_face in regions for region in on_face),
    ]
    wrapped = tuple(map(SolidFace, net.solid_faces, net.faces))
    names = tuple(zip((_name(face, context) for face in results), ups, strict=True))
    solid = Solid(Group(tuple(shapes)), net.size, wrapped, names)
    piece = Piece(
        component=die.id,
        id=die.id,
        kind=PieceKind.DIE,
        title=faces.title,
        label=faces.title,
        width=net.size[0],
        height=net.size[1],
        front=solid.drawing,
        mark=_mark(net, sample),
        outline=polygon(net.cut),
        folds=tuple(polyline(*fold) for fold in net.folds),
        stock=die.stock or ("card" if die.form == "net" else "paper"),
        solid=solid,
        at=die.at,
    )
    pieces = [piece]
    if die.form == "stickers":
        bleed = 0.1 if sides == 4 else 1.5
        pieces = []
        for face, outline, on_face in zip(results, net.faces, regions, strict=True):
            art = [printed(region, bleed) for region in on_face]
            pieces.append(_sticker(piece, face, outline, on_face[0], art))
    yield from pieces * context.copies(die.count)


def _results(die: Die, context: RenderContext) -> list[Face]:
    """A face for each side: numbers, unless the die lists its own."""
    counts = [context.copies(face.count) for face in die.faces]
    sides = die.sides if die.sides is not None else sum(counts) if die.faces else 6
    if sides not in SIDES:
        cure = " Its faces, with their counts, must add up to that." if die.faces else ""
        message = f"{context.subject} can't have {sides} sides. A die has 4, 6, 8, 10, 12 or 20."
        raise refusal("bad-value", message + cure, die, context)
    if not die.faces:
        numbers = range(1, sides + 1)
        return [Face(at=die.at, id=Id(f"face_{n}"), title=Text(str(n), die.at)) for n in numbers]
    if sum(counts) != sides:
        message = (
            f"{context.subject} has {sides} sides, but its faces add up to {sum(counts)}. "
            "Give a face a 'count' to repeat it. A blank face is written {}."
        )
        raise refusal("bad-value", message, die, context)
    return [face for face, count in zip(die.faces, counts, strict=True) for _ in range(count)]


def _name(face: Face, context: RenderContext) -> str:
    """What a face is called when it is rolled."""
    if face.title or face.text:
        return name_of(face)
    art = face.icon.replace("-", " ") or PurePath(face.picture).stem
    return art or (face.id if face.fields or face.layout else context.words("components.blank"))


def _drawn(die: Die, face: Face, sides: int, inner: float, faces: FaceRenderer) -> Group:
    context = faces.context
    context.diagnostics.begin(f"the face '{name_of(face)}' of '{faces.title}'", die.at)
    if face.back:
        message = "A die's face has no back, so this one is not printed. Remove it."
        context.diagnostics.report("bad-value", message, face.back, "warning")
    items = items_of(face.fields, context)
    pips = ""
    if sides == 6 and not die.faces:
        colour = text_on(faces.colour)
        pips = DrawnIcon(face.title, lambda box: _pips(int(face.title), colour, box))
    # Either could be taken for the other.
    dotted = sides > 8 and face.title in ("6", "9")
    fields: Fields = {
        "piece.inner_width": inner,
        "piece.inner_height": inner,
        "piece.fields": items,
        "piece.values": "\n".join(item.text for item in items),
        "piece.number": f"{face.title}." if dotted else "",
        "piece.pips": pips,
    }
    return faces.draw_shared(FaceContent(face, die.layout or "die_face", fields, face))


def _pips(count: int, colour: str, box: Box) -> Group:
    step = min(box.width, box.height) * 0.32
    centres = pip_centres(count, box.centre, step)
    return Group((Path(combined(circle(c, step * 0.36) for c in centres), colour),), role="icon")


def _directions(net: Net) -> list[Vector]:
    """What points up for each result. On a four-sided die that is a corner."""
    if len(net.faces) == 4:
        return sorted({corner for face in net.solid_faces for corner in face})
    return [normal(face) for face in net.solid_faces]


def _regions(net: Net, number: int, ups: Sequence[Vector]) -> Iterator[_Region]:
    flat = net.faces[number]
    if len(net.faces) == 4:
        for at, corner in enumerate(net.solid_faces[number]):
            after, before = (_middle((flat[at], flat[at - step])) for step in (2, 1))
            yield _region(ups.index(corner), (flat[at], after, _middle(flat), before), flat[at])
    else:
        yield _region(number, flat, _middle(flat[:2]) if len(net.faces) == 6 else flat[0])


def _region(result: int, outline: Polygon, top: Point) -> _Region:
    """Each outline has a circle that touches all its sides, so its area gives the radius."""
    edges = edges_of(outline)
    area = abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges)) / 2
    radius = 2 * area / sum(dist(a, b) for a, b in edges)
    first, middle = outline[0], _middle(outline)
    (ax, ay), (bx, by) = edges[0]
    from_edge = abs((bx - ax) * (middle[1] - ay) - (by - ay) * (middle[0] - ax)) / dist(*edges[0])
    x, y = (a + (b - a) * radius / from_edge for a, b in zip(first, middle, strict=True))
    return _Region(result, outline, (x, y), radius, top)


def _mark(net: Net, first: _Region) -> Point:
    """Near a lower corner of the first face; but a four-sided die's corners are taken."""
    if len(net.faces) == 4:
        return _middle(net.faces[0])
    return _scaled(first, 0.7)[2]


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _upright(region: _Region) -> Transform:
    """From the net to the region's own upright view, whose origin is its centre."""
    (x, y), (top_x, top_y) = region.centre, region.top
    return translation(-x, -y).then(rotation(-degrees(atan2(top_x - x, y - top_y))))


def _scaled(region: _Region, factor: float) -> list[Point]:
    """Its corners, that many times as far from its centre."""
    x, y = region.centre
    return [(x + (a - x) * factor, y + (b - y) * factor) for a, b in region.outline]


def _sticker(die: Piece, face: Face, outline: Polygon, region: _Region, art: list[Group]) -> Piece:
    box = bounds(transformed(polygon(outline), _upright(region)))
    place = _upright(region).then(translation(-box.x, -box.y))
    is_square = len(outline) == 4 and region.top != outline[0]
    width, height, inset = round(box.width, 6), round(box.height, 6), MARK_SIZE / 2
    return replace(
        die,
        id=face.id,
        kind=PieceKind.STICKER,
        label=name_of(face),
        width=width,
        height=height,
        front=Group(tuple(art), place),
        mark=(width - inset, inset) if is_square else (width / 2, height - inset),
        outline=None if is_square else transformed(polygon(outline), place),
        folds=(),
    )
