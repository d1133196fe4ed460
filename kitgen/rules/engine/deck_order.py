"""What players know of the order of a deck: layers of cards, with no order within a layer.

Which card of a layer comes next is left to chance until it is taken, so the state of play holds
nothing that the players can't know.
"""

from collections.abc import Iterable, Sequence
from itertools import compress

from kitgen.scenario.model.steps import DeckEnd

# A layer holds so many cards of each sort. A sort from 0 up is the card at that place in the
# deck's list. The sorts below stand for unseen cards, out of those that no layer names.
ANY, STACKED, UNSTACKED = -1, -2, -3  # STACKED cards have `spread` or `within`.
Layer = tuple[tuple[int, int], ...]
# From the top. With no layers, the deck is all shuffled together, or is in its fixed order.
Order = tuple[Layer, ...]


class OrderTable:
    """Numbers the orders that play meets, as the state of play holds only whole numbers."""

    def __init__(self) -> None:
        self._orders: list[Order] = [()]
        self._numbers: dict[Order, int] = {(): 0}

    def __getitem__(self, number: int) -> Order:
        return self._orders[number]

    def number_of(self, order: Order) -> int:
        number = self._numbers.setdefault(order, len(self._orders))
        if number == len(self._orders):
            self._orders.append(order)
        return number


def with_layer(order: Order, left: int, layer: Layer, end: DeckEnd, *, fixed: bool) -> Order:
    """The order of a deck of `left` cards, once a layer is put on one end."""
    if not layer:
        return order
    layers = order or ((((ANY, left),),) if left else ())
    return simplest_order((layer, *layers) if end == "top" else (*layers, layer), fixed=fixed)


def without_card(order: Order, place: int, stacked: bool, end: DeckEnd, *, fixed: bool) -> Order:
    """The order once this card has been taken from one end."""
    if not order:
        return order
    sorts = (place, ANY, STACKED if stacked else UNSTACKED)  # A layer has only one of the three.
    old = order[0 if end == "top" else -1]
    layer = tuple([(sort, n - (sort in sorts)) for sort, n in old if n > 1 or sort not in sorts])
    order = (layer, *order[1:]) if end == "top" else (*order[:-1], layer)
    return order if len(layer) == len(old) else simplest_order(order, fixed=fixed)


def simplest_order(layers: Sequence[Layer], *, fixed: bool) -> Order:
    """One form for layers that play alike, so that more states merge."""
    kept: list[Layer] = []
    for layer in filter(None, layers):
        if kept and len(layer) == len(kept[-1]) == 1 and layer[0][0] == kept[-1][0][0]:
            kept[-1] = ((layer[0][0], layer[0][1] + kept[-1][0][1]),)
        else:
            kept.append(layer)
    is_plain = len(kept) == 1 and (not fixed or kept[0][0][0] == ANY)
    return () if is_plain else tuple(kept)


def next_cards(
    order: Order, copies: Iterable[int], stacked: Sequence[bool], end: DeckEnd, *, fixed: bool
) -> Sequence[tuple[int, int]]:
    """The place of each card that may be at one end, and its weight. The deck has these copies."""
    layer = order[0 if end == "top" else -1] if order else ((ANY, 1),)
    if layer[0][0] >= 0:
        return layer
    unseen = list(copies)
    for each in order:
        for sort, count in each if each[0][0] >= 0 else ():
            unseen[sort] -= count
    if layer[0][0] == ANY:
        ways = [(place, count) for place, count in enumerate(unseen) if count]
        return (ways[:1] if end == "top" else ways[-1:]) if fixed else ways
    # Each sort has its share of the layer, which its unseen cards share in turn.
    shares, of_stacked = dict(layer), sum(compress(unseen, stacked))
    of_others = sum(unseen) - of_stacked
    weights = (
        shares.get(UNSTACKED, 0) * (of_stacked or 1),
        shares.get(STACKED, 0) * (of_others or 1),
    )
    return [
        (place, count * weight)
        for place, count in enumerate(unseen)
        if count and (weight := weights[stacked[place]])
    ]
