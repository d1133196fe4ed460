"""Finds the design that tries a layout hardest, and the next that shows a given box."""

from collections.abc import Iterator

from kitgen.drawing.shapes import Glyphs, Group, Shape
from kitgen.editor.layouts.faces import DrawnSide
from kitgen.editor.layouts.view import FaceView
from kitgen.layout.drawn_boxes import DrawnBox, drawn_boxes
from kitgen.layout.elements.text import SIZE
from kitgen.units import POINT


def fullest(view: FaceView, box: str = "") -> int:
    """Of the designs with this layout, the fullest in this box; or, with none, on the whole face.

    One that overflows is fullest, then the one whose type shrank most, then the wordiest.
    """

    def fullness(side: DrawnSide) -> tuple[bool, float, int]:
        texts = list(_texts(side.drawing, box, is_within=not box))
        overflows = any(box in ("", name) for name, _ in side.layout.overflows)
        return overflows, max((shrunk for shrunk, _ in texts), default=0), sum(n for _, n in texts)

    return max(_alike(view), key=lambda each: fullness(each[1]))[0]


def next_showing(view: FaceView, box: str) -> int | None:
    showing = [
        n for n, side in _alike(view) if any(b.name == box for b in drawn_boxes(side.drawing))
    ]
    return min(showing, key=lambda number: (number <= view.number, number), default=None)


def _alike(view: FaceView) -> Iterator[tuple[int, DrawnSide]]:
    for number, design in enumerate(view.pieces.designs):
        if (side := design.side(view.side_name)).layout.name == view.side.layout.name:
            yield number, side


def _texts(group: Group, box: str, *, is_within: bool) -> Iterator[tuple[float, int]]:
    """For each text box, by what share its type has shrunk, and how many letters it has."""
    if isinstance(drawn := group.source, DrawnBox):
        is_within = is_within or drawn.name == box
        if is_within and drawn.style.element == "text":
            parts = list(_parts(group))
            size = max((part.size for part in parts if isinstance(part, Glyphs)), default=0)
            letters = sum(len(part.text) for part in parts if isinstance(part, Group))
            yield round(1 - size / (drawn.style[SIZE] * POINT), 2) if size else 0, letters
    for shape in group.shapes:
        if isinstance(shape, Group):
            yield from _texts(shape, box, is_within=is_within)


def _parts(group: Group) -> Iterator[Shape]:
    for shape in group.shapes:
        yield shape
        if isinstance(shape, Group):
            yield from _parts(shape)
