import os
import subprocess
import sys
from dataclasses import fields

import pytest

from kitgen.exports.targets import TARGETS
from kitgen.sheets.print_options import PrintOptions
from tests.exports.export_helpers import exported, files, rows, run, scenario

SMALL = """
credit: By **Ann** Other
decks:
  events: {layout: red, back: {layout: blue}, cards: [{title: One, count: 2}, {title: Two}]}
counters:
  coin: {shape: round, icon: two-coins}
"""
NO_EXPORT_FLAG = {"area", "clear_corners", "cuts", "least_gap"}
EXPORT_ALL = """
import sys
from kitgen.cli import main
for target in sys.argv[2:]:
    web = ["--base-url", "https://example.org/kit"] * (target == "tts")
    main(["export", target, "game.yaml", "-o", sys.argv[1], *web], standalone_mode=False)
"""


def test_every_target_is_the_same_from_run_to_run_and_carries_the_credits(tmp_path):
    scenario(tmp_path, SMALL)
    for seed in "12":
        command = [sys.executable, "-c", EXPORT_ALL, seed, *TARGETS]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    written = files(tmp_path / "1")
    assert written == files(tmp_path / "2")
    for target in TARGETS:
        credit = written[f"game/{target}/credits.txt"].decode()
        assert "By Ann Other" in credit
        assert "game-icons.net" in credit


@pytest.mark.parametrize("target", TARGETS)
def test_a_spreadsheet_is_exported_too(tmp_path, target):
    (sheet := tmp_path / "deck.csv").write_text("Heading,Copies\nFire,2\nIce,1\n")
    _, said = exported(target, sheet, "--title", "Heading", "--count", "Copies", "--size", "bridge")
    assert "3 cards" in said


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("shop --backs duplex", "--backs is for `kitgen export cut`"),
        ("gamecrafter --dpi 300", "--dpi is for `kitgen export images`"),
        ("cut --base-url https://example.org", "--base-url is for `kitgen export tts`"),
        ("images --cricut", "--cricut is for"),
        ("images --size tarot", "is for a spreadsheet"),
        ("images --dpi 0", "from 20 to 1200"),
        ("images --only evnts", "Did you mean 'events'?"),
        ("tts --base-url example.org", "not the address of a folder"),
        ("tts --base-url https://example.org/?a=1", "not the address of a folder"),
        ("cut --cut-colour crimson", "six hex digits"),
        ("cut --cut-colour 0000FF", "different colours"),
        ("cut --thickness 1mm", "goes with --boxes"),
        ("cut --boxes --thickness thick", "is not a length"),
        ("cut --cricut --backs duplex", "prints on one side"),
        ("cut --cricut --silhouette", "different machines"),
        ("cut --mark-length 10mm", "goes with --silhouette"),
        ("cut --silhouette --mark-length 1in", "from 5mm to 20mm"),
        ("cut --silhouette --paper 80x200mm", "too small for a Silhouette"),
        ("cut --corner-radius 11mm", "from 0 to 10mm"),
        ("cut --corner-radius round", "is not a length"),
        ("shop --corner-radius 3mm", "--corner-radius is for `kitgen export cut`"),
        ("cut --cricut --gap 0", "pieces that touch"),
        ("vassal", "is not one of"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, call, complaint):
    result = run("export", *call.split(), scenario(tmp_path, SMALL), "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert complaint in result.output
    assert not files(tmp_path / "out")


@pytest.mark.parametrize(
    "name", sorted({field.name for field in fields(PrintOptions)} - NO_EXPORT_FLAG)
)
def test_no_sheet_option_is_ignored_by_a_target_without_sheets(tmp_path, name):
    values = {"paper": "a4", "backs": "none", "flip": "long", "back_offset": "1,1"}
    value = (values | {"marks": "none", "ink": "low"}).get(name, "1")
    result = run("export", "shop", "toyman", "-o", tmp_path, f"--{name.replace('_', '-')}", value)
    assert "is for `kitgen export cut`" in result.output


def test_a_faulty_scenario_leaves_the_earlier_export(tmp_path):
    folder, _ = exported("shop", scenario(tmp_path, SMALL))
    before = files(folder)
    source = scenario(tmp_path, SMALL.replace("two-coins", "no-such-icon"))
    result = run("export", "shop", source, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "no-such-icon" in result.output
    assert files(folder) == before


def test_only_picks_pieces_and_leaves_a_whole_export_alone(tmp_path):
    source = scenario(tmp_path, SMALL)
    folder, _ = exported("images", source, "--dpi", "20")
    before = files(folder)
    _, said = exported("images", source, "--dpi", "20", "--only", "coin")
    assert [path.name for path in folder.glob("reprint/png/*")] == ["coin-front.png"]
    assert str(folder / "reprint") in said
    assert before.items() <= files(folder).items()


def test_stale_files_go(tmp_path):
    source = scenario(tmp_path, SMALL)
    exported("images", source, "--dpi", "20", "--only", "events,coin")
    folder, _ = exported("images", source, "--dpi", "20", "--only", "coin")
    assert [path.name for path in folder.glob("png/*")] == ["coin-front.png"]


def test_the_setting_is_applied(tmp_path):
    body = "params: {players: {values: 1-4, default: 2}}\ncounters: {pawn: {count: players}}"
    folder, _ = exported("images", scenario(tmp_path, body), "--set", "players=3")
    assert rows(folder / "counts.csv")[0]["count"] == "3"


def test_a_scenario_with_no_pieces_is_refused(tmp_path):
    result = run("export", "cut", scenario(tmp_path, ""), "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "no pieces" in result.output


def test_a_failed_export_leaves_no_empty_folder(tmp_path):
    source = scenario(tmp_path, "counters: {coin: {}}")
    assert run("export", "gamecrafter", source, "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out" / "game").exists()
