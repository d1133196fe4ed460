"""Reads the text of a box's keys, such as `50% - 2mm` or `red 20%`, into values."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from kitgen import units
from kitgen.drawing.colours import shade, tint
from kitgen.drawing.theme import Theme
from kitgen.frozen import frozen
from kitgen.layout.box_shapes import LINE, SHAPES
from kitgen.layout.grids import read_cells, read_grid
from kitgen.layout.inheritance import choices
from kitgen.layout.own_shapes import read_path, split_points
from kitgen.layout.paints import BoxPaint, read_direction, read_opacity, read_paint
from kitgen.layout.patterns import PATTERNS
from kitgen.rendering.colour_messages import no_such_colour

_DECIMAL = r"-?(?:[0-9]{1,5}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
_RELATIVE = re.compile(rf"({_DECIMAL}) ?([%u])")
_PLUS_OR_MINUS = re.compile(r"(?<=[^\s+-]) *([+-]) *")
_STRENGTH = re.compile(r"(.*\S) +([0-9]{1,3})%")
_LARGEST_TEXT = 1000
_SHORTEST_DASH = 0.1
_MOST_DASHES = 8

_Word = TypeVar("_Word", bound=str)
_Value = TypeVar("_Value")


@frozen
class Distance:
    """A length: millimetres, and a share of the box around."""

    mm: float = 0
    share: float = 0

    def of(self, whole: float) -> float:
        return self.mm + self.share * whole


@frozen
class KeyReader:
    """The readers that depend on the piece. Each raises ValueError, with a cure."""

    theme: Theme
    unit: float  # The size of 1u.

    def distance(self, text: str, default_unit: str = "mm") -> Distance:
        mm = share = 0.0
        terms = _PLUS_OR_MINUS.split(text.lower())
        for sign, term in zip(("+", *terms[1::2]), terms[::2], strict=True):
            direction = 1 if sign == "+" else -1
            if not (relative := _RELATIVE.fullmatch(term)):
                mm += direction * units.length_mm(term, default_unit)
            elif relative[2] == "u":
                mm += direction * float(relative[1]) * self.unit
            else:
                share += direction * float(relative[1]) / 100
        if abs(share) > 10:
            raise ValueError(f"'{text}' is too long. The most is 1000%.")
        return Distance(mm, share)

    def length(self, text: str, default_unit: str = "mm") -> float:
        distance = self.distance(text, default_unit)
        if distance.share:
            cure = "Use u, a hundredth of the piece's short side."
            raise ValueError(f"It can't be a percentage. {cure}")
        if distance.mm < 0:
            raise ValueError("It can't be less than 0.")
        return distance.mm

    def points(self, text: str) -> float:
        size = round(self.length(text, "pt") / units.POINT, 2)
        if not 0 < size <= _LARGEST_TEXT:
            raise ValueError(f"It must be more than 0, and {_LARGEST_TEXT}pt at most.")
        return size

    def padding(self, text: str) -> tuple[float, float]:
        across, _, down = text.replace("×", "x").partition("x")
        return self.length(across.strip()), self.length((down or across).strip())

    def colour(self, text: str) -> str:
        """A colour, perhaps with a strength: under 100% is paler, and over it darker."""
        match = _STRENGTH.fullmatch(text)
        name, strength = (match[1], int(match[2]) / 100) if match else (text, 1)
        colour = self.theme.colour(name)
        if colour is None:
            raise ValueError(no_such_colour(name, self.theme.colours))
        if strength > 2:
            raise ValueError("A colour's strength runs from 0% (white) to 200% (black).")
        return tint(colour, 1 - strength) if strength < 1 else shade(colour, strength - 1)

    def paint(self, text: str) -> BoxPaint:
        return read_paint(text, self.colour)

    def ink(self, text: str) -> tuple[str, float]:
        """One colour, and its opacity."""
        if isinstance(paint := self.paint(text), str):
            return paint, 1
        if len(paint) > 1:
            raise ValueError("It must be one colour. Only a fill or a line can be a gradient.")
        return paint[0].colour, paint[0].opacity

    def corners(self, text: str) -> tuple[tuple[Distance, Distance], ...]:
        return tuple((self.distance(x), self.distance(y)) for x, y in split_points(text))

    def dash(self, text: str) -> str | tuple[float, ...]:
        if text[0].isalpha():
            return WordReader(
                "dashed", "dotted", "solid", note="Or give a dash and a gap: 3mm 1mm."
            )(self, text)
        terms = re.sub(r" (?=[a-z])", "", text.replace(",", " ")).split()
        if len(terms) > _MOST_DASHES or min(map(self.length, terms), default=0) < _SHORTEST_DASH:
            raise ValueError(
                f"Give up to {_MOST_DASHES} lengths of {_SHORTEST_DASH}mm or more, like 3mm 1mm."
            )
        return tuple(map(self.length, terms))


@frozen
class ElementKey(Generic[_Value]):
    """A key that belongs to one element, such as a picture's `crop`."""

    name: str  # As in LayoutBox.
    read: Callable[[KeyReader, str], _Value]
    default: _Value


def number_between(text: str, low: float, high: float) -> float:
    if not re.fullmatch(_DECIMAL, text) or not low <= float(text) <= high:
        raise ValueError(f"'{text}' is not a number from {low} to {high}.")
    return float(text)


class WordReader(Generic[_Word]):
    """A reader of one of these words. The note is added to its refusal."""

    def __init__(self, *words: _Word, note: str = "") -> None:
        self.words, self.note = words, note

    def __call__(self, _: KeyReader, text: str) -> _Word:
        word = text.lower().replace("center", "centre")
        if word not in self.words:
            hint = choices(word, list(self.words))
            raise ValueError(f"'{text}' is not known. {hint} {self.note}".rstrip())
        return word


def _share(_: KeyReader, text: str) -> float:
    switches = {"true": 1, "yes": 1, "false": 0, "no": 0}
    return switches[text.lower()] if text.lower() in switches else number_between(text, 0, 1000)


_DISTANCES = ("left", "right", "top", "bottom", "width", "height", "min_height", "max_width")
BOX_READERS: dict[str, Callable[[KeyReader, str], object]] = {
    **dict.fromkeys(_DISTANCES, KeyReader.distance),
    **dict.fromkeys(("radius", "line_width"), KeyReader.length),
    **dict.fromkeys(("fill", "line"), KeyReader.paint),
    **dict.fromkeys(("padding", "gap"), KeyReader.padding),
    "colour": KeyReader.ink,
    "gradient": lambda _, text: read_direction(text),
    "opacity": lambda _, text: read_opacity(text),
    "dash": KeyReader.dash,
    "points": KeyReader.corners,
    "path": lambda _, text: read_path(text),
    "clip": lambda reader, text: WordReader("true", "false", "yes", "no")(reader, text)[0] in "ty",
    "grid": lambda _, text: read_grid(text),
    "cells": lambda _, text: read_cells(text),
    "rotate": lambda _, text: number_between(text.removesuffix("°"), -360, 360) % 360,
    "shape": WordReader(*SHAPES, LINE),
    "pattern": WordReader(*PATTERNS),
    "role": WordReader("decoration", "solid"),
    "align": WordReader("start", "centre", "end", "left", "right", "justify"),
    "valign": WordReader("top", "middle", "bottom"),
    "stack": WordReader("down", "across"),
    "columns": lambda _, text: int(number_between(text, 1, 100)),
    "grow": _share,
}
