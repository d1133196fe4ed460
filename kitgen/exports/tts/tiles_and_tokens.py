"""Every piece that is not a card: as a tile, a token of its own shape, or a standing figure."""

from collections.abc import Iterator, Sequence
from math import hypot, isclose, sqrt
from typing import NamedTuple

from kitgen.drawing.curves import rings
from kitgen.drawing.geometry import Box, rotation
from kitgen.drawing.outlines import bounds
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.exports.artwork import cut_out, filling, sides_of, trim_box
from kitgen.exports.export_options import PRINT_DPI
from kitgen.exports.rasterise import Viewport, rendered
from kitgen.exports.tts.assets import LONGEST_SIDE, Assets
from kitgen.exports.tts.starting_piles import StartingPile
from kitgen.exports.tts.table_objects import State, TableObject, state_of
from kitgen.rendering.context import RenderContext
from kitgen.units import INCH

_BOX, _HEX, _CIRCLE = 0, 1, 2
_TILE_TYPES = {"": _BOX, "MLLLLLZ": _HEX, "MCCCCZ": _CIRCLE}  # By their outlines' operators.
_THICKNESS = 0.1
_TOKEN_BORDER = 1  # The game traces a token best with a clear border round it.
_SHARP_SIDE = 384  # Even the smallest counter has this many pixels, for the game's magnifier.

# At scale 1: a tile's shorter side, a token's longer side, and a figure's height.
_TILE, _TOKEN, _FIGURE = 2 * INCH, 3.7 * INCH, 2 * INCH


class _Look(NamedTuple):
    """How the game shows a design."""

    kind: str
    window: Box
    sides: Sequence[Group]
    scale: float
    settings: State


def tile_objects(
    piles: Sequence[StartingPile], context: RenderContext, assets: Assets
) -> Iterator[TableObject]:
    looks = {piece: _look_of(piece) for pile in piles for piece in dict.fromkeys(pile.pieces)}
    urls = _add_pictures(looks, assets)
    for pile in piles:
        for piece in pile.pieces:
            look, (width, height) = looks[piece], looks[piece].window[2:]
            name = pile.name if piece.hidden or pile.face_down else piece.label or piece.title
            # A token's tint colours its picture too.
            tint = [] if look.kind == "Custom_Token" else [context.colour("")]
            state = state_of(look.kind, name, pile.advice, *tint)
            pictures = [urls[side, look.window] for side in look.sides]
            state["CustomImage"] = {
                "ImageURL": pictures[0],
                "ImageSecondaryURL": pictures[-1],
                **look.settings,
            }
            if piece.kind.traits.stands:
                yield TableObject(state, max(width, height), height, look.scale, standing=True)
            else:
                yield TableObject(state, width, height, look.scale, pile.face_down)


def _look_of(piece: Piece) -> _Look:
    if piece.kind.traits.stands:
        return _figure(piece)
    shape = _TILE_TYPES.get("".join(operator for operator, _ in piece.outline or ()))
    # The game's hex tile may not point the same way as ours, but a token has only one picture.
    if shape is None or (shape == _HEX and piece.back is None) or _is_own_curve(piece):
        return _token(piece)
    return _tile(piece, shape)


def _is_own_curve(piece: Piece) -> bool:
    """A designer's outline may be four curves, and yet no circle."""
    if not piece.outline or piece.back is not None:
        return False
    x, y = trim_box(piece).centre
    points = (point for ring in rings(piece.outline) for point in ring)
    return any(abs(hypot(a / x - 1, b / y - 1) - 1) > 0.01 for a, b in points)


def _tile(piece: Piece, shape: int) -> _Look:
    window = trim_box(piece)
    if shape == _HEX and isclose(piece.height * sqrt(3) / 2, piece.width):
        window = Box.around(window.centre, piece.height)  # The game cuts its hex from a square.
    sides = [filling(piece, side, window) for side in sides_of(piece)]
    tile = {"Type": shape, "Thickness": _THICKNESS, "Stackable": False, "Stretch": True}
    return _Look("Custom_Tile", window, sides, min(window[2:]) / _TILE, {"CustomTile": tile})


def _token(piece: Piece) -> _Look:
    window = trim_box(piece).inset(-_TOKEN_BORDER)
    token = {"Thickness": _THICKNESS, "MergeDistancePixels": 5, "Stackable": False}
    sides, scale = [cut_out(piece, "front")], max(window[2:]) / _TOKEN
    return _Look("Custom_Token", window, sides, scale, {"CustomToken": token})


def _figure(piece: Piece) -> _Look:
    """Its two faces meet at the middle fold, and each ends at the next fold or the edge."""
    middle = piece.height / 2
    folds = [y for fold in piece.folds if (y := bounds(fold).y) > middle + 1]
    window = Box(0, middle, piece.width, min(folds, default=piece.height) - middle)
    behind = Group((piece.front,), rotation(180, trim_box(piece).centre))
    return _Look("Figurine_Custom", window, [piece.front, behind], window.height / _FIGURE, {})


def _add_pictures(looks: dict[Piece, _Look], assets: Assets) -> dict[tuple[Group, Box], str]:
    """Each picture's address. It is named after its component, so that it gives nothing away."""
    urls = {}
    for clear in (False, True):
        views = {
            (side, look.window): (piece.component, _view(side, look.window))
            for piece, look in looks.items()
            if (look.kind == "Custom_Token") == clear
            for side in look.sides
        }
        images = rendered((view for _, view in views.values()), transparent=clear)
        for (key, (component, _)), image in zip(views.items(), images, strict=True):
            urls[key] = assets.add_image(component, image)
    return urls


def _view(side: Group, window: Box) -> Viewport:
    longest = max(window[2:]) / INCH
    dpi = min(max(PRINT_DPI, _SHARP_SIDE / longest), LONGEST_SIDE / longest)
    return Viewport.at(dpi, side, window)
