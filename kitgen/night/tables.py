"""A night's tables, from its plan's entries: who plays what, and how many of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kitgen import bundled, limits
from kitgen.documents.sections.cover import setting_of
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.night.plan_file import Entry, Plan, for_a_plan, number_or
from kitgen.night.player_counts import too_few_pieces, usual_players
from kitgen.problems import KitError, Location, OptionError, Problem, has_errors, suggest
from kitgen.rules.checks.amounts import check_requirements
from kitgen.rules.checks.sizes import least_pieces
from kitgen.rules.edition import Edition
from kitgen.rules.setting import Setting, choose
from kitgen.rules.wording import word_span
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES, Folders
from kitgen.scenario.load_result import LoadResult
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import FileName, Text
from kitgen.words import Words

MOST_TABLES = 99  # A table mark has room for two digits.


@dataclass(frozen=True)
class NightGame:
    """A scenario under one setting. It is drawn once, however many tables play it."""

    path: Path
    setting: Setting
    project: Project = field(compare=False)


@dataclass(frozen=True)
class NightTable:
    """One table of the night, and who plays what at it."""

    number: int
    game: NightGame
    players: int
    at: Location  # Its entry's, or that entry's `copies`.
    entry: Entry

    @property
    def edition(self) -> Edition:
        return self.game.project.edition


def tables_of(
    plan: Plan, folders: Folders, budget: int | None, problems: list[Problem]
) -> list[NightTable]:
    """The tables of the entries that name a game. Raises KitError for a night that is too big."""
    reader = _EntryReader(folders, budget, problems)
    tables: list[NightTable] = []
    pieces: dict[NightGame, int] = {}
    for entry in plan.entries:
        copies, game = reader.number(entry.copies, 1, least=0), reader.game(entry)
        at = entry.copies.at if entry.copies else entry.at
        if len(tables) + copies > MOST_TABLES:
            message = f"A night can have {MOST_TABLES} tables. Lower the copies, or split the plan."
            raise KitError(*problems, Problem("too-big", message, at))
        if game:
            edition = game.project.edition
            players = reader.players(entry, edition)
            problems += too_few_pieces(entry, players, edition) if copies else ()
            numbers = range(len(tables) + 1, len(tables) + copies + 1)
            tables += [NightTable(number, game, players, at, entry) for number in numbers]
            if game not in pieces:
                pieces[game] = least_pieces(edition)
    if not tables and not has_errors(problems):
        message = "The plan has no tables. Under 'tables', add a line such as '- scenario: NAME'."
        problems.append(Problem("bad-value", message, plan.at))
    refuse_too_many(tables, pieces, problems)
    return tables


def game_title(edition: Edition, words: Words) -> str:
    """The scenario's title, with the variants and numbers that were chosen."""
    title, chosen = edition.scenario.title, words("common.comma").join(setting_of(edition, words))
    return words("night.game", title=title, setting=chosen) if chosen else title


def refuse_too_many(
    tables: Sequence[NightTable], pieces: Mapping[NightGame, int], problems: Sequence[Problem]
) -> None:
    """Raises KitError at the entry that takes the night past the limit."""
    total = 0
    for table in tables:
        total += pieces[table.game] + table.players
        if total > limits.PIECES:
            message = (
                f"A night can have {limits.PIECES:,} pieces and references, and table "
                f"{table.number} takes it to {total:,}. Lower the counts, or split the plan."
            )
            raise KitError(*problems, Problem("too-big", message, table.at))


class _EntryReader:
    """The reader of entries. It notes each fault and carries on, so one run finds them all."""

    def __init__(self, folders: Folders, budget: int | None, problems: list[Problem]) -> None:
        self._folders, self._budget, self._problems = folders, budget, problems
        self._loaded: dict[Path, LoadResult] = {}

    def game(self, entry: Entry) -> NightGame | None:
        try:
            path = _locate(entry.scenario, self._folders)
            if path not in self._loaded:
                self._loaded[path] = read(path, self._folders.roots[1:])
                self._problems += self._loaded[path].problems
        except KitError as error:
            self._problems += error.problems
            return None
        project = self._project(entry, self._loaded[path])
        return NightGame(path, project.setting, project)

    def number(self, written: Text, default: int, *, least: int) -> int:
        number = number_or(default, written, self._problems)
        if number < least:
            message = f"This can't be {number}. Choose {least} or more."
            self._problems.append(Problem("bad-value", message, written.at))
            return default
        return number

    def players(self, entry: Entry, edition: Edition) -> int:
        scenario, usual = edition.scenario, usual_players(edition)
        players = self.number(entry.players, usual, least=1)
        if players != usual and scenario.players and players not in scenario.players:
            message = (
                f"'{entry.scenario}' is for {word_span(scenario.players, Words())} players, "
                f"not {players}. Change the number, or add a table with 'copies'."
            )
            self._problems.append(Problem("bad-value", message, entry.players.at))
            return usual
        return players

    def _project(self, entry: Entry, loaded: LoadResult) -> Project:
        """In the entry's setting. If that is at fault, in the defaults, to be checked anyway."""
        numbers = {str(name): value for name, value in entry.set.items()}
        project = Project(loaded, PlayOptions(numbers, entry.variants, self._budget))
        faults = list(_wrong_choices(entry, loaded.scenario))
        try:
            if not faults and project.setting:
                faults = [replace(p, at=entry.at) for p in check_requirements(project.edition)]
        except OptionError as error:
            faults = [Problem("bad-value", str(error).replace("--set", "set:"), entry.at)]
        self._problems += faults
        return Project(loaded, PlayOptions(budget=self._budget)) if faults else project


def _wrong_choices(entry: Entry, scenario: Scenario) -> Iterator[Problem]:
    """Each is tried alone, so that each fault has its own line."""
    trials: list[tuple[Text, dict[str, int], list[str]]] = []
    trials += ((name, {name: value}, []) for name, value in entry.set.items())
    trials += ((name, {}, [name]) for name in entry.variants)
    for name, numbers, variants in trials:
        try:
            choose(scenario, numbers, variants)
        except OptionError as error:
            known = numbers and name in scenario.params
            yield Problem("bad-value" if known else "unknown-name", str(error), name.at)


def _locate(name: FileName, folders: Folders) -> Path:
    """A file, or a folder's scenario, or else a bundled scenario. Raises KitError."""
    failures = []
    for candidate in (name, *(f"{name}/{file}" for file in SCENARIO_FILE_NAMES)):
        try:
            return folders.find_as_given(candidate, name.at)
        except KitError as error:
            failures.append(error)
    if name in bundled.scenarios():
        return bundled.scenarios()[name]
    if {"/", "\\", "."} & set(name):
        raise KitError(for_a_plan(failures[0].problems[0]))
    nearby = (file.name for file in folders.roots[0].glob("*.y*ml"))
    hint = suggest(name, [*bundled.scenarios(), *nearby])
    message = f"'{name}' is not a bundled scenario, a file, or a folder with scenario.yaml. {hint}"
    raise KitError(Problem("unknown-name", message, name.at))
