from itertools import combinations
from pathlib import Path

import pytest
from PIL import ImageChops

from kitgen import bundled
from kitgen.drawing.colours import luminance
from kitgen.drawing.low_ink import LowInkConverter
from kitgen.pieces.wargame.symbols import PARTS, SIZE_MARKS
from kitgen.problems import in_file_order
from tests.pieces.card_helpers import attempt, colours_at, draw, draw_list, text_of, type_sizes
from tests.readback import drawing_image

COUNTERS = "counters: {units: {from: units.csv, layout: wargame, size: %s}}\n"


def units(folder, rows, size="5/8in", more=""):
    (folder / "units.csv").write_text(rows, "utf-8")
    pieces, problems = attempt(folder, COUNTERS % size + more)
    return pieces, [*in_file_order(problems)]


def good(*arguments, **keys):
    pieces, problems = units(*arguments, **keys)
    assert problems == []
    return pieces


def grey(piece, drawing=None, dpi=300):
    return drawing_image(drawing or piece.front, piece.width, piece.height, dpi).convert("L")


def differ(first, second):
    return ImageChops.difference(first, second).getextrema()[1] > 100


def test_the_lists_of_names_agree_with_the_drawings_and_the_manual():
    assert [*bundled.synonyms("unit_symbols")] == [*PARTS]
    assert [*bundled.synonyms("unit_sizes")] == [*SIZE_MARKS]
    manual = (Path(__file__).parents[3] / "docs" / "cards.md").read_text("utf-8")
    assert [name for name in (*PARTS, *SIZE_MARKS) if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("header", "names"), [("Type", [n for n in PARTS if n != "amphibious"]), ("Size", SIZE_MARKS)]
)
def test_every_mark_differs_at_half_an_inch_in_grey_and_low_ink(tmp_path, header, names):
    pieces = good(tmp_path, f"{header},Move\n" + "".join(f"{n},4\n" for n in names), "1/2in")
    images = [grey(piece, LowInkConverter(True).ink(piece.front)) for piece in pieces]
    assert len(images) == len(names)
    assert all(differ(*pair) for pair in combinations(images, 2))


def test_other_names_draw_the_same_and_kinds_alone_mean_infantry(tmp_path):
    rows = "Type,Size\nMech,II\nArmored Infantry,Bn\nmechanised infantry,battalion\nTank,II\n"
    first, *same, tank = map(grey, good(tmp_path, rows))
    assert not any(differ(first, other) for other in same) and differ(first, tank)


@pytest.mark.parametrize("size", ["1/2in", "5/8in", "3/4in"])
def test_a_full_counter_keeps_clear_of_the_cut(tmp_path, size):
    rows = "Side,Unit,Type,Size,Attack,Defence,Move,Setup\nA,112/45,Inf,XXXXX,12,10,8,0304\nB,1\n"
    piece, _ = good(tmp_path, rows, size)
    assert set(text_of(piece).split()) == {"112/45", "0304", "12-10-8"}
    assert min(type_sizes(piece.front)) >= 6
    image = grey(piece, dpi=508)  # Twenty pixels to a millimetre.
    ground = image.getpixel((5, 5))
    left, top, right, bottom = image.point(lambda tone: 255 * (tone > ground + 60)).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 27


@pytest.mark.parametrize(
    ("header", "row", "front", "back"),
    [
        ("Attack,Defense,MA,Reduced Attack", "4,3,6,2", "4-3-6", "2-3-6"),
        ("Move,Strength,Strength (reduced)", "6,4,2", "4-6", "2-6"),
        ("Attack,Defence,Move,Reduced", "4,3,6,2-1", "4-3-6", "2-1-6"),
        ("Factors,Back", "(4)-3-6,2-1-5", "(4)-3-6", "2-1-5"),
        ("Combat,Range,Move,Reduced", "4,3,6,2", "4³-6", "2³-6"),
        ("Attack,Defence,Move,Reduced defence", ",3,6,1\nInf,1,1,1,1", "•-3-6", "•-1-6"),
        ("Combat,Move,Back", "4,6,Shaken", "4-6", "Shaken"),
    ],
)
def test_the_factors_of_both_sides(tmp_path, header, row, front, back):
    piece = good(tmp_path, f"Type,{header}\nInf,{row}\n")[0]
    assert (text_of(piece).strip(), text_of(piece, "back").strip()) == (front, back)


def test_only_a_unit_with_reduced_factors_has_a_back_and_it_has_a_band(tmp_path):
    two, one = good(tmp_path, "Type,Combat,Reduced\nInf,4,2\nInf,1,\n")
    assert one.back is None
    (front,), (back,) = (colours_at(two, (-1, 14), side=side) for side in ("front", "back"))
    assert luminance(front) < 0.2 and back == "#ffffff"


def test_colours_come_from_the_row_or_the_side(tmp_path):
    rows = "Side,Color,Type\nOld Guard,,Inf\nRed,,Inf\nRed,Green,Inf\nRed,#102030,Inf\n"
    pieces = good(tmp_path, rows, more="theme: {colours: {old_guard: '#ccddee'}}")
    found = [colours_at(piece, (0.5, 8))[0] for piece in pieces]
    assert found == ["#ccddee", "#b3261e", "#2b7a3d", "#102030"]


def test_sides_differ_without_colour_and_from_set_to_set(tmp_path):
    (tmp_path / "units.csv").write_text("Side,Type\nNorth,Inf\nSouth,Inf\n")
    entry = "{from: units.csv, layout: wargame, filter: {Side: %s}%s}"
    for colour in "", ", colour: white":
        body = f"counters: {{a: {entry % ('North', colour)}, b: {entry % ('South', colour)}}}"
        assert differ(*map(grey, draw(tmp_path, body)))


def test_a_marker_has_its_own_back(tmp_path):
    rows = "Name,Icon,Colour,Back title,Back icon,Back colour\nOurs,crown,blue,Theirs,spade,red\n"
    (piece,) = good(tmp_path, rows)
    assert (text_of(piece).strip(), text_of(piece, "back").strip()) == ("Ours", "Theirs")
    assert colours_at(piece, (0.5, 8), side="back") == ["#b3261e"]


@pytest.mark.parametrize(
    ("header", "cell", "severity", "says"),
    [
        ("Type", "mountain infantery", "error", "Did you mean 'infantry'?"),
        ("Type", "dragons", "error", "Choose from: infantry, armour"),
        ("Type", "artillery engineers", "error", "would hide each other"),
        ("Size", "Batallion", "error", "Did you mean 'battalion'?"),
        ("Colour", "gren", "error", "Did you mean 'green'?"),
        ("Range", "far", "error", "whole number"),
        ("Atack", "3", "warning", "Did you mean 'Attack'?"),
    ],
)
def test_a_wrong_cell_is_told_at_its_place(tmp_path, header, cell, severity, says):
    _, (problem,) = units(tmp_path, f"Combat,Reduced,{header}\n4,2,{cell}\n")
    assert says in problem.message and problem.severity == severity
    assert (problem.at.line, problem.at.column) == (2 if severity == "error" else 1, 3)


def test_reduced_factors_must_match_the_front(tmp_path):
    _, (problem,) = units(tmp_path, "Factors,Reduced\n4-3-6,2\n")
    assert "doesn't match the front's factors" in problem.message


def test_cards_say_that_they_lose_the_reduced_side(tmp_path):
    rows = [["Name", "Type", "Combat", "Reduced"], ["1st", "Inf", "4", "2"]]
    _, (problem,) = draw_list(tmp_path, rows, layout="wargame", size="30x30mm")
    assert "reduced sides are not printed" in problem.message


def test_a_scenarios_own_layout_of_that_name_wins(tmp_path):
    own = "layouts: {wargame: {boxes: {all: {text: '{{ type }} {{ reduced }}'}}}}"
    (piece,) = good(tmp_path, "Name,Type,Reduced\nA,Ogre,2\n", "1in", own)
    assert text_of(piece).strip() == "Ogre 2" and piece.back is None


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_layout_that_extends_it_can_show_another_column(tmp_path, in_a_file):
    box = "{text: '{{ morale }}', width: 4, height: 4, left: 2, top: 2}"
    layout = f"{{extends: wargame, boxes: {{morale: {box}}}}}"
    (tmp_path / "own.yaml").write_text(layout)
    own = f"layouts: {{wargame: {'own.yaml' if in_a_file else layout}}}"
    (piece,) = good(tmp_path, "Type,Combat,Morale\nInf,4,B\n", "1in", own)
    assert set(text_of(piece).split()) == {"4", "B"}
