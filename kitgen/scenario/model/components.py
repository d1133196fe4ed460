"""Components: mats, sheets, tiles, boards, dice, and pieces of any other size and shape."""

from typing import Annotated, Literal

from kitgen.scenario.model.cards_and_tokens import Face, LayoutName, Side
from kitgen.scenario.model.record import OnlyIf, Pictured, Record, record
from kitgen.scenario.model.spreadsheet_keys import FromSheet
from kitgen.scenario.model.values import (
    NO_COLOUR,
    NO_FILE,
    NO_ICON,
    NO_NAME,
    NO_TEXT,
    ONE,
    Amount,
    Colour,
    FileName,
    Icon,
    Length,
    Text,
    Verbatim,
)


@record
class Area(Record):
    """A titled part of a mat or sheet: a place for pieces, boxes to fill in, or a table."""

    title: Annotated[Text, "Its heading."] = NO_TEXT
    text: Annotated[Text, "Words under the heading."] = NO_TEXT
    icon: Annotated[Icon, "An icon beside the heading."] = NO_ICON
    colour: Annotated[Colour, "A colour from the theme's palette, or '#rrggbb'."] = NO_COLOUR
    grid: Annotated[Text, "Boxes to fill in: 10 in a row, or 6x4 for columns and rows."] = NO_TEXT
    labels: Annotated[tuple[Text, ...], "What is printed in the boxes, in reading order."] = ()
    table: Annotated[Text, "A table's id; or its rows, with | between the cells."] = NO_TEXT
    wide: Annotated[bool, "Whether it has a row to itself."] = False
    only_if: OnlyIf = ONE


@record
class GeneralComponent(Pictured, FromSheet):
    """What flat components and dice have in common."""

    text: Annotated[Text, "Words that are printed on it."] = NO_TEXT
    count: Annotated[Amount, "How many to print of the whole set; 0 leaves it out."] = ONE
    faces: Annotated[tuple[Face, ...], "Its designs, all of one shape and size."] = ()
    layout: LayoutName = NO_NAME
    stock: Annotated[Literal["paper", "card", "transparency"] | None, "What to print it on."] = None
    only_if: OnlyIf = ONE


@record
class FlatComponent(GeneralComponent):
    """A mat, a sheet to write on, a set of tiles, a board, or any other flat piece."""

    kind: Annotated[Literal["mat", "sheet", "tile", "board", "piece"], "What it is."]
    size: Annotated[Text, "Such as 180x120mm, 2in, page, half-page or quarter-page."] = NO_TEXT
    orientation: Annotated[Literal["portrait", "landscape"] | None, "Which way it lies."] = None
    shape: Annotated[
        Literal["rectangle", "square", "round", "hex", "triangle", "diamond", "octagon"],
        "The shape that is cut.",
    ] = "rectangle"
    top: Annotated[Literal["flat", "pointy"], "Which way a hex stands."] = "flat"
    radius: Annotated[Length, "The size of a rectangle's round corners."] = Length()
    outline: Annotated[Verbatim, "A cut of your own: corners as x,y pairs, or an SVG path."] = (
        Verbatim()
    )
    split: Annotated[bool | None, "Whether it may be spread over pages; a board may."] = None
    picture: Annotated[FileName, "A picture that covers it."] = NO_FILE
    areas: Annotated[tuple[Area, ...], "Titled parts, for the built-in layouts."] = ()
    back: Annotated[Side | None, "A second side, common to all its faces."] = None


@record
class Die(GeneralComponent):
    """A die to fold up, or stickers for a blank one."""

    kind: Annotated[Literal["die"], "A die."]
    sides: Annotated[int | None, "4, 6, 8, 10, 12 or 20; by default as many as its faces."] = None
    size: Annotated[Length, "Its height, as it lies on the table."] = Length()
    form: Annotated[Literal["net", "stickers"], "A shape to fold and glue, or stickers."] = "net"


AnyComponent = FlatComponent | Die
