"""The routes that make a game's folder and open it, or open one that is there."""

import json
from pathlib import Path

from kitgen.editing.operations import EditError
from kitgen.editor.open_game import open_game
from kitgen.editor.pull.download import download
from kitgen.editor.pull.remembered_links import LINKS_FILE, with_link
from kitgen.editor.routes import ApiRequest, BadRequest, without_game
from kitgen.editor.site import EditorSite
from kitgen.editor.start.dropped_files import blank_scenario, game_from
from kitgen.editor.start.offers import own_games
from kitgen.editor.workspace import Workspace, plain_stem
from kitgen.kit.new_scenario import SCENARIO, model_files, write_new_folder
from kitgen.preview.piece_gallery import Json


@without_game("POST", "start/open")
def open_own(request: ApiRequest) -> Json:
    folder = own_games(request.site.home).get(request.value("name", str))
    if not folder:
        raise EditError("That game has been moved or renamed. Reload the page.")
    return _open(request.site, folder)


@without_game("POST", "start/new")
def new(request: ApiRequest) -> Json:
    """A copy of the `model`, a game of the Google Sheet at `link`, or else an empty game."""
    title = request.value("title", str)
    if model := request.value("model", str, ""):
        files = model_files(model, title)
    elif link := request.value("link", str, ""):
        sheet = download(link).contents
        files = game_from({"cards.csv": sheet}, title, pictures_are_art=True).files
        files[LINKS_FILE] = with_link(None, "cards.csv", link, sheet)
    else:
        files = {SCENARIO: blank_scenario(title)}
    return _create(request.site, title, files)


@without_game("POST", "start/dropped")
def from_dropped(request: ApiRequest) -> Json:
    """The body is a line of JSON, with each file's name and size, and then the files."""
    header, _, rest = request.body.partition(b"\n")
    dropped, start = {}, 0
    try:
        for name, size in json.loads(header):
            dropped[str(name)], start = rest[start : start + size], start + size
    except (ValueError, TypeError):
        raise BadRequest("files") from None
    title = request.text("title")
    are_art = request.text("pictures") == "art"
    files, note = game_from(dropped, title, pictures_are_art=are_art)
    return _create(request.site, title, files) | {"note": note}


def _create(site: EditorSite, title: str, files: dict[str, bytes]) -> Json:
    folder = site.home / Workspace(site.home).free_name(plain_stem(title).lower())
    write_new_folder(folder, files)
    return _open(site, folder)


def _open(site: EditorSite, path: Path) -> Json:
    site.open(session := open_game(path, site.printing))
    return {"folder": str(session.workspace.folder)}
