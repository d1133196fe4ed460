"""What lies under a box, which decides the colour in which its text can be read."""

from typing import NamedTuple

from kitgen.drawing.colours import mix
from kitgen.drawing.curves import encloses
from kitgen.drawing.geometry import IDENTITY, Box, Point, Transform, rotation
from kitgen.drawing.gradients import Gradient, Paint
from kitgen.drawing.outlines import Outline
from kitgen.layout.box_placement import TOLERANCE

_ANY_PICTURE = "#808080"


class Background(NamedTuple):
    """A filled area or a picture, over which later boxes may lie."""

    area: Box
    paint: Paint | None  # None for a picture.
    into: Transform = IDENTITY  # To the area's own coordinates, where it lies at a slant.
    opacity: float = 1
    outline: Outline = ()  # If it is a polygon or a path, which may leave much of its area bare.

    @property
    def is_plain(self) -> bool:
        """Whether it is alike all over its area, and hides what is under it."""
        return self.opacity == 1 and not self.outline and not isinstance(self.paint, Gradient)


# From the bottom up. The first is plain, and lies under everything.
Backgrounds = tuple[Background, ...]


def colour_under(box: Box, backgrounds: Backgrounds) -> str | None:
    """The colour under the middle of a box; None where that is mostly a picture's."""
    veils: list[tuple[str | None, float]] = []  # From the top down.
    ground = backgrounds[0].paint
    for area, paint, into, opacity, outline in backgrounds[:0:-1]:
        x, y = point = into.apply(box.centre)
        inside = area.x <= x <= area.right and area.y <= y <= area.bottom
        if not inside or (outline and not encloses(outline, point)):
            continue
        if isinstance(paint, Gradient):
            _, paint, strength = paint.at(point)
            opacity *= strength
        if opacity == 1:
            ground = paint
            break
        veils.append((paint, opacity))
    assert not isinstance(ground, Gradient)
    if not veils:
        return ground
    colour, unknown = ground or _ANY_PICTURE, float(ground is None)
    for veil, opacity in reversed(veils):
        colour = mix(colour, veil or _ANY_PICTURE, round(opacity, 2))
        unknown += ((veil is None) - unknown) * opacity
    return None if unknown > 0.5 else colour


def showing_under(box: Box, backgrounds: Backgrounds) -> Backgrounds:
    """The backgrounds that may show under a box. The first of them covers it."""
    if len(backgrounds) == 1:
        return backgrounds
    x, y, across, down = box
    x, y, right, bottom = x + TOLERANCE, y + TOLERANCE, x + across - TOLERANCE, y + down - TOLERANCE
    showing: Backgrounds = ()
    for background in backgrounds[:0:-1]:
        left, top, width, height = background.area
        if background.into is not IDENTITY:
            showing = background, *showing
        elif left < right and top < bottom and x < left + width and y < top + height:
            showing = background, *showing
            covers = left <= x and top <= y and right <= left + width and bottom <= top + height
            if covers and background.is_plain:
                return showing
    return backgrounds[0], *showing


def turned(backgrounds: Backgrounds, degrees: float, about: Point) -> Backgrounds:
    """The backgrounds as they lie after a clockwise turn."""
    back = rotation(-degrees, about)
    return tuple(
        each._replace(area=each.area.under(rotation(degrees, about)))
        if each.into is IDENTITY and degrees % 90 == 0 and each.is_plain
        else each._replace(into=back.then(each.into))
        for each in backgrounds
    )
