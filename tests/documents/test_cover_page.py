"""A cover of the scenario's own, and front pages that are left out."""

import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.documents.both_engines import ENGINES, using
from tests.documents.helpers import HEAD, VAULT
from tests.readback import pdf_images, pdf_text, pixel
from tests.running import kitgen, manifest_of

MANUAL = (Path(__file__).parents[2] / "docs" / "reference-pages.md").read_text("utf-8")
PICTURE, POSTER = re.findall(r"```yaml\n(cover:.*?)```", MANUAL, re.DOTALL)
DECK = "decks: {deck: {cards: [Attic, Cellar]}}\n"
SEA = "#005ac8"

pytestmark = [pytest.mark.plutoprint, pytest.mark.usefixtures("quick_engine")]


def scenario(folder, text):
    Image.new("RGB", (1400, 1800), SEA).save(folder / "harbour.jpg")
    (folder / "vault.yaml").write_text(HEAD + text, encoding="utf-8")
    return folder / "vault.yaml"


def build(folder, text, *options):
    result = kitgen("build", scenario(folder, text), "-o", folder, "--format", "pdf", *options)
    assert "warning" not in result.output
    return folder / "vault" / "kit.pdf"


def bookmarks(pdf):
    return [mark.title for mark in PdfReader(pdf).outline]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_picture_gets_a_page_before_the_usual_cover(tmp_path, engine):
    with using(engine):
        pdf = build(tmp_path, VAULT + PICTURE, "--paper", "letter")
    page = pdf_images(pdf, 20)[0]
    for point in (14, 14), (202, 190):
        assert pixel(page, point, 20) == SEA
    assert "Vault Job" in pdf_text(pdf, 0) and "2 players" in pdf_text(pdf, 0)
    assert "Pages 1–4 These pages" in pdf_text(pdf, 1)
    assert bookmarks(pdf)[:4] == ["Vault Job", "In this kit", "Quick reference", "The odds"]
    assert min(entry["page"] for entry in manifest_of(pdf.parent)["pieces"]) == 5


def test_a_layout_draws_the_whole_page_in_the_kits_ink(tmp_path):
    pdf = build(tmp_path, DECK + POSTER, "--ink", "grey")
    red, green, blue = bytes.fromhex(pixel(pdf_images(pdf, 20)[0], (105, 280), 20)[1:])
    assert red == green == blue < 200
    assert "Vault Job" in pdf_text(pdf, 0)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("cover: harbor.jpg", "harbor.jpg"),
        ("cover: {layout: postre}", "postre"),
        ("front_pages: [covers]", "covers"),
    ],
)
def test_check_tells_of_a_fault_at_its_line(tmp_path, keys, told):
    output = kitgen("check", scenario(tmp_path, DECK + keys), status=1).output
    assert "vault.yaml:4" in output and told in output


@pytest.mark.parametrize(
    ("wanted", "marks"),
    [
        ("cover", ["Vault Job"]),
        ("reference, odds", ["Quick reference", "The odds"]),
        ("odds, cover", ["Vault Job", "The odds"]),
        ("", []),
    ],
)
def test_only_the_front_pages_that_are_listed_are_printed(tmp_path, wanted, marks):
    pdf = build(tmp_path, f"{VAULT}front_pages: [{wanted}]")
    assert [m for m in bookmarks(pdf) if m in ("Vault Job", "Quick reference", "The odds")] == marks
    assert min(entry["page"] for entry in manifest_of(pdf.parent)["pieces"]) == (3 if marks else 1)
    assert not (pdf.parent / "reference.html").exists()


@pytest.mark.parametrize(
    ("cards", "has_reference"),
    [
        ("Attic, Cellar", False),
        (", ".join(f"{{title: Room {n}, text: Dusty.}}" for n in range(25)), False),
        ("Attic, {title: Cellar, aside: true}", True),
        ("Attic, {title: Cellar, text: Lose a turn.}", True),
    ],
    ids=["few", "many", "aside", "explained"],
)
def test_a_bare_deck_gets_no_reference(tmp_path, cards, has_reference):
    pdf = build(tmp_path, f"decks: {{deck: {{cards: [{cards}]}}}}")
    assert ("Quick reference" in bookmarks(pdf)) == has_reference
