"""No deck, table or routine may lead back to itself, or lead on too deep."""

from collections.abc import Iterator, Mapping, Sequence

from kitgen import limits
from kitgen.problems import Problem
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import (
    Draw,
    If,
    Repeat,
    Reveal,
    Roll,
    Step,
    Steps,
    Use,
    beneath,
    walk,
)

# A deck, set of markers, table or routine: the kind of step that enters it, and its name.
Entry = tuple[type[Step], str]

_LONGEST_TOLD = 6


def check_loops(scenario: Scenario) -> Iterator[Problem]:
    bodies = _bodies(scenario)
    innermost_first, problems = _search(bodies)
    yield from problems
    depths: dict[Entry | None, int] = {}
    too_deep: list[Step] = []
    for entry in innermost_first:
        depths[entry] = _depth(bodies[entry], depths, too_deep)
    for steps in (scenario.setup, scenario.finally_, *(phase.do for phase in scenario.round)):
        _depth(steps, depths, too_deep)
    message = (
        f"Steps can nest {limits.NESTING} deep, counting the routines, decks and tables that they "
        "lead into. Shorten the chain that starts here."
    )
    yield from (Problem("too-big", message, step.at) for step in too_deep)


def _bodies(scenario: Scenario) -> dict[Entry, Steps]:
    bodies: dict[Entry, Steps] = {}
    for name, deck in scenario.decks.items():
        bodies[Draw, name] = tuple(step for card in deck.cards for step in card.do)
    for name, markers in scenario.markers.items():
        bodies[Reveal, name] = tuple(step for face in markers.faces for step in face.do)
    for name, table in scenario.tables.items():
        bodies[Roll, name] = tuple(step for row in table.rows for step in row.do)
    for name, routine in scenario.routines.items():
        bodies[Use, name] = routine.do
    return bodies


def _entered_by(step: Step) -> Entry | None:
    match step:
        case Draw(draw=name) | Reveal(reveal=name) | Roll(roll=name) | Use(use=name):
            return type(step), name
    return None


def _search(bodies: Mapping[Entry, Steps]) -> tuple[list[Entry], list[Problem]]:
    """The entries, each after those that it leads to, and the steps that close a loop.

    It keeps its own stack, as a chain may be thousands long.
    """
    finished: dict[Entry, None] = {}
    problems = []
    for start in bodies:
        path = [] if start in finished else [start]
        open_entries = {start: (0, walk(bodies[start]))}  # Its place on the path; steps to come.
        while path:
            step = next(open_entries[path[-1]][1], None)
            if step is None:
                del open_entries[path[-1]]
                finished[path.pop()] = None
            elif (entry := _entered_by(step)) in open_entries:
                problems.append(_loop(step, path, open_entries[entry][0]))
            elif entry and entry in bodies and entry not in finished:
                open_entries[entry] = len(path), walk(bodies[entry])
                path.append(entry)
    return list(finished), problems


def _loop(step: Step, path: Sequence[Entry], start: int) -> Problem:
    names = [name for _, name in path[start : start + _LONGEST_TOLD]]
    if len(path) - start > _LONGEST_TOLD:
        names[-2:] = "...", path[-1][1]
    message = (
        f"'{names[0]}' leads back to itself ({' > '.join([*names, names[0]])}). "
        "To do it again, set a var here, and test that var after the step that began it."
    )
    return Problem("loop", message, step.at)


def _depth(steps: Steps, depths: Mapping[Entry | None, int], too_deep: list[Step]) -> int:
    """How many levels lie beneath these steps. Those that first pass the limit are collected."""
    deepest = 0
    for step in steps:
        if isinstance(step, If | Repeat):
            depth = 1 + _depth(beneath(step), depths, too_deep)
        else:
            depth = 1 + depths.get(_entered_by(step), -1)
        if depth == limits.NESTING + 1:
            too_deep.append(step)
        deepest = max(deepest, depth)
    return deepest
