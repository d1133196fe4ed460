"""One game in which each `best_for` ask gets its best answer.

Best answers are known only for the states of a slice. So the slice is played first, and the whole
game then has the same luck and answers wherever the slice had any, and its own luck elsewhere.
"""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import Any

from kitgen.rules.budget import Budget
from kitgen.rules.engine.best_play import Solution
from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution
from kitgen.rules.engine.event_log import LoggedGame
from kitgen.rules.engine.game import Game
from kitgen.rules.engine.game_graph import Choice, Fork, GameNode
from kitgen.rules.engine.op_outcomes import CHOSEN
from kitgen.rules.engine.program import Program
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.use import UseOp


class BestGame(LoggedGame):
    """A game of the program that the solution's slice was cut from."""

    def __init__(self, program: Program, solution: Solution, seed: int, budget: Budget) -> None:
        super().__init__(program, seed, budget)
        self._part = solution.part
        self._slice_game = _SliceGame(solution, seed, budget)
        self._own_luck = self._slice_game.own_luck
        self.random = lambda: self._record.popleft() if self._matters else self._own_luck()

    @property
    def _matters(self) -> bool:
        return self.op.site in self._part.sites

    def play(self, rounds: int) -> bool:
        self.events.clear()
        self._record = self._slice_game.record_game(rounds)
        return super().play(rounds)

    def answer(self, ask: AskOp) -> Iterable[int]:
        if not ask.best_for:
            return super().answer(ask)
        return [self._record.popleft() if self._matters else ask.low]

    def pick(self, deck: CompiledDeck, ways: Iterable[tuple[int, int]], total: int) -> int:
        if not self._matters:
            return super().pick(deck, ways, total)
        kind, kinds, names = self._record.popleft(), self._part.kinds, deck.card_names
        alike = [(place, n) for place, n in ways if n and kinds[names[place]] == kind]
        return Distribution(dict(alike if total else alike[:1])).at(self._own_luck())


class _SliceGame(Game):
    """Plays the solution's slice, and keeps its place in the graph so as to know what is best."""

    def __init__(self, solution: Solution, seed: int, budget: Budget) -> None:
        super().__init__(solution.part.program, seed, budget)
        self._solution = solution
        self.own_luck, self.random = self.random, self._recorded_luck

    def record_game(self, rounds: int) -> deque[Any]:
        """Each random number, kind of card and best answer of a new game, in order."""
        self._record: deque[Any] = deque()
        self._node = self._solution.graph.nodes[0]
        self.play(rounds)
        return self._record

    def _recorded_luck(self) -> float:
        self._record.append(luck := self.own_luck())
        return luck

    def pick(self, deck: CompiledDeck, ways: Iterable[tuple[int, int]], total: int) -> int:
        place = super().pick(deck, ways, total)
        if total:  # The same luck would pick another card from the whole deck, so it is not kept.
            self._record.pop()
        self._record.append(deck.card_names[place])
        return place

    def answer(self, ask: AskOp) -> Iterable[int]:
        if not ask.best_for:
            return super().answer(ask)
        choice, fields = self._next_op(), self._solution.encoding.fields
        assert isinstance(choice, Choice)
        self.steps += len(fields)
        state = sum(field.change(0, self.values[name]) for name, field in fields.items())
        option = self._solution.best(choice, state)
        self._node = choice.options[option]
        self._record.append(ask.low + option)
        return [ask.low + option]

    def outcome(
        self, result: int | str | None = None, branch: int | None = None, chosen: bool = False
    ) -> None:
        if not isinstance(self.op, UseOp):
            self._follow(CHOSEN if chosen else branch)
        super().outcome(result, branch)

    def repeat(self, times: int) -> None:
        self._follow(max(0, times))
        super().repeat(times)

    def _follow(self, branch: Hashable) -> None:
        fork = self._next_op()
        assert isinstance(fork, Fork)
        self._node = fork.branches[branch]

    def _next_op(self) -> Fork | Choice | None:
        way = self._node.way_on
        while isinstance(way, GameNode):
            way = way.way_on
        return way
