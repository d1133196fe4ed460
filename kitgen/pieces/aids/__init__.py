"""Play aids: rulers, gauges, templates, slips, tallies, signs and the round track."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from kitgen.drawing.piece import Piece
from kitgen.pieces.aids.rulers import gauge, ruler
from kitgen.pieces.aids.scatter import scatter
from kitgen.pieces.aids.signs import signs
from kitgen.pieces.aids.slips import slip
from kitgen.pieces.piece_style import PieceStyle
from kitgen.pieces.tracks_and_tallies import round_track, tally
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.aids import AnyAid


def draw_aid(aid: AnyAid, context: RenderContext) -> Iterator[Piece]:
    if copies := context.copies(aid.count):
        for piece in _pieces(aid, PieceStyle.of(aid, context)):
            yield from [piece] * copies


def _pieces(aid: AnyAid, style: PieceStyle) -> Iterable[Piece]:
    match aid.kind:
        case "ruler":
            return ruler(aid, style)
        case "gauge":
            return [gauge(aid, style)]
        case "scatter":
            return [scatter(aid, style)]
        case "slip":
            return [slip(aid, style)]
        case "tally":
            return tally(aid, style)
        case "sign":
            return signs(aid, style)
        case "rounds":
            return round_track(aid, style)
    assert_never(aid)
