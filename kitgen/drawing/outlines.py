"""Outlines: the bare geometry that is filled, stroked, clipped to or cut along."""

from collections.abc import Iterable
from itertools import chain
from math import ceil, radians, tan

from kitgen.drawing.geometry import Box, Point, Transform, polar

# An operator and its coordinates: M and L take a point, C three points, and Z none.
Segment = tuple[str, tuple[float, ...]]
Outline = tuple[Segment, ...]

CLOSE: Segment = ("Z", ())


def polyline(*points: Point) -> Outline:
    return tuple(("L" if index else "M", point) for index, point in enumerate(points))


def polygon(points: Iterable[Point]) -> Outline:
    return (*polyline(*points), CLOSE)


def rectangle(box: Box, radius: float = 0) -> Outline:
    if radius <= 0:
        corners = (box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)
        return polygon(corners)
    radius = min(radius, box.width / 2, box.height / 2)
    core = box.inset(radius)
    return joined(
        arc((core.right, core.y), radius, 0, 90),
        arc((core.right, core.bottom), radius, 90, 180),
        arc((core.x, core.bottom), radius, 180, 270),
        arc((core.x, core.y), radius, 270, 360),
    )


def arc(centre: Point, radius: float, start: float, end: float) -> Outline:
    """Part of a circle, between two bearings in degrees. It runs either way round."""
    count = max(1, ceil(abs(end - start) / 90))
    step = (end - start) / count
    handle = 4 / 3 * tan(radians(step) / 4) * radius
    segments: list[Segment] = [("M", polar(centre, radius, start))]
    for index in range(count):
        before, after = start + index * step, start + (index + 1) * step
        first, last = polar(centre, radius, before), polar(centre, radius, after)
        handles = *polar(first, handle, before + 90), *polar(last, handle, after - 90)
        segments.append(("C", (*handles, *last)))
    return tuple(segments)


def joined(*parts: Outline) -> Outline:
    """Open outlines, joined end to start by straight lines, and closed."""
    first, *rest = (segment for part in parts for segment in part)
    return (first, *(("L" if op == "M" else op, numbers) for op, numbers in rest), CLOSE)


def combined(outlines: Iterable[Outline]) -> Outline:
    """Several outlines as the separate parts of one."""
    return tuple(chain.from_iterable(outlines))


def crosshair(centre: Point, arm: float) -> Outline:
    x, y = centre
    return polyline((x - arm, y), (x + arm, y)) + polyline((x, y - arm), (x, y + arm))


def ruling(box: Box, xs: Iterable[float], ys: Iterable[float]) -> Outline:
    """Lines right across the box: an upright one at each x, and a level one at each y."""
    upright = combined(polyline((x, box.y), (x, box.bottom)) for x in xs)
    return upright + combined(polyline((box.x, y), (box.right, y)) for y in ys)


def circle(centre: Point, radius: float) -> Outline:
    """Clockwise from the top. It is written out, as pips and spots come by the thousand."""
    (x, y), handle = centre, 4 / 3 * tan(radians(90) / 4) * radius
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    return (
        ("M", (x, top)),
        ("C", (x + handle, top, right, y - handle, right, y)),
        ("C", (right, y + handle, x + handle, bottom, x, bottom)),
        ("C", (x - handle, bottom, left, y + handle, left, y)),
        ("C", (left, y - handle, x - handle, top, x, top)),
        CLOSE,
    )


def ellipse(box: Box) -> Outline:
    stretch = Transform(box.width / 2, 0, 0, box.height / 2, *box.centre)
    return transformed(circle((0, 0), 1), stretch)


def sector(centre: Point, inner: float, outer: float, start: float, end: float) -> Outline:
    """Part of a ring, between two radii and two bearings."""
    return joined(arc(centre, outer, start, end), arc(centre, inner, end, start))


def regular(centre: Point, radius: float, sides: int, first: float = 0) -> Outline:
    """A regular polygon with a corner at the bearing `first`."""
    return polygon(polar(centre, radius, first + 360 * side / sides) for side in range(sides))


def symbol(name: str, box: Box) -> Outline:
    """A simple shape that fills a square box and is told apart without colour."""
    centre, radius = box.centre, min(box.width, box.height) / 2
    x, y = centre
    match name:
        case "circle":
            return circle(centre, radius * 0.92)
        case "triangle":
            return regular((x, y + radius * 0.25), radius * 1.15, 3)
        case "wedge":
            return regular((x, y - radius * 0.25), radius * 1.15, 3, 180)
        case "square":
            return regular(centre, radius * 1.15, 4, 45)
        case "diamond":
            return regular(centre, radius, 4)
        case "hexagon":
            return regular(centre, radius, 6, 30)
        case "star":
            return polygon(polar(centre, radius / (1 + tip % 2), 36 * tip) for tip in range(10))
        case "cross":
            arm = (radius, -20), (radius, 20), (radius * 0.484, 45)
            return polygon(polar(centre, r, 90 * turn + a) for turn in range(4) for r, a in arm)
    raise ValueError(f"There is no symbol '{name}'.")


def transformed(outline: Outline, transform: Transform) -> Outline:
    return tuple(
        (op, tuple(n for point in _points(numbers) for n in transform.apply(point)))
        for op, numbers in outline
    )


def rounded(outline: Outline, places: int) -> Outline:
    return tuple((op, tuple([round(n, places) for n in numbers])) for op, numbers in outline)


def bounds(outline: Outline) -> Box:
    """A box that holds the outline and its curves' handles."""
    xs, ys = zip(*(point for _, numbers in outline for point in _points(numbers)), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _points(numbers: tuple[float, ...]) -> Iterable[Point]:
    return zip(numbers[::2], numbers[1::2], strict=True)
