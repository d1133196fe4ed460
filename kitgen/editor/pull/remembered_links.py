"""The file in which a folder remembers the sheet that each of its CSV files was pulled from."""

from typing import NamedTuple

from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import EditError, Set
from kitgen.editor.workspace import Workspace, version_of

LINKS_FILE = "google-sheets.yaml"

_FIRST_LINES = (
    b"# `kitgen pull` copies these sheets again. `pulled` tells if a file has changed since.\n"
)


class Link(NamedTuple):
    """A sheet's address, and the version of its file as it was last pulled."""

    address: str
    pulled: str


def links_in(workspace: Workspace) -> dict[str, Link]:
    """By the file's name. Raises EditError."""
    if not workspace.path(LINKS_FILE).exists():
        return {}
    tree = read_tree(workspace.read(LINKS_FILE), LINKS_FILE) or {}
    entries = tree.items() if isinstance(tree, dict) else [("", None)]
    links = {}
    for name, entry in entries:
        if not (isinstance(entry, dict) and isinstance(address := entry.get("link"), str)):
            raise EditError(
                f"{LINKS_FILE}: each line should be like 'cards.csv: {{link: ADDRESS}}'."
            )
        links[name] = Link(address, str(entry.get("pulled")))
    return links


def with_link(links: bytes | None, name: str, address: str, contents: bytes) -> bytes:
    values = {"link": address.strip(), "pulled": version_of(contents)}
    edits = [Set((name, key), value) for key, value in values.items()]
    return apply_edits(_FIRST_LINES if links is None else links, LINKS_FILE, edits)
