"""Works out the files that a pull writes. Changes made to a CSV file since the last are kept."""

from pathlib import PurePosixPath
from typing import NamedTuple

from kitgen.editing.operations import EditError
from kitgen.editor.atomic_files import contents_of
from kitgen.editor.pull.download import download
from kitgen.editor.pull.remembered_links import LINKS_FILE, links_in, with_link
from kitgen.editor.workspace import Workspace, plain_stem, version_of


class Pull(NamedTuple):
    """A sheet that has been fetched, and is ready to be written."""

    name: str
    files: dict[str, bytes]
    seen: dict[str, str]
    report: str


def pull_sheet(workspace: Workspace, link: str, name: str = "") -> Pull:
    """Fetches a sheet for `name`, or else for its last file or a new one. Raises EditError."""
    known = links_in(workspace)
    name = name or next((file for file, each in known.items() if each.address == link.strip()), "")
    if name and workspace.path(name).suffix.lower() != ".csv":
        raise EditError(f"A sheet is pulled as CSV, so '{name}' should end in .csv.")
    sheet = download(link)
    name = name or workspace.free_name(f"{plain_stem(sheet.name or 'cards').lower()}.csv")
    old, links = (contents_of(workspace.path(each)) for each in (name, LINKS_FILE))
    files = {name: sheet.contents, LINKS_FILE: with_link(links, name, link, sheet.contents)}
    report = f"{name} is as it was." if old == sheet.contents else f"Pulled {name}."
    if sheet.is_first_tab and name not in known:
        report += " That is the first tab. For another, open it and copy its address."
    is_as_pulled = name in known and known[name].pulled == version_of(old)
    if old and old != sheet.contents and not is_as_pulled:
        file = PurePosixPath(name)
        copy = workspace.free_name(str(file.with_stem(f"{file.stem}-before-pull")))
        files[copy] = old
        report += f" It had changes of its own, so the old one is kept as {copy}."
    return Pull(name, files, {name: version_of(old), LINKS_FILE: version_of(links)}, report)
