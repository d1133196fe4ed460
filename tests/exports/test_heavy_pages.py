"""Pages of somebody else's PDF are drawn as pictures only within limits."""

import pytest

from kitgen.drawing import pdf_pages
from kitgen.drawing.bitmaps import WHOLE, Bitmap
from kitgen.drawing.geometry import IDENTITY, Box
from kitgen.drawing.pdf_pages import CopiedObject, CopiedPage, CopiedPdf
from kitgen.drawing.picture_files import PictureFile
from kitgen.drawing.shapes import Group, Image
from kitgen.exports.rasterise import Viewport, rendered
from kitgen.problems import KitError
from kitgen.writers import png

BOX = Box(0, 0, 100, 100)


def view_of(path, operators):
    form = CopiedObject(("/Subtype/Form/BBox[0 0 100 100]",), operators)
    page = CopiedPage(CopiedPdf(path, (form,)), 1, 0, BOX[2:], IDENTITY)
    bitmap = Bitmap(PictureFile(path, 100, 100, page=page), WHOLE, 1)
    return Viewport.at(600, Group((Image(bitmap, BOX),)), BOX)


def test_a_slow_page_is_stopped_and_those_before_it_are_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(png, "DRAWING_SECONDS", 1)
    quick = view_of(tmp_path / "cards.pdf", b"1 0 0 rg 0 0 50 100 re f")
    slow = view_of(tmp_path / "cards.pdf", b"0 0 m 100 1 l 99 100 l 0 99 l f\n" * 100_000)
    images = rendered([quick, slow], transparent=True)
    first = next(images)
    assert (first.getpixel((9, 9)), first.getpixel((2000, 9))[3]) == ((255, 0, 0, 255), 0)
    with pytest.raises(KitError, match=r"cards\.pdf: A page of this PDF is too heavy"):
        next(images)


def test_a_page_that_cannot_be_drawn_for_an_svg_is_a_problem_of_its_file(tmp_path):
    page = CopiedPage(CopiedPdf(tmp_path / "gone.pdf", ()), 4, 0, BOX[2:], IDENTITY)
    with pytest.raises(KitError, match=r"gone\.pdf: Page 4 of this PDF"):
        pdf_pages.page_pixels(page, 10, 10)
