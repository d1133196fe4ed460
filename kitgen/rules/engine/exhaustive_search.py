"""Tries every draw, roll and answer, in search of faults and of things that may happen."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.engine.bounds import Bounds
from kitgen.rules.engine.cycle_detection import Cycle, cycle_of_rounds, cycles_of_counters
from kitgen.rules.engine.event_log import Counterexample
from kitgen.rules.engine.program import NO_RESULT, Fault, Op
from kitgen.rules.engine.slicing import Slice, SliceCriterion, cut
from kitgen.rules.engine.state_explorer import StateExplorer
from kitgen.rules.engine.state_sets import TracedStates


@dataclass
class SearchFindings:
    missing: set[str | Fault]  # What was wanted and not met.
    faults: dict[Fault, Counterexample] = field(default_factory=dict)  # Each at its earliest.
    stopped_in: int | None = None  # The round in which the budget ran out, if it did.

    def rules_out(self, wanted: str | Fault) -> bool:
        return self.stopped_in is None and wanted in self.missing


def search(
    bounds: Bounds, criterion: SliceCriterion, wanted: Collection[str | Fault], budget: Budget
) -> SearchFindings:
    findings, searcher = SearchFindings(set(wanted)), None
    try:
        searcher = _ExhaustiveSearch(cut(bounds, criterion, budget), criterion, budget, findings)
        unended = searcher.play(TracedStates({searcher.encoding.start: None}), bounds.program.last)
        if unended and NO_RESULT in wanted:
            searcher.on_fault(NO_RESULT, None, unended)
    except _AllFound:
        pass
    except OutOfBudget:
        findings.stopped_in = searcher.round if searcher else 0
    return findings


class _AllFound(Exception):
    """The search has met all that was wanted."""


class _ExhaustiveSearch(StateExplorer[TracedStates]):
    def __init__(
        self, part: Slice, criterion: SliceCriterion, budget: Budget, findings: SearchFindings
    ) -> None:
        super().__init__(part, budget, any_answer=True)
        self._part = part
        self._findings = findings
        self._assumed = criterion.assumed
        self._counters: dict[str, Cycle] = {}
        self._cycle = None
        if part.program.last is None:
            # A counter that is wound back would never be seen to pass its limit.
            if all(fault.code != "too-big" for fault in criterion.faults):
                self._counters = cycles_of_counters(part, budget)
            self._cycle = cycle_of_rounds(part, self._counters, budget)
        self._met: dict[int, set[int]] = defaultdict(set)

    def on_happening(self, label: str, states: TracedStates) -> None:
        self._found(label)

    def on_fault(self, fault: Fault, op: Op | None, states: TracedStates) -> None:
        if fault not in self._findings.faults:
            sites, kinds = self._part.sites, self._part.kinds
            example = Counterexample(self.round, op, states.example(), sites, kinds, self._assumed)
            self._findings.faults[fault] = example
            self._found(fault)

    def between_rounds(self, states: TracedStates) -> TracedStates | None:
        """With no last round, a state that has begun a like round before holds nothing new."""
        for name, cycle in self._counters.items():
            states = self._wound_back(states, name, cycle)
        if self._cycle is None or self.round + 1 < self._cycle.start:
            return states
        met = self._met[self.round % self._cycle.period]
        new = {state: trail for state, trail in states.states.items() if state not in met}
        met.update(new)
        return TracedStates(new) if new else None

    def _wound_back(self, states: TracedStates, name: str, cycle: Cycle) -> TracedStates:
        self.budget.spend(1 + len(states.states))
        counter = self.encoding.fields[name]
        return TracedStates(
            {
                state + counter.change(state, cycle.earliest(counter.read(state))): trail
                for state, trail in states.states.items()
            }
        )

    def _found(self, wanted: str | Fault) -> None:
        self._findings.missing.discard(wanted)
        if not self._findings.missing:
            raise _AllFound
