"""Completes the cards, faces, rows and effects of a scenario: their spreadsheets and their ids."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kitgen.problems import KitError, Problem, has_errors
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.model.cards import Card, Face
from kitgen.scenario.model.play import Row
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.sheet import Columns
from kitgen.scenario.model.values import Id


class _Section(NamedTuple):
    key: str  # Where each entry keeps its parts.
    noun: str
    from_sheet: type[Face] | type[Row] | None = None


_SECTIONS = {
    "decks": _Section("cards", "card", Card),
    "markers": _Section("faces", "face", Card),
    "counters": _Section("faces", "face", Face),
    "tables": _Section("rows", "row", Row),
    "dials": _Section("effects", "effect"),
}


@dataclass
class PartsReader:
    scenario: Scenario
    problems: list[Problem]
    unread: set[str]
    notes: list[str] = field(default_factory=list)

    def completed(self) -> Scenario:
        sections: dict[str, Any] = {
            name: {
                key: self._complete(entry, section)
                for key, entry in getattr(self.scenario, name).items()
            }
            for name, section in _SECTIONS.items()
        }
        return replace(self.scenario, **sections)

    def _complete(self, entry: Any, section: _Section) -> Any:
        parts = self._with_ids(getattr(entry, section.key), section.noun)
        if section.from_sheet and (rows := self._from_sheet(entry, section, parts)):
            parts = self._with_ids(getattr(entry, section.key) + rows, section.noun)
        return replace(entry, **{section.key: parts})

    def _from_sheet(self, entry: Any, section: _Section, written: Sequence[Any]) -> tuple[Any, ...]:
        if not entry.from_:
            if (entry.sheet or entry.columns != Columns()) and entry.id not in self.unread:
                message = f"'{entry.id}' names a sheet or columns, but no spreadsheet. Add 'from'."
                self.problems.append(Problem("bad-value", message, entry.at))
            return ()
        from kitgen.scenario.spreadsheets.entries import Wanted, read_entries
        from kitgen.scenario.spreadsheets.grid import Choices

        assert section.from_sheet
        wanted = Wanted(section.from_sheet, section.noun, [part.id for part in written])
        choices = Choices(entry.sheet, entry.columns.title, entry.columns.text, entry.columns.count)
        folders = self.scenario.folders
        problems: list[Problem] = []
        try:
            path = folders.find_as_given(entry.from_, entry.from_.at)
            rows, note = read_entries(path, wanted, choices, folders, problems)
            self.notes.append(note)
        except KitError as error:
            rows = ()
            problems += error.problems
        if has_errors(problems):
            self.unread.add(entry.id)
        self.problems += problems
        return rows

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
                made = maker.make(part.id or part.title, position)
                named.append(replace(part, id=Id(made, part.at)))
        return tuple(named)


def _duplicate(second: Id, first: Id, noun: str) -> Problem:
    where = "" if first.at.file == second.at.file else " of the scenario"
    message = (
        f"Another {noun} has the id '{second}', on line {first.at.line}{where}. "
        "Give each an id of its own, or use `count` for copies."
    )
    return Problem("duplicate", message, second.at)
