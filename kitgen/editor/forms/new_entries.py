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
    workspace, scenario, keys = (
        session.workspace,
        session.scenario_file,
        request.value("keys", dict),
    )
    files, note = {}, ""
    linked = workspace.folder / str(keys.get("from") or "")
    name = workspace.name_of(linked)
    if name and name.lower().endswith(TEXT_SUFFIXES) and linked.is_file():
        copy = keys["from"] = workspace.free_name(name)
        files[copy], note = workspace.read(name), f"It has its own copy of {name}, called {copy}."
    seen = {each: version for each, version in request.seen.items() if each not in files}
    files[scenario] = workspace.edited(scenario, [Set((section, id_), keys)], seen)
    return session.change(label, files, seen) | {"note": note}
