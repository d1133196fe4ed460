"""A wrong guess at the command line is answered with the right call."""

import textwrap
from pathlib import Path

import pytest

from tests.running import kitgen, manifest_of

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.fixture(autouse=True)
def _a_scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Sea Dogs").mkdir()
    Path("Sea Dogs/scenario.yaml").write_text(
        "format: 1\ntitle: Sea Dogs\ndials: {tide: {slots: 4}}"
    )
    Path("kit.pdf").write_bytes(b"%PDF")


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (["check", "Sea", "Dogs"], 'a space: "Sea Dogs"'),
        (["check", "sea-dogs"], "Did you mean 'Sea Dogs'?"),
        (["build", "kit.pdf"], "can't read a .pdf file"),
        (["build", "Sea Dogs", "--no-duplex"], "--backs fold"),
        (["build", "Sea Dogs", "--single-sided"], "--backs fold"),
        (["check", "Sea Dogs", "--no-duplex"], "No such option"),
        (["print", "Sea Dogs"], "`kitgen build`"),
        (["export", "Sea Dogs", "tts"], "The target comes first"),
        (["night", "Sea Dogs"], "needs a plan"),
        (["cards", "Sea Dogs/scenario.yaml"], "`kitgen build`"),
    ],
)
def test_the_cure_is_named(call, cure):
    assert cure in kitgen(*call, status=2).stderr


@pytest.mark.parametrize(("words", "icon"), [("row boat", "boat-fishing"), ("sailors", "sailboat")])
def test_icons_are_found_by_a_part_of_what_was_asked(words, icon):
    assert icon in kitgen("icons", *words.split()).stdout.split()


def test_no_icon_is_offered_for_nonsense():
    assert kitgen("icons", "qqqqq").stdout == ""


def test_the_report_says_how_to_print():
    build = "build", "Sea Dogs", "--only", "tide"
    assert "both sides, flipped on the short edge" in kitgen(*build, "--flip", "short").stdout
    said = kitgen(*build, "--backs", "fold").stdout
    assert "on one side" in said
    assert "2 dial parts" in said
    assert "100%" not in kitgen(*build, "--format", "svg").stdout


def test_the_plan_in_the_help_for_night_works():
    plan = kitgen("night", "--help").stdout.partition("folders:\n")[2].partition("\n\n")[0]
    Path("club.yaml").write_text(textwrap.dedent(plan))
    kitgen("new", "my-game")
    kitgen("night", "club.yaml", "--format", "svg")
    assert {side["table"] for side in manifest_of(Path("output/club"))["pieces"]} >= {1, 2, 3}
