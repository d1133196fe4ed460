"""Turns a PDF's pages into pictures, with PDFium."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw


def page_images(pdf: bytes | Path, dpi: float, transparent: bool = False) -> Iterator[Image.Image]:
    """One page at a time, as RGB or RGBA. Each side is rounded to the nearest pixel."""
    with closing(pdfium.PdfDocument(pdf)) as document:
        for page in document:
            with closing(page):
                image = _render(page, dpi, transparent)
            image.info["dpi"] = dpi, dpi
            yield image


def _render(page: pdfium.PdfPage, dpi: float, transparent: bool) -> Image.Image:
    # `page.render` rounds up, and would make a card of 825 pixels 826 wide.
    width, height = (max(1, round(side * dpi / 72)) for side in page.get_size())
    layout = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGR
    with closing(pdfium.PdfBitmap.new_native(width, height, layout)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
        image: Image.Image = bitmap.to_pil()
        return image
