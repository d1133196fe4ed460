"""The known figures of the bundled scenarios and of the published rules, exactly."""

from fractions import Fraction as F
from functools import cache
from pathlib import Path

import pytest

from kitgen import bundled
from kitgen.pieces.catalogue import draw_pieces, render_context
from kitgen.pieces.maps.addresses import surface_of
from kitgen.pieces.maps.spawn_dice import spawn_dice
from kitgen.rules.happenings import happenings
from kitgen.rules.odds import odds_of
from kitgen.rules.proof import prove
from kitgen.rules.roll_chances import row_chances
from kitgen.rules.summary import summarise
from tests.rules.engine.editions import CASES, edition_of, editions_of

RELEASED = Path(__file__).parent / "release" / "format-1"


@cache
def edition(name, **numbers):
    return edition_of(bundled.scenarios()[name], **numbers)


@cache
def summary_of(name):
    return summarise(edition(name))


def per_roll(name, table):
    chosen = edition(name)
    return row_chances(chosen.scenario.tables[table], chosen)


@pytest.mark.parametrize("name", bundled.scenarios())
def test_a_bundled_scenario_is_proved_and_its_odds_are_exact(name):
    editions = editions_of(bundled.scenarios()[name])
    assert prove(editions) == []
    for each in editions:
        assert prove([each]) == []  # As when it is built.
        summary = summarise(each) if each.setting else summary_of(name)
        assert summary.figures and summary.exact and not summary.withheld


@pytest.mark.parametrize("name", bundled.scenarios())
def test_a_bundled_scenario_keeps_the_names_that_were_released(name):
    old, new = edition_of(RELEASED / f"{name}.yaml"), edition(name)
    assert old.values == new.values
    assert happenings(old).keys() <= happenings(new).keys()
    for section in ("piles", "counters", "units", "tracks", "dials", "maps", "aids"):
        assert getattr(old.scenario, section).keys() <= getattr(new.scenario, section).keys()
    winners = [[odds.of for odds in each.winners] for each in (summarise(old), summary_of(name))]
    assert winners[0] == winners[1]


def test_the_vault_job():
    vault = edition_of(CASES / "vault-job.yaml")
    assert odds_of(vault, "robbed").total == F(296552959, 324000000)
    assert odds_of(vault, "caught").total == F(27447041, 324000000)


def test_toyman_as_published_can_have_no_result():
    text = (CASES / "toyman-as-published.yaml").read_text("utf-8")
    text = text.replace("  locations:\n", "  locations:\n    when_empty: reshuffle\n")
    assert odds_of(edition_of(text), "boom").unfinished == F(37351, 1393920)


def test_toyman_explodes_if_nobody_searches():
    odds = odds_of(edition("toyman", scans=0), "explodes")
    assert [odds.first_round[round_] for round_ in range(4, 12)] == [F(1356569, 12545280)] * 8
    assert odds.total == 1


def test_toyman_is_mostly_defused():
    assert odds_of(edition("toyman", scans=1), "defused").total == F(7425127, 8781696)


@pytest.mark.parametrize(
    ("effect", "round_"), [("fair_fight", 0), ("disqualified", 2), ("power_broker", 3)]
)
def test_ucwf_effects_first_show(effect, round_):
    assert odds_of(edition("ucwf", pace=0), f"referee.{effect}").first_round == {round_: 1}


def test_ucwf_disqualification():
    assert per_roll("ucwf", "disqualification")["out"] == F(1, 3)


def test_motorcade_target_comes_out():
    odds = odds_of(edition("motorcade"), "target_out")
    assert odds.first_round == {3: F(1, 3), 4: F(4, 9), 5: F(2, 9)}


def test_motorcade_target_has_14_inches_to_go_and_may_meet_voters():
    # The soonest is three moves from round 3, with no voter: 6 + 6 + 6, 4 + 6 + 6 or 4 + 4 + 6,
    # by when he is first attacked. He must live, and the assassins stay.
    attacked, lives, stay, moves = F(45, 100), F(70, 100), F(90, 100), F(5, 6)
    survives = 1 - attacked * (1 - lives)
    at_once = attacked * lives * stay * survives * stay * survives
    a_round_later = (1 - attacked) * attacked * lives * stay * survives
    two_rounds_later = (1 - attacked) ** 2 * attacked * lives
    ways = at_once + a_round_later + two_rounds_later
    odds = odds_of(edition("motorcade"), "target_safe")
    assert min(odds.first_round) == 5
    assert odds.first_round[5] == F(1, 3) * moves**3 * ways


def test_megalopolis_spawns():
    city = edition("megalopolis")
    map_, context = city.scenario.maps["city"], render_context(city)
    chances = spawn_dice(map_.spawn, surface_of(map_, context), context).chances()
    in_180 = {3: [2, 3, 1], 4: [1, 2, 2, 1], 5: [1, 1, 1, 2, 1]}
    assert chances == {
        (tile, column, row): F(share, 180)
        for tile in (1, 2, 4, 5, 7, 8)
        for column, height in enumerate([3, 4, 5, 4, 3])
        for row, share in enumerate(in_180[height])
    }


@pytest.mark.parametrize("address", ["8:2:4", "8:1:1", "9:4:1"])
def test_megalopolis_hexes_off_the_map(address):
    text = bundled.scenarios()["megalopolis"].read_text("utf-8")
    moved = edition_of(text.replace('at: "8:4:4"', f'at: "{address}"'))
    assert [problem.code for problem in draw_pieces(moved).problems] == ["off-map"]


def test_megalopolis_flips_one_civilian_in_three():
    chances = per_roll("megalopolis", "spawn_tile")
    rows = edition("megalopolis").scenario.tables["spawn_tile"].rows
    assert sum(chances[row.id] for row in rows if row.value in (2, 8)) == F(1, 3)


def test_bounty_hunt_traps():
    tenths = {"snare": 3, "explosive": 3, "pitfall": 3, "bounty": 1}
    assert per_roll("bounty-hunt", "trap") == {row: F(n, 10) for row, n in tenths.items()}


def test_bounty_escapes_if_nobody_springs_a_trap():
    odds = odds_of(edition("bounty-hunt", springs=0), "escaped")
    assert odds.first_round == {5: F(1, 2), 6: F(1, 2)}


def test_bounty_is_first_found():
    assert odds_of(edition("bounty-hunt", traps=8, springs=2), "found").first_round == {
        1: F(19, 100),
        2: F(1539, 10000),
        3: F(124659, 1000000),
        4: F(531441, 1000000),
    }
