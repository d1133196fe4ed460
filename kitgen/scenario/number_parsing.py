"""Parses whole numbers, spans such as `1-3`, and ranges, as people type them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from kitgen import limits
from kitgen.problems import NOWHERE, KitError, Location, Problem, bad_value, quote
from kitgen.scenario.model.values import Amount, DoubleZero, Range, Span

# What word processors put in place of a hyphen or a space.
_TYPOGRAPHY = str.maketrans("‐‑‒–—−﹣－\xa0\u2009\u202f", "--------   ")
_NUMBER = r"([-+]?[0-9]+)"
_BETWEEN = re.compile(rf"{_NUMBER} ?(?:-|to) ?{_NUMBER}")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|or (?:more|higher|above))")
_OR_LESS = re.compile(rf"{_NUMBER} ?or (?:less|fewer|lower|below)")
_WHOLE = re.compile(_NUMBER)


def with_plain_dashes(text: str) -> str:
    return text.translate(_TYPOGRAPHY)


def whole_number(text: str, at: Location) -> int:
    plain = with_plain_dashes(text).strip()
    if not _WHOLE.fullmatch(plain):
        raise bad_value(f"{quote(text)} is not a whole number. Write it in digits, like 3.", at)
    digits = plain.lstrip("+-").lstrip("0") or "0"
    if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
        message = f"{quote(text)} is too big. Numbers go up to {limits.NUMBER:,} either side of 0."
        raise KitError(Problem("too-big", message, at))
    return -int(digits) if plain[0] == "-" else int(digits)


def span(text: str, at: Location) -> Span:
    """Reads `4`, `1-3`, `-2 to 2`, `5+`, `2 or less`, or several with commas between."""
    parts = with_plain_dashes(text).lower().split(",")
    return Span(tuple(_ends(" ".join(part.split()), text, at) for part in parts), at)


def span_or_none(text: str) -> Span | None:
    try:
        return span(text, NOWHERE)
    except KitError:
        return None


def _ends(part: str, text: str, at: Location) -> tuple[int | None, int | None]:
    if part == "00":
        return DoubleZero(0), DoubleZero(0)
    if _WHOLE.fullmatch(part):
        return whole_number(part, at), whole_number(part, at)
    if match := _BETWEEN.fullmatch(part):
        if match[2] == "00" and 0 < (low := whole_number(match[1], at)) <= 100:
            return low, DoubleZero(100)
        return _in_order(match[1], match[2], at)
    if match := _OR_MORE.fullmatch(part):
        return whole_number(match[1], at), None
    if match := _OR_LESS.fullmatch(part):
        return None, whole_number(match[1], at)
    raise bad_value(
        f"{quote(text)} is not a span. Write it like 4, 1-3, -2 to 2, 5+ or 2 or less.", at
    )


def refuse_hundreds(span: Span) -> None:
    """Raises KitError for `51-00`, which only percentile dice can mean."""
    for low, high in span.ranges:
        if isinstance(high, DoubleZero) and high:
            message = f"{low}-00 runs backwards. 00 is 100 only on a d100, so write it in full."
            raise bad_value(message, span.at)


def runs(rising: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The ends of each stretch of numbers that follow one another."""
    for _, group in groupby(enumerate(rising), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield run[0], run[-1]


def number_range(text: str, at: Location) -> Range:
    """Reads `0-4`, `-2 to 2` or `0 to goal`."""
    plain = " ".join(with_plain_dashes(text).split())
    if match := _BETWEEN.fullmatch(plain.lower()):
        low, high = _in_order(match[1], match[2], at)
        return Range(Amount(str(low), at), Amount(str(high), at), at)
    first, to, last = plain.partition(" to ")
    if not to:
        raise bad_value(
            f"{quote(text)} is not a range with both ends. "
            "Write it like 0-4, or with a param like 0 to goal.",
            at,
        )
    return Range(Amount(first, at), Amount(last, at), at)


def _in_order(first: str, last: str, at: Location) -> tuple[int, int]:
    low, high = whole_number(first, at), whole_number(last, at)
    if low > high:
        raise bad_value(f"{low} to {high} runs backwards. Write it as {high} to {low}.", at)
    return low, high
