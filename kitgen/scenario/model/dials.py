"""Event dials."""

from typing import Annotated, Literal

from kitgen.scenario.model.record import Pictured, Record, Rule, record
from kitgen.scenario.model.values import (
    NO_COLOUR,
    NO_TEXT,
    Colour,
    Id,
    Length,
    Size,
    Span,
    Text,
)

Symbol = Literal["circle", "triangle", "square", "diamond", "star", "hexagon", "cross", "wedge"]


@record
class Effect(Record):
    id: Annotated[Id, "Its name in odds and expressions."] = Id()
    slots: Annotated[Span, "The slots on which it shows, such as [1-5, 10-12]."]
    title: Annotated[Text, "The printed name."] = NO_TEXT
    text: Annotated[Text, "The rule that holds while it shows."] = NO_TEXT
    colour: Annotated[Colour, "Its colour on the dial."] = NO_COLOUR
    symbol: Annotated[Symbol | None, "Its shape on the dial, so that it reads in grey."] = None


@record
class Dial(Pictured):
    """A disc that turns under a cover, with its flat strip and its event card."""

    slots: Annotated[int, "How many slots it has. It starts on slot 1."]
    at_end: Annotated[Literal["stop", "wrap"], "What happens past the last slot."] = "stop"
    effects: Annotated[tuple[Effect, ...], "What its slots show."] = ()
    story: Annotated[Text, "The back of its event card."] = NO_TEXT
    rules: Annotated[tuple[Rule, ...], "Set-up and standing rules, each with a check mark."] = ()
    text: Annotated[Text, "When it turns, beside an hourglass."] = NO_TEXT
    victory: Annotated[Text, "Any change to victory, beside a trophy."] = NO_TEXT
    size: Annotated[Length, "The disc's diameter; by default, what its slots need."] = Length()
    hole: Annotated[Length, "The diameter of the fastener's hole."] = Length("3.5mm")
    card_size: Annotated[Size, "The size of its event card."] = Size("tarot")
