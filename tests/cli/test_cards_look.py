"""A spreadsheet's --theme and --layout."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from kitgen import bundled
from kitgen.pieces.catalogue import draw_pieces
from kitgen.rules.edition import make_edition
from kitgen.scenario.card_list_loader import read_cards
from tests.readback import pdf_images
from tests.running import kitgen

TEAL = (0, 102, 102)


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("lists", "looks"):
        Path(folder).mkdir()
    Path("lists/deck.csv").write_text("Name,Effect\nOwl,Hoots.\n")
    Path("lists/look.yaml").write_text("base: circuit")  # Not the one that is asked for.
    Path("looks/look.yaml").write_text('colours: {primary: "#006666"}\nheading: Mine.ttf\n')
    shutil.copy(bundled.FONTS / "LilitaOne-Regular.ttf", "looks/Mine.ttf")


def printed(*options):
    kitgen("cards", "lists/deck.csv", *options)
    return Path("output/deck/kit.pdf").read_bytes()


def colours(image):
    return {colour for _, colour in image.convert("RGB").getcolors(10**6)}


def test_a_built_in_theme():
    assert b"Marcellus" in printed("--theme", "parchment")
    assert b"Marcellus" not in printed()


def test_a_theme_file_with_a_font_beside_it():
    pdf = printed("--theme", "looks/look.yaml")
    assert b"Lilita" in pdf
    assert TEAL in colours(pdf_images(pdf)[0])


def test_an_export_takes_a_theme():
    kitgen("export", "images", "lists/deck.csv", "--theme", "looks/look.yaml")
    with Image.open(min(Path("output").rglob("*.png"))) as image:
        assert TEAL in colours(image)


@pytest.mark.parametrize(
    ("theme", "watched"),
    [("looks/look.yaml", ["looks/look.yaml", "looks/Mine.ttf"]), ("later.yaml", ["later.yaml"])],
)
def test_the_preview_can_watch_a_themes_files(theme, watched):
    scenario = read_cards(Path("lists/deck.csv"), theme=theme).scenario
    draw_pieces(make_edition(scenario))
    assert {Path(name).resolve() for name in watched} <= scenario.folders.sought


@pytest.mark.parametrize(
    ("options", "written", "cure"),
    [
        (["--theme", "parchmint"], "", "Did you mean 'parchment'?"),
        (["--theme", "looks/lok.yaml"], "", "Did you mean 'look.yaml'?"),
        (["--theme", "looks/own.yaml"], "body: ../Mine.ttf", "--assets"),
        (["--layout", "own"], "", "Or name a .yaml file."),
        (["--layout", "looks/own.yaml"], 'boxes: {a: {text: "{{ Titel }}"}}', "Write title for"),
        (
            ["--layout", "looks/own.yaml"],
            "boxes: {a: {text: A, font: Arial}}",
            "under the theme's 'fonts'",
        ),
        (["--size", "5x7"], "", "write 5x7in"),
    ],
)
def test_each_likely_mistake_has_its_cure(options, written, cure):
    Path("looks/own.yaml").write_text(written)
    assert cure in kitgen("cards", "lists/deck.csv", *options, status=1).output


def test_a_font_that_is_not_there_is_named():
    Path("looks/look.yaml").write_text("body: Walrus Gothic\nheading: Mien.ttf\n")
    said = kitgen("cards", "lists/deck.csv", "--theme", "looks/look.yaml", status=1).stderr
    assert "No font called 'Walrus Gothic' is installed" in said
    assert "There is no file 'Mien.ttf'" in said
