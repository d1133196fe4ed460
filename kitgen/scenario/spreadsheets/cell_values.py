"""Reads cells as the values of keys, and reports only the first few faults in a column."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import bundled, markup
from kitgen.problems import KitError, Location, Problem, bad_value, quote
from kitgen.scenario import ids, number_parsing
from kitgen.scenario.allowed_folders import Folders, OutsideError
from kitgen.scenario.model.values import Amount, Colour, FileName, Icon, Id, Name, Verbatim
from kitgen.scenario.scalar_parsing import icon_hint, icon_named, read_scalar
from kitgen.scenario.spreadsheets.columns.detect_count import copies_in
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.supported_pictures import PICTURE_KINDS, PICTURE_SUFFIXES

_ERROR = r"#(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|#N/A|Err:5[0-9][0-9]"
_LONGEST_FILE_NAME = 260
_HEX = "(?:[0-9A-Fa-f]{3}){1,2}"
_PICTURE = re.compile(rf"(?i)(?!.*://).+\.(?:{'|'.join(PICTURE_SUFFIXES)})")
# What each cell of a column must be, if the column is to feed the key that it is named after.
KEY_FORMATS: dict[str, tuple[Callable[[str], object], str]] = {
    "id": (ids.is_id, "an id in small letters, digits and _"),
    "icon": (icon_named, "an icon's name"),
    "colour": (re.compile(f"#{_HEX}").fullmatch, "a colour like #cc0000"),
    "rank": (re.compile("[2-9AJQK]|10").fullmatch, "a playing card's rank"),
    "picture": (_PICTURE.fullmatch, "a picture's file"),
}
_TEXT_KEYS = ("", "title", "text", "flavour", "back_title")
# These keys keep a column in which a few cells don't suit: each card can do without.
DECORATIONS = ("icon", "colour", "picture")
LAYOUT_SUFFIXES = (".yaml", ".yml")
_MOST_FAULTS = 20


def _as_text(cell: str, at: Location) -> Verbatim:
    return Verbatim(markup.from_cell(cell), at)


def shows_error(cell: str) -> bool:
    return cell.startswith(("#", "Err:")) and bool(re.fullmatch(_ERROR, cell))


class CellReader(NamedTuple):
    """Reads cells, and finds the pictures that they name."""

    options: ListOptions
    folders: Folders
    layouts: Collection[str] = ()  # The names of the scenario's own.

    def value(self, key: str, cell: str, at: Location) -> Any:
        """With no key, the cell is a labelled value. Raises KitError."""
        if not cell and key != "result":
            return None
        if shows_error(cell):
            raise bad_value(f"This cell shows the error {cell}. Mend its formula.", at)
        if self.misfit(key, cell, at):
            return None
        match key:
            case _ if key in _TEXT_KEYS:
                return _as_text(cell, at)
            case "back":
                return self.picture(cell, at) if _PICTURE.fullmatch(cell) else _as_text(cell, at)
            case "count":
                return self._count(cell, at)
            case "result":
                return number_parsing.span(cell, at)
            case "rank":
                return (Verbatim(cell, at),)
            case "picture" | "back_picture":
                return self.picture(cell, at)
            case "layout" | "back_layout":
                return Name(self.layout_named(cell, at) or cell, at)
        kind = {"id": Id, "icon": Icon, "colour": Colour}[key]
        return read_scalar(kind, cell, at, self.folders.icons)

    def suits(self, key: str, cell: str) -> bool:
        """Whether the cell has the format of one of KEY_FORMATS."""
        is_own_icon = key == "icon" and markup.icon_name(cell) in self.folders.icons
        return is_own_icon or bool(KEY_FORMATS[key][0](cell))

    def misfit(self, key: str, cell: str, at: Location) -> str | None:
        """What the cell should have been, if it is the odd one out in a decoration's column."""
        if key not in DECORATIONS or not cell:
            return None
        suits = self.suits(key, cell) or (key == "picture" and self.has_picture(cell, at))
        return None if suits else KEY_FORMATS[key][1]

    def cure(self, key: str, cell: str, at: Location) -> str:
        """What to write in place of a misfit."""
        if key == "icon":
            return icon_hint(cell, self.folders.icons)
        if key == "colour":
            return (
                f"Did you mean '#{cell}'?" if re.fullmatch(_HEX, cell) else "Write it as #rrggbb."
            )
        with suppress(KitError):
            return f"Did you mean '{self.picture(cell.rpartition('.')[0] or cell, at)}'?"
        return f"Name a {PICTURE_KINDS} file."

    def _count(self, cell: str, at: Location) -> Amount:
        copies = copies_in(cell)
        if copies and (number := number_parsing.whole_number(copies, at)) >= 0:
            return Amount(str(number), at)
        plain = number_parsing.with_plain_dashes(unicodedata.normalize("NFKC", cell))
        if not copies and not self.options.as_options and re.search("[a-z]", plain):
            return Amount(plain, at)  # In a scenario, it may be an expression of params.
        raise bad_value(
            f"{quote(cell)} is not a number of copies. Write a whole number of 0 or more, or "
            f"choose another column with {self.options.how_to_name('count')}.",
            at,
        )

    def picture(self, cell: str, at: Location) -> FileName:
        """A picture is looked for beside the spreadsheet, then in the scenario's folder."""
        folder, roots = Path(at.file).parent.resolve(), map(Path.resolve, self.folders.roots)
        home = next(filter(folder.is_relative_to, roots), folder)
        if folder != home:
            beside = FileName(f"{folder.relative_to(home).as_posix()}/{cell}", at)
            with suppress(KitError):
                self.folders.find_picture(beside, at)
                return beside
        return FileName(self.folders.search_picture(cell, at), at)

    def layout_named(self, cell: str, at: Location) -> str | None:
        """The layout that a cell names: the scenario's, a file, or a built-in one."""
        name = "_".join(cell.lower().replace("-", " ").split())
        if name in self.layouts:
            return name
        if cell.lower().endswith(LAYOUT_SUFFIXES):
            return cell
        if self.options.as_options:  # A bare list has no other way to name a layout.
            for file in f"{cell}.yaml", f"{name}.yaml":
                with suppress(KitError):
                    self.folders.find(file, at)
                    return file
        return name if name in bundled.layouts() else None

    def has_picture(self, cell: str, at: Location) -> bool:
        try:
            return len(cell) <= _LONGEST_FILE_NAME and bool(self.picture(cell, at))
        except KitError:
            return False


class ColumnReader:
    """Reads a column as a value for every row: None where the cell is blank or at fault."""

    def __init__(
        self, data: DataTable, reader: CellReader, noun: str, problems: list[Problem]
    ) -> None:
        self._data, self._reader, self._noun, self._problems = data, reader, noun, problems
        self._texts: dict[DataColumn, list[Any]] = {}

    def texts(self, column: DataColumn) -> list[Any]:
        """The cells as they are printed."""
        if column not in self._texts:
            file, position = self._data.file, column.position
            self._texts[column] = [
                _as_text(cell, row.at(file, position)) if (cell := row.cells[position]) else None
                for row in self._data.rows
            ]
        return self._texts[column]

    def values(self, key: str, column: DataColumn) -> list[Any]:
        """The cells as values of this key; with no key, as labelled values."""
        if key in _TEXT_KEYS and not any(map(shows_error, self._data.cells(column))):
            return self.texts(column)
        values: list[Any] = [None] * len(self._data.rows)
        errors: list[Problem] = []
        absent: list[Problem] = []
        for index, row in enumerate(self._data.rows):
            cell, at = row.cells[column.position], self._data.at(column, row)
            try:
                values[index] = self._reader.value(key, cell, at)
            except KitError as error:
                for problem in error.problems:
                    is_absent = problem.code == "missing-file" and type(error) is not OutsideError
                    (absent if is_absent else errors).append(problem)
            if len(errors) > _MOST_FAULTS:
                break
        outcome = f"This {self._noun} is printed without the picture."
        warnings = (
            replace(p, message=f"{p.message} {outcome}", severity="warning") for p in absent
        )
        self._report(errors, column)
        self._report(warnings, column)
        return values

    def misfits(self, key: str, column: DataColumn) -> list[Any]:
        """The cells that don't suit the key as the rest of the column does, as text."""
        values: list[Any] = [None] * len(self._data.rows)
        odd = []
        for index, row in enumerate(self._data.rows):
            cell, at = row.cells[column.position], self._data.at(column, row)
            if (wanted := self._reader.misfit(key, cell, at)) and not shows_error(cell):
                values[index] = _as_text(cell, at)
                odd.append((cell, at, wanted))

        def warning(cell: str, at: Location, wanted: str) -> Problem:
            cure = self._reader.cure(key, cell, at)
            message = f"{quote(cell)} is not {wanted}, so it is printed as text. {cure}"
            return Problem("bad-value", message, at, "warning")

        self._report((warning(*one) for one in odd), column)
        return values

    def _report(self, faults: Iterable[Problem], column: DataColumn) -> None:
        shown = list(islice(faults, _MOST_FAULTS + 1))
        message = f"The column {quote(column.label)} has too many faults to list them all."
        self._problems += shown[:_MOST_FAULTS]
        self._problems += (replace(fault, message=message) for fault in shown[_MOST_FAULTS:])
