"""The Layouts area's routes: what each change writes, and where the box is then drawn."""

import random

import pytest
import yaml

from kitgen import bundled
from kitgen.editor.layouts.lengths import lengthened, with_offset

GAME = """format: 1
title: Den
decks:
  beasts:
    layout: beast
    cards:
      - {title: Rat, text: Bites., fields: {Life: 2}}
      - {title: Troll, icon: troll, text: Heals., fields: {Life: 6}}
layouts:
  beast: beast.yaml
"""
BEAST = """# My card.
boxes:
  band: {top: 0, height: 15mm, fill: primary}
  name: {text: "{{ title }}", left: 4, top: 4mm, width: 70%, height: 0.4in}  # Large.
  coin: {right: 3mm + 1u, bottom: 10%, width: 12mm, height: 9mm, shape: circle, fill: accent}
  middle: {width: 50%, height: 20u, line: ink}
  bar: {left: 5mm, top: 20mm, width: "{{ life * 5 }}mm", height: 3mm, fill: red}
  moody: {left: "{{ '9mm' if icon }}", top: 25mm, width: 5mm, height: 5mm, fill: blue}
  rule: {shape: line, left: 5mm, right: 5mm, top: 50mm}
  side:
    left: 2mm
    top: 30mm
    width: 12mm
    height: 40mm
    rotate: 90
    padding: 1mm x 2mm
    boxes:
      tab: {left: 10%, top: 1mm, width: 8mm, height: 4mm, fill: green, rotate: 20}
  body:
    if: text
    left: 18mm
    right: 4mm
    top: 55mm
    bottom: 18mm
    stack: down
    boxes:
      rules: {text: "{{ text }}"}
      art: {icon: "{{ icon }}"}
      pips:
        height: 4mm
        stack: across
        boxes:
          pip: {repeat: life, width: 4mm, shape: circle, fill: red}
"""


class Canvas:
    def __init__(self, served, set_id="beasts", side="front", number=0):
        self.served, self.where = served, {"set": set_id, "side": side, "number": number}

    def view(self):
        return self.served.get("layouts/face", **self.where)

    def box(self, name):
        return next(box for box in self.view()["face"]["boxes"] if box["name"] == name)

    def change(self, *changes, **more):
        return self.served.post("layouts/change", **self.where, label="x", changes=changes, **more)

    def drag(self, name, *by, op="place", **more):
        pose = [old + new for old, new in zip(self.box(name)["pose"], (*by, 0, 0, 0), strict=False)]
        return pose, self.change({"op": op, "box": name, "pose": pose}, **more)

    def line(self, name, file="beast.yaml"):
        return next(
            line.strip() for line in self.served.text(file).splitlines() if f" {name}:" in line
        )

    def layers(self):
        def names(layers):
            return [{e["name"]: names(e["layers"])} if e["layers"] else e["name"] for e in layers]

        return names(self.view()["face"]["layers"])

    def centre(self, name):
        box = self.box(name)
        (x, y, width, height, _), (a, b, c, d, e, f) = box["pose"], box["space"]
        x, y = x + width / 2, y + height / 2
        return pytest.approx((a * x + c * y + e, b * x + d * y + f), abs=0.02)


@pytest.fixture
def canvas(editor):
    return Canvas(editor({"scenario.yaml": GAME, "beast.yaml": BEAST}))


@pytest.mark.parametrize(
    ("written", "change", "wanted"),
    [
        ("4", 2, "6"),
        ("0", -1.5, "-1.5mm"),
        ("2mm", -2, "0"),
        ("10%", 6, "20%"),
        ("3/4in", 6.35, "1in"),
        ("½ in", 12.7, "1in"),
        ("3mm + 1u", 2, "5mm + 1u"),
        ("50% - 2mm", 3, "50% + 1mm"),
        ("50% - 2mm", 2, "50%"),
        ("-4u", 1, "-2u"),
    ],
)
def test_a_length_keeps_its_units(written, change, wanted):
    assert lengthened(written, change, whole=60, u=0.5) == wanted


def test_offsets_after_an_expression_add_up():
    assert with_offset(with_offset("{{ a }}mm", 2), -3) == "{{ a }}mm - 1mm"
    assert with_offset("{{ a }}mm - 1mm", 1) == "{{ a }}mm"


def test_a_drag_changes_only_the_keys_that_it_must(canvas):
    canvas.drag("name", 2, 0, 6.35, 2.54)
    canvas.drag("coin", -2, 0)
    canvas.drag("middle", -6.35, 0, 12.7, 0)
    canvas.drag("rule", 0, 3)
    assert canvas.served.text("beast.yaml") == (
        BEAST.replace(
            "4, top: 4mm, width: 70%, height: 0.4in", "6, top: 4mm, width: 80%, height: 0.5in"
        )
        .replace("3mm + 1u", "5mm + 1u")
        .replace("width: 50%", "width: 70%")
        .replace("top: 50mm", "top: 53mm")
    )


def test_a_box_lands_where_it_is_dropped(canvas):
    chance = random.Random(1)
    for name in ["band", "name", "coin", "middle", "bar", "side", "tab", "body"] * 2:
        grow = chance.choice([0, chance.uniform(0, 3)])
        turn = chance.choice([0, 0, 90, 35, -canvas.box(name)["pose"][4]])
        by = chance.uniform(-4, 4), chance.uniform(-4, 4), grow, grow, turn
        pose, _ = canvas.drag(name, *by)
        assert canvas.box(name)["pose"] == pytest.approx([*pose[:4], pose[4] % 360], abs=0.02), name


def test_an_expression_is_kept_or_else_asked_about(canvas):
    _, answer = canvas.drag("bar", 0, 0, 2)
    assert 'width: "{{ life * 5 }}mm + 2mm"' in canvas.line("bar")
    assert "still follows each piece" in answer["notes"][0]
    before = canvas.served.text("beast.yaml")
    _, answer = canvas.drag("moody", -20, 0)
    assert "{{ '9mm' if icon }}" in answer["question"]
    assert canvas.served.text("beast.yaml") == before
    pose, _ = canvas.drag("moody", -20, 0, agreed=True)
    assert canvas.box("moody")["pose"] == pytest.approx(pose, abs=0.01)


def test_a_stacked_box_is_resized_or_freed(canvas):
    pose, _ = canvas.drag("rules", 0, 0, -5, 2)
    assert canvas.box("rules")["pose"] == pytest.approx(pose, abs=0.01)
    pose, _ = canvas.drag("rules", -3, -30, op="free")
    assert canvas.box("rules")["pose"] == pytest.approx(pose, abs=0.01)
    assert canvas.layers()[-1] == "rules"
    assert yaml.safe_load(canvas.served.text("beast.yaml"))["boxes"]["rules"]["if"] == "text"
    with pytest.raises(canvas.served.Refused, match="several times over"):
        canvas.drag("pip", 1, 1, op="free")


def test_layers_are_nested_without_moving(canvas):
    centre = canvas.centre("coin")
    for parent in ("band", "tab", None):
        canvas.change({"op": "move", "box": "coin", "parent": parent, "before": None})
        assert canvas.centre("coin").expected == centre
    assert canvas.line("band") == "band: {top: 0, height: 15mm, fill: primary}"
    with pytest.raises(canvas.served.Refused, match="inside itself"):
        canvas.change({"op": "move", "box": "side", "parent": "tab", "before": None})


def test_hiding_keeps_a_condition_and_copies_get_new_names(canvas):
    canvas.change({"op": "hide", "box": "body", "hidden": True})
    assert not canvas.box("body")["isDrawn"]
    canvas.change({"op": "hide", "box": "body", "hidden": False})
    assert canvas.served.text("beast.yaml") == BEAST
    assert canvas.change({"op": "duplicate", "box": "side"})["made"] == ["side_2"]
    canvas.change({"op": "rename", "box": "tab_2", "to": "my tab"}, {"op": "remove", "box": "body"})
    assert canvas.layers()[-2:] == [{"side": ["tab"]}, {"side_2": ["my_tab"]}]


def test_a_fault_names_its_box_and_key(canvas):
    canvas.change({"op": "set", "box": "band", "keys": {"fill": "purpel"}})
    canvas.change({"op": "set", "box": "name", "keys": {"height": "1mm", "right": "3mm"}})
    faults = {(fault["box"], fault["key"]) for fault in canvas.view()["face"]["faults"]}
    assert faults == {("band", "fill"), ("name", "")}
    assert "left" not in canvas.line("name")


def test_the_fullest_card_and_one_that_shows_a_box(canvas):
    wordy = {"title": "Imp", "text": "Words " * 14, "fields": {"Life": 1}}
    canvas.served.edit(
        "scenario.yaml", {"op": "insert", "path": ["decks", "beasts", "cards", 1], "value": wordy}
    )
    assert canvas.served.get("layouts/fullest", **canvas.where) == {"number": 1}
    assert canvas.served.get("layouts/fullest", **canvas.where, box="name") == {"number": 2}
    assert canvas.served.get("layouts/showing", **canvas.where, box="art") == {"number": 2}


def test_a_layout_that_extends_says_only_what_differs(editor):
    game = GAME.replace("layout: beast", "layout: boss") + "  boss: {extends: beast}\n"
    canvas = Canvas(editor({"scenario.yaml": game, "beast.yaml": BEAST}))
    canvas.drag("tab", 0, 1)
    canvas.change(
        {"op": "set", "box": "band", "keys": {"fill": None}},
        {"op": "remove", "box": "rule"},
        {"op": "duplicate", "box": "bar"},
        {"op": "move", "box": "coin", "parent": None, "before": "band"},
    )
    boss = yaml.safe_load(canvas.served.text())["layouts"]["boss"]
    assert (boss["remove"], boss["boxes"].pop("bar_2")["before"]) == (["rule"], "moody")
    assert boss["boxes"] == {
        "tab": {"top": "2mm"},
        "band": {"fill": "none"},
        "coin": {"before": "band"},
    }
    rename, layers = {"op": "rename", "box": "name", "to": "heading"}, canvas.layers()
    assert "written out" in canvas.change(rename)["question"]
    canvas.change(rename, agreed=True)
    assert canvas.layers() == ["heading" if each == "name" else each for each in layers]
    assert canvas.served.text("beast.yaml") == BEAST


def test_a_box_that_another_layout_changes_is_not_taken_from_it(editor):
    game = GAME + "  boss: {extends: beast, boxes: {coin: {fill: red}}}\n"
    canvas = Canvas(editor({"scenario.yaml": game, "beast.yaml": BEAST}))
    with pytest.raises(canvas.served.Refused, match="'boss' builds on this one"):
        canvas.change({"op": "remove", "box": "coin"})


KINDS = """format: 1
title: Kinds
decks:
  spells: {cards: [{title: Spark, icon: fireball, text: Deal 1.}, Fizzle]}
  quiz: {cards: [{title: Capital, back: {text: Paris}}]}
markers:
  loot: {faces: [Gold, Trap]}
counters:
  long: {title: Extraordinarily Wide Reinforcements Arrive Tomorrow, icon: troll, text: ""}
  hero: {icon: troll, form: standee}
  army: {layout: wargame, from: army.csv}
components:
  luck: {kind: die, faces: [A, B, C, D, E, F]}
tracks:
  doom: {values: 0-5}
"""
ARMY = "Name,Side,Type,Attack,Defence,Move\n1 Inf,Red,Infantry,4,3,4\n"


@pytest.mark.parametrize(
    ("set_id", "side"),
    [("spells", "front"), ("spells", "back"), ("quiz", "back"), ("loot", "back")]
    + [(each, "front") for each in ("long", "hero", "army", "luck", "doom")],
)
def test_a_built_in_layout_is_copied_on_first_change(editor, set_id, side):
    canvas = Canvas(editor({"scenario.yaml": KINDS, "army.csv": ARMY}), set_id, side)
    before = canvas.view()
    assert before["layout"]["isBuiltIn"]
    spot = {"left": "1mm", "top": "1mm", "width": "2mm", "height": "2mm", "fill": "red"}
    answer = canvas.change({"op": "add", "box": "spot", "keys": spot, "parent": None})
    after = canvas.view()
    assert not after["layout"]["isBuiltIn"]
    assert "different" not in answer["notes"][0]
    old, new = (
        [box for box in each["face"]["boxes"] if box["isDrawn"]] for each in (before, after)
    )
    assert new[:-1] == old
    assert canvas.box("spot")["pose"] == [1, 1, 2, 2, 0]
    if (set_id, side) == ("spells", "front"):
        built_in = bundled.layouts()["card"].read_text("utf-8")
        assert canvas.served.text("layouts/spells_front.yaml").startswith(built_in)
    canvas.served.post("undo")
    assert canvas.served.text() == KINDS
    assert not list(canvas.served.folder.rglob("layouts/*"))


def test_wargame_counters_stay_units_when_their_boxes_are_written_out(editor):
    canvas = Canvas(editor({"scenario.yaml": KINDS, "army.csv": ARMY}), "army")
    poses = [box["pose"] for box in canvas.view()["face"]["boxes"]]
    canvas.change({"op": "rename", "box": "factors", "to": "numbers"}, agreed=True)
    assert yaml.safe_load(canvas.served.text())["layouts"]["army_front"]["extends"] == "wargame"
    assert canvas.box("numbers")["isDrawn"]
    assert [box["pose"] for box in canvas.view()["face"]["boxes"]] == poses


def test_a_set_is_given_another_layout(editor):
    canvas = Canvas(editor({"scenario.yaml": KINDS, "army.csv": ARMY}), "spells")
    for choice, name in [
        ({"name": "full_art"}, "full_art"),
        ({"name": "card"}, "card"),
        ({"new": "blank"}, "spells_front"),
        ({"new": "copy"}, "spells_front_2"),
    ]:
        canvas.served.post("layouts/choose", **canvas.where, label="x", **choice)
        assert canvas.view()["layout"]["name"] == name
        assert (canvas.served.text() == KINDS) == (name == "card")
    assert canvas.layers() == ["ground"]


def test_columns_are_offered_by_their_headers_and_a_row_keeps_its_own_layout(editor):
    game = "format: 1\ntitle: T\ndecks:\n  beasts: {from: a.csv}\n"
    rows = "Name,Effect,Hit Points,2nd place,Layout\nRat,Bites.,3,Yes,full_art\n"
    canvas = Canvas(editor({"scenario.yaml": game, "a.csv": rows}))
    fields = {
        each["label"]: (each["name"], each["sample"]) for each in canvas.view()["face"]["fields"]
    }
    assert fields["Effect"] == ("text", "Bites.")
    assert fields["Hit Points"] == ("hit_points", "3")
    keys = {"text": f"{{{{ {fields['2nd place'][0]} }}}}", "top": "40mm", "height": "9mm"}
    answer = canvas.change({"op": "add", "box": "second", "keys": keys, "parent": None})
    assert answer["notes"][0].startswith("The whole game")
    assert 'aria-label="Yes"' in canvas.view()["face"]["svg"]
    assert canvas.view()["layout"]["choices"] == []
