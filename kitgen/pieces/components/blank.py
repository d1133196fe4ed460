"""The blank that a flat component is drawn on: its size, its cut, and the room inside that."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import floor, sqrt
from typing import NamedTuple

from kitgen.drawing import outlines
from kitgen.drawing.curves import rings
from kitgen.drawing.geometry import Box, Point, Transform
from kitgen.drawing.outlines import Outline
from kitgen.drawing.piece import MARK_SIZE
from kitgen.layout.box_shapes import shape_outline
from kitgen.pieces.faces.renderer import checked_size
from kitgen.pieces.lengths_and_counts import length_within, refusal
from kitgen.problems import KitError, suggest
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.components import FlatComponent
from kitgen.scenario.model.values import Size
from kitgen.units import CARD_SIZES

_SMALLEST = 10.0
# Into how many a page is cut, across and down.
_PAGE_SHARES = {"page": (1, 1), "half-page": (1, 2), "quarter-page": (2, 2)}
_USUAL_SIZES = {"mat": "half-page", "sheet": "page", "board": "page", "tile": "2in", "piece": "2in"}
_ROOM_FOR_SCISSORS = 2
_BANDS = 48  # A shape is searched for its largest box in this many level strips.

_Run = tuple[float, float]


class Blank(NamedTuple):
    """A component's size and cut."""

    size: Point
    outline: Outline | None  # None if the cut is the whole box.
    inner: Box  # What words may use.
    mark: Point


def blank_of(entry: FlatComponent, context: RenderContext) -> Blank:
    """Raises KitError for a size or an outline that can't be used."""
    is_shaped = entry.shape not in ("rectangle", "square")
    if sum(map(bool, (is_shaped, entry.outline, entry.radius))) > 1:
        message = f"{context.subject} can have only one of 'shape', 'outline' and 'radius'."
        raise refusal("bad-value", message, entry.outline or entry.radius, context)
    shape = _shape(entry, context)
    width, height = size = _size(entry, shape, context)
    box, margin = Box(0, 0, *size), min(5, max(1.5, min(size) / 20))
    if shape is None:
        radius = entry.radius and length_within("radius", entry.radius, 0, min(size) / 2, context)
        inner = box.inset(max(margin, (radius or 0) * 0.3 + 1.5))
        mark = inner.right - MARK_SIZE / 2, inner.y + MARK_SIZE / 2
        return Blank(size, outlines.rectangle(box, radius) if radius else None, inner, mark)
    x, y, across, down = _extent(shape)
    wide, tall = width / across, height / down
    outline = outlines.transformed(shape, Transform(wide, 0, 0, tall, -x * wide, -y * tall))
    return Blank(size, outline, *room_inside(outline, min(margin, 2)))


def _shape(entry: FlatComponent, context: RenderContext) -> Outline | None:
    """The cut in its natural proportions, at any size. None for a rectangle."""
    if entry.outline:
        from kitgen.pieces.components.own_outline import read_outline

        try:
            return read_outline(entry.outline)
        except ValueError as error:
            message = f"The outline of {context.subject} can't be used. {error}"
            raise refusal("bad-value", message, entry.outline, context) from None
    if entry.shape == "hex":
        return outlines.regular((0, 0), 1, 6, 30 if entry.top == "flat" else 0)
    if entry.shape in ("rectangle", "square"):
        return None
    return shape_outline("ellipse" if entry.shape == "round" else entry.shape, Box(0, 0, 1, 1))


def _extent(shape: Outline) -> Box:
    return outlines.bounds(outlines.polygon(p for ring in rings(shape) for p in ring))


def _size(entry: FlatComponent, shape: Outline | None, context: RenderContext) -> Point:
    written = Size(entry.size or _USUAL_SIZES[entry.kind], entry.size.at)
    name = "-".join(written.lower().replace("_", " ").split())
    ratio = _ratio(entry, shape, context)
    orientation = entry.orientation
    if name in _PAGE_SHARES:
        size = _share_of_page(name, bool(shape or entry.radius), context)
        lies = ratio < 1 if ratio else entry.kind in ("mat", "board")
        width, height = _turned(size, orientation or ("landscape" if lies else "portrait"))
        if ratio:
            return min(width, height / ratio), min(height, width * ratio)
        return width, height
    if name[:1].isalpha() and name not in CARD_SIZES:
        hint = suggest(name, [*_PAGE_SHARES, *CARD_SIZES])
        message = f"'{written}' is not a size. {hint} Or write it like 297x420mm."
        raise refusal("bad-value", message, written, context)
    width, height = checked_size(written, _SMALLEST, context)
    if ratio and name not in CARD_SIZES and not {"x", "×"} & set(name):
        # One length is the width; but a hex is measured across its flats.
        width *= 2 / sqrt(3) if entry.shape == "hex" and entry.top == "flat" else 1
        return checked_size(Size(f"{width:.9f}x{width * ratio:.9f}mm", written.at), 5, context)
    return _turned((width, height), orientation) if orientation else (width, height)


def _ratio(entry: FlatComponent, shape: Outline | None, context: RenderContext) -> float | None:
    """The height for each unit of width, if the shape or a board's picture decides it."""
    if shape:
        extent = _extent(shape)
        return extent.height / extent.width
    if entry.shape == "square":
        return 1
    if entry.kind == "board" and not entry.layout:
        return picture_ratio(entry.picture or next((f.picture for f in entry.faces), ""), context)
    return None


def picture_ratio(name: str, context: RenderContext) -> float | None:
    """A picture's height for each unit of its width. A fault in it is told when it is drawn."""
    if not name:
        return None
    from kitgen.drawing.pictures import read_picture

    try:
        folders = context.edition.scenario.folders
        file = read_picture(folders.find_picture(name, context.place(name)))
    except (KitError, ValueError):
        return None
    return file.height / file.width


def _share_of_page(name: str, shaped: bool, context: RenderContext) -> Point:
    width, height, gap = context.page
    spare = _ROOM_FOR_SCISSORS if shaped else 0
    across, down = (
        floor(10 * ((side + gap) / parts - gap - spare) + 1e-6) / 10
        for side, parts in zip(sorted((width, height)), _PAGE_SHARES[name], strict=True)
    )
    return max(across, _SMALLEST), max(down, _SMALLEST)


def _turned(size: Point, orientation: str) -> Point:
    return (max(size), min(size)) if orientation == "landscape" else (min(size), max(size))


@lru_cache(maxsize=64)
def room_inside(outline: Outline, margin: float) -> tuple[Box, Point]:
    """The largest upright box that keeps a margin from the cut, and a spot for the table mark."""
    edges = [edge for ring in rings(outline) for edge in pairwise([*ring, ring[0]])]
    whole = _extent(outline)
    levels = [whole.y + whole.height * (band + 0.5) / (_BANDS + 1) for band in range(_BANDS + 1)]
    runs = [_runs_at(y, edges) for y in levels]

    def boxes() -> Iterator[Box]:
        for first, top in enumerate(levels):
            common = runs[first]
            for bottom, here in zip(levels[first + 1 :], runs[first + 1 :], strict=True):
                overlaps = ((max(a[0], b[0]), min(a[1], b[1])) for a in common for b in here)
                common = [(left, right) for left, right in overlaps if left < right]
                yield from (Box(left, top, right - left, bottom - top) for left, right in common)

    largest = max(boxes(), key=lambda box: box.width * box.height, default=whole)
    inner = largest.inset(min(margin * 0.7, min(largest[2:]) / 4))
    (x, y), out = inner.centre, MARK_SIZE / 2 + 0.1
    spots = (inner.right + out, y), (x, inner.y - out), (x, inner.bottom + out)

    def is_inside(spot: Point) -> bool:
        disc = Box.around(spot, MARK_SIZE)
        return all(
            any(left <= disc.x and disc.right <= right for left, right in _runs_at(level, edges))
            for level in (disc.y, disc.bottom)
        )

    return inner, next(filter(is_inside, spots), (inner.right - out, inner.y + out))


def _runs_at(y: float, edges: list[tuple[Point, Point]]) -> list[_Run]:
    """The stretches of a level line that lie inside the shape."""
    crossings = sorted(
        a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in edges
        if (a[1] <= y) != (b[1] <= y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))
