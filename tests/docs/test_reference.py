"""Holds the format reference to the schema, to the problems raised and to the manifest written."""

import ast
import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

import kitgen as package
from kitgen.scenario.json_schema import json_schema
from kitgen.scenario.model.steps import ACTIONS
from tests.running import kitgen, manifest_of

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json_schema()
RECORDS = {"Scenario": SCHEMA, **SCHEMA["definitions"]}

_STEPS = " ".join(["Step", *(step.__name__ for step in ACTIONS.values())])
_AIDS = "RoundTrack Ruler Gauge Scatter Slip Tally Sign"
# The kinds of entry that each section describes. A page's opening has no heading.
SECTIONS = {
    "format#Top-level keys": "Scenario Rule Ruling ReferenceFiles",
    "format#Choices before play": "Param Variant Requirement",
    "format#Numbers in play": "Var Track Question",
    "format#Decks and markers": "Deck Markers Card Pile",
    "format#Tables": "Table Row",
    "format#Dials": "Dial Effect",
    "format#The order of play": f"Phase Routine Ending {_STEPS}",
    "spreadsheets#In a scenario": "Deck Markers Counter Table Columns",
    "cards#": "Deck Markers Counter Unit Card Face Side",
    "cards#Decks": "Deck Card",
    "cards#Counters and standees": "Counter Face",
    "cards#Hidden markers": "Markers",
    "cards#Unit cards": "Unit UnitRule",
    "dials-and-aids#": f"Dial {_AIDS}",
    "dials-and-aids#Dials": "Dial Effect",
    "dials-and-aids#Aids": f"{_AIDS} Blank",
    "components#": "FlatComponent Die",
    "components#Sizes and shapes": "FlatComponent",
    "components#Mats and sheets": "FlatComponent Area",
    "components#Dice": "Die",
    "maps#": "TableMap GridMap TileMap",
    "maps#Places and zones": "TableMap Place Zone",
    "maps#Grids": "GridMap",
    "maps#Terrain": "GridMap Terrain MapLine",
    "maps#Numbered tiles": "TileMap Spawn",
    "rulebook#Pages and printing": "Rulebook",
    "reference-pages#A cover of your own": "CoverPage",
    "sides#The keys": "PlayingSide Scenario Track Question Deck Pile",
    "layouts#Themes": "ThemeChoice FontFiles",
    "layouts#Changing a built-in layout": "Layout LayoutBox",
    "layouts#The keys of a box": "Layout LayoutBox",
    "text#Keywords": "ThemeChoice Keyword",
    "text#Lettering": "LayoutBox",
    "layouts#Stacks": "LayoutBox",
    "layouts#Grids": "LayoutBox",
}
PAGES = sorted({place.partition("#")[0] for place in SECTIONS})
_KEY_COLUMN = re.compile("keys?( of .*)?|step|place|content|logic", re.IGNORECASE)

pytestmark = pytest.mark.usefixtures("quick_engine")


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def prose(name):
    return re.sub("```.*?```", "", page(name), flags=re.DOTALL)


def section(place):
    name, _, heading = place.partition("#")
    text = prose(name)
    return (text.split(f"\n## {heading}\n")[1] if heading else text).split("\n## ")[0]


def named_in(text):
    """Each `word`, and each key in `key: value, key:`."""
    spans = re.findall(r"`([^`\n]+)`", text)
    return {key for span in spans for key in re.findall(r"(?:^|, )([a-z0-9_-]+|A1)(?=:|$)", span)}


def columns(text):
    """Each column of each table, as its header and cells."""
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *rows = (re.split(r"(?<!\\)\|", line)[1:-1] for line in table.splitlines())
        for place, (title, *cells) in enumerate(zip(header, *rows, strict=True)):
            yield title.strip(), cells, place


def keys_listed(text):
    found = set()
    for title, cells, place in columns(text):
        if _KEY_COLUMN.fullmatch(title) or (title, place) == ("Look", 0):
            found |= named_in(re.sub(r"\(.*?\)", "", " ".join(cells)))
    return found


def choices_in(schema):
    return {*schema.get("enum", ())}.union(*map(choices_in, schema.get("anyOf", ())))


@pytest.mark.parametrize("record", RECORDS)
def test_each_key_and_choice_is_named_where_its_entry_is_described(record):
    homes = [place for place, records in SECTIONS.items() if record in records.split()]
    named = named_in("".join(map(section, homes)))
    keys = RECORDS[record]["properties"]
    assert keys.keys() - named == set()
    choices = {str(choice) for key in keys.values() for choice in choices_in(key)}
    assert choices - named_in("".join(map(prose, PAGES))) == set()


@pytest.mark.parametrize("place", SECTIONS)
def test_each_key_that_a_table_lists_is_in_the_schema(place):
    keys = {key for record in SECTIONS[place].split() for key in RECORDS[record]["properties"]}
    assert keys_listed(section(place)) - keys == set()


def test_the_table_of_top_level_keys_is_the_schemas():
    assert keys_listed(section("format#Top-level keys")) == set(SCHEMA["properties"])


@pytest.mark.parametrize("name", PAGES)
def test_the_examples_are_valid(name):
    examples = map(yaml.safe_load, re.findall("```yaml\n(.*?)```", page(name), re.DOTALL))
    for example in examples:
        # One example is of a words file, and one of a theme file.
        if "common" not in example:
            keys = {"theme": example} if "base" in example else example
            as_json = json.loads(json.dumps({"format": 1, "title": "Trial", **keys}))
            Draft7Validator(SCHEMA).validate(as_json)


def test_the_opening_example_passes_every_check(tmp_path):
    example = page("format").split("```yaml\n")[1].split("```")[0]
    (tmp_path / "scenario.yaml").write_text(example, "utf-8")
    assert "no problems" in kitgen("check", "--strict", tmp_path).output


def codes_in_source():
    """What is given as a `code`, or first to a call that makes a problem."""
    for path in Path(package.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(
                    func=ast.Name(id=name) | ast.Attribute(attr=name), args=[code, _, *_]
                ):
                    if re.search("problem|report|(?<!de)fault", name, re.IGNORECASE):
                        yield from _constants(code)
                case ast.Assign(targets=[ast.Name(id="code") | ast.Attribute(attr="code")]):
                    yield from _constants(node.value)


def _constants(node):
    if isinstance(node, ast.IfExp):
        yield from (*_constants(node.body), *_constants(node.orelse))
    elif isinstance(node, ast.Constant) and re.fullmatch("[a-z-]+", str(node.value)):
        yield node.value


def test_the_problem_codes_are_those_of_the_source():
    tables = columns(section("problems#The codes"))
    listed = named_in("".join("".join(cells) for _, cells, place in tables if place == 0))
    assert listed == set(codes_in_source())


def test_the_manifest_is_as_described(tmp_path):
    (tmp_path / "plan.yaml").write_text("format: 1\ntitle: Night\ntables: [{scenario: big.yaml}]")
    (tmp_path / "big.yaml").write_text(
        "format: 1\ntitle: Big\nmaps: {field: {kind: squares, columns: 12, rows: 2}}\n"
        f"decks: {{tales: {{overflow: continue, cards: [{{text: {'A long tale. ' * 120}}}]}}}}"
    )
    kitgen("night", tmp_path / "plan.yaml", "-o", tmp_path)
    (written,) = tmp_path.glob("*/manifest.json")
    manifest = manifest_of(written.parent)
    keys = {*manifest}.union(*manifest["pieces"])
    assert keys_listed(section("json#`manifest.json`")) == keys


@pytest.mark.parametrize("name", sorted(path.stem for path in DOCS.glob("*.md")))
def test_each_link_leads_somewhere(name):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", re.sub("`[^`\n]*`", "", prose(name))
    ):
        target = DOCS / (file or f"{name}.md")
        assert target.exists(), (name, file)
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
            assert anchor in slugs, (name, file, anchor)
