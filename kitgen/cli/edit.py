"""kitgen edit"""

from pathlib import Path

import click

from kitgen.cli.serving import serve, server_options
from kitgen.editor.open_game import open_game
from kitgen.editor.site import EditorSite
from kitgen.sheets.print_options import PrintOptions


@click.command("edit")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@server_options
def command(folder: Path | None, port: int | None, no_browser: bool) -> None:
    """Make and print a game in the browser. With no FOLDER, choose one to start from."""
    site = EditorSite(Path.cwd(), open_game(folder, PrintOptions()) if folder else None)
    serve(site, port, no_browser, "Each change is saved as you make it. Ctrl-C stops the editor.")
