"""Every result that a table's dice can give must have exactly one row."""

from collections.abc import Iterator, Sequence
from math import inf

from kitgen import markup
from kitgen.problems import Problem
from kitgen.rules.edition import Edition
from kitgen.rules.roll_chances import outcomes
from kitgen.rules.spans import outside, stretches
from kitgen.scenario.model.rule_sections import Row, Table
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.number_parsing import runs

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
    in_order = sorted(
        (low, high, index) for index, row in enumerate(rows) for low, high in stretches(row.result)
    )
    reach, furthest = -inf, None
    for low, high, index in in_order:
        if furthest is not None and furthest != index and low <= reach:
            first, second = rows[min(furthest, index)], rows[max(furthest, index)]
            message = (
                f"This row and '{markup.plain(first.title)}', on line {first.at.line}, both have "
                f"{_in_words(low, min(high, reach))}. Give each result to one row."
            )
            yield Problem("table-overlap", message, second.result.at)
        if high > reach:
            reach, furthest = high, index


def _gaps(table: Table, results: Sequence[int]) -> Iterator[Problem]:
    kept = list(outside(results, [table.reroll]))
    if not kept:
        message = (
            f"Every result of {table.dice} is rolled again, so the roll would never end. "
            "Take some out of 'reroll'."
        )
        yield Problem("bad-value", message, table.reroll.at)
    elif missing := list(outside(kept, (row.result for row in table.rows))):
        gaps = [_in_words(low, high) for low, high in runs(missing)]
        told = ", ".join(gaps[:_MOST_GAPS_TOLD]) + (" and more" if gaps[_MOST_GAPS_TOLD:] else "")
        message = (
            f"The table '{table.id}' has no row for {told}, which {table.dice} can give. "
            "Add a row, widen one, or use 'reroll'."
        )
        yield Problem("table-gap", message, table.at)


def _in_words(low: float, high: float) -> str:
    if low == -inf:
        return f"{high} or less"
    if high == inf:
        return f"{low} or more"
    return f"{low}" if low == high else f"{low} to {high}"
