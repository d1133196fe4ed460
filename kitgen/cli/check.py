"""kitgen check"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from kitgen.cli.failures import FAULT
from kitgen.cli.shared import assets_option, budget_option, json_option, setting_options
from kitgen.cli.terminal import counted, problem_json, say, say_json, show_problems
from kitgen.kit.checking import check
from kitgen.kit.order import Choices
from kitgen.kit.sources import locate, read
from kitgen.problems import KitError, Problem, has_errors


@click.command("check")
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@json_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@setting_options
@assets_option
@budget_option
def command(
    scenarios: tuple[str, ...],
    as_json: bool,
    strict: bool,
    numbers: dict[str, int],
    variants: tuple[str, ...],
    assets: tuple[Path, ...],
    budget: int | None,
) -> None:
    """Report every fault in the files, the rules and the printed pieces.

    With no --set or --variant, it goes through the defaults, every variant, and the ends of
    every param.
    """
    paths = [locate(scenario) for scenario in scenarios]
    everything: list[Problem] = []
    for scenario, path in zip(scenarios, paths, strict=True):
        problems = _problems(path, assets, Choices(numbers, variants, budget))
        everything += problems
        if not as_json:
            show_problems(problems)
            say(f"{scenario}: {_tally(problems)}")
    ok = not (everything if strict else has_errors(everything))
    if as_json:
        say_json({"ok": ok, "problems": [problem_json(problem) for problem in everything]})
    if not ok:
        raise click.exceptions.Exit(FAULT)


def _problems(path: Path, assets: Sequence[Path], choices: Choices) -> tuple[Problem, ...]:
    try:
        return check(read(path, assets), choices)
    except KitError as error:
        return error.problems


def _tally(problems: Sequence[Problem]) -> str:
    counts = sorted(Counter(problem.severity for problem in problems).items())
    return ", ".join(counted(count, severity) for severity, count in counts) or "no problems"
