"""Turns a word into glyphs with HarfBuzz. Each word is shaped once."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import uharfbuzz as hb

from kitgen.drawing.fonts import Font
from kitgen.frozen import frozen

# Left out of the searchable text: soft hyphens, joiners, direction marks and variation selectors.
_INVISIBLE = "[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"

# Each is a glyph's number, and its x and y.
ClusterGlyphs = tuple[tuple[int, int, int], ...]


class Cluster(NamedTuple):
    """The glyphs that stand for some characters together, in the font's units."""

    text: str
    glyphs: ClusterGlyphs
    advance: int


@frozen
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
def shape(
    text: str,
    font: Font,
    level: int = 0,
    before: str = "",
    after: str = "",
    small_caps: bool = False,
) -> Word:
    """The text as glyphs. `before` and `after` are not drawn, but Arabic letters join to them."""
    buffer, whole = hb.Buffer(), before + text
    buffer.add_codepoints([*map(ord, whole + after)], len(before), len(text))
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.language = "und"  # Left unset, it would follow the machine's locale.
    if not text.isascii():
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    # A ligature would hold its letters together, where all the others are spaced.
    features = dict.fromkeys(("liga", "clig"), False) if font.tracking else {}
    hb.shape(font.shaper, buffer, features | {"smcp": True} if small_caps else features)
    infos = buffer.glyph_infos
    starts = [info.cluster for info in infos]
    ends = dict(pairwise([*sorted(starts), len(whole)]))
    clusters: list[Cluster] = []
    reaches: list[int] = []
    last, width = -1, 0
    for start, info, at in zip(starts, infos, buffer.glyph_positions or (), strict=True):
        cluster, reach = _one_glyph(font, whole[start : ends[start]], info.codepoint, at.position)
        clusters.append(_joined(clusters.pop(), cluster) if start == last else cluster)
        reaches += reach
        last, width = start, width + cluster.advance
    if font.tracking:
        clusters = [each._replace(advance=each.advance + font.tracking) for each in clusters]
        width += font.tracking * len(clusters)
    em, reaches = font.units, reaches or [0]
    above, below = max(reaches) / em, -min(reaches) / em
    return Word(_searchable(text), font, tuple(clusters), width / em, above, below, level)


@lru_cache(maxsize=20_000)
def _one_glyph(
    font: Font, letters: str, glyph: int, position: tuple[int, int, int, int]
) -> tuple[Cluster, tuple[int, int]]:
    """Its cluster, and the y of its highest and lowest ink."""
    (x, y, advance, _), (top, bottom) = position, font.reach(glyph)
    return Cluster(_searchable(letters), ((glyph, x, y),), advance), (y + top, y + bottom)


def _joined(cluster: Cluster, further: Cluster) -> Cluster:
    """The cluster, with a further glyph for the same characters."""
    (text, glyphs, advance), ((glyph, x, y),) = cluster, further.glyphs
    return Cluster(text, (*glyphs, (glyph, advance + x, y)), advance + further.advance)


def followed_by(word: Word, space: Word) -> Word:
    """The two as one word, which halves what every writer has to look up."""
    clusters, width = word.clusters + space.clusters, word.width + space.width
    return Word(word.text + space.text, word.font, clusters, width, word.above, word.below, 0)


def widened(space: Word, ems: float) -> Word:
    """A space, or a word that ends in one, with this much more room after it."""
    *others, last = space.clusters
    units = round(ems * space.font.units)
    clusters = (*others, last._replace(advance=last.advance + units))
    return replace(space, clusters=clusters, width=space.width + units / space.font.units)


def _searchable(text: str) -> str:
    return text if text.isascii() else re.sub(r"\s", " ", re.sub(_INVISIBLE, "", text))
