"""Gives pictures that were dropped to the cards that have their names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from kitgen.editing.files import apply_edits, paths_at, read_tree
from kitgen.editing.operations import Edit, EditError, InsertColumn, Set
from kitgen.editor.cards.columns import HEADERS, role_of
from kitgen.problems import KitError
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.spreadsheets.data_table import DataTable
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.open_file import open_table
from kitgen.scenario.spreadsheets.rows_to_records import RecordKind, map_table

_MOST_NAMED = 4


def match_art(lists: Mapping[str, bytes], pictures: Sequence[str]) -> tuple[dict[str, bytes], str]:
    """The lists that gain a column of pictures, by name, and what to tell the user.

    Lists that say for themselves which pictures they use are left to do so.
    """
    changed: dict[str, bytes] = {}
    used: set[str] = set()
    is_named_by_a_list = False
    for name, contents in lists.items() if pictures else ():
        try:
            data, titles = _titles(name, contents)
            if _has_pictures(data, pictures):
                is_named_by_a_list = True
            elif name.lower().endswith((".csv", ".tsv")) and (found := _by_line(titles, pictures)):
                changed[name] = _with_column(name, contents, data.header.number, found)
                used.update(found.values())
        except (KitError, EditError):  # The editor will show a list's faults.
            continue
    spare = [] if is_named_by_a_list else [name for name in pictures if name not in used]
    return changed, " ".join(_sentences(used, spare))


def pictures_for(cards: Sequence[Sequence[str]], pictures: Sequence[str]) -> list[str]:
    """Each card's picture, or "", given the names that each card goes by.

    `fire-ball.png` is Fireball's, and so is `07 fireball.png` if no other is.
    """
    keys = [[key for key in map(_letters, names) if key] for names in cards]
    exact = {_letters(PurePosixPath(name).stem): name for name in pictures}
    spare = exact.keys() - {key for own in keys for key in own}
    loose = {stem.lstrip("0123456789"): name for stem, name in exact.items() if stem in spare}
    return [next(filter(None, (*map(exact.get, own), *map(loose.get, own))), "") for own in keys]


def as_cell(picture: str) -> str:
    """Its path. A spreadsheet program would take one that starts with = or - for a formula."""
    return picture if picture[0].isalnum() else f"./{picture}"


def _titles(name: str, contents: bytes) -> tuple[DataTable, dict[int, str]]:
    """The list, and each card's title by the number of its line."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, PurePosixPath(name).name)).write_bytes(contents)
        data = open_table(path, options := ListOptions(), [])
        mapped = map_table(data, RecordKind(Card, "card"), options, Folders((path.parent,)), [])
    title = mapped.columns.keys.get("title")
    return data, {row.number: row.cells[title.position] for row in mapped.data.rows if title}


def _has_pictures(data: DataTable, pictures: Sequence[str]) -> bool:
    suffixes = tuple({PurePosixPath(name).suffix.lower() for name in pictures})
    return any(role_of(column.label, HEADERS) == "picture" for column in data.columns) or any(
        cell.lower().endswith(suffixes) for row in data.rows for cell in row.cells
    )


def _by_line(titles: Mapping[int, str], pictures: Sequence[str]) -> dict[int, str]:
    chosen = pictures_for([[title] for title in titles.values()], pictures)
    return {line: picture for line, picture in zip(titles, chosen, strict=True) if picture}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def _with_column(name: str, contents: bytes, header: int, found: Mapping[int, str]) -> bytes:
    cells = {line: as_cell(path) for line, path in found.items()}
    cells[header] = HEADERS["picture"]
    rows = paths_at(contents, name, [(line, 0) for line in cells])
    width = max(len(row or ()) for row in read_tree(contents, name) or ())
    edits: list[Edit] = [InsertColumn(width)]
    edits += (Set((row[0], width), cell) for row, cell in zip(rows, cells.values(), strict=True))
    return apply_edits(contents, name, edits)


def _sentences(used: set[str], spare: Sequence[str]) -> Iterator[str]:
    if used:
        yield "Pictures went to the cards with their names, in a new Picture column."
    if spare:
        more = f" and {len(spare) - _MOST_NAMED} more" * (len(spare) > _MOST_NAMED)
        yield f"No card has {', '.join(spare[:_MOST_NAMED])}{more} yet."
        yield "To use a picture, put its name in a column called Picture."
