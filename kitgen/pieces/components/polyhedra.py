"""The shapes of dice, and their nets: the flat shapes, with glue tabs, that fold into them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise, product
from math import atan2, cos, degrees, dist, pi, radians, sin, sqrt, tan
from typing import NamedTuple, TypeVar

from kitgen.drawing.geometry import Box, Point, rotation, translation
from kitgen.drawing.outlines import bounds, polyline
from kitgen.drawing.solid import Vector, cross, dot, minus, normal, unit

SIDES = (4, 6, 8, 10, 12, 20)
_NEAR = 1e-6
_DEEPEST_TAB = 7.0

Polygon = tuple[Point, ...]
_Face = tuple[Vector, ...]
_Edge = tuple[Vector, Vector]
_Corner = TypeVar("_Corner")


class Net(NamedTuple):
    """A die laid flat, printed side up. The n-th face from the end is opposite the n-th."""

    size: Point
    solid_faces: tuple[_Face, ...]
    faces: tuple[Polygon, ...]  # The same corners, laid flat.
    tabs: tuple[Polygon, ...]
    cut: Polygon
    folds: tuple[tuple[Point, Point], ...]


def _middle(corners: Sequence[Vector]) -> Vector:
    x, y, z = (sum(values) / len(corners) for values in zip(*corners, strict=True))
    return x, y, z


def _corners(sides: int) -> list[Vector]:
    """Each die stands so that a strip of its faces runs round the z axis."""

    def rings(count: int, radius: float, z: float, twist: float = 0.5) -> list[Vector]:
        turns = product(range(count), ((0, z), (twist, -z)))
        angles = ((2 * pi * (step + turn) / count, height) for step, (turn, height) in turns)
        return [(radius * cos(angle), radius * sin(angle), height) for angle, height in angles]

    golden = (1 + sqrt(5)) / 2
    match sides:
        case 4:
            return rings(2, 1, sqrt(0.5))
        case 6:
            return rings(4, 1, sqrt(0.5), 0)
        case 8:
            return rings(3, 1, sqrt(0.5))
        case 10:
            return [(0, 0, 1), (0, 0, -1), *rings(5, 1, tan(pi / 10) ** 2)]
        case 12:
            return rings(5, 1, (golden + 1) / 2) + rings(5, golden, (golden - 1) / 2)
    return [(0, 0, sqrt(1.25)), (0, 0, -sqrt(1.25)), *rings(5, 1, 0.5)]


@cache
def _faces(sides: int) -> tuple[_Face, ...]:
    """The faces of a die that is 1 high. Each starts at the corner that is its top."""
    corners, found = _corners(sides), {}
    for three in combinations(corners, 3):
        up = normal(three)
        up = up if dot(up, three[0]) > 0 else minus((0, 0, 0), up)
        heights = [dot(up, minus(corner, three[0])) for corner in corners]
        if max(heights) < _NEAR:
            found[tuple(c for c, h in zip(corners, heights, strict=True) if h > -_NEAR)] = up
    up = next(iter(found.values()))
    levels = [dot(up, corner) for corner in corners]
    scale = 1 / (max(levels) - min(levels))
    ordered: list[_Face] = []
    waiting = list(found)
    while waiting:  # Each pair of opposites goes in the middle of those before.
        face = waiting.pop(0)
        opposite = min(waiting, key=lambda other: dot(found[face], found[other]))
        waiting.remove(opposite)
        ordered[len(ordered) // 2 : len(ordered) // 2] = face, opposite
    return tuple(
        tuple((x * scale, y * scale, z * scale) for x, y, z in _anticlockwise(face, found[face]))
        for face in ordered
    )


def _anticlockwise(face: _Face, up: Vector) -> list[Vector]:
    centre = _middle(face)
    first = minus(max(face, key=lambda corner: round(dist(corner, centre), 6)), centre)

    def angle(corner: Vector) -> float:
        arm = minus(corner, centre)
        return (atan2(dot(up, cross(first, arm)), dot(first, arm)) + _NEAR) % (2 * pi)

    return sorted(face, key=angle)


def edges_of(corners: Sequence[_Corner]) -> list[tuple[_Corner, _Corner]]:
    """Each corner with the next, all the way round."""
    return list(pairwise((*corners, corners[0])))


def net_of(sides: int, height: float) -> Net:
    faces = tuple(
        tuple((x * height, y * height, z * height) for x, y, z in face) for face in _faces(sides)
    )
    owners = {edge: face for face in faces for edge in edges_of(face)}
    hinges = _hinges(owners)
    start, end = faces[0][:2]
    flat = {faces[0]: _laid_flat(faces[0], (start, end), (0, 0), (dist(start, end), 0))}
    rim: list[_Edge] = []

    def unfold(edges: Sequence[_Edge]) -> None:
        for a, b in edges:
            if (a, b) not in hinges:
                rim.append((a, b))
                continue
            here, face = flat[owners[a, b]], owners[b, a]
            flat[face] = _laid_flat(face, (b, a), here[b], here[a])
            after = edges_of(face)
            at = after.index((b, a))
            unfold(after[at + 1 :] + after[:at])

    def on_paper(edge: _Edge) -> tuple[Point, Point]:
        return flat[owners[edge]][edge[0]], flat[owners[edge]][edge[1]]

    unfold(edges_of(faces[0]))
    polygons = [tuple(flat[face][corner] for corner in face) for face in faces]
    tabs: dict[_Edge, Polygon] = {}
    for a, b in rim:
        if (b, a) not in tabs:
            tab = _tab(*on_paper((a, b)), sides)
            if rim.index((b, a)) < rim.index((a, b)) or not any(
                overlap(tab, other) for other in (*polygons, *tabs.values())
            ):
                tabs[a, b] = tab
    cut = tuple(point for edge in rim for point in tabs.get(edge, on_paper(edge))[:-1])
    folds = [
        on_paper(edge) for edge in owners if edge in tabs or (edge in hinges and edge[0] < edge[1])
    ]

    def box_at(angle: float) -> Box:
        return bounds(polyline(*map(rotation(angle).apply, cut)))

    level = (-degrees(atan2(b[1] - a[1], b[0] - a[0])) for a, b in folds)
    angle = min(level, key=lambda each: round(box_at(each).width * box_at(each).height, 3))
    box = box_at(angle)
    move = rotation(angle).then(translation(-box.x, -box.y)).apply
    return Net(
        (box.width, box.height),
        faces,
        tuple(tuple(map(move, polygon)) for polygon in polygons),
        tuple(tuple(map(move, tab)) for tab in tabs.values()),
        tuple(map(move, cut)),
        tuple((move(a), move(b)) for a, b in folds),
    )


def _hinges(owners: dict[_Edge, _Face]) -> set[_Edge]:
    """Just enough edges to hold all the faces together: those nearest the equator first."""

    def place(edge: _Edge) -> tuple[float, float]:
        x, y, z = _middle(edge)
        return round(abs(z), 6), round(abs(atan2(y, x) - 0.1), 6)

    groups = {face: {face} for face in owners.values()}
    hinges: set[_Edge] = set()
    for a, b in sorted(owners, key=place):
        one, other = groups[owners[a, b]], groups[owners[b, a]]
        if one is not other:
            hinges |= {(a, b), (b, a)}
            one |= other
            groups |= dict.fromkeys(other, one)
    return hinges


def _laid_flat(face: _Face, edge: _Edge, start: Point, end: Point) -> dict[Vector, Point]:
    """The face's corners on the paper, where y runs down, with one edge at these points."""
    along = unit(minus(edge[1], edge[0]))
    inwards = cross(normal(face), along)
    x, y = ((b - a) / dist(start, end) for a, b in zip(start, end, strict=True))
    arms = {corner: minus(corner, edge[0]) for corner in face}
    places = {corner: (dot(arm, along), dot(arm, inwards)) for corner, arm in arms.items()}
    return {c: (start[0] + u * x + v * y, start[1] + u * y - v * x) for c, (u, v) in places.items()}


def _tab(start: Point, end: Point, sides: int) -> Polygon:
    """A tab that tapers enough to fit the narrowest gap between two faces."""
    length, slope = dist(start, end), tan(radians({4: 45, 6: 60, 12: 30}.get(sides, 42)))
    depth = min(_DEEPEST_TAB, 0.36 * length * slope, 0.3 * length)
    x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tips = (depth / slope, length - depth / slope)
    return start, *((start[0] + u * x - depth * y, start[1] + u * y + depth * x) for u in tips), end


def overlap(one: Polygon, other: Polygon) -> bool:
    """Whether two convex polygons have more than an edge in common."""
    for polygon in one, other:
        for a, b in edges_of(polygon):
            first, second = (
                [x * (a[1] - b[1]) + y * (b[0] - a[0]) for x, y in each] for each in (one, other)
            )
            if max(first) < min(second) + _NEAR or max(second) < min(first) + _NEAR:
                return False
    return True
