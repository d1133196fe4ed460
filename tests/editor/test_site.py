import json
from io import BytesIO

import pytest
from PIL import Image

from kitgen import bundled
from kitgen.preview.server import TOKEN_HEADER
from tests.readback import pixel, svg_image

GAME = "format: 1\r\ntitle: Bees  # Ours\r\ndecks:\r\n  hive: {from: cards.csv}\r\n"
FILES = {"scenario.yaml": GAME, "cards.csv": "Name;Copies\nQueen;1\nDrone;many\n"}
RETITLE = {"op": "set", "path": ["title"], "value": "Wasps"}


@pytest.fixture
def served(editor):
    return editor(FILES)


def test_an_edit_changes_its_own_text_and_can_be_undone(served):
    answer = served.edit("scenario.yaml", RETITLE, label="Rename")
    file = served.folder / "scenario.yaml"
    assert file.read_bytes().decode() == GAME.replace("Bees", "Wasps")
    assert answer["state"]["undo"] == "Rename"
    assert served.get("problems")["title"] == "Wasps"
    assert served.post("undo")["state"]["redo"] == "Rename"
    assert file.read_bytes().decode() == GAME


def test_only_the_editors_own_page_can_write_or_read(served):
    seen = served.get("state")["versions"]
    body = json.dumps({"label": "", "edits": {"scenario.yaml": [RETITLE]}, "seen": seen}).encode()
    for wrong in (
        {TOKEN_HEADER: None},
        {TOKEN_HEADER: "guess"},
        {"Origin": None},
        {"Origin": "http://other.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert served.fetch(served.address("edit"), body, **wrong)[0] == 403, wrong
    reading = served.address("file", name="cards.csv")
    assert served.fetch(reading, **{TOKEN_HEADER: None})[0] == 403
    assert served.fetch("/scenario.yaml")[0] == 404
    assert served.site.token.encode() not in served.fetch("/")[1]
    assert "Bees" in served.text()
    assert served.fetch(served.address("edit"), body)[0] == 200


def test_a_change_by_another_program_is_told_and_never_overwritten(served):
    before = served.get("state")
    count = served.get("change", since=0)["count"]
    (served.folder / "cards.csv").write_text("Name\nTheirs\n")
    assert served.get("change", since=count)["count"] > count
    assert served.get("state")["versions"] != before["versions"]
    mine = {"op": "set", "path": [1, 0], "value": "Mine"}
    with pytest.raises(served.Refused, match=r"409.*another program"):
        served.edit("cards.csv", mine, seen=before["versions"])
    with pytest.raises(served.Refused, match="409"):
        served.post("edit", label="New", create={"cards.csv": ""})
    assert served.text("cards.csv") == "Name\nTheirs\n"


def test_a_scenario_that_has_gone_is_an_error_until_it_is_back(served):
    (served.folder / "scenario.yaml").rename(served.folder / "old.yaml")
    for route in ("problems", "findings"):
        [problem] = served.get(route)["problems"]
        assert "is no longer in the game's folder" in problem["message"]
    (served.folder / "old.yaml").rename(served.folder / "scenario.yaml")
    assert served.get("problems")["title"] == "Bees"


def test_a_problem_is_traced_to_its_field(served):
    served.edit(
        "scenario.yaml", {"op": "set", "path": ["decks", "hive", "icon"], "value": "no-such"}
    )
    places = [(each["name"], each["path"]) for each in served.get("problems")["problems"]]
    assert ("cards.csv", [2, 1]) in places
    assert ("scenario.yaml", ["decks", "hive", "icon"]) in places


def test_a_list_is_read_edited_and_traced_in_the_encoding_that_its_deck_gives(editor):
    game = GAME.replace("cards.csv", "./cards.json, encoding: windows-1250")
    sheet = '[{"Name": "Żuk", "Łup": 1, "Copies": "1.5"}]'
    served = editor({"scenario.yaml": game, "cards.json": sheet.encode("cp1250")})
    assert served.get("file", name="cards.json")["tree"][0]["Name"] == "Żuk"
    served.edit("cards.json", {"op": "set", "path": [0, "Name"], "value": "Łoś"})
    assert (served.folder / "cards.json").read_text("cp1250") == sheet.replace("Żuk", "Łoś")
    places = [(each["name"], each["path"]) for each in served.get("problems")["problems"]]
    assert ("cards.json", [0, "Copies"]) in places


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b'{"label": 1}', b'{"label": "", "edits": {"cards.csv": [7]}}', b"\xff" * 3],
)
def test_a_malformed_request_is_refused_and_changes_nothing(served, body, capsys):
    assert served.fetch(served.address("edit"), body)[0] in (400, 409, 422)
    assert served.text("cards.csv") == FILES["cards.csv"]
    assert "Traceback" not in capsys.readouterr().err


def test_a_dropped_picture_gets_a_free_name_and_is_offered(served):
    def drop(colour):
        Image.new("RGB", (40, 40), colour).save(file := BytesIO(), "png")
        return served.upload("picture", file.getvalue(), name="../Queen Bee!.PNG")["name"]

    names = [drop("red"), drop("blue"), drop("red")]
    assert names == ["art/Queen-Bee.png", "art/Queen-Bee-2.png", "art/Queen-Bee.png"]
    [blue] = served.get("pictures", words="bee 2")["items"]
    image = svg_image(served.fetch(blue["picture"])[1].decode(), 30)
    assert pixel(image, (12, 12), 30) == "#0000ff"
    with pytest.raises(served.Refused, match="not a picture"):
        served.upload("picture", b"x", name="notes.docx")


def test_icons_are_found_by_a_word(served):
    first = served.get("icons", words="bee")["items"][0]
    assert first == {"name": "bee", "outline": bundled.icon_path_data("bee")}
