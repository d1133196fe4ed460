import pytest

from kitgen.reference.components import component_boxes
from tests.reference.making import contents


def deck_rows(folder, kinds, keys=""):
    cards = [f"{{title: Card {n}}}" for n in range(kinds)]
    cards += "{title: Joker, aside: true, count: 2}", "{id: doom, aside: true}"
    made = contents(folder, f"decks: {{d: {{{keys}cards: [{', '.join(cards)}]}}}}")
    return next(component_boxes(made.edition, made.words, {})).rows


@pytest.mark.parametrize("kinds", [25, 200])
def test_a_large_deck_names_the_cards_that_start_aside(tmp_path, kinds):
    rows = [(row.title, row.text) for row in deck_rows(tmp_path, kinds)]
    assert ("Set aside at the start.", "Joker\xa0(2), Doom") in rows


def test_a_huge_deck_is_listed_only_if_its_order_matters(tmp_path):
    assert "Card 198, Card 199" in deck_rows(tmp_path, 200, "order: fixed, ")[-1].text
    assert not any("Card 199" in row.text for row in deck_rows(tmp_path, 200))
