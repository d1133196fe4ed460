import json
import re
from itertools import combinations
from pathlib import Path
from urllib.request import url2pathname

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.documents import pdf_renderer
from kitgen.exports.tts.card_sheets import grid_for
from tests.exports.export_helpers import BLUE, DIAL, GREEN, RED, exported, middle, picture, scenario
from tests.readback import pdf_text

KIT = """
decks:
  plot:
    order: fixed
    size: mini-us
    layout: red
    back: {layout: blue}
    cards:
      - {title: "[b]First", count: 2}
      - {title: Second, layout: green}
      - {title: Finale, aside: true}
markers:
  boxes:
    layout: red
    back: {layout: blue}
    faces: [{title: Bomb, layout: green}, {title: Empty, count: 5}]
counters:
  coin: {shape: round, layout: red, back: {layout: green}}
  wall: {size: 50.8x25.4mm, layout: red}
  hex: {shape: hex, layout: red, back: {layout: blue}}
  star: {shape: hex, layout: red}
  guard: {form: standee, layout: red, back: {layout: blue}}
units:
  hero: {layout: red, back: {layout: green}, size: mini-us}
  villain: {layout: green, back: {layout: blue}, size: mini-us}
  extra: {layout: blue, size: mini-us}
"""
RULES = "counters: {coin: {}}\nrounds: 2\nround: [{phase: Tea, do: [Everybody takes a biscuit.]}]"


def objects(folder):
    return json.loads((folder / "game.json").read_text())["ObjectStates"]


def local(url):
    assert url.startswith("file:///")
    return Path(url2pathname(url.removeprefix("file://")))


def card_side(card, side="FaceURL"):
    """Cuts a card from its sheet, as the game does."""
    key, cell = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(key)]
    image = picture(local(sheet[side]))
    if side == "BackURL" and not sheet["UniqueBack"]:
        return image
    assert 2 <= sheet["NumWidth"] <= 10
    assert 2 <= sheet["NumHeight"] <= 7
    assert max(image.size) <= 4096
    assert sheet["BackIsHidden"]
    (width, spare_x), (height, spare_y) = map(
        divmod, image.size, (sheet["NumWidth"], sheet["NumHeight"])
    )
    assert spare_x == spare_y == 0
    row, column = divmod(cell, sheet["NumWidth"])
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def sides(state):
    urls = state["CustomImage"]["ImageURL"], state["CustomImage"]["ImageSecondaryURL"]
    return [picture(local(url)) for url in urls]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return exported("tts", scenario(tmp_path_factory.mktemp("my kit"), KIT))[0]


@pytest.fixture(scope="module")
def named(folder):
    return {state["Nickname"]: state for state in objects(folder)}


def test_a_deck_is_face_down_in_its_order_without_its_aside_card(named):
    deck, aside = named["Plot"], named["Finale"]
    cards = deck["ContainedObjects"]
    assert (deck["Name"], deck["Transform"]["rotZ"]) == ("DeckCustom", 180)
    assert "Don’t shuffle" in deck["Description"]
    assert [card["Nickname"] for card in cards] == ["(b)First", "(b)First", "Second"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards] == [100, 100, 101]
    assert [middle(card_side(card)) for card in cards] == [RED, RED, GREEN]
    assert middle(card_side(cards[0], "BackURL")) == BLUE
    assert (aside["Name"], aside["CardID"], aside["Transform"]["rotZ"]) == ("CardCustom", 102, 0)


def test_sheets_have_no_gaps_and_no_card_leaks_into_the_next(named):
    face = card_side(named["Plot"]["ContainedObjects"][2])
    assert face.width / face.height == pytest.approx(41 / 63, abs=0.002)
    face.paste(GREEN, (15, 15, 80, 80))
    assert [colour for _, colour in face.getcolors()] == [GREEN]


def test_lone_cards_keep_their_own_backs_and_one_with_none_gets_a_plain_one(named):
    cards = [named[name] for name in ("Hero", "Villain", "Extra")]
    assert [middle(card_side(card)) for card in cards] == [RED, GREEN, BLUE]
    backs = [card_side(card, "BackURL") for card in cards]
    assert [middle(back) for back in backs[:2]] == [GREEN, BLUE]
    assert len(backs[2].getcolors()) == 1


def test_hidden_markers_differ_only_in_their_faces(folder):
    markers = [state for state in objects(folder) if state["Nickname"] == "Boxes"]
    assert sorted(middle(sides(marker)[0]) for marker in markers) == [GREEN, *[RED] * 5]
    assert middle(sides(markers[0])[1]) == BLUE
    assert markers[0]["Transform"]["rotZ"] == 180
    assert "bomb" not in json.dumps(objects(folder)).lower()
    for marker in markers:
        del marker["GUID"], marker["CustomImage"]["ImageURL"]
        del marker["Transform"]["posX"], marker["Transform"]["posZ"]
    assert all(marker == markers[0] for marker in markers)


def test_counters_have_their_shapes_and_sides(named):
    tiles = [named[name] for name in ("Coin", "Wall", "Hex")]
    assert [tile["CustomImage"]["CustomTile"]["Type"] for tile in tiles] == [2, 0, 1]
    colours = [[middle(side) for side in sides(tile)] for tile in tiles]
    assert colours == [[RED, GREEN], [RED, RED], [RED, BLUE]]
    assert [tile["Transform"]["scaleX"] for tile in tiles[:2]] == [0.5, 0.5]
    assert named["Star"]["Name"] == "Custom_Token"
    assert sides(named["Star"])[0].getpixel((20, 20))[3] == 0


def test_a_standee_stands_with_both_faces_upright(named):
    assert named["Guard"]["Name"] == "Figurine_Custom"
    for face, colour in zip(sides(named["Guard"]), (RED, BLUE), strict=True):
        assert middle(face) == colour
        assert face.getpixel((47, 47)) == (255, 255, 255)


def test_objects_have_their_own_ids_and_room(folder):
    def footprint(state):
        place = state["Transform"]
        if "CustomDeck" in state:
            face = card_side(state.get("ContainedObjects", [state])[0])
            units = 3.06 / face.height
        else:
            face = sides(state)[0]
            units = 3.7 / max(face.size) if state["Name"] == "Custom_Token" else 2 / min(face.size)
        return place["posX"], place["posZ"], *(n * units * place["scaleX"] for n in face.size)

    boxes = [footprint(state) for state in objects(folder) if state["Name"] != "Custom_PDF"]
    assert boxes[0][2:] == pytest.approx((41 / 25.4, 63 / 25.4), abs=0.01)
    for (x, z, width, depth), (x2, z2, width2, depth2) in combinations(boxes, 2):
        assert abs(x - x2) > (width + width2) / 2 or abs(z - z2) > (depth + depth2) / 2
    guids = re.findall('"GUID": "([0-9a-f]{6})"', (folder / "game.json").read_text())
    assert len(set(guids)) == len(objects(folder)) + 3


def test_there_is_a_thumbnail(folder):
    thumbnail = picture(folder / "game.png")
    assert (thumbnail.size, middle(thumbnail)) == ((256, 256), RED)


def test_a_deck_is_split_past_seventy_designs(tmp_path):
    cards = ", ".join(f"{{id: c{n}, layout: {'red' if n < 69 else 'green'}}}" for n in range(71))
    body = f"decks: {{deck: {{size: 30x30mm, cards: [{cards}]}}}}"
    [deck] = objects(exported("tts", scenario(tmp_path, body), "--only", "deck")[0])
    assert deck["DeckIDs"] == [*range(100, 170), 200]
    assert list(deck["CustomDeck"]) == ["1", "2"]
    assert [middle(card_side(card)) for card in deck["ContainedObjects"][68:]] == [
        RED,
        GREEN,
        GREEN,
    ]


@given(st.integers(1, 70), st.floats(20, 400), st.floats(20, 400))
def test_every_grid_is_one_that_the_game_takes(cards, width, height):
    columns, rows, (across, down) = grid_for(cards, width, height)
    assert 2 <= columns <= 10
    assert 2 <= rows <= 7
    assert columns * rows >= cards
    assert max(columns * across, rows * down) <= 4096
    assert across / width == pytest.approx(down / height, abs=1 / min(width, height))


def test_addresses_follow_the_base_url_and_change_with_the_picture(tmp_path):
    urls = []
    for colour in ("red", "green"):
        source = scenario(tmp_path, f"counters: {{coin: {{layout: {colour}}}}}")
        folder, _ = exported("tts", source, "--base-url", "https://example.org/kit/")
        [file] = folder.glob("assets/*.png")
        urls.append(objects(folder)[0]["CustomImage"]["ImageURL"])
        assert urls[-1] == f"https://example.org/kit/{file.name}"
    assert urls[0] != urls[1]


def test_a_dial_comes_as_its_strip_marker_and_card(tmp_path):
    source = scenario(tmp_path, DIAL + "aids: {note: {kind: slip}}")
    folder, said = exported("tts", source, "--only", "clock", "--only", "note")
    assert [state["Name"] for state in objects(folder)] == ["CardCustom", *["Custom_Tile"] * 2]
    assert "Left out  2 dial parts, 1 chart (Clock)" in said
    assert "Left out  1 slip (Note)" in said


@pytest.mark.pango
def test_the_reference_lies_on_the_table(tmp_path):
    reference = objects(exported("tts", scenario(tmp_path, RULES))[0])[-1]
    assert reference["Name"] == "Custom_PDF"
    assert "takes a biscuit" in pdf_text(local(reference["CustomPDF"]["PDFUrl"]))


def test_without_pango_the_reference_is_html_and_that_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_renderer, "load_engine", lambda: None)
    folder, said = exported("tts", scenario(tmp_path, RULES))
    assert [state["Name"] for state in objects(folder)] == ["Custom_Tile"]
    assert "not on the table" in said
    assert "takes a biscuit" in (folder / "reference.html").read_text("utf-8")


def test_a_set_up_diagram_is_a_tile_and_what_is_left_out_is_named(tmp_path):
    zone = '{title: Camp, from: "0:0", to: "24:24", colour: "#cc0000"}'
    body = f"maps: {{field: {{kind: table, size: 24x24in, text: Start here., zones: [{zone}]}}}}"
    source = scenario(tmp_path, f"counters: {{coin: {{}}}}\n{body}")
    folder, said = exported("tts", source)
    (tile,) = (each for each in objects(folder) if each["Nickname"] == "Field")
    assert tile["Description"] == "Start here."
    image = picture(local(tile["CustomImage"]["ImageURL"])).convert("RGB")
    assert image.getpixel((1, 1)) == (255, 255, 255)
    assert any(red > green + 80 for _, (red, green, _) in image.getcolors(10**6))
    assert "the odds are left out" in said
    folder, _ = exported("tts", source, "--only", "coin")
    assert [each["Nickname"] for each in objects(folder / "reprint")] == ["Coin"]
