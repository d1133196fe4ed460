"""What is worked out before play must have a value, and `requires` must hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitgen import limits
from kitgen.problems import KitError, Problem
from kitgen.rules.arithmetic import NotKnown, constant, known_value
from kitgen.rules.edition import Edition
from kitgen.rules.expressions import Binary, nodes, parse
from kitgen.rules.setting import Setting, settings_to_try, values_under
from kitgen.scenario.model.record import Record
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import ONE, Amount


def under(setting: Setting, problem: Problem) -> Problem:
    """The problem, naming its setting unless that is the default."""
    if not setting:
        return problem
    return replace(problem, message=f"With {setting.describe()}: {problem.message}")


def check_arithmetic(everything: Sequence[object], edition: Edition) -> Iterator[Problem]:
    for amount in everything:
        if isinstance(amount, Amount) and not amount.isdigit():
            yield from _arithmetic(amount, edition)


def check_only_ifs(everything: Sequence[object], scenario: Scenario) -> Iterator[Problem]:
    """An edition leaves out an entry whose `only_if` fails, so it can't report the fault itself."""
    records = (part for part in everything if isinstance(part, Record))
    conditions = [that for part in records if _can_fail(that := getattr(part, "only_if", ONE))]
    for setting in settings_to_try(scenario) if conditions else ():
        unsettled = Edition(scenario, setting, values_under(scenario, setting))
        faults = [fault for that in conditions for fault in _arithmetic(that, unsettled)]
        if faults:
            yield from (under(setting, fault) for fault in faults)
            return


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


def _can_fail(amount: Amount) -> bool:
    """Only arithmetic can divide by zero or grow too big."""
    try:
        operators = {node.operator for node in nodes(parse(amount)) if isinstance(node, Binary)}
    except KitError:
        return False
    return not operators.isdisjoint("+-*/%")
