"""NATO unit symbols and size marks, after APP-6, with heavier details to suit a small counter."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from kitgen.drawing import outlines
from kitgen.drawing.geometry import Box, Point, Transform
from kitgen.drawing.outlines import Outline, circle, combined, polygon, polyline, rectangle
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.layout.fields import DrawnIcon

_FRAME = Box(0, 0, 30, 20)
_LINE = 1.0
_THINNEST = 0.2  # Millimetres. A home printer breaks up a finer line.


class Part(NamedTuple):
    """One meaning within a symbol's frame. Two parts can't share a `place`."""

    lines: Outline = ()
    solid: Outline = ()
    place: str = ""
    is_of_infantry: bool = False  # On its own, it means infantry of this kind.


def _lines(*runs: tuple[float, ...]) -> Outline:
    return combined(polyline(*zip(run[::2], run[1::2], strict=True)) for run in runs)


def _humps(left: float, y: float, width: float, *heights: float) -> Outline:
    """A row of curves along one line. A height below 0 is a trough."""
    starts = ((left + index * width, y - rise * 4 / 3) for index, rise in enumerate(heights))
    return (("M", (left, y)), *(("C", (x, top, x + width, top, x + width, y)) for x, top in starts))


_TRACKS = rectangle(Box(5.5, 5.3, 19, 9.4), 4.7)
_WHEELS = combined(circle((x, 17.3), 1.5) for x in (10, 15, 20))
_WAVES = _humps(0, 10, 30 / 7, 2, -2, 2, -2, 2, -2, 2)
_SPOKES = _lines((15, 5, 15, 15), (10.7, 7.5, 19.3, 12.5), (10.7, 12.5, 19.3, 7.5))
_JAWS = outlines.arc((6.5, 10), 3, 0, 180) + outlines.arc((23.5, 10), 3, 180, 360)
_ANCHOR = _lines((15, 6, 15, 17), (11.5, 8, 18.5, 8)) + outlines.arc((15, 10.5), 6.5, 105, 255)
_BLADES = outlines.joined(_lines((15, 10)), outlines.arc((23, 10), 2.8, -15, 195))
_BLADES += outlines.joined(_lines((15, 10)), outlines.arc((7, 10), 2.8, 165, 375))

PARTS = {
    "infantry": Part(_lines((0, 0, 30, 20), (0, 20, 30, 0))),
    "armour": Part(_TRACKS),
    "mechanised": Part(_TRACKS, is_of_infantry=True),
    "motorised": Part(_lines((15, 0, 15, 20)), is_of_infantry=True),
    "cavalry": Part(_lines((0, 20, 30, 0))),
    "artillery": Part(solid=circle((15, 10), 3.1), place="middle"),
    "rockets": Part(
        _lines((11, 6.2, 15, 2.6, 19, 6.2), (11, 9, 15, 5.4, 19, 9)),
        circle((15, 11.6), 2.6),
        "middle",
    ),
    "mortars": Part(
        _lines((15, 12.4, 15, 4), (12, 7, 15, 4, 18, 7)) + circle((15, 14.2), 1.8), place="middle"
    ),
    "engineers": Part(_lines((9, 13, 9, 7.6, 21, 7.6, 21, 13), (15, 7.6, 15, 12)), place="middle"),
    "bridging": Part(
        _lines((7, 5.5, 10, 8.3, 20, 8.3, 23, 5.5), (7, 14.5, 10, 11.7, 20, 11.7, 23, 14.5)),
        place="middle",
    ),
    "anti-tank": Part(_lines((0, 20, 15, 0, 30, 20))),
    "anti-air": Part(_humps(0, 20, 30, 7)),
    "airborne": Part(_humps(9.6, 18.2, 5.4, 2.6, 2.6), place="foot", is_of_infantry=True),
    "air assault": Part(_lines((11.5, 1.6, 15, 6, 18.5, 1.6)), is_of_infantry=True),
    "mountain": Part((), polygon([(10.5, 20), (15, 13.6), (19.5, 20)]), "foot", True),
    "marines": Part(_WAVES, is_of_infantry=True),
    "amphibious": Part(_WAVES, is_of_infantry=True),
    "wheeled": Part((), _WHEELS, "foot", True),
    "naval": Part(_ANCHOR + circle((15, 4.4), 1.6), place="middle"),
    "headquarters": Part(_lines((0, 5, 30, 5))),
    "supply": Part(_lines((0, 15, 30, 15))),
    "transport": Part(circle((15, 10), 5) + _SPOKES, place="middle"),
    "signals": Part(_lines((0, 0, 15, 13, 15, 7, 30, 20))),
    "medical": Part(_lines((15, 0, 15, 20), (0, 10, 30, 10))),
    "maintenance": Part(_lines((9.5, 10, 20.5, 10)) + _JAWS, place="middle"),
    "helicopters": Part((), polygon([(6, 6), (24, 14), (24, 6), (6, 14)]), "middle"),
    "aircraft": Part(solid=_BLADES, place="middle"),
}

SIZE_MARKS = {
    "team": "Ø",
    "squad": ".",
    "section": "..",
    "platoon": "...",
    "company": "I",
    "battalion": "II",
    "regiment": "III",
    "brigade": "X",
    "division": "XX",
    "corps": "XXX",
    "army": "XXXX",
    "army group": "XXXXX",
}
_SIDE_MARKS = ("circle", "diamond", "triangle", "square", "star", "cross", "wedge", "hexagon")


@lru_cache(maxsize=256)
def unit_symbol(parts: tuple[str, ...], fill: str, ink: str) -> DrawnIcon:
    """The parts in their frame, which is half again as wide as it is tall."""

    def draw(box: Box) -> Group:
        place = _fitted(_FRAME, box)
        line = Stroke(ink, max(_LINE, _THINNEST / place.a), rounded=True)
        frame, chosen = rectangle(_FRAME), [PARTS[name] for name in parts]
        solids = Group(tuple(Path(part.solid, ink) for part in chosen if part.solid), role="icon")
        lines = (Path(part.lines, stroke=line) for part in chosen if part.lines)
        edge = Path(frame, stroke=Stroke(ink, line.width * 1.15))
        return Group((Path(frame, fill), *lines, solids, edge), place)

    return DrawnIcon(f"symbol {' '.join(parts)} {fill} {ink}", draw)


@lru_cache(maxsize=256)
def size_mark(size: str, ink: str) -> DrawnIcon:
    marks = SIZE_MARKS[size]
    step = 6 if "I" in marks else 10

    def draw(box: Box) -> Group:
        shapes = (
            Path(outline, ink, even_odd=True)
            for index, mark in enumerate(marks)
            for outline in _mark(mark, (index + 0.5) * step)
        )
        return Group(tuple(shapes), _fitted(Box(0, 0, step * len(marks), 10), box), role="icon")

    return DrawnIcon(f"size {size} {ink}", draw)


@lru_cache(maxsize=256)
def side_mark(number: int, ink: str) -> DrawnIcon:
    """A shape that tells one side's counters from another's without colour."""
    shape = _SIDE_MARKS[number % len(_SIDE_MARKS)]
    return DrawnIcon(
        f"side {shape} {ink}",
        lambda box: Group((Path(outlines.symbol(shape, box), ink),), role="icon"),
    )


def _mark(mark: str, x: float) -> Iterator[Outline]:
    """Filled shapes and not strokes, so that low ink recolours them as it does letters."""
    if mark == ".":
        yield circle((x, 5.5), 3.5)
    elif mark == "I":
        yield _bar((x, 0), (x, 10), 2.5)
    elif mark == "X":
        yield from (_bar((x - lean, 0.6), (x + lean, 9.4), 2) for lean in (3.3, -3.3))
    else:
        yield circle((x, 5), 4.7) + circle((x, 5), 3.1)
        yield _bar((x - 6, 9.3), (x + 6, 0.7), 1.6)


def _bar(start: Point, end: Point, width: float) -> Outline:
    (x, y), (far_x, far_y), share = start, end, width / 2 / dist(start, end)
    dx, dy = (far_y - y) * share, (x - far_x) * share
    return polygon(
        [(x + dx, y + dy), (far_x + dx, far_y + dy), (far_x - dx, far_y - dy), (x - dx, y - dy)]
    )


def _fitted(drawing: Box, box: Box) -> Transform:
    scale = min(box.width / drawing.width, box.height / drawing.height)
    x, y = box.centre
    return Transform(
        scale, 0, 0, scale, x - drawing.width * scale / 2, y - drawing.height * scale / 2
    )
