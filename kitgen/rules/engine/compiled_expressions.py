"""Expressions in play: their value in one game, and all their outcomes at once."""

from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property, lru_cache
from itertools import accumulate

from kitgen.frozen import frozen_value
from kitgen.rules.budget import Budget
from kitgen.rules.dice import Dice, Ways, dice_ways
from kitgen.rules.evaluation import Outcomes, fault_code, outcomes_of, within_limit
from kitgen.rules.expressions import (
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    Binary,
    Call,
    Node,
    Number,
    Pool,
    Unary,
    Variable,
    Within,
    nodes,
)
from kitgen.scenario.model.values import Formula

Values = Mapping[str, int]
Evaluator = Callable[[Values, Callable[[Dice], int]], int]

_UNWRITTEN = Formula()  # The source of an expression that the compiler makes up.


@frozen_value
class Expression:
    """An expression whose names are all part of the state of play, or `round`."""

    key: str  # Equal for equal trees, and quick to compare however deep they are.
    tree: Node = field(compare=False, repr=False)
    source: Formula = field(compare=False)
    reads: tuple[str, ...] = field(compare=False)
    size: int = field(compare=False)
    constant: tuple[int] | None = field(compare=False)  # Its one result, if it is a plain number.

    @cached_property
    def evaluate(self) -> Evaluator:
        """Takes the state and a way to roll dice. Raises ZeroDivisionError or OverflowError."""
        return _evaluator(self.tree)

    def outcomes(self, values: Values, budget: Budget) -> Outcomes:
        budget.spend(self.size)
        if "[" in self.key:
            return outcomes_of(self.tree, values, budget.spend)
        try:
            return {self.evaluate(values, _no_dice): (1, ())}
        except ArithmeticError as error:
            return {fault_code(error): (1, ())}


class Distribution:
    """Whole numbers, each with a weight."""

    def __init__(self, ways: Ways) -> None:
        self.ways = ways
        self._values, total = list(ways), sum(ways.values())
        self._chances = [so_far / total for so_far in accumulate(ways.values())]

    def at(self, luck: float) -> int:
        """The number that a random fraction, from 0 up to 1, picks."""
        return self._values[bisect(self._chances, luck)]


@lru_cache(maxsize=1024)
def distribution_of(dice: Dice) -> Distribution:
    return Distribution(dice_ways(dice))


def make_expression(tree: Node, source: Formula = _UNWRITTEN) -> Expression:
    parts = list(nodes(tree))
    reads = tuple(dict.fromkeys(part.name for part in parts if isinstance(part, Variable)))
    constant = (tree.value,) if isinstance(tree, Number) else None
    return Expression(" ".join(map(_token, parts)), tree, source, reads, len(parts), constant)


def _token(node: Node) -> str:
    match node:
        case Number(value):
            return str(value)
        case Variable(name):
            return name
        case Dice():
            return f"[{node}]"
        case Pool(dice, _, comparison):
            return f"[{dice}{comparison}]/2"
        case Within(_, span, inside):
            return f"{inside}{span.ranges}/1"
        case Unary(symbol):
            return f"{symbol}/1"
        case Call(function, arguments):
            return f"{function}/{len(arguments)}"
    assert isinstance(node, Binary)
    return node.operator


def _no_dice(dice: Dice) -> int:
    raise AssertionError(dice)


def _pool_evaluator(pool: Pool) -> Evaluator:
    number, target = _evaluator(pool.number), _evaluator(pool.target)

    def evaluate(values: Values, roll: Callable[[Dice], int]) -> int:
        dice = pool.dice_for(number(values, roll), target(values, roll))
        return roll(dice) if dice.number else 0

    return evaluate


def _evaluator(node: Node) -> Evaluator:
    match node:
        case Number(value):
            return lambda values, roll: value
        case Variable(name):
            return lambda values, roll: values[name]
        case Dice():
            return lambda values, roll: roll(node)
        case Pool():
            return _pool_evaluator(node)
        case Within(operand, span, inside):
            tested = _evaluator(operand)
            return lambda values, roll: int((tested(values, roll) in span) == inside)
        case Unary(symbol, operand):
            inner = _evaluator(operand)
            if symbol == "-":
                return lambda values, roll: -inner(values, roll)
            return lambda values, roll: int(not inner(values, roll))
        case Call(name, arguments):
            function, each = FUNCTIONS[name], [_evaluator(argument) for argument in arguments]
            return lambda values, roll: function(*[one(values, roll) for one in each])
    assert isinstance(node, Binary)
    left, right = _evaluator(node.left), _evaluator(node.right)
    if node.operator == "and":
        return lambda values, roll: 1 if left(values, roll) and right(values, roll) else 0
    if node.operator == "or":
        return lambda values, roll: 1 if left(values, roll) or right(values, roll) else 0
    apply = OPERATORS[node.operator]
    if node.operator in COMPARISONS:
        return lambda values, roll: 1 if apply(left(values, roll), right(values, roll)) else 0
    return lambda values, roll: within_limit(apply(left(values, roll), right(values, roll)))
