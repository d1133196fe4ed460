"""Rivers, walls and roads as curves, the bridges where they cross, and how each is drawn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import dist
from typing import NamedTuple

from kitgen.drawing.colours import shade
from kitgen.drawing.geometry import Box, Point, polar, rotation, scaling, translation
from kitgen.drawing.outlines import Outline, bounds, polyline, rectangle
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.pieces.maps.box_index import BoxIndex
from kitgen.pieces.maps.lattice import Lattice, Pair
from kitgen.pieces.maps.terrain.curves import (
    Stretch,
    between,
    crossing,
    slope,
    stretches,
    with_soft_corners,
)
from kitgen.pieces.maps.terrain.routes import Route
from kitgen.pieces.maps.terrain.symbols import BUILT_IN
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import LineKind, MapLine

WATERS = ("stream", "river")
_WAYS = ("trail", "road", "railway")
_BESIDE = 0.13  # How far a railway keeps from a road that goes the same way, in cells.


class LineLook(NamedTuple):
    """Two strokes, one over the other. Widths and dashes are in cells."""

    colour: str
    edge_colour: str
    width: float
    edge_width: float
    dash: tuple[float, ...] = ()
    edge_dash: tuple[float, ...] = ()


_WATER, _SHORE = BUILT_IN["water"].fill, BUILT_IN["water"].ink
# From the lowest to the uppermost.
LOOKS: dict[LineKind, LineLook] = {
    "stream": LineLook(_SHORE, _SHORE, 0.055, 0),
    "river": LineLook(_WATER, _SHORE, 0.125, 0.17),
    "cliff": LineLook("#6b4a2b", "#6b4a2b", 0.035, 0.17, (), (0.02, 0.045)),
    "hedge": LineLook("#4f8a3f", "#27501f", 0.09, 0.125, (0.001, 0.1), (0.001, 0.1)),
    "wall": LineLook("#4a4643", "#4a4643", 0.07, 0.15, (), (0.1, 0.093)),
    "border": LineLook("#a8232b", "#a8232b", 0.06, 0, (0.17, 0.1, 0.001, 0.1)),
    "trail": LineLook("#6e4420", "#6e4420", 0.036, 0, (0.09, 0.075)),
    "road": LineLook("#f0b860", "#6b3f1d", 0.05, 0.088),
    "railway": LineLook("#26262b", "#26262b", 0.03, 0.11, (), (0.02, 0.13)),
}


class ResolvedLine(NamedTuple):
    """A line as a curve, at true size."""

    line: MapLine
    look: LineLook
    outline: Outline
    mouths: list[Point]  # Its ends that lie in open water.


class Bridge(NamedTuple):
    """Where a way crosses water, and which way it runs there, in degrees."""

    centre: Point
    slope: float


def resolve_lines(
    routes: Sequence[Route],
    lattice: Lattice,
    shore: Mapping[Pair, list[Point]],
    context: RenderContext,
) -> list[ResolvedLine]:
    """`shore` has the centres of the cells of water at each node. Rivers run on into them."""
    links: defaultdict[tuple[object, Pair], set[Pair]] = defaultdict(set)
    for route in routes:
        for one, other in pairwise(route.nodes):
            links[_network(route.line), one].add(other)
            links[_network(route.line), other].add(one)
    ends = {(_network(each.line), each.nodes[end]) for each in routes for end in (0, -1)}
    lines = []
    for line, nodes, closed, stops_short in routes:
        points = list(map(lattice.point, nodes))
        if line.kind == "railway":
            shared = [bool(links["road", node] & links["railway", node]) for node in nodes]
            points = list(_moved_aside(points, shared, lattice))
        # A curve would miss the centre, where another line joins it.
        keys = ((_network(line), node) for node in nodes)
        forks = [len(links[key]) > 2 or key in ends for key in keys]
        curve = 0.3 if line.kind in WATERS else 0
        shares = [(0 if fork else 0.5) if line.through else curve for fork in forks]
        mouths = []
        for end, inner in ((0, 1), (-1, -2)):
            if stops_short[end]:
                points[end] = between(points[end], points[inner])
            elif line.kind not in WATERS or closed or nodes[end] not in shore:
                continue
            elif line.through:
                points[end] = between(points[end], points[inner], 0.3)
                mouths.append(points[end])
            else:
                sea = max(shore[nodes[end]], key=partial(dist, points[inner]))
                mouths.append(between(points[end], sea, 0.4))
                points.insert(len(points) * -end, mouths[-1])
                shares.append(curve)
        outline = with_soft_corners(points, shares, closed)
        lines.append(ResolvedLine(line, _look(line, context), outline, mouths))
    return sorted(lines, key=lambda each: list(LOOKS).index(each.line.kind))


def _network(line: MapLine) -> str:
    return {"trail": "road", "stream": "river"}.get(line.kind, line.kind)


def _moved_aside(points: list[Point], shared: list[bool], lattice: Lattice) -> Iterator[Point]:
    for index, point in enumerate(points):
        ahead = slope(points[max(0, index - 1)], points[min(len(points) - 1, index + 1)])
        yield polar(point, _BESIDE * lattice.size * shared[index], ahead + 180)


def _look(line: MapLine, context: RenderContext) -> LineLook:
    look = LOOKS[line.kind]
    if not line.colour:
        return look
    colour = context.colour(line.colour)
    edge = colour if look.edge_colour == look.colour else shade(colour, 0.5)
    return look._replace(colour=colour, edge_colour=edge)


def bridges(lines: Sequence[ResolvedLine], size: float) -> list[Bridge]:
    water: BoxIndex[Stretch] = BoxIndex(size)
    bridged = [each for each in lines if each.line.bridges]
    for stretch in distinct_stretches(each for each in bridged if each.line.kind in WATERS):
        water.add(box_of(stretch), stretch)
    found: BoxIndex[Bridge] = BoxIndex(size)
    for stretch in distinct_stretches(each for each in bridged if each.line.kind in _WAYS):
        for other in water.meeting(box_of(stretch)):
            point = crossing(stretch, other)
            if point and not found.meets(box := Box.around(point, size * 0.08)):
                found.add(box, Bridge(point, slope(*stretch)))
    return found.values


def distinct_stretches(lines: Iterable[ResolvedLine]) -> Iterable[Stretch]:
    """Each once, however many lines go the same way."""
    return dict.fromkeys(stretch for line in lines for stretch in stretches(line.outline))


def box_of(stretch: Stretch, margin: float = 0.01) -> Box:
    return bounds(polyline(*stretch)).inset(-margin)


def stroked(outline: Outline, look: LineLook, size: float, *, edge: bool) -> Group:
    """A line's lower or upper stroke. It keeps its ink, as its width is what tells its kind."""
    colour, width, dash = (
        (look.edge_colour, look.edge_width, look.edge_dash)
        if edge
        else (look.colour, look.width, look.dash)
    )
    if not width:
        return Group(())
    is_ticks = edge and bool(dash) and not look.dash
    stroke = Stroke(colour, width * size, tuple(part * size for part in dash), not is_ticks)
    clip = rectangle(bounds(outline).inset(-size / 4))
    return Group((Path(outline, stroke=stroke),), clip=clip, role="solid")


def _parapet(side: float) -> Outline:
    return polyline(
        (-0.19, 0.15 * side), (-0.13, 0.085 * side), (0.13, 0.085 * side), (0.19, 0.15 * side)
    )


_DECK = Group((Path(rectangle(Box(-0.15, -0.07, 0.3, 0.14)), "#ffffff"),), role="solid")
_PARAPETS = Group(
    (Path(_parapet(1) + _parapet(-1), stroke=Stroke("#1c1b22", 0.032, rounded=True)),), role="solid"
)


def bridge_parts(found: Iterable[Bridge], size: float) -> list[Group]:
    """Every parapet and then every deck, so that two bridges side by side become one."""
    places = [scaling(size).then(rotation(turn)).then(translation(*at)) for at, turn in found]
    return [Group((part,), place) for part in (_PARAPETS, _DECK) for place in places]
