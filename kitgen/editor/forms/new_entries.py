"""Adds a named entry, such as a deck or a map, which may be a copy of another."""

from kitgen.editing.operations import Set
from kitgen.editor.routes import ApiRequest, post
from kitgen.editor.session import Session
from kitgen.editor.workspace import TEXT_SUFFIXES
from kitgen.preview.piece_gallery import Json


@post("forms/add")
def add_entry(session: Session, request: ApiRequest) -> Json:
    """A copy gets a copy of its spreadsheet, or a change to either would be made to both."""
    section, id_, label = (request.value(key, str) for key in ("section", "id", "label"))
    workspace, keys = session.workspace, request.value("keys", dict)
    files, note = {}, ""
    if (name := workspace.linked(keys.get("from"))).lower().endswith(TEXT_SUFFIXES):
        copy = keys["from"] = workspace.free_name(name)
        files[copy], note = workspace.read(name), f"It has its own copy of {name}, called {copy}."
    edits = {session.scenario_file: [Set((section, id_), keys)]}
    return session.edit(label, edits, request.seen, files) | {"note": note}
