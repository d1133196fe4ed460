"""Figures that rest on best play, and advice on each choice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from kitgen.problems import Problem
from kitgen.rules.budget import DEFAULT_STEPS, Budget, OutOfBudget
from kitgen.rules.edition import Edition
from kitgen.rules.engine.best_play import Solution, best_asks, slice_for_choices
from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.game import Faulted
from kitgen.rules.engine.probability import RoundChances, sampled_chances
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.engine.state_explorer import MissingAssumption
from kitgen.rules.odds_requests import GameTooLong, OddsRequest
from kitgen.rules.odds_results import Advice


class BestPlay:
    """Solves a game's choices once, with all the figures that make the search no larger."""

    def __init__(self, edition: Edition, bounds: Bounds, steps: int) -> None:
        """`bounds` cover the rounds that choosers plan for."""
        self._edition, self._bounds, self._steps = edition, bounds, steps
        self._slicing = Budget(max(steps, DEFAULT_STEPS))
        self._solution: Solution | None = None
        self.choices = self._slice([])  # All that the best answers depend on.

    @property
    def cut_off(self) -> int | None:
        return self._solution.cut_off if self._solution else None

    def exactly(
        self, wanted: Sequence[OddsRequest], rounds: int
    ) -> dict[OddsRequest, RoundChances]:
        """Those that the budget allows and that lack no `assume`. Raises GameTooLong or Faulted."""
        groups: dict[frozenset[str], list[OddsRequest]] = defaultdict(list)
        with suppress(OutOfBudget):
            for one in wanted:
                groups[frozenset(self._slice([one]).program.starts)].append(one)
        free = groups.pop(frozenset(self.choices.program.starts), [])
        try:
            self._solution = Solution(self._slice(free), Budget(self._steps))
        except MissingAssumption:
            return {}
        except OutOfBudget:
            raise GameTooLong(too_big_to_solve(self._edition, self._steps)) from None
        found, budget = dict[OddsRequest, RoundChances](), Budget(self._steps)
        with suppress(OutOfBudget):
            found |= _chances(self._solution, free, rounds, Budget(self._steps))
        for index, names in enumerate(sorted(groups, key=len)):
            share = budget.share(min(3, len(groups) - index))
            with suppress(OutOfBudget, MissingAssumption):
                solution = Solution(self._slice(groups[names]), share)
                found |= _chances(solution, groups[names], rounds, share)
        return found

    def sampled(self, scores: Sequence[str], rounds: int, budget: Budget) -> RoundChances | None:
        """Whole games, with the best answers. None if those are not known."""
        from kitgen.rules.engine.best_game import BestGame

        if not self._solution:
            return None
        program = self._bounds.program
        whole = Slice(program, self._bounds.in_rounds(0, rounds), frozenset(), {}, tuple(scores))
        return sampled_chances(whole, BestGame(program, self._solution, 0, budget))

    def advice(self) -> Iterator[Advice]:
        from kitgen.rules.engine.simple_rules import advice_on
        from kitgen.rules.wording.advice import testable_names

        if not self._solution:  # Perhaps no figure rests on it.
            with suppress(GameTooLong, Faulted):
                self.exactly([], 0)
        asks, names = best_asks(self._bounds.program), testable_names(self._edition)
        for name in self._edition.scenario.asks:
            if name in asks and self._solution:
                with suppress(OutOfBudget):
                    yield advice_on(asks[name], self._solution, names, Budget(self._steps))

    def _slice(self, wanted: Sequence[OddsRequest]) -> Slice:
        names = [name for one in wanted for name in one.names]
        scores = [one.of for one in wanted if one.kind == "score"]
        return slice_for_choices(self._bounds, names, scores, self._slicing)


def _chances(
    solution: Solution, wanted: Sequence[OddsRequest], rounds: int, budget: Budget
) -> dict[OddsRequest, RoundChances]:
    moments = [name for one in wanted if not one.is_ending for name in one.names]
    return dict.fromkeys(wanted, solution.chances(rounds, moments, budget))


def too_big_to_solve(edition: Edition, steps: int) -> Problem:
    asks = [ask for ask in edition.scenario.asks.values() if ask.best_for]
    message = (
        f"Best play can't be worked out within the budget of {steps:,} steps, as the game has too "
        "many positions. Raise --budget, let fewer numbers decide the game, or give this ask an "
        "'assume' in place of 'best_for'."
    )
    return Problem("too-big", message, asks[0].best_for.at)
