"""The kinds of single value in a scenario. A key's type, never YAML's guess, picks the kind."""

from dataclasses import field
from typing import Self

from kitgen import units
from kitgen.frozen import frozen_value
from kitgen.problems import NOWHERE, Location


class Text(str):
    """Printed text, with markup and `{{ param }}`. It remembers where it was written."""

    __slots__ = ("at",)
    at: Location

    def __new__(cls, value: str = "", at: Location = NOWHERE) -> Self:
        text = str.__new__(cls, value)
        text.at = at
        return text


class Verbatim(Text):
    """Text in which `{{ }}` is no param: a spreadsheet's cell, or a layout's template."""

    __slots__ = ()


class Id(Verbatim):
    """A snake_case name, where it is defined."""

    __slots__ = ()


class Name(Verbatim):
    """A mention of something defined elsewhere, such as `events` or `events.joker`."""

    __slots__ = ()


class Formula(Verbatim):
    """An expression that is worked out during play."""

    __slots__ = ()


class Amount(Formula):
    """An expression of params and variants, with no dice: it is known before play."""

    __slots__ = ()


class Icon(Verbatim):
    """The name of an icon: a bundled one, or the theme's own."""

    __slots__ = ()


class Colour(Verbatim):
    """`#rgb`, `#rrggbb`, or a name from the theme's palette."""

    __slots__ = ()


class FileName(Verbatim):
    """A file in the scenario's folder."""

    __slots__ = ()


class Length(Text):
    """A length such as `38mm`, `3/4in` or `{{ hex_size }}mm`."""

    __slots__ = ()

    @property
    def mm(self) -> float:
        return units.length_mm(self)


class Size(Text):
    """A card size by name, a width and height such as `63x88mm`, or one length for both."""

    __slots__ = ()

    @property
    def mm(self) -> tuple[float, float]:
        return units.size_mm(self)


class DoubleZero(int):
    """An end of a span that was written `00`: 100 as in `51-00`, or else 0."""

    __slots__ = ()


@frozen_value
class Span:
    """Some whole numbers, as (low, high) ranges. None is an open end."""

    ranges: tuple[tuple[int | None, int | None], ...] = ()
    at: Location = field(default=NOWHERE, compare=False, repr=False)

    def __contains__(self, number: int) -> bool:
        return any(
            (low is None or low <= number) and (high is None or number <= high)
            for low, high in self.ranges
        )

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def __str__(self) -> str:
        """As a file would have it."""
        parts = [_range_as_written(low, high) for low, high in self.ranges]
        return parts[0] if len(parts) == 1 else f"[{', '.join(parts)}]"


def _range_as_written(low: int | None, high: int | None) -> str:
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low}+"
    return f"{low}" if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


@frozen_value
class Range:
    """One range with both ends, each a number or a param."""

    low: Amount
    high: Amount
    at: Location = field(default=NOWHERE, compare=False, repr=False)


@frozen_value
class Weights:
    """How likely some answers are, as whole numbers in proportion."""

    weights: tuple[tuple[int, int], ...]  # (answer, weight)
    at: Location = field(default=NOWHERE, compare=False, repr=False)


NO_TEXT = Text()
NO_NAME = Name()
NO_ICON = Icon()
NO_COLOUR = Colour()
NO_FILE = FileName()
NO_SPAN = Span()
ONE = Amount("1")
POKER = Size("poker")
