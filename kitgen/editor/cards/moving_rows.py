"""Takes rows from one kind of file to another, where more can be done with them."""

import csv
import io
from pathlib import PurePosixPath

from kitgen.editing.operations import EditError
from kitgen.editor.cards.row_pieces import record_from
from kitgen.editor.cards.table_changes import TableChanges
from kitgen.editor.cards.written_rows import text_of
from kitgen.editor.workspace import Workspace
from kitgen.scenario.linked_spreadsheets import LIST_SECTIONS
from kitgen.scenario.model.spreadsheet_keys import FromSheet
from kitgen.scenario.yaml_to_model.type_specs import keys_of

# A spreadsheet may give these loosely, as `x2` or `owl`. The scenario wants them as they are read.
_AS_READ = ("count", "icon", "picture", "layout")


def move_to_scenario(changes: TableChanges, position: int) -> None:
    """Moves a spreadsheet's row, unless a cell would be lost or printed otherwise."""
    table = changes.table
    row = table.rows[position] if 0 <= position < len(table.rows) else None
    if not (row and row.home.is_sheet and isinstance(row.record, int)):
        raise EditError("Only a printed row of a spreadsheet can be moved into the scenario.")
    record = getattr(table.entry, LIST_SECTIONS[table.section].key)[row.record]
    cells = {column: text for column in table.columns if (text := row.home.cell(row, column))}
    for column, text in cells.items():
        if column.role in _AS_READ:
            cells[column] = text_of(getattr(record, column.role)) or text
        elif column.role == "back" and record.back and record.back.picture:
            cells[column] = ""
    if lost := next((column for column in cells if not column.in_scenario), None):
        raise EditError(f"The scenario has no place for '{lost.label}'. Clear that cell first.")
    item = table.written.with_cells({}, cells)
    if record.back and record.back.picture:
        item["back"] = {**item.get("back", {}), "picture": str(record.back.picture)}
    moved = record_from(table, item)
    for column in cells:
        if _printed(moved, column.in_scenario) != _printed(record, column.in_scenario):
            raise EditError(
                f"'{column.label}' would print differently from the scenario. Write it with "
                "**bold**, *italic* and plain line breaks, or clear it, and try again."
            )
    changes.append_to_scenario(item)
    changes.remove_rows([position])
    if all(
        other is row or not other.home.is_sheet or other.note == "blank" for other in table.rows
    ):
        changes.set_keys(dict.fromkeys(keys_of(FromSheet)))  # A list with no rows is an error.


def copy_to_csv(changes: TableChanges, workspace: Workspace) -> None:
    """Copies a workbook's list, and has the deck read the copy. The workbook stays as it is."""
    sheet = changes.table.sheet
    if not sheet or any(column.holds_pictures for column in sheet.data.columns):
        raise EditError(
            "A CSV file can't hold this workbook's pictures. Save them as files, and write their "
            "names in the cells."
        )
    lines = [[column.label for column in sheet.columns]]
    lines += ([sheet.home.cell(row, column) for column in sheet.columns] for row in sheet.rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    name = workspace.free_name(str(PurePosixPath(sheet.home.name).with_suffix(".csv")))
    changes.new_files[name] = text.getvalue().encode("utf-8-sig")
    changes.set_keys({"from": name, "sheet": None, "encoding": None})


def _printed(record: object, path: tuple[str | int, ...] | None) -> object:
    for step in path or ():
        record = record.get(step) if isinstance(record, dict) else getattr(record, str(step), None)
    return record
