import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from pypdf import PdfReader

from kitgen import build, bundled
from tests.documents.helpers import VAULT
from tests.readback import pdf_text, svg_labels
from tests.running import KITGEN, files_in, kitgen, kitgen_subprocess, manifest_of

SMALL = """\
format: 1
title: Café Ωmega
decks:
  events:
    cards: [{id: storm, text: Rain falls., count: 3}, {id: calm, text: Nothing stirs.}]
counters:
  coin: {count: 2}
maps:
  yard: {kind: hexes, columns: 3, rows: 3}
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.fixture
def small(tmp_path, monkeypatch):
    folder = tmp_path / "mes scénarios"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "café noir.yaml").write_text(SMALL, "utf-8")
    return folder / "café noir.yaml"


def folder_of(scenario):
    return scenario.parent / "output" / scenario.stem


def test_it_says_what_it_made_and_what_that_takes(small):
    result = kitgen("build", small)
    assert "4 cards, 2 counters, 1 overlay" in result.stdout
    assert "1 sheet of card, 1 sheet of transparency (A4)" in result.stdout
    assert "writing the PDF" in result.stderr
    fronts = [each for each in manifest_of(folder_of(small))["pieces"] if each["side"] == "front"]
    assert [each["id"] for each in fronts[:6]] == ["storm"] * 3 + ["calm"] + ["coin"] * 2


def test_png_pages_replace_the_svgs_that_are_no_longer_wanted(small):
    kitgen("build", small, "--only", "coin", "--backs", "none")
    kitgen("build", small, "--only", "coin", "--backs", "none", "--format", "png")
    names = {name for name in files_in(folder_of(small)) if not name.startswith(".")}
    assert names == {"png/page-01.png", "manifest.json"}


def test_a_cards_rules_are_words_in_its_svg_too(small):
    kitgen("build", small, "--only", "events.calm")
    assert "Nothing stirs." in svg_labels((folder_of(small) / "svg/page-01.svg").read_text("utf-8"))


def test_only_reprints_one_card(small):
    kitgen("build", small, "--only", "events.calm")
    assert {each["id"] for each in manifest_of(folder_of(small))["pieces"]} == {"calm"}
    text = pdf_text(folder_of(small) / "kit.pdf")
    assert "Nothing stirs." in text
    assert "Rain" not in text
    assert "'events.calm'" in kitgen("build", small, "--only", "events.clam", status=2).stderr


def test_a_reprint_leaves_the_whole_kit_alone(small):
    kitgen("build", small)
    whole = files_in(folder_of(small))
    said = kitgen("build", small, "--only", "events.calm, coin").stdout
    reprint = folder_of(small) / "reprint"
    assert str(reprint.relative_to(small.parent)) in said
    assert {each["id"] for each in manifest_of(reprint)["pieces"]} == {"calm", "coin"}
    assert "Rain" not in pdf_text(reprint / "kit.pdf")
    assert whole.items() <= files_in(folder_of(small)).items()


def test_a_kit_with_no_backs_can_still_go_to_a_duplex_printer(small):
    kitgen("build", small, "--only", "coin", "--only", "yard")
    assert {each["page"] for each in manifest_of(folder_of(small))["pieces"]} == {1, 3}


def test_split_files_hold_one_stock_and_one_side(small):
    kitgen("build", small, "--format", "pdf", "--split", "stock,sides")
    folder = folder_of(small)
    names = {file.name for file in folder.glob("kit-*.pdf")} - {"kit-booklet.pdf"}
    assert names == {"kit-card-fronts.pdf", "kit-card-backs.pdf", "kit-transparency-fronts.pdf"}
    assert "Rain falls." in pdf_text(folder / "kit-card-fronts.pdf")
    assert "Rain falls." not in pdf_text(folder / "kit-card-backs.pdf")
    assert "0101" in pdf_text(folder / "kit-transparency-fronts.pdf")


def test_boxes_are_added_on_request(small):
    kitgen("build", small, "--only", "events", "--only", "coin", "--boxes", "--thickness", "0.5mm")
    kinds = {each["kind"] for each in manifest_of(folder_of(small))["pieces"]}
    assert kinds == {"card", "counter", "box", "envelope"}


def test_a_faulty_scenario_keeps_its_earlier_kit_and_stops_no_other(small):
    kitgen("build", small)
    before = files_in(folder_of(small))
    good = small.with_name("good.yaml")
    good.write_text(SMALL, "utf-8")
    small.write_text(f"{SMALL}setup: [draw: nothing]\n", "utf-8")
    done = kitgen_subprocess("build", small, good)
    assert done.returncode == 1
    assert b"unknown-name" in done.stderr
    assert files_in(folder_of(small)) == before
    assert files_in(folder_of(good)) == before, "the same input gives the same bytes"


def test_all_builds_each_bundled_scenario(small, monkeypatch):
    assert len(bundled.scenarios()) == 5
    paths = {name: small.with_name(f"{name}.yaml") for name in ("one", "two")}
    for path in paths.values():
        path.write_text(SMALL, "utf-8")
    monkeypatch.setattr(bundled, "scenarios", lambda: paths)
    kitgen("build", "--all", "--only", "coin")
    assert all(manifest_of(folder_of(path))["pieces"] for path in paths.values())


def test_two_kits_may_not_share_a_folder(small, tmp_path):
    (tmp_path / small.name).write_text(SMALL, "utf-8")
    assert "replace the other" in kitgen("build", small, tmp_path / small.name, status=2).stderr


def test_with_no_pdf_engine_the_rest_still_builds(small, tmp_path):
    (tmp_path / "plutoprint.py").write_text("raise ImportError")
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    done = kitgen_subprocess("build", small, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0
    assert b"Pango" in done.stderr
    assert "Café Ωmega" in (folder_of(small) / "reference.html").read_text("utf-8")
    assert "Rain falls." in pdf_text(folder_of(small) / "kit.pdf", 0)


def test_a_legacy_console_gets_the_report(small):
    done = kitgen_subprocess(
        "build", small, "--only", "coin", env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 0
    assert "Café ?mega" in done.stdout.decode("cp1252")


@posix_only
def test_a_closed_pipe_gives_no_traceback(small):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*KITGEN, "build", small, "--only", "coin"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert b"Traceback" not in done.stderr
    assert b"Exception" not in done.stderr
    assert (folder_of(small) / "kit.pdf").exists()


@posix_only
def test_a_build_goes_on_when_nobody_reads_its_progress(small):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*KITGEN, "build", small, "--only", "coin"], stdout=-1, stderr=writer)
    os.close(writer)
    assert (done.returncode, b"2 counters" in done.stdout) == (0, True)


@posix_only
def test_a_folders_scenario_may_not_be_a_link_out_of_it(small, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "scenario.yaml").symlink_to(small)
    assert "outside the scenario's folder" in kitgen("check", tmp_path / "game", status=1).stderr
    kitgen("check", tmp_path / "game", "--assets", small.parent)


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_the_earlier_kit_whole(small, how):
    kitgen("build", small, "--only", "coin")
    before = files_in(folder_of(small))
    small.write_text(SMALL.replace("count: 3", "count: 900"), "utf-8")
    command = [*KITGEN, "build", small, "--only", "events", "--format", "pdf,png"]
    # A shell's background jobs ignore Ctrl-C, and so would whatever they start.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=listening
    ) as build:
        next(line for line in build.stderr if "PNG" in line)
        build.send_signal(getattr(signal, how))
        last_words = build.stderr.read()
    assert "Traceback" not in last_words
    assert ("Stopped" in last_words) == (how == "SIGINT")
    after = files_in(folder_of(small))
    assert {name: after[name] for name in after if "-draft-" not in name} == before


@posix_only
def test_a_disk_that_takes_no_more_leaves_the_earlier_kit_whole(small):
    import resource

    kitgen("build", small, "--only", "coin")
    before = files_in(folder_of(small))
    done = kitgen_subprocess(
        *("build", small, "--only", "events"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1
    assert b"Nothing was replaced" in done.stderr
    assert files_in(folder_of(small)) == before


def test_saved_settings_apply_until_a_flag_beats_them(small, monkeypatch, tmp_path):
    monkeypatch.setenv("KITGEN_SETTINGS", str(tmp_path / "new" / "settings.yaml"))

    def first_back(*options):
        kitgen("build", small, "--only", "events", *options)
        manifest = manifest_of(folder_of(small))
        return manifest["paper"]["width"], manifest["pieces"][1]["x"], manifest["pieces"][1]["y"]

    kitgen("calibrate", "--paper", "letter", "--back-offset", "1.5,-0.5", "--save")
    assert len(PdfReader("output/calibration/calibration.pdf").pages) == 2
    width, x, y = first_back("--back-offset", "0,0")
    assert width == 215.9
    assert first_back() == pytest.approx((215.9, x + 1.5, y - 0.5), abs=0.01)


def test_a_fault_in_the_settings_file_has_its_line(small, monkeypatch, tmp_path):
    (tmp_path / "settings.yaml").write_text("format: 1\npaper: foolscap\n")
    monkeypatch.setenv("KITGEN_SETTINGS", str(tmp_path / "settings.yaml"))
    assert "settings.yaml:2:8" in kitgen("build", small, status=1).stderr


def test_cards_come_straight_from_a_spreadsheet(small):
    sheet = small.with_name("spells.csv")
    sheet.write_text(
        "Nom;Texte;Quantité;Coût\nÉclair;Frappe <b>fort</b> & {{ vite }};9;007\n", "cp1252"
    )
    result = kitgen("cards", sheet)
    assert "Windows-1252" in result.stderr
    assert "9 cards, on 1 page" in result.stdout
    text = pdf_text(folder_of(sheet) / "kit.pdf")
    assert text.count("Frappe fort & {{ vite }}") == text.count("007") == 9


def test_each_page_of_a_large_map_bears_only_its_own_part(small):
    small.write_text(SMALL.replace("columns: 3, rows: 3", "columns: 40, rows: 40"), "utf-8")
    kitgen("build", small, "--only", "yard", "--backs", "none")
    pages = [svg_labels(file.read_text("utf-8")) for file in folder_of(small).glob("svg/*.svg")]
    every_hex = {f"{column:02}{row:02}" for column in range(1, 41) for row in range(1, 41)}
    assert set().union(*pages) >= every_hex
    assert max(map(len, pages)) < len(every_hex) / 4


def test_a_kit_is_the_same_whether_a_second_process_helps_or_not(tmp_path, monkeypatch):
    monkeypatch.delenv("KITGEN_PDF_ENGINE")
    (vault := tmp_path / "vault.yaml").write_text(f"{SMALL}{VAULT}icon: castle", "utf-8")
    assert kitgen_subprocess("build", vault, "-o", tmp_path / "helped").returncode == 0
    alone = build(vault, tmp_path / "alone").folder
    assert files_in(tmp_path / "helped" / "vault") == files_in(alone)
