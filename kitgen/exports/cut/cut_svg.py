"""One sheet's cuts and scores, as SVG for a cutter."""

from collections.abc import Iterable

from kitgen.drawing.page import Page
from kitgen.exports.cut.cut_lines import Layer
from kitgen.writers.short_numbers import number, numbers

_HAIRLINE = 0.05


def svg_file(page: Page, layers: Iterable[Layer]) -> str:
    width, height = number(page.width), number(page.height)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'
        + "".join(map(_group, layers))
        + "</svg>\n"
    )


def _group(layer: Layer) -> str:
    # Each path bears its own style, for programs that don't read a group's.
    style = f'fill="none" stroke="{layer.colour}" stroke-width="{_HAIRLINE}"'
    data = (" ".join(op + numbers(values) for op, values in each) for each in layer.outlines)
    paths = "".join(f'<path d="{each}" {style}/>\n' for each in data)
    return f'<g id="{layer.name}">\n{paths}</g>\n'
