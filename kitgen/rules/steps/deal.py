"""`deal`: moves cards from the top of a deck to a pile, without running them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kitgen.frozen import frozen_value
from kitgen.problems import Problem, TraceStep
from kitgen.rules.engine.card_moves import add_to_pile, take_from_deck
from kitgen.rules.engine.compiled_decks import held_total
from kitgen.rules.engine.compiled_expressions import make_expression
from kitgen.rules.engine.play_interface import Play
from kitgen.rules.engine.program import Block, Fault, Op, Program
from kitgen.rules.expressions import Binary, Call, Number, Variable
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.rules.steps.base import StepRules
from kitgen.rules.steps.deck_op import DeckOp, overdrawn
from kitgen.rules.steps.repeat import RepeatOp
from kitgen.rules.steps.shuffle import reshuffle_if_empty
from kitgen.rules.wording.clauses import Clause
from kitgen.scenario.model.steps import Deal
from kitgen.scenario.model.values import Id, Name

if TYPE_CHECKING:
    from kitgen.rules.steps.type_imports import (
        Bounds,
        Compiler,
        Event,
        Narrator,
        RangeFinder,
        Slicer,
        StepWriter,
    )


class DealRules(StepRules[Deal]):
    def check(self, names: Namespace) -> Iterator[Problem]:
        deck, to = self.step.deal, self.step.to
        cure = "Cards are dealt from a deck or a set of markers."
        yield from names.expect(deck, CARD_SETS, deck.at, cure=cure)
        cure = f"Cards are dealt to a pile, such as 'piles: {{hand: {{of: {deck}}}}}'."
        yield from names.expect(to, ("pile",), to.at, cure=cure)
        deck, to = (Name(names.scenario.unsided(name), name.at) for name in (deck, to))
        pile, known = names.scenario.piles.get(Id(to)), names.scenario.card_sets
        if pile and pile.of != deck and Id(deck) in known and Id(pile.of) in known:
            message = f"'{to}' is a pile of '{pile.of}'. Give '{deck}' a pile of its own."
            yield Problem("bad-value", message, to.at)

    def compile(self, compiler: Compiler) -> Iterable[Op]:
        step, deck, to = self.step, compiler.deck(self.step.deal), str(self.step.to)
        deal = DealOp(deck, to, bool(step.up_to), step=step)
        if not step.up_to:
            return [deal]
        wanted = Call("max", (Number(0), compiler.expression(step.up_to).tree))
        wanted = Call("min", (Number(compiler.decks[deck].copies), wanted))
        times = make_expression(Binary("-", wanted, Variable(held_total(deck, to))), step.up_to)
        return [RepeatOp(times, nested=((deal,),), step=step)]

    def word(self, writer: StepWriter) -> Iterator[Clause]:
        step, pile = self.step, writer.names.pile(self.step.to)
        if step.up_to:
            amount = writer.amount(step, writer.names.folded(step.up_to))
            yield writer.card_clause("deal_up_to", step.deal, pile=pile, amount=amount)
        else:
            yield writer.card_clause("deal", step.deal, pile=pile)


@frozen_value
class DealOp(DeckOp):
    to: str
    if_any: bool  # An empty deck is no fault.

    def play(self, play: Play) -> None:
        deck = play.program.decks[self.deck]
        left = play.get(self.deck) or reshuffle_if_empty(play, self)
        for place in take_from_deck(play, deck, "top"):
            add_to_pile(play, self.deck, self.to, deck.card_names[place], 1)
            play.outcome(deck.card_names[place])
        if not left and (self.if_any or deck.when_empty == "skip"):
            play.outcome()
        elif not left:
            play.fault(Fault("runs-out", self.deck))

    def reads(self, program: Program) -> tuple[str, ...]:
        deck = program.decks[self.deck]
        return deck.needed_to_take + deck.counts_in(self.to)

    def writes(self, program: Program) -> tuple[str, ...]:
        deck = program.decks[self.deck]
        return deck.counts + deck.counts_in(self.to)

    def widen(self, ranges: RangeFinder, times: int) -> None:
        ranges.add(self.deck, (-1, 0), times)

    def possible_faults(self, bounds: Bounds) -> Iterable[Fault]:
        return () if self.if_any else overdrawn(bounds, self.deck)

    def sliced(self, slicer: Slicer) -> Block:
        if self.deck in slicer.risky:
            slicer.needed.add(self.deck)
        return super().sliced(slicer)

    def narration(self, event: Event, narrator: Narrator) -> str:
        if event.result is None:
            return f"nothing is left in {narrator.title(self.deck)}"
        return f'"{narrator.title(str(event.result))}" is dealt to {narrator.title(self.to)}'

    def trace(self, event: Event) -> Iterator[TraceStep]:
        if isinstance(event.result, str):
            yield event.traced("deal", self.deck, event.result.rpartition(".")[2])
