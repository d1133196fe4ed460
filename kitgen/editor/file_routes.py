"""The routes that read and edit a game's text files, and that undo and redo."""

from kitgen.editing.files import read_tree
from kitgen.editing.operations import edit_from_json
from kitgen.editing.saved_text import encode
from kitgen.editor.maps.labels import with_labels_kept
from kitgen.editor.routes import ApiRequest, BadRequest, get, post, without_game
from kitgen.editor.session import Session
from kitgen.editor.workspace import version_of
from kitgen.preview.file_watcher import next_count
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.text_files.decoding import decode

_LOOK_EVERY = 0.03


@without_game("GET", "state")
def state(request: ApiRequest) -> Json:
    session = request.site.session
    return session.state() if session else {"game": ""}


@without_game("GET", "change")
def wait_for_change(request: ApiRequest) -> Json:
    """Answers as soon as the count of changes is no longer `since`."""
    return {"count": next_count(request.site.changes, request.number("since"), _LOOK_EVERY)}


@get("file")
def file(session: Session, request: ApiRequest) -> Json:
    name = request.text("name")
    session.watch([session.workspace.path(name)])
    contents = session.workspace.read(name)
    tree = read_tree(contents, name, session.encoding_of(name))
    return {"name": name, "version": version_of(contents), "tree": tree}


@post("edit")
def edit(session: Session, request: ApiRequest) -> Json:
    """Makes the `edits` that are listed for each file. `create` has the text of any new ones."""
    create, lists = request.value("create", dict, {}), request.value("edits", dict, {})
    if not all(isinstance(text, str) for text in create.values()):
        raise BadRequest("create")
    if not all(isinstance(edits, list) for edits in lists.values()):
        raise BadRequest("edits")
    files = {name: text.encode(errors="replace") for name, text in create.items()}
    seen = {name: version for name, version in request.seen.items() if name not in create}
    for name, given in lists.items():
        edits = [*map(edit_from_json, given)]
        files[name] = session.edited(name, edits, seen)
        if name == session.scenario_file:
            files[name] = with_labels_kept(session.workspace.read(name), files[name], name, edits)
    return session.change(request.value("label", str), files, seen, request.value("merge", str, ""))


@get("text")
def text(session: Session, request: ApiRequest) -> Json:
    """A file that has no keys, such as a rulebook."""
    name = request.text("name")
    session.watch([session.workspace.path(name)])
    return {"text": decode(session.workspace.read(name), name).text}


@post("text")
def set_text(session: Session, request: ApiRequest) -> Json:
    name = request.value("name", str)
    edited = encode(decode(session.workspace.read(name), name), request.value("text", str))
    return session.change(f"Edit {name}", {name: edited}, request.seen, f"text {name}")


@post("undo")
def undo(session: Session, _: ApiRequest) -> Json:
    return {"label": session.workspace.undo(), "state": session.state()}


@post("redo")
def redo(session: Session, _: ApiRequest) -> Json:
    return {"label": session.workspace.redo(), "state": session.state()}
