"""Bleed for a card that has too little of its own, made from the colours along its edges."""

from functools import lru_cache
from io import BytesIO
from itertools import groupby

from PIL import Image as PillowImage

from kitgen.drawing.bitmaps import WHOLE, Bitmap
from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.picture_files import InMemoryPicture, PictureFile
from kitgen.drawing.shapes import Group, Image, Path, Shape
from kitgen.reprint.cells import EDGE_SAMPLES_PER_MM, Edges

_MOST_BANDS = 6
_UNDERLAP = 0.15  # The bleed runs this far under the card, so that no paper shows between.


@lru_cache(maxsize=256)
def made_bleed(edges: Edges, art: Box, bled: Box) -> Group:
    """What is drawn under `art`, out to `bled`. It is white wherever the art will cover it."""
    ground = Path(rectangle(art.inset(_UNDERLAP)), WHITE)
    if len(set(edges)) == 1 and len(edges.left) == 3:
        colour = _colour(edges.left)
        return Group(() if colour == WHITE else (Path(rectangle(bled), colour), ground))
    level = _opposite_sides(edges.top, edges.bottom, art, bled)
    upright = _opposite_sides(edges.left, edges.right, _swapped(art), _swapped(bled), swap=True)
    return Group((*level, *upright, ground))


def _opposite_sides(
    first: bytes, second: bytes, art: Box, bled: Box, *, swap: bool = False
) -> list[Shape]:
    """The top and the bottom, with the corners; or, with x and y swapped, the sides between."""
    area = Box(art.x, bled.y, art.width, bled.height) if swap else bled
    placed = _swapped if swap else Box._make
    if not (_is_banded(first) and _is_banded(second)):
        before, after = (
            max(0, round(reach * EDGE_SAMPLES_PER_MM))
            for reach in (art.x - area.x, area.right - art.right)
        )
        length = max(len(first), len(second))
        first, second = (
            line[:3] * before + line * (length // len(line)) + line[-3:] * after
            for line in (first, second)
        )
        step = art.width / (length // 3)
        box = Box(art.x - before * step, area.y, len(first) // 3 * step, area.height)
        return [Image(_bitmap(first, second, swap), placed(box))]
    shapes: list[Shape] = []
    for half, line in enumerate((first, second)):
        top, done = area.y + half * area.height / 2, 0
        for colour, length in _bands(line):
            # Each runs to the far end, under the next, so that they leave no seam.
            left = art.x + art.width * 3 * done / len(line) if done else area.x
            box = Box(left, top, area.right - left, area.height / 2)
            shapes.append(Path(rectangle(placed(box)), _colour(colour)))
            done += length
    return shapes


@lru_cache(maxsize=1024)
def _bitmap(first: bytes, second: bytes, swap: bool) -> Bitmap:
    """Two lines of pixels. Where a viewer blends them is hidden under the card."""
    image = PillowImage.frombytes("RGB", (len(first) // 3, 2), first + second)
    if swap:
        image = image.transpose(PillowImage.Transpose.TRANSPOSE)
    image.save(file := BytesIO(), "PNG", compress_level=3)
    source = InMemoryPicture("bleed.png", file.getvalue())
    return Bitmap(PictureFile(source, *image.size, is_bare_png=True), WHOLE, 1)


def _is_banded(line: bytes) -> bool:
    """Whether a few rectangles will do. A picture's reds alone soon show that they won't."""
    return len(set(line[::3])) <= _MOST_BANDS and len(_bands(line)) <= _MOST_BANDS


def _bands(line: bytes) -> list[tuple[bytes, int]]:
    colours = (line[start : start + 3] for start in range(0, len(line), 3))
    return [(colour, len(list(run))) for colour, run in groupby(colours)]


def _colour(rgb: bytes) -> str:
    return f"#{rgb.hex()}"


def _swapped(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)
