"""What a build says of its cutting, and the ways of asking for straight cuts."""

import pytest

import kitgen as api
from tests.running import kitgen, manifest_of

SCENARIO = """format: 1
title: Shapes
counters:
  guard: {title: Guard, shape: round, size: 20mm, count: 20}
components:
  plate: {kind: tile, title: Plate, size: 40mm, radius: 4mm}
  blast: {kind: piece, title: Blast, shape: round, size: 50mm}
  land: {kind: tile, title: Land, shape: hex, size: 40mm, count: 2}
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("KITGEN_SETTINGS", str(tmp_path / "settings.yaml"))
    (tmp_path / "shapes.yaml").write_text(SCENARIO)

    def run(*flags):
        only = "--only", "guard,plate,blast,land", "--format", "pdf"
        said = kitgen("build", tmp_path / "shapes.yaml", "-o", tmp_path, *only, *flags).stdout
        return said, manifest_of(tmp_path / "shapes")["cuts"]

    return run


def test_a_build_counts_its_cuts_and_names_what_keeps_its_shape(build):
    said, cuts = build()
    assert cuts == {"straight": 0, "outlines": 24, "holes": 0}
    assert "Cut     24 outlines with scissors" in said
    assert "--cuts straight makes 21 of those square" in said
    assert "--cuts" not in build("--cuts", "compact")[0]

    said, cuts = build("--cuts", "straight")
    assert f"about {cuts['straight']} straight cuts, and 3 outlines with scissors" in said
    assert "keep it: Blast, Land\n" in said


def test_the_settings_file_keeps_the_choice(build, tmp_path):
    (tmp_path / "settings.yaml").write_text("format: 1\ncuts: straight\n")
    kitgen("calibrate", "-o", tmp_path, "--paper", "letter", "--save")
    assert build()[1]["outlines"] == 3
    (tmp_path / "settings.yaml").write_text("format: 1\ncuts: compact\n")
    assert build("--marks", "outside")[1]["outlines"] == 3


def test_python_has_the_same_choice(tmp_path):
    (file := tmp_path / "shapes.yaml").write_text(f"{SCENARIO}front_pages: []\n")
    assert api.build(file, tmp_path, cuts="straight", formats=["pdf"]).cuts["outlines"] == 3
    with pytest.raises(api.OptionError, match="straight"):
        api.build(file, tmp_path, cuts="strait")
