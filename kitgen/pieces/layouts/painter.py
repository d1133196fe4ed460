"""Draws parts. What comes out the same on many pieces is drawn once, and shared."""

from collections.abc import Hashable
from dataclasses import replace
from math import inf
from typing import NamedTuple

from kitgen.drawing import colours
from kitgen.drawing.geometry import IDENTITY, Box, rotation, translation
from kitgen.drawing.piece import BLEED
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import SetText, TextStyle, set_text
from kitgen.pieces.layouts.binding import Part
from kitgen.pieces.layouts.figures import CORNERED, REGULAR, figure, squared
from kitgen.pieces.layouts.flow import SLACK, STEPS, Flow, Slot, offset
from kitgen.pieces.layouts.patterns import pattern
from kitgen.pieces.layouts.style import Style
from kitgen.pieces.studio import Studio

_SMALLEST_TEXT = 8
_ENDLESS = 1e6

# What lies under a box, from the bottom up: areas with their colours. A picture's is None.
Grounds = tuple[tuple[Box, str | None], ...]


class Painted(NamedTuple):
    shapes: tuple[Shape, ...] = ()
    grounds: Grounds = ()


class Painter:
    """Paints faces of one size."""

    def __init__(self, studio: Studio, face: Box) -> None:
        self.studio = studio
        self.face = face
        self.work = 0
        self.painted: dict[Hashable, Painted] = {}
        self.settings: dict[Hashable, SetText] = {}
        self.text_styles: dict[Hashable, TextStyle] = {}

    def paint_face(self, root: Part) -> Group:
        self.settings.clear()
        paper = ((self.face, colours.WHITE),)
        return Group(self._children(root, self.face, None, paper).shapes)

    def _children(self, holder: Part, box: Box, step: int | None, under: Grounds) -> Painted:
        ground = _ground(under, box)

        def text_height(part: Part, width: float, step: int) -> float:
            setting = self._flowing(part, width, step, part.style.fill or ground)
            return setting.height if setting.fits else inf

        slots, excess = Flow(text_height).arrange(holder, box, step)
        # An endless excess is a word that is too wide, which is reported as it is drawn.
        if SLACK < excess < inf and (step is None or holder.style.stack == "across"):
            message = (
                f"The box '{holder.name}' on {self.studio.subject} is {excess:.1f} mm too small "
                "for what it holds, even at the smallest sizes. Shorten it, or choose a larger size."
            )
            self.studio.report("overflow", message)
        shapes: tuple[Shape, ...] = ()
        grounds: Grounds = ()
        for slot in slots:
            painted = self._reused(slot, _touching(under + grounds, slot.box))
            shapes += painted.shapes
            grounds += painted.grounds
        return Painted(shapes, grounds)

    def _reused(self, slot: Slot, under: Grounds) -> Painted:
        key = slot, under
        if found := self.painted.get(key):
            if len(found.shapes) > 1 or not all(getattr(s, "shared", 0) for s in found.shapes):
                shared = Group(found.shapes, shared=True)
                found = self.painted[key] = Painted((shared,), found.grounds)
            return found
        faults = len(self.studio.problems)
        painted = self._paint(slot, under)
        if len(self.studio.problems) == faults:  # Each piece at fault must be named.
            self.painted[key] = painted
        return painted

    def _paint(self, slot: Slot, under: Grounds) -> Painted:
        part, box, step = slot
        style = part.style
        self.work += 1
        if box.width <= 0 or box.height <= 0:
            return self._no_room(part)
        if style.shape in REGULAR:
            box = squared(box)
        # A quarter turn leaves the box where it is, and turns what is in it.
        slanted = style.rotate % 90 != 0
        area = box if slanted else self._bled(box, style)
        backdrop = self._backdrop(style, area)
        grounds: Grounds = ((box, style.fill),) if style.fill else ()
        inside = box.inset(*style.padding)
        if style.rotate in (90, 270):
            inside, step = Box.around(box.centre, inside.height, inside.width), None
        if inside.width <= 0 or inside.height <= 0:
            return self._no_room(part)
        ground = style.fill or _ground(under, box)
        shapes: tuple[Shape, ...] = ()
        if style.text:
            shapes = self._text(part, inside, step, ground)
        elif style.icon:
            shapes = (self.studio.icon(style.icon, squared(inside), self._ink(style, ground)),)
        elif style.picture:
            covers = style.fit == "fill" and inside == box
            shapes = (self._picture(style, area if covers else inside, area),)
            grounds += ((inside, None),)
        if part.parts:
            beneath = ((inside, ground),) if style.rotate else grounds or under
            children = self._children(part, inside, step, beneath)
            shapes += children.shapes
            grounds += () if style.rotate else children.grounds
        if style.optional and style.text and not shapes:
            return Painted()
        turn = rotation(style.rotate, box.centre) if style.rotate else IDENTITY
        if style.rotate and not slanted:
            shapes, turn = (Group(shapes, turn),), IDENTITY
        shapes = backdrop + shapes
        if style.line:
            edge = Stroke(style.line, style.line_width, rounded=True)
            shapes += (Path(figure(style.shape, area, style.radius), None, edge),)
        if style.role or slanted:
            shapes = (Group(shapes, turn, role=style.role),)
        return Painted(shapes, grounds)

    def _no_room(self, part: Part) -> Painted:
        if _shows_something(part) and not part.style.optional:
            message = (
                f"The box '{part.name}' has no room on {self.studio.subject}. "
                "Choose a larger size, or change the layout."
            )
            self.studio.report("overflow", message)
        return Painted()

    def _bled(self, box: Box, style: Style) -> Box:
        """The box, with each side that touches the piece's edge moved out past the bleed."""
        gaps = box.x, box.y, self.face.right - box.right, self.face.bottom - box.bottom
        if style.shape not in CORNERED or min(gaps) > SLACK:
            return box
        reach = BLEED + style.radius + (style.line_width if style.line else 0)
        left, top, right, bottom = (max(0, reach + gap) if gap <= SLACK else 0 for gap in gaps)
        return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)

    def _backdrop(self, style: Style, area: Box) -> tuple[Shape, ...]:
        if not style.fill and not style.pattern:
            return ()
        outline = figure(style.shape, area, style.radius)
        shapes: tuple[Shape, ...] = (Path(outline, style.fill),) if style.fill else ()
        if style.pattern:
            short = min(self.face.width, self.face.height)
            marks = pattern(style.pattern, area, 1.5 + short / 12)
            self.work += len(marks) // 20
            colour = style.colour or colours.shade(style.fill or colours.WHITE, 0.12)
            role = style.role or "decoration"
            shapes += (Group((Path(marks, colour),), clip=outline, role=role),)
        return shapes

    def _picture(self, style: Style, box: Box, area: Box) -> Group:
        picture = self.studio.picture(style.picture, box, style.fit, style.crop)
        if style.shape == "rectangle" and not style.radius:
            return picture
        return Group((picture,), clip=figure(style.shape, area, style.radius))

    def _text(
        self, part: Part, box: Box, step: int | None, ground: str | None
    ) -> tuple[Shape, ...]:
        style = part.style
        if step is None:
            self.work += len(style.text) // 20
            setting = set_text(style.text, box, self._text_style(style, None, ground))
            if style.optional and not setting.fits:
                return ()
            return (self.studio.accept(setting, style.text),)
        setting = self._flowing(part, box.width, step, ground)
        y = box.y + offset(style.valign, box.height - setting.height)
        return (Group((self.studio.accept(setting, style.text),), translation(box.x, y)),)

    def _flowing(self, part: Part, width: float, step: int, ground: str | None) -> SetText:
        """Text at the size of its step, as tall as it needs to be."""
        text_style = self._text_style(part.style, step, ground)
        key = part, round(width, 6), text_style.size, text_style.colour
        if key not in self.settings:
            self.work += 1 + len(part.style.text) // 20
            box = Box(0, 0, max(width, SLACK), _ENDLESS)
            self.settings[key] = set_text(part.style.text, box, text_style)
        return self.settings[key]

    def _text_style(self, style: Style, step: int | None, ground: str | None) -> TextStyle:
        key = style.font, style.size, style.min_size, style.align, style.valign, style.colour
        key_in_place = key, style.role, step, ground
        if key_in_place not in self.text_styles:
            self.text_styles[key_in_place] = self._new_text_style(style, step, ground)
        return self.text_styles[key_in_place]

    def _new_text_style(self, style: Style, step: int | None, ground: str | None) -> TextStyle:
        least = style.min_size or min(style.size, _SMALLEST_TEXT)
        most = max(least, style.size)
        heading = style.font == "heading"
        text_style = TextStyle(
            self.studio.theme.heading if heading else self.studio.theme.body,
            most,
            self._ink(style, ground),
            least,
            bold=style.font == "bold",
            italic=style.font == "italic",
            align=style.align,
            valign=style.valign,
            leading=1.05 if heading else 1.2,
        )
        if step is None:
            return text_style
        size = max(least, round(most - (most - least) * step / STEPS, 2))
        return replace(text_style, size=size, min_size=size, valign="top")

    def _ink(self, style: Style, ground: str | None) -> str:
        """The colour of text or an icon: as asked, or the nearest that can be read."""
        ink = self.studio.theme.colours["ink"]
        colour = style.colour or ink
        if ground is None or style.role == "decoration":
            return colour
        if colours.contrast(colour, ground) >= colours.READABLE:
            return colour
        if colour not in (ink, colours.WHITE):
            return colours.readable(colour, ground)
        return ink if colours.contrast(ink, ground) >= colours.READABLE else colours.text_on(ground)


def _ground(grounds: Grounds, box: Box) -> str | None:
    """The colour under the middle of a box."""
    x, y = box.centre
    for area, colour in reversed(grounds):
        if area.x <= x <= area.right and area.y <= y <= area.bottom:
            return colour
    return grounds[0][1]


def _touching(grounds: Grounds, box: Box) -> Grounds:
    """The grounds that show under a box; just its colour if there is only one."""
    x, y, width, height = box
    right, bottom = x + width - SLACK, y + height - SLACK
    x, y = x + SLACK, y + SLACK
    showing: Grounds = ()
    for ground in reversed(grounds):
        left, top, across, down = ground[0]
        if left <= x and top <= y and right <= left + across and bottom <= top + down:
            return (box, ground[1]), *showing
        if left < right and top < bottom and x < left + across and y < top + down:
            showing = ground, *showing
    return (box, grounds[0][1]), *showing


def _shows_something(part: Part) -> bool:
    style = part.style
    return bool(style.text or style.icon or style.picture) or any(map(_shows_something, part.parts))
