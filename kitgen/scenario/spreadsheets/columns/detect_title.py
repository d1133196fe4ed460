"""Picks the titles of a list in which no header says which they are."""

import re
from collections.abc import Mapping, Sequence

from kitgen.scenario.spreadsheets.data_table import DataColumn

_NO_WORD = re.compile(r"(?i)[-+−]?[0-9.,%/ ]+|true|false|yes|no|\W")
_CODE = r"[A-Za-z]{0,4}[-_ ]?[0-9]+[a-z]?"
_USUAL_TITLE = 40
_LONGEST_TITLE = 60


def has_words(cells: Sequence[str]) -> bool:
    """Whether a column's filled cells are more than numbers and ticks."""
    return not all(map(_NO_WORD.fullmatch, cells))


def are_codes(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(_CODE, cell) for cell in cells)


def are_short(cells: Sequence[str]) -> bool:
    """Whether every one would do as a title."""
    return all(len(cell) <= _LONGEST_TITLE and "\n" not in cell for cell in cells)


def likeliest_title(
    worded: Mapping[DataColumn, Sequence[str]], text: Sequence[str], rows: int
) -> DataColumn | None:
    """The first column of short words that tells the rows apart, or else comes nearest to it.

    `text` is the list's text. Where it alone tells the rows apart, there is no title to be had.
    """
    from statistics import median

    short = {
        column: cells
        for column, cells in worded.items()
        if median(map(len, cells)) <= _USUAL_TITLE
        and sum(not _NO_WORD.fullmatch(cell) for cell in cells) >= len(cells) / 2
    }
    variety = {column: len(set(cells)) / rows for column, cells in short.items()}
    telling = [column for column in short if variety[column] >= 0.75]
    if telling:
        return min(telling, key=lambda column: are_codes(short[column]))
    best = max(variety, key=variety.__getitem__, default=None)
    if best and len(set(text)) / rows > variety[best] and (variety[best] < 0.5 or are_names(text)):
        return None
    return best


def are_names(cells: Sequence[str]) -> bool:
    """Whether they are short, and no sentences."""
    return all(len(cell) <= _USUAL_TITLE and cell[-1] not in ".!?。" for cell in cells)
