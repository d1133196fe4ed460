"""The padding round each piece, and where a packed sheet's spare room goes."""

from collections.abc import Sequence
from itertools import product
from math import dist

from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.piece import BLEED, Piece
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import TOLERANCE, Slot, fits_upright, transposed

_SMALLEST_CARD = 40
# Printers drift by up to this much, and a white edge would give a marker away.
_HIDDEN_PAD = 3
_SCISSORS_PAD = 0.5
# A second cut is not worth a thinner sliver.
_NARROWEST_GAP = 2
_LOWEST_START = 12


def _is_cut_like_a_card(piece: Piece) -> bool:
    """Whether it shares each cut with its neighbour."""
    large = min(piece.width, piece.height) >= _SMALLEST_CARD
    return piece.outline is None and (piece.kind.traits.is_card or (large and not piece.hidden))


def is_hidden_marker(piece: Piece) -> bool:
    return piece.hidden and not _is_cut_like_a_card(piece)


def padding_for(piece: Piece, printing: PrintOptions, *, roomy: bool) -> float:
    """Half the gap between two such pieces. It is roomy unless that would cost a sheet."""
    if printing.gap is not None:
        return printing.gap / 2
    least = 0 if piece.outline is None else _SCISSORS_PAD
    if printing.bleed is not None:
        return max(least, printing.bleed)
    if _is_cut_like_a_card(piece) or (piece.kind.traits.shares_cuts and piece.outline is None):
        return 0
    if piece.back is not None and printing.backs != "none":
        return _HIDDEN_PAD if piece.hidden else 2 if roomy else 1
    # A gap doubles a trimmer's work, so it is only for those who ask that no slip should show.
    shares = printing.cuts == "straight" and printing.marks != "outside" and piece.outline is None
    return 1.5 if roomy and not shares else least


def with_gutters(
    slots: Sequence[Slot], components: Sequence[str], room: Box, *, in_line: bool
) -> list[Slot]:
    """The slots, with gaps between two-sided cards and other components where there is room.

    Otherwise drift would put a stripe down the backs of a few cards of a deck. If they must stay
    `in_line`, whole columns move, and not each row by itself.
    """
    boxes = [slot.padded for slot in slots]
    decks = [
        component if slot.backed and not slot.pad else None
        for slot, component in zip(slots, components, strict=True)
    ]
    down = _shifts([transposed(box) for box in boxes], decks, range(len(slots)), room.height)
    across = {
        at: shift
        for row in ([list(range(len(slots)))] if in_line else _rows(boxes))
        for at, shift in _shifts(boxes, decks, row, room.width).items()
    }
    return [slot.moved(across[at], down[at]) for at, slot in enumerate(slots)]


def _rows(boxes: list[Box]) -> list[list[int]]:
    """The boxes between each two cuts that run right across."""
    rows: list[list[int]] = []
    bottom = 0.0
    for at in sorted(range(len(boxes)), key=lambda at: boxes[at].y):
        if not rows or boxes[at].y > bottom - TOLERANCE:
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
    return {at: gap * sum(x < boxes[at].x + TOLERANCE for x in cuts) for at in among}


def _parts_decks(x: float, boxes: list[tuple[Box, str | None]]) -> bool:
    if any(box.x + TOLERANCE < x < box.right - TOLERANCE for box, _ in boxes):
        return False
    before = [(box, deck) for box, deck in boxes if abs(box.right - x) < TOLERANCE]
    after = [(box, deck) for box, deck in boxes if abs(box.x - x) < TOLERANCE]
    return any(
        deck != other_deck and box.y + TOLERANCE < other.bottom and other.y + TOLERANCE < box.bottom
        for box, deck in before
        for other, other_deck in after
    )


def centred(
    slots: Sequence[Slot], room: Box, beside_footer: Sequence[Sequence[Box]]
) -> tuple[Slot, ...]:
    """Move slots from the origin into the room, to where they would lie on a full sheet.

    A deck's last sheet can then be cut in one stack with the others. They go on, as little as
    may be, into one of the parts of the room that leave a footer its place. Those come in sets,
    the roomiest for the footer first.
    """
    padded = [slot.padded for slot in slots]
    used, first = Box.holding(padded), padded[0]
    across = max(0, (room.width - used.width + TOLERANCE) % first.width - TOLERANCE)
    down = max(0, (room.height - used.height + TOLERANCE) % first.height - TOLERANCE)
    start = room.x + across / 2, room.y + min(down / 2, _LOWEST_START)
    full = Box(*start, room.width - across, room.height - down)
    for box, parts in product((full, Box(*start, *used[2:])), beside_footer):
        if places := [_moved_into(part, box) for part in parts if fits_upright(part, box)]:
            start = min(places, key=lambda place: round(dist(place, box[:2]), 5))
            break
    return tuple(slot.moved(*start) for slot in slots)


def _moved_into(room: Box, box: Box) -> Point:
    """The box's top left, after the shortest move that puts it in the room."""
    return (
        max(room.x, min(box.x, room.right - box.width)),
        max(room.y, min(box.y, room.bottom - box.height)),
    )
