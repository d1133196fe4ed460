"""Turns a PDF's pages into pictures, with PDFium."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from kitgen.drawing.pdf_pages import DRAWING_SECONDS, CopiedPage, too_heavy
from kitgen.drawing.shapes import Group
from kitgen.processes import LimitedProcess, Unfinished
from kitgen.writers.shared_resources import SharedResources


def page_images(
    pdf: bytes | Path, dpi: float, transparent: bool = False, drawings: Sequence[Group] = ()
) -> Iterator[Image.Image]:
    """One page at a time, as RGB or RGBA. Each side is rounded to the nearest pixel.

    `drawings` are what the PDF was written from. If they hold pages of somebody else's PDF, it is
    drawn in a process with limits, and KitError may be raised.
    """
    if copied := SharedResources(drawings).copied_pages:
        images = _drawn_within_limits(pdf, dpi, transparent, copied[0])
    else:
        images = _drawn_here(pdf, dpi, transparent)
    for image in images:
        image.info["dpi"] = dpi, dpi
        yield image


def _drawn_here(pdf: bytes | Path, dpi: float, transparent: bool) -> Iterator[Image.Image]:
    with closing(pdfium.PdfDocument(pdf)) as document:
        for page in document:
            with closing(page), closing(_render(page, dpi, transparent)) as bitmap:
                image = bitmap.to_pil()
            yield image


def _drawn_within_limits(
    pdf: bytes | Path, dpi: float, transparent: bool, copied: CopiedPage
) -> Iterator[Image.Image]:
    """Pixels come back in a file, as a pipe would copy a large page past the limit on memory."""
    with TemporaryDirectory(prefix="kitgen-") as folder, LimitedProcess() as process:
        source, pixels = Path(folder, "pages.pdf"), Path(folder, "pixels")
        source.write_bytes(pdf.read_bytes() if isinstance(pdf, Path) else pdf)
        try:
            for index in range(process.run(partial(_count_pages, source), DRAWING_SECONDS)):
                draw = partial(_draw_into, pixels, source, index, dpi, transparent)
                size, layout, stride = process.run(draw, DRAWING_SECONDS)
                mode = "RGBA" if transparent else "RGB"
                yield Image.frombytes(mode, size, pixels.read_bytes(), "raw", layout, stride)
        except Unfinished:
            raise too_heavy(copied.pdf.path) from None


def _count_pages(source: Path) -> int:
    with closing(pdfium.PdfDocument(source)) as document:
        return len(document)


def _draw_into(
    pixels: Path, source: Path, index: int, dpi: float, transparent: bool
) -> tuple[tuple[int, int], str, int]:
    """Returns the picture's size, the order of its channels, and the bytes in a row."""
    # PDFium keeps what it has unpacked until a document closes, and that would add up.
    with (
        closing(pdfium.PdfDocument(source)) as document,
        closing(_render(document[index], dpi, transparent)) as made,
    ):
        pixels.write_bytes(made.buffer)
        return (made.width, made.height), made.mode, made.stride


def _render(page: pdfium.PdfPage, dpi: float, transparent: bool) -> pdfium.PdfBitmap:
    # `page.render` rounds up, and would make a card of 825 pixels 826 wide.
    width, height = (max(1, round(side * dpi / 72)) for side in page.get_size())
    layout = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGR
    bitmap = pdfium.PdfBitmap.new_native(width, height, layout)
    bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width, height)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
    return bitmap
