"""Numbers, spans and chances."""

from typing import TYPE_CHECKING

from kitgen.scenario.model.values import Span
from kitgen.words import Words

if TYPE_CHECKING:
    from fractions import Fraction


def word_number(number: int, words: Words) -> str:
    return words("steps.negative", amount=-number) if number < 0 else str(number)


def word_decimal(number: float, words: Words) -> str:
    """A number, to one place at most."""
    rounded = round(number, 1)
    digits = f"{abs(rounded):.10g}".replace(".", words("steps.decimal_point"))
    return words("steps.negative", amount=digits) if rounded < 0 else digits


def word_span(span: Span, words: Words) -> str:
    """`2–7`, `11+`, `2 or less` or `1–5, 10–12`."""
    return words("common.comma").join(word_range(low, high, words) for low, high in span.ranges)


def word_range(low: int | None, high: int | None, words: Words) -> str:
    first, last = (word_number(end or 0, words) for end in (low, high))
    if low is None:
        return words("steps.span_any" if high is None else "steps.span_down", high=last)
    if high is None:
        return words("steps.span_up", low=first)
    if low == high:
        return first
    return words("steps.span_to" if low < 0 else "steps.span", low=first, high=last)


def word_chance(chance: "Fraction | float", words: Words) -> str:
    """A percentage. Only what can't happen is 0%, and only what must is 100%."""
    from fractions import Fraction  # Slow to import, and a deck has no chances.

    percent = Fraction(chance) * 100
    if 0 < percent < Fraction(1, 10):
        return words("steps.under", chance=_percentage(1, words))
    if Fraction(999, 10) < percent < 100:
        return words("steps.over", chance=_percentage(999, words))
    half = Fraction(1, 2)
    tenths = int(percent + half) * 10 if 1 <= percent <= 99 else int(percent * 10 + half)
    return _percentage(tenths, words)


def _percentage(tenths: int, words: Words) -> str:
    return words("steps.percent", number=word_decimal(tenths / 10, words))
