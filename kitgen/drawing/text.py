"""Sets text in a box: wraps it, shrinks it until it fits, and never clips it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from math import ceil, inf
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, cast

from kitgen import markup
from kitgen.drawing.fonts import Font, Typeface
from kitgen.drawing.geometry import Box
from kitgen.drawing.paragraphs import Chunk, Inline, Paragraph, StyledWord, paragraphs
from kitgen.drawing.shapes import Glyphs, Group, Shape
from kitgen.drawing.text_direction import left_to_right
from kitgen.drawing.text_shaping import Word, widened
from kitgen.frozen import frozen, frozen_value
from kitgen.units import POINT

if TYPE_CHECKING:
    from kitgen.drawing.text_arcs import Arc
    from kitgen.drawing.text_effects import Effects

Align = Literal["start", "centre", "end", "left", "right", "justify"]
VerticalAlign = Literal["top", "middle", "bottom"]

# More characters than this never fit a box, and setting them all would only delay saying so.
LONGEST_TEXT = 20_000

_SIZE_STEP = 0.25  # Points.
_MARGIN = 0.22  # Ems above the capitals and below the baseline, for accents and descenders.
_BLANK_LINE = 0.45  # Ems.
_SLACK = 1e-6  # So that text fits a box of exactly the size that it was measured at.
# The share of the spare room that goes before a line: left to right, then right to left.
_ACROSS = {
    "start": (0, 1),
    "centre": (0.5, 0.5),
    "end": (1, 0),
    "left": (0, 0),
    "right": (1, 1),
    "justify": (0, 1),
}
_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}


@frozen_value
class TextStyle:
    """How text is set. Sizes are in points. Text shrinks only if it has a `min_size`."""

    face: Typeface
    size: float
    colour: str = "#000000"
    min_size: float | None = None
    bold: bool = False
    italic: bool = False
    align: Align = "start"
    valign: VerticalAlign = "top"
    leading: float = 1.2
    background: str | None = None  # The colour that it is read against, if that is known.
    effects: "Effects | None" = None
    arc: "Arc | None" = None


@frozen
class SetText:
    """Text as it was set. If it does not fit it is still all there, and overruns its box."""

    shape: Group
    size: float  # Points.
    width: float  # The room that it takes, in millimetres.
    height: float
    fits: bool
    missing: str  # Characters that no font has.
    icons: bool  # Whether it has any of the bundled ones.
    lines: int


# A line's paragraph, the start and end of its chunks there, its width, and its baseline's drop.
_TextLine = tuple[Paragraph, int, int, float, float]


@frozen
class _LineSpacing:
    """The room for a line, in ems. Tall scripts and stacked accents get more than Latin needs."""

    above: float
    below: float
    pitch: float


@frozen
class _Wrapped:
    """Text wrapped at one size. Its width and height are in ems."""

    size: float
    lines: list[_TextLine]
    width: float
    height: float
    fits: bool


@lru_cache(maxsize=2048)
def set_text(text: str, box: Box, style: TextStyle) -> SetText:
    """Marked-up text, set in a box. A line feed starts a new line, about 1.13 em high."""
    if style.effects:
        return _with_effects(text, box, style, style.effects)
    words = text[:LONGEST_TEXT]
    content = paragraphs(
        " ".join(words.splitlines()) if style.arc else words, style.face, style.bold, style.italic
    )
    chunks: list[Chunk] = []
    for paragraph in content:
        chunks += paragraph.chunks
    if not chunks:
        fits = not text[LONGEST_TEXT:].strip()
        return SetText(Group(()), style.size, 0, 0, fits, missing="", icons=False, lines=0)
    above, below, missing, icons, font = _summary(chunks)
    capital = style.face.regular.cap_height
    spacing = _LineSpacing(
        max(above, capital + _MARGIN), max(below, _MARGIN), max(style.leading, above + below)
    )
    if style.arc:
        block, shapes = _on_arc(content[0], box, style, style.arc, spacing)
    else:
        block = _largest_fit(partial(_wrap, content, box, spacing), style)
        shapes = _draw(block, box, style, spacing, font)
    em = block.size * POINT
    return SetText(
        Group(tuple(shapes), text=label(text, style.face)),
        block.size,
        block.width * em,
        block.height * em,
        block.fits and len(text) <= LONGEST_TEXT,
        missing,
        icons,
        len(block.lines),
    )


def _summary(chunks: list[Chunk]) -> tuple[float, float, str, bool, Font | None]:
    """Their reach above and below, missing characters, whether any has icons, and any one font."""
    above, below, missing, icons, font = -inf, -inf, "", False, chunks[0].font
    for chunk in chunks:
        if chunk.above > above:
            above = chunk.above
        if chunk.below > below:
            below = chunk.below
        if chunk.missing or chunk.icons:
            missing, icons = missing + chunk.missing, icons or chunk.icons
        if chunk.font is not font:
            font = None
    return above, below, missing and "".join(dict.fromkeys(missing)), icons, font


def label(text: str, face: Typeface) -> str:
    """What a group of this text says. Writers know no theme, so its own icons become words."""
    if not face.inline.icons or ":" not in text:
        return text
    runs = markup.parse(text, face.inline.icons)
    return "".join(f" {run.text.replace('-', ' ')} " if run.icon else run.text for run in runs)


def _with_effects(text: str, box: Box, style: TextStyle, effects: "Effects") -> SetText:
    room = effects.room_in(box)
    inner = set_text(text, room, replace(style, effects=None))
    shape = replace(inner.shape, shapes=(effects.behind(inner.shape), *inner.shape.shapes))
    width, height = inner.width + box.width - room.width, inner.height + box.height - room.height
    return replace(inner, shape=shape, width=width, height=height)


def _on_arc(
    paragraph: Paragraph, box: Box, style: TextStyle, arc: "Arc", spacing: _LineSpacing
) -> tuple[_Wrapped, list[Shape]]:
    from kitgen.drawing.text_arcs import Curve

    *others, last = paragraph.chunks
    length = sum([chunk.advance for chunk in others]) + last.width
    line: _TextLine = paragraph, 0, len(paragraph.chunks), length, 0

    def curve(em: float) -> Curve:
        return Curve(arc, box, length * em, spacing.above * em, spacing.below * em)

    def at_size(size: float) -> _Wrapped:
        em = max(size * POINT, _SLACK)
        width, height = curve(em).extent
        return _Wrapped(size, [line], width / em, height / em, curve(em).fits)

    block = _largest_fit(at_size, style)
    em = block.size * POINT
    straight, x = [], -length * em / 2
    for inline in _inlines(*line[:3]):
        straight.append((_shape(inline, x, 0, em, style), x + inline.width * em / 2))
        x += inline.width * em
    return block, curve(em).bent(straight)


def _largest_fit(at_size: Callable[[float], _Wrapped], style: TextStyle) -> _Wrapped:
    block = at_size(style.size)
    floor = style.min_size
    if block.fits or floor is None or floor >= style.size:
        return block

    def smaller(steps: int) -> _Wrapped:
        return at_size(max(floor, style.size - steps * _SIZE_STEP))

    most = ceil((style.size - floor) / _SIZE_STEP)
    return smaller(bisect_left(range(most), True, lo=1, key=lambda steps: smaller(steps).fits))


def _wrap(content: list[Paragraph], box: Box, spacing: _LineSpacing, size: float) -> _Wrapped:
    em = max(size * POINT, _SLACK)
    room = box.width / em + _SLACK
    lines: list[_TextLine] = []
    drop = 0.0
    for paragraph in content:
        if not paragraph.chunks:
            drop += _BLANK_LINE
            continue
        start, used, width = 0, 0.0, 0.0
        for index, chunk in enumerate(paragraph.chunks):
            if used + chunk.width > room and index > start:
                lines.append((paragraph, start, index, width, drop))
                start, used, drop = index, 0.0, drop + spacing.pitch
            width = used + chunk.width
            used += chunk.advance
        lines.append((paragraph, start, len(paragraph.chunks), width, drop))
        drop += spacing.pitch
    widest = max([width for _, _, _, width, _ in lines])
    height = spacing.above + lines[-1][-1] + spacing.below
    return _Wrapped(
        size, lines, widest, height, widest <= room and height <= box.height / em + _SLACK
    )


def _draw(
    block: _Wrapped, box: Box, style: TextStyle, spacing: _LineSpacing, only_font: Font | None
) -> list[Shape]:
    em = block.size * POINT
    spare = box.height - block.height * em
    top = box.y + spare * _DOWN[style.valign]
    if style.valign == "middle" and spare > 0:
        # Centre the capitals, as nearly as the ink allows.
        lopsided = (spacing.above - style.face.regular.cap_height - spacing.below) * em
        top -= max(-spare, min(spare, lopsided)) / 2
    shapes: list[Shape] = []
    across, justifies = _ACROSS[style.align], style.align == "justify"
    left, _, room, _ = box
    for paragraph, start, end, width, drop in block.lines:
        left_over, inlines = room - width * em, _inlines(paragraph, start, end)
        if justifies and end < len(paragraph.chunks) and left_over > 0:
            inlines, left_over = _justified(inlines, left_over, em)
        x = left + left_over * across[paragraph.level]
        y = top + (spacing.above + drop) * em
        if only_font:
            words: Any = tuple(inlines)
            shapes.append(Glyphs(words, only_font, em, x, y, style.colour))
        else:
            shapes += _mixed_line(inlines, x, y, em, style)
    return shapes


def _mixed_line(
    inlines: list[Inline], x: float, y: float, em: float, style: TextStyle
) -> Iterator[Shape]:
    """One shape for each run of words in the same font, and one for anything else."""
    for font, run in groupby(inlines, attrgetter("font")):
        if font:
            words = tuple(cast("Iterator[Word]", run))
            yield Glyphs(words, font, em, x, y, style.colour)
            x += sum([word.width for word in words]) * em
        else:
            for each in run:
                yield _shape(each, x, y, em, style)
                x += each.width * em


def _shape(inline: Inline, x: float, y: float, em: float, style: TextStyle) -> Shape:
    if isinstance(inline, Word):
        return Glyphs((inline,), inline.font, em, x, y, style.colour)
    styles, colour = style.face.inline, style.colour
    if inline.colour:
        colour = styles.colour(inline.colour, inline.keyword, colour, style.background)
    if isinstance(inline, StyledWord):
        return Glyphs((inline.word,), inline.word.font, em * inline.scale, x, y, colour)
    width = inline.width - style.face.tracking
    room = Box(x, y - inline.above * em, width * em, (inline.above + inline.below) * em)
    return styles.icon(inline.name, room, colour)


def _justified(inlines: list[Inline], left_over: float, em: float) -> tuple[list[Inline], float]:
    """The line with its spaces widened to fill it, and the room that is still left over."""
    spaces = {
        at: each
        for at, each in enumerate(inlines)
        if isinstance(each, Word) and (each.text.isspace() or each.text.endswith(" "))
    }
    if not spaces:
        return inlines, left_over
    more = left_over / em / len(spaces)
    return [
        widened(spaces[at], more) if at in spaces else each for at, each in enumerate(inlines)
    ], 0


def _inlines(paragraph: Paragraph, start: int, end: int) -> list[Inline]:
    inlines: list[Inline] = []
    for chunk in paragraph.chunks[start : end - 1]:
        inlines += chunk.within
    inlines += paragraph.chunks[end - 1].last
    return left_to_right(inlines) if paragraph.mixed else inlines
