"""A two-sided sheet from which the back offset and any error of scale are read.

The back has two ladders, whose rungs step sideways by half a millimetre. The front has a line
behind the rung for 0. If the printer puts backs 2 mm to the left, that line shows through on the
rung for +2, which is the offset that cures it. The ladders ignore the offset now in use, so what
is read always replaces it.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from kitgen.drawing.colours import BLACK
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.geometry import Box, Point, rotation, translation
from kitgen.drawing.outlines import (
    Outline,
    circle,
    combined,
    crosshair,
    polyline,
    rectangle,
    regular,
    transformed,
)
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.problems import OptionError
from kitgen.sheets.backs import mirror
from kitgen.sheets.print_options import MARGIN, PrintOptions
from kitgen.words import Words

# All is on a panel in the middle of the page, small enough for half-letter or a landscape A4.
_WIDTH, _HEIGHT = 126, 194
_RUNGS = [step / 2 for step in range(-10, 11)]
_X_LADDER = Box(56, 42, 20, 77.7)
_Y_LADDER = Box(8, 126, 109.2, 20)
_TRIANGLE = regular((104, 56), 5, 3)
_RULE = 100
_LINE = Stroke(BLACK, 0.3)
_THIN = Stroke(BLACK, 0.15)


def calibration_pages(printing: PrintOptions, face: Typeface, words: Words) -> tuple[Page, Page]:
    """The front and the back. Raises OptionError if the paper is too small."""
    _, width, height = printing.paper
    if width < _WIDTH + 2 * MARGIN or height < _HEIGHT + 2 * MARGIN:
        raise OptionError(
            f"The calibration sheet needs paper at least {ceil(_WIDTH + 2 * MARGIN)}mm wide and "
            f"{ceil(_HEIGHT + 2 * MARGIN)}mm high. Try --paper a4, a5 or letter."
        )
    panel = translation((width - _WIDTH) / 2, (height - _HEIGHT) / 2)
    corners = [(x, y) for x in (12, width - 12) for y in (12, height - 12)]
    # On small paper the corners are taken by the panel.
    corners = corners if max(width - _WIDTH, height - _HEIGHT) > 36 else []
    typesetter = _Typesetter(face, words)
    shown_through = panel.then(mirror(printing.paper, sideways=printing.turns_sideways))
    front: tuple[Shape, ...] = (
        Group(tuple(_front(typesetter, printing)), panel),
        Path(transformed(_pointers(), shown_through), stroke=_LINE),
        Path(transformed(_TRIANGLE, shown_through), BLACK),
        *(Path(crosshair(corner, 4), stroke=_LINE) for corner in corners),
    )
    rings = tuple(Path(circle(corner, 2), stroke=_LINE) for corner in corners)
    back = (
        Group(tuple(_back(typesetter, printing, bool(rings))), panel),
        Group(rings, translation(*printing.back_offset)),
    )
    return (
        Page(width=width, height=height, drawing=Group(front), stock="paper"),
        Page(width=width, height=height, drawing=Group(back), stock="paper", side="back"),
    )


class _Typesetter(NamedTuple):
    """Sets the sheet's phrases and labels."""

    face: Typeface
    words: Words

    def phrase(self, key: str, box: Box, size: float = 9.5, **blanks: str) -> Group:
        style = TextStyle(self.face, size, min_size=6, bold=size > 12)
        return set_text(self.words(f"calibration.{key}", **blanks), box, style).shape

    def label(self, text: str, centre: Point, size: float = 7, bold: bool = False) -> Group:
        style = TextStyle(self.face, size, bold=bold, align="centre", valign="middle")
        return set_text(text, Box.around(centre, 60, 12), style).shape


def _front(typesetter: _Typesetter, printing: PrintOptions) -> Iterator[Shape]:
    yield typesetter.phrase("front", Box(0, 0, _WIDTH, 9), 17)
    yield typesetter.phrase(f"print_{printing.flip}", Box(0, 11, _WIDTH, 13))
    yield typesetter.phrase("scale", Box(0, 23, _WIDTH, 13))
    rule = Group(tuple(_rule(typesetter)))
    yield Group((rule,), translation((_WIDTH - _RULE) / 2, 176))
    yield Group((rule,), rotation(-90).then(translation(-4, (_HEIGHT + _RULE) / 2)))


def _rule(typesetter: _Typesetter) -> Iterator[Shape]:
    ticks = (
        polyline((at, 4), (at, 0.5 if at % 10 == 0 else 1.6 if at % 5 == 0 else 2.5))
        for at in range(_RULE + 1)
    )
    lines = polyline((0, 4), (_RULE, 4)) + combined(ticks)
    yield Group((Path(lines, stroke=_THIN),), translation(0, 4))
    yield typesetter.label(typesetter.words("calibration.rule"), (_RULE / 2, 10.2), 8)


def _pointers() -> Outline:
    """The two lines, where they are to be seen from the back."""
    x, y = _X_LADDER.centre[0], _Y_LADDER.centre[1]
    down = polyline((x, _X_LADDER.y - 2), (x, _X_LADDER.bottom + 2))
    return down + polyline((_Y_LADDER.x - 2, y), (_Y_LADDER.right + 2, y))


def _back(typesetter: _Typesetter, printing: PrintOptions, rings: bool) -> Iterator[Shape]:
    yield typesetter.phrase("back", Box(0, 0, _WIDTH, 9), 17)
    yield typesetter.phrase("read", Box(0, 11, _WIDTH, 22))
    yield from _ladders(typesetter)
    yield Path(_TRIANGLE, stroke=_LINE)
    yield typesetter.phrase("triangle", Box(90, 63, 32, 24), 8)
    yield typesetter.phrase("result", Box(0, 158, _WIDTH, 6))
    yield typesetter.label("--back-offset", (16, 169), 13, bold=True)
    yield typesetter.label(",", (60, 171), 16, bold=True)
    for name, x in (("X", 35), ("Y", 63)):
        yield Path(rectangle(Box(x, 164.5, 22, 9), 1), stroke=_THIN)
        yield typesetter.label(name, (x + 2, 166.8), 6)
    if rings:
        offset = ",".join(f"{shift:g}" for shift in printing.back_offset)
        yield typesetter.phrase("rings", Box(0, 188, _WIDTH, 8), 8, offset=offset)


def _ladders(typesetter: _Typesetter) -> Iterator[Shape]:
    yield typesetter.label("X", (_X_LADDER.x - 16, _X_LADDER.centre[1]), 20, bold=True)
    yield typesetter.label("Y", (_Y_LADDER.right + 6, _Y_LADDER.centre[1]), 20, bold=True)
    for index, shift in enumerate(_RUNGS):
        share, name = (index + 0.5) / len(_RUNGS), f"{shift:g}".replace("-", "−")
        whole = shift.is_integer()
        x, y = _X_LADDER.centre[0] + shift, _X_LADDER.y + share * _X_LADDER.height
        yield Path(polyline((x, y - 1.5), (x, y + 1.5)), stroke=_LINE)
        yield typesetter.label(name, (x - 9, y), bold=whole)
        x, y = _Y_LADDER.x + share * _Y_LADDER.width, _Y_LADDER.centre[1] + shift
        yield Path(polyline((x - 2, y), (x + 2, y)), stroke=_LINE)
        yield typesetter.label(name, (x, y + 7), 6.5, bold=whole)
