"""Simplifies an expression by what is known before play, so that players read only the rest."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial, reduce

from kitgen.frozen import frozen_value
from kitgen.rules.expressions import (
    COMPARISONS,
    FUNCTIONS,
    MIRRORED,
    OPERATORS,
    Binary,
    Call,
    Node,
    Number,
    Pool,
    Unary,
    Variable,
    Within,
    simplest,
)
from kitgen.rules.intervals import ANY_NUMBER, Interval, estimate
from kitgen.rules.spans import lies_in
from kitgen.scenario.model.values import Span

ZERO = Number(0)
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@frozen_value
class ConstantFolder:
    """Simplifies trees. What it returns has no `not`, and a compared number is on the right."""

    constants: Mapping[str, int]
    ends: Mapping[str, Interval]  # The least and most that some other names can be.

    def value(self, node: Node) -> Node:
        match node:
            case Variable(name) if name in self.constants:
                return Number(self.constants[name])
            case Pool(_, number, _, target):
                pool = replace(node, number=self.value(number), target=self.value(target))
                return ZERO if self.bounds(pool.number)[1] < 1 else simplest(pool)
            case Within(operand, span, inside):
                truth = self._within(self.value(operand), span)
                return truth if inside else negated(truth)
            case Unary("not", operand):
                return negated(self.truth(operand))
            case Unary(_, operand):
                return _arithmetic("-", ZERO, self.value(operand))
            case Binary("and" | "or" as operator, left, right):
                return _logic(operator, self.truth(left), self.truth(right))
            case Binary(operator, left, right) if operator in COMPARISONS:
                return self._comparison(operator, self.value(left), self.value(right))
            case Binary(operator, left, right):
                return _arithmetic(operator, self.value(left), self.value(right))
            case Call(function, arguments):
                return _call(function, tuple(map(self.value, arguments)))
        return node

    def truth(self, node: Node) -> Node:
        """1, 0, a comparison, or comparisons joined by `and` and `or`."""
        return self._comparison("!=", self.value(node), ZERO)

    def bounds(self, node: Node) -> Interval:
        known = estimate(node, self.ends)
        return ANY_NUMBER if "divide-by-zero" in known.faults else known.ends

    def _within(self, operand: Node, span: Span) -> Node:
        """As comparisons, where those would read as well and roll no more dice."""
        least, most = self.bounds(operand)
        if (held := lies_in((least, most), span)) is not None:
            return Number(int(held))
        if most - least == 1:
            return self._comparison("==", operand, Number(least if least in span else most))
        is_round = operand == Variable("round")
        if len(span.ranges) > 1 and not is_round:
            return Within(operand, span)
        truth: Node = ZERO
        for low, high in span.ranges:
            limits = [("==", low)] if low == high else [(">=", low), ("<=", high)]
            tests = [
                self._comparison(sign, operand, Number(n)) for sign, n in limits if n is not None
            ]
            if len(tests) > 1 and not is_round:
                return Within(operand, span)
            truth = _logic("or", truth, reduce(partial(_logic, "and"), tests))
        return truth

    def _comparison(self, operator: str, left: Node, right: Node) -> Node:
        if isinstance(left, Number) and not isinstance(right, Number):
            operator, left, right = MIRRORED[operator], right, left
        least, most = self.bounds(Binary(operator, left, right))
        if least == most:
            return Number(least)
        if is_statement(left) and isinstance(right, Number):
            return left if COMPARISONS[operator](1, right.value) else negated(left)
        return Binary(operator, left, right)


def is_statement(node: Node) -> bool:
    joins = (*COMPARISONS, "and", "or")
    return isinstance(node, Within) or (isinstance(node, Binary) and node.operator in joins)


def negated(truth: Node) -> Node:
    match truth:
        case Binary("and" | "or" as operator, left, right):
            return Binary("or" if operator == "and" else "and", negated(left), negated(right))
        case Binary(operator, left, right):
            return Binary(OPPOSITE[operator], left, right)
        case Within(operand, span, inside):
            return Within(operand, span, not inside)
    return Number(int(truth == ZERO))


def operands(node: Node, operator: str) -> list[Node]:
    """The parts of `a and b and c`, or of `a or b or c`."""
    if isinstance(node, Binary) and node.operator == operator:
        return operands(node.left, operator) + operands(node.right, operator)
    return [node]


def _logic(operator: str, left: Node, right: Node) -> Node:
    for known, other in ((left, right), (right, left)):
        if isinstance(known, Number):
            return other if bool(known.value) == (operator == "and") else known
    return Binary(operator, left, right)


def _arithmetic(operator: str, left: Node, right: Node) -> Node:
    match operator, left, right:
        case "/" | "%", _, Number(0):
            pass
        case _, Number(first), Number(second):
            return Number(OPERATORS[operator](first, second))
        case ("*", Number(0), _) | ("*", _, Number(0)):
            return ZERO
        case ("+" | "-", _, Number(0)) | ("*" | "/", _, Number(1)):
            return left
        case ("+", Number(0), _) | ("*", Number(1), _):
            return right
        case "+" | "-", _, Number(second) if second < 0:
            return Binary("-" if operator == "+" else "+", left, Number(-second))
    return Binary(operator, left, right)


def _call(function: str, arguments: tuple[Node, ...]) -> Node:
    known = [argument.value for argument in arguments if isinstance(argument, Number)]
    others: tuple[Node, ...] = tuple(
        argument for argument in arguments if not isinstance(argument, Number)
    )
    if known:
        others += (Number(FUNCTIONS[function](*known)),)
    if len(others) == 1 and (known or function != "abs"):
        return others[0]
    return Call(function, others)
