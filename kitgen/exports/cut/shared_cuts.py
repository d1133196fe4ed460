"""Shared cuts: where pieces lie edge to edge, one pass of the blade serves both."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, dist, pi, sin
from typing import NamedTuple

from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import Outline, polyline

_SAME = 0.01


class _Edge(NamedTuple):
    """A straight cut, by the line that it lies on and its stretch of that line."""

    angle: float
    offset: float
    start: float
    end: float
    ends: tuple[Point, Point]
    owner: int


def each_once(outlines: Sequence[Outline]) -> list[Outline]:
    """The cuts, with none made twice. Outlines that share one become lines, as long as can be."""
    parts = [list(_strokes(outline)) for outline in outlines]
    edges = [
        _edge(stroke, owner)
        for owner, strokes in enumerate(parts)
        for stroke in strokes
        if stroke[1][0] == "L"
    ]
    lines = list(_in_lines(edges))
    sharing = {edge.owner for line in lines for edge in _overlapping(line)}
    return [
        *(outline for owner, outline in enumerate(outlines) if owner not in sharing),
        *(stroke for owner in sorted(sharing) for stroke in parts[owner] if stroke[1][0] == "C"),
        *(cut for line in lines for cut in _merged([e for e in line if e.owner in sharing])),
    ]


def _strokes(outline: Outline) -> Iterator[Outline]:
    """Each line and curve, as an outline of its own."""
    first = here = (0.0, 0.0)
    for operator, numbers in outline:
        there = (numbers[-2], numbers[-1]) if numbers else first
        if operator == "M":
            first = there
        elif operator == "C":
            yield ("M", here), (operator, numbers)
        elif dist(here, there) > _SAME:
            yield polyline(here, there)
        here = there


def _edge(stroke: Outline, owner: int) -> _Edge:
    (_, (x, y)), (_, (to_x, to_y)) = stroke
    # The nudge keeps a level line at 0, whichever way it runs and however it was rounded.
    angle = (atan2(to_y - y, to_x - x) + 0.01) % pi - 0.01
    (start, first), (end, last) = sorted(
        (point[0] * cos(angle) + point[1] * sin(angle), point) for point in ((x, y), (to_x, to_y))
    )
    offset = y * cos(angle) - x * sin(angle)
    return _Edge(round(angle, 4), offset, start, end, (first, last), owner)


def _in_lines(edges: list[_Edge]) -> Iterator[list[_Edge]]:
    """The edges that lie on each line, in order along it."""
    lines: list[list[_Edge]] = []
    for edge in sorted(edges):
        last = lines[-1][-1] if lines else None
        if last is None or last.angle != edge.angle or edge.offset - last.offset > _SAME:
            lines.append([])
        lines[-1].append(edge)
    return (sorted(line, key=lambda edge: edge.start) for line in lines)


def _overlapping(line: list[_Edge]) -> Iterator[_Edge]:
    furthest = line[0]
    for edge in line[1:]:
        if edge.start < furthest.end - _SAME:
            yield from (furthest, edge)
        furthest = max(furthest, edge, key=lambda each: each.end)


def _merged(line: list[_Edge]) -> Iterator[Outline]:
    runs: list[tuple[_Edge, _Edge]] = []
    for edge in line:
        if not runs or edge.start > runs[-1][1].end + _SAME:
            runs.append((edge, edge))
        elif edge.end > runs[-1][1].end:
            runs[-1] = runs[-1][0], edge
    return (polyline(first.ends[0], last.ends[1]) for first, last in runs)
