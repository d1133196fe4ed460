"""The options of an export, and the result that a target's writer gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kitgen.drawing.piece import Piece
from kitgen.kit.build_options import BuildOptions
from kitgen.problems import OptionError, Problem

if TYPE_CHECKING:
    from kitgen.writers.pdfx.press import Press

PRINT_DPI = 300
CUT_COLOUR = "#ff0000"
SCORE_COLOUR = "#0000ff"
REGISTRATION_COLOUR = "#000000"
MARK_LENGTH = 20.0  # Of the arms of a Silhouette's registration marks, unless they are shortened.

_LOWEST_DPI, _HIGHEST_DPI = 20, 1200
_SHORTEST_MARK = 5
_LARGEST_RADIUS = 10  # A larger one would cut into a card's safe area.
_WEB_FOLDER = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """All that is asked of an export, other than the scenario. Raises OptionError."""

    target: str
    build: BuildOptions = field(default_factory=BuildOptions)
    base_url: str | None = None
    dpi: int = PRINT_DPI
    press: "Press | None" = None
    cricut: bool = False
    silhouette: bool = False
    mark_length: float = MARK_LENGTH
    corner_radius: float = 0
    cut_colour: str = CUT_COLOUR
    score_colour: str = SCORE_COLOUR
    budget: int | None = None  # For a rulebook's odds. `export` takes it from the project.

    def __post_init__(self) -> None:
        if self.base_url is not None and not _WEB_FOLDER.fullmatch(self.base_url):
            raise OptionError(
                f"'{self.base_url}' is not the address of a folder on the web. "
                "Write it like https://example.org/kit, with no space, ? or #."
            )
        if not _LOWEST_DPI <= self.dpi <= _HIGHEST_DPI:
            raise OptionError(f"--dpi is from {_LOWEST_DPI} to {_HIGHEST_DPI}.")
        if self.cricut and self.silhouette:
            raise OptionError("--cricut and --silhouette are for different machines. Choose one.")
        if not _SHORTEST_MARK <= self.mark_length <= MARK_LENGTH:
            raise OptionError(f"--mark-length is from {_SHORTEST_MARK}mm to {MARK_LENGTH:g}mm.")
        if not 0 <= self.corner_radius <= _LARGEST_RADIUS:
            raise OptionError(f"--corner-radius is from 0 to {_LARGEST_RADIUS}mm.")
        if len({self.cut_colour, self.score_colour, REGISTRATION_COLOUR}) < 3:
            raise OptionError(
                "A cutter tells lines apart by colour. Give cuts and scores different colours, "
                "and leave black for the registration marks."
            )


class Omission(NamedTuple):
    """Pieces that a target can't take, and why."""

    pieces: Sequence[Piece]
    reason: str


@dataclass(frozen=True)
class TargetResult:
    """What a target made of the pieces."""

    pieces: Sequence[Piece]
    omissions: Sequence[Omission] = ()
    notes: Sequence[str] = ()
    warnings: Sequence[Problem] = ()
