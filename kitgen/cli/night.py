"""kitgen night"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.printing import order_from, order_options, report
from kitgen.cli.shared import assets_option, budget_option
from kitgen.cli.terminal import progress


@click.command("night")
@click.argument("plan", type=click.Path(path_type=Path))
@order_options(formats="pdf,svg", backs="duplex")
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
    """
    if not plan.is_file():
        raise click.UsageError(
            f"'{plan}' is not a file. A night needs a plan: a YAML file that lists its tables. "
            "`kitgen night --help` shows one to copy."
        )
    from kitgen.night.building import build_night

    order = order_from(options)
    with progress(plan.stem) as show:
        kit = build_night(plan, order, assets, show)
    report(kit, order.printing)
