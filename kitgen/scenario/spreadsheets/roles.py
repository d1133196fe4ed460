"""Decides which column feeds which key. A column that feeds none is printed under its label."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.scenario import ids
from kitgen.scenario.numbers import quote, span
from kitgen.scenario.singles import icon_named
from kitgen.scenario.spreadsheets.grid import Choices
from kitgen.scenario.spreadsheets.listing import Column, Listing
from kitgen.scenario.spreadsheets.names import folded, meaning

_NUMBERS = re.compile(r"[-+0-9.,% ]+")
# What each cell of a column must be, if the column is to feed the key that it is named after.
_SUITS: dict[str, tuple[Callable[[str], object], str]] = {
    "id": (ids.is_id, "an id in small letters, digits and _"),
    "icon": (icon_named, "an icon's name"),
    "colour": (re.compile("#(?:[0-9A-Fa-f]{3}){1,2}").fullmatch, "a colour like #cc0000"),
    "rank": (re.compile("[2-9AJQK]|10").fullmatch, "a playing card's rank"),
    "picture": (re.compile(r"(?i)(?!\w+://).+\.(?:png|jpe?g|svg)").fullmatch, "a picture's file"),
}
# These keys keep a column in which a few cells don't suit: each card can do without.
DECORATIONS = ("icon", "colour", "picture")


def misfit(key: str, cell: str) -> str | None:
    """What the cell should have been, if it is the odd one out in a decoration's column."""
    if key not in DECORATIONS or not cell:
        return None
    suits, wanted = _SUITS[key]
    return None if suits(cell) else wanted


def assign_roles(
    listing: Listing, keys: Collection[str], choices: Choices, problems: list[Problem]
) -> dict[str, Column]:
    """The column for each of the keys that has one. Raises KitError if that is not clear."""
    casting = _Casting(listing, choices, problems)
    casting.take_chosen(keys)
    if "result" in keys:
        casting.take_result()
    for key in ("title", "text"):
        casting.take(key, casting.named_like(key))
    if "count" in keys:
        casting.take_count()
    for key in _SUITS:
        if key in keys:
            casting.take(key, [c for c in casting.named_like(key) if casting.suits(key, c)])
    casting.guess_title(quietly="result" in keys)
    return casting.roles


@dataclass
class _Casting:
    listing: Listing
    choices: Choices
    problems: list[Problem]
    roles: dict[str, Column] = field(default_factory=dict)

    def free(self) -> list[Column]:
        return [column for column in self.listing.columns if column not in self.roles.values()]

    def cells(self, column: Column) -> list[str]:
        return [cell for row in self.listing.rows if (cell := row.cells[column.position])]

    def named_like(self, key: str) -> list[Column]:
        """The likeliest first, and any that are empty last."""
        doubts = {
            column: (not self.cells(column), found[1])
            for column in self.free()
            if (found := meaning(column.header)) and found[0] == key
        }
        return sorted(doubts, key=doubts.__getitem__)

    def take(self, key: str, columns: list[Column]) -> None:
        if columns:
            self.roles.setdefault(key, columns[0])

    def take_chosen(self, keys: Collection[str]) -> None:
        faults = []
        for key in ("title", "text", "count"):
            if not (name := getattr(self.choices, key)):
                continue
            at = getattr(name, "at", Location(self.listing.file, self.listing.header_line, 1))
            columns = self.listing.columns
            same = [column for column in columns if column.label == name.strip()]
            same += [column for column in columns if folded(column.label) == folded(name) != ""]
            if key not in keys:
                faults.append(Problem("bad-value", f"A table's rows have no {key}.", at))
            elif not same:
                cure = suggest(name, (column.label for column in columns), most=30)
                faults.append(Problem("unknown-name", f"There is no column '{name}'. {cure}", at))
            self.take(key, same)
        if faults:
            raise KitError(*faults)

    def take_result(self) -> None:
        """In `Roll, Result`, the first has the numbers and the second says what happens."""
        named = self.named_like("result")
        spans = [c for c in named + self.free()[:1] if any(map(_is_span, self.cells(c)))]
        self.take("result", spans + named)
        if "result" not in self.roles:
            message = (
                "No column has the results of the roll. Add one headed Result, with 1-3 or 4+."
            )
            raise KitError(Problem("bad-value", message, self.listing.at(self.listing.columns[0])))

    def take_count(self) -> None:
        columns = [] if "count" in self.roles else self.named_like("count")
        self.take("count", columns)
        for other in columns[1:2]:
            if self.cells(other) and self.cells(other) != self.cells(columns[0]):
                message = (
                    f"Both {quote(columns[0].label)} and {quote(other.label)} could be the number "
                    f"of copies. Choose with {self.choices.how_to_name('count')}."
                )
                self.problems.append(Problem("bad-value", message, self.listing.at(other)))

    def suits(self, key: str, column: Column) -> bool:
        """Whether its cells suit the key. If only a few don't, they are likely mistakes."""
        suits, wanted = _SUITS[key]
        rows = self.listing.filled(column)
        odd = [row for row in rows if not suits(row.cells[column.position])]
        if key in DECORATIONS:
            return bool(rows) and len(odd) <= len(rows) / 2
        if key == "id" and not odd:
            first = {row.cells[column.position]: row for row in reversed(rows)}
            odd = [row for row in rows if first[row.cells[column.position]] is not row]
            wanted = "the only one with that id"
        if odd and len(odd) <= len(rows) / 2:
            message = (
                f"{quote(odd[0].cells[column.position])} is not {wanted}, so the column "
                f"{quote(column.label)} is printed as text. Mend it to use the column as the {key}."
            )
            at = self.listing.at(column, odd[0])
            self.problems.append(Problem("bad-value", message, at, "warning"))
        return bool(rows) and not odd

    def guess_title(self, *, quietly: bool) -> None:
        if "title" in self.roles or "id" in self.roles:
            return
        worded = [c for c in self.free() if not all(map(_NUMBERS.fullmatch, self.cells(c)))]
        if quietly and worded and max(map(len, self.cells(worded[0]))) > 40:
            self.take("text", worded)
            return
        self.take("title", worded)
        if worded and not quietly:
            message = (
                f"No column is headed Title or Name, so {quote(worded[0].label)} gives the titles. "
                f"Say which with {self.choices.how_to_name('title')}; or, if this row is not "
                "the header, add one."
            )
            at = self.listing.at(worded[0])
            self.problems.append(Problem("bad-value", message, at, "warning"))


def _is_span(cell: str) -> bool:
    try:
        return bool(span(cell, Location("")))
    except KitError:
        return False
