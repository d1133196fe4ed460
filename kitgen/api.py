"""kitgen for programs. KitError is a fault in the files, and OptionError a wrong call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from kitgen import markup
from kitgen.kit import build_kit, find_scenario
from kitgen.kit.build_options import BuildOptions, Kit, PlayOptions
from kitgen.kit.project import Project
from kitgen.problems import KitError, OptionError, Problem, has_errors
from kitgen.rules.argument_checks import steps_in
from kitgen.rules.odds import odds_of
from kitgen.rules.odds_results import Odds, Score
from kitgen.scenario.languages import language_code
from kitgen.scenario.load_result import LoadResult
from kitgen.sheets.print_options import Backs, Cuts, Marks, PrintOptions, parse_paper

__all__ = ["Kit", "KitError", "Odds", "OptionError", "Problem", "Score"]

StrPath = str | PathLike[str]


@dataclass(frozen=True)
class Scenario:
    """A scenario that has been read, to pass to `check`, `odds` or `build`."""

    name: str
    title: str
    _loaded: LoadResult = field(repr=False, compare=False)


@dataclass(frozen=True)
class Report:
    """What `check` found."""

    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        """Whether there are no errors. There may be warnings."""
        return not has_errors(self.problems)


def load(source: StrPath, *, assets: Sequence[StrPath] = (), language: str = "") -> Scenario:
    """Read a file, a folder, a spreadsheet or a bundled name.

    Raises KitError only if nothing can be read; other faults are for `check` to report.
    """
    try:
        code = language_code(str(language)) if language else ""
    except ValueError as error:
        raise OptionError(str(error)) from None
    loaded = find_scenario.read(source, [Path(folder) for folder in assets], language=code)
    return Scenario(loaded.scenario.name, markup.plain(loaded.scenario.title), loaded)


def check(
    scenario: Scenario | StrPath,
    *,
    params: Mapping[str, int] | None = None,
    variants: Sequence[str] = (),
    budget: int | None = None,
    paper: str = "a4",
) -> Report:
    """Every problem, as `kitgen check` finds them."""
    play, printing = _play_options(params, variants, budget), _print_options(paper)
    try:
        return Report(Project(_read(scenario), play).check_settings(printing))
    except KitError as error:
        return Report(error.problems)


def odds(
    scenario: Scenario | StrPath,
    of: str,
    *,
    params: Mapping[str, int] | None = None,
    variants: Sequence[str] = (),
    rounds: int | None = None,
    budget: int | None = None,
) -> Odds | Score:
    """The odds of what `of` names, or the Score of a track or var; see `kitgen odds --of`."""
    project = Project(_read(scenario), PlayOptions(params or {}, variants))
    return odds_of(project.playable(), of, rounds, budget)


def build(
    scenario: Scenario | StrPath,
    output: StrPath = "output",
    *,
    params: Mapping[str, int] | None = None,
    variants: Sequence[str] = (),
    paper: str = "a4",
    backs: Backs = "duplex",
    cuts: Cuts | None = None,
    marks: Marks = "corners",
    formats: Sequence[str] = ("pdf", "svg"),
    budget: int | None = None,
) -> Kit:
    """Write the kit in `output/NAME`, as `kitgen build` does. The settings file is not read."""
    play = _play_options(params, variants, budget)
    printing = replace(_print_options(paper, backs), cuts=cuts, marks=marks)
    options = BuildOptions(output=Path(output), printing=printing, formats=formats)
    return build_kit.build(Project(_read(scenario), play), options)


def _play_options(
    params: Mapping[str, int] | None, variants: Sequence[str], budget: int | None
) -> PlayOptions:
    """A wrong budget is refused at once, even where no search would meet it."""
    return PlayOptions(params or {}, variants, None if budget is None else steps_in(budget))


def _print_options(paper: str, backs: Backs = "duplex") -> PrintOptions:
    try:
        return PrintOptions(paper=parse_paper(str(paper)), backs=backs)
    except ValueError as error:
        raise OptionError(str(error)) from None


def _read(scenario: Scenario | StrPath) -> LoadResult:
    return scenario._loaded if isinstance(scenario, Scenario) else find_scenario.read(scenario)
