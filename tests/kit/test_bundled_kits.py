"""The five kits, read back from their files."""

from collections import defaultdict
from functools import cache
from io import BytesIO
from itertools import combinations

import pytest
from PIL import ImageStat
from pypdf import PdfReader, PdfWriter

import kitgen
from kitgen import bundled, markup
from kitgen.drawing.geometry import Box
from kitgen.kit.find_scenario import read
from kitgen.rules.edition import make_edition
from kitgen.units import INCH, POINT
from tests.documents.both_engines import assert_same_pages, using
from tests.documents.helpers import assert_within_margins, letters, type_sizes
from tests.readback import SAME, difference, pdf_images, pdf_text, pdf_words, svg_image
from tests.running import manifest_of

MARGIN, CLOSE = 6.35, 0.01
LETTER = 215.9, 279.4
each_kit = pytest.mark.parametrize("name", bundled.scenarios())
each_paper = pytest.mark.parametrize("paper", ["a4", "letter"])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(name, paper):
        folder = tmp_path_factory.mktemp(paper)
        only_pdf = {} if paper == "a4" else {"formats": ["pdf"]}
        return kitgen.build(name, folder, paper=paper, **only_pdf)

    return build


def box_of(entry):
    return Box(entry["x"], entry["y"], entry["width"], entry["height"])


def overlap(a, b):
    return min(min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y))


@each_kit
@each_paper
def test_pieces_keep_apart_and_backs_land_on_fronts(built, name, paper):
    kit = built(name, paper)
    manifest, pdf = manifest_of(kit.folder), PdfReader(kit.folder / "kit.pdf")
    assert len(pdf.pages) == manifest["pages"] == 2 * sum(kit.sheets.values())
    width, height = {"a4": (210, 297), "letter": LETTER}[paper]
    for page in pdf.pages:
        assert [float(side) * POINT for side in page.mediabox[2:]] == pytest.approx(
            [width, height], abs=0.1
        )
    frame = Box(0, 0, width, height).inset(MARGIN - CLOSE)
    by_page, fronts = defaultdict(list), {}
    for entry in manifest["pieces"]:
        box = box_of(entry)
        assert frame.x <= box.x < box.right <= frame.right
        assert frame.y <= box.y < box.bottom <= frame.bottom
        by_page[entry["page"]].append(box)
        front = fronts.setdefault(entry["piece"], entry)
        assert front["page"] % 2 == 1
        if entry["side"] == "back":
            assert entry["page"] == front["page"] + 1
            assert box._replace(x=width - box.right) == pytest.approx(box_of(front), abs=CLOSE)
    for boxes in by_page.values():
        assert all(overlap(a, b) < CLOSE for a, b in combinations(boxes, 2))


@each_kit
def test_every_piece_is_where_the_manifest_says(built, name):
    folder, dpi = built(name, "a4").folder, 40
    pages = pdf_images(folder / "kit.pdf", dpi)
    for entry in manifest_of(folder)["pieces"]:
        box = box_of(entry).inset(1)
        edges = [round(mm / INCH * dpi) for mm in (box.x, box.y, box.right, box.bottom)]
        assert ImageStat.Stat(pages[entry["page"] - 1].crop(edges).convert("L")).mean[0] < 254


@each_kit
def test_svg_sheets_look_like_the_pdf(built, name):
    folder = built(name, "a4").folder
    last = sorted(folder.glob("svg/*.svg"))[-1]
    reader = PdfReader(folder / "kit.pdf")
    page = pdf_images(some_pages(reader, [int(last.stem.removeprefix("page-")) - 1]), 200)[0]
    assert difference(page, svg_image(last.read_text("utf-8"), 200)) < SAME


def some_pages(reader, indexes):
    writer = PdfWriter()
    for index in indexes:
        writer.add_page(reader.pages[index])
    writer.write(file := BytesIO())
    return file.getvalue()


@each_kit
def test_the_pdf_is_ready_for_a_printer_and_a_reader(built, name):
    pdf = PdfReader(built(name, "a4").folder / "kit.pdf")
    preferences = pdf.trailer["/Root"]["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == (
        "/None",
        "/DuplexFlipLongEdge",
    )
    assert len(pdf.outline) > 5
    fonts = [font for page in pdf.pages for font in page["/Resources"].get("/Font", {}).values()]
    assert fonts
    for font in (each.get_object() for each in fonts):
        described = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
        assert any(key.startswith("/FontFile") for key in described["/FontDescriptor"])


@pytest.mark.pango
@each_kit
def test_the_booklet_has_every_ruling_and_no_id(built, name):
    kit = built(name, "a4")
    assert kit.warnings == ()
    text = pdf_text(kit.folder / "kit.pdf")
    for ruling in read(name).scenario.rulings:
        assert " ".join(markup.plain(ruling.question).split()[:3]) in text
    assert not {"_", "{", "}", "*"} & set(text)
    assert "game-icons.net" in text
    assert "unofficial" in text


@pytest.mark.pango
@each_kit
def test_each_booklet_is_short_full_and_readable(built, name):
    kit = built(name, "letter")  # It is the shorter paper, so what fits it fits A4.
    assert kit.warnings == ()
    reader = PdfReader(kit.folder / "kit.pdf")
    before_sheets = range(min(entry["page"] for entry in manifest_of(kit.folder)["pieces"]) - 1)
    front = [page for page in before_sheets if pdf_text(kit.folder / "kit.pdf", page)]
    starts = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline[:3]}
    assert (starts["The odds"], starts["Quick reference"]) == (1, 2)
    assert front in ([0, 1, 2], [0, 1, 2, 3])
    pdf = some_pages(reader, front)
    assert "(continued)" not in pdf_text(pdf)
    assert_within_margins(pdf, LETTER)
    flowing, labels = type_sizes(pdf)
    assert 7.99 <= min(flowing) < 9
    assert min(labels) >= 5.99
    for page in front:
        for font in reader.pages[page]["/Resources"]["/Font"].values():
            descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            assert "/FontFile2" in descriptor and "kit-" in font["/BaseFont"]
    for page in front[2:]:
        assert max(word.box.bottom for word in pdf_words(pdf, page)) > 0.75 * LETTER[1]
    scenario, printed = make_edition(read(name).scenario).scenario, letters(pdf_text(pdf))
    wanted = [scenario.story, *(rule.text for rule in scenario.rules)]
    wanted += (ruling.answer for ruling in scenario.rulings)
    assert [each for each in wanted if letters(markup.plain(each)) not in printed] == []
    assert "game-icons.net" in pdf_text(pdf, 0)


@pytest.mark.pango
@pytest.mark.plutoprint
@each_kit
def test_without_pango_the_pages_are_the_same(built, name, tmp_path):
    usual = built(name, "letter")
    with using("plutoprint"):
        other = kitgen.build(name, tmp_path, paper="letter", formats=["pdf"])
    assert other.warnings == ()
    assert_same_pages(usual.folder / "kit.pdf", other.folder / "kit.pdf")


@pytest.mark.pango
def test_the_covers_diagram_is_in_its_box_and_can_be_searched(built):
    words = pdf_words(built("toyman", "a4").folder / "kit.pdf")
    story, caption = (next(w.box.y for w in words if w.text == each) for each in ("done.", "rank"))
    (fountain,) = (word for word in words if word.text == "Fountain")
    assert story < fountain.box.y < caption
