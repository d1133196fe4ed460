"""The bundled icons, from game-icons.net."""

import re
from functools import cache, lru_cache

from kitgen import bundled
from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.outlines import Outline, rounded
from kitgen.drawing.shapes import Group, Path
from kitgen.problems import suggest

_SIDE = 512
_SHORTEST_STEM = 4


@lru_cache(maxsize=4096)
def icon(name: str, box: Box, colour: str) -> Group:
    """The icon, as large as fits, in the middle of the box. ValueError for an unknown name."""
    side = min(box.width, box.height)
    square = Box.around(box.centre, side)
    transform = Transform(side / _SIDE, 0, 0, side / _SIDE, square.x, square.y)
    return Group((_coloured(name, colour),), transform)


def search_icons(word: str) -> list[str]:
    """The names that hold every word given: whole words first, then beginnings, then the rest."""
    terms = word.lower().replace("-", " ").replace("_", " ").replace(":", " ").split()

    def rank(name: str) -> tuple[bool, int, str]:
        whole = sum(f"-{term}-" in f"-{name}-" for term in terms)
        begun = sum(f"-{term}" in f"-{name}" for term in terms)
        return name != "-".join(terms), -whole - begun, name

    return sorted((n for n in bundled.icon_names() if all(t in n for t in terms)), key=rank)


def near_misses(wanted: str) -> list[str]:
    """The icons of each word alone, or else of its stem: `sailors` finds those of `sail`."""
    names: list[str] = []
    for word in re.findall(r"[a-z0-9]+", wanted.lower()):
        stems = [word, *(word[:end] for end in range(len(word) - 1, _SHORTEST_STEM - 1, -1))]
        names += next(filter(None, map(_with_a_word_that_starts, stems)), [])
    return list(dict.fromkeys(names))


def _with_a_word_that_starts(stem: str) -> list[str]:
    return [name for name in search_icons(stem) if f"-{stem}" in f"-{name}"]


@lru_cache(maxsize=4096)
def _coloured(name: str, colour: str) -> Group:
    return Group((Path(_outline(name), fill=colour),), role="icon")


@cache
def _outline(name: str) -> Outline:
    from kitgen.drawing.path_data import read_path_data

    if name not in bundled.icon_names():
        raise ValueError(f"There is no icon '{name}'. {suggest(name, bundled.icon_names())}")
    # A tenth of a unit is 0.01 mm on an icon that fills a card.
    return rounded(read_path_data(bundled.icon_path_data(name)), 1)
