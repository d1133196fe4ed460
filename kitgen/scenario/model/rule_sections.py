"""The sections that play, other than decks, markers and dials."""

from collections.abc import Mapping
from typing import Annotated

from kitgen.scenario.model.record import Named, PerSide, Pictured, Record, no_entries, record
from kitgen.scenario.model.spreadsheet_keys import FromSheet
from kitgen.scenario.model.steps import Steps
from kitgen.scenario.model.values import (
    NO_COLOUR,
    NO_ICON,
    NO_SPAN,
    NO_TEXT,
    Amount,
    Colour,
    Formula,
    Icon,
    Id,
    Name,
    Range,
    Span,
    Text,
    Weights,
)

Labels = Annotated[Mapping[int, Text], "Words for some of the values."]


@record
class Param(Named):
    """A whole number chosen before play."""

    text: Annotated[Text, "What it sets."] = NO_TEXT
    default: Annotated[int, "Its value unless --set or a variant says otherwise."]
    values: Annotated[Range | None, "The values allowed, such as 3-8."] = None


@record
class Variant(Pictured):
    """An option chosen with --variant."""

    text: Annotated[Text, "What it changes."] = NO_TEXT
    set: Annotated[Mapping[Name, int], "The params that it sets."] = no_entries()


@record
class PlayingSide(Named):
    """A player or a team, which has its own of everything that is `per_side`."""

    colour: Annotated[Colour, "The colour of its pieces: from the palette, or '#rrggbb'."] = (
        NO_COLOUR
    )


@record
class Var(Named):
    """A number that the rules remember, which has no piece."""

    start: Annotated[Amount, "Its first value."] = Amount("0")
    per_side: PerSide = False

    @property
    def has_own_title(self) -> bool:
        """Whether it was given one. A title that is made from the id has the id's place."""
        return self.title.at != self.id.at


@record
class Track(Pictured):
    """A printed number track, which stops at its ends."""

    text: Annotated[Text, "A line printed on the track."] = NO_TEXT
    values: Annotated[Range, "Its ends, such as 0-12 or `0 to goal`."]
    start: Annotated[Amount, "Where it starts; by default its lowest value."] = Amount()
    labels: Labels = no_entries()
    print: Annotated[bool, "With false, the host game supplies it, and none is printed."] = True
    per_side: PerSide = False


@record
class Question(Named):
    """A number that comes from the players or the host game."""

    text: Annotated[Text, "The question."] = NO_TEXT
    values: Annotated[Range, "The possible answers, such as 0-2."]
    labels: Labels = no_entries()
    assume: Annotated[Formula | Weights | None, "The answer that odds assume, or weights."] = None
    best_for: Annotated[Text, "The winner, track or var that answers are best for, or `side`."] = (
        NO_TEXT
    )
    per_side: PerSide = False


@record
class Row(Record):
    id: Annotated[Id, "Its name in odds and steps."] = Id()
    result: Annotated[Span, "The results that pick it, such as 2-7 or 11+."]
    title: Annotated[Text, "The printed name."] = NO_TEXT
    text: Annotated[Text, "What happens."] = NO_TEXT
    flavour: Annotated[Text, "Words that are no rule, set in italics."] = NO_TEXT
    icon: Annotated[Icon, "An icon beside it."] = NO_ICON
    cells: Annotated[tuple[Text, ...], "What it has under each of the table's headings."] = ()
    value: Annotated[int | None, "The tile or column that it gives on a spawn chart."] = None
    do: Annotated[Steps, "Steps to run when it is rolled."] = ()
    own_text: Text | None = None  # Its text without the cells, once they are written into that.


@record
class Table(Pictured, FromSheet):
    """A dice table."""

    text: Annotated[Text, "When to roll on it."] = NO_TEXT
    dice: Annotated[Formula, "What is rolled, such as 2d6."]
    reroll: Annotated[Span, "Results that are rolled again, and need no row."] = NO_SPAN
    rows: Annotated[tuple[Row, ...], "Its rows."] = ()
    headings: Annotated[tuple[Text, ...], "The headings of its columns, such as odds."] = ()
    grid: Annotated[bool | None, "Whether it is printed as a grid, or as a list."] = None
    suits_grid: bool = True  # False if its spreadsheet's columns are more like notes on each row.

    @property
    def is_grid(self) -> bool:
        return bool(self.headings) and self.suits_grid if self.grid is None else self.grid


@record
class Routine(Named):
    """Steps used in several places."""

    when: Annotated[Text, "When players use it; it is then printed as a box of its own."] = NO_TEXT
    do: Annotated[Steps, "Its steps."]


@record
class Ending(Named):
    """A way for the game to end."""

    text: Annotated[Text, "How it comes about."] = NO_TEXT
    winner: Annotated[Text, "Who wins."] = NO_TEXT


@record
class Requirement(Record):
    that: Annotated[Amount, "What must hold before set-up."]
    text: Annotated[Text, "What to tell the user if it doesn't."] = NO_TEXT


@record
class Phase(Record):
    phase: Annotated[Text, "The phase's name."]
    do: Annotated[Steps, "Its steps."] = ()
