"""Each kind of map as a surface on which an address can be found."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from kitgen import units
from kitgen.drawing.geometry import Point
from kitgen.pieces.lengths_and_counts import (
    LengthUnit,
    check_count,
    length_within,
    refusal,
    sides_of,
    unit_of,
)
from kitgen.pieces.maps.lattice import Lattice, Pair, Pattern, centred_shifts
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap, TableMap, TileMap
from kitgen.scenario.model.values import Text

MOST_CELLS = 20_000
MOST_TILES = 100
MOST_ALONG_A_TILE = 9

_Found = TypeVar("_Found")


class AddressError(ValueError):
    """An address that can't be read, with the cure."""

    code = "bad-value"


class OffMapError(AddressError):
    code = "off-map"


class Cell(NamedTuple):
    """A hex or square. Columns and rows count from 0; a plain grid is all tile 0."""

    tile: int
    column: int
    row: int

    @property
    def pair(self) -> Pair:
        return self.column, self.row


@dataclass(frozen=True)
class Tabletop:
    """An open table, whose addresses are distances from its top left."""

    size: Point
    unit: LengthUnit

    def find(self, address: str) -> Point:
        try:
            across, down = (units.length_mm(part, self.unit.name) for part in address.split(":"))
        except ValueError:
            example = f'"12:18", in {self.unit.name} across and down from the top left'
            raise AddressError(f"Write it like {example}.") from None
        width, depth = self.size
        if not (0 <= across <= width + 1e-6 and 0 <= down <= depth + 1e-6):
            raise OffMapError(
                f"The table runs from 0 to {width / self.unit.mm:g} {self.unit.name} across, "
                f"and from 0 to {depth / self.unit.mm:g} down."
            )
        return across, down


@dataclass(frozen=True)
class Grid:
    """Columns and rows of hexes or squares, with addresses like 0101 or A1."""

    lattice: Lattice
    columns: int
    rows: int
    lettered: bool
    first: Pair = (1, 1)  # The numbers of the leftmost column and the top row.
    missing: frozenset[Pair] = frozenset()

    @cached_property
    def cells(self) -> list[Pair]:
        every = ((column, row) for column in range(self.columns) for row in range(self.rows))
        return [cell for cell in every if cell not in self.missing]

    def __contains__(self, cell: Pair) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows and cell not in self.missing

    def column_name(self, column: int) -> str:
        number = column + self.first[0]
        return _letters(number - 1) if self.lettered else f"{number:0{self._digits}}"

    def row_name(self, row: int) -> str:
        number = row + self.first[1]
        return str(number) if self.lettered else f"{number:0{self._digits}}"

    def address(self, cell: Cell) -> str:
        return self.column_name(cell.column) + self.row_name(cell.row)

    def find(self, address: str) -> Cell:
        digits, written = self._digits, address.strip().upper()
        first, last = self.address(Cell(0, 0, 0)), self.last_address
        if found := re.fullmatch("([A-Z]{1,4})([0-9]{1,6})", written):
            column = _column(found[1]) + 1 - max(1, self.first[0])
        elif found := re.fullmatch(f"([0-9]{{{digits}}})([0-9]{{{digits}}})", written):
            column = int(found[1]) - self.first[0]
        else:
            raise AddressError(f"Write the column and then the row, from {first} to {last}.")
        row = int(found[2]) - self.first[1]
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise OffMapError(f"The grid runs from {first} to {last}.")
        if (column, row) in self.missing:
            raise OffMapError("That cell is listed under 'missing'.")
        return Cell(0, column, row)

    @property
    def last_address(self) -> str:
        return self.address(Cell(0, self.columns - 1, self.rows - 1))

    @cached_property
    def _digits(self) -> int:
        return max(2, len(str(max(self.columns + self.first[0], self.rows + self.first[1]) - 1)))


@dataclass(frozen=True)
class Tiles:
    """Numbered tiles of hexes, all of one shape, with addresses like 3:2:1."""

    lattice: Lattice
    count: int
    heights: tuple[int, ...]
    first_column: int

    @cached_property
    def cells(self) -> list[Pair]:
        """The hexes of any one tile."""
        return [(column, row) for column, rows in enumerate(self.heights) for row in range(rows)]

    @property
    def numbered_hex(self) -> Pair:
        """Where a tile bears its number: the top of its middle column."""
        return (len(self.heights) - 1) // 2, 0

    def numbers(self, cell: Cell) -> tuple[int, int, int]:
        return cell.tile, cell.column + self.first_column, cell.row + 1

    def address(self, cell: Cell) -> str:
        return ":".join(map(str, self.numbers(cell)))

    def find(self, address: str) -> Cell:
        found = re.fullmatch(":".join([" *(-?[0-9]{1,9}) *"] * 3), address)
        if not found:
            example = self.address(Cell(1, 0, 0))
            raise AddressError(f'Write it as tile:column:row, like "{example}".')
        tile, column, row = map(int, found.groups())
        self.check_tile(tile)
        height = self.height_of(column)
        if not 1 <= row <= height:
            raise OffMapError(f"Column {column} has rows 1 to {height}.")
        return Cell(tile, column - self.first_column, row - 1)

    def check_tile(self, tile: int) -> None:
        if not 1 <= tile <= self.count:
            raise OffMapError(f"The tiles run from 1 to {self.count}.")

    def height_of(self, column: int) -> int:
        """The hexes in a column, by its printed number."""
        last = self.first_column + len(self.heights) - 1
        if not self.first_column <= column <= last:
            raise OffMapError(f"A tile's columns run from {self.first_column} to {last}.")
        return self.heights[column - self.first_column]


Surface = Tabletop | Grid | Tiles


def find_all(
    addresses: Iterable[Text], find: Callable[[str], _Found], context: RenderContext
) -> list[_Found]:
    """What is at each address. One that is at fault is reported, and left out."""
    found = []
    for address in addresses:
        try:
            found.append(find(address))
        except AddressError as error:
            fault = "is off the map" if error.code == "off-map" else "is not an address on"
            message = f"'{address[:40]}' {fault} {context.subject}. {error}"
            context.diagnostics.report(error.code, message, address)
    return found


def surface_of(map_: AnyMap, context: RenderContext) -> Surface:
    """The map's bare surface. Raises KitError if it has none that can be drawn."""
    if isinstance(map_, TableMap):
        return Tabletop(sides_of(map_.size), unit_of(map_.size))
    size = length_within("cell", map_.cell, 3, 300, context)
    return _grid(map_, size, context) if isinstance(map_, GridMap) else _tiles(map_, size, context)


def _grid(map_: GridMap, size: float, context: RenderContext) -> Grid:
    check_count("columns", map_.columns, 1, 999, context)
    check_count("rows", map_.rows, 1, 999, context)
    check_count("cells", map_.columns * map_.rows, 1, MOST_CELLS, context)
    pattern: Pattern = "squares" if map_.kind == "squares" else map_.top
    first, lettered = (map_.first_column, map_.first_row), is_lettered(map_)
    check_count("as its first_column", first[0], 0, 999, context)
    check_count("as its first_row", first[1], 0, 999, context)
    if lettered and first[0] == 0:
        message = (
            f"The columns of {context.subject} have letters, and A is column 1. "
            "Remove 'first_column: 0', or write 'labels: 0101'."
        )
        raise refusal("bad-value", message, None, context)
    starts_shifted = first[pattern == "pointy"] % 2 == (map_.shifted == "odd")
    lattice = Lattice(pattern, size, (1, 0) if starts_shifted else (0, 1))
    return Grid(lattice, map_.columns, map_.rows, lettered, first)


def is_lettered(map_: GridMap) -> bool:
    """Whether its cells are named like A1: as `labels` says, or as its first address is."""
    if map_.labels in ("0101", "A1"):
        return map_.labels == "A1"
    addresses = [address for place in map_.places for address in place.at_]
    addresses += (address for zone in map_.zones for address in (zone.from_, *zone.cells))
    addresses += (*map_.missing, *map_.names)
    addresses += (each for line in map_.lines for each in line.through + line.along + line.around)
    return next(filter(None, addresses), "").lstrip()[:1].isalpha()


def _tiles(map_: TileMap, size: float, context: RenderContext) -> Tiles:
    check_count("tiles", map_.tiles, 1, MOST_TILES, context)
    check_count("columns under 'heights'", len(map_.heights), 1, MOST_ALONG_A_TILE, context)
    for height in map_.heights:
        check_count("hexes in a column", height, 1, MOST_ALONG_A_TILE, context)
    check_count("as its first_column", map_.first_column, 0, 90, context)
    lattice = Lattice("flat", size, centred_shifts(map_.heights))
    return Tiles(lattice, map_.tiles, map_.heights, map_.first_column)


def _letters(column: int) -> str:
    """A to Z, then AA and on, as a spreadsheet names its columns."""
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def _column(letters: str) -> int:
    before = _column(letters[:-1]) + 1 if len(letters) > 1 else 0
    return 26 * before + ascii_uppercase.index(letters[-1])
