"""Face-up counters, and the standees that may go with them."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen import limits
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.pieces.faces import Faces, name_of
from kitgen.pieces.layouts.fields import Fields
from kitgen.pieces.likeness import Likeness
from kitgen.pieces.standees import standee, standee_face
from kitgen.pieces.studio import Studio
from kitgen.pieces.token_room import large_enough
from kitgen.pieces.tokens import Token
from kitgen.scenario.model.cards import Counter, Face, Side


def draw_counter(counter: Counter, studio: Studio) -> Iterator[Piece]:
    return large_enough(counter, _pieces, studio)


def _pieces(counter: Counter, studio: Studio) -> Iterator[Piece]:
    token = Token.of(counter, studio)
    if counter.form != "standee":
        for face, front, back, copies in _drawn(counter, token, standing=False):
            yield from [token.piece(face, front, back)] * copies
    if counter.form != "flat":
        for face, front, back, copies in _drawn(counter, token, standing=True):
            colour = studio.colour(face.colour or counter.colour)
            flat = token.piece(face, front, back)
            yield from [standee(flat, standee_face(counter.size.mm), colour)] * copies


def _drawn(
    counter: Counter, token: Token, *, standing: bool
) -> Iterator[tuple[Face, Group, Group | None, int]]:
    """Each design's front and back, and how many are alike."""
    studio, designs = token.studio, _designs(counter)
    sides = [*designs, *([counter.back] if counter.back else [])]
    size = standee_face(counter.size.mm) if standing else token.size
    faces = Faces(counter, size, (side.fields for side in sides), studio)
    kind = "standee" if standing else "counter"
    # With both forms, a layout of the designer's own is for the flat one.
    plain = standing and counter.form == "both"
    likeness = Likeness(sides, _printed(counter, designs, studio))

    def draw(side: Side, fields: Fields) -> Group:
        side = replace(side, layout=Side().layout) if plain else side
        layout = kind if plain else counter.layout or kind
        drawing = token.draw(faces, side, layout, {**token.fields(side, likeness), **fields})
        return replace(drawing, shared=True)

    for face in designs:
        studio.begin(likeness.subject(f"the {kind} '{name_of(face)}'", face), face.at)
        copies = studio.copies(face.count) * (studio.copies(counter.count) if counter.faces else 1)
        for number in range(1, copies + 1) if counter.numbered else [0][:copies]:
            fields = {"piece.number": str(number or "")}
            back = draw(_reverse(counter.back, face), fields) if counter.back else None
            yield face, draw(face, fields), back, 1 if number else min(copies, limits.PIECES + 1)


def _designs(counter: Counter) -> list[Face]:
    """A face with no art of its own has the counter's."""
    own = Face(
        at=counter.at,
        id=counter.id,
        title=counter.title,
        text=counter.text,
        icon=counter.icon,
        picture=counter.picture,
        count=counter.count,
    )
    return [_with_art(face, own) for face in counter.faces] or [own]


def _printed(counter: Counter, designs: list[Face], studio: Studio) -> list[Side]:
    """The sides that must be told apart. A back with no text may be just like its front."""
    fronts = [face for face in designs if studio.copies(face.count)]
    back = counter.back
    return [*fronts, *(_reverse(back, face) for face in fronts if back and back.text)]


def _reverse(back: Side, face: Face) -> Side:
    """What a back leaves out of its title, art and colour is as on the front."""
    art = back if back.icon or back.picture or back.title else face
    return replace(
        back,
        title=back.title or face.title,
        icon=art.icon,
        picture=art.picture,
        colour=back.colour or face.colour,
    )


def _with_art(face: Face, other: Face) -> Face:
    if face.icon or face.picture:
        return face
    return replace(face, icon=other.icon, picture=other.picture)
