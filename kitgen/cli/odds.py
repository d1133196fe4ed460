"""kitgen odds"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from kitgen.cli import odds_json, odds_text
from kitgen.cli.common_flags import assets_option, budget_option, json_option, setting_options
from kitgen.cli.error_handling import EXIT_FAULT, faults_as_json
from kitgen.cli.terminal import echo_err, echo_json, problem_json, show_problems
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.problems import KitError, Problem, has_errors, in_file_order
from kitgen.rules.edition import Edition
from kitgen.rules.odds import doubts_about, odds_of
from kitgen.rules.odds_results import Odds, Score, Summary
from kitgen.rules.summary import summarise
from kitgen.rules.sweep import values_to_sweep

Answer = Odds | Score | Summary


@click.command("odds")
@click.argument("scenario")
@click.option(
    "--of", metavar="NAME", help="A track, var, note or ending, or OWNER.ID, as in events.joker."
)
@click.option(
    "--rounds",
    type=click.IntRange(min=0),
    metavar="N",
    help="How many rounds to play: by default all, or 30 if there is no last round.",
)
@click.option("--sweep", metavar="PARAM", help="Set the param's values side by side.")
@click.option(
    "--chart",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="With --sweep, draw it in this .svg or .pdf file too.",
)
@json_option
@setting_options
@assets_option
@budget_option
def command(
    scenario: str,
    of: str | None,
    rounds: int | None,
    sweep: str | None,
    chart: Path | None,
    as_json: bool,
    numbers: dict[str, int],
    variants: tuple[str, ...],
    assets: tuple[Path, ...],
    budget: int | None,
) -> None:
    """Work out the chance of each winner, length of game, key moment and final score."""
    if sweep in numbers:
        raise click.UsageError(f"--sweep tries each value of {sweep}, so leave out its --set.")
    if chart and sweep is None:
        raise click.UsageError("--chart draws a sweep, so give --sweep PARAM too.")
    if chart and chart.suffix.lower() not in (".svg", ".pdf"):
        raise click.UsageError("Give --chart a file name that ends in .svg or .pdf.")
    answer = partial(_answer, of=of, rounds=rounds, budget=budget)
    with faults_as_json(as_json):
        loaded = read(scenario, assets)
        project = Project(loaded, PlayOptions(numbers, variants))
        if not has_errors(project.file_problems):  # Errors are told with those of the setting.
            show_problems(in_file_order(project.file_problems))
        if sweep is None:
            edition, found = answer(project)
            echo_json(odds_json.answer(found)) if as_json else odds_text.show(edition, found)
            return
        if has_errors(loaded.problems):
            raise KitError(*loaded.problems)
        values, how_many = values_to_sweep(loaded.scenario, sweep)
        if len(values) < how_many:
            echo_err(f"{sweep} has {how_many:,} values, so {len(values)} of them are shown.")
        options = {value: PlayOptions({**numbers, sweep: value}, variants) for value in values}
        answers, has_faults = _sweep(
            sweep, values, lambda value: answer(Project(loaded, options[value])), as_json
        )
        if chart:
            from kitgen.kit.sweep_file import write_sweep

            write_sweep(chart, project.edition, sweep, values, answers)
            echo_err(f"Wrote {chart}")
    if has_faults:
        raise click.exceptions.Exit(EXIT_FAULT)


def _answer(
    project: Project, of: str | None, rounds: int | None, budget: int | None
) -> tuple[Edition, Answer]:
    edition = project.playable()
    show_problems(doubts_about(edition, budget))
    if of is not None:
        return edition, odds_of(edition, of, rounds, budget)
    summary = summarise(edition, rounds, budget)
    if summary.obstacles:
        raise KitError(*summary.obstacles)
    if summary.advice:
        from kitgen.rules.wording.advice import idle_choices

        show_problems([one for each in summary.advice for one in idle_choices(each, edition)])
    return edition, summary


def _sweep(
    param: str, values: list[int], answer: Callable[[int], tuple[Edition, Answer]], as_json: bool
) -> tuple[dict[int, Answer], bool]:
    """Prints the answer for each value. Gives those, and whether any value has a fault.

    A value with a fault has no figures, and doesn't hold up the others.
    """
    columns: dict[int, tuple[Edition, Answer]] = {}
    refused: dict[int, tuple[Problem, ...]] = {}
    for value in values:
        try:
            columns[value] = answer(value)
        except KitError as error:
            refused[value] = error.problems
    # What `requires` rules out is the designer's wish, and no fault.
    faults = {
        (problem.code, problem.at): problem
        for problems in reversed(refused.values())
        if all(problem.code != "requirement" for problem in problems)
        for problem in problems
    }
    if not columns:
        raise KitError(*(faults.values() or refused[values[0]]))
    if as_json:
        entries = [
            {"value": value, **odds_json.answer(columns[value][1])}
            if value in columns
            else {"value": value, "problems": [problem_json(problem) for problem in refused[value]]}
            for value in values
        ]
        echo_json({"sweep": param, "values": entries})
    else:
        odds_text.show_sweep(param, columns)
        for value, problems in refused.items():
            codes = sorted({problem.code for problem in problems if problem.severity == "error"})
            echo_err(f"{param}={value} is left out: {', '.join(codes)}.")
        show_problems(faults.values())
    return {value: found for value, (_, found) in columns.items()}, bool(faults)
