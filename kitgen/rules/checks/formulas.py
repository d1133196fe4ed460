"""Each expression must parse, and may read only what has a value when it is worked out."""

import re
from collections.abc import Iterator, Sequence

from kitgen.problems import KitError, Location, Problem
from kitgen.rules.checks.odd_conditions import odd_conditions
from kitgen.rules.dice import Dice
from kitgen.rules.expressions import Left, Node, Pool, Variable, nodes, parse, place_in
from kitgen.rules.namespace import CARD_SETS, Namespace
from kitgen.rules.per_side_names import counted, per_side_names
from kitgen.scenario.model.values import Amount, Formula, Id

_CHOSEN = ("param", "variant")
_IN_PLAY = (*_CHOSEN, "var", "track", "ask", "table", "dial")
_COUNTED = (*CARD_SETS, "pile")
_OPEN_END = re.compile(r"[0-9]\s+or\s+(more|less)\b")
_BEFORE_PLAY = "This is worked out before play, so it can use only numbers, params and variants."


def check_formulas(everything: Sequence[object], names: Namespace) -> Iterator[Problem]:
    for formula in everything:
        if isinstance(formula, Formula) and formula and formula != "1":
            yield from _check(formula, names)


def check_rounds_is_known(at: Location, names: Namespace) -> Iterator[Problem]:
    if not names.scenario.rounds:
        message = (
            "'rounds' is the last round, and this scenario has none. "
            "Add a line such as 'rounds: 6', or write 'round' for the current one."
        )
        yield Problem("unknown-name", message, at)


def _check(formula: Formula, names: Namespace) -> Iterator[Problem]:
    try:
        tree = parse(formula)
    except KitError as error:
        yield from error.problems
        return
    check_operand = _before_play if isinstance(formula, Amount) else _in_play
    for node in nodes(tree):
        yield from check_operand(node, formula, names)
    yield from odd_conditions(tree, formula)
    read = {node.name for node in nodes(tree) if isinstance(node, Variable)}
    for word in {*_OPEN_END.findall(formula)} - read:
        if names.kind_of(word) in _IN_PLAY:
            message = (
                f"'or {word}' is read as part of the span. If you mean the {names.kind_of(word)} "
                f"'{word}', put it in brackets: or ({word})."
            )
            yield Problem("odd-condition", message, formula.at, "warning")


def _before_play(node: Node, amount: Formula, names: Namespace) -> Iterator[Problem]:
    at = place_in(amount, node.offset) if isinstance(node, Variable | Left) else amount.at
    match node:
        case Dice() | Pool():
            yield Problem("bad-value", f"Dice can't be rolled here. {_BEFORE_PLAY}", at)
        case Left():
            yield Problem("bad-value", f"left() has no value yet. {_BEFORE_PLAY}", at)
        case Variable("rounds") if _comes_before_rounds(amount, names):
            message = "'rounds' isn't known yet here. Use a number or a param."
            yield Problem("bad-value", message, at)
        case Variable("rounds"):
            yield from check_rounds_is_known(at, names)
        case Variable(name) if name == "round" or "." in name:
            yield Problem("bad-value", f"'{name}' has no value yet. {_BEFORE_PLAY}", at)
        case Variable(name) if _is_stray_word(name, names):
            message = (
                f"'{name}' is not a number. Write one, such as 3, or else add a param or variant "
                "of that name."
            )
            yield Problem("unknown-name", message, at)
        case Variable(name):
            yield from names.expect(name, _CHOSEN, at, cure=_BEFORE_PLAY)


def _in_play(node: Node, formula: Formula, names: Namespace) -> Iterator[Problem]:
    if not isinstance(node, Variable | Left):
        return
    at = place_in(formula, node.offset)
    counts_cards = "left() counts what is in a deck, a pile or a set of markers."
    scenario = names.scenario
    match counted(node, scenario) if isinstance(node, Left) else node:
        case Left(pile, ""):
            yield from names.expect(pile, _COUNTED, at, cure=counts_cards)
        case Left(pile, card):
            yield from names.expect_part(f"{pile}.{card}", _COUNTED, at, cure=counts_cards)
        case Variable("rounds"):
            yield from check_rounds_is_known(at, names)
        case Variable(name) if _is_effect(name, names):
            yield from names.expect_part(name, ("dial",), at, cure=_instead_of(name, names))
        case Variable(name) if _has_card_values(name, names):
            pass
        case Variable(name) if test := _effect_meant(name, formula, names):
            message = f"'{name}' is a dial's effect. To test for it, write just {test}."
            yield Problem("unknown-name", message, at)
        case Variable(name):
            cure = _instead_of(name, names)
            yield from names.expect(name, _IN_PLAY, at, cure=cure, words=("round",))


def _is_stray_word(name: str, names: Namespace) -> bool:
    """Whether it is an unknown name, and there is no param or variant that it could be meant as."""
    scenario = names.scenario
    return not (scenario.params or scenario.variants or scenario.unread or names.kind_of(name))


def _is_effect(name: str, names: Namespace) -> bool:
    """Whether it is written as a dial's effect, and not as one side's own, however misspelt."""
    owner, part = names.scenario.owner_and_part(name)
    return bool(part and (names.kind_of(owner) or part not in per_side_names(names.scenario)))


def _has_card_values(name: str, names: Namespace) -> bool:
    deck = names.scenario.card_sets.get(Id(names.scenario.unsided(name)))
    return bool(deck and deck.has_values and names.kind_of(name))


def _comes_before_rounds(amount: Formula, names: Namespace) -> bool:
    """Whether it is `rounds` itself, or an end of a param's values."""
    ranges = (param.values for param in names.scenario.params.values() if param.values)
    return amount is names.scenario.rounds or any(
        amount is ends.low or amount is ends.high for ends in ranges
    )


def _effect_meant(name: str, formula: Formula, names: Namespace) -> str | None:
    """`weather.squall`, for the unknown name in `weather == squall`."""
    if name == "round" or names.kind_of(name) or name in names.scenario.unread:
        return None
    dials = sorted(names.dials_showing(name.lower()), key=lambda dial: dial not in formula)
    return f"{dials[0]}.{name.lower()}" if dials else None


def _instead_of(name: str, names: Namespace) -> str:
    """What to write in place of a name that has no value."""
    owner, dot = names.scenario.owner_and_part(name)
    kind = names.kind_of(owner)
    if kind in CARD_SETS and not dot:
        return f"To count what is still in it, write left({name}). Or give its cards a 'value'."
    if kind in _COUNTED:
        return f"To count what is still in it, write left({name})."
    if kind == "table":
        return f"Its name alone is its last result, so write a test such as {owner} >= 4."
    if dot:
        return "Only a dial's effect can follow a dot here."
    return "It has no value. To remember that it happened, set a var."
