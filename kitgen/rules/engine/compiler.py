"""From an edition to its program. Only what play can lead to is compiled."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kitgen.rules.edition import Edition
from kitgen.rules.engine.compiled_decks import CompiledDeck, latest_value
from kitgen.rules.engine.compiled_expressions import Expression, make_expression
from kitgen.rules.engine.deck_compiler import card_blocks, cards_left, compile_decks
from kitgen.rules.engine.program import Block, CompiledRow, CompiledTable, Op, Program
from kitgen.rules.expressions import (
    Binary,
    Call,
    Left,
    Node,
    Number,
    Pool,
    Unary,
    Variable,
    Within,
    parse,
)
from kitgen.rules.intervals import estimate
from kitgen.rules.per_side_names import for_side, own_name
from kitgen.rules.steps import rules_for
from kitgen.rules.steps.end import StopOp
from kitgen.rules.steps.note import HappenOp
from kitgen.rules.visits import Running, Visit, all_rerolls, rows_to_follow, visit_by
from kitgen.scenario.model import steps
from kitgen.scenario.model.dials import Effect
from kitgen.scenario.model.steps import Step
from kitgen.scenario.model.values import Formula
from kitgen.scenario.number_parsing import runs


def compile_edition(edition: Edition, *, with_text: bool = False) -> Program:
    """`with_text` keeps the phases' names and the steps that are only text."""
    return Compiler(edition, with_text).program()


class PhaseStart(Step):
    """A step that marks where a phase begins. Its text is the phase's name."""


class Compiler:
    """Compiles an edition, and gives each step what it needs to compile itself."""

    def __init__(self, edition: Edition, with_text: bool) -> None:
        self.edition = edition
        self.scenario: Any = edition.scenario  # Its sections are looked up by plain names.
        self.with_text = with_text
        self._all_decks = compile_decks(edition)
        self.cards = {card.name: card for deck in self._all_decks.values() for card in deck.cards}
        self.decks: dict[str, CompiledDeck] = {}  # Those that play can reach.
        self.tables: dict[str, CompiledTable] = {}
        self.blocks: dict[str, tuple[Block, ...]] = {}
        self.flags: dict[str, None] = {}  # Names in the state of play that steps make.
        self._running: Running = ()  # Of the steps that are being compiled.
        self._side = ""  # The one whose steps they are, within an `each`.

    def program(self) -> Program:
        scenario = self.edition.scenario
        last = self.edition.rounds if scenario.round else 0
        showing = tuple(
            HappenOp(f"{name}.{effect.id}", step=Step(at=effect.at))
            for name, dial in scenario.dials.items()
            for effect in dial.effects
            if 1 in effect.slots
        )
        each_round = [
            step for phase in scenario.round for step in (PhaseStart(text=phase.phase), *phase.do)
        ]
        has_last_round = bool(scenario.round) and last is not None
        # With no rounds, set-up is the whole game, unless its endings are only there to print.
        ends_in_setup = last == 0 and any(isinstance(s, steps.End) for s in scenario.all_steps())
        return Program(
            setup=showing + self.block(scenario.setup),
            round=self.block(each_round),
            finale=self.block(scenario.finally_) if has_last_round else (),
            last=last,
            needs_ending=ends_in_setup or (has_last_round and bool(scenario.endings)),
            starts=self.starts(),
            decks=self.decks,
            tables=self.tables,
            blocks=self.blocks,
        )

    def starts(self) -> dict[str, int]:
        scenario, number = self.edition.scenario, self.edition.number
        starts: dict[str, int] = dict.fromkeys([*scenario.asks, *scenario.tables], 0)
        starts |= dict.fromkeys(scenario.dials, 1)
        starts |= {name: number(var.start) for name, var in scenario.vars.items()}
        starts |= dict.fromkeys(self.flags, 0)
        for name, track in scenario.tracks.items():
            starts[name] = number(track.start or track.values.low)
        for deck in self._all_decks.values():
            starts |= deck.starts
        starts |= {
            latest_value(name): 0 for name, deck in scenario.card_sets.items() if deck.has_values
        }
        return {str(name): start for name, start in starts.items()}

    def block(self, written: Iterable[Step]) -> Block:
        block: list[Op] = []
        for step in (for_side(one, self._side, self.scenario) for one in written):
            if step.enters and not visit_by(step, self._running):
                continue  # It is at its depth.
            block += rules_for(step).compile(self)
            if block and isinstance(block[-1], StopOp):
                break
        return tuple(block)

    @contextmanager
    def as_side(self, side: str) -> Iterator[None]:
        """Within it, the name of anything `per_side` is this side's own, if a side is given."""
        outer, self._side = self._side, str(side) or self._side
        yield
        self._side = outer

    def own(self, name: str) -> str:
        return str(own_name(name, self._side, self.scenario))

    def enter(self, step: Step) -> str:
        """The key of the blocks that a step runs, compiled once for each visit and side."""
        visit = visit_by(step, self._running)
        assert visit, step
        key = f"{visit.key} for {self._side}" if self._side else visit.key
        if key not in self.blocks:
            outer, self._running = self._running, visit.running
            self.blocks[key] = tuple(self._blocks_of(visit, key, step))
            self._running = outer
        return key

    def _blocks_of(self, visit: Visit, key: str, step: Step) -> Iterator[Block]:
        name = visit.name
        if name in self.scenario.routines:
            yield self.block(self.scenario.routines[name].do)
        elif table := self.scenario.tables.get(name):
            rows: list[CompiledRow] = []
            for row in rows_to_follow(table, visit.reroll, self.scenario):
                rows.append(CompiledRow(f"{name}.{row.id}", row.result, len(rows)))
                yield HappenOp(rows[-1].name, step=step), *self.block(row.do)
            self.tables[key] = CompiledTable(
                self.expression(table.dice), all_rerolls(table, visit.reroll), tuple(rows)
            )
        else:
            yield from card_blocks(self, name, step)

    def deck(self, name: str) -> str:
        """Put a deck in the program, without its cards' steps, which only `enter` compiles.

        Given the name of a deck or of one of its piles, it gives that of the deck.
        """
        deck = str(self.scenario.card_set_of(name).id)
        self.decks[deck] = self._all_decks[deck]
        return deck

    def expression(self, formula: Formula) -> Expression:
        return make_expression(estimate(self.resolve(parse(formula)), {}).tree, formula)

    def resolve(self, node: Node) -> Node:
        """The tree with only names that are part of the state of play."""
        match node:
            case Variable(name) if name in self.edition.constants:
                return Number(self.edition.constants[name])
            case Variable(name) if (own := self.own(name)) != name:
                return self.resolve(Variable(own))
            case Variable(name) if "." in self.scenario.unsided(name):
                owner, _, wanted = name.partition(".")
                dial = self.scenario.dials[owner]
                effect = next(effect for effect in dial.effects if effect.id == wanted)
                return _shows(owner, dial.slots, effect)
            case Variable(name) if name in self._all_decks:
                return Variable(latest_value(name))
            case Left():
                return cards_left(self, *self.scenario.owner_and_part(self.own(node.name)))
            case Pool(_, number, _, target):
                return replace(node, number=self.resolve(number), target=self.resolve(target))
            case Within(operand):
                return replace(node, operand=self.resolve(operand))
            case Unary(symbol, operand):
                return Unary(symbol, self.resolve(operand))
            case Binary(symbol, left, right):
                return Binary(symbol, self.resolve(left), self.resolve(right))
            case Call(function, arguments):
                return Call(function, tuple(map(self.resolve, arguments)))
        return node


def _shows(dial: str, slots: int, effect: Effect) -> Node:
    """An expression that is 1 while the effect shows."""
    slot = Variable(dial)
    tests = (
        Binary("and", Binary(">=", slot, Number(first)), Binary("<=", slot, Number(last)))
        for first, last in runs(number for number in range(1, slots + 1) if number in effect.slots)
    )
    return Call("max", (Number(0), *tests))
