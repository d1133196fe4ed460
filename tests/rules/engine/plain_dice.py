"""The plain interpreter's pools, which are rolled die by die."""

import operator
from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Pool(NamedTuple):
    number: object  # A tree, as is `target`.
    sides: int
    keep: int = 0  # Below 0, of the lowest.
    explodes: bool = False
    comparison: str = ""
    target: object = 0


class PlainDice:
    def pool_values(self, pool, state):
        for number, chance in self.values(pool.number, state):
            if isinstance(number, str):
                yield number, chance
                continue
            for target, share in self.values(pool.target, state):
                if isinstance(target, str) or too_many(pool, number):
                    yield target if isinstance(target, str) else "too-big", chance * share
                    continue
                dice = pool._replace(number=number, target=target)
                for thrown in range(1, number + 1):
                    self.spend(len(handfuls(thrown, pool.sides, pool.explodes)) // 8)
                for result, part in results_of(dice).items():
                    yield result, chance * share * part


@cache
def results_of(pool):
    """The chance of each result, once the pool's number and target are known."""
    results = defaultdict(Fraction)
    for dice, chance in handfuls(pool.number, pool.sides, pool.explodes).items():
        results[result_of(pool, dice, pool.target)] += chance
    return results


@cache
def handfuls(number, sides, explodes):
    """The chance of each handful. A die is the list of its rolls."""
    if number <= 0:
        return {(): Fraction(1)}
    chances = defaultdict(Fraction)
    for dice, chance in handfuls(number - 1, sides, explodes).items():
        for die, share in one_die(sides, 9 if explodes else 0):
            chances[tuple(sorted((*dice, die)))] += chance * share
    return chances


def one_die(sides, extra_rolls):
    for face in range(1, sides + 1):
        if face == sides and extra_rolls:
            for more, chance in one_die(sides, extra_rolls - 1):
                yield (face, *more), chance / sides
        else:
            yield (face,), Fraction(1, sides)


def result_of(pool, dice, target):
    if pool.keep:
        dice = sorted(dice, key=sum, reverse=pool.keep > 0)[: abs(pool.keep)]
    faces = [face for die in dice for face in die]
    if pool.comparison:
        return sum(COMPARISONS[pool.comparison](face, target) for face in faces)
    return sum(faces)


def too_many(pool, number):
    if pool.explodes and not pool.comparison:
        return number > 100 or number * pool.sides > (100 if pool.keep else 200)
    return number > 100
