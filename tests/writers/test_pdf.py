import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group
from kitgen.units import POINT
from kitgen.writers.pdf import PrintBoxes
from kitgen.writers.pdf_join import join_pdfs
from kitgen.writers.svg import svg_text
from tests.drawing.sample_typefaces import typeset
from tests.readback import drawing_pdf, ink_box, pages_pdf, pdf_images, pdf_text, pdf_words
from tests.writers.sample_drawing import SIZE, sample_drawing


def read(pdf):
    return PdfReader(BytesIO(pdf), strict=True)


def page(text, width=100):
    return Page(width=width, height=50, drawing=typeset(text).shape)


def outline(reader):
    return [(reader.get_destination_page_number(item), item.title) for item in reader.outline]


@pytest.mark.parametrize(
    "phrase",
    [
        "The first officer waffles, AVAST To you",
        r"(brackets) \ <and> /X0 Do 100%",
        "Ελλάδα и Привет",
        "An ace 🂡 of ♠ at 6″",
        "שלום עולם",
        "שָׁלוֹם עולם",
        "السلام عليكم يا لاعب",
        "क्षत्रिय हिन्दी किताब धर्म",
        "山札から「カード」を一枚引く。𠮷",
    ],
)
def test_both_readers_find_a_phrase(phrase):
    pdf = pages_pdf([page(phrase)])
    assert normalize("NFC", pdf_text(pdf)) == phrase
    assert read(pdf).pages[0].extract_text().strip() == phrase


def test_a_phrase_is_found_across_styles():
    pdf = pages_pdf([page("Draw **two** *more* cards, 10\xa0each")])
    assert pdf_text(pdf) == read(pdf).pages[0].extract_text() == "Draw two more cards, 10 each"


def test_a_long_line_ends_where_it_was_measured_to():
    text = typeset("AVATAR ″″″″″″″″″″ To " * 6 + "H", 200)
    last = pdf_words(drawing_pdf(text.shape, 400, 50))[-1]
    assert last.box.right == pytest.approx(10 + text.width - 0.35, abs=0.1)


def test_every_font_is_an_embedded_subset_and_nothing_is_ascii85():
    pdf = drawing_pdf(sample_drawing(), *SIZE)
    fonts = [font.get_object() for font in read(pdf).pages[0]["/Resources"]["/Font"].values()]
    assert len(fonts) >= 8
    for font in fonts:
        assert font["/BaseFont"][7] == "+"
        program = font["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data()
        assert len(program) < 15_000
    assert b"Helvetica" not in pdf and b"ASCII85" not in pdf


def test_the_cross_reference_table_points_at_each_object():
    """Viewers mend a wrong table in silence, so to open the file proves nothing."""
    pdf = drawing_pdf(sample_drawing(), *SIZE)
    table = pdf[int(pdf.rpartition(b"startxref")[2].split()[0]) :].partition(b"trailer")[0]
    keyword, header, _free, *rows = table.splitlines(keepends=True)
    assert (keyword, header) == (b"xref\n", b"0 %d\n" % (len(rows) + 1)) and len(rows) > 40
    for number, row in enumerate(rows, 1):
        assert len(row) == 20 and pdf.startswith(b"%d 0 obj" % number, int(row[:10]))


def test_a_group_that_recurs_is_stored_once():
    card = sample_drawing()
    pages = [
        Page(width=90, height=90, drawing=Group((card,), translation(n, 0))) for n in range(20)
    ]
    pdf = pages_pdf(pages)
    assert len(pdf) - len(pages_pdf(pages[:1])) < 20 * 500
    assert "first officer" in pdf_text(pdf, 19)
    assert "first officer" in read(pdf).pages[19].extract_text()
    assert pdf_images(pdf)[0].tobytes() == pdf_images(pages_pdf(pages[:1]))[0].tobytes()


@pytest.mark.parametrize(
    ("duplex", "name"),
    [(None, None), ("long", "/DuplexFlipLongEdge"), ("short", "/DuplexFlipShortEdge")],
)
def test_viewers_are_told_how_to_print(duplex, name):
    preferences = read(pages_pdf([page("a")], duplex=duplex)).viewer_preferences
    assert (preferences["/PrintScaling"], preferences.get("/Duplex")) == ("/None", name)


def test_title_and_bookmarks_take_any_text():
    bookmarks = [(0, "Cover (1\\"), (2, "שלום 🂡"), (2, "Again")]
    reader = read(pages_pdf([page("a")] * 3, title="Café) 日本", bookmarks=bookmarks))
    assert (reader.metadata.title, outline(reader)) == ("Café) 日本", bookmarks)


def test_trim_and_bleed_boxes_are_measured_from_the_top():
    boxes = {1: PrintBoxes(trim=Box(5, 4, 90, 40), bleed=Box(2, 1, 96, 46))}
    first, second = read(pages_pdf([page("a")] * 2, boxes=boxes)).pages
    assert "/TrimBox" not in first
    for key, edges in (
        ("/MediaBox", (0, 0, 100, 50)),
        ("/TrimBox", (5, 6, 95, 46)),
        ("/BleedBox", (2, 3, 98, 49)),
    ):
        assert [edge * POINT for edge in second[key]] == pytest.approx(edges, abs=0.001)


def joined(parts, **options):
    return join_pdfs(parts, title="Whole", **options)


def test_joining_adds_blanks_bookmarks_and_preferences():
    parts = [pages_pdf([page("one", 80)]), pages_pdf([page("two"), page("three")])]
    bookmarks = [(0, "Cover"), (2, "Cards")]
    pdf = joined(parts, blanks=[1, 4], bookmarks=bookmarks, duplex="short")
    reader = read(pdf)
    assert [each.extract_text() for each in reader.pages] == ["one", "", "two", "three", ""]
    assert reader.pages[1].mediabox == reader.pages[0].mediabox
    assert ink_box(pdf_images(pdf)[1], 100) is None
    assert (reader.metadata.title, outline(reader)) == ("Whole", bookmarks)
    assert reader.viewer_preferences["/PrintScaling"] == "/None"
    assert reader.viewer_preferences["/Duplex"] == "/DuplexFlipShortEdge"


def test_a_part_that_is_joined_many_times_is_stored_once():
    part = drawing_pdf(sample_drawing(), *SIZE)
    pdf = joined([part] * 5, bookmarks=[(3, "Fourth")])
    assert len(pdf) < len(part) + 3000
    assert outline(read(pdf)) == [(3, "Fourth")]
    assert pdf_text(pdf, 4) == pdf_text(part)


def sample_pdf_and_svg():
    pdf = drawing_pdf(sample_drawing(), *SIZE)
    return pdf + joined([pdf, pdf], blanks=[1]) + svg_text(sample_drawing(), *SIZE).encode()


def test_another_process_writes_the_same_bytes():
    program = (
        "import sys, tests.writers.test_pdf as t; sys.stdout.buffer.write(t.sample_pdf_and_svg())"
    )
    other = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert other == sample_pdf_and_svg()
