"""A game night's plan, as it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from kitgen.problems import KitError, Problem, quote
from kitgen.rules.edition import Edition, make_edition
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.appearance import ThemeChoice
from kitgen.scenario.model.record import Record, no_entries, record
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import NO_FILE, FileName, Name, Text, Verbatim
from kitgen.scenario.number_parsing import whole_number
from kitgen.scenario.yaml_loader import read_phrases, read_record

MOST_ROUNDS = 20
_LONGEST_TIME = 20
# What other parts' messages say of a scenario, and what is true of a plan.
_IN_A_PLAN = {
    "scenario's folder": "plan's folder",
    "the reference pages": "the event's pages",
    "scenario's 'theme' or, for a spreadsheet, in a .yaml file for --theme": "plan's 'theme'",
    "Choose one with `sheet: NAME`": "Keep the one that counts in a file of its own",
    ", or give its encoding with `encoding: NAME`": "",
}

Sealing = Literal["same", "different", "none"]


@record
class Entry(Record):
    """Some tables that play the same game. Its counts are texts, which know their line."""

    scenario: Annotated[FileName, "A bundled scenario's name, or a file or folder."]
    copies: Annotated[Verbatim, "How many tables play it; 1 by default."] = Verbatim()
    set: Annotated[Mapping[Name, int], "Values for its params."] = no_entries()
    variants: Annotated[tuple[Name, ...], "The variants in play."] = ()
    players: Annotated[Verbatim, "How many play at each table."] = Verbatim()
    sides: Annotated[tuple[Text, ...] | None, "The sides that its players are given."] = None


@record
class Player(Record):
    """Somebody on the roster."""

    name: Annotated[Verbatim, "Their name."]
    first_round: Annotated[Verbatim, "The first round that they play."] = Verbatim()
    last_round: Annotated[Verbatim, "The last round that they play."] = Verbatim()


@record
class Points(Record):
    """What each result is worth in the standings."""

    win: Annotated[int, "For a win."] = 3
    draw: Annotated[int, "For a draw."] = 1
    loss: Annotated[int, "For a loss."] = 0
    bye: Annotated[int | None, "For sitting a round out; by default as much as a win."] = None


@record
class Plan(Record):
    """A game night."""

    format: Annotated[int, "The version of this format: 1."]
    title: Annotated[Text, "The night's name."]
    seed: Annotated[Verbatim, "What decides deals and seats; by default the title."] = Verbatim()
    tables: Annotated[tuple[Entry | FileName, ...], "What is played: entries, or just scenarios."]
    theme: Annotated[ThemeChoice, "Colours and fonts for the night's own pages."] = ThemeChoice()
    words: Annotated[FileName, "A file that replaces kitgen's own printed words."] = NO_FILE
    sealed: Annotated[Sealing, "Whether tables get the same deal, or their own, or none."] = "same"
    roster: Annotated[
        FileName | tuple[Player | Verbatim, ...] | None, "The players, or a spreadsheet of them."
    ] = None
    rounds: Annotated[Verbatim | tuple[Verbatim, ...], "How many, or when each starts."] = ()
    points: Annotated[Points | None, "What each result is worth."] = None
    pairing: Annotated[Literal["mixed", "swiss"] | None, "How opponents are chosen."] = None

    @property
    def entries(self) -> list[Entry]:
        return [
            table if isinstance(table, Entry) else Entry(scenario=table, at=table.at)
            for table in self.tables
        ]

    def start_times(self, problems: list[Problem]) -> tuple[str, ...]:
        """One for each round. They are blank if the plan only says how many there are."""
        written = (self.rounds,) if isinstance(self.rounds, str) else self.rounds or (Verbatim(),)
        count, times = len(written), tuple(" ".join(time.split()) for time in written)
        if isinstance(self.rounds, str) and self.rounds.strip().lstrip("-").isdecimal():
            count = int(self.rounds.strip()[:9])
            times = ("",) * min(max(count, 1), MOST_ROUNDS)
        if not 1 <= count <= MOST_ROUNDS:
            message = f"An event has 1 to {MOST_ROUNDS} rounds, not {count}. Change the number."
            raise KitError(*problems, Problem("bad-value", message, written[0].at))
        for time in (time for time in written if len(time) > _LONGEST_TIME):
            message = f"{quote(time)} is too long for a start time. Write one such as 19:30."
            problems.append(Problem("bad-value", message, time.at))
        if isinstance(self.rounds, str) and "," in self.rounds:
            message = f"Put brackets round a list of start times: [{self.rounds[:80]}]."
            problems.append(Problem("bad-value", message, self.rounds.at))
        return times


def number_or(default: int, written: Text, problems: list[Problem]) -> int:
    """The whole number that is written; or the default, if it is blank or at fault."""
    try:
        return whole_number(written, written.at) if written else default
    except KitError as error:
        problems += error.problems
        return default


def for_a_plan(problem: Problem) -> Problem:
    """The problem, with a cure that a plan has the keys for."""
    message = problem.message
    for old, new in _IN_A_PLAN.items():
        message = message.replace(old, new)
    return replace(problem, message=message)


def read_plan(path: Path, assets: Sequence[Path]) -> tuple[Plan, Edition, list[Problem]]:
    """The plan, and an edition with no rules that bears its title, theme and words.

    Raises KitError only when nothing can be read.
    """
    plan, found = read_record(path, Plan)
    if plan is None:
        raise KitError(*found)
    problems, folders = list(found), Folders((path.parent, *assets))
    own = Scenario(
        format=plan.format,
        title=plan.title,
        theme=plan.theme,
        folders=folders,
        phrases=read_phrases(plan.words, folders, problems),
        at=plan.at,
    )
    return plan, make_edition(own), problems
