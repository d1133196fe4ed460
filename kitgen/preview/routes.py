"""What the preview answers at each address. It has no token, so nothing can write."""

from collections.abc import Callable, Mapping
from http import HTTPStatus

from kitgen import bundled
from kitgen.kit.build_options import PlayOptions
from kitgen.preview.file_watcher import next_count
from kitgen.preview.picture_cache import PictureCache
from kitgen.preview.piece_gallery import Json, PieceFilter
from kitgen.preview.server import Request, Response, json_response, page_files
from kitgen.preview.views import Preview

_PAGE_FILES = page_files(bundled.TEMPLATES / "preview")


class PreviewSite:
    """The preview's page, its pictures and its JSON."""

    token = ""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview

    def respond(self, request: Request) -> Response | None:
        path = request.path
        if path in _PAGE_FILES:
            return Response(_PAGE_FILES[path].read_bytes(), path)
        if picture := picture_response(self.preview.gallery.pictures, path):
            return picture
        try:
            question = _question(self.preview, path, request.query)
        except ValueError:
            return json_response({}, HTTPStatus.BAD_REQUEST)
        return json_response(question()) if question else None

    def close(self) -> None:
        self.preview.background.close()


def picture_response(pictures: PictureCache, path: str) -> Response | None:
    picture = pictures.get(path)
    return Response(picture, path, caching="max-age=86400, immutable") if picture else None


def _question(
    preview: Preview, path: str, query: Mapping[str, list[str]]
) -> Callable[[], Json] | None:
    """What gives the JSON at an address. Raises ValueError if the query is malformed."""
    given = {key: values[0] for key, values in query.items()}
    pairs = (pair.split("=") for pair in query.get("set", ()))
    choices = PlayOptions({name: int(value) for name, value in pairs}, query.get("variant", ()))
    tab, part, since = (
        given.get("tab", "pieces"),
        int(given.get("part", 0)),
        int(given.get("since", 0)),
    )
    wanted = PieceFilter(given.get("search", ""), "faulty" in query)
    return {
        "/start.json": preview.first_choices,
        "/change.json": lambda: {"revision": next_count(preview.watch.revision, since)},
        "/view.json": lambda: preview.view(choices, tab, part, wanted),
        "/findings.json": lambda: preview.findings(choices, tab, given.get("asker", "")),
    }.get(path)
