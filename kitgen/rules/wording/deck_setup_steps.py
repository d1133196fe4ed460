"""The set-up instructions that fill a bag and stack a deck."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kitgen.rules.deck_setup import Stack, stack_of
from kitgen.rules.wording.clauses import Clause
from kitgen.rules.wording.printed_names import PrintedNames
from kitgen.scenario.model.cards_and_tokens import Card, CardSet


def prepare_decks(names: PrintedNames) -> Iterator[Clause]:
    words, number = names.words, names.edition.number
    for name, deck in names.scenario.card_sets.items():
        if not (stack := stack_of(deck, number)) and not deck.is_bag:
            continue
        aside = [(card, number(card.count)) for card in deck.contents if card.aside]
        listed = _listed([each for each in aside if each[1] > 0], deck, names)
        if not stack:
            key = "steps.fill_bag_except" if listed else "steps.fill_bag"
            yield Clause(words(key, deck=names.pile(name), cards=listed))
            continue
        steps = [words("steps.stack_aside", cards=listed)] * bool(listed)
        if len(stack.heaps) > 1:
            steps += _stacking(stack, deck, names)
        else:
            steps.append(words("steps.stack_shuffle"))
        lead = names.for_each_side(name, Clause(words("steps.stack", deck=names.pile(name))))
        yield lead._replace(children=tuple(map(Clause, steps)))


def _stacking(stack: Stack, deck: CardSet, names: PrintedNames) -> Iterator[str]:
    words, cards = names.words, _listed(stack.cards, deck, names)
    yield words("steps.stack_take_out", cards=cards)
    if stack.end:
        heap = next(heap for heap in stack.heaps if heap.stacked)
        if heap.others:
            yield words("steps.stack_mix", cards=cards, number=heap.others)
        yield words(f"steps.stack_{stack.end}", count=sum(heap))
        return
    (size, larger), *smaller = Counter(heap.others for heap in stack.heaps).items()
    blanks = {"heaps": len(stack.heaps), "size": size}
    if smaller:
        uneven = {"larger": larger, "smaller": smaller[0][1], "smaller_size": smaller[0][0]}
        yield words("steps.stack_uneven_heaps", **blanks, **uneven)
    else:
        yield words("steps.stack_heaps", **blanks)
    if len(stack.cards) == 1:
        yield words("steps.stack_spread", card=names.title(f"{deck.id}.{stack.cards[0][0].id}"))
    else:
        yield words("steps.stack_spread_several")
    yield words("steps.stack_larger_on_top" if smaller else "steps.stack_up")


def _listed(cards: Sequence[tuple[Card, int]], deck: CardSet, names: PrintedNames) -> str:
    titles = ((names.title(f"{deck.id}.{card.id}"), copies) for card, copies in cards)
    return names.words.listed(
        names.words("cover.several", title=title, count=copies) if copies > 1 else title
        for title, copies in titles
    )
