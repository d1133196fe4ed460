"""Names as people type them, and as spreadsheet programs hand them back."""

import re
import unicodedata
from collections.abc import Iterable

from kitgen.problems import nearest
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised

_NO_STYLES = dict.fromkeys(range(0xFDD0, 0xFDF0))


def tidied(cell: str) -> str:
    """On one line, and without a workbook's bold and italics."""
    return " ".join(unicodedata.normalize("NFC", cell.translate(_NO_STYLES)).split())


def name_key(name: str) -> str:
    """The same for two spellings of one name. An apostrophe keeps a cell from being a formula."""
    key = unicodedata.normalize("NFKC", tidied(name)).casefold().replace("’", "'").lstrip("'")
    return key.lstrip("0") if key.isdigit() else key


class Spellings:
    """Some names, to be found by what was typed."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key = {name_key(name): name for name in names}

    def find(self, typed: str) -> str | None:
        """The name itself, or else the only one that it is but for accents or lost letters."""
        key = name_key(typed)
        if key in self._by_key:
            return self._by_key[key]
        if "?" in key:  # What a file's encoding can't hold is saved as this.
            pattern = re.compile(re.escape(key).replace(r"\?", r"[^\x00-\x7f]"))
            found = [name for known, name in self._by_key.items() if pattern.fullmatch(known)]
        else:
            bare = normalised(key)
            found = [name for name in self._by_key.values() if bare and normalised(name) == bare]
        return found[0] if len(found) == 1 else None

    def hint(self, typed: str) -> str:
        meant = nearest(name_key(typed), self._by_key)
        return f"Did you mean '{self._by_key[meant]}'? " if meant else ""


def sort_key(name: str) -> tuple[str, str]:
    """Émile goes with the Es, and Team 2 before Team 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(6), normalised(name)), name
