"""What a writer must know before it starts: which groups recur, and which pictures do."""

from collections.abc import Iterable
from typing import NamedTuple

from kitgen.drawing.shapes import Group, Image


class Survey(NamedTuple):
    repeated: set[Group]
    windows: dict[Image, Group]  # To draw in place of images that share a stored bitmap.


def survey(drawings: Iterable[Group]) -> Survey:
    seen: set[Group] = set()
    repeated: set[Group] = set()
    images: list[Image] = []
    waiting = list(drawings)
    while waiting:
        group = waiting.pop()
        if group in seen:
            repeated.add(group)
            continue
        seen.add(group)
        for shape in group.shapes:
            if type(shape) is Group:
                waiting.append(shape)
            elif type(shape) is Image:
                images.append(shape)
    if not images:
        return Survey(repeated, {})
    from kitgen.writers.shared_pictures import share_pictures

    return Survey(repeated, share_pictures(images))
