"""How much room each piece keeps about it, and where a packed sheet's slack goes."""

from collections.abc import Hashable, Sequence

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import BLEED, Piece
from kitgen.sheets.options import Printing
from kitgen.sheets.sheet import HAIR, Cell, around, transposed

_SMALLEST_CARD = 40
# Printers drift by up to this much, and a white edge would give a marker away.
_HIDDEN_PAD = 3
_SCISSORS_PAD = 0.5
_LOWEST_START = 12


def is_card(piece: Piece) -> bool:
    """Cards share their cuts with their neighbours."""
    large = min(piece.width, piece.height) >= _SMALLEST_CARD
    return piece.outline is None and (piece.kind == "card" or (large and not piece.hidden))


def is_hidden_marker(piece: Piece) -> bool:
    return piece.hidden and not is_card(piece)


def pad_for(piece: Piece, printing: Printing, *, roomy: bool) -> float:
    """Half the gap between two such pieces. It is roomy unless that would cost a sheet."""
    if printing.gap is not None:
        return printing.gap / 2
    least = 0 if piece.outline is None else _SCISSORS_PAD
    if printing.bleed is not None:
        return max(least, printing.bleed)
    if is_card(piece):
        return 0
    if piece.back is not None and printing.backs != "none":
        return _HIDDEN_PAD if piece.hidden else 2 if roomy else 1
    return 1.5 if roomy else least


def opened(cells: Sequence[Cell], backs: Sequence[Hashable], room: Box) -> list[Cell]:
    """Part cards whose backs differ, as far as the slack allows: drift would mark them."""
    boxes = [cell.box for cell in cells]
    pads = [cell.pad for cell in cells]
    boxes = _opened_across(boxes, pads, backs, room.width)
    boxes = _opened_across([transposed(box) for box in boxes], pads, backs, room.height)
    return [cell._replace(box=transposed(box)) for cell, box in zip(cells, boxes, strict=True)]


def _opened_across(
    boxes: list[Box], pads: list[float], backs: Sequence[Hashable], width: float
) -> list[Box]:
    padded = [box.inset(-pad) for box, pad in zip(boxes, pads, strict=True)]
    cards = [(box, back) for box, pad, back in zip(boxes, pads, backs, strict=True) if not pad]
    cuts = [
        x
        for x in sorted({round(box.x, 7) for box, _ in cards})
        if not any(box.x + HAIR < x < box.right - HAIR for box in padded) and _parts_backs(x, cards)
    ]
    gap = min(2 * BLEED, (width - around(padded).width) / (len(cuts) + 1))
    # A second cut is not worth a sliver.
    if gap < 2:
        return boxes
    return [box._replace(x=box.x + gap * sum(x < box.x + HAIR for x in cuts)) for box in boxes]


def _parts_backs(x: float, cards: list[tuple[Box, Hashable]]) -> bool:
    before = [(box, back) for box, back in cards if abs(box.right - x) < HAIR]
    after = [(box, back) for box, back in cards if abs(box.x - x) < HAIR]
    return any(
        back != other_back and box.y + HAIR < other.bottom and other.y + HAIR < box.bottom
        for box, back in before
        for other, other_back in after
    )


def centred(cells: Sequence[Cell], room: Box) -> tuple[Cell, ...]:
    """Move cells from the origin into the room, to where they would lie on a full sheet.

    A deck's last sheet can then be cut in one stack with the others.
    """
    padded = [cell.box.inset(-cell.pad) for cell in cells]
    used, first = around(padded), padded[0]
    x = room.x + max(0, (room.width - used.width + HAIR) % first.width - HAIR) / 2
    down = max(0, (room.height - used.height + HAIR) % first.height - HAIR) / 2
    y = room.y + min(down, _LOWEST_START)
    return tuple(
        cell._replace(box=cell.box._replace(x=cell.box.x + x, y=cell.box.y + y)) for cell in cells
    )
