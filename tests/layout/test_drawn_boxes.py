from dataclasses import replace
from pathlib import Path

import pytest

from kitgen.layout.compiled_layout import CompiledLayout
from kitgen.layout.drawn_boxes import drawn_boxes
from kitgen.pieces.catalogue import render_context
from kitgen.rules.edition import make_edition
from kitgen.rules.setting import choose
from kitgen.scenario.text_files.source_spans import span_of
from kitgen.scenario.yaml_loader import read_scenario
from tests.readback import drawing_image, drawing_words

SIZE = 60, 80
SCENARIO = """\
format: 1
title: Trial
layouts:
  base:
    boxes:
      band: {top: 0, height: 10, fill: red}
      side:
        rotate: 90
        left: 0
        width: 20
        top: 20
        height: 40
        boxes:
          name: {text: "{{ title }}", left: 0, width: 30, top: 0, height: 8}
      pips: {bottom: 0, height: 5, stack: across, boxes: {pip: {repeat: 3, fill: blue}}}
      rules: {text: "{{ text }}"}
  mine: {extends: base, boxes: {band: {height: 12}}}
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "trial.yaml").write_text(SCENARIO)
    return path


def faces(file, *titles, layout="mine", marks_boxes=True):
    scenario = read_scenario(file).scenario
    context = render_context(make_edition(scenario, choose(scenario, {}, ())))
    compiled = CompiledLayout(replace(context, marks_boxes=marks_boxes), layout, SIZE)
    return [compiled.draw({"title": title, "colour": "#123456"}).face for title in titles]


def test_each_box_lies_where_it_was_drawn_even_on_faces_that_reuse_it(file):
    for face in faces(file, "One", "Two", "Three"):
        found = [(box.name, box.area.under(box.transform)) for box in drawn_boxes(face)]
        assert found == [
            ("band", (0, 0, 60, 12)),
            ("side", (0, 20, 20, 40)),
            ("name", (12, 20, 8, 30)),
            ("pips", (0, 75, 60, 5)),
            *(("pip", (x, 75, 20, 5)) for x in (0, 20, 40)),
        ]
        (word,) = drawing_words(face, *SIZE)
        assert dict(found)["name"].inset(-0.5).holds(word.box)


def test_a_box_leads_to_the_place_where_each_of_its_values_is_written(file):
    band, _, name, *_ = drawn_boxes(*faces(file, "One"))
    assert span_of(name.node.at).path == ("layouts", "base", "boxes", "side", "boxes", "name")
    assert span_of(band.node.at).path == ("layouts", "mine", "boxes", "band")
    assert span_of(band.node.fill.at).path == ("layouts", "base", "boxes", "band", "fill")
    assert span_of(band.node.height.at).path[-2:] == ("band", "height")


def test_marks_change_nothing_on_paper_and_are_made_only_on_request(file):
    (marked,), (plain,) = (
        faces(file, "One", layout="card", marks_boxes=on) for on in (True, False)
    )
    assert {Path(box.node.at.file).name for box in drawn_boxes(marked)} == {"card.yaml"}
    assert list(drawn_boxes(plain)) == []
    assert drawing_image(marked, *SIZE, 100).tobytes() == drawing_image(plain, *SIZE, 100).tobytes()
