"""The look that dials, tracks, aids and maps share: one colour and plain type."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from kitgen import markup
from kitgen.drawing.colours import readable, text_on, tint
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape
from kitgen.drawing.text import Align, TextStyle, set_text
from kitgen.layout.compiled_layout import CompiledLayout, own_layouts
from kitgen.layout.fields import Fields
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.record import Pictured

# The largest piece that fits both A4 and Letter.
PAGE_WIDTH, PAGE_HEIGHT = 190.0, 255.0
SMALLEST_TYPE = 6.0

# A layout that reads one of these was made for a panel or a sign, and not for a card.
_PANEL_AND_SIGN_FIELDS = ("piece.rows", "piece.dark_colour", "piece.text_height", "piece.art_width")


@dataclass(frozen=True, eq=False)
class PieceStyle:
    """The colours and type of one entry's pieces."""

    entry: Pictured
    context: RenderContext
    colour: str

    @classmethod
    def of(cls, entry: Pictured, context: RenderContext) -> "PieceStyle":
        return cls(entry, context, context.colour(entry.colour))

    @property
    def ink(self) -> str:
        return self.context.theme.colours["ink"]

    @property
    def paper(self) -> str:
        return self.context.theme.colours["paper"]

    @property
    def pale(self) -> str:
        return tint(self.colour, 0.86)

    @property
    def strong(self) -> str:
        """The colour, dark enough to be read on its own pale tint."""
        return readable(self.colour, self.pale)

    @property
    def reversed(self) -> str:
        """What can be read on the colour."""
        return text_on(self.colour)

    def heading(
        self, text: str, box: Box, size: float, colour: str, align: Align = "centre"
    ) -> Group:
        face = self.context.theme.heading
        text_style = TextStyle(
            face, size, colour, min(size, SMALLEST_TYPE), False, False, align, "middle", 1.05
        )
        return self.context.write(text, box, text_style)

    def text_style(self, size: float, colour: str = "", align: Align = "centre") -> TextStyle:
        face, least = self.context.theme.body, min(size, SMALLEST_TYPE)
        return TextStyle(face, size, colour or self.ink, least, False, False, align, "middle", 1.12)

    def body(
        self, text: str, box: Box, size: float, colour: str = "", align: Align = "centre"
    ) -> Group:
        return self.context.write(text, box, self.text_style(size, colour, align))

    def depth(self, text: str, width: float, size: float) -> float:
        """The height that body text needs at this width, up to a third of a page."""
        if not text:
            return 0
        needed = set_text(text, Box(0, 0, width, PAGE_HEIGHT), self.text_style(size)).height
        return min(needed + 0.1, PAGE_HEIGHT / 3)

    def face(self, layout: str, size: Point, fields: Fields) -> Group:
        """A face in one of kitgen's layouts, or in the scenario's restyling of it."""
        common = {"id": self.entry.id, "colour": self.colour, "piece.dark_colour": self.strong}
        compiled = _compiled_layout(self.context, layout, size)
        return compiled.draw({**common, **fields}, makes_room=False).face

    def piece(
        self,
        id_: str,
        kind: PieceKind,
        size: Point,
        shapes: list[Shape],
        mark: Point,
        label: str = "",
        **details: Any,
    ) -> Piece:
        """A piece with these shapes on its front. `details` are a Piece's other fields."""
        title = markup.plain(self.entry.title)
        return Piece(
            component=self.entry.id,
            id=id_,
            kind=kind,
            title=title,
            label=markup.plain(label) or title,
            width=size[0],
            height=size[1],
            front=Group(tuple(shapes)),
            mark=mark,
            at=self.entry.at,
            **details,
        )


@lru_cache(maxsize=64)
def _compiled_layout(context: RenderContext, name: str, size: Point) -> CompiledLayout:
    """A scenario may have a layout of this name for its cards. That one doesn't take its place."""
    if own := own_layouts(context).get(name):
        with context.diagnostics.captured():  # `check_layouts` reports its faults.
            compiled = CompiledLayout(context, name, size)
        if own.extends == name or not compiled.reads.isdisjoint(_PANEL_AND_SIGN_FIELDS):
            return compiled
    return CompiledLayout(context, name, size, built_in=True)


def ground(size: Point, colour: str) -> Path:
    return Path(rectangle(Box(0, 0, *size).inset(-BLEED)), colour)
