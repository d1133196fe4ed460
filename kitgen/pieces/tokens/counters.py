"""Face-up counters, and standees: two faces that meet at their heads, with a flap at each foot."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import partial

from kitgen import limits
from kitgen.drawing.colours import tint
from kitgen.drawing.geometry import Box, Point, rotation, translation
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.layout.fields import Fields
from kitgen.pieces.faces.renderer import UNIT_SYMBOL, FaceRenderer, name_of
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.piece_style import ground
from kitgen.pieces.tokens.lookalikes import Lookalikes
from kitgen.pieces.tokens.title_fitting import large_enough
from kitgen.pieces.tokens.token_blank import TokenBlank
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Counter, Face, Side
from kitgen.scenario.model.values import NO_NAME, NO_TEXT

_SHORTEST_FLAP = 7.0


def draw_counter(
    counter: Counter, context: RenderContext, only: Container[int] | None = None
) -> Iterator[Piece]:
    """With `only`, just the faces at those positions, which alone decide whether the set grows."""
    return large_enough(counter, partial(_pieces, only=only), context)


def _pieces(
    counter: Counter, context: RenderContext, only: Container[int] | None
) -> Iterator[Piece]:
    token = TokenBlank.of(counter, context)
    if counter.form != "standee":
        for face, front, back, copies in _drawn(counter, token, only, standing=False):
            yield from [token.piece(face, front, back)] * copies
    if counter.form != "flat":
        for face, front, back, copies in _drawn(counter, token, only, standing=True):
            colour = context.colour(face.colour or counter.colour)
            flat = token.piece(face, front, back)
            yield from [_standee(flat, _standee_face(counter.size.mm), colour)] * copies


def _drawn(
    counter: Counter, token: TokenBlank, only: Container[int] | None, *, standing: bool
) -> Iterator[tuple[Face, Group, Group | None, int]]:
    """Each design's front and back, and how many are alike."""
    context, designs = token.context, _designs(counter)
    sides = [*designs, *([counter.back] if counter.back else [])]
    size = _standee_face(counter.size.mm) if standing else token.size
    faces = FaceRenderer(counter, size, sides, context)
    kind = "standee" if standing else "counter"
    # With both forms, a layout of the designer's own is for the flat one.
    plain = standing and counter.form == "both"
    backs = [_back(counter, face, token) for face in designs]
    own = (back for face, back in zip(designs, backs, strict=True) if back and face.back)
    lookalikes = Lookalikes([*sides, *own], _printed(designs, backs, context))

    def draw(side: Side, fields: Fields, face: Face) -> Group:
        side = replace(side, layout=NO_NAME, flavour=NO_TEXT) if plain else side
        layout = kind if plain else counter.layout or kind
        fields = {**token.fields(side, lookalikes), **fields}
        return token.draw(faces, side, layout, fields, face)

    for position, (face, usual) in enumerate(zip(designs, backs, strict=True)):
        if only is not None and position not in only:
            continue
        subject = lookalikes.subject(f"the {kind} '{name_of(face)}'", face)
        context.diagnostics.begin(subject, face.at)
        copies = context.copies(face.count)
        copies *= context.copies(counter.count) if counter.faces else 1
        reduced = None if plain else _reduced_side(face, counter, faces)
        reverse = reduced or usual
        for number in range(1, copies + 1) if counter.numbered else [0][:copies]:
            fields = {"piece.number": str(number or ""), "piece.total": str(copies)}
            fields["piece.reduced"] = ""
            back_fields: Fields = {**fields, "piece.reduced": bool(reduced)}
            back = draw(reverse, back_fields, face) if reverse else None
            alike = 1 if number else min(copies, limits.PIECES + 1)
            yield face, draw(face, fields, face), back, alike


def _reduced_side(face: Face, counter: Counter, faces: FaceRenderer) -> Side | None:
    """The back of a wargame's unit that has reduced factors."""
    has_layout = face.layout or counter.layout
    if not has_layout or UNIT_SYMBOL not in faces.reads(FaceContent(face, counter.layout, {})):
        return None
    from kitgen.pieces.wargame.unit_row import UnitRow

    side = _reverse(Side(at=face.at, layout=face.layout), face)
    return side if UnitRow(face).has_reduced_side else None


def _designs(counter: Counter) -> list[Face]:
    """The counter's faces. One with no art or flavour of its own has the counter's."""
    own = Face(
        at=counter.at,
        id=counter.id,
        title=counter.title,
        text=counter.text,
        flavour=counter.flavour,
        icon=counter.icon,
        picture=counter.picture,
        count=counter.count,
    )
    designs = []
    for face in counter.faces:
        art = face if face.icon or face.picture else own
        flavour = face.flavour or own.flavour
        designs.append(replace(face, icon=art.icon, picture=art.picture, flavour=flavour))
    return designs or [own]


def _printed(designs: list[Face], backs: list[Side | None], context: RenderContext) -> list[Side]:
    """The sides that must be told apart. A back with no text may be just like its front."""
    pairs = [pair for pair in zip(designs, backs, strict=True) if context.copies(pair[0].count)]
    return [*(face for face, _ in pairs), *(back for _, back in pairs if back and back.text)]


def _back(counter: Counter, face: Face, token: TokenBlank) -> Side | None:
    """A face's back, with the layout and colour of the common one unless it has its own."""
    own, common = face.back, counter.back
    if own is None:
        return _reverse(common, face) if common else None
    common = common or Side()
    own = replace(
        own,
        layout=own.layout or common.layout,
        colour=own.colour or common.colour,
        fields={**common.fields, **own.fields},
    )
    if not (own.title or token.has_own_layout):
        own = replace(own, title=own.text, text=NO_TEXT)  # An answer takes the question's place.
    return _reverse(own, face)


def _reverse(back: Side, face: Face) -> Side:
    """The back, with the front's title, art and colour where it has none."""
    art = back if back.icon or back.picture or back.title else face
    return replace(
        back,
        title=back.title or face.title,
        icon=art.icon,
        picture=art.picture,
        colour=back.colour or face.colour,
    )


def _standee_face(size: Point) -> Point:
    """The size of one face. A single length is the width of a face that is taller."""
    width, height = size
    return (width, round(width * 1.4, 1)) if width == height else size


def _standee(flat: Piece, face: Point, colour: str) -> Piece:
    """A standee made from a flat piece's two sides. One with no back has its front twice."""
    width, height = face
    flap = max(_SHORTEST_FLAP, round(min(face) * 0.45, 1))
    middle = flap + height
    whole = Box(0, 0, width, 2 * middle)
    between_folds = rectangle(Box(0, 0, width, height).inset(-BLEED, 0))
    upright = translation(0, middle)
    inverted = upright.then(rotation(180, whole.centre))
    folds = tuple(polyline((0, y), (width, y)) for y in (flap, middle, middle + height))
    front = Group(
        (
            ground(whole[2:], tint(colour, 0.6)),
            Group((flat.front,), upright, between_folds),
            Group((flat.back or flat.front,), inverted, between_folds),
            *(Path(fold, stroke=Stroke(tint(colour, 0.9), 0.2, (0.8, 0.8))) for fold in folds),
        ),
    )
    return replace(
        flat,
        kind=PieceKind.STANDEE,
        width=width,
        height=whole.height,
        front=front,
        back=None,
        outline=None,
        folds=folds,
        mark=(width / 2, whole.bottom - flap / 2),
    )
