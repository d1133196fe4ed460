from functools import partial
from math import dist

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import RectangleObject
from reportlab.lib.units import mm

from kitgen.drawing.geometry import Box
from kitgen.reprint.grids.all_pages import PageGrids, first_look
from kitgen.reprint.grids.page_view import PIXELS_PER_MM
from kitgen.reprint.grids.skew import turned
from kitgen.reprint.options import ReprintOptions
from kitgen.reprint.pdf_document import PdfDocument
from tests.readback import pdf_text
from tests.reprint.printed import Printed
from tests.reprint.sources import CARD, Sheets, by_browser, by_libreoffice, cells, colour, scanned
from tests.running import kitgen, without_limits

# A style of card, its gutter, its bleed, whether it has marks, and what shows the grid.
STYLES = {
    "abutting": ("filled", 0, 0, False, "outlines"),
    "rounded": ("rounded", 3, 0, False, "outlines"),
    "black borders": ("bordered", 0, 0, False, "outlines"),
    "pictures": ("picture", 1, 0, False, "placed pictures"),
    "marks": ("bare", 0, 0, True, "cut marks"),
    "marks and bleed": ("filled", 3, 1.5, True, "cut marks"),
    "unmarked bleed": ("picture", 6, 3, False, "placed pictures"),
    "rules": ("ruled", 0, 0, False, "rules"),
    "dashes": ("dashed", 0, 0, False, None),
}


def found(path, **options):
    """The finders alone, without a process of their own."""
    document, chosen = PdfDocument(path), ReprintOptions(**options)
    looks = [first_look(document.view(n), n, chosen) for n in document.chosen_pages(())]
    return PageGrids(looks, document.view, chosen)


def styled(name, path):
    style, gutter, bleed, marks, _ = STYLES[name]
    page = 225 if bleed else 210, 320 if bleed else 297
    boxes = cells(gutter=gutter, page=page, shift=(0.3, -2))
    sheets = Sheets(page).prose().cards(range(9), boxes, style, bleed, marks)
    return sheets.cards(range(9, 13), boxes, style, bleed, marks).save(path), boxes


def assert_cells(page, boxes, tolerance):
    assert len(page.cells) == len(boxes)
    for cell, box in zip(page.cells, boxes, strict=True):
        assert cell.box == pytest.approx(box, abs=tolerance)


@pytest.mark.parametrize("name", STYLES)
def test_each_kind_of_grid_is_found_exactly(name, tmp_path):
    path, boxes = styled(name, tmp_path / "a.pdf")
    grids = found(path)
    assert not grids.pages[1].cells
    assert_cells(grids.pages[2], boxes, 0.2)
    assert_cells(grids.pages[3], boxes[:4], 0.2)
    assert not any(grid.doubt for grid in grids.grids.values())
    assert STYLES[name][4] in (None, grids.grids[2].evidence)


@pytest.mark.parametrize("name", STYLES)
def test_each_kind_of_grid_is_found_in_a_skewed_and_noisy_scan(name, tmp_path):
    grids = found(scanned(styled(name, tmp_path / "a.pdf")[0], tmp_path / "scan.pdf"))
    assert [len(page.cells) for page in grids.pages.values()] == [0, 9, 4]
    assert grids.grids[2].size == pytest.approx(CARD, abs=0.5)
    assert [grids.pages[n].cells[0].skew for n in (2, 3)] == pytest.approx([0.8, -1.3], abs=0.1)
    assert not any(grid.doubt for grid in grids.grids.values())


@pytest.mark.parametrize(("size", "skew"), [(CARD, -1.45), (CARD, 2.6), ((63.5, 88.9), 0.3)])
def test_an_outline_does_not_make_a_scanned_card_the_next_size_up(size, skew, tmp_path):
    source = Sheets().cards(range(9), cells(size=size, gutter=3), "rounded")
    scan = scanned(source.save(tmp_path / "a.pdf"), tmp_path / "scan.pdf", [skew], dpi=110)
    assert found(scan).grids[1].size == size


@pytest.mark.parametrize("degrees", [0.1, -0.8, 1.5, -1.5, 4])
def test_straightening_puts_a_dot_within_a_tenth_of_a_millimetre(degrees):
    for dot in (40 + 45j, 800 + 1140j, 790 + 60j):
        plane = np.full((1188, 840), 240, np.uint8)
        plane[int(dot.imag), int(dot.real)] = 0
        ink = 240.0 - turned(plane, degrees, 240)
        rows, columns = np.nonzero(ink)
        seen = np.average(columns + 1j * rows, weights=ink[rows, columns])
        centre = 419.5 + 593.5j
        due = centre + (dot - centre) * np.exp(-1j * np.radians(degrees))
        assert abs(seen - due) < 0.1 * PIXELS_PER_MM


def test_a_long_file_is_shared_among_processes_and_an_odd_page_is_noticed(tmp_path):
    sheets = Sheets(page := (150, 110))
    for number in range(32):
        size = (41, 63) if number == 20 else CARD
        sheets.cards([number, number + 32], cells((2, 1), size, 2, page))
    printed = Printed(sheets.save(tmp_path / "a.pdf"), "--pairs", "none")
    assert "page 21: 2 of 41 x 63 mm" in printed.said
    assert len(printed.entries) == 64
    assert set(pdf_text(printed.pdf).split()) >= {f"Card{number}" for number in range(64)}


def test_a_scan_is_printed_straight_and_with_no_neighbour(tmp_path):
    source = Sheets().cards(range(9)).save(tmp_path / "a.pdf")
    printed, tint = (
        Printed(scanned(source, tmp_path / "scan.pdf", dust=0), "--gap", "6"),
        (0.96, 0.95, 0.92),
    )
    assert printed.is_sure
    assert printed.numbers(among=range(9), tint=tint) == list(range(9))
    for number, entry in enumerate(printed.entries):
        own = [c * t for c, t in zip(colour(number), tint, strict=True)]
        assert max(dist(rgb, own) for rgb in printed.rim(entry)) < 45


@pytest.mark.parametrize(
    "produce",
    [
        pytest.param(by_browser, marks=pytest.mark.browser),
        pytest.param(by_libreoffice, marks=pytest.mark.libreoffice),
    ],
)
def test_other_programs_files(produce, tmp_path, request):
    if produce is by_browser:
        produce = partial(by_browser, request.getfixturevalue("browser"))
    printed = Printed(produce(tmp_path / "game.pdf", range(15)))
    assert printed.is_sure, printed.said
    assert printed.numbers(among=range(15)) == list(range(15))
    [size] = printed.sizes
    assert size == pytest.approx(CARD, abs=0.3)
    assert "Card14" in pdf_text(printed.pdf)
    assert "Deal five" not in pdf_text(printed.pdf)


def test_kitgens_own_sheets(tmp_path):
    (tmp_path / "own.csv").write_text(
        "Title,Text\n" + "".join(f"Spell {n},Draw {n}.\n" for n in range(12))
    )
    kitgen("cards", tmp_path / "own.csv", "-o", tmp_path, "--backs", "duplex")
    printed = Printed(tmp_path / "own" / "kit.pdf", "--paper", "letter")
    assert printed.sizes == {(63.5, 88.9)}
    assert len(printed.side("front")) == len(printed.side("back")) == 12


def test_it_says_what_it_found_and_skipped(tmp_path):
    said = Printed(styled("marks", tmp_path / "a.pdf")[0]).said
    assert "pages 2-3: 13 of 63 x 88 mm, 3x3 to a page, going by cut marks" in said
    assert "Empty cells skipped: 5" in said
    assert "page 1: skipped" in said


def test_a_turned_and_cropped_page(tmp_path):
    writer = PdfWriter(Sheets().cards(range(9)).save(tmp_path / "a.pdf"))
    writer.pages[0].rotate(90).cropbox = RectangleObject([10, 20, 590, 830])
    writer.write(tmp_path / "a.pdf")
    printed = Printed(tmp_path / "a.pdf")
    assert sorted(printed.numbers(among=range(9))) == list(range(9))
    assert all(map(printed.title_is_on_top, printed.entries))


@pytest.mark.parametrize("bleed", [0, 3])
def test_a_card_on_each_page(bleed, tmp_path):
    sheets = Sheets(page := (63 + 2 * bleed, 88 + 2 * bleed))
    for number in range(3):
        sheets.cards([number], [Box(0, 0, *page)])
    grids = found(sheets.save(tmp_path / "a.pdf"))
    for page in grids.pages.values():
        assert_cells(page, [Box(bleed, bleed, *CARD)], 0.01)


def test_two_sizes_are_two_decks(tmp_path):
    sheets = Sheets().cards(range(9)).cards(range(9, 25), cells((4, 4), (41, 63), 2))
    printed = Printed(sheets.save(tmp_path / "a.pdf"))
    assert printed.sizes == {CARD, (41, 63)}
    assert len(printed.entries) == 25


def test_cards_with_no_edges_are_a_guess_with_a_picture(tmp_path):
    source = Sheets().cards(range(9), style="bare").save(tmp_path / "a.pdf")
    printed = Printed(source)
    assert "is a guess" in printed.said
    assert "grid-guess.png" in printed.said
    colours = Image.open(printed.folder / "grid-guess.png").getcolors(10**6)
    assert {rgb: count for count, rgb in colours}[0xE6, 0, 0x7E] > 5000
    exact = Printed(source, "--grid", "3x3", "--cell", "63x88mm", "--origin", "10.5,16.5")
    assert exact.is_sure
    assert exact.sizes == {CARD}
    assert exact.numbers(among=range(9)) == list(range(9))


def test_pictures_with_captions_are_not_taken_for_cards_in_silence(tmp_path):
    sheets = Sheets()
    for box in cells():
        sheets.text("A caption", box._replace(y=box.y + 62))
    pictures = [Box(box.x + 5, box.y + 5, 53, 65) for box in cells()]
    assert (
        found(sheets.cards(range(9), pictures, "picture").save(tmp_path / "a.pdf")).grids[1].doubt
    )


def test_cards_of_another_size_on_the_page_are_not_dropped_in_silence(tmp_path):
    boxes = [*cells()[:6], *(Box(15 + 45 * n, 205, 41, 63) for n in range(4))]
    grid = found(Sheets().cards(range(10), boxes).save(tmp_path / "a.pdf")).grids[1]
    assert "more on the page" in grid.doubt


def test_grid_overrules_what_is_found(tmp_path):
    source = Sheets().cards(range(9)).save(tmp_path / "a.pdf")
    assert_cells(found(source, grid=(1, 3)).pages[1], cells((1, 3), (189, 88)), 0.3)
    assert_cells(found(source, grid=(1, 1)).pages[1], [Box(0, 0, 210, 297)], 0.01)
    assert_cells(found(source, cell=(60, 85)).pages[1], [box.inset(1.5) for box in cells()], 0.01)


def test_grid_still_skips_rules_and_serves_a_short_page(tmp_path):
    path, boxes = styled("rounded", tmp_path / "a.pdf")
    grids = found(path, grid=(3, 3))
    assert not grids.pages[1].cells
    assert_cells(grids.pages[3], boxes[:4], 0.1)


def test_pages_chooses_and_only_those_are_stored(tmp_path):
    printed = Printed(styled("abutting", tmp_path / "a.pdf")[0], "--pages", "3-")
    assert printed.numbers(among=range(13)) == [9, 10, 11, 12]
    assert "Card3" not in pdf_text(printed.pdf)


@without_limits()
def test_a_file_of_prose_is_refused(tmp_path):
    source = Sheets().prose().prose().save(tmp_path / "a.pdf")
    assert "No cards were found" in kitgen("cards", source, "-o", tmp_path / "o", status=1).output
    assert not (tmp_path / "o").exists()


def test_a_trim_box_is_the_cut(tmp_path):
    sheets = Sheets((90, 110), trimBox=[n * mm for n in (10, 10, 80, 100)])
    source = sheets.cards([1], [Box(10, 10, 70, 90)], bleed=3).save(tmp_path / "a.pdf")
    assert_cells(found(source).pages[1], [Box(10, 10, 70, 90)], 0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pages", "7"], "has no page 7"),
        (["--pages", "3-1"], "not a list of pages"),
        (["--grid", "9"], "not a grid"),
        (["--cell", "2.5x3.5"], "too small for a card"),
        (["--origin", "5,5"], "go with --grid or --cell"),
        (["--layout", "plain"], "is for a spreadsheet"),
        (["--grid", "4x4", "--cell", "poker"], "run off page 1"),
    ],
)
@without_limits()
def test_a_wrong_call_is_explained(options, message, tmp_path):
    source = Sheets().cards(range(9)).save(tmp_path / "a.pdf")
    assert message in kitgen("cards", source, "-o", tmp_path, *options, status=2).output


def test_a_line_in_the_footer_is_no_cut_mark(tmp_path):
    sheets, boxes = Sheets(), cells((2, 2), gutter=6)
    sheets.canvas.line(150 * mm, 8 * mm, 200 * mm, 8 * mm)
    grids = found(sheets.cards(range(4), boxes, "bare", marks=True).save(tmp_path / "a.pdf"))
    assert_cells(grids.pages[1], boxes, 0.2)


def test_rules_between_the_cards_and_none_round_them(tmp_path):
    sheets, boxes = Sheets(), cells((3, 3), (70, 99))
    sheets.canvas.setDash(3, 3)
    sheets.canvas.lines([(x * mm, 0, x * mm, 297 * mm) for x in (70, 140)])
    sheets.canvas.lines([(0, y * mm, 210 * mm, y * mm) for y in (99, 198)])
    grids = found(sheets.cards(range(9), boxes, "bare").save(tmp_path / "a.pdf"))
    assert_cells(grids.pages[1], boxes, 0.5)


def test_a_tables_inner_lines_are_no_cut_marks(tmp_path):
    sheets, boxes = Sheets(), cells((4, 5), (40, 50))
    for box in boxes:
        sheets.text("A word", box)
    sheets.canvas.setLineWidth(0.1)
    for box in boxes:
        sheets.canvas.lines(
            [(x, y, x + w, y) for x, low, w, h in [sheets.points(box)] for y in (low, low + h)]
            + [(x, y, x, y + h) for left, y, w, h in [sheets.points(box)] for x in (left, left + w)]
        )
    assert_cells(found(sheets.cards([]).save(tmp_path / "a.pdf")).pages[1], boxes, 0.3)


def test_art_that_is_skipped_among_the_cards_is_a_warning(tmp_path):
    sheets = Sheets().cards(range(9))
    for radius in range(10, 290, 10):
        sheets.canvas.circle(300, 400, radius)
    said = Printed(sheets.cards([]).cards(range(9, 18)).save(tmp_path / "a.pdf")).said
    assert "There is art on page 2" in said


def test_exact_measures_still_skip_a_page_of_rules(tmp_path):
    path, boxes = styled("abutting", tmp_path / "a.pdf")
    grids = found(path, cell=CARD, origin=boxes[0][:2])
    assert [len(page.cells) for page in grids.pages.values()] == [0, 9, 4]


def test_a_cover_in_one_colour_is_not_cut_up_in_silence(tmp_path):
    sheets = Sheets(page := (200, 275)).cards([20], [Box(0, 0, *page)])
    grids = found(sheets.cards(range(9)).save(tmp_path / "a.pdf")).grids
    assert 1 not in grids or grids[1].doubt
