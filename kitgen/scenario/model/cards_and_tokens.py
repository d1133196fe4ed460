"""Decks, markers, counters and unit cards: the pieces that layouts draw."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from kitgen.problems import Problem
from kitgen.scenario.model.record import (
    Named,
    OnlyIf,
    PerSide,
    Pictured,
    Record,
    Rule,
    no_entries,
    record,
)
from kitgen.scenario.model.spreadsheet_keys import FromSheet
from kitgen.scenario.model.steps import Steps
from kitgen.scenario.model.values import (
    NO_COLOUR,
    NO_FILE,
    NO_ICON,
    NO_NAME,
    NO_TEXT,
    ONE,
    POKER,
    Amount,
    Colour,
    FileName,
    Icon,
    Id,
    Name,
    Size,
    Text,
)

Copies = Annotated[Amount, "How many to print; 0 leaves it out."]
Flavour = Annotated[Text, "Words that are no rule, set in italics."]
Picture = Annotated[
    FileName, "A picture's file, such as a PNG, JPEG or SVG, shown in place of the icon."
]
LayoutName = Annotated[Name, "The layout that draws the front."]
TokenShape = Annotated[Literal["square", "round", "hex"], "The shape that is cut."]
TokenSize = Annotated[Size, "The width, such as 25mm or 3/4in, or width and height."]
CardSize = Annotated[Size, "A card size, such as poker, tarot or 63x88mm."]


@record
class Side(Record):
    """What one side of a card or counter shows."""

    title: Annotated[Text, "The printed name."] = NO_TEXT
    text: Annotated[Text, "Its rules text."] = NO_TEXT
    flavour: Flavour = NO_TEXT
    icon: Annotated[Icon, "An icon; `kitgen icons WORD` finds one."] = NO_ICON
    picture: Picture = NO_FILE
    colour: Annotated[Colour, "A colour from the theme's palette, or '#rrggbb'."] = NO_COLOUR
    layout: Annotated[Name, "The layout that draws it."] = NO_NAME
    fields: Annotated[Mapping[Text, Text], "More values, by their labels."] = no_entries()


@record
class Face(Side):
    """One design of a set, and how many there are of it."""

    id: Annotated[Id, "Its name in odds and steps. By default it is made from the title."] = Id()
    count: Copies = ONE
    back: Annotated[Side | None, "A back of its own, in place of the common one."] = None
    # The rest of its spreadsheet row, by the headers as written, for layouts that ask by name.
    cells: Mapping[Text, Text] = no_entries()


@record
class Card(Face):
    rank: Annotated[tuple[Text, ...], "A playing-card rank, or one for each copy."] = ()
    aside: Annotated[bool, "Whether it starts outside the deck."] = False
    spread: Annotated[bool, "Whether its copies start spread evenly through the deck."] = False
    within: Annotated[Text, "Where its copies start, such as `bottom 5` or `top 10`."] = NO_TEXT
    value: Annotated[int | None, "What its deck's name stands for, once it is drawn."] = None
    do: Annotated[Steps, "Steps to run when it is drawn or played."] = ()


@record
class CardSet(Pictured, FromSheet):
    """What decks and markers have in common: they play alike."""

    text: Annotated[Text, "A line about it, for the reference."] = NO_TEXT
    when_empty: Annotated[Literal["reshuffle", "skip"] | None, "What an empty draw does."] = None
    order: Annotated[Literal["shuffled", "fixed"], "With fixed, drawn as written."] = "shuffled"
    print: Annotated[bool, "With false, the host game supplies it, and none is printed."] = True
    layout: LayoutName = NO_NAME
    back: Annotated[Side, "The common back; by default its title, icon and colour."] = Side()

    @property
    def contents(self) -> tuple[Card, ...]:
        raise NotImplementedError

    @property
    def is_bag(self) -> bool:
        return False

    @property
    def has_values(self) -> bool:
        return any(card.value is not None for card in self.contents)


@record
class Deck(CardSet):
    """A deck of cards with one back."""

    cards: Annotated[tuple[Card, ...], "Its cards."] = ()
    per_side: PerSide = False
    size: CardSize = POKER
    numbered: Annotated[bool, "Whether each card shows its number, as in 12/54."] = False
    suit: Annotated[
        Literal["spades", "hearts", "diamonds", "clubs"] | None, "The suit beside each rank."
    ] = None
    overflow: Annotated[
        Literal["error", "continue"], "With continue, a card that is too full runs on to another."
    ] = "error"
    # The labels of notes, links and file names, each with the warning to give if it is left off.
    working_columns: Mapping[Text, Problem] = no_entries()
    as_options: bool = False  # The deck is a spreadsheet named on the command line.
    ready_made: tuple[Any, ...] = ()  # In place of `cards`: the pieces of a reprint, drawn already.

    @property
    def contents(self) -> tuple[Card, ...]:
        return self.cards


@record
class Markers(CardSet):
    """A set of markers that lie face down, all with the same back."""

    faces: Annotated[tuple[Card, ...], "What is under them."] = ()
    kind: Annotated[Literal["bag"] | None, "With bag, they are drawn from a bag."] = None
    under: Annotated[Name, "The deck whose cards name their hiding places."] = NO_NAME
    shape: TokenShape = "round"
    size: TokenSize = Size("1in")

    @property
    def contents(self) -> tuple[Card, ...]:
        return self.faces

    @property
    def is_bag(self) -> bool:
        return self.kind == "bag"


@record
class Pile(Named):
    """A hand, a market or any other place that cards are dealt to. It starts empty."""

    of: Annotated[Name, "The deck or markers that it holds some of."]
    when_empty: Annotated[Literal["skip"] | None, "With skip, an empty draw does nothing."] = None
    per_side: PerSide = False


@record
class Counter(Pictured, FromSheet):
    """Face-up tokens or standees: of one design, or of several under `faces`."""

    text: Annotated[Text, "What it means; the reference has it if there is no room."] = NO_TEXT
    flavour: Flavour = NO_TEXT
    picture: Picture = NO_FILE
    count: Copies = ONE
    faces: Annotated[tuple[Face, ...], "Several designs of the same shape and size."] = ()
    shape: TokenShape = "square"
    size: TokenSize = Size("1in")
    numbered: Annotated[bool, "Whether the copies are numbered from 1."] = False
    back: Annotated[Side | None, "A second side."] = None
    form: Annotated[Literal["flat", "standee", "both"], "Counters, standees or both."] = "flat"
    layout: LayoutName = NO_NAME
    only_if: OnlyIf = ONE
    per_side: PerSide = False


@record
class UnitRule(Rule):
    text: Annotated[Text, "The rule."] = NO_TEXT
    stats: Annotated[Mapping[Text, Text], "New values for some of the unit's stats."] = no_entries()


@record
class Unit(Pictured):
    """A stat, behaviour or briefing card."""

    subtitle: Annotated[Text, "A line under the title."] = NO_TEXT
    picture: Picture = NO_FILE
    stats: Annotated[Mapping[Text, Text], "Values by label; a blank is a write-in box."] = (
        no_entries()
    )
    text: Annotated[Text, "A paragraph above the rules."] = NO_TEXT
    flavour: Flavour = NO_TEXT
    rules: Annotated[tuple[UnitRule, ...], "Abilities or priorities."] = ()
    numbered: Annotated[bool, "Whether the rules are numbered, as priorities."] = False
    shows: Annotated[
        Name, "Prints a table, a routine, `round` (its phases) or `variants` (a card for each)."
    ] = NO_NAME
    back: Annotated[Side | None, "A second side."] = None
    count: Copies = ONE
    size: CardSize = POKER
    layout: LayoutName = NO_NAME
    only_if: OnlyIf = ONE
    per_side: PerSide = False
