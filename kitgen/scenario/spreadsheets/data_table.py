"""A sheet as a table of data: labelled columns, and the rows under them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from kitgen import limits, markup
from kitgen.problems import KitError, Location, Problem, bad_value, quote
from kitgen.scenario.model.values import Verbatim
from kitgen.scenario.spreadsheets.header_row import column_for, find_header, whole_header
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetRow, letters

_NO_STYLES = dict.fromkeys(range(ord(markup.BOLD_ON), ord(markup.ITALIC_OFF) + 1))
_NO_HEADER = re.compile(r"[-+]?[0-9.,]+|.{20,}[.!]|.{80,}", re.DOTALL)


class DataColumn(NamedTuple):
    """A column that has a header or some cells."""

    position: int  # From 0.
    header: str  # As written; it may be empty or repeated.
    label: str  # Never empty, and no other column's.
    holds_pictures: bool  # Its cells name pictures that lie inside the workbook.


class DataTable(NamedTuple):
    """The list in a sheet, without what lies above its header."""

    file: str
    header: SheetRow
    columns: list[DataColumn]
    rows: list[SheetRow]  # Each has a cell for every column.
    source: str
    originals: Mapping[DataColumn, DataColumn] = {}  # What each translated column stands in for.
    translated_labels: Mapping[DataColumn, str] = {}
    other_languages: frozenset[DataColumn] = frozenset()

    def at(self, column: DataColumn, row: SheetRow | None = None) -> Location:
        """The place of a cell, or of the column's header."""
        return (row or self.header).at(self.file, column.position)

    def filled(self, column: DataColumn) -> list[SheetRow]:
        return [row for row in self.rows if row.cells[column.position]]

    def cells(self, column: DataColumn) -> list[str]:
        """The column's filled cells."""
        return [cell for row in self.rows if (cell := row.cells[column.position])]

    def warning(self, message: str, column: DataColumn, row: SheetRow | None = None) -> Problem:
        return Problem("bad-value", message, self.at(column, row), "warning")


def to_table(raw: RawSheet, options: ListOptions, problems: list[Problem]) -> DataTable:
    """Raises KitError if the sheet holds no list."""
    problems += raw.problems
    if not raw.lines:
        message = "The spreadsheet is empty. Give it a header row, such as Title, Text, Count."
        raise bad_value(message, Location(raw.file))
    index, known = (0, 1) if raw.starts_with_header else find_header(raw.lines, options)
    header = raw.lines[index]
    if not known and (odd := next(filter(_NO_HEADER.fullmatch, header.cells), None)):
        message = (
            f"There seems to be no header row: {quote(odd)} is no name for a column. "
            "Add a first row that names the columns, such as Title, Text, Count."
        )
        raise bad_value(message, Location(raw.file, header.number, 1))
    width = max(i for line in raw.lines[index:] for i, cell in enumerate(line.cells) if cell) + 1
    lines = [_padded(line, width) for line in raw.lines]
    header, rows = lines[0], lines[1:]
    if not raw.starts_with_header:
        header, rows = whole_header(lines, index, options, raw.file, problems)
    rows = _with_counts(raw, header, _unstruck(raw, header, rows, options, problems), options)
    pictured: set[int] = set()
    if raw.pictures:
        from kitgen.scenario.spreadsheets.embedded_pictures import with_pictures

        (header, *rows), pictured = with_pictures(raw, header, rows, problems)
    by_column = zip(header.cells, *(row.cells for row in rows), strict=True)
    used = [position for position, cells in enumerate(by_column) if any(cells)]
    columns = _columns(header, used, pictured)
    source = raw.source + (f", header on row {header.number}" if index else "")
    # In JSON a header is no one place, so it is given as a row of a sheet would be.
    header = SheetRow(header.number, list(map(str, header.cells)))
    data = DataTable(raw.file, header, columns, rows, source)
    _check_length(data)
    problems += filter(None, (_label_warning(data, column) for column in data.columns))
    return data


def _unstruck(
    raw: RawSheet,
    header: SheetRow,
    rows: list[SheetRow],
    options: ListOptions,
    problems: list[Problem],
) -> list[SheetRow]:
    """To strike out a card's title or its count is to strike out the card."""
    vital = {column_for("title", header, options) or 0, column_for("count", header, options)}
    struck = {row + 1: column for row, column in raw.struck if column in vital}
    if left_out := [row.number for row in rows if row.number in struck]:
        message = (
            "A row whose title or count is struck out is skipped: "
            f"{', '.join(map(str, left_out[:20]))}{'...' if left_out[20:] else '.'} "
            "To print it, take the line off."
        )
        at = Location(raw.file, left_out[0], struck[left_out[0]] + 1)
        problems.append(Problem("bad-value", message, at, "warning"))
    return [row for row in rows if row.number not in struck]


def _with_counts(
    raw: RawSheet, header: SheetRow, rows: list[SheetRow], options: ListOptions
) -> list[SheetRow]:
    """A count is a number whatever its format: a 0 that is hidden is no blank, which means 1."""
    if not raw.numbers or (column := column_for("count", header, options)) is None:
        return rows
    for row in rows:
        if not row.cells[column].isdigit():
            row.cells[column] = raw.numbers.get((row.number - 1, column), row.cells[column])
    return rows


def _padded(line: SheetRow, width: int) -> SheetRow:
    if len(line.cells) == width:
        return line
    return line._replace(cells=line.cells[:width] + [""] * (width - len(line.cells)))


def _columns(header: SheetRow, positions: list[int], pictured: set[int]) -> list[DataColumn]:
    columns: list[DataColumn] = []
    taken: set[str] = set()
    for position in positions:
        name = " ".join(header.cells[position].translate(_NO_STYLES).split())
        label, copy = name or letters(position), 1
        while label.casefold() in taken:
            copy += 1
            label = f"{name or letters(position)} {copy}"
        taken.add(label.casefold())
        columns.append(DataColumn(position, name, label, position in pictured))
    return columns


def _check_length(data: DataTable) -> None:
    at = Location(data.file, data.header.number, 1)
    if not data.rows:
        message = "There is a header row, but nothing under it. Add a row for each entry."
        raise bad_value(message, at)
    if len(data.rows) > limits.PIECES:
        message = (
            f"The list has {len(data.rows):,} rows, and a kit holds up to "
            f"{limits.PIECES:,} pieces. Split it up."
        )
        raise KitError(Problem("too-big", message, at))


def _label_warning(data: DataTable, column: DataColumn) -> Problem | None:
    if column.label == column.header or not (filled := data.filled(column)):
        return None
    if column.header:
        message = (
            f"Two columns are headed {quote(column.header)}, so column "
            f"{letters(column.position)} is labelled {quote(column.label)}. Rename one of them."
        )
        return Problem("duplicate", message, data.at(column), "warning")
    message = (
        f"{quote(filled[0].cells[column.position])} is in a column with no header, so it is "
        f"labelled '{column.label}'. Give the column a header; or, if a separator split a cell "
        "in two, put that cell in quotes."
    )
    return data.warning(message, column, filled[0])


def printed_labels(data: DataTable) -> dict[DataColumn, Verbatim]:
    """Each header as it is printed. No two are alike."""
    labels = {column: column.label for column in data.columns}
    taken = set(labels.values())
    is_code = any(_as_words(label) != label for label in taken)
    for column, label in labels.items():
        # Beside `Mana cost` from `mana_cost`, `power` needs a capital too.
        words = label.capitalize() if is_code and re.fullmatch("[a-z]{4,}", label) else label
        if (tidied := markup.from_cell(_as_words(words))) not in taken:
            labels[column] = tidied
            taken.add(tidied)
    labels.update(data.translated_labels)
    return {c: Verbatim(label, data.at(c)) for c, label in labels.items()}


def _as_words(header: str) -> str:
    """A programmer's header as words: `attack_power` and `attackPower` are `Attack power`."""
    if re.fullmatch("[A-Z]?[a-z]{2,}(?:[A-Z][a-z]+)+", header):
        header = re.sub("(?<=.)[A-Z]", lambda capital: f"_{capital[0].lower()}", header)
    words = " ".join(re.sub(r"(?<=[^\W_])_+(?=[^\W_])", " ", header).split())
    return header if words == header else words[:1].upper() + words[1:]
