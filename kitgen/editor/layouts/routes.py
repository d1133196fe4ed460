"""What the Layouts area asks: a face, the keys of a box, and each change."""

from kitgen import markup
from kitgen.editing.operations import EditError
from kitgen.editor.layouts import choosing
from kitgen.editor.layouts.box_changes import BoxChanges
from kitgen.editor.layouts.box_trees import FIELD_OF_KEY
from kitgen.editor.layouts.consent import NeedsConsentError
from kitgen.editor.layouts.face_json import face_json
from kitgen.editor.layouts.faces import laid_out_components
from kitgen.editor.layouts.fullness import fullest, next_showing
from kitgen.editor.layouts.own_copy import own_copy
from kitgen.editor.layouts.view import FaceView, entry_path
from kitgen.editor.layouts.written_layout import WrittenLayout
from kitgen.editor.routes import ApiRequest, get, post
from kitgen.editor.session import Session
from kitgen.layout.compiled_layout import own_layouts
from kitgen.layout.elements import ELEMENT_KEYS, ELEMENTS
from kitgen.layout.key_readers import BOX_READERS
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError
from kitgen.scenario.model.layouts import LayoutBox
from kitgen.scenario.yaml_to_model.type_specs import keys_of


@get("layouts/keys")
def box_keys(_session: Session, _request: ApiRequest) -> Json:
    """Every key of a box, with its help and any words that it takes; and those that are content."""
    readers = {**BOX_READERS, **{name: key.read for name, key in ELEMENT_KEYS.items()}}
    keys = [
        {"name": name, "help": key.help, "words": getattr(readers.get(name), "words", ())}
        for name, key in keys_of(LayoutBox).items()
        if name in FIELD_OF_KEY
    ]
    elements = {name: [key.name for key in each.keys] for name, each in ELEMENTS.items()}
    return {"keys": keys, "elements": elements}


@get("layouts/face")
def face(session: Session, request: ApiRequest) -> Json:
    """The sets, and the face that was asked for. If that can't be drawn, `fault` says why."""
    answer: Json = {"sets": [], "set": request.text("set", "")}
    with session.lock:
        try:
            project = session.project()
            for entry in laid_out_components(project.edition):
                title, section = markup.plain(entry.title), entry_path(project.scenario, entry)[0]
                answer["sets"].append({"id": entry.id, "title": title, "section": section})
            view = _viewed(session, request)
        except (KitError, EditError) as error:
            said = error.problems[0].message if isinstance(error, KitError) else str(error)
            return answer | {"fault": said}
        return answer | {
            "set": view.pieces.component.id,
            "labels": view.pieces.labels,
            "number": view.number,
            "side": view.side_name,
            "hasBack": view.design.back is not None,
            "layout": _about_layout(session, view),
            "face": face_json(view, project.loaded.problems),
        }


@get("layouts/fullest")
def fullest_design(session: Session, request: ApiRequest) -> Json:
    with session.lock:
        return {"number": fullest(_viewed(session, request), request.text("box", ""))}


@get("layouts/showing")
def design_showing(session: Session, request: ApiRequest) -> Json:
    with session.lock:
        return {"number": next_showing(_viewed(session, request), request.text("box"))}


@get("layouts/using")
def face_using(session: Session, request: ApiRequest) -> Json:
    """The first face drawn by the layout that is written in a `file`, or has this `name`."""
    file, name = request.text("file"), request.text("name", "")
    with session.lock:
        project = session.project()
        layouts = project.scenario.layouts.items()
        in_file = (id_ for id_, each in layouts if session.workspace.name_of(each.at.file) == file)
        names = [name] if name else [*in_file]
        for entry in laid_out_components(project.edition):
            try:
                designs = FaceView(project, entry.id, 0, "front").pieces.designs
            except (KitError, EditError):
                continue
            for number, design in enumerate(designs):
                for side, drawn in (("front", design.front), ("back", design.back)):
                    if drawn and drawn.layout.name in names:
                        return {"set": entry.id, "number": number, "side": side}
    return {}


@post("layouts/change")
def change_boxes(session: Session, request: ApiRequest) -> Json:
    """Makes `changes` as one step. With a `question` in the answer, nothing has been written."""
    with session.lock:
        view, notes = _posted(session, request), []
        files: dict[str, bytes] = {}
        if view.side.layout.is_built_in:
            files, layout, note = own_copy(view, session.workspace, session.scenario_file)
            notes.append(note)
        else:
            layout = _written(session, view)
        before = layout.data
        changes = BoxChanges(layout, view.boxes, agreed=request.value("agreed", bool, False))
        try:
            for change in request.value("changes", list):
                changes.make(change)
        except NeedsConsentError as asked:
            return session.unchanged() | {"question": asked.question, "answer": asked.answer}
        if layout.data == before:
            return session.unchanged()
        label, merge = request.value("label", str), request.value("merge", str, "")
        answer = session.change(label, files | {layout.file: layout.data}, request.seen, merge)
        return answer | {"notes": [*notes, *changes.notes], "made": changes.made}


@post("layouts/choose")
def choose_layout(session: Session, request: ApiRequest) -> Json:
    """Gives the side the layout `name`; or a `new` one, which is "blank" or a "copy"."""
    with session.lock:
        view, scenario = _posted(session, request), session.scenario_file
        label, new = request.value("label", str), request.value("new", str, "")
        if not new:
            edit = choosing.layout_named(view, request.value("name", str))
            return session.edit(label, {scenario: [edit]}, request.seen)
        if new == "copy" and view.side.layout.is_built_in:
            files = own_copy(view, session.workspace, scenario).files
            return session.change(label, files, request.seen)
        like = _written(session, view) if new == "copy" else None
        edits, files = choosing.new_layout(view, session.workspace, like)
        return session.edit(label, {scenario: edits}, request.seen, files)


def _viewed(session: Session, request: ApiRequest) -> FaceView:
    asked = request.text("set", ""), request.number("number", 0), request.text("side", "front")
    return FaceView(session.project(), *asked)


def _posted(session: Session, request: ApiRequest) -> FaceView:
    set_id, number = request.value("set", str), request.value("number", int)
    view = FaceView(session.project(), set_id, number, request.value("side", str))
    if view.pieces.component.id != set_id:
        raise EditError(f"The game no longer has '{set_id}', so nothing was changed.")
    return view


def _about_layout(session: Session, view: FaceView) -> Json:
    drawn = view.side.layout
    own = None if drawn.is_built_in else own_layouts(view.pieces.context)[drawn.name]
    return {
        "name": drawn.name,
        "isBuiltIn": drawn.is_built_in,
        "file": own and session.workspace.name_of(own.at.file),
        "extends": own and own.extends,
        "isNamedByRow": view.is_named_by_row,
        "sharedWith": choosing.others_using(view) if own else [],
        "choices": choosing.choices_for(view),
    }


def _written(session: Session, view: FaceView) -> WrittenLayout:
    name, layouts = str(view.side.layout.name), own_layouts(view.pieces.context)
    if not (file := session.workspace.name_of(layouts[name].at.file)):
        raise EditError(f"The layout '{name}' lies outside the game's folder. Move it inside.")
    path = ("layouts", name) if file == session.scenario_file else ()
    return WrittenLayout(name, file, path, session.workspace.read(file), layouts)
