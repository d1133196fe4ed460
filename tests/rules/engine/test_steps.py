"""Each step and expression, with figures that can be worked out by hand."""

from fractions import Fraction as F

import pytest

from kitgen.rules.dry_run import play
from kitgen.rules.odds import odds_of
from tests.rules.engine.editions import edition_of


def first(source, name="hit", **options):
    return odds_of(edition_of(source), name, **options).first_round


def holds(steps, condition, more=""):
    """The chance that a condition holds after some steps of set-up."""
    source = (
        f"{more}\nvars: {{x: 0, y: 0}}\nsetup: [{steps}, {{if: '{condition}', then: [note: hit]}}]"
    )
    chance = sum(first(source).values())
    if chance in (0, 1):  # One game must then agree.
        told = [line.text for line in play(edition_of(source), 1).lines]
        assert ('"Hit" happens.' in told) == bool(chance)
    return chance


@pytest.mark.parametrize(
    ("condition", "chance"),
    [
        ("(x - 7) / 2 == -4", 1),
        ("(x - 7) % 3 == 2 and (x + 7) % -3 == -2", 1),
        ("(x + 5 or 0) + (x + 2 and 7) == 2", 1),
        ("x != 0 and 1 / x", 0),
        ("x == 0 or 1 / x", 1),
        ("not x == 1", 1),
        ("min(3, x + 9, 5) + max(x, -2) + abs(x - 4) == 7", 1),
        ("d6 == d6", F(1, 6)),
        ("2D10 == 11", F(1, 10)),
        ("d66 == 17", 0),
        ("d66 / 10 == 6", F(1, 6)),
        ("2d66 == 2", F(1, 66**2)),
        ("d2 == 1 or d3 == 1", F(2, 3)),
        ("round == 0", 1),
    ],
)
def test_expressions(condition, chance):
    assert holds("set: {x: d2 * 0}", condition) == chance


DECK = "decks: {k: {cards: [{id: a, count: 2}, {id: b, count: 2, aside: true}], when_empty: skip}}"
TRACK = "tracks: {t: {values: 1-4}}"
ASK = "asks: {q: {values: 1-3, assume: %s}}"
DIAL = "dials: {w: {slots: 4, at_end: %s, effects: [{id: e, slots: [2, 4]}]}}"
TABLE = "tables: {t: {dice: d4, reroll: 4, rows: [{result: 1-3}]}}"


@pytest.mark.parametrize(
    ("more", "steps", "condition", "chance"),
    [
        ("", "set: {x: 2, y: x + 1}", "y == 3", 1),
        ("", "set: {x: 2}, {repeat: x, do: [add: {x: 1}]}", "x == 4", 1),
        ("", "{repeat: x - 1, do: [add: {y: 1}]}", "y == 0", 1),
        (TRACK, "Wait.", "t == 1", 1),
        (TRACK, "add: {t: 9}, add: {t: -1}", "t == 3", 1),
        (TRACK, "set: {t: -9}", "t == 1", 1),
        (DECK, "put_back: k.a", "left(k) == 2", 1),
        (DECK, "draw: k, put_back: k.a, put_back: k.a", "left(k.a) == 2", 1),
        (DECK, "put_back: k.b, shuffle: k", "left(k.b) == 1 and left(k) == 3", 1),
        (DECK, "draw: k, draw: k, draw: k", "left(k) == 0", 1),
        (DECK, "put_back: k.b, draw: k, put_back: k.b, shuffle: k", "left(k.b) == 1", F(1, 3)),
        ("decks: {k: {cards: [{do: [shuffle: k]}]}}", "draw: k, draw: k", "left(k) == 1", 1),
        (ASK % "2", "Wait.", "q == 0", 1),
        (ASK % "9", "ask: q", "q == 3", 1),
        (ASK % "q + 1", "ask: q, ask: q", "q == 2", 1),
        (ASK % "{1: 1, 2: 1, 3: 2}", "{ask: q, max: 2}", "q == 2", F(3, 4)),
        (ASK % "{1: 12.5%, 3: 87.5%}", "ask: q", "q == 1", F(1, 8)),
        (ASK % "2", "{ask: q, max: 0}", "q == 0", 1),
        (DIAL % "stop", "{turn: w, by: 9}", "w == 4 and w.e", 1),
        (DIAL % "stop", "{turn: w, by: -1}", "w == 1 and not w.e", 1),
        (DIAL % "wrap", "{turn: w, by: -1}", "w == 4", 1),
        (DIAL % "wrap", "{turn: w, by: 9}", "w == 2", 1),
        (TABLE, "Wait.", "t == 0", 1),
        (TABLE, "roll: t", "t == 3", F(1, 3)),
    ],
)
def test_steps(more, steps, condition, chance):
    assert holds(steps, condition, more) == chance


def test_a_fixed_deck_gives_the_first_card_left_as_written():
    source = """
    rounds: 6
    decks:
      k:
        order: fixed
        when_empty: reshuffle
        cards: [{id: a}, {id: b, do: [{if: round == 2, then: [put_back: k.a]}]}, {id: c}]
    round: [{phase: P, do: [draw: k]}]
    """
    assert first(source, "k.c") == {4: 1}


def test_a_dial_shows_at_the_start_and_where_it_lands_but_not_in_passing():
    source = """
    rounds: 3
    dials:
      w: {slots: 6, effects: [{id: a, slots: 1}, {id: b, slots: 2}, {id: c, slots: 5}]}
    round: [{phase: P, do: [{turn: w, by: 2}]}]
    """
    assert [first(source, f"w.{effect}") for effect in "abc"] == [{0: 1}, {}, {2: 1}]


def test_an_end_stops_the_game_from_any_depth():
    source = """
    endings: {over: {}}
    routines: {r: {do: [{repeat: 3, do: [{if: d2 == 1, then: [end: over]}]}]}}
    setup: [use: r, note: hit]
    """
    assert first(source) == {0: F(1, 8)}


LAST = """
rounds: 3
round: [{phase: P, do: [Wait.]}]
finally: [{if: round == rounds, then: [note: hit]}]
"""


def test_finally_is_part_of_the_last_round():
    assert first(LAST) == first(LAST, rounds=99) == {3: 1}
    assert first(LAST, rounds=2) == {}


def test_with_no_round_play_stops_after_setup():
    assert first("rounds: 3\nfinally: [note: hit]") == {}


def test_with_no_last_round_odds_are_for_thirty():
    source = "round: [{phase: P, do: [{if: round >= 30 and d2 == 1, then: [note: hit]}]}]"
    assert first(source) == {30: F(1, 2)}
    assert first(source, rounds=31) == {30: F(1, 2), 31: F(1, 4)}
