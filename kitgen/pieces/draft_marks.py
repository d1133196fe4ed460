"""The marks that a draft puts on its faulty pieces."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from kitgen import markup
from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.pieces.catalogue import DrawnKit, components
from kitgen.problems import NOWHERE, Location, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import parts
from kitgen.scenario.model.cards_and_tokens import Face
from kitgen.scenario.model.record import Named
from kitgen.scenario.model.scenario import Scenario

_RED = "#c00000"
_LABEL_HEIGHT = 4.2
_ROOM_FOR_CODES = 40
_STAND_IN = Box(0, 0, 60, 30)

# A component and one of its designs; with no design, all of them.
Owner = tuple[str, str]
ErrorsByOwner = Mapping[Owner, Sequence[Problem]]


def with_draft_marks(drawn: DrawnKit, errors: Iterable[Problem]) -> DrawnKit:
    return with_marks(drawn, errors_by_owner(drawn.context.edition.scenario, errors))


def with_marks(drawn: DrawnKit, errors: ErrorsByOwner) -> DrawnKit:
    """Each faulty piece is marked, and an entry that couldn't be drawn gets a stand-in."""
    context, scenario = drawn.context, drawn.context.edition.scenario
    undrawn = {component for component, _ in errors} - {piece.component for piece in drawn.pieces}
    stand_ins = (_stand_in(e, context) for e in components(scenario) if e.id in undrawn)

    @cache  # Copies stay one object.
    def marked(piece: Piece) -> Piece:
        own = {error.code for error in errors_of(piece, errors)}
        return _marked(piece, sorted(own), context) if own else piece

    return replace(drawn, pieces=tuple(map(marked, (*drawn.pieces, *stand_ins))), is_draft=True)


def draft_label(text: str, box: Box, context: RenderContext) -> Group:
    """White on red, which keeps its ink in every mode."""
    style = TextStyle(context.theme.body, 8, WHITE, 4, bold=True, align="centre", valign="middle")
    ground = Path(rectangle(box, 0.8), _RED, Stroke(WHITE, 0.3))
    return Group((ground, set_text(text, box, style).shape), role="solid")


def errors_of(piece: Piece, errors: ErrorsByOwner) -> list[Problem]:
    """Its own errors, and those of its whole component."""
    return [e for design in ("", piece.id) for e in errors.get((piece.component, design), ())]


def errors_by_owner(scenario: Scenario, errors: Iterable[Problem]) -> ErrorsByOwner:
    """A fault belongs to what was being drawn, or else to the value written at or before it."""
    owners: dict[Location, set[Owner]] = {at: set() for at in _places(scenario)}
    for entry in components(scenario):
        designs = [part for part in parts(entry) if isinstance(part, Face)]
        for design in designs:
            for at in _places(design):
                owners[at].add((entry.id, design.id))
        for at in _places(entry):
            owners[at] = owners[at] or {(entry.id, "")}
    places = sorted(owners)
    found: dict[Owner, list[Problem]] = defaultdict(list)
    for error in errors:
        at = error.at if error.subject_at == NOWHERE else error.subject_at
        before = places[max(0, bisect_right(places, at) - 1)]
        # A key in the first column starts another section.
        if before == at or (before.file == at.file and before.line <= at.line and at.column > 1):
            for owner in owners[before]:
                found[owner].append(error)
    return found


def _places(value: object) -> Iterator[Location]:
    return (at for part in parts(value) if (at := getattr(part, "at", NOWHERE)) != NOWHERE)


def _marked(piece: Piece, codes: list[str], context: RenderContext) -> Piece:
    """Only the front is marked, so that a back gives nothing away."""
    cut = piece.outline or rectangle(Box(0, 0, piece.width, piece.height))
    weight = min(3.0, min(piece.width, piece.height) / 10)  # Half of it is cut off.
    strokes = Stroke(WHITE, weight), Stroke(_RED, weight, dash=(weight, weight))
    border = Group(tuple(Path(cut, stroke=stroke) for stroke in strokes), clip=cut, role="solid")
    if piece.width >= _ROOM_FOR_CODES:
        text, width = context.words("draft.faults", faults=", ".join(codes)), _ROOM_FOR_CODES - 4.0
    else:
        text, width = context.words("draft.mark"), min(12.0, piece.width * 0.7)
    height = min(_LABEL_HEIGHT, piece.height / 5)
    bottom = piece.height * 0.9 if piece.outline else piece.height - weight / 2
    box = Box((piece.width - width) / 2, bottom - height, width, height)
    return replace(piece, front=Group((piece.front, border, draft_label(text, box, context))))


def _stand_in(entry: Named, context: RenderContext) -> Piece:
    title = markup.plain(entry.title)
    style = TextStyle(context.theme.body, 10, min_size=6, align="centre", valign="middle")
    words = set_text(context.words("draft.not_drawn", title=title), _STAND_IN.inset(6), style)
    return Piece(
        component=entry.id,
        id=entry.id,
        kind=PieceKind.CHART,
        title=title,
        width=_STAND_IN.width,
        height=_STAND_IN.height,
        front=words.shape,
        mark=(4, 4),
        at=entry.at,
    )
