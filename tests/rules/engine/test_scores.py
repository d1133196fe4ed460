"""The value of a track or var when play stops."""

import json
from collections import defaultdict
from fractions import Fraction as F

import pytest
from click.testing import CliRunner

import kitgen
from kitgen.cli import main
from kitgen.problems import KitError
from kitgen.rules.odds import figure_for, odds_of
from kitgen.rules.odds_results import Withheld
from kitgen.rules.summary import summarise
from tests.rules.engine.editions import Refused, edition_of
from tests.rules.engine.plain_interpreter import PlainInterpreter, TooSlow
from tests.rules.engine.random_scenarios import ScenarioGenerator, as_yaml
from tests.rules.engine.test_against_plain_interpreter import BUDGET, PATIENCE, SEEDS

HOARD = """\
format: 1
title: Hoard
rounds: 2
params: {bonus: {default: 0, values: 0-1}}
vars: {debt: {start: 0, title: Owed}}
tracks:
  gold: {values: 0-3}
  fame: {values: 0-9}
  by_hand: {values: 0-9}
  hosts: {values: 0-9, print: false}
asks: {deeds: {values: 0-2}}
round:
  - phase: Loot
    do:
      - add: {gold: d2 + bonus, debt: -1, hosts: 1}
      - {if: gold == 2, then: [end: rich]}
      - ask: deeds
      - add: {fame: deeds}
finally: [set: {debt: 7}, end: late]
endings: {rich: {}, late: {}}
"""


@pytest.fixture
def hoard(tmp_path):
    (tmp_path / "hoard.yaml").write_text(HOARD, "utf-8")
    return tmp_path / "hoard.yaml"


def odds(*arguments):
    return CliRunner().invoke(main, ["odds", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_score_is_read_at_an_ending_or_after_the_rounds_played(hoard):
    gold = kitgen.odds(hoard, "gold")
    assert isinstance(gold, kitgen.Score) and gold.exact
    assert (gold.values, gold.mean) == ({2: F(3, 4), 3: F(1, 4)}, F(9, 4))
    assert kitgen.odds(hoard, "debt").values == {-2: F(1, 4), -1: F(1, 2), 7: F(1, 4)}
    assert kitgen.odds(hoard, "debt", rounds=1).values == {-1: 1}
    assert kitgen.odds(hoard, "debt").title == "Owed"
    assert kitgen.odds(hoard, "gold", rounds=0).values == {0: 1}
    with pytest.raises(KitError, match="deeds"):
        kitgen.odds(hoard, "fame")


def test_the_summary_has_each_printed_track_that_a_step_moves(hoard):
    found = json.loads(odds(hoard, "--json"))
    assert found["scores"] == [json.loads(odds(hoard, "--json", "--of", "gold"))]
    assert found["scores"][0] == {
        "of": "gold",
        "exact": True,
        "rounds": 2,
        "assumes": [],
        "mean": "9/4",
        "approx": 2.25,
        "values": {"2": "3/4", "3": "1/4"},
    }
    assert (found["withheld"], found["withheld_scores"]) == (
        [],
        [{"of": "fame", "asks": ["deeds"]}],
    )
    assert "Fame (fame) depends on deeds." in odds(hoard)
    sweep = json.loads(odds(hoard, "--json", "--sweep", "bonus"))
    assert [each["scores"][0]["mean"] for each in sweep["values"]] == ["9/4", "5/2"]


def test_a_sampled_score_says_so(hoard):
    found = json.loads(odds(hoard, "--json", "--of", "gold", "--budget", 1))
    assert not found["exact"] and found["games"] == 10_000
    assert found["mean_margin"] == pytest.approx(1.96 * (3 / 16) ** 0.5 / 100, rel=0.05)
    assert float(found["mean"]) == pytest.approx(2.25, abs=0.02)
    assert "~2.2" in odds(hoard, "--of", "gold", "--budget", 1)


def test_many_values_are_shown_in_runs():
    (score,) = summarise(edition_of("tracks: {n: {values: 0-99}}\nsetup: [add: {n: d10}]")).scores
    assert score.spread() == (2, 9)
    assert score.grouped(4) == {
        (1, 3): F(3, 10),
        (4, 6): F(3, 10),
        (7, 9): F(3, 10),
        (10, 10): F(1, 10),
    }
    assert odds_of(edition_of("vars: {n: 4}"), "n").grouped(4) == {(4, 4): 1}


def plain_finals(data, assumed, rounds):
    """The states in which play stops. An ask that is not assumed is answered lopsidedly."""

    def answers(name, values):
        return None if name in assumed else {value: 3 ** (value + 1) for value in values}

    plain = PlainInterpreter(data, answers, PATIENCE)
    going = {tuple(plain.start().items()): F(1)}
    for number in range(rounds + 1):
        before, going = going, defaultdict(F)
        for frozen, chance in before.items():
            for state, share in plain.play_round(frozen, number):
                if state["stop"] or number == rounds:
                    yield state, chance * share
                else:
                    going[tuple((state | {"now": frozenset()}).items())] += chance * share


def test_the_plain_interpreter_agrees():
    compared = 0
    for seed in SEEDS[: len(SEEDS) // 2]:
        data = ScenarioGenerator(seed).scenario()
        rounds, played = max(0, data.get("rounds", 3) - seed % 2), {}
        try:
            edition = edition_of(as_yaml(data))
            for name in [*data["vars"], *data["tracks"]]:
                if isinstance(score := figure_for(edition, name, rounds, BUDGET), Withheld):
                    continue
                if score.assumes not in played:
                    played[score.assumes] = list(plain_finals(data, score.assumes, rounds))
                finals, expected = played[score.assumes], defaultdict(F)
                for state, chance in finals:
                    expected[state[name]] += chance
                if score.exact and not any(isinstance(s["stop"], tuple) for s, _ in finals):
                    assert score.values == expected, (seed, name)
                    compared += len(expected) > 1
        except (Refused, TooSlow, KitError):
            continue
    assert compared >= len(SEEDS) / 20
