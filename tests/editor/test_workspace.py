import pytest

from kitgen.editing.operations import EditError
from kitgen.editor.workspace import ChangedElsewhere, Workspace, version_of

LINES = b"one\ntwo\nthree\nfour\nfive\n"


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "a.yaml").write_bytes(LINES)
    return Workspace(tmp_path / "game")


def files(workspace):
    found = (path for path in workspace.folder.rglob("*") if path.is_file())
    return {path.relative_to(workspace.folder).as_posix(): path.read_bytes() for path in found}


def change(workspace, new, merge=""):
    seen = {name: version_of(contents) for name, contents in files(workspace).items()}
    workspace.change("Change", new, seen, merge)


def test_undo_and_redo_cover_changed_new_and_removed_files(workspace):
    states = [files(workspace)]
    for new in ({"a.yaml": b"1", "art/b.png": b"2"}, {"a.yaml": None}, {"c.csv": b"3"}):
        change(workspace, new)
        states.append(files(workspace))
    assert states[-1] == {"art/b.png": b"2", "c.csv": b"3"}
    for earlier in reversed(states[:-1]):
        assert (workspace.undo(), files(workspace)) == ("Change", earlier)
    assert workspace.undo() == ""
    for later in states[1:]:
        assert (workspace.redo(), files(workspace)) == ("Change", later)


def test_undo_takes_away_the_folders_that_a_change_made_and_no_others(workspace):
    def names():
        return sorted(path.name for path in workspace.folder.rglob("*"))

    (workspace.folder / "art").mkdir()
    change(workspace, {"layouts/old/b.yaml": b"1", "art/c.png": b"2", "lists/d.csv": b"3"})
    (workspace.folder / "lists" / "mine.csv").touch()
    workspace.undo()
    assert names() == ["a.yaml", "art", "lists", "mine.csv"]
    workspace.redo()
    assert files(workspace)["layouts/old/b.yaml"] == b"1"


def test_keystrokes_in_one_field_are_one_step(workspace):
    for text, field in ((b"a", "title"), (b"ab", "title"), (b"abc", "text"), (b"abcd", "text")):
        change(workspace, {"a.yaml": text}, field)
    workspace.undo()
    assert files(workspace) == {"a.yaml": b"ab"}
    workspace.undo()
    assert files(workspace) == {"a.yaml": LINES}


@pytest.mark.parametrize("seen", [{}, {"a.yaml": version_of(b"older")}])
def test_a_file_that_the_page_has_not_seen_is_never_overwritten(workspace, seen):
    with pytest.raises(ChangedElsewhere):
        workspace.change("Change", {"b.yaml": b"new", "a.yaml": b"mine"}, seen)
    assert files(workspace) == {"a.yaml": LINES}


def test_undo_keeps_what_another_program_has_written(workspace):
    change(workspace, {"a.yaml": LINES.replace(b"one", b"1")})
    (workspace.folder / "a.yaml").write_bytes(b"1\ntwo\nthree\n4\nfive\nsix\n")
    workspace.undo()
    assert files(workspace) == {"a.yaml": b"one\ntwo\nthree\n4\nfive\nsix\n"}
    (workspace.folder / "a.yaml").write_bytes(theirs := b"ONE\ntwo\n")
    with pytest.raises(EditError, match="Its change is kept"):
        workspace.redo()
    assert files(workspace) == {"a.yaml": theirs}


@pytest.mark.parametrize(
    "name",
    [
        *("../b.yaml", "art/../../b.yaml", "/b.yaml", "..\\b.yaml", "C:b.yaml", "out/b.yaml"),
        *("link.yaml", ".git/config.txt", "run.py", "run.sh", "nul.txt", "b\0.yaml", ""),
    ],
)
def test_only_a_games_own_kinds_of_file_are_written_and_only_in_its_folder(workspace, name):
    outside = workspace.folder.parent
    (workspace.folder / "out").symlink_to(outside)
    (workspace.folder / "link.yaml").symlink_to(outside / "b.yaml")
    before = sorted(path.name for path in workspace.folder.iterdir())
    with pytest.raises(EditError):
        workspace.change("Change", {name: b"x"}, {})
    assert [path.name for path in outside.iterdir()] == ["game"]
    assert sorted(path.name for path in workspace.folder.iterdir()) == before


def test_a_workbook_is_never_rewritten(workspace):
    change(workspace, {"cards.xlsx": b"book"})
    with pytest.raises(EditError, match="never rewrites"):
        change(workspace, {"cards.xlsx": b"other"})
    assert files(workspace)["cards.xlsx"] == b"book"


def test_if_one_file_cant_be_written_none_is(workspace):
    change(workspace, {"b.yaml": b"locked"})
    (workspace.folder / "b.yaml").chmod(0o444)
    with pytest.raises(EditError, match=r"'b\.yaml' can't be saved: it is read-only"):
        change(workspace, {"a.yaml": b"new", "c.yaml": b"new", "b.yaml": b"new"})
    assert files(workspace) == {"a.yaml": LINES, "b.yaml": b"locked"}


def test_a_write_replaces_the_file_whole_and_keeps_its_mode(workspace):
    file = workspace.folder / "a.yaml"
    file.chmod(0o640)
    with file.open("rb") as being_read:
        change(workspace, {"a.yaml": b"new"})
        assert being_read.read() == LINES
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o640)
