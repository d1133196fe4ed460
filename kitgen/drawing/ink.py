"""Drawings redone in grey, or in as little ink as stays legible."""

from dataclasses import replace
from functools import lru_cache
from math import log2
from typing import Literal

from kitgen.drawing.colours import READABLE, WHITE, contrast, luminance, readable, tint
from kitgen.drawing.outlines import bounds
from kitgen.drawing.shapes import Glyphs, Group, Image, Path, Shape, Stroke

Ink = Literal["full", "grey", "low"]

# In low ink, by printed size in millimetres: a shape no thicker than a rule or a pip stays
# filled, an icon larger than a thumbnail is outlined, a heading is paler, and a wide line is
# thinned.
_PIP = 2.2
_THUMBNAIL = 9
_HEADING = 3.8
_OUTLINE = 0.2
_WIDEST_LINE = 0.5
_DARK = "#222222"
# A ground as near to white as this needs no outline.
_PALE = 1.2


class Inker:
    """Redoes drawings in one ink. A group that was shared stays shared, from call to call."""

    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        self._done: dict[tuple[Group, float, bool], Group] = {}

    def ink(self, drawing: Group) -> Group:
        return drawing if self._ink == "full" else self._group(drawing, 1, in_icon=False)

    def _group(self, group: Group, scale: float, in_icon: bool) -> Group:
        if self._ink == "low":
            if group.role == "solid":
                return group
            if group.role == "decoration":
                return Group(())
            a, b, c, d, _, _ = group.transform
            scale = _rounded(scale * abs(a * d - b * c) ** 0.5)
            in_icon |= group.role == "icon"
        key = group, scale, in_icon
        if key in self._done:
            return self._done[key]
        shapes = tuple(self._shape(shape, scale, in_icon) for shape in group.shapes)
        redone = replace(group, shapes=shapes)
        if group.shared:
            self._done[key] = redone
        return redone

    def _shape(self, shape: Shape, scale: float, in_icon: bool) -> Shape:
        low = self._ink == "low"
        match shape:
            case Group():
                return self._group(shape, scale, in_icon)
            case Glyphs():
                colour = _low_text(shape, scale) if low else grey(shape.colour)
                return shape if colour == shape.colour else replace(shape, colour=colour)
            case Image():
                return replace(shape, bitmap=replace(shape.bitmap, grey=True, pale=low))
            case Path() if low:
                return _low_icon(shape, scale) if in_icon else _low_path(shape, scale)
            case Path():
                stroke = shape.stroke and shape.stroke._replace(colour=grey(shape.stroke.colour))
                return Path(shape.outline, shape.fill and grey(shape.fill), stroke, shape.even_odd)


@lru_cache(maxsize=4096)
def grey(colour: str) -> str:
    """The grey of the same luminance, so that every contrast is kept."""
    light = luminance(colour)
    level = 12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    return "#" + f"{round(255 * level):02x}" * 3


@lru_cache(maxsize=4096)
def _legible(colour: str) -> str:
    """For a white ground. What was light to stand on a dark one becomes dark."""
    return _DARK if luminance(colour) > 0.5 else readable(colour)


@lru_cache(maxsize=4096)
def _lightest(colour: str) -> str:
    """The palest tint that can still be read on white."""
    tints = (tint(_legible(colour), step / 20) for step in range(12, -1, -1))
    return next(each for each in tints if contrast(each, WHITE) >= READABLE)


def _low_text(text: Glyphs, scale: float) -> str:
    """Small type keeps its strength, as printers break a tint into dots."""
    return _lightest(text.colour) if text.size * scale >= _HEADING else _legible(text.colour)


def _rounded(scale: float) -> float:
    """To a quarter of an octave, so that a shared group is redone for only a few sizes."""
    return float(2 ** (round(4 * log2(scale)) / 4)) if scale else 1


def _low_icon(path: Path, scale: float) -> Path:
    if path.fill is None or not path.outline:
        return _low_path(path, scale)
    colour = _legible(path.fill)
    if max(bounds(path.outline)[2:]) * scale <= _THUMBNAIL:
        return Path(path.outline, _lightest(colour), None, path.even_odd)
    outline = Stroke(colour, _OUTLINE / scale, rounded=True)
    return Path(path.outline, tint(colour, 0.92), outline, path.even_odd)


def _low_path(path: Path, scale: float) -> Path:
    fill, stroke = path.fill, path.stroke
    if stroke:
        width = min(stroke.width, _WIDEST_LINE / scale)
        stroke = stroke._replace(colour=_line_colour(stroke.colour), width=width)
    if fill is None or not path.outline:
        return Path(path.outline, None, stroke)
    pale = contrast(fill, WHITE) < _PALE
    small = min(bounds(path.outline)[2:]) * scale <= _PIP
    if small and not pale:
        return Path(path.outline, fill, stroke, path.even_odd)
    if stroke is None and (small or not pale):
        stroke = Stroke(_line_colour(fill), _OUTLINE / scale, rounded=True)
    # White, and not empty: it must still hide what it covered.
    return Path(path.outline, WHITE, stroke, path.even_odd)


def _line_colour(colour: str) -> str:
    return "#999999" if contrast(colour, WHITE) < _PALE else colour
