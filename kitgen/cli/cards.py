"""kitgen cards"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.printing import order_from, order_options, report
from kitgen.cli.shared import assets_option, spreadsheet_from, spreadsheet_options
from kitgen.cli.terminal import progress, tell
from kitgen.kit.building import build
from kitgen.scenario.cards_sheet import read_cards


@click.command("cards")
@click.argument("file", metavar="SHEET", type=click.Path(exists=True, path_type=Path))
@spreadsheet_options
@order_options(formats="pdf", backs="none")
@click.option("--only", multiple=True, metavar="cards.ID", help="Reprint just this card.")
@assets_option
def command(file: Path, **options: Any) -> None:
    """Print a card for each row of a CSV, TSV, XLSX or ODS file."""
    if file.is_dir() or file.suffix.lower() in (".yaml", ".yml"):
        raise click.UsageError(
            f"'{file}' is not a spreadsheet. For a scenario, use `kitgen build`; "
            "with --only DECK it prints just that deck."
        )
    order = order_from(options, with_booklet=False)
    reading = read_cards(file, assets=options["assets"], **spreadsheet_from(options))
    for note in reading.notes:
        tell(note)
    with progress(file.stem) as show:
        kit = build(reading, order, show)
    report(kit, order.printing)
