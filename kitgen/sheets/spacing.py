"""How much room each piece keeps about it, and where a packed sheet's slack goes."""

from collections.abc import Sequence

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import BLEED, Piece
from kitgen.sheets.options import Printing
from kitgen.sheets.sheet import HAIR, Cell, around, transposed

_SMALLEST_CARD = 40
# Printers drift by up to this much, and a white edge would give a marker away.
_HIDDEN_PAD = 3
_SCISSORS_PAD = 0.5
# A second cut is not worth a thinner sliver.
_NARROWEST_GAP = 2
_LOWEST_START = 12
_FOOTER_ROOM = 4.5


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


def opened(cells: Sequence[Cell], components: Sequence[str], room: Box) -> list[Cell]:
    """Part two-sided cards from other components, as far as the slack allows.

    Otherwise drift would put a stripe down the backs of a few cards of a deck.
    """
    boxes = [cell.box.inset(-cell.pad) for cell in cells]
    decks = [
        component if cell.backed and not cell.pad else None
        for cell, component in zip(cells, components, strict=True)
    ]
    down = _shifts([transposed(box) for box in boxes], decks, range(len(cells)), room.height)
    across = {
        at: shift
        for row in _rows(boxes)
        for at, shift in _shifts(boxes, decks, row, room.width).items()
    }
    return [
        cell._replace(box=cell.box._replace(x=cell.box.x + across[at], y=cell.box.y + down[at]))
        for at, cell in enumerate(cells)
    ]


def _rows(boxes: list[Box]) -> list[list[int]]:
    """The boxes between each two cuts that run right across."""
    rows: list[list[int]] = []
    bottom = 0.0
    for at in sorted(range(len(boxes)), key=lambda at: boxes[at].y):
        if not rows or boxes[at].y > bottom - HAIR:
            rows.append([])
        rows[-1].append(at)
        bottom = max(bottom, boxes[at].bottom)
    return rows


def _shifts(
    boxes: list[Box], decks: list[str | None], among: Sequence[int], width: float
) -> dict[int, float]:
    """How far to the right each of some boxes moves."""
    chosen = [(boxes[at], decks[at]) for at in among]
    edges = {round(x, 7) for box, deck in chosen if deck is not None for x in (box.x, box.right)}
    cuts = [x for x in edges if _parts_decks(x, chosen)]
    slack = width - max(box.right for box, _ in chosen)
    gap = min(2 * BLEED, slack / (len(cuts) + 1))
    if gap < _NARROWEST_GAP:
        gap = 0
    return {at: gap * sum(x < boxes[at].x + HAIR for x in cuts) for at in among}


def _parts_decks(x: float, boxes: list[tuple[Box, str | None]]) -> bool:
    if any(box.x + HAIR < x < box.right - HAIR for box, _ in boxes):
        return False
    before = [(box, deck) for box, deck in boxes if abs(box.right - x) < HAIR]
    after = [(box, deck) for box, deck in boxes if abs(box.x - x) < HAIR]
    return any(
        deck != other_deck and box.y + HAIR < other.bottom and other.y + HAIR < box.bottom
        for box, deck in before
        for other, other_deck in after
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
    # On a full sheet, what slack there is goes to one edge, for the footer.
    beside, below = room.right - x - used.width, room.bottom - y - used.height
    if max(beside, below) < _FOOTER_ROOM:
        if room.height - used.height >= min(room.width - used.width, _FOOTER_ROOM):
            y = max(room.y, y + below - _FOOTER_ROOM)
        else:
            x = max(room.x, x + beside - _FOOTER_ROOM)
    return tuple(
        cell._replace(box=cell.box._replace(x=cell.box.x + x, y=cell.box.y + y)) for cell in cells
    )
