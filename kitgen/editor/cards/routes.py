"""The routes of the Cards area."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from kitgen import markup
from kitgen.editing import operations as op
from kitgen.editing.operations import EditError, value_at
from kitgen.editor.art_routes import thumbnail
from kitgen.editor.cards.card_table import SECTIONS, CardTable, is_a_row
from kitgen.editor.cards.moving_rows import copy_to_csv, move_to_scenario
from kitgen.editor.cards.new_sets import NEW_SETS
from kitgen.editor.cards.pasting import is_header, paste_list
from kitgen.editor.cards.row_pieces import RowDrawer, RowPieces
from kitgen.editor.cards.table_changes import TableChanges
from kitgen.editor.routes import ApiRequest, BadRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.start.dropped_art import pictures_for
from kitgen.editor.workspace import plain_stem
from kitgen.kit.find_scenario import SPREADSHEETS
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError, Location
from kitgen.scenario import ids
from kitgen.scenario.linked_spreadsheets import LIST_SECTIONS
from kitgen.scenario.model.values import Id
from kitgen.scenario.spreadsheets.cell_values import CellReader
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.sheets.footer_position import page_room

_PIECES_OF_A_ROW = 4
_ROWS_DRAWN_AT_ONCE = 60

# Each keystroke asks for the same table, and is drawn by the same drawer.
_table = lru_cache(maxsize=1)(CardTable)
_drawer = lru_cache(maxsize=1)(RowDrawer)


@get("cards/sets")
def sets(session: Session, _: ApiRequest) -> Json:
    """Each table that the game has."""
    with session.lock:
        return {"sets": [*_sets(session, session.project())]}


@get("cards/table")
def table_view(session: Session, request: ApiRequest) -> Json:
    with session.lock:
        table = _table(session, session.project(), request.text("section"), request.text("id", ""))
        return table.json(request.query.get("also", ()))


@post("cards/pieces")
def pieces(session: Session, request: ApiRequest) -> Json:
    """The pieces of some `rows`. With `typed`, of one row with those cells, which are not saved."""
    positions, typed = request.value("rows", list), request.value("typed", dict, {})
    if not 0 < len(positions) <= _ROWS_DRAWN_AT_ONCE or not _are(positions, int):
        raise BadRequest("rows")
    if not _are(typed.values(), str):
        raise BadRequest("typed")
    with session.lock:
        table = _posted(session, request)
        drawer = _drawer(table, page_room(session.printing))
        rows = [table.rows[at] for at in positions if 0 <= at < len(table.rows)]
        live = drawer.typed(rows[0] if rows else None, typed) if typed else None
        drawn = [live] if live else drawer.saved(rows)
        return {"rows": [_row_json(session, each) for each in drawn]}


@get("cards/picture")
def picture(session: Session, request: ApiRequest) -> Json:
    """A thumbnail of the picture that a cell of some `file` names."""
    name, at = request.text("name"), Location(str(session.workspace.path(request.text("file"))))
    with session.lock:
        folders = session.project().scenario.folders
        try:
            found = folders.find_picture(CellReader(ListOptions(), folders).picture(name, at), at)
        except KitError:
            return {"name": name}
    return {"name": name} | thumbnail(session, found)


@post("cards/art")
def match_pictures(_: Session, request: ApiRequest) -> Json:
    """Which of some `pictures` goes to each of the `rows`, which are lists of their names."""
    rows, pictures = request.value("rows", list), request.value("pictures", list)
    if not (_are(pictures, str) and _is_block(rows)):
        raise BadRequest("rows")
    return {"chosen": pictures_for(rows, pictures)}


@post("cards/change")
def change(session: Session, request: ApiRequest) -> Json:
    with session.lock:
        changes = TableChanges(_posted(session, request))
        more = _make(session, changes, request.value("change", dict))
        label = request.value("label", str)
        return more | session.edit(label, changes.edits, request.seen, changes.new_files)


@post("cards/add")
def add_set(session: Session, request: ApiRequest) -> Json:
    """A new deck or set, with a new CSV file or else the one that `from` names."""
    kind, title = NEW_SETS.get(request.value("kind", str)), request.value("title", str)
    if not kind:
        raise BadRequest("kind")
    name = ids.IdMaker(session.ids(), kind.noun + "s").make(title, 1)
    given = request.value("from", str, "")
    sheet = given or session.workspace.free_name(f"{name}.csv")
    entry = {} if title == markup.plain(ids.title_from(Id(name))) else {"title": title}
    entry |= {"from": sheet} | ({"form": kind.form} if kind.form else {})
    edits = {session.scenario_file: [op.Set((kind.section, name), entry)]}
    answer = session.edit(f"Add {title}", edits, request.seen, {} if given else {sheet: kind.csv()})
    return answer | {"section": kind.section, "id": name}


@post("cards/spreadsheet")
def add_spreadsheet(session: Session, request: ApiRequest) -> Json:
    """Saves the request's body in the game's folder, under a free name."""
    given = PurePosixPath(request.text("name").replace("\\", "/"))
    if given.suffix.lower() not in SPREADSHEETS:
        raise EditError(f"'{given.name}' is not a list. Use a CSV, XLSX, ODS or JSON file.")
    name = session.workspace.free_name(plain_stem(given.stem) + given.suffix.lower())
    return {"name": name} | session.change(f"Add {name}", {name: request.body}, {})


def _posted(session: Session, request: ApiRequest) -> CardTable:
    section, id_ = request.value("section", str), request.value("id", str)
    return _table(session, session.project(), section, id_)


def _sets(session: Session, project: Project) -> Iterator[Json]:
    tree = session.tree()
    for section in SECTIONS:
        entries = value_at(tree, (section,))
        entries = entries if isinstance(entries, dict) else {}
        singles = [name for name, written in entries.items() if is_a_row(section, written)]
        for name, written in entries.items():
            has_faces = any(value_at(written, (key,)) for key in ("faces", "from"))
            if name in singles or (section == "components" and not has_faces):
                continue
            entry = getattr(project.scenario, section).get(name)
            sheet = session.workspace.linked(entry and entry.from_) or None
            title = markup.plain(entry.title if entry else ids.title_from(Id(name)))
            rows = len(getattr(entry, LIST_SECTIONS[section].key, ()))
            yield {"section": section, "id": name, "title": title, "rows": rows, "sheet": sheet}
        if singles:
            title = "Unit cards" if section == "units" else "Single counters"
            own = {"rows": len(singles), "sheet": None, "entries": singles}
            yield {"section": section, "id": "", "title": title} | own


def _make(session: Session, changes: TableChanges, wanted: Json) -> Json:
    match wanted:
        case {"op": "set", "cells": list(rows)} if all(map(_is_row, rows)):
            changes.set_cells(dict(rows))
        case {"op": "paste", "cells": list(rows), "block": list(block), "rows": list(places)} if (
            all(map(_is_row, rows)) and _are(places, int) and _is_block(block)
        ):
            if len(block) > 1 and is_header(changes.table, block[0]):
                paste_list(changes, block, places)
                return {"had_header": True}
            changes.set_cells(dict(rows))
        case {"op": "insert_rows", "at": int(at), "count": int(count)} if 0 < count <= 1000:
            changes.insert_rows(at, [{}] * count)
        case {"op": "remove_rows", "rows": [_, *_] as rows} if _are(rows, int):
            changes.remove_rows(rows)
        case {"op": "duplicate_rows", "rows": [_, *_] as rows} if _are(rows, int):
            changes.duplicate_rows(rows)
        case {"op": "move_rows", "rows": [_, *_] as rows, "to": int(to)} if _are(rows, int):
            changes.move_rows(rows, min(to, len(changes.table.rows)))
        case {"op": "add_column", "column": str(label)}:
            changes.add_column(label)
        case {"op": "rename_column", "column": str(label), "to": str(new)}:
            changes.rename_column(label, new)
        case {"op": "remove_column", "column": str(label)}:
            changes.remove_column(label)
        case {"op": "move_column", "column": str(label), "to": str(other)}:
            changes.move_column(label, other)
        case {"op": "use_column", "column": str(label), "role": str(role)} if changes.table.sheet:
            changes.use_column(label, role)
        case {"op": "to_scenario", "row": int(row)}:
            move_to_scenario(changes, row)
        case {"op": "copy_to_csv"}:
            copy_to_csv(changes, session.workspace)
        case _:
            raise BadRequest("change")
    return {}


def _is_row(row: Any) -> bool:
    match row:
        case [int(), dict(texts)]:
            return _are(texts.values(), str)
    return False


def _is_block(rows: Any) -> bool:
    return _are(rows, list) and all(_are(cells, str) for cells in rows)


def _are(values: Any, kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _row_json(session: Session, drawn: RowPieces) -> Json:
    """Of numbered copies, only the first."""
    different = {
        (piece.kind, piece.continuation, piece.label): piece for piece in drawn.pieces[::-1]
    }
    shown = [piece for piece in drawn.pieces if piece in different.values()][:_PIECES_OF_A_ROW]
    return {
        "pieces": [session.preview.gallery.piece(piece) for piece in shown],
        "problems": [{"severity": p.severity, "message": p.message} for p in drawn.problems],
    }
