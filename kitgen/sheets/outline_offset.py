"""Moves an outline outwards, to give a shaped piece its bleed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan2, ceil, cos, pi, sin

from kitgen.drawing.curves import rings
from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import Outline, combined, polygon

_CORNER_STEP = pi / 12


@lru_cache(maxsize=256)
def offset_outline(outline: Outline, distance: float) -> Outline:
    """The outline moved outwards. It may cross itself, so it is filled by non-zero winding."""
    if distance < 0.01:
        return outline
    return combined(polygon(_offset(ring, distance)) for ring in rings(outline))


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
