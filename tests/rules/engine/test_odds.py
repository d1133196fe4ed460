from fractions import Fraction as F

import pytest

from kitgen.problems import KitError, OptionError
from kitgen.rules.odds import odds_of
from kitgen.rules.summary import summarise
from tests.rules.engine.editions import CASES, edition_of

VAULT = CASES / "vault-job.yaml"
ASKS = """
rounds: 3
params: {wary: {default: 0, values: 0-1}}
asks:
  mood: {values: 0-1}
  luck: {values: 0-1, assume: {0: 1, 1: 1}}
  skill: {values: 0-1}
  idle: {values: 0-1, assume: 1}
round:
  - phase: P
    do:
      - {if: round == 1 and d2 == 1, then: [note: early]}
      - ask: idle
      - ask: mood
      - {if: wary and mood, then: [end: fled]}
      - ask: luck
      - {if: luck, then: [end: fled]}
finally:
  - ask: skill
  - {if: skill, then: [end: won], else: [end: lost]}
endings: {fled: {winner: Them}, won: {winner: Us}, lost: {winner: Them}}
"""


def test_only_asks_that_can_matter_are_assumed():
    assert odds_of(edition_of(ASKS), "fled").assumes == ("luck",)
    assert odds_of(edition_of(ASKS, wary=1), "early").assumes == ()


def test_an_ask_that_bites_only_after_a_thing_is_sure_to_have_happened_does_not_matter():
    source = """
    rounds: 8
    asks: {fled: {values: 0-1}}
    decks: {k: {when_empty: skip, cards: [{id: a}, {id: b}]}}
    round: [{phase: P, do: [ask: fled, {if: round > 2 and fled, then: [end: away]}, draw: k]}]
    endings: {away: {}}
    """
    odds = odds_of(edition_of(source), "k.a")
    assert (odds.first_round, odds.assumes) == ({1: F(1, 2), 2: F(1, 2)}, ())


def test_an_ask_that_its_max_decides_needs_no_assumption():
    source = "asks: {q: {values: 0-3}}\nsetup: [{ask: q, max: 0}, {if: q == 0, then: [note: n]}]"
    assert odds_of(edition_of(source), "n").total == 1


def test_odds_that_depend_on_an_ask_with_no_assume_are_withheld():
    with pytest.raises(KitError, match="'fled' are withheld: they depend on 'mood'"):
        odds_of(edition_of(ASKS, wary=1), "fled")
    assert odds_of(edition_of(ASKS), "won", rounds=2).total == 0


@pytest.mark.parametrize("budget", [None, 1])
def test_a_summary_withholds_only_what_it_must(budget):
    summary = summarise(edition_of(ASKS), budget=budget)
    assert [odds.of for odds in summary.figures] == ["fled", "length", "early"]
    assert [(figure.of, figure.asks) for figure in summary.withheld] == [
        (name, ("skill",)) for name in ("Them", "Us", "won", "lost")
    ]


def test_a_summary_adds_up():
    summary = summarise(edition_of(VAULT), rounds=4)
    assert [odds.of for odds in summary.winners] == ["Thieves", "Guards"]
    assert sum(odds.total for odds in summary.endings) == summary.length.total < 1
    assert summary.length.total + summary.unfinished == 1
    assert [(odds.kind, odds.title) for odds in summary.moments] == [("face", "The gold")]
    assert summary.exact and summary.assumes == ("opened",)
    assert summary.endings[0] == odds_of(edition_of(VAULT), "robbed", rounds=4)


def test_past_the_budget_the_answer_is_a_seeded_sample_within_its_margin():
    exact, sampled = (odds_of(edition_of(VAULT), "robbed", budget=steps) for steps in (None, 10))
    assert not sampled.exact and sampled.games == 10_000 and sampled.assumes == ("opened",)
    assert sampled == odds_of(edition_of(VAULT), "robbed", budget=10)
    assert abs(sampled.total - exact.total) < sampled.margin < 0.01
    for round_, chance in exact.first_round.items():
        assert abs(sampled.first_round[round_] - chance) < sampled.margin


def test_a_sixty_card_deck_gets_a_labelled_answer():
    summary = summarise(edition_of(CASES / "long-siege.yaml"), rounds=6, budget=50_000)
    assert all(odds.games for odds in summary.figures)
    assert summary.length.total + summary.unfinished == 1


def test_odds_are_refused_where_play_can_meet_a_fault():
    with pytest.raises(KitError, match="can run out in round 8"):
        odds_of(edition_of(CASES / "toyman-as-published.yaml"), "boom")


def test_an_assumption_at_fault_is_reported_where_it_is_written():
    source = "asks: {q: {values: 0-1, assume: 1 / q}}\nsetup: [ask: q, {if: q, then: [note: n]}]"
    with pytest.raises(KitError) as raised:
        odds_of(edition_of(source), "n")
    assert [(one.code, one.at.line) for one in raised.value.problems] == [("divide-by-zero", 3)]


def test_the_margin_and_the_mean():
    odds = odds_of(edition_of(VAULT), "robbed", rounds=2)
    assert (odds.total, odds.mean_round, odds.margin) == (F(2, 5), 1.5, 0)


def test_an_unknown_name_is_a_wrong_call():
    with pytest.raises(OptionError, match=r"Did you mean 'loot\.gold'"):
        odds_of(edition_of(VAULT), "gold")
