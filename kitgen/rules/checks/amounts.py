"""What is worked out before play must have a value, and `requires` must hold."""

from collections.abc import Iterator, Sequence

from kitgen import limits
from kitgen.problems import KitError, Problem
from kitgen.rules.edition import Edition
from kitgen.rules.evaluation import NotKnown, constant, known_value
from kitgen.rules.expressions import parse
from kitgen.scenario.model.values import Amount


def check_arithmetic(everything: Sequence[object], edition: Edition) -> Iterator[Problem]:
    for amount in everything:
        if isinstance(amount, Amount) and not amount.isdigit():
            yield from _arithmetic(amount, edition)


def check_requirements(edition: Edition) -> Iterator[Problem]:
    for requirement in edition.scenario.requires:
        if known_value(requirement.that, edition.constants) == 0:
            cure = requirement.text or "Choose params and variants that make it true."
            message = f"The scenario requires {requirement.that}. {cure}"
            yield Problem("requirement", message, requirement.that.at)


def _arithmetic(amount: Amount, edition: Edition) -> Iterator[Problem]:
    try:
        constant(parse(amount), edition.constants)
    except ZeroDivisionError:
        message = f"{amount} divides by zero. Guard the divisor, as in: total / max(1, shares)."
        yield Problem("divide-by-zero", message, amount.at)
    except OverflowError:
        message = f"A number can be at most {limits.NUMBER:,}, and {amount} goes past that."
        yield Problem("too-big", message, amount.at)
    except (KitError, NotKnown):
        return  # A fault in every setting, and reported as one.
