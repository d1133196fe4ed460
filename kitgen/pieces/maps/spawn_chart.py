"""The chart that leads from three dice straight to a hex."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kitgen import markup
from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import circle, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import set_text
from kitgen.pieces.maps.charts import chart
from kitgen.pieces.maps.hex_labels import COLUMN_COLOUR, ROW_COLOUR, hex_label
from kitgen.pieces.maps.spawn_dice import Pick, SpawnDice, SpawnDie
from kitgen.pieces.panels import WIDTH, SizedDrawing, in_rows
from kitgen.pieces.piece_style import PieceStyle
from kitgen.pieces.pips import PIPS, pip_centres
from kitgen.scenario.model.maps import Spawn

_LINE, _DIE = 5.2, 4.3


def spawn_chart(spawn: Spawn, dice: SpawnDice, style: PieceStyle) -> list[Piece]:
    columns = len(dice.column.picks)
    across = 3 if columns <= 5 else 2 if columns <= 7 else 1
    tables = [_tile_table(dice, tile, WIDTH / across, style) for tile in dice.tile.picks]
    rows = in_rows([_instructions(dice, style)], WIDTH)
    rows += in_rows(tables, WIDTH, across, centred=True)
    return chart("spawn_chart", style.context.words("spawn.chart"), spawn.text, rows, style)


def _instructions(dice: SpawnDice, style: PieceStyle) -> SizedDrawing:
    words, each = style.context.words, WIDTH / 3
    steps = (
        ("spawn.tile", dice.tile, WHITE),
        ("spawn.column", dice.column, COLUMN_COLOUR),
        ("spawn.row", dice.row, ROW_COLOUR),
    )
    shapes: list[Shape] = []
    height = 5.0
    for index, (key, die, colour) in enumerate(steps):
        text = words(key, die=markup.bold(die.title))
        if die.rerolled:
            text += " " + words("spawn.reroll", results=_written(die.rerolled, style))
        box = Box(index * each + 8, 0, each - 9, max(5, style.depth(text, each - 9, 8)))
        shapes.append(_die(die, die.picks[-1], (index * each + 4.2, 2.5), colour, 5, style))
        shapes.append(style.body(text, box, 8, align="start"))
        height = max(height, box.height)
    return SizedDrawing(Group(tuple(shapes)), height + 2)


def _tile_table(dice: SpawnDice, tile: Pick, width: float, style: PieceStyle) -> SizedDrawing:
    """The hexes of one tile: a column for each blue result, and a line for each red one."""
    frame = Box(1, 0, width - 2, 7.5 + _LINE * (len(dice.row.picks) + 1) + 1.2)
    head = Box(frame.x, 0, frame.width, 7)
    left = frame.x + 7
    each = (frame.right - left - 0.5) / len(dice.column.picks)
    xs = [left + (index + 0.5) * each for index in range(len(dice.column.picks))]
    shapes: list[Shape] = [Group((Path(rectangle(head), style.pale),), clip=rectangle(frame, 1.5))]
    shapes += _heading(dice, tile, head, style)
    for x, column in zip(xs, dice.column.picks, strict=True):
        shapes.append(_die(dice.column, column, (x, 7.5 + _LINE / 2), COLUMN_COLOUR, _DIE, style))
    for line, count in enumerate(dice.row.picks, 1):
        stripe = Box(frame.x, 7.7 + line * _LINE, frame.width, _LINE)
        y = stripe.centre[1]
        if line % 2:
            shapes.append(
                Group((Path(rectangle(stripe), tint(style.ink, 0.95)),), role="decoration")
            )
        shapes.append(_die(dice.row, count, (frame.x + 3.8, y), ROW_COLOUR, _DIE, style))
        for x, column in zip(xs, dice.column.picks, strict=True):
            numbers = dice.tiles.numbers(dice.landing(tile, column, count))
            points = 9 if sum(len(str(number)) for number in numbers) < 5 else 7
            shapes.append(hex_label(numbers, (x, y), points, style.context.theme.body))
    shapes.append(Path(rectangle(frame, 1.5), stroke=Stroke(style.strong, 0.3)))
    return SizedDrawing(Group(tuple(shapes)), frame.height + 2)


def _heading(dice: SpawnDice, tile: Pick, head: Box, style: PieceStyle) -> Iterator[Shape]:
    left = 7.6 if len(tile.results) == 1 else 13.6
    yield _die(dice.tile, tile, (head.x + left / 2, 3.5), WHITE, 5, style)
    title = style.context.words("maps.tile", number=tile.value)
    yield style.heading(title, Box(head.x + left, 0.5, 17, 6), 11, style.strong, "start")
    room = Box(head.x + left + 17, 0.5, head.width - left - 18.5, 6)
    setting = set_text(tile.note, room, style.text_style(7.5, align="end"))
    # The reference prints the whole table, so a long note need not fit here.
    if setting.fits:
        yield style.context.accept(setting, tile.note)


def _die(
    die: SpawnDie, pick: Pick, centre: Point, colour: str, size: float, style: PieceStyle
) -> Group:
    """A die's face: with pips if it is a d6, and else with its results written out."""
    results = {result for each in die.picks for result in each.results} | set(die.rerolled)
    pipped = results == set(PIPS) and len(pick.results) == 1
    width = size if len(pick.results) == 1 else size * 2
    box = Box.around(centre, width, size)
    # Blue is solid and red is hollow, so that they differ in grey.
    solid = colour == COLUMN_COLOUR
    edge = style.ink if colour == WHITE else colour
    fill, ink = (colour, WHITE) if solid else (tint(colour, 0.85), edge)
    shapes: list[Shape] = [Path(rectangle(box, size / 5), fill, Stroke(edge, 0.25))]
    if pipped:
        pips = pip_centres(pick.results[0], centre, size * 0.26)
        shapes += (Path(circle(pip, size * 0.095), ink) for pip in pips)
    else:
        shapes.append(style.heading(_written(pick.results, style), box.inset(0, -0.4), 7, ink))
    return Group(tuple(shapes), role="solid")


def _written(results: Sequence[int], style: PieceStyle) -> str:
    """Results in order, with runs as ranges."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(results), lambda at: at[1] - at[0]))
    parts = (str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return style.context.words("common.comma").join(parts)
