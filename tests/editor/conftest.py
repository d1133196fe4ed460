"""The editor, served in this process on a folder of the test's own, and a browser to open it."""

import json
import shutil
import threading
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kitgen import bundled
from kitgen.cli.editor_commands import CommandLine
from kitgen.editor.open_game import open_game
from kitgen.editor.site import EditorSite
from kitgen.kit.new_scenario import start_scenario
from kitgen.preview.server import TOKEN_HEADER, Server
from kitgen.sheets.print_options import PrintOptions

expect.set_options(timeout=30_000)


class Refused(Exception):
    """Its arguments are the status and the message."""


class Served:
    """A running editor. Its `get` and `post` ask as a page that has seen the latest files."""

    Refused = Refused

    def __init__(self, home, folder):
        self.folder = folder
        session = folder and open_game(folder, PrintOptions())
        self.site = EditorSite(home, session, PrintOptions(), CommandLine())
        self.server = Server(self.site, 0)
        self.url, self.host = self.server.url, f"127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def fetch(self, path, body=None, **headers):
        own = {TOKEN_HEADER: self.site.token, "Origin": f"http://{self.host}"}
        headers = {name: value for name, value in (own | headers).items() if value is not None}
        connection = HTTPConnection(self.host, timeout=120)
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        answer = response.status, response.read()
        connection.close()
        return answer

    def address(self, route, **query):
        game = self.site.session.id if self.site.session else ""
        return f"/api/{route}?{urlencode({'game': game} | query, doseq=True)}"

    def get(self, route, **query):
        return self.upload(route, None, **query)

    def post(self, route, **values):
        seen = self.get("state").get("versions", {})
        return self.upload(route, json.dumps({"seen": seen} | values).encode())

    def upload(self, route, body, **query):
        status, answer = self.fetch(self.address(route, **query), body)
        if status != 200:
            raise Refused(status, json.loads(answer)["error"] if answer[:1] == b"{" else "")
        return json.loads(answer)

    def edit(self, name, *edits, label="Edit", **more):
        return self.post("edit", label=label, edits={name: edits}, **more)

    def text(self, name="scenario.yaml"):
        return (self.folder / name).read_text("utf-8-sig")


@pytest.fixture
def editor(tmp_path):
    """Starts the editor on a starter or bundled kit, on files given by name, or on nothing."""
    started = []

    def start(game=None):
        folder = None if game is None else tmp_path / f"game{len(started) or ''}"
        if isinstance(game, dict):
            for name, contents in game.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                data = contents.encode() if isinstance(contents, str) else contents
                (folder / name).write_bytes(data)
        elif game in bundled.scenarios():
            folder.mkdir()
            shutil.copy(bundled.scenarios()[game], folder / "scenario.yaml")
        elif game:
            start_scenario(folder, game)
        started.append(Served(tmp_path, folder))
        return started[-1]

    yield start
    for served in started:
        served.server.shutdown()
        served.server.server_close()


@pytest.fixture
def open_page(browser, editor):
    """Opens a served editor at an area. The test fails if the page throws or logs an error.

    Without `checks`, the slow background check is never answered, which saves seconds.
    """
    contexts, errors = [], []

    def open_(served, area=None, *, checks=False, width=1440, height=900):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: _note_error(line, errors))
        if not checks:
            page.add_init_script(_NO_FINDINGS)
        if area:
            page.add_init_script(f'sessionStorage[{_area_key(served)}] ??= \'{{"id":"{area}"}}\'')
        page.goto(served.url)
        page.wait_for_selector(".area:not([hidden])")
        return page

    yield open_
    seen = [*errors]
    for context in contexts:
        context.close()
    assert not seen


_NO_FINDINGS = """
const realFetch = fetch;
fetch = (to, ...more) =>
  /^.api.(findings|print.documents)/.test(to) ? new Promise(() => {}) : realFetch(to, ...more);
"""


def _area_key(served):
    return json.dumps(f"{served.folder.resolve()} area")


def _note_error(line, errors):
    if line.type == "error" and "Failed to load resource" not in line.text:  # A refusal is no bug.
        errors.append(line.text)
