"""The ways of moving cards that several steps share."""

from collections.abc import Iterator

from kitgen.rules.engine.compiled_decks import CompiledCard, CompiledDeck, held, held_total
from kitgen.rules.engine.deck_order import Layer, next_cards, with_layer, without_card
from kitgen.rules.engine.play_interface import Play
from kitgen.scenario.model.steps import DeckEnd


def drawn_copies(play: Play, deck: CompiledDeck, card: CompiledCard) -> int:
    return card.copies - sum(map(play.get, deck.counts_of(card)))


def take_from_deck(play: Play, deck: CompiledDeck, end: DeckEnd) -> Iterator[int]:
    """The place of each card that may be at that end, with the card out of the deck."""
    if not deck.layered and end == "top":  # The usual case, made quick.
        for place in play.top_card(deck, play.get(deck.name)):
            play.add(deck.name, -1)
            play.add(deck.card_names[place], -1)
            yield place
        return
    order, copies = play.order(deck), map(play.get, deck.card_names)
    for place in play.one_card(
        deck, next_cards(order, copies, deck.stacked, end, fixed=deck.fixed)
    ):
        play.add(deck.name, -1)
        play.add(deck.card_names[place], -1)
        play.set_order(deck, without_card(order, place, deck.stacked[place], end, fixed=deck.fixed))
        yield place


def add_to_pile(play: Play, deck: str, pile: str, card: str, copies: int) -> None:
    """Below 0, that many copies leave the pile."""
    play.add(held_total(deck, pile), copies)
    play.add(held(card, pile), copies)


def put_on_end(play: Play, deck: CompiledDeck, layer: Layer, end: DeckEnd) -> None:
    """Add these cards, shuffled, to one end of the deck."""
    order = with_layer(play.order(deck), play.get(deck.name), layer, end, fixed=deck.fixed)
    play.set_order(deck, order)
    for place, copies in layer:
        play.add(deck.name, copies)
        play.add(deck.card_names[place], copies)
