"""Reads output back, as pixels and as text with positions. Lengths are in millimetres.

To look at something: save `drawing_image(group, 63, 88)` or `pieces_image(pieces)`.
"""

from io import BytesIO
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import resvg_py
from PIL import Image, ImageFilter

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.units import INCH, POINT
from kitgen.writers.pdf import pdf_bytes
from kitgen.writers.png import page_images


class FoundWord(NamedTuple):
    text: str
    box: Box  # Around its ink, from the page's top left.


def pages_pdf(pages, **options):
    return pdf_bytes(pages, **{"title": "Test", **options})


def drawing_pdf(drawing, width, height):
    return pages_pdf([Page(width=width, height=height, drawing=drawing)])


def pdf_images(pdf, dpi=100):
    """Every page of a PDF, given as bytes or a path."""
    return list(page_images(pdf, dpi))


def drawing_image(drawing, width, height, dpi=150):
    return pdf_images(drawing_pdf(drawing, width, height), dpi)[0]


def pieces_image(pieces, dpi=110, width=300):
    """Each distinct piece's front and back, cut out and laid in rows on a grey table."""
    gap, shapes = 4, []
    x, y, right, bottom = gap, gap, 0, 0
    for piece in dict.fromkeys(pieces):
        for side in filter(None, (piece.front, piece.back)):
            if x > gap and x + piece.width + gap > width:
                x, y = gap, bottom + gap
            shapes.append(Group((_cut_out(piece, side),), translation(x, y)))
            x += piece.width + gap
            right, bottom = max(right, x), max(bottom, y + piece.height)
    table = Box(0, 0, max(right, gap), bottom + gap)
    drawing = Group((Path(rectangle(table), fill="#b8b8b8"), *shapes))
    return drawing_image(drawing, table.width, table.height, dpi)


def _cut_out(piece, side):
    def seen(outline):
        if side is piece.front:
            return outline
        return tuple(
            (op, tuple(n if i % 2 else piece.width - n for i, n in enumerate(values)))
            for op, values in outline
        )

    cut = seen(piece.outline or rectangle(Box(0, 0, piece.width, piece.height)))
    holes = (Path(seen(hole), "#b8b8b8", Stroke("#555555", 0.1)) for hole in piece.holes)
    return Group((Path(cut, fill="#ffffff"), side, *holes), clip=cut)


def svg_image(svg, dpi=100):
    """An SVG's text, rasterised on white."""
    png = resvg_py.svg_to_bytes(svg, dpi=dpi, background="#ffffff", skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGB")


def svg_labels(svg):
    """The words of each run of text in an SVG."""
    elements = ElementTree.fromstring(svg).iter()
    return [element.get("aria-label") for element in elements if element.get("aria-label")]


def pixel(image, point, dpi):
    """The colour at a point, as `#rrggbb`."""
    red, green, blue = image.getpixel(tuple(int(mm / INCH * dpi) for mm in point))[:3]
    return f"#{red:02x}{green:02x}{blue:02x}"


def ink_box(image, dpi):
    """The box around all that is not white, or None."""
    found = image.convert("L").point(lambda grey: 255 * (grey < 200)).getbbox()
    if found is None:
        return None
    left, top, right, bottom = (edge / dpi * INCH for edge in found)
    return Box(left, top, right - left, bottom - top)


def difference(first, second):
    """How unlike two images are where they differ most, from 0 to 255.

    Smoothing and shifts of a pixel, in which renderers differ, don't count. At 200 dpi, two
    renderings of one drawing stay under `SAME`, and a missing word goes over it.
    """
    assert all(abs(a - b) <= 1 for a, b in zip(first.size, second.size, strict=True))
    one, other = (
        np.asarray(image.resize(first.size).filter(ImageFilter.GaussianBlur(2)))
        for image in (first, second)
    )
    pairs = (one, other), (other, one)
    return max(int((a - np.minimum(a, _lightest_near(b))).max()) for a, b in pairs)


def _lightest_near(pixels):
    for axis, step in product((0, 1), (1, -1)):
        pixels = np.maximum(pixels, np.roll(pixels, step, axis))
    return pixels


SAME = 48


def pdf_text(pdf, page=None):
    """The text of one page (from 0) or of all, with single spaces between words."""
    document = pdfium.PdfDocument(pdf)
    pages = document if page is None else [document[page]]
    text = " ".join(each.get_textpage().get_text_range() for each in pages)
    # PDFium marks a hyphen at a line's end with one of these.
    return " ".join(text.replace("\ufffe", "-").replace("\x02", "-").split())


def drawing_text(drawing, width=1000, height=1000):
    return pdf_text(drawing_pdf(drawing, width, height))


def pdf_words(pdf, page=0):
    """Each word on a page, with its place. Words that are clipped from view are found too."""
    sheet = pdfium.PdfDocument(pdf)[page]
    text = sheet.get_textpage()
    words = [[]]
    for index in range(text.count_chars()):
        character = chr(pdfium.raw.FPDFText_GetUnicode(text, index))
        if character.isspace():
            words.append([])
            continue
        left, bottom, right, top = text.get_charbox(index)
        edges = left, sheet.get_height() - top, right, sheet.get_height() - bottom
        words[-1].append((character.replace("\x02", "-"), *(edge * POINT for edge in edges)))
        if character == "\x02":
            words.append([])
    return [_word(characters) for characters in words if characters]


def drawing_words(drawing, width, height):
    return pdf_words(drawing_pdf(drawing, width, height))


def _word(characters):
    letters, lefts, tops, rights, bottoms = zip(*characters, strict=True)
    box = Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
    return FoundWord("".join(letters).encode("utf-16", "surrogatepass").decode("utf-16"), box)
