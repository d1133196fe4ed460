"""Cuts a program down to what can affect the answer to one question."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from kitgen.frozen import frozen_value
from kitgen.rules.budget import Budget
from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.compiled_decks import CompiledCard, CompiledDeck
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.engine.program import Block, CompiledTable, Fault, Op, Program
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.end import StopOp
from kitgen.rules.steps.note import HappenOp
from kitgen.rules.steps.use import UseOp

# A part this short, with nothing beneath it, is written out so that its likeness to others shows.
_SHORT = 4
_OP_COST = 12


@dataclass(frozen=True, kw_only=True)
class SliceCriterion:
    """The question that a slice must still be able to answer."""

    # The happenings to report, each under a label, which several may share.
    watch: Mapping[str, str] = field(default_factory=dict)
    first_only: bool = False  # Play need not go on after one of them.
    scores: tuple[str, ...] = ()  # The tracks and vars that are read when play stops.
    faults: Collection[Fault] = ()
    assumed: bool = False  # Asks are answered by their `assume`.
    endless: bool = False  # No ending stops play: what can't happen even so can't happen at all.


@frozen_value
class Slice:
    """A smaller program that gives the same answer to one question."""

    program: Program
    bounds: Bounds
    sites: frozenset[int]  # The ops of the whole program that it stands for.
    kinds: Mapping[str, str]  # For a card of the whole program, the one that stands for it.
    scores: tuple[str, ...]

    @cached_property
    def asks(self) -> dict[str, AskOp]:
        return {op.name: op for op in self.program.ops() if isinstance(op, AskOp)}


def cut(bounds: Bounds, criterion: SliceCriterion, budget: Budget) -> Slice:
    """Keep what is watched, then whatever the kept steps read, until that adds nothing."""
    needed = set(criterion.scores)
    while True:
        before = len(needed)
        found = Slicer(bounds, criterion, needed, budget).slice()
        if len(needed) == before:
            return found


class Slicer:
    """One pass over a program, in which each op says what stands for it in the slice."""

    def __init__(
        self, bounds: Bounds, criterion: SliceCriterion, needed: set[str], budget: Budget
    ) -> None:
        self.whole = bounds.program
        self.bounds = bounds
        self.criterion = criterion
        self.risky = {fault.subject for fault in criterion.faults}
        self.needed = needed  # The names that the slice must keep track of.
        self.budget = budget
        self.sites: set[int] = set()
        self.kinds: dict[str, str] = {}
        self.singled_out: set[str] = set()  # Cards that must not be merged with their like.
        # For each deck, the keys of the blocks that are kept with one for each of its cards.
        self.drawn: dict[str, dict[str, None]] = defaultdict(dict)
        self.entered: dict[str, tuple[Block, ...]] = {}
        self.tables: dict[str, CompiledTable] = {}
        self.blocks: dict[str, tuple[Block, ...]] = {}

    def slice(self) -> Slice:
        whole = self.whole
        self.budget.spend(len(whole.starts))
        reaches_last = self.bounds.rounds == whole.last
        finale = self.block(whole.finale) if reaches_last else ()
        each_round = self.block(whole.round) if self.bounds.rounds else ()
        setup = self.block(whole.setup)
        decks = {name: self.merged(name) for name in whole.decks if name in self.needed}
        starts = {name: start for name, start in whole.starts.items() if name in self.needed}
        for deck in decks.values():
            starts |= deck.starts
        program = Program(
            *(setup, each_round, finale, whole.last, whole.needs_ending),
            *(starts, decks, self.tables, self.blocks),
        )
        return Slice(program, self.bounds, frozenset(self.sites), self.kinds, self.criterion.scores)

    def block(self, block: Block) -> Block:
        self.budget.spend(_OP_COST * len(block))
        kept: list[Op] = []
        for op in block:
            kept += op.sliced(self)
            if kept and isinstance(kept[-1], StopOp):
                break
        return tuple(kept)

    @cached_property
    def _deck_of(self) -> dict[str, str]:
        """The deck that each count of cards belongs to."""
        return {count: name for name, deck in self.whole.decks.items() for count in deck.ranges}

    def keep(self, op: Op) -> Block:
        self.sites.add(op.site)
        return (op,)

    def may_fault(self, expression: object) -> bool:
        return isinstance(expression, Expression) and expression.source.at in self.risky

    def expression(self, expression: Expression) -> Expression:
        expression = self.bounds.simplified(expression)
        self.needed.update(expression.reads)
        self.needed.update(self._deck_of.get(name, name) for name in expression.reads)
        # Faults in two places are two faults, so their steps must not pass for alike.
        if self.may_fault(expression):
            return replace(expression, key=f"{expression.key} {expression.source.at}")
        return expression

    def watch(self, happen: HappenOp) -> Block:
        stop = [StopOp(site=happen.site, step=happen.step)] if self.criterion.first_only else []
        return *self.keep(happen), *stop

    def enter(self, name: str) -> tuple[Block, ...]:
        """The blocks of a routine, deck or table, sliced."""
        if name not in self.entered:
            self.entered[name] = tuple(map(self.block, self.whole.blocks[name]))
        return self.entered[name]

    def call(self, op: Op, block: Block) -> Block:
        """Run the one block that a routine has, or that all of a deck's or table's come to."""
        if len(block) <= _SHORT and not any(part.nested for part in block):
            return block
        self.blocks[op.enters] = (block,)
        return (UseOp(enters=op.enters, site=op.site, step=op.step),)

    def merged(self, name: str) -> CompiledDeck:
        """The deck with one card for each kind: those that the slice can't tell apart."""
        deck, keys = self.whole.decks[name], list(self.drawn[name])

        def likeness(place: int) -> object:
            card = deck.cards[place]
            is_counted = not self.needed.isdisjoint(deck.counts_of(card))
            if card.can_be_aside or is_counted or card.name in self.singled_out:
                return card.name
            return card.stacked, *(self.entered[key][place] for key in keys)

        kinds: dict[object, tuple[CompiledCard, int]] = {}
        for run, (alike, places) in enumerate(groupby(range(len(deck.cards)), likeness)):
            # In a fixed order, cards are of one kind only while they follow one another.
            kind = run if deck.fixed else alike
            for place in places:
                card = deck.cards[place]
                first, its_place = kinds.get(kind, (card._replace(copies=0), place))
                kinds[kind] = first._replace(copies=first.copies + card.copies), its_place
                self.kinds[card.name] = first.name
        for key in keys:
            self.blocks[key] = tuple(self.entered[key][place] for _, place in kinds.values())
        return replace(deck, cards=tuple(card for card, _ in kinds.values()))
