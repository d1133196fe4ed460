"""What either PDF engine must do. Whole kits and a night are compared in their own tests."""

import socket
import sys
import tomllib
from ctypes.macholib.dyld import dyld_find
from io import BytesIO
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PIL import Image, ImageStat
from pypdf import PdfReader

from kitgen.documents.data_urls import svg_url
from kitgen.documents.document import Section
from kitgen.documents.front_matter import KitSections, make_front_matter, make_reference
from kitgen.documents.pdf_renderer import TooManyPages, render_pdf
from kitgen.documents.weasyprint_engine import homebrew_in_reach
from tests.documents.both_engines import ENGINES, using, words_of
from tests.documents.helpers import VAULT, describe, text, with_odds
from tests.readback import pdf_images, pdf_words

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"'


@pytest.fixture(params=ENGINES)
def engine(request):
    with using(request.param):
        yield request.param


@pytest.fixture
def render(engine, tmp_path):
    renderer = KitSections(describe(tmp_path, "")).renderer

    def rendered(*bodies, css="", most_pages=None):
        sections = [Section("", renderer.html_file("", body)) for body in bodies]
        return render_pdf([*renderer.style_sheets("".join(bodies)), css], sections, most_pages)

    return rendered


def test_a_word_is_broken_only_if_it_is_wider_than_a_line(render):
    line = "Find the <b>Toyman</b> and his <b>uncharacteristically</b> Donaudampfschifffahrt"
    widths = "".join(f'<p style="width: {mm}mm">{line}</p>' for mm in range(38, 78))
    assert set(words_of(render(widths).pdf).values()) == {40}
    pdf = render(f'<p style="width: 30mm">See {"w" * 60}</p>').pdf
    assert max(word.box.right for word in pdf_words(pdf)) < 40.1
    assert "".join(word.text for word in pdf_words(pdf)) == "See" + "w" * 60


def test_anchors_have_their_pages_and_blanks_their_boxes(render):
    blank = f'src="{svg_url(SVG + "/>")}"'
    rendered = render(
        "<p>First</p>",
        '<p style="height: 20mm"><a href="#kitgen-at">On</a></p>'
        f'<img id="kitgen-block" {blank} style="display: block; width: 50mm; margin-left: 5mm">'
        '<h2 id="kitgen-at" style="break-before: page">Far</h2>'
        f'<p>See <img id="kitgen-inline" {blank} style="width: 3mm; height: 4mm"></p>',
    )
    anchors = rendered.anchors
    assert [anchors[f"kitgen-{name}"][0] for name in ("block", "at", "inline")] == [1, 2, 2]
    assert anchors["kitgen-block"][1] == pytest.approx((15, 30, 50, 25), abs=0.3)
    assert anchors["kitgen-at"][1][:2] == pytest.approx((10, 10), abs=0.3)
    assert anchors["kitgen-inline"][1][2:] == pytest.approx((3, 4), abs=0.3)
    pdf = PdfReader(BytesIO(rendered.pdf))
    assert [len(page.annotations or ()) for page in pdf.pages] == [0, 1, 0]
    assert pdf.get_destination_page_number(pdf.named_destinations["kitgen-at"]) == 2


def test_columns_that_run_over_pages_keep_their_order_and_anchors(render):
    blank = f'src="{svg_url(SVG + "/>")}" style="display: block; width: 70mm"'
    parts = (
        f'<div style="break-inside: avoid"><p id="kitgen-at-{n}">Part{n}.</p>'
        f'<img id="kitgen-figure-{n}" {blank}></div>'
        for n in range(30)
    )
    rendered = render(f'<div style="column-count: 2; column-fill: auto">{"".join(parts)}</div>')
    found = [(p, word) for p in range(*rendered.pages) for word in pdf_words(rendered.pdf, p)]
    assert [word.text for _, word in found] == [f"Part{n}." for n in range(30)]
    for n, (page, word) in enumerate(found):
        (at, _), (on, box) = (rendered.anchors[f"kitgen-{kind}-{n}"] for kind in ("at", "figure"))
        assert at == on == page
        assert 0 < box.y - word.box.bottom < 3 and box.bottom < 287.1


def test_the_engine_itself_opens_no_file_and_calls_no_server(render, tmp_path, monkeypatch):
    Image.new("RGB", (9, 9), "red").save(picture := tmp_path / "secret.png")
    (sheet := tmp_path / "secret.css").write_text("p::after { content: 'Tweetiepie' }")
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        site = f"http://127.0.0.1:{server.getsockname()[1]}"
        html, css = "<p>Fine</p>", ""
        for url in (picture.as_uri(), picture.as_posix(), picture.name, f"{site}/secret.png"):
            inner = svg_url(f'{SVG}><image href="{url}" width="4" height="2"/></svg>')
            html += f'<img src="{url}"><img src="{inner}"><p style="background: url({url})">a</p>'
        for url in (sheet.as_uri(), sheet.name, f"{site}/secret.css"):
            html += f'<link rel="stylesheet" href="{url}">'
            css += f'@import "{url}";'
        css += f"@font-face {{ font-family: far; src: url({site}/a.ttf) }} b {{ font-family: far }}"
        rendered = render(html + "<b>b</b>", css=css)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "Tweetiepie" not in words_of(rendered.pdf)
    assert (255, 0, 0) not in {c for _, c in pdf_images(rendered.pdf, 50)[0].getcolors(10**6)}
    assert any("only the kit's own files" in each for each in rendered.html_warnings)


def test_pages_past_the_limit_are_refused(render):
    with pytest.raises(TooManyPages):
        render('<p style="break-after: page">a</p>' * 5, most_pages=3)


def test_low_ink_keeps_the_words_and_saves_the_ink(engine, tmp_path):
    full, low = (
        make_front_matter(with_odds(describe(tmp_path, VAULT, ink=ink))) for ink in ("full", "low")
    )
    assert words_of(full.pdf) == words_of(low.pdf)
    much, little = (
        [255 - ImageStat.Stat(page.convert("L")).mean[0] for page in pdf_images(each.pdf, 30)]
        for each in (full, low)
    )
    assert little[0] < much[0] / 3
    assert sum(little) < sum(much) / 3


@pytest.mark.plutoprint
def test_plutoprint_sets_a_scenarios_own_files_and_tells_what_it_ignores(tmp_path):
    Image.new("RGB", (90, 90), "red").save(tmp_path / "crest.png")
    (tmp_path / "own.html").write_text("<img src=crest.png><p>{{ title }}</p>")
    (tmp_path / "own.css").write_text("b { top: 0 }\np { background: linear-gradient(red, blue) }")
    with using("plutoprint"):
        document = make_reference(describe(tmp_path, "reference: {html: own.html, css: own.css}"))
    assert text(document) == "Vault Job"
    assert pdf_images(document.pdf, 50)[0].getpixel((30, 30)) == (255, 0, 0)
    [told] = document.problems
    assert (told.code, Path(told.at.file).name, told.at.line) == ("not-printed", "own.css", 2)


def test_a_mac_is_searched_where_homebrew_keeps_pango(tmp_path, monkeypatch):
    (library := tmp_path / "lib" / "libpango-1.0.dylib").parent.mkdir()
    library.touch()
    monkeypatch.setenv("HOMEBREW_PREFIX", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    with homebrew_in_reach():
        assert Path(dyld_find(library.name)) == library


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "python", "has_wheel"),
    [
        ("win32", "AMD64", "10.0.26100", "3.13", True),
        ("win32", "AMD64", "10.0.26100", "3.16", False),
        ("win32", "ARM64", "10.0.26100", "3.13", False),
        ("darwin", "arm64", "Darwin Kernel Version 24.1.0: Thu Oct 10", "3.11", True),
        ("darwin", "arm64", "Darwin Kernel Version 25.0.0: Wed Sep 17", "3.14", True),
        ("darwin", "arm64", "Darwin Kernel Version 23.6.0: Mon Jul 29", "3.12", False),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0: Thu Oct 10", "3.12", False),
        ("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.55-1", "3.11", True),
        ("linux", "x86_64", "#1-Alpine SMP PREEMPT_DYNAMIC", "3.12", False),
        ("linux", "aarch64", "#1 SMP PREEMPT Debian", "3.11", False),
    ],
)
def test_pip_asks_for_plutoprint_only_where_it_has_a_wheel(
    system, machine, kernel, python, has_wheel
):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    needs = map(Requirement, project["project"]["dependencies"])
    [marker] = (need.marker for need in needs if need.name == "plutoprint")
    names = "sys_platform", "platform_machine", "platform_version", "python_version"
    computer = dict(zip(names, (system, machine, kernel, python), strict=True))
    assert marker.evaluate(computer) == has_wheel
