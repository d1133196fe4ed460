"""Serves the preview or the editor, on loopback only, and only to their own pages."""

import json
import secrets
import sys
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Protocol
from urllib.parse import parse_qs, urlsplit

LOOPBACK = "127.0.0.1"
LARGEST_BODY = 200_000_000
TOKEN_HEADER = "X-Kitgen-Token"

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".zip": "application/zip",
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Request(NamedTuple):
    """What a page asks for. A POST gets this far only with the site's token."""

    method: str
    path: str
    query: Mapping[str, list[str]]
    body: bytes = b""
    has_token: bool = False


class Response(NamedTuple):
    """An answer. Its type follows from the ending of `name`."""

    body: bytes
    name: str
    status: HTTPStatus = HTTPStatus.OK
    caching: str = "no-store"


class Site(Protocol):
    """What a server serves."""

    token: str  # What a page must send in order to write. Without one, nothing may.

    def respond(self, request: Request) -> Response | None:
        """None, if there is no such thing."""

    def close(self) -> None: ...


def json_response(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value).encode(), "answer.json", status)


def page_files(folder: Path, prefix: str = "/") -> dict[str, Path]:
    """A folder's files by address, so that no part of a request is used as a file's name."""
    files = (path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {prefix + path.relative_to(folder).as_posix(): path for path in files}


class Server(ThreadingHTTPServer):
    """Serves one site, on a port of this machine. Port 0 is any that is free."""

    request_queue_size = 64
    # On Windows, this would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    allow_reuse_port = False

    def __init__(self, site: Site, port: int) -> None:
        self.site = site
        super().__init__((LOOPBACK, port), _Handler)

    @property
    def url(self) -> str:
        """A browser never sends what follows the #, so the token is in no log or referrer."""
        token = self.site.token and f"#token={self.site.token}"
        return f"http://{LOOPBACK}:{self.server_port}/{token}"

    def server_close(self) -> None:
        if hasattr(self, "server_port"):  # If its port was taken, another server takes the site.
            self.site.close()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser has moved on.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest to a designer."""

    def do_GET(self) -> None:
        self._answer(b"")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        is_own_page = self.headers.get("Origin") == f"http://{self.headers.get('Host')}"
        if not (is_own_page and self._has_token()):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not (length.isascii() and length.isdecimal() and len(length) < 20):
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif int(length) > LARGEST_BODY:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif len(body := self.rfile.read(int(length))) == int(length):  # Else it was broken off.
            self._answer(body)

    def _answer(self, body: bytes) -> None:
        try:
            url = urlsplit(self.path)
            query = parse_qs(url.query, keep_blank_values=True)
        except ValueError:
            self.send_error(HTTPStatus.BAD_REQUEST)
            return
        path = "/index.html" if url.path == "/" else url.path
        request = Request(self.command, path, query, body, self._has_token())
        if not self._is_from_this_machine(path):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif response := self.server.site.respond(request):
            self._send(response)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _has_token(self) -> bool:
        token, sent = self.server.site.token, self.headers.get(TOKEN_HEADER, "")
        return bool(token) and secrets.compare_digest(sent.encode(), token.encode())

    def _is_from_this_machine(self, path: str) -> bool:
        """Another site can point its own name at loopback, or have a browser make requests."""
        port = self.server.server_port
        hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        is_foreign = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        return self.headers.get("Host") in hosts and (path == "/index.html" or not is_foreign)

    def _send(self, response: Response) -> None:
        self.send_response(response.status)
        kind = _TYPES.get(PurePosixPath(response.name).suffix, "application/octet-stream")
        about = {
            "Content-Type": kind,
            "Cache-Control": response.caching,
            "Content-Length": str(len(response.body)),
        }
        for name, value in (about | _GUARDS).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)
