import pytest


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("round == 3 or 4", "The 4 stands alone, so it is always true"),
        ("round == 3 or 4 or 5", "always true"),
        ("round == 3 or 4 and round", "The 4"),
        ("3 or 4 == round", "The 3"),
        ("round == (3 or 4)", "The 3"),
        ("round > 1 and 0", "always false"),
        ("round == 1 or -1", "The -1"),
        ("round == 3 and round == 4", "never true"),
        ("round != 3 or round != 4", "always true"),
    ],
)
def test_an_odd_condition_is_a_warning(faults, condition, words):
    (fault,) = faults(f"setup: [if: {condition}]")
    assert (fault.code, fault.severity) == ("odd-condition", "warning")
    assert words in fault.message


@pytest.mark.parametrize(
    "condition",
    ["round == 3 or round == 4", "round != 3 and round != 4", "round > 2 or true", "round or 5"],
)
def test_a_sound_condition_passes(faults, condition):
    assert faults(f"setup: [if: {condition}]") == []
