"""Plain pieces whose colours say which they are, and which way up."""

import pypdfium2 as pdfium

from kitgen import bundled
from kitgen.drawing.fonts import typeface
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import ellipse, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path
from kitgen.sheets.impose import impose
from kitgen.sheets.print_options import PAPERS, PrintOptions
from kitgen.units import INCH
from kitgen.words import Words
from tests.readback import pages_pdf, pdf_images

A4, LETTER = PAPERS["a4"], PAPERS["letter"]
POKER = 63.5, 88.9
FACE = typeface(bundled.FONTS / "FiraSans-Regular.ttf")
CORNER = "#0000ff"


def colour(index):
    """Never grey, as marks are, and never the blue of a corner."""
    return f"#{255 - index % 12 * 10:02x}{index // 12 % 12 * 10:02x}00"


def side(width, height, fill, corner_x):
    background = Path(rectangle(Box(0, 0, width, height).inset(-BLEED)), fill)
    patch = Box.around((corner_x * width, 0.3 * height), width / 5, height / 5)
    return Group((background, Path(rectangle(patch), CORNER)))


def piece(size=POKER, index=0, *, backed=False, round_=False, **details):
    """Its back is its front's mirror image, so a true sheet looks alike from both sides."""
    width, height = size
    details = {"component": "things", "kind": PieceKind.COUNTER, "title": "Things", **details}
    return Piece(
        id=f"piece-{index}",
        width=width,
        height=height,
        front=side(width, height, colour(index), 0.3),
        back=details.pop("back", side(width, height, colour(index), 0.7) if backed else None),
        mark=(width * 0.7, height * 0.7),
        outline=ellipse(Box(0, 0, width, height)) if round_ else None,
        **details,
    )


def cards(count, size=POKER, first=0, **details):
    details = {"component": "deck", "kind": PieceKind.CARD, **details}
    return [piece(size, first + index, **details) for index in range(count)]


def counters(count, size=(19, 19), first=0, **details):
    return [piece(size, first + index, **details) for index in range(count)]


def mixture():
    return [
        *cards(11, backed=True),
        *counters(14, (25.4, 25.4), 20, component="traps", backed=True, round_=True, hidden=True),
        piece((250, 30), 40, component="ruler", backed=True),
        piece((30, 250), 41, component="pole", backed=True),  # On any paper, one must be turned.
        *counters(9, (20, 54), 50, component="standees"),
        *counters(13, (12.7, 12.7), 60, component="wounds", backed=True),
    ]


def pages_of(pieces, footer="The Kit", first_page=1, **options):
    printing = PrintOptions(**options)
    return impose(pieces, printing, footer=footer, face=FACE, words=Words(), first_page=first_page)


def images_of(pages, dpi=100):
    return pdf_images(pages_pdf(pages), dpi)


def scale_bars(pdf, page):
    """The boxes of the paths that are filled with the footer's ink."""
    sheet = pdfium.PdfDocument(pdf)[page]
    for path in sheet.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        channels = [pdfium.raw.ctypes.c_uint() for _ in "rgba"]
        pdfium.raw.FPDFPageObj_GetFillColor(path, *channels)
        if [each.value for each in channels[:3]] == [0x22] * 3:
            edges, form = path.get_bounds(), path.container
            while form:
                edges, form = form.get_matrix().on_rect(*edges), form.container
            left, foot, right, top = (edge * INCH / 72 for edge in edges)
            yield Box(left, sheet.get_height() * INCH / 72 - top, right - left, top - foot)


def mask(image, fill):
    """Where the image has exactly this colour, as an array of rows."""
    import numpy as np

    tones = zip(image.convert("RGB").split(), bytes.fromhex(fill[1:]), strict=True)
    red, green, blue = (np.asarray(channel) == tone for channel, tone in tones)
    return red & green & blue


def overlap(box, other):
    across = min(box.right, other.right) - max(box.x, other.x)
    return min(across, min(box.bottom, other.bottom) - max(box.y, other.y)) > 1e-4


def crop(image, box):
    """Of an image with ten pixels to a millimetre."""
    return image.crop([round(10 * edge) for edge in (box.x, box.y, box.right, box.bottom)])
