"""Piles must be of a deck, and a deck must be one that can be stacked as its cards say."""

from collections.abc import Iterator

from kitgen import limits
from kitgen.problems import Problem, quote
from kitgen.rules.deck_setup import arranged_decks, before_any_card_moves, read_within
from kitgen.rules.edition import Edition
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.scenario.model.cards_and_tokens import Card, CardSet
from kitgen.scenario.model.steps import Shuffle
from kitgen.scenario.model.values import Id


def check_piles(names: Namespace) -> Iterator[Problem]:
    for number, (name, pile) in enumerate(names.scenario.piles.items()):
        cure = "A pile holds the cards of a deck, or some markers."
        yield from names.expect(pile.of, CARD_SETS, pile.of.at, cure=cure)
        if number == limits.PILES:
            message = f"A scenario can have {limits.PILES} piles, and '{name}' is one more."
            yield Problem("too-big", message, name.at)


def check_decks(edition: Edition) -> Iterator[Problem]:
    scenario = edition.scenario
    arranged, dealt = arranged_decks(scenario), {pile.of for pile in scenario.piles.values()}
    for name, deck in scenario.card_sets.items():
        marked = [card for card in deck.contents if card.spread or card.within]
        stacked = [card for card in marked if edition.number(card.count) > 0]
        is_ordered = bool(stacked) or name in arranged
        if is_ordered or str(name) in dealt:
            what = "A deck that is stacked, dealt to piles or used with 'onto'"
            yield from _check_size(deck, edition, limits.STACKED_CARDS, what)
        elif not deck.print:
            yield from _check_size(deck, edition, limits.PIECES, "A deck that is not printed")
        for card in stacked:
            if message := _why_not_stacked(card, stacked[0], deck, edition):
                yield Problem("bad-value", message, card.within.at if card.within else card.at)
        if stacked:
            yield from _shuffles_that_unstack(name, edition)
        if deck.is_bag and (is_ordered or deck.order == "fixed"):
            message = (
                f"'{name}' is a bag, which has no order, so players can't follow its 'spread', "
                "'within', 'onto' or 'order'. Remove that, or remove 'kind: bag'."
            )
            yield Problem("bad-value", message, name.at, "warning")


def _check_size(deck: CardSet, edition: Edition, most: int, what: str) -> Iterator[Problem]:
    if (total := sum(edition.number(card.count) for card in deck.contents)) > most:
        message = (
            f"{what} can have {most:,} cards, and '{deck.id}' has {total:,}. Lower the counts."
        )
        yield Problem("too-big", message, deck.id.at)


def _why_not_stacked(card: Card, first: Card, deck: CardSet, edition: Edition) -> str:
    """`first` is the first of the deck's cards to have `spread` or `within`."""
    key = "within" if card.within else "spread"
    if card.within and card.spread:
        return "A card can have 'spread' or 'within', but not both. Remove one."
    if card.aside:
        return f"This card starts aside, so '{key}' can't place it in the deck. Remove one of them."
    if deck.order == "fixed":
        return f"'{key}' shuffles, and '{deck.id}' has 'order: fixed'. Remove one of them."
    if card is not first and (card.within or first.within):
        return (
            f"'{first.id}' already says how '{deck.id}' is stacked. A deck can have one card with "
            "'within', or any number with 'spread'."
        )
    if not card.within:
        return ""
    if not (within := read_within(card.within)):
        return f"{quote(card.within)} is no part of a deck. Write it like 'bottom 5' or 'top 10'."
    if (copies := edition.number(card.count)) > within[1]:
        return f"Its count is {copies}, which won't fit in the {card.within}. Raise that number."
    return ""


def _shuffles_that_unstack(name: Id, edition: Edition) -> Iterator[Problem]:
    for step in before_any_card_moves(edition.scenario.setup):
        if (
            isinstance(step, Shuffle)
            and edition.scenario.unsided(step.shuffle) == name
            and not step.onto
        ):
            message = (
                f"'{name}' starts stacked, and this mixes it all again, so 'spread' and 'within' "
                "do nothing. Remove this step: the set-up already says how to shuffle it."
            )
            yield Problem("bad-value", message, step.at, "warning")
