"""Keeps the rows of a list that a `filter` asks for, so that one sheet can feed several decks."""

from collections.abc import Sequence
from contextlib import suppress

from kitgen.problems import Location, Problem, bad_value, nearest, quote, suggest
from kitgen.scenario.model.values import Span
from kitgen.scenario.number_parsing import span_or_none
from kitgen.scenario.spreadsheets.columns.find_by_name import columns_named
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable

_SLIP_LIKENESS = 0.8


def filtered(
    data: DataTable, wanted: Sequence[tuple[str, Sequence[str]]], problems: list[Problem]
) -> DataTable:
    """The rows with one of the wanted values in every named column. Raises KitError for none."""
    rows, at = data.rows, data.at(data.columns[0])
    for header, values in wanted:
        at = getattr(header, "at", at)
        (column,) = columns_named([(header, at)], data.columns, at)
        column = data.originals.get(column, column)
        passing = _passing_cells(data, column, values, at, problems)
        rows = [row for row in rows if row.cells[column.position] in passing]
    if not rows:
        raise bad_value("No row has all that this filter asks for. Ask for less.", at)
    return data._replace(rows=rows)


def _passing_cells(
    data: DataTable,
    column: DataColumn,
    values: Sequence[str],
    at: Location,
    problems: list[Problem],
) -> set[str]:
    first_rows = {row.cells[column.position]: row for row in reversed(data.rows)}
    passing: set[str] = set()
    for value in values:
        numbers = span_or_none(value)
        found = {
            cell
            for cell in first_rows
            if _folded(cell) == _folded(value) or (numbers and _is_within(cell, numbers))
        }
        if not found:
            hint = suggest(value, [cell for cell in reversed(first_rows) if cell])
            message = f"No row has {quote(value)} under {quote(column.label)}. {hint}"
            raise bad_value(message, getattr(value, "at", at))
        passing |= found
    # A slip of the keyboard would leave its row out of every deck.
    words = {_folded(value): value for value in values if not any(map(str.isdigit, value))}
    cells = data.cells(column)
    for cell in sorted(first_rows.keys() - passing)[:200]:
        meant = nearest(_folded(cell), words, cutoff=_SLIP_LIKENESS)
        if meant and cells.count(cell) == 1:
            message = (
                f"This row is left out by the filter, as {quote(cell)} is not "
                f"{quote(words[meant])}. Mend it if that was meant."
            )
            problems.append(data.warning(message, column, first_rows[cell]))
    return passing


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _is_within(cell: str, numbers: Span) -> bool:
    with suppress(ValueError):
        return int(cell) in numbers
    return False
