"""No deck, table or routine may lead back to itself without end, or lead on too deep."""

from collections.abc import Iterator, Mapping, Sequence

from kitgen import limits
from kitgen.problems import Problem
from kitgen.rules.edition import steps_by_target
from kitgen.rules.visits import Running, Visit, rows_to_follow, visit_by
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import (
    PlayCard,
    Roll,
    Step,
    Steps,
    beneath,
    depth_of,
    step_lists,
    walk,
)
from kitgen.scenario.model.values import Id, Span

_LONGEST_TOLD = 6


class _TooManySteps(Exception):
    """`depth` and `reroll` call for more copies of steps than the limit, at this step."""


def check_loops(scenario: Scenario) -> Iterator[Problem]:
    if faults := [problem for step in scenario.all_steps() for problem in _check_depth(step)]:
        yield from faults
        return
    main = (*scenario.setup, *scenario.finally_, *(s for phase in scenario.round for s in phase.do))
    bodies = Bodies(scenario)
    try:
        innermost_first, problems = _search(bodies, main)
    except _TooManySteps as error:
        message = (
            f"The steps within a 'depth' or a 'reroll' can number {limits.STEPS_UNFOLDED:,}, "
            "counting them again at each level. Lower the depths, or use fewer."
        )
        yield Problem("too-big", message, error.args[0].at)
        return
    yield from {problem.at: problem for problem in reversed(problems)}.values()
    depths: dict[Visit | None, int] = {}
    too_deep: list[Step] = []
    for entry in innermost_first:
        depths[entry] = _depth(bodies.of(entry), entry.running, depths, too_deep)
    _depth(main, (), depths, too_deep)
    message = (
        f"Steps can nest {limits.NESTING} deep, counting the routines, decks and tables that they "
        "lead into, and each level of a 'depth'. Shorten the chain that starts here."
    )
    yield from (Problem("too-big", message, at) for at in dict.fromkeys(s.at for s in too_deep))


def _check_depth(step: Step) -> Iterator[Problem]:
    depth = depth_of(step)
    if depth is not None and depth < 1:
        message = f"With a depth of {depth} the step would never run. Use 1 or more."
        yield Problem("bad-value", message, step.at)
    elif depth is not None and depth > limits.DEPTH:
        message = f"A depth can be at most {limits.DEPTH}, and this one is {depth:,}."
        yield Problem("too-big", message, step.at)


class Bodies:
    """The steps that may run on each visit."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.written = steps_by_target(scenario)
        self._rolled: dict[tuple[str, Span], Steps] = {}

    def of(self, visit: Visit) -> Steps:
        table = self.scenario.tables.get(Id(visit.name))
        if visit.section != "tables" or not table:
            shared = self.written.get((visit.section, self.scenario.unsided(visit.name)), ())
            return self.written.get((visit.section, visit.name), shared)
        if (key := (visit.name, visit.reroll)) not in self._rolled:
            rows = rows_to_follow(table, visit.reroll, self.scenario)
            self._rolled[key] = tuple(step for row in rows for step in row.do)
        return self._rolled[key]

    def size(self, visit: Visit) -> int:
        """What one more copy of it costs: its steps, and its cards or rows."""
        table = self.scenario.tables.get(Id(visit.name))
        deck = self.scenario.card_set_of(visit.name)
        entries = len(table.rows) if table else len(deck.contents) if deck else 1
        return entries + sum(1 for _ in walk(self.of(visit)))


def _search(bodies: Bodies, main: Steps) -> tuple[list[Visit], list[Problem]]:
    """The visits, each after those that it leads to, and the steps that close a loop.

    It keeps its own stack, as a chain may be thousands long.
    """
    finished: dict[Visit, None] = {}
    problems, copied = [], 0
    starts = [(Visit(*target), bodies.of(Visit(*target))) for target in bodies.written]
    for start, steps in (*starts, (Visit("", ""), main)):
        path = [] if start in finished else [start]
        open_entries = {start: (0, walk(steps))}  # Its place on the path; steps to come.
        while path:
            step = next(open_entries[path[-1]][1], None)
            if step is None:
                del open_entries[path[-1]]
                finished[path.pop()] = None
            elif (entry := visit_by(step, path[-1].running)) and entry in open_entries:
                problems.append(_loop(step, path, open_entries[entry][0]))
            elif entry and entry not in finished:
                copied += 0 if entry.is_plain else bodies.size(entry)
                if copied > limits.STEPS_UNFOLDED:
                    raise _TooManySteps(step)
                open_entries[entry] = len(path), walk(bodies.of(entry))
                path.append(entry)
    return [entry for entry in finished if entry[:2] in bodies.written], problems


def _loop(step: Step, path: Sequence[Visit], start: int) -> Problem:
    names = [visit.name for visit in path[start : start + _LONGEST_TOLD]]
    if len(path) - start > _LONGEST_TOLD:
        names[-2:] = "...", path[-1][1]
    cure = "Give this step a 'depth', such as depth: 2, to say how far that may go."
    if isinstance(step, Roll):
        cure += " Or give it a 'reroll' of the results that lead back."
    elif isinstance(step, PlayCard):
        cure = "Move this step to a routine, and use that with a 'depth', such as depth: 2."
    message = f"'{names[0]}' leads back to itself ({' > '.join([*names, names[0]])}). {cure}"
    return Problem("loop", message, step.at)


def _depth(
    steps: Steps, running: Running, depths: Mapping[Visit | None, int], too_deep: list[Step]
) -> int:
    """How many levels lie beneath these steps. Those that first pass the limit are collected."""
    deepest = 0
    for step in steps:
        if step_lists(step):
            depth = 1 + _depth(beneath(step), running, depths, too_deep)
        else:
            depth = 1 + depths.get(visit_by(step, running), -1)
        if depth == limits.NESTING + 1:
            too_deep.append(step)
        deepest = max(deepest, depth)
    return deepest
