"""Charts to pin up: rows of cells, on the fewest pages and in the largest type that fits those."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.documents.copyfitting import Copyfitter, line_count
from kitgen.documents.spacing import text_width
from kitgen.units import POINT

_SIZES = (20, 18, 16, 15, 14, 13, 12, 11, 10.5, 10)
# In ems. templates/reference/night_chart.html is given these too.
LEADING, NOTE, PADDING, SIDE, BADGE, TALLY = 1.18, 0.78, 0.2, 0.4, 2.1, 2.0
_HEADING_POINTS = 9.5
_TALLEST_PADDING = 1.5
_LONGEST_WORD = 11


class Cell(NamedTuple):
    """One cell of a chart. Its texts are printed as they are, with no markup."""

    text: str = ""
    notes: tuple[str, ...] = ()  # Smaller lines under it.
    badge: str = ""  # A table's number, before it.
    tally: str | None = None  # A box after it for points, which may be blank.
    bold: bool = False


class ChartColumn(NamedTuple):
    heading: str
    share: float  # Of the page's width, in proportion to the others.
    centred: bool = False


class ChartPage(NamedTuple):
    rows: Sequence[Sequence[Cell]]
    padding: float  # Above and below each cell's text, in ems.


class FittedChart(NamedTuple):
    columns: Sequence[ChartColumn]
    widths: Sequence[float]  # In millimetres.
    size: float
    pages: Sequence[ChartPage]


def fit_chart(
    columns: Sequence[ChartColumn],
    rows: Sequence[Sequence[Cell]],
    fitter: Copyfitter,
    height: float,
) -> FittedChart:
    """The rows, on pages that have `height` for the headings and rows."""
    total = sum(column.share for column in columns)
    widths = [fitter.width * column.share / total for column in columns]
    em, face = _HEADING_POINTS * POINT, fitter.theme.body
    lines = max(
        line_count(column.heading, face, width / em - 1, bold=True)
        for column, width in zip(columns, widths, strict=True)
    )
    room = height - lines * em * LEADING - 5

    def heights(size: float) -> list[float]:
        return [
            max(_height(c, w / (size * POINT), fitter) for c, w in zip(row, widths, strict=True))
            * size
            * POINT
            for row in rows
        ]

    fewest = len(_breaks(heights(_SIZES[-1]), room))
    roomy = (size for size in _SIZES if _is_roomy(rows, widths, size, fitter))
    size = next((s for s in roomy if len(_breaks(heights(s), room)) <= fewest), _SIZES[-1])
    tall = heights(size)
    limit = sum(tall) / fewest
    while len(breaks := _breaks(tall, min(limit, room))) > fewest and limit < room:
        limit += 2  # The pages are about equally full.
    spare = min((room - sum(tall[part])) / max(len(tall[part]), 1) for part in breaks)
    padding = min(PADDING + max(spare, 0) / (2 * size * POINT), _TALLEST_PADDING)
    return FittedChart(columns, widths, size, [ChartPage(rows[part], padding) for part in breaks])


def _text_room(cell: Cell, width: float) -> float:
    return width - 2 * SIDE - BADGE * bool(cell.badge) - TALLY * (cell.tally is not None)


def _height(cell: Cell, width: float, fitter: Copyfitter) -> float:
    room, face = _text_room(cell, width), fitter.theme.body
    lines = line_count(cell.text, face, room, bold=cell.bold) + NOTE * sum(
        line_count(note, face, room / NOTE) for note in cell.notes
    )
    boxed = cell.badge or cell.tally is not None
    return max(lines * LEADING, 1.6 if boxed else LEADING) + 2 * PADDING + 0.05


def _is_roomy(
    rows: Sequence[Sequence[Cell]], widths: Sequence[float], size: float, fitter: Copyfitter
) -> bool:
    """Whether no ordinary word would have to be broken."""
    for row in rows:
        for cell, width in zip(row, widths, strict=True):
            room = _text_room(cell, width / (size * POINT))
            words = [(word, 1.08) for word in cell.text.replace("-", "- ").split()]
            words += (
                (word, NOTE) for note in cell.notes for word in note.replace("-", "- ").split()
            )
            needed = (text_width(word, fitter.theme.body) * scale for word, scale in words)
            if room < min(max(needed, default=0), _LONGEST_WORD):
                return False
    return True


def _breaks(heights: Sequence[float], room: float) -> list[slice]:
    starts, used = [0], 0.0
    for index, height in enumerate(heights):
        if used and used + height > room:
            starts.append(index)
            used = 0
        used += height
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(heights)], strict=True)]
