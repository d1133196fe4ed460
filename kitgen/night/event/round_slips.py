"""An event's result slips: one for each table in each round.

They bear no names, so that no change of seating wastes one.
"""

from collections.abc import Iterator
from dataclasses import replace

from kitgen import markup
from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.night.event.model import EventTable
from kitgen.night.table_pieces import RESULT, SLIP_ROOM, own_style, tick_list
from kitgen.pieces.panels import TEXT_POINTS, SizedDrawing, in_rows, panels, paragraph
from kitgen.pieces.piece_style import PieceStyle
from kitgen.problems import Location
from kitgen.rendering.context import RenderContext

_ROW, _TICK, _TICK_COLUMN, _SCORE = 9.0, 4.0, 9.0, 12.0
_NAME = SLIP_ROOM - 3 * _TICK_COLUMN - _SCORE - 1


def round_slips(
    table: EventTable, rounds: range, context: RenderContext, at: Location
) -> list[Piece]:
    style, words = own_style(RESULT, "night.result", context, at), context.words
    endings = [
        words("event.numbered", number=markup.bold(str(number)), title=ending.title)
        for number, ending in enumerate(table.endings, 1)
    ]
    drawings = [
        paragraph(markup.bold(table.game), SLIP_ROOM, style),
        _headings(style),
        *(_player(table.side_of(seat), style) for seat in range(table.sizes[-1])),
        *(_shared_score(score.title, style) for score in table.scores if not score.side),
        *(tick_list(words("night.ending"), endings, SLIP_ROOM, style) if endings else ()),
    ]
    rows = in_rows(drawings, SLIP_ROOM)
    return [
        replace(piece, id=f"round_{number}_{piece.id}")
        for number in rounds
        for title in [words("event.slip", round=number, table=table.number)]
        for piece in panels(rows, SLIP_ROOM, style, id_="slip", kind=PieceKind.SLIP, title=title)
    ]


def _tick_columns() -> Iterator[tuple[str, float]]:
    return ((name, _NAME + n * _TICK_COLUMN) for n, name in enumerate(("win", "draw", "loss")))


def _headings(style: PieceStyle) -> SizedDrawing:
    words, strong = style.context.words, style.strong
    columns = [(name, Box(x, 1, _TICK_COLUMN, 5)) for name, x in _tick_columns()]
    columns.append(("score", Box(SLIP_ROOM - _SCORE, 1, _SCORE, 5)))
    shapes = [style.body(words("event.player"), Box(0, 1, _NAME, 5), 7, strong, "start")]
    shapes += (style.body(words(f"event.{name}"), box, 7, strong) for name, box in columns)
    return SizedDrawing(Group(tuple(shapes)), 5.5)


def _player(side: str, style: PieceStyle) -> SizedDrawing:
    """A line for the name, which starts with the side."""
    label = paragraph(markup.bold(side), _NAME - 2, style, colour=style.strong)
    height = max(_ROW, label.height + 7)
    rule = polyline((0, height - 1), (_NAME - 1, height - 1))
    shapes: list[Shape] = [Group((label.drawing,), translation(0, 0.8))] if side else []
    shapes.append(Path(rule, stroke=Stroke(tint(style.ink, 0.3), 0.2)))
    for _, x in _tick_columns():
        shapes.append(_box(Box.around((x + _TICK_COLUMN / 2, height - 4.75), _TICK, _TICK), style))
    shapes.append(_score_box(height, style))
    return SizedDrawing(Group(tuple(shapes)), height)


def _shared_score(title: str, style: PieceStyle) -> SizedDrawing:
    room = Box(0, 0.5, SLIP_ROOM - _SCORE - 2, _ROW - 1.5)
    label = style.body(markup.bold(title), room, TEXT_POINTS, style.strong, "end")
    return SizedDrawing(Group((label, _score_box(_ROW, style))), _ROW)


def _score_box(height: float, style: PieceStyle) -> Path:
    return _box(Box(SLIP_ROOM - _SCORE, height - 8.5, _SCORE, 7.5), style)


def _box(box: Box, style: PieceStyle) -> Path:
    return Path(rectangle(box), WHITE, Stroke(style.ink, 0.2))
