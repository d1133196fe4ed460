"""The geometry that the disc and its cover share. Slot 1 is at the top, and slots run clockwise."""

from dataclasses import dataclass
from functools import partial
from math import asin, degrees, radians, tan

from kitgen.drawing.colours import WHITE
from kitgen.drawing.geometry import Box, Point, polar
from kitgen.drawing.outlines import Outline, arc, circle, crosshair, joined, polyline
from kitgen.drawing.shapes import Group, Path, Stroke

RIM = 6.0  # The ribbed edge of the disc, which is all that the notch shows.
HUB = 6.0  # The radius kept clear for the fastener's head.
LINE = 1.6  # The width of the start and stop lines.
_OVERLAP = 0.35  # How far the cover hides each side of a slot, in case it is cut carelessly.
_WIDEST_SLOT = 45.0


@dataclass(frozen=True)
class Rings:
    """The rings of a disc: its rim, its numbers, a lane for each symbol, and its hub."""

    slots: int
    lanes: int
    diameter: float
    symbol: float

    @property
    def radius(self) -> float:
        return self.diameter / 2

    @property
    def centre(self) -> Point:
        return self.radius, self.radius

    @property
    def outer(self) -> float:
        """Slots run in from here: the number first, and then a lane for each symbol."""
        return self.radius - RIM

    @property
    def numbers(self) -> float:
        """Where the numbers' ring ends and the lanes begin."""
        return self.outer - max(5.5, self.symbol * 1.15)

    @property
    def inner(self) -> float:
        return self.lane(self.lanes - 0.5) - 0.5 * bool(self.lanes)

    @property
    def half(self) -> float:
        """Half the angle of a slot."""
        return min(_WIDEST_SLOT, 360 / self.slots) / 2

    @property
    def fits(self) -> bool:
        """Whether the innermost symbol clears the lines beside it, and the window the hub."""
        narrowest = 2 * (self.inner + self.symbol * 0.3) * tan(radians(self.half))
        return self.inner >= HUB + 4 and narrowest >= self.symbol + 2 * LINE + 0.3

    def lane(self, lane: float) -> float:
        """The radius of the middle of a lane."""
        return self.numbers - (lane + 0.5) * self.symbol * 1.24

    def bearing(self, slot: int) -> float:
        return 360 * (slot - 1) / self.slots

    def upright(self, radius: float, width: float, height: float | None = None) -> Box:
        """A box in slot 1, to be turned to any other."""
        return Box.around(polar(self.centre, radius, 0), width, height)

    def wedge(self, inner: float, outer: float, margin: float = 0) -> Outline:
        """Slot 1 between two radii, less a margin along each side."""
        wide, narrow = (self.half - degrees(asin(margin / radius)) for radius in (outer, inner))
        return joined(
            arc(self.centre, outer, -wide, wide), arc(self.centre, inner, narrow, -narrow)
        )

    def side(self, sign: int) -> Outline:
        """The middle of the line inside slot 1's left (-1) or right (1) edge."""
        radii = self.inner, self.outer
        bearings = (sign * (self.half - degrees(asin(LINE / 2 / radius))) for radius in radii)
        return polyline(*map(partial(polar, self.centre), radii, bearings))

    @property
    def window(self) -> Outline:
        return self.wedge(self.inner + _OVERLAP, self.outer - _OVERLAP, _OVERLAP)

    def hub(self, hole: float, ink: str) -> Group:
        """A clear spot, with the hole's outline and a cross that still shows once it is cut."""
        cross = crosshair(self.centre, hole / 2 + 1.5)
        marks = Path(cross + circle(self.centre, hole / 2), stroke=Stroke(ink, 0.2))
        return Group((Path(circle(self.centre, HUB), WHITE), marks))


def widest_rings(slots: int, lanes: int, diameter: float, least: float) -> Rings | None:
    """The rings with the largest symbols that fit this disc, if those are at least `least`."""
    sizes = (tenths / 10 for tenths in range(round(diameter * 0.8), round(least * 10) - 1, -1))
    choices = (Rings(slots, lanes, diameter, size) for size in sizes)
    return next((rings for rings in choices if rings.fits), None)
