"""The rows of a linked spreadsheet: how kitgen reads them, and where each is written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from kitgen.editing import operations as op
from kitgen.editing.files import paths_at, read_tree
from kitgen.editing.operations import Edit, EditError, value_at
from kitgen.editor.cards.columns import FIELD, HEADERS, LEFT_OFF, Column, key_path, role_of
from kitgen.editor.cards.written_rows import Cells, Row, WrittenRows
from kitgen.editor.workspace import Workspace
from kitgen.problems import KitError, Location
from kitgen.scenario.linked_spreadsheets import ListSection, list_options, record_kind
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.spreadsheets.cell_values import KEY_FORMATS
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable, printed_labels, to_table
from kitgen.scenario.spreadsheets.open_file import open_sheet
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetRow
from kitgen.scenario.spreadsheets.rows_to_records import MappedTable, map_table
from kitgen.scenario.text_files.source_spans import KeyPath, span_of

_WORKBOOK = "kitgen never rewrites a workbook. Change it in its own program, and save."
_ODD_JSON = "This JSON is not a plain list of entries, so change it in a text editor."
_OUTSIDE = "This file lies outside the game's folder, so the editor leaves it alone."


class GridRows(WrittenRows):
    """Rows of cells under a header: a CSV file, or a JSON list of lists."""

    def __init__(self, name: str, path: KeyPath, items: Any, header: int) -> None:
        super().__init__(name, path, items)
        self.header, self.is_csv = header, not name.lower().endswith(".json")
        self.width = max(map(len, items[header:]), default=0)

    def set_cells(self, row: Row, cells: Cells) -> Iterator[Edit]:
        """Cell by cell, so that a column which was added just before is kept."""
        if not self.is_csv:
            yield from super().set_cells(row, cells)
            return
        yield from (op.Set((row.key, *(c.in_sheet or ())), text) for c, text in cells.items())

    def new_item(self, cells: Cells) -> Any:
        return self.with_cells([""] * self.width, cells)

    def add_column(self, column: Column) -> tuple[Column, list[Edit]]:
        position, self.width = self.width, self.width + 1
        edits: list[Edit] = [op.InsertColumn(position)] if self.is_csv else []
        edits += [op.Set((*self.path, self.header, position), column.label)]
        return column._replace(in_sheet=(position,), position=position), edits

    def rename_column(self, column: Column, label: str, rows: Sequence[Row]) -> Iterator[Edit]:
        """A header may take two rows."""
        if column.in_sheet:
            near = (self.header, self.header + 1, max(0, self.header - 1))
            own = (r for r in near if value_at(self.items, (r, *column.in_sheet)) == column.label)
            yield op.Set((*self.path, next(own, self.header), *column.in_sheet), label)

    def remove_column(self, column: Column, rows: Sequence[Row]) -> Iterator[Edit]:
        """A title or a note above the header stays."""
        for index, cells in [*enumerate(self.items)][self.header :]:
            if column.position is not None and column.position < len(cells):
                yield op.Remove((*self.path, index, column.position))


class LinkedSheet:
    """An entry's `from` file. Raises KitError if it can't be opened."""

    def __init__(
        self, workspace: Workspace, scenario: Scenario, section: ListSection, entry: Any
    ) -> None:
        self.options = list_options(entry, scenario.language)
        self.kind = record_kind(scenario, section, entry)
        self.roles = {role for role in HEADERS if key_path(role)[0] in self.kind.keys}
        path = scenario.folders.find_as_given(entry.from_, entry.from_.at)
        raw = open_sheet(path, self.options)
        self.data = self._table(raw)
        self.mapped: MappedTable | None = None
        self.fault = ""
        try:
            # Translations are filled in where they stand, and must not be shown as written.
            rows = [row._replace(cells=[*row.cells]) for row in self.data.rows]
            own = self.data._replace(rows=rows)
            self.mapped = map_table(own, self.kind, self.options, scenario.folders, [])
        except KitError as error:
            self.fault = error.problems[0].message
        self._parts = len(getattr(entry, section.key))
        self._contents, self._is_json = b"", raw.source.startswith("JSON")
        self.home = self._home(workspace, workspace.name_of(path), path.name)
        self.columns = [self._column(column) for column in self.data.columns]
        self.lines: dict[str | int, SheetRow] = {}  # Each printed row as it is read, by its key.
        self.rows = self._rows()

    def _table(self, raw: RawSheet) -> DataTable:
        """The editor must show even a list that has no rows yet, or no likely header."""
        with suppress(KitError):
            return to_table(raw, self.options, [])
        header, *rows = raw.lines or [SheetRow(1, [])]
        width = max(len(line.cells) for line in (header, *rows))
        rows = [row._replace(cells=[*row.cells, *[""] * (width - len(row.cells))]) for row in rows]
        named = {cell: position for position, cell in enumerate(header.cells) if cell}
        columns = [DataColumn(position, cell, cell, False) for cell, position in named.items()]
        return DataTable(raw.file, header, columns, rows, raw.source)

    def _home(self, workspace: Workspace, name: str | None, shown: str) -> WrittenRows:
        lock = _OUTSIDE
        if name:
            try:
                self._contents = workspace.read(name)
                return self._editable(name, read_tree(self._contents, name, self.options.encoding))
            except EditError:
                lock = _ODD_JSON if self._is_json else _WORKBOOK
        home = WrittenRows(name or shown, (), [])
        home.lock = lock
        return home

    def _editable(self, name: str, tree: Any) -> WrittenRows:
        if not self._is_json:
            (header,) = self._indices(name, [self.data.header])
            return GridRows(name, (), tree, header)
        paths = [row.span.path if row.span else () for row in self.data.rows]
        parents = {path[:-1] for path in paths}
        if len(parents) != 1 or not all(paths) or not name.lower().endswith(".json"):
            raise EditError(_ODD_JSON)
        items = value_at(tree, parent := parents.pop())
        rows = [value_at(tree, path) for path in paths]
        if all(isinstance(row, dict) for row in rows):
            return WrittenRows(name, parent, items)
        labels = [cell for cell in self.data.header.cells if cell]
        if isinstance(items, list) and all(isinstance(item, list) for item in items):
            for index, item in enumerate(items):
                if [cell for cell in item if cell] == labels:
                    return GridRows(name, parent, items, index)
        raise EditError(_ODD_JSON)

    def _indices(self, name: str, rows: Sequence[SheetRow]) -> list[int]:
        places = [(row.number, 0) for row in rows]
        paths = paths_at(self._contents, name, places, self.options.encoding)
        return [int(path[0]) if path else 0 for path in paths]

    def _keys(self, rows: Sequence[SheetRow]) -> Sequence[str | int]:
        paths = [row.span.path for row in rows if row.span] if self._is_json else []
        if self._is_json and len(paths) == len(rows):
            return [str(path) if self.home.lock else path[-1] for path in paths]
        if self.home.lock:
            return [row.number for row in rows]
        return self._indices(self.home.name, rows)

    def _rows(self) -> list[Row]:
        home, printed = self.home, self.mapped.data.rows if self.mapped else []
        self.lines = dict(zip(self._keys(printed), printed, strict=True))
        first = self._parts - len(printed)
        records = {key: first + n for n, key in enumerate(self.lines)} if first >= 0 else {}
        if home.lock:
            keyed = zip(self._keys(self.data.rows), self.data.rows, strict=True)
            rows = [Row(home, key, line.cells, line.number) for key, line in keyed]
        elif isinstance(home.items, dict):
            rows = [Row(home, key) for key, item in home.items.items() if isinstance(item, dict)]
        else:
            start = home.header + 1 if isinstance(home, GridRows) else 0
            rows = [Row(home, index) for index in range(start, len(home.items))]
        return [
            row._replace(record=records[row.key]) if row.key in records else self._unprinted(row)
            for row in rows
        ]

    def _unprinted(self, row: Row) -> Row:
        if not any(self.home.cell(row, column) for column in self.columns):
            return row._replace(note="blank")
        if not self.mapped:
            return row
        return row._replace(note="filtered" if self.options.filter else "skipped")

    def _column(self, column: DataColumn) -> Column:
        role, label, remark = self._role(column)
        in_scenario = key_path(role) if role in HEADERS else ("fields", label)
        own = None if role == LEFT_OFF else in_scenario
        return Column(column.label, role, own, self._place(column), column.position, remark)

    def _role(self, column: DataColumn) -> tuple[str, str, str]:
        """Its role, its label in print, and a remark."""
        suggested = role_of(column.label, self.roles)
        if not self.mapped:
            return suggested, column.label, ""
        data, columns = self.mapped.data, self.mapped.columns
        for key, taken in columns.keys.items():
            if taken.position == column.position:
                is_guess = key in ("title", "text") and not getattr(self.options, key)
                return key, "", "kitgen guessed this." * (is_guess and suggested == FIELD)
        labelled = next((c for c in columns.labelled if c.position == column.position), None)
        if not labelled:
            return LEFT_OFF, column.label, ""
        label, is_free = printed_labels(data)[labelled], suggested not in (FIELD, *columns.keys)
        if is_free and (
            not data.cells(labelled) or (self.kind.are_units and suggested == "colour")
        ):
            return suggested, label, ""
        if is_free and suggested in KEY_FORMATS:
            remark = f"It is printed as words, as not each is {KEY_FORMATS[suggested][1]}."
            return FIELD, label, remark
        return FIELD, label, "It is left off if there is no room." * (labelled in columns.working)

    def _place(self, column: DataColumn) -> KeyPath | None:
        if self.home.lock or isinstance(self.home, GridRows):
            return None if self.home.lock else (column.position,)
        for row in self.data.rows:
            span = span_of(getattr(row.cells[column.position], "at", Location("")))
            if span and row.span:
                return span.path[len(row.span.path) :]
        return (column.header,)
