"""kitgen preview"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from kitgen.cli.common_flags import (
    assets_option,
    budget_option,
    language_option,
    play_options_from,
    setting_options,
    spreadsheet_options,
)
from kitgen.cli.print_flags import cuts_option, print_options_from, sheet_options
from kitgen.cli.reprint_flags_and_readers import reprint_options, source_reader
from kitgen.cli.serving import serve, server_options
from kitgen.cli.terminal import echo_err
from kitgen.preview.routes import PreviewSite
from kitgen.preview.views import Preview
from kitgen.problems import KitError
from kitgen.rules.setting import choose


@click.command("preview")
@click.argument("source", metavar="SCENARIO_OR_SHEET")
@server_options
@setting_options
@spreadsheet_options
@reprint_options
@sheet_options(backs="duplex")
@cuts_option
@language_option
@assets_option
@budget_option
def command(source: str, port: int | None, no_browser: bool, **options: Any) -> None:
    """Show a kit in the browser, and redraw it whenever one of its files is saved."""
    path, reader = source_reader(source, options)
    choices = play_options_from(options)
    # A wrong call stops here. A fault in the files is for the page to show.
    with suppress(KitError):
        loaded = reader()
        choose(loaded.scenario, choices.numbers, choices.variants)
        for note in loaded.notes:
            echo_err(note)
    files = [path, *path.glob("scenario.y*ml"), *map(Path, filter(None, [options["layout"]]))]
    site = PreviewSite(Preview(reader, files, choices, print_options_from(options)))
    serve(site, port, no_browser, "Save a file to see it redrawn. Ctrl-C stops the preview.")
