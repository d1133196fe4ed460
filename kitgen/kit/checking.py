"""Finds every problem in a scenario, in one run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kitgen.problems import KitError, Location, Problem, has_errors, in_file_order
from kitgen.rules.checks import check_edition, check_file
from kitgen.rules.edition import Edition, make_edition
from kitgen.rules.setting import Setting, choose, settings_to_try
from kitgen.scenario.reading import Reading


def check(
    reading: Reading,
    numbers: Mapping[str, int],
    variants: Sequence[str],
    budget: int | None = None,
) -> tuple[Problem, ...]:
    """The problems in the chosen setting, or, if none is chosen, in all that are tried."""
    scenario = reading.scenario
    chosen = choose(scenario, numbers, variants)
    return examine(reading, [chosen] if chosen else settings_to_try(scenario), budget).problems


def playable(reading: Reading, numbers: Mapping[str, int], variants: Sequence[str]) -> Edition:
    """An edition that the engine can run. Raises KitError for the faults that need no play."""
    edition = make_edition(reading.scenario, choose(reading.scenario, numbers, variants))
    problems = _without_play(reading, [edition])
    if has_errors(problems):
        raise KitError(*in_file_order(problems))
    return edition


def _without_play(reading: Reading, editions: Sequence[Edition]) -> list[Problem]:
    by_setting = _first_sightings(check_edition(edition) for edition in editions)
    return [*reading.problems, *check_file(reading.scenario), *by_setting]


def _first_sightings(by_setting: Iterable[Sequence[Problem]]) -> Iterator[Problem]:
    """A fault that several settings share is told only for the first of them."""
    seen: set[tuple[str, Location]] = set()
    for problems in by_setting:
        yield from (problem for problem in problems if (problem.code, problem.at) not in seen)
        seen.update((problem.code, problem.at) for problem in problems)
