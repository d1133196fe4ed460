"""Joins PDFs, such as the reference and the sheets, into one."""

from collections.abc import Collection, Sequence
from io import BytesIO
from typing import Any, BinaryIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from kitgen.writers.pdf import DUPLEX_NAMES, Bookmarks, Duplex


def join_pdfs(
    parts: Sequence[bytes],
    file: BinaryIO,
    *,
    title: str,
    bookmarks: Bookmarks = (),
    duplex: Duplex | None = None,
    blanks: Collection[int] = (),
) -> None:
    """`blanks` and `bookmarks` name pages of the result by their index, from 0.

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
    writer.write(file)
