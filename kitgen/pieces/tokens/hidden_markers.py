"""Hidden markers: one dense back, light faces, and the same cut for all."""

from collections.abc import Iterator

from kitgen import markup
from kitgen.drawing.colours import luminance, shade
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.pieces.cards.decks import ranks, with_rules
from kitgen.pieces.faces.renderer import FaceRenderer, default_back, name_of
from kitgen.pieces.tokens.lookalikes import Lookalikes
from kitgen.pieces.tokens.title_fitting import large_enough
from kitgen.pieces.tokens.token_blank import TokenBlank
from kitgen.rendering.context import RenderContext
from kitgen.rules.wording.card_values import with_values
from kitgen.scenario.model.cards_and_tokens import Markers

_LIGHTEST_BACK = 0.1


def draw_markers(markers: Markers, context: RenderContext) -> Iterator[Piece]:
    return large_enough(with_values(markers, context.words), _pieces, context)


def _pieces(markers: Markers, context: RenderContext) -> Iterator[Piece]:
    token = TokenBlank.of(markers, context)
    faces = FaceRenderer(markers, token.size, (*markers.faces, markers.back), context)
    back = _back(markers, token, faces)
    worded = [with_rules(face, context) for face in markers.faces]
    lookalikes = Lookalikes(worded, (face for face in worded if context.copies(face.count)))
    for written, face in zip(markers.faces, worded, strict=True):
        context.diagnostics.begin(
            lookalikes.subject(f"the marker '{name_of(written)}'", face), face.at
        )
        if face.back:
            message = (
                "Hidden markers must all have the same back, or it would give them away. "
                "Remove this 'back', or make them counters."
            )
            context.diagnostics.report("bad-value", message, face.back)
        for rank, copies in ranks(face, context.copies(face.count)):
            fields = {**token.fields(face, lookalikes), "piece.number": rank, "rank": rank}
            front = token.draw(faces, face, markers.layout or "marker", fields, face)
            yield from [token.piece(face, front, back)] * copies


def _back(markers: Markers, token: TokenBlank, faces: FaceRenderer) -> Group:
    faces.context.diagnostics.begin(f"the back of '{markup.plain(markers.title)}'", markers.at)
    side = default_back(markers.back, markers, faces.context)
    if names := sorted(faces.row_fields_on(side, "marker_back")):
        message = (
            f"Hidden markers must all have the same back, so '{names[0]}' is left blank there. "
            "To print it, make them counters."
        )
        faces.context.diagnostics.report("bad-value", message, side.layout, "warning")
    fields = {
        **token.fields(side, Lookalikes([side])),
        "colour": _dense(faces.colour_of(side)),
    }
    return Group((token.draw(faces, side, "marker_back", fields, None),), role="solid")


def _dense(colour: str) -> str:
    """The colour, dark enough that the face doesn't show through it."""
    shades = (shade(colour, step / 20) for step in range(21))
    return next(each for each in shades if luminance(each) <= _LIGHTEST_BACK)
