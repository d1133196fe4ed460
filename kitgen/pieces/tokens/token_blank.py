"""The geometry that counters and markers share: the cut, the room inside it, and the mark."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from kitgen import markup
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import Outline
from kitgen.drawing.piece import MARK_SIZE, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Shape
from kitgen.layout.box_shapes import shape_outline
from kitgen.layout.fields import Fields
from kitgen.pieces.faces.labelled_values import items_of
from kitgen.pieces.faces.renderer import FaceRenderer, checked_size, name_of
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.tokens.lookalikes import Lookalikes
from kitgen.pieces.tokens.title_fitting import has_own_layout, hyphenating
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Counter, Face, Markers, Side

MARGIN = 1.5
_SMALLEST = 10.0
_SHAPES = {"square": "rectangle", "round": "ellipse", "hex": "hex"}


@dataclass(frozen=True)
class TokenBlank:
    """The blank on which one entry's counters or markers are drawn."""

    entry: Counter | Markers
    size: Point
    context: RenderContext

    @classmethod
    def of(cls, entry: Counter | Markers, context: RenderContext) -> "TokenBlank":
        """The entry's blank. A hex of one length points up, and is that wide across its flats."""
        width, height = checked_size(entry.size, _SMALLEST, context)
        regular = entry.shape == "hex" and width == height
        return cls(entry, (width, height * 2 / sqrt(3) if regular else height), context)

    @property
    def outline(self) -> Outline | None:
        shape = self.entry.shape
        return None if shape == "square" else shape_outline(_SHAPES[shape], Box(0, 0, *self.size))

    @property
    def inner(self) -> Point:
        """The largest upright box that keeps its distance from the cut, and from the mark."""
        width, height = (side - 2 * MARGIN for side in self.size)
        if self.entry.shape == "square":
            return width - 0.6, height - 0.6
        if self.entry.shape == "round":
            return width / sqrt(2), height / sqrt(2)
        return width * 0.8, (height - MARGIN / 3) * 0.6

    @property
    def mark(self) -> Point:
        """The top right corner of a square; the right-hand rim of the others."""
        inset = MARK_SIZE / 2 + min(0.6, self.size[0] / 60)
        return self.size[0] - inset, inset if self.entry.shape == "square" else self.size[1] / 2

    def fields(self, side: Side, lookalikes: Lookalikes) -> Fields:
        items = items_of(side.fields, self.context)
        # In grey, only the title tells one side's counter from another's.
        names_side = isinstance(self.entry, Counter) and self.entry.per_side
        return {
            "piece.shape": _SHAPES[self.entry.shape],
            "piece.inner_width": self.inner[0],
            "piece.inner_height": self.inner[1],
            **lookalikes.fields(side),
            **({"piece.known_by_art": False} if names_side else {}),
            "piece.fields": items,
            "piece.values": "\n".join(item.text for item in items),
        }

    def draw(
        self, faces: FaceRenderer, side: Side, layout: str, fields: Fields, row: Face | None
    ) -> Group:
        def draw(shown: Side) -> Group:
            return faces.draw(
                FaceContent(shown, layout, fields, shown if isinstance(shown, Face) else row)
            )

        drawing = draw(side) if self.has_own_layout else hyphenating(side, draw, self.context)
        is_ours = not faces.has_own_layout(FaceContent(side, layout, fields))
        if side.flavour and is_ours and not _says(drawing, side.flavour):
            cause = "there is no room for it. Choose a larger size, or remove it."
            faces.left_off("flavour", side.flavour, cause)
        return drawing

    @cached_property
    def has_own_layout(self) -> bool:
        return has_own_layout(self.entry, self.context)

    def piece(self, face: Face, front: Group, back: Group | None) -> Piece:
        hidden = isinstance(self.entry, Markers)
        return Piece(
            component=self.entry.id,
            id=face.id,
            kind=PieceKind.MARKER if hidden else PieceKind.COUNTER,
            title=markup.plain(self.entry.title),
            label=name_of(face),
            width=self.size[0],
            height=self.size[1],
            front=front,
            back=back,
            mark=self.mark,
            outline=self.outline,
            can_be_square=True,
            hidden=hidden,
            at=face.at,
        )


def _says(shape: Shape, text: str) -> bool:
    if not isinstance(shape, Group):
        return False
    return shape.text == text or any(_says(inner, text) for inner in shape.shapes)
