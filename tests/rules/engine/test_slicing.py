"""What a slice must keep, and what it must leave out."""

from fractions import Fraction as F

import pytest

from kitgen.rules.budget import DEFAULT_STEPS, Budget
from kitgen.rules.engine.probability import slice_for_moment
from kitgen.rules.odds import odds_of
from kitgen.rules.proof import prove, prover_for
from tests.rules.engine.editions import edition_of


def first(source, name):
    return odds_of(edition_of(source), name).first_round


def test_it_keeps_every_end_and_its_guards():
    source = """
    rounds: 2
    vars: {x: 0}
    tables: {t: {dice: d4, rows: [{result: 1, do: [add: {x: 1}]}, {result: 2-4}]}}
    round:
      - phase: P
        do: [roll: t, {if: x, then: [end: early]}, {if: round == 2, then: [note: hit, end: late]}]
    endings: {early: {}, late: {}}
    """
    assert first(source, "hit") == {2: F(9, 16)}


def test_it_keeps_apart_cards_that_are_aside():
    source = """
    decks: {k: {cards: [{id: a}, {id: b, count: 5, aside: true}, {id: c}]}}
    setup: [shuffle: k, draw: k]
    """
    assert first(source, "k.c") == {0: F(1, 2)}


def test_it_keeps_apart_cards_that_are_put_back():
    source = """
    decks: {k: {cards: [{id: a}, {id: b}, {id: c}]}}
    setup: [draw: k, put_back: k.b, draw: k]
    """
    assert first(source, "k.c") == {0: F(1, 3) + F(1, 3) * F(1, 2) + F(1, 3) * F(1, 3)}


def test_it_keeps_apart_cards_that_left_reads():
    source = """
    decks: {k: {cards: [{id: a}, {id: b}, {id: c}]}}
    setup: [draw: k, {if: left(k.b) == 0, then: [note: hit]}]
    """
    assert first(source, "hit") == {0: F(1, 3)}


def test_it_keeps_the_places_of_cards_in_a_fixed_order():
    source = """
    rounds: 3
    decks: {k: {order: fixed, cards: [{id: a}, {id: b}, {id: c}]}}
    round: [{phase: P, do: [draw: k]}]
    """
    assert first(source, "k.b") == {2: 1}


def test_it_keeps_a_deck_of_like_cards_that_can_be_empty():
    source = """
    vars: {x: 0}
    decks: {k: {when_empty: skip, cards: [{count: 2, do: [add: {x: 1}]}]}}
    setup: [{repeat: 3, do: [draw: k]}, {if: x == 2, then: [note: hit]}]
    """
    assert first(source, "hit") == {0: 1}


@pytest.mark.parametrize("may_not_run", ["draw: k", "{repeat: d2 - 2 + y, do: [set: {x: 0}]}"])
def test_a_var_is_not_zeroed_before_a_write_that_may_not_run(may_not_run):
    source = f"""
    vars: {{x: 0, y: 0}}
    decks: {{k: {{when_empty: skip, cards: [{{do: [set: {{x: 0}}]}}]}}}}
    setup: [draw: k, set: {{x: 3}}, {may_not_run}, {{if: x == 3, then: [note: hit]}}, set: {{y: 1}}]
    """
    assert first(source, "hit") == {0: 1}


def test_it_keeps_whatever_can_fault_though_nothing_reads_it():
    source = """
    rounds: 4
    vars: {unread: 0}
    round: [{phase: P, do: [set: {unread: 6 / (3 - round)}, {if: round == 4, then: [note: hit]}]}]
    """
    found = {(problem.code, problem.round) for problem in prove([edition_of(source)])}
    assert found == {("divide-by-zero", 3), ("unreachable", None)}


def test_like_cards_that_fault_in_different_places_are_different_faults():
    source = """
    vars: {x: 0}
    decks:
      k:
        cards:
          - {id: a, do: [set: {x: 1 / x}]}
          - {id: b, do: [set: {x: 1 / x}]}
    setup: [draw: k]
    """
    problems = prove([edition_of(source)])
    assert [(problem.at.line, problem.trace[0].value) for problem in problems] == [
        (7, "a"),
        (8, "b"),
    ]


def test_a_trace_is_replayed_on_the_whole_scenario():
    source = """
    rounds: 3
    decks: {k: {cards: [{id: a}, {id: b}]}}
    tables: {weather: {dice: d6, rows: [{result: 1-6}]}}
    round: [{phase: P, do: [roll: weather, draw: k]}]
    """
    (problem,) = prove([edition_of(source)])
    assert [step.step for step in problem.trace] == ["roll", "draw", "roll", "draw", "roll"]
    assert {step.value for step in problem.trace if step.step == "draw"} == {"a", "b"}
    assert "Weather" not in " ".join(problem.story)


def test_it_merges_like_cards_and_folds_the_other_endings():
    source = """
    rounds: 9
    vars: {score: 0}
    decks:
      k:
        cards:
          - {id: a, count: 5, do: [add: {score: d6}]}
          - {id: b, count: 5, do: [add: {score: -1}]}
          - {id: c, do: [{if: score > 0, then: [end: won], else: [end: lost]}]}
          - {id: d}
    round: [{phase: P, do: [draw: k]}]
    endings: {won: {}, lost: {}}
    """
    bounds = prover_for(edition_of(source), DEFAULT_STEPS).bounds
    program = slice_for_moment(bounds, "k.d", Budget()).program
    assert [card.copies for card in program.decks["k"].cards] == [10, 1, 1]
    assert "score" not in program.starts
