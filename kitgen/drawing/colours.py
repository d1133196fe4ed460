"""Mixing colours, and keeping text readable on them. Colours are `#rrggbb`."""

from collections.abc import Mapping
from functools import lru_cache

BLACK = "#000000"
WHITE = "#ffffff"
READABLE = 4.5
PALE_STRENGTH = 0.3  # Of a picture in low ink.


def colour_named(written: str, palette: Mapping[str, str]) -> str | None:
    """A palette name, `#rgb` or `#rrggbb`, as `#rrggbb`. None if it is none of those."""
    written = written.strip().lower()
    if written in palette:
        return palette[written]
    digits = written[1:]
    if written[:1] != "#" or len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        return None
    return written if len(digits) == 6 else "#" + "".join(digit * 2 for digit in digits)


def channels(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    """The colour, moved this share of the way to the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def tint(colour: str, share: float) -> str:
    return mix(colour, WHITE, share)


def shade(colour: str, share: float) -> str:
    return mix(colour, BLACK, share)


def light_of(tone: float) -> float:
    """The share of full light that an sRGB channel gives. Both run from 0 to 1."""
    return tone / 12.92 if tone <= 0.04045 else float(((tone + 0.055) / 1.055) ** 2.4)


def tone_of(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


@lru_cache(maxsize=4096)
def luminance(colour: str) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (light_of(channel / 255) for channel in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=4096)
def grey(colour: str) -> str:
    """The grey of the same luminance, so that every contrast is kept."""
    return "#" + f"{round(255 * tone_of(luminance(colour))):02x}" * 3


@lru_cache(maxsize=4096)
def contrast(colour: str, other: str) -> float:
    dark, light = sorted((luminance(colour), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def text_on(background: str) -> str:
    """White if that can be read on the background, or else black."""
    return WHITE if contrast(WHITE, background) >= READABLE else BLACK


def readable(colour: str, background: str = WHITE) -> str:
    """The colour, darkened or lightened just enough to be read on the background."""
    steps = (mix(colour, text_on(background), step / 20) for step in range(21))
    return next(step for step in steps if contrast(step, background) >= READABLE)
