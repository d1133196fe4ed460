"""Settles which faults can arise and what can happen, by the cheapest sure means first."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from kitgen import limits
from kitgen.rules.budget import Budget
from kitgen.rules.engine.bounds import find_bounds
from kitgen.rules.engine.event_log import Counterexample
from kitgen.rules.engine.exhaustive_search import search
from kitgen.rules.engine.possible_faults import possible_assumption_faults, possible_faults
from kitgen.rules.engine.program import NO_RESULT, Fault, Program
from kitgen.rules.engine.random_search import RandomSearch
from kitgen.rules.engine.slicing import SliceCriterion

# How many games in a row may find nothing: before a search, and after one that ran out.
_FIRST_PATIENCE, _LAST_PATIENCE = 40, 2_000


class FaultFindings(NamedTuple):
    earliest: Mapping[Fault, Counterexample]
    met_at_random: Mapping[Fault, Counterexample]  # So perhaps not at their earliest.
    unproved: tuple[Fault, ...] = ()
    stopped_in: int | None = None


class Reachability(NamedTuple):
    happen: set[str]
    unproved: set[str]


class Prover:
    """The proofs about one program, each worked out when it is first wanted."""

    def __init__(self, program: Program, steps: int) -> None:
        self.program = program
        self.steps = steps
        self.bounds = find_bounds(program, limits.NUMBER if program.last is None else program.last)
        self.ran_out = False
        self._budget = Budget(steps)
        self._random_search = RandomSearch(program, Budget(steps // 2))
        self._reaches: dict[frozenset[str], Reachability] = {}

    @cached_property
    def faults(self) -> FaultFindings:
        risks = possible_faults(self.bounds)
        cleared = self._impossible([risk for risk in risks if risk != NO_RESULT])
        risks = [risk for risk in risks if risk not in cleared]
        if not risks:
            return FaultFindings({}, {})
        findings = search(self.bounds, SliceCriterion(faults=risks), risks, self._budget)
        if findings.stopped_in is None:
            return FaultFindings(findings.faults, {})
        self.ran_out = True
        self._random_search.look_for(findings.missing, _LAST_PATIENCE)
        seen = self._random_search.faults
        met = {risk: way for risk, way in seen.items() if risk in findings.missing}
        unproved = tuple(risk for risk in risks if risk in findings.missing and risk not in met)
        return FaultFindings(findings.faults, met, unproved, findings.stopped_in)

    @cached_property
    def faulty_assumptions(self) -> FaultFindings:
        """What each `assume` can meet in a game that is played as they all say."""
        if not (risks := possible_assumption_faults(self.bounds)):
            return FaultFindings({}, {})
        criterion = SliceCriterion(faults=risks, assumed=True)
        findings = search(self.bounds, criterion, risks, self._budget)
        if findings.stopped_in is None:
            return FaultFindings(findings.faults, {})
        unproved = tuple(risk for risk in risks if risk in findings.missing)
        return FaultFindings(findings.faults, {}, unproved, findings.stopped_in)

    def reach(self, names: frozenset[str]) -> Reachability:
        """Which of these things can happen. Those in neither set can't."""
        if names not in self._reaches:
            self._reaches[names] = self._reach(names)
        return self._reaches[names]

    def _reach(self, names: frozenset[str]) -> Reachability:
        program, games = self.program, self._random_search
        possible = self.bounds.may_happen(program.setup, program.round, program.finale)
        possible.intersection_update(names)
        games.look_for(possible, _FIRST_PATIENCE)
        possible -= self._impossible(sorted(possible - games.seen))
        if unseen := sorted(possible - games.seen):
            # A fault stops play, so nothing beyond one can happen.
            faults = [*self.faults.earliest, *self.faults.met_at_random, *self.faults.unproved]
            criterion = SliceCriterion(watch={name: name for name in unseen}, faults=faults)
            findings = search(self.bounds, criterion, unseen, self._budget)
            if findings.stopped_in is not None:
                self.ran_out = True
                games.look_for(findings.missing, _LAST_PATIENCE)
                unproved = (possible & findings.missing) - games.seen
                return Reachability(possible - unproved, unproved)
            possible -= findings.missing
        return Reachability(possible, set())

    def _impossible(self, suspects: Collection[str | Fault]) -> set[str | Fault]:
        """Those that can't come about even if no ending stops play: a far smaller search."""
        budget, impossible = self._budget.share(16), set()
        for index, suspect in enumerate(suspects):
            if isinstance(suspect, Fault):
                criterion = SliceCriterion(faults=[suspect], endless=True)
            else:
                criterion = SliceCriterion(watch={suspect: suspect}, endless=True)
            share = budget.share(min(4, len(suspects) - index))
            if share.left < len(self.program.starts):
                break
            if search(self.bounds, criterion, [suspect], share).rules_out(suspect):
                impossible.add(suspect)
        return impossible
