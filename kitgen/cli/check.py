"""kitgen check"""

from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import (
    assets_option,
    budget_option,
    json_option,
    language_option,
    play_options_from,
    setting_options,
)
from kitgen.cli.error_handling import EXIT_FAULT
from kitgen.cli.print_flags import margin_option, paper_option, print_options_from
from kitgen.cli.terminal import counted, echo, echo_json, problem_json, show_problems
from kitgen.kit.find_scenario import locate, read
from kitgen.kit.project import Project
from kitgen.problems import KitError, Problem, has_errors
from kitgen.processes import second_core


@click.command("check")
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@json_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@setting_options
@paper_option
@margin_option
@language_option
@assets_option
@budget_option
def command(
    scenarios: tuple[str, ...],
    as_json: bool,
    strict: bool,
    assets: tuple[Path, ...],
    **options: Any,
) -> None:
    """Report every fault in the files, the rules and the printed pieces.

    With no --set or --variant, it goes through the defaults, every variant, and the ends of
    every param. Pieces must fit the paper, as they must for `build`.
    """
    paths = [locate(scenario) for scenario in scenarios]
    printing = print_options_from(options)
    everything: list[Problem] = []
    with second_core(_import_checks) as submit:
        for scenario, path in zip(scenarios, paths, strict=True):
            try:
                loaded = read(path, assets, language=options["language"])
                project = Project(loaded, play_options_from(options))
                problems = project.check_settings(printing, submit)
            except KitError as error:
                problems = error.problems
            everything += problems
            if not as_json:
                show_problems(problems)
                echo(f"{scenario}: {_counts(problems)}")
    ok = not (everything if strict else has_errors(everything))
    if as_json:
        echo_json({"ok": ok, "problems": [problem_json(problem) for problem in everything]})
    if not ok:
        raise click.exceptions.Exit(EXIT_FAULT)


def _import_checks() -> None:
    """What the second process will need, imported while the first reads the scenario."""
    import_module("kitgen.pieces.catalogue")
    import_module("kitgen.documents.check")


def _counts(problems: Sequence[Problem]) -> str:
    counts = sorted(Counter(problem.severity for problem in problems).items())
    return ", ".join(counted(count, severity) for severity, count in counts) or "no problems"
