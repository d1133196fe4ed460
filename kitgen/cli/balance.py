"""kitgen balance"""

from pathlib import Path

import click

from kitgen.cli import balance_output
from kitgen.cli.common_flags import assets_option, budget_option, json_option, setting_options
from kitgen.cli.error_handling import faults_as_json
from kitgen.cli.terminal import echo_json, progress, show_problems
from kitgen.kit.balance import balance
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.problems import in_file_order


@click.command("balance")
@click.argument("scenario")
@click.option(
    "--aim",
    "aims",
    multiple=True,
    metavar="NAME=N",
    help="A chance, a length or a mean score: Rescuers=50%, length=5, gold=12. Give one or more.",
)
@click.option("--vary", multiple=True, metavar="NAME", help="Try only this param or variant.")
@json_option
@setting_options
@assets_option
@budget_option
def command(
    scenario: str,
    aims: tuple[str, ...],
    vary: tuple[str, ...],
    as_json: bool,
    numbers: dict[str, int],
    variants: tuple[str, ...],
    assets: tuple[Path, ...],
    budget: int | None,
) -> None:
    """Search the params and variants for the settings that come nearest to your aims.

    What you give with --set and --variant is held fixed.
    """
    if not aims:
        raise click.UsageError('Say what you want, such as --aim "Rescuers=50%" or --aim length=5.')
    with faults_as_json(as_json):
        project = Project(read(scenario, assets), PlayOptions(numbers, variants, budget))
        with progress(scenario) as show_stage:
            found = balance(project, aims, vary, show_stage)
    show_problems(in_file_order(project.file_problems))
    if as_json:
        echo_json(balance_output.as_json(found))
    else:
        balance_output.show(found, scenario, assets)
