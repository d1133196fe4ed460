"""Bleed: how far each piece's background runs past its cut, up to its neighbours' own."""

from collections.abc import Iterator, Sequence
from itertools import product

from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import bounds
from kitgen.drawing.page import Side
from kitgen.sheets.sheet import TOLERANCE, Slot, transposed


def bleed_boxes(slots: Sequence[Slot], room: Box, bleed: float, side: Side) -> list[Box]:
    """Each slot's box with its bleed, as seen from the front. Shaped pieces bleed evenly."""
    if nested := [bounds(slot.clip) for slot in slots if slot.clip]:
        return nested
    padded = [slot.padded for slot in slots]
    boxes = []
    for slot, own, others in zip(slots, padded, _neighbours(padded, 2 * bleed), strict=True):
        # A neighbour with nothing on its back gives up all but its trimmed box.
        near = [
            (slots[at].box, 1) if side == "back" and not slots[at].backed else (padded[at], 0.5)
            for at in others
        ]
        wide = _widened(slot.box, own, near, room, bleed)
        # Height is found second, across the widened box, so that no corner covers a neighbour.
        own = Box.holding([own, wide])
        near = [(transposed(box), share) for box, share in near]
        tall = _widened(transposed(wide), transposed(own), near, transposed(room), bleed)
        boxes.append(transposed(tall))
    least = [_least_bleed(slot.box, box) for slot, box in zip(slots, boxes, strict=True)]
    even = min((size for slot, size in zip(slots, least, strict=True) if slot.even), default=0)
    return [
        slot.box.inset(-even) if slot.even else slot.box.inset(-size) if slot.shaped else box
        for slot, box, size in zip(slots, boxes, least, strict=True)
    ]


def _widened(box: Box, own: Box, near: list[tuple[Box, float]], room: Box, bleed: float) -> Box:
    """The box, reaching its share of the way from its own room to each neighbour's."""
    left, right = max(room.x, box.x - bleed), min(room.right, box.right + bleed)
    for other, share in near:
        if other.y + TOLERANCE < own.bottom and own.y + TOLERANCE < other.bottom:
            if other.centre[0] < own.centre[0]:
                left = max(left, own.x - share * (own.x - other.right))
            else:
                right = min(right, own.right + share * (other.x - own.right))
    left, right = min(left, box.x), max(right, box.right)
    return Box(left, box.y, right - left, box.height)


def _least_bleed(box: Box, bled: Box) -> float:
    return min(box.x - bled.x, box.y - bled.y, bled.right - box.right, bled.bottom - box.bottom)


def _neighbours(boxes: list[Box], reach: float) -> Iterator[set[int]]:
    """For each box, the others that may lie within reach, found by a grid of squares."""
    side = max(8.0, (sum(box.width * box.height for box in boxes) / len(boxes)) ** 0.5)

    def squares(box: Box) -> Iterator[tuple[int, int]]:
        return product(
            range(int(box.x // side), int(box.right // side) + 1),
            range(int(box.y // side), int(box.bottom // side) + 1),
        )

    grid: dict[tuple[int, int], list[int]] = {}
    for index, box in enumerate(boxes):
        for square in squares(box):
            grid.setdefault(square, []).append(index)
    for index, box in enumerate(boxes):
        near = {other for square in squares(box.inset(-reach)) for other in grid.get(square, ())}
        yield near - {index}
