"""Finds and reads the scenario that a user names."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen import bundled
from kitgen.problems import KitError, OptionError, suggest

if TYPE_CHECKING:
    from kitgen.scenario.reading import Reading

SPREADSHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def locate(source: str | PathLike[str]) -> Path:
    """A path, or else a bundled name. Raises OptionError."""
    path, names = Path(source), bundled.scenarios()
    # A folder of the same name with no scenario in it is most likely an earlier build.
    if str(source) in names and not (path.is_file() or any(path.glob("scenario.y*ml"))):
        return names[str(source)]
    if path.exists():
        return path
    nearby = [str(file) for file in path.parent.glob("*.y*ml")]
    hint = suggest(str(source), [*names, *nearby])
    raise OptionError(f"'{source}' is not a file, a folder or a bundled scenario. {hint}")


def read(
    source: str | PathLike[str],
    assets: Sequence[Path] = (),
    spreadsheet: Mapping[str, str] | None = None,
) -> "Reading":
    """A scenario, or a spreadsheet as a scenario of one deck. Raises KitError or OptionError.

    `spreadsheet` holds the options of `read_cards`.
    """
    path = locate(source)
    if path.suffix.lower() in SPREADSHEETS:
        from kitgen.scenario.cards_sheet import read_cards

        return read_cards(path, assets=assets, **(spreadsheet or {}))
    if spreadsheet:
        raise OptionError(f"--{min(spreadsheet)} is for a spreadsheet, and '{source}' is not one.")
    from kitgen.scenario.reading import read_scenario

    return read_scenario(path, assets)


def source_lines(file: str) -> list[str]:
    """A text file's lines, to quote beside a problem. A workbook has none."""
    from kitgen.scenario.files import decode, read_bytes

    try:
        return decode(read_bytes(Path(file)), file).text.split("\n")
    except KitError:
        return []
