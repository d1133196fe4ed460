"""A stranger's scenario reads only its own folder, fetches nothing, and steers no file's path."""

import csv
import json
import os
import re
import socket
from functools import cache
from html.parser import HTMLParser
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen import bundled
from kitgen.exports.targets import TARGETS
from tests.documents.both_engines import QUICK_ENGINE, using
from tests.running import files_in, kitgen

CANARY = "Tweetiepie"
HEAD = "format: 1\ntitle: Guest\n"
DECK = "decks: {deck: {cards: [One]}}\n"
# In a case's files, @ stands for the way to the canary.
PICTURE = {"scenario.yaml": "decks: {deck: {cards: [{title: One, picture: '@'}]}}"}
SVG = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>%s</svg>"
PICTURE_COLUMN = {
    "scenario.yaml": "decks: {deck: {from: own.csv}}",
    "own.csv": "title,picture\nOne,@\nTwo,own.svg",
    "own.svg": SVG % "",
}
# There, a cell that holds an address is printed as text, with a warning.
TAKES_ADDRESSES_AS_TEXT = "picture column"


def keyed(keys, **files):
    return {"scenario.yaml": DECK + keys, **{n.replace("_", "."): t for n, t in files.items()}}


def page(html):
    return keyed("reference: {html: own.html}", own_html=html)


def styled(css):
    return keyed("reference: {css: own.css}", own_css=css)


def drawn(svg):
    return {"scenario.yaml": PICTURE["scenario.yaml"].replace("@", "own.svg"), "own.svg": svg}


# Each has the suffix of the file that it names, and the files of the scenario.
ALLOWED_BY_ASSETS = {
    "from": ("csv", {"scenario.yaml": "decks: {deck: {from: '@'}}"}),
    "picture": ("png", PICTURE),
    "back": ("png", {"scenario.yaml": "decks: {deck: {cards: [One], back: {picture: '@'}}}"}),
    "counter": ("png", keyed("counters: {coin: {picture: '@'}}")),
    "unit": ("png", keyed("units: {ogre: {picture: '@'}}")),
    "picture column": ("png", PICTURE_COLUMN),
    "body": ("ttf", keyed("theme: {body: '@'}")),
    "bold": ("ttf", keyed("theme: {heading: {regular: '@', bold: '@'}}")),
    "fallback": ("ttf", keyed("theme: {fallback: ['@']}")),
    "theme": ("theme.yaml", keyed("theme: '@'")),
    "theme's base": ("theme.yaml", keyed("theme: own.yaml", own_yaml="base: '@'")),
    "theme's font": ("ttf", keyed("theme: own.yaml", own_yaml="body: '@'")),
    "layout": ("layout.yaml", keyed("layouts: {card: '@'}")),
    "layout's picture": ("png", keyed("layouts: {card: {boxes: {art: {picture: '@'}}}}")),
    "worked-out picture": (
        "png",
        keyed("""layouts: {card: {boxes: {art: {picture: '{{ "@" | trim }}'}}}}"""),
    ),
    "words": ("words.yaml", keyed("words: '@'")),
    "html": ("html", keyed("reference: {html: '@'}")),
    "css": ("css", keyed("reference: {css: '@'}")),
    "url()": ("png", styled("body { background: url('@') }")),
    "font-face": ("ttf", styled("\\40 font-face { font-family: a; src: url(@) }")),
    "img": ("png", page("<img src='@'>")),
    "style attribute": ("png", page("<p style='background: url(@)'>x</p>")),
    "night": ("scenario.yaml", {"plan.yaml": "tables: [{scenario: '@'}]"}),
    "night's words": (
        "words.yaml",
        {**keyed(""), "plan.yaml": "words: '@'\ntables: [{scenario: .}]"},
    ),
    "night's theme": (
        "theme.yaml",
        {**keyed(""), "plan.yaml": "theme: '@'\ntables: [{scenario: .}]"},
    ),
}
NEVER_ALLOWED = {
    "extends": ("layout.yaml", keyed("layouts: {card: {extends: '@'}}")),
    "import": ("css", styled("\\40 import '@';")),
    "object": ("html", page("<object data='@'></object>")),
    "embed": ("png", page("<embed src='@'>")),
    "attachment": ("html", page("<link rel=attachment href='@'>")),
    "attached link": ("html", page("<a rel=attachment href='@'>x</a>")),
    "inline svg": ("png", page("<svg><image href='@'/></svg>")),
    "include": ("html", page("{% include '@' %}")),
    "svg image": ("png", drawn(SVG % "<image href='@' width='9' height='9'/>")),
    "svg use": ("svg", drawn(SVG % "<use href='@#a'/>")),
    "svg style": ("css", drawn(SVG % "<style>\\40 import '@';</style>")),
    "svg entity": ("html", drawn("<!DOCTYPE svg [<!ENTITY e SYSTEM '@'>]>" + SVG % "&e;")),
}
CASES = ALLOWED_BY_ASSETS | NEVER_ALLOWED


@cache
def canary(suffix):
    if suffix == "png":
        Image.new("RGB", (900, 900), "#ff00ff").save(file := BytesIO(), "PNG")
        return file.getvalue()
    if suffix == "ttf":
        return (bundled.FONTS / "FiraSans-Bold.ttf").read_bytes()
    return {
        "csv": f"title\n{CANARY}",
        "theme.yaml": f"colours: {{{CANARY}: red}}",
        "layout.yaml": f"boxes: {{name: {{text: {CANARY}}}}}",
        "words.yaml": f"cover: {{icon_credit: {CANARY}}}",
        "scenario.yaml": HEAD + DECK.replace("One", CANARY),
        "html": f"<p>{CANARY}</p>",
        "css": f"body::before {{ content: '{CANARY}' }}",
        "svg": SVG % f"<rect id='a' class='{CANARY}' width='9' height='9'/>",
    }[suffix].encode()


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    for name in ("guest", "private"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def listener():
    """Its address. The test fails if anything has called by the end."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def way_to(target, way):
    if way == "link":
        try:
            Path("guest", target.name).symlink_to(target.resolve())
        except OSError:
            pytest.skip("links can't be made here")
        return target.name
    if way == "pipe":
        if not hasattr(os, "mkfifo"):
            pytest.skip("pipes have no names here")
        os.mkfifo(Path("guest", target.name))
        return target.name
    full = target.resolve()
    return {"up": f"../{target.as_posix()}", "full": full.as_posix(), "url": full.as_uri()}[way]


def planted(suffix):
    (target := Path("private", f"secret.{suffix}")).write_bytes(canary(suffix))
    return target


def run(files, address, *options, status):
    for name, text in files.items():
        head = HEAD if name in ("scenario.yaml", "plan.yaml") else ""
        Path("guest", name).write_text(head + text.replace("@", address).replace("\\40 ", "@"))
    command = ("night", "guest/plan.yaml") if "plan.yaml" in files else ("build", "guest")
    return kitgen(*command, *options, status=status).output


WAYS = "up", "full", "url", "link", "pipe"


@pytest.mark.parametrize(
    ("case", "way"),
    [each for each in product(CASES, WAYS) if each != (TAKES_ADDRESSES_AS_TEXT, "url")],
)
def test_a_file_outside_the_folder_is_refused(case, way):
    suffix, files = CASES[case]
    # A pipe is no file, and a list's card can do without its picture.
    carries_on = (case, way) == (TAKES_ADDRESSES_AS_TEXT, "pipe")
    told = run(files, way_to(planted(suffix), way), status=int(not carries_on))
    assert CANARY not in told and Path("output").exists() == carries_on
    if case in ALLOWED_BY_ASSETS:
        assert "[missing-file]" in told
        assert "--assets" in told or way in ("url", "pipe")


@pytest.mark.parametrize("case", ALLOWED_BY_ASSETS)
@using(QUICK_ENGINE)
def test_assets_lets_it_in(case):
    suffix, files = CASES[case]
    address = way_to(planted(suffix), "up")
    if "plan.yaml" in files:
        assert "missing-file" not in run(files, address, "--assets", "private", status=0)
    else:
        run(files, address, status=1)
        kitgen("check", "guest", "--assets", "private")


@pytest.mark.parametrize("case", CASES)
def test_nothing_is_fetched(case, listener):
    suffix, files = CASES[case]
    run(files, f"{listener}/secret.{suffix}", status=int(case != TAKES_ADDRESSES_AS_TEXT))


@pytest.mark.pango
def test_a_picture_on_the_reference_can_not_reach_further(listener):
    png, svg = planted("png").resolve(), planted("svg").resolve()
    addresses = png.as_uri(), png.as_posix(), "../private/secret.png", f"{listener}/secret.png"
    parts = [f"<image href='{each}' width='9' height='9'/>" for each in addresses]
    parts += [f"<use href='{svg.as_uri()}#a'/>", f"<style>\\40 import '{listener}/a';</style>"]
    told = run(page("<img src=own.svg>") | {"own.svg": SVG % "".join(parts)}, "", status=0)
    assert "not-printed" in told
    assert not any(each.images for each in PdfReader("output/guest/kit.pdf").pages)


STEERING = "../../../escaped"
MARKUP = "=1+1<script>x</script>&amp;)Tj"
UNRULY = f"""
format: 1
title: '{STEERING} {MARKUP}'
story: '{MARKUP}'
rules: [{{title: '{MARKUP}', text: '{MARKUP}'}}]
decks:
  con:
    title: '{STEERING}'
    cards: [{{title: '{STEERING}'}}, {{title: '/escaped'}}, {{title: '=1+1', text: '{MARKUP}'}}]
"""


class Tags(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert tag != "script"


@pytest.mark.parametrize("command", ["build", "night", *(f"export {each}" for each in TARGETS)])
def test_no_name_steers_a_file_and_text_stays_text(command):
    Path("guest/...yaml").write_text(UNRULY)
    Path("guest/...yml").write_text(
        f"format: 1\ntitle: '{STEERING}'\ntables: [{{scenario: ...yaml}}]"
    )
    before = set(files_in(Path()))
    kitgen(
        *command.split(), "guest/...yml" if command == "night" else "guest/...yaml", "-o", "a/b/c/d"
    )
    written = {name: data for name, data in files_in(Path()).items() if name not in before}
    assert written and all(name.startswith("a/b/c/d/kit/") for name in written)
    for name, data in written.items():
        if name.endswith((".svg", ".html")):
            Tags().feed(data.decode())
        elif name.endswith(".csv"):
            rows = csv.reader(data.decode("utf-8-sig").splitlines())
            assert not any(cell.startswith("=") for row in rows for cell in row)
        elif name.endswith(".json"):
            assert json.loads(data)
        elif name.endswith("/kit.pdf"):
            text = "".join(each.extract_text() for each in PdfReader(BytesIO(data)).pages)
            assert MARKUP in re.sub(r"\s", "", text)


def test_an_id_can_not_be_a_path():
    told = run({"scenario.yaml": "decks: {'@': {cards: [One]}}"}, STEERING, status=1)
    assert "[bad-value]" in told
