"""What can be known of a program without playing it. Every answer errs towards "it may"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from kitgen.rules.engine.compiled_expressions import Expression, make_expression
from kitgen.rules.engine.program import Block, Op, Program
from kitgen.rules.intervals import ANY_NUMBER, Estimate, Interval, clipped, estimate
from kitgen.rules.steps.note import HappenOp

# Each pass leaves ranges that are true, so stopping early only leaves them wide.
_MOST_PASSES = 5


class Bounds:
    """The lowest and highest value of each name, and what follows from them."""

    def __init__(self, program: Program, ranges: Mapping[str, Interval]) -> None:
        self.program = program
        self.ranges = ranges
        self._estimates: dict[str, Estimate] = {}
        self._simplified: dict[int, tuple[Expression, Expression]] = {}
        self._ending: dict[str, bool] = {}

    @property
    def rounds(self) -> int:
        return self.ranges["round"][1]

    def in_rounds(self, first: int, last: int) -> "Bounds":
        return Bounds(self.program, {**self.ranges, "round": (first, last)})

    def of(self, expression: Expression) -> Estimate:
        if expression.key not in self._estimates:
            self._estimates[expression.key] = estimate(expression.tree, self.ranges)
        return self._estimates[expression.key]

    def simplified(self, expression: Expression) -> Expression:
        if id(expression) not in self._simplified:
            simpler = make_expression(self.of(expression).tree, expression.source)
            self._simplified[id(expression)] = expression, simpler  # So its id stays its own.
        return self._simplified[id(expression)][1]

    def runs(self, *blocks: tuple[Block, int]) -> Iterator[tuple[Op, int]]:
        """Each op that may run, and how often at most, if each block runs so many times."""
        entered: Counter[str] = Counter()
        for block, times in blocks:
            yield from self._runs(block, times, entered)
        for name in reversed(list(self.program.blocks)):
            for block in self.program.blocks[name] if entered[name] else ():
                yield from self._runs(block, entered[name], entered)

    def all_runs(self) -> Iterator[tuple[Op, int]]:
        program = self.program
        return self.runs((program.setup, 1), (program.round, self.rounds), (program.finale, 1))

    def _runs(self, block: Block, times: int, entered: Counter[str]) -> Iterator[tuple[Op, int]]:
        for op in block if times > 0 else ():
            yield op, times
            for nested, each in op.nested_runs(self):
                yield from self._runs(nested, times * each, entered)
            if op.enters:
                entered[op.enters] += times

    @cached_property
    def reach(self) -> dict[str, Interval]:
        """How far the ops could take each name. Below 0, a deck could be overdrawn."""
        return RangeFinder(self).ranges()

    def may_happen(self, *blocks: Block) -> set[str]:
        runs = self.runs(*((block, 1) for block in blocks))
        return {op.name for op, _ in runs if isinstance(op, HappenOp)}

    def always_ends(self, block: Block) -> bool:
        return any(op.always_ends(self) for op in block)

    def all_end(self, name: str) -> bool:
        """Whether each block of a routine, deck or table is sure to end the game."""
        if name not in self._ending:
            self._ending[name] = all(map(self.always_ends, self.program.blocks[name]))
        return self._ending[name]


def find_bounds(program: Program, rounds: int) -> Bounds:
    """Bounds that hold for so many rounds, whatever the answers, even if no ending stops play."""
    fixed = {"round": (0, rounds), **_deck_ranges(program)}
    bounds = Bounds(program, dict.fromkeys(program.starts, ANY_NUMBER) | fixed)
    for _ in range(_MOST_PASSES):
        ranges = RangeFinder(bounds).ranges() | fixed
        if ranges == bounds.ranges:
            break
        bounds = Bounds(program, ranges)
    return bounds


def _deck_ranges(program: Program) -> dict[str, Interval]:
    written = set[str]().union(*(op.writes(program) for op in program.ops()))
    ranges: dict[str, Interval] = {}
    for deck in program.decks.values():
        ranges |= deck.ranges
        ranges |= {
            name: (deck.starts[name],) * 2 for name in deck.aside_counts if name not in written
        }
    return ranges


class RangeFinder:
    """One pass to narrow some bounds.

    Each name lies between the values that it is set to, give or take all that is added.
    """

    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        self._values = defaultdict(list, {name: [at] for name, at in bounds.program.starts.items()})
        self._falls: Counter[str] = Counter()
        self._rises: Counter[str] = Counter()

    def set(self, name: str, ends: Interval) -> None:
        self._values[name] += ends

    def add(self, name: str, ends: Interval, times: int) -> None:
        self._falls[name] += times * min(0, ends[0])
        self._rises[name] += times * max(0, ends[1])

    def ranges(self) -> dict[str, Interval]:
        for op, times in self.bounds.all_runs():
            op.widen(self, times)
        values, falls, rises = self._values, self._falls, self._rises
        return {
            name: clipped((min(values[name]) + falls[name], max(values[name]) + rises[name]))
            for name in self.bounds.program.starts
        }
