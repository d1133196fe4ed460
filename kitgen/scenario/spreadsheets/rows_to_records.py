"""Turns a spreadsheet's rows into cards, faces or a table's rows."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kitgen import markup
from kitgen.problems import Location, Problem, quote
from kitgen.scenario import ids
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.cards_and_tokens import Card, Face, Side
from kitgen.scenario.model.rule_sections import Row
from kitgen.scenario.model.values import FileName, Id, Text, Verbatim
from kitgen.scenario.spreadsheets import stray_content
from kitgen.scenario.spreadsheets.cell_values import (
    DECORATIONS,
    LAYOUT_SUFFIXES,
    CellReader,
    ColumnReader,
)
from kitgen.scenario.spreadsheets.columns.detect_count import blank_counts
from kitgen.scenario.spreadsheets.columns.find_by_name import how_to_choose
from kitgen.scenario.spreadsheets.columns.map_to_keys import ColumnMap, map_columns
from kitgen.scenario.spreadsheets.columns.pick_language import in_language
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable, printed_labels
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.total_rows import without_totals

_Name = TypeVar("_Name", bound=str)


class RecordKind(NamedTuple):
    """What the rows are to become."""

    record: type[Face] | type[Row]
    noun: str
    taken: Collection[str] = ()  # The ids of the entries that are written in the scenario.
    title: str = ""  # That of their deck or table.
    layouts: Collection[str] = ()  # The names of the scenario's own.
    are_units: bool = False  # Whether the built-in `wargame` layout draws them.

    @property
    def keys(self) -> set[str]:
        """Only a deck prints ranks, and markers must all look alike from behind."""
        keys = {field.name for field in fields(self.record)} - {"own_text"}
        return keys - {"rank", "back"} if self.record is Card and self.noun != "card" else keys


class ListRecords(NamedTuple):
    """What was made of a list."""

    records: tuple[Any, ...]
    note: str  # How the spreadsheet was understood.
    working_columns: Mapping[Text, Problem]  # As a deck has them.
    heading: str  # To go above a table's rows.
    layout_files: Mapping[Id, FileName]  # The layouts that rows name by their files.
    headings: tuple[Text, ...] = ()  # Of a table's columns.
    suits_grid: bool = False


class MappedTable(NamedTuple):
    """The rows of a list that are to be printed, and what becomes of each column."""

    data: DataTable
    columns: ColumnMap
    cell_reader: CellReader
    all_rows: int  # Before any filter.


def to_records(
    data: DataTable,
    kind: RecordKind,
    options: ListOptions,
    folders: Folders,
    problems: list[Problem],
) -> ListRecords:
    """Raises KitError if it is not clear what the columns are."""
    return records_of(map_table(data, kind, options, folders, problems), kind, problems)


def map_table(
    data: DataTable,
    kind: RecordKind,
    options: ListOptions,
    folders: Folders,
    problems: list[Problem],
) -> MappedTable:
    """All that is decided for the list as a whole. Raises KitError."""
    data = in_language(data, options.language, problems)
    cell_reader = CellReader(options, folders, kind.layouts)
    columns = map_columns(data, kind.keys, cell_reader, problems, are_units=kind.are_units)
    data = without_totals(data, columns.keys.get("count"), problems)
    all_rows = len(data.rows)
    if options.filter:
        from kitgen.scenario.spreadsheets.row_filter import filtered

        data = filtered(data, options.filter, problems)
    if count := columns.keys.get("count"):
        problems += blank_counts(data, count)
    elif "count" in kind.keys:
        problems += stray_content.section_headings(data)
    stray_content.drop_missing_pictures(data, columns, cell_reader, problems)
    stray_content.drop_failed_formulas(data, columns, problems)
    problems += (
        *stray_content.side_table(data, columns, options),
        *stray_content.other_markup(data, columns),
    )
    return MappedTable(data, columns, cell_reader, all_rows)


def records_of(mapped: MappedTable, kind: RecordKind, problems: list[Problem]) -> ListRecords:
    """A list of cards or faces has a record for each row."""
    data, columns, cell_reader, all_rows = mapped
    options = cell_reader.options
    reader, labels = ColumnReader(data, cell_reader, kind.noun, problems), printed_labels(data)
    given = {key: reader.values(key, one) for key, one in columns.keys.items()}
    title = columns.keys.get("title")
    rows = _rows(data, kind, given, reader.texts(data.originals.get(title, title)) if title else [])
    values = {column: reader.values("", column) for column in columns.labelled}
    values |= {
        one: reader.misfits(key, one) for key, one in columns.keys.items() if key in DECORATIONS
    }
    order = values if options.columns else sorted(values, key=lambda c: data.originals.get(c, c))
    labelled: dict[Text, list[Any]] = {labels[column]: values[column] for column in order}

    records: tuple[Any, ...]
    headings: tuple[Text, ...] = ()
    heading, suits_grid = "", False
    if issubclass(kind.record, Face):
        cells = [(header, reader.texts(one)) for one, header in _headers(data, columns, labels)]
        records = tuple(
            kind.record(
                at=at,
                fields=_filled(labelled, index),
                back=_back(keys, at),
                cells=_cells(cells, index),
                **keys,
            )
            for index, at, keys in rows
        )
    else:
        from kitgen.scenario.spreadsheets.roll_table_rows import RollTableRows

        table = RollTableRows(data, columns, labels, options)
        heading, headings, suits_grid = table.heading(kind.title), table.headings, table.is_grid
        records = tuple(
            table.row(keys, _filled(labelled, index), at)
            for index, at, keys in rows
            if "result" in keys
        )
    working = _working_columns(data, columns, labels, options)
    layouts = (name for key in ("layout", "back_layout") for name in given.get(key, ()) if name)
    files = {
        Id(name, name.at): FileName(name, name.at)
        for name in layouts
        if name.lower().endswith(LAYOUT_SUFFIXES)
    }
    note = _summary(data, columns, records, all_rows)
    return ListRecords(records, note, working, heading, files, headings, suits_grid)


def _rows(
    data: DataTable, kind: RecordKind, given: dict[str, list[Any]], titles: list[Any]
) -> Iterator[tuple[int, Location, dict[str, Any]]]:
    """Each row's index, place and keys. Every row has an id, made from its untranslated title."""
    maker = ids.IdMaker([*kind.taken, *filter(None, given.get("id", ()))], kind.noun)
    for index, row in enumerate(data.rows):
        at, keys = row.at(data.file), _filled(given, index)
        if "id" not in keys:
            title = (titles and titles[index]) or ""
            keys["id"] = Id(maker.make(title, len(kind.taken) + index + 1), at)
        elif "title" not in given:
            keys["title"] = ids.title_from(keys["id"])
        yield index, at, keys


def _filled(columns: Mapping[_Name, list[Any]], index: int) -> dict[_Name, Any]:
    return {name: value for name, values in columns.items() if (value := values[index])}


def _cells(columns: list[tuple[Text, list[Any]]], index: int) -> dict[Text, Text]:
    """They are copies, as the checks tell a cell from the same text in print by its identity."""
    return {
        header: Verbatim(cell, cell.at)
        for header, cells in columns
        if (cell := cells[index]) is not None
    }


def _headers(
    data: DataTable, columns: ColumnMap, labels: Mapping[DataColumn, Verbatim]
) -> Iterator[tuple[DataColumn, Text]]:
    """The columns that a layout would not find by their headers among the labelled values."""
    for column in data.columns:
        header = markup.from_tags(column.label)
        if column not in columns.labelled or header != labels[column]:
            yield column, Verbatim(header, data.at(column))


def _working_columns(
    data: DataTable, columns: ColumnMap, labels: Mapping[DataColumn, Verbatim], options: ListOptions
) -> dict[Text, Problem]:
    """The labels to leave off if a card is too full, and the one warning that they share."""
    if not (working := sorted(columns.working)):
        return {}
    named = (f"{quote(column.label)} ({columns.working[column]})" for column in working)
    message = (
        f"Left off the whole deck, for lack of room: {', '.join(named)}. To choose what is "
        f"printed, use {options.how_to_name('columns')}; or, if this is what you want, add "
        f"{how_to_choose('omit', working, options)}."
    )
    warning = Problem("overflow", message, data.at(working[0]), "warning")
    return {labels[column]: warning for column in working}


def _back(keys: dict[str, Any], at: Location) -> Side | None:
    """Takes the values of a row's back out of its keys."""
    if keys.keys().isdisjoint(("back", "back_title", "back_picture", "back_layout")):
        return None
    back = {key[5:]: keys.pop(key) for key in list(keys) if key.startswith("back_")}
    if value := keys.pop("back", None):
        back["picture" if isinstance(value, FileName) else "text"] = value
    return Side(at=at, **back)


def _summary(data: DataTable, columns: ColumnMap, entries: tuple[Any, ...], all_rows: int) -> str:
    """The line that tells the user how a spreadsheet was read."""

    def listed(some: list[DataColumn]) -> str:
        return ", ".join(quote(column.label) for column in sorted(some))

    keys = sorted(columns.keys.items(), key=lambda role: (role[0] != "title", role[0] != "text"))
    used = [f"{key.replace('_', ' ')} from {quote(column.label)}" for key, column in keys]
    used += [f"also {listed(columns.labelled)}"] if columns.labelled else []
    omitted = [column for column in columns.omitted if column not in data.originals.values()]
    left_off = f"; left off {listed(omitted)}" if omitted else ""
    rows = f"{len(entries):,} row{'' if len(entries) == 1 else 's'}"
    if len(data.rows) < all_rows:
        rows = f"{len(entries):,} of {all_rows:,} rows"
    found = _picture_found(entries, columns.keys.get("picture"), data)
    return f"{Path(data.file).name}: {rows} ({data.source}); {', '.join(used)}{left_off}.{found}"


def _picture_found(entries: tuple[Any, ...], column: DataColumn | None, data: DataTable) -> str:
    """An example of a picture that is not quite where its cell says, if there is one."""
    if column and not column.holds_pictures:
        cells = {data.at(column, row): row.cells[column.position] for row in data.rows}
        for picture in (entry.picture for entry in entries if entry.picture):
            if (cell := cells[picture.at]) != picture:
                return f" {quote(cell)} is taken to be {quote(picture)}."
    return ""
