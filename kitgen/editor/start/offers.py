"""The games that the start screen offers, and a picture of each."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from kitgen import bundled, markup
from kitgen.drawing.colours import shade
from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.drawing.shapes import Path as Shape
from kitgen.editor.open_game import FINISHED_CARDS, scenario_in
from kitgen.editor.routes import ApiRequest, BadRequest, without_game
from kitgen.exports.tts.thumbnail import SQUARE, fan_of
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.preview.server import Response
from kitgen.writers.svg import svg_text

_MOST_OWN_GAMES = 60
_FRAME = Box(0, 0, 140, 100)
_drawing = threading.Lock()


def own_games(home: Path) -> dict[str, Path]:
    """The games in a folder and those in it, by name, the last changed first."""
    changed: dict[Path, float] = {}
    for folder in (home, *islice(home.glob("[!.]*"), 2_000)):
        with suppress(OSError):
            changed[folder] = (scenario_in(folder) or folder / FINISHED_CARDS).stat().st_mtime
    latest = sorted(changed, key=changed.__getitem__, reverse=True)[:_MOST_OWN_GAMES]
    return {str(folder.relative_to(home)): folder for folder in latest}


@without_game("GET", "start/offers")
def offers(request: ApiRequest) -> Json:
    home = request.site.home
    return {
        "home": str(home),
        "own": [{"name": name, "title": (home / name).name} for name in own_games(home)],
        "starters": [_described(name, path) for name, path in bundled.starters().items()],
        "kits": [_described(name, path) for name, path in bundled.scenarios().items()],
    }


@without_game("GET", "start/picture")
def picture(request: ApiRequest) -> Response:
    path = (bundled.scenarios() | bundled.starters()).get(request.text("name"))
    if not path:
        raise BadRequest("name")
    with _drawing:
        return Response(_picture(path), "kit.svg")


@lru_cache
def _described(name: str, path: Path) -> Json:
    scenario = read(path).scenario
    about = {"title": scenario.title, "game": scenario.game, "story": scenario.story}
    return {"name": name} | {key: markup.plain(text) for key, text in about.items()}


@lru_cache
def _picture(path: Path) -> bytes:
    drawn = Project(read(path)).quick_check().drawn
    ground, fan = drawn.context.theme.colours["primary"], fan_of(_varied(drawn.pieces))
    centred = Group((fan,), translation((_FRAME.width - SQUARE.width) / 2, 0))
    drawing = Group((Shape(rectangle(_FRAME), shade(ground, 0.6)), centred))
    return svg_text(drawing, _FRAME.width, _FRAME.height).encode()


def _varied(pieces: Sequence[Piece]) -> list[Piece]:
    """One of each design, the largest first."""
    designs = {(piece.component, piece.label): piece for piece in pieces}
    return sorted(designs.values(), key=lambda piece: -piece.width * piece.height)
