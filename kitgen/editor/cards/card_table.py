"""One table of the Cards area: an entry's rows, from the scenario and its spreadsheet alike."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

from kitgen.editing.operations import EditError, value_at
from kitgen.editor.cards.columns import FIELD, HEADERS, Column, key_path, role_of
from kitgen.editor.cards.sheet_rows import LinkedSheet
from kitgen.editor.cards.written_rows import Row, ScenarioRows, WrittenRows
from kitgen.editor.session import Session
from kitgen.editor.written_entries import record_positions
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError
from kitgen.scenario.linked_spreadsheets import LIST_SECTIONS
from kitgen.scenario.model.cards_and_tokens import Card, Counter, Face, Unit

SECTIONS = ("decks", "markers", "counters", "units", "components")

_ALWAYS_SHOWN = ("title", "text", "count", "icon")
_WHOLE_ENTRIES = {"counters": Counter, "units": Unit}


def is_a_row(section: str, written: Any) -> bool:
    """Whether an entry is one design, and so a row in its section's own table."""
    has_list = isinstance(written, dict) and ("faces" in written or "from" in written)
    return section == "units" or (section == "counters" and not has_list)


class CardTable:
    """The rows and columns of a deck or set; or with no `id`, of a section's single designs.

    A row's home is the list or mapping in which it is written: the scenario's, or a spreadsheet's.
    """

    def __init__(self, session: Session, project: Project, section: str, id_: str) -> None:
        self.project, self.section, self.id = project, section, id_
        self.tree = session.tree()
        entries = value_at(self.tree, (section,))
        entries = entries if isinstance(entries, dict) and section in SECTIONS else {}
        if not (id_ in entries if id_ else section in _WHOLE_ENTRIES):
            raise EditError(f"The game no longer has '{id_}'. Choose another from the list.")
        self.keys: Any = entries.get(id_)  # As they are written.
        self.entry: Any = getattr(project.scenario, section).get(id_)
        self.sheet: LinkedSheet | None = None
        self.fault = ""
        self.record_type: type[Any]
        if id_:
            self.record_type = Card if section in ("decks", "markers") else Face
            self._read_list(session)
        else:
            self.record_type = _WHOLE_ENTRIES[section]
            self.written = ScenarioRows(session.scenario_file, (section,), entries)
            self.written.taken = session.ids()
            own = (key for key, entry in entries.items() if is_a_row(section, entry))
            self.rows = [Row(self.written, key, record=key) for key in own]
        keys = {field.name for field in fields(self.record_type)} - ({""} if id_ else {"id"})
        keys -= {"rank", "back"} if section == "markers" else set()
        self.roles = {role for role in HEADERS if key_path(role)[0] in keys}
        self.field_key = next((key for key in ("fields", "stats") if key in keys), "")
        self.columns: list[Column] = [*(self.sheet.columns if self.sheet else ())]
        self.columns += self._scenario_columns()

    @property
    def homes(self) -> list[WrittenRows]:
        return [self.written, *([self.sheet.home] if self.sheet else [])]

    @property
    def home_of_new_rows(self) -> WrittenRows:
        return self.homes[-1]

    def column(self, label: str, others: Iterable[Column] = ()) -> Column:
        """The column of that name, or else a new one whose role none of the `others` has."""
        if found := next((c for c in self.columns if c.label == label), None):
            return found
        role = role_of(label, self.roles - {column.role for column in (*self.columns, *others)})
        if role != FIELD:
            return Column(label, role, key_path(role))
        return Column(label, FIELD, (self.field_key, label) if self.field_key else None)

    def json(self, also: Iterable[str] = ()) -> Json:
        """The table for the page. `also` names the page's columns, in order, even if empty."""
        columns = [column for column in self.columns if column.position is not None]
        for column in (*map(self.column, also), *self.columns):
            if column not in self.columns and column.role != FIELD:
                column = column._replace(label=HEADERS[column.role])
            if column.in_scenario and all(_differ(column, other) for other in columns):
                columns.append(column)
        homes = self.homes
        return {
            "homes": [
                {"name": home.name, "path": home.path, "lock": home.lock, "is_csv": home.is_csv}
                for home in homes
            ],
            "source": self.sheet.data.source if self.sheet else "",
            "fault": self.fault,
            "columns": [column._asdict() for column in columns],
            "offered": [
                header
                for role, header in HEADERS.items()
                if role in self.roles and all(role != column.role for column in columns)
            ],
            "has_fields": bool(self.field_key),
            "rows": [
                {
                    "cells": [row.home.cell(row, column) for column in columns],
                    "home": homes.index(row.home),
                    "key": row.key,
                    "line": row.line,
                    "note": row.note,
                }
                for row in self.rows
            ],
        }

    def _read_list(self, session: Session) -> None:
        section = LIST_SECTIONS[self.section]
        path = (self.section, self.id, section.key)
        items = value_at(self.tree, path) or []
        self.written = ScenarioRows(session.scenario_file, path, items)
        if not isinstance(items, list):
            self.written.items = [items]
            self.written.lock = f"'{section.key}' is not written as a list. Change it under Rules."
        if self.entry and self.entry.from_:
            try:
                self.sheet = LinkedSheet(
                    session.workspace, self.project.scenario, section, self.entry
                )
                self.fault = self.sheet.fault
            except KitError as error:
                self.fault = error.problems[0].message
        parts = getattr(self.entry, section.key, ())
        own = [part for part in parts if part.at.file == self.entry.at.file]
        records = record_positions(len(self.written.items), own)
        self.rows = [Row(self.written, n, record=record) for n, record in enumerate(records)]
        self.rows += self.sheet.rows if self.sheet else []

    def _scenario_columns(self) -> Iterator[Column]:
        """Those that the spreadsheet lacks."""
        items = [self.written.written(row) for row in self.rows if row.home is self.written]
        paths = {column.in_scenario for column in self.columns}
        labels = {column.label for column in self.columns}
        wanted = [
            Column(header, role, path)
            for role, header in HEADERS.items()
            if role in self.roles and (path := key_path(role))
            if (role in _ALWAYS_SHOWN and not self.sheet) or any(value_at(i, path) for i in items)
        ]
        labelled = (value_at(item, (self.field_key,)) for item in items)
        names = dict.fromkeys(name for each in labelled if isinstance(each, dict) for name in each)
        wanted += (Column(name, FIELD, (self.field_key, name)) for name in names)
        for column in (column for column in wanted if column.in_scenario not in paths):
            label = column.label
            while label in labels:
                label += " (scenario)"
            labels.add(label)
            yield column._replace(label=label)


def _differ(one: Column, other: Column) -> bool:
    return one.label != other.label and one.in_scenario != other.in_scenario
