"""Fetches one tab of a shared Google Sheet as CSV, and talks to nobody but Google."""

import codecs
import re
import ssl
import time
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException
from typing import IO, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from kitgen import limits
from kitgen.editing.operations import EditError
from kitgen.problems import quote

GOOGLE = "https://docs.google.com"
PATIENCE = 60  # Seconds.

# A published sheet's key follows /e/. With several accounts, /u/ says which was in use.
_LINK = re.compile(
    r"(?:https?://)?docs\.google\.com/(?:a/[\w.-]+/)?spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(.*)",
    re.ASCII,
)
_TAB = re.compile(r"[?&#]gid=(\d+)", re.ASCII)
_NOT_SHARED = (
    "Google asks for a sign-in, so the sheet isn't shared. In Google Sheets, choose Share, and "
    "under General access, 'Anyone with the link'."
)
_BY_HAND = "Or choose File, Download, CSV in Google Sheets, and put the file in the game's folder."
_REFUSALS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "The sheet has no such tab. Open the tab, and copy its address again.",
    HTTPStatus.UNAUTHORIZED: _NOT_SHARED,
    HTTPStatus.FORBIDDEN: f"{_NOT_SHARED} Viewers must be allowed to download it.",
    HTTPStatus.NOT_FOUND: "Google has no such sheet. Copy its whole address again.",
    HTTPStatus.GONE: "The sheet has been deleted.",
    HTTPStatus.TOO_MANY_REQUESTS: "Google has been asked too often. Try again in a minute.",
}


class Download(NamedTuple):
    """A tab of a sheet."""

    contents: bytes
    name: str  # What Google calls it, without an ending. It may be empty.
    is_first_tab: bool  # The link named no tab.


def download(link: str) -> Download:
    """Raises EditError."""
    address = _csv_address(link)
    try:
        with build_opener(_WithinGoogle).open(address, timeout=PATIENCE) as answer:
            headers, contents = answer.headers, _read(answer)
    except HTTPError as error:
        other = f"Google answered with error {error.code}. Try again later. {_BY_HAND}"
        raise EditError(_REFUSALS.get(error.code, other)) from None
    except (OSError, HTTPException, ValueError) as error:
        raise EditError(f"{_unreachable(error)} {_BY_HAND}") from None
    if headers.get_content_type() == "text/html":
        raise EditError(_NOT_SHARED)
    if headers.get("Content-Length", str(len(contents))) != str(len(contents)):
        raise EditError("The download was broken off. Try again.")
    if not contents.strip(b", \r\n"):
        raise EditError("That tab is empty. Open the tab that has the cards, and copy its address.")
    # Without the mark, Excel opens a CSV file in the system's own encoding.
    marked = codecs.BOM_UTF8 + contents.removeprefix(codecs.BOM_UTF8)
    name = (headers.get_filename() or "").removesuffix(".csv")
    return Download(marked, name, "gid=" not in address)


def _csv_address(link: str) -> str:
    """It is made afresh from the sheet's key, so a link can't lead anywhere else."""
    parts = _LINK.fullmatch(link.strip())
    if not parts:
        raise EditError(
            f"{quote(link)} is not the link of a Google Sheet. Copy the address from your browser: "
            "it starts with https://docs.google.com/spreadsheets/."
        )
    published, key, rest = parts.groups()
    path = f"e/{key}/pub?output=csv" if published else f"{key}/export?format=csv"
    tabs = _TAB.findall(rest)  # After the # is the tab that was last in view.
    return f"{GOOGLE}/spreadsheets/d/{path}" + (f"&gid={tabs[-1]}" if tabs else "")


def _read(answer: IO[bytes]) -> bytes:
    deadline, contents = time.monotonic() + PATIENCE, bytearray()
    while part := answer.read(16_384):
        contents += part
        if len(contents) > limits.FILE_BYTES:
            raise EditError(f"The tab is over {limits.FILE_BYTES // 10**6} MB. Split it up.")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(contents)


def _unreachable(error: Exception) -> str:
    if isinstance(getattr(error, "reason", error), ssl.SSLCertVerificationError):
        return (
            "Python can't check Google's certificate. On a Mac, run Install Certificates in "
            "Python's folder under Applications."
        )
    return "Google Sheets can't be reached. Check your connection, and try again."


class _WithinGoogle(HTTPRedirectHandler):
    def redirect_request(
        self, req: Request, fp: IO[bytes], code: int, msg: str, headers: Message, newurl: str
    ) -> Request | None:
        to = urlsplit(newurl)
        host = to.hostname or ""
        if host == "accounts.google.com" or "ServiceLogin" in to.path:
            raise EditError(_NOT_SHARED)
        is_store = to.scheme == "https" and host.endswith(".googleusercontent.com")
        if not (is_store or newurl.startswith(f"{GOOGLE}/")):
            raise EditError(
                f"The link leads on to {quote(host)}, which kitgen won't ask. {_BY_HAND}"
            )
        return Request(newurl)
