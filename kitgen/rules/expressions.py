"""Expressions: from their source to a tree."""

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import field, replace
from functools import lru_cache
from typing import NamedTuple

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.rules.dice import Dice
from kitgen.scenario import number_parsing
from kitgen.scenario.model.values import Span, Text
from kitgen.scenario.percentile import with_hundred


@frozen_value
class Number:
    """A whole number."""

    value: int


@frozen_value
class Variable:
    """A name, `round`, `rounds` or `dial.effect`. `offset` is its place in the source."""

    name: str
    offset: int = field(default=0, compare=False)


@frozen_value
class Pool:
    """Dice of which something is worked out first: how many there are, or what makes a hit."""

    dice: Dice  # All else about them.
    number: "Node"
    comparison: str = ""  # With one, the dice that so compare with `target` are counted.
    target: "Node" = Number(0)

    def shape(self, number: int, target: int = 1) -> Dice:
        """The dice that it comes to, however many."""
        hits = span_of(self.comparison, target) if self.comparison else self.dice.hits
        return self.dice._replace(number=max(0, number), hits=hits)

    def dice_for(self, number: int, target: int) -> Dice:
        """As `shape`, but raises OverflowError if they are too many."""
        if (dice := self.shape(number, target)).broken_limit:
            raise OverflowError
        return dice

    @property
    def most(self) -> int:
        """How many dice the limits allow it."""
        return sum(not self.shape(number + 1).broken_limit for number in range(limits.DICE))


@frozen_value
class Within:
    """Whether a value is in a span; or, if not `inside`, out of it."""

    operand: "Node"
    span: Span
    inside: bool = True


@frozen_value
class Left:
    """How many cards are left in a deck; with `card`, how many of that one."""

    deck: str
    card: str = ""
    offset: int = field(default=0, compare=False)

    @property
    def name(self) -> str:
        return f"{self.deck}.{self.card}" if self.card else self.deck


@frozen_value
class Unary:
    """An operator with one operand."""

    operator: str  # "-" or "not"
    operand: "Node"


@frozen_value
class Binary:
    """An operator with two operands."""

    operator: str  # "and", "or", or a key of OPERATORS
    left: "Node"
    right: "Node"


@frozen_value
class Call:
    """A function, with its arguments."""

    function: str  # a key of FUNCTIONS
    arguments: "tuple[Node, ...]"


Node = Number | Variable | Dice | Pool | Within | Left | Unary | Binary | Call

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: dict[str, Callable[[int, int], int]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
}

ONE_ROLL = (
    "To test one roll against a span, write it once, as in '2d6 in 6-8' or 'd6 in [1, 6]'. "
    "For more than that, roll into a var first, as in 'set: {rolled: 2d6}', and test the var."
)

_HOW_TO_COUNT = (
    "count() takes dice and one comparison, as in count(5d6 >= 5). "
    "Put any bonus on the other side: count(5d6 >= 5 - bonus)."
)
_NO_D66 = "d66 is a tens die and a units die, so it can't be kept, exploded, counted or multiplied."

_NOT, _COMPARE, _NEGATE = 3, 4, 7
_TIGHTNESS = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6} | dict.fromkeys(
    [*COMPARISONS, "in"], _COMPARE
)
# Trees are walked by recursion, and each operator in a row adds a level.
_MOST_OPERATORS = 200
# The `!` of exploding dice is part of their token, unless it starts `!=`.
_TOKEN = re.compile(
    r"[0-9]*[dD][0-9]+!(?!=[^=])[A-Za-z0-9]*|[A-Za-z0-9_.]+|[=!<>]=|&&|\|\||=[<>]|<>|\S"
)
_NAME = re.compile(r"[A-Za-z_]\w*(\.\w+){0,2}", re.ASCII)
_DICE = re.compile(r"([0-9]*)d([0-9]+)(!?)(?:k([hl])([0-9]+))?", re.IGNORECASE)
# These few are wanted seldom, and so are compiled only if they are used.
_ALMOST_DICE = r"(?i)[0-9]+d[0-9]+\S+|d[0-9]+[!k]\S*"
_KEPT = r"(\w{1,9})(k[hl][0-9]{1,3})$"
_END = r"-?[0-9]+"
_STRETCH = rf"{_END}(?:\s*(?:-|to\b)\s*{_END}|\s*\+|\s+or\s+(?:more|less)\b)?"
_SPAN = rf"(?:{_STRETCH}|\[\s*{_STRETCH}(?:\s*,\s*{_STRETCH})*\s*\])"
_TYPOGRAPHY = str.maketrans("–−×", "--*")
_MEANT = {
    "=": "==",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "is": "==",
    "&": "and",
    "&&": "and",
    "|": "or",
    "||": "or",
    "!": "not",
    "x": "*",
    "÷": "/",
    "AND": "and",
    "OR": "or",
}


def parse(formula: str) -> Node:
    """An expression's tree. Raises KitError."""
    try:
        return _parse(str(formula))
    except _ParseError as fault:
        code, message, offset = fault.args
        raise KitError(Problem(code, message, place_in(formula, offset))) from None


def place_in(formula: str, offset: int) -> Location:
    """The place in the file of one character of an expression."""
    at = formula.at if isinstance(formula, Text) else Location("")
    return at._replace(column=at.column + offset) if at.column else at


def children(node: Node) -> tuple[Node, ...]:
    """What is directly beneath a node, from left to right."""
    match node:
        case Binary(_, left, right) | Pool(_, left, _, right):
            return left, right
        case Unary(_, operand) | Within(operand):
            return (operand,)
        case Call(_, arguments):
            return arguments
    return ()


def nodes(tree: Node) -> Iterator[Node]:
    """The tree and all that is in it, from left to right."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)[::-1]


def mentions(formula: str) -> list[Variable | Left]:
    """The names, decks and cards that an expression reads; none if it doesn't parse."""
    try:
        return [node for node in nodes(parse(formula)) if isinstance(node, Variable | Left)]
    except KitError:
        return []


def names_read(formula: str) -> list[str]:
    return [node.name for node in mentions(formula)]


def has_dice(node: Node) -> bool:
    return any(isinstance(part, Dice | Pool) for part in nodes(node))


def span_of(comparison: str, target: int) -> Span:
    """The numbers that so compare with the target."""
    below, above = (None, target - 1), (target + 1, None)
    ranges: dict[str, tuple[tuple[int | None, int | None], ...]] = {
        "==": ((target, target),),
        "!=": (below, above),
        "<": (below,),
        "<=": ((None, target),),
        ">": (above,),
        ">=": ((target, None),),
    }
    return Span(ranges[comparison])


@lru_cache(maxsize=4096)
def _parse(source: str) -> Node:
    parser = _Parser(source)
    tree = parser.expression(0)
    if parser.next.text:
        raise parser.unexpected("an operator such as + or ==")
    for node in nodes(tree):
        match node:
            case Dice():
                _check_size(node, 0)
            case Pool(_, number, _, _):
                _check_size(node.shape(number.value if isinstance(number, Number) else 1), 0)
    return tree


class _ParseError(Exception):
    """A problem's code and message, and its offset in the source."""


class _Token(NamedTuple):
    text: str  # Empty at the end.
    offset: int


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source.translate(_TYPOGRAPHY)
        self.matches = _TOKEN.finditer(self.source)
        self.next = self.end = _Token("", len(source))
        self.depth = -1
        self.operators = 0
        self.take()

    def take(self) -> _Token:
        taken, match = self.next, next(self.matches, None)
        self.next = _Token(match[0], match.start()) if match else self.end
        if taken.text in (*OPERATORS, "and", "or", ","):
            self.operators += 1
        if self.operators > _MOST_OPERATORS:
            message = f"An expression can have {_MOST_OPERATORS} operators. Split this one up."
            raise _ParseError("too-big", message, taken.offset)
        return taken

    def expect(self, text: str) -> None:
        if self.next.text != text:
            raise self.unexpected(f"'{text}'")
        self.take()

    def expression(self, loosest: int) -> Node:
        tree = self.operand(loosest)
        while (tightness := _TIGHTNESS.get(self.next.text, 0)) > loosest:
            if (symbol := self.take().text) == "in":
                middle = tree
                tree = Within(tree, self.span(tree))
            else:
                middle = self.expression(tightness)
                tree = Binary(symbol, tree, middle)
            if tightness == _COMPARE == _TIGHTNESS.get(self.next.text):
                cure = "Write a span, as in 'a in 2-4', or join two with 'and': 1 < a and a < b."
                cure = ONE_ROLL if has_dice(middle) else cure
                raise _ParseError(
                    "syntax", f"Comparisons can't be chained. {cure}", self.next.offset
                )
        return tree

    def span(self, tested: Node) -> Span:
        start = self.next.offset
        if written := re.compile(_SPAN).match(self.source, start):
            self.matches = _TOKEN.finditer(self.source, written.end())
            self.next = self.end
            self.take()
        follower = self.next.text
        if not written or follower not in ("", ")", ",", "and", "or", "in", *COMPARISONS):
            message = (
                "After 'in' comes a span of plain numbers, such as 6-8, 5+, 2 or less or [1, 5-6]. "
                "To test against anything else, use a comparison such as >=."
            )
            raise _ParseError("syntax", message, start)
        try:
            span = number_parsing.span(written[0].strip("[]"), Location(""))
            if tested == Dice(1, 100):
                return with_hundred(span, "d100")
            if Dice(1, 100) not in nodes(tested):
                number_parsing.refuse_hundreds(span)
            return span
        except KitError as error:
            raise _ParseError(error.problems[0].code, error.problems[0].message, start) from None

    def nested(self, loosest: int) -> Node:
        self.depth += 1
        if self.depth >= limits.NESTING:
            message = f"An expression can nest {limits.NESTING} deep. Split this one up."
            raise _ParseError("too-big", message, self.next.offset)
        tree = self.expression(loosest)
        self.depth -= 1
        return tree

    def operand(self, loosest: int) -> Node:
        text = self.next.text
        if text == "not" and loosest <= _NOT:
            return Unary(self.take().text, self.nested(_NOT))
        if text == "-":
            return Unary(self.take().text, self.nested(_NEGATE))
        if text == "+":
            self.take()
            return self.nested(_NEGATE)
        if text == "(":
            self.take()
            tree = self.nested(0)
            self.expect(")")
            if (dice := _DICE.fullmatch(self.next.text)) and not dice[1]:
                return Pool(_dice(dice, self.take().offset, in_pool=True), tree)
            return tree
        if text.lower() in ("true", "false"):
            return Number(int(self.take().text.lower() == "true"))
        if text.isascii() and text.isdigit():
            return Number(_whole_number(text, self.take().offset))
        # A scenario may have a name such as `d6kh1`, and there is nothing to choose from one die.
        if (dice := _DICE.fullmatch(text)) and not (dice[4] and _NAME.fullmatch(text)):
            return _dice(dice, self.take().offset)
        if not _NAME.fullmatch(text) or text in ("and", "or", "not"):
            raise self.unexpected("a whole number, a name or dice")
        name = self.take()
        if self.next.text == "(" or text in FUNCTIONS or text == "left":
            return self.call(name)
        return Variable(text, name.offset)

    def call(self, function: _Token) -> Node:
        if function.text == "left":
            return self.cards_left()
        if function.text == "count":
            return self.hits(function)
        if function.text not in FUNCTIONS:
            hint = suggest(function.text, [*FUNCTIONS, "left", "count"])
            message = f"There is no function '{function.text}'. {hint}"
            raise _ParseError("unknown-name", message, function.offset)
        self.expect("(")
        arguments = [self.nested(0)]
        while self.next.text == ",":
            self.take()
            arguments.append(self.nested(0))
        self.expect(")")
        if function.text == "abs" and len(arguments) > 1:
            raise _ParseError("syntax", "abs takes one value, as in abs(a - b).", function.offset)
        return Call(function.text, tuple(arguments))

    def hits(self, function: _Token) -> Node:
        self.expect("(")
        test = self.nested(0)
        self.expect(")")
        if isinstance(test, Binary) and test.operator in COMPARISONS and not has_dice(test.left):
            test = Binary(MIRRORED[test.operator], test.right, test.left)
        match test:
            case Within(Dice() | Pool() as dice, span):
                pool = _to_count(dice, function.offset)
                return simplest(replace(pool, dice=pool.dice._replace(hits=span)))
            case Binary(symbol, Dice() | Pool() as dice, target) if symbol in COMPARISONS:
                pool = _to_count(dice, function.offset)
                return simplest(replace(pool, comparison=symbol, target=target))
        raise _ParseError("syntax", _HOW_TO_COUNT, function.offset)

    def cards_left(self) -> Left:
        self.expect("(")
        if not _NAME.fullmatch(self.next.text):
            raise self.unexpected("a deck's name")
        name = self.take()
        self.expect(")")
        deck, _, card = name.text.partition(".")
        return Left(deck, card, name.offset)

    def unexpected(self, wanted: str) -> _ParseError:
        text = self.next.text[:40]
        if not text:
            message = f"The expression stops too soon. It needs {wanted} next."
        elif text == "!" and (dice := re.search(_KEPT, self.source[: self.next.offset])):
            message = f"Put the '!' straight after the dice: {dice[1]}!{dice[2]}."
        elif text in _MEANT:
            message = f"An expression can't have '{text}'. Write '{_MEANT[text]}' instead."
        elif text == "{":
            message = "In an expression, write a param's name alone, without {{ }}."
        elif text == "not":
            message = "Put brackets round 'not' and what follows it, or write not (d6 in 1-2)."
        elif _DICE.fullmatch(text) and text[0] in "dD":
            message = f"To roll that many dice, put their number in brackets, as in (n + 1){text}."
        elif re.fullmatch(_ALMOST_DICE, text) and not _DICE.fullmatch(text):
            message = f"'{text}' is not a roll. Write dice like 3d6, 4d6kh3, 2d20kl1 or 3d6!."
        else:
            message = f"The expression has '{text}' where it needs {wanted}."
        return _ParseError("syntax", message, self.next.offset)


def _whole_number(digits: str, offset: int) -> int:
    if len(digits) > 100 or int(digits) > limits.NUMBER:
        raise _ParseError("too-big", f"A number can be at most {limits.NUMBER:,}.", offset)
    return int(digits)


def _dice(match: re.Match[str], offset: int, *, in_pool: bool = False) -> Dice:
    number, sides = _whole_number(match[1] or "1", offset), _whole_number(match[2], offset)
    kept = _whole_number(match[5] or "0", offset)
    if not number or not sides:
        message = f"'{match[0]}' can't be rolled. Use at least one die, of at least one side."
        raise _ParseError("bad-value", message, offset)
    if match[4] and (not kept or (kept > number and not in_pool)):
        message = f"'{match[0]}' keeps {kept} dice. Keep at least 1, and no more than are rolled."
        raise _ParseError("bad-value", message, offset)
    dice = Dice(number, sides, -kept if match[4] in ("l", "L") else kept, bool(match[3]))
    if sides == 66 and (in_pool or not dice.is_plain):
        raise _ParseError("bad-value", _NO_D66, offset)
    # Whether they are added up or counted is not yet known, and `_parse` sees to the rest.
    _check_size(Dice(number, sides), offset)
    return dice


def _check_size(dice: Dice, offset: int) -> None:
    if limit := dice.broken_limit:
        raise _ParseError("too-big", f"'{dice}' is too much to roll. Use {limit}.", offset)


def _to_count(rolled: Dice | Pool, offset: int) -> Pool:
    pool = as_pool(rolled)
    if pool.comparison or pool.dice.hits is not None:
        raise _ParseError("syntax", _HOW_TO_COUNT, offset)
    if pool.dice.sides == 66:
        raise _ParseError("bad-value", _NO_D66, offset)
    if pool.dice.keep and pool.dice.explodes:
        message = "count() can take dice that explode, or dice that are kept, but not both at once."
        raise _ParseError("bad-value", message, offset)
    return pool


def as_pool(roll: Dice | Pool) -> Pool:
    return roll if isinstance(roll, Pool) else Pool(roll, Number(roll.number))


def simplest(pool: Pool) -> Dice | Pool:
    """Plain dice, if nothing about them is left to work out."""
    match pool.number, pool.target:
        case Number(number), Number(target) if number > 0:
            with suppress(OverflowError):
                return pool.dice_for(number, target)
    return pool
