"""Which numbers lie in a span, such as a row's results, and which lie outside it."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from kitgen.scenario.model.values import Span


def stretches(span: Span) -> Iterator[tuple[float, float]]:
    """Its ranges, with infinity for an open end."""
    for low, high in span.ranges:
        yield -inf if low is None else low, inf if high is None else high


def overlap(span: Span, intervals: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The parts of the intervals that are in the span."""
    for low, high in span.ranges:
        for first, last in intervals:
            first = first if low is None else max(first, low)
            last = last if high is None else min(last, high)
            if first <= last:
                yield first, last


def lies_in(ends: tuple[int, int], span: Span) -> bool | None:
    """Whether all these numbers are in the span, or none is. None if only some are."""
    parts, first_missed = sorted(overlap(span, [ends])), ends[0]
    for first, last in parts:
        if first <= first_missed:
            first_missed = max(first_missed, last + 1)
    if first_missed > ends[1]:
        return True
    return None if parts else False


def outside(rising: Sequence[int], spans: Iterable[Span]) -> Iterator[int]:
    """The numbers that are in none of the spans, found in one sweep."""
    waiting = sorted((stretch for span in spans for stretch in stretches(span)), reverse=True)
    reach = -inf
    for number in rising:
        while waiting and waiting[-1][0] <= number:
            reach = max(reach, waiting.pop()[1])
        if number > reach:
            yield number
