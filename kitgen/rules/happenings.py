"""The things that can happen in play: cards, faces, rows, dial effects, notes and endings."""

from collections.abc import Iterator
from typing import NamedTuple

from kitgen.problems import Location
from kitgen.rules.edition import Edition
from kitgen.rules.expressions import names_read
from kitgen.rules.odds_results import Kind
from kitgen.rules.per_side_names import all_meant
from kitgen.scenario.ids import title_from
from kitgen.scenario.model import steps
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.dials import Effect
from kitgen.scenario.model.rule_sections import Row
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Id, Name

_LONGEST_TITLE = 60


class Happening(NamedTuple):
    """Something whose odds can be asked for."""

    name: str
    kind: Kind
    title: str
    at: Location
    owner: str = ""  # Its deck, markers, table or dial.
    left_out: bool = False  # Its count is 0.


def happenings(edition: Edition) -> dict[str, Happening]:
    found: dict[str, Happening] = {}
    for happening in _listed(edition):
        found.setdefault(happening.name, happening)
    return found


def score_titles(edition: Edition) -> dict[str, str]:
    """The title of each track and var: the things that have a value when play stops."""
    sections = edition.scenario.tracks, edition.scenario.vars
    return {str(name): str(one.title) for section in sections for name, one in section.items()}


def used_by_steps(scenario: Scenario) -> set[str]:
    """Everything that some step names, in its action or in an expression."""
    used: set[str] = set()
    for step in scenario.all_steps():
        targets = [value for value in vars(step).values() if isinstance(value, Name)]
        read = [name for formula in steps.formulas(step) for name in names_read(formula)]
        used.update(_owners([*targets, *read], scenario))
    used.update([pile.of for name, pile in scenario.piles.items() if name in used])
    dice = (table.dice for name, table in scenario.tables.items() if name in used)
    return used | _owners([name for formula in dice for name in names_read(formula)], scenario)


def _owners(names: list[str], scenario: Scenario) -> set[str]:
    return {scenario.owner_and_part(one)[0] for name in names for one in all_meant(name, scenario)}


def _listed(edition: Edition) -> Iterator[Happening]:
    scenario = edition.scenario
    for name, ending in scenario.endings.items():
        yield Happening(str(name), "ending", ending.title, name.at)
    yield from _notes(scenario)
    for name, deck in scenario.card_sets.items():
        kind: Kind = "card" if name in scenario.decks else "face"
        side = scenario.sides.get(Id(scenario.side_and_name(name)[0]))
        for card in deck.contents:
            left_out = not edition.number(card.count)
            title = f"{_title(card)} ({side.title})" if side else _title(card)
            yield Happening(f"{name}.{card.id}", kind, title, card.at, name, left_out)
    for name, table in scenario.tables.items():
        for row in table.rows:
            yield Happening(f"{name}.{row.id}", "row", _title(row), row.at, name)
    for name, dial in scenario.dials.items():
        for effect in dial.effects:
            yield Happening(f"{name}.{effect.id}", "effect", _title(effect), effect.at, name)


def _notes(scenario: Scenario) -> Iterator[Happening]:
    """A note's title is the first short text that it has in any of its places."""
    notes = [step for step in scenario.all_steps() if isinstance(step, steps.Note)]
    notes.sort(key=lambda step: step.note.at)
    texts = ((str(step.note), step.text.removesuffix(".")) for step in reversed(notes))
    titles = {name: text for name, text in texts if 0 < len(text) <= _LONGEST_TITLE}
    for name in (step.note for step in notes):
        yield Happening(str(name), "note", titles.get(name) or title_from(name), name.at)


def _title(entry: Card | Row | Effect) -> str:
    """One that was written with neither title nor id prints none, but stories must name it."""
    return entry.title or title_from(entry.id)
