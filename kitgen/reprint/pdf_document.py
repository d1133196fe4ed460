"""A stranger's PDF, opened and checked. It is used only in a process with limits."""

from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from pypdf import PdfReader
from pypdfium2 import raw

from kitgen.drawing.geometry import Box, Transform, rotation, translation
from kitgen.drawing.pdf_pages import render_page
from kitgen.problems import KitError, Location, OptionError, Problem
from kitgen.reprint.grids.page_objects import page_objects
from kitgen.reprint.grids.page_view import PIXELS_PER_MM, PageView
from kitgen.reprint.options import PageRange
from kitgen.reprint.pdf_contents import DAMAGED
from kitgen.units import POINT

MOST_PAGES = 500
LONGEST_SIDE = 1200.0

_MOST_PIXELS = 2400  # Along a side.
_MAY_PRINT = 1 << 2
_UNSEEN_NOTES = ("/Link", "/Popup", "/Text", "/FileAttachment")


class PdfDocument:
    """PDFium draws its pages, and pypdf gives its objects. Raises KitError for a bad file.

    `before_step` is called before the file is opened, and before each page is drawn.
    """

    def __init__(self, path: Path, before_step: Callable[[], None] = lambda: None) -> None:
        self.path, self._before_step = path, before_step
        before_step()
        data = path.read_bytes()
        if b"%PDF-" not in data[:1024]:
            raise self.refusal("This is not a PDF, though it is named as one. Download it again.")
        try:
            self._pdfium = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                message = "This PDF is locked with a password. Ask its maker for an unlocked copy."
                raise self.refusal(message) from None
            raise self.refusal(DAMAGED) from None
        is_sound = raw.FPDF_DocumentHasValidCrossReferenceTable(self._pdfium)
        if not is_sound and b"%%EOF" not in data[-2048:]:
            raise self.refusal(DAMAGED)
        is_encrypted = raw.FPDF_GetSecurityHandlerRevision(self._pdfium) != -1
        if is_encrypted and not raw.FPDF_GetDocPermissions(self._pdfium) & _MAY_PRINT:
            raise self.refusal(
                "This PDF is locked against printing. Ask its maker for a copy to print."
            )
        if is_encrypted or not is_sound:
            self._pdfium.save(file := BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
            data = file.getvalue()
        self._data = data

    @cached_property
    def reader(self) -> PdfReader:
        reader = PdfReader(BytesIO(self._data))
        if len(reader.pages) != len(self._pdfium):
            raise self.refusal(DAMAGED)
        return reader

    def chosen_pages(self, ranges: tuple[PageRange, ...]) -> list[int]:
        """Their numbers, from 1, in the order given."""
        count = len(self._pdfium)
        if (last := max((end or start for start, end in ranges), default=0)) > count:
            raise OptionError(f"'{self.path.name}' has no page {last}. Its last is page {count}.")
        spans = [range(start, (end or count) + 1) for start, end in ranges or ((1, None),)]
        if (chosen := sum(map(len, spans))) > MOST_PAGES:
            message = f"This is {chosen:,} pages, and kitgen takes {MOST_PAGES} at a time."
            raise self.refusal(f"{message} Choose some, as in --pages 1-{MOST_PAGES}.", "too-big")
        return list(dict.fromkeys(number for span in spans for number in span))

    def view(self, number: int) -> PageView:
        self._before_step()
        with closing(self._pdfium[number - 1]) as page:
            to_page, box = self.placement(number, page)
            if not 5 <= min(box[2:]) <= max(box[2:]) <= LONGEST_SIDE:
                message = (
                    f"Page {number} is {box.width:.0f} x {box.height:.0f} mm, and a side can be "
                    f"from 5 to {LONGEST_SIDE:.0f} mm. Leave it out with --pages."
                )
                raise self.refusal(message, "too-big")
            scale = min(PIXELS_PER_MM, _MOST_PIXELS / max(box[2:]))
            image = render_page(page, round(box.width * scale), round(box.height * scale))
            trim = page.get_trimbox(fallback_ok=False)
            trim = trim and _box(trim).under(to_page)
            is_trimmed = trim and box.inset(-0.1).holds(trim) and trim.width < box.width - 1
            return PageView(box, image, page_objects(page, to_page), trim if is_trimmed else None)

    def placement(self, number: int, page: Any = None) -> tuple[Transform, Box]:
        """What leads from a page's own coordinates to millimetres, upright; and its box there."""
        if page is None:
            with closing(self._pdfium[number - 1]) as opened:
                return self.placement(number, opened)
        unit = POINT * float(self.reader.pages[number - 1].user_unit)
        turned = Transform(unit, 0, 0, -unit).then(rotation(page.get_rotation()))
        x, y, width, height = _box(page.get_bbox()).under(turned)
        return turned.then(translation(-x, -y)), Box(0, 0, width, height)

    def has_annotations(self, number: int) -> bool:
        """Whether the page has comments, stamps or filled-in fields that a viewer would draw."""
        notes: Any = self.reader.pages[number - 1].get("/Annots")
        notes = [note.get_object() for note in (notes.get_object() or ())] if notes else []
        return any(isinstance(n, dict) and n.get("/Subtype") not in _UNSEEN_NOTES for n in notes)

    def refusal(self, message: str, code: str = "bad-value") -> KitError:
        return KitError(Problem(code, message, Location(str(self.path))))


def _box(edges: tuple[float, float, float, float]) -> Box:
    left, bottom, right, top = edges
    return Box(min(left, right), min(bottom, top), abs(right - left), abs(top - bottom))
