"""The options for printing: paper, backs, margins, bleed, cut marks and ink."""

import re
from dataclasses import KW_ONLY
from typing import Literal, NamedTuple, get_args

from kitgen.drawing.geometry import Box
from kitgen.drawing.ink_modes import Ink
from kitgen.drawing.piece import BLEED
from kitgen.frozen import frozen_value
from kitgen.problems import OptionError, suggest
from kitgen.units import INCH, length_mm, size_mm

Backs = Literal["duplex", "fold", "none"]
Flip = Literal["long", "short"]
Marks = Literal["corners", "lines", "outside", "none"]
Cuts = Literal["compact", "straight"]

MARGIN = INCH / 4
CRICUT_AREA = (6.75 * INCH, 9.25 * INCH)

_SMALLEST_PAPER = 70
# A PDF page can be no larger.
_LARGEST_PAPER = 200 * INCH
_SMALLEST_AREA = 20
_LARGEST_OFFSET = 10
_LARGEST_GAP = 50
_LEAST_MARGIN_FOR_MARKS = 3


class Paper(NamedTuple):
    """A paper size, in millimetres."""

    name: str
    width: float
    height: float


# All are upright. B4 to B6 are the ISO sizes; Japan's are a little larger.
PAPERS = {
    paper.name.lower(): paper
    for paper in (
        Paper("A0", 841, 1189),
        Paper("A1", 594, 841),
        Paper("A2", 420, 594),
        Paper("A3", 297, 420),
        Paper("A4", 210, 297),
        Paper("A5", 148, 210),
        Paper("A6", 105, 148),
        Paper("B4", 250, 353),
        Paper("B5", 176, 250),
        Paper("B6", 125, 176),
        Paper("JIS-B4", 257, 364),
        Paper("JIS-B5", 182, 257),
        Paper("JIS-B6", 128, 182),
        Paper("Letter", 215.9, 279.4),
        Paper("Half-Letter", 139.7, 215.9),
        Paper("Statement", 139.7, 215.9),
        Paper("Executive", 184.15, 266.7),
        Paper("Legal", 215.9, 355.6),
        Paper("Tabloid", 279.4, 431.8),
        Paper("Ledger", 279.4, 431.8),
    )
}


def parse_paper(text: str) -> Paper:
    """Read a paper's name, or a size such as `200x280mm`. Raises ValueError, with the cure."""
    name = text.strip().lower()
    for known, paper in PAPERS.items():
        if _plain_name(name) == _plain_name(known):
            return paper
    if not name[:1].isdigit() or not {"x", "×"} & set(name):
        raise OptionError(
            f"'{text}' is not a paper that kitgen knows. Choose from: {', '.join(PAPERS)}. "
            "Or give its width and height, like 200x280mm."
        )
    width, height = size_mm(name)
    return _checked(Paper(f"{width:g}x{height:g}mm", width, height))


def _plain_name(name: str) -> str:
    """Alike for `half letter` and `half-letter`, and for `din a5` and `a5`."""
    return re.sub(r"^(us|din|iso)|[\s_-]", "", name)


def parse_offset(text: str) -> tuple[float, float]:
    """Read `X,Y`, such as `1.5,-0.5`. Raises ValueError, with the cure."""
    try:
        x, y = (length_mm(part.strip().replace("−", "-").lstrip("+")) for part in text.split(","))
    except ValueError:
        raise OptionError(
            f"'{text}' is not a back offset. Write two lengths in millimetres, like 1.5,-0.5."
        ) from None
    return x, y


@frozen_value
class PrintOptions:
    """How a kit is printed. Lengths are millimetres, or None for kitgen to choose by the sheet."""

    _: KW_ONLY
    paper: Paper = PAPERS["a4"]
    backs: Backs = "duplex"
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0, 0)  # Moves the backs right and down, on their own page.
    margin: float | None = None
    gap: float | None = None  # Between the cuts of neighbouring pieces.
    bleed: float | None = None
    marks: Marks = "corners"
    cuts: Cuts | None = None  # None is compact, unless the marks need straight cuts.
    ink: Ink = "full"
    area: tuple[float, float] | None = None  # The most that a cutter can reach, across and down.
    clear_corners: float = 0  # How far from each corner the footer stops, for a cutter's marks.
    least_gap: float = 0  # Between pieces, where kitgen chooses the gap.

    def __post_init__(self) -> None:
        _checked(self.paper)
        _check_choice("backs", self.backs, get_args(Backs))
        _check_choice("flip", self.flip, get_args(Flip))
        _check_choice("marks", self.marks, get_args(Marks))
        if self.cuts is not None:
            _check_choice("cuts", self.cuts, get_args(Cuts))
        _check_choice("ink", self.ink, get_args(Ink))
        shorter = min(self.paper.width, self.paper.height)
        _check_length("margin", self.margin, 0, (shorter - _SMALLEST_AREA) / 2)
        _check_length("gap", self.gap, 0, _LARGEST_GAP)
        _check_length("bleed", self.bleed, 0, BLEED)
        for shift in self.back_offset:
            _check_length("back offset", shift, -_LARGEST_OFFSET, _LARGEST_OFFSET)
        for side in self.area or ():
            _check_length("cutter's area", side, _SMALLEST_AREA, _LARGEST_PAPER)
        if self.marks == "outside" and self.cuts == "compact":
            raise OptionError(
                "--marks outside needs straight cuts, as no other kind can be marked at the "
                "sheet's edges. Leave out --cuts compact, or choose other marks."
            )
        if self.marks == "outside" and self.margin_width < _LEAST_MARGIN_FOR_MARKS:
            raise OptionError(
                "--marks outside puts its marks in the margin, which must then be at least "
                f"{_LEAST_MARGIN_FOR_MARKS}mm. Widen --margin, or choose other marks."
            )

    @property
    def cuts_straight(self) -> bool:
        """Whether pieces are cut square where they can be, and each cut crosses its sheet."""
        return self.cuts == "straight" or self.marks == "outside"

    @property
    def margin_width(self) -> float:
        """The width of the margin, whether it was chosen or not."""
        return MARGIN if self.margin is None else self.margin

    @property
    def frame(self) -> Box:
        """The part of the paper that pieces may use. It is centred, so backs can use it too."""
        inside = Box(0, 0, self.paper.width, self.paper.height).inset(self.margin_width)
        width, height = self.area or inside[2:]
        return Box.around(inside.centre, min(width, inside.width), min(height, inside.height))

    @property
    def turns_sideways(self) -> bool:
        """Whether the sheet turns over left to right, like a book's page, or top to bottom."""
        return (self.flip == "long") == (self.paper.height >= self.paper.width)


def _checked(paper: Paper) -> Paper:
    for side in (paper.width, paper.height):
        _check_length("side of the paper", side, _SMALLEST_PAPER, _LARGEST_PAPER)
    return paper


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise OptionError(f"'{value}' is not a choice for {name}. {suggest(str(value), choices)}")


def _check_length(name: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise OptionError(
            f"The {name} can't be {value:g}mm. Choose from {least:g}mm to {most:g}mm."
        )
