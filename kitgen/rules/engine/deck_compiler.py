"""Compiles decks and markers: their cards, the blocks that those run, and counts of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kitgen.rules.deck_setup import arranged_decks, removed_cards, stack_of
from kitgen.rules.edition import Edition
from kitgen.rules.engine.compiled_decks import (
    CompiledCard,
    CompiledDeck,
    held,
    held_total,
    latest_value,
)
from kitgen.rules.engine.compiled_expressions import make_expression
from kitgen.rules.engine.deck_order import STACKED, UNSTACKED, simplest_order
from kitgen.rules.engine.program import Block
from kitgen.rules.expressions import Node, Number, Variable
from kitgen.rules.steps.assign import AssignOp
from kitgen.rules.steps.note import HappenOp
from kitgen.scenario.model.steps import Step
from kitgen.scenario.model.values import Id

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import Compiler, Event, Narrator


def compile_decks(edition: Edition) -> dict[str, CompiledDeck]:
    scenario, decks = edition.scenario, {}
    removed, arranged = removed_cards(scenario), arranged_decks(scenario)
    for name, deck in scenario.card_sets.items():
        cards = tuple(
            CompiledCard(
                full, copies, card.aside, full in removed, card.spread or bool(card.within)
            )
            for card in deck.contents
            for full in [f"{name}.{card.id}"]
            if (copies := edition.number(card.count))
        )
        stack = stack_of(deck, edition.number)
        layers = [
            tuple(pair for pair in ((UNSTACKED, heap.others), (STACKED, heap.stacked)) if pair[1])
            for heap in (stack.heaps if stack else ())
        ]
        decks[str(name)] = CompiledDeck(
            *(str(name), cards, deck.order == "fixed", deck.when_empty),
            piles=tuple(str(pile.id) for pile in scenario.piles.values() if Id(pile.of) == name),
            layered=bool(stack) or name in arranged,
            first_order=simplest_order(layers, fixed=False),
        )
    return decks


def card_blocks(compiler: Compiler, name: str, step: Step) -> Iterator[Block]:
    """What each card of a deck or a pile runs; or for `pile.card`, what that one does."""
    owner, only = compiler.scenario.owner_and_part(name)
    deck = compiler.scenario.card_sets[compiler.deck(owner)]
    has_values = deck.has_values
    for card in deck.contents:
        if (full := f"{deck.id}.{card.id}") in compiler.cards and only in ("", card.id):
            value = make_expression(Number(card.value or 0))
            valued = [ValueOp(latest_value(deck.id), value, False, step=step)] * has_values
            yield HappenOp(full, step=step), *valued, *compiler.block(card.do)


def cards_left(compiler: Compiler, owner: str, card: str) -> Node:
    """What stands for `left(owner)` or `left(owner.card)`, of a deck or of a pile."""
    deck = compiler.deck(owner)
    if not card:
        return Variable(deck if deck == owner else held_total(deck, owner))
    if (name := f"{deck}.{card}") not in compiler.cards:
        return Number(0)
    return Variable(name if deck == owner else held(name, owner))


class ValueOp(AssignOp):
    """Gives a deck's name the value of the card that is being run."""

    def narration(self, event: Event, narrator: Narrator) -> str:
        return ""
