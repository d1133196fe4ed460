import json

import pytest

from tests.oversized import OVERSIZED
from tests.running import kitgen


@pytest.mark.parametrize("limit", OVERSIZED)
def test_past_a_limit_the_one_answer_is_too_big(tmp_path, limit):
    (tmp_path / "big.yaml").write_text(OVERSIZED[limit]())
    problems = json.loads(kitgen("check", tmp_path / "big.yaml", "--json", status=1).stdout)[
        "problems"
    ]
    assert [problem["code"] for problem in problems] == ["too-big"]
