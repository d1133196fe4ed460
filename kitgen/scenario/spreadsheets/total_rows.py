"""Finds the rows that only add up the others, and are not to be printed."""

import re

from kitgen.problems import Problem, quote
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised, vocabulary, words_of
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable
from kitgen.scenario.spreadsheets.raw_sheet import SheetRow

_TOTAL = (
    "(?:sub|sous|grand|zwischen)?(?:totals?|totaux|totale|totaal|sum|summe|gesamt|итого)(?:cards)?"
)
_LAST_ROWS = 8  # Only these are compared with the sum of the rows above them.


def is_total(cell: str) -> bool:
    return len(cell) < 20 and bool(re.fullmatch(_TOTAL, normalised(cell)))


def without_totals(data: DataTable, count: DataColumn | None, problems: list[Problem]) -> DataTable:
    """Each row that is skipped gets a warning, as does a last row that may be a total."""
    if len(data.columns) == 1:
        return data
    kept: list[SheetRow] = []
    follows_total = False
    for rows_left, row in zip(range(len(data.rows))[::-1], data.rows, strict=True):
        filled = [column for column in data.columns if row.cells[column.position]]
        own_count = count if count in filled else None
        cells = [row.cells[column.position] for column in filled if column != count]
        labels = [cell for cell in cells if not cell.replace(".", "", 1).isdigit()]
        may_be_sum = len(labels) < min(2, len(filled))
        if not may_be_sum:
            is_sum = False
        elif not cells or any(map(is_total, labels)):
            is_sum = True
        elif follows_total and labels:
            is_sum = _is_statistic(labels[0], data)
        elif rows_left < _LAST_ROWS and _adds_up(row, kept, own_count):
            # A real card's count may add up by chance, so one with a name must also stand apart.
            is_sum = not labels or (not rows_left and _follows_gap(row, kept[-1]))
            if not is_sum and not rows_left and own_count:
                message = (
                    f"The count of {quote(labels[0])} is the sum of those above it, but it is "
                    "printed like them. If it is a total, call it Total."
                )
                problems.append(data.warning(message, filled[0], row))
        else:
            is_sum = False
        follows_total = is_sum
        if is_sum:
            has = f"has a count of {quote(row.cells[own_count.position])} but " if own_count else ""
            message = (
                f"This row {has}looks like a total, so it is skipped. "
                "If it is meant to be printed, give it a title and some text."
            )
            problems.append(data.warning(message, own_count or filled[0], row))
        else:
            kept.append(row)
    return data._replace(rows=kept)


def _is_statistic(label: str, data: DataTable) -> bool:
    """As `Average cost` is, over a Cost column, and `Mean dog` is not."""
    headers = {word for column in data.columns for word in words_of(column.header)}
    words, statistics = set(words_of(label)), vocabulary("statistics")
    return bool(words & statistics) and words <= statistics | headers


def _adds_up(row: SheetRow, above: list[SheetRow], count: DataColumn | None) -> bool:
    """Whether it lacks a cell that the others have, and holds the sum of their counts or values."""
    columns = list(zip(*(one.cells for one in above), strict=True))
    if len(above) < 2 or not any(
        all(cells) and not own for cells, own in zip(columns, row.cells, strict=True)
    ):
        return False
    for position in [count.position] if count else range(len(columns)):
        numbers = [int(cell) for cell in columns[position] if cell.isdecimal() and len(cell) < 10]
        # Rows that are numbered 1, 2, 3 add up too.
        are_enough = sum(map(bool, numbers)) > (1 if count else 2)
        if are_enough and row.cells[position] == str(sum(numbers)):
            return True
    return False


def _follows_gap(row: SheetRow, before: SheetRow) -> bool:
    """In a text file, the line breaks inside cells count among the lines too."""
    return row.number > before.number + 1 + "".join(before.cells).count("\n")
