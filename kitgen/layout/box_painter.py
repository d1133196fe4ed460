"""Draws resolved boxes. What comes out the same on many pieces is drawn once, and reused."""

from collections.abc import Hashable, Mapping
from math import inf
from typing import NamedTuple

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import IDENTITY, Box, rotation
from kitgen.drawing.shapes import Group, Shape, faded
from kitgen.layout.backgrounds import Background, Backgrounds, colour_under, showing_under, turned
from kitgen.layout.box_frame import BoxFrame, frame_of
from kitgen.layout.box_placement import TOLERANCE, PlacedBox, Placer
from kitgen.layout.element import Element
from kitgen.layout.resolved_box import BoxStyle, ResolvedBox
from kitgen.problems import Problem
from kitgen.rendering.context import RenderContext

_BACKGROUNDS_IN_A_STEP = 200


class Overflow(NamedTuple):
    """A box that is too full, and the problem that says so."""

    box: ResolvedBox
    problem: Problem


# Some boxes' shapes, and the backgrounds that they give to later boxes.
_Painted = tuple[tuple[Shape, ...], Backgrounds]


class BoxPainter:
    """Draws faces of one size."""

    def __init__(self, context: RenderContext, elements: Mapping[str, Element], face: Box) -> None:
        self.context = context
        self.diagnostics = context.diagnostics
        self.elements = elements
        self.face = face
        self._paper = (Background(face, WHITE),)
        self.overflows: list[Overflow] = []  # On the last face.
        self._placer = Placer()
        self._earlier_faults = 0  # The diagnostics' count as this face began.
        self._view = IDENTITY  # From the piece to the inside of the turned boxes around this one.
        self._painted: dict[Hashable, _Painted] = {}
        self._frames: dict[Hashable, BoxFrame] = {}

    def paint_face(self, root: ResolvedBox) -> Group:
        self.overflows, self._view, self._earlier_faults = [], IDENTITY, self.diagnostics.count
        for element in self.elements.values():
            element.begin_face()
        shapes, _ = self._children(root, self.face, None, self._paper)
        return Group(shapes)

    def _children(
        self, parent: ResolvedBox, area: Box, squeeze: int | None, under: Backgrounds
    ) -> _Painted:
        def content_height(box: ResolvedBox, width: float, squeeze: int) -> float:
            # Its colour doesn't change its height, but knowing it saves setting the text twice.
            fill = box.style.fill
            background = fill if isinstance(fill, str) else colour_under(area, under)
            return self.elements[box.style.element].height(box, width, squeeze, background)

        children, excess = self._placer.place(parent, area, squeeze, content_height)
        # An infinite excess is a word that is too wide, which is reported as it is drawn.
        if TOLERANCE < excess < inf and (squeeze is None or parent.style.stack != "down"):
            self._report_overflow(parent, f"is {excess:.1f} mm too small for what it holds")
        shapes: tuple[Shape, ...] = ()
        backgrounds: Backgrounds = ()
        apart = parent.style.stack and len(under) == 1  # A stack's boxes don't overlap.
        if parent.style.grid:
            return self._cells(children, under)
        for child in children:
            beneath = under if apart else under + backgrounds
            if not apart and len(beneath) > 1:
                beneath = showing_under(_covered(child), beneath)
            its_shapes, its_backgrounds = self._paint_or_reuse(child, beneath)
            shapes += its_shapes
            backgrounds += its_backgrounds
        return shapes, backgrounds

    def _cells(self, cells: list[PlacedBox], under: Backgrounds) -> _Painted:
        self.context.budget.face_steps += len(cells) * len(under) / _BACKGROUNDS_IN_A_STEP
        painted = [
            self._children(cell, area, None, showing_under(area, under)) for cell, area, _ in cells
        ]
        return (
            tuple([shape for shapes, _ in painted for shape in shapes]),
            tuple([background for _, backgrounds in painted for background in backgrounds]),
        )

    def _paint_or_reuse(self, placed: PlacedBox, under: Backgrounds) -> _Painted:
        key = placed, under[0].paint, under[1:], self._view
        if painted := self._painted.get(key):
            shapes, backgrounds = painted
            if len(shapes) > 1 or not isinstance(shapes[0], Group):
                # A writer stores a group once, however often it is drawn.
                painted = self._painted[key] = (Group(shapes),), backgrounds
            return painted
        faults = self.diagnostics.count
        box, area, squeeze = placed
        painted = self._paint(box, area, squeeze, under)
        if painted[0] and self.diagnostics.count == faults:  # Each faulty piece must be named.
            self._painted[key] = painted
        return painted

    def _paint(
        self, box: ResolvedBox, area: Box, squeeze: int | None, under: Backgrounds
    ) -> _Painted:
        style, rotate = box.style, box.style.rotate
        if (frame := self._frame(style, area)) is None:
            if box.shows_something and not style.optional:
                self._report_overflow(box, "has no room")
            return (), ()
        place, area = area, frame.box
        if rotate in (90, 270):
            squeeze = None
        # The backgrounds are as its content sees them, until they are turned with it below.
        backgrounds = frame.backgrounds
        if rotate:
            under = turned(under, -rotate, area.centre)
        shapes: tuple[Shape, ...] = ()
        if style.element:
            content = self._content(box, frame, squeeze, colour_under(area, under + backgrounds))
            if content is None:
                return (), ()
            if self.elements[style.element].hides_background:
                shapes = (content,)
                backgrounds += (Background(frame.inside, None, outline=frame.own_outline),)
            else:
                shapes = (faded(content, style.colour_opacity),)
        if box.children:
            view = self._view
            if rotate:
                self._view = view.then(rotation(-rotate, area.centre))
            hides = backgrounds and backgrounds[-1].is_plain
            beneath = backgrounds[-1:] if hides else under + backgrounds
            their_shapes, their_backgrounds = self._children(box, frame.inside, squeeze, beneath)
            self._view = view
            shapes += their_shapes
            backgrounds += their_backgrounds
        turn = IDENTITY
        if rotate:
            turn = rotation(rotate, area.centre)
            backgrounds = turned(backgrounds, rotate, area.centre)
            if rotate % 90 == 0:  # The box stays put, and what is in it turns.
                shapes, turn = (Group(shapes, turn),), IDENTITY
        if style.clip:
            shapes = (Group(shapes, clip=frame.outline),)
        shapes = frame.behind + shapes + frame.in_front
        if self.context.marks_boxes:
            from kitgen.layout.drawn_boxes import DrawnBox

            shapes = (Group(shapes, source=DrawnBox(style, place, area, frame.inside)),)
        if style.role or turn is not IDENTITY or style.opacity < 1:
            shapes = (Group(shapes, turn, role=style.role, opacity=style.opacity),)
        if style.opacity < 1:
            backgrounds = tuple(b._replace(opacity=b.opacity * style.opacity) for b in backgrounds)
        return shapes, backgrounds

    def _frame(self, style: BoxStyle, area: Box) -> BoxFrame | None:
        """The box's own fill and outline; or None, if there is no room inside it."""
        self.context.budget.face_steps += 1
        view = self._view
        key = style, area, view
        if (frame := self._frames.get(key)) is None:
            if area.width <= 0 or area.height <= 0:
                return None
            square_on = abs(view.a * view.b) < 1e-9  # At a slant, no side lies along a cut.
            face = self.face.under(view) if square_on else self.face
            ink = self.context.theme.colours["ink"]
            frame = self._frames[key] = frame_of(style, area, face, ink, bleeds=square_on)
            self.context.budget.face_steps += frame.segments // 10
        return frame if frame.inside.width > 0 and frame.inside.height > 0 else None

    def _content(
        self, box: ResolvedBox, frame: BoxFrame, squeeze: int | None, background: str | None
    ) -> Group | None:
        element, name = self.elements[box.style.element], box.style.name
        is_cut = frame.overhangs and element.prints_words and self._view is IDENTITY
        # A stack that overflows pushes text off the edge too, and has been reported.
        if is_cut and self.diagnostics.count == self._earlier_faults:
            message = (
                f"The text box '{name}' runs off the edge of {self.context.subject}, "
                "and would be cut. Move it, or make it smaller."
            )
            self.diagnostics.report("overflow", message, name)
        with self.diagnostics.captured() as found:
            content = element.draw(box, frame, squeeze, background)
        if found:
            self.diagnostics.add(found)
            self.overflows += (Overflow(box, each) for each in found if each.code == "overflow")
        return content

    def _report_overflow(self, box: ResolvedBox, cause: str) -> None:
        message = (
            f"There is too much on {self.context.subject}, even at the smallest type: "
            f"its box '{box.style.name}' {cause}. Choose a larger size, or change the layout."
        )
        self.overflows.append(Overflow(box, self.diagnostics.report("overflow", message)))


def _covered(placed: PlacedBox) -> Box:
    """All that a box covers, which is more than its place if it is at a slant."""
    box, area, _ = placed
    return area.under(rotation(box.style.rotate, area.centre)) if box.style.rotate % 90 else area
