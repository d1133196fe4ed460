"""`kitgen pull`, against a stand-in for Google on this machine."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kitgen import limits
from kitgen.editor.pull import download
from tests.running import kitgen

LINK = "https://docs.google.com/spreadsheets/d/Key_1-a/edit?usp=sharing&gid=0#gid=77"
EXPORT = "/spreadsheets/d/Key_1-a/export?format=csv&gid=77"
CARDS = "Name,Text\r\nÉclair,Sweet\r\n"
CSV = {
    "Content-Type": "text/csv",
    "Content-Disposition": "attachment; filename*=UTF-8''..%2FBakery%20-%20Cakes.csv",
}


@contextmanager
def stand_in():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            status, headers, body = server.answers.get(self.path, (404, {}, ""))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def google(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)
    with stand_in() as server:
        monkeypatch.setattr(download, "GOOGLE", server.url)
        server.answers = {EXPORT: (307, {"Location": "/store"}, ""), "/store": (200, CSV, CARDS)}
        yield server


def text(file):
    return file.read_bytes().decode("utf-8-sig")


def test_a_sheet_is_pulled_and_pulled_again_and_own_changes_are_kept(google, tmp_path):
    assert "Pulled bakery-cakes.csv" in kitgen("pull", LINK).stdout
    file = tmp_path / "bakery-cakes.csv"
    assert text(file) == CARDS
    google.answers["/store"] = 200, CSV, CARDS + "Bun,Plain\r\n"
    kitgen("pull")
    assert text(file).endswith("Bun,Plain\r\n")
    assert {path.name for path in tmp_path.iterdir()} == {file.name, "google-sheets.yaml"}
    file.write_text("Name\nMine\n")
    assert "kept as bakery-cakes-before-pull.csv" in kitgen("pull", tmp_path).stdout
    assert text(tmp_path / "bakery-cakes-before-pull.csv") == "Name\nMine\n"
    assert text(file).endswith("Bun,Plain\r\n")


@pytest.mark.parametrize(
    ("link", "asked"),
    [
        ("docs.google.com/spreadsheets/u/1/d/K/htmlview", "K/export?format=csv"),
        (
            "https://docs.google.com/spreadsheets/d/e/2P-x/pubhtml?gid=5",
            "e/2P-x/pub?output=csv&gid=5",
        ),
        (" https://docs.google.com/spreadsheets/d/K/../../x?gid=3 ", "K/export?format=csv&gid=3"),
    ],
)
def test_each_form_of_link_asks_for_its_tab(google, tmp_path, link, asked):
    google.answers = {f"/spreadsheets/d/{asked}": (200, CSV, CARDS)}
    said = kitgen("pull", link, "game/cards.csv").stdout
    assert text(tmp_path / "game" / "cards.csv") == CARDS
    assert ("first tab" in said) == ("gid" not in link)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((200, {"Content-Type": "text/html"}, "<h1>Sign in</h1>"), "Anyone with the link"),
        ((302, {"Location": "/ServiceLogin?continue=x"}, ""), "Anyone with the link"),
        ((401, {}, ""), "Anyone with the link"),
        ((400, {}, ""), "no such tab"),
        ((404, {}, ""), "no such sheet"),
        ((429, {}, ""), "in a minute"),
        ((503, {}, ""), "error 503"),
        ((302, {"Location": EXPORT}, ""), "error 302"),
        ((200, CSV, ",,\r\n"), "tab is empty"),
        ((200, CSV | {"Content-Length": "900"}, CARDS), "broken off"),
        ((200, CSV, "a" * 2_000), "Split it up"),
    ],
)
def test_a_failure_is_explained_and_the_file_is_left_alone(
    google, tmp_path, monkeypatch, answer, said
):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    (tmp_path / "cards.csv").write_text("Mine")
    google.answers = {EXPORT: answer}
    assert said in kitgen("pull", LINK, "cards.csv", status=1).stderr
    assert [(path.name, text(path)) for path in tmp_path.iterdir()] == [("cards.csv", "Mine")]


def test_nobody_but_google_is_asked_and_nothing_lands_outside_the_folder(google, tmp_path):
    with stand_in() as other:
        google.answers[EXPORT] = 302, {"Location": f"{other.url}/x"}, ""
        assert "won't ask" in kitgen("pull", LINK, status=1).stderr
        assert "not the link of a Google Sheet" in kitgen("pull", other.url, status=1).stderr
        assert other.asked == []
    google.asked.clear()
    (tmp_path / "game").mkdir()
    links = f"../a.csv: {{link: '{LINK}'}}\nscenario.yaml: {{link: '{LINK}'}}\n"
    (tmp_path / "game" / "google-sheets.yaml").write_text(links)
    kitgen("pull", "game", status=1)
    assert google.asked == []


def test_no_connection_is_explained(google, monkeypatch):
    with stand_in() as closed:
        monkeypatch.setattr(download, "GOOGLE", closed.url)
    assert "Check your connection" in kitgen("pull", LINK, status=1).stderr


def test_the_editor_pulls_only_when_asked_and_can_undo_it(google, editor):
    served = editor({"scenario.yaml": "format: 1\ntitle: Cakes\n"})
    answer = served.post("pull", section="decks", link=LINK)
    assert served.get("pull/links") == {"bakery-cakes.csv": LINK}
    google.asked.clear()
    assert served.get("problems")["problems"] == []
    [card] = served.site.session.project().scenario.decks[answer["id"]].cards
    assert (card.title, google.asked) == ("Éclair", [])
    served.post("undo")
    assert [path.name for path in served.folder.iterdir()] == ["scenario.yaml"]


def test_a_game_is_started_from_a_link(google, editor, tmp_path):
    served = editor()
    served.post("start/new", title="Cakes", link=LINK)
    assert served.site.session.project().scenario.decks["cards"].cards[0].title == "Éclair"
    assert "is as it was" in kitgen("pull", tmp_path / "cakes").stdout
