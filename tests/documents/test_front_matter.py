import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from kitgen.cli import main
from kitgen.documents.build_document import make_document
from kitgen.documents.check import check_front_matter
from kitgen.documents.copyfitting import Copyfitter
from kitgen.documents.document import Section
from kitgen.documents.front_matter import (
    make_front_matter,
    make_reference,
)
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.kit_description import PartsEntry, SheetPlan, SheetRun
from kitgen.words import Words
from tests.documents.helpers import (
    VAULT,
    assert_within_margins,
    describe,
    letters,
    pages,
    text,
    type_sizes,
    with_odds,
)
from tests.readback import ink_box, pdf_images, pdf_text, pdf_words

LETTER = (215.9, 279.4)
RUNS = (SheetRun("card", 6, True), SheetRun("transparency", 4))


def reference_pages(document):
    starts = [page for page, _ in document.bookmarks] + [document.pages]
    runs = {title: range(page, starts[n + 1]) for n, (page, title) in enumerate(document.bookmarks)}
    return runs.get("Quick reference", range(0))


@pytest.mark.pango
def test_the_reference_has_each_rule_and_no_assumed_figure(tmp_path):
    document = make_front_matter(with_odds(describe(tmp_path, VAULT, ["warehouse"])))
    assert document.bookmarks == ((0, "Vault Job"), (1, "The odds"), (2, "Quick reference"))
    assert reference_pages(document) == range(2, 3)
    reference = text(document, 2)
    for phrase in (
        "Roll 2d6 on the Patrol table.",
        "2–7 All quiet 58%",
        "11+ Dogs. Place two dogs",
        "Raise the Alarm by 2.",
        "7× Only straw",
        "The gold. The game ends (Clean away).",
        "In play",
        "Crates: 8.",
        "this kit’s own",
    ):
        assert phrase in reference
    assert reference.count("%") == 3
    assert "A scenario for any skirmish game" in text(document, 0)
    assert "Warehouse" in text(document, 0)
    assert "game-icons" not in text(document, 0)


@pytest.mark.pango
@pytest.mark.parametrize(
    ("backs", "story", "expected"),
    [
        ("duplex", 1, ["Pages 1–2", "Pages 3–8 On card", "Pages 9–12 On transp", "short edge"]),
        ("duplex", 1300, ["Pages 1–4", "Pages 5–10 On card", "Pages 11–14 On transp"]),
        ("fold", 1300, ["Pages 1–3", "Pages 4–9 On card", "fold and glue"]),
    ],
)
def test_the_cover_gives_true_page_numbers(tmp_path, backs, story, expected):
    plan, parts = SheetPlan(RUNS, backs, "short"), (PartsEntry("Fate", "card", 9),)
    source = f"setup: [Hop.]\nstory: {'word ' * story}"
    document = make_front_matter(describe(tmp_path, source, plan=plan, parts=parts))
    assert document.pages == (2 if story == 1 else 3)
    assert [phrase for phrase in expected if phrase not in text(document)] == []
    assert "fastener" not in text(document)


@pytest.mark.pango
@pytest.mark.parametrize("paper", [(210, 297), (70, 100), (420, 297)])
def test_nothing_is_clipped_however_long(tmp_path, paper):
    long = " ".join(f"w{n}x" for n in range(700))
    source = (
        f"story: {long}\nsetup: [{long}, {'K' * 300}]\nrules: [{{title: {long[:400]}, text: Z}}]"
    )
    document = make_front_matter(describe(tmp_path, source, paper=paper))
    printed = letters(text(document))
    assert all(printed.count(f"w{n}x") >= 2 for n in range(700))
    assert printed.count("K") == 300
    assert_within_margins(document.pdf, paper)


@pytest.mark.pango
def test_css_breaks_the_pages_of_a_section_that_overruns_its_fit(tmp_path, monkeypatch):
    fit = Copyfitter.columns
    monkeypatch.setattr(Copyfitter, "columns", lambda *given: fit(*given)._replace(size=30))
    document = make_reference(describe(tmp_path, VAULT))
    assert document.pages == 1
    assert 8.5 in type_sizes(document.pdf)[0]
    assert text(document).endswith("Can dogs climb? No.")


@pytest.mark.pango
def test_a_box_taller_than_a_column_is_continued_and_keeps_every_row(tmp_path):
    document = make_reference(describe(tmp_path, f"setup: {[f'Step w{n}x.' for n in range(70)]}"))
    assert document.pages == 1
    assert text(document).count("Set-up (continued)") == 1
    assert re.findall(r"w(\d+)x", text(document)) == [str(n) for n in range(70)]


@pytest.mark.pango
def test_text_stays_text(tmp_path):
    typed = '<img src="data:x"> & </style> {% raw %} url(data:y)'
    document = make_reference(describe(tmp_path, f"setup: ['{typed} **bold** :present:']"))
    assert f"{typed} bold" in text(document)
    assert document.problems == ()
    assert document.html.count("<img") == 1


@pytest.mark.pango
@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_right_to_left_text_keeps_its_order(tmp_path, direction):
    kit = describe(tmp_path, "setup: ['א 11 **ב 22** ג 33']")
    document = make_reference(replace(kit, words=Words({"booklet.direction": direction})))
    left = {word.text: word.box.x for word in pdf_words(document.pdf)}
    assert left["33"] < left["22"] < left["11"]
    assert (left["1"] > 105) == (direction == "rtl")
    assert document.problems == ()


@pytest.mark.pango
def test_grey_has_no_colour(tmp_path):
    grey = make_front_matter(with_odds(describe(tmp_path, VAULT, ink="grey")))
    for image in pdf_images(grey.pdf, 30):
        assert max(image.convert("HSV").getchannel("S").tobytes()) == 0


def in_new_process(kit, before="", **environment):
    script = (
        f"import pickle, sys\n{before}\n"
        "from kitgen.documents.front_matter import make_front_matter\n"
        "sys.stdout.buffer.write(pickle.dumps(make_front_matter(pickle.load(sys.stdin.buffer))))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(kit),
        capture_output=True,
        env=os.environ | environment,
    )
    assert done.stderr == b""
    return pickle.loads(done.stdout)


@pytest.mark.pango
def test_output_is_the_same_and_quiet_with_no_fonts_installed(tmp_path):
    kit = describe(tmp_path, "icon: present\nsetup: ['*Hop* 4″ ♠']")
    other = in_new_process(kit, PYTHONHASHSEED="1", FONTCONFIG_FILE=str(tmp_path / "none"))
    assert other == make_front_matter(kit)


def test_with_no_pdf_engine_there_is_html_and_advice(tmp_path):
    no_libraries = "import cffi\ndef fail(*_): raise OSError\ncffi.FFI.dlopen = fail"
    no_libraries += "\nimport sys; sys.modules['plutoprint'] = None"
    document = in_new_process(describe(tmp_path, VAULT, plan=SheetPlan(RUNS)), no_libraries)
    assert (document.pdf, document.pages, document.problems) == (None, 0, ())
    assert all(way in document.advice for way in ("brew", "apt", "MSYS2"))
    assert "Pages 1–6" in document.html and "Pages 7–10" in document.html
    assert "All quiet" in document.html and "src: url(data:font/ttf" in document.html


def test_check_finds_each_missing_glyph_where_it_is_written(tmp_path):
    kit = describe(tmp_path, "story: A \ue000 tale\nsetup: [Fine.]\nendings: {e: {title: \ue001}}")
    problems = check_front_matter(kit.edition, kit.theme, kit.words)
    assert [(p.code, p.at.line) for p in problems] == [("missing-glyph", 3), ("missing-glyph", 5)]


@pytest.mark.pango
def test_a_draft_keeps_its_pages_though_no_font_has_a_character(tmp_path):
    describe(
        tmp_path, "story: A \ue000 tale\nsetup: [Hop \ue001.]\ndecks: {d: {cards: [{title: A}]}}"
    )
    out = tmp_path / "out"
    command = "build", str(tmp_path / "scenario.yaml"), "--draft", "--format", "pdf", "-o", str(out)
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 0
    assert "U+E000" in result.output and "not-printed" not in result.output
    [pdf] = out.rglob("kit.pdf")
    assert "A □ tale" in pdf_text(pdf.read_bytes(), 0)
    assert "Hop □" in pdf_text(pdf.read_bytes(), 1)
    assert not list(out.rglob("reference.html"))


@pytest.mark.pango
def test_a_huge_deck_alone_needs_only_a_cover(tmp_path):
    cards = ", ".join(f"{{title: C{n}}}" for n in range(200))
    document = make_front_matter(describe(tmp_path, f"decks: {{fate: {{cards: [{cards}]}}}}"))
    assert (document.pages, reference_pages(document)) == (1, range(0))


@pytest.mark.pango
def test_any_sections_make_a_document_with_their_bookmarks(tmp_path):
    kit = describe(tmp_path, "")
    long = "".join(f"<p>Rule {n}</p>" for n in range(90))
    sections = [Section("Rules", long), Section("", "<p>Errata</p>"), Section("*Index*", "A to Z")]
    document = make_document("Club", sections, HtmlRenderer(kit.theme, kit.words, LETTER))
    assert (document.pages, document.bookmarks) == (4, ((0, "Rules"), (3, "Index")))
    assert text(document, 1).endswith("Rule 89") and text(document, 2) == "Errata"
    assert "<title>Club</title>" in document.html and "A to Z" in document.html
    assert float(pages(document)[0].mediabox.width) == pytest.approx(612)


@pytest.mark.pango
def test_a_line_that_ends_just_before_bold_text_is_kept_whole(tmp_path):
    steps = [f"Roll a d10 on the table, or else not, {'i' * n} to **Last** one." for n in range(50)]
    document = make_reference(describe(tmp_path, f"setup: {steps}"))
    found = [word for page in range(document.pages) for word in pdf_words(document.pdf, page)]
    starts, ends = (
        [word.box.y for word in found if word.text == each] for each in ("Roll", "table,")
    )
    assert len(starts) == 50
    assert starts == pytest.approx(ends, abs=1)


@pytest.mark.pango
@pytest.mark.parametrize(
    ("key", "rule"), [("text: Deal five.", "Deal five."), ("when_empty: skip", "stop drawing")]
)
def test_a_huge_decks_own_rule_gets_a_reference(tmp_path, key, rule):
    cards = ", ".join(f"{{title: C{n}}}" for n in range(200))
    document = make_front_matter(
        describe(tmp_path, f"decks: {{fate: {{{key}, cards: [{cards}]}}}}")
    )
    assert rule in text(document, 1)


@pytest.mark.pango
def test_a_printers_wide_margin_is_kept(tmp_path):
    document = make_front_matter(with_odds(describe(tmp_path, VAULT, margin=20)))
    for box in (ink_box(image, 40) for image in pdf_images(document.pdf, 40)):
        assert min(box.x, box.y, 210 - box.right, 297 - box.bottom) > 19
