"""The targets of `kitgen export`. To add one, write its module, and register its writer here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kitgen.exports.export_options import ExportOptions, TargetResult
from kitgen.kit.output_folder import StagedFiles
from kitgen.pieces.catalogue import DrawnKit

Writer = Callable[[DrawnKit, ExportOptions, StagedFiles], TargetResult]
WriterImport = Callable[[], Writer]  # A function, so that only the chosen target is imported.

# The flags of a target that lays pieces out on sheets.
SHEET_FLAGS = (
    *("boxes", "thickness", "paper", "flip", "back_offset"),
    *("backs", "margin", "gap", "bleed", "marks", "ink"),
)


class ExportTarget(NamedTuple):
    """A program, machine or print service that kitgen writes files for."""

    summary: str  # Its line in --help.
    flags: Sequence[str]  # Those that it takes, of the flags that not every target does.
    import_writer: WriterImport


TARGETS: dict[str, ExportTarget] = {}


def _target(name: str, summary: str, *flags: str) -> Callable[[WriterImport], WriterImport]:
    def register(import_writer: WriterImport) -> WriterImport:
        TARGETS[name] = ExportTarget(summary, flags, import_writer)
        return import_writer

    return register


@_target("tts", "A saved object for Tabletop Simulator.", "base_url")
def _tts() -> Writer:
    from kitgen.exports.tts import write

    return write


@_target("gamecrafter", "Card images for The Game Crafter.")
def _game_crafter() -> Writer:
    from kitgen.exports.print_on_demand import GAME_CRAFTER, write

    return partial(write, GAME_CRAFTER)


@_target("makeplayingcards", "Card images for MakePlayingCards.")
def _make_playing_cards() -> Writer:
    from kitgen.exports.print_on_demand import MAKE_PLAYING_CARDS, write

    return partial(write, MAKE_PLAYING_CARDS)


@_target("shop", "A PDF for a print shop, with one piece to a page.", "cmyk")
def _shop() -> Writer:
    from kitgen.exports.print_shop import write

    return write


@_target(
    "cut",
    "Sheets to print, and paths for a cutting machine.",
    *("cricut", "silhouette", "mark_length", "corner_radius"),
    *("cut_colour", "score_colour", *SHEET_FLAGS),
)
def _cut() -> Writer:
    from kitgen.exports.cut import write

    return write


@_target("images", "A transparent PNG and an SVG of each piece.", "dpi")
def _images() -> Writer:
    from kitgen.exports.images import write

    return write
