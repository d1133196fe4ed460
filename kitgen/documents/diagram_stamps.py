"""Stamps diagrams on a PDF's pages, in blanks that the engine has left for them.

WeasyPrint would draw their SVG letter by letter, slowly, and leave words that no search can find.
"""

from collections.abc import Sequence

from kitgen.documents.data_urls import svg_url
from kitgen.documents.kit_description import Illustration
from kitgen.documents.pdf_renderer import RenderedPdf
from kitgen.drawing.geometry import scaling
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group


def with_blanks(html: str, diagrams: Sequence[Illustration]) -> str:
    """Each diagram gives way to an empty picture of its shape, which can be found by its id."""
    for number, (svg, _, width, height, *_) in enumerate(diagrams):
        blank = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"/>'
        html = html.replace(
            f' src="{svg_url(svg)}"', f' id="{_id(number)}" src="{svg_url(blank)}"', 1
        )
    return html


def stamped(rendered: RenderedPdf, diagrams: Sequence[Illustration]) -> bytes:
    """The PDF, with each diagram drawn in its blank."""
    if not diagrams:
        return rendered.pdf
    from kitgen.writers.pdf_join import stamp

    places = [rendered.anchors[_id(number)] for number in range(len(diagrams))]
    stamps = [
        Page(
            width=box.width,
            height=box.height,
            drawing=Group((diagram.drawing,), scaling(box.width / diagram.width)),
        )
        for diagram, (_, box) in zip(diagrams, places, strict=True)
    ]
    return stamp(rendered.pdf, stamps, [(page, box[:2]) for page, box in places])


def _id(number: int) -> str:
    return f"kitgen-diagram-{number}"
