"""The way that each river, wall or road takes between the sides or cells that are listed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from math import dist
from typing import NamedTuple

from kitgen.pieces.lengths_and_counts import check_count
from kitgen.pieces.maps.addresses import MOST_CELLS, AddressError, Grid, OffMapError, find_all
from kitgen.pieces.maps.lattice import SIDE_NAMES, Edge, Pair
from kitgen.pieces.maps.terrain.curves import between
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import GridMap, MapLine

MOST_LINES = 1000


class Route(NamedTuple):
    """A line's nodes: the corners that it follows, or the centres that it passes through."""

    line: MapLine
    nodes: list[Pair]
    closed: bool = False
    # Whether its first and last centres lie beyond the side at which it stops.
    stops_short: tuple[bool, bool] = (False, False)


def routes(map_: GridMap, grid: Grid, context: RenderContext) -> Iterator[Route]:
    check_count("lines", len(map_.lines), 0, MOST_LINES, context)
    finder, steps = _RouteFinder(grid, context), 0
    for line in map_.lines:
        try:
            for route in finder.routes(line):
                steps += len(route.nodes)
                check_count("steps in its lines", steps, 0, MOST_CELLS, context, line)
                yield route
        except AddressError as error:
            context.diagnostics.report(error.code, f"This {line.kind} {error}", line)


def find_stop(grid: Grid, address: str) -> tuple[Pair, Pair | None]:
    """A cell, and the one beyond it if a side is named."""
    first, slash, second = (part.strip().upper() for part in address.partition("/"))
    cell, lattice = grid.find(first).pair, grid.lattice
    if not slash:
        return cell, None
    names, neighbours = SIDE_NAMES[lattice.pattern], lattice.neighbours(cell)
    if second in names:
        return cell, neighbours[names.index(second)]
    if not any(map(str.isdigit, second)):
        raise AddressError(f"The sides of a cell here are {', '.join(names)}.")
    if (other := grid.find(second).pair) not in neighbours:
        raise AddressError(f"{first} and {second} don't share a side.")
    return cell, other


@dataclass
class _RouteFinder:
    grid: Grid
    context: RenderContext

    def routes(self, line: MapLine) -> Iterator[Route]:
        given = [each for each in (line.through, line.along, line.around) if each]
        if len(given) != 1:
            raise AddressError("needs one of 'through', 'along' and 'around'.")
        check_count("addresses in a line", len(given[0]), 1, 2000, self.context, line)
        if line.around:
            cells = find_all(line.around, self.grid.find, self.context)
            loops = self.grid.lattice.loops(cell.pair for cell in cells)
            yield from (Route(line, loop, closed=True) for loop in loops)
        elif line.along:
            sides = find_all(line.along, self._side, self.context)
            if len(sides) == len(line.along):
                yield self._along(line, sides)
        else:
            stops = find_all(line.through, partial(find_stop, self.grid), self.context)
            if len(stops) == len(line.through):
                yield self._through(line, stops)

    def _side(self, address: str) -> Edge:
        lattice, (cell, beyond) = self.grid.lattice, find_stop(self.grid, address)
        if beyond is None:
            raise AddressError(
                f"'along' takes sides: write two cells with / between them, or one and a "
                f"direction, like {address.strip()}/{SIDE_NAMES[lattice.pattern][1]}."
            )
        return list(lattice.sides([cell]))[lattice.neighbours(cell).index(beyond)]

    def _along(self, line: MapLine, sides: list[Edge]) -> Route:
        point = self.grid.lattice.point
        nodes: list[Pair] = []
        for side, following in zip(sides, [*sides[1:], sides[-1]], strict=True):
            ahead = between(point(following[0]), point(following[1]))
            # It enters by the nearer end; or, if neither is, by the one further from the next side.
            _, _, entry, leave = min(
                (
                    round(dist(point(nodes[-1]), point(start)), 6) if nodes else 0,
                    dist(point(end), ahead),
                    start,
                    end,
                )
                for start, end in (side, side[::-1])
            )
            nodes += self._walk(nodes[-1], entry, self._corners.__getitem__) if nodes else [entry]
            nodes.append(leave)
            self._check_length(nodes, line)
        closed = len(nodes) > 3 and nodes[0] == nodes[-1]
        return Route(line, nodes[:-1] if closed else nodes, closed)

    def _through(self, line: MapLine, stops: list[tuple[Pair, Pair | None]]) -> Route:
        centre = self.grid.lattice.centre_node
        if any(beyond for _, beyond in stops[1:-1]):
            raise AddressError("can name a side only as the first or last of 'through'.")
        nodes = [centre(stops[0][0])]
        for (before, _), (cell, _) in pairwise(stops):
            across, down = cell[0] - before[0], cell[1] - before[1]
            slants = self.grid.lattice.pattern == "squares" and abs(across) == abs(down)
            onward = self._diagonals if slants else self._centres_beside
            nodes += self._walk(nodes[-1], centre(cell), onward)
            self._check_length(nodes, line)
        first, last = stops[0][1], stops[-1][1] if len(stops) > 1 else None
        nodes = [centre(first), *nodes] if first else nodes
        nodes += [centre(last)] if last else []
        if len(nodes) < 2:
            raise AddressError("goes nowhere. List two cells or more under 'through'.")
        return Route(line, nodes, stops_short=(bool(first), bool(last)))

    def _check_length(self, nodes: list[Pair], line: MapLine) -> None:
        check_count("steps in its lines", len(nodes), 0, MOST_CELLS, self.context, line)

    def _walk(self, start: Pair, end: Pair, onward: Callable[[Pair], Iterable[Pair]]) -> list[Pair]:
        """The nodes after `start`. Each is nearer the end, and keeps close to the straight way."""
        point = self.grid.lattice.point
        (ax, ay), goal = point(start), point(end)
        length = dist((ax, ay), goal)

        def cost(node: Pair) -> tuple[float, int, Pair]:
            x, y = point(node)
            stray = abs((goal[0] - ax) * (y - ay) - (goal[1] - ay) * (x - ax)) / length
            # Of two cells that are as good, the one in the end's own row or column is expected.
            cell, last = self._cells.get(node, (0, 0)), self._cells.get(end, (0, 0))
            apart = abs(cell[0] - last[0]) + abs(cell[1] - last[1])
            return round(dist((x, y), goal) + stray, 6), apart, node

        nodes = [start]
        while nodes[-1] != end:
            left = dist(point(nodes[-1]), goal) - 1e-6
            nearer = [node for node in onward(nodes[-1]) if dist(point(node), goal) < left]
            if not nearer:
                raise OffMapError("would leave the map. List more addresses, to lead it round.")
            nodes.append(min(nearer, key=cost))
        return nodes[1:]

    @cached_property
    def _corners(self) -> dict[Pair, list[Pair]]:
        """The corners that are one side away from each."""
        joined = defaultdict(list)
        for start, end in self.grid.lattice.sides(self.grid.cells):
            joined[start].append(end)
            joined[end].append(start)
        return joined

    @cached_property
    def _cells(self) -> dict[Pair, Pair]:
        return {self.grid.lattice.centre_node(cell): cell for cell in self.grid.cells}

    def _centres_beside(self, node: Pair) -> list[Pair]:
        lattice = self.grid.lattice
        beside = map(lattice.centre_node, lattice.neighbours(self._cells[node]))
        return [each for each in beside if each in self._cells]

    def _diagonals(self, node: Pair) -> list[Pair]:
        beside = ((node[0] + across, node[1] + down) for across in (-2, 2) for down in (-2, 2))
        return [each for each in beside if each in self._cells]
