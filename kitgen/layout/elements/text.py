"""The `text` element: words that wrap in their box, and shrink until they fit."""

from collections.abc import Hashable
from dataclasses import replace
from math import inf
from typing import NamedTuple

from kitgen.drawing.colours import READABLE
from kitgen.drawing.fonts import Typeface, varied
from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.shapes import Group
from kitgen.drawing.text import SetText, TextStyle, set_text
from kitgen.drawing.text_arcs import Arc
from kitgen.layout import limits
from kitgen.layout.box_frame import BoxFrame
from kitgen.layout.box_placement import MOST_SQUEEZE, TOLERANCE, offset
from kitgen.layout.element import Element
from kitgen.layout.inheritance import choices
from kitgen.layout.key_readers import ElementKey, KeyReader, WordReader, number_between
from kitgen.layout.legibility import EFFECT_KEYS, READABLE_LARGE, ContrastCheck, Inking, inking
from kitgen.layout.resolved_box import BoxStyle, ResolvedBox
from kitgen.rendering.context import RenderContext
from kitgen.rendering.themes import FONT_WORDS
from kitgen.scenario.scalar_parsing import SWITCHES
from kitgen.units import POINT

_SMALLEST_TEXT = 8
_ANY_HEIGHT = 1e6
_CHARACTERS_IN_A_STEP = 20
_LARGE_TEXT = 14  # Points.
_ABOUT_FONTS = "To use another, name its file or its installed name under the theme's 'fonts'."


class _FontChoice(NamedTuple):
    """One of the theme's fonts, and its style."""

    name: str = "body"
    bold: bool = False
    italic: bool = False


def _font(reader: KeyReader, text: str) -> _FontChoice:
    words, styles = text.lower().split(), set()
    while words and words[-1] in ("bold", "italic") and " ".join(words) not in reader.theme.fonts:
        styles.add(words.pop())
    name = " ".join(words) or "body"
    if name not in (known := [*FONT_WORDS, *reader.theme.fonts]):
        raise ValueError(f"'{text}' is not known. {choices(name, known)} {_ABOUT_FONTS}")
    return _FontChoice(name, "bold" in styles, "italic" in styles)


def _tracking(_: KeyReader, text: str) -> float:
    if not text.endswith("%") and text != "0":
        raise ValueError("Give it in per cent of the text's size, such as 5%.")
    return number_between(text.removesuffix("%").strip(), -20, 100) / 100


def _switch(reader: KeyReader, text: str) -> bool:
    return SWITCHES[WordReader(*SWITCHES)(reader, text)]


FONT = ElementKey("font", _font, _FontChoice())
TRACKING: ElementKey[float] = ElementKey("tracking", _tracking, 0)
SMALL_CAPS = ElementKey("small_caps", _switch, False)
ARC: ElementKey[str] = ElementKey("arc", WordReader("top", "bottom"), "")
ARC_RADIUS: ElementKey[float | None] = ElementKey("arc_radius", KeyReader.length, None)
SIZE: ElementKey[float] = ElementKey("size", KeyReader.points, 10)
MIN_SIZE: ElementKey[float | None] = ElementKey("min_size", KeyReader.points, None)
LEADING: ElementKey[float] = ElementKey("leading", lambda _, text: number_between(text, 0.5, 3), 0)


class TextElement(Element):
    keys = (FONT, SIZE, MIN_SIZE, LEADING, TRACKING, SMALL_CAPS, ARC, ARC_RADIUS, *EFFECT_KEYS)
    prints_words = has_own_height = True

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        self._characters = 0  # How many were set for this face.
        self._measured: dict[Hashable, SetText] = {}  # For this face.
        self._text_styles: dict[Hashable, TextStyle] = {}
        self._inkings: dict[Hashable, Inking] = {}
        self._check_contrast = ContrastCheck(context)

    def draw(
        self, box: ResolvedBox, frame: BoxFrame, squeeze: int | None, background: str | None
    ) -> Group | None:
        inside = frame.inside
        if squeeze is None:
            text = self._set(box, inside, None, background)
            left_out = box.style.optional and not text.fits
            return None if left_out else self._accept(text, box, squeeze, background)
        text = self._set_in_stack(box, inside.width, squeeze, background)
        y = inside.y + offset(box.style.valign, inside.height - text.height)
        shape = self._accept(text, box, squeeze, background)
        return Group(shape.shapes, Transform(1, 0, 0, 1, inside.x, y), text=shape.text)

    def height(self, box: ResolvedBox, width: float, squeeze: int, background: str | None) -> float:
        text = self._set_in_stack(box, width, squeeze, background)
        return text.height if text.fits else inf

    def begin_face(self) -> None:
        self._characters = 0
        self._measured.clear()

    def _accept(
        self, text: SetText, box: ResolvedBox, squeeze: int | None, background: str | None
    ) -> Group:
        inked = self._inking(box.style, background)
        needed = READABLE_LARGE if text.size >= _LARGE_TEXT else READABLE
        self._check_contrast(box.style, inked, needed)
        text_style = self._text_styles[box.style, squeeze, background]
        self.context.check_colours(box.content, text_style, inked.against, needed)
        return self.context.accept(text, box.content)

    def _inking(self, style: BoxStyle, background: str | None) -> Inking:
        if (inked := self._inkings.get(key := (style, background))) is None:
            ink = self.context.theme.colours["ink"]
            inked = self._inkings[key] = inking(style, background, ink, style[SIZE] * POINT)
        return inked

    def _face(self, style: BoxStyle) -> Typeface:
        theme, name = self.context.theme, style[FONT].name
        face = theme.heading if name == "heading" else theme.fonts.get(name, theme.body)
        if style[TRACKING] or style[SMALL_CAPS]:
            return varied(face, face.inline, style[TRACKING], style[SMALL_CAPS])
        return face

    def _set_in_stack(
        self, box: ResolvedBox, width: float, squeeze: int, background: str | None
    ) -> SetText:
        """The text at the size of its stack's squeeze, as tall as it needs, at the origin."""
        key = box, round(width * 1e6), squeeze, background
        if (text := self._measured.get(key)) is None:
            room = Box(0, 0, max(width, TOLERANCE), _ANY_HEIGHT)
            text = self._set(box, room, squeeze, background)
            if box.style[ARC] == "bottom":  # It lies at the foot of whatever room it has.
                text = self._set(box, room._replace(height=text.height), squeeze, background)
            self._measured[key] = text
        return text

    def _set(
        self, box: ResolvedBox, room: Box, squeeze: int | None, background: str | None
    ) -> SetText:
        self._characters += len(box.content)
        self.context.budget.face_steps += len(box.content) / _CHARACTERS_IN_A_STEP
        if self._characters > limits.CHARACTERS_ON_A_FACE:
            message = f"There is far too much text on {self.context.subject}. Shorten it."
            raise limits.too_big(message, self.context.place(box.content))
        key = box.style, squeeze, background
        if (text_style := self._text_styles.get(key)) is None:
            text_style = self._text_styles[key] = self._text_style(*key)
        return set_text(box.content, room, text_style)

    def _text_style(
        self, style: BoxStyle, squeeze: int | None, background: str | None
    ) -> TextStyle:
        font, inked = style[FONT], self._inking(style, background)
        least = style[MIN_SIZE] or min(style[SIZE], _SMALLEST_TEXT)
        most = max(least, style[SIZE])
        text_style = TextStyle(
            self._face(style),
            most,
            inked.colour,
            least,
            bold=font.bold,
            italic=font.italic,
            align=style.align,
            valign=style.valign,
            leading=style[LEADING] or (1.05 if font.name == "heading" else 1.2),
            background=inked.against,
            effects=inked.effects,
            arc=Arc(style[ARC] == "top", style[ARC_RADIUS]) if style[ARC] else None,
        )
        if squeeze is None:
            return text_style
        size = max(least, round(most - (most - least) * squeeze / MOST_SQUEEZE, 2))
        return replace(text_style, size=size, min_size=size, valign="top")
