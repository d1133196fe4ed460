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
    best = score = widest = 0
    for index, (line, width) in enumerate(zip(top, widths, strict=True)):
        keys = _keys(line) if width > 1 or usual == 1 else set()
        known = len(keys) + 2 * _chosen(line, chosen)
        # A card may be called Dice and have the type Effect, but it is no wider than its header.
        is_sure = known > 1 and ("title" in keys or known > len(keys))
        stands_out = width > widest or (is_sure and not score)
        if known > score and stands_out and (known > 1 or widest < usual):
            best, score = index, known
        widest = max(widest, width)
    if score:
        return best, score
    return next(i for i, width in enumerate(widths) if width >= min(usual, max(2, usual - 1))), 0


def _keys(line: Line) -> set[str]:
    return {found[0] for cell in line.cells if cell and (found := meaning(cell))}


def _chosen(line: Line, chosen: set[str]) -> int:
    names = (folded(cell) or cell for cell in line.cells if 0 < len(cell) <= 200)
    return len(chosen.intersection(names)) if chosen else 0
