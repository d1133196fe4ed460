"""Which steps of a scenario kitgen words for itself, and which routines get a box."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from kitgen.rules.edition import entries, steps_by_target
from kitgen.scenario.model.rule_sections import Routine
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import Step, Use, beneath, walk
from kitgen.scenario.model.values import Id

# A longer routine is printed once, in a box, and not at each place that uses it.
_MOST_STEPS_INLINE = 12


def main_steps(scenario: Scenario) -> Iterator[Step]:
    yield from scenario.setup
    for phase in scenario.round:
        yield from phase.do
    yield from scenario.finally_


def entry_steps(scenario: Scenario) -> Iterator[Step]:
    return (step for entry in entries(scenario) for step in entry.do)


def printed(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, however deep, that no `print: false` covers, nor the `text` of one above it."""
    for step in steps:
        if step.print:
            yield step
            yield from printed(() if step.text else beneath(step))


def worded(steps: Iterable[Step]) -> Iterator[Step]:
    """The printed steps that have no `text`."""
    return (step for step in printed(steps) if not step.text)


def in_setup(scenario: Scenario) -> Iterator[Step]:
    """Each step that set-up may lead to, on any card, face or row or in any routine."""
    unvisited = steps_by_target(scenario)
    waiting = [scenario.setup]
    while waiting:
        for step in walk(waiting.pop()):
            yield step
            if step.enters:
                waiting.append(
                    unvisited.pop((step.enters.section, scenario.unsided(step.enters.name)), ())
                )


def is_inline(routine: Routine, routines: Mapping[Id, Routine]) -> bool:
    """Whether its steps are printed where it is used. One that loops never is."""
    if routine.when:
        return False
    waiting, size = [routine], 0
    while waiting and size <= _MOST_STEPS_INLINE:
        for step in islice(walk(waiting.pop().do), _MOST_STEPS_INLINE + 1):
            size += 1
            used = routines.get(Id(step.use)) if isinstance(step, Use) else None
            if used and not used.when:
                waiting.append(used)
    return size <= _MOST_STEPS_INLINE


def followed(steps: Iterable[Step], routines: Mapping[Id, Routine]) -> Iterator[Step]:
    """Each step however deep, and those of the routines that they use, each routine once."""
    waiting, seen = [steps], set()
    while waiting:
        for step in walk(waiting.pop()):
            yield step
            if isinstance(step, Use) and (name := Id(step.use)) in routines and name not in seen:
                seen.add(name)
                waiting.append(routines[name].do)


def all_printed(scenario: Scenario) -> list[Step]:
    """Every step that is printed somewhere in the kit, in kitgen's words or in its own."""
    routines = scenario.routines
    seen = {name for name, routine in routines.items() if routine.when}
    waiting = [
        *main_steps(scenario),
        *entry_steps(scenario),
        *(step for routine in routines.values() if routine.when for step in routine.do),
    ]
    found = []
    while waiting:
        steps, waiting = list(printed(waiting)), []
        found += steps
        for name in (Id(step.use) for step in steps if isinstance(step, Use) and not step.text):
            if name in routines and name not in seen:
                seen.add(name)
                waiting += routines[name].do
    return found


def all_worded(scenario: Scenario) -> list[Step]:
    """Every step that kitgen words somewhere in the kit."""
    return [step for step in all_printed(scenario) if not step.text]
