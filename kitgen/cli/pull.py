"""kitgen pull"""

from pathlib import Path

import click

from kitgen.cli.error_handling import EXIT_FAULT
from kitgen.cli.terminal import echo, echo_err
from kitgen.editing.operations import EditError
from kitgen.editor.pull.pull_sheet import pull_sheet
from kitgen.editor.pull.remembered_links import links_in
from kitgen.editor.workspace import Workspace


@click.command("pull")
@click.argument("source", metavar="[LINK_OR_FOLDER]", default=".")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def command(source: str, file: Path | None) -> None:
    """Copy a tab of a shared Google Sheet into a CSV file. Put quotes round the LINK.

    Its folder remembers the link, so from then on `kitgen pull FOLDER` copies it again.
    """
    is_folder = "://" not in source and Path(source).is_dir()
    if is_folder and file:
        raise click.UsageError("FILE goes with a link. A folder remembers its own files.")
    workspace = Workspace(Path(source) if is_folder else file.parent if file else Path())
    wanted = {file.name if file else "": source}
    if is_folder:
        try:
            wanted = {name: link.address for name, link in links_in(workspace).items()}
        except EditError as error:
            raise click.ClickException(str(error)) from None
    if not wanted:
        raise click.UsageError(f"No sheet has been pulled into '{source}' yet. Give its link.")
    failures = [name for name, link in wanted.items() if not _pulled(workspace, link, name)]
    if failures:
        raise click.exceptions.Exit(EXIT_FAULT)


def _pulled(workspace: Workspace, link: str, name: str) -> bool:
    try:
        pull = pull_sheet(workspace, link, name)
        workspace.change("Pull", pull.files, pull.seen)
    except EditError as error:
        echo_err(f"{name or 'The sheet'} was not pulled. {error}")
        return False
    echo(pull.report)
    return True
