"""Every sheet's footer and scale bar lie inside the margin and clear of the pieces."""

from random import Random

import numpy as np
import pytest

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.problems import KitError, Location
from kitgen.sheets.print_options import CRICUT_AREA, PAPERS, PrintOptions, parse_paper
from kitgen.sheets.size_checks import size_problems, spread_if_too_big
from tests.readback import pages_pdf, pdf_images, pdf_text, pdf_words
from tests.sheets.sample_pieces import (
    A4,
    LETTER,
    cards,
    counters,
    overlap,
    pages_of,
    piece,
    scale_bars,
)

DPI = 127  # Five pixels to a millimetre.
_PAPERS = "a4", "letter", "a5", "a6", "b5", "half-letter", "executive", "297x210mm", "70x90mm"


def check_footers(pages, printing):
    """The samples bear no words, and their art is never grey."""
    pdf = pages_pdf(pages)
    inside = Box(0, 0, *printing.paper[1:]).inset(printing.margin_width - 0.01)
    for number, (page, image) in enumerate(zip(pages, pdf_images(pdf, DPI), strict=True)):
        if not page.placements:
            continue
        (bar,) = scale_bars(pdf, number)
        assert f"{round(max(bar[2:]), 2):g} mm" in pdf_text(pdf, number)
        pixels = np.asarray(image)
        boxes = [bar, *(word.box for word in pdf_words(pdf, number))]
        for index, box in enumerate(boxes):
            assert inside.x <= box.x and box.right <= inside.right
            assert inside.y <= box.y and box.bottom <= inside.bottom
            assert not any(overlap(box, other) for other in boxes[:index])
            assert not any(overlap(box, at.box) for at in page.placements)
            left, top, right, foot = (round(5 * n) for n in (*box[:2], box.right, box.bottom))
            assert not (np.ptp(pixels[top:foot, left:right], axis=2) > 60).any()


def random_job(chance):
    options = {
        "paper": parse_paper(chance.choice(_PAPERS)),
        "backs": chance.choice(["duplex", "duplex", "fold", "none"]),
        "flip": chance.choice(["long", "short"]),
        "back_offset": tuple(chance.choice([0, chance.uniform(-10, 10)]) for _ in "xy"),
        "margin": chance.choice([None, None, 0, 3, 12, 20]),
        "gap": chance.choice([None, None, None, 0, 5]),
        "bleed": chance.choice([None, None, None, 0, 3]),
        "area": chance.choice([None, None, None, CRICUT_AREA]),
    }
    frame, pieces = PrintOptions(**options).frame, []
    for index in range(chance.randint(1, 3)):
        # Sizes that nearly fill a sheet, or half of one, are the hard ones.
        columns, rows = chance.randint(1, 4), chance.randint(1, 4)
        spare = chance.choice([0, 0, 1, 2.9, 3, 4, 8])
        size = (frame.width - spare) / columns, (frame.height - chance.choice([0, spare])) / rows
        details = {key: chance.random() < 0.4 for key in ("backed", "round_", "hidden")}
        kind = chance.choice([PieceKind.CARD, PieceKind.COUNTER])
        count = chance.choice([1, columns * rows])
        pieces += counters(count, size, component=f"set-{index}", kind=kind, **details)
    if chance.random() < 0.25:
        size = frame.width * chance.uniform(1.1, 1.9), frame.height * chance.uniform(0.9, 1)
        pieces.append(piece(size, splits=True, backed=chance.random() < 0.5))
    return pieces, options


@pytest.mark.parametrize("seed", range(30))
def test_each_sheet_has_its_footer_inside_the_margin_or_a_warning(seed):
    pieces, options = random_job(Random(seed))
    printing = PrintOptions(**options)
    warned = {each for each in pieces if size_problems([each], printing)}
    pages = pages_of(pieces, **options)
    check_footers([p for p in pages if not warned & {at.piece for at in p.placements}], printing)
    for each in warned:
        spare = np.subtract(sorted(printing.frame[2:]), sorted((each.width, each.height)))
        assert max(spare) < 3


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("offset", [(0, 0), (3, 3), (-10, 10), (10, -2)])
def test_nine_poker_cards_leave_room_for_a_footer_on_both_sides(paper, offset):
    pages = pages_of(cards(9, backed=True), paper=paper, back_offset=offset)
    assert [len(page.placements) for page in pages] == [9, 9]
    check_footers(pages, PrintOptions(paper=paper))


def test_a_part_filled_sheet_lines_up_with_a_full_one_that_made_way_for_its_footer():
    full, last = pages_of(cards(10, (64.5, 94)), backs="none")
    assert len(full.placements) == 9
    assert last.placements[0].box[:2] == pytest.approx(full.placements[0].box[:2])


def test_the_footer_takes_the_edge_that_costs_fewest_pieces():
    pages = pages_of(cards(10, (197.3 / 6, 284.3 / 2)), backs="none")
    assert [len(page.placements) for page in pages] == [10]


def test_a_piece_that_fills_its_sheet_is_printed_with_a_warning_whose_cures_work():
    board = [piece((196, 283), title="Board")]
    (problem,) = size_problems(board, PrintOptions())
    assert (problem.code, problem.severity) == ("no-scale-bar", "warning")
    assert "use --paper legal or tabloid or a3, use --margin 5.5mm" in problem.message
    assert pdf_text(pages_pdf(pages_of(board))) == ""
    for options in {"margin": 5.5}, {"paper": PAPERS["legal"]}:
        assert not size_problems(board, PrintOptions(**options))
        check_footers(pages_of(board, **options), PrintOptions(**options))


def test_the_quick_check_finds_what_imposing_raises():
    deck = [piece((210, 297), at=Location("deck.csv", line)) for line in (2, 3)]
    pieces = [*deck, piece(), piece((10_000, 10_000), splits=True)]
    with pytest.raises(KitError) as raised:
        pages_of(pieces)
    assert list(raised.value.problems) == size_problems(pieces, PrintOptions())
    assert len(raised.value.problems) == 2


def test_a_draft_spreads_what_is_too_big_over_sheets():
    large, small = piece((210, 297), backed=True), piece()
    pieces, (warning,) = spread_if_too_big([large, large, small], PrintOptions())
    assert pieces[0] is pieces[1] and pieces[2] is small
    assert (warning.code, warning.severity) == ("too-big", "warning")
    pages = pages_of(pieces)
    parts = [(at.side, at.part) for page in pages for at in page.placements if at.number == 1]
    assert parts == [(side, (n, 2)) for n in (1, 2) for side in ("front", "back")]
    check_footers(pages, PrintOptions())
