"""A scenario under one setting, ready to play and to print."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from kitgen.frozen import frozen
from kitgen.rules.evaluation import known_value
from kitgen.rules.per_side_names import all_meant
from kitgen.rules.setting import DEFAULTS, Setting, values_under
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.record import Record
from kitgen.scenario.model.rule_sections import Routine, Row
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import PlayCard, Steps
from kitgen.scenario.model.values import Range, Text, Verbatim

Entry = Card | Row

PARAM_IN_TEXT = re.compile(r"\{\{ *([A-Za-z_]\w*) *\}\}")


@frozen
class Edition:
    """A scenario with each `{{ param }}` filled in, and without what `only_if` leaves out.

    It has each side's own copy of what is `per_side`, such as `red.score`.
    """

    scenario: Scenario
    setting: Setting
    values: Mapping[str, int]  # Params, and each variant as 1 or 0.
    written: Scenario | None = None  # If there are sides, the scenario without their copies.

    @cached_property
    def as_written(self) -> "Edition":
        """With one entry for all the sides, as the checks and the printed rules want."""
        return Edition(self.written, self.setting, self.values) if self.written else self

    @cached_property
    def rounds(self) -> int | None:
        """The last round that there can be, if the game has one."""
        return _number(self.scenario.rounds, self.values) if self.scenario.rounds else None

    @cached_property
    def constants(self) -> Mapping[str, int]:
        """Every name whose value is known before play."""
        return self.values if self.rounds is None else {**self.values, "rounds": self.rounds}

    def number(self, amount: str) -> int:
        """An amount's value; 0 if it is at fault, which the checks report."""
        return _number(amount, self.constants)

    def ends(self, values: Range) -> tuple[int, int]:
        return self.number(values.low), self.number(values.high)


def make_edition(scenario: Scenario, setting: Setting = DEFAULTS) -> Edition:
    draft = Edition(scenario, setting, values_under(scenario, setting))
    written = _under_setting(scenario, draft)
    if not written.sides:
        return replace(draft, scenario=written)
    from kitgen.rules.side_copies import with_side_copies

    return replace(draft, scenario=with_side_copies(written), written=written)


def entries(scenario: Scenario) -> Iterator[Entry]:
    """Every card, face and row."""
    for deck in scenario.card_sets.values():
        yield from deck.contents
    for table in scenario.tables.values():
        yield from table.rows


def steps_by_target(scenario: Scenario) -> dict[tuple[str, str], Steps]:
    """All the steps of each thing that a step can enter, by its section and name."""
    sections: dict[str, Mapping[Any, Sequence[Entry | Routine]]] = {
        "decks": {name: deck.contents for name, deck in scenario.decks.items()},
        "markers": {name: markers.contents for name, markers in scenario.markers.items()},
        "tables": {name: table.rows for name, table in scenario.tables.items()},
        "routines": {name: [routine] for name, routine in scenario.routines.items()},
    }
    found = {
        (section, name): tuple(step for owner in owners for step in owner.do)
        for section, things in sections.items()
        for name, owners in things.items()
    }
    return found | dict(_steps_of_piles(scenario, found)) if scenario.piles else found


def _steps_of_piles(
    scenario: Scenario, of_decks: Mapping[tuple[str, str], Steps]
) -> Iterator[tuple[tuple[str, str], Steps]]:
    """A draw from a pile may run any card of its deck, but `play` runs only the one."""
    for name, pile in scenario.piles.items():
        steps = of_decks.get(("decks", pile.of)) or of_decks.get(("markers", pile.of), ())
        yield from (((section, name), steps) for section in ("decks", "markers"))
    plays = (step.play for step in scenario.all_steps() if isinstance(step, PlayCard))
    for played in dict.fromkeys(name for play in plays for name in all_meant(play, scenario)):
        owner, wanted = scenario.owner_and_part(played)
        if deck := scenario.card_set_of(owner):
            yield from ((("cards", played), card.do) for card in deck.contents if card.id == wanted)


def parts(value: object) -> Iterator[object]:
    """A value of the model and everything in it: records, keys, texts, spans and ranges."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, str):
            continue
        if isinstance(part, Record):
            waiting += filter(None, (vars(part) | {"at": None}).values())
        elif isinstance(part, dict):
            waiting += (*part, *part.values())
        elif isinstance(part, Range):
            waiting += part.low, part.high
        elif type(part) is tuple:
            waiting += part


def _number(amount: str, values: Mapping[str, int]) -> int:
    return 1 if amount == "1" else known_value(amount, values) or 0


def _under_setting(value: Any, edition: Edition) -> Any:
    """The value under the edition's setting; the very same object if nothing in it changes."""
    if isinstance(value, str):
        return _filled(value, edition) if "{{" in value else value
    if isinstance(value, Record):
        changes = {
            name: new
            for name, old in vars(value).items()
            if old and (new := _under_setting(old, edition)) is not old
        }
        return replace(value, **changes) if changes else value
    if type(value) is tuple:
        items = [_under_setting(item, edition) for item in value if _is_printed(item, edition)]
        return value if _same(items, list(value)) else tuple(items)
    if isinstance(value, dict):
        if {*map(type, value), *map(type, value.values())} == {Verbatim}:
            return value  # A spreadsheet's row has nothing to fill in.
        entries = {
            _under_setting(key, edition): _under_setting(item, edition)
            for key, item in value.items()
            if _is_printed(item, edition)
        }
        return value if _same([*entries, *entries.values()], [*value, *value.values()]) else entries
    return value


def _filled(text: str, edition: Edition) -> str:
    if isinstance(text, Verbatim) or not isinstance(text, Text):
        return text
    filled = PARAM_IN_TEXT.sub(lambda name: str(edition.constants.get(name[1], name[0])), text)
    return type(text)(filled, text.at)


def _is_printed(item: object, edition: Edition) -> bool:
    """An entry whose condition is at fault stays, so that the checks find it."""
    condition = getattr(item, "only_if", "1")
    return condition == "1" or known_value(condition, edition.constants) != 0


def _same(new: list[object], old: list[object]) -> bool:
    return len(new) == len(old) and all(a is b for a, b in zip(new, old, strict=True))
