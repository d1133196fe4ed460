"""Which rounds of a game with no last round play alike."""

from collections.abc import Iterator, Mapping
from math import lcm
from typing import NamedTuple

from kitgen import limits
from kitgen.rules.engine.budget import Budget
from kitgen.rules.engine.intervals import Interval, estimate
from kitgen.rules.engine.program import Ask, Assign, Op, Program, Roll
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.expressions import Binary, Call, Node, Number, Unary, Variable, nodes

_ROUND = Variable("round")


class Cycle(NamedTuple):
    """From the round `start` on, each round plays as the one `period` before it."""

    start: int
    period: int


def find_cycle(part: Slice, budget: Budget) -> Cycle | None:
    """None if the round's number never stops mattering, as when it is added to a var."""
    trees = list(_trees_that_read_round(part.program))
    cost = sum(len(list(nodes(tree))) ** 2 for tree in trees)
    for doublings in range(limits.NUMBER.bit_length() - 1):
        budget.spend(cost)
        ranges = {**part.bounds.ranges, "round": (2**doublings, limits.NUMBER)}
        if period := lcm(*(_period(estimate(tree, ranges).tree, ranges) for tree in trees)):
            return Cycle(2**doublings, period)
    return None


def _trees_that_read_round(program: Program) -> Iterator[Node]:
    for op in program.ops():
        for term in program.terms(op):
            if "round" in term.reads:
                ends = _telling_values(op, program)
                yield term.tree if ends is None else _held_between(term.tree, ends)


def _telling_values(op: Op, program: Program) -> Interval | None:
    """Past these ends, one value of the op's expression does the same as another."""
    if isinstance(op, Assign) and op.ends and not op.wraps:
        low, high = op.ends
        return (low - high, high - low) if op.relative else op.ends
    if isinstance(op, Ask):
        return -limits.NUMBER, op.high
    if isinstance(op, Roll) and op.name not in program.starts:
        table = program.tables[op.name]
        spans = [table.reroll, *(row.results for row in table.rows)]
        named = [end for span in spans for ends in span.ranges for end in ends if end is not None]
        return min(named, default=0) - 1, max(named, default=0) + 1
    return None


def _held_between(tree: Node, ends: Interval) -> Node:
    return Call("max", (Number(ends[0]), Call("min", (Number(ends[1]), tree))))


def _period(node: Node, ranges: Mapping[str, Interval]) -> int:
    """After how many rounds an expression's outcomes repeat; 0 if they may never."""
    known = estimate(node, ranges)
    if known.low == known.high and "divide-by-zero" not in known.faults:
        return 1
    match node:
        case Binary("%", left, Number(divisor)) if divisor and _is_polynomial(left):
            return abs(divisor)
        case Binary(_, left, right):
            return lcm(_period(left, ranges), _period(right, ranges))
        case Unary(_, operand):
            return _period(operand, ranges)
        case Call(_, arguments):
            return lcm(*(_period(argument, ranges) for argument in arguments))
    return int(node != _ROUND)


def _is_polynomial(node: Node) -> bool:
    match node:
        case Binary("+" | "-" | "*", left, right):
            return _is_polynomial(left) and _is_polynomial(right)
        case Unary("-", operand):
            return _is_polynomial(operand)
    return node == _ROUND or _ROUND not in nodes(node)
