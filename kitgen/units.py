"""Lengths and sizes as people write them. Inside kitgen, all are millimetres."""

import re
from collections.abc import Mapping

from kitgen import limits
from kitgen.problems import suggest

INCH = 25.4
POINT = INCH / 72

CARD_SIZES = {
    "poker": (63.5, 88.9),
    "trading": (63.0, 88.0),
    "bridge": (57.15, 88.9),
    "square": (70.0, 70.0),
    "mini-us": (41.0, 63.0),
    "mini-euro": (44.0, 68.0),
    "tarot": (70.0, 120.0),
}

_UNITS = {"mm": 1.0, "cm": 10.0, "pt": POINT, "ft": 12 * INCH} | dict.fromkeys(
    ("in", "inch", "inches", '"', "″", "”"), INCH
)
_FRACTIONS = {"¼": " 1/4", "½": " 1/2", "¾": " 3/4", "⅛": " 1/8", "⅜": " 3/8", "⅝": " 5/8"}
_TYPOGRAPHY = str.maketrans(_FRACTIONS | {"⅞": " 7/8", "−": "-", "–": "-"})
# A comma before three digits could be a decimal point or mark thousands, so it is refused.
_LENGTH = re.compile(
    r"(?P<minus>-?)(?:(?P<whole>[0-9]{1,9}) (?=[0-9]+/))?"
    r"(?P<number>[0-9]{1,9}(?:\.[0-9]{1,20}|,[0-9]{1,2})?|\.[0-9]{1,20})"
    r"(?: ?/ ?(?P<divisor>[1-9][0-9]{0,5}))? ?(?P<unit>[a-z\"″”]*)"
)


class TooLongError(ValueError):
    """A length past the limit."""


def length_mm(text: str, default_unit: str = "mm") -> float:
    """Read `38mm`, `1.5in` or `3/4in`. Raises ValueError, with the cure."""
    match = _match(text)
    if not match or (unit := match["unit"] or default_unit) not in _UNITS:
        raise ValueError(f"'{text}' is not a length. Write it like 38mm, 1.5in or 3/4in.")
    number = float(match["number"].replace(",", ".")) / int(match["divisor"] or 1)
    length = (int(match["whole"] or 0) + number) * _UNITS[unit]
    if length > limits.LENGTH_MM:
        raise TooLongError(f"'{text}' is too long. The most is {limits.LENGTH_MM}mm.")
    return -length if match["minus"] else length


def size_mm(
    text: str, named: Mapping[str, tuple[float, float]] = CARD_SIZES
) -> tuple[float, float]:
    """Read a name, `63x88mm`, or one length for a square. Raises ValueError, with the cure."""
    name = "-".join(text.lower().replace("_", " ").split())
    if name in named:
        return named[name]
    sides = re.split("[x×]", text.lower())
    if len(sides) > 2 or not re.match(r"\s*[-.0-9]", text.translate(_TYPOGRAPHY)):
        raise ValueError(
            f"'{text}' is not a size. {suggest(name, named)} Or write it like 63x88mm."
        )
    last = _match(sides[-1])
    unit = last["unit"] if last and last["unit"] in _UNITS else "mm"
    width, height = length_mm(sides[0], unit), length_mm(sides[-1], unit)
    if min(width, height) <= 0:
        raise ValueError(f"'{text}' is not a size. Both sides must be more than 0.")
    return width, height


def _match(text: str) -> re.Match[str] | None:
    return _LENGTH.fullmatch(" ".join(text.translate(_TYPOGRAPHY).lower().split()))
