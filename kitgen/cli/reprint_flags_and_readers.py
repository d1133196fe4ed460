"""The options for a PDF or a folder of finished cards, and the choice of reader for a source."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import one_of, spreadsheet_from, stacked
from kitgen.cli.terminal import echo_err
from kitgen.kit.find_scenario import locate, read
from kitgen.problems import OptionError
from kitgen.reprint.detect_and_load import is_reprint, load_reprint
from kitgen.reprint.options import (
    FOR_A_PDF_ONLY,
    Mirror,
    Pairs,
    ReprintOptions,
    parse_grid,
    parse_lengths,
    parse_pages,
)
from kitgen.scenario.load_result import LoadResult
from kitgen.units import size_mm

Reader = Callable[[], LoadResult]

_NAMES = *FOR_A_PDF_ONLY, "pairs", "turn_backs", "backs_from"
_SMALLEST_CARD = 8


def _card_size(text: str) -> tuple[float, float]:
    size = size_mm(text)
    if min(size) < _SMALLEST_CARD:
        raise ValueError(f"'{text}' is too small for a card. Write it like 63x88mm or 2.5x3.5in.")
    return size


reprint_options = stacked(
    click.option("--pages", type=parse_pages, metavar="LIST", help="A PDF's pages: 2-7,9."),
    click.option(
        "--grid", type=parse_grid, metavar="ACROSSxDOWN", help="The cards on a PDF's page: 3x3."
    ),
    click.option("--cell", type=_card_size, metavar="SIZE", help="A card's size in the PDF."),
    click.option(
        "--origin", type=parse_lengths, metavar="X,Y",
        help="From the page's top left to its first card's.",
    ),
    click.option(
        "--gutter", type=parse_lengths, metavar="X,Y",
        help="Between the PDF's columns, and its rows.",
    ),
    click.option("--pairs", type=one_of(Pairs), help="Where the PDF's backs are."),
    click.option(
        "--mirror", type=one_of(Mirror), help="What is reversed on the PDF's pages of backs."
    ),
    click.option("--turn-backs", is_flag=True, help="Turn the source's backs upside down."),
    click.option(
        "--backs-from", metavar="FILE", help="A picture or another PDF that has the backs.",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
    ),
)  # fmt: skip


def source_reader(source: str, options: Mapping[str, Any]) -> tuple[Path, Reader]:
    """Where a scenario, a spreadsheet, a PDF or a folder of pictures is, and what reads it."""
    path = Path(source)
    path = path if path.is_file() and is_reprint(path) else locate(source)
    plain = partial(read, path, options["assets"], spreadsheet_from(options), options["language"])
    return path, reprint_reader(path, options) or plain


def reprint_reader(
    path: Path, options: Mapping[str, Any], *, expects_backs: bool = False
) -> Reader | None:
    """None, if the path is no PDF or folder of pictures. Raises OptionError for a wrong option."""
    chosen = reprint_options_from(path, options, expects_backs=expects_backs)
    if chosen and options["ink"] == "low":
        echo_err("--ink low fades the words on these cards too. --ink grey keeps them dark.")
    return partial(load_reprint, path, chosen, options["assets"]) if chosen else None


def reprint_options_from(
    path: Path, options: Mapping[str, Any], *, expects_backs: bool = False
) -> ReprintOptions | None:
    given = {name: options[name] for name in _NAMES if options[name]}
    if not is_reprint(path):
        if given:
            flag = min(given).replace("_", "-")
            raise OptionError(f"--{flag} is for a PDF or a folder of pictures, not for '{path}'.")
        return None
    spreadsheet = spreadsheet_from(options)
    if options["language"]:
        raise OptionError(f"--language can't translate the finished cards in '{path}'.")
    size = spreadsheet.pop("size", None)
    if spreadsheet:
        raise OptionError(f"--{min(spreadsheet)} is for a spreadsheet, and '{path}' is not one.")
    if given.keys() & {"origin", "gutter"} and not given.keys() & {"grid", "cell"}:
        raise OptionError("--origin and --gutter go with --grid or --cell, or both.")
    if "backs_from" in given and given.get("pairs", "none") != "none":
        raise OptionError("--pairs and --backs-from each say where the backs are. Give one.")
    try:
        given["size"] = _card_size(size) if size else None
    except ValueError as error:
        raise OptionError(str(error)) from None
    return ReprintOptions(**given, expects_backs=expects_backs)
