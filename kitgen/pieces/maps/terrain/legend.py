"""The legend's entries for terrain, lines and bridges."""

from collections.abc import Iterator

from kitgen.drawing.geometry import Box, scaling, translation
from kitgen.drawing.outlines import bounds, polyline, rectangle
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.maps.lattice import Lattice
from kitgen.pieces.maps.places_and_zones import KeyEntry
from kitgen.pieces.maps.terrain.cells import ResolvedTerrain
from kitgen.pieces.maps.terrain.ground import GRID_COLOUR, cell_marks, filled
from kitgen.pieces.maps.terrain.landscape import Landscape
from kitgen.pieces.maps.terrain.lines import LOOKS, WATERS, Bridge, LineLook, bridge_parts, stroked
from kitgen.rendering.context import RenderContext

_WEIGHT = 1.6  # A line's swatch is drawn as for a cell this many times as large.


def terrain_swatch(
    terrain: ResolvedTerrain, lattice: Lattice, side: float, context: RenderContext
) -> Group:
    """One cell, in the middle of a square of this side."""
    outline = lattice.centred_outline()
    scale = side / max(bounds(outline)[2:])
    shapes: tuple[Shape, ...] = (
        filled(outline, terrain, lattice.size),
        *cell_marks(terrain, lattice, context)[:1],
        Path(outline, stroke=Stroke(GRID_COLOUR, 0.2 / scale)),
    )
    return Group(shapes, scaling(scale).then(translation(side / 2, side / 2)))


def line_swatch(look: LineLook, side: float) -> Group:
    return Group(_line_across(look, side), clip=rectangle(Box(0, 0, side, side)))


def _line_across(look: LineLook, side: float, *, upright: bool = False) -> tuple[Group, ...]:
    """Both strokes of a line through the middle of a square."""
    ends = ((side / 2, at) if upright else (at, side / 2) for at in (0, side))
    line = polyline(*ends)
    return tuple(stroked(line, look, side * _WEIGHT, edge=edge) for edge in (True, False))


def legend_entries(landscape: Landscape, side: float, context: RenderContext) -> Iterator[KeyEntry]:
    """Each has a swatch that fills a square of this side."""
    lattice, box = landscape.grid.lattice, Box(0, 0, side, side)
    for terrain in landscape.terrains:
        own = terrain.terrain
        says_nothing = landscape.see_through or len(landscape.terrains) == 1
        if terrain.is_bare and says_nothing and not (own.title or own.text):
            continue
        yield KeyEntry(terrain_swatch(terrain, lattice, side, context), terrain.title, own.text)

    effects: dict[tuple[str, LineLook], list[str]] = {}
    for line, look, _, _ in landscape.lines:
        texts = effects.setdefault((line.title or context.words(f"terrain.{line.kind}"), look), [])
        texts += [line.text] if line.text and line.text not in texts else []
    for (title, look), texts in effects.items():
        # A text that stands alone keeps its place in the file, for messages.
        text = texts[0] if len(texts) == 1 else " ".join(texts)
        yield KeyEntry(line_swatch(look, side), title, text)

    if landscape.bridges:
        water = next(each.look for each in landscape.lines[::-1] if each.line.kind in WATERS)
        parts = (
            *_line_across(water, side, upright=True),
            *bridge_parts([Bridge(box.centre, 0)], side * _WEIGHT),
            *_line_across(LOOKS["road"], side),
        )
        yield KeyEntry(Group(parts, clip=rectangle(box)), context.words("terrain.bridge"), "")
