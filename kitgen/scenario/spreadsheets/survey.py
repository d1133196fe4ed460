"""A first look through a workbook's XML.

calamine reads the values, but it sets aside memory for whatever size a sheet claims, gives
errors as blanks, and knows nothing of how numbers are shown. The survey makes up for those.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat

from kitgen import limits
from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.spreadsheets.grid import MOST_CELLS, check_extent

Cell = tuple[int, int]  # Row and column, from 0.
Attributes = dict[str, str]


@dataclass
class Survey:
    """What was found out about one sheet."""

    file: str
    rows: int = 0
    columns: int = 0
    characters: int = 0
    shown: dict[Cell, str] = field(default_factory=dict)  # Text that beats calamine's value.
    formats: dict[Cell, str] = field(default_factory=dict)
    unworked: list[Cell] = field(default_factory=list)  # Formulas with no saved value.
    merged: dict[Cell, int] = field(default_factory=dict)  # The rows that a cell spans.

    def reach(self, row: int, column: int, characters: int) -> None:
        """Count in a cell that has a value. Raises KitError past a limit."""
        if row >= self.rows or column >= self.columns:
            self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
            check_extent(self.rows, self.columns, Location(self.file, row + 1, column + 1))
        self.characters += characters
        if self.characters > limits.FILE_BYTES:
            raise too_much_text(self.file)


def too_much_text(file: str) -> KitError:
    message = (
        f"The workbook holds over {limits.FILE_BYTES // 10**6} MB of text or {MOST_CELLS:,} "
        "cells. Save the list in a workbook of its own."
    )
    return KitError(Problem("too-big", message, Location(file)))


def scan(
    xml: bytes,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Calls back for each tag, named without its prefix. Raises ValueError for bad XML."""

    def refuse(*_: object) -> None:
        raise ValueError("A workbook has no document type, which could define entities.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, values: start(tag.rpartition(":")[2], values)
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    if text:
        parser.CharacterDataHandler = text
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise ValueError(error) from None


def tags(xml: bytes) -> list[tuple[str, Attributes]]:
    """Every tag of a small part, in order."""
    found: list[tuple[str, Attributes]] = []
    scan(xml, lambda tag, values: found.append((tag, values)))
    return found
