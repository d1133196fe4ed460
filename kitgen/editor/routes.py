"""The register of what the editor's page may ask, each under /api/ and its name."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from kitgen.editing.operations import EditError
from kitgen.editor.session import Session
from kitgen.editor.workspace import Versions
from kitgen.preview.piece_gallery import Json
from kitgen.preview.server import Request, Response

if TYPE_CHECKING:
    from kitgen.editor.site import EditorSite

T = TypeVar("T")


class BadRequest(Exception):
    """A request that the editor's own page would never make."""


class ApiRequest:
    """A request's values: those of its query, or of its JSON if it is a POST that has some."""

    def __init__(self, request: Request, site: "EditorSite") -> None:
        self.query, self.body, self.site = request.query, request.body, site

    def text(self, key: str, default: str | None = None) -> str:
        """A value of the query."""
        values = self.query.get(key, [default])
        if values[0] is None:
            raise BadRequest(key)
        return values[0]

    def number(self, key: str, default: int | None = None) -> int:
        """A whole number of the query."""
        try:
            return int(self.text(key, None if default is None else str(default)))
        except ValueError:
            raise BadRequest(key) from None

    def value(self, key: str, kind: type[T], default: T | None = None) -> T:
        """A value of the JSON."""
        value = self._json.get(key, default)
        if not isinstance(value, kind):
            raise BadRequest(key)
        return value

    @property
    def seen(self) -> Versions:
        """The versions of the files, as the page last saw them."""
        return self.value("seen", dict, {})

    @cached_property
    def _json(self) -> Mapping[str, Any]:
        try:
            values = json.loads(self.body)
        except (ValueError, RecursionError):
            raise BadRequest("body") from None
        return values if isinstance(values, dict) else {}


Answer = Json | Response
Handler = Callable[[Session, ApiRequest], Answer]
GamelessHandler = Callable[[ApiRequest], Answer]

ROUTES: dict[tuple[str, str], GamelessHandler] = {}


def get(name: str) -> Callable[[Handler], Handler]:
    return lambda handler: _in_game("GET", name, handler)


def post(name: str) -> Callable[[Handler], Handler]:
    return lambda handler: _in_game("POST", name, handler)


def without_game(method: str, name: str) -> Callable[[GamelessHandler], GamelessHandler]:
    """For a route that is answered whether a game is open or not."""
    return lambda handler: ROUTES.setdefault((method, name), handler)


def _in_game(method: str, name: str, handler: Handler) -> Handler:
    def answer(request: ApiRequest) -> Answer:
        session = request.site.session
        if not session or request.text("game") != session.id:
            raise EditError("This game has been closed in another tab. Reload the page.")
        return handler(session, request)

    ROUTES[method, name] = answer
    return handler
