"""Straight cuts, marks outside the art, and the count of cuts, read from the PDF."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pypdfium2 as pdfium
import pytest

from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import circle
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.kit.print_job import PrintJob
from kitgen.problems import OptionError
from kitgen.sheets.marks import count_cuts
from kitgen.sheets.print_options import PrintOptions
from kitgen.units import INCH
from tests.readback import pages_pdf, pixel
from tests.sheets.sample_pieces import (
    LETTER,
    cards,
    colour,
    counters,
    crop,
    images_of,
    mask,
    overlap,
    pages_of,
    piece,
)

DPI = 254  # Ten pixels to a millimetre.
DISC = {"round_": True, "can_be_square": True}
WAYS = [
    {},
    {"backs": "fold"},
    {"backs": "none", "paper": LETTER},
    {"bleed": 2},
    {"gap": 3, "flip": "short", "back_offset": (2, -1)},
]


def kit():
    dial = piece((70, 70), 42, component="dial", kind=PieceKind.DIAL, round_=True)
    return [
        *cards(4, backed=True),
        *cards(3, first=4, component="other", backed=True),
        *counters(7, (25.4, 25.4), 20, component="traps", backed=True, hidden=True, **DISC),
        *counters(5, (25.4, 25.4), 30, component="guards", **DISC),
        piece((170, 20), 40, component="ruler"),
        replace(dial, holes=(circle((35, 35), 2),)),
        *counters(5, (20, 54), 50, component="standees"),
        *counters(9, (12.7, 12.7), 60, component="wounds", backed=True),
    ]


def cut_lines(pdf, number):
    """Where the PDF's dark cut marks lie: the spans on each level line, and on each upright one."""
    raw, page = pdfium.raw, pdfium.PdfDocument(pdf)[number]
    level, upright = defaultdict(list), defaultdict(list)
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        channels, (fill, strokes) = [raw.c_uint() for _ in "rgba"], (raw.c_int(), raw.c_int())
        raw.FPDFPageObj_GetStrokeColor(path, *channels)
        raw.FPDFPath_GetDrawMode(path, fill, strokes)
        if not strokes.value or [each.value for each in channels[:3]] != [0x22] * 3:
            continue
        points = []
        for index in range(raw.FPDFPath_CountSegments(path)):
            x, y = raw.c_float(), raw.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            point, owner = (x.value, y.value), path
            while owner:
                point, owner = owner.get_matrix().on_point(*point), owner.container
            points.append((point[0] * INCH / 72, (page.get_height() - point[1]) * INCH / 72))
        for (x, y), (to_x, to_y) in zip(points[::2], points[1::2], strict=True):
            if abs(y - to_y) < 1e-3:
                level[round(y, 2)].append((x, to_x))
            else:
                upright[round(x, 2)].append((y, to_y))
    return level, upright


def crossings(pages, pdf):
    """Each cut line that, carried right across its sheet, would pass through a piece."""
    for number, page in enumerate(pages):
        level, upright = cut_lines(pdf, number)
        for box in (at.box.inset(0.02) for at in page.placements if at.side == "front"):
            yield from (y for y in level if box.y < y < box.bottom)
            yield from (x for x in upright if box.x < x < box.right)


def count(pieces, **options):
    return PrintJob("", PrintOptions(**options), pages_of(pieces, **options)).cuts()


@pytest.mark.parametrize("options", [*WAYS, {"marks": "outside", "backs": "fold"}])
def test_every_edge_has_a_line_across_the_sheet_that_meets_no_piece(options):
    pages = pages_of(kit(), cuts="straight", **options)
    pdf, lines = pages_pdf(pages), 0
    assert not list(crossings(pages, pdf))
    for number, page in enumerate(pages):
        level, upright = cut_lines(pdf, number)
        lines += len(level) + len(upright)
        square = (at for at in page.placements if at.side == "front" and not at.piece.outline)
        for box in (at.box for at in square):
            for found, edges, ends in (
                (level, (box.y, box.bottom), (box.x, box.right)),
                (upright, (box.x, box.right), (box.y, box.bottom)),
            ):
                for edge in edges:
                    (spans,) = (found[at] for at in found if abs(at - edge) < 0.02)
                    assert min(spans)[0] < ends[0] - 2 and max(spans)[1] > ends[1] + 2
    assert count(kit(), cuts="straight", **options) == (lines, 1, 1)


def test_compact_cuts_do_meet_pieces():
    pages = pages_of(kit())
    assert list(crossings(pages, pages_pdf(pages)))


@pytest.mark.parametrize("seed", range(10))
def test_any_mixture_is_a_grid_with_each_piece_once(seed):
    chance, lengths = Random(seed), (12.7, 20, 25.4, 30, 63.5, 88.9, 150)
    pieces = [
        each
        for number in range(chance.randint(1, 5))
        for each in counters(
            chance.choice((1, 2, 7, 20)),
            (chance.choice(lengths), chance.choice(lengths)),
            component=f"set{number}",
            **{key: chance.random() < 0.4 for key in ("backed", "round_", "hidden")},
        )
    ]
    options = WAYS[seed % len(WAYS)]
    pages = pages_of(pieces, cuts="straight", **options)
    fronts = [at.number for page in pages for at in page.placements if at.side == "front"]
    assert sorted(fronts) == list(range(1, len(pieces) + 1))
    assert not list(crossings(pages, pages_pdf(pages)))
    frame = PrintOptions(**options).frame.inset(-1e-4)
    for page in (page for page in pages if page.side == "front"):
        boxes = [at.box for at in page.placements]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert Box.holding([frame, *boxes]) == pytest.approx(frame)


def test_a_disc_gets_a_square_of_its_own_ground_and_a_dial_stays_round():
    pieces = [piece((30, 30), 0, **DISC), piece((60, 60), 1, component="dial", round_=True)]
    page, _ = pages_of(pieces, cuts="straight")
    (image,) = images_of([page], DPI)
    disc, dial = (at.box for at in sorted(page.placements, key=lambda at: at.number))
    own = mask(crop(image, disc.inset(0.4)), colour(0))
    assert own[[0, -1]].all() and own[:, [0, -1]].all() and own[len(own) // 2].all()
    assert pixel(image, (dial.x + 3, dial.y + 3), DPI) == "#ffffff"


def test_hidden_markers_share_a_sheet_and_have_backs_alike():
    back = piece((20, 30), 99).front
    markers = counters(9, (20, 30), 70, component="spies", back=back, hidden=True, **DISC)
    pages = pages_of([*kit(), *markers], cuts="straight")
    (page,) = (p for p in pages[1::2] if any(at.piece.component == "spies" for at in p.placements))
    backs = [at for at in page.placements if at.piece.component == "spies"]
    assert len(backs) == 9 and len({at.rotation for at in backs}) == 1
    (image,) = images_of([page], DPI)
    for at in backs:
        own = mask(crop(image, at.box.inset(-1.3)), colour(99))
        assert own[[0, -1]].all() and own[:, [0, -1]].all()


def test_sizes_share_a_sheet_by_rows_and_columns():
    pieces = [*counters(14, (25, 25)), *counters(7, (25, 90), component="standees"), *cards(10)]
    assert len(pages_of(pieces, cuts="straight", backs="none")) == 3
    assert len(pages_of(cards(90), cuts="straight", backs="none", paper=LETTER)) == 10


@pytest.mark.parametrize("options", [{}, {"backs": "fold"}, {"gap": 0}, {"ink": "low"}])
def test_outside_marks_touch_no_art_and_stay_a_slip_away(options):
    pieces = [*counters(23, backed=True, **DISC), *counters(9, (12.7, 12.7), 30, component="few")]

    def front(**marks):
        page = pages_of(pieces, **options, **marks)[0]
        bare = replace(page, drawing=replace(page.drawing, shapes=art(page)))
        marked, plain = (np.asarray(each).astype(int) for each in images_of([page, bare], DPI / 2))
        covered = (plain != 255).any(axis=2)
        for box in (at.box.inset(-0.6) for at in page.placements):
            covered[
                round(5 * box.y) : round(5 * box.bottom), round(5 * box.x) : round(5 * box.right)
            ] = 1
        changed = (marked != plain).any(axis=2)
        return changed[covered].any(), changed[~covered].any()

    def art(page):
        return page.drawing.shapes[: len(page.placements)]

    assert front(marks="outside") == (False, True)
    assert front(cuts="straight") == (True, True)


@pytest.mark.parametrize(
    ("options", "cure"),
    [({"cuts": "compact"}, "Leave out --cuts compact"), ({"margin": 1}, "Widen --margin")],
)
def test_outside_marks_that_could_not_be_drawn_are_refused(options, cure):
    with pytest.raises(OptionError, match=cure):
        PrintOptions(marks="outside", **options)


@pytest.mark.parametrize(
    ("pieces", "options", "wanted"),
    [
        (cards(9), {}, (8, 0, 0)),
        (cards(4), {}, (7, 0, 0)),
        (cards(10, backed=True), {}, (12, 0, 0)),
        (cards(4), {"gap": 5}, (8, 0, 0)),
        (cards(4, backed=True), {"backs": "fold"}, (7, 0, 0)),
        (counters(5, **DISC), {}, (0, 5, 0)),
        (counters(4, **DISC), {"cuts": "straight"}, (6, 0, 0)),
        ([piece((150, 200), backed=True)], {"backs": "fold"}, (8, 0, 0)),
        ([piece((350, 250), splits=True)], {}, (5, 0, 0)),
        ([piece((350, 250), splits=True, round_=True, stock="transparency")], {}, (2, 1, 0)),
        ([], {}, (0, 0, 0)),
    ],
)
def test_cuts_are_counted_as_the_manual_says(pieces, options, wanted):
    assert count(pieces, **options) == wanted


def test_a_cut_ends_where_a_piece_lies_across_its_line():
    squares, between = [Box(0, 10, 10, 10), Box(40, 10, 10, 10)], Box(20, 0, 10, 30)
    assert (count_cuts(squares, []), count_cuts(squares, [between])) == (6, 8)
