"""The pieces that a night adds to each table: its sign and its result slip."""

from collections.abc import Iterator, Sequence

from kitgen import markup
from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.night.tables import game_title
from kitgen.pieces.aids.signs import TentFace, tent
from kitgen.pieces.panels import (
    PADDING,
    TEXT_POINTS,
    SizedDrawing,
    draw_rows,
    in_rows,
    panels,
    paragraph,
)
from kitgen.pieces.piece_style import PieceStyle
from kitgen.problems import Location
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import Edition
from kitgen.scenario.model.record import Pictured
from kitgen.scenario.model.values import Id, Text

# No scenario's id has a hyphen, so these components can't be mistaken for its own.
SIGN, RESULT, SEALED = "table-sign", "result-slip", "sealed-set-up"

# Both are as wide as a poker card is long, and so pack well among cards.
_WIDTH = 88.9
_SIGN_FACE = Box(0, 0, _WIDTH, 31.75)
SLIP_ROOM = _WIDTH - 2 * PADDING
_LINE, _TICK = 6.5, 2.6
_MOST_SIDE_BY_SIDE = 20


def sign(number: int, edition: Edition, context: RenderContext, at: Location) -> Piece:
    style = own_style(SIGN, "night.sign", context, at)
    face = TentFace(edition.scenario.title, "", rank=str(number))
    return tent("sign", face, context.edition.scenario.title, _SIGN_FACE, style)


def result_slips(
    number: int, edition: Edition, players: int, context: RenderContext, at: Location
) -> list[Piece]:
    """One slip, unless the scenario has more endings than a page holds."""
    style, words = own_style(RESULT, "night.result", context, at), context.words
    rows = [
        paragraph(markup.bold(game_title(edition, words)), SLIP_ROOM, style),
        _write_in(words("night.players"), style),
        *[_write_in("", style)] * (players > 3),
        *_outcomes(edition, style),
    ]
    title = words("night.result_of", number=number)
    return panels(
        in_rows(rows, SLIP_ROOM), SLIP_ROOM, style, id_="slip", kind=PieceKind.SLIP, title=title
    )


def own_style(component: str, title: str, context: RenderContext, at: Location) -> PieceStyle:
    context.diagnostics.begin(f"the night's '{context.words(title)}'", at)
    entry = Pictured(id=Id(component), title=Text(context.words(title)), at=at)
    return PieceStyle.of(entry, context)


def _outcomes(edition: Edition, style: PieceStyle) -> Iterator[SizedDrawing]:
    words, endings = style.context.words, edition.scenario.endings.values()
    titles: list[str] = [ending.title for ending in endings]
    winners: list[str] = list(dict.fromkeys(each.winner for each in endings if each.winner))
    lists, half = (("night.ending", titles), ("night.winner", winners)), SLIP_ROOM / 2 - 1
    if winners and len(titles) <= _MOST_SIDE_BY_SIDE:
        columns = [
            draw_rows(
                in_rows([*tick_list(words(heading), choices, half, style)], half), half, style
            )
            for heading, choices in lists
        ]
        yield draw_rows(in_rows(columns, SLIP_ROOM, 2), SLIP_ROOM, style)
        yield _write_in(words("night.won_by"), style)
        return
    for heading, choices in lists:
        if choices:
            yield from tick_list(words(heading), choices, SLIP_ROOM, style)
        else:
            yield _write_in(words(heading), style)


def tick_list(
    heading: str, choices: Sequence[str], width: float, style: PieceStyle
) -> Iterator[SizedDrawing]:
    yield SizedDrawing(Group(()), 1.2)
    yield paragraph(markup.bold(heading), width, style, colour=style.strong)
    tick = Path(rectangle(Box(0.1, 0.3, _TICK, _TICK)), WHITE, Stroke(style.ink, 0.2))
    for choice in choices:
        label = paragraph(choice, width, style, indent=_TICK + 1.4)
        yield SizedDrawing(Group((tick, label.drawing)), label.height + 0.5)


def _write_in(label: str, style: PieceStyle) -> SizedDrawing:
    text = style.body(
        markup.bold(label), Box(0, _LINE - 4.2, SLIP_ROOM, 3.6), TEXT_POINTS, style.strong, "start"
    )
    rule = polyline((0, _LINE - 0.5), (SLIP_ROOM, _LINE - 0.5))
    return SizedDrawing(Group((text, Path(rule, stroke=Stroke(tint(style.ink, 0.3), 0.2)))), _LINE)
