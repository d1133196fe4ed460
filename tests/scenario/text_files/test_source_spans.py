"""A value's span holds its text, and its key path leads to it."""

import codecs
import json
import pickle
import random

import pytest
import yaml

from kitgen import bundled
from kitgen.problems import Location
from kitgen.scenario.card_list_loader import read_cards
from kitgen.scenario.model.record import Record
from kitgen.scenario.model.values import Text
from kitgen.scenario.text_files.source_spans import span_of
from kitgen.scenario.yaml_loader import read_scenario
from kitgen.scenario.yaml_syntax import node_builder
from kitgen.scenario.yaml_syntax.nodes import ListNode, MapNode, Scalar
from kitgen.scenario.yaml_syntax.parse_file import parse_file
from tests.scenario.helpers import cards_of, clean, write

# A byte-order mark, a codec and a line end.
SAVINGS = [
    (b"", "utf-8", "\n"),
    (codecs.BOM_UTF8, "utf-8", "\r\n"),
    (b"", "utf-8", "\r"),
    (b"", "utf-8", "\r\r\n"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
    (b"", "utf-16-le", "\r\n"),
    (codecs.BOM_UTF32_LE, "utf-32-le", "\n"),
    (b"", "cp1252", "\r\n"),
]
AWKWARD = """\
title: Café 🎲 déjà vu?   # a comment
story: |
  First 🎲 line

    indented

# after the block
credit: >-
  folded
  text
needs: [a 🎲, "b, \\"c\\"", 'it''s', {k: Why?}, [], x: y]
tabbed:\t"a\tb"\t# tabs
plain: runs on
  to a second line
empty:
pasted: one\u2028two
\ufeffmarked: a\ufeffb
web:
\xa0\xa0key:\xa0value
anchored: &a !!str   # why
  kept
list:
- one
-
- - deep
  - {a: , b: 2}
last: >
  no line end"""
BROKEN = """\
title:No space
steps:
  - *Run* now, then: hide
  - {text: Gain 🎲, count: 2
  – dashed
rules:
\ttabbed: [x,\ty]
open: "never closed
nested:
    a: 1
   b: 2
colon missing
end: fine
"""


def saved(path, text, saving):
    mark, codec, line_end = saving
    return write(path, mark + text.replace("\n", line_end).encode(codec, "ignore"))


def around(span):
    """The file's text before the span, in it, and after it."""
    text = span.file.text
    lines = text.split("\n")
    start, end = (sum(map(len, lines[:n])) + n + column for n, column in (span.first, span.last))
    return text[:start], text[start:end], text[end:]


def written(span):
    return around(span)[1]


def scalars(node, path=()):
    """Each value that is a scalar, by the keys and positions that lead to it."""
    if isinstance(node, Scalar):
        return {path: node}
    if isinstance(node, ListNode):
        children = enumerate(node.items)
    else:
        children = [(key.text, one) for key, one in node.pairs] if isinstance(node, MapNode) else []
    return {p: s for key, one in children for p, s in scalars(one, (*path, key)).items()}


def assert_splice_changes_it_alone(file, before, path):
    head, old, tail = around(span_of(before[path].at))
    edited = head + ("NEW" if old else " NEW") + tail
    after = scalars(parse_file(write(file.with_name("edited.yaml"), edited)).root)
    expected = {p: "NEW" if one is before[path] else one.text for p, one in before.items()}
    assert {p: one.text for p, one in after.items()} == expected


def assert_span_holds(scalar):
    span = span_of(scalar.at)
    text = written(span)
    if scalar.quoted or "\n" in text:  # PyYAML itself says what the text there means.
        meant = yaml.load(f"key: {text}\n", yaml.BaseLoader)["key"]
        assert meant.strip("\n") == scalar.text.strip("\n")
    else:
        assert text.replace("\u2028", "\n") == scalar.text


@pytest.mark.parametrize("name", bundled.scenarios())
def test_any_scalar_of_a_bundled_scenario(tmp_path, name):
    chance = random.Random(name)
    text = bundled.scenarios()[name].read_text(encoding="utf-8")
    for saving in chance.sample(SAVINGS, 3):
        file = saved(tmp_path / "s.yaml", text, saving)
        before = scalars(parse_file(file).root)
        paths = chance.sample(list(before), 40)
        for path in paths:
            assert_span_holds(before[path])
            assert before[span_of(before[path].at).path] is before[path]
        for path in paths[:3]:
            assert_splice_changes_it_alone(file, before, path)


@pytest.mark.parametrize("loader", [node_builder.Loader, yaml.BaseLoader])
@pytest.mark.parametrize("saving", SAVINGS, ids=repr)
def test_every_way_to_write_a_scalar(tmp_path, monkeypatch, saving, loader):
    monkeypatch.setattr(node_builder, "Loader", loader)
    text = AWKWARD if loader is not yaml.BaseLoader else AWKWARD.replace("\t", " ")
    file = saved(tmp_path / "s.yaml", text, saving)
    before = scalars(parse_file(file).root)
    assert len(before) == 21
    for path, scalar in before.items():
        assert span_of(scalar.at).path == path
        assert_span_holds(scalar)
        assert_splice_changes_it_alone(file, before, path)


@pytest.mark.parametrize("saving", SAVINGS[:2], ids=repr)
def test_spans_survive_syntax_recovery(tmp_path, saving):
    document = parse_file(saved(tmp_path / "s.yaml", BROKEN, saving))
    assert len(document.problems) >= 8
    found = scalars(document.root)
    assert [span_of(one.at).path for one in found.values()] == list(found)
    assert [span_of(one.at).first[0] for one in found.values()] == [
        0,
        2,
        3,
        3,
        4,
        6,
        6,
        7,
        9,
        10,
        11,
        12,
    ]


def test_collections_end_with_their_last_value(tmp_path):
    children = span_of(parse_file(write(tmp_path / "s.yaml", AWKWARD)).root.at).children
    assert written(children["story"]) == "|\n  First 🎲 line\n\n    indented"
    assert written(children["list"]) == "- one\n-\n- - deep\n  - {a: , b: 2}"
    inside = children["needs"].children
    assert [written(inside[n]) for n in (3, 4, 5)] == ["{k: Why?}", "[]", "x: y"]


def test_records_numbers_aliases_and_merges(tmp_path):
    scenario = clean(
        tmp_path,
        """
        dials:
          clock: &dial
            slots: 12
            text: &words Tick.  # Shared.
          copy: {<<: *dial, title: *words}
          bare: *dial
        """,
    )
    clock, copy, bare = scenario.dials.values()
    assert clock.at == (scenario.at.file, 4, 3)
    assert written(span_of(clock.at)) == "slots: 12\n    text: &words Tick."
    assert written(span_of(clock.id.at)) == "clock"
    assert span_of(copy.at).path == ("dials", "copy")
    for dial in clock, copy, bare:
        slots = span_of(dial.at).children["slots"]
        assert (written(slots), slots.path) == ("12", ("dials", "clock", "slots"))
    assert written(span_of(copy.title.at)) == "Tick."
    assert written(span_of(copy.at).children["title"]) == "*words"
    assert span_of(scenario.story.at) is None


def places_in(value):
    if isinstance(value, Record | Text) and value.at.line:
        yield value.at
    if isinstance(value, Record):
        value = list(vars(value).values())
    if isinstance(value, dict):
        value = [*value, *value.values()]
    for one in value if type(value) in (list, tuple) else ():
        yield from places_in(one)


@pytest.mark.parametrize("name", bundled.scenarios())
def test_all_that_is_written_in_a_model_has_a_span(name):
    places = list(places_in(read_scenario(bundled.scenarios()[name]).scenario))
    assert len(places) > 100
    assert all(map(span_of, places))


ROWS = [("Café 🎲", 'Say "hi", then\ngo.', "1"), ("Owl", "Déjà vu", "2"), ("Bat", "a;b", "3")]
RECORDS = [dict(zip(("name", "text", "cost"), row, strict=True)) for row in ROWS]
BODY = 'Café 🎲,"Say ""hi"", then\ngo.",1\n\n  Owl , Déjà vu,2\nBat,"a;b",="3"'
LISTS = {
    "commas.csv": f"name,text,cost\n{BODY}",
    "fenced.csv": f"```csv\nMy cards\nname,text,cost\n{BODY}\n```\n",
    "declared.csv": "sep=|\nname|text|cost\n" + BODY.replace(",", "|").replace("| then", ", then"),
    "records.json": json.dumps({"cards": RECORDS}, indent="\t", ensure_ascii=False),
    "rows.json": json.dumps([list(RECORDS[0]), *ROWS]),
    "keyed.json": json.dumps({name: {"text": text, "cost": int(n)} for name, text, n in ROWS}),
    "lines.jsonl": "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
}


@pytest.mark.parametrize("name", LISTS)
def test_any_cell_of_a_list(tmp_path, name):
    for saving in random.Random(name).sample(SAVINGS, 3):
        loaded = read_cards(saved(tmp_path / name, LISTS[name], saving))
        before = [[title, text, fields["cost"]] for title, text, _, fields in cards_of(loaded)]
        assert [row[2] for row in before] == ["1", "2", "3"]
        lines = LISTS[name].split("\n")
        for row, card in zip(before, loaded.scenario.decks["cards"].cards, strict=True):
            assert card.at.line <= card.text.at.line
            if name.endswith(".csv"):
                assert [value.at[1:] for value in row] == [(card.at.line, n) for n in (1, 2, 3)]
                assert row[0][:3] in lines[card.at.line - 1]
                continue
            for value in row[name == "keyed.json" :]:
                span, whole = span_of(value.at), span_of(card.at)
                assert span.path[:-1] == whole.path
                assert str(json.loads(written(span))).strip() == value


def test_a_location_with_a_span_is_still_three_fields(tmp_path):
    card = (
        read_cards(write(tmp_path / "a.json", '[{"name": "Owl"}]')).scenario.decks["cards"].cards[0]
    )
    for at, text in (clean(tmp_path, "").title.at, "Test"), (card.title.at, '"Owl"'):
        file, line, column = at
        plain = Location(file, line, column)
        assert (at, hash(at), repr(at)) == (plain, hash(plain), repr(plain))
        assert at._asdict() == plain._asdict()
        assert at < at._replace(column=99)
        assert span_of(at._replace(column=99)) is None
        assert written(span_of(pickle.loads(pickle.dumps(at)))) == text
