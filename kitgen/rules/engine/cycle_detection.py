"""Which rounds of a game with no last round play alike, and which values of its counters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import lcm
from typing import NamedTuple

from kitgen import limits
from kitgen.rules.budget import Budget
from kitgen.rules.engine.compiled_expressions import Expression
from kitgen.rules.engine.program import Op
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.expressions import (
    Binary,
    Call,
    Node,
    Number,
    Pool,
    Unary,
    Variable,
    children,
    nodes,
)
from kitgen.rules.intervals import Interval, estimate
from kitgen.rules.steps.ask import AskOp
from kitgen.rules.steps.assign import AssignOp
from kitgen.rules.steps.roll import RollOp


class Cycle(NamedTuple):
    """From `start` on, each value plays as the one `period` before it. Below 0, it counts down."""

    start: int
    period: int

    def earliest(self, value: int) -> int:
        """The first value that plays as this one does."""
        past = value - self.start
        return self.start + past % self.period if past * self.period > 0 else value


def cycles_of_counters(part: Slice, budget: Budget) -> dict[str, Cycle]:
    """For each var that only counts up or only down, until it is set afresh."""
    ops = list(part.program.ops())
    amounts: dict[str, list[Interval]] = {}
    for op in ops:
        if isinstance(op, AssignOp) and not op.ends:
            added = op.added(part.bounds)
            amounts.setdefault(op.name, []).append(added.ends if added else (0, 0))
    cycles = {}
    for name, ends in amounts.items():
        budget.spend(len(ops))
        rises, falls = any(high > 0 for _, high in ends), any(low < 0 for low, _ in ends)
        trees = list(_trees_that_read(name, ops, part, {}))
        if not (rises and falls) and (cycle := _cycle(name, trees, part, budget, falls=falls)):
            cycles[name] = cycle
    return cycles


def cycle_of_rounds(part: Slice, counters: Mapping[str, Cycle], budget: Budget) -> Cycle | None:
    """None if the round's number never stops mattering, as when it is added to a var."""
    trees = list(_trees_that_read("round", part.program.ops(), part, counters))
    return _cycle("round", trees, part, budget, falls=False)


def _cycle(
    name: str, trees: Sequence[Node], part: Slice, budget: Budget, *, falls: bool
) -> Cycle | None:
    low, high = part.bounds.ranges[name]
    cost = sum(len(list(nodes(tree))) ** 2 for tree in trees)
    for doublings in range(limits.NUMBER.bit_length() - 1):
        start = min(high, 0) - 2**doublings if falls else max(low, 0) + 2**doublings
        if not low <= start <= high:
            break
        budget.spend(cost)
        ranges = {**part.bounds.ranges, name: (low, start) if falls else (start, high)}
        periods = (_period(estimate(tree, ranges).tree, Variable(name), ranges) for tree in trees)
        outgrows = (_may_outgrow(node, name, ranges) for tree in trees for node in nodes(tree))
        if (period := lcm(*periods)) and not any(outgrows):
            return Cycle(start, -period if falls else period)
    return None


def _may_outgrow(node: Node, counter: str, ranges: Mapping[str, Interval]) -> bool:
    """Whether it is a pool that the counter may take past its limit, but has not yet."""
    if not isinstance(node, Pool) or Variable(counter) not in nodes(node.number):
        return False
    fewest, most = estimate(node.number, ranges).ends
    return fewest <= node.most < most


def _trees_that_read(
    name: str, ops: Iterable[Op], part: Slice, counters: Mapping[str, Cycle]
) -> Iterator[Node]:
    """A counter's own count is not a reading of it."""
    for op in ops:
        if isinstance(op, AssignOp) and op.name == name and (added := op.added(part.bounds)):
            yield added.tree
            continue
        for expression in op.expressions(part.program):
            if name in expression.reads:
                ends = _distinct_values(op, part, counters)
                yield expression.tree if ends is None else _held_between(expression.tree, ends)
        if isinstance(op, AskOp) and isinstance(op.assume, Expression) and name in op.assume.reads:
            yield _held_between(op.assume.tree, (op.low, op.high))
        elif name in op.reads(part.program):
            yield Variable(name)


def _distinct_values(op: Op, part: Slice, counters: Mapping[str, Cycle]) -> Interval | None:
    """Past these ends, one value of the op's expression does the same as another."""
    if isinstance(op, AssignOp) and op.ends and not op.wraps:
        low, high = op.ends
        return (low - high, high - low) if op.relative else op.ends
    if isinstance(op, AssignOp) and op.name in counters and not op.relative:
        start, period = counters[op.name]
        return (-limits.NUMBER, start) if period == 1 else None
    if isinstance(op, AskOp):
        return -limits.NUMBER, op.high
    if isinstance(op, RollOp) and op.table not in part.program.starts:
        covered = part.program.tables[op.enters].covered
        named = [end for ends in covered.ranges for end in ends if end is not None]
        return min(named, default=0) - 1, max(named, default=0) + 1
    return None


def _held_between(tree: Node, ends: Interval) -> Node:
    return Call("max", (Number(ends[0]), Call("min", (Number(ends[1]), tree))))


def _period(node: Node, counter: Variable, ranges: Mapping[str, Interval]) -> int:
    """After how many of the counter's values an expression's outcomes repeat; 0 if maybe never."""
    known = estimate(node, ranges)
    if known.low == known.high and "divide-by-zero" not in known.faults:
        return 1
    match node:
        case Binary("%", left, Number(divisor)) if divisor and _is_polynomial(left, counter):
            return abs(divisor) if counter in nodes(left) else 1
        case Binary("%", Binary("/", left, Number(first)), Number(second)) if (
            first and second and _is_polynomial(left, counter)
        ):
            return abs(first * second)
    if node == counter:
        return 0
    return lcm(*(_period(child, counter, ranges) for child in children(node)))


def _is_polynomial(node: Node, counter: Variable) -> bool:
    match node:
        case Binary("+" | "-" | "*", left, right):
            return _is_polynomial(left, counter) and _is_polynomial(right, counter)
        case Unary("-", operand):
            return _is_polynomial(operand, counter)
    return node == counter or counter not in nodes(node)
