"""kitgen edit"""

from pathlib import Path

import click

from kitgen.cli.editor_commands import CommandLine
from kitgen.cli.print_flags import print_options_from
from kitgen.cli.serving import serve, server_options
from kitgen.cli.terminal import echo_err
from kitgen.editor.open_game import is_game, open_game
from kitgen.editor.site import EditorSite


@click.command("edit")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@server_options
def command(folder: Path | None, port: int | None, no_browser: bool) -> None:
    """Make and print a game in the browser. With no FOLDER, choose one to start from."""
    printing = print_options_from({"cuts": None})
    home, session = Path.cwd(), None
    if folder and folder.is_dir() and not is_game(folder):
        home = folder.resolve()
        echo_err(f"'{folder}' has no scenario.yaml, so a new game will get a folder inside it.")
    elif folder:
        session = open_game(folder, printing)
        if home.is_relative_to(session.workspace.folder):
            home = session.workspace.folder.parent
    advice = "Each change is saved as you make it. Ctrl-C stops the editor."
    serve(EditorSite(home, session, printing, CommandLine()), port, no_browser, advice)
