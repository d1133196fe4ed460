"""kitgen night"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import assets_option, budget_option
from kitgen.cli.print_flags import build_flags, build_options_from, report
from kitgen.cli.terminal import progress


@click.command("night")
@click.argument("plan", type=click.Path(path_type=Path))
@build_flags(formats="pdf,svg", backs="duplex")
@assets_option
@budget_option
def command(plan: Path, assets: tuple[Path, ...], **options: Any) -> None:
    """Print every table of a game night as one job: DIR/NAME/kit.pdf and manifest.json.

    \b
    PLAN is a YAML file such as this, saved beside your scenarios' folders:
      format: 1
      title: Club Night
      tables:
        - {scenario: my-game, copies: 2}
        - {scenario: toyman, players: 2}

    Add `roster: [Ada, Ben, Cy, Di]` and `rounds: 3` for an event, and see `kitgen round`.
    """
    if not plan.is_file():
        raise click.UsageError(
            f"'{plan}' is not a file. A night needs a plan: a YAML file that lists its tables. "
            "`kitgen night --help` shows one to copy."
        )
    from kitgen.night.build_night import build_night

    build_options = build_options_from(options)
    with progress(plan.stem) as show:
        kit, state = build_night(plan, build_options, assets, options["budget"], show)
    report(kit, build_options.printing)
    if state:
        from kitgen.cli.event_output import report_seating

        report_seating(state, plan)
