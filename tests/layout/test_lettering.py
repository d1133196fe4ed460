import pytest

from kitgen import bundled
from kitgen.drawing.colours import contrast
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.shapes import Glyphs
from kitgen.writers.svg import svg_text
from tests.pieces.card_helpers import (
    attempt,
    draw,
    draw_list,
    laid_out,
    shapes_in,
    text_of,
    word_box,
    words_of,
)
from tests.readback import SAME, difference, drawing_image, ink_box, svg_image, svg_labels

PLACE = "left: 10, width: 40, top: 10, height: 30"
BOOK = "theme: {fonts: {book: Crimson Text}}\n"


def card_of(folder, keys, text="Official Seal"):
    (card,) = draw(folder, laid_out(f"a: {{text: '{text}', {PLACE}, {keys}}}") + BOOK)
    return card


def image_of(drawing):
    return drawing_image(drawing, 60, 80, 200).convert("RGB")


def colours_in(drawing):
    counted = image_of(drawing).getcolors(10**6)
    return {f"#{bytes(colour).hex()}" for count, colour in counted if count > 30}


@pytest.mark.parametrize(
    "keys",
    [
        "outline: red, shadow: black",
        "tracking: 30%",
        "small_caps: true",
        "small_caps: true, font: book",
        "arc: top, outline: red",
        "arc: bottom, tracking: 10%, small_caps: yes, font: book bold",
    ],
)
def test_lettering_is_found_once_and_is_the_same_in_pdf_and_svg(tmp_path, keys):
    card = card_of(tmp_path, f"size: 14pt, {keys}")
    svg = svg_text(card.front, 60, 80)
    assert text_of(card) == "Official Seal"
    assert svg_labels(svg) == ["Official Seal"]
    assert difference(image_of(card.front), svg_image(svg, 200)) < SAME


@pytest.mark.parametrize(
    "keys",
    [
        "outline: black, outline_width: 2mm",
        "shadow: black, shadow_offset: -3mm x 3mm",
        "tracking: 60%",
        "arc: top",
        "arc: bottom, arc_radius: 60mm, outline: black",
    ],
)
def test_text_shrinks_until_all_of_it_is_in_its_box(tmp_path, keys):
    ink = ink_box(image_of(card_of(tmp_path, f"size: 90pt, {keys}").front), 200)
    assert ink.x > 9.8 and ink.right < 50.2 and ink.y > 9.8 and ink.bottom < 40.2
    assert ink.width > 33


@pytest.mark.parametrize(
    "keys", ["tracking: 100%", "outline: red, outline_width: 16", "arc: top, arc_radius: 4"]
)
def test_lettering_that_leaves_no_room_overflows(tmp_path, keys):
    _, problems = attempt(tmp_path, laid_out(f"a: {{text: Administration, {PLACE}, {keys}}}"))
    assert [problem.code for problem in problems] == ["overflow"]


def test_an_arc_in_a_stack_takes_only_the_height_that_it_needs(tmp_path):
    boxes = "s: {stack: down, boxes: {a: {text: Curved words, arc: bottom}, b: {text: Next}}}"
    (card,) = draw(tmp_path, laid_out(boxes))
    assert 0 < word_box(card, "Curved").y < word_box(card, "Next").y < 10


def test_an_outline_and_a_shadow_are_drawn_and_low_ink_drops_them(tmp_path):
    card = card_of(tmp_path, "size: 28pt, colour: white, outline: '#aa0000', shadow: '#0000aa'")
    assert {"#aa0000", "#0000aa"} <= colours_in(card.front)
    low = colours_in(InkConverter("low").ink(card.front))
    assert not {"#aa0000", "#0000aa"} & low
    assert max(contrast(colour, "#ffffff") for colour in low) >= 4.5


def test_tracking_adds_its_share_of_the_size_between_letters(tmp_path):
    cards = (card_of(tmp_path, f"size: 5mm, tracking: {share}", "HHHH") for share in ("0", "20%"))
    plain, tracked = (word_box(card, "HHHH").width for card in cards)
    assert tracked - plain == pytest.approx(3, abs=0.05)


def test_justified_lines_fill_the_box_but_for_the_last(tmp_path):
    card = card_of(tmp_path, "align: justify", "Hold the hill and " * 4 + "then rest awhile")
    ends = {round(word.box.centre[1] / 4.233): word.box.right for word in words_of(card)}
    *full, last = ends.values()
    assert len(full) > 1 and full == pytest.approx([50] * len(full), abs=0.4)
    assert last < 48


@pytest.mark.parametrize(("font", "sizes"), [("body", 1), ("book", 2)])
def test_small_capitals_are_the_fonts_own_or_else_made(tmp_path, font, sizes):
    card = card_of(tmp_path, f"small_caps: true, size: 20pt, font: {font}", "Hp hp")
    assert len({s.size for s in shapes_in(card.front) if isinstance(s, Glyphs)}) == sizes
    capital, small = word_box(card, "Hp"), word_box(card, "hp")
    assert small.bottom == pytest.approx(capital.bottom, abs=0.1)  # No descender.
    assert 0.7 < small.height / capital.height < 0.9


def test_colour_within_a_line(tmp_path):
    card = card_of(tmp_path, "size: 20pt", "A <colour=#c00>**red**</colour> one")
    assert text_of(card) == "A red one"
    assert "#cc0000" in colours_in(card.front)


@pytest.mark.parametrize(
    "text", ["<color=red>a</color>", "<colour=red>a", "a</colour>", "[a]{red}"]
)
def test_what_is_not_the_colour_markup_prints_as_typed(tmp_path, text):
    assert text_of(card_of(tmp_path, "size: 8pt", text)) == text


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("text: Hi, colour: '#ffee00'", "hard to read"),
        ("icon: sun, colour: '#ffee00'", "hard to read"),
        ("text: '<colour=#ffee00>Hi</colour>'", "hard to read"),
        ("text: Hi, colour: '#ffee00', outline: white", "hard to read"),
        ("text: Hi, colour: '#ffee00', outline: black", ""),
        ("text: Hi, colour: '#ffee00', shadow: black", ""),
    ],
)
def test_a_designers_colour_is_obeyed_with_a_warning_if_it_wont_read(tmp_path, keys, said):
    (card,), problems = attempt(tmp_path, laid_out(f"a: {{{keys}, size: 40pt}}"))
    assert "#ffee00" in colours_in(card.front)
    assert [(p.severity, said in p.message) for p in problems] == [("warning", True)] * bool(said)


def test_a_saved_copy_of_a_built_in_layout_still_adjusts_its_colours(tmp_path):
    (copy := tmp_path / "mine.yaml").write_bytes(bundled.layouts()["card"].read_bytes())
    rows = [("Name", "Text", "Colour", "Icon", "Cost"), ("Sun", "Shines.", "#ffee00", "sun", "2")]
    ((own,), problems), ((built_in,), _) = (
        draw_list(tmp_path, rows, layout=each) for each in (str(copy), "")
    )
    assert problems == []
    assert image_of(own.front) == image_of(built_in.front)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("text: a, tracking: 5", "such as 5%"),
        ("text: a, arc: 90", "top, bottom"),
        ("text: a, font: Arial", "'fonts'"),
        ("text: a, small_caps: maybe", "true"),
        ("text: '<colour=rde>a</colour>'", "Did you mean 'red'?"),
    ],
)
def test_a_bad_value_is_reported_with_its_cure(tmp_path, keys, said):
    _, (problem,) = attempt(tmp_path, laid_out(f"a: {{{keys}}}"))
    assert said in problem.message and problem.at.line == 8
