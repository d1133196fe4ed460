"""Names and adds an entry, such as a deck or a map, which may be a copy of another."""

from kitgen import markup
from kitgen.editing.operations import Set
from kitgen.editor.routes import ApiRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.workspace import TEXT_SUFFIXES
from kitgen.preview.piece_gallery import Json
from kitgen.scenario import ids
from kitgen.scenario.model.values import Id


@get("forms/id")
def new_id(session: Session, request: ApiRequest) -> Json:
    """An id for a title, that nothing in the game has. With it goes the title, if it is needed."""
    title = request.text("title")
    name = ids.IdMaker([*session.ids(), *request.query.get("taken", ())], "item").make(title, 1)
    is_implied = title in (name, markup.plain(ids.title_from(Id(name))))
    return {"id": name, "title": "" if is_implied else title}


@post("forms/add")
def add_entry(session: Session, request: ApiRequest) -> Json:
    """Adds an entry. It gets a copy of any spreadsheet, so as not to share one with another."""
    section, id_, label = (request.value(key, str) for key in ("section", "id", "label"))
    workspace, keys = session.workspace, request.value("keys", dict)
    files, note = {}, ""
    if (name := workspace.linked(keys.get("from"))).lower().endswith(TEXT_SUFFIXES):
        copy = keys["from"] = workspace.free_name(name)
        files[copy], note = workspace.read(name), f"It has its own copy of {name}, called {copy}."
    edits = {session.scenario_file: [Set((section, id_), keys)]}
    return session.edit(label, edits, request.seen, files) | {"note": note}
