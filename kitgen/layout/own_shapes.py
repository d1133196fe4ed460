"""Shapes that a designer draws: lines, polygons from `points`, and a `path`."""

import re
from collections.abc import Iterator
from math import hypot

from kitgen.drawing.curves import tight_bounds
from kitgen.drawing.geometry import Box, Point, Transform
from kitgen.drawing.outlines import CLOSE, Outline, Segment, polygon, polyline, transformed
from kitgen.layout import limits
from kitgen.limits import TooBig

_TOUCHING = 0.01  # Millimetres.
_SHALLOW = 0.3  # An edge that meets the cut at less of a slope than this would run on too far.
_SPACED_SIGN = re.compile(r" ([+-]) ")
_SPACED_UNIT = re.compile(r" (?=%|[a-z])")


def split_points(text: str) -> list[tuple[str, str]]:
    """The x and y of each point of `0 0, 100% 0, 50% 100% - 2mm`."""
    text = _SPACED_UNIT.sub("", _SPACED_SIGN.sub(r"\1", " ".join(text.lower().split())))
    lengths = text.replace(",", " ").split()
    if len(lengths) > 2 * limits.POINTS:
        raise TooBig(f"A shape can have {limits.POINTS} points.")
    if len(lengths) < 4 or len(lengths) % 2:
        raise ValueError(
            'Give two points or more, each as across and down, in quotes: "0 0, 100% 0, 50% 100%".'
        )
    return list(zip(lengths[::2], lengths[1::2], strict=True))


def read_path(text: str) -> Outline:
    """SVG path data, stretched to a square of side 1."""
    from kitgen.drawing.path_data import read_path_data  # Slow to import, and seldom wanted.

    if len(text) > limits.RESULT_CHARACTERS:
        most = f"{limits.RESULT_CHARACTERS:,}"
        raise TooBig(f"A path can be {most} characters long. Make it an SVG picture instead.")
    outline = read_path_data(text)
    if len(outline) > limits.POINTS:
        raise TooBig(f"A shape can have {limits.POINTS} points. Make it an SVG picture instead.")
    box = tight_bounds(outline)
    if box is None or (least := max(box.width, box.height) / 1e6) < 1e-12:
        raise ValueError("It draws nothing. Give a line or a curve after the M, as in M0 0 L10 5.")
    # A straight line across or down has no thickness to stretch, and lies in the middle.
    across, down = (1 / side if side > least else 0 for side in (box.width, box.height))
    x, y = box.centre
    return transformed(outline, Transform(across, 0, 0, down, 0.5 - x * across, 0.5 - y * down))


def stretched(path: Outline, box: Box) -> Outline:
    return transformed(path, Transform(box.width, 0, 0, box.height, box.x, box.y))


def through(points: list[Point], *, is_line: bool) -> Outline:
    return polyline(*points) if is_line or len(points) < 3 else polygon(points)


def straight_line(box: Box) -> Outline:
    """Along the middle of the box, the long way."""
    x, y = box.centre
    if box.width >= box.height:
        return polyline((box.x, y), (box.right, y))
    return polyline((x, box.y), (x, box.bottom))


def with_bleed(outline: Outline, face: Box, reach: float) -> Outline:
    """The outline, run on past the cut wherever a straight edge lies along it or a line ends."""
    starts = [index for index, (op, _) in enumerate(outline) if op == "M"]
    parts = (outline[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return tuple(segment for part in parts for segment in _part_with_bleed(part, face, reach))


def _part_with_bleed(part: Outline, face: Box, reach: float) -> Iterator[Segment]:
    is_closed = part[-1] == CLOSE
    first = _end(part[0])
    # Each edge is its start, any handles, and its end.
    edges: list[list[Point]] = []
    at = first
    for _, numbers in (*part[1:-1], ("L", first) if is_closed else part[-1]):
        points = [at, *zip(numbers[::2], numbers[1::2], strict=True)]
        if len(set(points)) > 1:
            edges.append(points)
        at = points[-1]
    if not edges:
        return
    if not is_closed:
        head, tail = _run_on(edges[0][::-1], face, reach), _run_on(edges[-1], face, reach)
        yield from [("M", head), ("L", first)] if head else [part[0]]
        yield from (*part[1:], *([("L", tail)] if tail else []))
        return
    sides = [_side_along(edge, face) for edge in edges]
    if not (sides[0] and sides[-1]):
        yield part[0]
    for index, (edge, side) in enumerate(zip(edges, sides, strict=True)):
        if side:
            before, after = index - 1, (index + 1) % len(edges)
            op = "M" if index == 0 and sides[before] else "L"
            yield op, _beyond(edges[before], side, sides[before], reach)
            yield "L", _beyond(edges[after][::-1], side, sides[after], reach)
            if sides[after]:
                continue
        yield "L" if len(edge) == 2 else "C", tuple(n for point in edge[1:] for n in point)
    yield CLOSE


def _end(segment: Segment) -> Point:
    return segment[1][-2], segment[1][-1]


def _sides_at(point: Point, face: Box) -> list[Point]:
    """The way out through each side of the piece that the point is on or past."""
    x, y = point
    gaps = {(-1, 0): x - face.x, (1, 0): face.right - x, (0, -1): y - face.y}
    return [way for way, gap in (gaps | {(0, 1): face.bottom - y}).items() if gap <= _TOUCHING]


def _side_along(edge: list[Point], face: Box) -> Point | None:
    first, *others = (_sides_at(point, face) for point in edge)
    return next((way for way in first if all(way in each for each in others)), None)


def _heading(edge: list[Point]) -> Point:
    """The way that an edge runs as it ends."""
    (x, y), (from_x, from_y) = edge[-1], next(each for each in edge[::-1] if each != edge[-1])
    length = hypot(x - from_x, y - from_y)
    return (x - from_x) / length, (y - from_y) / length


def _beyond(edge: list[Point], side: Point, own_side: Point | None, reach: float) -> Point:
    """Where an edge that ends on a side of the piece comes to, if it runs on through the bleed."""
    way = side
    if own_side and own_side != side:
        way = side[0] + own_side[0], side[1] + own_side[1]
    elif not own_side:
        across, down = _heading(edge)
        if (outward := across * side[0] + down * side[1]) >= _SHALLOW:
            way = across / outward, down / outward
    return edge[-1][0] + way[0] * reach, edge[-1][1] + way[1] * reach


def _run_on(edge: list[Point], face: Box, reach: float) -> Point | None:
    """Where the end of a line comes to, if it runs off the piece."""
    across, down = _heading(edge)
    sides = [way for way in _sides_at(edge[-1], face) if across * way[0] + down * way[1] > 0.01]
    if not sides:
        return None
    reach /= max(_SHALLOW, *(across * x + down * y for x, y in sides))
    return edge[-1][0] + across * reach, edge[-1][1] + down * reach
