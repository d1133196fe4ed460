"""Decks and markers in play, and the names of their numbers in the state of play.

| Name | Is |
|---|---|
| `orders`, `orders.storm` | The cards in the deck, and the copies of one. |
| `orders.storm aside` | The copies that are aside. |
| `orders.*@hand`, `orders.storm@hand` | The cards in a pile, and the copies of one. |
| `orders order` | The number of its layers in its `orders`. |
| `orders value` | The value of the latest card to be drawn or played. |

The drawn copies of a card are those that are nowhere else.
"""

from dataclasses import field
from functools import cached_property
from typing import NamedTuple

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.rules.engine.deck_order import Order, OrderTable
from kitgen.rules.intervals import Interval


class CompiledCard(NamedTuple):
    name: str
    copies: int
    aside: bool  # It starts aside.
    removable: bool = False
    stacked: bool = False  # It has `spread` or `within`.

    @property
    def can_be_aside(self) -> bool:
        return self.aside or self.removable


@frozen_value
class CompiledDeck:
    """A deck or a set of markers, with only the cards that it has copies of."""

    name: str
    cards: tuple[CompiledCard, ...]
    fixed: bool
    when_empty: str | None
    piles: tuple[str, ...] = ()  # The piles, such as hands, that it is dealt to.
    layered: bool = False  # Players may know something of its order.
    first_order: Order = ()
    orders: OrderTable = field(default_factory=OrderTable, init=False, compare=False, repr=False)

    @cached_property
    def starts(self) -> dict[str, int]:
        """Each number in the state of play that belongs to it, as it is at the start."""
        starts = dict.fromkeys(self.ranges, 0)
        for card in self.cards:
            starts[aside(card.name) if card.aside else card.name] = card.copies
        starts[self.name] = sum(starts[name] for name in self.card_names)
        return starts | dict.fromkeys(self.order_names, self.orders.number_of(self.first_order))

    @cached_property
    def ranges(self) -> dict[str, Interval]:
        most = {self.name: self.copies, **{card.name: card.copies for card in self.cards}}
        most |= {name: card.copies for card in self.cards for name in self.elsewhere(card)}
        most |= {held_total(self.name, pile): self.copies for pile in self.piles}
        most |= dict.fromkeys(self.order_names, limits.NUMBER)
        return {name: (0, high) for name, high in most.items()}

    @property
    def size(self) -> int:
        """How many cards it starts with."""
        return self.starts[self.name]

    @cached_property
    def copies(self) -> int:
        """How many cards it has, wherever they are."""
        return sum(card.copies for card in self.cards)

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.cards)

    @cached_property
    def stacked(self) -> tuple[bool, ...]:
        return tuple(card.stacked for card in self.cards)

    @cached_property
    def order_name(self) -> str:
        return f"{self.name} order"

    @property
    def order_names(self) -> tuple[str, ...]:
        return (self.order_name,) if self.layered else ()

    @cached_property
    def counts(self) -> tuple[str, ...]:
        """The names of what is in it: its counts, and its order."""
        return self.name, *self.card_names, *self.order_names

    @cached_property
    def aside_counts(self) -> tuple[str, ...]:
        return tuple(aside(card.name) for card in self.cards if card.can_be_aside)

    @cached_property
    def counts_elsewhere(self) -> dict[str, tuple[str, ...]]:
        """For each card, the names of the counts of its copies that are aside or in piles."""
        return {
            card.name: (aside(card.name),) * card.can_be_aside
            + tuple(held(card.name, pile) for pile in self.piles)
            for card in self.cards
        }

    @cached_property
    def all_elsewhere(self) -> tuple[str, ...]:
        return tuple(name for names in self.counts_elsewhere.values() for name in names)

    @cached_property
    def needed_to_take(self) -> tuple[str, ...]:
        """The names that bear on taking a card from it."""
        return self.counts + (
            self.all_elsewhere if self.when_empty == "reshuffle" else self.aside_counts
        )

    def elsewhere(self, card: CompiledCard) -> tuple[str, ...]:
        return self.counts_elsewhere[card.name]

    def counts_of(self, card: CompiledCard) -> tuple[str, ...]:
        """The names that count a card's copies which are not drawn."""
        return card.name, *self.elsewhere(card)

    def counts_in(self, pile: str) -> tuple[str, ...]:
        """The names of the counts of what one of its piles holds: all cards, and then each."""
        return held_total(self.name, pile), *(held(name, pile) for name in self.card_names)


def aside(card: str) -> str:
    return f"{card} aside"


def held(card: str, pile: str) -> str:
    return f"{card}@{pile}"


def held_total(deck: str, pile: str) -> str:
    return held(f"{deck}.*", pile)


def latest_value(deck: str) -> str:
    return f"{deck} value"
