"""Dice that take some explaining: "Roll 5 dice. Each 5+ is a hit.\""""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from kitgen.rules.dice import EXTRA_ROLLS, Dice
from kitgen.rules.expressions import Node, Number, Pool, as_pool, nodes
from kitgen.rules.intervals import Interval
from kitgen.rules.wording.clauses import capitalised
from kitgen.rules.wording.numerals import word_range
from kitgen.scenario.model.values import Span
from kitgen.words import Words

if TYPE_CHECKING:
    from kitgen.rules.wording.expression_writer import ExpressionWriter


def needs_explaining(node: Node) -> bool:
    return isinstance(node, Pool) or (isinstance(node, Dice) and not node.is_plain)


def sole_roll(tree: Node) -> Dice | Pool | None:
    """The expression's only roll, if that needs explaining. Others may set its size or target."""
    rolls = [node for node in nodes(tree) if isinstance(node, Dice | Pool)]
    if not rolls or not needs_explaining(rolls[0]):
        return None
    own = sum(isinstance(node, Dice | Pool) for node in nodes(rolls[0]))
    return rolls[0] if own == len(rolls) else None


def counts_hits(roll: Dice | Pool) -> bool:
    return (roll.shape(1) if isinstance(roll, Pool) else roll).hits is not None


def roll_then(roll: Dice | Pool, clause: str, writer: ExpressionWriter) -> str:
    """The sentences that say how to roll, and then the clause."""
    words = writer.words
    first = words("steps.roll_pool", dice=_dice(roll, writer))
    return reduce(
        lambda before, then: words("steps.then", before=before, clause=capitalised(then)),
        (first, *_rules(roll, writer), clause),
    )


def roll_as_amount(roll: Dice | Pool, writer: ExpressionWriter) -> str:
    """For the middle of a sentence: `4d6 (keep the highest 3)`."""
    words = writer.words
    if counts_hits(roll):
        amount = words("steps.hits_on", dice=_dice(roll, writer))
    elif isinstance(roll, Pool):
        amount = words("steps.total_of", dice=_dice(roll, writer))
    else:
        amount = writer.amount(Dice(roll.number, roll.sides))
    rules = words("steps.between_rules").join(_rules(roll, writer))
    return words("steps.explained", amount=amount, rules=rules) if rules else amount


def word_results(span: Span, possible: Interval, words: Words) -> str:
    """Those of the span that can come up: `1–2`, `5+`, or `1 or 4–5`."""
    least, most = possible
    told = []
    for low, high in span.ranges:
        first = least if low is None else max(low, least)
        last = most if high is None else min(high, most)
        if first <= last:
            no_start, no_end = low is None and first < 0, high is None and first < last
            told.append(word_range(None if no_start else first, None if no_end else last, words))
    return words.listed(told, "common.or")


def _dice(roll: Dice | Pool, writer: ExpressionWriter) -> str:
    """Six-sided dice are just "dice"."""
    words, pool = writer.words, as_pool(roll)
    sides = pool.dice.sides
    if not isinstance(pool.number, Number):
        key = "steps.as_many_dice" if sides == 6 else "steps.as_many_other_dice"
        return words(key, sides=sides, amount=writer.subject(pool.number))
    if sides == 6 and pool.number.value > 1:
        return words("steps.six_sided_dice", count=pool.number.value)
    return writer.roll(Dice(pool.number.value, sides))


def _rules(roll: Dice | Pool, writer: ExpressionWriter) -> Iterator[str]:
    words, pool = writer.words, as_pool(roll)
    dice = pool.dice
    if dice.explodes:
        key = "explodes_to_count" if counts_hits(roll) else "explodes"
        key = "explodes_to_keep" if dice.keep else key
        number = pool.number.value if isinstance(pool.number, Number) else 0
        yield words(f"steps.{key}", face=dice.sides, most=EXTRA_ROLLS, count=number)
    if dice.keep:
        key = "steps.keep_highest" if dice.keep > 0 else "steps.keep_lowest"
        yield words(key, count=abs(dice.keep))
    if not isinstance(pool.target, Number):
        test = writer.relation(pool.comparison, words("steps.the_die"), writer.subject(pool.target))
        yield words("steps.hit_if", statement=test)
    elif (hits := pool.shape(1, pool.target.value).hits) is not None:
        faces = word_results(hits, (1, dice.sides), words)
        yield words("steps.hit", faces=faces) if faces else words("steps.no_face_hits")
