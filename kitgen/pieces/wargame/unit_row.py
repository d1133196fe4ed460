"""Reads a row of a wargame's order of battle: its symbol, size and factors."""

import re
from collections.abc import Iterator

from kitgen import markup
from kitgen.pieces.wargame.symbols import PARTS, SIZE_MARKS
from kitgen.problems import KitError, Problem, bad_value, nearest, quote
from kitgen.scenario.model.cards_and_tokens import Face, Side
from kitgen.scenario.model.values import NO_TEXT, Text
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised, words_of
from kitgen.scenario.unit_columns import FACTORS, meanings, unit_column

_DASH = re.compile(r"\s*[-–—]\s*")
_LIKE_FACTORS = re.compile(r"[\d\s()\[\]*+–—-]+")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NO_FACTOR = "•"
_LONGEST_NAME = 3  # Words, as in "anti air craft".


class UnitRow:
    """A face's values, by what they mean. Its methods raise KitError for one that is wrong."""

    def __init__(self, face: Side) -> None:
        self.cells: dict[str, Text] = {}
        self.unused: list[Text] = []  # The labels of its other values.
        for label, value in _values(face):
            column = unit_column(label)
            if column == "reduced factors" and _is_back_text(face, value):
                continue
            if column and column not in self.cells:
                self.cells[column] = value
            elif label in face.fields:
                self.unused.append(label)
        # A sheet with no column of names may have had any column taken for its titles.
        is_taken = any(cell.at == face.title.at for cell in self.cells.values())
        self._title = NO_TEXT if is_taken else face.title

    def __getitem__(self, column: str) -> Text:
        return self.cells.get(column, NO_TEXT)

    @property
    def has_reduced_side(self) -> bool:
        return any(column.startswith("reduced") for column in self.cells)

    @property
    def designation(self) -> Text:
        own = self["designation"] or self._title
        return Text("/".join(filter(None, (own, self["formation"]))), own.at)

    def symbol(self) -> tuple[str, ...]:
        """The parts that its type names, as `mountain artillery` names two."""
        cell, known = self["type"], meanings("unit_symbols")
        words, parts = words_of(markup.plain(cell)), []
        while words:
            lengths = (n for n in range(_LONGEST_NAME, 0, -1) if "".join(words[:n]) in known)
            if not (length := next(lengths, 0)):
                raise _unknown("unit symbol", cell, words[0], known, [*PARTS])
            parts.append(known["".join(words[:length])])
            words = words[length:]
        parts = list(dict.fromkeys(parts))
        places = [PARTS[part].place for part in parts]
        if clash := [p for p in parts if PARTS[p].place and places.count(PARTS[p].place) > 1]:
            message = f"The symbols for {' and '.join(clash)} would hide each other. Keep one."
            raise bad_value(message, cell.at)
        if parts and all(PARTS[part].is_of_infantry for part in parts):
            parts.append("infantry")
        return tuple(sorted(parts))

    def size(self) -> str:
        cell, known = self["size"], meanings("unit_sizes")
        name = normalised(markup.plain(cell))
        dots = "".join("." if letter in "•●·" else letter for letter in cell)
        marked = (size for size, mark in SIZE_MARKS.items() if mark == dots)
        if size := known.get(name) or next(marked, ""):
            return size
        if name:
            raise _unknown("unit size", cell, name, known, [*SIZE_MARKS])
        return ""

    def factors(self, columns: frozenset[str], *, reduced: bool) -> Text:
        """Such as 4-3-6. `columns` are those that any row of the set has."""

        def cell(column: str) -> Text:
            return (self[f"reduced {column}"] if reduced else NO_TEXT) or self[column]

        values = {column: cell(column) for column in FACTORS}
        reach = values.pop("range")
        # A blank keeps its place, or a defence of 3 would be read as an attack of 3.
        paired = ("attack", "defence") if values["attack"] or values["defence"] else ()
        shown = [v or _NO_FACTOR for c, v in values.items() if v or (c in paired and c in columns)]
        if self["factors"]:
            if reduced and not self["reduced factors"]:
                message = "The factors are in one cell, so put the reduced ones in one too."
                raise bad_value(f"{message} Head its column Reduced.", self["factors"].at)
            shown = [*_DASH.split(self["factors"]), *shown]
        if reduced and (whole := self["reduced factors"]):
            given = _DASH.split(whole)
            if len(given) not in (len(shown), len(shown) - 1):
                message = (
                    f"{quote(whole)} doesn't match the front's factors, {quote('-'.join(shown))}. "
                    "Give each of them, or all but the last."
                )
                raise bad_value(message, whole.at)
            shown[: len(given)] = given
        if reach:
            shown[:1] = ["".join(shown[:1]) + reach.translate(_RAISED)]
            if not reach.isdigit():
                raise bad_value(f"A range is a whole number, and not {quote(reach)}.", reach.at)
        first = next(filter(None, (cell("factors"), *values.values())), NO_TEXT)
        return Text("-".join(shown), first.at)


def _is_back_text(face: Side, cell: Text) -> bool:
    """Whether the cell is a Back column's words, such as Disrupted, and not its factors."""
    back = face.back if isinstance(face, Face) else None
    return bool(back and back.text.at == cell.at and not _LIKE_FACTORS.fullmatch(cell))


def _values(face: Side) -> Iterator[tuple[Text, Text]]:
    """Its labelled values, and the cells that were taken for its title or its back."""
    yield from ((label, value) for label, value in face.fields.items() if value)
    if isinstance(face, Face):
        taken = face.title.at, face.back.text.at if face.back else None
        yield from ((header, cell) for header, cell in face.cells.items() if cell.at in taken)


def _unknown(what: str, cell: Text, word: str, known: dict[str, str], names: list[str]) -> KitError:
    near = nearest(word, known)
    hint = f"Did you mean '{known[near]}'? " if near else ""
    hint += f"Choose from: {', '.join(names)}."
    return KitError(Problem("unknown-name", f"There is no {what} {quote(cell)}. {hint}", cell.at))
