"""Adds the rows of each `from` spreadsheet to its deck, table or map, and gives out ids."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from kitgen import markup
from kitgen.frozen import frozen
from kitgen.problems import KitError, Location, Problem, has_errors
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.model.cards_and_tokens import Card, Deck, Face
from kitgen.scenario.model.maps import AnyMap, GridMap
from kitgen.scenario.model.rule_sections import Row, Table
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.spreadsheet_keys import Columns, FromSheet
from kitgen.scenario.model.values import FileName, Id, Text
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.table_cells import with_cells_in_text

if TYPE_CHECKING:
    from kitgen.scenario.spreadsheets.rows_to_records import ListRecords, RecordKind


class ListSection(NamedTuple):
    key: str  # Where each entry keeps its parts.
    noun: str
    from_sheet: type[Face] | type[Row] | None = None


LIST_SECTIONS = {
    "decks": ListSection("cards", "card", Card),
    "markers": ListSection("faces", "face", Card),
    "counters": ListSection("faces", "face", Face),
    "components": ListSection("faces", "face", Face),
    "tables": ListSection("rows", "row", Row),
    "dials": ListSection("effects", "effect"),
}


@frozen
class ListCompleter:
    """Completes each list of cards, faces, rows or effects in a scenario."""

    scenario: Scenario
    problems: list[Problem]
    unread: set[str]
    untranslated_titles: Mapping[Location, str]
    notes: list[str] = field(default_factory=list)
    layout_files: dict[Id, FileName] = field(default_factory=dict)  # Those that rows name.

    def completed(self) -> Scenario:
        sections: dict[str, Any] = {
            name: {
                key: self._complete(entry, section)
                for key, entry in getattr(self.scenario, name).items()
            }
            for name, section in LIST_SECTIONS.items()
        }
        maps = {key: self._with_terrain(map_) for key, map_ in self.scenario.maps.items()}
        return replace(self.scenario, maps=maps, **sections)

    def _with_terrain(self, map_: AnyMap) -> AnyMap:
        if not (isinstance(map_, GridMap) and map_.from_):
            return map_
        from kitgen.scenario.spreadsheets.cell_grid import read_cell_grid

        try:
            path = self.scenario.folders.find_as_given(map_.from_, map_.from_.at)
            return replace(map_, sheet_cells=read_cell_grid(path, map_.sheet, self.problems))
        except KitError as error:
            self.problems.extend(error.problems)
            return map_

    def _complete(self, entry: Any, section: ListSection) -> Any:
        parts = self._with_ids(getattr(entry, section.key), section.noun)
        if section.from_sheet and (read := self._from_sheet(entry, section, parts)):
            parts = self._with_ids(getattr(entry, section.key) + read.records, section.noun)
            if isinstance(entry, Deck):
                entry = replace(entry, working_columns=read.working_columns)
            if read.headings:
                entry = self._with_headings(entry, read)
            if read.heading:
                lines = filter(None, (entry.text, markup.bold(read.heading)))
                entry = replace(entry, text=Text("\n".join(lines), entry.text.at))
        entry = replace(entry, **{section.key: parts})
        return with_cells_in_text(entry, self.problems) if isinstance(entry, Table) else entry

    def _with_headings(self, table: Table, read: "ListRecords") -> Table:
        if not table.headings:
            return replace(table, headings=read.headings, suits_grid=read.suits_grid)
        if len(table.headings) != len(read.headings):
            message = (
                f"There are {len(table.headings)} headings for the spreadsheet's columns, "
                f"{', '.join(read.headings)}. Give one for each, or remove 'headings'."
            )
            self.problems.append(Problem("bad-value", message, table.headings[0].at))
        return table

    def _from_sheet(
        self, entry: Any, section: ListSection, written: Sequence[Any]
    ) -> "ListRecords | None":
        if not entry.from_:
            has_columns = entry.omit or entry.filter or entry.columns not in ((), Columns())
            if (entry.sheet or entry.encoding or has_columns) and entry.id not in self.unread:
                message = (
                    f"'{entry.id}' says how to read a spreadsheet, but names none. Add 'from'."
                )
                self.problems.append(Problem("bad-value", message, entry.at))
            return None
        from kitgen.scenario.spreadsheets.open_file import open_table
        from kitgen.scenario.spreadsheets.rows_to_records import to_records

        wanted = record_kind(self.scenario, section, entry, written)
        options, folders = list_options(entry, self.scenario.language), self.scenario.folders
        problems: list[Problem] = []
        try:
            path = folders.find_as_given(entry.from_, entry.from_.at)
            data = open_table(path, options, problems)
            read = to_records(data, wanted, options, folders, problems)
            self.notes.append(read.note)
            self.layout_files.update(read.layout_files)
        except KitError as error:
            read = None
            problems += error.problems
        if has_errors(problems):
            self.unread.add(entry.id)
        self.problems.extend(problems)
        return read

    def _with_ids(self, parts: Sequence[Any], noun: str) -> tuple[Any, ...]:
        """The parts of one owner, each with an id that no other has."""
        maker = IdMaker((part.id for part in parts), noun)
        seen: dict[str, Id] = {}
        named = []
        for position, part in enumerate(parts, 1):
            if part.id in seen:
                self.problems.append(_duplicate(part.id, seen[part.id], noun))
            if part.id and part.id not in seen:
                seen[part.id] = part.id
                named.append(part)
            else:
                title = self.untranslated_titles.get(part.title.at, part.title)
                made = maker.make(part.id or title, position)
                named.append(replace(part, id=Id(made, part.at)))
        return tuple(named)


def record_kind(
    scenario: Scenario, section: ListSection, entry: Any, written: Sequence[Any] = ()
) -> "RecordKind":
    """What the rows of an entry's spreadsheet are to become."""
    from kitgen.scenario.spreadsheets.rows_to_records import RecordKind

    assert section.from_sheet
    taken, are_units = [part.id for part in written], _are_units(scenario, entry)
    return RecordKind(
        section.from_sheet, section.noun, taken, entry.title, scenario.layouts, are_units
    )


def _are_units(scenario: Scenario, entry: Any) -> bool:
    """Whether its layout is the built-in `wargame`, or extends that."""
    name: Any = getattr(entry, "layout", "")
    own = dict(scenario.layouts) if name else {}
    while name in own:
        name = getattr(own.pop(name), "extends", "")
    return bool(name == "wargame")


def list_options(entry: FromSheet, language: str) -> ListOptions:
    options = ListOptions(
        entry.sheet,
        encoding=entry.encoding,
        omit=entry.omit,
        filter=tuple(entry.filter.items()),
        language=language,
    )
    if isinstance(named := entry.columns, Columns):
        return replace(
            options, title=named.title, text=named.text, count=named.count, layout=named.layout
        )
    return replace(options, columns=named)


def _duplicate(second: Id, first: Id, noun: str) -> Problem:
    where = "" if first.at.file == second.at.file else " of the scenario"
    message = (
        f"Another {noun} has the id '{second}', on line {first.at.line}{where}. "
        "Give each an id of its own, or use `count` for copies."
    )
    return Problem("duplicate", message, second.at)
