"""A secret slip. A masked lid folds over the writing, and a flap folds over the lid."""

from collections.abc import Iterator
from math import ceil

from kitgen import markup
from kitgen.drawing.colours import WHITE, shade, tint
from kitgen.drawing.geometry import Box, rotation, translation
from kitgen.drawing.outlines import arc, combined, polyline, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.lengths_and_counts import check_count, refusal
from kitgen.pieces.panels import PADDING, SizedDrawing, evenly_across, header, height_of, in_rows
from kitgen.pieces.piece_style import PAGE_HEIGHT, PieceStyle, ground
from kitgen.scenario.model.aids import Slip

_WIDTH, _FLAP, _LINE = 88.0, 10.0, 7.0
_MOST_ACROSS = 3
_ROOM = _WIDTH - 2 * PADDING


def slip(aid: Slip, style: PieceStyle) -> Piece:
    fields, head = header(_WIDTH, aid.title, aid.text, style)
    rows = in_rows(list(_blanks(aid, style)), _ROOM)
    height = head + height_of(rows) + 4
    size = _WIDTH, 2 * height + _FLAP
    if size[1] > PAGE_HEIGHT:
        message = (
            f"{style.context.subject} is too long for a page. Share its blanks between two slips."
        )
        raise refusal("overflow", message, aid, style.context)
    lid, leaf = Box(0, 0, _WIDTH, height), Box(0, height, _WIDTH, height)
    flap = Box(0, leaf.bottom, _WIDTH, _FLAP)
    writing = style.face("slip", (_WIDTH, height), {**fields, "piece.rows": tuple(rows)})
    words = style.context.words
    front: list[Shape] = [
        ground(size, WHITE),
        Group((writing,), translation(0, height)),
        mask(Box(-BLEED, -BLEED, _WIDTH + 2 * BLEED, height + BLEED), style),
        *plate(words("slip.lid"), Box.around((_WIDTH / 2, height - 6), 60, 6), 8, style),
        Path(rectangle(flap._replace(height=_FLAP + BLEED).inset(-BLEED, 0)), style.pale),
        style.body(words("slip.flap"), flap.inset(3, 1.5), 8),
    ]
    back = Group(tuple(_outside(aid.title, Box(0, 0, *size), lid, leaf, style)))
    folds = tuple(polyline((0, y), (_WIDTH, y)) for y in (leaf.y, leaf.bottom))
    mark = _WIDTH - 4, height + 4.5
    return style.piece(aid.id, PieceKind.SLIP, size, front, mark, back=back, folds=folds)


def _outside(title: str, whole: Box, lid: Box, leaf: Box, style: PieceStyle) -> Iterator[Shape]:
    """Low ink masks only the back of the writing: the inside of the lid hides its face."""
    masked = mask(whole.inset(-BLEED), style)
    yield Group((masked,), role="decoration")
    yield Group((masked,), clip=rectangle(leaf.inset(-BLEED)))
    # Shut, the lid's back is uppermost and the other way up.
    label = _label(title, Box.around(lid.centre, 64, 13), 14, style)
    yield Group(label, rotation(180, lid.centre))


def _blanks(aid: Slip, style: PieceStyle) -> Iterator[SizedDrawing]:
    rule = Stroke(tint(style.ink, 0.3), 0.2)
    if not aid.blanks:
        line = Path(polyline((0, _LINE), (_ROOM, _LINE)), stroke=rule)
        yield from [SizedDrawing(Group((line,)), _LINE)] * 3
    for blank in aid.blanks:
        count = max(0, style.context.edition.number(blank.count))
        check_count("lines for one blank", count, 0, 60, style.context, blank)
        if not count:
            continue
        label = Box(0, 0.8, _ROOM, style.depth(markup.bold(blank.label), _ROOM, 8))
        shapes: list[Shape] = [style.body(markup.bold(blank.label), label, 8, align="start")]
        across = evenly_across(count, _MOST_ACROSS)
        each = (_ROOM + 3) / across
        for index in range(count):
            row, column = divmod(index, across)
            x, y = column * each, label.bottom + (row + 1) * _LINE - 0.6
            shapes.append(Path(polyline((x, y), (x + each - 3, y)), stroke=rule))
            if count > 1:
                number = Box(x, y - 3.8, 6, 3.6)
                shapes.append(style.heading(str(index + 1), number, 8, style.strong, "start"))
        yield SizedDrawing(Group(tuple(shapes)), label.bottom + ceil(count / across) * _LINE)


def mask(box: Box, style: PieceStyle) -> Group:
    """Dark, and scribbled over with curls, so that writing can't be made out against the light."""
    curls = combined(
        arc((box.x + 3 * column, box.y + 3 * row), 1.2 + turn % 7 / 5, turn, turn + 180)
        for row in range(ceil(box.height / 3) + 1)
        for column in range(ceil(box.width / 3) + 1)
        for turn in [(column * column * 47 + row * row * 83 + column * row * 29) % 360]
    )
    dark = shade(style.strong, 0.45)
    shapes = (
        Path(rectangle(box), dark),
        Path(curls, stroke=Stroke(style.strong, 0.4, rounded=True)),
    )
    return Group(shapes, clip=rectangle(box), role="solid")


def plate(text: str, box: Box, points: float, style: PieceStyle) -> tuple[Shape, ...]:
    """Words on the mask. The plate is dark too, so that it is no window."""
    return (Group(_label(text, box, points, style), role="solid"),)


def _label(text: str, box: Box, points: float, style: PieceStyle) -> tuple[Shape, ...]:
    dark = Path(rectangle(box, 1.5), shade(style.strong, 0.45), Stroke(WHITE, 0.25))
    return dark, style.heading(text, box.inset(1.5, 0.5), points, WHITE)
