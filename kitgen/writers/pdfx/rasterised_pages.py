"""Part of somebody else's PDF page as pixels, with its black text kept apart from the rest."""

from contextlib import closing
from ctypes import c_uint
from functools import partial
from math import ceil, sqrt
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageFilter

from kitgen.drawing.bitmaps import extended
from kitgen.drawing.geometry import Box
from kitgen.drawing.pdf_pages import SURROUND, CopiedPage, drawn_within_limits, render_page
from kitgen.units import INCH
from kitgen.writers.pdfx.press import is_near_black

_PER_MM = 600 / INCH
_MOST_PIXELS = 25_000_000


def separated(page: CopiedPage, region: Box) -> tuple[Image.Image, Image.Image]:
    """All but the black text at 300 dpi, and that text in one bit at 600. Raises KitError."""
    width, height = page.size
    scale = min(_PER_MM, sqrt(_MOST_PIXELS / (width * region.width * height * region.height)))
    # The page is stretched a little, so that the region is a whole and even number of pixels.
    across, down = (
        2 * max(1, round(side * scale / 2))
        for side in (width * region.width, height * region.height)
    )
    whole = round(across / region.width), round(down / region.height)
    window = round(region.x * whole[0]), round(region.y * whole[1]), across, down
    separate = partial(_separate, page.pdf.path, page.number, whole, window)
    ground, letters = drawn_within_limits(page, separate)
    return _without_surround(ground, region, ceil(SURROUND * scale / 2) + 1), letters


def _without_surround(image: Image.Image, region: Box, rim: int) -> Image.Image:
    """The paper round a card would blend into its outermost pixels, and print as a pale line."""
    gaps = region.x, region.y, 1 - region.right, 1 - region.bottom
    left, top, right, bottom = (rim if gap > 1e-6 else 0 for gap in gaps)
    if min(image.size) <= 2 * rim:
        return image
    inside = image.crop((left, top, image.width - right, image.height - bottom))
    return extended(inside, left, top, right, bottom)


def _separate(
    path: Path, number: int, whole: tuple[int, int], window: tuple[int, int, int, int]
) -> tuple[Image.Image, Image.Image]:
    """The text is wherever its colour makes a difference, so what hides or clips it still does."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    with closing(pdfium.PdfDocument(path)) as document:
        page = document[number - 1]
        as_it_is = render_page(page, *whole, window)
        if not (texts := list(filter(_is_black, page.get_objects([raw.FPDF_PAGEOBJ_TEXT])))):
            return as_it_is.reduce(2), Image.new("1", as_it_is.size)

        def with_text_in(tone: int, opacity: int) -> Image.Image:
            for text in texts:
                raw.FPDFPageObj_SetFillColor(text, tone, tone, tone, opacity)
            return render_page(page, *whole, window)

        black, white = (with_text_in(tone, 255).convert("L") for tone in (0, 255))
        letters = ImageChops.subtract(white, black).point([0] * 128 + [255] * 128)
        with_soft_edges = letters.filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
        as_it_is.paste(with_text_in(0, 0), mask=with_soft_edges)
        return as_it_is.reduce(2), letters.convert("1", dither=Image.Dither.NONE)


def _is_black(text: Any) -> bool:
    from pypdfium2 import raw

    red, green, blue, opacity = (c_uint() for _ in range(4))
    is_known = raw.FPDFPageObj_GetFillColor(text, red, green, blue, opacity)
    is_solid = bool(is_known) and opacity.value == 255
    return is_solid and is_near_black((red.value, green.value, blue.value))
