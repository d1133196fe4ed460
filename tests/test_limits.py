import json

import pytest

from tests.oversized import OVERSIZED, OVERSIZED_SHEETS
from tests.running import kitgen


@pytest.mark.parametrize("limit", OVERSIZED)
def test_past_a_limit_the_one_answer_is_too_big(tmp_path, limit):
    (tmp_path / "big.yaml").write_text(OVERSIZED[limit]())
    problems = json.loads(kitgen("check", tmp_path / "big.yaml", "--json", status=1).stdout)[
        "problems"
    ]
    assert [problem["code"] for problem in problems] == ["too-big"]


@pytest.mark.parametrize("name", OVERSIZED_SHEETS)
def test_a_spreadsheet_past_a_limit_is_too_big(tmp_path, name):
    (tmp_path / name).write_bytes(OVERSIZED_SHEETS[name]())
    told = kitgen("cards", tmp_path / name, "-o", tmp_path, status=1).stderr
    assert told.count("error [") == told.count("[too-big]") == 1


def test_blank_lines_are_passed_over_and_still_counted(tmp_path):
    blanks = '\n,\n"",""\n , \n' * 30_000
    (tmp_path / "gaps.csv").write_text(f"Title,Count\n{blanks}Axe,many\n")
    told = kitgen("cards", tmp_path / "gaps.csv", "-o", tmp_path, status=1).stderr
    assert "gaps.csv:120002:2: error [bad-value]" in told
