"""Writes pages as a PDF. The same pages give the same bytes, unless PDF/X demands a date."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Literal, NamedTuple

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.page import Page
from kitgen.units import POINT
from kitgen.writers.pdf_content import ContentWriter
from kitgen.writers.pdf_objects import PdfFile, array, dictionary, text_string
from kitgen.writers.short_numbers import matrix, numbers

if TYPE_CHECKING:
    from kitgen.writers.pdfx.press import Press

Duplex = Literal["long", "short"]
Bookmarks = Sequence[tuple[int, str]]

DUPLEX_NAMES = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


class PrintBoxes(NamedTuple):
    """Where a print shop cuts a page, and how far the ink runs. In millimetres on the page."""

    trim: Box
    bleed: Box


def pdf_bytes(
    pages: Sequence[Page],
    *,
    title: str = "",
    bookmarks: Bookmarks = (),
    duplex: Duplex | None = None,
    boxes: Mapping[int, PrintBoxes] | None = None,
    press: "Press | None" = None,
) -> bytes:
    """The whole file. `bookmarks` and `boxes` name pages by their index, from 0.

    With a `press` it is PDF/X-4 in that press's inks, and every page must have its `boxes`.
    """
    file, drawings = BytesIO(), [page.drawing for page in pages]
    declared, information, of_each_page = dict[str, str](), dict[str, str](), dict[str, str]()
    if press:
        from kitgen.writers.pdfx.content import InkContentWriter
        from kitgen.writers.pdfx.declaration import PAGE_ENTRIES, VERSION, declare

        pdf, of_each_page = PdfFile(file, VERSION), PAGE_ENTRIES
        declared, information = declare(pdf, press, title)
        content: ContentWriter = InkContentWriter(pdf, drawings, press)
    else:
        pdf = PdfFile(file)
        content = ContentWriter(pdf, drawings)
    tree = pdf.reserve()
    entries = (_page_entries(pdf, p, content, (boxes or {}).get(at)) for at, p in enumerate(pages))
    kids = [pdf.add({"Parent": tree, **each, **of_each_page}) for each in entries]
    pdf.add({"Type": "/Pages", "Count": len(kids), "Kids": array(kids)}, tree)
    catalog = content.finish() | declared
    preferences = {"PrintScaling": "/None", "DisplayDocTitle": "true"}
    if duplex:
        preferences["Duplex"] = DUPLEX_NAMES[duplex]
    catalog |= {"Type": "/Catalog", "Pages": tree, "ViewerPreferences": dictionary(preferences)}
    if bookmarks:
        catalog["Outlines"] = _add_bookmarks(pdf, bookmarks, kids)
    pdf.finish(
        catalog, {"Title": text_string(title), "Creator": text_string("kitgen")} | information
    )
    return file.getvalue()


def _page_entries(
    pdf: PdfFile, page: Page, content: ContentWriter, boxes: PrintBoxes | None
) -> dict[str, str]:
    to_points = Transform(1 / POINT, 0, 0, -1 / POINT, 0, page.height / POINT)
    # 4 is SVG's mitre limit, so that sharp corners look the same in both.
    operators = f"q {matrix(to_points)} cm 4 M\n{content.operators(page.drawing)}Q\n"
    named = {"MediaBox": Box(0, 0, page.width, page.height)}
    if boxes:
        named |= {"TrimBox": boxes.trim, "BleedBox": boxes.bleed}
    return {
        "Type": "/Page",
        "Contents": pdf.add_stream(operators.encode()),
        "Resources": content.resources(operators),
        **{name: _rectangle(box, page.height) for name, box in named.items()},
    }


def _rectangle(box: Box, height: float) -> str:
    edges = box.x, height - box.bottom, box.right, height - box.y
    return f"[{numbers(edge / POINT for edge in edges)}]"


def _add_bookmarks(pdf: PdfFile, bookmarks: Bookmarks, pages: list[str]) -> str:
    root, items = pdf.reserve(), [pdf.reserve() for _ in bookmarks]
    for place, (index, title) in enumerate(bookmarks):
        entries = {"Title": text_string(title), "Parent": root, "Dest": f"[{pages[index]} /Fit]"}
        if place:
            entries["Prev"] = items[place - 1]
        if place + 1 < len(items):
            entries["Next"] = items[place + 1]
        pdf.add(entries, items[place])
    ends = {"First": items[0], "Last": items[-1]}
    return pdf.add({"Type": "/Outlines", "Count": len(items), **ends}, root)
