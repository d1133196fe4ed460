"""How a deck is stacked at the start, and what the scenario's steps can do to it."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from kitgen import limits
from kitgen.rules.per_side_names import all_meant
from kitgen.scenario.model.cards_and_tokens import Card, CardSet
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import (
    Deal,
    DeckEnd,
    Draw,
    PutBack,
    Remove,
    Reveal,
    Shuffle,
    Step,
    Steps,
    walk,
)

_WITHIN = r"(top|bottom) +([0-9]{1,9})"


class Heap(NamedTuple):
    """A part of a stacked deck that is shuffled by itself."""

    others: int  # How many of the cards that have neither `spread` nor `within`.
    stacked: int  # How many of those that have.


class Stack(NamedTuple):
    """A deck that starts as some heaps, one on another."""

    cards: tuple[tuple[Card, int], ...]  # Those that have `spread` or `within`, with their copies.
    heaps: tuple[Heap, ...]  # From the top. None is empty.
    end: DeckEnd | None = None  # The end that `within` names.


def read_within(text: str) -> tuple[DeckEnd, int] | None:
    """The end and the number in `bottom 5`."""
    match = re.fullmatch(_WITHIN, text.strip().lower())
    return ("top" if match[1] == "top" else "bottom", int(match[2])) if match else None


def stack_of(deck: CardSet, number: Callable[[str], int]) -> Stack | None:
    """None if no card is stacked, or if it can't be done, which the checks report."""
    marked = [card for card in deck.contents if (card.spread or card.within) and not card.aside]
    cards = tuple((card, copies) for card in marked if (copies := number(card.count)) > 0)
    if not cards:
        return None
    stacked = sum(copies for _, copies in cards)
    others = sum(max(0, number(card.count)) for card in deck.contents if not card.aside) - stacked
    if stacked > limits.STACKED_CARDS:
        return None
    if all(card.spread for card, _ in cards):
        each, larger = divmod(others, stacked)
        return Stack(cards, tuple(Heap(each + (n < larger), 1) for n in range(stacked)))
    within = read_within(cards[0][0].within)
    if len(cards) > 1 or not within or within[1] < stacked:
        return None
    end, among = within[0], min(others, within[1] - stacked)
    heaps = [heap for heap in (Heap(among, stacked), Heap(others - among, 0)) if any(heap)]
    return Stack(cards, tuple(heaps if end == "top" else reversed(heaps)), end)


def before_any_card_moves(steps: Steps) -> Iterator[Step]:
    """Each step, however deep, up to the first that may draw or deal."""
    return walk(
        takewhile(
            lambda step: not any(one.enters or isinstance(one, Deal) for one in walk([step])), steps
        )
    )


def removed_cards(scenario: Scenario) -> set[str]:
    """Each `deck.card` that some step sets aside."""
    written = (step.remove for step in scenario.all_steps() if isinstance(step, Remove))
    return {name for card in written for name in all_meant(card, scenario)}


def arranged_decks(scenario: Scenario) -> set[str]:
    """The decks that some step puts cards on the top or bottom of."""
    return {
        scenario.owner_and_part(name)[0]
        for step in scenario.all_steps()
        if isinstance(step, Shuffle | PutBack) and step.onto
        for name in all_meant(
            step.shuffle if isinstance(step, Shuffle) else step.put_back, scenario
        )
    }


def decks_that_lose_cards(scenario: Scenario) -> set[str]:
    """Those whose cards may go where no shuffle fetches them back: to a pile, or aside."""
    removed = (scenario.owner_and_part(card)[0] for card in removed_cards(scenario))
    return {*removed, *(pile.of for pile in scenario.piles.values())}


def decks_with_discards(scenario: Scenario) -> set[str]:
    """Those whose drawn cards must be kept together, and apart from others out of the deck."""
    return decks_that_lose_cards(scenario) | arranged_decks(scenario)


def only_dealt(scenario: Scenario) -> set[str]:
    """Each `deck.card` with no steps that is meant to be held: no step draws from its deck."""
    sources = (step.enters.name for step in scenario.all_steps() if isinstance(step, Draw | Reveal))
    meant = {name for source in sources for name in all_meant(source, scenario)}
    drawn = {deck.id for name in meant if (deck := scenario.card_set_of(name))}
    decks = filter(None, map(scenario.card_set_of, scenario.piles))
    return {
        f"{deck.id}.{card.id}"
        for deck in decks
        for card in deck.contents
        if deck.id not in drawn and not card.do
    }
