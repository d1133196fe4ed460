"""The engine and a plain interpreter agree on seeded random scenarios.

KITGEN_SEEDS=0-5000 tries more of them.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from kitgen.problems import KitError
from kitgen.rules.deck_setup import only_dealt
from kitgen.rules.dry_run import play
from kitgen.rules.engine import probability, prover
from kitgen.rules.happenings import happenings, used_by_steps
from kitgen.rules.odds import figure_for
from kitgen.rules.odds_results import Withheld
from kitgen.rules.proof import prove
from kitgen.rules.summary import summarise
from tests.rules.engine.editions import Refused, edition_of
from tests.rules.engine.plain_interpreter import PlainInterpreter, TooSlow
from tests.rules.engine.random_scenarios import ScenarioGenerator, as_yaml

SEEDS = range(*map(int, os.environ.get("KITGEN_SEEDS", "0-100").split("-")))
PATIENCE = 4_000
BUDGET = 300_000
ENDLESS_PROOF, ENDLESS_ODDS = 7, 3


def test_the_engine_agrees(monkeypatch):
    compared = Counter()
    monkeypatch.setattr(probability, "GAMES", 100)
    for seed in SEEDS:
        data = ScenarioGenerator(seed).scenario()
        # Without the seeded games, the search has to find everything.
        monkeypatch.setattr(prover, "_FIRST_PATIENCE", seed % 2 * 40)
        try:
            edition = edition_of(as_yaml(data))
            codes = compare_faults(data, edition, small_budget=1 + seed % 9 * 200)
            compared.update(codes)
            if codes <= {"no-result", "unreachable"}:
                compared.update(compare_odds(data, edition))
            elif codes - {"no-result", "unreachable", "not-proved"}:
                with pytest.raises(KitError):
                    summarise(edition, budget=BUDGET)
            fault = play(edition, seed).fault
            if fault and "rounds" in data and fault.code not in ("divide-by-zero", "too-big"):
                assert fault.code in codes
        except (Refused, TooSlow):
            compared["passed over"] += 1
        except BaseException as error:
            error.add_note(f"The seed is {seed}.")
            raise
    assert compared["passed over"] < len(SEEDS) / 3
    for kind in ("runs-out", "no-result", "divide-by-zero", "table-gap", "unreachable"):
        assert compared[kind], kind
    assert compared["odds"] > 5 * len(SEEDS) and compared["withheld"]


def without_assumptions(problems, edition):
    places = {ask.assume.at for ask in edition.scenario.asks.values() if ask.assume is not None}
    return [problem for problem in problems if problem.at not in places]


def compare_faults(data, edition, small_budget):
    rounds = data.get("rounds", ENDLESS_PROOF)
    plain = PlainInterpreter(data, lambda name, values: dict.fromkeys(values, 1), PATIENCE)
    events, unended = plain.first_times(rounds)
    expected = [(event[0], min(at)) for event, at in events.items() if isinstance(event, tuple)]
    if unended and "rounds" in data:
        expected.append(("no-result", rounds))

    problems = without_assumptions(prove([edition], BUDGET), edition)
    codes = {problem.code for problem in problems}
    assert "not-proved" not in codes or "rounds" not in data
    found = [(one.code, one.round) for one in problems if one.round is not None]
    assert sorted(fault for fault in found if fault[1] <= rounds) == sorted(expected)
    assert all(one.story for one in problems if one.round is not None)

    warnings = (one.message for one in problems if one.code == "unreachable")
    unreachable = {re.search("'(.+?)'", message)[1] for message in warnings}
    used = {"", *used_by_steps(edition.scenario)}
    things = happenings(edition).values()
    unseen = {one.name for one in things if one.owner in used and not one.left_out} - set(events)
    unseen -= only_dealt(edition.scenario)
    assert unreachable == unseen if "rounds" in data or not unended else unreachable <= unseen

    # With too small a budget it may know less, but it says so, and claims nothing false.
    if "not-proved" not in codes:
        hurried = without_assumptions(prove([edition], small_budget), edition)
        claims = Counter(one.code for one in hurried if one.code != "not-proved")
        assert claims <= Counter(one.code for one in problems)
        assert len(hurried) >= len(problems)
    return codes


def compare_odds(data, edition):
    rounds = data.get("rounds", ENDLESS_ODDS)

    @cache
    def resting_on(asks):
        """Every other ask is answered lopsidedly: that must make no difference."""

        def answers(name, values):
            return None if name in asks else {value: 3 ** (value + 1) for value in values}

        return PlainInterpreter(data, answers, PATIENCE)

    try:
        summary = summarise(edition, rounds, BUDGET)
        figures = [figure_for(edition, name, rounds, BUDGET) for name in happenings(edition)]
    except KitError as error:
        assumptions = [str(ask.assume) for ask in edition.scenario.asks.values()]
        assert error.problems[0].code in ("divide-by-zero", "too-big")
        assert re.search("[/%*]", " ".join(assumptions))
        checked = {problem.code for problem in prove([edition], BUDGET)}
        assert checked & {error.problems[0].code, "not-proved"}
        return
    exact = {odds.of: odds for odds in summary.figures}
    with suppress(KitError):  # A sample may meet an assumption at fault that no slice keeps.
        for sampled in summarise(edition, rounds, budget=1).figures:
            chances = exact[sampled.of].first_round
            assert sampled.first_round.keys() <= chances.keys()
            for round_, chance in chances.items():
                assert abs(sampled.first_round.get(round_, 0) - chance) <= 2.5 * sampled.margin
    for odds in [*figures, *summary.endings, *summary.moments]:
        if isinstance(odds, Withheld):
            assert odds.asks and all(
                "assume" not in data["asks"][ask.split(".")[-1]] for ask in odds.asks
            )
            yield "withheld"
            continue
        events, unended = resting_on(odds.assumes).first_times(rounds, only=odds.of)
        if any(isinstance(event, tuple) for event in events):
            continue  # An assumption that doesn't bear on this figure is at fault.
        assert odds.exact and odds.first_round == events[odds.of], odds.of
        assert odds.unfinished == (unended if odds.kind == "ending" else None)
        yield "odds"
