import re
import sys
import time
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import Markup
from PIL import Image

from kitgen.documents.check import check_front_matter
from kitgen.documents.front_matter import KitSections, make_reference
from kitgen.documents.glyph_check import text_of
from kitgen.documents.weasyprint_engine import WeasyPrintEngine
from kitgen.drawing.geometry import Box
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.pictures import picture
from kitgen.sandbox import run_template
from tests.documents.both_engines import QUICK_ENGINE, using
from tests.documents.helpers import VAULT, describe, text
from tests.drawing.sample_pictures import awkward_picture
from tests.drawing.sample_typefaces import variable_font
from tests.readback import drawing_image, pdf_images
from tests.running import without_limits

DOCS = Path(__file__).parents[2] / "docs" / "reference-pages.md"


def own(folder, html="Hello", css=""):
    (folder / "own.html").write_text(html, encoding="utf-8")
    (folder / "own.css").write_text(css, encoding="utf-8")
    return describe(folder, VAULT + "reference: {html: own.html, css: own.css}")


def faults(kit):
    problems = check_front_matter(kit.edition, kit.theme, kit.words)
    return [(problem.code, Path(problem.at.file).name, problem.at.line) for problem in problems]


@pytest.mark.pango
def test_the_manuals_example_prints_with_a_picture(tmp_path):
    html, css = re.findall(r"```(?:html|css)\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    Image.new("RGB", (300, 300), "#00ff00").save(tmp_path / "crest.png")
    with without_limits():
        document = make_reference(own(tmp_path, html, f"{css}\np {{ colour: red }}"))
    assert "Torchlight. Raise the Alarm by 1." in text(document)
    assert (0, 255, 0) in {colour for _, colour in pdf_images(document.pdf, 30)[0].getcolors(99999)}
    assert "crest.png" not in document.html
    [warning] = document.problems
    assert (warning.severity, warning.at.line) == ("warning", css.count("\n") + 2)
    assert "colour" in warning.message


def printed_picture(folder, name, ink):
    """The colours at the middle of each quarter of a picture that is printed alone."""
    css = "img { position: fixed; left: 0; top: 0; width: 100mm }"
    kit = replace(own(folder, f"<img src={name}>", css), ink=ink)
    with without_limits():
        document = make_reference(kit)
    assert not document.problems
    page = pdf_images(document.pdf, 25.4)[0]
    left, top, right, bottom = page.convert("L").point(lambda tone: tone < 250).getbbox()
    assert (right - left, bottom - top) == pytest.approx((100, 50), abs=2)
    return [tone for y in (12, 37) for x in (25, 75) for tone in page.getpixel((left + x, top + y))]


@pytest.mark.pango
@pytest.mark.parametrize(
    ("kind", "ink", "in_svg"),
    [
        ("CMYK", "full", True),
        ("16 bits", "full", False),
        ("turned", "grey", False),
        ("WebP", "low", True),
    ],
)
def test_a_picture_prints_as_it_does_on_a_card(tmp_path, kind, ink, in_svg):
    path = awkward_picture(tmp_path, kind)
    on_card = InkConverter(ink).ink(picture(path, Box(0, 0, 100, 50)).shape)
    card = drawing_image(on_card, 100, 50, 25.4)
    expected = [tone for y in (12, 37) for x in (25, 75) for tone in card.getpixel((x, y))]
    link = f"data:image/png;base64,{b64encode(path.read_bytes()).decode()}"
    (tmp_path / "a.svg").write_text(
        f'<svg viewBox="0 0 2 1"><image width="2" height="1" href="{link}"/></svg>'
    )
    found = printed_picture(tmp_path, "a.svg" if in_svg else path.name, ink)
    assert found == pytest.approx(expected, abs=6)


def test_the_language_of_templates_works(tmp_path):
    html = """{% macro em(x) %}<em>{{ x }}{{ caller() if caller }}</em>{% endmacro %}
    {% set a, b = 1, 2 %}{% set block %}{{ title }}{% endset %}{% filter upper %}x{% endfilter %}
    {% call em(block) %}{{ a + b * 2 }}{% endcall %}{{ boxes[:2]|length }}{{ values.crates }}
    {% for n in range(3) if n %}{{ loop.cycle("<", ">") }}{% endfor %}{{ [1, 2]|join("&") }}
    {{ (boxes|selectattr("id", "eq", "patrol")|first).rows[0].aside }}
    {{ nothing is defined }} {{ nothing|default("none") }}"""
    kit = own(tmp_path, html)
    assert faults(kit) == []
    printed = "".join(KitSections(kit).reference.html.split())
    assert "X<em>VaultJob5</em>25&lt;&gt;1&amp;258%Falsenone" in printed


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ("{% for %}", "syntax"),
        ("{{ title|centre }}", "syntax"),
        ("{% include 'other.html' %}", "syntax"),
        ("{{ titel }}", "unknown-name"),
        ("{{ boxes[0].titel }}", "unknown-name"),
        ("{{ title.__class__ }}", "unknown-name"),
        ("{{ title.ljust(99) }}", "unknown-name"),
        ("{{ 1 / 0 }}", "bad-value"),
        ("{{ 'a' * 999999999 }}", "bad-value"),
        ("{{ 9 ** 999999999 }}", "bad-value"),
        ("{{ range(999999999) }}", "too-big"),
        ("{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}", "too-big"),
        ("{% set a = 'ab' %}" + "{% set a = a ~ a %}" * 40, "too-big"),
        ("{% set a = [1] %}" + "{% set a = [a, a] %}" * 40, "too-big"),
        ("{% set a = 99 %}" + "{% set a = a * a %}" * 40, "too-big"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "too-big"),
        (
            "{% set a %}{% for n in range(40000) %}" + "x" * 99999 + "{% endfor %}{% endset %}",
            "too-big",
        ),
        ("<script>alert(1)</script>", "bad-value"),
        ("<link>", "bad-value"),
        ("<p class='never closed", "syntax"),
        ("{{ range(9999)" + "|select" * 30 + "|list }}", "too-big"),
        ("<a href='own.css'>x</a>", "bad-value"),
        ("<a rel='attachment'>x</a>", "bad-value"),
        ("<img src='missing.png'>", "missing-file"),
        ("<img src='own.css'>", "missing-file"),
        ("<img src='../outside.png'>", "missing-file"),
        ("<p style='background: url(../outside.png)'>", "missing-file"),
        ("<style>@import 'own.css';</style>", "bad-value"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_in_a_template_has_its_line(tmp_path, template, code):
    Image.new("RGB", (9, 9)).save(tmp_path / "outside.png")
    (kit := tmp_path / "kit").mkdir()
    assert faults(own(kit, f"Fine\n{template}")) == [(code, "own.html", 2)]


def test_an_address_that_is_no_file_of_the_kit_is_refused(tmp_path):
    Image.new("RGB", (9, 9)).save(outside := tmp_path / "outside.png")
    (kit := tmp_path / "kit").mkdir()
    kit = own(kit, css=f'h1 {{ color: red }}\np {{ background: url("{outside.as_uri()}") }}')
    assert faults(kit) == [("missing-file", "own.css", 2)]


@pytest.mark.pango
def test_the_engine_itself_opens_no_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    kit = describe(tmp_path, "")
    # Its fonts are needed: WeasyPrint crashes if it has none, and the system may have none.
    engine = WeasyPrintEngine(KitSections(kit).renderer.style_sheets(""))
    pdf = engine.write([engine.typeset(f'<a rel="attachment" href="{secret.as_uri()}">x</a>')])
    assert b"EmbeddedFile" not in pdf
    assert "only the kit's own files" in engine.warnings[0]


@pytest.mark.pango
@using(QUICK_ENGINE)  # test_engines.py has each engine count its pages.
def test_too_many_pages_are_refused(tmp_path):
    html = "{% for n in range(25) %}<p>x</p>{% endfor %}"
    document = make_reference(own(tmp_path, html, "p { break-after: page }"))
    assert (document.pdf, [problem.code for problem in document.problems]) == (None, ["too-big"])


@pytest.mark.pango
@pytest.mark.skipif(sys.platform == "win32", reason="only the clock limits it there")
def test_a_layout_without_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("kitgen.documents.front_matter.MOST_CUSTOM_SECONDS", 2)
    css = "p { width: 999999999px; border-top: 1px dotted; background: repeating-linear-gradient("
    document = make_reference(own(tmp_path, "<p>x</p>", css + "90deg, red, blue 1px) }"))
    assert [problem.code for problem in document.problems] == ["too-big"]


@pytest.mark.parametrize(
    ("part", "told"),
    [
        ("<b>x</b>" * 30, "40,000 tags"),
        ("<b style='" + "top: 0;" * 40 + "'>", "characters of CSS"),
        ("<b x{{ n }}>", "Mend these first"),
        ("<img src={{ n }}.png>", "Mend these first"),
        ("x" * 200_000, "over 200 kB"),
        ("<img src=vast.png>", "64 megapixels"),
    ],
    ids=["tags", "css", "attributes", "files", "source", "pixels"],
)
def test_a_page_past_a_limit_is_refused_with_few_words(tmp_path, part, told):
    if "vast.png" in part:
        Image.new("1", (8001, 8000)).save(tmp_path / "vast.png")
    kit = own(tmp_path, "{% for n in range(1000) %}" + part + "{% endfor %}")
    problems = check_front_matter(kit.edition, kit.theme, kit.words)
    assert len(problems) < 60
    assert problems[-1].code == "too-big" and told in problems[-1].message


@pytest.mark.pango
def test_a_variable_font_does_not_bring_the_time_into_the_pdf(tmp_path, monkeypatch):
    font = b64encode(variable_font(tmp_path / "bar.ttf").read_bytes()).decode()
    css = f"@font-face {{ font-family: bar; src: url(data:font/ttf;base64,{font}) }}"

    def set_at(seconds):
        monkeypatch.setattr(time, "time", lambda: seconds)
        engine = WeasyPrintEngine([css])
        return engine.write([engine.typeset("<p style='font-family: bar'>I</p>")])

    assert set_at(1e9) == set_at(2e9)


def test_a_change_of_case_does_not_print_a_text_s_html():
    data = {"story": Markup("bob&#39;s <b>salt</b> &amp; pepper"), "plain": "<i>"}
    html = run_template("{{ story|title }} {{ plain|title }}", "own.html", data)
    assert text_of(html) == "Bob's salt & Pepper <I>"
