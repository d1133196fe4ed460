"""Whose thing a name means: `score` is the running side's, `other.score` its opponent's.

A scenario that is played has an entry for each side, such as `red.score`, in place of `score`. Its
steps stay as they are written, so one card can serve every side.
"""

from dataclasses import replace

from kitgen.rules.expressions import Left
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.steps import Step
from kitgen.scenario.model.values import Name

# The sections whose entries steps can name, and each side can have its own of.
PER_SIDE_SECTIONS = ("vars", "tracks", "asks", "decks", "piles")


def per_side_names(written: Scenario) -> list[str]:
    sections = (getattr(written, section) for section in PER_SIDE_SECTIONS)
    return [str(name) for section in sections for name, one in section.items() if one.per_side]


def own_name(name: str, side: str, played: Scenario) -> str:
    """What the name means while that side's steps run. With no side, it is left as it is."""
    prefix, rest = played.side_and_name(name)
    if not side or prefix in played.sides:
        return name
    if prefix == OTHER:
        side = next((each for each in played.sides if each != side), side)
    owner = f"{side}.{rest.partition('.')[0]}"
    is_own = any(owner in getattr(played, section) for section in PER_SIDE_SECTIONS)
    return f"{side}.{rest}" if is_own else name


def all_meant(name: str, scenario: Scenario) -> list[str]:
    """The names in this scenario, be it as written or as played, that a step may mean by it."""
    if not scenario.sides:
        return [name]
    rest = scenario.unsided(name)
    if own_name(rest, next(iter(scenario.sides)), scenario) == rest:
        return [rest]
    return list(dict.fromkeys(own_name(name, side, scenario) for side in scenario.sides))


def for_side(step: Step, side: str, played: Scenario) -> Step:
    """The step, acting on that side's decks, piles and asks. Its expressions stay as they are."""
    names = {
        key: Name(own, name.at)
        for key, name in (vars(step).items() if side else ())
        if isinstance(name, Name) and (own := own_name(name, side, played)) != name
    }
    return replace(step, **names) if names else step  # type: ignore[arg-type]


def counted(left: Left, scenario: Scenario) -> Left:
    """The parser can't tell `left(red.hand)` from `left(hand.storm)`. This can."""
    return Left(*scenario.owner_and_part(left.name), left.offset)
