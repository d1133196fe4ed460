"""The manual's own plan, built once and read back."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import ImageDraw
from pypdf import PdfReader

from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.print_job import sheets_of
from kitgen.kit.project import Project
from kitgen.sheets.print_options import PrintOptions
from tests.night.plan_helpers import entries, image_of, night, text_on
from tests.readback import difference, pdf_text
from tests.running import manifest_of

pytestmark = pytest.mark.pango

MANUAL = Path(__file__).parents[2] / "docs" / "game-night.md"
# Each table's scenario, choices, players and a phrase of its story.
TABLES = {
    1: ("toyman", PlayOptions(), 2, "one of the presents is ticking"),
    2: ("toyman", PlayOptions(), 2, "one of the presents is ticking"),
    3: ("bounty-hunt", PlayOptions({"teams": 3}), 3, "gone to ground"),
    4: ("motorcade", PlayOptions(variants=["motorbikes"]), 2, "A politician"),
    5: ("megalopolis", PlayOptions(), 4, "An earthquake"),
    6: ("ucwf", PlayOptions(), 4, "In this league"),
}
OWN = {"table-sign", "result-slip", "sealed-set-up"}


@pytest.fixture(scope="module")
def pack(tmp_path_factory, quick_engine):
    plan = tmp_path_factory.mktemp("night") / "december.yaml"
    plan.write_text(re.search(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    return night(plan, "--budget", 2000)  # The proofs are tested with the rules.


@pytest.fixture(scope="module")
def pages(pack):
    """The text of each page before the first sheet of pieces."""
    first = min(entry["page"] for entry in entries(pack))
    return [pdf_text(pack / "kit.pdf", page) for page in range(first - 1)]


@pytest.fixture(scope="module")
def kits():
    return {
        number: Project(read(table[0]), table[1]).quick_check().drawn
        for number, table in TABLES.items()
    }


def test_each_table_has_the_pieces_of_its_own_kit(pack, kits):
    for number, kit in kits.items():
        fronts = entries(pack, table=number, side="front")
        assert {entry["scenario"] for entry in fronts} == {TABLES[number][0]}
        found = {e["piece"]: (e["component"], e["id"]) for e in fronts if e["component"] not in OWN}
        assert Counter(found.values()) == Counter((each.component, each.id) for each in kit.pieces)


def test_the_pieces_take_fewer_sheets_than_the_separate_kits(pack, kits):
    apart = sum(
        page.side == "front" for k in kits.values() for page in sheets_of(k, PrintOptions())
    )
    fronts = entries(pack, side="front")
    own = {entry["page"] for entry in fronts if "-" in entry["component"]}
    assert len({entry["page"] for entry in fronts if "-" not in entry["component"]}) < apart
    assert len(own) <= 3, "the signs and slips of six tables"


def test_every_kind_of_piece_bears_its_tables_number(pack):
    first, second = (entries(pack, table=table, side="front") for table in (1, 2))
    pairs = {one["component"]: (one, other) for one, other in zip(first, second, strict=True)}
    assert len({one["kind"] for one, _ in pairs.values()}) >= 8
    for one, other in pairs.values():
        if one["component"] not in ("table-sign", "result-slip"):
            digits = [Counter(re.findall(r"\d", text_on(pack, entry))) for entry in (one, other)]
            assert (digits[0] - digits[1], digits[1] - digits[0]) == ({"1": 1}, {"2": 1}), one


def test_hidden_markers_have_the_same_back_whatever_their_face_or_table(pack):
    backs = entries(pack, component="presents", side="back")
    assert Counter(entry["id"] for entry in backs) == {"blank": 12, "bomb": 2}
    first, *others = (_within_circle(image_of(pack, entry, 150)) for entry in backs)
    assert max(difference(first, other) for other in others) < 40
    marked = first.copy()
    ImageDraw.Draw(marked).ellipse((140, 80, 158, 98), "white")
    assert difference(first, marked) > 100


def _within_circle(image):
    corners = image.point(lambda _: 255)
    ImageDraw.Draw(corners).ellipse((2, 2, image.width - 3, image.height - 3), 0)
    image.paste(0, mask=corners)
    return image.convert("RGB")


def test_the_organiser_is_told_what_to_buy_and_bring(pack, pages):
    manifest, sheet = manifest_of(pack), pages[0]
    names = {"paper": "plain paper", "card": "card", "transparency": "transparency film"}
    for stock, name in names.items():
        assert f"{manifest['sheets'][stock]} sheets of A4 {name}" in sheet
    assert 2 * sum(manifest["sheets"].values()) == len(PdfReader(pack / "kit.pdf").pages)
    assert "3 × d12, for tables 1–3" in sheet
    assert "1 × d10, for table 3" in sheet
    assert "6 × d6, for tables 3–6" in sheet  # One each, but three for a spawn chart.
    assert "Map tiles 1 to 8" in sheet


def test_the_pages_said_to_go_on_card_do(pack, pages):
    first, last = map(int, re.search(r"Pages (\d+)–(\d+) On card", pages[0]).groups())
    fronts = {entry["page"] for entry in entries(pack, side="front")}
    on_card = {page for page in fronts if "· Card ·" in pdf_text(pack / "kit.pdf", page - 1)}
    assert on_card == set(range(first, last, 2))


def test_each_packing_list_leads_to_its_tables_handouts(pages):
    lists = " ".join(text for text in pages if "Table " in text and "Quick reference" not in text)
    found = re.findall(r"The briefing and (\d) references: pages (\d+)–(\d+)", lists)
    for (count, first, last), (_, _, players, story) in zip(found, TABLES.values(), strict=True):
        own = dict(enumerate(pages[int(first) - 1 : int(last)], int(first)))
        starts = [n for n, text in own.items() if re.search("Quick reference(?! 2/)", text)]
        assert len(starts) == int(count) == players
        assert all(page % 2 for page in starts)
        [briefing] = [text for text in own.values() if story in text]
        assert "game-icons.net" in briefing
        assert "How to assemble" in briefing
        assert ("Sealed set-up" in briefing) == ("Toyman" in briefing)
    assert "7 Hidden markers: Bomb markers" in lists


def test_a_repeated_reference_is_stored_once(pack, pages):
    copies = [n for n, text in enumerate(pages) if "Quick reference" in text and "Toyman" in text]
    read_back = PdfReader(pack / "kit.pdf").pages
    assert len(copies) == 4
    assert len({read_back[n].raw_get("/Contents").idnum for n in copies}) == 1


def test_the_results_sheet_has_a_row_for_each_table(pages):
    [(index, sheet)] = [(n, text) for n, text in enumerate(pages) if "Table Scenario" in text]
    assert index % 2 == 0
    assert pages[index + 1] == ""
    assert sheet.count("Christmas is saved") == 2
    assert "4 Motorcade (Motorbikes)" in sheet


def test_each_table_has_a_sign_and_a_result_slip(pack):
    for component in ("table-sign", "result-slip"):
        assert [entry["table"] for entry in entries(pack, component=component)] == list(TABLES)
    assert text_on(pack, *entries(pack, component="table-sign", table=4)).count("Motorcade") == 2
    slip = text_on(pack, *entries(pack, component="result-slip", table=4))
    assert "Table 4: result" in slip
    assert "Clean getaway" in slip
    assert slip.count("Target player") == 1


def test_tables_of_one_game_get_the_same_deal(pack):
    slips = entries(pack, component="sealed-set-up")
    assert [entry["table"] for entry in slips] == [1, 2]
    first, second = (text_on(pack, entry).split() for entry in slips)
    assert [pair for pair in zip(first, second, strict=True) if len(set(pair)) > 1] == [("1", "2")]
    assert " ".join(first).count(": The bomb") == 1
