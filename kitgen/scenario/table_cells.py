"""The cells of a table that has columns, which also stand in its rows' text, for its list."""

from collections.abc import Iterable
from dataclasses import replace

from kitgen import markup
from kitgen.problems import Problem
from kitgen.scenario.model.rule_sections import Table
from kitgen.scenario.model.values import Text


def text_with_cells(text: str, cells: Iterable[tuple[str, str]]) -> str:
    """A colon after a heading such as `1:2` would read as part of it."""
    lines = (
        f"{markup.bold(heading)} {cell}" if ":" in heading else f"{heading}: {cell}"
        for heading, cell in cells
        if cell
    )
    return "\n".join(filter(None, (text, *lines)))


def with_cells_in_text(table: Table, problems: list[Problem]) -> Table:
    """Does for the rows that are written in the scenario what is done for a spreadsheet's."""
    rows = []
    for row in table.rows:
        if row.own_text is not None or not (row.cells or table.headings):
            rows.append(row)
            continue
        if len(row.cells) != len(table.headings) and (row.cells or not (row.text or row.do)):
            message = (
                f"The table has {len(table.headings)} 'headings', but this row has "
                f"{len(row.cells)} 'cells'. Give one for each heading; an empty one is \"\"."
            )
            problems.append(Problem("bad-value", message, row.at))
        text = text_with_cells(row.text, zip(table.headings, row.cells, strict=False))
        rows.append(
            replace(row, text=Text(text, row.text.at if row.text else row.at), own_text=row.text)
        )
    return replace(table, rows=tuple(rows))
