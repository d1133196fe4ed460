"""Finds room along an edge of a sheet for its footer."""

from typing import NamedTuple

from kitgen.drawing.geometry import Box, Transform, rotation, translation
from kitgen.sheets.marks import REACH
from kitgen.sheets.options import MARGIN, Paper
from kitgen.sheets.sheet import moved

HEIGHT = 2.6
_CLEAR = 0.4  # Of the art.
_AMPLE = MARGIN + HEIGHT + 1
_LEAST_BLEED = 1.5
# From the paper's edge: ideally, and along it.
_INSET = MARGIN + 0.65
_END = 9


class Strip(NamedTuple):
    """Where a footer lies."""

    length: float
    transform: Transform

    @property
    def box(self) -> Box:
        return moved(Box(0, 0, self.length, HEIGHT), self.transform)


def find_strip(art: Box, paper: Paper) -> Strip | None:
    """At the foot, or else along the edge with most room. None if the art leaves no room at all."""
    edge, room = _roomiest_edge(art, paper, _AMPLE)
    spare = room - HEIGHT
    if spare < _CLEAR:
        return None
    # Cut marks keep some of their length, if that leaves the footer where printers can reach.
    inset = min(_INSET, max(spare - REACH / 2, min(spare - _CLEAR, MARGIN)))
    if edge in ("foot", "head"):
        y = inset if edge == "head" else paper.height - inset - HEIGHT
        return Strip(paper.width - 2 * _END, translation(_END, y))
    x = inset if edge == "left" else paper.width - inset - HEIGHT
    return Strip(paper.height - 2 * _END, rotation(-90).then(translation(x, paper.height - _END)))


def leaving_footer(room: Box, cuts: Box, art: Box, paper: Paper) -> Box:
    """The room for a front's bleed, which gives way so that printers can reach the footer."""
    if _roomiest_edge(art, paper, _AMPLE)[1] >= _AMPLE:
        return room
    edge, free = _roomiest_edge(cuts, paper, _AMPLE + _LEAST_BLEED)
    kept = min(_AMPLE, free - _LEAST_BLEED)
    x, y, right, bottom = room.x, room.y, room.right, room.bottom
    match edge:
        case "foot":
            bottom = min(bottom, paper.height - kept)
        case "right":
            right = min(right, paper.width - kept)
        case "left":
            x = max(x, kept)
        case "head":
            y = max(y, kept)
    return Box(x, y, right - x, bottom - y)


def _roomiest_edge(art: Box, paper: Paper, ample: float) -> tuple[str, float]:
    """The first that has ample room beyond the art, or else the one with most; and that room."""
    rooms = {
        "foot": paper.height - art.bottom,
        "right": paper.width - art.right,
        "left": art.x,
        "head": art.y,
    }
    return max(rooms.items(), key=lambda edge: round(min(edge[1], ample), 3))
