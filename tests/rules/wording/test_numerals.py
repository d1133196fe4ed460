from fractions import Fraction

import pytest

from kitgen.rules.wording import word_chance, word_decimal, word_span
from kitgen.scenario.model.values import Span
from kitgen.words import Words


@pytest.mark.parametrize(
    ("ranges", "expected"),
    [
        (((4, 4),), "4"),
        (((0, 0),), "0"),
        (((1, 5), (10, 12)), "1–5, 10–12"),
        (((-2, 2),), "−2 to 2"),
        (((5, None),), "5+"),
        (((None, 2),), "2 or less"),
    ],
)
def test_spans(ranges, expected):
    assert word_span(Span(ranges), Words()) == expected


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/3", "33%"),
        ("1/8", "13%"),
        ("1/216", "0.5%"),
        ("215/216", "99.5%"),
        ("1/10000", "under 0.1%"),
        ("9999/10000", "over 99.9%"),
    ],
)
def test_only_the_certain_is_0_or_100_per_cent(chance, expected):
    assert word_chance(Fraction(chance), Words()) == expected


@pytest.mark.parametrize("number, expected", [(2.04, "2"), (-1.54, "−1.5"), (-0.04, "0")])
def test_a_decimal_has_a_true_minus_and_no_negative_zero(number, expected):
    assert word_decimal(number, Words()) == expected
