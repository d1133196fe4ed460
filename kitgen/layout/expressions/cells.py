"""A field as an expression sees it: text that compares and calculates as a number if it is one."""

import operator
import re
from collections.abc import Callable, Sequence
from functools import partialmethod

from kitgen import limits
from kitgen.layout.fields import DrawnIcon, FalseCell, printed
from kitgen.layout.limits import RESULT_CHARACTERS
from kitgen.limits import TooBig

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}(?:[.,][0-9]{1,15})?|\.[0-9]{1,15})")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")  # Any other comma is a decimal one.

OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}


class CellValue(str):
    """Text that prints as typed, but compares as a number where both sides are numbers."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        mine, theirs = number(self), number(other)
        return str.__eq__(self, other) is True if mine is None or theirs is None else mine == theirs

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _ordered(self, holds: Callable[[float, float], bool], other: object) -> bool:
        mine, theirs = number(self), number(other)
        return mine is not None and theirs is not None and holds(mine, theirs)

    __lt__ = partialmethod(_ordered, operator.lt)
    __le__ = partialmethod(_ordered, operator.le)
    __gt__ = partialmethod(_ordered, operator.gt)
    __ge__ = partialmethod(_ordered, operator.ge)


def as_cell(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, FalseCell | DrawnIcon):
        check_length(len(value))
        return CellValue(value)
    return value


def number(value: object) -> float | None:
    if isinstance(value, int | float):
        return value
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip().replace("−", "-")):
        text = text.replace(",", "") if _THOUSANDS.fullmatch(text) else text
        return int(text) if text.lstrip("+-").isdigit() else float(text.replace(",", "."))
    return None


def calculate(sign: str, left: object, right: object) -> object:
    """Arithmetic, in which a blank is 0. Text in quotes times a number repeats the text."""
    if sign == "*" and type(right) is str:
        left, right = right, left
    if sign == "*" and type(left) is str:
        copies = int(operand(right))
        check_length(len(left) * copies)
        return left * copies
    try:
        result = OPERATORS[sign](operand(left), operand(right))
    except ZeroDivisionError:
        raise ValueError("It divides by 0.") from None
    if not abs(result) <= limits.NUMBER:
        raise TooBig(f"A number can be {limits.NUMBER:,} at most.")
    return result


def operand(value: object) -> float:
    found = 0 if value == "" else number(value)
    if found is None:
        raise ValueError(f"'{printed(value)[:40]}' is not a number. To join text, use ~.")
    return found


def joined(texts: Sequence[str], separator: str = "") -> str:
    check_length(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def check_length(characters: int) -> None:
    if characters > RESULT_CHARACTERS:
        raise TooBig(f"A template can make {RESULT_CHARACTERS:,} characters at most.")
