from fractions import Fraction

import pytest

import kitgen

pytestmark = pytest.mark.usefixtures("quick_engine")


def test_the_public_names_are_few_and_all_there():
    functions = {name for name in kitgen.__all__ if getattr(kitgen, name).__name__.islower()}
    assert functions == {"load", "check", "odds", "build"}


def test_a_loaded_scenario_can_be_checked_weighed_and_built(tmp_path):
    scenario = kitgen.load("bounty-hunt")
    assert (scenario.name, scenario.title) == ("bounty-hunt", "Bounty Hunt")
    assert kitgen.check(scenario, params={"traps": 5}).ok
    escape = kitgen.odds(scenario, "escaped", params={"springs": 0})
    assert escape.first_round == {5: Fraction(1, 2), 6: Fraction(1, 2)}
    kit = kitgen.build(scenario, tmp_path, paper="letter", formats=["pdf"])
    assert tmp_path / "bounty-hunt" / "kit.pdf" in kit.files
    assert all(file.is_file() for file in kit.files)


def test_check_reports_what_build_raises(tmp_path):
    (tmp_path / "a.yaml").write_text("format: 1\ntitle: A\nsetup: [draw: events]\n")
    report = kitgen.check(tmp_path / "a.yaml")
    assert not report.ok
    assert [(each.code, each.at.line) for each in report.problems] == [("unknown-name", 3)]
    with pytest.raises(kitgen.KitError) as caught:
        kitgen.build(tmp_path / "a.yaml", tmp_path / "out")
    assert caught.value.problems == report.problems
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("wrong", [{"paper": "a9"}, {"paper": "1x"}, {"formats": ["doc"]}])
def test_a_wrong_call_is_an_option_error(tmp_path, wrong):
    with pytest.raises(kitgen.OptionError):
        kitgen.build("ucwf", tmp_path, **wrong)
