import pytest

from kitgen import bundled
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.rendering.themes import load_theme
from kitgen.rules.namespace import RULE_SECTIONS
from kitgen.scenario.json_schema import json_schema
from tests.readback import svg_labels

GAME = """\
format: 1
title: Hive
rounds: goal  # As many as there are jars.
params:
  goal: {default: 3, values: 2-5}
tracks:
  honey: {values: 0 to goal, text: "Reach {{ goal }}, the honey goal."}
decks:
  garden:
    cards:
      - {title: Honey, do: [add: {honey: 1}]}
setup:
  - shuffle: garden
round:
  - phase: Raid
    do:
      - draw: garden
      - if: honey >= goal and garden.honey
        then: [end: feast]
      - {add: {honey: 1}, print: false}
endings:
  feast: {winner: Bears}
"""


def test_the_forms_have_every_key_of_the_schema(editor):
    records = editor().get("forms/schema")["records"]
    schema = json_schema()
    for name, record in (schema["definitions"] | {"Scenario": schema}).items():
        assert [key["name"] for key in records[name]] == [*record["properties"]]


def test_each_step_has_its_printed_wording(editor):
    steps = editor({"scenario.yaml": GAME}).get("forms/wording")["steps"]
    texts = {"/".join(map(str, step["path"])): step["text"] for step in steps}
    assert texts["setup/0"] == "Shuffle the Garden deck."
    assert texts["round/0/do/0"].startswith("Draw")
    assert "Honey" in texts["decks/garden/cards/0/do/0"]
    assert "Feast" in texts["round/0/do/1/then/0"]
    assert texts["round/0/do/2"] == ""


@pytest.mark.parametrize("half_typed", ["honey >", "(", "hon", "2d", "garden.", "d0", "max()"])
def test_a_half_typed_step_has_no_wording_and_spoils_no_other(editor, half_typed):
    game = GAME.replace("honey >= goal and garden.honey", half_typed)
    served = editor({"scenario.yaml": game.replace("{honey: 1}", f'{{honey: "{half_typed}"}}')})
    paths = [step["path"] for step in served.get("forms/wording")["steps"]]
    assert ["round", 0, "do", 0] in paths
    assert ["round", 0, "do", 1] not in paths


def test_a_rename_changes_each_mention_and_no_other_word(editor):
    served = editor({"scenario.yaml": GAME})
    served.post("forms/rename", section="tracks", id="honey", to="jars")
    served.post("forms/rename", section="params", id="goal", to="aim")
    expected = GAME.replace("honey:", "jars:").replace("if: honey", "if: jars")
    assert served.text() == expected.replace("goal", "aim").replace("honey aim", "honey goal")
    with pytest.raises(served.Refused, match="Something else is called 'garden'"):
        served.post("forms/rename", section="tracks", id="jars", to="garden")


@pytest.mark.parametrize("name", ["toyman", "motorcade"])
def test_a_bundled_kit_is_whole_after_an_entry_of_each_section_is_renamed(editor, name):
    served = editor(name)
    scenario = read(bundled.scenarios()[name]).scenario
    for section in RULE_SECTIONS:
        for old in [*getattr(scenario, section)][:1]:
            served.post("forms/rename", section=section, id=old, to=f"new_{old}")
    assert "new_" in served.text()
    assert Project(read(served.folder)).is_playable


def test_a_duplicate_has_a_spreadsheet_of_its_own(editor):
    keys = {"kind": "squares", "columns": "2", "rows": "1", "from": "./vale.csv"}
    scenario = f"format: 1\ntitle: Vale\nmaps:\n  vale: {keys}\n"
    served = editor({"scenario.yaml": scenario, "vale.csv": "forest,hills\n"})
    served.post("forms/add", label="Add Fen", section="maps", id="fen", keys=keys)
    served.post("maps/paint", id="fen", terrain="water", cells=["0101"])
    assert served.text("vale.csv") == "forest,hills\n"
    assert served.text("vale-2.csv") == "water,hills\n"


def test_a_sections_own_pieces_are_shown_beside_it(editor):
    served = editor({"scenario.yaml": GAME})
    [track, *_] = served.get("forms/pieces", component="honey")["pieces"]
    assert any("Reach 3" in label for label in svg_labels(served.fetch(track["front"])[1].decode()))
    assert [piece["group"] for piece in served.get("forms/pieces")["pieces"]] == ["Garden", "Honey"]


def test_a_rulebook_keeps_its_encoding_and_line_ends(editor):
    served = editor({"scenario.yaml": GAME, "rules.md": "# Über\r\n".encode("utf-16")})
    assert served.get("text", name="rules.md") == {"text": "# Über\n"}
    served.post("text", name="rules.md", text="# Über\nBees.\n")
    assert (served.folder / "rules.md").read_bytes() == "# Über\r\nBees.\r\n".encode("utf-16")


def test_each_name_that_is_offered_can_be_used(editor):
    served = editor({"scenario.yaml": GAME})
    names = served.get("forms/suggestions")["names"]
    assert (names["draw"], names["put_back"]) == (["garden"], ["garden.honey"])
    assert {"Fira Sans", "Lilita One"} <= {*names["regular"]}
    fonts = {f"font{number}": name for number, name in enumerate(names["regular"])}
    served.edit("scenario.yaml", {"op": "set", "path": ["theme", "fonts"], "value": fonts})
    assert load_theme(read(served.folder).scenario)[1] == []


def test_a_new_id_is_free_and_keeps_its_title(editor):
    served = editor({"scenario.yaml": GAME})
    assert served.get("forms/id", title="Noise level") == {"id": "noise_level", "title": ""}
    assert served.get("forms/id", title="Honey") == {"id": "honey_2", "title": "Honey"}
    assert served.get("forms/id", title="Évêque!") == {"id": "eveque", "title": "Évêque!"}


def test_a_new_id_avoids_an_entry_that_cant_be_read_but_not_a_key_of_the_theme(editor):
    game = "format: 1\ntitle: Bees\ntheme: {base: classic}\nmaps: {meadow: [faulty]}\n"
    served = editor({"scenario.yaml": game})
    assert served.get("forms/id", title="Meadow")["id"] == "meadow_2"
    assert served.get("forms/id", title="Base")["id"] == "base"
    assert served.post("cards/add", kind="deck", title="Base")["id"] == "base"
