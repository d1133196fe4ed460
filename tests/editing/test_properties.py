"""Random edits of files as people save them: each changes its own text and nothing else."""

import csv
import io
import json
import random

import pytest

from kitgen.editing import operations as op
from kitgen.editing.files import apply_edits, read_tree
from tests.editing.random_edits import (
    OWN,
    SAVINGS,
    TEXTS,
    check_yaml_edit,
    edit_away_from_anchors,
    edited,
    random_edit,
    samples,
    saved_lines,
)

SEEDS = range(3)
SPREADSHEETS = {
    "commas": {},
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
}


@pytest.mark.parametrize("seed", [0])
@pytest.mark.parametrize(
    "path", samples(".yaml"), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_bundled_files(path, seed):
    rng = random.Random(f"{path.parent.name}/{path.name} {seed}")
    data = rng.choice(list(SAVINGS.values()))(path.read_text("utf-8"))
    for _ in range(2):
        data = check_yaml_edit(data, edit_away_from_anchors(rng, data))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_to_write_yaml(saving, seed):
    rng = random.Random(f"{saving} {seed}")
    data = SAVINGS[saving]((OWN / "awkward.yaml").read_text("utf-8"))
    for _ in range(6):
        data = check_yaml_edit(data, random_edit(rng, read_tree(data, "a.yaml")))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["awkward.yaml", "anchors.yaml"])
def test_a_file_that_is_kept_open_is_edited_like_one_that_is_read_afresh(name, seed):
    rng, data = random.Random(seed), (OWN / name).read_bytes()
    for count in range(6):
        tree = read_tree(data, name)
        edit = random_edit(rng, tree.get("copies", tree))
        edit = _under("copies", edit) if "copies" in tree else edit
        afresh = apply_edits(data, f"{seed}-{count}.yaml", [edit])
        data = apply_edits(data, name, [edit])
        assert data == afresh


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("name", ["awkward.yaml", "cards.json"])
def test_each_edit_of_a_list_sees_those_before_it(name, seed):
    rng, data = random.Random(seed), (OWN / name).read_bytes()
    tree, edits = read_tree(data, name), []
    for _ in range(8):
        edits.append(random_edit(rng, tree))
        tree = edited(tree, edits[-1])
    new = apply_edits(data, name, edits)
    assert read_tree(new, name) == tree
    if name.endswith(".json"):
        assert op.as_tree(json.loads(new)) == tree


@pytest.mark.parametrize("seed", range(25))
def test_an_edit_of_a_copy_changes_that_copy_alone(seed):
    rng, data = random.Random(seed), (OWN / "anchors.yaml").read_bytes()
    originals = data.partition(b"copies:")[0]
    for _ in range(3):
        tree = read_tree(data, "a.yaml")
        edit = _under("copies", random_edit(rng, tree["copies"]))
        data = apply_edits(data, "a.yaml", [edit])
        assert read_tree(data, "a.yaml") == edited(tree, edit)
        assert data.startswith(originals)


@pytest.mark.parametrize("seed", range(25))
def test_copies_outlive_their_originals(seed):
    rng, data = random.Random(seed), (OWN / "anchors.yaml").read_bytes()
    tree = read_tree(data, "a.yaml")
    for key in rng.sample(list(tree["originals"]), 3):
        path = ("originals", key)
        edit = rng.choice([op.Remove(path), op.Move(path, (key,)), op.Move(path, ("copies", key))])
        data, tree = apply_edits(data, "a.yaml", [edit]), edited(tree, edit)
        assert read_tree(data, "a.yaml") == tree


def _under(key, edit):
    paths = {name: (key, *path) for name, path in vars(edit).items() if name in ("path", "to")}
    return type(edit)(**vars(edit) | paths)


@pytest.mark.parametrize("seed", [0])
@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("dialect", SPREADSHEETS)
def test_spreadsheets(dialect, saving, seed):
    rng = random.Random(f"{dialect} {saving} {seed}")
    options = SPREADSHEETS[dialect]
    rows = list(csv.reader(rng.choice(samples(".csv")).read_text("utf-8").splitlines(True)))[:12]
    written = io.StringIO()
    csv.writer(written, lineterminator="\n", **options).writerows(rows)
    data = SAVINGS[saving](written.getvalue())
    rows = read_tree(data, "a.csv")
    for _ in range(6):
        edit, changed = _change_rows(rng, rows)
        old, data = saved_lines(data), apply_edits(data, "a.csv", [edit])
        new = saved_lines(data)
        assert list(csv.reader((line.rstrip("\r\n") + "\n" for line in new), **options)) == rows
        assert read_tree(data, "a.csv") == rows
        later = iter(new)
        if changed is not None:
            assert all(line in later for n, line in enumerate(old[:-2]) if n not in changed)


def _change_rows(rng, rows):
    """Changes the rows. Gives the edit that does the same, and the lines that it may change."""
    row, to = rng.randrange(1, len(rows)), rng.randint(1, len(rows))
    column, width = rng.randrange(len(rows[0])), len(rows[0])
    heights = [1 + "".join(cells).count("\n") for cells in rows]
    own = range(sum(heights[:row]), sum(heights[: row + 1]))
    match rng.randrange(8):
        case 0:
            rows.insert(to, rng.choices(TEXTS, k=width))
            return op.Insert((to,), list(rows[to])), ()
        case 1:
            del rows[row]
            return op.Remove((row,)), own
        case 2:
            rows.insert(to - (to > row), rows.pop(row))
            return op.Move((row,), (to,)), own
        case 3:
            for cells in rows:
                cells.insert(column, "")
            return op.InsertColumn(column), None
        case 4:
            for cells in rows:
                cells.insert(0, cells.pop(column))
            return op.MoveColumn(column, 0), None
    rows[row][column] = rng.choice(TEXTS)
    return op.Set((row, column), rows[row][column]), own
