"""An event's pack and its pages between rounds, read back."""

import re
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.documents.both_engines import assert_same_pages, using
from tests.night.event_helpers import event_in, next_round, red_wins, rows_of
from tests.night.plan_helpers import entries, night, plan_in, text_on
from tests.readback import pdf_text
from tests.running import files_in

ROSTER = "[Ada, '*Ben* <b> :fire:', Наталья Ковальчук, Maximiliana Featherstonehaugh, Eve]"
ROUNDS = "rounds: [18:30, 19:45]\nsealed: different"


def deals_in(pack):
    slips = entries(pack, component="sealed-set-up")
    cards = (re.findall("Cut|Feint|Lunge|Rest", text_on(pack, slip)) for slip in slips)
    return {(s["table"], s["id"]): tuple(each) for s, each in zip(slips, cards, strict=True)}


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return event_in(tmp_path_factory.mktemp("event"), ROSTER, ROUNDS)


@pytest.fixture(scope="module")
def pack(plan, quick_engine):
    return night(plan)


def test_pieces_are_printed_once_and_what_is_used_up_for_each_round(pack):
    fronts = Counter(entry["component"] for entry in entries(pack, table=2, side="front"))
    once, each_round = ("table-sign",), ("plot", "result-slip", "sealed-set-up")
    assert [fronts[name] for name in ("moves", *once, *each_round)] == [9, 1, 2, 2, 2]
    assert len(set(deals_in(pack).values())) == 4
    sealed = entries(pack, component="sealed-set-up", table=2, id="round_2_slip_1")
    assert "Round 2 set-up" in text_on(pack, *sealed)


def test_a_slip_has_its_round_sides_scores_and_endings(pack):
    slip = text_on(pack, *entries(pack, component="result-slip", table=2, id="round_1_slip"))
    for part in ("Table 2 · Round 1", "Win Draw Loss Score", "Red Blue Noise", "2 Riposte"):
        assert part in slip


@pytest.mark.pango
def test_the_chart_and_cards_say_what_the_files_do_on_one_side(plan, pack):
    pages = [pdf_text(pack / "kit.pdf", page) for page in range(8)]
    chart = next(n for n, text in enumerate(pages) if "Wall chart" in text)
    assert (chart % 2, pages[chart + 1], pages[chart + 3]) == (0, "", "")
    assert "Round 2 · 19:45" in pages[chart]
    for number in (1, 2):
        rows = [row for row in rows_of(plan, number) if row["Table"]]
        for row, other in zip(rows, (rows[1], rows[0], rows[3], rows[2]), strict=True):
            place = row["Side"], f"v{other['Player']}".replace(" ", "")
            assert "".join(place) in pages[chart].replace(" ", "")
            assert "".join(place[::-1]) in pages[chart + 2].replace(" ", "")


def test_a_new_pack_leaves_the_results_alone(tmp_path, without_pango):
    plan = event_in(tmp_path)
    pack = night(plan)
    deals = deals_in(pack)
    assert deals[1, "round_1_slip_1"] == deals[2, "round_1_slip_1"] != deals[1, "round_2_slip_1"]
    red_wins(plan, 1)
    before = files_in(tmp_path / "open-results")
    night(event_in(tmp_path, more="rounds: 2\nsealed: none\nseed: 5"))
    assert files_in(tmp_path / "open-results") == before
    assert not deals_in(pack)
    reference = (pack / "handouts/table-01-reference.html").read_text("utf-8")
    assert "sealed" not in reference and "Shuffle" in reference
    assert "Ada" in (pack / "handouts/wall-chart.html").read_text("utf-8")


def test_rounds_need_no_roster(tmp_path, without_pango):
    pack = night(plan_in(tmp_path, "- vault.yaml", more="rounds: 3"))
    assert len(entries(pack, component="result-slip")) == 3
    assert not (tmp_path / "plan-results").exists()


@pytest.mark.pango
@pytest.mark.plutoprint
def test_the_pack_is_the_same_in_either_engine(pack, tmp_path):
    with using("weasyprint"):
        assert_same_pages(night(event_in(tmp_path, ROSTER, ROUNDS)) / "kit.pdf", pack / "kit.pdf")


@pytest.mark.pango
@pytest.mark.plutoprint
def test_a_round_is_two_pages_in_either_engine(plan, pack, tmp_path):
    red_wins(plan, 1)
    pdf = pack / "round-2/round-2.pdf"
    with using("weasyprint"):
        next_round(plan)
    first = pdf.rename(tmp_path / "first.pdf")
    with using("plutoprint"):
        next_round(plan)
    assert_same_pages(first, pdf)
    assert len(PdfReader(pdf).pages) == 2 and (pack / "kit.pdf").exists()
    assert "After round 1" in pdf_text(pdf, 1) and "*Ben* <b> :fire:" in pdf_text(pdf, 0)


@pytest.mark.pango
def test_sixty_players_are_all_on_pages_that_have_their_headings(
    tmp_path, quick_engine, monkeypatch
):
    monkeypatch.setattr("kitgen.night.event.seat_search._MOST_STEPS", 0)
    names = [f"Player{n:02} {'Featherstonehaugh ' * (n % 7 == 0)}Lee" for n in range(60)]
    plan = event_in(tmp_path, names, "rounds: 2", 30)
    next_round(plan, "--paper", "letter")
    red_wins(plan, 1)
    next_round(plan, "--paper", "letter")
    pdf = tmp_path / "out/open/round-2/round-2.pdf"
    pages = [pdf_text(pdf, page) for page in range(len(PdfReader(pdf).pages))]
    assert len(pages) <= 4 and all("Open" in page for page in pages)
    assert Counter(re.findall(r"Player\d\d", " ".join(pages))) == {n[:8]: 2 for n in names}


def test_the_manuals_plan_is_seated_as_it_says(tmp_path, without_pango):
    manual = (Path(__file__).parents[2] / "docs/events.md").read_text("utf-8")
    (plan := tmp_path / "open.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", manual)[1])
    next_round(plan)
    rows = rows_of(plan, 3)
    assert f"| {' | '.join(rows[0])} |" in manual
    assert {row["Side"] for row in rows} == {"Superman", "Toyman", "Attacker", "Target player", ""}
