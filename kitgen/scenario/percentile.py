"""Percentile dice show 100 as `00`, and tables for them are written so."""

import re
from dataclasses import replace

from kitgen.scenario.model.rule_sections import Table
from kitgen.scenario.model.values import DoubleZero, Span


def is_percentile(dice: str) -> bool:
    return bool(re.search(r"(?<!\w)1?d100(?!\w)", dice, re.IGNORECASE))


def with_hundreds(table: Table) -> Table:
    """The table, with 100 for each result that is just `00`."""
    if not is_percentile(table.dice) or any(100 in row.result for row in table.rows):
        return table
    rows = tuple(replace(row, result=with_hundred(row.result, table.dice)) for row in table.rows)
    return replace(table, rows=rows, reroll=with_hundred(table.reroll, table.dice))


def with_hundred(span: Span, dice: str) -> Span:
    """Any sum, such as `d100 - 1`, might really give 0, so there `00` stays as it is."""
    if dice.strip().lower() not in ("d100", "1d100"):
        return span
    ranges = tuple(
        (100, 100) if isinstance(low, DoubleZero) and low == high == 0 else (low, high)
        for low, high in span.ranges
    )
    return replace(span, ranges=ranges)
