"""Draws parts. What comes out the same on many pieces is drawn once, and shared."""

from collections.abc import Hashable
from functools import partial
from math import inf
from typing import NamedTuple

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import IDENTITY, Box, Transform, rotation
from kitgen.drawing.shapes import Group, Image, Shape
from kitgen.pieces.layouts.binding import Part
from kitgen.pieces.layouts.budget import Budget
from kitgen.pieces.layouts.fields import Emblem
from kitgen.pieces.layouts.figures import squared
from kitgen.pieces.layouts.flow import SLACK, Flow, Slot, offset
from kitgen.pieces.layouts.frames import Frame, frame
from kitgen.pieces.layouts.lettering import Letterer
from kitgen.pieces.studio import Studio

_STEPS_FOR_A_PICTURE = 20

# What lies under a box, from the bottom up: areas with their colours. A picture's is None.
Grounds = tuple[tuple[Box, str | None], ...]


class Painted(NamedTuple):
    shapes: tuple[Shape, ...] = ()
    grounds: Grounds = ()
    shared: bool = False


class Painter:
    """Paints faces of one size."""

    def __init__(self, studio: Studio, face: Box, budget: Budget) -> None:
        self.studio = studio
        self.budget = budget
        self.face = face
        self.letterer = Letterer(studio)
        self.flow = Flow()
        self.work = 0  # What the last face took.
        self.faults_before = 0
        self.turns = 0  # How many of the boxes around this one are turned.
        self.painted: dict[Hashable, Painted] = {}
        self.frames: dict[Hashable, Frame] = {}

    def paint_face(self, root: Part) -> Group:
        self.work, self.faults_before = 0, len(self.studio.problems)
        self.letterer.begin_face()
        painted = self._children(root, self.face, None, ((self.face, WHITE),))
        self.work += self.letterer.steps
        return Group(painted.shapes)

    def _children(self, holder: Part, box: Box, step: int | None, under: Grounds) -> Painted:
        text_height = partial(self.letterer.height, _ground(under, box))
        slots, excess = self.flow.arrange(holder, box, step, text_height)
        # An endless excess is a word that is too wide, which is reported as it is drawn.
        if SLACK < excess < inf and (step is None or holder.style.stack == "across"):
            self._overflow(holder, f"is {excess:.1f} mm too small for what it holds")
        shapes: tuple[Shape, ...] = ()
        grounds: Grounds = ()
        apart = holder.style.stack and len(under) == 1  # A stack's boxes don't overlap.
        for slot in slots:
            painted = self._reused(slot, under if apart else _showing(under + grounds, slot.box))
            shapes += painted.shapes
            grounds += painted.grounds
        return Painted(shapes, grounds)

    def _reused(self, slot: Slot, under: Grounds) -> Painted:
        key = slot, under[0][1], under[1:]
        if found := self.painted.get(key):
            if not found.shared:
                shared = Group(found.shapes, shared=True)
                found = self.painted[key] = Painted((shared,), found.grounds, shared=True)
            return found
        faults = len(self.studio.problems)
        painted = self._paint(slot, under)
        if painted.shapes and len(self.studio.problems) == faults:  # Name each piece at fault.
            self.painted[key] = painted
        return painted

    def _paint(self, slot: Slot, under: Grounds) -> Painted:
        part, style = slot.part, slot.part.style
        framed = self._frame(slot)
        if framed is None:
            if _shows_something(part) and not style.optional:
                self._overflow(part, "has no room")
            return Painted()
        box, inside = framed.box, framed.inside
        step = None if style.rotate in (90, 270) else slot.step
        ground = style.fill or _ground(under, box)
        grounds: Grounds = ((box, style.fill),) if style.fill else ()
        shapes: tuple[Shape, ...] = ()
        if style.shows:
            if (content := self._content(part, framed, step, ground)) is None:
                return Painted()
            shapes = (content,)
            grounds += ((inside, None),) if style.shows == "picture" else ()
        if part.parts:
            beneath = ((inside, ground),) if style.rotate else grounds[-1:] or under
            self.turns += bool(style.rotate)
            children = self._children(part, inside, step, beneath)
            self.turns -= bool(style.rotate)
            shapes += children.shapes
            grounds += () if style.rotate else children.grounds
        turn = rotation(style.rotate, box.centre) if style.rotate else IDENTITY
        if style.rotate in (90, 180, 270):  # The box stays put, and what is in it turns.
            shapes, turn = (Group(shapes, turn),), IDENTITY
        shapes = framed.behind + shapes + framed.in_front
        if style.role or turn is not IDENTITY:
            shapes = (Group(shapes, turn, role=style.role),)
        return Painted(shapes, grounds)

    def _frame(self, slot: Slot) -> Frame | None:
        """None if there is no room inside it."""
        self.work += 1
        key = slot.part.style, slot.box
        if (framed := self.frames.get(key)) is None:
            if slot.box.width <= 0 or slot.box.height <= 0:
                return None
            framed = self.frames[key] = frame(*key, self.face)
            self.work += framed.segments // 10
        return framed if framed.inside.width > 0 and framed.inside.height > 0 else None

    def _content(
        self, part: Part, framed: Frame, step: int | None, ground: str | None
    ) -> Group | None:
        """None if it is optional text that doesn't fit."""
        style, content, box = part.style, part.content, framed.inside
        if style.shows == "picture":
            return self._picture(part, framed)
        if style.shows == "icon":
            if isinstance(content, Emblem):
                return content.draw(squared(box).inset(min(box.width, box.height) / 12))
            return self.studio.icon(content, squared(box), self.letterer.ink(style, ground))
        # A stack that overflows pushes text off the edge too, and has been reported.
        if framed.overhangs and not self.turns and len(self.studio.problems) == self.faults_before:
            message = (
                f"The text box '{style.name}' runs off the edge of {self.studio.subject}, "
                "and would be cut. Move it, or make it smaller."
            )
            self.studio.report("overflow", message, style.name)
        if step is None:
            setting = self.letterer.fitted(part, box, ground)
            left_out = style.optional and not setting.fits
            return None if left_out else self.studio.accept(setting, content)
        setting = self.letterer.flowing(part, box.width, step, ground)
        y = box.y + offset(style.valign, box.height - setting.height)
        shapes = self.studio.accept(setting, content).shapes
        return Group(shapes, Transform(1, 0, 0, 1, box.x, y), text=content)

    def _picture(self, part: Part, framed: Frame) -> Group:
        style = part.style
        covers = style.fit == "fill" and framed.inside == framed.box
        box = framed.area if covers else framed.inside
        # Each such refusal may take seconds, and the first has already stopped the build.
        if self.budget.picture_refused and part.content.lower().endswith(".svg"):
            return Group(())
        faults = len(self.studio.problems)
        picture = self.studio.picture(part.content, box, style.fit, style.crop)
        self.budget.picture_refused |= any(
            problem.code == "too-big" for problem in self.studio.problems[faults:]
        )
        self.work += _STEPS_FOR_A_PICTURE
        for shape in picture.shapes:
            if isinstance(shape, Image):
                self.budget.spend_on_picture(shape.bitmap, self.studio.subject_at)
        if style.shape == "rectangle" and not style.radius:
            return picture
        return Group((picture,), clip=framed.outline)

    def _overflow(self, part: Part, cause: str) -> None:
        message = (
            f"There is too much on {self.studio.subject}, even at the smallest type: "
            f"its box '{part.style.name}' {cause}. Shorten its text, or choose a larger size."
        )
        self.studio.report("overflow", message)


def _ground(grounds: Grounds, box: Box) -> str | None:
    """The colour under the middle of a box."""
    for area, colour in grounds[:0:-1]:
        x, y = box.centre
        if area.x <= x <= area.right and area.y <= y <= area.bottom:
            return colour
    return grounds[0][1]


def _showing(grounds: Grounds, box: Box) -> Grounds:
    """The grounds that show under a box. The first of them covers it."""
    if len(grounds) == 1:
        return grounds
    x, y, right, bottom = box.x + SLACK, box.y + SLACK, box.right - SLACK, box.bottom - SLACK
    showing: Grounds = ()
    for ground in grounds[:0:-1]:
        left, top, width, height = ground[0]
        if left < right and top < bottom and x < left + width and y < top + height:
            showing = ground, *showing
            if left <= x and top <= y and right <= left + width and bottom <= top + height:
                return showing
    return grounds[0], *showing


def _shows_something(part: Part) -> bool:
    return bool(part.content) or any(map(_shows_something, part.parts))
