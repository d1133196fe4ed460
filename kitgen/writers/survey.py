"""What a writer must know before it starts: which groups recur, and which pictures are used."""

from collections.abc import Iterable
from typing import NamedTuple

from kitgen.drawing.shapes import Group, Image


class Survey(NamedTuple):
    repeated: set[Group]
    images: list[Image]


def survey(drawings: Iterable[Group]) -> Survey:
    seen: set[Group] = set()
    found = Survey(set(), [])
    waiting = list(drawings)
    while waiting:
        group = waiting.pop()
        if group in seen:
            found.repeated.add(group)
            continue
        seen.add(group)
        for shape in group.shapes:
            if type(shape) is Group:
                waiting.append(shape)
            elif type(shape) is Image:
                found.images.append(shape)
    return found
