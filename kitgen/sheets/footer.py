"""The line along one edge of each sheet: its page, its kit, how to print it, and a scale bar."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.geometry import Box, Transform, rotation, translation
from kitgen.drawing.missing import no_font_has
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.shapes import Group, Path
from kitgen.drawing.text import SetText, TextStyle, set_text
from kitgen.problems import NOWHERE, KitError, Location, Problem
from kitgen.sheets.marks import REACH
from kitgen.sheets.options import MARGIN, Paper
from kitgen.sheets.sheet import moved
from kitgen.words import Words

SCALE_BAR = 50
_SHORT_BAR = 20
_HEIGHT = 2.6
_SIZE = 6.5
_INK = "#222222"
_BETWEEN = "  ·  "
_SPACE = 3
_CLEAR = 0.4  # Of the art.
_AMPLE = MARGIN + _HEIGHT + 1
_LEAST_BLEED = 1.5
# From the paper's edge: ideally, and along it.
_INSET = MARGIN + 0.65
_END = 9
_LONGEST_TITLE = 300


class Strip(NamedTuple):
    """Where a footer lies."""

    length: float
    transform: Transform

    @property
    def box(self) -> Box:
        return moved(Box(0, 0, self.length, _HEIGHT), self.transform)


def find_strip(art: Box, paper: Paper) -> Strip | None:
    """At the foot, or else along the edge with most room. None if the art leaves no room at all."""
    edge, room = _roomiest_edge(art, paper, _AMPLE)
    spare = room - _HEIGHT
    if spare < _CLEAR:
        return None
    # Cut marks keep some of their length, if that leaves the footer where printers can reach.
    inset = min(_INSET, max(spare - REACH / 2, min(spare - _CLEAR, MARGIN)))
    if edge in ("foot", "head"):
        y = inset if edge == "head" else paper.height - inset - _HEIGHT
        return Strip(paper.width - 2 * _END, translation(_END, y))
    x = inset if edge == "left" else paper.width - inset - _HEIGHT
    return Strip(paper.height - 2 * _END, rotation(-90).then(translation(x, paper.height - _END)))


def leaving_footer(room: Box, cuts: Box, art: Box, paper: Paper) -> Box:
    """The room for a front's bleed, which gives way so that printers can reach the footer."""
    if _roomiest_edge(art, paper, _AMPLE)[1] >= _AMPLE:
        return room
    edge, free = _roomiest_edge(cuts, paper, _AMPLE + _LEAST_BLEED)
    kept = min(_AMPLE, free - _LEAST_BLEED)
    x, y, right, bottom = room.x, room.y, room.right, room.bottom
    match edge:
        case "foot":
            bottom = min(bottom, paper.height - kept)
        case "right":
            right = min(right, paper.width - kept)
        case "left":
            x = max(x, kept)
        case "head":
            y = max(y, kept)
    return Box(x, y, right - x, bottom - y)


def _roomiest_edge(art: Box, paper: Paper, ample: float) -> tuple[str, float]:
    """The first that has ample room beyond the art, or else the one with most; and that room."""
    rooms = {
        "foot": paper.height - art.bottom,
        "right": paper.width - art.right,
        "left": art.x,
        "head": art.y,
    }
    return max(rooms.items(), key=lambda edge: round(min(edge[1], ample), 3))


@dataclass(frozen=True)
class Footers:
    """Draws the footers of one kit. All but the page number is set once."""

    title: str
    face: Typeface
    words: Words
    _set: dict[tuple[object, ...], Group] = field(default_factory=dict)

    def draw(self, strip: Strip, page: str, notes: tuple[str, ...]) -> Group:
        number = self._line(page)
        # Rounding lets pages with as many digits share the rest.
        start = (number.width // 2 + 1) * 2 + _SPACE
        key = strip.length, start, notes
        if key not in self._set:
            self._set[key] = self._rest(start, strip.length, notes)
        return Group((number.shape, self._set[key]), strip.transform)

    def label(self, text: str, box: Box) -> Group:
        """One line at the top left of a box, shortened if need be."""
        return Group((self._line(self._cut(text, box.width)).shape,), translation(box.x, box.y))

    def _rest(self, start: float, length: float, notes: tuple[str, ...]) -> Group:
        bar = SCALE_BAR if length > 3 * SCALE_BAR else _SHORT_BAR
        measure = self._line(self.words("sheets.millimetres", length=bar))
        measure_at = length - bar - 1 - measure.width
        room = measure_at - _SPACE - start
        advice = _BETWEEN.join(notes)
        title = self._cut(self.title, room - self._line(_BETWEEN + advice).width - 2)
        line = self._cut(_BETWEEN.join(filter(None, (title, advice))), room)
        shapes = (
            Group((self._line(line).shape,), translation(start, 0)),
            Group((measure.shape,), translation(measure_at, 0)),
            _scale_bar(length - bar, bar),
        )
        return Group(shapes, shared=True)

    def _cut(self, text: str, room: float) -> str:
        """As much of the text as fits, on one line."""
        text = " ".join(markup.plain(text[: 4 * _LONGEST_TITLE]).split())[:_LONGEST_TITLE]
        if (width := self._line(text).width) <= room:
            return text
        keep = int(len(text) * room / width) if room > 0 else 0
        while keep > 0 and self._line(f"{text[:keep]}…").width > room:
            keep -= 1
        return f"{text[:keep].rstrip()}…" if keep > 0 else ""

    def _line(self, text: str) -> SetText:
        style = TextStyle(self.face, _SIZE, _INK, align="left", valign="middle", leading=1)
        line = set_text(text, Box(0, 0, 10_000, _HEIGHT), style)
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
    boxes = [Box(x, _HEIGHT - 0.5, length, line)]
    for at in range(0, length + 1, 10):
        height = 1.9 if at in (0, length) else 1.1
        boxes.append(Box(x + at - line * at / length, _HEIGHT - 0.3 - height, line, height))
    return Path(tuple(segment for box in boxes for segment in rectangle(box)), _INK)
