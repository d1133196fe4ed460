"""kitgen round"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import assets_option, budget_option, output_option
from kitgen.cli.print_flags import ink_option, margin_option, paper_option, print_options_from


@click.command("round")
@click.argument("plan", type=click.Path(path_type=Path))
@output_option
@paper_option
@margin_option
@ink_option
@assets_option
@budget_option
def command(plan: Path, output: Path, assets: tuple[Path, ...], **options: Any) -> None:
    """Read an event's results, and print the standings and the next round's seating.

    PLAN is a game night's plan that has a roster. Print its pack with `kitgen night PLAN`. After
    each round, fill in that round's file in NAME-results, beside the plan, and run this. After
    the last, it prints the final standings, and each scenario's results beside its odds.
    """
    if not plan.is_file():
        raise click.UsageError(
            f"'{plan}' is not a file. Name the event's plan, as you did for `kitgen night`. "
            "kitgen tells from the results which round is next."
        )
    from kitgen.cli.event_output import report_round
    from kitgen.night.event.build_round import build_round

    printing = print_options_from(options)
    report_round(build_round(plan, output, printing, assets, options["budget"]), plan)
