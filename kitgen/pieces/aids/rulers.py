"""Rulers, sticks and the gauge. Each is exact from one cut end to the other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, rotation, translation
from kitgen.drawing.outlines import combined, polyline, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.pieces.lengths_and_counts import INCHES, LengthUnit, length_within, unit_of
from kitgen.pieces.piece_style import PAGE_HEIGHT, PAGE_WIDTH, PieceStyle, ground
from kitgen.scenario.model.aids import Gauge, Ruler
from kitgen.scenario.model.values import Text
from kitgen.units import INCH

TAB = 12.0
_SCALE, _BAND = 10.0, 7.0
_ROOM_FOR_A_TITLE = 50.0
_HAIR = 1e-6


class _Marks(NamedTuple):
    step: float  # Between numbers, in millimetres.
    ticks: tuple[float, ...]  # The length of each tick within a step.


_INCH_MARKS = _Marks(INCH, (5, 1.6, 2.5, 1.6, 3.6, 1.6, 2.5, 1.6))
_METRIC_MARKS = _Marks(10, (5, 2, 2, 2, 2, 3.4, 2, 2, 2, 2))


def ruler(aid: Ruler, style: PieceStyle) -> Iterator[Piece]:
    length = length_within("length", aid.length, 20, 2000, style.context)
    step = _marks(unit_of(aid.length)).step
    if length <= PAGE_HEIGHT:
        yield _upright_if_long(_part(aid, 0, length, length, aid.id, style))
        return
    parts = ceil(length / (floor((PAGE_WIDTH - TAB) / step) * step) - _HAIR)
    # Joins fall on whole units, shared out so that no part is a stub.
    joins = [0, *(ceil(length * n / parts / step - _HAIR) * step for n in range(1, parts)), length]
    for number, (start, end) in enumerate(pairwise(joins), 1):
        piece = _part(aid, start, end, length, f"part_{number}", style)
        label = style.context.words("ruler.part", title=piece.title, number=number, parts=parts)
        yield replace(piece, label=label)


def gauge(aid: Gauge, style: PieceStyle) -> Piece:
    """A short ruler, with a note on how to use it."""
    length = length_within("length", aid.length, 20, PAGE_WIDTH, style.context)
    text = aid.text or Text(style.context.words("ruler.gauge"))
    plain = Ruler(id=aid.id, kind="ruler", title=aid.title, text=text, length=aid.length)
    return _part(plain, 0, length, length, aid.id, style)


def _marks(unit: LengthUnit) -> _Marks:
    return _INCH_MARKS if unit == INCHES else _METRIC_MARKS


def _part(aid: Ruler, start: float, end: float, whole: float, id_: str, style: PieceStyle) -> Piece:
    """A stretch of a ruler, with a tab past its end if another part follows."""
    unit, length = unit_of(aid.length), end - start
    band = Box(0, _SCALE, length, _BAND) if aid.ticks else Box(0, 0, length, 10)
    title, text = str(aid.title), str(aid.text)
    if length < _ROOM_FOR_A_TITLE:
        title, text = "", f"{markup.bold(title)}\n{text}".strip()
    note = Box(2, band.bottom + 0.8, length - 4, style.depth(text, length - 4, 8))
    size = length + TAB * (end < whole), note.bottom + 1.5 if text else band.bottom
    stripe = band if text else band._replace(height=band.height + BLEED)
    if not aid.ticks:
        stripe = Box(0, -BLEED, length, stripe.height + BLEED)
    shapes: list[Shape] = [
        ground(size, style.paper),
        *(_scale(start, end, unit, style) if aid.ticks else ()),
        Path(rectangle(stripe.inset(-BLEED, 0)), style.colour),
        *_band(band, title, unit.written(whole, style.context), style),
        style.body(text, note, 8, align="start"),
    ]
    if end < whole:
        shapes += _tab(Box(length, 0, TAB, size[1]), style)
    return style.piece(id_, PieceKind.RULER, size, shapes, (length - 3.2, band.centre[1]))


def _scale(start: float, end: float, unit: LengthUnit, style: PieceStyle) -> Iterator[Shape]:
    """Ticks along the top edge, and each number just before its tick."""
    step, lengths = _marks(unit)
    first, length = round(start / step), end - start
    for index in range(ceil(length / step - _HAIR)):
        stripe = Box(index * step, -BLEED, step, _SCALE + BLEED)
        yield Path(rectangle(stripe), style.pale if (first + index) % 2 else WHITE)
        if stripe.right <= length + _HAIR:
            box = Box(stripe.x, 4.6, step - 1.5, _SCALE - 4.8)
            number = round((first + index + 1) * step / unit.mm)
            yield style.heading(str(number), box, 12 if unit == INCHES else 10, style.strong, "end")
    pitch = step / len(lengths)
    ticks = combined(
        polyline((n * pitch, -BLEED), (n * pitch, lengths[n % len(lengths)]))
        for n in range(floor(length / pitch + _HAIR) + 1)
    )
    yield Path(ticks, stroke=Stroke(style.ink, 0.18))


def _band(band: Box, title: str, length: str, style: PieceStyle) -> Iterator[Shape]:
    """The whole length, and the icon and title if it has one."""
    line = Box(2, band.y + 0.6, band.width - 7.5, band.height - 1.8)
    text_style = TextStyle(style.context.theme.heading, 10)
    yield style.heading(length, line, 10, style.reversed, "end")
    room = line.width - set_text(length, line, text_style).width - 2
    if not title:
        return
    indent = 5.8 if style.entry.icon else 0
    icon = Box.around((line.x + 2.3, line.centre[1]), 4.6)
    yield style.context.icon(style.entry.icon, icon, style.reversed)
    box = Box(line.x + indent, line.y, room - indent, line.height)
    yield style.heading(title, box, 10, style.reversed, "start")


def _tab(box: Box, style: PieceStyle) -> Iterator[Shape]:
    """A glue tab. The next part lies over it, with its end on the line."""
    waste = Box(box.x, -BLEED, box.width + BLEED, box.height + 2 * BLEED)
    yield Path(rectangle(waste), WHITE)
    yield Path(polyline((box.x, waste.y), (box.x, waste.bottom)), stroke=Stroke(style.ink, 0.18))
    yield style.body(style.context.words("ruler.glue"), box.inset(0.8), 6.5)


def _upright_if_long(piece: Piece) -> Piece:
    if piece.width <= PAGE_WIDTH:
        return piece
    turn = rotation(90).then(translation(piece.height, 0))
    front, mark = Group((piece.front,), turn), turn.apply(piece.mark)
    return replace(piece, width=piece.height, height=piece.width, front=front, mark=mark)
