import json
import zlib
from math import dist

import pytest
from PIL import Image, ImageStat
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText, Link
from pypdf.constants import UserAccessPermissions
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    StreamObject,
    TextStringObject,
)

from kitgen.drawing.geometry import Box
from tests.readback import SAME, difference, pdf_images, pdf_words, svg_image
from tests.reprint.printed import DPI, Printed
from tests.reprint.sources import BACK, CARD, Sheets, cells, colour
from tests.running import files_in, kitgen, without_limits


@pytest.fixture
def source(tmp_path):
    return Sheets().cards(range(9)).save(tmp_path / "game.pdf")


def objects_of(path):
    reader = PdfReader(path, strict=True)
    return [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]


def refusal(path, *options):
    said = kitgen("cards", path, "-o", path.parent / "out", *options, status=1).output
    assert not (path.parent / "out").exists()
    return " ".join(said.split())


def test_made_bleed_is_a_cards_own_colour_and_never_its_neighbours(source):
    printed = Printed(source, "--gap", "6")
    for number, entry in enumerate(printed.entries):
        assert max(dist(rgb, colour(number)) for rgb in printed.rim(entry)) < 12


@pytest.mark.parametrize("stripes", [2, 20])
def test_made_bleed_follows_the_colours_along_an_edge(stripes, tmp_path):
    sheets = Sheets()
    for box in cells():
        sheets.card(0, box)
        for n in range(stripes):
            sheets.card(
                n + 1, Box(box.x, box.y + 88 * n / stripes, 63 - 1e-3, 88 / stripes), words=False
            )
    printed = Printed(sheets.cards([], marks=True).save(tmp_path / "a.pdf"), "--gap", "6")
    face = printed.face(printed.entries[4], bleed=2)
    for n in range(stripes):
        y = (2 + 88 * (n + 0.5) / stripes) / 92 * face.height
        assert all(dist(face.getpixel((x, y)), colour(n + 1)) < 12 for x in (1, face.width - 2))


def test_a_sources_own_bleed_is_kept(tmp_path):
    sheets, boxes = Sheets(), cells((2, 2), gutter=6)
    for box in boxes:
        sheets.card(BACK, box.inset(-3), words=False)
    printed = Printed(
        sheets.cards(range(4), boxes, marks=True, marks_at=3).save(tmp_path / "a.pdf"), "--gap", "7"
    )
    face = printed.face(printed.entries[0], bleed=2)
    assert dist(face.getpixel((1, face.height // 2)), colour(BACK)) < 5
    assert dist(face.getpixel((12, face.height // 2)), colour(0)) < 5


def test_vector_stays_vector_with_its_text_and_each_page_once(source):
    printed = Printed(source, "--paper", "letter")
    streams = [each for each in objects_of(printed.pdf) if isinstance(each, StreamObject)]
    assert not any(each.get("/Subtype") == "/Image" for each in streams)
    assert sum(b"(Card4)" in each.get_data() for each in streams) == 1
    for number, entry in enumerate(printed.entries):
        box = Box(entry["x"], entry["y"], entry["width"], entry["height"])
        words = pdf_words(printed.pdf, entry["page"] - 1)
        assert any(f"Card{number}" in word.text and box.meets(word.box) for word in words)


def test_pages_that_are_the_same_are_stored_once(tmp_path):
    source = Sheets().cards(range(9)).cards(range(9)).save(tmp_path / "twice.pdf")
    printed = Printed(source, "--pairs", "none")
    streams = [each for each in objects_of(printed.pdf) if isinstance(each, StreamObject)]
    assert sum(b"(Card4)" in each.get_data() for each in streams) == 1
    assert printed.numbers(among=range(9)) == 2 * [*range(9)]


def test_a_card_is_printed_as_its_source_shows_it(source):
    printed, box = Printed(source), cells()[4]
    edges = [round(n / 25.4 * DPI) for n in (box.x, box.y, box.right, box.bottom)]
    original, copy = pdf_images(source, DPI)[0].crop(edges), printed.face(printed.entries[4])
    inside = 4, 4, 240, 340
    assert difference(original.crop(inside), copy.crop(inside)) < SAME


def test_size_scales_the_cards(source):
    printed = Printed(source, "--size", "mini-us", "--gap", "4")
    assert printed.sizes == {(41, 63)}
    assert all(map(printed.title_is_on_top, printed.entries))
    assert max(dist(rgb, colour(4)) for rgb in printed.rim(printed.entries[4])) < 25


def test_svg_shows_what_the_pdf_does(tmp_path):
    source = (
        Sheets((140, 110)).cards([1, 2], cells((2, 1), page=(140, 110))).save(tmp_path / "a.pdf")
    )
    printed = Printed(source, "--format", "pdf,svg", "--paper", "a6")
    svg = svg_image((printed.folder / "svg" / "page-01.svg").read_text(), 200)
    assert difference(svg, pdf_images(printed.pdf, 200)[0]) < 2 * SAME


def test_grey_and_low_ink(source):
    tones = []
    for ink in "grey", "low":
        printed = Printed(source, "--ink", ink)
        assert printed.pages[0].convert("HSV").getextrema()[1][1] < 10
        assert "Card4" in {word.text for word in pdf_words(printed.pdf)}
        tones.append(ImageStat.Stat(printed.face(printed.entries[4])).mean[0])
    assert 60 < tones[0] < tones[1] - 30 < 220
    assert "fades the words" in printed.said


def test_only_boxes_and_the_same_bytes_each_time(source):
    first = files_in(Printed(source, "--boxes").folder)
    assert first == files_in(Printed(source, "--boxes").folder)
    assert "box" in {each["kind"] for each in json.loads(first["manifest.json"])["pieces"]}
    said = kitgen("cards", source, "-o", source.parent / "one", "--only", "cards.p1_5").output
    assert "1 card" in said


@pytest.mark.parametrize(
    "target", ["tts", "gamecrafter", "makeplayingcards", "shop", "cut", "images"]
)
def test_every_export_takes_a_pdf(target, tmp_path):
    source = (
        Sheets()
        .cards([1, 2], cells(size=(63.5, 88.9)))
        .cards([BACK], cells(size=(63.5, 88.9)))
        .save(tmp_path / "a.pdf")
    )
    with without_limits():
        said = kitgen("export", target, source, "-o", tmp_path, "--pairs", "last").output
    assert "Made      2 cards" in said
    files = [path for path in (tmp_path / "a" / target).rglob("*") if path.is_file()]
    images = [Image.open(path) for path in files if path.suffix in (".png", ".jpg")]
    images += [page for path in files if path.suffix == ".pdf" for page in pdf_images(path, 30)]
    seen = {rgb for image in images for n, rgb in image.convert("RGB").getcolors(10**5) if n > 500}
    assert all(any(dist(rgb, colour(number)) < 6 for rgb in seen) for number in (1, 2, BACK))


def test_no_script_link_or_attachment_is_carried_over(source):
    writer = PdfWriter(source)
    writer.add_attachment("SECRET.txt", b"SECRET")
    writer.add_annotation(0, Link(rect=(50, 50, 200, 200), url="https://example.org/SECRET"))
    script = DictionaryObject({NameObject("/S"): NameObject("/JavaScript")})
    script[NameObject("/JS")] = TextStringObject("SECRET()")
    page, hook = writer.pages[0], DictionaryObject({NameObject("/O"): script})
    writer.root_object[NameObject("/OpenAction")] = script
    page[NameObject("/AA")] = hook
    font = page["/Resources"]["/Font"]["/F1"]
    font[NameObject("/AA")], font[NameObject("/Back")] = hook, page.indirect_reference
    font[NameObject("/Odd")] = script
    writer.write(source)
    for each in objects_of(Printed(source).pdf):
        data = each.get_data() if isinstance(each, StreamObject) else b""
        assert "SECRET" not in f"{each}{data}"
        assert not any(word in str(each) for word in ("/JavaScript", "/Annots", "/EmbeddedFile"))


def test_a_hidden_layer_stays_hidden(source):
    writer = PdfWriter(source)
    layer = writer._add_object(DictionaryObject({NameObject("/Type"): NameObject("/OCG")}))
    layers = ArrayObject([layer])
    writer.root_object[NameObject("/OCProperties")] = DictionaryObject({
        NameObject("/OCGs"): layers,
        NameObject("/D"): DictionaryObject({NameObject("/OFF"): layers}),
    })  # fmt: skip
    page = writer.pages[0]
    page["/Resources"][NameObject("/Properties")] = DictionaryObject({NameObject("/L"): layer})
    content = page.get_contents()
    content.set_data(content.get_data() + b" /OC /L BDC 0 g 0 0 999 999 re f EMC")
    page.replace_contents(content)
    writer.write(source)
    assert Printed(source).numbers(among=range(9)) == list(range(9))


def test_a_comment_that_would_show_is_told(source):
    writer = PdfWriter(source)
    writer.add_annotation(0, FreeText(text="Errata", rect=(50, 50, 200, 100)))
    writer.write(source)
    assert "form fields on page 1 are not printed" in Printed(source).said


def test_a_locked_file_is_refused_unless_it_may_be_printed(source):
    def locked(password, permissions):
        writer = PdfWriter(source)
        writer.encrypt(password, "owner", permissions_flag=UserAccessPermissions(permissions))
        writer.write(path := source.with_name("locked.pdf"))
        return path

    assert "locked with a password" in refusal(locked("secret", 4))
    assert "locked against printing" in refusal(locked("", 0))
    assert Printed(locked("", 4)).sizes == {CARD}


@pytest.mark.parametrize("harm", ["cut short", "empty", "a web page", "a broken stream"])
def test_a_damaged_file_is_refused(harm, source):
    data = source.read_bytes()
    if harm == "a broken stream":
        writer = PdfWriter(source)
        stream = writer.pages[0]["/Contents"]
        packed = zlib.compress(stream.get_data())
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        stream._data = packed[:-30] + bytes(20) + packed[-10:]
        writer.write(source)
    else:
        source.write_bytes({"cut short": data[:-300], "empty": b""}.get(harm, b"<html>Sign in"))
    said = refusal(source)
    assert "damaged or incomplete" in said or "not a PDF" in said


@pytest.mark.parametrize("excess", ["pages", "paper", "bytes", "memory"])
def test_a_huge_file_is_refused(excess, source):
    writer = PdfWriter()
    for _ in range(501 if excess == "pages" else 1):
        page = writer.add_blank_page(14_000 if excess == "paper" else 595, 842)
    if excess == "memory":
        stream, packer = StreamObject(), zlib.compressobj(1)
        stream[NameObject("/Filter")] = ArrayObject([NameObject("/FlateDecode")] * 2)
        block = packer.compress(bytes(10**7)) + packer.flush(zlib.Z_FULL_FLUSH)
        stream._data = zlib.compress(block + block[2:] * 200)
        page[NameObject("/Contents")] = writer._add_object(stream)
    writer.write(source)
    if excess == "bytes":
        with source.open("r+b") as file:
            file.truncate(200_000_001)
    assert "too-big" in refusal(source)
