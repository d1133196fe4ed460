"""Joins PDFs into one: page after page, or one upon another."""

from collections.abc import Collection, Sequence
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject

from kitgen.drawing.geometry import Point
from kitgen.drawing.page import Page
from kitgen.units import POINT
from kitgen.writers.pdf import DUPLEX_NAMES, Bookmarks, Duplex, pdf_bytes


def join_pdfs(
    parts: Sequence[bytes],
    *,
    title: str = "",
    bookmarks: Bookmarks = (),
    duplex: Duplex | None = None,
    blanks: Collection[int] = (),
) -> bytes:
    """The parts as one PDF. `blanks` and `bookmarks` name its pages by index, from 0.

    A blank page takes the size of the one before. A part that is listed again is stored once.
    The parts' own bookmarks are not kept.
    """
    writer = PdfWriter()
    writer.pdf_header = "%PDF-1.7"
    readers = {part: PdfReader(BytesIO(part)) for part in dict.fromkeys(parts)}
    for page in (page for part in parts for page in readers[part].pages):
        writer.add_page(page)
        while len(writer.pages) in blanks:
            writer.add_blank_page()
    for index, name in bookmarks:
        writer.add_outline_item(title=name, page_number=index)
    writer.metadata = {"/Title": title, "/Creator": "kitgen"}
    preferences: Any = writer.create_viewer_preferences()
    preferences.print_scaling = NameObject("/None")
    preferences.display_doctitle = True
    if duplex:
        preferences.duplex = NameObject(DUPLEX_NAMES[duplex])
    writer.write(file := BytesIO())
    return file.getvalue()


def stamp(pdf: bytes, stamps: Sequence[Page], places: Sequence[tuple[int, Point]]) -> bytes:
    """Draws each of `stamps` on a page of `pdf` (from 0), with its top left at a point.

    Each goes in whole as a form, as pypdf's own merging would parse both pages, slowly.
    """
    writer, drawn = PdfWriter(BytesIO(pdf)), PdfReader(BytesIO(pdf_bytes(stamps)))
    for top, (index, (x, y)) in zip(drawn.pages, places, strict=True):
        page: Any = writer.pages[index]
        form = raw_stream(top["/Contents"].get_data())  # type: ignore[attr-defined]
        form[NameObject("/Subtype")], form[NameObject("/BBox")] = NameObject("/Form"), top.mediabox
        form[NameObject("/Resources")] = top["/Resources"].clone(writer)
        forms = page["/Resources"].setdefault(NameObject("/XObject"), DictionaryObject())
        number = len(forms.get_object())  # The page may have been stamped before.
        forms.get_object()[NameObject(f"/Stamp{number}")] = writer._add_object(form.flate_encode())
        down = page.mediabox.height - top.mediabox.height - y / POINT
        draw = f"Q q 1 0 0 1 {x / POINT:.3f} {down:.3f} cm /Stamp{number} Do Q"
        before, after = (
            writer._add_object(raw_stream(text.encode())) for text in ("q\n", f"\n{draw}\n")
        )
        page.setdefault(NameObject("/Contents"), ArrayObject())  # A blank page has none.
        own = (
            page["/Contents"]
            if isinstance(page["/Contents"], list)
            else [page.raw_get("/Contents")]
        )
        page[NameObject("/Contents")] = ArrayObject([before, *own, after])
    writer.write(file := BytesIO())
    return file.getvalue()


def raw_stream(data: bytes) -> DecodedStreamObject:
    stream = DecodedStreamObject()
    stream.set_data(data)
    return stream
