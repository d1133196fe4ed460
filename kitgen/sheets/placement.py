"""Decides which pieces go on which sheet, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import get_args

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import Piece, Stock
from kitgen.problems import KitError
from kitgen.sheets.backs import front_room
from kitgen.sheets.footer_position import LEAST_BLEED, fits_beside_footer, rooms_beside_footer
from kitgen.sheets.guillotine_packing import Batch, Block
from kitgen.sheets.packing_search import Batches, best_packing
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import Fold, PieceCopy, Sheet, Slot, fits, fits_upright, occupied_box
from kitgen.sheets.size_checks import size_problems
from kitgen.sheets.spacing import centred, is_hidden_marker, padding_for, with_gutters
from kitgen.sheets.split_pieces import split

_FOLDS: tuple[Fold, ...] = get_args(Fold)


def place_pieces(pieces: Sequence[Piece], printing: PrintOptions) -> list[Sheet]:
    """Paper first, then card, then transparency. Raises KitError for pieces that can't fit."""
    if errors := [each for each in size_problems(pieces, printing) if each.severity == "error"]:
        raise KitError(*errors)

    if printing.cuts_straight:
        pieces = _squared(pieces)
    frame = printing.frame
    piles: dict[tuple[Stock, bool, Fold | None], list[PieceCopy]] = {}
    parts: list[Sheet] = []
    for number, piece in enumerate(pieces, 1):
        items, fold = [PieceCopy(piece, number)], None
        if printing.backs == "fold" and piece.back is not None:
            fold = _fold_for(piece, printing)
            items += [] if fold else [PieceCopy(piece, number, "back")]
        if not fits(piece.width, piece.height, frame):
            parts += (sheet for item in items for sheet in split(item, frame))
        else:
            piles.setdefault((piece.stock, piece.kind.traits.printed_apart, fold), []).extend(items)
    sheets = [
        sheet for (*_, fold), pile in piles.items() for sheet in _sheets(pile, fold, printing)
    ]
    return sorted(sheets + parts, key=lambda sheet: get_args(Stock).index(sheet.stock))


def _squared(pieces: Sequence[Piece]) -> list[Piece]:
    """Each that can be is cut along its box, which its ground already fills. Copies stay one."""
    square = {each: replace(each, outline=None) for each in set(pieces) if each.can_be_square}
    return [square.get(piece, piece) for piece in pieces]


def _fold_for(piece: Piece, printing: PrintOptions) -> Fold | None:
    """Lengthways if it can be; None if no half of the sheet holds the piece."""
    folds = _FOLDS if printing.paper.height >= printing.paper.width else _FOLDS[::-1]
    size = piece.width, piece.height
    return next((fold for fold in folds if fits_beside_footer(*size, printing, fold)), None)


def _sheets(pile: list[PieceCopy], fold: Fold | None, printing: PrintOptions) -> list[Sheet]:
    """Hex tiles of one size have sheets to themselves, after the others'."""
    if not any(item.piece.outline and item.piece.kind.traits.shares_cuts for item in pile):
        return _in_rows(pile, fold, printing)
    from kitgen.sheets.hex_nesting import nested, nests

    by_size: dict[float, list[PieceCopy]] = {0: []}
    for item in pile:
        size = round(min(item.piece.width, item.piece.height), 4) if nests(item.piece) else 0
        by_size.setdefault(size, []).append(item)
    others, honeycombs = by_size.pop(0), []
    for hexes in by_size.values():
        honeycombs += (sheets := nested(hexes, fold, printing))
        others += [] if sheets else hexes
    return (_in_rows(others, fold, printing) if others else []) + honeycombs


def _in_rows(pile: list[PieceCopy], fold: Fold | None, printing: PrintOptions) -> list[Sheet]:
    """As few sheets as leave room for their footers. That room is set aside only if need be."""
    whole, rooms = front_room(printing, fold), rooms_beside_footer(printing, fold)
    sheets = list(_packed(pile, whole, fold, printing))
    taken = (occupied_box(sheet.slots, printing.gap) for sheet in sheets)
    if all(any(fits_upright(room, box) for room in rooms) for box in taken):
        return sheets
    # A footer at the foot and one up the side leave room for different pieces.
    tall = max(rooms, key=lambda room: (round(room.height, 5), room.width))
    wide = max(rooms, key=lambda room: (round(room.width, 5), room.height))
    tries = []
    for order in (wide, tall, whole), (tall, wide, whole):
        tries.append(list(_packed_in_first_fit(pile, order, fold, printing)))
        if len(tries[-1]) <= len(sheets):
            break
    return min(tries, key=len)


def _packed_in_first_fit(
    pile: list[PieceCopy], rooms: Sequence[Box], fold: Fold | None, printing: PrintOptions
) -> Iterator[Sheet]:
    """Each piece goes with the others for which the same room is the first that holds it."""
    shares: dict[Box, list[PieceCopy]] = {}
    for item in pile:
        room = next(room for room in rooms if fits(item.piece.width, item.piece.height, room))
        shares.setdefault(room, []).append(item)
    for room, share in shares.items():
        yield from _packed(share, room, fold, printing)


def _packed(
    pile: list[PieceCopy], room: Box, fold: Fold | None, printing: PrintOptions
) -> Iterator[Sheet]:
    room = _with_gap(room, printing)
    sideways = fold == "down"
    groups = _groups(pile, room)
    samples = [group[0].piece for group in groups]
    tight, roomy = (
        tuple(_batches(groups, room, sideways, printing, roomy)) for roomy in (False, True)
    )
    batches, packing = _packing(tight, roomy, room, printing)
    parts_backs = printing.backs != "none" and printing.gap is None and printing.bleed is None
    queues = [iter(group) for group in groups]
    slots_of: dict[tuple[Block, ...], tuple[Slot, ...]] = {}
    for blocks in packing:
        items = tuple(
            item
            for block in blocks
            for item in islice(queues[block.batch], block.columns * block.rows)
        )
        if blocks not in slots_of:
            slots = [
                slot
                for block in blocks
                for slot in _slots(block, batches[block.batch], samples[block.batch], sideways)
            ]
            components = [item.piece.component for item in items]
            mixed = parts_backs and len({block.batch for block in blocks}) > 1
            slots_of[blocks] = _placed(slots, components if mixed else None, fold, printing)
        yield Sheet(samples[0].stock, slots_of[blocks], items, fold)


def _packing(
    tight: Batches, roomy: Batches, room: Box, printing: PrintOptions
) -> tuple[Batches, list[tuple[Block, ...]]]:
    if printing.cuts_straight and not all(batch.shaped for batch in tight):
        from kitgen.sheets.grid_packing import best_grids

        return best_grids(tight, roomy, room.width, room.height)
    return best_packing(tight, roomy, room.width, room.height)


def _with_gap(room: Box, printing: PrintOptions) -> Box:
    """A gap that the user chose is kept between pieces, but not at the margin."""
    return room.inset(-(printing.gap or 0) / 2)


def _placed(
    slots: list[Slot], components: list[str] | None, fold: Fold | None, printing: PrintOptions
) -> tuple[Slot, ...]:
    """Share out a sheet's slack: to the footer, then between any `components`, then all round."""
    taken, room = occupied_box(slots, printing.gap), front_room(printing, fold)
    choices = [rooms_beside_footer(printing, fold, bleed) for bleed in (LEAST_BLEED, 0)]
    if components:
        homes = (part for parts in choices for part in parts if fits_upright(part, taken))
        slots = with_gutters(slots, components, next(homes, room), in_line=printing.cuts_straight)
    with_gaps = [[_with_gap(part, printing) for part in parts] for parts in choices]
    return centred(slots, _with_gap(room, printing), with_gaps)


def _groups(pile: list[PieceCopy], room: Box) -> list[list[PieceCopy]]:
    """The pieces that are packed as one: those of a component that are cut alike.

    Small one-sided components that are cut alike, such as unit cards, are kept in one run.
    """
    sets: dict[tuple[str, object], list[PieceCopy]] = {}
    for item in pile:
        piece = item.piece
        cut = piece.width, piece.height, piece.outline is None, piece.kind, piece.hidden
        likeness: object = _table(piece), cut, piece.back is None
        sets.setdefault((piece.component, likeness), []).append(item)
    groups: dict[object, list[PieceCopy]] = {}
    for (component, likeness), items in sets.items():
        piece = items[0].piece
        small = len(items) * piece.width * piece.height < room.width * room.height / 5
        joins = small and piece.back is None and not piece.hidden
        groups.setdefault(likeness if joins else (component, likeness), []).extend(items)
    return list(groups.values())


def _table(piece: Piece) -> int:
    """Like pieces of a night's tables are packed together, but each table's hidden ones apart."""
    return piece.table if piece.hidden else 0


def _pad(piece: Piece, room: Box, printing: PrintOptions, roomy: bool) -> float:
    sides = zip(sorted(room[2:]), sorted((piece.width, piece.height)), strict=True)
    spare = min(side - length for side, length in sides)
    pad = max(padding_for(piece, printing, roomy=roomy), printing.least_gap / 2)
    return max(0, min(pad, spare / 2))


def _batches(
    groups: list[list[PieceCopy]], room: Box, sideways: bool, printing: PrintOptions, roomy: bool
) -> Iterator[Batch]:
    families: dict[tuple[int, str], int] = {}
    for group in groups:
        piece = group[0].piece
        pad = _pad(piece, room, printing, roomy)
        width, height = (piece.height, piece.width) if sideways else (piece.width, piece.height)
        yield Batch(
            width + 2 * pad,
            height + 2 * pad,
            len(group),
            families.setdefault((_table(piece), piece.component), len(families)),
            two_sided=piece.back is not None and printing.backs == "duplex",
            # Each sheet drifts in its own way, which would tell hidden markers apart.
            one_way=piece.hidden,
            together=is_hidden_marker(piece) and piece.back is not None,
            pad=pad,
            shaped=piece.outline is not None,
        )


def _slots(block: Block, batch: Batch, piece: Piece, sideways: bool) -> Iterator[Slot]:
    across, down = batch.size(block.turned)
    turned = block.turned != sideways
    pad = round((max(across, down) - max(piece.width, piece.height)) / 2, 9)
    size = (piece.height, piece.width) if turned else (piece.width, piece.height)
    shaped, backed = piece.outline is not None, piece.back is not None
    # A line left on the edge of a card could mark it. Other pieces are often cut with scissors.
    edged = not shaped and not piece.kind.traits.is_card
    for row in range(block.rows):
        for column in range(block.columns):
            box = Box(block.x + column * across + pad, block.y + row * down + pad, *size)
            yield Slot(box, turned, pad, shaped, is_hidden_marker(piece), backed, edged)
