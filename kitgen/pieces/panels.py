"""Panels: oblong pieces of rows under a title band, such as tracks, tallies and charts.

Their sizes and page breaks are worked out here. Layouts place and draw what is on them.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.drawing.text import TextStyle, set_text
from kitgen.layout.fields import DrawnIcon, Fields, Item
from kitgen.pieces.piece_style import PAGE_HEIGHT, PAGE_WIDTH, SMALLEST_TYPE, PieceStyle

PADDING = 3.0
BAND = 9.0
WIDTH = PAGE_WIDTH - 2 * PADDING  # The widest that rows can be.
TEXT_POINTS = 8
_AROUND_ROWS = 3.5  # The space above and below them.


class SizedDrawing(NamedTuple):
    """A drawing that starts at the origin, and how far down it runs."""

    drawing: Group
    height: float

    def at(self, x: float, y: float) -> Group:
        return Group((self.drawing,), translation(x, y))

    def cell(self) -> Item:
        """The drawing, as a layout reads it."""
        icon = DrawnIcon(f"drawing {id(self.drawing)}", lambda box: self.at(box.x, box.y))
        return Item(icon=icon, height=self.height)


def in_rows(
    contents: Sequence[Item | SizedDrawing], width: float, across: int = 1, *, centred: bool = False
) -> list[Item]:
    """A layout's `piece.rows`: cells of equal width, so many to a row."""
    cells = [each if isinstance(each, Item) else each.cell() for each in contents if each.height]
    rows, each = [], width / across
    for start in range(0, len(cells), across):
        row = tuple(cell._replace(width=each) for cell in cells[start : start + across])
        height = max(cell.height for cell in row)
        rows.append(Item(cells=row, width=len(row) * each if centred else width, height=height))
    return rows


def evenly_across(count: int, most: int) -> int:
    """How many go in a row, so that the fewest rows are as nearly equal as can be."""
    return ceil(count / ceil(count / most))


def height_of(rows: Sequence[Item]) -> float:
    return sum(row.height for row in rows)


def draw_rows(rows: Sequence[Item], width: float, style: PieceStyle) -> SizedDrawing:
    """Rows with no panel around them, to be part of something else."""
    height = height_of(rows)
    face = style.face("rows", (width, height), {"piece.rows": tuple(rows)}) if rows else Group(())
    return SizedDrawing(face, height)


def paragraph(
    text: str, width: float, style: PieceStyle, *, indent: float = 0, colour: str = ""
) -> SizedDrawing:
    """Small text, as deep as it needs to be."""
    box = Box(indent, 0, width - indent, style.depth(text, width - indent, TEXT_POINTS))
    return SizedDrawing(style.body(text, box, TEXT_POINTS, colour, "start"), box.height)


def panels(
    rows: Sequence[Item],
    width: float,
    style: PieceStyle,
    *,
    id_: str,
    kind: PieceKind,
    title: str,
    note: str = "",
    layout: str = "panel",
    stock: Stock = "card",
) -> list[Piece]:
    """Rows of this width under a header: one piece, or as many as it takes to fit the page."""
    outer = width + 2 * PADDING
    fields, head = header(outer, title, note, style)
    pages, pieces = _paged(rows, PAGE_HEIGHT - head - _AROUND_ROWS), []
    for number, page in enumerate(pages, 1):
        size = outer, head + height_of(page) + _AROUND_ROWS
        face = style.face(layout, size, {**fields, "piece.rows": tuple(page)})
        name = f"{id_}_{number}" if len(pages) > 1 else id_
        mark = outer - 4, BAND / 2
        pieces.append(style.piece(name, kind, size, [face], mark, label=title, stock=stock))
    return pieces


def header(width: float, title: str, note: str, style: PieceStyle) -> tuple[Fields, float]:
    """The fields of a panel's header, and its height. A short note goes beside the title."""
    fields = {"title": title, "icon": style.entry.icon}
    if not note:
        return fields, BAND
    line = Box(0, 0, width - PADDING - (15 if style.entry.icon else 7.5), BAND - 2.2)
    heading = TextStyle(style.context.theme.heading, 13, min_size=SMALLEST_TYPE)
    used = set_text(title, line, heading).width + 4
    if line.width - used > 30 and style.depth(note, line.width - used, TEXT_POINTS) < 4:
        return {**fields, "piece.subtitle": note, "piece.title_width": used}, BAND
    depth = style.depth(note, width - 2 * PADDING, TEXT_POINTS)
    return {**fields, "text": note, "piece.text_height": depth}, BAND + 1.5 + depth


def _paged(rows: Sequence[Item], room: float) -> list[list[Item]]:
    pages: list[list[Item]] = [[]]
    for row in rows:
        if pages[-1] and height_of(pages[-1]) + row.height > room:
            pages.append([])
        pages[-1].append(row)
    return pages
