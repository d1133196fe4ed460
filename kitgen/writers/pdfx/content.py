"""Turns drawings into PDF operators that name only a press's inks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from kitgen.drawing.bitmaps import Bitmap
from kitgen.drawing.colours import mix
from kitgen.drawing.gradients import Gradient, Stop
from kitgen.drawing.outlines import bounds
from kitgen.drawing.pdf_pages import CopiedPage
from kitgen.drawing.shapes import Glyphs, Group, Image, Path
from kitgen.units import POINT
from kitgen.writers.pdf_content import ContentWriter
from kitgen.writers.pdf_gradients import shading
from kitgen.writers.pdf_objects import PdfFile
from kitgen.writers.pdfx.pictures import add_inked, add_picture, add_stencil
from kitgen.writers.pdfx.press import PURE_BLACK, Inks, Press
from kitgen.writers.pdfx.rasterised_pages import separated
from kitgen.writers.short_numbers import numbers

# As printed, in millimetres: the widest line, shape and icon that are inked as letters are.
_LINE, _SHAPE, _ICON = 1, 3, 12
# What lies under larger letters would show through them.
_LARGEST_OVERPRINT = 18 * POINT
_OVERPRINT = {"OP": "true", "op": "true", "OPM": "1"}
_GRADIENT_STEPS = 32


class _Within(NamedTuple):
    """What a shape inherits from the groups round it."""

    scale: float = 1
    fine: float = _SHAPE  # Shapes up to this wide are inked as letters are.

    def entering(self, group: Group) -> "_Within":
        a, b, c, d, _, _ = group.transform
        scale = float(f"{self.scale * abs(a * d - b * c) ** 0.5:.2g}")
        if group.role == "decoration":  # It is often a shade away from its ground.
            return _Within(scale, -1)
        if group.text:
            return _Within(scale, inf)
        is_icon = group.role == "icon" and self.fine == _SHAPE
        return _Within(scale, _ICON if is_icon else self.fine)


class InkContentWriter(ContentWriter):
    """Black letters and lines take only black ink. Black areas take all four, to be deep."""

    def __init__(self, pdf: PdfFile, drawings: Sequence[Group], press: Press) -> None:
        super().__init__(pdf, drawings, exact_widths=True)
        self._press, self._within = press, _Within()
        # A group that recurs is inked afresh where it is larger, or is part of some text.
        self._written_within: dict[_Within, dict[Group, str]] = defaultdict(dict)
        self._fill_is_fine = self._line_is_fine = False
        self._fill_colour = lambda colour: f"{self._inks(colour, self._fill_is_fine)} k "
        self._line_colour = lambda colour: f"{self._inks(colour, self._line_is_fine)} K "

    def _inks(self, colour: str, is_fine: bool) -> str:
        return numbers(_shares((self._press.fine_inks if is_fine else self._press.inks)(colour)))

    def _group(self, group: Group) -> str:
        outer = self._within, self._written
        self._within = self._within.entering(group)
        self._written = self._written_within[self._within]
        operators = super()._group(group)
        self._within, self._written = outer
        return operators

    def _path(self, path: Path) -> str:
        (scale, fine), stroke = self._within, path.stroke
        if not path.outline:
            return ""
        self._fill_is_fine = min(bounds(path.outline)[2:]) * scale <= fine
        if stroke and stroke.colour == path.fill:
            self._line_is_fine = self._fill_is_fine
        elif stroke:
            self._line_is_fine = stroke.width * scale <= fine * _LINE / _SHAPE
        return super()._path(path)

    def _glyphs(self, glyphs: Glyphs) -> str:
        self._fill_is_fine = True
        operators = super()._glyphs(glyphs)
        is_small = glyphs.size * self._within.scale <= _LARGEST_OVERPRINT + 0.001
        if is_small and self._press.fine_inks(glyphs.colour) == PURE_BLACK:
            return self._overprinted(operators)
        return operators

    def _overprinted(self, operators: str) -> str:
        """With the ground's inks left under it, so that no paper shows if the plates slip."""
        return f"q {self._state(_OVERPRINT)}{operators}Q\n"

    def _shading(self, gradient: Gradient) -> str:
        stepped = gradient._replace(stops=tuple(_in_steps(gradient)))
        return shading(stepped, "/DeviceCMYK", lambda stop: _shares(self._press.inks(stop.colour)))

    def _add_image(self, bitmap: Bitmap) -> str:
        return add_picture(self._pdf, bitmap, self._press)

    def _copied_page(self, image: Image, page: CopiedPage) -> str:
        """Its objects could be in any colours, and lack their fonts, so it goes in as pixels."""
        bitmap, box = image.bitmap, image.box
        if bitmap not in self._bitmaps and bitmap.grey:
            self._bitmaps[bitmap] = self._named(self._add_image(bitmap))
        elif bitmap not in self._bitmaps:
            ground, letters = separated(page, bitmap.region)
            operators = self._named(add_inked(self._pdf, self._press.picture(ground), lossy=True))
            if letters.getbbox():
                stencil = self._named(add_stencil(self._pdf, letters))
                operators += self._overprinted(f"{numbers(_shares(PURE_BLACK))} k {stencil}")
            self._bitmaps[bitmap] = operators
        place = numbers((box.width, 0, 0, -box.height, box.x, box.bottom))
        return f"q {place} cm {self._bitmaps[bitmap]}Q\n"


def _shares(inks: Inks) -> Iterator[float]:
    return (ink / 255 for ink in inks)


def _in_steps(gradient: Gradient) -> Iterator[Stop]:
    """With stops between its own, as inks blend by another route than screen colours do."""
    for before, after in pairwise(gradient.stops):
        span = after.offset - before.offset
        steps = max(1, round(span * _GRADIENT_STEPS))
        for share in (step / steps for step in range(steps)):
            yield Stop(before.offset + span * share, mix(before.colour, after.colour, share))
    yield gradient.stops[-1]
