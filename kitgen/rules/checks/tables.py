"""Every result that a table's dice can give must have exactly one row."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from kitgen import markup
from kitgen.problems import Problem
from kitgen.rules.chances import outcomes
from kitgen.rules.edition import Edition
from kitgen.scenario.model.play import Row, Table
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Span
from kitgen.scenario.numbers import runs

_MOST_GAPS_TOLD = 8


def check_overlaps(scenario: Scenario) -> Iterator[Problem]:
    for table in scenario.tables.values():
        yield from _overlaps(table.rows)


def check_gaps(edition: Edition) -> Iterator[Problem]:
    """Dice that read the state of play are left to the engine."""
    for name, table in edition.scenario.tables.items():
        if name not in edition.scenario.unread and (results := outcomes(table.dice, edition)):
            yield from _gaps(table, sorted(results))


def _overlaps(rows: Sequence[Row]) -> Iterator[Problem]:
    stretches = sorted(
        (low, high, index) for index, row in enumerate(rows) for low, high in _stretches(row.result)
    )
    reach, furthest = -inf, None
    for low, high, index in stretches:
        if furthest is not None and furthest != index and low <= reach:
            first, second = rows[min(furthest, index)], rows[max(furthest, index)]
            message = (
                f"This row and '{markup.plain(first.title)}', on line {first.at.line}, both have "
                f"{_told(low, min(high, reach))}. Give each result to one row."
            )
            yield Problem("table-overlap", message, second.result.at)
        if high > reach:
            reach, furthest = high, index


def _gaps(table: Table, results: Sequence[int]) -> Iterator[Problem]:
    kept = list(_outside(results, [table.reroll]))
    if not kept:
        message = (
            f"Every result of {table.dice} is rolled again, so the roll would never end. "
            "Take some out of 'reroll'."
        )
        yield Problem("bad-value", message, table.reroll.at)
    elif missing := list(_outside(kept, (row.result for row in table.rows))):
        gaps = [_told(low, high) for low, high in runs(missing)]
        told = ", ".join(gaps[:_MOST_GAPS_TOLD]) + (" and more" if gaps[_MOST_GAPS_TOLD:] else "")
        message = (
            f"The table '{table.id}' has no row for {told}, which {table.dice} can give. "
            "Add a row, widen one, or use 'reroll'."
        )
        yield Problem("table-gap", message, table.at)


def _outside(rising: Sequence[int], spans: Iterable[Span]) -> Iterator[int]:
    """The numbers that are in none of the spans, found in one sweep."""
    waiting = sorted((stretch for span in spans for stretch in _stretches(span)), reverse=True)
    reach = -inf
    for number in rising:
        while waiting and waiting[-1][0] <= number:
            reach = max(reach, waiting.pop()[1])
        if number > reach:
            yield number


def _stretches(span: Span) -> Iterator[tuple[float, float]]:
    for low, high in span.ranges:
        yield -inf if low is None else low, inf if high is None else high


def _told(low: float, high: float) -> str:
    if low == -inf:
        return f"{high} or less"
    if high == inf:
        return f"{low} or more"
    return f"{low}" if low == high else f"{low} to {high}"
