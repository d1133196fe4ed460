"""A page of somebody else's PDF, as a picture: its objects for a PDF, and its pixels otherwise."""

from collections.abc import Callable
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from kitgen.drawing.geometry import Transform
from kitgen.frozen import frozen
from kitgen.problems import KitError, Location, Problem

if TYPE_CHECKING:
    from PIL.Image import Image

DRAWING_SECONDS = 30
# How far the picture of a card runs past its art, in millimetres. That much is clipped away.
SURROUND = 0.3

Result = TypeVar("Result")

# PDF syntax, in which each number stands for a reference to another copied object.
Syntax = tuple[str | int, ...]


class CopiedObject(NamedTuple):
    """One object. A stream's syntax is its dictionary's entries, without the brackets or length."""

    syntax: Syntax
    stream: bytes | None = None


@frozen
class CopiedPdf:
    """All that some pages need to be drawn, and nothing else: no script, link or attachment."""

    path: Path
    objects: tuple[CopiedObject, ...]
    layers: tuple[int, ...] = ()
    hidden_layers: tuple[int, ...] = ()


class CopiedPage(NamedTuple):
    """One page, as a form among the copied objects."""

    pdf: CopiedPdf
    number: int  # From 1.
    form: int
    size: tuple[float, float]  # In millimetres, upright.
    to_page: Transform  # From the form's coordinates to millimetres on the upright page.


# A few are kept, as cards' fronts and backs are asked for in turn.
@lru_cache(maxsize=3)
def page_pixels(page: CopiedPage, width: int, height: int) -> "Image":
    """Raises KitError."""
    return drawn_within_limits(page, partial(_draw, page.pdf.path, page.number, width, height))


def drawn_within_limits(page: CopiedPage, draw: Callable[[], Result]) -> Result:
    """Draws the page in a process with limits. Raises KitError."""
    from kitgen.processes import Unfinished, run_limited

    try:
        return run_limited(draw, DRAWING_SECONDS)[0]
    except Unfinished:
        raise too_heavy(page.pdf.path, f"Page {page.number}") from None


def too_heavy(path: Path, which: str = "A page") -> KitError:
    message = (
        f"{which} of this PDF is too heavy to draw as a picture: that may take {DRAWING_SECONDS} "
        "seconds and 1 GB of memory. Leave it out with --pages, or print it to a new PDF."
    )
    return KitError(Problem("too-big", message, Location(str(path))))


def render_page(
    page: Any, width: int, height: int, window: tuple[int, int, int, int] | None = None
) -> "Image":
    """A PDFium page on white, without its annotations. `window` is the pixels that are wanted."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    x, y, across, down = window or (0, 0, width, height)
    with closing(pdfium.PdfBitmap.new_native(across, down, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, across, down)
        raw.FPDF_RenderPageBitmap(bitmap, page, -x, -y, width, height, 0, 0)
        image: Image = bitmap.to_pil()
        return image


def _draw(path: Path, number: int, width: int, height: int) -> "Image":
    import pypdfium2 as pdfium

    with closing(pdfium.PdfDocument(path)) as document:
        return render_page(document[number - 1], width, height)
