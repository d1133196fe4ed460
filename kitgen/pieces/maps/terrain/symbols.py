"""The built-in terrains: a fill for each, and a symbol that tells it apart without colour.

A symbol is drawn for a cell of size 1 around the origin, and leaves the top clear for its number.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from kitgen.drawing.colours import mix, tint
from kitgen.drawing.geometry import Box, Point, polar, rotation
from kitgen.drawing.outlines import (
    CLOSE,
    Outline,
    circle,
    combined,
    polygon,
    polyline,
    rectangle,
    transformed,
)
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.pieces.maps.terrain.curves import bend
from kitgen.scenario.model.maps import TerrainName

VARIANTS = 4  # Of each symbol, so that a forest does not look stamped.

_THREE = (-0.19, -0.06), (0.19, 0.0), (-0.03, 0.24)
_SIX = (-0.27, -0.06), (0.0, -0.09), (0.27, -0.04), (-0.19, 0.2), (0.04, 0.15), (0.2, 0.29)


class _Pen(NamedTuple):
    """The colours of one symbol, and the chance that varies it."""

    fill: str
    ink: str
    chance: Random

    def scattered(self, spots: Iterable[Point], by: float = 0.025) -> list[Point]:
        flip, stray = self.chance.choice((1, -1)), self.chance.uniform
        return [(flip * x + stray(-by, by), y + stray(-by, by)) for x, y in spots]

    def line(self, parts: Iterable[Outline], width: float = 0.016) -> Path:
        return Path(combined(parts), stroke=Stroke(self.ink, width, rounded=True))

    def shape(self, parts: Iterable[Outline], depth: float) -> Path:
        """Outlined, and filled `depth` of the way to the ink; or towards white, below 0."""
        fill = mix(self.fill, self.ink, depth) if depth >= 0 else tint(self.fill, -depth)
        return Path(combined(parts), fill, Stroke(self.ink, 0.012, rounded=True))


def _arch(x: float, y: float, half: float, rise: float) -> Outline:
    return ("M", (x - half, y)), bend((x - half, y), (x, y - 2 * rise), (x + half, y))


def _crown(centre: Point, radius: float, turn: float) -> Outline:
    tips = [polar(centre, radius * 0.8, turn + 360 * n / 7) for n in range(8)]
    swells = [polar(centre, radius * 1.3, turn + 360 * (n + 0.5) / 7) for n in range(7)]
    return ("M", tips[0]), *map(bend, tips, swells, tips[1:]), CLOSE


def _forest(pen: _Pen) -> Iterator[Path]:
    sizes = (pen.chance.uniform(0.085, 0.115) for _ in _SIX)
    spots = pen.scattered(_SIX, 0.015)
    yield pen.shape(map(_crown, spots, sizes, range(0, 360, 60)), 0.36)


def _jungle(pen: _Pen) -> Iterator[Path]:
    parts: list[Outline] = []
    for x, y in pen.scattered(_THREE):
        top = x + 0.01, y - 0.05
        parts.append((("M", (x - 0.02, y + 0.13)), bend((x - 0.02, y + 0.13), (x - 0.02, y), top)))
        for bearing in (-115, -70, -20, 30, 75, 120):
            swell = polar(top, 0.09, bearing * 0.6)
            parts.append((("M", top), bend(top, swell, polar(top, 0.125, bearing))))
    yield pen.line(parts, 0.022)


def _orchard(pen: _Pen) -> Iterator[Path]:
    spots = ((x, y) for x in (-0.2, 0, 0.2) for y in (-0.12, 0.08, 0.28))
    yield pen.shape((circle(spot, 0.048) for spot in spots), 0.45)


def _farmland(pen: _Pen) -> Iterator[Path]:
    furrows = [polyline((-0.29, y / 20), (-0.03, y / 20)) for y in range(-3, 3)]
    furrows += [polyline((x / 20, -0.15), (x / 20, 0.1)) for x in range(1, 7)]
    furrows += [polyline((-0.18, y / 20), (0.18, y / 20)) for y in range(4, 7)]
    turn = rotation(pen.chance.uniform(-14, 14), (0, 0.05))
    yield pen.line((transformed(furrow, turn) for furrow in furrows), 0.012)


def _hills(pen: _Pen) -> Iterator[Path]:
    for x, y in pen.scattered(((-0.14, 0.0), (0.17, 0.11), (-0.07, 0.3))):
        yield pen.shape([_arch(x, y, 0.19, 0.135)], 0.16)
        yield pen.line(
            (
                polyline((x + along, y - rise), (x + along - 0.022, y - 0.012))
                for along, rise in ((0.05, 0.095), (0.09, 0.075), (0.13, 0.048))
            ),
            0.01,
        )


def _mountains(pen: _Pen) -> Iterator[Path]:
    spots = pen.scattered(((-0.08, 0.17), (0.17, 0.27), (-0.15, 0.33)), 0.02)
    for (x, y), height in zip(spots, (0.38, 0.28, 0.19), strict=True):
        peak, right = (x, y - height), (x + height * 0.66, y)
        ridge = (x - height * 0.08, y - height * 0.55), (x + height * 0.12, y - height * 0.35)
        yield pen.shape([polyline((x - height * 0.66, y), peak, right)], -0.6)
        yield pen.shape([polygon((peak, *ridge, (x + height * 0.04, y), right))], 0.6)


def _rough(pen: _Pen) -> Iterator[Path]:
    def stone(centre: Point) -> Outline:
        radius, stray = pen.chance.uniform(0.04, 0.07), pen.chance.uniform
        return polygon(polar(centre, radius, 72 * n + stray(-24, 24)) for n in range(5))

    yield pen.shape(map(stone, pen.scattered(_SIX, 0.035)), 0.25)


def _swamp(pen: _Pen) -> Iterator[Path]:
    parts = []
    for x, y in pen.scattered(_THREE):
        parts.append(polyline((x - 0.13, y + 0.03), (x + 0.13, y + 0.03)))
        parts.append(polyline((x - 0.07, y + 0.075), (x + 0.07, y + 0.075)))
        for lean in range(-2, 3):
            foot = x + lean * 0.025, y + 0.03
            parts.append(polyline(foot, polar(foot, 0.125 - 0.022 * abs(lean), lean * 20)))
    yield pen.line(parts)


def _desert(pen: _Pen) -> Iterator[Path]:
    grains = [
        (x + n * 0.05, y + 0.012 * n * n - lift)
        for x, y in pen.scattered(_THREE)
        for lift, reach in ((0.04, 2), (-0.015, 1))
        for n in range(-reach, reach + 1)
    ]
    yield pen.line((polyline((x, y), (x + 0.002, y)) for x, y in grains), 0.024)


def _ice(pen: _Pen) -> Iterator[Path]:
    yield pen.line(
        polyline(polar(spot, 0.07, bearing), polar(spot, -0.07, bearing))
        for spot in pen.scattered(_THREE)
        for bearing in (0, 60, 120)
    )


def _water(pen: _Pen) -> Iterator[Path]:
    yield pen.line(
        _arch(x + along, y, 0.045, -0.028)
        for x, y in pen.scattered(((-0.12, -0.02), (0.1, 0.2)), 0.04)
        for along in (-0.09, 0, 0.09)
    )


def _town(pen: _Pen) -> Iterator[Path]:
    def house(centre: Point) -> Outline:
        box = Box.around(centre, pen.chance.uniform(0.11, 0.16), 0.085)
        return transformed(rectangle(box), rotation(pen.chance.choice((-15, 10, 75)), centre))

    spots = (-0.14, -0.11), (0.13, -0.12), (-0.27, 0.05), (0.28, 0.03), (-0.1, 0.1), (0.11, 0.09)
    yield pen.shape(map(house, pen.scattered(spots, 0.012)), 0.7)


def _city(pen: _Pen) -> Iterator[Path]:
    blocks = []
    for y, reach in ((-0.2, 0.3), (-0.06, 0.39), (0.08, 0.35), (0.22, 0.26)):
        streets = [reach * (n / 2 - 1) + pen.chance.uniform(-0.025, 0.025) for n in range(5)]
        blocks += [
            Box(left + 0.018, y, right - left - 0.036, 0.1) for left, right in pairwise(streets)
        ]
    yield pen.shape(map(rectangle, blocks), 0.7)


def _rock(pen: _Pen) -> Iterator[Path]:
    yield pen.line(
        transformed(polyline((x - 0.1, y + gap), (x + 0.1, y + gap)), rotation(turn, (x, y)))
        for (x, y), turn in zip(pen.scattered(_THREE), (-35, 50, 10), strict=True)
        for gap in (-0.075, -0.025, 0.025, 0.075)
    )


class BuiltInTerrain(NamedTuple):
    """A terrain's letter in a grid, and its look."""

    letter: str
    fill: str
    ink: str
    draw: Callable[[_Pen], Iterable[Path]]


BUILT_IN: dict[TerrainName, BuiltInTerrain] = {
    "clear": BuiltInTerrain(".", "#f3f0d8", "#8a8566", lambda _: ()),
    "forest": BuiltInTerrain("f", "#b4d08f", "#35632f", _forest),
    "jungle": BuiltInTerrain("j", "#86bd8c", "#1d5233", _jungle),
    "orchard": BuiltInTerrain("o", "#dde8b4", "#4c7a35", _orchard),
    "farmland": BuiltInTerrain("p", "#efe2a4", "#9a8238", _farmland),
    "hills": BuiltInTerrain("h", "#e2c998", "#80592b", _hills),
    "mountains": BuiltInTerrain("m", "#c0aa90", "#4f3e30", _mountains),
    "rough": BuiltInTerrain("r", "#dad3bf", "#6b6150", _rough),
    "swamp": BuiltInTerrain("s", "#c9dfcd", "#2f6b68", _swamp),
    "desert": BuiltInTerrain("d", "#f7dfa6", "#a3722a", _desert),
    "ice": BuiltInTerrain("i", "#f2f8fc", "#5c89a8", _ice),
    "water": BuiltInTerrain("w", "#9ccbe8", "#3b7cad", _water),
    "town": BuiltInTerrain("t", "#ead9c2", "#7d3526", _town),
    "city": BuiltInTerrain("c", "#d6cdc6", "#443c3c", _city),
    "rock": BuiltInTerrain("x", "#a5a29d", "#3d3b39", _rock),
}


@lru_cache(maxsize=512)
def terrain_symbol(name: TerrainName, fill: str, ink: str, variant: int) -> Group:
    return Group(tuple(BUILT_IN[name].draw(_Pen(fill, ink, Random(variant)))))
