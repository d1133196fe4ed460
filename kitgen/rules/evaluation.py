"""Works out expressions: every outcome of their dice, and how many ways give each."""

import operator
from collections.abc import Callable, Mapping
from math import lcm

from kitgen import limits
from kitgen.problems import KitError
from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.dice import Dice, Ways, dice_ways
from kitgen.rules.expressions import (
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
    parse,
)

# For each result, or fault's code: how many ways give it, and the dice of one of them.
Outcomes = dict[int | str, tuple[int, tuple[int, ...]]]
# Is told the steps that some work will take, and raises OutOfBudget if they are too many.
Charge = Callable[[int], None]

_PAIR_COST = 5
_MOST_PAIRS = 250_000
_UNREAD: Outcomes = {0: (1, ())}


class NotKnown(Exception):
    """The expression reads a name that has no value yet, or has too many outcomes to list."""


def known_value(formula: str, values: Mapping[str, int]) -> int | None:
    """None if the expression is at fault, which the checks report, or needs play."""
    if len(formula) < 7 and formula.isascii() and formula.isdigit():
        return int(formula)
    try:
        return constant(parse(formula), values)
    except (KitError, NotKnown, ArithmeticError):
        return None


def constant(tree: Node, values: Mapping[str, int]) -> int:
    """The one value of an expression. Raises as `ways` does, and NotKnown if it can vary."""
    result, *others = ways(tree, values)
    if others:
        raise NotKnown
    return result


def ways(tree: Node, values: Mapping[str, int | range]) -> Ways:
    """Raises NotKnown, ZeroDivisionError, or OverflowError past the limit on numbers."""
    try:
        found = outcomes_of(tree, values, Budget(_PAIR_COST * _MOST_PAIRS).afford)
    except OutOfBudget:
        raise NotKnown from None
    if "divide-by-zero" in found:
        raise ZeroDivisionError
    if "too-big" in found:
        raise OverflowError
    return {int(result): count for result, (count, _) in found.items()}


def outcomes_of(node: Node, values: Mapping[str, int | range], charge: Charge) -> Outcomes:
    """A name whose value is a range is taken as a die with those faces. Raises NotKnown."""
    match node:
        case Number(value):
            return {value: (1, ())}
        case Variable(name) if name in values:
            if isinstance(known := values[name], int):
                return {known: (1, ())}
            charge(_PAIR_COST * len(known))
            return dict.fromkeys(known, (1, ()))
        case Dice():
            return _rolled(node, charge)
        case Pool():
            return _pool(node, values, charge)
        case Within(operand, span, inside):
            found = outcomes_of(operand, values, charge)
            return _each(found, lambda value: (value in span) == inside, charge)
        case Unary("-", operand):
            return _each(outcomes_of(operand, values, charge), operator.neg, charge)
        case Unary(_, operand):
            return _each(outcomes_of(operand, values, charge), operator.not_, charge)
        case Call("abs", (operand,)):
            return _each(outcomes_of(operand, values, charge), abs, charge)
        case Call(name, (first, *others)):
            found = outcomes_of(first, values, charge)
            for other in others:
                found = _pairs(found, outcomes_of(other, values, charge), FUNCTIONS[name], charge)
            return found
        case Binary("and" | "or" as word, left, right):
            settles = int(word == "or")
            truths = _each(outcomes_of(left, values, charge), bool, charge)
            second = outcomes_of(right, values, charge) if 1 - settles in truths else _UNREAD
            return _pairs(truths, second, lambda _, b: b != 0, charge, settles)
        case Binary(symbol, left, right):
            found = outcomes_of(left, values, charge)
            return _pairs(found, outcomes_of(right, values, charge), OPERATORS[symbol], charge)
    raise NotKnown


def _rolled(dice: Dice, charge: Charge) -> Outcomes:
    if not dice.number:
        return _UNREAD
    charge(dice.work)
    return {total: (count, (total,)) for total, count in dice_ways(dice).items()}


def _pool(pool: Pool, values: Mapping[str, int | range], charge: Charge) -> Outcomes:
    """Each roll that it may come to, in proportion to the ways that give that roll."""
    cases: dict[Dice, int] = {}
    chosen = _pairs(
        outcomes_of(pool.number, values, charge),
        outcomes_of(pool.target, values, charge),
        lambda number, target: cases.setdefault(pool.dice_for(number, target), len(cases)),
        charge,
    )
    rolls: dict[int | str, Outcomes] = {at: _rolled(dice, charge) for dice, at in cases.items()}
    rolls |= {fault: {fault: (1, ())} for fault in chosen if isinstance(fault, str)}
    totals = {case: sum(count for count, _ in roll.values()) for case, roll in rolls.items()}
    common = lcm(*totals.values())
    found: Outcomes = {}
    for case, (ways_to_case, earlier) in chosen.items():
        share = ways_to_case * (common // totals[case])
        for result, (ways_to_result, own) in rolls[case].items():
            count, dice = found.get(result) or (0, earlier + own)
            found[result] = count + share * ways_to_result, dice
    return found


def fault_code(error: ArithmeticError) -> str:
    return "divide-by-zero" if isinstance(error, ZeroDivisionError) else "too-big"


def within_limit(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise OverflowError
    return number


def _each(operand: Outcomes, function: Callable[[int], int], charge: Charge) -> Outcomes:
    return _pairs(operand, _UNREAD, lambda value, _: function(value), charge)


def _pairs(
    left: Outcomes,
    right: Outcomes,
    function: Callable[[int, int], int],
    charge: Charge,
    settles: int | None = None,
) -> Outcomes:
    """The outcomes of a function of two. After a fault, or `settles`, the right is not read."""
    charge(_PAIR_COST * len(left) * len(right))
    all_ways = sum([count for count, _ in right.values()])
    found: Outcomes = {}
    for a, (ways_to_a, dice_of_a) in left.items():
        if isinstance(a, str) or a == settles:
            count, dice = found.get(a) or (0, dice_of_a)
            found[a] = count + ways_to_a * all_ways, dice
            continue
        for b, (ways_to_b, dice_of_b) in right.items():
            try:
                result = b if isinstance(b, str) else within_limit(int(function(a, b)))
            except ArithmeticError as error:
                result = fault_code(error)
            count, dice = found.get(result) or (0, dice_of_a + dice_of_b)
            found[result] = count + ways_to_a * ways_to_b, dice
    return found
