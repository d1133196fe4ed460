"""The words that lead into a branch: "in round 3 or later, roll a d6: on a 5+"."""

from dataclasses import replace
from functools import reduce
from itertools import takewhile

from kitgen.rules.dice import Dice
from kitgen.rules.expressions import (
    COMPARISONS,
    Binary,
    Node,
    Number,
    Pool,
    Variable,
    Within,
    as_pool,
    has_dice,
    nodes,
    span_of,
)
from kitgen.rules.wording.constant_folding import operands
from kitgen.rules.wording.expression_writer import ExpressionWriter
from kitgen.rules.wording.numerals import word_range
from kitgen.rules.wording.rolls import (
    counts_hits,
    needs_explaining,
    roll_then,
    sole_roll,
    word_results,
)
from kitgen.rules.wording.round_conditions import word_rounds
from kitgen.words import Words


def word_condition(truth: Node, writer: ExpressionWriter, *, colon: bool, has_else: bool) -> str:
    """`colon` says that one follows."""
    words = writer.words
    if reply := _reply(truth, writer):
        return reply
    parts = operands(truth, "and")
    timing = [part for part in parts if word_rounds(part, writer.names)]
    rounds = word_rounds(_all_of(timing), writer.names) if timing else None
    rest = [part for part in parts if not rounds or part not in timing]
    rolls = [part for part in rest if has_dice(part)]
    roll = _roll(rolls[0], writer, colon) if len(rolls) == 1 else ""
    rest = [part for part in rest if not roll or part not in rolls]
    leads = []
    if rounds:
        key = "steps.in_rounds" if rounds.within else "steps.not_in_rounds"
        leads.append(words(key, rounds=rounds.text))
    if rest:
        leads.append(words("steps.if", statement=writer.statement(_all_of(rest))))
    if roll:
        leads.append(roll)
    if has_else and len(leads) > 1:  # "Otherwise" would seem to answer only the last of them.
        return words("steps.if", statement=writer.statement(truth))
    return reduce(lambda first, then: words("steps.joined", condition=first, action=then), leads)


def _reply(truth: Node, writer: ExpressionWriter) -> str:
    """The words for a condition that only tells a yes from a no to the line before, if it does."""
    match truth:
        case Binary(operator, Variable(name), Number(value)) if name and name == writer.asked:
            question = writer.names.ask(name)
            on_no, on_yes = (COMPARISONS[operator](answer, value) for answer in (0, 1))
            if question and writer.names.is_yes_or_no(question) and on_no != on_yes:
                return writer.words("steps.if_so" if on_yes else "steps.if_not")
    return ""


def _all_of(parts: list[Node]) -> Node:
    return reduce(lambda left, right: Binary("and", left, right), parts)


def _roll(truth: Node, writer: ExpressionWriter, colon: bool) -> str:
    if roll := sole_roll(truth):
        return roll_then(roll, _after(roll, truth, replace(writer, rolled=roll)), writer)
    key = "steps.roll_for_list" if colon else "steps.roll_for"
    tested = _tested(truth, writer)
    if tested is None or any(map(needs_explaining, nodes(truth))):
        return ""
    return writer.words(key, dice=writer.roll(tested[0]), results=tested[1])


def _after(roll: Dice | Pool, truth: Node, writer: ExpressionWriter) -> str:
    """The condition, once its roll has been made: "with 2+ hits"."""
    words, tested = writer.words, _tested(truth, writer)
    match truth:
        case _ if tested and tested[0] == roll and _is_one_die(roll):
            return words("steps.on_die", results=tested[1])
        case Binary(operator, left, Number(target)) if left == roll and operator != "!=":
            span = span_of(operator, target)
        case Binary("!=", left, Number(0)) if left == roll:
            span = span_of(">", 0)
        case Within(left, span, True) if left == roll:
            pass
        case _:
            return words("steps.if", statement=writer.statement(truth))
    results = word_results(span, writer.names.folder.bounds(roll), words)
    if not counts_hits(roll):
        return words("steps.on_total", results=results)
    if not results.isdigit():
        return words("steps.with_hits", results=results)
    return words("steps.with_exactly" if int(results) else "steps.with_no_hits", count=int(results))


def _is_one_die(roll: Dice | Pool) -> bool:
    return abs(as_pool(roll).dice.keep) == 1 and not counts_hits(roll)


def _tested(truth: Node, writer: ExpressionWriter) -> tuple[Node, str] | None:
    """What is rolled, and the results that pass."""
    words = writer.words
    match truth:
        case Binary(operator, dice, Number(target)) if operator in COMPARISONS:
            return dice, _results(operator, target, dice, writer)
        case Within(dice, span, inside):
            numbers = word_results(span, writer.names.folder.bounds(dice), words)
            return dice, _with_article(numbers, words, inside)
    return None


def _results(operator: str, target: int, dice: Node, writer: ExpressionWriter) -> str:
    words = writer.words
    least, most = writer.names.folder.bounds(dice)
    low: int | None = target
    high: int | None = target
    if operator in (">", ">="):
        low = target + (operator == ">")
        high = low if low == most else None
    elif operator in ("<", "<="):
        high = target - (operator == "<")
        low = least if 0 <= least <= high else None
    return _with_article(word_range(low, high, words), words, operator != "!=")


def _with_article(numbers: str, words: Words, passing: bool) -> str:
    first = "".join(takewhile(str.isdigit, numbers))
    takes_an = first in words("steps.numbers_with_an").split()
    results = words("steps.result_an" if takes_an else "steps.result", number=numbers)
    return results if passing else words("steps.result_other", results=results)
