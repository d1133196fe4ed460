"""Outlines as straight lines and arcs of circles, for a format that has no other curves."""

from collections.abc import Iterator
from typing import NamedTuple

from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import Outline

_TOLERANCE = 0.01
_SAME = 1e-4
_MOST_HALVINGS = 10
_SAMPLES = 8

# Its ends and handles. As complex numbers, points can be turned and scaled by one division.
_Curve = tuple[complex, complex, complex, complex]


class Vertex(NamedTuple):
    """A point, and how the line to the next one bends."""

    point: Point
    bulge: float = 0  # The tangent of a quarter of the arc's angle, from the x axis towards y.


class Polyline(NamedTuple):
    """One unbroken part of an outline."""

    vertices: list[Vertex]
    is_closed: bool


def polylines(outline: Outline) -> Iterator[Polyline]:
    vertices: list[Vertex] = []
    for operator, numbers in (*outline, ("M", (0, 0))):
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if operator in "MZ":
            start = points[0] if points else complex(*vertices[0].point)
            if len(vertices) > 1:
                is_back = abs(complex(*vertices[-1].point) - complex(*vertices[0].point)) < _SAME
                yield Polyline(vertices[: -1 if is_back else None], is_back or operator == "Z")
            vertices = [Vertex((start.real, start.imag))]
            continue
        here = complex(*vertices[-1].point)
        steps = _arcs((here, points[0], points[1], points[2])) if points[1:] else [(0, points[0])]
        for bulge, end in steps:
            if abs(end - complex(*vertices[-1].point)) > _SAME:
                vertices[-1] = vertices[-1]._replace(bulge=bulge)
                vertices.append(Vertex((end.real, end.imag)))


def _arcs(curve: _Curve, halvings: int = 0) -> list[tuple[float, complex]]:
    """The bulge and end of each. A curve is halved until one arc follows it closely enough."""
    if (bulge := _bulge(curve)) is not None or halvings == _MOST_HALVINGS:
        return [(bulge or 0, curve[3])]
    a, b, c, d = curve
    middle = _at(curve, 0.5)
    first = a, (a + b) / 2, (a + 2 * b + c) / 4, middle
    second = middle, (b + 2 * c + d) / 4, (c + d) / 2, d
    return _arcs(first, halvings + 1) + _arcs(second, halvings + 1)


def _bulge(curve: _Curve) -> float | None:
    """Of the arc through the curve's ends and middle; None if the curve strays from that."""
    start, end = curve[0], curve[3]
    if abs(half := (end - start) / 2) < _SAME:
        return 0 if all(abs(point - start) < _TOLERANCE for point in curve) else None
    # Here the ends are at -1 and 1.
    points = [(_at(curve, step / _SAMPLES) - start) / half - 1 for step in range(1, _SAMPLES)]
    if any(abs(point) > 1 for point in points):  # It is over half a circle, or doubles back.
        return None
    near, middle = _TOLERANCE / abs(half), points[_SAMPLES // 2 - 1]
    if all(abs(point.imag) < near / 2 for point in points):
        return 0
    if abs(middle.imag) < near / 4:
        return None
    centre = 1j * (abs(middle) ** 2 - 1) / (2 * middle.imag)
    radius = abs(1 - centre)
    if any(abs(abs(point - centre) - radius) > near * 0.8 for point in points):
        return None
    return (radius - abs(centre)) * (1 if middle.imag < 0 else -1)


def _at(curve: _Curve, share: float) -> complex:
    (a, b, c, d), rest = curve, 1 - share
    return rest**3 * a + 3 * rest * share * (rest * b + share * c) + share**3 * d
