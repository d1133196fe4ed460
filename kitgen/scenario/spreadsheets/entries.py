"""Turns a spreadsheet's rows into cards, faces or a table's rows."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import markup
from kitgen.problems import KitError, Location, Problem
from kitgen.scenario import ids
from kitgen.scenario.folders import Folders
from kitgen.scenario.model.cards import Face
from kitgen.scenario.model.play import Row
from kitgen.scenario.model.values import Id, Verbatim
from kitgen.scenario.numbers import quote
from kitgen.scenario.spreadsheets.cells import CellReader, shows_error
from kitgen.scenario.spreadsheets.grid import Choices, Line
from kitgen.scenario.spreadsheets.listing import Column, Listing, open_listing
from kitgen.scenario.spreadsheets.names import is_total
from kitgen.scenario.spreadsheets.roles import DECORATIONS, assign_roles, misfit

_SAME_FAULTS_SHOWN = 20


class Wanted(NamedTuple):
    """What the rows are to become."""

    kind: type[Face] | type[Row]
    noun: str
    taken: Collection[str] = ()  # The ids of the entries that are written in the scenario.


class Entries(NamedTuple):
    entries: tuple[Any, ...]
    note: str  # How the spreadsheet was understood.


def read_entries(
    path: Path, wanted: Wanted, choices: Choices, folders: Folders, problems: list[Problem]
) -> Entries:
    """Raises KitError if the spreadsheet gives no list at all."""
    listing = open_listing(path, choices, problems)
    keys = {field.name for field in fields(wanted.kind)}
    # Only a deck prints ranks.
    roles = assign_roles(
        listing, keys - {"rank"} if wanted.noun != "card" else keys, choices, problems
    )
    rows = [row for row in listing.rows if not _is_subtotal(row, listing, roles, problems)]
    maker = _Maker(
        listing._replace(rows=rows), wanted, roles, CellReader(choices, folders), problems
    )
    entries = maker.entries()
    used = [f"{key} from {quote(column.label)}" for key, column in maker.roles.items()]
    if others := [quote(column.label) for column in maker.others()]:
        used.append(f"also {', '.join(others)}")
    rows_read = f"{len(entries):,} row{'' if len(entries) == 1 else 's'}"
    return Entries(entries, f"{path.name}: {rows_read} ({listing.source}); {', '.join(used)}.")


def _is_subtotal(
    row: Line, listing: Listing, roles: dict[str, Column], problems: list[Problem]
) -> bool:
    """A row with a count and nothing else, or with just numbers and a word such as Total."""
    count = roles.get("count")
    filled = [column for column in listing.columns if row.cells[column.position]]
    if len(listing.columns) == 1 or not filled:
        return False
    texts = [row.cells[column.position] for column in filled if column != count]
    words = [text for text in texts if not text.replace(".", "", 1).isdigit()]
    if texts and not (len(words) == 1 and len(filled) > 1 and is_total(words[0])):
        return False
    if count and count in filled:
        at, cause = count, f"has a count of {quote(row.cells[count.position])} but looks"
    else:
        at, cause = filled[0], "looks"
    message = (
        f"This row {cause} like a total, so it is skipped. "
        "If it is meant to be printed, give it a title and some text."
    )
    problems.append(Problem("bad-value", message, listing.at(at, row), "warning"))
    return True


def _too_many(column: Column) -> str:
    return f"The column {quote(column.label)} has too many faults to list them all."


@dataclass
class _Maker:
    listing: Listing
    wanted: Wanted
    roles: dict[str, Column]
    cells: CellReader
    problems: list[Problem]

    def others(self) -> list[Column]:
        free = (column for column in self.listing.columns if column not in self.roles.values())
        return [column for column in free if column.header or self.listing.filled(column)]

    def entries(self) -> tuple[Any, ...]:
        self._give_up_on_absent_pictures()
        listing = self.listing
        given = {key: self._values(key, column) for key, column in self.roles.items()}
        labelled = self._labelled()
        maker = ids.IdMaker(
            [*self.wanted.taken, *filter(None, given.get("id", ()))], self.wanted.noun
        )
        entries = []
        for index, row in enumerate(listing.rows):
            at = Location(listing.file, row.number, 1)
            keys = {key: value for key, values in given.items() if (value := values[index])}
            if "id" not in keys:
                position = len(self.wanted.taken) + index + 1
                keys["id"] = Id(maker.make(keys.get("title", ""), position), at)
            elif "title" not in self.roles:
                keys["title"] = ids.title_from(keys["id"])
            rest = {label: values[index] for label, values in labelled.items() if values[index]}
            if entry := self._entry(keys, rest, at):
                entries.append(entry)
        return tuple(entries)

    def _entry(self, keys: dict[str, Any], rest: dict[Any, Any], at: Location) -> Face | Row | None:
        if self.wanted.kind is not Row:
            keys["fields"] = rest
            return self.wanted.kind(at=at, **keys)
        if rest:  # A table's row has no fields, so they join its text.
            lines = [keys.get("text", ""), *(f"{label}: {value}" for label, value in rest.items())]
            keys["text"] = Verbatim("\n".join(filter(None, lines)), at)
        return Row(at=at, **keys) if "result" in keys else None

    def _labelled(self) -> dict[Verbatim, list[Any]]:
        """By label, each row's value that feeds no key."""
        values = {column: self._values("", column) for column in self.others()}
        for key, column in self.roles.items():
            if key in DECORATIONS:
                values[column] = self._misfits(key, column)
        return {
            Verbatim(markup.from_tags(column.label), self.listing.at(column)): values[column]
            for column in sorted(values)
        }

    def _misfits(self, key: str, column: Column) -> list[Verbatim | None]:
        """Each row's cell, if it doesn't suit the key as the rest of the column does."""
        values: list[Verbatim | None] = []
        odd = 0
        for row in self.listing.rows:
            cell, at = row.cells[column.position], self.listing.at(column, row)
            if not (wanted := misfit(key, cell)) or shows_error(cell):
                values.append(None)
                continue
            values.append(self.cells.value("", cell, at))
            odd += 1
            if odd <= _SAME_FAULTS_SHOWN:
                cure = self.cells.cure(key, cell, at)
                message = f"{quote(cell)} is not {wanted}, so it is printed as text. {cure}"
                self.problems.append(Problem("bad-value", message, at, "warning"))
            elif odd == _SAME_FAULTS_SHOWN + 1:
                self.problems.append(Problem("bad-value", _too_many(column), at, "warning"))
        return values

    def _values(self, key: str, column: Column) -> list[Any]:
        """The column's value in each row; None where it is blank or at fault."""
        values: list[Any] = []
        faults: list[Problem] = []
        file, position = self.listing.file, column.position
        for number, cells in self.listing.rows:
            try:
                values.append(
                    self.cells.value(key, cells[position], Location(file, number, position + 1))
                )
            except KitError as error:
                values.append(None)
                faults += error.problems
            if len(faults) > _SAME_FAULTS_SHOWN:
                faults[-1] = Problem(faults[-1].code, _too_many(column), faults[-1].at)
                break
        self.problems += faults
        return values + [None] * (len(self.listing.rows) - len(values))

    def _give_up_on_absent_pictures(self) -> None:
        """A list that came without its pictures still makes cards."""
        if not (column := self.roles.get("picture")):
            return
        faults: list[Problem] = []
        filled = self.listing.filled(column)
        named = [row for row in filled if not misfit("picture", row.cells[column.position])]
        for row in named[:_SAME_FAULTS_SHOWN]:
            try:
                self.cells.picture(row.cells[column.position], self.listing.at(column, row))
            except KitError as error:
                faults += error.problems
            else:
                return
        del self.roles["picture"]
        for first in faults[:1]:
            message = (
                f"The pictures in the column {quote(column.label)} were not found, so their names "
                f"are printed as text. {first.message}"
            )
            self.problems.append(Problem("missing-file", message, first.at, "warning"))
