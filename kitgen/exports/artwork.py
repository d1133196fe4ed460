"""One side of one piece as a drawing of its own: cut out, or with its bleed."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, Transform, translation
from kitgen.drawing.outlines import CLOSE, Outline, polygon, rectangle
from kitgen.drawing.page import Side
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.shapes import Group, Path
from kitgen.sheets.backs import as_seen, drawing_of
from kitgen.sheets.sheet import TOLERANCE


def trim_box(piece: Piece) -> Box:
    return Box(0, 0, piece.width, piece.height)


def sides_of(piece: Piece) -> tuple[Side, ...]:
    return ("front",) if piece.back is None else ("front", "back")


def edge_of(piece: Piece) -> Outline:
    return piece.outline or rectangle(trim_box(piece))


def cut_out(piece: Piece, side: Side, *, opaque: bool = True) -> Group:
    """The side, clear outside its edge and in its holes. If `opaque`, it is drawn on white."""
    room = trim_box(piece).inset(-BLEED)
    stock = [Path(rectangle(room), WHITE)] if opaque else []
    drawing = Group((*stock, drawing_of(piece, side)), clip=as_seen(edge_of(piece), piece, side))
    for hole in piece.holes:
        if hole[-1] == CLOSE:  # A slit takes nothing away.
            drawing = Group((drawing,), clip=_all_but(as_seen(hole, piece, side), room))
    return drawing


def filling(piece: Piece, side: Side, canvas: Box) -> Group:
    """The side at true size, with ground to the edge of a canvas that is centred on the piece."""
    art, bled = drawing_of(piece, side), trim_box(piece).inset(-BLEED)
    across, down = canvas.width / bled.width, canvas.height / bled.height
    if max(across, down) <= 1 + TOLERANCE:
        return art
    # Past the bleed, an enlarged copy shows its own outer edge. All of it is cut away.
    x, y = bled.centre
    enlarged = translation(-x, -y).then(Transform(max(1, across), 0, 0, max(1, down), x, y))
    ground = Path(rectangle(bled), WHITE)
    return Group((Group((art,), enlarged), Group((ground, art), clip=rectangle(bled.inset(0.2)))))


def with_plain_back(card: Piece, colour: str) -> Piece:
    """The card, given a back of one colour if it has none."""
    return replace(card, back=card.back or _plain(trim_box(card).inset(-BLEED), colour))


@cache  # Cards of one size share their back, so that it is drawn once.
def _plain(box: Box, colour: str) -> Group:
    return Group((Path(rectangle(box), colour),))


def _all_but(hole: Outline, room: Box) -> Outline:
    """Clips go by winding, so the room must run the other way round from the hole."""
    corners = [(room.x, room.y), (room.right, room.y), (room.right, room.bottom)]
    corners.append((room.x, room.bottom))
    return (*polygon(corners[::-1] if _is_clockwise(hole) else corners), *hole)


def _is_clockwise(outline: Outline) -> bool:
    values = [value for _, numbers in outline for value in numbers]
    points = list(zip(values[::2], values[1::2], strict=True))
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]])) > 0
