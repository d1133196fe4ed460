"""Mats, sheets, tiles, boards and other flat pieces."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen import limits
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.layout.fields import Fields
from kitgen.pieces.components.areas import area_rows
from kitgen.pieces.components.blank import Blank, blank_of, picture_ratio
from kitgen.pieces.faces.labelled_values import items_of
from kitgen.pieces.faces.renderer import FaceRenderer, default_back, name_of
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Face, Side
from kitgen.scenario.model.components import FlatComponent

_MOST_CROPPED = 0.05  # Of a picture that covers the piece, before there is a warning.


def draw_flat(entry: FlatComponent, context: RenderContext) -> Iterator[Piece]:
    blank, designs = blank_of(entry, context), _designs(entry)
    faces = FaceRenderer(entry, blank.size, [*designs, *filter(None, [entry.back])], context)
    usual = entry.layout or entry.kind
    sets = context.copies(entry.count)
    for face in designs:
        if not (copies := min(sets * context.copies(face.count), limits.PIECES + 1)):
            continue
        name = name_of(face)
        context.diagnostics.begin(f"the {entry.kind} '{name}'", face.at)
        fields = _fields(face, blank, faces, entry, area_rows(entry, face, blank.inner, faces))
        content = FaceContent(face, usual, fields, face)
        _check_nothing_is_lost(entry, content, faces)
        front = faces.draw(content)
        context.diagnostics.begin(f"the back of the {entry.kind} '{name}'", face.at)
        piece = Piece(
            component=entry.id,
            id=face.id,
            kind=PieceKind(entry.kind),
            title=faces.title,
            label=name,
            width=blank.size[0],
            height=blank.size[1],
            front=front,
            back=_back(entry, face, blank, faces),
            mark=blank.mark,
            outline=blank.outline,
            can_be_square=_can_be_square(entry),
            stock=entry.stock or ("paper" if entry.kind == "sheet" else "card"),
            own_back=face.back is not None,
            splits=entry.kind == "board" if entry.split is None else entry.split,
            at=face.at,
        )
        yield from [piece] * copies


def _can_be_square(entry: FlatComponent) -> bool:
    """Tiles and boards may have to fit together, and a `piece` may be there to measure with."""
    if entry.radius or (entry.kind in ("mat", "sheet") and not entry.outline):
        return True
    return entry.shape == "round" and entry.kind != "piece"


def _designs(entry: FlatComponent) -> list[Face]:
    """Its faces. One with no text or art of its own has the component's."""
    return [
        replace(
            face,
            text=face.text or entry.text,
            icon=face.icon or entry.icon,
            picture=face.picture or entry.picture,
        )
        for face in entry.faces or [Face(at=entry.at, id=entry.id, title=entry.title)]
    ]


def _fields(
    side: Side, blank: Blank, faces: FaceRenderer, entry: FlatComponent, more: Fields
) -> Fields:
    items = items_of(side.fields, faces.context)
    return {
        **faces.back_fields(side),
        "piece.inner_left": blank.inner.x,
        "piece.inner_top": blank.inner.y,
        "piece.inner_width": blank.inner.width,
        "piece.inner_height": blank.inner.height,
        "piece.shape": "rectangle" if blank.outline is None or entry.radius else entry.shape,
        "piece.values": "\n".join(item.text for item in items),
        **more,
    }


def _back(entry: FlatComponent, face: Face, blank: Blank, faces: FaceRenderer) -> Group | None:
    """A face's own back takes the layout and colour of the common one, unless it has its own."""
    own, common = face.back, entry.back
    if own:
        common = common or Side()
        side = replace(
            own,
            layout=own.layout or common.layout,
            colour=own.colour or common.colour or face.colour,
            fields={**common.fields, **own.fields},
        )
        if not (own.title or own.text or own.icon or own.picture):
            side = replace(side, title=face.title, icon=face.icon)
    elif common:
        side = default_back(common, entry, faces.context)
    else:
        return None
    fields = _fields(side, blank, faces, entry, {})
    return faces.draw_shared(FaceContent(side, "piece_back", fields, face))


def _check_nothing_is_lost(entry: FlatComponent, content: FaceContent, faces: FaceRenderer) -> None:
    context, picture = faces.context, content.side.picture
    if entry.areas and "piece.rows" not in faces.reads(content):
        cause = "its layout has no place for them. Remove 'areas', or extend the layout 'mat'."
        faces.left_off("list of areas", entry.areas[0].title, cause)
    if faces.has_own_layout(content) or not (ratio := picture_ratio(picture, context)):
        return
    width, height = faces.size
    wanted = height / width, (height + 2 * BLEED) / (width + 2 * BLEED)
    lost = min(1 - min(each / ratio, ratio / each) for each in wanted)
    if lost > _MOST_CROPPED and content.more["piece.shape"] == "rectangle":
        cause = (
            f"'{picture}' has another shape, and {lost:.0%} of it is lost. "
            f"To keep it all, write size: {width:.0f}x{width * ratio:.0f}mm."
        )
        faces.left_off("edge of the picture", picture, cause)
