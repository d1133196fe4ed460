"""kitgen cards"""

from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import (
    assets_option,
    language_option,
    spreadsheet_from,
    spreadsheet_options,
)
from kitgen.cli.print_flags import (
    build_flags,
    build_options_from,
    changed_option,
    draft_option,
    only_option,
    report,
)
from kitgen.cli.reprint_flags_and_readers import reprint_options, reprint_reader
from kitgen.cli.terminal import echo_err, progress
from kitgen.kit.find_scenario import is_list
from kitgen.scenario.card_list_loader import read_cards
from kitgen.scenario.load_result import LoadResult


@click.command("cards")
@click.argument("file", metavar="SHEET_PDF_OR_FOLDER", type=click.Path(exists=True, path_type=Path))
@spreadsheet_options
@reprint_options
@build_flags(formats="pdf", backs=None)
@only_option("Reprint just this card.", "cards.ID")
@changed_option
@draft_option
@language_option
@assets_option
def command(file: Path, **options: Any) -> None:
    """Print a card for each row of a CSV, TSV, XLSX, ODS or JSON list; or reprint the cards in a
    PDF, or in a folder of pictures.

    Cards that have backs, such as a list with a Back column, are printed with --backs duplex, and
    any others with --backs none.
    """
    reprint = reprint_reader(file, options, expects_backs=options["backs"] in ("duplex", "fold"))
    loaded = reprint() if reprint else _read_list(file, options)
    for note in loaded.notes:
        echo_err(note)
    has_backs = loaded.has_backs
    if has_backs and options["backs"] == "none":
        source = "source" if reprint else "list"
        echo_err(f"The {source} has backs, which --backs none leaves unprinted.")
    backs = options["backs"] or ("duplex" if has_backs else "none")
    build_options = build_options_from({**options, "backs": backs}, with_documents=False)
    # These are slow to import, and a list that can't be read needs neither.
    from kitgen.kit.build_kit import build
    from kitgen.kit.project import Project

    with progress(file.stem) as show:
        kit = build(Project(loaded), build_options, show)
    report(kit, build_options.printing)


def _read_list(file: Path, options: dict[str, Any]) -> LoadResult:
    suffix = file.suffix.lower()
    if file.is_dir() or suffix in (".yaml", ".yml") or (suffix == ".json" and not is_list(file)):
        raise click.UsageError(
            f"'{file}' is not a spreadsheet, a PDF or a folder of pictures. For a scenario, use "
            "`kitgen build`; with --only DECK it prints just that deck."
        )
    return read_cards(
        file, assets=options["assets"], language=options["language"], **spreadsheet_from(options)
    )
