"""The rows that one file holds for a table, and the edits that change them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from kitgen import markup
from kitgen.editing import operations as op
from kitgen.editing.operations import Edit, EditError, value_at
from kitgen.editor.cards.columns import Column
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.text_files.source_spans import KeyPath

Cells = Mapping[Column, str]

# A workbook's bold and italic words, as a cell of a text file would have them.
_TAGS = str.maketrans(
    {
        markup.BOLD_ON: "<b>",
        markup.BOLD_OFF: "</b>",
        markup.ITALIC_ON: "<i>",
        markup.ITALIC_OFF: "</i>",
    }
)


class Row(NamedTuple):
    """One row as it is written, whether it is printed or not."""

    home: "WrittenRows"
    key: str | int  # In its home's list or mapping.
    cells: Sequence[str] = ()  # By position, if they are not to be had from its file's tree.
    line: int = 0  # In a workbook.
    record: str | int | None = None  # Its position among its entry's parts, or its own id.
    note: str = ""  # Why it has no record: "blank", "skipped" or "filtered".


def text_of(value: Any) -> str:
    """A written value as a cell shows it."""
    if isinstance(value, list | dict):
        return ", ".join(map(text_of, value.values() if isinstance(value, dict) else value))
    return str(value or "").rstrip("\n")


class WrittenRows:
    """A list or mapping in a spreadsheet's file, each of whose items is a row."""

    is_sheet = True
    is_csv = False
    lock = ""  # Why it can't be changed, if it can't.

    def __init__(self, name: str, path: KeyPath, items: Any) -> None:
        self.name, self.path, self.items = name, path, items
        self.taken: list[str] = [*items] if isinstance(items, dict) else []

    def place(self, column: Column) -> KeyPath | None:
        return column.in_sheet if self.is_sheet else column.in_scenario

    def written(self, row: Row) -> Any:
        return self.items[row.key]

    def cell(self, row: Row, column: Column) -> str:
        if row.cells:
            return "" if column.position is None else row.cells[column.position].translate(_TAGS)
        if (place := self.place(column)) is None:
            return ""
        if not place and isinstance(row.key, str):
            return row.key
        return text_of(value_at(self.written(row), place))

    def set_cells(self, row: Row, cells: Cells) -> Iterator[Edit]:
        named = next((column for column in cells if self.place(column) == ()), None)
        if named and isinstance(row.key, str):
            yield from self.set_cells(row, {c: text for c, text in cells.items() if c != named})
            yield op.Rename((*self.path, row.key), cells[named])
        elif cells:
            yield op.Set((*self.path, row.key), self.with_cells(self.written(row), cells))

    def with_cells(self, item: Any, cells: Cells) -> Any:
        """A row's value as it would be with those cells."""
        for column, text in cells.items():
            if (place := self.place(column)) is not None:
                item = _with_value(item, place, text, is_list=column.role == "rank")
            elif text:
                raise EditError(
                    f"The rows in {self.name} have no '{column.label}'. Use another column."
                )
        return item

    def insert(
        self, items: Sequence[Any], before: str | int | None, names: Sequence[str]
    ) -> Iterator[Edit]:
        """New rows, above that one or else at the end. In a mapping, `names` give their keys."""
        if isinstance(self.items, dict):
            for item, name in zip(items, names, strict=True):
                self.taken.append(key := self.free_key(name))
                yield op.Insert((*self.path, key), item, None if before is None else str(before))
        elif not self.items:
            yield op.Set(self.path, [*items])
        else:
            start = len(self.items) if before is None else int(before)
            yield from (op.Insert((*self.path, at), item) for at, item in enumerate(items, start))

    def new_item(self, cells: Cells) -> Any:
        return self.with_cells({}, {c: text for c, text in cells.items() if self.place(c) != ()})

    def free_key(self, name: str) -> str:
        keys = chain([name or "New"], (f"{name or 'New'} {number}" for number in count(2)))
        return next(key for key in keys if key not in self.taken)

    def remove(self, rows: Sequence[Row]) -> Iterator[Edit]:
        return (op.Remove((*self.path, row.key)) for row in reversed(rows))

    def move(self, rows: Sequence[Row], before: str | int | None) -> Iterator[Edit]:
        """Puts some rows above another, or else at the end."""
        if isinstance(self.items, dict):
            sibling = None if before is None else str(before)
            paths = ((*self.path, row.key) for row in rows)
            yield from (op.Move(path, path, sibling) for path in paths)
            return
        order: list[str | int | None] = [*range(len(self.items)), None]
        for row in rows:
            yield op.Move((*self.path, order.index(row.key)), (*self.path, order.index(before)))
            order.remove(row.key)
            order.insert(order.index(before), row.key)

    def add_column(self, column: Column) -> tuple[Column, list[Edit]]:
        """A column of keys is written only with its first value."""
        return column._replace(in_sheet=(column.label,)), []

    def rename_column(self, column: Column, label: str, rows: Sequence[Row]) -> Iterator[Edit]:
        for row in rows:
            if (place := self.place(column)) and _has(self.written(row), place):
                yield op.Rename((*self.path, row.key, *place), label)

    def remove_column(self, column: Column, rows: Sequence[Row]) -> Iterator[Edit]:
        for row in rows:
            if (place := self.place(column)) and _has(self.written(row), place):
                yield from self.set_cells(row, {column: ""})


class ScenarioRows(WrittenRows):
    """Cards or faces in the scenario, or whole entries of one of its sections."""

    is_sheet = False

    def written(self, row: Row) -> Any:
        """A bare word is short for a title."""
        item = self.items[row.key]
        return {"title": item} if isinstance(item, str) else item or {}

    def free_key(self, name: str) -> str:
        return IdMaker(self.taken, "item").make(name or "item", len(self.items) + 1)

    def set_cells(self, row: Row, cells: Cells) -> Iterator[Edit]:
        item = self.with_cells(self.written(row), cells)
        stays_bare = isinstance(self.items[row.key], str) and [*item] == ["title"]
        yield op.Set((*self.path, row.key), item["title"] if stays_bare else item)


def _has(item: Any, place: KeyPath) -> bool:
    owner = value_at(item, place[:-1])
    return isinstance(owner, dict) and place[-1] in owner


def _with_value(item: Any, place: KeyPath, text: str, *, is_list: bool) -> Any:
    """A copy of a written value, with a text at that place. A blank text takes its key out."""
    if not place:
        parts = [part.strip() for part in text.split(",")]
        return parts if text and (isinstance(item, list) or (is_list and parts[1:])) else text
    step = place[0]
    inner = _with_value(value_at(item, (step,)), place[1:], text, is_list=is_list)
    if isinstance(step, int):
        cells = [*(item or ())]
        cells += [""] * (step + 1 - len(cells)) if inner else []
        cells[step : step + 1] = [inner] if step < len(cells) else []
        return cells
    keys = {**(item if isinstance(item, dict) else {}), step: inner}
    return {key: value for key, value in keys.items() if key != step or value}
