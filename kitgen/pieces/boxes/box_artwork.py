"""What is printed on boxes and envelopes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from kitgen import markup
from kitgen.drawing.colours import WHITE, mix, readable, shade, text_on
from kitgen.drawing.geometry import Box, Point, rotation
from kitgen.drawing.outlines import circle, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.pieces.piece_style import ground
from kitgen.rendering.context import RenderContext

_LINE_HEIGHT = 3.6
_COLUMN_WIDTH = 36


@dataclass(frozen=True, eq=False)
class BoxArtwork:
    """The drawings on one box or envelope, in its colour."""

    context: RenderContext
    colour: str

    def ground(self, size: Point, glued: Sequence[Box]) -> Iterator[Shape]:
        """The colour, but for the tabs: glue holds better on bare card."""
        yield ground(size, self.colour)
        for tab in glued:
            yield Path(rectangle(_with_bleed(tab, size)), WHITE)
            degrees = 270 if tab.height > tab.width else 0
            style = self._style(7, "#666666", heading=False)
            yield self._turned(self.context.words("boxes.glue"), tab, style, degrees)

    def cover(self, panel: Box, title: str, icon: str, note: str) -> Iterator[Shape]:
        """A framed face, with an emblem over its title and a note at its foot."""
        ink, paper = text_on(self.colour), self.context.theme.colours["paper"]
        unit = min(panel.width, panel.height) / 20
        frame = panel.inset(unit * 1.2)
        inner = frame.inset(unit * 0.8)
        border = Stroke(mix(self.colour, ink, 0.55), unit / 8)
        plate = Path(rectangle(frame, unit * 0.8), shade(self.colour, 0.12), border)
        yield Group((plate,), role="decoration")

        def band(start: float, end: float) -> Box:
            top = inner.y + start * inner.height
            return Box(inner.x, top, inner.width, (end - start) * inner.height)

        if icon:
            emblem = band(0.08 if panel.height > panel.width else 0.02, 0.55)
            radius = min(emblem.width * 0.8, emblem.height) / 2
            yield Path(circle(emblem.centre, radius), paper)
            box = Box.around(emblem.centre, radius * 1.35)
            yield self.context.icon(icon, box, readable(self.colour, paper))
        name = band(0.58, 0.88) if icon else band(0.15, 0.85)
        yield self._fitted(title, name, self._style(max(6, unit * 6.2), ink))
        yield self._fitted(note, band(0.89, 1), self._style(9, ink, heading=False))

    def spine(self, panel: Box, title: str, degrees: int) -> Group:
        size = max(6, min(14, min(panel.width, panel.height) * 1.4))
        return self._turned(title, panel, self._style(size, text_on(self.colour)), degrees)

    def contents(self, panel: Box, pieces: Sequence[Piece]) -> Iterator[Shape]:
        """How many there are of each component, in columns. Hidden faces are never named."""
        yield Path(rectangle(panel, 2), self.context.theme.colours["paper"])
        room, words = panel.inset(3, 2), self.context.words
        rows, columns = int(room.height / _LINE_HEIGHT), int(room.width / _COLUMN_WIDTH)
        counts = list(Counter(piece.title for piece in pieces).items())
        shown = len(counts) if len(counts) <= rows * columns else rows * columns - 1
        lines = [words("boxes.line", count=count, title=title) for title, count in counts[:shown]]
        if rest := sum(count for _, count in counts[shown:]):
            lines.append(words("boxes.more", count=rest))
        columns = max(min(columns, 1 + (len(lines) > 4)), ceil(len(lines) / rows))
        rows, width = ceil(len(lines) / columns), room.width / columns
        theme = self.context.theme
        style = TextStyle(theme.body, 8, theme.colours["ink"], 6, valign="middle", leading=1)
        for index, line in enumerate(lines):
            x, y = room.x + index // rows * width, room.y + index % rows * _LINE_HEIGHT
            yield self._fitted(line, Box(x, y, width - 1.5, _LINE_HEIGHT), style)

    def _style(self, size: float, colour: str, *, heading: bool = True) -> TextStyle:
        face = self.context.theme.heading if heading else self.context.theme.body
        return TextStyle(face, size, colour, 6, align="centre", valign="middle", leading=1.05)

    def _turned(self, text: str, panel: Box, style: TextStyle, degrees: int) -> Group:
        size = (panel.height, panel.width) if degrees % 180 else (panel.width, panel.height)
        box = Box.around(panel.centre, *size).inset(4, 0.8)
        return Group((self._fitted(text, box, style),), rotation(degrees, panel.centre))

    def _fitted(self, text: str, box: Box, style: TextStyle) -> Group:
        """A label, ending in an ellipsis if it must: the pieces inside have the whole name."""
        setting, words = set_text(text, box, style), markup.plain(text)[:200]
        while not setting.fits and words:
            words = words[: len(words) * 9 // 10].rstrip()
            setting = set_text(f"{words}…" if words else "", box, style)
        return self.context.accept(setting, text) if words else Group(())


def _with_bleed(tab: Box, size: Point) -> Box:
    """A tab, run past whichever edge of the net it lies along."""
    left, right = BLEED * (tab.x < 1), BLEED * (tab.right > size[0] - 1)
    below = 2 * BLEED * (tab.bottom > size[1] - 1)
    return Box(tab.x - left, tab.y, tab.width + left + right, tab.height + below)
