"""Smooth curves through the corners or centres of cells, and where such curves cross."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees

from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import CLOSE, Outline, Segment

Stretch = tuple[Point, Point]


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def slope(start: Point, end: Point) -> float:
    """The direction from one point to another, in degrees clockwise from the right."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def bend(start: Point, corner: Point, end: Point) -> Segment:
    """A curve from `start` that heads for the corner, and turns off it to `end`."""
    return "C", (*between(start, corner, 2 / 3), *between(end, corner, 2 / 3), *end)


def with_soft_corners(points: Sequence[Point], shares: Sequence[float], closed: bool) -> Outline:
    """A line through the points. Each corner's curve takes its share of the sides that meet it."""
    segments: list[Segment] = []
    for index, (point, share) in enumerate(zip(points, shares, strict=True)):
        if not share or (not closed and index in (0, len(points) - 1)):
            segments.append(("L", point))
            continue
        start = between(point, points[index - 1], share)
        end = between(point, points[(index + 1) % len(points)], share)
        if not (index and share == shares[index - 1] == 0.5 and segments[-1][0] == "C"):
            segments.append(("L", start))
        segments.append(bend(start, point, end))
    return ("M", segments[0][1]), *segments[1:], *([CLOSE] if closed else [])


def stretches(outline: Outline) -> Iterator[Stretch]:
    """One line, as short straight stretches."""
    points: list[Point] = []
    for op, numbers in outline:
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if op == "C":
            start = points[-1]
            points += (_on_curve([start, *given], step / 4) for step in range(1, 5))
        else:
            points += given or points[:1]
    return (pair for pair in pairwise(points) if pair[0] != pair[1])


def _on_curve(controls: list[Point], share: float) -> Point:
    while len(controls) > 1:
        controls = [between(start, end, share) for start, end in pairwise(controls)]
    return controls[0]


def crossing(first: Stretch, second: Stretch) -> Point | None:
    """Where two stretches meet, ends included, unless they are parallel."""
    ((ax, ay), (bx, by)), ((cx, cy), (dx, dy)) = first, second
    turn = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(turn) < 1e-9:
        return None
    along = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / turn
    across = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / turn
    meets = min(along, across) >= -1e-6 and max(along, across) <= 1 + 1e-6
    return between(*first, along) if meets else None
