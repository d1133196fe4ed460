"""Sheets for a Silhouette's Print & Cut: the three marks that it scans, and room round them."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.exports.cut.registration_marks import Registration
from kitgen.exports.export_options import REGISTRATION_COLOUR
from kitgen.problems import OptionError
from kitgen.sheets.placement import place_pieces
from kitgen.sheets.print_options import Paper, PrintOptions
from kitgen.sheets.sheet import fits

_INSET = 10
_SQUARE = 5
_THICKNESS = 0.5
_CLEAR = 1.5  # Past the end of a mark's arm.
_BEFORE_FOOTER = 4
_LEAST_GAP = 1.25
_LEAST_AREA = 20


def printing_for(pieces: Sequence[Piece], printing: PrintOptions, length: float) -> PrintOptions:
    """The options, fitted to the marks. Raises OptionError if the paper is too small.

    Pieces lie between the top and bottom marks, or the left and right, whichever holds more.
    """
    (name, width, height), corner = printing.paper, _corner(length)
    if min(width, height) < 2 * corner + _LEAST_AREA:
        raise OptionError(f"{name} paper is too small for a Silhouette's marks. Use larger paper.")
    least_gap = _LEAST_GAP if printing.gap is None else 0
    choices = [
        replace(printing, area=area, clear_corners=corner + _BEFORE_FOOTER, least_gap=least_gap)
        for area in (
            (width - 2 * _INSET, height - 2 * corner),
            (width - 2 * corner, height - 2 * _INSET),
        )
    ]
    return min(choices, key=lambda choice: _waste(pieces, choice))


def registration(paper: Paper, length: float) -> Registration:
    """The three marks. They are centred on the paper, so centring a cut file lines it up."""
    x, y, right, bottom = _INSET, _INSET, paper.width - _INSET, paper.height - _INSET
    square = rectangle(Box(x, y, _SQUARE, _SQUARE))
    angles = (
        polyline((right - length, y), (right, y), (right, y + length)),
        polyline((x + length, bottom), (x, bottom), (x, bottom - length)),
    )
    # Cut marks and fold lines may reach into the corners, and would mislead the scanner.
    side, line = _corner(length), Stroke(REGISTRATION_COLOUR, _THICKNESS)
    corners = (0, 0), (paper.width - side, 0), (0, paper.height - side)
    shapes = (
        *(Path(rectangle(Box(left, top, side, side)), WHITE) for left, top in corners),
        Path(square, REGISTRATION_COLOUR, line),
        *(Path(angle, stroke=line) for angle in angles),
    )
    advice = (
        f"In Silhouette Studio, set the registration marks to Type 1, length {length:g}mm, "
        f"thickness {_THICKNESS:g}mm and inset {_INSET}mm."
    )
    return Registration((square, *angles), Group(shapes), (advice,))


def _corner(length: float) -> float:
    """The side of the square that stays clear, at a corner of the paper."""
    return _INSET + length + _CLEAR


def _waste(pieces: Sequence[Piece], printing: PrintOptions) -> tuple[int, int]:
    """How many pieces are left out, and how many sheets the others take."""
    frame = printing.frame
    fitting = [piece for piece in pieces if fits(piece.width, piece.height, frame)]
    return len(pieces) - len(fitting), len(place_pieces(fitting, printing))
