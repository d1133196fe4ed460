"""Play aids: rulers, templates, slips, tallies, signs and the round track."""

from collections.abc import Mapping
from typing import Annotated, Literal

from kitgen.scenario.model.record import OnlyIf, Pictured, Record, no_entries, record
from kitgen.scenario.model.values import (
    NO_NAME,
    NO_TEXT,
    ONE,
    Amount,
    Length,
    Name,
    Size,
    Text,
)


@record
class Aid(Pictured):
    text: Annotated[Text, "A line printed on it."] = NO_TEXT
    count: Annotated[Amount, "How many to print."] = ONE
    only_if: OnlyIf = ONE


@record
class Ruler(Aid):
    """A ruler or measuring stick. One too long for a sheet comes in parts that join."""

    kind: Annotated[Literal["ruler"], "A ruler."]
    length: Annotated[Length, "Its length; it is marked in the same unit."]
    ticks: Annotated[bool, "Whether it has a scale; without one it is a plain stick."] = True


@record
class Gauge(Aid):
    """Measures a real board's hex or square, to find the size to print."""

    kind: Annotated[Literal["gauge"], "A gauge."]
    length: Annotated[Length, "The most that it measures."] = Length("60mm")


@record
class Scatter(Aid):
    """A disc that turns a die roll into a direction."""

    kind: Annotated[Literal["scatter"], "A scatter or direction template."]
    directions: Annotated[int, "The sides of the die that drives it."] = 12
    size: Annotated[Length, "Its diameter."] = Length("60mm")


@record
class Blank(Record):
    """Lines to write on."""

    label: Annotated[Text, "What to write."]
    count: Annotated[Amount, "How many lines; more than one are numbered."] = ONE
    only_if: OnlyIf = ONE


@record
class Slip(Aid):
    """A secret note that folds shut."""

    kind: Annotated[Literal["slip"], "A secret slip."]
    blanks: Annotated[tuple[Blank, ...], "What is written inside."] = ()


@record
class Tally(Aid):
    """Numbered boxes to tick off."""

    kind: Annotated[Literal["tally"], "A tally."]
    boxes: Annotated[Amount, "How many boxes."]
    labels: Annotated[Mapping[int, Text], "Words for some of the boxes."] = no_entries()


@record
class Sign(Aid):
    """A tent that stands on the table and reads from both sides."""

    kind: Annotated[Literal["sign"], "A sign."]
    deck: Annotated[Name, "Prints a sign to match each card of this deck."] = NO_NAME
    size: Annotated[Size, "The size of one face."] = Size("60x35mm")


@record
class RoundTrack(Aid):
    """A track with a space for each of the scenario's rounds."""

    kind: Annotated[Literal["rounds"], "The round track."]
    labels: Annotated[Mapping[int, Text], "What happens in some of the rounds."] = no_entries()


AnyAid = Ruler | Gauge | Scatter | Slip | Tally | Sign | RoundTrack
