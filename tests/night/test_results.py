"""An event's results files, as organisers hand them back."""

import re
import shutil

import openpyxl
import pytest

from kitgen.night.event.against_odds import usual_counts
from kitgen.night.event.from_plan import event_of
from kitgen.night.event.standings import standings
from kitgen.night.event.state import read_state
from kitgen.night.plan_file import read_plan
from kitgen.night.tables import tables_of
from kitgen.problems import KitError
from kitgen.words import Words
from tests.night.event_helpers import (
    event_in,
    file_of,
    next_round,
    printed,
    red_wins,
    rows_of,
    save,
)
from tests.running import files_in

pytestmark = pytest.mark.usefixtures("without_pango")
HEADER = "Table,Scenario,Side,Player,Result,Score,Ending\n"
SECOND = "2,The Duel,Red,Cy,w\n2,The Duel,Blue,Di\n"


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr("kitgen.night.event.seat_search._FEWEST_STEPS", 0)
    monkeypatch.setattr("kitgen.night.event.seat_search._STEPS_A_SEAT", 20)


def state_of(plan):
    """The event as it stands, or None; and each problem."""
    read, own, problems = read_plan(plan, ())
    try:
        tables = tables_of(read, own.scenario.folders, None, problems)
        event = event_of(read, tables, own.scenario.folders, Words(), problems)
        return read_state(plan, event, Words(), problems, must_pair=True), problems
    except KitError as error:
        return None, error.problems


def begun(folder, *arguments, **keys):
    plan = event_in(folder, *arguments, **keys)
    state_of(plan)[0].save(Words())
    return plan


def typed(folder, text, **keys):
    plan = begun(folder, **keys)
    file_of(plan, 1).write_text(HEADER + text, "utf-8")
    return state_of(plan)


def points_in(state):
    return {row.player: row.points for row in standings(state.event, state.played)}


@pytest.mark.parametrize(
    ("names", "encoding", "separator"),
    [
        ("Zoë, Émile, '=1+1', '007'", "cp1252", ";"),
        ("Zoë, Émile, Ann, Bo", "mac-roman", ","),
        ("Łukasz, Žofia, Ann, Bo", "cp1250", ";"),
        ("Юля, Ян, Ann, Bo", "cp1251", ";"),
        ("Юля, Γιώργος, Łukasz, Bo", "cp1252", ","),
        ("Юля, 山田, '@bo', \"O'Neil, Jo\"", "utf-16", "\t"),
    ],
)
def test_a_file_comes_back_from_any_spreadsheet(tmp_path, names, encoding, separator):
    plan = begun(tmp_path, f"[{names}]")
    rows, winners = rows_of(plan, 1), set()
    assert not any(row["Player"].startswith(("=", "@")) for row in rows)
    for row, (_, seat) in zip(rows, state_of(plan)[0].to_come[0].seats(), strict=True):
        if row["Side"] == "Red":
            row["Result"] = " WIN "
            winners.add(seat.player)
        row["Player"] = f" {row['Player'].upper().lstrip('0')} "
    turned = [{"Notes": "", **{k.lower(): row[k] for k in reversed(row)}} for row in rows[::-1]]
    save(plan, 1, turned, encoding, delimiter=separator)
    state, problems = state_of(plan)
    assert problems == []
    assert {name for name, points in points_in(state).items() if points == 3} == winners


def test_a_round_may_be_saved_as_a_workbook_but_not_in_two_versions(tmp_path):
    plan, book = begun(tmp_path), openpyxl.Workbook()
    rows = rows_of(plan, 1)
    book.active.append(list(rows[0]))
    for row in rows:
        book.active.append(list((row | {"Result": "d", "Table": int(row["Table"])}).values()))
    book.save(file_of(plan, 1).with_suffix(".xlsx"))
    assert set(points_in(state_of(plan)[0]).values()) == {1}
    red_wins(plan, 1)
    assert "different results for round 1" in state_of(plan)[1][0].message


@pytest.mark.parametrize(
    ("first", "line", "code", "said"),
    [
        ("1,,Red,Adda,w\n1,,Blue,Ben", 2, "unknown-name", "Did you mean 'Ada'?"),
        ("1,,Red,Ada,w\n1,,Blue,Cy", 4, "duplicate", "in this round twice: see line 3"),
        ("1,,Red,Ada,3\n1,,Blue,Ben", 2, "bad-value", "Write Win, Draw, Loss or Bye"),
        ("1,,Red,Ada,w\n1,,Blue,Ben,w", 2, "bad-value", "more than one side has a win"),
        ("1,,Red,Ada,w\n1,,Blue,Ben,d", 2, "bad-value", "both a win and a draw"),
        ("1,,Red,Ada,l\n1,,Blue,Ben,d", 2, "bad-value", "only one player has a draw"),
        ("1,,Red,Ada,l\n1,,Blue,Ben", 2, "bad-value", "'Ben' has no result"),
        ("1,,Red,Ada,w,lots\n1,,Blue,Ben", 2, "bad-value", "'lots' is not a whole number"),
        ("1,,Red,Ada,w\n1,,Blue,Ben,,,7", 3, "bad-value", "Write 1 for First blood, 2 for"),
        ("1,,Red,Ada,w,,ripo\n1,,Blue,Ben", 2, "bad-value", "'Riposte' is a win for Blue"),
        ("1,,Red,Ada,w,,1\n1,,Blue,Ben,,,3", 3, "bad-value", "two different endings"),
        ("1,,Red,Ada,w\n,,Blue,Ben", 3, "bad-value", "This row has no table"),
    ],
)
def test_a_slip_of_the_hand_is_told_at_its_line(tmp_path, first, line, code, said):
    state, problems = typed(tmp_path, f"{first}\n{SECOND}")
    [error] = [problem for problem in problems if problem.severity == "error"]
    assert (state, error.at.line, error.code) == (None, line, code)
    assert error.at.file.endswith("round-1.csv") and said in error.message


@pytest.mark.parametrize(
    ("first", "points", "said"),
    [
        ("1,,Red,Ada,Tie\n1,,Blue,Ben", (1, 1), ""),
        ("1,,Red,Ada,l\n1,,Blue,Ben,l", (0, 0), ""),
        ("1,,Red,Ada,bye\n1,,Blue,Ben,lost", (3, 0), ""),
        ("1,Chess,Red,Ada,w\n1,The Duel,Blue,Ben", (3, 0), "Table 1 played 'Chess'"),
        ("1,,Red,Ada\n1,,Blue,Ben", (0, 0), "Table 1 (Ada, Ben) has no result in round 1"),
        ("1,,Red,Ada,w", (3, 0), "'Ben' has no row in round 1"),
    ],
)
def test_what_can_be_counted_is(tmp_path, first, points, said):
    state, problems = typed(tmp_path, f"{first}\n{SECOND}")
    assert (points_in(state)["Ada"], points_in(state)["Ben"]) == points
    assert [said in problem.message for problem in problems] == [True] * bool(said)


@pytest.mark.parametrize(
    ("entry", "sides", "sizes"),
    [
        ("duel.yaml, sides: []", (), (2,)),
        ("brawl.yaml", (), (3, 4)),
        ("brawl.yaml, players: 4", (), (4,)),
        ("brawl.yaml, sides: [A, A, A, B]", tuple("AAAB"), (4,)),
    ],
)
def test_an_entry_settles_its_sides_and_seats(tmp_path, entry, sides, sizes):
    state, _ = state_of(event_in(tmp_path, tables=f"[{{scenario: {entry}}}]"))
    assert (state.event.tables[0].sides, state.event.tables[0].sizes) == (sides, sizes)


def test_a_letter_that_two_languages_read_differently_is_refused(tmp_path):
    (tmp_path / "w.yaml").write_text("event: {bye_letter: D, win: Gana, loss_letter: '-'}")
    plan = begun(tmp_path, more="words: w.yaml")
    file_of(plan, 1).write_text(f"{HEADER}1,,Red,Ada,gana\n1,,Blue,Ben\n{SECOND.replace('w', 'd')}")
    assert re.findall(r"'(.*)' is not a result", next_round(plan, status=1)) == ["d"]


def test_a_win_counts_for_the_whole_side(tmp_path):
    rows = "1,,A,Ada\n1,,B,Ben\n1,,A,Cy,w\n1,,B,Di"
    state, _ = typed(tmp_path, rows, tables="[{scenario: brawl.yaml, sides: [A, B]}]")
    assert points_in(state) == {"Ada": 3, "Cy": 3, "Ben": 0, "Di": 0}


def test_swiss_waits_for_every_table_and_then_keeps_its_pairings(tmp_path):
    plan = begun(tmp_path, more="rounds: 2\npairing: swiss")
    rows = rows_of(plan, 1)
    save(plan, 1, [rows[0] | {"Result": "w"}, *rows[1:]])
    assert "round-1.csv:4:5: error [missing-result]" in next_round(plan, status=1)
    assert not file_of(plan, 2).exists()
    winners = {row["Player"] for row in red_wins(plan, 1) if row["Result"]}
    next_round(plan)
    paired = rows_of(plan, 2)
    assert len({row["Table"] for row in paired if row["Player"] in winners}) == 1
    save(plan, 1, [row | {"Result": "d"} for row in rows])
    assert "Kept" in next_round(plan) and rows_of(plan, 2) == paired


def test_rounds_drawn_in_advance_are_not_taken_for_swiss_pairings(tmp_path):
    plan = begun(tmp_path, more="rounds: 3")
    red_wins(plan, 1)
    said = next_round(event_in(tmp_path, more="rounds: 3\npairing: swiss"))
    assert "before the plan asked for Swiss" in said and not file_of(plan, 3).exists()


def test_a_change_of_players_touches_only_the_rounds_to_come(tmp_path):
    plan = begun(tmp_path, "[Ada, Ben, Cy, Di, Eve, Finn]", "rounds: 3", 3)
    next_round(plan)
    red_wins(plan, 1)
    before = files_in(tmp_path / "open-results")
    roster = "[Ada, {name: Ben, last_round: 1}, Cy, Di, Eve, Finn, {name: Zoe, first_round: 2}]"
    said = next_round(event_in(tmp_path, roster, "rounds: 3", 3))
    after = files_in(tmp_path / "open-results")
    assert after["round-1.csv"] == before["round-1.csv"]
    assert after["replaced/round-2-old-1.csv"] == before["round-2.csv"]
    expected = {"Zoe"}
    for number in (2, 3):
        tables = {row["Player"]: row["Table"] for row in rows_of(plan, number)}
        assert "Ben" not in tables
        expected |= {name for name, table in tables.items() if table == tables["Zoe"]}
    for output in (said, next_round(plan)):
        assert set(re.search("new ones for (.*)", output)[1].split(", ")) == expected
    assert files_in(tmp_path / "open-results") == after
    red_wins(plan, 2)
    assert "Cards" not in next_round(plan)


@pytest.mark.parametrize(
    ("roster", "more", "said"),
    [
        ("[Ada, Ben, Cy, Zoe]", "rounds: 2", "'Di' is not on the roster"),
        ("[Ada, Ben, Cy, Di]", "rounds: 1", "the plan stops at round 1"),
    ],
)
def test_no_change_of_plan_loses_a_result(tmp_path, roster, more, said):
    plan = begun(tmp_path)
    red_wins(plan, 1), red_wins(plan, 2)
    before = files_in(tmp_path / "open-results")
    assert said in next_round(event_in(tmp_path, roster, more), status=1)
    assert files_in(tmp_path / "open-results") == before


def test_a_file_that_is_saved_meanwhile_or_unreadable_stays(tmp_path):
    plan = begun(tmp_path)
    state, _ = state_of(event_in(tmp_path, "[Ada, Ben, Cy, Zoe]"))
    rows = red_wins(plan, 1)
    with pytest.raises(KitError, match="saved while kitgen was working"):
        state.save(Words())
    assert rows_of(plan, 1) == rows
    file_of(plan, 1).write_text("Ada won")
    assert "header row is missing" in next_round(plan, status=1)
    assert file_of(plan, 1).read_text() == "Ada won"


def test_a_missing_or_misnamed_round_is_told_of(tmp_path):
    plan = begun(tmp_path)
    red_wins(plan, 2)
    shutil.move(file_of(plan, 1), file_of(plan, 1).with_stem("round-1 (copy)"))
    said = next_round(plan, status=1)
    assert "This is missing, though round 2 has results" in said and "is not read" in said


def test_the_end_sets_the_results_beside_the_odds(tmp_path):
    plan = begun(tmp_path, "[A, B, C, D, E, F]", tables=3)
    for number in (1, 2):
        rows = red_wins(plan, number)
        scores = {"Red": {"Score": 4, "Ending": 1, "Noise": 7}, "Blue": {"Score": 1}}
        save(plan, number, [row | scores[row["Side"]] for row in rows])
    assert "then by total score" in next_round(plan)
    text = printed(plan, "final")
    # Red wins 15 rolls of 36, so none of six games has a chance of 3.9%, and all six of 0.5%.
    assert "Red 6 of 6 42% 0 to 5 unusual Blue 0 of 6 42% 0 to 5 " in text
    assert "Red’s Hits 4 (6 games) 3.5 2.1 to 4.9 Blue’s" in text
    assert "Noise 7 (6 games) – –" in text


def test_the_range_of_luck_is_the_binomials():
    assert [usual_counts(n, 0.5) for n in (1, 6, 100)] == [(0, 1), (1, 5), (40, 60)]
    assert [usual_counts(4, chance) for chance in (0, 1)] == [(0, 0), (4, 4)]


@pytest.mark.parametrize(
    ("sheet", "warns"),
    [
        ("Sign-ups\n\nEmail;Name;First round\na@b;Ada Lee;\nc@d;Ben Ng;\ne@f;Cy Oh;2", False),
        ("Title,First name,Last name\nDr,Ada,Lee\nMr,Ben,Ng\nMx,Cy,Oh", False),
        ("Nom,Prénom\nLee,Ada\nNg,Ben\nOh,Cy", False),
        ("Ada Lee\nBen  Ng\nCy Oh", True),
    ],
)
def test_a_roster_may_be_a_spreadsheet(tmp_path, sheet, warns):
    (tmp_path / "names.csv").write_text(sheet, "utf-8")
    state, problems = state_of(event_in(tmp_path, "names.csv"))
    assert state.event.present(2) == ["Ada Lee", "Ben Ng", "Cy Oh"]
    assert len(state.event.present(1)) == 3 - ("round" in sheet)
    assert len(problems) == warns


@pytest.mark.parametrize(
    ("roster", "more", "line", "said"),
    [
        ("[Ada, Ben, ' ada']", "", 3, "on the roster twice"),
        ("[Ada, Ben, {name: Cy, first_round: 3}]", "rounds: 2", 3, "the rounds are 1 to 2"),
        ("nobody.csv", "", 3, "There is no file"),
        ("Ada, Ben", "", 3, "Put brackets round"),
        ("[Ada]", "", 5, "the smallest table is for 2"),
        ("[A, B, C, D, E, F]", "", 5, "so 2 have a bye"),
        (str(list(range(201))), "", 3, "can have 200 players"),
        ("[Ada, Ben]", "rounds: 0", 4, "1 to 20 rounds"),
        ("[Ada, Ben]", "rounds: 18:30, 19:45", 4, "Put brackets round"),
        ("[Ada, Ben]", "points: {win: 1, draw: 2}", 4, "a draw between them"),
    ],
)
def test_a_fault_in_an_events_plan_is_told_at_its_line(tmp_path, roster, more, line, said):
    _, [problem] = state_of(event_in(tmp_path, roster, more))
    assert problem.at.line == line and said in problem.message
