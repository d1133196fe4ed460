"""The ways in which a step can enter a deck, table or routine. `reroll` and `depth` make several.

The check for loops and the compiler both follow these, so whatever passes the one ends the other.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kitgen.problems import KitError
from kitgen.rules.evaluation import NotKnown, known_value, ways
from kitgen.rules.expressions import parse
from kitgen.rules.intervals import Interval, estimate
from kitgen.rules.spans import lies_in, overlap
from kitgen.scenario.model.rule_sections import Row, Table
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import Roll, Step, depth_of, walk
from kitgen.scenario.model.values import NO_SPAN, Span
from kitgen.scenario.number_parsing import runs
from kitgen.scenario.percentile import with_hundred

# The section and name that each running step with a `depth` has entered, sorted.
Running = tuple[tuple[str, str], ...]


class Visit(NamedTuple):
    """A deck, table or routine, with all that decides which of its steps may then run."""

    section: str
    name: str
    reroll: Span = NO_SPAN  # The step's own.
    running: Running = ()

    @property
    def is_plain(self) -> bool:
        return not self.reroll and not self.running

    @property
    def key(self) -> str:
        """A name for it alone."""
        return self.name if self.is_plain else f"{self.name} {self.reroll} {self.running}"


def visit_by(step: Step, running: Running) -> Visit | None:
    """None if the step enters nothing, or is at its depth."""
    if not step.enters:
        return None
    target = step.enters.section, str(step.enters.name)
    if (depth := depth_of(step)) is not None:
        if running.count(target) >= depth:
            return None
        running = tuple(sorted((*running, target)))
    return Visit(*target, step.reroll if isinstance(step, Roll) else NO_SPAN, running)


def all_rerolls(table: Table, further: Span) -> Span:
    """The results that a step rolls again: the table's, and its own."""
    return Span(table.reroll.ranges + with_hundred(further, table.dice).ranges, table.reroll.at)


def rows_to_follow(table: Table, further: Span, scenario: Scenario) -> list[Row]:
    """Its rows, but for those that would lead on to something, and can't come up in any setting."""
    leading = {id(row) for row in table.rows if any(step.enters for step in walk(row.do))}
    if not leading:
        return list(table.rows)
    results, reroll = _results(table, scenario), all_rerolls(table, further)
    return [
        row
        for row in table.rows
        if id(row) not in leading
        or not all(lies_in(ends, reroll) for ends in overlap(row.result, results))
    ]


def _results(table: Table, scenario: Scenario) -> list[Interval]:
    try:
        tree = parse(table.dice)
    except KitError:
        return []
    try:
        return list(runs(sorted(ways(tree, {}))))
    except (NotKnown, ArithmeticError):
        return [estimate(tree, dict(_known_ranges(scenario))).ends]


def _known_ranges(scenario: Scenario) -> Iterator[tuple[str, Interval]]:
    yield from ((name, (0, 1)) for name in scenario.variants)
    written = [(name, param.values) for name, param in scenario.params.items()]
    for name, values in written + [(name, track.values) for name, track in scenario.tracks.items()]:
        if values:
            low, high = known_value(values.low, {}), known_value(values.high, {})
            if low is not None and high is not None and low <= high:
                yield name, (low, high)
