"""Makes a game's files from spreadsheets, a PDF or pictures. The user's own are not altered."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kitgen.editing.files import apply_edits
from kitgen.editing.operations import EditError, Set
from kitgen.editor.open_game import FINISHED_CARDS
from kitgen.editor.start.dropped_art import as_cell, match_art
from kitgen.editor.workspace import ADDED_SUFFIXES, TEXT_SUFFIXES, is_plain, plain_stem
from kitgen.kit.find_scenario import SPREADSHEETS
from kitgen.kit.new_scenario import SCENARIO, title_from
from kitgen.problems import KitError
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES
from kitgen.scenario.card_list_loader import sheets_of_cards
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.model.scenario import FORMAT
from kitgen.supported_pictures import PICTURE_SUFFIXES

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_PICTURES = tuple(f".{suffix}" for suffix in PICTURE_SUFFIXES)
_KEPT = (*TEXT_SUFFIXES, *ADDED_SUFFIXES, *SPREADSHEETS, ".css", ".html")
_WANTED = "Drop a spreadsheet (CSV, XLSX or ODS), a PDF of cards, or pictures."


class NewFolder(NamedTuple):
    """A new game's files by name, and anything that the user should know of them."""

    files: dict[str, bytes]
    note: str = ""


def blank_scenario(title: str, decks: Mapping[str, object] | None = None) -> bytes:
    keys = {"format": FORMAT, "title": title} | ({"decks": decks} if decks else {})
    return apply_edits(b"", SCENARIO, [Set((key,), value) for key, value in keys.items()])


def game_from(dropped: Mapping[str, bytes], title: str, *, pictures_are_art: bool) -> NewFolder:
    """A new game's folder. If it gets no scenario, its files are finished cards."""
    files = _usable(dropped)
    if any(name in files for name in SCENARIO_FILE_NAMES):
        return NewFolder(files)
    lists, pdfs, pictures = (_ending(files, ends) for ends in (SPREADSHEETS, (".pdf",), _PICTURES))
    # Beside something else, a text file is most likely a note.
    lists = [name for name in lists if len(files) == 1 or not name.lower().endswith(".txt")]
    if not lists and len(pdfs) > 1:
        raise EditError("Drop one PDF at a time: each becomes a set of cards of its own.")
    if not lists and not pdfs and pictures and pictures_are_art:
        files["cards.csv"], lists = _card_for_each(pictures), ["cards.csv"]
    if lists:
        with_art, note = match_art({name: files[name] for name in lists}, pictures)
        scenario = blank_scenario(title, dict(_decks(files, lists)))
        return NewFolder(files | with_art | {SCENARIO: scenario}, note)
    if pdfs:  # It is looked for at the top of the folder.
        files[PurePosixPath(pdfs[0]).name] = files.pop(pdfs[0])
    if not (pdfs or pictures):
        raise EditError(f"There are no cards in that. {_WANTED}")
    return NewFolder(files | {FINISHED_CARDS: b""})


def _usable(dropped: Mapping[str, bytes]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, contents in dropped.items():
        path = PurePosixPath(name.replace("\\", "/"))
        if path.suffix.lower() not in _KEPT or any(part[0] in ".~" for part in path.parts):
            continue
        if not is_plain(name):
            name = "/".join(map(plain_stem, (*path.parts[:-1], path.stem))) + path.suffix
        if name.casefold() in map(str.casefold, files):
            raise EditError(f"Two of the files would be called '{name}'. Rename one.")
        files[name] = contents
    if not files:
        raise EditError(f"kitgen can't read that kind of file. {_WANTED}")
    return files


def _ending(files: Mapping[str, bytes], endings: tuple[str, ...]) -> list[str]:
    return [name for name in files if name.lower().endswith(endings)]


def _card_for_each(pictures: list[str]) -> bytes:
    rows = ((title_from(PurePosixPath(path).stem), "", 1, path) for path in map(as_cell, pictures))
    csv.writer(text := io.StringIO()).writerows([("Title", "Text", "Copies", "Picture"), *rows])
    return text.getvalue().encode("utf-8-sig")


def _decks(files: Mapping[str, bytes], lists: list[str]) -> Iterator[tuple[str, object]]:
    """A deck for each list, and for each sheet of a workbook that is one."""
    ids = IdMaker((), "deck")
    for position, name in enumerate(lists, 1):
        sheets = _sheets(name, files[name]) if name.lower().endswith(_WORKBOOKS) else []
        for sheet in sheets or [""]:
            title = sheet if len(sheets) > 1 else PurePosixPath(name).stem
            yield ids.make(title, position), {"from": name} | ({"sheet": sheet} if sheet else {})


def _sheets(name: str, contents: bytes) -> list[str]:
    with TemporaryDirectory() as folder, suppress(KitError):  # The editor will show its faults.
        workbook = Path(folder, PurePosixPath(name).name)
        workbook.write_bytes(contents)
        return sheets_of_cards(workbook)
    return []
