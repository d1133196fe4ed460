"""One sheet's cuts and scores, as DXF for a cutter.

It is release 12, which has no splines. Each outline is one polyline of lines and arcs, as
Silhouette Studio leaves a kink where a separate arc meets a line.
"""

from collections.abc import Iterator, Sequence
from math import dist

from kitgen.drawing.colours import channels
from kitgen.drawing.geometry import Transform
from kitgen.drawing.outlines import transformed
from kitgen.drawing.page import Page
from kitgen.exports.cut.arcs import Polyline, polylines
from kitgen.exports.cut.cut_lines import Layer
from kitgen.writers.short_numbers import number

Pair = tuple[int, str | int]  # A group code and its value.

_MILLIMETRES, _METRIC = 4, 1
# The colour numbers that all programs agree on. 7 is black on a white ground.
_COLOURS = {
    1: "#ff0000",
    2: "#ffff00",
    3: "#00ff00",
    4: "#00ffff",
    5: "#0000ff",
    6: "#ff00ff",
    7: "#000000",
}


def dxf_file(page: Page, layers: Sequence[Layer], palette: Sequence[str]) -> str:
    """The file's text, from the paper's bottom left. `palette` is every colour of any sheet."""
    upwards, colours = Transform(d=-1, f=page.height), _colour_numbers(palette)
    entities = (
        pair
        for layer in layers
        for outline in layer.outlines
        for line in polylines(transformed(outline, upwards))
        for pair in _polyline(line, (8, layer.name.upper()), colours[layer.colour])
    )
    pairs: list[Pair] = [
        *((0, "SECTION"), (2, "HEADER"), *_header(page), (0, "ENDSEC")),
        *((0, "SECTION"), (2, "TABLES"), *_tables(layers, colours), (0, "ENDSEC")),
        *((0, "SECTION"), (2, "ENTITIES"), *entities, (0, "ENDSEC")),
        (0, "EOF"),
    ]
    return "".join(f"{code:3}\n{value}\n" for code, value in pairs)


def _colour_numbers(palette: Sequence[str]) -> dict[str, int]:
    """The nearest that is still free, so that no two layers come to look alike."""
    free, chosen = dict(_COLOURS), {}
    for colour in palette:
        chosen[colour] = min((dist(channels(c), channels(colour)), n) for n, c in free.items())[1]
        del free[chosen[colour]]
    return chosen


def _header(page: Page) -> Iterator[Pair]:
    yield from ((9, "$ACADVER"), (1, "AC1009"))
    # These two came with later releases. Programs that don't know them pass over them.
    yield from ((9, "$INSUNITS"), (70, _MILLIMETRES), (9, "$MEASUREMENT"), (70, _METRIC))
    yield from ((9, "$LIMMIN"), (10, 0), (20, 0))
    yield from ((9, "$LIMMAX"), (10, number(page.width)), (20, number(page.height)))


def _tables(layers: Sequence[Layer], colours: dict[str, int]) -> Iterator[Pair]:
    yield from ((0, "TABLE"), (2, "LTYPE"), (70, 1), (0, "LTYPE"), (2, "CONTINUOUS"), (70, 0))
    yield from ((3, "Solid line"), (72, 65), (73, 0), (40, 0), (0, "ENDTAB"))
    yield from ((0, "TABLE"), (2, "LAYER"), (70, len(layers)))
    for layer in layers:
        yield from ((0, "LAYER"), (2, layer.name.upper()), (70, 0))
        yield from ((62, colours[layer.colour]), (6, "CONTINUOUS"))
    yield 0, "ENDTAB"


def _polyline(line: Polyline, layer: Pair, colour: int) -> Iterator[Pair]:
    # It bears its own colour, for programs that don't read a layer's.
    yield from ((0, "POLYLINE"), layer, (62, colour), (66, 1), (10, 0), (20, 0), (30, 0))
    yield 70, int(line.is_closed)
    for (x, y), bulge in line.vertices:
        yield from ((0, "VERTEX"), layer, (10, number(x, 4)), (20, number(y, 4)), (30, 0))
        if bulge:
            yield 42, number(bulge, 7)
    yield from ((0, "SEQEND"), layer)
