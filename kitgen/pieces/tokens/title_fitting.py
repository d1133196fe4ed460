"""Finds room for a long title on a counter or marker: by a hyphen, or else by a larger size."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from math import ceil
from typing import TypeVar

from kitgen import limits
from kitgen.drawing.line_breaks import SOFT_HYPHEN
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.layout.long_words import hyphenator
from kitgen.problems import NOWHERE
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Counter, Markers, Side
from kitgen.scenario.model.values import Size, Text

_LARGER = (Size("1.25in"), Size("1.5in"), Size("2in"))
_LONGEST_PARTS = (12, 7)  # Letters. Words are broken as little as will do.
_ICON_OR_WORD = re.compile(r":[a-z0-9-]{1,60}:|([^\W\d_]{1,60})")
_LAYOUTS = ("counter", "standee", "marker", "marker_back")

_Entry = TypeVar("_Entry", Counter, Markers)


def large_enough(
    entry: _Entry, draw: Callable[[_Entry, RenderContext], Iterator[Piece]], context: RenderContext
) -> Iterator[Piece]:
    """Its pieces, all grown alike if they overflow at a size that nobody chose."""

    def at_size(size: Size) -> list[Piece]:
        return list(islice(draw(replace(entry, size=size), context), limits.PIECES + 1))

    if may_grow(entry, context):
        for size in (entry.size, *_LARGER):
            if (pieces := context.diagnostics.if_it_fits(partial(at_size, size))) is not None:
                return iter(pieces)
    return draw(entry, context)


def may_grow(entry: Counter | Markers, context: RenderContext) -> bool:
    return entry.size.at == NOWHERE and not has_own_layout(entry, context)


def hyphenating(side: Side, draw: Callable[[Side], Group], context: RenderContext) -> Group:
    """A side in one of kitgen's layouts, with its title's long words broken if they must be."""
    for title in _broken(side.title, context):
        attempt = partial(draw, replace(side, title=title))
        if (face := context.diagnostics.if_it_fits(attempt)) is not None:
            return face
    return draw(side)


def has_own_layout(entry: Counter | Markers, context: RenderContext) -> bool:
    """Whether a designer's layout draws it, which may rely on its size and its exact title."""
    sides = (*entry.faces, *(face.back for face in entry.faces), entry.back)
    replaced = any(name in context.edition.scenario.layouts for name in _LAYOUTS)
    return bool(replaced or entry.layout or any(side.layout for side in sides if side))


def _broken(title: Text, context: RenderContext) -> Iterator[Text]:
    """The title as it is, and then with more and more places to break."""
    yield title
    syllables = hyphenator(context.words)

    def in_parts(longest: int, found: re.Match[str]) -> str:
        word = found[0]
        places = [int(place) for place in syllables.positions(word)] if found[1] else []
        parts = ceil(len(word) / longest)
        aims = [len(word) * part / parts for part in range(1, parts)] if places else []
        cuts = sorted({_nearest(places, aim) for aim in aims})
        return SOFT_HYPHEN.join(word[a:b] for a, b in pairwise((0, *cuts, len(word))))

    for longest in _LONGEST_PARTS:
        yield Text(_ICON_OR_WORD.sub(partial(in_parts, longest), title), title.at)


def _nearest(places: list[int], aim: float) -> int:
    return min(places, key=lambda place: abs(aim - place))
