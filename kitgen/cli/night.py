"""kitgen night"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.printing import order_from, order_options, report
from kitgen.cli.shared import assets_option, budget_option
from kitgen.cli.terminal import progress


@click.command("night")
@click.argument("plan", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@order_options(formats="pdf,svg", backs="duplex")
@assets_option
@budget_option
def command(plan: Path, assets: tuple[Path, ...], **options: Any) -> None:
    """Print every table of a game night as one job: DIR/NAME/kit.pdf and manifest.json.

    PLAN is a YAML file with format, title, seed and tables.
    """
    from kitgen.night.building import build_night

    order = order_from(options)
    with progress(plan.stem) as show:
        kit = build_night(plan, order, assets, show)
    report(kit, order.printing)
