"""The set-up step that has a sealed set-up laid out, in place of a scenario's own shuffles."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from kitgen.rules.edition import Edition
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.rule_sections import Routine
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.steps import (
    Add,
    Ask,
    Each,
    If,
    Note,
    Repeat,
    Set,
    Shuffle,
    Step,
    Steps,
    Turn,
    Use,
)
from kitgen.scenario.model.values import NO_TEXT, Id, Text

# No card or marker can have left its pile after only these.
_LEAVE_PILES_WHOLE = Step, Shuffle, Set, Add, Ask, Note, Turn


class _Unshuffled(NamedTuple):
    """Some steps, without the shuffles that come before anything is drawn."""

    steps: Steps
    first: int | None  # Where the first such shuffle was, if there was one.
    piles_whole: bool  # Whether nothing can have been drawn by their end.


def with_sealed_set_up(edition: Edition, piles: Collection[str], instruction: str) -> Edition:
    """The edition, with the instruction where set-up first shuffles one of these piles, or first.

    It replaces their stacking and their opening `shuffle` steps. An author's own words may say
    more, so they stay.
    """
    unsided = {edition.scenario.unsided(pile) for pile in piles}
    written = edition.written and _sealed(edition.written, unsided, instruction)
    return replace(
        edition, scenario=_sealed(edition.scenario, unsided, instruction), written=written
    )


def _sealed(scenario: Scenario, unsided: Collection[str], instruction: str) -> Scenario:
    piles = _by_any_name(unsided, scenario)
    steps, first, _ = _unshuffled(scenario.setup, piles, scenario.routines)
    setup = list(steps)
    setup.insert(first or 0, Step(text=Text(instruction, scenario.at), at=scenario.at))
    decks = {
        name: replace(deck, cards=_unstacked(deck.cards)) if name in piles else deck
        for name, deck in scenario.decks.items()
    }
    markers = {
        name: replace(each, faces=_unstacked(each.faces)) if name in piles else each
        for name, each in scenario.markers.items()
    }
    return replace(scenario, setup=tuple(setup), decks=decks, markers=markers)


def is_shuffled_in_set_up(scenario: Scenario, pile: str) -> bool:
    """Whether set-up may mix it before anything is drawn."""
    names = _by_any_name([scenario.unsided(pile)], scenario)
    return _unshuffled(scenario.setup, names, scenario.routines).first is not None


def _by_any_name(unsided: Collection[str], scenario: Scenario) -> set[str]:
    """The sides' own copies of a deck are all sealed, or none is."""
    sides = (*scenario.sides, OTHER) if scenario.sides else ()
    return {*unsided, *(f"{side}.{pile}" for side in sides for pile in unsided)}


def _unstacked(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(replace(card, spread=False, within=NO_TEXT) for card in cards)


def _unshuffled(
    steps: Steps, piles: Collection[str], routines: Mapping[Id, Routine]
) -> _Unshuffled:
    kept: list[Step] = []
    first, whole = None, True
    for step in steps:
        if not whole:
            kept.append(step)
            continue
        instead, shuffle_at, whole = _replacement(step, piles, routines)
        if shuffle_at is None or step.text or not step.print:
            instead, shuffle_at = (step,), None if shuffle_at is None else 0
        if first is None and shuffle_at is not None:
            first = len(kept) + shuffle_at
        kept += instead
    return _Unshuffled(tuple(kept), first, whole)


def _replacement(step: Step, piles: Collection[str], routines: Mapping[Id, Routine]) -> _Unshuffled:
    """A routine's steps are written out in its place, as play may need the routine whole."""
    match step:
        case Shuffle() if step.shuffle in piles and not step.onto:
            return _Unshuffled((), 0, True)
        case Use() if routine := routines.get(Id(step.use)):
            others = {name: other for name, other in routines.items() if other is not routine}
            return _unshuffled(routine.do, piles, others)
        case If():
            then, else_ = (_unshuffled(each, piles, routines) for each in (step.then, step.else_))
            rest = replace(step, then=then.steps, else_=else_.steps)
            return _Unshuffled(
                (rest,) if rest.then or rest.else_ else (),
                None if then.first is None and else_.first is None else 0,
                then.piles_whole and else_.piles_whole,
            )
        # If the steps draw, their shuffle is needed the second time round.
        case Repeat() | Each() if (body := _unshuffled(step.do, piles, routines)).piles_whole:
            again = (replace(step, do=body.steps),) if body.steps else ()
            return _Unshuffled(again, None if body.first is None else 0, True)
    return _Unshuffled((step,), None, type(step) in _LEAVE_PILES_WHOLE)
