"""What can be known of an expression from the lowest and highest value of each name in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from kitgen import limits
from kitgen.rules.dice import Dice
from kitgen.rules.expressions import (
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    Binary,
    Call,
    Left,
    Node,
    Number,
    Pool,
    Unary,
    Variable,
    Within,
    simplest,
)
from kitgen.rules.spans import lies_in

Interval = tuple[int, int]
ANY_NUMBER = (-limits.NUMBER, limits.NUMBER)


class Estimate(NamedTuple):
    """What is known of an expression: its lowest and highest value, and its possible faults."""

    tree: Node  # The expression, with each part that is sure of its value made a number.
    low: int
    high: int
    faults: frozenset[str] = frozenset()  # The codes of those that can't be ruled out.
    rolls: bool = False

    @property
    def ends(self) -> Interval:
        return self.low, self.high

    @property
    def truth(self) -> bool | None:
        """None if it may be either."""
        if self.low > 0 or self.high < 0:
            return True
        return False if self.low == self.high else None


def estimate(node: Node, ranges: Mapping[str, Interval]) -> Estimate:
    match node:
        case Number(value):
            return Estimate(node, value, value)
        case Variable(name):
            return _made_of(node, ranges.get(name, ANY_NUMBER))
        case Dice():
            return Estimate(node, *node.ends, rolls=True)
        case Pool():
            return _pool(node, estimate(node.number, ranges), estimate(node.target, ranges))
        case Within(operand, span, inside):
            inner = estimate(operand, ranges)
            held = lies_in(inner.ends, span)
            ends = _as_number(None if held is None else held == inside)
            return _made_of(Within(inner.tree, span, inside), ends, inner)
        case Left():
            return Estimate(node, 0, limits.NUMBER)
        case Unary(symbol, operand):
            inner = estimate(operand, ranges)
            negated = None if inner.truth is None else not inner.truth
            ends = (-inner.high, -inner.low) if symbol == "-" else _as_number(negated)
            return _made_of(Unary(symbol, inner.tree), ends, inner)
        case Call(name, arguments):
            parts = [estimate(argument, ranges) for argument in arguments]
            tree = Call(name, tuple(part.tree for part in parts))
            return _made_of(tree, _call_ends(name, parts), *parts)
    return _binary(node.operator, estimate(node.left, ranges), estimate(node.right, ranges))


def _pool(pool: Pool, number: Estimate, target: Estimate) -> Estimate:
    # The fewest and most hits come with a target at an end of its range, or of the die's.
    targets = {*target.ends, *clipped((1, pool.dice.sides), target.ends)}
    fewest, most = clipped(number.ends, (0, limits.DICE))
    low = min(pool.shape(fewest, each).ends[0] for each in targets)
    high = max(pool.shape(most, each).ends[1] for each in targets)
    too_many = pool.shape(number.high).broken_limit
    roll = Estimate(pool, low, high, frozenset(["too-big"] if too_many else []), rolls=True)
    tree = simplest(replace(pool, number=number.tree, target=target.tree))
    return _made_of(tree, roll.ends, number, target, roll)


def _binary(symbol: str, left: Estimate, right: Estimate) -> Estimate:
    tree = Binary(symbol, left.tree, right.tree)
    if symbol in ("and", "or"):
        settles = symbol == "or"
        if left.truth == settles:
            return _made_of(Binary(symbol, left.tree, Number(0)), _as_number(settles), left)
        known = right.truth == settles or left.truth is not None
        return _made_of(tree, _as_number(right.truth if known else None), left, right)
    if symbol in COMPARISONS:
        low, high = left.low - right.high, left.high - right.low
        answers = [COMPARISONS[symbol](gap, 0) for gap in (low, high, max(low, min(high, 0)))]
        return _made_of(tree, (int(all(answers)), int(any(answers))), left, right)
    if symbol in ("/", "%") and right.truth is not True:
        right = right._replace(faults=right.faults | {"divide-by-zero"})
    return _made_of(tree, _arithmetic_ends(symbol, left, right), left, right)


def _arithmetic_ends(symbol: str, left: Estimate, right: Estimate) -> Interval:
    if symbol == "%" and (left.low, right.low) != (left.high, right.high):
        return min(0, right.low + 1), max(0, right.high - 1)
    operands = [right.low, right.high]
    if symbol in ("/", "%"):
        operands = [b for b in (*operands, -1, 1) if b and right.low <= b <= right.high]
    corners = [OPERATORS[symbol](a, b) for a in (left.low, left.high) for b in operands]
    return min(corners, default=0), max(corners, default=0)


def _call_ends(name: str, parts: list[Estimate]) -> Interval:
    if name == "abs":
        low, high = parts[0].low, parts[0].high
        return max(0, low, -high), max(high, -low)
    function = FUNCTIONS[name]
    return function(*(part.low for part in parts)), function(*(part.high for part in parts))


def _as_number(truth: bool | None) -> Interval:
    return (0, 1) if truth is None else (int(truth), int(truth))


def _made_of(tree: Node, ends: Interval, *parts: Estimate) -> Estimate:
    low, high = clipped(ends)
    faults = frozenset(() if (low, high) == ends else ("too-big",))
    rolls = False
    for part in parts:
        faults |= part.faults
        rolls |= part.rolls
    sure = low == high and not faults and not rolls
    return Estimate(Number(low) if sure else tree, low, high, faults, rolls)


def clipped(ends: Interval, within: Interval = ANY_NUMBER) -> Interval:
    low, high = within
    return max(low, min(high, ends[0])), max(low, min(high, ends[1]))
