import codecs
import json
import re
import shlex
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from kitgen import bundled
from kitgen.scenario.yaml_loader import read_scenario
from tests.running import files_in, kitgen, manifest_of

pytestmark = pytest.mark.usefixtures("quick_engine")


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_commands_that_it_suggests_work(tmp_path):
    said = kitgen("new", "games/Zoë's raid").stdout
    commands = [shlex.split(line)[1:3] for line in said.split("Next:\n")[1].splitlines()]
    assert commands == [[verb, "games/Zoë's raid"] for verb in ("preview", "odds", "build")]
    kitgen("check", "--strict", "games/Zoë's raid")
    assert "The bears" in kitgen(*commands[1]).stdout
    kitgen(*commands[2], "--format", "pdf")
    (kit,) = (tmp_path / "output").iterdir()
    manifest = manifest_of(kit)
    assert manifest["title"] == "Zoë's Raid"
    assert {side["kind"] for side in manifest["pieces"]} >= {"card", "track", "counter"}


@pytest.mark.parametrize(
    "model", [(), *(("--from", name) for name in bundled.scenarios() | bundled.starters())]
)
def test_the_file_is_valid_by_the_schema_that_it_points_to(model):
    kitgen("new", "mine", *model)
    text = Path("mine/scenario.yaml").read_text("utf-8")
    _, named = text.partition("\n")[0].split("# yaml-language-server: $schema=")
    schema = json.loads(Path("mine", named).read_text())
    assert schema == json.loads(kitgen("schema").stdout)
    Draft7Validator(schema).validate(json.loads(json.dumps(parsed(text))))
    assert read_scenario(Path("mine")).problems == ()


@pytest.mark.parametrize("name", bundled.scenarios())
def test_a_copy_differs_only_in_its_title(name):
    kitgen("new", "mine", "--from", name)
    original = parsed(bundled.scenarios()[name].read_bytes())
    assert parsed(Path("mine/scenario.yaml").read_bytes()) == {**original, "title": "Mine"}


@pytest.mark.parametrize("name", bundled.starters())
def test_a_starter_builds_with_no_warning(name, monkeypatch):
    if name == next(iter(bundled.starters())):  # WeasyPrint is too slow over columns for them all.
        monkeypatch.delenv("KITGEN_PDF_ENGINE")
    # Its rulebook is set once, and not again and again for the numbers of its pages.
    monkeypatch.setattr("kitgen.documents.rulebook.typeset._FREE_PASSES", -1)
    kitgen("new", "mine", "--from", name)
    kitgen("check", "--strict", "mine")
    assert "warning" not in kitgen("build", "mine", "--format", "pdf").output
    assert manifest_of(Path("output/mine"))["pieces"]


def test_every_scenario_and_starter_is_listed():
    listed = kitgen("list").stdout
    assert re.findall(r"(?m)^([\w-]+)  ", listed) == [*bundled.scenarios()]
    assert re.findall(r"(?m)^  (\S+) ", listed) == [*bundled.starters()]


def test_a_starter_is_copied_with_its_folders(tmp_path, monkeypatch):
    files = {
        "scenario.yaml": b"title: Theirs\n",
        "cards.csv": codecs.BOM_UTF8 + b"Name\nAce\n",
        "art/suits/cup.png": bytes(range(256)),
        "art/back.svg": b"<svg/>",
    }
    for name, content in files.items():
        (tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / name).write_bytes(content)
    monkeypatch.setattr(bundled, "starters", lambda: {"model": tmp_path / "model"})
    assert re.search("art/ +2 files", kitgen("new", "mine", "--from", "model").stdout)
    copied = files_in(tmp_path / "mine")
    assert copied.pop("kitgen.schema.json")
    assert parsed(copied["scenario.yaml"]) == {"title": "Mine"}
    assert copied == files | {"scenario.yaml": copied["scenario.yaml"]}


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("my_first-game", "My First Game"),
        ("no", "No"),
        ("007", "007"),
        ('a: "b" #c \\1\nrounds: 0', "A B C 1 Rounds 0"),
        ("**{{ goal }}** :bee:", "Goal Bee"),
        ("-ночь", "Ночь"),
        ("W" * 200, "W" * 40),
        ("very " * 20 + "long", " ".join(["Very"] * 8)),
        ("$$$", "The Honey Heist"),
        ("\U0010fffd\U00013000\U00018b00", "The Honey Heist"),
    ],
    ids=range(10),
)
def test_any_name_gives_a_title_that_passes(name, title):
    kitgen("new", "--", name)
    assert read_scenario(Path(name)).scenario.title == title
    kitgen("check", "--strict", "--", name)


@pytest.mark.parametrize("name", ["folder", "empty", "file", "link", ".", "", "folder/.."])
def test_nothing_is_overwritten(tmp_path, name):
    Path("folder").mkdir()
    Path("empty").mkdir()
    Path("folder/scenario.yaml").write_text("mine")
    Path("file").write_text("mine")
    Path("link").symlink_to("nowhere")
    assert "there already" in kitgen("new", name, status=2).output
    assert files_in(tmp_path) == {"folder/scenario.yaml": b"mine", "file": b"mine"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["mine", "--from", "../LICENSE"], 2, "no bundled scenario"),
        (["mine.csv"], 2, "Leave out '.csv'"),
        (["mine.yaml"], 2, "Leave out '.yaml'"),
        (["a/b/" + "c" * 300], 1, "too long"),
    ],
)
def test_a_refusal_leaves_nothing(tmp_path, arguments, status, message):
    assert message in kitgen("new", *arguments, status=status).output
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("stop", "status"), [(OSError(28, "Full"), 1), (KeyboardInterrupt(), 130)])
def test_a_stop_part_way_leaves_nothing(tmp_path, monkeypatch, stop, status):
    write_bytes = Path.write_bytes

    def write_one(path, content):
        if any(path.parent.iterdir()):
            raise stop
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_one)
    kitgen("new", "games/mine", status=status)
    assert list(tmp_path.iterdir()) == []


def test_the_dial_and_map_in_its_notes_can_be_switched_on():
    kitgen("new", "mine")
    file = Path("mine/scenario.yaml")
    file.write_text(re.sub(r"(?m)^( *)# (?=dials:|maps:|[- ] )", r"\1", file.read_text("utf-8")))
    kitgen("check", "--strict", "mine")
    assert "Weather turns to slot 2" in kitgen("play", "mine", "--seed", 1).stdout
    kitgen("build", "mine", "--format", "svg")
    assert {side["kind"] for side in manifest_of(Path("output/mine"))["pieces"]} >= {
        "dial",
        "overlay",
    }
