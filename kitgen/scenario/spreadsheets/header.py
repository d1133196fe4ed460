"""Finds the header row, which may lie under a title or some notes."""

from collections.abc import Sequence

from kitgen.scenario.spreadsheets.grid import Choices, Line
from kitgen.scenario.spreadsheets.names import folded, meaning

ROWS_SEARCHED = 30


def find_header(lines: Sequence[Line], choices: Choices) -> tuple[int, int]:
    """The header's index among the lines, and how many known columns it names."""
    top = lines[:ROWS_SEARCHED]
    widths = [sum(map(bool, line.cells)) for line in top]
    usual = sorted(widths)[len(widths) // 2]
    chosen = {folded(name) or name for name in (choices.title, choices.text, choices.count) if name}
    # The first row that is as full as most can only be the header, or lie under it.
    first_full = next(index for index, width in enumerate(widths) if width >= usual)
    scores = [
        _known(line, chosen) if width > 1 or usual == 1 else 0
        for line, width in zip(top, widths, strict=True)
    ]
    # Further down, one known word is more likely a card's than a header's.
    scores = [
        score if index <= first_full or score > 1 else 0 for index, score in enumerate(scores)
    ]
    if best := max(scores):
        return scores.index(best), best
    return next(i for i, width in enumerate(widths) if width >= min(usual, max(2, usual - 1))), 0


def _known(line: Line, chosen: set[str]) -> int:
    short = [cell for cell in line.cells if 0 < len(cell) <= 200]
    keys = {found[0] for cell in short if (found := meaning(cell))}
    named = chosen.intersection(folded(cell) or cell for cell in short) if chosen else ()
    return len(keys) + 2 * len(named)
