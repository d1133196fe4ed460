import json
import re
from math import dist, pi
from xml.etree import ElementTree

import pytest
from svgelements import Path

from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import polygon, rectangle
from kitgen.exports.cut.shared_cuts import each_once
from tests.exports.export_helpers import DIAL, at, exported, picture, rows, run, scenario
from tests.readback import pdf_images, pdf_text, pdf_words
from tests.sheets.sample_pieces import scale_bars

NINE = "decks: {deck: {layout: red, back: {layout: blue}, cards: [{title: One, count: 9}]}}\n"
COUNTERS = """
counters:
  coin: {shape: round, layout: solid, count: 3}
  hex: {shape: hex, layout: solid, back: {layout: solid}, count: 2}
  bar: {size: 50x20mm, layout: solid, count: 2}
"""


def layer(file, name):
    found = ElementTree.parse(file).find(f"*[@id='{name}']")
    return [] if found is None else [Path(path.get("d")) for path in found]


def length(paths):
    return sum(path.length(error=1e-4, min_depth=3) for path in paths)


def placed(folder):
    return json.loads((folder / "manifest.json").read_text())["pieces"]


def test_shared_cuts_are_made_once_and_marks_fit_a_full_sheet(tmp_path):
    folder, _ = exported("cut", scenario(tmp_path, NINE), "--paper", "letter")
    [file] = folder.glob("svg/*")
    cuts = layer(file, "cut")
    assert len(cuts) == 8
    assert length(cuts) == pytest.approx(12 * (63.5 + 88.9), abs=0.01)
    root = ElementTree.parse(file).getroot()
    assert (root.get("width"), root.get("viewBox")) == ("215.9mm", "0 0 215.9 279.4")

    printed = pdf_images(folder / "print.pdf", 300)[0]
    marks = [mark.bbox() for mark in layer(file, "registration")]
    assert len(marks) == 3
    for left, top, right, bottom in marks:
        x, y = (left + right) / 2, (top + bottom) / 2
        assert right < 12.7 or left > 203.2
        assert max(at(printed, x, y)) < 60
        assert all(min(at(printed, x + a, y + b)) > 200 for a in (-0.3, 0.3) for b in (-0.3, 0.3))


@pytest.mark.parametrize("backs", ["duplex", "fold"])
def test_cuts_lie_within_a_tenth_of_a_millimetre_of_the_printed_edges(tmp_path, backs):
    options = "--bleed", "0", "--gap", "4", "--backs", backs, "--paper", "100x130mm"
    folder, _ = exported("cut", scenario(tmp_path, COUNTERS), *options)
    pages, seen = pdf_images(folder / "print.pdf", 600), 0
    for file in folder.glob("svg/*"):
        page = pages[int(file.stem[-2:]) - 1]
        for cut in layer(file, "cut"):
            left, top, right, bottom = cut.bbox()
            centre, seen = ((left + right) / 2, (top + bottom) / 2), seen + 1
            for x, y in (segment.point(0.5) for segment in cut[1:]):
                reach = dist((x, y), centre)
                across, down = (x - centre[0]) / reach, (y - centre[1]) / reach
                assert at(page, x + across * 0.1, y + down * 0.1, 600)[1] > 200
                assert at(page, x - across * 0.1, y - down * 0.1, 600)[1] < 50
    assert seen == (9 if backs == "fold" else 7)
    assert "then cut" not in pdf_text(folder / "print.pdf")


def test_pieces_lie_where_build_puts_them(tmp_path):
    source = scenario(tmp_path, NINE + COUNTERS)
    only = [word for name in ("deck", "coin", "hex", "bar") for word in ("--only", name)]
    run("build", source, "-o", tmp_path / "out", "--format", "svg", "--gap", "1", *only)
    folder, _ = exported("cut", source, "--gap", "1")
    assert placed(folder) == placed(folder.parent)


def test_a_dials_window_and_holes_are_cut_before_its_edge(tmp_path):
    folder, _ = exported("cut", scenario(tmp_path, DIAL), "--only", "clock.cover")
    window, hole, edge = layer(folder / "svg/page-01.svg", "cut")
    [cover] = placed(folder)
    x, y = cover["x"] + cover["width"] / 2, cover["y"] + cover["height"] / 2
    assert hole.bbox() == pytest.approx((x - 1.75, y - 1.75, x + 1.75, y + 1.75), abs=0.01)
    assert length([edge]) == pytest.approx(pi * cover["width"], rel=0.05)
    assert 10 < dist(window.point(0), (x, y)) < cover["width"] / 2


def test_folds_are_scored_and_colours_can_be_set(tmp_path):
    source = scenario(tmp_path, "counters: {guard: {form: standee, size: 20mm}}")
    folder, _ = exported("cut", source, "--cut-colour", "#FF00FF", "--score-colour", "00aa00")
    file = folder / "svg/page-01.svg"
    assert [round(length([fold])) for fold in layer(file, "score")] == [20] * 3
    styles = [(group.get("id"), path.get("stroke"), path.get("fill"))
              for group in ElementTree.parse(file).getroot() for path in group]  # fmt: skip
    assert list(dict.fromkeys(styles)) == [
        ("registration", "#000000", "none"),
        ("score", "#00aa00", "none"),
        ("cut", "#ff00ff", "none"),
    ]


def test_marks_give_way_to_pieces_until_there_is_no_room(tmp_path):
    source = scenario(tmp_path, NINE)
    _, said = exported("cut", source, "--paper", "203.2x282.4mm")
    assert "4.2mm from the paper's edge" in said
    _, said = exported("cut", source, "--paper", "203.2x282.4mm", "--margin", "9mm")
    assert "paper's edge" not in said
    tight = "--paper", "190.5x269.7mm", "--margin", "0", "-o", tmp_path / "out"
    assert "no room for registration marks" in run("export", "cut", source, *tight).output


@pytest.mark.parametrize("margin", [6.35, 10, 12, 16, 25])
@pytest.mark.parametrize("more", [(), ("--cricut",)])
def test_the_footer_is_inside_the_margin_and_clear_of_the_marks(tmp_path, margin, more):
    folder, _ = exported("cut", scenario(tmp_path, NINE), "--margin", margin, *more)
    pdf = (folder / "print.pdf").read_bytes()
    footer = Box.holding([*scale_bars(pdf, 0), *(word.box for word in pdf_words(pdf))])
    assert min(footer.x, footer.y, 210 - footer.right, 297 - footer.bottom) > margin - 0.01
    svg = min(folder.glob("svg/*")).read_text("utf-8")
    marks = re.findall(r'<g id="registration".*?</g>', svg, re.DOTALL)[0]
    points = re.findall(r"[ML] ?([\d.]+)[ ,]([\d.]+)", marks)
    assert points
    assert not any(footer.meets(Box.around((float(x), float(y)), 0.3)) for x, y in points)


def test_the_footer_shows_the_version(tmp_path):
    folder, _ = exported("cut", scenario(tmp_path, f"version: '0.37'\n{NINE}"))
    assert "0.37" in pdf_text((folder / "print.pdf").read_bytes(), 0)


def test_a_piece_spread_over_sheets_is_printed_but_not_cut(tmp_path):
    source = scenario(tmp_path, "maps: {road: {kind: squares, columns: 14, rows: 1}}")
    folder, said = exported("cut", source)
    assert "cut by hand" in said
    assert len(placed(folder)) == 2
    assert not list(folder.glob("svg/*"))


def test_a_cricut_sheet_fits_its_area_with_clear_gaps(tmp_path):
    body = NINE.replace("count: 9", "count: 3") + "units: {poster: {size: 180x240mm}}"
    folder, said = exported("cut", scenario(tmp_path, body), "--cricut")
    assert "Left out  1 card (Poster)" in said
    assert sorted(each["side"] for each in placed(folder)) == ["back"] * 3 + ["front"] * 3
    for page, row in enumerate(rows(folder / "sizes.csv"), 1):
        image, inches = picture(folder / row["file"]), (row["width_in"], row["height_in"])
        assert image.size == pytest.approx([300 * float(side) for side in inches], abs=1)
        assert image.width <= 6.75 * 300
        assert image.height <= 9.25 * 300
        cards = [each for each in placed(folder) if each["page"] == page]
        assert image.getchannel("A").histogram()[255] == pytest.approx(
            len(cards) * 750 * 1050, rel=0.01
        )
        left, top = (min(card[axis] for card in cards) for axis in "xy")
        for card in cards:
            x, y = card["x"] - left, card["y"] - top
            assert at(image, x + 1, y + 1)[3] == 255
            assert not x or at(image, x - 1, y + 1)[3] == 0


@pytest.mark.parametrize(
    ("outlines", "total"),
    [
        ([rectangle(Box(0, 0, 10, 10)), rectangle(Box(10, 5, 10, 10))], 75),
        ([rectangle(Box(0, 0, 30, 10)), *(rectangle(Box(x, 10, 5, 5)) for x in (2, 20))], 110),
        ([rectangle(Box(0, 0, 10, 10)), rectangle(Box(10.5, 0, 10, 10))], 80),
        ([polygon([(0, 0), (3, 0), (0, 4)]), polygon([(3, 0), (3, 4), (0, 4)])], 19),
        ([rectangle(Box(x, 0, 10, 10), 2) for x in (0, 10)], 42 + 8 * pi),
    ],
)
def test_any_stretch_that_two_outlines_share_is_cut_once(outlines, total):
    data = (
        " ".join(f"{op} {' '.join(map(str, values))}" for op, values in cut)
        for cut in each_once(outlines)
    )
    assert length(map(Path, data)) == pytest.approx(total, abs=0.02)
