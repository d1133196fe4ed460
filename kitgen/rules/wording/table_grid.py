"""A table as a grid of cells, for a card, a layout or the reference."""

from dataclasses import replace
from typing import NamedTuple

from kitgen import markup
from kitgen.rules.edition import Edition
from kitgen.rules.roll_chances import row_chances
from kitgen.rules.wording import as_text, word_chance, word_span
from kitgen.rules.wording.step_lists import word_dice, word_entry
from kitgen.scenario.model.rule_sections import Row, Table
from kitgen.words import Words

Cells = tuple[str, ...]


class TableGrid(NamedTuple):
    """Rows of equal length. The first is the headings, and the first cell of each names it."""

    rows: tuple[Cells, ...]

    @property
    def columns(self) -> list[Cells]:
        return list(zip(*self.rows, strict=True))


def grid_of(table: Table, edition: Edition, words: Words) -> TableGrid:
    """A column that no row uses is left out, as are chances that are all the same."""
    chances = row_chances(table, edition) or {}
    uneven = len(set(chances.values())) > 1
    count = len(table.headings)
    rows = [
        (
            word_span(row.result, words),
            " ".join(filter(None, (row.icon and f":{row.icon}:", row.title))),
            *(*row.cells, *[""] * count)[:count],
            _effect(row, edition, words),
            word_chance(chances[row.id], words) if uneven else "",
        )
        for row in table.rows
    ]
    if table.reroll:
        again = words("cards.roll_again")
        rows.append((word_span(table.reroll, words), "", *[""] * count, again, ""))
    dice = word_dice(table.dice, edition, words)
    headings = dice, words("grid.title"), *table.headings, words("grid.text"), words("grid.chance")
    used = [n for n in range(len(headings)) if 2 <= n < count + 2 or any(row[n] for row in rows)]
    return TableGrid(tuple(tuple(row[n] for n in used or [0]) for row in (headings, *rows)))


def _effect(row: Row, edition: Edition, words: Words) -> str:
    own = row if row.own_text is None else replace(row, text=row.own_text)
    lines = as_text(word_entry(own, edition, words)), row.flavour and markup.italic(row.flavour)
    return "\n".join(filter(None, lines))


def written_grid(text: str) -> TableGrid:
    """Reads a line for each row, with | between its cells. Raises ValueError, with the cure."""
    lines = [line.strip() for line in text.splitlines() if line.strip(" |-:") or "-" not in line]
    lines = [line for line in lines if line]
    framed = all(line.startswith("|") and line.endswith("|") for line in lines)  # As in Markdown.
    rows = [tuple(map(str.strip, (line[1:-1] if framed else line).split("|"))) for line in lines]
    if not rows:
        raise ValueError("It has no rows. Write a line of headings, and then a line for each row.")
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"It has {len(rows[0])} headings, but the row '{line[:40]}' has {len(row)} "
                "cells. Put | between all the cells, even empty ones."
            )
    return TableGrid(tuple(rows))
