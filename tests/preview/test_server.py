import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tests.readback import pixel, svg_image
from tests.reprint.sources import Sheets, hex_colour

DECK = "format: 1\ntitle: Art\ndecks: {art: {cards: [{id: one, picture: one.png}]}}\n"


def get(served, path, method="GET", **headers):
    connection = HTTPConnection(urlsplit(served.url).netloc, timeout=60)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response.status, body


def view(served):
    return json.loads(get(served, "/view.json")[1])


def after_change(served, before):
    changed = json.loads(get(served, f"/change.json?since={before['revision']}")[1])
    assert changed["revision"] != before["revision"]
    return view(served)


@pytest.fixture
def served(serve, tmp_path):
    (tmp_path / "art.yaml").write_text(DECK)
    return serve(tmp_path / "art.yaml")


def test_it_serves_only_the_kit_and_only_to_this_machine(served):
    assert urlsplit(served.url).hostname == "127.0.0.1"
    assert get(served, "/")[0] == 200
    assert get(served, "/", Host=f"localhost:{urlsplit(served.url).port}")[0] == 200
    assert get(served, "/", Host="rebound.example")[0] == 403
    assert get(served, "/view.json", **{"Sec-Fetch-Site": "cross-site"})[0] == 403
    for path in ("/art.yaml", "/../themes/classic.yaml", "/art/../art.yaml", f"/{served.file}"):
        assert get(served, path)[0] == 404
    assert get(served, "/view.json?set=nonsense")[0] == 400
    as_the_editor = {"Origin": served.url.rstrip("/"), "X-Kitgen-Token": ""}
    assert get(served, "/api/edit", "POST", **as_the_editor)[0] == 403


def test_a_picture_is_watched_from_before_it_exists(served, tmp_path):
    missing = view(served)
    assert [problem["code"] for problem in missing["problems"]] == ["missing-file"]
    Image.new("RGB", (900, 900), "red").save(tmp_path / "one.png")
    red = after_change(served, missing)
    assert red["problems"] == []
    Image.new("RGB", (900, 900), "blue").save(tmp_path / "one.png")
    blue = after_change(served, red)
    fronts = [each["shown"]["items"][0]["front"] for each in (red, blue)]
    assert get(served, fronts[0])[1] != get(served, fronts[1])[1]


def test_a_spreadsheet_and_its_layout_are_watched(serve, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Copies\nFirst,2\n")
    (tmp_path / "face.yaml").write_text("extends: card\n")
    served = serve(tmp_path / "a.csv", "--layout", tmp_path / "face.yaml")
    first = view(served)
    assert [(each["label"], each["copies"]) for each in first["shown"]["items"]] == [("First", 2)]
    (tmp_path / "face.yaml").write_text("extends: crad\n")
    broken = after_change(served, first)
    assert broken["problems"][0]["source"] == "extends: crad"
    assert [each["label"] for each in broken["shown"]["items"]] == ["First"]


def test_a_save_changes_the_address_of_just_the_pictures_that_it_changes(serve):
    served = serve("toyman")
    before = view(served)
    served.file.write_text(served.file.read_text("utf-8").replace("bear-face", "cat", 1), "utf-8")
    old, new = (each["shown"]["items"] for each in (before, after_change(served, before)))
    assert [a["name"] for a, b in zip(old, new, strict=True) if a != b] == ["events.teddy"]


def test_a_pdf_of_cards_is_shown_and_watched(serve, tmp_path):
    served = serve(Sheets().cards([1, 2]).save(tmp_path / "a.pdf"))
    before = view(served)
    assert [item["name"] for item in before["shown"]["items"]] == ["cards.p1_1", "cards.p1_2"]
    front = svg_image(get(served, before["shown"]["items"][1]["front"])[1].decode(), 20)
    assert pixel(front, (35, 50), 20) == hex_colour(2)
    Sheets().cards([1, 2, 3]).save(tmp_path / "a.pdf")
    assert len(after_change(served, before)["shown"]["items"]) == 3


def test_a_folder_of_pictures_is_shown_and_watched(serve, tmp_path):
    Image.new("RGB", (750, 1050), "red").save(tmp_path / "orc.png")
    served = serve(tmp_path)
    before = view(served)
    Image.new("RGB", (750, 1050), "blue").save(tmp_path / "2x elf.png")
    assert [item["copies"] for item in after_change(served, before)["shown"]["items"]] == [2, 1]
