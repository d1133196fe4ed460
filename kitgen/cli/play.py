"""kitgen play"""

import random
from itertools import groupby
from pathlib import Path
from textwrap import fill

import click

from kitgen.cli.common_flags import assets_option, budget_option, setting_options
from kitgen.cli.terminal import WIDTH, echo, show_problems
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.problems import KitError, in_file_order
from kitgen.rules.dry_run import play
from kitgen.rules.narration import one_line, round_name


@click.command("play")
@click.argument("scenario")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed tells the same game. By default a new one is picked, and shown.",
)
@setting_options
@assets_option
@budget_option
def command(
    scenario: str,
    seed: int | None,
    numbers: dict[str, int],
    variants: tuple[str, ...],
    assets: tuple[Path, ...],
    budget: int | None,
) -> None:
    """Tell one game, step by step. Asks are answered by `best_for`, by `assume`, or at random."""
    project = Project(read(scenario, assets), PlayOptions(numbers, variants))
    edition = project.playable()
    show_problems(in_file_order(project.file_problems))
    seed = random.randrange(100_000) if seed is None else seed
    run = play(edition, seed, budget)
    show_problems(run.warnings)
    setting = f" {edition.setting.describe()}" if edition.setting else ""
    echo(f"{one_line(edition.scenario.title)}, with --seed {seed}{setting}", bold=True)
    for round_, in_round in groupby(run.lines, lambda line: line.round):
        echo(f"\n{round_name(round_)}", bold=True)
        for phase, lines in groupby(in_round, lambda line: line.phase):
            indent = "    " if phase else "  "
            if phase:
                echo(f"  {phase}")
            for line in lines:
                echo(fill(line.text, WIDTH, initial_indent=indent, subsequent_indent=f"{indent}  "))
    echo(f"\n{run.close}", bold=True)
    if run.fault:
        raise KitError(run.fault)
