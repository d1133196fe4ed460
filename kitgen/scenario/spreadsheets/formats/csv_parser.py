"""Splits CSV, TSV and other separated text into cells.

The `csv` module is not used: it guesses separators badly, and either refuses or silently
changes what people type by hand, such as `"Big" Jim` or a quote that is never closed.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.spreadsheets.header_row import ROWS_SEARCHED, find_header
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetRow, clean_cell
from kitgen.scenario.spreadsheets.size_limits import MOST_PADDED_COLUMNS, check_extent
from kitgen.scenario.text_files.decoding import Decoded

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = 200_000


def read_csv(decoded: Decoded, file: str, options: ListOptions) -> RawSheet:
    separator, start = find_separator(decoded.text, options)
    text, source = decoded.text[max(start - 1, 0) :], decoded.encoding
    problems: list[Problem] = []
    lines = list(_lines(text, separator, file, problems))
    if any(len(line.cells) > 1 for line in lines):
        source += f", separated by {_SEPARATORS.get(separator, repr(separator))}"
    return RawSheet(file, lines, source, tuple(problems))


def find_separator(text: str, options: ListOptions) -> tuple[str, int]:
    """The separator, and where the rows start, which is after any `sep=` line."""
    if declared := _DECLARED.match(text):
        return declared[1], declared.end()
    sample = text[:_SAMPLE]
    # All that are absent split alike, so only the first of them is tried.
    absent = [one for one in _SEPARATORS if one not in sample]
    tried = (one for one in _SEPARATORS if one not in absent[1:])
    return max(tried, key=lambda one: _fit(sample, one, options)), 0


def _fit(text: str, separator: str, options: ListOptions) -> tuple[int, bool, float, int]:
    """How well a separator explains the header and the rows under it. More is better."""
    problems: list[Problem] = []
    try:
        lines = list(islice(_lines(text, separator, "", problems), ROWS_SEARCHED))
    except KitError:
        return 0, True, 0, 0  # It gives too many columns, which is then reported.
    if not lines:
        return 0, False, 0, 0
    index, known = find_header(lines, options)
    width = len(lines[index].cells)
    even = sum(len(line.cells) == width for line in lines[index:]) - len(problems)
    return known, width > 1, even / len(lines), width


@cache
def cell_pattern(separator: str) -> re.Pattern[str]:
    """Its groups are a cell's text in quotes, its text with none, and what ends it."""
    end = re.escape(separator) + r"\n"
    # Excel writes ="007" to keep a number as text.
    return re.compile(rf'(?: *=?"([^"]*+(?:""[^"]*+)*+)" *|([^{end}]*))(?:([{end}])|\Z)')


def _lines(text: str, separator: str, file: str, problems: list[Problem]) -> Iterator[SheetRow]:
    end = re.escape(separator) + r"\n"
    padding = re.compile(rf'(?:[ \t{end}]++|""(?=[{end}]))*+')
    start, number, rows, columns = 0, 1, 0, 0
    while start < len(text):
        if (blank := padding.match(text, start)) and (lines := blank[0].count("\n")):
            start, number = start + blank[0].rindex("\n") + 1, number + lines
        stop = text.find("\n", start)
        stop = len(text) if stop < 0 else stop
        if '"' in (row := text[start:stop]):
            cells, stop = _quoted_row(text, start, separator, Location(file, number), problems)
        else:
            cells = row.split(separator, MOST_PADDED_COLUMNS)
        if row:
            used = len(cells)
            if used <= MOST_PADDED_COLUMNS:
                cells = list(map(clean_cell, cells))
                while used and not cells[used - 1]:
                    used -= 1
            rows, columns = rows + 1, max(columns, used)
            check_extent(rows, columns, Location(file, number, 1))
            if used:
                yield SheetRow(number, cells)
        number += text.count("\n", start, stop) + 1
        start = stop + 1


def _quoted_row(
    text: str, start: int, separator: str, at: Location, problems: list[Problem]
) -> tuple[list[str], int]:
    """The cells of a row that has quotes in it, and where the row ends."""
    cells: list[str] = []
    for match in cell_pattern(separator).finditer(text, start):
        quoted, bare, ending = match.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            message = (
                "This cell opens a quote that is not closed at its end. "
                'Close it, and write any quote inside the cell twice: "a 6"" move".'
            )
            problems.append(Problem("syntax", message, at._replace(column=len(cells))))
        if ending in ("\n", None) or len(cells) > MOST_PADDED_COLUMNS:
            return cells, match.end() - len(ending or "")
    return cells, len(text)
