"""Finds the best answer in every position, by working back from the end of the game."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from kitgen.rules.budget import Budget
from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.game_graph import Choice, Fork, GameGraph, GameNode
from kitgen.rules.engine.probability import RoundChances, add_scores, slice_for_all
from kitgen.rules.engine.program import Program
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.engine.state_sets import WeightedStates
from kitgen.rules.steps.ask import AskOp, Objective

# Which of a choice's options is taken in a state.
Policy = Callable[[Choice, int], int]

_NODE_COST = 10
_LONG_NUMBER = 512  # In bits: what takes as much again of memory and time.


class Prospects(NamedTuple):
    """What an objective is expected to come to from each state, over one denominator."""

    of_state: Mapping[int, int]
    denominator: int


class Position(NamedTuple):
    """A state in which a choice is made."""

    worths: tuple[int, ...]  # What each option is worth to the chooser, over one denominator.
    best: int  # The first option that is worth most.


def best_asks(program: Program) -> dict[str, AskOp]:
    return {op.name: op for op in program.ops() if isinstance(op, AskOp) and op.best_for}


def slice_for_choices(
    bounds: Bounds, names: Collection[str], scores: Collection[str], budget: Budget
) -> Slice:
    """It holds all that any chooser aims for, as well as these happenings and scores."""
    objectives = [ask.best_for for ask in best_asks(bounds.program).values() if ask.best_for]
    endings = (ending for objective in objectives for ending in objective.endings)
    aimed = (objective.name for objective in objectives if not objective.endings)
    return slice_for_all(bounds, {*names, *endings}, dict.fromkeys([*scores, *aimed]), budget)


class Solution:
    """Best play of a slice from `slice_for_choices`. It raises what GameGraph does."""

    def __init__(self, part: Slice, budget: Budget, *, any_answer: bool = False) -> None:
        self.part = part
        self.graph = GameGraph(part, budget, any_answer=any_answer)
        self.encoding = self.graph.encoding
        # By the live bits of the state.
        self.positions: dict[Choice, dict[int, Position]] = {}
        self.denominators: dict[Choice, int] = {}
        self._work_back(budget)

    @property
    def cut_off(self) -> int | None:
        """In a game that may go on for ever, the round after which choosers take it to stop."""
        endless = self.part.program.last is None and self.graph.may_go_on
        return self.part.bounds.rounds if endless else None

    def best(self, choice: Choice, state: int) -> int:
        return self.positions[choice][state & choice.live].best

    def worth_at_stop(self, node: GameNode, objective: Objective) -> Prospects:
        if objective.endings:
            won = any(label in objective.endings for label, _ in node.happenings)
            return Prospects(dict.fromkeys(node.states, int(won)), 1)
        read = self.encoding.fields[objective.name].read
        return Prospects({state: read(state) for state in node.states}, 1)

    def chances(self, rounds: int, first_of: Collection[str], budget: Budget) -> RoundChances:
        """The endings and scores in so many rounds, and when each of `first_of` first happens."""
        first_round: dict[str, dict[int, Fraction]] = defaultdict(dict)
        scores: dict[str, dict[int, Fraction]] = {name: {} for name in self.part.scores}
        unfinished = Fraction()

        def add(label: str, round_: int, states: WeightedStates) -> None:
            first_round[label][round_] = first_round[label].get(round_, 0) + states.chance

        for node, states in self.walk(self.best, budget, lambda node: node.after_round == rounds):
            if node.way_on and node.after_round != rounds:
                continue
            for name, chances in scores.items():
                add_scores(chances, self.encoding.fields[name], states)
            if not node.ended:
                unfinished += states.chance
            elif node.happenings and node.happenings[-1][0] not in first_of:
                add(*node.happenings[-1], states)
        for label in first_of:
            for round_, states in self._first_times(label, rounds, budget):
                add(label, round_, states)
        return RoundChances(first_round, scores, unfinished, self.graph.asks)

    def _first_times(
        self, label: str, rounds: int, budget: Budget
    ) -> Iterator[tuple[int, WeightedStates]]:
        def stops(node: GameNode) -> bool:
            return node.after_round == rounds or label in dict(node.happenings)

        for node, states in self.walk(self.best, budget, stops):
            yield from ((at, states) for name, at in set(node.happenings) if name == label)

    def walk(
        self, policy: Policy, budget: Budget, stops: Callable[[GameNode], bool] = lambda node: False
    ) -> Iterator[tuple[GameNode, WeightedStates]]:
        """Each node that play reaches, with its states' chances, which are good until the next."""
        arriving: dict[GameNode, list[WeightedStates]] = defaultdict(list)
        arriving[self.graph.nodes[0]].append(WeightedStates({self.encoding.start: 1}))
        for node in self.graph.nodes:
            if node not in arriving:
                continue
            states, *others = arriving.pop(node)
            states = states.joined(others) if others else states
            states = states if node.after_round is None else states.reduced()
            yield node, states
            budget.spend(_NODE_COST + len(states.states) * (1 + states.bits // _LONG_NUMBER))
            if not stops(node):
                for after, some in _onward(node, states, policy):
                    arriving[after].append(some)

    def _work_back(self, budget: Budget) -> None:
        ways = (node.way_on for node in self.graph.nodes)
        objectives = list(dict.fromkeys(way.objective for way in ways if isinstance(way, Choice)))
        known: dict[GameNode, list[Prospects]] = {}
        for node in reversed(self.graph.nodes) if objectives else ():
            match way := node.way_on:
                case None:
                    known[node] = [self.worth_at_stop(node, each) for each in objectives]
                case Fork():
                    after = zip(*map(known.pop, way.branches.values()), strict=True)
                    known[node] = [_expected(node, way, each, budget) for each in after]
                case Choice():
                    options = list(zip(*map(known.pop, way.options), strict=True))
                    budget.spend(len(node.states) * (2 * len(way.options) + len(objectives)))
                    picks = self._choose(node, way, options[objectives.index(way.objective)])
                    known[node] = [_picked(picks, each) for each in options]
            if node.sources:
                known |= dict.fromkeys(node.sources, known.pop(node))

    def _choose(
        self, node: GameNode, choice: Choice, options: Collection[Prospects]
    ) -> dict[int, int]:
        self.denominators[choice], scaled = _over_one_denominator(options)
        positions = self.positions[choice] = {}
        for state in node.states:
            worths = tuple([of_state[state] * scale for of_state, scale in scaled])
            positions[state & choice.live] = Position(worths, worths.index(max(worths)))
        return {state: positions[state & choice.live].best for state in node.states}


def _onward(
    node: GameNode, states: WeightedStates, policy: Policy
) -> Iterator[tuple[GameNode, WeightedStates]]:
    match way := node.way_on:
        case GameNode():
            yield way, states
        case Fork(mask, transitions, live, branches):
            used = {part: transitions[part] for part in set(map(mask.__and__, states.states))}
            yield from ((branches[to], some) for to, some in states.split(mask, used, live).items())
        case Choice():
            taking: dict[int, dict[int, int]] = defaultdict(dict)
            for state, weight in states.states.items():
                taking[policy(way, state)][state] = weight
            for option, weights in taking.items():
                yield way.options[option], WeightedStates(weights, states.denominator)


def _over_one_denominator(
    several: Collection[Prospects],
) -> tuple[int, list[tuple[Mapping[int, int], int]]]:
    """The denominator, and each one's numerators with what to multiply them by."""
    common = lcm(*(each.denominator for each in several))
    return common, [(each.of_state, common // each.denominator) for each in several]


def _picked(picks: Mapping[int, int], options: Collection[Prospects]) -> Prospects:
    common, scaled = _over_one_denominator(options)
    found = {state: scaled[pick][0][state] * scaled[pick][1] for state, pick in picks.items()}
    if (factor := gcd(common, *found.values())) > 1:
        found = {state: worth // factor for state, worth in found.items()}
    return Prospects(found, common // factor)


def _expected(
    node: GameNode, fork: Fork, after: Collection[Prospects], budget: Budget
) -> Prospects:
    """Each state's prospects, from those of the states that the fork leads to."""
    mask, transitions, live, branches = fork
    denominator, scaled = _over_one_denominator(after)
    of_branch = dict(zip(branches, scaled, strict=True))
    totals = {part: sum([each[2] for each in some]) for part, some in transitions.items()}
    common = lcm(*set(totals.values()))
    moves = len(node.states) * sum(map(len, transitions.values())) // len(transitions)
    budget.spend(moves * (1 + (denominator * common).bit_length() // _LONG_NUMBER) // 2)
    shares = {
        part: [
            (of_branch[to][0], change, ways * (common // totals[part]) * of_branch[to][1])
            for to, change, ways, _ in some
        ]
        for part, some in transitions.items()
    }
    found = {}
    for state in node.states:
        worth = 0
        for of_state, change, share in shares[state & mask]:
            worth += of_state[(state + change) & live] * share
        found[state] = worth
    return Prospects(found, denominator * common)
