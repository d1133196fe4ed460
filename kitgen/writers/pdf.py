"""Writes pages as a PDF, with ReportLab. The same pages always give the same bytes."""

from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO, Literal, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDocument

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.page import Page
from kitgen.units import POINT
from kitgen.writers.numbers import matrix, numbers
from kitgen.writers.pdf_content import Painter
from kitgen.writers.pdf_objects import dictionary, reference, stream, text_string

Duplex = Literal["long", "short"]
Bookmarks = Sequence[tuple[int, str]]

DUPLEX_NAMES = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


class PrintBoxes(NamedTuple):
    """Where a print shop cuts a page, and how far the ink runs. In millimetres on the page."""

    trim: Box
    bleed: Box


def write_pdf(
    pages: Sequence[Page],
    file: BinaryIO,
    *,
    title: str,
    bookmarks: Bookmarks = (),
    duplex: Duplex | None = None,
    boxes: Mapping[int, PrintBoxes] | None = None,
) -> None:
    """`bookmarks` and `boxes` name pages by their index, from 0."""
    document: Any = PDFDocument(invariant=1, pdfVersion=(1, 7))
    painter = Painter(document, [page.drawing for page in pages])
    for index, page in enumerate(pages):
        entries = _page_entries(page, painter, (boxes or {}).get(index))
        document.addPage(dictionary({**entries, "Parent": reference(document, document.Pages)}))
    painter.finish()
    preferences = {"PrintScaling": "/None", "DisplayDocTitle": "true"}
    document.Catalog.ViewerPreferences = dictionary(
        preferences | ({"Duplex": DUPLEX_NAMES[duplex]} if duplex else {})
    )
    document.Catalog.Outlines = _outlines(document, bookmarks) if bookmarks else None
    document.info = dictionary({"Title": text_string(title), "Creator": text_string("kitgen")})
    document.updateSignature(text_string(title))
    file.write(document.format())


def _page_entries(page: Page, painter: Painter, boxes: PrintBoxes | None) -> dict[str, Any]:
    to_points = Transform(1 / POINT, 0, 0, -1 / POINT, 0, page.height / POINT)
    # 4 is SVG's mitre limit, so that sharp corners look the same in both.
    operators = f"q {matrix(to_points)} cm 4 M\n{painter.paint(page.drawing)}Q\n"
    named = {"MediaBox": Box(0, 0, page.width, page.height)}
    if boxes:
        named |= {"TrimBox": boxes.trim, "BleedBox": boxes.bleed}
    return {
        "Type": "/Page",
        "Contents": stream(operators.encode()),
        "Resources": painter.resources(operators),
        **{name: _rectangle(box, page.height) for name, box in named.items()},
    }


def _rectangle(box: Box, height: float) -> str:
    edges = box.x, height - box.bottom, box.right, height - box.y
    return f"[{numbers(edge / POINT for edge in edges)}]"


def _outlines(document: Any, bookmarks: Bookmarks) -> Any:
    root = dictionary({"Type": "/Outlines", "Count": len(bookmarks)})
    items = [dictionary({"Title": text_string(title)}) for _, title in bookmarks]
    links = [reference(document, item) for item in items]
    for place, (item, (index, _)) in enumerate(zip(items, bookmarks, strict=True)):
        item["Parent"] = reference(document, root)
        item["Dest"] = PDFArray([reference(document, document.Pages[index]), "/Fit"])
        if place:
            item["Prev"], items[place - 1]["Next"] = links[place - 1], links[place]
    root["First"], root["Last"] = links[0], links[-1]
    return root
