"""Round corners, Silhouette's marks and DXF. ezdxf reads the DXF back."""

import random
from math import pi, tan

import ezdxf
import numpy
import pytest
from ezdxf import bbox
from ezdxf.path import make_path
from svgelements import Path

from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group
from kitgen.exports.cut.cut_dxf import dxf_file
from kitgen.exports.cut.cut_lines import Layer
from kitgen.writers.short_numbers import numbers
from tests.exports.export_helpers import DIAL, at, exported, picture, scenario
from tests.exports.test_cut import COUNTERS, NINE, layer, length
from tests.readback import pdf_images, pdf_text


def read_dxf(path):
    document = ezdxf.readfile(path)
    audit = document.audit()
    assert not audit.errors and not audit.fixes
    return document


def lines_on(document, name):
    return list(document.modelspace().query(f'*[layer=="{name}"]'))


def points_of(entity, height):
    """Close together, with y running down as on the page."""
    return numpy.array([complex(p.x, height - p.y) for p in make_path(entity).flattening(0.001)])


def furthest(points, line):
    """The greatest distance from any of the points to a line through other points."""
    starts, steps = line[:-1], numpy.diff(line)
    starts, steps = starts[steps != 0], steps[steps != 0]
    offsets = points[:, None] - starts
    return abs(offsets - (offsets / steps).real.clip(0, 1) * steps).min(axis=1).max()


def along(path):
    parts = (part for part in path.segments() if part.start is not None)
    return numpy.array([complex(*part.point(n / 200)) for part in parts for n in range(201)])


def test_dxf_has_the_svgs_lines_in_millimetres_on_named_layers(tmp_path):
    standee = "  hero: {form: standee, layout: solid}\n"
    source = scenario(tmp_path, COUNTERS + standee + DIAL)
    folder, _ = exported("cut", source, "--corner-radius", "3", "--gap", "2", "--backs", "none")
    seen = set()
    for svg in folder.glob("svg/*"):
        document = read_dxf(folder / "dxf" / f"{svg.stem}.dxf")
        assert (document.dxfversion, document.units) == ("AC1009", ezdxf.units.MM)
        assert {entity.dxftype() for entity in document.modelspace()} == {"POLYLINE"}
        for name, colour in ("cut", 1), ("score", 5), ("registration", 7):
            paths = [Path(part) for path in layer(svg, name) for part in path.as_subpaths()]
            for path, entity in zip(paths, lines_on(document, name.upper()), strict=True):
                assert entity.dxf.color == document.layers.get(name).color == colour
                assert furthest(along(path), points_of(entity, 297)) < 0.02
                seen.add(name)
    assert len(seen) == 3


def test_any_curve_is_followed_within_a_fiftieth_of_a_millimetre(tmp_path):
    chance = random.Random(1)
    curves = [[chance.uniform(0, 80) for _ in range(8)] for _ in range(12)]
    curves += [[0, 0, 50, 0, 0, 50, 0, 0], [0, 0, 60, 0, -30, 0, 20, 0], [0, 0, 9, 9, 9, -9, 18, 0]]
    outlines = [(("M", tuple(each[:2])), ("C", tuple(each[2:]))) for each in curves]
    text = dxf_file(Page(99, 99, Group(())), [Layer("cut", "#ff0000", outlines)], ["#ff0000"])
    (file := tmp_path / "curves.dxf").write_text(text)
    for curve, entity in zip(curves, read_dxf(file).modelspace(), strict=True):
        true = along(Path(f"M{numbers(curve[:2])} C{numbers(curve[2:])}"))
        made = points_of(entity, 99)
        assert max(furthest(true, made), furthest(made, true)) < 0.02


def test_dxf_keeps_like_colours_apart(tmp_path):
    source = scenario(tmp_path, "counters: {hero: {form: standee, layout: solid}}")
    folder, _ = exported("cut", source, "--cut-colour", "00aa00", "--score-colour", "00bb00")
    layers = read_dxf(folder / "dxf/page-01.dxf").layers
    assert layers.get("cut").color == 3
    assert layers.get("score").color not in (3, 7)


def test_round_corners_keep_nine_cards_on_a_sheet_and_share_their_straight_cuts(tmp_path):
    options = "--paper", "letter", "--corner-radius", "3mm"
    folder, _ = exported("cut", scenario(tmp_path, NINE), *options)
    [file] = folder.glob("svg/*")
    expected = 12 * (63.5 - 6 + 88.9 - 6) + 9 * 2 * pi * 3
    assert length(layer(file, "cut")) == pytest.approx(expected, abs=0.1)


def test_round_corners_reach_a_cricuts_picture_and_leave_counters_alone(tmp_path):
    options = "--cricut", "--backs", "none", "--corner-radius", "4mm"
    folder, _ = exported("cut", scenario(tmp_path, NINE.replace("9", "1")), *options)
    image = picture(folder / "png/page-01.png")
    assert [at(image, x, x)[3] for x in (1, 1.35)] == [0, 255]
    folder, said = exported("cut", scenario(tmp_path, COUNTERS), "--corner-radius", "4mm")
    assert "--corner-radius changed nothing" in said


@pytest.mark.parametrize(
    ("paper", "size", "arm", "per_sheet", "more"),
    [
        ("a4", (210, 297), 20, 6, ("--marks", "lines")),
        ("letter", (215.9, 279.4), 5, 8, ()),
        ("a4", (210, 297), 5, 8, ()),
    ],
)
def test_silhouette_marks_stand_alone_and_the_cuts_line_up(
    tmp_path, paper, size, arm, per_sheet, more
):
    options = "--silhouette", "--paper", paper, "--mark-length", arm, "--corner-radius", "3", *more
    folder, said = exported("cut", scenario(tmp_path, NINE), *options)
    assert f"length {arm}mm, thickness 0.5mm and inset 10mm" in said
    printed = pdf_images(folder / "print.pdf", 254)[0]
    ink = numpy.asarray(printed.convert("L")) < 128  # Ten pixels to a millimetre.
    side = int(10 * (10 + arm + 1.4))
    square, angle = numpy.zeros((2, side, side), bool)
    square[98:152, 98:152] = True
    angle[98:102, 98 : 100 + 10 * arm] = angle[98 : 100 + 10 * arm, 98:102] = True
    for corner, mark in (ink, square), (ink[:, ::-1], angle), (ink[::-1], angle):
        found, near = corner[:side, :side], mark.copy()
        for axis in 0, 1:
            near |= numpy.roll(near, 1, axis) | numpy.roll(near, -1, axis)
        assert found[mark].all() and not found[~near].any()
    assert "Page 1" in pdf_text(folder / "print.pdf", 0)

    document = read_dxf(folder / "dxf/page-01.dxf")
    whole = bbox.extents(document.modelspace())
    assert (*whole.extmin.vec2, *whole.extmax.vec2) == pytest.approx(
        (10, 10, size[0] - 10, size[1] - 10), abs=0.001
    )
    cards = lines_on(document, "CUT")
    assert len(cards) == per_sheet
    for card in cards:
        bulges = [abs(vertex.dxf.bulge) for vertex in card.vertices]
        assert card.is_closed and bulges == pytest.approx([tan(pi / 8), 0] * 4, abs=1e-4)
        box = bbox.extents([card])
        assert sorted(box.size.vec2) == pytest.approx([63.5, 88.9], abs=0.01)
        # The patch is 2 mm in from two edges of the printed card.
        left, top = round(10 * box.extmin.x), round(10 * (size[1] - box.extmax.y))
        face = ink[top + 5 :, left + 5 :][: int(10 * box.size.y) - 10, : int(10 * box.size.x) - 10]
        for axis in 0, 1:
            clear = numpy.flatnonzero((~face).sum(axis) > 30)
            assert min(clear[0], face.shape[1 - axis] - 1 - clear[-1]) == pytest.approx(15, abs=1)


def test_a_piece_too_large_for_a_silhouette_is_left_out_and_named(tmp_path):
    slab = "components: {slab: {kind: mat, title: Slab, size: 195x270mm}}\n"
    _, said = exported("cut", scenario(tmp_path, NINE + slab), "--silhouette")
    assert "(Slab): the Silhouette's area is only" in said
