"""Sealed set-ups: a strip of four panels, with the writing on the middle two.

Folded like a fan, it has a dark panel outside each leaf. So it needs no printed back.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import polyline
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Shape
from kitgen.night.seeded_deals import DealtPile
from kitgen.night.table_pieces import SEALED, own_style
from kitgen.pieces.aids.slips import mask, plate
from kitgen.pieces.panels import TEXT_POINTS, SizedDrawing, draw_rows, in_rows, paragraph
from kitgen.pieces.piece_style import PieceStyle, ground
from kitgen.problems import Location
from kitgen.rendering.context import RenderContext

PANEL = 47.0
_MARGIN = 2.2
# The table mark is a white spot in the mask, so no writing may lie behind it.
_TOP, _FOOT = 1.6, 4.2
_ROOM = PANEL - 2 * _MARGIN
_SHORTEST, _TALLEST = 34.0, 125.0


class _Line(NamedTuple):
    drawn: SizedDrawing
    heading: SizedDrawing | None = None  # Above it, if it is a pile's first.
    continued: SizedDrawing | None = None  # Above it, if it starts a leaf.


def sealed_slips(
    deals: Iterable[DealtPile], round_: int, context: RenderContext, at: Location
) -> list[Piece]:
    """As few slips as hold all the deals, with leaves as short as they can be."""
    style = own_style(SEALED, "sealed.title", context, at)
    lines = [line for deal in deals for line in _lines(deal, style)]
    if not lines:
        return []
    slips = -(-len(_leaves(lines, _TALLEST)) // 2)
    low, high = _SHORTEST - _TOP - _FOOT, _TALLEST
    while high - low > 1:
        middle = (low + high) / 2
        low, high = (low, middle) if len(_leaves(lines, middle)) <= 2 * slips else (middle, high)
    leaves = [
        draw_rows(in_rows(drawings, _ROOM), _ROOM, style) for drawings in _leaves(lines, high)
    ]
    pairs = [leaves[start : start + 2] for start in range(0, len(leaves), 2)]
    return [_slip(pair, number, len(pairs), round_, style) for number, pair in enumerate(pairs, 1)]


def _lines(deal: DealtPile, style: PieceStyle) -> Iterator[_Line]:
    words = style.context.words
    kind = "deck" if deal.is_deck else "markers" if deal.places else "numbered"
    title = words(f"sealed.{kind}", title=deal.title, last=len(deal.names))
    continued = _heading(words("booklet.continued", title=deal.title), style)
    gutter = 1.6 * len(str(len(deal.names))) + 1.4
    for index, name in enumerate(deal.names):
        if deal.places:
            text = words("sealed.place", place=deal.places[index], name=markup.bold(name))
            drawn = paragraph(text, _ROOM, style)
        else:
            drawn = paragraph(name, _ROOM, style, indent=gutter)
            box = Box(0, 0, gutter - 1, style.depth("0", _ROOM, TEXT_POINTS))
            number = style.body(str(index + 1), box, TEXT_POINTS, style.strong, "end")
            drawn = SizedDrawing(Group((number, drawn.drawing)), drawn.height)
        yield _Line(drawn, None, continued) if index else _Line(drawn, _heading(title, style))


def _heading(text: str, style: PieceStyle) -> SizedDrawing:
    heading = paragraph(markup.bold(text), _ROOM, style, colour=style.strong)
    return SizedDrawing(Group((heading.drawing,), translation(0, 0.8)), heading.height + 1)


def _leaves(lines: Sequence[_Line], room: float) -> list[list[SizedDrawing]]:
    leaves: list[list[SizedDrawing]] = []
    used = room
    for line in lines:
        drawings = [drawn for drawn in (line.heading, line.drawn) if drawn]
        if used + sum(drawn.height for drawn in drawings) > room:
            leaves.append([])
            used = 0
            drawings = [line.continued, *drawings] if line.continued else drawings
        leaves[-1] += drawings
        used += sum(drawn.height for drawn in drawings)
    return leaves


def _slip(
    leaves: Sequence[SizedDrawing], number: int, slips: int, round_: int, style: PieceStyle
) -> Piece:
    words = style.context.words
    height = max(_SHORTEST, *(_TOP + leaf.height + _FOOT for leaf in leaves))
    size = 4 * PANEL, height
    shapes: list[Shape] = [ground(size, WHITE)]
    for panel, leaf in enumerate(leaves, 1):
        shapes.append(Group((leaf.drawing,), translation(panel * PANEL + _MARGIN, _TOP)))
    for x in (-BLEED, 3 * PANEL):
        shapes.append(mask(Box(x, -BLEED, PANEL + BLEED, height + 2 * BLEED), style))
    title = words("sealed.part", part=number, parts=slips) if slips > 1 else style.entry.title
    name = f"slip_{number}"
    if round_:
        key = "event.sealed_part" if slips > 1 else "event.sealed"
        title, name = words(key, round=round_, part=number, parts=slips), f"round_{round_}_{name}"
    front, back = PANEL / 2, 3.5 * PANEL
    shapes += plate(title, Box.around((front, height / 2 - 8), PANEL - 7, 9), 13, style)
    shapes += plate(words("sealed.who"), Box(3.5, height / 2 - 2, PANEL - 7, 13), 8, style)
    shapes += plate(words("sealed.fold"), Box.around((back, height / 2), PANEL - 7, 18), 8, style)
    folds = tuple(polyline((n * PANEL, 0), (n * PANEL, height)) for n in (1, 2, 3))
    mark = PANEL - 3, height - 2.8
    return style.piece(name, PieceKind.SLIP, size, shapes, mark, label=title, folds=folds)
