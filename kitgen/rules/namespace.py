"""The names that a scenario defines, and what to say when a mention of one is wrong."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from kitgen import limits
from kitgen.problems import Location, Problem, suggest
from kitgen.rules.per_side_names import per_side_names
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.steps import Note
from kitgen.scenario.model.values import Id, Name

# The sections that share one namespace, and what an entry of each is called.
RULE_SECTIONS = {
    "params": "param",
    "variants": "variant",
    "vars": "var",
    "tracks": "track",
    "asks": "ask",
    "decks": "deck",
    "markers": "set of markers",
    "piles": "pile",
    "tables": "table",
    "dials": "dial",
    "routines": "routine",
    "endings": "ending",
}
# The sections whose ids name a component of the kit, in the manifest and for --only.
_PIECE_SECTIONS = {
    section: RULE_SECTIONS[section] for section in ("tracks", "decks", "markers", "dials")
} | {
    "counters": "counter",
    "units": "unit",
    "components": "component",
    "maps": "map",
    "aids": "aid",
}
_PARTS = {"deck": "card", "pile": "card", "set of markers": "face", "dial": "effect"}
CARD_SETS = ("deck", "set of markers")
ACTION_FOR = {
    "deck": "draw",
    "set of markers": "reveal",
    "pile": "draw",
    "table": "roll",
    "dial": "turn",
    "ask": "ask",
    "routine": "use",
    "ending": "end",
}

# Finding the nearest name reads every name, so a file with thousands of faults gets fewer hints.
_MOST_HINTS = 50


class Namespace:
    """A scenario's shared namespace."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._kinds: dict[str, list[str]] = defaultdict(list)
        for name, kind in [*_defined(scenario, RULE_SECTIONS), *_notes(scenario)]:
            self._kinds[name].append(kind)
        self._parts: dict[str, set[str]] = {}
        for name, deck in scenario.card_sets.items():
            self._parts[name] = {card.id for card in deck.contents}
        for name, dial in scenario.dials.items():
            self._parts[name] = {effect.id for effect in dial.effects}
        for name, pile in scenario.piles.items():
            self._parts[name] = self._parts.get(pile.of, set())
        self._hints_given = 0
        for own in per_side_names(scenario) if scenario.sides else ():
            for side in (*islice(scenario.sides, limits.SIDES + 1), OTHER):
                self._kinds[f"{side}.{own}"] = self._kinds[own]
                self._parts[f"{side}.{own}"] = self._parts.get(own, set())

    def kind_of(self, name: str) -> str:
        """What the name is called in messages; empty if it is unknown."""
        return self._kinds.get(name, [""])[0]

    def dials_showing(self, effect: str) -> list[str]:
        return [dial for dial in self.scenario.dials if effect in self._parts[dial]]

    def expect(
        self, name: str, kinds: Sequence[str], at: Location, *, cure: str, words: Sequence[str] = ()
    ) -> Iterator[Problem]:
        """The name must be of one of these kinds, or one of these words.

        `cure` is for a name of another kind.
        """
        unsided = self.scenario.unsided(name)
        if name in words or self._is(name, kinds) or unsided in self.scenario.unread:
            return
        if not self.kind_of(name) and (kind := self.kind_of(unsided)):
            cure = f"Write just '{unsided}'"
            if kind in ("var", "track", "ask", "deck", "pile"):
                cure += ", or give it 'per_side: true'"
            yield Problem("bad-value", f"The sides share the {kind} '{unsided}'. {cure}.", at)
            return
        if kind := self.kind_of(name):
            yield Problem("bad-value", f"'{name}' is {_one(kind)}. {cure}", at)
            return
        wanted = " or ".join(kinds) if len(kinds) <= 2 else "name"
        known = (other for other in self._kinds if self._is(other, kinds))
        message = f"There is no {wanted} '{name}'.{self._hint(name, known, words)}"
        yield Problem("unknown-name", message, at)

    def expect_target(self, name: Name, kind: str) -> Iterator[Problem]:
        """A step's action must be given the kind of thing that it acts on."""
        action = ACTION_FOR.get(self.kind_of(name))
        cure = f"Write '{action}: {name}' instead." if action else f"Name the {kind} here."
        return self.expect(name, (kind,), name.at, cure=cure)

    def expect_part(
        self, name: str, kinds: Sequence[str], at: Location, *, cure: str
    ) -> Iterator[Problem]:
        """The name must be OWNER.ID: a card, face or effect of an owner of one of these kinds."""
        owner, part = self.scenario.owner_and_part(name)
        yield from self.expect(owner, kinds, at, cure=cure)
        if not self._is(owner, kinds) or part in self._parts[owner] or self._is_unread(owner):
            return
        kind = next(kind for kind in self._kinds[owner] if kind in kinds)
        hint = self._hint(part, self._parts[owner])
        if part:
            message = f"The {kind} '{owner}' has no {_PARTS[kind]} '{part}'.{hint}"
            yield Problem("unknown-name", message, at)
        else:
            yield Problem("bad-value", f"Say which {_PARTS[kind]}, as in {owner}.ID.{hint}", at)

    def _is_unread(self, name: str) -> bool:
        """Whether a fault that is reported elsewhere hides some of its parts."""
        name = self.scenario.unsided(name)
        pile, unread = self.scenario.piles.get(Id(name)), self.scenario.unread
        return name in unread or bool(
            pile and (pile.of in unread or not self._is(pile.of, CARD_SETS))
        )

    def _is(self, name: str, kinds: Sequence[str]) -> bool:
        return any(kind in kinds for kind in self._kinds.get(name, ()))

    def _hint(self, wrong: str, known: Iterable[str], words: Sequence[str] = ()) -> str:
        self._hints_given += 1
        return f" {suggest(wrong, [*known, *words])}" if self._hints_given <= _MOST_HINTS else ""


def duplicates(scenario: Scenario) -> Iterator[Problem]:
    """Each id that an earlier entry has taken."""
    notes = dict(sorted(_notes(scenario), key=_place))  # A note may stand in several places.
    yield from _repeated([*_defined(scenario, RULE_SECTIONS), *notes.items()])
    yield from _repeated(_defined(scenario, _PIECE_SECTIONS))


def _repeated(definitions: Iterable[tuple[Id, str]]) -> Iterator[Problem]:
    taken: dict[str, tuple[Id, str]] = {}
    for name, kind in sorted(definitions, key=_place):
        first, first_kind = taken.setdefault(name, (name, kind))
        if first_kind != kind:
            message = (
                f"'{name}' already names {_one(first_kind)}, on line {first.at.line}. "
                f"Give this {kind} another id."
            )
            yield Problem("duplicate", message, name.at)


def _defined(scenario: Scenario, sections: Mapping[str, str]) -> Iterator[tuple[Id, str]]:
    for section, kind in sections.items():
        yield from ((name, kind) for name in getattr(scenario, section))


def _notes(scenario: Scenario) -> Iterator[tuple[Id, str]]:
    return ((step.note, "note") for step in scenario.all_steps() if isinstance(step, Note))


def _place(definition: tuple[Id, str]) -> Location:
    return definition[0].at


def _one(kind: str) -> str:
    return f"an {kind}" if kind[0] in "aeio" else f"a {kind}"
