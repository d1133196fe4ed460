"""`export shop --cmyk`. pypdf reads its structure, and Ghostscript separates its inks."""

import os
import re
import shutil
import subprocess
from datetime import datetime
from io import BytesIO
from xml.etree import ElementTree

import numpy
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageCms
from pypdf import PdfReader
from pypdf.generic import ContentStream, IndirectObject, StreamObject

from kitgen.drawing import shapes
from kitgen.drawing.bitmaps import WHOLE, Bitmap
from kitgen.drawing.geometry import Box
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.page import Page
from kitgen.drawing.picture_files import InMemoryPicture, PictureFile
from kitgen.writers.pdf import pdf_bytes
from kitgen.writers.pdfx.press import PROFILE_BYTES, Press
from tests.exports.export_helpers import exported, run
from tests.exports.sample_profile import press_profile
from tests.readback import pdf_text
from tests.reprint.sources import Sheets

needs_ghostscript = pytest.mark.skipif(
    not (shutil.which("gs") or os.environ.get("CI")), reason="Ghostscript is not installed"
)

# Each sample is 10 mm square, on a yellow card. Its place is its column and row.
SAMPLES = {
    "small": 'text: "HH", size: 12, colour: "#1c1b22"',
    "large": 'text: "H", size: 24, colour: "#000000"',
    "grey": 'text: "H", size: 24, colour: "#808080"',
    "spaced": 'text: "H", size: 12, colour: "#cc0000", tracking: 10%',
    "area": 'fill: "#000000"',
    "white": 'fill: "#ffffff"',
    "faded": 'fill: "#00ffff", opacity: 0.5',
    "photo": "picture: photo.jpg",
    "clear": "picture: clear.png",
    "mono": "picture: mono.png",
    "art": "picture: art.svg",
}
PLACES = {name: (5 + 14 * (n % 4), 5 + 14 * (n // 4)) for n, name in enumerate(SAMPLES)}
KIT = """format: 1
title: Fish & <Chips>
counters: {coin: {shape: round}}
decks: {deck: {layout: samples, back: {}, cards: [{title: One}]}}
layouts:
  samples:
    boxes:
      ground: {fill: "#ffff00"}
""" + "".join(
    f"      {name}: {{left: {x}mm, top: {y}mm, width: 10mm, height: 10mm, {SAMPLES[name]}}}\n"
    for name, (x, y) in PLACES.items()
)
ART = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<linearGradient id="g"><stop stop-color="#0ff"/>
<stop offset="1" stop-color="#f0f"/></linearGradient>
<radialGradient id="r"><stop stop-color="red"/><stop offset="1" stop-opacity="0"/></radialGradient>
<rect width="10" height="4" fill="url(#g)"/>
<circle cx="2" cy="6" r="1" fill="url(#r)" stroke="url(#g)" stroke-width="0.3"/>
<path d="M0 9H10" stroke="#000" stroke-width="0.6"/></svg>"""


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    (path := tmp_path_factory.mktemp("press") / "press.icc").write_bytes(press_profile())
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory, profile):
    home = tmp_path_factory.mktemp("kit")
    noise = numpy.random.default_rng(1).integers(0, 12, (160, 160, 3), numpy.uint8)
    Image.fromarray(noise + numpy.array([0, 240, 240], numpy.uint8)).save(home / "photo.jpg")
    Image.new("RGBA", (120, 120), (255, 0, 255, 128)).save(home / "clear.png")
    Image.new("L", (120, 120), 128).save(home / "mono.png")
    (home / "art.svg").write_text(ART)
    (home / "game.yaml").write_text(KIT)
    return exported("shop", home / "game.yaml", "--cmyk", profile)[0]


@pytest.fixture(scope="module")
def reprint(tmp_path_factory, profile):
    sheets, box = Sheets(), Box(20, 20, 63.5, 88.9)
    sheets.canvas.setFillColor("#ffff00")
    sheets.canvas.rect(*sheets.points(box), stroke=0, fill=1)
    sheets.text("HHHH", box)
    sheets.text("HHHH", box._replace(y=50))
    sheets.canvas.setFillColor("#00ffff")  # It hides the second word.
    sheets.canvas.rect(*sheets.points(Box(20, 55, 63.5, 20)), stroke=0, fill=1)
    sheets.canvas.showPage()
    source = sheets.save(tmp_path_factory.mktemp("pdf") / "cards.pdf")
    folder, said = exported("shop", source, "--cmyk", profile, "--grid", "1x1")
    assert "now pictures at 300 dpi" in said
    return folder


def objects_of(reader):
    found = (IndirectObject(n, 0, reader).get_object() for n in range(1, reader.trailer["/Size"]))
    return list(found)


def plates(pdf, profile):
    """The first page's four inks in per cent, trimmed, at 20 pixels to a millimetre."""
    file = pdf.with_name("plates.tif")
    options = "-q", "-sDEVICE=tiff32nc", "-r508", "-dLastPage=1", "-dUseTrimBox"
    # With one profile for both, Ghostscript leaves the amounts of ink as they are.
    profiles = f"-sDefaultCMYKProfile={profile}", f"-sOutputICCProfile={profile}"
    subprocess.run(["gs", *options, *profiles, "-o", file, pdf], check=True)
    with Image.open(file) as image:
        return numpy.asarray(image) / 2.55


@pytest.mark.parametrize("name", ["shop.pdf", "dielines.pdf"])
def test_it_declares_all_that_pdf_x_4_demands(folder, profile, name):
    reader = PdfReader(folder / name, strict=True)
    root, info = reader.root_object, reader.metadata
    assert reader.pdf_header == "%PDF-1.6" and len(reader.trailer["/ID"]) == 2
    [intent] = (each.get_object() for each in root["/OutputIntents"])
    assert (intent["/S"], intent["/Info"]) == ("/GTS_PDFX", "Test press")
    assert intent["/OutputConditionIdentifier"] and intent["/DestOutputProfile"]["/N"] == 4
    assert intent["/DestOutputProfile"].get_data() == profile.read_bytes()
    assert not {"/ViewArea", "/ViewClip", "/PrintArea", "/PrintClip"} & {
        *root["/ViewerPreferences"]
    }
    for each in objects_of(reader):
        assert not {"/A", "/AA", "/OpenAction", "/Annots", "/TR", "/OCProperties"} & {*each}
    for page in reader.pages:
        assert "/ArtBox" not in page and page["/BleedBox"] == page["/MediaBox"]
        assert list(page["/TrimBox"][:2]) == [9, 9]

    tree = ElementTree.fromstring(root["/Metadata"].get_data())
    xmp = {each.tag.split("}")[1]: "".join(each.itertext()) for each in tree.iter()}
    assert tree.findtext(".//{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion") == "PDF/X-4"
    assert xmp["title"] == info.title == "Fish & <Chips>"
    assert (xmp["Trapped"], info["/Trapped"]) == ("False", "/False")
    for key in "CreateDate", "ModifyDate", "MetadataDate":
        assert datetime.fromisoformat(xmp[key]) == info.creation_date == info.modification_date
    assert all(xmp[key] for key in ("DocumentID", "VersionID", "RenditionClass"))


def test_no_screen_colour_is_left(folder, reprint):
    spaces, operators = set(), set()
    for path in folder / "shop.pdf", folder / "dielines.pdf", reprint / "shop.pdf":
        reader = PdfReader(path)
        objects = objects_of(reader)
        spaces |= {*re.findall(r"/(?:Device\w+|Cal\w+|Lab|ICCBased|Indexed)\b", repr(objects))}
        forms = [o for o in objects if isinstance(o, StreamObject) and o.get("/Subtype") == "/Form"]
        for stream in *forms, *(page["/Contents"] for page in reader.pages):
            operators |= {operator for _, operator in ContentStream(stream, reader).operations}
    assert spaces == {"/DeviceCMYK", "/DeviceGray"}  # Grey is for masks.
    assert {b"k", b"K", b"sh", b"SCN"} <= operators and not {b"rg", b"RG"} & operators


def test_text_is_searchable_and_each_font_is_embedded_with_true_widths(folder):
    assert "HH" in pdf_text(folder / "shop.pdf", 0)
    objects = objects_of(PdfReader(folder / "shop.pdf"))
    fonts = [each for each in objects if each.get("/Subtype") == "/CIDFontType2"]
    assert len(fonts) > 1
    for each in fonts:
        font = TTFont(BytesIO(each["/FontDescriptor"]["/FontFile2"].get_data()))
        glyphs = numpy.frombuffer(each["/CIDToGIDMap"].get_data(), ">u2")[1:]
        own = [font["hmtx"][font.getGlyphName(glyph)][0] for glyph in glyphs]
        widths = [width * 1000 / font["head"].unitsPerEm for width in own]
        assert widths == pytest.approx(each["/W"][1], abs=1)


@needs_ghostscript
def test_the_plates(folder, profile):
    inks = plates(folder / "shop.pdf", profile)

    def sample(name):
        x, y = PLACES[name]
        return inks[20 * y : 20 * y + 200, 20 * x : 20 * x + 200]

    def darkest(name):
        pixels = sample(name).reshape(-1, 4)
        return list(pixels[pixels[:, 3].argmax()])

    yellow = inks[20, 20]
    assert yellow[2] > 85 and max(yellow[[0, 1, 3]]) < 15
    assert darkest("small") == pytest.approx([*yellow[:3], 100], abs=1)  # It overprints.
    assert darkest("large") == pytest.approx([0, 0, 0, 100], abs=1)
    assert darkest("grey") == pytest.approx([0, 0, 0, 50], abs=2)
    assert darkest("mono") == pytest.approx([0, 0, 0, 50], abs=2)
    assert darkest("art") == pytest.approx([0, 0, 0, 100], abs=1)
    assert min(sample("area")[100, 100]) > 60
    assert max(sample("white")[100, 100]) == 0
    expected = {"faded": [50, 0, 50, 0], "clear": [0, 50, 50, 0], "photo": [92, 0, 0, 0]}
    for name, shares in expected.items():
        assert list(sample(name)[100, 100]) == pytest.approx(shares, abs=15), name
    start, middle, end = (sample("art")[40, x] for x in (2, 100, 197))
    assert [start[0], middle[0], middle[1], end[1]] == pytest.approx([92, 50, 50, 92], abs=12)


@needs_ghostscript
def test_a_reprints_black_text_is_black_ink_and_what_was_hidden_stays_so(reprint, profile):
    inks = plates(reprint / "shop.pdf", profile)
    yellow, top = inks[40, 40], inks[40:600, 40:-40]
    letters = top[..., 3] > 99
    assert 4000 < letters.sum() < 20_000
    assert abs(top[..., :3] - yellow[:3]).max() < 6
    assert abs(inks[:600, :8] - yellow).max() < 6  # The paper round the card leaves no pale line.
    covered = inks[740:1060, 40:-40]
    assert covered[..., 3].max() < 15 and covered[..., 0].min() > 80


@pytest.mark.parametrize("ink", ["grey", "low"])
def test_pictures_in_the_other_ink_modes_take_only_black_ink(profile, ink):
    Image.new("RGBA", (9, 9), (200, 0, 0, 99)).save(file := BytesIO(), "PNG")
    bitmap = Bitmap(PictureFile(InMemoryPicture("red.png", file.getvalue()), 9, 9), WHOLE, 1)
    drawing = InkConverter(ink).ink(shapes.Group((shapes.Image(bitmap, Box(0, 0, 30, 30)),)))
    file = BytesIO(pdf_bytes([Page(30, 30, drawing)], press=Press(profile)))
    [image] = (each for each in objects_of(PdfReader(file)) if "/SMask" in each)
    cyan, magenta, yellow, black = image.get_data()[:4]
    assert (cyan, magenta, yellow) == (0, 0, 0) and 30 < black < 230
    assert image["/SMask"].get_data()[0] == 99


def _garbled():
    whole = press_profile()
    return whole[:300] + bytes(len(whole) - 300)


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (None, "There is no file"),
        (bytes, "is not an ICC profile"),
        (lambda: b"PK\3\4" + bytes(200), "is a zip file"),
        (lambda: press_profile()[:5000], "damaged or incomplete"),
        (_garbled, "damaged or incomplete"),
        (lambda: press_profile(device=b"scnr"), "doesn't describe a press"),
        (lambda: ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "(RGB)"),
        (lambda: bytes(PROFILE_BYTES + 1), "is over 30 MB"),
    ],
)
def test_a_profile_that_will_not_do_is_refused(tmp_path, make, said):
    if make:
        (tmp_path / "shop.icc").write_bytes(make())
    result = run("export", "shop", "toyman", "--cmyk", tmp_path / "shop.icc", "-o", tmp_path / "o")
    assert result.exit_code == 2 and said in result.output and "shop.icc" in result.output
    assert not (tmp_path / "o").exists()
