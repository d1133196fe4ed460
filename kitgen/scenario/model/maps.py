"""Maps: a table in inches, a square or hex grid, or numbered hex tiles.

An address is `across:down` in the table's own unit, `0101` or `A1` on a grid, and `tile:column:row`
on tiles.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from kitgen.scenario.model.record import OnlyIf, Pictured, Record, no_entries, record
from kitgen.scenario.model.values import (
    NO_COLOUR,
    NO_ICON,
    NO_TEXT,
    ONE,
    Colour,
    Formula,
    Icon,
    Length,
    Name,
    Size,
    Text,
)


@record
class Place(Record):
    """Something that stands at one or more addresses."""

    title: Annotated[Text, "Its name in the key."]
    at_: Annotated[tuple[Text, ...], "Its address, or a list of them."]
    label: Annotated[Text, "A few letters on the map, beside or in place of the icon."] = NO_TEXT
    icon: Annotated[Icon, "Its icon."] = NO_ICON
    colour: Annotated[Colour, "Its colour."] = NO_COLOUR
    only_if: OnlyIf = ONE


@record
class Zone(Record):
    """An area: a rectangle between two corners, or a list of cells."""

    title: Annotated[Text, "Its name in the key."]
    from_: Annotated[Text, "The address of one corner."] = NO_TEXT
    to: Annotated[Text, "The address of the opposite corner."] = NO_TEXT
    cells: Annotated[tuple[Text, ...], "The addresses of its hexes or squares."] = ()
    colour: Annotated[Colour, "Its colour."] = NO_COLOUR
    corners: Annotated[bool, "On squares, whether to print four corner markers for it."] = False
    only_if: OnlyIf = ONE


@record
class Map(Pictured):
    text: Annotated[Text, "A caption for its diagram."] = NO_TEXT
    places: Annotated[tuple[Place, ...], "Named places."] = ()
    zones: Annotated[tuple[Zone, ...], "Named areas."] = ()


@record
class TableMap(Map):
    """An open table, shown only as a set-up diagram."""

    kind: Annotated[Literal["table"], "An open table."]
    size: Annotated[Size, "Its width and depth, such as 48x36in or 4ft."]


@record
class CellMap(Map):
    cell: Annotated[Length, "A square's side, or a hex's width across its flats."] = Length("1in")
    overlay: Annotated[
        Literal["transparency", "paper", "card", "none"], "What its true-size overlay goes on."
    ] = "transparency"


@record
class GridMap(CellMap):
    """A plain grid."""

    kind: Annotated[Literal["squares", "hexes"], "A grid of squares or of hexes."]
    columns: Annotated[int, "Cells across."]
    rows: Annotated[int, "Cells down."]
    top: Annotated[Literal["flat", "pointy"], "Which way hexes stand."] = "flat"
    labels: Annotated[
        Literal["0101", "A1", "none"] | None,
        "How cells are labelled; by default, as its first address is written.",
    ] = None
    missing: Annotated[tuple[Text, ...], "Cells that are left out."] = ()


@record
class Spawn(Record):
    """Three dice that pick a hex. The last counts down the column, and back up from its foot."""

    tile: Annotated[Name, "The table whose rows give the tile."]
    column: Annotated[Name, "The table whose rows give the column."]
    row: Annotated[Formula, "The dice that count along the column."] = Formula("d6")
    row_title: Annotated[Text, "What the chart calls those dice; by default the red die."] = NO_TEXT
    text: Annotated[Text, "A note printed on the chart."] = NO_TEXT


@record
class TileMap(CellMap):
    """Numbered tiles of flat-topped hexes."""

    kind: Annotated[Literal["tiles"], "Numbered hex tiles."]
    tiles: Annotated[int, "How many tiles, numbered from 1."]
    heights: Annotated[tuple[int, ...], "The hexes in each column of a tile."] = (3, 4, 5, 4, 3)
    first_column: Annotated[int, "The number of the leftmost column."] = 1
    names: Annotated[Mapping[int, Text], "What each tile shows."] = no_entries()
    spawn: Annotated[Spawn | None, "Prints a spawn chart and its heat map."] = None


AnyMap = TableMap | GridMap | TileMap
