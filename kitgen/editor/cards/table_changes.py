"""Turns a change of a table into edits of the files in which its cells are written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from kitgen.editing import operations as op
from kitgen.editing.operations import Edit, EditError, value_at
from kitgen.editor.cards.card_table import CardTable
from kitgen.editor.cards.columns import FIELD, HEADERS, LEFT_OFF, Column
from kitgen.editor.cards.written_rows import Cells, Row, WrittenRows
from kitgen.editor.written_entries import as_list
from kitgen.scenario.linked_spreadsheets import LIST_SECTIONS
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised
from kitgen.scenario.text_files.source_spans import KeyPath

Texts = Mapping[str, str]  # Cells, by their columns' labels.

_CHOSEN_ROLES = ("title", "text", "count", "layout")


class TableChanges:
    """Collects a table's edits. Rows go by their positions before any of them."""

    def __init__(self, table: CardTable) -> None:
        self.table = table
        # By file. Both are listed, changed or not, as a row's position depends on each.
        self.edits: dict[str, list[Edit]] = {
            home.name: [] for home in table.homes if not (home.is_sheet and home.lock)
        }
        self._used: dict[tuple[str, str], Column] = {}  # By file and label.
        self.new_files: dict[str, bytes] = {}

    def set_cells(self, rows: Mapping[int, Texts]) -> None:
        """A position past the end is a new row."""
        new: list[Texts] = []
        for position, texts in sorted(rows.items()):
            if position >= len(self.table.rows):
                new.append(texts)
                continue
            row = self._row(position)
            was = {label: row.home.cell(row, self.table.column(label)) for label in texts}
            if changed := {label: text for label, text in texts.items() if text != was[label]}:
                changed = self._completed(row.home, changed) if row.note == "blank" else changed
                self._add(row.home, row.home.set_cells(row, self._cells(row.home, changed)))
        if new:
            self.insert_rows(len(self.table.rows), new)

    def insert_rows(self, position: int, rows: Sequence[Texts]) -> None:
        """They go above that row, in its file."""
        below = self._row(position) if position < len(self.table.rows) else None
        home = below.home if below else self.table.home_of_new_rows
        filled = [self._cells(home, self._completed(home, texts)) for texts in rows]
        names = [texts.get(self._name_column(home).label, "") for texts in rows]
        items = [*map(home.new_item, filled)]
        self._add(home, home.insert(items, below.key if below else None, names))

    def remove_rows(self, positions: Iterable[int]) -> None:
        for home, rows in self._by_home(positions):
            self._add(home, home.remove(rows))

    def duplicate_rows(self, positions: Iterable[int]) -> None:
        """The copies go under the last of them. Each gets an id of its own."""
        ids = [column for column in self.table.columns if column.role == "id"]
        for home, rows in self._by_home(positions):
            copies = [home.written(row) for row in rows]
            for column in ids:
                taken = {row.home.cell(row, column) for row in self.table.rows}
                named = (_another(home.cell(row, column), taken) for row in rows)
                pairs = zip(copies, named, strict=True)
                copies = [home.with_cells(copy, {column: name}) for copy, name in pairs]
            names = [home.cell(row, self._name_column(home)) or str(row.key) for row in rows]
            self._add(home, home.insert(copies, self._key_after(rows[-1]), names))

    def move_rows(self, positions: Sequence[int], to: int) -> None:
        """Above the row at `to`."""
        (home, rows), *others = self._by_home(positions)
        stays = (row for at, row in enumerate(self.table.rows) if at >= to and at not in positions)
        below, above = next(stays, None), self.table.rows[max(0, to - 1)]
        if others or home not in (above.home, below and below.home):
            raise EditError(
                "A row moves only within its own file. To put it in the other, cut and paste it."
            )
        self._add(home, home.move(rows, below.key if below and below.home is home else None))

    def add_column(self, label: str) -> None:
        self._check_name(label)
        self._column(self.table.home_of_new_rows, label)

    def rename_column(self, label: str, to: str) -> None:
        column = self.table.column(label)
        self._check_name(to, but=label)
        if column.position is None and column.role != FIELD:
            raise EditError(f"'{label}' is one of kitgen's own keys. Only a value can be renamed.")
        for home in self.table.homes:
            if column.position is not None if home.is_sheet else column.role not in HEADERS:
                self._add(home, home.rename_column(column, to, self._rows_in(home)))
        self._follow(column, to)
        is_lost = self.table.column(to).role == FIELD and not self._chosen(column.role)
        if column.position is not None and column.role in _CHOSEN_ROLES and is_lost:
            self.use_column(to, column.role)

    def remove_column(self, label: str) -> None:
        column = self.table.column(label)
        for home in self.table.homes:
            if column.position is not None or not home.is_sheet:
                self._add(home, home.remove_column(column, self._rows_in(home)))
        self._follow(column, None)

    def move_column(self, label: str, to: str) -> None:
        """It takes that one's place."""
        start, end = self.table.column(label).position, self.table.column(to).position
        home = self.table.home_of_new_rows
        if start is None or end is None or not home.is_csv:
            raise EditError("Only the columns of a CSV file can be moved.")
        self._add(home, [op.MoveColumn(start, end + (end > start))])

    def use_column(self, label: str, role: str) -> None:
        """Says in the scenario what a spreadsheet's column is for. `auto` lets kitgen choose."""
        entry = self.table.keys
        omit = [name for name in _listed(entry.get("omit")) if not _same(name, label)]
        chosen = entry.get("columns")
        if isinstance(chosen, list | str):
            if role in _CHOSEN_ROLES:
                raise EditError(
                    "The settings list the columns to print, so they can't also say which is the "
                    f"{role}. Clear Columns in the settings first, or rename this column."
                )
            is_listed = any(_same(name, label) for name in _listed(chosen))
            chosen = _listed(chosen) + [label] * (role == "auto" and not is_listed)
        else:
            chosen = {key: name for key, name in (chosen or {}).items() if not _same(name, label)}
            chosen |= {role: label} if role in _CHOSEN_ROLES else {}
        self.set_keys({"omit": omit + [label] * (role == LEFT_OFF), "columns": chosen})

    def replace_all(self, labels: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Starts a CSV file again, with these columns."""
        self._add(self.table.home_of_new_rows, [op.Set((), [[*labels], *map(list, rows)])])

    def set_keys(self, keys: Mapping[str, Any]) -> None:
        """Those of the deck or set itself. A blank one is removed."""
        for key, value in keys.items():
            self._set((self.table.section, self.table.id, key), value)

    def append_to_scenario(self, item: Any) -> None:
        self._add(self.table.written, self.table.written.insert([item], None, [""]))

    def _row(self, position: int) -> Row:
        if not 0 <= position < len(self.table.rows):
            raise op.not_there((f"row {position + 1}",))
        return self.table.rows[position]

    def _rows_in(self, home: WrittenRows) -> list[Row]:
        return [row for row in self.table.rows if row.home is home]

    def _by_home(self, positions: Iterable[int]) -> list[tuple[WrittenRows, list[Row]]]:
        rows = map(self._row, sorted(set(positions)))
        groups = [(home, [*own]) for home, own in groupby(rows, lambda row: row.home)]
        for home, _ in groups:
            self._add(home, ())
        return groups

    def _name_column(self, home: WrittenRows) -> Column:
        """The one that gives a row its key, if the rows are in a mapping."""
        keys = (column for column in self.table.columns if home.place(column) == ())
        return next(keys, None) or self.table.column("Title")

    def _key_after(self, row: Row) -> str | int | None:
        keys = [each.key for each in self._rows_in(row.home)]
        return next(iter(keys[keys.index(row.key) + 1 :]), None)

    def _add(self, home: WrittenRows, edits: Iterable[Edit]) -> None:
        if home.lock:
            raise EditError(f"{home.name}: {home.lock}")
        self.edits[home.name] += edits

    def _cells(self, home: WrittenRows, texts: Texts) -> Cells:
        return {self._column(home, label): text for label, text in texts.items()}

    def _column(self, home: WrittenRows, label: str) -> Column:
        """A spreadsheet that lacks it gets it."""
        if (home.name, label) not in self._used:
            others = (column for column in self._used.values() if column.label != label)
            column = self.table.column(label, others)
            if home.is_sheet and column.position is None:
                column, edits = home.add_column(column)
                self._add(home, edits)
            self._used[home.name, label] = column
        return self._used[home.name, label]

    def _check_name(self, label: str, but: str = "") -> None:
        if not label.strip():
            raise EditError("A column needs a name.")
        if label.casefold() in (c.label.casefold() for c in self.table.columns if c.label != but):
            raise EditError(f"There is a column '{label}' already. Choose another name.")

    def _completed(self, home: WrittenRows, texts: Texts) -> dict[str, str]:
        """A new row's cells. In a spreadsheet, one with no count would be taken for a heading."""
        given = {label: text for label, text in texts.items() if text}
        if not (home.is_sheet and given):
            return given
        counts = (c.label for c in self.table.columns if c.role == "count" and c.in_sheet)
        return dict.fromkeys(counts, "1") | self._filtered_for() | given

    def _filtered_for(self) -> dict[str, str]:
        """The cells that keep a new row in this deck, if a filter shares out its spreadsheet."""
        wanted = self.table.sheet.options.filter if self.table.sheet else ()
        return {
            column.label: re.sub(r"^(\d+)(?:\+|[-–]\d+)$", r"\1", values[0])
            for header, values in wanted
            for column in self.table.columns
            if values and _same(header, column.label)
        }

    def _chosen(self, role: str) -> bool:
        """Whether the settings name the column for a role, or else list all that are printed."""
        chosen = self.table.keys.get("columns")
        return bool(chosen) and (not isinstance(chosen, dict) or role in chosen)

    def _follow(self, column: Column, to: str | None) -> None:
        """Keeps `columns`, `omit` and `filter` true, in each entry that reads the same file."""
        if column.position is None:
            return
        for path, entry in self._readers():
            for key in "omit", "columns":
                names = entry.get(key)
                pairs = names.items() if isinstance(names, dict) else enumerate(_listed(names))
                new = {k: to if _same(name, column.label) else name for k, name in pairs}
                new = {k: name for k, name in new.items() if name}
                if [*new.values()] != _listed(names):
                    self._set((*path, key), new if isinstance(names, dict) else [*new.values()])
            for header in entry.get("filter") or ():
                if _same(header, column.label):
                    if not to:
                        raise EditError(
                            f"'{path[1]}' picks its rows by '{header}'. Remove that filter first."
                        )
                    rename = op.Rename((*path, "filter", header), to)
                    self.edits[self.table.written.name].append(rename)

    def _readers(self) -> Iterator[tuple[KeyPath, Any]]:
        tree, own = self.table.tree, self.table.keys
        for section in LIST_SECTIONS:
            for name, entry in (tree.get(section) or {}).items():
                if all(value_at(entry, (key,)) == own.get(key) for key in ("from", "sheet")):
                    yield (section, name), entry

    def _set(self, path: KeyPath, value: Any) -> None:
        self.edits[self.table.written.name] += [op.Set(path, value) if value else op.Remove(path)]


def _listed(names: Any) -> list[str]:
    return [*map(str, names.values() if isinstance(names, dict) else as_list(names))]


def _same(name: str, label: str) -> bool:
    return (normalised(str(name)) or name) == (normalised(label) or label)


def _another(name: str, taken: set[str]) -> str:
    number = 2
    while f"{name}_{number}" in taken:
        number += 1
    taken.add(f"{name}_{number}")
    return name and f"{name}_{number}"
