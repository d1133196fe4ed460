"""Reads one cell as the value of a key."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen import markup
from kitgen.problems import KitError, Location
from kitgen.scenario import numbers
from kitgen.scenario.folders import Folders
from kitgen.scenario.model.values import Amount, Colour, FileName, Icon, Id, Verbatim
from kitgen.scenario.numbers import bad_value, quote
from kitgen.scenario.singles import icon_hint, read_single
from kitgen.scenario.spreadsheets.grid import Choices
from kitgen.scenario.spreadsheets.roles import misfit

_COUNT = re.compile(r"[x×]? ?([-+]?[0-9]+)(?:[.,]00?)?(?:e[+]00)? ?[x×]?", re.IGNORECASE)
_ERROR = re.compile(r"#(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|#N/A|Err:5[0-9][0-9]")
_HEX = re.compile("(?:[0-9A-Fa-f]{3}){1,2}")


def shows_error(cell: str) -> bool:
    return cell.startswith(("#", "Err:")) and bool(_ERROR.fullmatch(cell))


@dataclass(frozen=True)
class CellReader:
    choices: Choices
    folders: Folders

    def value(self, key: str, cell: str, at: Location) -> Any:
        """With no key, the cell is a labelled value. Raises KitError."""
        if not cell and key != "result":
            return None
        if shows_error(cell):
            raise bad_value(f"This cell shows the error {cell}. Mend its formula.", at)
        if misfit(key, cell):
            return None
        match key:
            case "" | "title" | "text":
                return Verbatim(markup.from_tags(cell) if "<" in cell else cell, at)
            case "count":
                return self._count(cell, at)
            case "result":
                return numbers.span(cell, at)
            case "rank":
                return (Verbatim(cell, at),)
            case "picture":
                return self.picture(cell, at)
        return read_single({"id": Id, "icon": Icon, "colour": Colour}[key], cell, at)

    def cure(self, key: str, cell: str, at: Location) -> str:
        """What to write in place of a misfit."""
        if key == "icon":
            return icon_hint(cell)
        if key == "colour":
            return f"Did you mean '#{cell}'?" if _HEX.fullmatch(cell) else "Write it as #rrggbb."
        for suffix in ("png", "jpg", "jpeg", "svg"):
            name = f"{cell.rpartition('.')[0] or cell}.{suffix}"
            with suppress(KitError):
                self.picture(name, at)
                return f"Did you mean '{name}'?"
        return "Name a PNG, JPEG or SVG file."

    def _count(self, cell: str, at: Location) -> Amount:
        plain = numbers.with_plain_dashes(unicodedata.normalize("NFKC", cell))
        match = _COUNT.fullmatch(plain)
        if match and (number := numbers.whole_number(match[1], at)) >= 0:
            return Amount(str(number), at)
        if not match and not self.choices.as_options and re.search("[a-z]", plain):
            return Amount(plain, at)  # In a scenario, it may be an expression of params.
        raise bad_value(
            f"{quote(cell)} is not a number of copies. Write a whole number of 0 or more, or "
            f"choose another column with {self.choices.how_to_name('count')}.",
            at,
        )

    def picture(self, cell: str, at: Location) -> FileName:
        """A picture is looked for beside the spreadsheet, then in the scenario's folder."""
        home, folder = self.folders.roots[0].resolve(), Path(at.file).parent.resolve()
        if folder != home and folder.is_relative_to(home):
            beside = FileName(f"{folder.relative_to(home).as_posix()}/{cell}", at)
            if self._exists(beside):
                return beside
        self.folders.find(cell, at)
        return FileName(cell, at)

    def _exists(self, name: FileName) -> bool:
        try:
            return bool(self.folders.find(name, name.at))
        except KitError:
            return False
