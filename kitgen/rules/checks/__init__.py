"""The faults in a scenario's rules that show without playing it.

The reader has seen to the form of each single value. These checks hold values against each other.
Each passes over what another reports, so all may run on a scenario that is already at fault.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from kitgen.problems import Problem, in_file_order
from kitgen.rules.checks import amounts, best_for, decks, formulas, ranges, sizes, unknown_names
from kitgen.rules.edition import Edition, parts
from kitgen.rules.namespace import Namespace, duplicates
from kitgen.rules.per_side_names import per_side_names
from kitgen.scenario.model.cards_and_tokens import Counter, Unit
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import ONE, Id, Verbatim

_SOUND = {Verbatim, Id, dict, tuple}


def check_file(scenario: Scenario) -> list[Problem]:
    """The faults that are there in every setting."""
    names = Namespace(scenario)
    everything = _everything_in(scenario)
    found = chain(
        duplicates(scenario),
        formulas.check_formulas(everything, names),
        unknown_names.check_mentions(everything, names),
        _play_in_file(names),
        decks.check_piles(names),
        ranges.check_params(scenario),
        ranges.check_dials(scenario),
        ranges.check_hundreds(everything, scenario),
    )
    return list(in_file_order(found))


def check_edition(edition: Edition) -> list[Problem]:
    """The faults under one setting. Unless that is the default, each message names it."""
    played, edition = edition, edition.as_written
    everything = _everything_in(edition.scenario)
    found = chain(
        amounts.check_arithmetic(everything, edition),
        amounts.check_requirements(edition),
        sizes.check_rounds(edition),
        sizes.check_counts(everything, edition),
        sizes.check_hiding_places(played),
        decks.check_decks(edition),
        sizes.check_total(played),
        sizes.check_lengths(everything),
        ranges.check_tracks(edition),
        ranges.check_asks(edition),
        best_for.check_best_for(edition),
        _play_in_edition(edition),
    )
    setting = f"With {edition.setting.describe()}: " if edition.setting else ""
    return [replace(problem, message=setting + problem.message) for problem in in_file_order(found)]


def _play_in_file(names: Namespace) -> Iterator[Problem]:
    scenario, in_loops = names.scenario, []
    if _has_steps_or_tables(scenario):
        from kitgen.rules.checks import loops, missing_colons, table_rows

        yield from missing_colons.check_colons(names)
        yield from (in_loops := list(loops.check_loops(scenario)))
        yield from table_rows.check_overlaps(scenario)
    pieces: list[Counter | Unit] = [*scenario.counters.values(), *scenario.units.values()]
    if scenario.sides or per_side_names(scenario) or any(one.per_side for one in pieces):
        from kitgen.rules.checks.sides import check_sides

        yield from check_sides(scenario, follow_steps=not in_loops)


def _play_in_edition(edition: Edition) -> Iterator[Problem]:
    if _has_steps_or_tables(edition.scenario):
        from kitgen.rules.checks import stale_rolls_and_turns, stale_text, table_rows
        from kitgen.rules.steps import rules_for
        from kitgen.rules.wording.step_lists import repeated_steps

        for step in edition.scenario.all_steps():
            yield from rules_for(step).check_setting(edition)
        yield from table_rows.check_gaps(edition)
        yield from stale_text.check_texts(edition)
        yield from stale_rolls_and_turns.check_texts(edition)
        yield from repeated_steps(edition)


def _has_steps_or_tables(scenario: Scenario) -> bool:
    """A plain list of cards has neither, and starts sooner if their checks are not imported."""
    return bool(scenario.tables) or any(scenario.all_steps())


def _everything_in(scenario: Scenario) -> list[object]:
    """All that may be at fault. A cell with no icon can't be, nor a default, list or mapping.

    Layouts are left out too: their values are templates, which are checked as they are drawn.
    """
    return [
        part
        for part in parts(replace(scenario, layouts={}))
        if (type(part) not in _SOUND or (isinstance(part, str) and ":" in part)) and part is not ONE
    ]
