"""The filters that a layout's expressions can use, such as `upper` and `split`."""

import re
from collections.abc import Callable
from typing import Any

from kitgen import markup
from kitgen.layout.expressions.cells import CellValue, check_length, joined, number, operand
from kitgen.layout.fields import printed
from kitgen.layout.limits import COPIES
from kitgen.limits import TooBig

_WORD = r"\w+(?:['’]\w+)*"
_ICON = r"(:[a-z0-9-]{1,60}:)"


def _recased(change: Callable[[str], str]) -> Callable[[object], str]:
    """A change of case that spares icons, whose names must stay in lower case."""

    def recase(value: object) -> str:
        parts = re.split(_ICON, printed(value))
        return joined([part if _is_icon(part) else change(part) for part in parts])

    return recase


def _title_case(text: str) -> str:
    """Each word with a capital. Python's own would give It'S and 2D6."""
    return re.sub(_WORD, lambda word: word[0].capitalize(), text)


def _is_icon(text: str) -> bool:
    return bool(re.fullmatch(_ICON, text)) and markup.parse(text)[0].icon


def _split(value: object, separator: object = ",") -> tuple[str, ...]:
    check_length(len(text := printed(value)))
    parts = text.split(printed(separator)) if separator else text
    if len(parts) > COPIES:
        raise TooBig(f"A list can have {COPIES} items.")
    return tuple(CellValue(part.strip()) for part in parts if part.strip())


def _replace(value: object, old: object, new: object) -> object:
    check_length(len(text := printed(value)))
    return _like(value, joined(text.split(printed(old)), printed(new)) if old else text)


def _like(value: object, part: object) -> object:
    """What is taken from a cell is a cell too, or `* 2` would repeat it and not double it."""
    return CellValue(part) if isinstance(value, CellValue) else part


def _items(value: object) -> Any:
    return value if isinstance(value, tuple) else printed(value)


def _round(value: object, places: object = 0) -> float:
    """Halves go away from 0, as in a spreadsheet. Python's own go to the even number."""
    from decimal import ROUND_HALF_UP, Decimal

    unit = Decimal(10) ** -max(0, min(4, int(operand(places))))
    return float(Decimal(str(operand(value))).quantize(unit, ROUND_HALF_UP)) or 0


FILTERS: dict[str, Callable[..., object]] = {
    "upper": _recased(str.upper),
    "lower": _recased(str.lower),
    "title": _recased(_title_case),
    "trim": lambda value: CellValue(printed(value).strip()),
    "replace": _replace,
    "split": _split,
    "join": lambda value, separator="": joined([*map(printed, _items(value))], printed(separator)),
    "first": lambda value: _like(value, next(iter(_items(value)), "")),
    "last": lambda value: _like(value, next(reversed(_items(value)), "")),
    "length": lambda value: len(_items(value)),
    "default": lambda value, fallback="": fallback if value == "" else value,
    "int": lambda value: int(number(value) or 0),
    "abs": lambda value: abs(operand(value)),
    "round": _round,
}
