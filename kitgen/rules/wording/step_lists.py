"""The wording of whole lists of steps, and of a card's, face's or row's rule."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from kitgen.problems import Problem, quote
from kitgen.rules.edition import Edition, Entry, entries
from kitgen.rules.evaluation import known_value
from kitgen.rules.wording import steps_to_word
from kitgen.rules.wording.clauses import Clause, Line
from kitgen.rules.wording.expression_writer import ExpressionWriter
from kitgen.rules.wording.numerals import word_number
from kitgen.rules.wording.printed_names import NoWording, PrintedNames
from kitgen.rules.wording.step_writer import StepWriter
from kitgen.rules.wording.text_merging import Passage, embedded, merged
from kitgen.rules.wording.var_visibility import find_visibility, unseen_changes
from kitgen.scenario.model.rule_sections import Routine
from kitgen.scenario.model.steps import Add, Note, Roll, Set, Step, Steps, Use, changes, step_lists
from kitgen.scenario.model.values import Id, Name
from kitgen.words import Words


def word_steps(steps: Iterable[Step], edition: Edition, words: Words) -> tuple[Line, ...]:
    if not (steps := tuple(steps)):
        return ()
    return tuple(clause.line(words) for clause in StepWriter(_names(edition, words)).clauses(steps))


def word_setup(edition: Edition, words: Words) -> tuple[Line, ...]:
    """The set-up, with the sides' order and the vars that players must keep count of."""
    names, edition = _names(edition, words), edition.as_written
    alike: dict[tuple[int, bool], list[str]] = {}
    for name in names.visibility.tallies:
        var = edition.scenario.vars[Id(name)]
        alike.setdefault((edition.number(var.start), var.per_side), []).append(name)
    sides = words("common.comma").join(side.title for side in edition.scenario.sides.values())
    clauses = [Clause(words("sides.order", sides=sides))] if sides else []
    for (start, _), some in alike.items():
        tally = words.listed(map(names.track_or_var, some))
        text = words("steps.start_tally", tally=tally, amount=word_number(start, words))
        clauses.append(names.for_each_side(some[0], Clause(text)))
    return tuple(clause.line(words) for clause in (*clauses, *StepWriter(names).setup()))


def word_each_step(edition: Edition, words: Words) -> Iterator[tuple[Step, tuple[Line, ...]]]:
    """Every step in the file, with its lines as they are printed after the step before it."""
    scenario = edition.as_written.scenario
    writer = StepWriter(_names(edition, words))
    writer.setup()  # So that it knows the steps that come before any draw.
    is_printed = set(map(id, steps_to_word.all_printed(scenario)))
    owners = (*scenario.round, *scenario.routines.values(), *entries(scenario))
    inner = (steps for step in scenario.all_steps() for steps in step_lists(step))
    for steps in (scenario.setup, scenario.finally_, *(owner.do for owner in owners), *inner):
        for index, step in enumerate(steps):
            before = [one for one in steps[:index] if one.print][-1:]
            clauses = writer.clauses([*before, step])[len(writer.clauses(before)) :]
            yield step, tuple(one.line(words) for one in clauses if id(step) in is_printed)


def word_entry(entry: Entry, edition: Edition, words: Words) -> tuple[Line, ...]:
    """The rule of a card, face or row: its text and its steps, but not its flavour."""
    if not entry.text or not entry.do:
        return (Line(entry.text),) if entry.text else word_steps(entry.do, edition, words)
    passages = _passages(entry, edition, words)
    return merged(entry.text, passages, any_order=_in_any_order(entry.do, edition))


def repeated_steps(edition: Edition) -> Iterator[Problem]:
    """A warning for each step that a card, face or row would print twice."""
    for entry in (entry for entry in entries(edition.scenario) if entry.text and entry.do):
        passages = _passages(entry, edition, Words(edition.scenario.phrases))
        for sentence in embedded(entry.text, passages):
            message = (
                f"The text has {quote(sentence)} after words of its own, and the step is printed "
                "as well, so players may do it twice. Move those words into the step's `text`, "
                "or give the step `print: false`."
            )
            yield Problem("repeated-step", message, entry.text.at, "warning")


def _passages(entry: Entry, edition: Edition, words: Words) -> list[Passage]:
    passages: list[Passage] = []
    for clause in StepWriter(_names(edition, words)).clauses(entry.do):
        passages.append((*(passages.pop() if clause.follows else ()), clause.line(words)))
    return passages


def word_dice(formula: str, edition: Edition, words: Words) -> str:
    """Any expression as an amount, such as `d6`, `2d6 + 1` or `d6 + the Alarm`."""
    names = _names(edition, words)
    try:
        return ExpressionWriter(names).amount(names.folded(formula))
    except NoWording:
        return words("steps.called_for")


def routines_to_print(edition: Edition) -> list[Routine]:
    """Those with `when`, and those that printed steps refer to by name."""
    routines = edition.scenario.routines
    uses = [step for step in steps_to_word.all_worded(edition.scenario) if isinstance(step, Use)]
    used = {str(step.use) for step in uses}
    to_a_depth = {str(step.use) for step in uses if step.depth}
    return [
        routine
        for name, routine in routines.items()
        if routine.when
        or name in to_a_depth
        or (name in used and not steps_to_word.is_inline(routine, routines))
    ]


def vague_steps(edition: Edition) -> list[Problem]:
    """A warning for each printed step that reads or changes a var which players can't follow."""
    scenario = edition.as_written.scenario
    if not scenario.vars:
        return []
    writer = StepWriter(_names(edition, Words()))
    writer.clauses(steps_to_word.main_steps(scenario))
    writer.clauses(step for routine in routines_to_print(edition) for step in routine.do)
    writer.clauses(steps_to_word.entry_steps(scenario))
    writer.clauses(
        Roll(roll=Name(name), at=table.dice.at) for name, table in scenario.tables.items()
    )
    message = (
        "This depends on a var, and not every change to that is printed, so players can't follow "
        "it. Give the var a `title`, make it a track, or give the step a `text`."
    )
    places = dict.fromkeys(step.at for step in writer.vague)
    problems = [Problem("vague-step", message, at, "warning") for at in places]
    for step, name, reader in unseen_changes(scenario, writer.names.visibility):
        message = (
            f"Nothing is printed for this change to the var '{name}', but the step on line "
            f"{reader.at.line} depends on it. Give this step a `text`, or make the var a track. "
            "If players need not be told, add `print: false`."
        )
        problems.append(Problem("vague-step", message, step.at, "warning"))
    return problems


def _in_any_order(steps: Steps, edition: Edition) -> bool:
    """Whether all that they do is to move different tracks by fixed amounts."""
    moves = [move for step in steps for move in changes(step).items()]
    return (
        all(isinstance(step, Set | Add | Note) for step in steps)
        and len(dict(moves)) == len(moves)
        and all(known_value(amount, edition.constants) is not None for _, amount in moves)
    )


def _names(edition: Edition, words: Words) -> PrintedNames:
    return _cached_names(edition.as_written, tuple(words.replaced.items()))


# Each card of a deck is worded by a call of its own, and must not read the whole scenario again.
@lru_cache(maxsize=4)
def _cached_names(edition: Edition, phrases: tuple[tuple[str, str], ...]) -> PrintedNames:
    return PrintedNames(edition, Words(dict(phrases)), find_visibility(edition))
