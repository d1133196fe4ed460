"""Which steps of a scenario kitgen words for itself, and which routines get a box."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from kitgen.rules.wording.cues import Prose
from kitgen.scenario.model.cards import Card
from kitgen.scenario.model.play import Routine, Row
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import Step, Use, beneath, walk
from kitgen.scenario.model.values import Id

Entry = Card | Row

# A longer routine is printed once, in a box, and not at each place that uses it.
_MOST_STEPS_INLINE = 12


def entries(scenario: Scenario) -> Iterator[Entry]:
    for pile in scenario.piles.values():
        yield from pile.contents
    for table in scenario.tables.values():
        yield from table.rows


def main_steps(scenario: Scenario) -> Iterator[Step]:
    yield from scenario.setup
    for phase in scenario.round:
        yield from phase.do
    yield from scenario.finally_


def entry_steps(scenario: Scenario) -> Iterator[Step]:
    return (step for entry in entries(scenario) for step in unsaid(entry, scenario))


def unsaid(entry: Entry, scenario: Scenario) -> list[Step]:
    """Its text stands for its steps, but for those with their own or that it plainly leaves out."""
    if not entry.text or not entry.do:
        return list(entry.do)
    prose = Prose(entry.text, scenario)
    return [step for step in entry.do if step.text or not _is_told(step, prose)]


def _is_told(step: Step, prose: Prose) -> bool:
    """A routine with `when` needs no telling, since its box says when it applies."""
    routines = prose.scenario.routines
    waiting, used = [step], set()
    while waiting:
        if not (inner := waiting.pop()).print:
            continue
        if not prose.tells(inner):
            return False
        waiting += beneath(inner)
        routine = routines.get(Id(inner.use)) if isinstance(inner, Use) else None
        if routine and not routine.when and routine.id not in used:
            used.add(routine.id)
            waiting += routine.do
    return True


def worded(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, however deep, that neither `text` nor `print: false` covers."""
    for step in steps:
        if step.print and not step.text:
            yield step
            yield from worded(beneath(step))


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


def all_worded(scenario: Scenario) -> list[Step]:
    """Every step that kitgen words somewhere in the kit."""
    routines = scenario.routines
    seen = {name for name, routine in routines.items() if routine.when}
    waiting = [
        *main_steps(scenario),
        *entry_steps(scenario),
        *(step for routine in routines.values() if routine.when for step in routine.do),
    ]
    found = []
    while waiting:
        steps, waiting = list(worded(waiting)), []
        found += steps
        for name in (Id(step.use) for step in steps if isinstance(step, Use)):
            if name in routines and name not in seen:
                seen.add(name)
                waiting += routines[name].do
    return found
