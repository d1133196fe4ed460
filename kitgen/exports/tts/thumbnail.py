"""The picture by which a saved object is known in the game's menu: a fan of its pieces."""

from collections.abc import Sequence

from kitgen.drawing.colours import shade
from kitgen.drawing.geometry import Box, rotation, scaling, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group, Path
from kitgen.exports.artwork import cut_out, trim_box
from kitgen.exports.rasterise import Viewport, png_bytes, rendered

_PIXELS = 256
SQUARE = Box(0, 0, 100, 100)
_PIECE_SIZE = 72
_SPREAD = 13  # Degrees.
_PIVOT = 50, 120


def thumbnail(pieces: Sequence[Piece], colour: str) -> bytes:
    drawing = Group((Path(rectangle(SQUARE), shade(colour, 0.6)), fan_of(pieces)))
    return png_bytes(next(rendered([Viewport(drawing, SQUARE, (_PIXELS, _PIXELS))])))


def fan_of(pieces: Sequence[Piece]) -> Group:
    """Cards are preferred, and each component shows one piece. A hidden one shows its back."""
    ranked = sorted(dict.fromkeys(pieces), key=lambda piece: not piece.kind.traits.is_card)
    firsts: dict[str, Piece] = {}
    for piece in ranked:
        firsts.setdefault(piece.component, piece)
    shown = list(firsts.values() if len(firsts) > 1 else ranked)[:3][::-1]
    fan = (_held(piece, (at - (len(shown) - 1) / 2) * _SPREAD) for at, piece in enumerate(shown))
    return Group(tuple(fan))


def _held(piece: Piece, degrees: float) -> Group:
    x, y = trim_box(piece).centre
    size = scaling(_PIECE_SIZE / max(piece.width, piece.height))
    centred = translation(-x, -y).then(size).then(translation(*SQUARE.centre))
    side = cut_out(piece, "back" if piece.hidden else "front")
    return Group((side,), centred.then(rotation(degrees, _PIVOT)))
