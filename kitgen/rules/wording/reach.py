"""Which steps of a scenario kitgen words for itself, and which routines get a box."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from kitgen import markup
from kitgen.scenario.model.cards import Card
from kitgen.scenario.model.play import Routine, Row
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import Add, If, Repeat, Set, Step, Use, walk
from kitgen.scenario.model.values import Formula, Id, Name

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
    text = markup.plain(entry.text).casefold()
    unnamed = {
        str(name) for name, track in scenario.tracks.items() if not _mentions(text, track.title)
    }
    return [step for step in entry.do if step.text or not unnamed.isdisjoint(changes(step))]


def changes(step: Step) -> Mapping[Name, Formula]:
    return step.set if isinstance(step, Set) else step.add if isinstance(step, Add) else {}


def _mentions(text: str, title: str) -> bool:
    """By the start of a word, so that "Ada scores" counts for "Ada's score"."""
    parts = markup.plain(title).casefold().split()
    return any(part[:4] in text for part in [part for part in parts if len(part) > 3] or parts)


def worded(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, however deep, that neither `text` nor `print: false` covers."""
    for step in steps:
        if step.print and not step.text:
            yield step
            if isinstance(step, If):
                yield from worded(step.then + step.else_)
            elif isinstance(step, Repeat):
                yield from worded(step.do)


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
