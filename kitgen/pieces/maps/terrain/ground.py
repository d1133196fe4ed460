"""Draws a landscape at any size of cell: the board at true size, and the cover's diagram small."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen.drawing.colours import mix
from kitgen.drawing.geometry import Box, scaling, translation
from kitgen.drawing.outlines import Outline, bounds, circle, rectangle, transformed
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.maps.lattice import Lattice, Pair
from kitgen.pieces.maps.patches import patches
from kitgen.pieces.maps.terrain.cells import ResolvedTerrain
from kitgen.pieces.maps.terrain.curves import with_soft_corners
from kitgen.pieces.maps.terrain.landscape import Landscape
from kitgen.pieces.maps.terrain.lines import WATERS, ResolvedLine, bridge_parts, stroked
from kitgen.pieces.maps.terrain.symbols import BUILT_IN, VARIANTS, terrain_symbol
from kitgen.rendering.context import RenderContext

GRID_COLOUR = "#7d7a68"
_EDGE_COLOUR = "#3a382f"
_SMALLEST_SYMBOL = 1.5  # A cell's size, below which a symbol is only a smudge.
_THINNEST = 5.0  # Lines are never drawn thinner than for a cell of this size.


def draw_ground(landscape: Landscape, size: float, context: RenderContext) -> list[Shape]:
    """The picture, the terrain, the grid and the lines, for cells of this size."""
    grid = landscape.grid
    lattice, scale = replace(grid.lattice, size=size), size / grid.lattice.size
    boundary = lattice.boundary(grid.cells)
    shapes: list[Shape] = []
    if landscape.image:
        # It is placed at true size, so that a file holds it once, and it is judged once.
        whole = Box(0, 0, *grid.lattice.extent([*grid.cells, *grid.missing]))
        picture = context.picture(landscape.image, whole, "fill", Box(0, 0, 1, 1))
        shapes.append(Group((Group((picture,), scaling(scale)),), clip=boundary))
    elif not landscape.see_through:
        shapes.append(Group((Path(boundary, BUILT_IN["clear"].fill),), role="decoration"))
    shapes += _areas(landscape, lattice)
    marks = {each: cell_marks(each, grid.lattice, context) for each in landscape.terrains}
    contents: dict[Pair, list[Shape]] = {cell: [] for cell in grid.cells}
    for (column, row), terrain in landscape.cells.items():
        if marks[terrain] and size >= _SMALLEST_SYMBOL:
            mark = marks[terrain][(column * 7 + row * 3 + column * row) % len(marks[terrain])]
            place = scaling(scale).then(translation(*lattice.centre((column, row))))
            contents[column, row].append(Group((mark,), place))
    shapes += patches(contents, lattice, None)
    line = Stroke(GRID_COLOUR, min(0.2, size / 40), rounded=True)
    if landscape.image:  # It must show on whatever the picture has.
        line = Stroke(_EDGE_COLOUR, min(0.3, size / 30), rounded=True)
    shapes += patches({cell: [] for cell in grid.cells}, lattice, line)
    edge = Path(boundary, stroke=Stroke(_EDGE_COLOUR, min(0.5, size / 8), rounded=True))
    return [*shapes, edge, *_lines(landscape, scale, max(size, _THINNEST))]


def cell_marks(terrain: ResolvedTerrain, lattice: Lattice, context: RenderContext) -> list[Group]:
    """What a cell may show, around the origin: its picture and icon, or each form of a symbol."""
    own, size = terrain.terrain, lattice.size
    shapes = []
    if own.image:
        outline = lattice.centred_outline()
        shapes.append(Group((context.picture(own.image, bounds(outline), "fill"),), clip=outline))
    if own.icon:
        shapes.append(context.icon(own.icon, Box.around((0, size * 0.04), size / 2), terrain.ink))
    if shapes or terrain.base is None or terrain.base == "clear":
        return [Group(tuple(shapes))] if shapes else []
    variants = (terrain_symbol(terrain.base, terrain.fill, terrain.ink, n) for n in range(VARIANTS))
    return [Group((variant,), scaling(size)) for variant in variants]


def fill_of(outline: Outline, terrain: ResolvedTerrain) -> Group:
    """A terrain's colour. Low ink drops it, unless nothing else tells the terrain apart."""
    path = Path(outline, terrain.fill)
    return Group((path,), role="solid" if terrain.needs_colour else "decoration")


def filled(outline: Outline, terrain: ResolvedTerrain, size: float) -> Group:
    """An area of terrain, with its edge."""
    is_water = terrain.base == "water"
    colour = terrain.ink if is_water else mix(terrain.fill, terrain.ink, 0.3)
    edge = Path(outline, stroke=Stroke(colour, size * (0.022 if is_water else 0.012), rounded=True))
    return Group(
        (fill_of(outline, terrain), edge), clip=rectangle(bounds(outline).inset(-size / 10))
    )


def _areas(landscape: Landscape, lattice: Lattice) -> Iterator[Group]:
    """Each area of one terrain. On hexes a built-in one has soft corners, but at the map's edge."""
    rim = {corner for loop in lattice.loops(landscape.grid.cells) for corner in loop}
    left = {cell: each for cell, each in landscape.cells.items() if not each.is_bare}
    while left:
        first, terrain = left.popitem()
        area = [first]
        for cell in area:
            joined = [each for each in lattice.neighbours(cell) if left.get(each) is terrain]
            area += joined
            for each in joined:
                del left[each]
        is_soft = lattice.pattern != "squares" and terrain.sign == terrain.base != "clear"
        outline: Outline = ()
        for loop in lattice.loops(area):
            shares = [0.5 if is_soft and corner not in rim else 0 for corner in loop]
            outline += with_soft_corners(list(map(lattice.point, loop)), shares, closed=True)
        yield filled(outline, terrain, lattice.size)


def _lines(landscape: Landscape, scale: float, weight: float) -> Iterator[Group]:
    def strokes(lines: list[ResolvedLine]) -> Iterator[Group]:
        # Every edge lies under every middle, so that lines of a kind run together.
        for kind in dict.fromkeys(each.line.kind for each in lines):
            for edge in (True, False):
                for line, look, outline, _ in lines:
                    if line.kind == kind:
                        yield stroked(transformed(outline, scaling(scale)), look, weight, edge=edge)

    yield from strokes([each for each in landscape.lines if each.line.kind in WATERS])
    for line, _, _, mouths in landscape.lines:
        for mouth in mouths if line.kind == "river" else ():  # Its banks end at the shore.
            pool = circle(scaling(scale).apply(mouth), 0.15 * landscape.grid.lattice.size * scale)
            sea = next(each for each in landscape.terrains if each.base == "water")
            yield Group((Path(pool, sea.fill),), role="decoration")
    moved = (each._replace(centre=scaling(scale).apply(each.centre)) for each in landscape.bridges)
    yield from bridge_parts(moved, weight)
    yield from strokes([each for each in landscape.lines if each.line.kind not in WATERS])
