"""The rows of a CSV or TSV file, each cell as it is written, and edits of them.

A blank line is a row with no cells. A `sep=` line is no row.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from kitgen.editing import operations as op
from kitgen.editing.operations import Edit, EditError, Tree, Value, as_text, not_there
from kitgen.problems import Location
from kitgen.scenario.spreadsheets.formats.csv_parser import cell_pattern, find_separator
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.size_limits import MOST_CELLS, check_extent
from kitgen.scenario.text_files.source_spans import KeyPath

_QUOTED = re.compile(r' *=?"([^"]*+(?:""[^"]*+)*+)" *')
_SEPARATORS = ",;\t|"
_ROWS_SAMPLED = 20


class CsvTable:
    """A CSV file that is open for editing. Its cells keep their quotes and spaces."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.separator, start = find_separator(text, ListOptions())
        self.preamble, body = text[:start], text[start:]
        if body.count(self.separator) + body.count("\n") > 2 * MOST_CELLS:
            raise EditError(f"'{name}' has over {MOST_CELLS:,} cells, too many to edit. Split it.")
        self.rows = list(_rows(body, self.separator))
        self.ends_line = not body or body.endswith("\n")
        self.width = max(map(len, self.rows), default=0)
        self.is_ragged = len({len(row) for row in self.rows if row}) > 1
        if self.width < 2 and not start:  # Any separator that the text lacks would do.
            liked = "\t" * name.lower().endswith(".tsv") + _SEPARATORS
            bare = "".join(row[0] for row in self.rows if row and not _QUOTED.fullmatch(row[0]))
            self.separator = next((one for one in liked if one not in bare), self.separator)
        self._sample = [list(row) for row in self.rows[:_ROWS_SAMPLED] if row]

    def tree(self) -> Tree:
        return [[_text(c) if '"' in c else c.strip() for c in row] for row in self.rows]

    def paths_at(self, places: Sequence[tuple[int, int]]) -> list[KeyPath]:
        """A place's column is the number of its cell, as in kitgen's problems."""
        heights = (1 + sum(cell.count("\n") for cell in row) for row in self.rows)
        starts = list(accumulate(heights, initial=1 + bool(self.preamble)))
        paths: list[KeyPath] = []
        for line, column in places:
            row = bisect_right(starts, line) - 1
            cell = (column - 1,) if column > 0 else ()
            paths.append((row, *cell) if 0 <= row < len(self.rows) else ())
        return paths

    def texts(self) -> Iterator[str]:
        """The file's text; then with more quotes, in case that would be split another way."""
        yield self._joined(self.rows)
        yield self._joined([[*map(_quoted_if_doubtful, row)] for row in self.rows])

    def apply(self, edit: Edit) -> None:
        match edit:
            case op.Set((int(row), int(column)), value):
                self._set_cell(row, column, value)
            case op.Set((int(row),), list(cells)):
                self._set_row(row, cells)
            case op.Set((), list(rows)) if all(isinstance(cells, list) for cells in rows):
                del self.rows[len(rows) :]
                for row, cells in enumerate(rows):
                    self._set_row(row, cells)
            case op.Insert((int(row),), list() | None as cells):
                self._grow(row, len(cells or ()))
                self.rows.insert(row, self._new_row(cells or ()))
            case op.Remove((int(row),)):
                self._row(row)
                del self.rows[row]
            case op.Move((int(row),), (int(to),)):
                self._row(row)
                self.rows.insert(to - (to > row), self.rows.pop(row))
            case op.Insert((int(row), int(column)), value):
                self._grow(row + 1, column + 1)
                self._pad(self.rows[row], column)
                self.rows[row].insert(column, self._new_cell(value, column))
            case op.Remove((int(row), int(column))):
                del self._row(row)[column : column + 1]
            case op.InsertColumn(column):
                self._grow(1, max(self.width, column) + 1)
                is_last = column >= self.width - 1
                for cells in self.rows if any(self.rows) else ():
                    if cells and (len(cells) >= column or (is_last and not self.is_ragged)):
                        self._pad(cells, column)
                        cells.insert(column, self._new_cell("", column))
            case op.MoveColumn(column, to):
                self._move_column(column, to)
            case _:
                raise EditError("A CSV file holds only rows of cells. Put this in the scenario.")

    def _joined(self, rows: list[list[str]]) -> str:
        for row in rows:
            if row == [""]:  # With no quotes, it would be a blank line.
                row[0] = '""'
        lines = "\n".join(map(self.separator.join, rows))
        return self.preamble + lines + "\n" * (bool(rows) and (self.ends_line or not rows[-1]))

    def _row(self, row: int) -> list[str]:
        if row >= len(self.rows):
            raise not_there((f"row {row + 1}",))
        return self.rows[row]

    def _grow(self, rows: int, columns: int) -> None:
        if rows > len(self.rows) or columns > self.width:
            check_extent(max(rows, len(self.rows)), columns, Location(self.name))
            self.rows += (self._new_row(()) for _ in range(rows - len(self.rows)))
            self.width = max(self.width, columns)

    def _pad(self, cells: list[str], width: int) -> None:
        cells += (self._new_cell("", column) for column in range(len(cells), width))

    def _new_row(self, values: Sequence[Value]) -> list[str]:
        cells = [self._new_cell(value, column) for column, value in enumerate(values)]
        self._pad(cells, 1 if self.is_ragged and values else self.width)
        return cells

    def _set_row(self, row: int, values: list[Value]) -> None:
        self._grow(row + 1, len(values))
        del self.rows[row][len(values) :]
        for column, value in enumerate(values):
            self._set_cell(row, column, value)

    def _set_cell(self, row: int, column: int, value: Value) -> None:
        self._grow(row + 1, column + 1)
        self._pad(cells := self.rows[row], column + 1)
        old, text = cells[column], _cell_text(value)
        if text == _text(old):
            return
        if not _text(old):
            cells[column] = self._new_cell(text, column)
            return
        core = old.strip(" ")
        is_quoted = bool(_QUOTED.fullmatch(old))
        keeps_quotes = is_quoted and (not self._needs_quotes(_text(old)) or self._is_quoted(text))
        written = _quoted(text) if keeps_quotes or self._needs_quotes(text) else text
        cells[column] = old.replace(core, "=" * (is_quoted and core[0] == "=") + written, 1)

    def _move_column(self, column: int, to: int) -> None:
        if column >= self.width or to > self.width:
            raise not_there((f"column {max(column + 1, to)}",))
        for cells in self.rows:
            if len(cells) > min(column, to):
                self._pad(cells, max(column + 1, to))
                cells.insert(to - (to > column), cells.pop(column))

    def _new_cell(self, value: Value, column: int) -> str:
        text = _cell_text(value)
        is_quoted = self._needs_quotes(text) or self._is_quoted(text)
        space = " " * bool(column and text and self._is_spaced)
        return space + (_quoted(text) if is_quoted else text)

    def _needs_quotes(self, text: str) -> bool:
        marks = '"\n' + (self.separator if self.width > 1 else _SEPARATORS)
        return text != text.strip() or any(mark in text for mark in marks)

    def _is_quoted(self, text: str) -> bool:
        """Whether the file has quotes round such cells, though they need none."""
        return self._quoting.get(_kind_of(text), self._quoting.get("text", False) and bool(text))

    @cached_property
    def _quoting(self) -> dict[str, bool]:
        quoting: dict[str, bool] = {}
        for cell in (cell for row in self._sample for cell in row):
            if not self._needs_quotes(text := _text(cell)):
                quoting[_kind_of(text)] = quoting.get(_kind_of(text), True) and '"' in cell
        if all(quoting.values()) and quoting.get("text"):
            quoting.setdefault("blank", True)
        return quoting

    @cached_property
    def _is_spaced(self) -> bool:
        later = [cell for row in self._sample for cell in row[1:] if cell]
        return bool(later) and all(cell.startswith(" ") for cell in later)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    pattern, start, mark = cell_pattern(separator), 0, re.escape(separator)
    simple = re.compile(rf'({_QUOTED.pattern}|[^"{mark}]*+){mark}|.+')
    while start < len(text):
        stop = text.find("\n", start)
        stop = len(text) if stop < 0 else stop
        if '"' not in (line := text[start:stop]):
            cells = line.split(separator) if line else []
        elif separator.join(cells := [x for x, _ in simple.findall(line + separator)]) != line:
            cells = []  # A quote is stray, or runs on to the next line.
            for match in pattern.finditer(text, start):
                cells.append(match[0][:-1] if match[3] else match[0])
                if match[3] != separator:
                    stop = match.end() - bool(match[3])
                    break
        yield cells
        start = stop + 1


def _text(cell: str) -> str:
    if '"' in cell and (quoted := _QUOTED.fullmatch(cell)):
        return quoted[1].replace('""', '"')
    return cell.strip()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _quoted_if_doubtful(cell: str) -> str:
    is_doubtful = any(mark in cell for mark in _SEPARATORS + '"') and not _QUOTED.fullmatch(cell)
    return _quoted(cell.strip()) if is_doubtful else cell


def _kind_of(text: str) -> str:
    return "number" if re.fullmatch(r"-?[\d.]+", text) else "text" if text else "blank"


def _cell_text(value: Value) -> str:
    if isinstance(value, dict | list):
        raise EditError("A cell holds one text or number, not a list. Give each its own column.")
    return "" if value is None else as_text(value)
