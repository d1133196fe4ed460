"""Conditions that read well in English, but mean something else."""

import re
from collections.abc import Iterator

from kitgen.problems import Problem
from kitgen.rules.expressions import COMPARISONS, Binary, Node, Number, Unary, Variable, nodes
from kitgen.scenario.model.values import Formula

_TRUE_OR_FALSE = re.compile(r"\b(true|false)\b", re.IGNORECASE)


def odd_conditions(tree: Node, formula: Formula) -> Iterator[Problem]:
    """At most one warning for an expression."""
    # `true` and `false` parse as numbers, and `a > 1 or true` is a way to switch a test off.
    is_plain_test = any(map(_is_comparison, nodes(tree))) and not _TRUE_OR_FALSE.search(formula)
    for node in nodes(tree):
        if message := _contradiction(node) or (_bare_number(node) if is_plain_test else ""):
            yield Problem("odd-condition", message, formula.at, "warning")
            return


def _bare_number(node: Node) -> str:
    """As in `round == 3 or 4` and `round == (3 or 4)`."""
    if not isinstance(node, Binary) or node.operator not in ("and", "or"):
        return ""
    if (number := _number_among(node.left, node.right)) is None:
        return ""
    return (
        f"The {number} stands alone, so it is always {'true' if number else 'false'}. "
        "Write each comparison in full, as in: round == 3 or round == 4."
    )


def _contradiction(node: Node) -> str:
    """As in `round == 3 and round == 4` and `round != 3 or round != 4`."""
    match node:
        case Binary(
            word,
            Binary(first, Variable(name), Number(a)),
            Binary(second, Variable(same), Number(b)),
        ) if name == same and first == second and a != b:
            reason = f"'{name}' can't be both {a} and {b}, so this is"
            if (word, first) == ("and", "=="):
                return f"{reason} never true. Did you mean 'or'?"
            if (word, first) == ("or", "!="):
                return f"{reason} always true. Did you mean 'and'?"
    return ""


def _is_comparison(node: Node) -> bool:
    return isinstance(node, Binary) and node.operator in COMPARISONS


def _number_among(*operands: Node) -> int | None:
    for operand in operands:
        match operand:
            case Number(value):
                return value
            case Unary("-", Number(value)):
                return -value
    return None
