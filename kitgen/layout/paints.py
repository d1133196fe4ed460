"""What fills a box or draws its line: a colour, perhaps see-through, or a gradient of several."""

import re
from collections.abc import Callable
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, Point, Transform
from kitgen.drawing.gradients import Gradient, Paint, Stop, Stops
from kitgen.layout import limits
from kitgen.limits import TooBig

# A plain colour is `#rrggbb`. One that is see-through is a single stop.
BoxPaint = str | Stops
ColourReader = Callable[[str], str]

_PERCENT = r"[0-9]{1,3}(?:\.[0-9]{1,9})?"
_STOP = re.compile(rf"(.*?)(?: ({_PERCENT}) ?% opaque)?(?: at ({_PERCENT}) ?%)?", re.I)
_WITH_ALPHA = re.compile(r"(#[0-9a-f]{6})([0-9a-f]{2})", re.I)
_CLEAR = ("clear", "transparent")
_BEARINGS = {"up": 0, "right": 90, "down": 180, "left": 270}
_EXAMPLES = "A see-through colour is like 'black 60% opaque', and a gradient like 'red to blue'."
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}


class Direction(NamedTuple):
    """The way that a box's gradients run: on a bearing, or out from a centre."""

    bearing: float = 180
    centre: Point | None = None  # In shares of the box.


def read_paint(text: str, colour: ColourReader) -> BoxPaint:
    """`red`, `black 60% opaque`, or `clear to navy at 70% to black`."""
    parts = re.split(r" to ", " ".join(text.split()), flags=re.I)
    if len(parts) > limits.COLOURS_IN_A_GRADIENT:
        raise TooBig(f"A gradient can have {limits.COLOURS_IN_A_GRADIENT} colours.")
    stops = [_read_stop(part, colour) for part in parts]
    if len(stops) > 1:
        return _without_clear(_spread(stops))
    (stop,) = stops
    return stop.colour if stop.opacity == 1 else (Stop(0, stop.colour or WHITE, stop.opacity),)


def read_opacity(text: str) -> float:
    """`60%`, or 0.6."""
    digits = text.removesuffix("%").strip()
    if re.fullmatch(rf"{_PERCENT}|\.[0-9]{{1,9}}", digits):
        share = float(digits) / (100 if "%" in text else 1)
        if share <= 1:
            return share
    raise ValueError(f"'{text[:40]}' is not an opacity. Write one from 0% to 100%.")


def read_direction(text: str) -> Direction:
    word, _, rest = text.lower().partition(" ")
    if word == "radial":
        return Direction(centre=read_point(rest or "centre"))
    if not rest and word in _BEARINGS:
        return Direction(_BEARINGS[word])
    if not rest and re.fullmatch(rf"-?{_PERCENT}°?", word):
        return Direction(float(word.removesuffix("°")))
    raise ValueError(
        f"'{text[:40]}' is not a direction. Choose down, up, right, left, radial, or degrees "
        "clockwise from up. The colours go in the fill, as in 'fill: red to blue'."
    )


def read_point(text: str) -> Point:
    """`30% 20%`, or `top left`, as shares across and down."""
    words = text.lower().replace(",", " ").replace("%", "% ").split()
    if len(words) == 2 and all(re.fullmatch(f"{_PERCENT}%", word) for word in words):
        x, y = (float(word[:-1]) / 100 for word in words)
        if max(x, y) <= 1:
            return x, y
    sides = [_SIDES.get(word) for word in words if word not in ("centre", "center", "middle")]
    shares = dict(filter(None, sides))
    if len(shares) == len(sides):
        return shares.get(0, 0.5), shares.get(1, 0.5)
    raise ValueError(
        f"'{text[:40]}' is not a point. Say how far across and how far down, from 0% to 100%, "
        "like 50% 20%; or name a side or corner, like top or bottom left."
    )


def placed(paint: BoxPaint, direction: Direction, box: Box) -> tuple[Paint, float]:
    """The paint as it lies in a box, and its opacity."""
    if isinstance(paint, str):
        return paint, 1
    if len(paint) == 1:
        return paint[0].colour, paint[0].opacity
    if direction.centre:  # It ends at the farther side, each way.
        x, y = direction.centre
        radii = max(x, 1 - x) * box.width, 0, 0, max(y, 1 - y) * box.height
        centre = box.x + x * box.width, box.y + y * box.height
        return Gradient(paint, Transform(*radii, *centre), (0, 0)), 1
    across, down = sin(radians(direction.bearing)), -cos(radians(direction.bearing))
    length = abs(across) * box.width + abs(down) * box.height  # From corner to corner.
    (x, y), across, down = box.centre, across * length, down * length
    return Gradient(paint, Transform(across, down, -down, across, x - across / 2, y - down / 2)), 1


def _read_stop(text: str, colour: ColourReader) -> Stop:
    """Its offset is -1 if none is given, and its colour is blank if it is clear."""
    match = _STOP.fullmatch(text)
    assert match
    name, opacity = match[1], read_opacity(f"{match[2] or 100}%")
    offset = float(match[3]) / 100 if match[3] else -1
    if alpha := _WITH_ALPHA.fullmatch(name):
        name, opacity = alpha[1], opacity * int(alpha[2], 16) / 255
    try:
        return Stop(offset, colour(name), opacity)
    except ValueError as error:
        if name.lower() in _CLEAR:
            return Stop(offset, "", 0)
        raise ValueError(f"{error} {_EXAMPLES}" if re.search("[ (,]", name) else error) from None


def _spread(stops: list[Stop]) -> list[Stop]:
    """Those with no place of their own are spaced evenly between those that have one."""
    offsets = {0: 0.0, len(stops) - 1: 1.0}
    offsets |= {index: stop.offset for index, stop in enumerate(stops) if stop.offset >= 0}
    for (first, start), (last, end) in pairwise(sorted(offsets.items())):
        if not start <= end <= 1:
            raise ValueError("A gradient's places must rise, from 0% to 100%.")
        for index in range(first + 1, last):
            offsets[index] = start + (end - start) * (index - first) / (last - first)
    return [stop._replace(offset=offsets[index]) for index, stop in enumerate(stops)]


def _without_clear(stops: list[Stop]) -> Stops:
    """A clear stop takes the colour on each side of it, so that a fade never turns grey."""
    filled = []
    for index, stop in enumerate(stops):
        beside = [each.colour for each in stops[max(0, index - 1) : index + 2] if each.colour]
        colours = [stop.colour] if stop.colour else beside or [WHITE]
        filled += [stop._replace(colour=colour) for colour in colours]
    return tuple(filled)
