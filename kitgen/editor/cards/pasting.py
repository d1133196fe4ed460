"""A pasted block that starts with a header row, whose columns go by their names."""

from collections.abc import Sequence

from kitgen.editor.cards.card_table import CardTable
from kitgen.editor.cards.columns import FIELD, role_of
from kitgen.editor.cards.new_sets import is_untouched
from kitgen.editor.cards.sheet_rows import GridRows
from kitgen.editor.cards.table_changes import TableChanges
from kitgen.scenario.spreadsheets.raw_sheet import letters


def is_header(table: CardTable, cells: Sequence[str]) -> bool:
    """Whether at least half of them name its columns. In an empty table, one known name will do."""
    names = [cell.strip() for cell in cells if cell.strip()]
    known = sum(_matching(table, name) is not None for name in names)
    if _is_empty(table):
        return bool(known) or any(role_of(name, table.roles) != FIELD for name in names)
    return 2 * known >= len(names) and known >= min(2, len(table.columns))


def paste_list(changes: TableChanges, block: Sequence[Sequence[str]], rows: Sequence[int]) -> None:
    """The block's first row is its header, and the others go to those rows of the table."""
    table, (header, *body) = changes.table, block
    home = table.home_of_new_rows
    is_plain_csv = isinstance(home, GridRows) and home.is_csv and not home.header
    has_settings = table.entry and (table.entry.filter or table.entry.omit or table.entry.columns)
    if _is_empty(table) and is_plain_csv and not has_settings:
        changes.replace_all(header, body)
        return
    labels: list[str] = []
    for position, name in enumerate(header):
        name = " ".join(name.split()) or letters(position)
        label = _matching(table, name) or name
        labels.append(f"{name} {letters(position)}" if label in labels else label)
    filled = (dict(zip(labels, cells, strict=False)) for cells in body)
    changes.set_cells(dict(zip(rows, filled, strict=False)))


def _matching(table: CardTable, name: str) -> str | None:
    """The label of the column that has this name, or else the role that it suggests."""
    role = role_of(name, table.roles)
    named = (column for column in table.columns if column.label.casefold() == name.casefold())
    alike = (column for column in table.columns if column.role == role != FIELD)
    return next((column.label for columns in (named, alike) for column in columns), None)


def _is_empty(table: CardTable) -> bool:
    return is_untouched([row.home.cell(row, c) for row in table.rows for c in table.columns])
