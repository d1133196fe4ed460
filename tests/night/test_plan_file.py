import re

import pytest

from kitgen.words import Words
from tests.night.plan_helpers import VAULT, entries, night, plan_in, text_on
from tests.readback import pdf_text
from tests.running import files_in, kitgen


def faults(output):
    return re.findall(r"(\w+)\.yaml:(\d+):\d+: error \[([\w-]+)\]", output)


def test_every_fault_is_told_at_its_line_in_one_run(tmp_path, without_pango):
    tables = """\
- scenario: toymen
- scenario: vault.yaml
  set:
    gaurds: 1
    guards: 9
  variants: [drak]
  players: 4
  copies: -1
- {scenario: vault.yaml, set: {guards: 4}}
- scenario: broken.yaml"""
    (tmp_path / "broken.yaml").write_text("format: 1\ntitle: Broken\nsetup: [draw: nothing]\n")
    output = night(plan_in(tmp_path, tables), status=1)
    assert sorted(faults(output), key=lambda fault: (fault[0], int(fault[1]))) == [
        ("broken", "3", "unknown-name"),
        ("plan", "5", "unknown-name"),
        ("plan", "8", "unknown-name"),
        ("plan", "9", "bad-value"),
        ("plan", "10", "unknown-name"),
        ("plan", "11", "bad-value"),
        ("plan", "12", "bad-value"),
        ("plan", "13", "requirement"),
    ]
    assert "Did you mean 'toyman'?" in output
    assert "is for 2–3 players, not 4" in output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ("  []", ("plan", "1", "bad-value")),
        ("- {scenario: vault.yaml, copies: 0}", ("plan", "1", "bad-value")),
        ("- {scenario: vault.yaml, copies: 1000000000}", ("plan", "5", "too-big")),
        ("- {scenario: ucwf, players: 1000000}", ("plan", "5", "too-big")),
    ],
)
def test_a_night_of_nothing_or_too_much_is_refused(tmp_path, tables, fault):
    assert faults(night(plan_in(tmp_path, tables), status=1)) == [fault]


def test_the_piece_limit_holds_for_the_whole_night_before_anything_is_drawn(tmp_path):
    scenario = "format: 1\ntitle: Many\ncounters: {coin: {count: 9000}}\n"
    tables = "- {scenario: vault.yaml, copies: 2}\n- scenario: vault.yaml"
    output = night(plan_in(tmp_path, tables, scenario), status=1)
    assert faults(output) == [("plan", "6", "too-big")]
    assert "drawing" not in output


def test_a_scenario_outside_the_plans_folder_needs_assets(tmp_path, without_pango):
    for name in ("club", "heist"):
        (tmp_path / name).mkdir()
    (tmp_path / "heist" / "scenario.yaml").write_text(VAULT)
    plan = plan_in(tmp_path / "club", "- scenario: ../heist")
    assert "outside the plan's folder" in night(plan, status=1)
    pack = night(plan, "--assets", tmp_path / "heist")
    assert {entry["scenario"] for entry in entries(pack)} == {"heist"}


def test_without_pango_the_pieces_build_and_the_pages_are_html(tmp_path, without_pango):
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml"))
    assert min(entry["page"] for entry in entries(pack)) == 1
    assert "3 copies of table-01-reference.html" in (pack / "reference.html").read_text("utf-8")
    phrases = {"table-01-reference": "Be quiet", "table-01-briefing": "ajar", "results": "Winner"}
    for name, phrase in phrases.items():
        assert phrase in (pack / "handouts" / f"{name}.html").read_text("utf-8")


def test_a_plans_words_and_theme_dress_only_its_own_pages(tmp_path, without_pango):
    (tmp_path / "fr.yaml").write_text("night: {result_of: 'Bilan {number}', buy: Achats}")
    more = "words: fr.yaml\ntheme: {colours: {primary: '#123456'}}"
    pack = night(plan_in(tmp_path, "- scenario: vault.yaml", more=more))
    assert "Bilan 1" in text_on(pack, *entries(pack, component="result-slip"))
    organiser = (pack / "reference.html").read_text("utf-8")
    assert "Achats" in organiser
    assert "#123456" in organiser
    assert "#123456" not in (pack / "handouts" / "table-01-briefing.html").read_text("utf-8")


@pytest.mark.pango
def test_the_same_plan_gives_the_same_files_on_any_number_of_cores(
    tmp_path, monkeypatch, quick_engine
):
    plan = plan_in(tmp_path, "- scenario: vault.yaml\n- {scenario: vault.yaml, variants: [dark]}")
    packs = []
    for cores in (1, 2):
        monkeypatch.setattr("kitgen.processes.cores", lambda cores=cores: cores)
        packs.append(files_in(night(plan)))
    assert packs[0] == packs[1]


@pytest.mark.pango
def test_a_one_sided_pack_has_no_blanks_and_counts_a_long_organisers_sheet(tmp_path, quick_engine):
    plan = plan_in(tmp_path, "- {scenario: vault.yaml, copies: 16, players: 2}")
    pack = night(plan, "--backs", "none")
    first = min(entry["page"] for entry in entries(pack))
    pages = [pdf_text(pack / "kit.pdf", page) for page in range(first - 1)]
    assert all(pages)
    assert "Table 16" in pages[2]
    assert all(page.count("Table ") == page.count("The briefing") > 0 for page in pages[1:3])
    assert f"Pages 1–{first - 1} On plain paper" in pages[0]
    assert f"pages {first - 3}–{first - 1}" in pages[2]
    assert ["ajar" in text for text in pages[-3:]] == [True, False, False]


def test_a_bare_name_is_one_table_of_that_scenario(tmp_path, without_pango):
    in_full = files_in(night(plan_in(tmp_path, "- scenario: vault.yaml")))
    assert files_in(night(plan_in(tmp_path, "  [vault.yaml]"))) == in_full
    output = night(plan_in(tmp_path, "- vault.yaml\n- toymen"), status=1)
    assert faults(output) == [("plan", "6", "unknown-name")]


def test_the_organiser_is_told_to_fold_and_to_join_what_needs_it(tmp_path, without_pango):
    road = "maps: {road: {kind: squares, columns: 14, rows: 1}}"
    pack = night(plan_in(tmp_path, "- vault.yaml", VAULT + road), "--backs", "fold")
    sheet, briefing = (
        (pack / name).read_text("utf-8")
        for name in ("reference.html", "handouts/table-01-briefing.html")
    )
    fold, cut, join = (Words()(f"cover.{key}") for key in ("fold", "cut", "join"))
    assert fold in sheet and fold in briefing and join in sheet
    assert cut not in sheet + briefing


def test_a_piece_that_leaves_no_room_for_a_footer_is_warned_of(tmp_path, without_pango):
    plan = plan_in(tmp_path, "- vault.yaml", VAULT + "units: {board: {size: 196x283mm}}")
    said = kitgen("night", plan, "-o", tmp_path, "--format", "pdf").output
    assert said.count("no footer or scale bar") == 1
