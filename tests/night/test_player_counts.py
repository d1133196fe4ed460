"""How many a table seats, and the warning when its kit has pieces for fewer."""

import pytest

from kitgen.night.plan_file import read_plan
from kitgen.night.tables import tables_of
from tests.night.plan_helpers import plan_in
from tests.running import kitgen

TEAMS = "players: 2+\npieces_for: teams\nparams: {teams: {default: 4, values: 2-6}}\n"
NAMED = "players: 2-6\nparams: {players: {default: 3, values: 2-6}}\n"


def plan_for(tmp_path, body, more):
    scenario = f"format: 1\ntitle: Test\ncounters: {{coin: {{}}}}\n{body}"
    return plan_in(tmp_path, f"- {{scenario: vault.yaml, {more}}}", scenario)


def seated(tmp_path, body, more=""):
    plan, own, problems = read_plan(plan_for(tmp_path, body, more), ())
    return [
        table.players for table in tables_of(plan, own.scenario.folders, None, problems)
    ], problems


@pytest.mark.parametrize(
    ("body", "more", "players"),
    [
        (TEAMS, "", 4),
        (TEAMS, "set: {teams: 6}", 6),
        (TEAMS, "players: 3", 3),
        (TEAMS, "players: 5, set: {teams: 5}", 5),
        (NAMED, "", 3),
        ("players: 2-5\npieces_for: 8", "", 5),
        ("players: [2, 4, 6]\npieces_for: 5", "", 4),
        ("pieces_for: 3", "", 3),
        ("players: 3+", "", 3),
        ("players: 3-5", "players: 5", 5),
        ("", "players: 9", 9),
    ],
)
def test_a_table_that_its_kit_serves_has_no_warning(tmp_path, body, more, players):
    assert seated(tmp_path, body, more) == ([players], [])


@pytest.mark.parametrize(
    ("body", "more", "said"),
    [
        ("players: 2+\npieces_for: 4", "players: 8", "seats 8, but 'vault.yaml' has pieces for 4."),
        (TEAMS, "players: 5", "Add 'set: {teams: 5}', or seat 4 or fewer"),
        (TEAMS, "players: 8, set: {teams: 6}", "for 6. Seat 6 or fewer"),
        (TEAMS + "requires: [{that: teams < 5, text: No.}]", "players: 5", "for 4. Seat 4"),
        (TEAMS.replace("for: teams", "for: 2 * teams"), "players: 9", "for 8. Seat 8"),
        (NAMED, "players: 5", "Add 'set: {players: 5}'"),
        ("players: 2+", "players: 8", "8 get the same pieces as 2"),
    ],
)
def test_a_table_that_seats_more_is_warned_of_with_the_cure(tmp_path, body, more, said):
    _, (problem,) = seated(tmp_path, body, more)
    assert (problem.code, problem.severity, problem.at.line) == ("too-few-pieces", "warning", 5)
    assert said in problem.message


@pytest.mark.usefixtures("without_pango")
def test_the_pack_is_still_written(tmp_path):
    plan = plan_for(tmp_path, TEAMS, "players: 5")
    assert "has pieces for 4" in kitgen("night", plan, "-o", tmp_path, "--format", "pdf").output
    assert (tmp_path / "plan/kit.pdf").exists()
