"""A card's `value`, as it is printed."""

from dataclasses import replace
from typing import Any, TypeVar

from kitgen import markup
from kitgen.rules.wording.numerals import word_number
from kitgen.scenario.model.cards_and_tokens import Card, CardSet, Deck
from kitgen.scenario.model.values import Text
from kitgen.words import Words

_Set = TypeVar("_Set", bound=CardSet)


def printed_values(deck: CardSet, words: Words) -> dict[str, str]:
    """By card, each value that is not the card's whole title. If any is below 0, all have signs."""
    values = [(card, card.value) for card in deck.contents if card.value is not None]
    key = "steps.positive" if any(value < 0 for _, value in values) else ""
    return {
        card.id: words(key, amount=number) if key and value > 0 else number
        for card, value in values
        for number in [word_number(value, words)]
        if markup.plain(card.title).replace("−", "-") not in (str(value), f"{value:+}")
    }


def with_values(deck: _Set, words: Words) -> _Set:
    """The deck, with each card's value as the first of its `fields`."""
    if not (values := printed_values(deck, words)):
        return deck

    def valued(card: Card) -> Card:
        label, value = Text(words("cards.card_value"), card.at), Text(values[card.id], card.at)
        if card.fields.get(label, value) != value:  # The designer's own field of that name stays.
            label = Text(words("cards.card_value_in_play"), card.at)
        return replace(card, fields={label: value, **card.fields})

    cards = tuple(valued(card) if card.id in values else card for card in deck.contents)
    changes: dict[str, Any] = {"cards" if isinstance(deck, Deck) else "faces": cards}
    return replace(deck, **changes)
