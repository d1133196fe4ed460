from functools import partial
from pathlib import Path

from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.preview.proof_odds_and_booklet import CheckRequest, check
from kitgen.preview.views import Preview
from kitgen.sheets.print_options import PrintOptions

RACE = Path(__file__).with_name("race.yaml")


def preview_of(reader):
    return Preview(reader, [], PlayOptions(), PrintOptions())


def test_a_failure_of_kitgens_own_reaches_the_page(capfd):
    preview = preview_of(partial(divmod, 1, 0))
    for answer in preview.view(PlayOptions(), "pieces", 0), preview.findings(PlayOptions(), "odds"):
        (problem,) = answer["problems"]
        assert problem["severity"] == "error"
        assert "ZeroDivisionError" in problem["message"]
    preview.background.close()
    assert "Traceback" in capfd.readouterr().err


def test_sheets_carry_no_page_number(tmp_path):
    (tmp_path / "a.csv").write_text("Name\nOwl\n")
    preview = preview_of(partial(read, tmp_path / "a.csv"))
    sheets = preview.view(PlayOptions(), "sheets", 0)["shown"]["items"]
    assert len(sheets) == 2
    for sheet in sheets:
        svg = preview.gallery.pictures.get(sheet["picture"]).decode()
        assert "100%" in svg
        assert "Page " not in svg


def test_a_deck_that_the_paper_cannot_hold_is_not_ready_to_print(tmp_path):
    (tmp_path / "a.csv").write_text("Name\nOwl\n")
    reader = partial(read, tmp_path / "a.csv", (), {"size": "210x297mm"})
    preview = preview_of(reader)
    for tab in "pieces", "sheets":
        view = preview.view(PlayOptions(), tab, 0)
        assert [problem["code"] for problem in view["problems"]] == ["too-big"]
    found = check(CheckRequest(reader, PlayOptions(), PrintOptions()))
    assert [problem.code for problem in found.problems] == ["too-big"]


def test_the_files_are_read_again_only_after_a_save_or_a_reload(tmp_path):
    file, reads = tmp_path / "a.csv", []
    file.write_text("Name\nOwl\n")
    preview = Preview(lambda: reads.append(1) or read(file), [file], PlayOptions(), PrintOptions())
    for tab in "pieces", "sheets", "pieces":
        preview.view(PlayOptions(), tab, 0)
    assert len(reads) == 1
    file.write_text("Name\nHeron\n")
    assert preview.view(PlayOptions(), "pieces", 0)["shown"]["items"][0]["label"] == "Heron"
    preview.first_choices()
    preview.view(PlayOptions(), "pieces", 0)
    assert len(reads) == 3


def test_a_choice_that_is_refused_still_gives_the_controls_to_mend_it():
    view = preview_of(partial(read, RACE)).view(PlayOptions({"goal": 99}), "pieces", 0)
    assert view["is_stale"]
    assert "goal can't be 99" in view["problems"][0]["message"]
    assert [param["id"] for param in view["kit"]["params"]] == ["sides", "goal"]


def test_a_choice_that_the_files_no_longer_offer_is_passed_over():
    gone = PlayOptions({"gone": 1}, ["sprint", "lost"])
    request = CheckRequest(partial(read, RACE), gone, PrintOptions(), with_odds=True)
    hare, nobody = check(request).odds["groups"][0]["figures"]
    assert (hare["chance"], nobody["chance"]) == (0.75**8, 1 - 0.75**8)


def test_a_fault_in_a_layout_is_traced_to_the_card_that_meets_it(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Cost\nOwl,1\nWren,0\n")
    (tmp_path / "face.yaml").write_text('boxes: {share: {text: "{{ 6 // cost }}"}}\n')
    reader = partial(read, tmp_path / "a.csv", (), {"layout": str(tmp_path / "face.yaml")})
    view = preview_of(reader).view(PlayOptions(), "pieces", 0)
    (problem,) = (each for each in view["problems"] if each["severity"] == "error")
    assert (Path(problem["file"]).name, problem["subject"]["line"]) == ("face.yaml", 3)
    assert [item["faults"] for item in view["shown"]["items"]] == [[], [problem["message"]]]
