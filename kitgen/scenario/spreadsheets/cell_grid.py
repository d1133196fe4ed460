"""Reads a sheet that is a picture of a map: it has no header, and each cell keeps its place."""

from pathlib import Path

from kitgen.problems import Location, Problem, bad_value
from kitgen.scenario.model.values import Verbatim
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.open_file import open_sheet
from kitgen.scenario.spreadsheets.size_limits import check_extent

_BLANK = Verbatim()


def read_cell_grid(
    path: Path, sheet: str, problems: list[Problem]
) -> tuple[tuple[Verbatim, ...], ...]:
    """The rows from the top of the sheet, each up to its last filled cell. Raises KitError."""
    raw = open_sheet(path, ListOptions(sheet))
    problems += raw.problems
    if not raw.lines or raw.starts_with_header:
        message = (
            "This has no grid of terrain. Use a CSV, XLSX or ODS sheet with a letter or word in "
            "each cell: the cells' colours are not read."
        )
        raise bad_value(message, Location(raw.file))
    check_extent(raw.lines[-1].number, 1, Location(raw.file, raw.lines[-1].number))
    rows: list[tuple[Verbatim, ...]] = [()] * raw.lines[-1].number
    for line in raw.lines:
        used = max((index + 1 for index, cell in enumerate(line.cells) if cell), default=0)
        rows[line.number - 1] = tuple(
            Verbatim(cell, line.at(raw.file, index)) if cell else _BLANK
            for index, cell in enumerate(line.cells[:used])
        )
    return tuple(rows)
