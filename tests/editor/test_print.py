import time
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from kitgen.editor import game_reader
from kitgen.editor.open_game import open_game
from kitgen.exports.targets import TARGETS
from kitgen.reprint import pdf_loader
from kitgen.sheets.print_options import PAPERS, PrintOptions
from tests.exports.sample_profile import press_profile
from tests.readback import pdf_text
from tests.reprint.sources import Sheets
from tests.running import kitgen

GAME = """\
format: 1
title: Hive
params:
  bees: {default: 2, values: 1-12}
variants:
  swarm: {text: More bees., set: {bees: 10}}
decks:
  bugs:
    cards:
      - {title: Bee, title_fr: Abeille, count: bees}
  plants:
    cards:
      - {title: Rose, text: It smells.}
"""
ONLY_BUGS = {"only": ["bugs"]}  # With no cover, which is slow to set.


def finished(served):
    job = {"state": "running", "stages": []}
    while job["state"] == "running":
        job = served.get("print/job", stages=len(job["stages"]))
    return job


def made(served, target="", **flags):
    served.post("print/make", target=target, flags=flags)
    return finished(served)


def downloaded(served, job):
    status, body = served.fetch(job["downloads"][0]["address"], **{"X-Kitgen-Token": None})
    assert status == 200
    return body


def viewed(served, target="", **flags):
    return served.post("print/view", target=target, flags=flags)


def with_pdf(editor, tmp_path):
    served, sheets = editor(), Sheets().cards(range(9), marks=True).cards(range(9, 13), marks=True)
    (tmp_path / "pdf").mkdir()
    source = sheets.save(tmp_path / "pdf" / "deck.pdf")
    served.site.open(open_game(source, PrintOptions()))
    return served, source


def test_the_pdf_is_the_commands_own_and_takes_the_sheets_that_were_shown(editor, tmp_path):
    served = editor({"scenario.yaml": GAME})
    served.site.session.printing = PrintOptions(paper=PAPERS["letter"])
    flags = {"backs": "fold", "variants": ["swarm"], "language": "fr", "boxes": True, **ONLY_BUGS}
    view, job = viewed(served, dpi="not for the PDF", **flags), made(served, **flags)
    words = "--paper letter --backs fold --variant swarm --language fr --boxes --only bugs"
    kitgen("build", served.folder, *words.split(), "-o", tmp_path / "by-hand")
    pdf = downloaded(served, job)
    assert pdf == (tmp_path / "by-hand/game-fr/kit.pdf").read_bytes()
    assert pdf == (served.folder / "output/game-fr/kit.pdf").read_bytes()
    assert pdf_text(pdf).count("Abeille") == 10
    assert view["takes"] == {key: job["made"][key] for key in ("sheets", "cuts")}
    assert len(view["sheets"]["items"]) == job["made"]["pages"]
    assert job["stages"][0] == "reading the files" and job["stages"][-1] == "writing the PDF"
    assert served.fetch("/made/0/game.pdf")[0] == 404


def test_an_export_is_a_zip_of_the_commands_files_which_are_not_the_games(editor, tmp_path):
    served = editor({"scenario.yaml": GAME})
    revision = served.get("state")["revision"]
    job = made(served, "images", dpi="40", paper="A3")
    kitgen("export", "images", served.folder, "--dpi", "40", "-o", tmp_path / "by-hand")
    folder, packed = tmp_path / "by-hand/game/images", ZipFile(BytesIO(downloaded(served, job)))
    files = {f.relative_to(folder).as_posix(): f for f in folder.rglob("[!.]*.*")}
    assert {name: packed.read(name) for name in packed.namelist()} == {
        name: file.read_bytes() for name, file in files.items()
    }
    assert job["made"]["lines"][0] == ["Made", "3 cards"]
    assert served.get("pictures")["count"] == 0
    assert served.get("state")["revision"] == revision


def test_every_target_is_offered_with_each_of_its_flags(editor):
    served = editor({"scenario.yaml": GAME})
    offered = {each["id"]: each["flags"] for each in served.get("print/options")["targets"]}
    for name, target in TARGETS.items():
        assert set(target.flags) <= {flag["name"] for flag in offered[name]}
        assert viewed(served, name)["pieces"]["designs"] == 2


@pytest.mark.parametrize(
    ("target", "flags", "flag", "said"),
    [
        ("", {"margin": "wide"}, "margin", "not a length"),
        ("", {"bleed": "9", "gap": "2", "ink": "low"}, "bleed", "can't be 9mm"),
        ("", {"numbers": ["bees=99"]}, "numbers", "99"),
        ("images", {"dpi": "5000"}, "dpi", "from 20 to 1200"),
        ("shop", {"cmyk": "../../../scenario.yaml"}, "cmyk", "'scenario.yaml'"),
    ],
)
def test_a_choice_that_cannot_be_used_is_traced_to_its_field(editor, target, flags, flag, said):
    fault = viewed(editor({"scenario.yaml": GAME}), target, **flags)["fault"]
    assert fault["flag"] == flag and said in fault["message"]


def test_a_profile_is_chosen_as_a_file(editor):
    served = editor({"scenario.yaml": GAME})
    kept = served.upload("print/file", press_profile(), flag="cmyk", name="Their press.icc")
    job = made(served, "shop", cmyk=kept["name"], **ONLY_BUGS)
    assert b"/GTS_PDFX" in ZipFile(BytesIO(downloaded(served, job))).read("shop.pdf")


@pytest.mark.parametrize("link", ["output", "output/game", "output/game/images"])
def test_a_link_leads_no_write_out_of_the_folder(editor, tmp_path, link):
    served, outside = editor({"scenario.yaml": GAME}), tmp_path / "outside"
    outside.mkdir()
    (served.folder / link).parent.mkdir(parents=True, exist_ok=True)
    (served.folder / link).symlink_to(outside)
    [problem] = made(served, "images")["problems"]
    assert (problem["code"], problem["file"]) == ("not-written", str(served.folder / link))
    if link == "output":
        with pytest.raises(served.Refused, match="link"):
            served.upload("print/file", b"x", flag="cmyk", name="press.icc")
    assert not [*outside.iterdir()]


def test_cancelling_keeps_the_earlier_files_and_leaves_none_of_its_own(editor):
    many = "".join(f"      - {{title: Rose {number}}}\n" for number in range(60))
    served = editor({"scenario.yaml": GAME + many})
    made(served, "images", dpi="20", only=["bugs"])
    folder = served.folder / "output/game/images"
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    served.post("print/make", target="images", flags={"dpi": "1200"})
    with pytest.raises(served.Refused, match="being made already"):
        served.post("print/make")
    while not [*folder.glob(".kitgen-draft-*/new/*")]:
        assert served.get("print/job")["state"] == "running"
        time.sleep(0.05)
    served.post("print/cancel")
    assert finished(served)["state"] == "cancelled"
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before


def test_a_pdf_is_read_again_only_to_overrule_what_was_found(editor, tmp_path, monkeypatch):
    served, source = with_pdf(editor, tmp_path)
    loads = []
    monkeypatch.setattr(
        game_reader,
        "load_reprint",
        lambda *given: loads.append(given) or pdf_loader.load_pdf(*given),
    )
    view = viewed(served, paper="Letter")
    assert "13 of" in view["notes"][0] and view["usual"]["backs"] == "none"
    for ink in "grey", "full":
        assert viewed(served, pages="2", ink=ink)["components"][0]["count"] == 4
    assert len(loads) == 1
    kitgen("cards", source, "--pages", "2", "-o", tmp_path / "by-hand")
    pdf = downloaded(served, made(served, pages="2"))
    assert pdf == (tmp_path / "by-hand/deck/kit.pdf").read_bytes()


def test_a_folder_of_pictures_is_offered_no_flag_of_a_pdfs(editor):
    Image.new("RGB", (750, 1050), "red").save(picture := BytesIO(), "png")
    served = editor({"orc.png": picture.getvalue()})
    names = {flag["name"] for flag in served.get("print/options")["targets"][0]["flags"]}
    assert "size" in names and not names & {"grid", "language"}
    assert viewed(served, grid="3x3")["takes"]["sheets"] == {"card": 1}


@pytest.mark.browser
def test_choices_outlast_a_reload_and_an_error_offers_a_draft(editor, open_page):
    served = editor({"scenario.yaml": GAME.replace("title: Bee,", "title: Bee, icon: nonesuch,")})
    page = open_page(served, "print", width=768, height=1024)
    page.get_by_label("Fold and glue").check()
    for text in "Variants and language", "Swarm", "Components and boxes", "Cuts and margins":
        page.locator(".print-choices").get_by_text(text, exact=True).click()
    page.get_by_label("Bugs").check()
    expect(page.locator(".print-panel footer")).to_contain_text("3 sheets of card")
    page.get_by_label("Margin").fill("wide")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_label("Margin")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="Make the PDF").press("Enter")
    expect(page.get_by_label("Margin")).to_be_focused()
    page.get_by_label("Margin").fill("")
    page.get_by_role("button", name="Make the PDF").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("nonesuch")
    assert not (served.folder / "output").exists()
    dialog.get_by_role("button", name="Make a draft").press("Enter")
    expect(dialog.get_by_role("link", name="Open the PDF")).to_be_focused()
    expect(dialog).to_contain_text("with 1 warning")
    with page.expect_download() as saving:
        dialog.get_by_role("link", name="Save the PDF").press("Enter")
    text = pdf_text(saving.value.path().read_bytes())
    assert saving.value.suggested_filename == "game.pdf"
    assert text.count("Bee") >= 10 and "Rose" not in text and "draft" in text.lower()
    expect(dialog).to_contain_text("On one side")
    assert page.evaluate("document.documentElement.scrollWidth") == 768
