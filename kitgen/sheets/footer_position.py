"""Finds room for a sheet's footer: along one edge, inside the margin and clear of the pieces."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from kitgen.drawing.geometry import Box, Transform, rotation, translation
from kitgen.drawing.page import PageRoom
from kitgen.sheets.backs import front_room
from kitgen.sheets.marks import CUT_MARK_LENGTH
from kitgen.sheets.print_options import MARGIN, Paper, PrintOptions
from kitgen.sheets.sheet import TOLERANCE, Fold, fits

# In order of preference.
Edge = Literal["foot", "right", "left", "head"]

FOOTER_HEIGHT = 2.6
_CLEAR = 0.4  # Of the art.
# The least that a footer takes from the printable area.
FOOTER_ROOM = FOOTER_HEIGHT + _CLEAR
LEAST_BLEED = 1.5
# Where there is room, a footer keeps this far inside the margin.
_SPARE = 0.65
# Its ends are at least this far from the paper's edge, to miss a cutter's registration marks.
_END = 9
# On a folded sheet: the edge that only backs come near, and the one that it mirrors.
_AMONG_BACKS: dict[Fold, tuple[Edge, Edge]] = {
    "down": ("right", "left"),
    "across": ("foot", "head"),
}


class FooterPosition(NamedTuple):
    """Where a footer lies."""

    length: float
    transform: Transform

    @property
    def box(self) -> Box:
        return Box(0, 0, self.length, FOOTER_HEIGHT).under(self.transform)


def rooms_beside_footer(printing: PrintOptions, fold: Fold | None, bleed: float = 0) -> list[Box]:
    """The room for fronts with the footer at each edge in turn, and `bleed` kept clear of it.

    Backs that an offset moves towards an edge need that much more room there.
    """
    right, down = printing.back_offset if printing.backs == "duplex" else (0, 0)
    right, down = (-right, down) if printing.turns_sideways else (right, -down)
    towards: dict[Edge, float] = {"foot": down, "right": right, "left": -right, "head": -down}
    if fold:
        del towards[_AMONG_BACKS[fold][0]]
    room, depth = front_room(printing, fold), printing.margin_width + FOOTER_ROOM + bleed
    return [
        _short_of(room, printing.paper, edge, depth + max(0, shift))
        for edge, shift in towards.items()
    ]


def page_room(printing: PrintOptions) -> PageRoom:
    bleed = printing.bleed or 0
    rooms = rooms_beside_footer(printing, None)
    room = max(rooms, key=lambda each: round(each.width * each.height, 3))
    if printing.gap is not None:
        return PageRoom(room.width, room.height, printing.gap)
    return PageRoom(room.width - 2 * bleed, room.height - 2 * bleed, 2 * bleed)


@lru_cache(maxsize=256)
def fits_beside_footer(
    width: float, height: float, printing: PrintOptions, fold: Fold | None = None
) -> bool:
    return any(fits(width, height, room) for room in rooms_beside_footer(printing, fold))


def place_footer(art: Box, printing: PrintOptions) -> FooterPosition | None:
    """At the foot, or else along the edge with most room. None if the art leaves no room."""
    paper = printing.paper
    edge, room = _roomiest_edge(art, paper, footer_depth(printing) + _CLEAR)
    if room < printing.margin_width + FOOTER_ROOM - 10 * TOLERANCE:
        return None
    # Cut marks keep some of their length, if that leaves the footer where printers can reach.
    spare, safe = room - FOOTER_HEIGHT, _safe_margin(printing)
    inset = min(safe + _SPARE, max(spare - CUT_MARK_LENGTH / 2, min(spare - _CLEAR, safe)))
    end = max(_END, printing.margin_width, printing.clear_corners)
    if edge in ("foot", "head"):
        y = inset if edge == "head" else paper.height - inset - FOOTER_HEIGHT
        return FooterPosition(paper.width - 2 * end, translation(end, y))
    x = inset if edge == "left" else paper.width - inset - FOOTER_HEIGHT
    return FooterPosition(
        paper.height - 2 * end, rotation(-90).then(translation(x, paper.height - end))
    )


def footer_depth(printing: PrintOptions) -> float:
    """The furthest in from the paper's edge that a footer ever reaches."""
    return _safe_margin(printing) + _SPARE + FOOTER_HEIGHT


def leaving_footer(
    room: Box, taken: Box, art: Box, printing: PrintOptions, fold: Fold | None = None
) -> Box:
    """The room for one side's bleed, which gives way to the footer. `taken` never does."""
    paper, ample = printing.paper, footer_depth(printing) + _CLEAR
    if _roomiest_edge(art, paper, ample)[1] >= ample:
        return room
    edge, free = _roomiest_edge(taken, paper, ample + LEAST_BLEED)
    least = printing.margin_width + FOOTER_ROOM
    if free < least - 10 * TOLERANCE:
        return room
    if fold and edge == _AMONG_BACKS[fold][0]:
        edge = _AMONG_BACKS[fold][1]
    return _short_of(room, paper, edge, max(least, min(ample, free - LEAST_BLEED)))


def _safe_margin(printing: PrintOptions) -> float:
    """A narrow margin is for the pieces' sake, and the footer uses it only if it must."""
    return max(printing.margin_width, MARGIN)


def _short_of(room: Box, paper: Paper, edge: Edge, depth: float) -> Box:
    """The part of the room that is at least `depth` from that edge of the paper."""
    x, y, right, bottom = room.x, room.y, room.right, room.bottom
    match edge:
        case "foot":
            bottom = min(bottom, paper.height - depth)
        case "right":
            right = min(right, paper.width - depth)
        case "left":
            x = max(x, depth)
        case "head":
            y = max(y, depth)
    return Box(x, y, right - x, bottom - y)


def _roomiest_edge(art: Box, paper: Paper, ample: float) -> tuple[Edge, float]:
    """The first that has ample room beyond the art, or else the one with most; and that room."""
    rooms = paper.height - art.bottom, paper.width - art.right, art.x, art.y
    edges: tuple[Edge, ...] = get_args(Edge)
    return max(zip(edges, rooms, strict=True), key=lambda edge: round(min(edge[1], ample), 5))
