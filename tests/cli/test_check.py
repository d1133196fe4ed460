import json

import pytest

from kitgen import bundled
from tests.running import kitgen

MANY_FAULTS = """\
format: 1
title: Many faults
colur: red
decks:
  events:
    cards:
      - {id: long, text: "LONG"}
      - {id: odd, title: "Private \\U0010fffd"}
tables:
  patrol:
    dice: d6
    rows: [{result: 1-3}, {result: 3-5}]
maps:
  yard: {kind: table, size: 24in, places: [{title: Gate, at: "30:2"}]}
setup:
  - draw: evnts
  - {if: round = 1, then: [roll: patrol]}
""".replace("LONG", "Far too many words. " * 150)

RUNS_OUT = """\
format: 1
title: Short deck
rounds: 3
params: {cards: {default: 3, values: 2-4}}
decks: {events: {cards: [{id: calm, count: cards}]}}
round: [{phase: Draw, do: [draw: events]}]
"""

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.yaml").write_text(text, "utf-8")
        return tmp_path / "a.yaml"

    return save


def test_faults_of_every_stage_come_in_one_run(saved):
    report = json.loads(kitgen("check", saved(MANY_FAULTS), "--json", status=1).stdout)
    assert report["ok"] is False
    assert {(problem["code"], problem["line"]) for problem in report["problems"]} == {
        ("unknown-key", 3),
        ("overflow", 7),
        ("missing-glyph", 8),
        ("table-gap", 10),
        ("table-overlap", 12),
        ("off-map", 14),
        ("unknown-name", 16),
        ("syntax", 17),
    }
    assert list(report["problems"][0]) == ["severity", "code", "file", "line", "column", "message"]


def test_a_problem_shows_its_place_its_line_and_its_cure(saved):
    file = saved(
        "format: 1\ntitle: A\ndecks: {events: {cards: [id: a]}}\nsetup:\n  - draw: evnts\n"
    )
    result = kitgen("check", file, status=1)
    heading, message, source, caret = result.stderr.splitlines()[:4]
    assert heading == f"{file}:5:11: error [unknown-name]"
    assert "'events'" in message
    assert source.endswith("  - draw: evnts")
    assert caret.index("^") == source.index("evnts")
    assert result.stdout == f"{file}: 1 error\n"


def test_a_fault_in_one_setting_names_it_and_has_a_trace(saved):
    file = saved(RUNS_OUT)
    (problem,) = json.loads(kitgen("check", file, "--json", status=1).stdout)["problems"]
    assert (problem["code"], problem["round"]) == ("runs-out", 3)
    assert "cards=2" in problem["message"]
    assert list(problem["trace"][0]) == ["round", "step", "name", "value", "line"]
    kitgen("check", file, "--set", "cards=3")


def test_strict_fails_on_a_warning(saved):
    file = saved("format: 1\ntitle: A\nsetup:\n  - Place marker #3\n")
    assert "cut-text" in kitgen("check", file).stderr
    kitgen("check", file, "--strict", status=1)


def test_a_strangers_text_cannot_steer_the_terminal(saved):
    file = saved('format: 1\ntitle: A\n"\\e]0;owned\\a": 1\n')
    assert "\x1b]" not in kitgen("check", file, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["check", "toymen"], "'toyman'"),
        (["check", "toyman", "--set", "scans"], "NAME=N"),
        (["check", "toyman", "--set", "scans=7"], "0 to 1"),
        (["check", "motorcade", "--variant", "bikes"], "'motorbikes'"),
        (["chekc", "toyman"], "'check'"),
    ],
)
def test_a_wrong_call_exits_with_2(arguments, cure):
    assert cure in kitgen(*arguments, status=2).stderr


@pytest.mark.parametrize("name", bundled.scenarios())
def test_bundled_scenarios_pass_strictly(name):
    assert kitgen("check", name, "--strict").stdout == f"{name}: no problems\n"


def test_build_does_not_warn_of_what_another_setting_reaches(tmp_path):
    (tmp_path / "night.yaml").write_text(
        "format: 1\ntitle: Night\nvariants: {dark: {}}\n"
        "setup: [{if: dark, then: [note: bats]}, {if: d6 == 7, then: [note: comet]}]"
    )
    told = kitgen("build", tmp_path / "night.yaml", "-o", tmp_path, "--format", "svg").stderr
    assert told.count("[unreachable]") == 1 and "'comet' can never" in told


def test_a_game_too_long_for_odds_is_still_built(tmp_path, monkeypatch):
    monkeypatch.setattr("kitgen.rules.odds._SAMPLING_FACTOR", 0.01)
    path = tmp_path / "long.yaml"
    path.write_text(
        "format: 1\ntitle: Long\n"
        "vars: {n: 0}\nsetup:\n- {repeat: 999, do: [{repeat: 999, do: [add: {n: d6}]}]}\n"
        "- {if: n % 2, then: [note: odd]}"
    )
    assert "[too-big]" in kitgen("odds", path, "--budget", 99, status=1).stderr
    told = kitgen("build", path, "--budget", 99, "-o", tmp_path, "--format", "svg").stderr
    assert "warning [not-proved]\n  Even one game" in told


@pytest.mark.parametrize("command", ["odds", "play"])
def test_odds_and_play_warn_of_a_condition_that_misleads_them(saved, command):
    path = saved("format: 1\ntitle: A\nsetup: [{if: d6 == 3 or 4, then: [note: hit]}]")
    assert "[odd-condition]" in kitgen(command, path).stderr


def test_play_names_a_card_that_has_no_title(saved):
    path = saved("format: 1\ntitle: A\ndecks: {pack: {cards: [{text: Run.}]}}\nsetup: [draw: pack]")
    assert '"Card 1" is drawn from Pack.' in kitgen("play", path).stdout


def test_check_refuses_what_the_paper_cannot_hold_as_build_does(tmp_path):
    scenario = tmp_path / "posters.yaml"
    scenario.write_text("format: 1\ntitle: Big\ndecks: {big: {size: 210x297mm, cards: [One]}}")
    checked = kitgen("check", scenario, status=1).stderr
    assert "--paper tabloid or a3" in checked
    assert checked in kitgen("build", scenario, "-o", tmp_path, status=1).stderr
    assert "no problems" in kitgen("check", scenario, "--paper", "a3").stdout
