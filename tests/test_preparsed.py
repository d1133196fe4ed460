import shutil

import pytest

from kitgen import bundled, preparsed
from kitgen.rules.edition import parts
from kitgen.scenario.model.appearance import ThemeChoice
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.yaml_loader import read_record
from tests import preparse


def test_it_is_up_to_date():
    assert preparsed.FILE.read_text() == preparse.contents(), "Run: python -m tests.preparse"


@pytest.mark.parametrize("file", preparse.FILES, ids=lambda file: file.stem)
def test_a_preparsed_file_reads_as_a_copy_of_it_does_down_to_each_place(file, tmp_path):
    def read(path):
        record, problems = read_record(path, ThemeChoice if "themes" in file.parts else Layout)
        return record, problems, [part.at[1:] for part in parts(record) if hasattr(part, "at")]

    shutil.copy(file, copy := tmp_path / file.name)
    assert preparsed.preparsed(file.read_text("utf-8"))
    assert read(file) == read(copy)


def test_a_file_that_has_changed_since_is_parsed(tmp_path, monkeypatch):
    text = (bundled.TEMPLATES / "themes/classic.yaml").read_text("utf-8")
    monkeypatch.setattr(bundled, "TEMPLATES", tmp_path)
    (file := tmp_path / "classic.yaml").write_text(text.replace("#24527a", "#123456"))
    assert read_record(file, ThemeChoice)[0].colours["primary"] == "#123456"
