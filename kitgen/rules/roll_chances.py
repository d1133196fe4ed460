"""The chances of one roll, which rest on no assumption and so may go on the players' pieces."""

from fractions import Fraction

from kitgen.problems import KitError
from kitgen.rules.edition import Edition
from kitgen.rules.evaluation import NotKnown, ways
from kitgen.rules.expressions import parse
from kitgen.scenario.model.rule_sections import Table


def outcomes(formula: str, edition: Edition) -> dict[int, Fraction] | None:
    """Each result's chance, lowest first. None if it reads the state of play, or is at fault."""
    try:
        counts = ways(parse(formula), edition.constants)
    except (KitError, NotKnown, ArithmeticError):
        return None
    total = sum(counts.values())
    return {result: Fraction(counts[result], total) for result in sorted(counts)}


def row_chances(table: Table, edition: Edition) -> dict[str, Fraction] | None:
    """Each row's chance per roll, after rerolls, by its id."""
    rolled = outcomes(table.dice, edition) or {}
    kept = {result: chance for result, chance in rolled.items() if result not in table.reroll}
    if not kept:
        return None
    total = sum(kept.values())
    return {
        row.id: sum((kept[result] for result in kept if result in row.result), Fraction()) / total
        for row in table.rows
    }
