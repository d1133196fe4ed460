import shutil

import pytest
from PIL import Image

from kitgen import bundled
from kitgen.drawing import system_fonts
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.shapes import Glyphs
from kitgen.writers.svg import svg_text
from tests.pieces.card_helpers import attempt, draw, draw_list, laid_out, shapes_in, text_of
from tests.readback import drawing_image, pdf_images, pdf_text, svg_labels
from tests.running import kitgen

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
SQUARE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<path d="M0 0h9v9H0z" fill="{}"/></svg>"""
ICONS = "theme: {icons: symbols}\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "symbols").mkdir()
    Image.new("RGB", (400, 400), MAGENTA).save(tmp_path / "symbols" / "Mana drop.png")
    (tmp_path / "symbols" / "ice.svg").write_text(SQUARE.format("#0ff"))
    return tmp_path


def pixels_of(colour, image):
    return {each: count for count, each in image.convert("RGB").getcolors(10**6)}.get(colour, 0)


def area_of(colour, drawing):
    """In square millimetres."""
    return pixels_of(colour, drawing_image(drawing, 64, 90, 254)) / 100


def fonts_of(piece):
    glyphs = (shape for shape in shapes_in(piece.front) if isinstance(shape, Glyphs))
    return {word.text: each.font.name for each in glyphs for word in each.words if word.text != " "}


def test_pips_are_as_many_as_the_cost_in_text_and_in_a_stack(folder):
    boxes = """
    words: {text: "{{ (':mana-drop:' * cost) | upper }}", size: 5mm}
    row: {stack: across, top: 40, height: 5, boxes: {pip: {repeat: cost, icon: ice, width: 5}}}
    """
    (card,) = draw(folder, laid_out(boxes, "[{title: A, fields: {Cost: 3}}]") + ICONS)
    for drawing in card.front, InkConverter("low").ink(card.front):
        assert area_of(MAGENTA, drawing) == pytest.approx(3 * 5.3**2, rel=0.1)
        assert area_of(CYAN, drawing) == pytest.approx(3 * 5**2, rel=0.1)
    assert svg_labels(svg_text(card.front, 60, 80)) == ["mana drop mana drop mana drop"]


def test_a_bare_spreadsheet_takes_icons_from_its_theme_file(folder):
    (folder / "look.yaml").write_text("icons: {blue: symbols/ice.svg, sun: symbols/Mana drop.png}")
    rows = [("Name", "Text", "Icon"), ("Frost", "Pay :sun:.", "Blue")]
    (card,), problems = draw_list(folder, rows, theme=str(folder / "look.yaml"))
    assert problems == []
    assert area_of(CYAN, card.front) > 100 and 5 < area_of(MAGENTA, card.front) < 40


def test_an_icon_called_3_is_not_found_in_a_ratio(folder):
    theme = "theme: {icons: {3: symbols/ice.svg}}"
    (card,) = draw(folder, laid_out("a: {text: 'Split 4:3:4 for :3:'}") + theme)
    assert text_of(card) == "Split 4:3:4 for" and area_of(CYAN, card.front) > 5


@pytest.mark.parametrize(
    ("theme", "code", "said"),
    [
        ("icons: symbol", "missing-file", "no folder 'symbol'"),
        ("icons: {ice: symbols/ic.svg}", "missing-file", "no file 'symbols/ic.svg'"),
        ("icons: ../symbols", "missing-file", "outside"),
        ("icons: [symbols, ice.png]", "duplicate", "both be the icon :ice:"),
        ("icons: ice.png, keywords: {a: {icon: ice}}", "bad-value", "The icon :ice: can't be used"),
        ("icons: symbols, keywords: {a: {icon: mana-drip}}", "unknown-name", "'mana-drop'?"),
        ("keywords: {a: {colour: rde}}", "unknown-name", "'red'?"),
        ("fonts: {old: Crimsen Text}", "missing-file", "nearest names are: Crimson Text"),
        ("fonts: {bold: Crimson Text}", "bad-value", "another name"),
    ],
)
def test_a_fault_in_the_theme_is_reported_on_its_line(folder, theme, code, said):
    (folder / "ice.png").write_text("no picture")
    _, (problem,) = attempt(folder, f"theme: {{{theme}}}\ndecks: {{d: {{cards: [One]}}}}")
    assert (problem.code, problem.at.line) == (code, 3) and said in problem.message


def test_keywords_are_whole_words_in_their_own_case_or_in_capitals(tmp_path):
    theme = "theme:\n  keywords:\n    Fly:\n    hit: {also: hits, bold: no, italic: yes}\n"
    (card,) = draw(tmp_path, laid_out("a: {text: Fly fly FLY Flyer Hit hits white}") + theme)
    styles = {word: name.partition("-")[2] for word, name in fonts_of(card).items()}
    assert styles == {
        **dict.fromkeys(("Fly", "FLY"), "Bold"),
        **dict.fromkeys(("Hit", "hits"), "Italic"),
        **dict.fromkeys(("fly", "Flyer", "white"), "Regular"),
    }


@pytest.mark.parametrize(
    ("keys", "icons"),
    [("text: Chill", 1), ("text: ':ice: Chill'", 1), ("text: Chill, font: heading", 0)],
)
def test_a_keywords_icon_is_drawn_once_and_can_be_kept_from_titles(folder, keys, icons):
    theme = "theme: {icons: symbols, keywords: {Chill: {icon: ice, in_titles: false}}}"
    (card,) = draw(folder, laid_out(f"a: {{{keys}, size: 5mm}}") + theme)
    assert round(area_of(CYAN, card.front) / 5.3**2) == icons


@pytest.mark.parametrize(("fill", "obeyed"), [("white", True), ("'#555500'", False)])
def test_a_keywords_poor_colour_is_warned_of_but_gives_way_in_pale_type(tmp_path, fill, obeyed):
    theme = "theme: {keywords: {Glow: {colour: '#ff00ff'}}}"
    (card,), problems = attempt(tmp_path, laid_out(f"a: {{text: Glow, fill: {fill}}}") + theme)
    assert (area_of(MAGENTA, card.front) > 1) == obeyed
    assert [(p.severity, p.at.line) for p in problems] == [("warning", 9)] * obeyed


def test_an_installed_family_is_found_by_name_wherever_its_files_lie(tmp_path, monkeypatch):
    for style, name in (("Regular", "a/one.ttf"), ("Bold", "b/two.ttf")):
        (file := tmp_path / "installed" / name).parent.mkdir(parents=True)
        data = (bundled.FONTS / f"ChakraPetch-{style}.ttf").read_bytes()
        file.write_bytes(data.replace("Chakra".encode("utf-16-be"), "Walrus".encode("utf-16-be")))
    monkeypatch.setattr(system_fonts, "font_folders", lambda: (tmp_path / "installed",))
    shutil.copy(bundled.FONTS / "RussoOne-Regular.ttf", tmp_path / "own.ttf")
    boxes = "a: {text: 'One **Two**', font: tusk}\nb: {text: Three, font: file, top: 20}"
    (card,) = draw(
        tmp_path, laid_out(boxes) + "theme: {fonts: {tusk: walrus petch, file: own.ttf}}"
    )
    assert list(fonts_of(card).values()) == [
        "WalrusPetch-Regular",
        "WalrusPetch-Bold",
        "RussoOne-Regular",
    ]


@pytest.mark.pango
@pytest.mark.parametrize("font", ["Fira Sans", "Crimson Text"])
def test_the_reference_has_the_icons_and_keywords_and_credits_no_icons(folder, font):
    (folder / "game.yaml").write_text(
        "format: 1\ntitle: Trial\nsetup: ['Pay :mana-drop: to Freeze a foe.']\n"
        f"theme: {{body: {font}, icons: symbols, "
        "keywords: {Freeze: {icon: ice, colour: '#0000aa', small_caps: true}}}"
    )
    kitgen("build", folder / "game.yaml", "-o", folder / "out", "--format", "pdf")
    pdf = (folder / "out" / "game" / "kit.pdf").read_bytes()
    pages = pdf_images(pdf, 150)
    for colour in MAGENTA, CYAN, (0, 0, 170):
        assert sum(pixels_of(colour, page) for page in pages) > 50
    assert "to freeze a foe" in pdf_text(pdf).lower()
    assert "game-icons" not in pdf_text(pdf)


def test_a_black_svg_takes_the_colour_of_its_box(folder):
    (folder / "symbols" / "ice.svg").write_text(SQUARE.format("#000"))
    boxes = "pip: {icon: ice, width: 5, height: 5, fill: black, colour: '#0ff', role: solid}"
    (card,) = draw(folder, laid_out(boxes) + ICONS)
    for drawing in card.front, InkConverter("low").ink(card.front):
        assert area_of(CYAN, drawing) == pytest.approx(5**2, rel=0.1)
    assert "<image" not in svg_text(card.front, 60, 80)
