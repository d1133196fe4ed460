"""What the preview answers at each address. It has no token, so nothing can write."""

from collections.abc import Mapping
from http import HTTPStatus

from kitgen import bundled
from kitgen.kit.build_options import PlayOptions
from kitgen.preview.picture_cache import PictureCache
from kitgen.preview.piece_gallery import Json, PieceFilter
from kitgen.preview.server import Request, Response, json_response, page_files
from kitgen.preview.views import Preview

LONGEST_WAIT = 20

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
            question = _Query(request.query)
        except ValueError:
            return json_response({}, HTTPStatus.BAD_REQUEST)
        answer = question.answer(self.preview, path)
        return None if answer is None else json_response(answer)

    def close(self) -> None:
        self.preview.background.close()


def picture_response(pictures: PictureCache, path: str) -> Response | None:
    picture = pictures.get(path)
    return Response(picture, path, caching="max-age=86400, immutable") if picture else None


def choices_in(query: Mapping[str, list[str]]) -> PlayOptions:
    """The params and variants that a request sets. Raises ValueError if they are malformed."""
    pairs = (pair.split("=") for pair in query.get("set", ()))
    return PlayOptions({name: int(value) for name, value in pairs}, query.get("variant", ()))


class _Query:
    """A request's query. Raises ValueError if it is malformed."""

    def __init__(self, query: Mapping[str, list[str]]) -> None:
        self.choices = choices_in(query)
        self.tab = query.get("tab", ["pieces"])[0]
        self.part = int(query.get("part", ["0"])[0])
        self.wanted = PieceFilter(query.get("search", [""])[0], "faulty" in query)
        self.asker = query.get("asker", [""])[0]
        self.since = int(query.get("since", ["0"])[0])

    def answer(self, preview: Preview, path: str) -> Json | None:
        match path:
            case "/start.json":
                return preview.first_choices()
            case "/change.json":
                return {"revision": preview.watch.wait(self.since, LONGEST_WAIT)}
            case "/view.json":
                return preview.view(self.choices, self.tab, self.part, wanted=self.wanted)
            case "/findings.json":
                return preview.findings(self.choices, self.tab, asker=self.asker)
        return None
