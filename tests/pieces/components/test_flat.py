import json
import re
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from kitgen.drawing.geometry import Box
from kitgen.drawing.solid import cross, dot
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.preview.views import Preview
from kitgen.sheets.print_options import PAPERS, PrintOptions
from tests.pieces.components.helpers import box_of, built, refused, scenario
from tests.readback import pdf_images, pdf_text, pdf_words, pixel
from tests.running import kitgen, manifest_of

MANUAL = (Path(__file__).parents[3] / "docs" / "components.md").read_text("utf-8")

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.mark.parametrize("example", re.findall("```yaml\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_each_example_in_the_manual_passes_every_check(example, tmp_path):
    assert "no problems" in kitgen("check", "--strict", scenario(tmp_path, example)).output


@pytest.mark.parametrize(
    ("flags", "paper"),
    [
        ((), (210, 297)),
        (("--paper", "letter", "--gap", "4mm"), (215.9, 279.4)),
        (("--paper", "a3", "--bleed", "3mm", "--back-offset", "2,2"), (297, 420)),
        (("--paper", "297x210mm", "--margin", "10mm"), (297, 210)),
    ],
)
def test_shares_of_a_page_fill_whatever_paper_is_chosen(flags, paper, tmp_path):
    text = """components:
      whole: {kind: sheet}
      half: {kind: sheet, size: half-page, count: 2}
      quarter: {kind: mat, size: quarter page, count: 4}"""
    pdf, pieces = built(tmp_path, text, "--only", "whole,half,quarter", *flags)
    for name in "whole", "half", "quarter":
        mine = [each for each in pieces if each["component"] == name]
        (page,) = {each["page"] for each in mine}
        assert sum(each["width"] * each["height"] for each in mine) > 0.8 * paper[0] * paper[1]
        assert "Print at 100%" in pdf_text(pdf, page - 1)


def test_rows_of_a_spreadsheet_have_counts_values_and_backs(tmp_path):
    (tmp_path / "land.csv").write_text("Name,Qty,Gold,Back\nForest,3,2,\nMine,1,5,Collapsed\n")
    text = "components: {land: {kind: tile, from: land.csv, count: 2, back: {}}}"
    pdf, pieces = built(tmp_path, text)
    images = {(each["id"], each["side"]): each for each in pieces}
    assert [each["id"] for each in pieces if each["side"] == "front"] == 6 * ["forest"] + 2 * [
        "mine"
    ]

    def says(*key):
        box = Box(*box_of(images[key]))
        return [
            word.text for word in pdf_words(pdf, images[key]["page"] - 1) if box.holds(word.box)
        ]

    assert says("mine", "front") == ["Mine", "Gold:", "5"]
    assert says("mine", "back") == ["Collapsed"]
    assert says("forest", "back") == ["Land"]
    assert "8 Tiles: Land" in pdf_text(pdf, 0)
    assert "heavy card" in pdf_text(pdf, 0)


def test_a_board_takes_its_pictures_shape_and_is_spread_over_pages(tmp_path):
    Image.new("RGB", (3000, 1500), "#ff0000").save(tmp_path / "valley.png")
    text = "components: {valley: {kind: board, picture: valley.png, size: SIZE}}"
    pdf, parts = built(tmp_path, text.replace("SIZE", "400mm"), "--only", "valley")
    assert [part["part"] for part in parts] == [1, 2, 3]
    assert {part["height"] for part in parts} == {200}
    images = pdf_images(pdf, 20)
    assert {pixel(images[p["page"] - 1], Box(*box_of(p)).centre, 20) for p in parts} == {"#ff0000"}
    told = kitgen("check", scenario(tmp_path, text.replace("SIZE", "200x200mm"))).output
    assert "size: 200x100mm" in " ".join(told.split())


def test_words_keep_inside_an_outline_of_your_own(tmp_path):
    text = "components: {bend: {kind: piece, size: 80mm, outline: '0,0 1,0 1,1 2,1 2,2 0,2'}}"
    pdf, (piece,) = built(tmp_path, text, "--only", "bend")
    x, y, width, height = box_of(piece)
    notch = Box(x + 40, y, 40, 40)
    (title,) = (word for word in pdf_words(pdf) if word.text == "Bend")
    assert (width, height) == (80, 80)
    assert not notch.meets(title.box)
    assert pixel(pdf_images(pdf, 30)[0], notch.centre, 30) == "#ffffff"


def test_labels_stand_in_square_boxes_in_reading_order(tmp_path):
    text = "components: {log: {kind: sheet, areas: [{grid: 2x2, labels: [H, H, H]}]}}"
    pdf, _ = built(tmp_path, text, "--only", "log")
    first, second, third = (word.box for word in pdf_words(pdf) if word.text == "H")
    assert second.x - first.x == pytest.approx(third.y - first.y, abs=0.05)
    assert (second.y, third.x) == pytest.approx((first.y, first.x), abs=0.05)
    assert second.x - first.x > 10


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("kind: sheet, size: half", "half-page"),
        ("kind: tile, size: 2", "For inches, write 2in"),
        ("kind: mat, size: 400x300mm", "paper holds only"),
        ("kind: tile, shape: hex, radius: 2mm", "only one of"),
        ("kind: piece, outline: heart.svg", "three or more corners"),
        ("kind: piece, outline: '0,0 1,1 2,2'", "corners"),
        ("kind: piece, outline: '0,0 1,1 2'", "corners"),
        ("kind: piece, outline: 'M0,0 1,0 1,1z M3,3 4,3 4,4z'", "several parts"),
        ("kind: sheet, areas: [{grid: lots}]", "is not a grid"),
        ("kind: sheet, areas: [{grid: 2, labels: [a, b, c]}]", "3 labels for 2 boxes"),
        ("kind: sheet, size: quarter-page, areas: [{grid: 60}]", "under 3mm"),
        ("kind: sheet, areas: [{table: combat}]", "There is no table 'combat'"),
        ("kind: tile, count: 99999", "A kit can have"),
        ("kind: die, sides: 7", "4, 6, 8, 10, 12 or 20"),
        ("kind: die, sides: 6, faces: [a, b]", "add up to 2"),
    ],
)
def test_a_fault_is_told_with_its_line_and_cure(entry, message, tmp_path):
    told = refused(tmp_path, f"components:\n  it: {{{entry}}}")
    assert message in told
    assert "game.yaml:4:" in told


EVERY_KIND = """components:
  mat: {kind: mat, size: 60mm, areas: [Hand]}
  log: {kind: sheet, size: quarter-page}
  land: {kind: tile, shape: hex, size: 30mm, back: {}, faces: [Wood, Hill]}
  world: {kind: board, size: 300x60mm}
  cube: {kind: die, count: 2, size: 15mm}
  blank: {kind: die, form: stickers}"""


def test_every_kind_goes_to_each_table_of_a_night(tmp_path):
    scenario(tmp_path, EVERY_KIND)
    plan = tmp_path / "plan.yaml"
    plan.write_text(
        "format: 1\ntitle: Night\ntables: [{scenario: game.yaml}, {scenario: game.yaml}]"
    )
    kitgen("night", plan, "-o", tmp_path / "out", "--paper", "a3", "--format", "pdf")
    pieces = manifest_of(next((tmp_path / "out").iterdir()))["pieces"]
    kinds = {"mat", "sheet", "tile", "board", "die", "sticker"}
    assert {(kind, table) for kind in kinds for table in (1, 2)} <= {
        (each["kind"], each["table"]) for each in pieces
    }
    assert min(each["width"] for each in pieces if each["kind"] == "sheet") > 130
    sticky = {each["page"] for each in pieces if each["kind"] == "sticker"}
    assert {each["kind"] for each in pieces if each["page"] in sticky} == {"sticker"}


def test_tabletop_simulator_has_tiles_and_whole_dice(tmp_path):
    kitgen("export", "tts", scenario(tmp_path, EVERY_KIND), "-o", tmp_path)
    states = json.loads((tmp_path / "game/tts/game.json").read_text())["ObjectStates"]
    found = sorted((each["Nickname"], each["Name"], each["Transform"]["rotZ"]) for each in states)
    assert found == [
        ("Blank", "Custom_Model", 0),
        *[("Cube", "Custom_Model", 0)] * 2,
        *[("Land", "Custom_Model", 180)] * 2,
        *((name, "Custom_Tile", 0) for name in ("Log", "Mat", "World")),
    ]


def test_a_two_sided_shape_is_a_closed_model_of_its_own_volume(tmp_path):
    text = (
        "components: {it: {kind: piece, size: 2in, outline: '0,0 1,0 1,1 2,1 2,2 0,2', back: {}}}"
    )
    kitgen("export", "tts", scenario(tmp_path, text), "-o", tmp_path)
    (mesh,) = tmp_path.glob("game/tts/assets/*.obj")
    lines = [line.split() for line in mesh.read_text().splitlines()]
    corners = [[*map(float, numbers)] for key, *numbers in lines if key == "v"]
    faces = [[corners[int(at.split("/")[0]) - 1] for at in n] for key, *n in lines if key == "f"]
    thickness = 2 * max(y for _, y, _ in corners)
    assert sum(dot(a, cross(b, c)) for a, b, c in faces) / 6 == pytest.approx(3 * thickness)


@pytest.mark.parametrize(
    ("target", "flags"), [("images", ()), ("shop", ()), ("cut", ("--cricut",))]
)
def test_other_exports_take_every_kind(target, flags, tmp_path):
    path = scenario(tmp_path, EVERY_KIND)
    told = kitgen("export", target, path, "-o", tmp_path, *flags).output
    assert all(name in told for name in ("1 mat", "1 sheet", "2 tiles", "2 dice", "6 stickers"))


def test_the_preview_fills_its_own_paper(tmp_path):
    reader = partial(read, scenario(tmp_path, EVERY_KIND))
    preview = Preview(reader, [], PlayOptions(), PrintOptions(paper=PAPERS["a3"]))
    views = [preview.view(PlayOptions(), tab, 0) for tab in ("pieces", "sheets")]
    assert all(view["shown"]["items"] and not view["problems"] for view in views)
    assert "142.1" in json.dumps(views[0])  # Half of A3's width, inside the margins.
