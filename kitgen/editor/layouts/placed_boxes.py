"""Where each box of a drawn face lies, in the terms of a canvas: a rectangle and an angle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kitgen.drawing.geometry import IDENTITY, Box, Transform, rotation
from kitgen.drawing.shapes import Group
from kitgen.editor.layouts.faces import DrawnSide
from kitgen.frozen import frozen
from kitgen.layout.box_compiler import BoxCompiler, CompiledBox, with_line_size
from kitgen.layout.box_placement import by_edges
from kitgen.layout.drawn_boxes import DrawnBox
from kitgen.rendering.context import RenderContext


class Pose(NamedTuple):
    """A rectangle, turned about its middle by so many degrees."""

    upright: Box
    angle: float = 0

    @property
    def area(self) -> Box:
        """What a layout's keys must give. At a right angle that is the box as it is seen."""
        box = self.upright
        return Box.around(box.centre, box.height, box.width) if self.angle % 180 == 90 else box


@frozen
class BoxOnFace:
    """One copy of a box, with the boxes around it."""

    drawn: DrawnBox
    parent: "BoxOnFace | None"
    around: Box  # What its keys measure from: the inside of its parent, or its cell.
    space: Transform  # From its own measures to the face's.

    @property
    def name(self) -> str:
        return self.drawn.name

    @property
    def pose(self) -> Pose:
        angle = self.drawn.style.rotate
        return Pose(Pose(self.drawn.area, angle).area, angle)

    @property
    def stack(self) -> str:
        """The way that the stack around it runs, if it is in one."""
        return self.parent.drawn.style.stack if self.parent else ""

    @property
    def inner_space(self) -> Transform:
        return rotation(self.drawn.style.rotate, self.drawn.area.centre).then(self.space)

    @property
    def ancestors(self) -> "list[BoxOnFace]":
        return [self.parent, *self.parent.ancestors] if self.parent else []


class FaceBoxes:
    """A face's boxes from back to front, and a copy of its drawing in which each has a group.

    A box that this piece leaves out is listed last, if its keys alone say where it would be.
    """

    def __init__(self, side: DrawnSide, context: RenderContext) -> None:
        self.layout = side.layout
        self.face = Box(0, 0, *side.layout.size)
        self.unit = min(side.layout.size) / 100
        self.boxes: list[BoxOnFace] = []
        self.groups: dict[BoxOnFace, Group] = {}  # Of those that are drawn.
        self.drawing = self._copied(side.drawing, None)
        with context.diagnostics.captured():
            self._add_left_out(side.layout.boxes, None, BoxCompiler(context, {}, self.unit, ()))

    def find(self, name: str, copy: int = 0) -> BoxOnFace | None:
        copies = [box for box in self.boxes if box.name == name]
        return copies[min(copy, len(copies) - 1)] if copies else None

    def _copied(self, group: Group, parent: BoxOnFace | None) -> Group:
        """Drawing shares equal groups, but the page must be able to move each by itself."""
        place = len(self.boxes)
        if isinstance(group.source, DrawnBox):
            parent = self._on_face(group.source, parent)
            self.boxes.append(parent)
        shapes = tuple(self._copied(s, parent) if isinstance(s, Group) else s for s in group.shapes)
        if len(self.boxes) == place:
            return group
        copy = replace(group, shapes=shapes)
        if isinstance(group.source, DrawnBox):
            self.groups[self.boxes[place]] = copy
        return copy

    def _on_face(self, drawn: DrawnBox, parent: BoxOnFace | None) -> BoxOnFace:
        space = parent.inner_space if parent else IDENTITY
        around = self._first_room(parent)
        if parent and parent.drawn.style.grid:  # Cells are alike, so it is as far along as its box.
            first = by_edges(drawn.style, around)
            x, y = around.x + drawn.place.x - first.x, around.y + drawn.place.y - first.y
            around = around._replace(x=x, y=y)
        return BoxOnFace(drawn, parent, around, space)

    def _first_room(self, parent: BoxOnFace | None) -> Box:
        """The inside of a box, or its first cell."""
        if parent is None:
            return self.face
        style, inside = parent.drawn.style, parent.drawn.inside
        columns, rows = style.grid or (1, 1)
        width = (inside.width + style.gap[0]) / columns - style.gap[0]
        return inside._replace(
            width=width, height=(inside.height + style.gap[1]) / rows - style.gap[1]
        )

    def _add_left_out(
        self, boxes: Sequence[CompiledBox], parent: BoxOnFace | None, compiler: BoxCompiler
    ) -> None:
        for box in boxes:
            found = self.find(box.style.name)
            if found is None and not box.style.in_stack:
                style = with_line_size(compiler.styled(box.style, box.varying, self.layout.fields))
                place = by_edges(style, self._first_room(parent))
                inside = Pose(place.inset(*style.padding), style.rotate).area
                found = self._on_face(DrawnBox(style, place, place, inside), parent)
                self.boxes.append(found)
            if found:
                self._add_left_out(box.children, found, compiler)
