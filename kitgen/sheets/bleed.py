"""How far each piece's ground may run past its cut: wherever there is room, and no further."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import atan2, ceil, cos, pi, sin

from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import Outline, polygon
from kitgen.drawing.page import Side
from kitgen.sheets.sheet import HAIR, Cell, around, transposed

_CURVE_STEPS = 12
_CORNER_STEP = pi / 12


def bleed_boxes(cells: Sequence[Cell], room: Box, bleed: float, side: Side) -> list[Box]:
    """Each cell's box with its bleed, as seen from the front. Shaped pieces bleed evenly."""
    padded = [cell.box.inset(-cell.pad) for cell in cells]
    boxes = []
    for cell, own, others in zip(cells, padded, _neighbours(padded, 2 * bleed), strict=True):
        # A neighbour with nothing on its back gives up all but its trimmed box.
        near = [
            (cells[at].box, 1) if side == "back" and not cells[at].backed else (padded[at], 0.5)
            for at in others
        ]
        wide = _widened(cell.box, own, near, room, bleed)
        # Height is found second, across the widened box, so that no corner covers a neighbour.
        own = around([own, wide])
        near = [(transposed(box), share) for box, share in near]
        tall = _widened(transposed(wide), transposed(own), near, transposed(room), bleed)
        boxes.append(transposed(tall))
    least = [_least_bleed(cell.box, box) for cell, box in zip(cells, boxes, strict=True)]
    even = min((size for cell, size in zip(cells, least, strict=True) if cell.even), default=0)
    return [
        cell.box.inset(-even) if cell.even else cell.box.inset(-size) if cell.shaped else box
        for cell, box, size in zip(cells, boxes, least, strict=True)
    ]


def _widened(box: Box, own: Box, near: list[tuple[Box, float]], room: Box, bleed: float) -> Box:
    """The box, reaching its share of the way from its own room to each neighbour's."""
    left, right = max(room.x, box.x - bleed), min(room.right, box.right + bleed)
    for other, share in near:
        if other.y + HAIR < own.bottom and own.y + HAIR < other.bottom:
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


@lru_cache(maxsize=256)
def grown(outline: Outline, distance: float) -> Outline:
    """The outline moved outwards. It may cross itself, so it is filled by non-zero winding."""
    if distance < 0.01:
        return outline
    return tuple(
        segment for ring in _rings(outline) for segment in polygon(_offset(ring, distance))
    )


def _rings(outline: Outline) -> Iterator[list[Point]]:
    """Each closed part as the corners of a clockwise polygon."""
    rings: list[list[Point]] = []
    for operator, numbers in outline:
        if operator == "M":
            rings.append([])
        if operator == "C":
            rings[-1] += _flattened(rings[-1][-1], numbers)
        elif numbers:
            rings[-1].append((numbers[0], numbers[1]))
    for ring in rings:
        edges = [(a, b) for a, b in pairwise([*ring, ring[0]]) if _apart(a, b)]
        area = sum(a[0] * b[1] - b[0] * a[1] for a, b in edges)
        if len(edges) > 2:
            yield [corner for corner, _ in edges][:: 1 if area > 0 else -1]


def _apart(a: Point, b: Point) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1e-4


def _flattened(start: Point, curve: tuple[float, ...]) -> Iterator[Point]:
    xs, ys = (start[0], *curve[::2]), (start[1], *curve[1::2])
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        x, y = (sum(w * n for w, n in zip(weights, ns, strict=True)) for ns in (xs, ys))
        yield x, y


def _offset(ring: list[Point], distance: float) -> Iterator[Point]:
    outwards = [atan2(a[0] - b[0], b[1] - a[1]) for a, b in pairwise([ring[-1], *ring, ring[0]])]
    for (x, y), (before, after) in zip(ring, pairwise(outwards), strict=True):
        turn = (after - before + pi) % (2 * pi) - pi
        if abs(turn) < _CORNER_STEP:
            angles = [before + turn / 2]
        elif turn > 0:
            steps = ceil(turn / _CORNER_STEP)
            angles = [before + turn * step / steps for step in range(steps + 1)]
        else:
            # Going back through an inner corner keeps the loop that this makes filled.
            yield x + distance * cos(before), y + distance * sin(before)
            yield x, y
            angles = [after]
        yield from ((x + distance * cos(a), y + distance * sin(a)) for a in angles)
