"""The line along one edge of each sheet: its page, its kit, how to print it, and a scale bar."""

from functools import cache

from kitgen import markup
from kitgen.drawing.font_fallback import no_font_has
from kitgen.drawing.fonts import Typeface, varied
from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.inline_styles import inline_styles
from kitgen.drawing.outlines import combined, rectangle
from kitgen.drawing.shapes import Group, Path
from kitgen.drawing.text import SetText, TextStyle, label, set_text
from kitgen.problems import NOWHERE, KitError, Location, Problem
from kitgen.sheets.footer_position import FOOTER_HEIGHT, FooterPosition
from kitgen.words import Words

# The scale bar is the longest of these that takes less than a third of the footer.
_BARS = 50, 20, 10
_SIZE = 6.5
_INK = "#222222"
_BETWEEN = "  ·  "
_SPACE = 3
_LONGEST_TITLE = 300


class Footers:
    """Draws the footers of one kit. All but the page number is set once."""

    def __init__(self, title: str, face: Typeface, words: Words) -> None:
        self.title, self.face, self.words = title, face, words
        plain = varied(face, inline_styles())
        self._style = TextStyle(plain, _SIZE, _INK, align="left", valign="middle", leading=1)
        self._rest, self._scale = cache(self._all_but_page_number), cache(self._scale_bar_for)

    def draw(self, position: FooterPosition, page: str, notes: tuple[str, ...]) -> Group:
        number = self._truncated(page, self._scale(position.length)[2] - _SPACE)[1]
        # Rounding lets pages with as many digits share the rest.
        start = (number.width // 2 + 1) * 2 + _SPACE
        return Group((number.shape, self._rest(start, position.length, notes)), position.transform)

    def label(self, text: str, box: Box) -> Group:
        """One line at the top left of a box, shortened if need be."""
        return Group((self._truncated(text, box.width)[1].shape,), translation(box.x, box.y))

    def _scale_bar_for(self, length: float) -> tuple[int, SetText, float]:
        """The bar's length, its caption, and where that starts."""
        bar = next((bar for bar in _BARS if length > 3 * bar), _BARS[-1])
        measure = self._line(self.words("sheets.millimetres", length=bar))
        return bar, measure, length - bar - 1 - measure.width

    def _all_but_page_number(self, start: float, length: float, notes: tuple[str, ...]) -> Group:
        bar, measure, measure_at = self._scale(length)
        room = measure_at - _SPACE - start
        advice = _BETWEEN.join(notes)
        title, _ = self._truncated(self.title, room - self._line(_BETWEEN + advice).width - 2)
        _, line = self._truncated(_BETWEEN.join(filter(None, (title, advice))), room)
        shapes = (
            Group((line.shape,), translation(start, 0)),
            Group((measure.shape,), translation(measure_at, 0)),
            _scale_bar(length - bar, bar),
        )
        return Group(shapes)

    def _truncated(self, text: str, room: float) -> tuple[str, SetText]:
        """As much of the text as fits on one line, and that line."""
        words = markup.plain(label(text[: 4 * _LONGEST_TITLE], self.face)).split()
        text = " ".join(words)[:_LONGEST_TITLE]
        if (line := self._line(text)).width <= room:
            return text, line
        keep = int(len(text) * room / line.width) if room > 0 else 0
        while keep > 0 and self._line(f"{text[:keep]}…").width > room:
            keep -= 1
        text = f"{text[:keep].rstrip()}…" if keep > 0 else ""
        return text, self._line(text)

    def _line(self, text: str) -> SetText:
        line = set_text(text, Box(0, 0, 10_000, FOOTER_HEIGHT), self._style)
        if line.missing:
            message = no_font_has(line.missing, "the sheets' footer")
            raise KitError(Problem("missing-glyph", message, self._source_of(line.missing[0])))
        return line

    def _source_of(self, character: str) -> Location:
        """Where the title, or else one of the sheets' phrases, was written with this in it."""
        phrases = (text for key, text in self.words.replaced.items() if key.startswith("sheets."))
        source = next((text for text in (self.title, *phrases) if character in text), self.title)
        return getattr(source, "at", NOWHERE)


def _scale_bar(x: float, length: int) -> Path:
    """A rule with a tick every 10 mm, and exactly `length` from one outer edge to the other."""
    line = 0.2
    boxes = [Box(x, FOOTER_HEIGHT - 0.5, length, line)]
    for at in range(0, length + 1, 10):
        height = 1.9 if at in (0, length) else 1.1
        boxes.append(Box(x + at - line * at / length, FOOTER_HEIGHT - 0.3 - height, line, height))
    return Path(combined(map(rectangle, boxes)), _INK)
