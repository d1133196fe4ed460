"""The marks that line a cut file up with its printed sheet: in three corners, on every sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import Outline, circle, crosshair
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.exports.export_options import REGISTRATION_COLOUR
from kitgen.problems import OptionError
from kitgen.sheets.footer_position import footer_depth
from kitgen.sheets.print_options import Paper, PrintOptions

_ARM = 1.8
_RING = 1.1
_CLEAR = _ARM + 0.3
# From the paper's edges to a mark's centre, best first. These stop short of the footer's ends.
_INSETS = (6.5, 6, 5.5, 5, 4.5, 4.2, 3.5, 3, 2.5)
_MOST_PRINTERS_REACH = 5


class Registration(NamedTuple):
    """A sheet's registration marks: to cut by, to print, and any advice about them."""

    outlines: tuple[Outline, ...]
    drawing: Group
    advice: tuple[str, ...]


def registration_for(pages: Sequence[Page], printing: PrintOptions) -> Registration:
    """The marks, as far in as no piece is in the way. Raises OptionError if there is no room."""
    boxes = {placed.box.inset(-_CLEAR) for page in pages for placed in page.placements}
    # Marks go further in where they can pass the footer, or stay in a wide margin.
    past_footer, in_margin = (
        edge - _CLEAR - 1 for edge in (min(printing.frame[:2]), printing.margin_width)
    )
    deep = [past_footer] if past_footer - _CLEAR > footer_depth(printing) else []
    deep += [in_margin] if in_margin > _INSETS[0] else []
    for inset in (*deep, *_INSETS):
        centres = _corners(printing.paper, inset)
        if not any(_holds(box, centre) for box in boxes for centre in centres):
            return _marks(centres, inset)
    raise OptionError("The margin has no room for registration marks. Use --margin 5mm or more.")


def _corners(paper: Paper, inset: float) -> tuple[Point, ...]:
    """The fourth is left bare, so that a sheet can't go in the wrong way round."""
    return (inset, inset), (paper.width - inset, inset), (inset, paper.height - inset)


def _holds(box: Box, point: Point) -> bool:
    return box.x < point[0] < box.right and box.y < point[1] < box.bottom


def _marks(centres: Sequence[Point], inset: float) -> Registration:
    outlines = tuple(circle(centre, _RING) + crosshair(centre, _ARM) for centre in centres)
    grounds = (Path(circle(centre, _CLEAR), WHITE) for centre in centres)
    lines = (Path(outline, stroke=Stroke(REGISTRATION_COLOUR, 0.25)) for outline in outlines)
    advice = (
        f"The registration marks are {inset:g}mm from the paper's edge. "
        "If your printer loses them, use --margin 9mm."
    )
    drawing = Group((*grounds, *lines))
    return Registration(outlines, drawing, (advice,) if inset < _MOST_PRINTERS_REACH else ())
