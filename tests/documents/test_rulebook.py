"""Rulebooks, built whole and read back from their PDFs."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.rules.odds import work_out
from kitgen.writers.pdf_booklet import booklet_order
from tests.documents.both_engines import QUICK_ENGINE, using
from tests.readback import pdf_images, pdf_text, pdf_words
from tests.running import files_in, kitgen, manifest_of

SCENARIO = """\
format: 1
title: Marsh
rounds: 2
params: {speed: {default: 3, values: 3-4}}
variants: {fog: {text: It is foggy.}}
theme: {keywords: {Wound: {colour: "#ff00ff"}}}
decks:
  events:
    cards:
      - {title: Storm, text: Everyone shivers.}
      - {title: Mist, text: Nobody sees., count: fog}
tables:
  weather:
    dice: d4
    rows: [{result: 1-3, title: Calm}, {result: 4, title: Flood, do: [end: drowned]}]
round: [{phase: Sky, do: [roll: weather]}]
finally: [end: safe]
endings: {drowned: {winner: The marsh}, safe: {winner: Walkers}}
maps:
  fen: {kind: squares, columns: 6, rows: 6, cell: 20mm, labels: A1, overlay: none}
  field: {kind: table, size: 36x36in}
  city: {kind: tiles, tiles: 2, heights: [2, 3, 2], overlay: none}
"""
RULES = """\
# Walking

Move {{ speed }} spaces or take a Wound. See [](#floods), or [drown](#end).
Roll 2*3*4 \\*twice\\* <script>alert(1)</script> at [our club](https://example.org/club).

::: if fog
![](piece:events.mist) Foggy words.
:::

![A red square](red.png){20mm}

::: callouts events.storm
- title: Its name.
- panel: Its effect.
:::

{{ page break }}

## Floods

It floods in {{ odds drowned }} of games, and {{ odds drowned by 1 }} at once.
You live in {{ odds Walkers }}.

{{ show weather }}
{{ show round }}

::: example Wet feet
| Ground | Cost |
|---|--:|
| Bog | 7 |
:::

{{ show parts }}

{{ page break }}

# Drowning {#end}

{{ chart drowned }}

![](map:fen/B2-C3) ![](map:field/0:0-12:12) ![](map:city/2)
"""


def save(folder, rules=RULES, rulebook="rules.md", front_pages=""):
    folder = folder / "marsh"
    folder.mkdir(exist_ok=True)
    keys = f"rulebook: {rulebook}\nfront_pages: [{front_pages}]\n"
    (folder / "scenario.yaml").write_text(SCENARIO + keys, "utf-8")
    (folder / "rules.md").write_text(rules, "utf-8")
    Image.new("RGB", (300, 300), "#ff0000").save(folder / "red.png")
    return folder


def built(folder, *flags, **parts):
    kitgen("build", save(folder, **parts), "-o", folder / "out", "--format", "pdf", *flags)
    return files_in(folder / "out/marsh") | {"manifest": manifest_of(folder / "out/marsh")}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return built(tmp_path_factory.mktemp("rulebook"), front_pages="cover, reference, odds")


@pytest.fixture
def either_engine():
    with using(QUICK_ENGINE):
        yield


def pixels(pdf, page, colour):
    image = pdf_images(pdf, 100)[page].convert("RGB")
    return {each: count for count, each in image.getcolors(10**6)}.get(colour, 0)


@pytest.mark.pango
def test_contents_and_cross_references_give_the_real_pages(kit):
    pdf = kit["rulebook.pdf"]
    contents = {word.text: word.box for word in pdf_words(pdf, 0)}
    for title, page in ("Walking", 2), ("Floods", 3), ("Drowning", 4):
        assert re.search(rf"\d {title}", pdf_text(pdf, page - 1))
        line = [w.text for w in pdf_words(pdf, 0) if abs(w.box.y - contents[title].y) < 1.5]
        assert str(page) in line
    assert "See 1.1 Floods (page 3), or drown (page 4)." in pdf_text(pdf, 1)


@pytest.mark.pango
def test_text_stays_text_and_takes_the_kits_params_and_keywords(kit):
    text = pdf_text(kit["rulebook.pdf"], 1)
    assert "Move 3 spaces" in text
    assert "Roll2*3*4*twice*<script>alert(1)</script>" in text.replace(" ", "")
    assert "example.org/club" in text.replace(" ", "")
    assert "Foggy" not in text
    page = pdf_images(kit["rulebook.pdf"], 150)[1].convert("RGB")
    assert any(r > 150 and b > 150 and g < 60 for _, (r, g, b) in page.getcolors(10**6))


@pytest.mark.pango
def test_live_parts_say_what_the_scenario_does(kit):
    text = pdf_text(kit["rulebook.pdf"], 2)
    assert "floods in 44% of games, and 25% at once. You live in 56%." in text
    assert all(part in text for part in ("Calm", "75%", "In this kit", "Sky", "Wet feet", "Bog 7"))
    assert re.search("1 25% 2 19%", pdf_text(kit["rulebook.pdf"], 3))


@pytest.mark.pango
def test_a_picture_has_the_width_that_was_asked_for(kit):
    assert pixels(kit["rulebook.pdf"], 1, (255, 0, 0)) == pytest.approx((2000 / 25.4) ** 2, 0.06)


@pytest.mark.pango
def test_each_callout_stands_level_with_its_box(kit):
    words = pdf_words(kit["rulebook.pdf"], 1)
    title = next(word.box for word in words if word.text == "Storm")
    level = [word for word in words if abs(word.box.centre[1] - title.centre[1]) < 2]
    assert any(word.text == "1" and abs(word.box.x - title.x) < 60 for word in level)


@pytest.mark.pango
def test_the_screens_pdf_has_bookmarks_and_links(kit):
    reader = PdfReader(BytesIO(kit["rulebook.pdf"]))
    walking, (floods,), drowning = reader.outline
    marks = {m.title: reader.get_destination_page_number(m) for m in (walking, floods, drowning)}
    assert marks == {"1 Walking": 1, "1.1 Floods": 2, "2 Drowning": 3}
    links = [each.get_object() for each in reader.pages[1]["/Annots"]]
    targets = [reader.named_destinations[link["/Dest"]] for link in links if "/Dest" in link]
    assert {reader.get_destination_page_number(each) for each in targets} == {2, 3}
    assert {link["/A"]["/URI"] for link in links if "/A" in link} == {"https://example.org/club"}


@pytest.mark.pango
def test_it_follows_the_reference_in_the_kit_and_the_cover_says_where(kit):
    pdf = kit["kit.pdf"]
    texts = [pdf_text(pdf, page) for page in range(kit["manifest"]["pages"])]
    start = next(n for n, text in enumerate(texts) if "Contents" in text)
    assert start % 2 == 0 and any("Quick reference" in text for text in texts[:start])
    assert f"{start + 1}–{start + 4} The rulebook" in " ".join(texts[:start])
    pieces = kit["manifest"]["pieces"]
    assert min(each["page"] for each in pieces) == start + 5
    assert "Everyone shivers" in texts[pieces[0]["page"] - 1]


@pytest.mark.pango
def test_long_contents_leave_no_page_nearly_empty_and_small_headings_have_no_number(tmp_path):
    rules = "Opening words.\n\n" * 17 + "".join(f"# Part {n}\n\nText.\n\n" for n in range(1, 15))
    rules += "#### Tiny\n\n#### Wee\n\n## Last\n"
    pdf = built(tmp_path, rules=rules, rulebook="{file: rules.md, paper: a5}")["rulebook.pdf"]
    assert "Text." in pdf_text(pdf, 1) and "Text." not in pdf_text(pdf, 0)
    assert "Text. Tiny Wee 14.1 Last" in pdf_text(pdf)


def test_a_folded_stack_reads_in_order():
    assert booklet_order(6) == [[None, 0], [1, None], [5, 2], [3, 4]]


@pytest.mark.pango
@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_booklet_has_page_2_behind_page_1(tmp_path, flip, either_engine):
    rules = "# Alpha\n\n{{ page break }}\n\n# Beta\n\nSecond.\n\n{{ page break }}\n\nLast."
    files = built(
        tmp_path,
        *("--paper", "letter", "--flip", flip, "--ink", "grey"),
        rules=rules.replace("# Alpha\n", "# Alpha\n\nFirst.\n\n![](red.png)\n"),
        rulebook="{file: rules.md, paper: a5, booklet: true}",
    )
    booklet = files["rulebook-booklet.pdf"]
    sizes = [
        [round(float(side)) for side in PdfReader(BytesIO(pdf)).pages[0].mediabox[2:]]
        for pdf in (files["rulebook.pdf"], booklet)
    ]
    assert sizes == [[420, 595], [612, 792]]
    outside, inside = ({w.text: w.box for w in pdf_words(booklet, page)} for page in (0, 1))
    top = [box.y < 279.4 / 2 for box in (outside["Contents"], outside["Last."], inside["First."])]
    assert top[0] != top[1]
    assert (top[0] == top[2]) == (flip == "long")
    assert "Second." in inside and "Second." in pdf_text(files["kit.pdf"])
    assert not pixels(booklet, 1, (255, 0, 0))


def test_with_no_engine_it_is_html(tmp_path, monkeypatch):
    monkeypatch.setattr("kitgen.documents.pdf_renderer.load_engine", lambda: None)
    html = built(tmp_path, "--variant", "fog")["rulebook.html"].decode()
    assert "Foggy words" in html and "§1.1" in html and "<script" not in html
    assert html.count('class="figure"') == len(re.findall(r'figure-\d+" src="data:', html)) == 6


@pytest.mark.pango
def test_a_draft_prints_round_a_fault_and_says_so(tmp_path, either_engine):
    files = built(tmp_path, "--draft", rules="# One\n\n![](piece:gone)\n\nStill here.")
    assert re.search("Still here.*DRAFT", pdf_text(files["rulebook.pdf"]))


@pytest.mark.pango
def test_a_night_and_a_virtual_table_get_it(tmp_path, either_engine):
    save(tmp_path, "Only words.")
    (tmp_path / "night.yaml").write_text("format: 1\ntitle: Club\ntables: [{scenario: marsh}]")
    kitgen("night", tmp_path / "night.yaml", "-o", tmp_path / "a")
    kitgen("export", "tts", tmp_path / "marsh", "-o", tmp_path / "b")
    for pattern in "a/night/rulebooks/table-1-rulebook.pdf", "b/**/rulebook*.pdf":
        assert "Only words." in pdf_text(next(tmp_path.glob(pattern)).read_bytes())


def test_a_virtual_tables_rulebook_keeps_to_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr("kitgen.documents.pdf_renderer.load_engine", lambda: None)
    budgets = []

    def noting(edition, requests, rounds, budget):
        budgets.append(budget)
        return work_out(edition, requests, rounds, budget)

    monkeypatch.setattr("kitgen.rules.odds.work_out", noting)
    folder = save(tmp_path, "It floods in {{ odds drowned }}.")
    (folder / "scenario.yaml").write_text(SCENARIO.split("maps:")[0] + "rulebook: rules.md")
    kitgen("export", "tts", folder, "-o", tmp_path / "out", "--budget", "123456")
    assert "44%.</p>" in next(tmp_path.glob("out/**/rulebook.html")).read_text("utf-8")
    assert budgets == [123456]


FAULTS = {
    "![](piece:events.strom)": ("unknown-name", "'events.storm'"),
    "![](piece:events.mist)": ("unknown-name", "events.mist"),
    "![](map:fens)": ("unknown-name", "'fen'"),
    "![](map:fen/A1-Z9)": ("off-map", "A1 to F6"),
    "![](map:fen/A1)": ("bad-value", "corners"),
    "![](map:city/3)": ("off-map", "1 to 2"),
    "![](rad.png)": ("missing-file", "'red.png'"),
    "![](../outside.png)": ("missing-file", "outside the scenario's folder"),
    "![](https://example.org/a.png)": ("missing-file", "Save it"),
    "![](rules.md)": ("bad-value", "can't be used"),
    "![](red.png){wide}": ("bad-value", "not a width"),
    "{{ show wether }}": ("unknown-name", "'weather'"),
    "Words {{ show weather }}": ("unknown-name", "line of its own"),
    "{{ odds drownd }}": ("unknown-name", "'drowned'"),
    "{{ chart nothing }}": ("unknown-name", "no odds"),
    "{{ sped }}": ("unknown-name", "'speed'"),
    "[](#twise)": ("unknown-name", "'twice'"),
    "[](#twice)": ("unknown-name", "are both"),
    "[run](javascript:alert(1))": ("bad-value", "can't lead"),
    "::: exampel\n:::": ("unknown-name", "'example'"),
    "::: if frog\n:::": ("unknown-name", "'fog'"),
    ":::": ("syntax", "closes no box"),
    "::: callouts events\n:::": ("bad-value", "Each call-out"),
    "::: callouts events\n- titel: Name.\n:::": ("unknown-name", "panel, title", 1),
    "| A |\n|---|\n| 1 | 2 |": ("bad-value", "more cells", 2),
    "One line,\nand :two-coinz:": ("unknown-name", ":two-coins:", 1),
    "A \U00013000": ("missing-glyph", "the rulebook"),
    "::: sidebar": ("syntax", "never closed"),
}


def problems_in(folder):
    return json.loads(kitgen("check", folder, "--json", status=1).stdout)["problems"]


def test_check_finds_each_fault_at_its_line(tmp_path):
    rules, wanted = "# Twice\n\n# Twice\n\n", {}
    for text, (code, words, *below) in FAULTS.items():
        wanted[rules.count("\n") + 1 + sum(below)] = code, words
        rules += f"{text}\n\n"
    found = {each["line"]: each for each in problems_in(save(tmp_path, rules))}
    assert found.keys() == wanted.keys()
    for line, (code, words) in wanted.items():
        assert found[line]["file"].endswith("rules.md")
        assert found[line]["code"] == code and words in found[line]["message"], found[line]


@pytest.mark.parametrize(
    ("rules", "code"),
    [("", "bad-value"), ("> " * 200, "too-big"), ("word " * 300_000, "too-big")],
    ids=["empty", "deep", "long"],
)
def test_a_file_that_can_not_be_set_is_refused(tmp_path, rules, code):
    assert [each["code"] for each in problems_in(save(tmp_path, rules))] == [code]
