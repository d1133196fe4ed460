"""How players can know a var, which has no piece."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from kitgen import markup
from kitgen.frozen import frozen_value
from kitgen.rules.edition import Edition, entries
from kitgen.rules.evaluation import known_value
from kitgen.rules.expressions import names_read
from kitgen.rules.wording.steps_to_word import all_printed, all_worded, followed, worded
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import (
    Add,
    Each,
    If,
    Note,
    Repeat,
    Set,
    Step,
    changes,
    formulas,
    walk,
)
from kitgen.scenario.model.values import Id, Name


@frozen_value
class AppearanceVar:
    """A var that starts at 0 and only records that one of these cards, faces or rows came up."""

    titles: tuple[str, ...]
    counts: bool  # It goes up by 1 each time, and doesn't just become 1.


@frozen_value
class VarVisibility:
    """The vars that can be put into words, by the way in which players can know them."""

    unchanged: Mapping[str, int]
    appearances: Mapping[str, AppearanceVar]
    tallies: tuple[str, ...]  # Players keep count of these on scrap paper.


def find_visibility(edition: Edition) -> VarVisibility:
    scenario = edition.scenario
    if not scenario.vars:
        return VarVisibility({}, {}, ())
    writers: dict[str, list[Step]] = defaultdict(list)
    for step in scenario.all_steps():
        for name in changes(step):
            writers[scenario.unsided(name)].append(step)
    # No card that has come up says whose count it was, so a side's own is always kept by name.
    titled = {str(name) for name, var in scenario.vars.items() if var.has_own_title or var.per_side}
    starts = {
        str(name): edition.number(var.start)
        for name, var in scenario.vars.items()
        if name not in titled
    }
    unchanged = {name: start for name, start in starts.items() if not writers[name]}
    causes = dict(_causes(scenario))
    appearances = {
        name: appearance
        for name, start in starts.items()
        if not start and (appearance := _appearance_var(name, writers[name], causes, edition))
    }
    printed = all_worded(scenario)
    shown = {id(step) for step in printed}
    keepable = [
        name
        for name in map(str, scenario.vars)
        if name not in unchanged and name not in appearances
        if name in titled or all(id(step) in shown for step in writers[name])
    ]
    changed = {name for name in titled if any(id(step) in shown for step in writers[name])}
    return VarVisibility(unchanged, appearances, _needed(keepable, changed, printed, scenario))


def unseen_changes(
    scenario: Scenario, visibility: VarVisibility
) -> Iterator[tuple[Step, str, Step]]:
    """Each step that changes a var with nothing printed; the var; and a step whose text needs it.

    A text that names the cards which a var records needs no more than those cards.
    """
    with_text = [step for step in all_printed(scenario) if step.text]
    readers: dict[str, Step] = {}
    for step in with_text:
        for name in (n for inner in followed([step], scenario.routines) for n in _read_by(inner)):
            name = scenario.unsided(name)
            appearance = visibility.appearances.get(name)
            if not appearance or not all(_holds(step.text, title) for title in appearance.titles):
                readers.setdefault(name, step)
    told = set(_told_by_entries(scenario, [step for step in with_text if changes(step)]))
    for step in all_worded(scenario):
        for name in map(scenario.unsided, changes(step)) if id(step) not in told else ():
            if name in readers and Id(name) in scenario.vars and name not in visibility.tallies:
                yield step, name, readers[name]


def _told_by_entries(scenario: Scenario, with_text: list[Step]) -> Iterator[int]:
    """Steps whose entry has the words that the scenario gives to the same step elsewhere."""
    texts = defaultdict(set)
    for step in with_text:
        texts[type(step), *changes(step).items()].add(step.text)
    for entry in entries(scenario):
        for step in entry.do:
            if any(_holds(entry.text, text) for text in texts[type(step), *changes(step).items()]):
                yield id(step)


def _holds(text: str, words: str) -> bool:
    return markup.plain(words).casefold() in markup.plain(text).casefold()


def _causes(scenario: Scenario) -> Iterator[tuple[int, str]]:
    """Steps that an entry always runs before anything can read a var, with the entry's title."""
    titles = Counter(entry.title.casefold() for entry in entries(scenario))
    for entry in entries(scenario):
        # Players couldn't tell which of two namesakes was meant.
        for step in entry.do if titles[entry.title.casefold()] == 1 else ():
            read = (scenario.owner_and_part(n)[0] for one in walk([step]) for n in _read_by(one))
            if any(one.enters for one in walk([step])) or not all(map(scenario.card_set_of, read)):
                break
            yield id(step), entry.title


def _appearance_var(
    name: str, writers: list[Step], causes: Mapping[int, str], edition: Edition
) -> AppearanceVar | None:
    if len({type(step) for step in writers}) != 1:
        return None
    amounts = {known_value(changes(step)[Name(name)], edition.constants) for step in writers}
    titles = tuple(causes.get(id(step), "") for step in writers)
    if amounts != {1} or not all(titles) or len(set(titles)) < len(titles):
        return None
    return AppearanceVar(titles, counts=isinstance(writers[0], Add))


def _needed(
    keepable: list[str], needed: set[str], printed: list[Step], scenario: Scenario
) -> tuple[str, ...]:
    """Those of the vars that something which players see depends on, and those `needed`."""
    while True:
        hidden = {str(name) for name in scenario.vars} - needed
        read_from = [table.dice for table in scenario.tables.values()]
        for step in printed:
            if isinstance(step, Set | Add):
                read_from += (value for name, value in changes(step).items() if name not in hidden)
            elif any(_shows(inner, hidden) for inner in worded([step])) or _has_text(step):
                read_from += formulas(step)
        read = {
            scenario.unsided(name) for formula in read_from for name in names_read(formula)
        }.intersection(keepable)
        if read <= needed:
            return tuple(name for name in keepable if name in needed)
        needed |= read


def _shows(step: Step, hidden: set[str]) -> bool:
    if isinstance(step, Set | Add):
        return not hidden.issuperset(changes(step))
    return not isinstance(step, If | Repeat | Each | Note)


def _has_text(step: Step) -> bool:
    return any(inner.text and inner.print for inner in walk([step]))


def _read_by(step: Step) -> list[str]:
    return [name for formula in formulas(step) for name in names_read(formula)]
