"""A state of play as one whole number, with a field of bits for each name."""

from typing import NamedTuple

from kitgen.rules.engine.program import Block, Op
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.steps.end import StopOp
from kitgen.rules.steps.note import HappenOp

# A bit that no state sets. It is live wherever something that is watched may yet happen.
GOAL = 1
_EVERYTHING = -1
# Python hashes a number by folding it to 61 bits. Fields are padded so that their low bits, which
# are those that vary, don't fold onto one another; if they do, a set of states slows to a crawl.
_HASH_BITS, _BUSY_BITS = 61, 11


class BitField(NamedTuple):
    """The bits of a state that hold one name's value, less its lowest."""

    shift: int
    mask: int
    low: int

    def read(self, state: int) -> int:
        return ((state & self.mask) >> self.shift) + self.low

    def change(self, state: int, value: int) -> int:
        """What to add to a state to give this field a value."""
        return ((value - self.low) << self.shift) - (state & self.mask)


class StateEncoding:
    def __init__(self, part: Slice) -> None:
        program = part.program
        ranges = {name: part.bounds.ranges[name] for name in program.starts}
        for deck in program.decks.values():
            ranges |= deck.ranges
        self.fields: dict[str, BitField] = {}
        self.bits = in_hash = GOAL.bit_length()
        for name, (low, high) in ranges.items():
            width = (high - low).bit_length()
            self.bits += (in_hash - self.bits) % _HASH_BITS
            in_hash += min(width, _BUSY_BITS)
            self.fields[name] = BitField(self.bits, ((1 << width) - 1) << self.bits, low)
            self.bits += width
        self.start = sum(self.fields[name].change(0, at) for name, at in program.starts.items())
        self._program = program
        self._masks: dict[tuple[str, ...], int] = {}
        # The bits that are read wherever play stops.
        self.at_stop = GOAL | self._mask(part.scores) if part.scores else 0
        self.at_any_stop = GOAL | self.at_stop  # For when it also matters which games go on.

    def names_read(self, op: Op) -> tuple[str, ...]:
        expressions = op.expressions(self._program)
        return op.reads(self._program) + tuple(name for one in expressions for name in one.reads)

    def reads(self, op: Op) -> int:
        """The bits on which an op's own outcome depends."""
        return self._mask(self.names_read(op))

    def writes(self, op: Op) -> int:
        """The bits that an op may change. Unless it also reads them, it writes them afresh."""
        return self._mask(op.writes(self._program))

    def _mask(self, names: tuple[str, ...]) -> int:
        if names not in self._masks:
            self._masks[names] = sum(self.fields[name].mask for name in self.fields.keys() & names)
        return self._masks[names]


class Liveness:
    """Which bits may be read again. Zeroing the others lets more states merge."""

    def __init__(self, part: Slice, encoding: StateEncoding) -> None:
        self._program = part.program
        self._encoding = encoding
        # By identity, since equal ops are slow to compare. The slice keeps them all alive.
        self._effects: dict[int, tuple[int, int]] = {}
        self._afters: dict[tuple[int, int], list[int]] = {}

    def before(self, block: Block, live: int) -> int:
        for op in reversed(block):
            reads, writes = self._effect(op)
            live = reads | (live & ~writes)
        return live

    def after_each(self, block: Block, live: int) -> list[int]:
        if (id(block), live) not in self._afters:
            afters = [live]
            for op in reversed(block[1:]):
                afters.append(self.before((op,), afters[-1]))
            self._afters[id(block), live] = afters[::-1]
        return self._afters[id(block), live]

    def after_choice(self, op: Op, live: int) -> int:
        """What is live once an op has chosen its branch, and before the branch runs."""
        for block in op.branches(self._program):
            live |= self.before(block, 0)
        return live

    def _effect(self, op: Op) -> tuple[int, int]:
        if id(op) not in self._effects:
            self._effects[id(op)] = self._work_out(op)
        return self._effects[id(op)]

    def _work_out(self, op: Op) -> tuple[int, int]:
        if isinstance(op, StopOp):
            return self._encoding.at_stop, _EVERYTHING
        if isinstance(op, HappenOp):
            return GOAL, 0
        branches = op.branches(self._program)
        passes = 0 if branches and op.always_branches(self._program) else _EVERYTHING
        reads = 0
        for block in branches:
            reads |= self.before(block, 0)
            passes |= self.before(block, _EVERYTHING)
        writes = self._encoding.writes(op)
        return self._encoding.reads(op) | (reads & ~writes), writes | ~passes
