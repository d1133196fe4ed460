"""--draft prints despite errors, and marks what is at fault."""

import pytest

from kitgen.drawing.geometry import Box
from tests.readback import pdf_images, pdf_text, pdf_words
from tests.running import files_in, kitgen, manifest_of

LONG = "Every guard on the wall moves three spaces towards the gate. " * 60
DECK = """\
format: 1
title: Trial
decks:
  loot:
    cards:
      - {title: Gem, text: It shines., count: 2}
      - {title: Coin, %s}
      - {title: Rope, text: It holds.}
counters:
  guard: {icon: guards, shape: round}
"""

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draft(tmp_path, name, text, *options):
    """Gives the kit's folder, and what was said. Without --draft it must be refused."""
    (tmp_path / name).write_text(text, "utf-8")
    command = "cards" if name.endswith(".csv") else "build"
    kitgen(command, name, *options, status=1)
    said = kitgen(command, name, "--draft", *options).stderr
    assert "error [" not in said
    return tmp_path / "output" / name.partition(".")[0], said


def marked(folder):
    """The sides on which the word DRAFT lies."""
    pdf, found = folder / "kit.pdf", set()
    for side in manifest_of(folder)["pieces"]:
        box = Box(*(side[key] for key in ("x", "y", "width", "height")))
        for word in pdf_words(pdf, side["page"] - 1):
            x, y = word.box.centre
            if "DRAFT" in word.text and box.x < x < box.right and box.y < y < box.bottom:
                found.add(f"{side['component']}.{side['id']} {side['side']}")
    return found


def test_one_long_card_is_marked_and_the_rest_print(tmp_path):
    rows = f"Name,Text,Count\nOwl,Fly.,2\nSiege,{LONG},1\nBat,Flap.,1\n"
    folder, said = draft(tmp_path, "list.csv", rows)
    assert "list.csv:3" in said
    assert "warning [overflow]" in said
    assert len(manifest_of(folder)["pieces"]) == 4
    assert marked(folder) == {"cards.siege front"}


def test_a_bad_cell_marks_its_own_card(tmp_path):
    folder, said = draft(tmp_path, "list.csv", "Name,Count\nOwl,2\nBat,lots\nCat,1\n")
    assert "lots" in said
    assert marked(folder) == {"cards.bat front"}


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (f"text: {LONG}", "overflow"),
        ("icon: no-such-icon", "unknown-name"),
        ("picture: absent.png", "missing-file"),
        ("colour: bleu", "unknown-name"),
        ("txet: It rings.", "unknown-key"),
        ("text: \U000f1234", "missing-glyph"),
        ("do: [draw: nothing]", "unknown-name"),
        ("do: [draw: loot]", "loop"),
    ],
    ids=lambda value: value[:12],
)
def test_each_kind_of_fault_marks_its_card_alone(tmp_path, fault, code):
    folder, said = draft(tmp_path, "game.yaml", DECK % fault, "--only", "loot,guard")
    assert f"warning [{code}]" in said
    assert marked(folder) == {"loot.coin front"}
    assert f"DRAFT: {code}" in pdf_text(folder / "kit.pdf")


def test_a_fault_in_a_layout_marks_only_the_cards_that_meet_it(tmp_path):
    layout = "layouts: {card: {boxes: {all: {text: '{{ title }}: {{ text }}'}}}}\n"
    folder, _ = draft(tmp_path, "game.yaml", DECK % f"text: {LONG}" + layout, "--only", "loot")
    assert marked(folder) == {"loot.coin front"}


def test_what_cannot_be_drawn_has_a_stand_in(tmp_path):
    scenario = DECK.replace("shape: round", "size: 1mm") % "text: It rings."
    folder, _ = draft(tmp_path, "game.yaml", scenario)
    assert marked(folder) == {"guard.guard front"}
    assert "Guard could not be drawn." in pdf_text(folder / "kit.pdf")


def test_a_piece_that_is_too_large_is_spread_over_sheets(tmp_path):
    folder, said = draft(tmp_path, "list.csv", "Name\nOwl\n", "--size", "210x297mm")
    assert "warning [too-big]" in said
    assert all(side["parts"] > 1 for side in manifest_of(folder)["pieces"])


@pytest.mark.pango
@pytest.mark.parametrize(
    "play",
    [
        "rounds: 9\nround: [{phase: Search, do: [draw: loot]}]",
        "round: [{phase: Search, do: [draw: loot, roll: nothing]}]",
    ],
    ids=["runs-out", "unknown-name"],
)
def test_a_fault_in_the_rules_is_told_on_every_page(tmp_path, play):
    folder, _ = draft(tmp_path, "game.yaml", DECK % "text: It rings." + play)
    pages = (pdf_text(folder / "kit.pdf", page) for page in range(manifest_of(folder)["pages"]))
    printed = list(filter(None, pages))
    assert "Search" in " ".join(printed)
    assert all("DRAFT" in page for page in printed)


@pytest.mark.parametrize("ink", ["grey", "low"])
def test_the_mark_shows_without_colour(tmp_path, ink):
    folder, _ = draft(tmp_path, "list.csv", "Name,Count\nBat,lots\n", "--ink", ink)
    (side,) = manifest_of(folder)["pieces"]
    page, scale = pdf_images(folder / "kit.pdf")[0].convert("L"), 100 / 25.4
    top = round((side["y"] + side["height"] / 2) * scale)
    edge = [page.getpixel((round((side["x"] + 0.8) * scale), y)) for y in range(top, top + 40)]
    assert max(edge) - min(edge) > 120


def test_a_draft_with_no_errors_is_the_finished_kit(tmp_path):
    (tmp_path / "game.yaml").write_text(DECK % "text: It rings.")
    kitgen("build", "game.yaml", "-o", "plain")
    kitgen("build", "game.yaml", "--draft", "-o", "draft")
    assert files_in(tmp_path / "plain") == files_in(tmp_path / "draft")


def test_limits_hold_in_a_draft(tmp_path):
    (tmp_path / "game.yaml").write_text(DECK % "count: 30000")
    assert "[too-big]" in kitgen("build", "game.yaml", "--draft", status=1).stderr
