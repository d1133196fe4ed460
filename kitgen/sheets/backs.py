"""Where backs go: behind their fronts, beyond a fold, or nowhere."""

from collections.abc import Sequence
from functools import lru_cache

from kitgen.drawing.geometry import Box, Transform, translation
from kitgen.drawing.outlines import Outline, transformed
from kitgen.drawing.page import Side
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.problems import Problem
from kitgen.sheets.print_options import Paper, PrintOptions
from kitgen.sheets.sheet import Fold

# Kept clear on each side of a fold, so that no piece has the crease for an edge.
_GUTTER = 2
_GUTTER_WITH_MARKS = 5


def front_room(printing: PrintOptions, fold: Fold | None) -> Box:
    """The part of a sheet that fronts may use."""
    frame = printing.frame
    gutter = _GUTTER_WITH_MARKS if printing.marks == "outside" else _GUTTER
    if fold == "down":
        return frame._replace(width=frame.width / 2 - gutter)
    if fold == "across":
        return frame._replace(height=frame.height / 2 - gutter)
    return frame


def behind(printing: PrintOptions, fold: Fold | None) -> Transform:
    """From a point among the fronts to the point that ends up behind it."""
    if fold:
        return mirror(printing.paper, sideways=fold == "down")
    flip = mirror(printing.paper, sideways=printing.turns_sideways)
    return flip.then(translation(*printing.back_offset))


def mirror(paper: Paper, *, sideways: bool) -> Transform:
    return Transform(a=-1, e=paper.width) if sideways else Transform(d=-1, f=paper.height)


def turned_over(width: float) -> Transform:
    """Between the coordinates of a piece's front and of its back, either way."""
    return Transform(a=-1, e=width)


def drawing_of(piece: Piece, side: Side) -> Group:
    return piece.back if side == "back" and piece.back else piece.front


def as_seen(outline: Outline, piece: Piece, side: Side) -> Outline:
    """An outline of the piece, mirrored if it is seen from behind."""
    return outline if side == "front" else _mirrored(outline, piece.width)


@lru_cache(maxsize=256)
def _mirrored(outline: Outline, width: float) -> Outline:
    return transformed(outline, turned_over(width))


def lost_backs(pieces: Sequence[Piece], printing: PrintOptions) -> list[Problem]:
    """A warning for each component that needs the backs which `--backs none` leaves out."""
    if printing.backs != "none":
        return []
    components: dict[tuple[int, str], list[Piece]] = {}
    for piece in pieces:
        components.setdefault((piece.table, piece.component), []).append(piece)
    problems = (
        Problem(
            "backs-left-out",
            f"The backs of '{each[0].title or each[0].component}' are left out, {loss}. "
            "Print them with --backs duplex, or with --backs fold on a one-sided printer.",
            each[0].at,
            "warning",
        )
        for each in components.values()
        if (loss := _loss(each))
    )
    return list(dict.fromkeys(problems))


def _loss(component: list[Piece]) -> str:
    """What is lost with these pieces' backs; empty if nothing is."""
    if any(piece.own_back for piece in component):
        return "and what is on them will be missing"
    # The back of a card that continues another only says so.
    backs = {piece.back for piece in component if not piece.continuation}
    # A deck is named cards with one back between them. A unit's card has the unit's own id.
    is_deck = all(piece.kind.traits.is_card and piece.id != piece.component for piece in component)
    if backs <= {None} or (is_deck and len(backs) == 1):
        return ""
    if any(piece.hidden for piece in component):
        return "so their faces may show through"
    return "and what is on them will be missing"
