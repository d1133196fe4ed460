"""All the states that play may be in. Each carries its chance, or one way of getting there."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Protocol, Self

from kitgen.rules.engine.op_outcomes import ChoicesMade, Transition

# The transitions from each state, by the bits of it that matter.
Transitions = Mapping[int, Sequence[Transition]]
# The latest choices, after the trail that led to them.
Trail = tuple["Trail", ChoicesMade] | None


class StateSet(Protocol):
    @property
    def states(self) -> Mapping[int, object]: ...

    @property
    def bits(self) -> int:
        """How big the thing that a state carries may be."""

    def split(self, mask: int, transitions: Transitions, live: int) -> dict[Hashable, Self]:
        """Make every transition, keeping only the live bits, and sort the results by branch."""

    def joined(self, others: Sequence[Self]) -> Self:
        """All the sets as one. None of them may be used again."""


@dataclass(slots=True)
class WeightedStates:
    """Whole weights over one denominator, which are several times quicker than fractions."""

    states: dict[int, int]
    denominator: int = 1

    @property
    def bits(self) -> int:
        return self.denominator.bit_length()

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(self.states.values()), self.denominator)

    def split(
        self, mask: int, transitions: Transitions, live: int
    ) -> dict[Hashable, "WeightedStates"]:
        totals = {
            part: sum([transition[2] for transition in some]) for part, some in transitions.items()
        }
        common = lcm(*set(totals.values()))
        branches: dict[Hashable, dict[int, int]] = defaultdict(dict)
        for state, weight in self.states.items():
            part = state & mask
            share = weight * (common // totals[part])
            for to, change, ways, _ in transitions[part]:
                found, after = branches[to], (state + change) & live
                if after in found:
                    found[after] += share * ways
                else:
                    found[after] = share * ways
        denominator = self.denominator * common
        return {to: WeightedStates(found, denominator) for to, found in branches.items()}

    def joined(self, others: Sequence["WeightedStates"]) -> "WeightedStates":
        common = lcm(self.denominator, *(other.denominator for other in others))
        found = self.states
        if (factor := common // self.denominator) > 1:
            found = {state: weight * factor for state, weight in found.items()}
        for other in others:
            factor = common // other.denominator
            for state, weight in other.states.items():
                found[state] = found.get(state, 0) + weight * factor
        return WeightedStates(found, common)

    def reduced(self) -> "WeightedStates":
        factor = gcd(self.denominator, *self.states.values())
        if factor == 1:
            return self
        states = {state: weight // factor for state, weight in self.states.items()}
        return WeightedStates(states, self.denominator // factor)


@dataclass(slots=True)
class TracedStates:
    """States that each carry one way of reaching them."""

    states: dict[int, Trail]
    bits: int = 0

    def example(self) -> ChoicesMade:
        """The choices that lead to one of the states."""
        trail, backwards = next(iter(self.states.values())), []
        while trail:
            trail, choices = trail
            backwards.append(choices)
        return tuple(choice for choices in reversed(backwards) for choice in choices)

    def split(
        self, mask: int, transitions: Transitions, live: int
    ) -> dict[Hashable, "TracedStates"]:
        branches: dict[Hashable, dict[int, Trail]] = defaultdict(dict)
        for state, trail in self.states.items():
            for to, change, _, choices in transitions[state & mask]:
                after, found = (state + change) & live, branches[to]
                if after not in found:
                    found[after] = (trail, choices) if choices else trail
        return {to: TracedStates(found) for to, found in branches.items()}

    def joined(self, others: Sequence["TracedStates"]) -> "TracedStates":
        for other in others:
            for state, trail in other.states.items():
                self.states.setdefault(state, trail)
        return self
