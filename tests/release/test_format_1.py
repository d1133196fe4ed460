"""The files, commands and names of the first release, held to what that release gave.

Nothing in format-1/ may be edited: it stands for files that users have written.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import kitgen
from tests.release import observing

FOLDER = Path(__file__).with_name("format-1")
RELEASED = json.loads((FOLDER / "released.json").read_text())

pytestmark = pytest.mark.usefixtures("quick_engine")


@pytest.fixture(autouse=True)
def in_the_folder(monkeypatch):
    monkeypatch.chdir(FOLDER)


def holds(now, then):
    """Whether the JSON has all that it had. It may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], each) for key, each in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("call", RELEASED["pieces"])
def test_the_same_pieces_are_printed(call):
    assert observing.pieces(call) == RELEASED["pieces"][call]


@pytest.mark.parametrize("call", RELEASED["words"])
def test_a_list_prints_the_same_words(call):
    assert observing.printed_words(call) == RELEASED["words"][call]


@pytest.mark.parametrize("call", RELEASED["answers"])
def test_the_odds_are_the_same(call):
    assert holds(observing.answer(call), RELEASED["answers"][call])


@pytest.mark.parametrize("call", RELEASED["keys"])
def test_json_keeps_its_keys_and_their_types(call):
    assert set(RELEASED["keys"][call]) <= observing.json_keys(observing.answer(call))


def test_the_settings_file_is_obeyed_and_the_manifest_keeps_its_keys():
    now, then = observing.with_settings(), RELEASED["settings"]
    assert (now["paper"], now["flip"]) == (then["paper"], then["flip"])
    assert set(then["keys"]) <= set(now["keys"])


@pytest.mark.parametrize("listing", observing.NAMES, ids=lambda listing: listing.__name__)
def test_no_name_is_withdrawn(listing):
    assert set(RELEASED["names"][listing.__name__]) - listing() == set()


@pytest.mark.parametrize("source", ["starter", "forage", "restyled"])
def test_a_users_files_have_no_new_problems(source):
    assert kitgen.check(source).problems == ()


def test_the_manuals_program_runs(tmp_path):
    scenario = kitgen.load("bounty-hunt")
    assert (scenario.name, kitgen.check(scenario, params={"traps": 8}).ok) == ("bounty-hunt", True)
    found = kitgen.odds(scenario, "found", params={"traps": 8})
    assert (found.first_round[1], found.exact) == (Fraction(19, 100), True)
    kit = kitgen.build("forage", tmp_path, paper="letter", backs="fold", formats=["svg"])
    assert (kit.folder, kit.pieces["card"]) == (tmp_path / "forage", 9)
    assert all(file.is_file() for file in kit.files)


def test_a_program_can_catch_a_fault_and_read_it(tmp_path):
    with pytest.raises(kitgen.KitError) as caught:
        kitgen.build("faulty.yaml", tmp_path)
    (problem,) = caught.value.problems
    assert (problem.code, problem.severity, problem.round) == ("runs-out", "error", 3)
    assert (problem.at.file, problem.at.line) == ("faulty.yaml", 5)
    assert [(step.round, step.step, step.name) for step in problem.trace][:1] == [
        (1, "draw", "loot")
    ]
    with pytest.raises(kitgen.OptionError):
        kitgen.odds("starter", "feast", variants=["none_such"])
