from fractions import Fraction

import pytest

from kitgen import markup
from kitgen.rules.edition import make_edition
from kitgen.rules.odds_results import Advice, Case, Rule
from kitgen.rules.wording import as_text
from kitgen.rules.wording.advice import word_advice
from kitgen.rules.wording.step_lists import word_setup
from kitgen.scenario.yaml_loader import read_scenario
from kitgen.words import Words
from tests.rules.engine.editions import edition_of

GUILD = """
format: 1
title: Guild
tracks: {gold: {values: 0-9}, fame: {values: 0-9}}
asks: {buy: {values: 0-2, best_for: gold}}
decks:
  purse:
    cards:
      - {id: copper, count: 7}
      - {id: silver, count: 4, aside: true}
      - {id: crown, aside: true}
piles: {hand: {of: purse}}
"""


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("put_back: purse.silver", "one Silver (a discarded one, or else one that is set aside)"),
        ("put_back: purse.crown", "Shuffle Crown into the Purse deck."),
        ("add: {gold: left(hand.copper)}", "the number of Copper in the Hand."),
        ("add: {gold: left(purse.copper)}", "the number of Copper left in the Purse deck."),
    ],
)
def test_players_are_told_which_copies(step, expected):
    text = as_text(word_setup(edition_of(f"{GUILD}setup: [{step}]"), Words()))
    assert expected in markup.plain(text).replace("\xa0", " ")


@pytest.mark.parametrize(("second", "opening"), [(1, "Also answer"), (2, "If not, answer")])
def test_a_second_reason_for_one_answer_is_not_told_as_an_exception(second, opening):
    cases = Case("gold", "at_least", 5, 1), Case("fame", "at_least", 3, second)
    advice = Advice(
        ask="buy", best_for="gold", is_winner=False, best=Fraction(1), matters=True,
        rule=Rule(cases, 0, Fraction(1)), never_best=(), is_capped=False, cut_off=None,
    )  # fmt: skip
    edition = edition_of(f"{GUILD}setup: [ask: buy]")
    assert list(word_advice(advice, edition, Words()))[1].startswith(opening)


def test_a_draft_keeps_a_condition_on_a_track_whose_values_run_backwards(tmp_path):
    path = tmp_path / "draft.yaml"
    path.write_text(
        "format: 1\ntitle: Draft\ntracks: {alarm: {values: high to 1}}\n"
        "params: {high: {default: 5}}\nsetup: [{if: alarm in 2-3, then: [Run.]}]\n"
    )
    edition = make_edition(read_scenario(path).scenario)
    assert edition.ends(edition.scenario.tracks["alarm"].values) == (5, 1)
    assert as_text(word_setup(edition, Words())) == "If the Alarm is 2–3: Run."
