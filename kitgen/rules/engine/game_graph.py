"""Every way that a game can go, kept as a graph so that it can be walked in both directions."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kitgen.rules.budget import Budget
from kitgen.rules.engine.program import Op
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.engine.state_explorer import StateExplorer
from kitgen.rules.engine.state_sets import Transitions
from kitgen.rules.steps.ask import AskOp, Objective
from kitgen.scenario.model.values import Weights


class Fork(NamedTuple):
    """An op that chance decides, or that has only one outcome."""

    mask: int
    transitions: Transitions
    live: int
    branches: dict[Hashable, GameNode]


@dataclass(eq=False)
class Choice:
    """An ask that is answered as well as can be."""

    ask: AskOp
    objective: Objective
    round: int
    live: int  # The bits that are sure to be true to the game. Others may have been zeroed.
    options: list[GameNode]  # One for each answer, from the lowest.


@dataclass(eq=False, slots=True)
class GameNode:
    """One point in play, and all the states that there can be at it."""

    graph: list[GameNode]  # All nodes, each after those that lead to it.
    states: dict[int, None]
    sources: Sequence[GameNode] = ()  # Those that run on into it with no op between.
    way_on: Fork | Choice | GameNode | None = None
    happenings: tuple[tuple[str, int], ...] = ()  # Each with its round.
    after_round: int | None = None  # The round that has just been played, if another follows.
    ended: bool = False
    bits: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.graph.append(self)
        for source in self.sources:
            source.way_on = self

    def split(self, mask: int, transitions: Transitions, live: int) -> dict[Hashable, GameNode]:
        found: dict[Hashable, dict[int, None]] = {}
        moves = {
            part: [(found.setdefault(to, {}), change) for to, change, _, _ in some]
            for part, some in transitions.items()
        }
        for state in self.states:
            for states, change in moves[state & mask]:
                states[(state + change) & live] = None
        branches = {to: GameNode(self.graph, states) for to, states in found.items()}
        self.way_on = Fork(mask, transitions, live, branches)
        return branches

    def joined(self, others: Sequence[GameNode]) -> GameNode:
        states = dict(self.states)
        for other in others:
            states |= other.states
        return GameNode(self.graph, states, (self, *others))


class GameGraph(StateExplorer[GameNode]):
    """Plays a slice with every answer to each `best_for` ask, and keeps all the ways.

    Raises MissingAssumption unless `any_answer`, and Faulted or OutOfBudget.
    """

    def __init__(self, part: Slice, budget: Budget, *, any_answer: bool = False) -> None:
        super().__init__(part, budget, any_answer=any_answer)
        self.nodes: list[GameNode] = []
        self._answered: dict[int, list[AskOp]] = {}
        start = GameNode(self.nodes, {self.encoding.start: None})
        self.may_go_on = bool(self.play(start, part.bounds.rounds, self.encoding.at_any_stop))

    def on_happening(self, label: str, states: GameNode) -> None:
        states.happenings += ((label, self.round),)

    def on_stop(self, states: GameNode) -> None:
        states.ended = True

    def between_rounds(self, states: GameNode) -> GameNode:
        states.after_round = self.round
        return GameNode(self.nodes, states.states, (states,))

    def _branch(self, op: Op, states: GameNode, live: int) -> GameNode | None:
        branch = super()._branch
        if not (isinstance(op, AskOp) and op.best_for):
            return branch(op, states, live)
        if id(op) not in self._answered:
            answers = range(op.low, op.high + 1)
            self._answered[id(op)] = [replace(op, assume=Weights(((n, 1),))) for n in answers]
        asks = self._answered[id(op)]
        options = [GameNode(self.nodes, states.states) for _ in asks]
        known = self._liveness.before((op,), live)
        states.way_on = Choice(op, op.best_for, self.round, known, options)
        return self._joined([branch(*pair, live) for pair in zip(asks, options, strict=True)])
