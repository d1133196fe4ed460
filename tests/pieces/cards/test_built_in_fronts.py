import re
from collections import Counter

import pytest
from PIL import Image

from kitgen.drawing.colours import contrast
from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import MARK_SIZE
from kitgen.rendering.themes import built_in_themes
from kitgen.units import CARD_SIZES
from tests.pieces.card_helpers import attempt, colours_at, draw, text_of, type_sizes, words_of
from tests.readback import drawing_image

LAYOUTS = ("full_art", "playing_card", "two_way", "landscape")
RULE = "Each player draws two cards, then discards one."
CARDS = f"""[
    {{title: Castle Gate, rank: 10, icon: castle, text: "{RULE}", fields: {{Cost: 3}}}},
    {{title: Hill, picture: white.jpg, text: Go., flavour: Windy, fields: {{Cost: 0, Range: 12}}}},
    {{title: Bare, colour: yellow}},
    {{text: "{RULE}", fields: {{Type: Lasting enchantment}}}},
]"""
WORDS = (
    f"Castle Gate 10 {RULE} Cost 3",
    "Hill Go Windy Cost 0 Range 12",
    "Bare",
    f"{RULE} Type Lasting enchantment",
)


def letters(text):
    """Turned words are read back in pieces, so only their letters can be counted on."""
    return Counter(re.findall(r"\w", text))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("size", "theme"),
    [
        *((size, "classic") for size in (*CARD_SIZES, "88x63mm")),
        *(("mini-us", theme) for theme in built_in_themes() if theme != "classic"),
    ],
)
def test_all_words_are_there_legible_and_clear_of_cut_and_mark(tmp_path, layout, size, theme):
    Image.new("L", (900, 1500), "white").save(tmp_path / "white.jpg")
    deck = f"{{size: {size}, layout: {layout}, numbered: true, cards: {CARDS}}}"
    cards = draw(tmp_path, f"theme: {theme}\ndecks: {{set: {deck}}}")
    for number, (card, words) in enumerate(zip(cards, WORDS, strict=True), start=1):
        assert not letters(f"{words} Set {number}/4") - letters(text_of(card))
        assert min(type_sizes(card.front)) >= 6
        mark = Box.around(card.mark, MARK_SIZE)
        for word, box in words_of(card):
            assert min(box.x, box.y, card.width - box.right, card.height - box.bottom) >= 2.99, word
            assert box.right < mark.x or box.x > mark.right or box.bottom < mark.y, word


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_card_overflows_or_runs_on_with_every_word(tmp_path, layout):
    text = " ".join(f"Rule{number} holds." for number in range(100, 220))
    deck = f"layout: {layout}, cards: [{{title: Law, icon: castle, text: {text}}}]"
    _, problems = attempt(tmp_path, f"decks: {{laws: {{{deck}}}}}")
    assert {problem.code for problem in problems} == {"overflow"}
    cards = draw(tmp_path, f"decks: {{laws: {{overflow: continue, {deck}}}}}")
    assert re.findall(r"Rule\d+", " ".join(map(text_of, cards))) == re.findall(r"Rule\d+", text)


def test_full_art_shades_a_white_picture_only_behind_the_words(tmp_path):
    Image.new("RGB", (750, 1050), "white").save(tmp_path / "white.png")
    cards = "[{title: Snow, picture: white.png, text: Cold.}]"
    (card,) = draw(tmp_path, f"decks: {{a: {{layout: full_art, cards: {cards}}}}}")
    title = dict(words_of(card))["Snow"]
    art, shade = colours_at(card, (30, 30), (title.x - 3, title.y))
    assert art == "#ffffff" and contrast(shade, "#ffffff") >= 4.5


def pips_by_column(card):
    """How many separate marks lie in the left, middle and right columns of pips."""
    dpi = 100
    image = drawing_image(card.front, card.width, card.height, dpi).convert("L")
    counts = []
    for x in (19.4, card.width / 2, card.width - 19.4):
        column = (image.getpixel((round(x * dpi / 25.4), y)) for y in range(image.height))
        counts.append(len(re.findall("1+", "".join(str(int(grey < 160)) for grey in column))))
    return counts


def test_each_rank_has_its_pips_in_the_usual_columns(tmp_path):
    (tmp_path / "ranks.csv").write_text(
        "Name,Suit\n" + "".join(f"{rank},Diamonds\n" for rank in range(2, 11))
    )
    cards = draw(tmp_path, "decks: {a: {layout: playing_card, from: ranks.csv}}")
    assert [pips_by_column(card) for card in cards] == [
        *([0, 2, 0], [0, 3, 0], [2, 0, 2], [2, 1, 2], [3, 0, 3]),
        *([3, 1, 3], [3, 2, 3], [4, 1, 4], [4, 2, 4]),
    ]
    assert text_of(cards[0]) == "2 2"
    assert colours_at(cards[1], (31.75, 44.45)) == ["#b3261e"]


def test_a_rank_or_suit_that_is_no_index_is_still_printed(tmp_path):
    (tmp_path / "ranks.csv").write_text(
        "Name,Rank,Suit\nOne,Queen,♠\nTwo,Captain,Trumps\n", "utf-8"
    )
    queen, captain = draw(tmp_path, "decks: {a: {layout: playing_card, from: ranks.csv}}")
    assert sorted(text_of(queen).split()) == ["One", "Q", "Q"]
    assert "Rank: Captain" in text_of(captain) and "Suit: Trumps" in text_of(captain)


def test_the_second_end_has_its_own_columns(tmp_path):
    (tmp_path / "ends.csv").write_text(
        "Name,Text,Cost,Name 2,Reversed,Cost 2,Colour 2,Level 2\n"
        "Day,Gain,1,Night,Steal,3,green,x\nNoon,Rest,4,,,5,,\n"
    )
    day, noon = draw(tmp_path, "decks: {a: {layout: two_way, from: ends.csv}}")

    def half(card, lower):
        return " ".join(word for word, box in words_of(card) if (box.y > card.height / 2) == lower)

    assert half(day, False) == "Day Gain Cost: 1 Level 2: x"
    assert letters(half(day, True)) == letters("Night Steal Cost 3")
    assert colours_at(day, (2, 2), (2, 87)) == ["#24527a", "#2b7a3d"]
    assert half(noon, False) == "Noon Rest Cost: 4 Cost 2: 5"
    assert letters(half(noon, True)) == letters(half(noon, False))


@pytest.mark.parametrize(("size", "turned"), [("poker", True), ("88x63mm", False)])
def test_landscape_is_turned_only_on_an_upright_card(tmp_path, size, turned):
    (card,) = draw(
        tmp_path, f"decks: {{a: {{layout: landscape, size: {size}, cards: [Highlands]}}}}"
    )
    title = dict(words_of(card))["Highlands"]
    assert (title.height > title.width) == turned


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_scenarios_own_layout_of_the_same_name_wins(tmp_path, layout):
    own = f"layouts: {{{layout}: {{boxes: {{name: {{text: 'Mine {{{{ title }}}}', top: 9mm}}}}}}}}"
    (card,) = draw(tmp_path, f"{own}\ndecks: {{a: {{layout: {layout}, cards: [Oak]}}}}")
    assert text_of(card) == "Mine Oak"


def test_a_second_end_that_is_too_full_is_named(tmp_path):
    (tmp_path / "ends.csv").write_text("Name,Text,Text 2\nDay,Short.," + "Long words. " * 60)
    _, (problem,) = attempt(tmp_path, "decks: {a: {layout: two_way, from: ends.csv}}")
    assert problem.code == "overflow" and "'Text 2'" in problem.message
