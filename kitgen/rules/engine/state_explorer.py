"""Plays every game at once, by passing a set of states through each op and merging equal ones."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from kitgen.rules.budget import Budget
from kitgen.rules.engine.game import Faulted
from kitgen.rules.engine.op_outcomes import CHOSEN, Transition, TransitionLister
from kitgen.rules.engine.program import Block, Fault, Op
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.engine.state_encoding import GOAL, Liveness, StateEncoding
from kitgen.rules.engine.state_sets import StateSet
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.end import StopOp
from kitgen.rules.steps.note import HappenOp
from kitgen.rules.steps.repeat import RepeatOp
from kitgen.rules.steps.use import UseOp

States = TypeVar("States", bound=StateSet)

# In steps: what it costs to begin an op, and to list one state's transitions.
_OP_COST, _LISTING_COST = 20, 12
# In bits: what takes as much again of memory and time. Long states also hash alike more often.
_LONG_WEIGHT, _LONG_STATE = 512, 192


class MissingAssumption(Exception):
    """The figure depends on an ask that has no `assume`."""


class _Memo(NamedTuple):
    """An op's transitions, by the few bits that they depend on, to serve many states."""

    mask: int
    writes: int
    reads_round: bool
    transitions: dict[int, dict[int, list[Transition]]]  # By round, then by those bits.


class StateExplorer(ABC, Generic[States]):
    """Plays a slice on sets of states. None is the empty set: play gets no further."""

    def __init__(self, part: Slice, budget: Budget, *, any_answer: bool = False) -> None:
        """With `any_answer`, an ask with no `assume` is answered in every way, each as likely."""
        self.program = part.program
        self.budget = budget
        budget.spend(len(part.program.starts) * (1 + len(part.program.starts) // _LONG_STATE))
        self.encoding = StateEncoding(part)
        self.round = 0
        self.asks: set[str] = set()  # Those whose answers may bear on what is watched.
        self._any_answer = any_answer
        self._liveness = Liveness(part, self.encoding)
        self._lister = TransitionLister(part.program, self.encoding, budget)
        self._memos: dict[int, _Memo] = {}

    @abstractmethod
    def on_happening(self, label: str, states: States) -> None: ...

    def on_fault(self, fault: Fault, op: Op, states: States) -> None:
        raise Faulted(fault, op)

    def on_stop(self, states: States) -> None:
        """These games have ended."""

    @abstractmethod
    def between_rounds(self, states: States) -> States | None: ...

    def play(self, start: States, rounds: int | None, live: int = 0) -> States | None:
        """The states in which play is still going on after so many rounds."""
        program, before = self.program, self._liveness.before
        at_last = before(program.finale, live)
        between = live | at_last | before(program.round, at_last)
        states: States | None = start
        for self.round in count():
            is_last = self.round == rounds
            block = program.round if self.round else program.setup
            states = self.run(block, states, at_last if is_last else between)
            if states is None or is_last:
                break
            self.budget.spend(_OP_COST + len(states.states))
            states = self.between_rounds(states)
        return self.run(program.finale, states, live)

    def run(self, block: Block, states: States | None, live: int) -> States | None:
        for op, live_after in zip(block, self._liveness.after_each(block, live), strict=False):
            if states is None:
                return None
            if isinstance(op, StopOp):
                self.on_stop(states)
                return None
            self.budget.spend(_OP_COST)
            if isinstance(op, HappenOp):
                self.budget.spend(len(states.states) // 4)
                self.on_happening(op.name, states)
            elif isinstance(op, UseOp):
                states = self.run(self.program.blocks[op.enters][0], states, live_after)
            elif isinstance(op, RepeatOp):
                states = self._repeat(op, states, live_after)
            else:
                states = self._branch(op, states, live_after)
        return states

    def _branch(self, op: Op, states: States, live: int) -> States | None:
        blocks, outcomes = op.branches(self.program), []
        for branch, some in self._split(op, states, live).items():
            if isinstance(branch, int):
                outcomes.append(self.run(blocks[branch], some, live))
                continue
            outcomes.append(some)
            will_be_read = live & GOAL and live & self._memo(op).writes
            if isinstance(op, AskOp) and branch == CHOSEN and will_be_read:
                if op.assume is None and not self._any_answer:
                    raise MissingAssumption
                self.asks.add(op.name)
        return self._joined(outcomes)

    def _repeat(self, op: RepeatOp, states: States, live: int) -> States | None:
        """Those with most to do start first, and the others join them, so that states merge."""
        by_count = self._split(op, states, live)
        looping = self._liveness.after_choice(op, live)
        going, stopped = None, [by_count.get(0)]
        for left in range(max((n for n in by_count if isinstance(n, int)), default=0), 0, -1):
            self.budget.spend(_OP_COST)
            going = self._joined([going, by_count.get(left)])
            block, after = op.nested[0], looping if left > 1 else live
            if op.guard and going is not None:  # Those that fail it need no more passes.
                tested = self._split(op.guard, going, after)
                block, going = op.guard.nested[0], tested.get(0)
                stopped.append(tested.get(None))
            going = self.run(block, going, after)
        return self._joined([going, *stopped])

    def _split(self, op: Op, states: States, live: int) -> dict[Hashable, States]:
        memo = self._memo(op)
        known = memo.transitions.setdefault(self.round if memo.reads_round else 0, {})
        length = 1 + states.bits // _LONG_WEIGHT + (self.encoding.bits // _LONG_STATE) ** 2
        transitions, steps = {}, 0
        for part, alike in Counter(map(memo.mask.__and__, states.states)).items():
            if part not in known:
                known[part], work = self._lister.transitions(op, part, self.round)
                self.budget.spend(work + (_LISTING_COST + len(known[part])) * length)
            transitions[part] = known[part]
            steps += (alike + 1) * len(known[part])
        # Each transition is a step, and so is each state that is left once equal ones have merged.
        self.budget.afford(2 * steps * length)
        branches = states.split(memo.mask, transitions, self._liveness.after_choice(op, live))
        self.budget.spend((steps + sum(len(some.states) for some in branches.values())) * length)
        for fault in [branch for branch in branches if isinstance(branch, Fault)]:
            self.on_fault(fault, op, branches.pop(fault))
        return branches

    def _memo(self, op: Op) -> _Memo:
        if id(op) not in self._memos:
            reads_round = "round" in self.encoding.names_read(op)
            reads, writes = self.encoding.reads(op), self.encoding.writes(op)
            self._memos[id(op)] = _Memo(reads | writes, writes, reads_round, {})
        return self._memos[id(op)]

    def _joined(self, sets: Iterable[States | None]) -> States | None:
        found = [states for states in sets if states is not None]
        if len(found) < 2:
            return found[0] if found else None
        self.budget.spend(sum(len(states.states) for states in found) // 2)
        return found[0].joined(found[1:])
