"""The routes that offer icons and pictures, and that take a picture into the game's folder."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from kitgen import bundled
from kitgen.drawing.geometry import Box
from kitgen.drawing.icons import near_misses, search_icons
from kitgen.drawing.picture_files import PictureSource
from kitgen.drawing.pictures import picture
from kitgen.editing.operations import EditError
from kitgen.editor.routes import ApiRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.workspace import plain_stem
from kitgen.preview.piece_gallery import Json
from kitgen.problems import NOWHERE, KitError
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.scalar_parsing import icon_named
from kitgen.supported_pictures import PICTURE_KINDS, PICTURE_SUFFIXES

_ART_FOLDER = "art"
_ICONS_AT_ONCE = 96
_PICTURES_AT_ONCE = 60
_THUMBNAIL = Box(0, 0, 24, 24)


@get("icons")
def icons(session: Session, request: ApiRequest) -> Json:
    """The game's own icons, and then the bundled ones, that match some words."""
    words = request.text("words", "")
    own = _own_icons(session)
    found = search_icons(words) or near_misses(words)
    names = [*dict.fromkeys([*(name for name in own if words.lower() in name), *found])]
    shown = [
        _icon(session, name, own) for name in names[request.number("from", 0) :][:_ICONS_AT_ONCE]
    ]
    return {"items": shown, "count": len(names)}


@get("icon")
def icon(session: Session, request: ApiRequest) -> Json:
    """One icon, as `icons` gives it. If there is none of that name, just the name."""
    own = _own_icons(session)
    name = icon_named(request.text("name"), own)
    return _icon(session, name, own) if name else {"name": request.text("name")}


@get("pictures")
def pictures(session: Session, request: ApiRequest) -> Json:
    """The pictures in the game's folder whose names hold some words."""
    folder, words = session.workspace.folder, request.text("words", "").casefold().split()
    found = (name.removeprefix("./") for name in Folders((folder,)).pictures_in(".", NOWHERE) or ())
    names = [
        name
        for name in found
        if all(word in name.casefold() for word in words)
        and session.workspace.name_of(folder / name)
    ]
    shown = [
        {"name": name} | thumbnail(session, folder / name)
        for name in names[request.number("from", 0) :][:_PICTURES_AT_ONCE]
    ]
    return {"items": shown, "count": len(names)}


@post("picture")
def add_picture(session: Session, request: ApiRequest) -> Json:
    """Saves the request's body under a free name, unless that very picture is there already."""
    given, workspace = PurePosixPath(request.text("name").replace("\\", "/")), session.workspace
    if given.suffix.lower().lstrip(".") not in PICTURE_SUFFIXES:
        raise EditError(f"'{given.name}' is not a picture that kitgen draws. Use {PICTURE_KINDS}.")
    name = f"{_ART_FOLDER}/{plain_stem(given.stem)}{given.suffix.lower()}"
    if workspace.path(name).is_file() and workspace.path(name).read_bytes() == request.body:
        return {"name": name} | session.unchanged()
    name = workspace.free_name(name)
    return {"name": name} | session.change(f"Add {name}", {name: request.body}, {})


def _own_icons(session: Session) -> dict[str, Path]:
    with suppress(KitError):
        return {name: file for name, (file, _) in session.project().scenario.folders.icons.items()}
    return {}


def _icon(session: Session, name: str, own: dict[str, Path]) -> Json:
    if name in own:
        return {"name": name} | thumbnail(session, own[name])
    return {"name": name, "outline": bundled.icon_path_data(name)}


def thumbnail(session: Session, file: PictureSource) -> Json:
    """A small picture, drawn as on a card, so that no stranger's file reaches the browser."""
    with session.lock:
        try:
            drawing = picture(file, _THUMBNAIL).shape
        except (ValueError, OSError) as error:
            return {"fault": str(error)}
    return {"picture": session.pictures.of_drawing(drawing, _THUMBNAIL.width, _THUMBNAIL.height)}
