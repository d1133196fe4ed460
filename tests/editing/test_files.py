"""The exact text that each kind of edit leaves, and what is refused."""

import pytest

from kitgen.editing import yaml_writer
from kitgen.editing.files import apply_edits, paths_at, read_tree
from kitgen.editing.operations import (
    EditError,
    Insert,
    InsertColumn,
    Move,
    MoveColumn,
    Remove,
    Rename,
    Set,
    edit_from_json,
)

A = ("a",)
LINKED = "a: &x\n  k: 1 # c\nb: *x\nc:\n  <<: *x\n  z: 1\n"
LONG = "word " * 24 + "end"

YAML = [
    ("a:   x  # c\n", Set(A, "y"), "a:   y  # c\n"),
    ("a: 'x'\n", Set(A, "it's"), "a: 'it''s'\n"),
    ("a: x\n", Set(A, "#00ff00"), 'a: "#00ff00"\n'),
    ("a: x\n", Set(A, "{{ n }} left"), 'a: "{{ n }} left"\n'),
    ("a: x\n", Set(A, "Pay {coin}, or not"), "a: Pay {coin}, or not\n"),
    ("b: {a: x}\n", Set(("b", "a"), "Pay {coin}"), 'b: {a: "Pay {coin}"}\n'),
    ("a: x\n", Set(A, 0.1 + 0.2), "a: 0.3\n"),
    ("a: x\n", Set(A, False), "a: false\n"),
    ("a: x\n", Set(A, None), "a:\n"),
    ("a: 007\n", Set(A, "007"), "a: 007\n"),
    ("a: b # c\n", Set(A, {"title": "b"}), "a: # c\n  title: b\n"),
    ("- {id: a}\n- b # c\n", Set((1,), {"id": "b", "n": 2}), "- {id: a}\n- {id: b, n: 2} # c\n"),
    ("- { id: a }\n", Insert((1,), {"id": "b"}), "- { id: a }\n- { id: b }\n"),
    ("- id: a\n\n- id: b\n", Insert((0,), {"id": "c"}), "- id: c\n\n- id: a\n\n- id: b\n"),
    ("- id: a\n  n: 1\n", Remove((0, "id")), "- n: 1\n"),
    ("a:\n    b: 1\n", Set(("c", "d"), [1, 2]), "a:\n    b: 1\nc:\n    d: [1, 2]\n"),
    ("a:\n- b\n", Set(("c", 0, "d"), 1), "a:\n- b\nc:\n- d: 1\n"),
    ("a:\n  # c\n  - x\nb: 1\n", Remove(("a", 0)), "a: []\n  # c\nb: 1\n"),
    ("a: []\n", Insert(("a", 0), {"b": 1}), "a:\n  - b: 1\n"),
    ("a: [\n  x, # c\n  y,\n]\n", Move(("a", 0), ("a", 2)), "a: [\n  y,\n  x, # c\n]\n"),
    ("[add: {x: 1}]\n", Rename((0, "add", "x"), "y"), "[add: {y: 1}]\n"),
    ("[roll: d6]\n", Insert((1,), {"draw": "a"}), "[roll: d6, draw: a]\n"),
    ("[roll: d6]\n", Set((0, "as"), "a"), "[{roll: d6, as: a}]\n"),
    ("# 0\n\na: 1 # 1\n# 2\nb: 2\n", Move(("b",), ("b",), "a"), "# 0\n\n# 2\nb: 2\na: 1 # 1\n"),
    ("{a: 1, b: 2}\n", Move(A, A), "{b: 2, a: 1}\n"),
    ("a: 1\nc: 3\n", Insert(("b",), 2, before="c"), "a: 1\nb: 2\nc: 3\n"),
    ("a: 1 # c\nb: 2\n", Rename(A, "x y"), "x y: 1 # c\nb: 2\n"),
    ("- a # 1\n- b # 2\n- c\n", Set((), ["b", "a", "d"]), "- b # 2\n- a # 1\n- d\n"),
    ("2: b # c\n1: a\n", Set((), {"1": "a", "2": "x"}), "2: x # c\n1: a\n"),
    ("a: 1\n", Remove(("b", "c")), "a: 1\n"),
    (
        "- {if: x, then: [a]}\n# why\n- roll: d6 # n\n",
        Move((1,), (0, "then", 1)),
        "- if: x\n  then:\n    - a\n    # why\n    - roll: d6 # n\n",
    ),
    ("a: | # c\n   . w\n    . f\n", Set(A, ". w\n . m\n"), "a: | # c\n   . w\n    . m\n"),
    ("a: |\n  . w\n", Set(A, " . w\n"), "a: |2\n   . w\n"),
    ("a: >-\n  one\n  two\n  six\n", Set(A, "one 2 b six"), "a: >-\n  one\n  2 b\n  six\n"),
    ("a: x\n", Set(A, "one\ntwo"), "a: |-\n  one\n  two\n"),
    ("", Set(A, LONG), f"a: >-\n  {LONG[:94]}\n  {LONG[95:]}\n"),
    ("# c", Set(A, 1), "# c\na: 1\n"),
    ("a: 1\r\nb: 2\nc: 3", Set(("b",), 4), "a: 1\r\nb: 4\nc: 3"),
    ("a: |\n  x", Set(("b",), 1), "a: |-\n  x\nb: 1"),
    ("a:\n\xa0\xa0b: 1\n", Set(("a", "c"), 2), "a:\n\xa0\xa0b: 1\n  c: 2\n"),
    (LINKED, Set(("a", "k"), 2), LINKED.replace("k: 1", "k: 2")),
    (LINKED, Set(("b", "k"), 2), LINKED.replace("b: *x", "b:\n  k: 2")),
    (LINKED, Set(("c", "k"), 2), LINKED + "  k: 2\n"),
    (LINKED, Remove(("c", "k")), LINKED.replace("  <<: *x\n", "")),
    (LINKED, Remove(A), "b: &x\n  k: 1 # c\nc:\n  <<: *x\n  z: 1\n"),
    ("a: b: c\nd: 1\n", Set(("d",), 2), "a: b: c\nd: 2\n"),
    ("a: b: c\nd: 1\n", Set(A, "b: e"), 'a: "b: e"\nd: 1\n'),
    ("a: {{ n }}\nd: 1\n", Set(A, "{{ m }}"), 'a: "{{ m }}"\nd: 1\n'),
    ("a: 1\n]} x\nd: 1\n", Set(("d",), 2), "a: 1\n]} x\nd: 2\n"),
]
CSV = [
    ("sep=;\r\na;b\r\n", Set((1, 1), "x;y"), 'sep=;\r\na;b\r\n;"x;y"\r\n'),
    ('"a","b"\n"x",1\n', Insert((2,), ["y", 2]), '"a","b"\n"x",1\n"y",2\n'),
    ('"a","b"\n"x","1"', InsertColumn(1), '"a","","b"\n"x","","1"'),
    ("a, b\n1, 2\n", Set((1, 1), "3"), "a, b\n1, 3\n"),
    ('a,b\n"x\ny",1\n', Set((1, 1), 'a 6" move'), 'a,b\n"x\ny","a 6"" move"\n'),
    ('a,b\n"x, y",1\n', Set((1, 0), "x"), "a,b\nx,1\n"),
    ('a,b\n="007",1\n', Set((1, 0), "008"), 'a,b\n="008",1\n'),
    ("a,b,c\n1\n\n1,2,3\n", MoveColumn(0, 2), "b,a,c\n,1\n\n2,1,3\n"),
    ("", Set((0, 1), "b"), ",b\n"),
    ("title\nA\n", Set((1, 0), "a; b"), 'title\n"a; b"\n'),
]
JSON = [
    ('{"a":1,"b":"2"}', Set((), {"a": "3", "b": 4}), '{"a":3,"b":"4"}'),
    ('[\n\t{"a": 1}\n]\n', Set((1, "a"), "2"), '[\n\t{"a": 1},\n\t{"a": 2}\n]\n'),
    ('{\n  "a": [1]\n}', Remove(("a", 0)), '{\n  "a": []\n}'),
    ('{"a":1}\n{"a":2}\n', Move((0,), (2,)), '{"a":2}\n{"a":1}\n'),
]


@pytest.mark.parametrize(
    ("name", "before", "edit", "after"),
    [
        (name, *case)
        for name, cases in (("a.yaml", YAML), ("a.csv", CSV), ("a.json", JSON))
        for case in cases
    ],
)
def test_the_text_that_an_edit_leaves(name, before, edit, after):
    assert apply_edits(before.encode(), name, [edit]).decode() == after


@pytest.mark.parametrize(
    ("name", "before", "path", "typed", "after"),
    [
        ("a.yaml", "a: x # c\n", A, "-1 at 5:30", "a: -1 at 5:30 # c\n"),
        ("a.yaml", 'a: "x"\n', A, "Fire ball", 'a: "Fire ball"\n'),
        ("a.yaml", "a: 'x'\nb: 'y'\n", A, "Fire ball", "a: 'Fire ball'\nb: 'y'\n"),
        ("a.yaml", "a: x\n", A, "One\n\nTwo x", "a: |-\n  One\n\n  Two x\n"),
        ("a.yaml", "a: >-\n  x\nb: 1\n", A, "One\n\nTwo", "a: >-\n  One\n\n\n  Two\nb: 1\n"),
        ("a.csv", "t,n\nx,1\n", (1, 0), "Fire ball", "t,n\nFire ball,1\n"),
    ],
)
def test_quotes_that_typing_needs_on_the_way_do_not_stay(name, before, path, typed, after):
    data = before.encode()
    for length in range(1, len(typed) + 1):
        data = apply_edits(data, name, [Set(path, typed[:length])])
    assert data.decode() == after


@pytest.mark.parametrize("blank", [None, ""])
@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("a: x  # c\n", A),
        ("- x # c\n- y\n", (0,)),
        ("a: [w, x, y] # c\n", ("a", 1)),
        ("a: [x]\n", ("a", 0)),
        ("a: {b: x, c: y}\n", ("a", "b")),
        ("a: {b: x}\n", ("a", "b")),
        ("a: [roll: x]\n", ("a", 0, "roll")),
    ],
)
def test_a_value_that_is_cleared_and_typed_again_leaves_the_file_as_it_was(text, path, blank):
    cleared = apply_edits(text.encode(), "a.yaml", [Set(path, blank)])
    assert apply_edits(cleared, "a.yaml", [Set(path, "x")]).decode() == text


def test_a_block_that_is_cleared_and_filled_is_still_a_block():
    data = apply_edits(b"a: | # c\n  x\nb: 1\n", "a.yaml", [Set(A, "")])
    assert apply_edits(data, "a.yaml", [Set(A, "y\n")]) == b"a: | # c\n  y\nb: 1\n"


def test_yaml_escapes_a_character_that_its_encoding_lacks():
    data = apply_edits("a: Café\n".encode("cp1252"), "a.yaml", [Set(("b",), "Łó")])
    assert data == 'a: Café\nb: "\\u0141ó"\n'.encode("cp1252")


def test_a_named_encoding_is_used():
    data = apply_edits(b"t,n\nx,1\n", "a.csv", [Set((1, 0), "Łódź")], "windows-1250")
    assert data == "t,n\nŁódź,1\n".encode("cp1250")


@pytest.mark.parametrize(
    ("name", "data", "edit", "message"),
    [
        ("a.csv", "t,n\nCafé,1\n".encode("cp1252"), Set((1, 0), "Ł"), "has no 'Ł'"),
        ("a.csv", "t,n\nCafé,1\n".encode("cp1252"), Set((1, 0), "Ã©"), "would be misread"),
        ("a.csv", b"a,b\n", Set((10**9, 0), "x"), "up to 50,000 rows"),
        ("a.csv", b"a,b\n", Set((0, 0), ["x"]), "not a list"),
        ("a.csv", b"a,b\n", Remove((4,)), "no 'row 5'"),
        ("a.xlsx", b"PK\x03\x04", Set((0, 0), "x"), "only YAML, CSV and JSON"),
        ("a.json", b"[1,]", Set((0,), 2), "line 1: The JSON is broken"),
        ("a.yaml", b"a: x\n", Set(("a", "b"), 1), "single value"),
        ("a.yaml", b"a: [x]\n", Set(("a", 5), 1), "no 'a > 6'"),
        ("a.yaml", b"a: 1\nb: 2\n", Rename(A, "b"), "already one called 'b'"),
        ("a.yaml", b"a: 1\n", Insert(A, 2), "already one called 'a'"),
        ("a.yaml", b"a: {b: 1}\n", Move(A, ("a", "c")), "into itself"),
        ("a.yaml", b"a: 1\n", InsertColumn(0), "Only a CSV"),
        ("a.yaml", b"a: 1\n", Set(("b",) * 51, 1), "can't make this change"),
        ("a.yaml", LINKED.encode(), Set(A, "text"), "can't make this change"),
        ("a.yaml", b"a: 1\n---\nb: 1\n", Set(A, 2), "Line 3: A second document"),
        ("a.yaml", b"a:\n  b: 1\n  ]} x\n  c: 1\nd: 1\n", Remove(A), "nothing is lost"),
        ("a.yaml", b"a:\n\tb: 1\n\tc: 2\n", Set(("a", "b"), 2), "Line 2: YAML doesn't take a tab"),
    ],
)
def test_refusals(name, data, edit, message):
    with pytest.raises(EditError, match=message):
        apply_edits(data, name, [edit])


def test_a_refused_list_of_edits_leaves_no_trace():
    data = b"a: 1\nb: 2\n"
    with pytest.raises(EditError):
        apply_edits(data, "a.yaml", [Set(A, 5), Rename(A, "b")])
    assert read_tree(data, "a.yaml") == {"a": "1", "b": "2"}


def test_text_that_would_be_read_as_something_else_is_never_returned(monkeypatch):
    monkeypatch.setattr(yaml_writer.scalars, "can_be_bare", lambda text, in_flow: True)
    with pytest.raises(EditError, match="the file is as it was"):
        apply_edits(b"a: x\nb: 1\n", "a.yaml", [Set(A, "Card #1")])


def test_trees():
    assert read_tree(b'a:\nb: ""\nc: [007, no]\n', "a.yml") == {
        "a": None,
        "b": "",
        "c": ["007", "no"],
    }
    assert read_tree(b"a: 1\n---\nb: 2\n", "a.yaml") == {"a": "1", "b": "2"}
    assert read_tree(b'sep=;\na; b\n\n"x\ny";\n', "a.csv") == [["a", "b"], [], ["x\ny", ""]]
    assert read_tree(b'{"a": [1.50, null]}', "a.json") == {"a": ["1.50", None]}
    assert read_tree(b"", "a.yaml") is None


def test_paths_at():
    data = b"a:\n  - {b: 1, c: two}\n  - d: |\n      x\n\n# note\ne: 1\n"
    places = [(0, 0), (1, 1), (2, 5), (2, 15), (4, 7), (6, 1), (7, 0), (99, 1)]
    paths = [(), A, ("a", 0), ("a", 0, "c"), ("a", 1, "d"), (), ("e",), ()]
    assert paths_at(data, "a.yaml", places) == paths
    data = b'sep=;\na;b\n"x\ny";1\nz;2\n'
    assert paths_at(data, "a.csv", [(0, 0), (3, 2), (5, 0)]) == [(), (1, 1), (2,)]
    assert paths_at(b'[\n {"a": 1}]', "a.json", [(2, 8)]) == [(0, "a")]


def test_edits_from_json():
    assert edit_from_json({"op": "set", "path": ["a", 0], "value": "x\r\ny"}) == Set(
        ("a", 0), "x\ny"
    )
    assert edit_from_json({"op": "move", "path": ["a"], "to": ["a"], "before": "b"}) == Move(
        A, A, "b"
    )


@pytest.mark.parametrize(
    "edit",
    [
        [],
        {"op": "set", "path": ["a"]},
        {"op": "remove", "path": [-1]},
        {"op": "remove", "path": "a"},
        {"op": "set", "path": [], "value": float("nan")},
        {"op": "set", "path": [], "value": "\ud83c"},
    ],
)
def test_malformed_edits(edit):
    with pytest.raises(EditError):
        edit_from_json(edit)
