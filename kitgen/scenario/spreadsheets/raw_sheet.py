"""One sheet as rows of plain text cells, whatever the format of its file."""

import re
from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from kitgen.problems import Location, Problem
from kitgen.scenario.text_files.source_spans import SourceSpan, located

_INVISIBLE = "\u200b\u2060\ufeff"
_ODD_SPACE = "\r\n|[\r\x0b\x0c\x85\u2028\u2029]"

CellIndex = tuple[int, int]  # Row and column, from 0.


class SheetRow(NamedTuple):
    """A row that has something in it. In a text file, its number is the line that it starts on."""

    number: int
    cells: list[str]
    span: SourceSpan | None = None  # In JSON.

    def at(self, file: str, position: int | None = None) -> Location:
        """The place of a cell, or with no position of the whole row."""
        if position is None:
            return located(file, self.number, 1, self.span)
        # A value in JSON knows its own place.
        return getattr(self.cells[position], "at", None) or Location(
            file, self.number, position + 1
        )


class EmbeddedPicture(NamedTuple):
    """A picture that a workbook holds, and the cell that it lies in or over."""

    cell: CellIndex
    member: str  # Its path in the workbook's archive. Empty if only a link to it is there.
    floats: bool = False
    is_altered: bool = False  # The sheet shows it cropped, turned or flipped.


class RawSheet(NamedTuple):
    """One sheet's filled rows, before its header has been found."""

    file: str
    lines: list[SheetRow]
    source: str  # How it was read, such as "UTF-8, separated by commas".
    problems: tuple[Problem, ...] = ()
    starts_with_header: bool = False  # For certain, so that it need not be looked for.
    pictures: tuple[EmbeddedPicture, ...] = ()
    struck: Collection[CellIndex] = ()  # Cells that are blank since all their text is struck out.
    # The bare number in each cell whose format shows something else.
    numbers: Mapping[CellIndex, str] = MappingProxyType({})


class SheetFile(NamedTuple):
    """The sheets of one file, each of which is read only when it is asked for."""

    names: list[str]
    visible: list[str]
    read: Callable[[str], RawSheet]


def clean_cell(cell: str) -> str:
    """A cell without its padding, and with plain line breaks."""
    if not cell.isprintable():
        cell = re.sub(_ODD_SPACE, "\n", cell).replace("\t", " ").strip().strip(_INVISIBLE)
        if " " not in cell:  # Text from a web page may have no space at which it could wrap.
            cell = cell.replace("\xa0", " ")
    return cell.strip()


def letters(column: int) -> str:
    """A column's name in a spreadsheet program. The first is 0, or A."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def address(cell: CellIndex) -> str:
    """A cell's name in a spreadsheet program, such as B7."""
    return f"{letters(cell[1])}{cell[0] + 1}"


def place_of(cell: CellIndex, file: str) -> Location:
    return Location(file, cell[0] + 1, cell[1] + 1)


def cells_named(cells: Collection[CellIndex]) -> str:
    """The first few, for a message."""
    more = f" and {len(cells) - 5:,} more" if len(cells) > 5 else ""
    return ", ".join(map(address, sorted(cells)[:5])) + more
