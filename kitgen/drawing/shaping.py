"""Turns a word into glyphs with HarfBuzz. Each word is shaped once."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from kitgen.drawing.fonts import Font

# Left out of the searchable text: soft hyphens, joiners, direction marks and variation selectors.
_INVISIBLE = re.compile("[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_SPACE = re.compile(r"\s")


class Cluster(NamedTuple):
    """The glyphs that stand for some characters together, in the font's units."""

    text: str
    glyphs: tuple[tuple[int, int, int], ...]  # Each a glyph's number, and its x and y.
    advance: int


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """Text in one font and one direction. Its sizes are in ems."""

    text: str
    font: Font
    clusters: tuple[Cluster, ...]  # From left to right.
    width: float
    above: float  # How far its ink reaches from the baseline.
    below: float
    level: int  # Its depth of direction changes: odd runs from right to left.


@lru_cache(maxsize=50_000)
def shape(text: str, font: Font, level: int = 0, before: str = "", after: str = "") -> Word:
    """`before` and `after` are not drawn, but Arabic letters join on to them."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(c) for c in before + text + after], len(before), len(text))
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.language = "und"  # Left unset, it would follow the machine's locale.
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    clusters = _clusters(buffer, before + text)
    reaches = [
        y + reach for cluster in clusters for g, _, y in cluster.glyphs for reach in font.reach(g)
    ]
    return Word(
        _searchable(text),
        font,
        clusters,
        width=sum(cluster.advance for cluster in clusters) / font.units,
        above=max(reaches, default=0) / font.units,
        below=-min(reaches, default=0) / font.units,
        level=level,
    )


def _clusters(buffer: hb.Buffer, text: str) -> tuple[Cluster, ...]:
    infos = buffer.glyph_infos
    ends = dict(pairwise([*sorted({info.cluster for info in infos}), len(text)]))
    placed = zip(infos, buffer.glyph_positions or (), strict=True)
    clusters = []
    for start, members in groupby(placed, key=lambda member: member[0].cluster):
        glyphs, advance = [], 0
        for info, position in members:
            glyphs.append((info.codepoint, advance + position.x_offset, position.y_offset))
            advance += position.x_advance
        clusters.append(Cluster(_searchable(text[start : ends[start]]), tuple(glyphs), advance))
    return tuple(clusters)


def _searchable(text: str) -> str:
    return text if text.isascii() else _SPACE.sub(" ", _INVISIBLE.sub("", text))
