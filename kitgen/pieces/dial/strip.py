"""The dial laid flat, for those with no fastener."""

from math import floor

from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.dial.discs import start_line, stop_line
from kitgen.pieces.dial.effect_lanes import PlacedEffect, lanes_of
from kitgen.pieces.dial.legend import entry_width, legend_entry
from kitgen.pieces.dial.rings import LINE
from kitgen.pieces.panels import WIDTH, SizedDrawing, evenly_across, in_rows, panels
from kitgen.pieces.piece_style import PieceStyle
from kitgen.pieces.track_markers import MARKER, board_title, marker
from kitgen.scenario.model.dials import Dial

_MOST_ACROSS = 12
_SYMBOL, _LANE, _KEY_LINE = 4.8, 6.2, 4.8


def strip(dial: Dial, effects: list[PlacedEffect], style: PieceStyle) -> list[Piece]:
    words = style.context.words
    across = evenly_across(dial.slots, _MOST_ACROSS)
    key_width = min(WIDTH, entry_width(effects, _KEY_LINE, style) + 3)
    width = max(88, key_width, across * WIDTH / _MOST_ACROSS)
    slots = [_slot(slot, dial, effects, width / across, style) for slot in range(1, dial.slots + 1)]
    box = Box(0, 0, key_width, _KEY_LINE)
    key = [SizedDrawing(legend_entry(effect, box, style), _KEY_LINE + 0.5) for effect in effects]
    columns = max(1, floor(width / key_width))
    rows = in_rows(slots, width, across) + in_rows(key, width, columns)
    note = words(f"dial.strip_{dial.at_end}", last=dial.slots)
    title = board_title(style)
    boards = panels(rows, width, style, id_="strip", kind=PieceKind.TRACK, title=title, note=note)
    return [*boards, marker(style)]


def _slot(
    slot: int, dial: Dial, effects: list[PlacedEffect], width: float, style: PieceStyle
) -> SizedDrawing:
    """The marker stands on the number, and leaves the symbols under it in view."""
    head = Box(0, 0, width, MARKER + 0.8)
    box = Box(0, 0, width, head.height + lanes_of(effects) * _LANE)
    shapes: list[Shape] = [
        Path(rectangle(box), WHITE),
        Path(rectangle(head), style.pale),
        style.heading(str(slot), head, 18, style.strong),
    ]
    for effect in effects:
        if slot in effect.slots:
            centre = width / 2, head.bottom + (effect.lane + 0.5) * _LANE
            lane = rectangle(Box.around(centre, width, _LANE))
            shapes.append(Group((Path(lane, tint(effect.symbol.colour, 0.8)),), role="decoration"))
            shapes.append(effect.symbol.draw(Box.around(centre, _SYMBOL)))
    if slot == 1:
        shapes.append(start_line(polyline((LINE / 2, 0), (LINE / 2, box.bottom))))
    if slot == dial.slots and dial.at_end == "stop":
        shapes.append(stop_line(polyline((width - LINE / 2, 0), (width - LINE / 2, box.bottom))))
    shapes.append(Path(rectangle(box), stroke=Stroke(style.strong, 0.25)))
    return SizedDrawing(Group(tuple(shapes)), box.height + 1.5)
