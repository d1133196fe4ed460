"""Gives every card, face, row and effect an id of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from kitgen import markup
from kitgen.problems import Problem
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.model.cards import Face
from kitgen.scenario.model.dials import Effect
from kitgen.scenario.model.play import Row
from kitgen.scenario.model.values import Id

Part = TypeVar("Part", bound=Face | Row | Effect)


def with_ids(parts: Sequence[Part], noun: str, problems: list[Problem]) -> tuple[Part, ...]:
    """The cards, faces, rows or effects of one owner, each with an id that no other has."""
    maker = IdMaker((part.id for part in parts), noun)
    seen: dict[str, Id] = {}
    named = []
    for position, part in enumerate(parts, 1):
        if part.id in seen:
            first = seen[part.id].at
            where = f"line {first.line}" + (
                "" if first.file == part.id.at.file else " of the scenario"
            )
            message = (
                f"Another {noun} has the id '{part.id}', on {where}. Give each an id of its own."
            )
            problems.append(Problem("duplicate", message, part.id.at))
        if part.id and part.id not in seen:
            seen[part.id] = part.id
            named.append(part)
        else:
            made = Id(maker.make(part.id or markup.plain(part.title), position), part.at)
            named.append(replace(part, id=made))
    return tuple(named)
