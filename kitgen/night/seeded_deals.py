"""The order of each deck and the place of each hidden marker, from the night's seed."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from kitgen import markup
from kitgen.night.plan_file import Sealing
from kitgen.night.sealed_setup_step import is_shuffled_in_set_up
from kitgen.pieces.cards.decks import ranks, with_rules
from kitgen.rendering.context import RenderContext
from kitgen.rules.deck_setup import Stack, stack_of
from kitgen.rules.wording.card_values import with_values
from kitgen.scenario.model.cards_and_tokens import Card, CardSet, Markers
from kitgen.scenario.model.values import Id


class DealtPile(NamedTuple):
    """One pile, dealt."""

    pile: str
    title: str
    is_deck: bool
    names: tuple[str, ...]  # From the top card, or the first place.
    places: tuple[str, ...] = ()  # Without them, places are numbered.


class Dealing(NamedTuple):
    """Which deal each table has in each round."""

    seed: str
    sealing: Sealing = "same"
    rounds: Sequence[int] = (0,)  # A night with no rounds has just round 0.

    def seeds(self, table: int) -> dict[int, str]:
        """By round; none if the players shuffle."""
        own = f" table {table}" * (self.sealing == "different")
        rounds = self.rounds if self.sealing != "none" else ()
        return {n: f"{self.seed}{f' round {n}' * bool(n)}{own}" for n in rounds}

    @property
    def ask(self) -> str:
        """The key of the words that say who may open a sealed set-up."""
        if self.sealing == "different":
            return "sealed.ask_neighbour"
        return "event.ask" if self.rounds[0] else "sealed.ask"


def deals(seed: str, context: RenderContext) -> Iterator[DealtPile]:
    """A deal of each pile whose order can matter."""
    scenario, setting = context.edition.scenario, sorted(context.edition.values.items())
    for pile in scenario.card_sets.values():
        stack = stack_of(pile, context.edition.number)
        # A stack that set-up may shuffle again is left to the players, as no deal would be true.
        if (
            pile.order == "fixed"
            or pile.is_bag
            or (stack and is_shuffled_in_set_up(scenario, pile.id))
        ):
            continue
        copies = _copies(pile, context)
        if len({name for _, name in copies}) > 1:
            key = json.dumps([seed, scenario.name, setting, pile.id])
            dealt = _stacked(copies, stack, key) if stack else shuffled([n for _, n in copies], key)
            if isinstance(pile, Markers):
                yield DealtPile(pile.id, pile.title, False, dealt, tuple(_places(pile, context)))
            else:
                yield DealtPile(pile.id, pile.title, True, dealt)


def shuffled(names: Sequence[str], key: str) -> tuple[str, ...]:
    """The names in the order of their hashes, which no version of Python can change."""
    order = sorted(range(len(names)), key=lambda n: sha256(f"{key} {n}".encode()).digest())
    return tuple(names[n] for n in order)


def _stacked(copies: Sequence[tuple[Card, str]], stack: Stack, key: str) -> tuple[str, ...]:
    """Dealt as the set-up tells players to."""
    marked = {card.id for card, _ in stack.cards}
    stacked = iter(shuffled([name for card, name in copies if card.id in marked], f"{key} stacked"))
    others = iter(shuffled([name for card, name in copies if card.id not in marked], key))
    heaps = ([*islice(others, heap.others), *islice(stacked, heap.stacked)] for heap in stack.heaps)
    return tuple(name for n, heap in enumerate(heaps) for name in shuffled(heap, f"{key} heap {n}"))


def _places(markers: Markers, context: RenderContext) -> Iterator[str]:
    """Places that share a name are numbered."""
    deck = context.edition.scenario.decks.get(Id(markers.under))
    names = [name for _, name in _copies(deck, context, ranked=False)] if deck else []
    counts, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield (
            context.words("sealed.nth", name=name, number=seen[name]) if counts[name] > 1 else name
        )


def _copies(
    pile: CardSet, context: RenderContext, *, ranked: bool = True
) -> list[tuple[Card, str]]:
    """Each copy in play, with a name by which somebody can find it."""
    namesakes: dict[tuple[str, str], list[tuple[Card, int]]] = defaultdict(list)
    for card in with_values(pile, context.words).contents:
        if not card.aside:
            for rank, copies in ranks(card, context.copies(card.count)):
                namesakes[card.title, rank if ranked or not card.title else ""] += [(card, copies)]
    names = []
    for (title, rank), held in namesakes.items():
        details = _details([card for card, _ in held], context, needed=not (title or rank))
        for (card, copies), detail in zip(held, details, strict=True):
            name = title or rank or detail
            # A Joker's rank only repeats its title.
            for more in ("" if len(rank) > 2 and rank in title else rank, detail):
                if more and more != name:
                    name = context.words("sealed.detailed", name=name, detail=more)
            names += [(card, " ".join(name.split()) or context.words("sealed.blank"))] * copies
    return names


def _details(cards: Sequence[Card], context: RenderContext, *, needed: bool) -> list[str]:
    """What tells apart cards of one title: whichever of their other features differ."""
    if len(cards) == 1 and not needed:
        return [""]
    features = [_features(with_rules(card, context)) for card in cards]
    labels = dict.fromkeys(label for each in features for label in each)
    telling = [label for label in labels if len({each.get(label) for each in features}) > 1]
    comma = context.words("common.comma")
    return [
        comma.join(filter(None, map(each.get, telling)))
        or (next(filter(None, each.values()), "") if needed else "")
        for each in features
    ]


def _features(card: Card) -> dict[str, str]:
    return {
        "text": card.text,
        **{f".{label}": value and f"{label} {value}" for label, value in card.fields.items()},
        "art": markup.plain(card.picture) or (card.icon and f":{card.icon}:"),
        "colour": card.colour,
    }
