"""Finds a layout's boxes in a finished drawing, with the place where each is written."""

from collections.abc import Iterator
from dataclasses import replace

from kitgen.drawing.geometry import IDENTITY, Box, Point, Transform
from kitgen.drawing.shapes import Group
from kitgen.frozen import frozen
from kitgen.layout.box_compiler import CompiledBox
from kitgen.layout.fields import Fields
from kitgen.layout.resolved_box import BoxStyle
from kitgen.problems import Problem
from kitgen.scenario.model.layouts import LayoutBox
from kitgen.scenario.model.values import Verbatim


@frozen
class DrawnBox:
    """One box as it was drawn. Each copy of a `repeat` is one, and they share their node.

    Where layouts extend one another, `node.at` is in the last that names the box, and each value,
    such as `node.left`, has the `at` of the one that gave it.
    """

    style: BoxStyle
    place: Box  # What its keys, or its stack, gave it.
    area: Box  # The place, or the square in it for a regular shape. Before `transform`.
    inside: Box  # Where its own boxes go, before any turn.
    transform: Transform = IDENTITY  # Onto the drawing: the turns of it and the boxes around it.

    @property
    def name(self) -> Verbatim:
        return self.style.name

    @property
    def node(self) -> LayoutBox:
        return self.style.node


@frozen
class DrawnLayout:
    """What one face was drawn from."""

    name: str
    is_built_in: bool
    size: Point
    boxes: tuple[CompiledBox, ...]
    fields: Fields
    overflows: tuple[tuple[str, Problem], ...]  # With the name of each box that is too full.


def drawn_boxes(drawing: Group, transform: Transform = IDENTITY) -> Iterator[DrawnBox]:
    """The boxes of a face or a page, from back to front, each before those inside it.

    There are none unless it was drawn in a RenderContext that `marks_boxes`.
    """
    transform = drawing.transform.then(transform)
    if isinstance(drawing.source, DrawnBox):
        yield replace(drawing.source, transform=transform)
    for shape in drawing.shapes:
        if isinstance(shape, Group):
            yield from drawn_boxes(shape, transform)


def drawn_faces(drawing: Group) -> Iterator[tuple[DrawnLayout, Group]]:
    """The faces that layouts drew in a drawing, if its RenderContext `marks_boxes`."""
    if isinstance(drawing.source, DrawnLayout):
        yield drawing.source, drawing
        return
    for shape in drawing.shapes:
        if isinstance(shape, Group):
            yield from drawn_faces(shape)
