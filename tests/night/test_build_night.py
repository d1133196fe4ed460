"""A night of four tables, built once and read back."""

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
from kitgen.night.plan_file import read_plan
from kitgen.night.tables import tables_of
from kitgen.sheets.print_options import PrintOptions
from tests.night.plan_helpers import VAULT, entries, image_of, night, plan_in, text_on
from tests.readback import difference, pdf_text
from tests.running import manifest_of

pytestmark = pytest.mark.pango

MANUAL = Path(__file__).parents[2] / "docs" / "game-night.md"
PLAN = """\
- {scenario: toyman, copies: 2}
- {scenario: vault.yaml, variants: [dark], players: 3, copies: 2}"""
SCENARIO = f"""{VAULT}icon: gears
needs: [A torch]
vars: {{alarm: 0}}
setup: [set: {{alarm: 2d6}}, set: {{alarm: d12}}]
maps: {{floor: {{kind: squares, columns: 2, rows: 2, overlay: transparency}}}}
"""
# Each table's scenario, players and a phrase of its story.
TABLES = {
    1: ("toyman", 2, "one of the presents is ticking"),
    2: ("toyman", 2, "one of the presents is ticking"),
    3: ("vault", 3, "The door is ajar"),
    4: ("vault", 3, "The door is ajar"),
}
OWN = {"table-sign", "result-slip", "sealed-set-up"}


@pytest.fixture(scope="module")
def pack(tmp_path_factory, quick_engine):
    plan = plan_in(tmp_path_factory.mktemp("night"), PLAN, SCENARIO)
    return night(plan, "--budget", 2000)  # The proofs are tested with the rules.


@pytest.fixture(scope="module")
def pages(pack):
    """The text of each page before the first sheet of pieces."""
    first = min(entry["page"] for entry in entries(pack))
    return [pdf_text(pack / "kit.pdf", page) for page in range(first - 1)]


@pytest.fixture(scope="module")
def kits(pack):
    toyman = Project(read("toyman")).quick_check().drawn
    vault = Project(read(pack.parents[1] / "vault.yaml"), PlayOptions(variants=["dark"]))
    return {1: toyman, 2: toyman, **dict.fromkeys((3, 4), vault.quick_check().drawn)}


def test_the_manuals_plan_has_no_fault(tmp_path):
    path = tmp_path / "december.yaml"
    path.write_text(re.search(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])
    plan, own, problems = read_plan(path, ())
    tables = tables_of(plan, own.scenario.folders, None, problems)
    assert ([table.players for table in tables], problems) == ([2, 2, 3, 2, 4, 4], [])


def test_each_table_has_the_pieces_of_its_own_kit(pack, kits):
    for number, kit in kits.items():
        fronts = entries(pack, table=number, side="front")
        assert {entry["scenario"] for entry in fronts} == {TABLES[number][0]}
        found = {e["piece"]: (e["component"], e["id"]) for e in fronts if e["component"] not in OWN}
        assert Counter(found.values()) == Counter((each.component, each.id) for each in kit.pieces)


def test_the_pieces_take_fewer_sheets_than_the_separate_kits(pack, kits):
    sheets = {n: sheets_of(kits[n], PrintOptions()) for n in (1, 3)}
    apart = sum(page.side == "front" for n in (1, 1, 3, 3) for page in sheets[n])
    fronts = entries(pack, side="front")
    own = {entry["page"] for entry in fronts if "-" in entry["component"]}
    assert len({entry["page"] for entry in fronts if "-" not in entry["component"]}) < apart
    assert len(own) <= 2, "the signs and slips of four tables"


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
        assert re.search(f" {manifest['sheets'][stock]} sheets? of A4 {name}", sheet)
    assert 2 * sum(manifest["sheets"].values()) == len(PdfReader(pack / "kit.pdf").pages)
    assert "4 × d12, for tables 1–4" in sheet
    assert "4 × d6, for tables 3–4" in sheet
    assert "A torch" in sheet


def test_the_pages_said_to_go_on_card_do(pack, pages):
    first, last = map(int, re.search(r"Pages (\d+)–(\d+) On card", pages[0]).groups())
    fronts = {entry["page"] for entry in entries(pack, side="front")}
    on_card = {page for page in fronts if "· Card ·" in pdf_text(pack / "kit.pdf", page - 1)}
    assert on_card == set(range(first, last, 2))


def test_each_packing_list_leads_to_its_tables_handouts(pages):
    lists = " ".join(text for text in pages if "Table " in text and "Quick reference" not in text)
    found = re.findall(r"The briefing and (\d) references: pages (\d+)–(\d+)", lists)
    for (count, first, last), (_, players, story) in zip(found, TABLES.values(), strict=True):
        own = dict(enumerate(pages[int(first) - 1 : int(last)], int(first)))
        starts = [n for n, text in own.items() if re.search("Quick reference(?! 2/)", text)]
        assert len(starts) == int(count) == players
        assert all(page % 2 for page in starts)
        [briefing] = [text for text in own.values() if story in text]
        assert "game-icons.net" in briefing
        assert "How to assemble" in briefing
        assert "Sealed set-up" in briefing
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
    assert "3 The Vault (Dark)" in sheet


def test_each_table_has_a_sign_and_a_result_slip(pack):
    for component in ("table-sign", "result-slip"):
        assert [entry["table"] for entry in entries(pack, component=component)] == list(TABLES)
    assert text_on(pack, *entries(pack, component="table-sign", table=3)).count("The Vault") == 2
    slip = text_on(pack, *entries(pack, component="result-slip", table=2))
    assert "Table 2: result" in slip
    assert "Christmas is saved" in slip
    assert slip.count("Superman") == 1


def test_tables_of_one_game_get_the_same_deal(pack):
    slips = entries(pack, component="sealed-set-up")
    assert [entry["table"] for entry in slips] == [1, 2, 3, 4]
    first, second = (text_on(pack, entry).split() for entry in slips[:2])
    assert [pair for pair in zip(first, second, strict=True) if len(set(pair)) > 1] == [("1", "2")]
    assert " ".join(first).count(": The bomb") == 1
