from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from kitgen.problems import KitError, Location
from kitgen.rules.evaluation import NotKnown, constant, ways
from kitgen.rules.expressions import Left, parse
from kitgen.rules.spans import lies_in
from kitgen.scenario.model.values import Formula, Span


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("2 - -1", 3),
        ("5 – 2 × 2", 1),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 0 and 0", 1),
        ("3 and 4", 1),
        ("0 or 4", 1),
        ("1 or 1 / 0", 1),
        ("0 and 1 / 0", 0),
        ("min(4, 2, 3) + max(1, 5) + abs(-2)", 9),
        ("true + True + false", 2),
        ("class + lambda", 5),
        (" + ".join(["1"] * 150), 150),
        ("(" * 50 + "1" + ")" * 50, 1),
    ],
)
def test_values(source, value):
    assert constant(parse(source), {"class": 2, "lambda": 3}) == value


@pytest.mark.parametrize(
    ("source", "code", "column", "cure"),
    [
        ("round = 3", "syntax", 16, "'=='"),
        ("1 < a < 3", "syntax", 16, "'and'"),
        ("1 +", "syntax", 13, "stops too soon"),
        ("(1", "syntax", 12, "')'"),
        ("1.5", "syntax", 10, "whole number"),
        ("{{ crates }}", "syntax", 10, "without {{ }}"),
        ("mni(1, 2)", "unknown-name", 10, "'min'"),
        ("__import__('os')", "unknown-name", 10, "no function"),
        ("0d6", "bad-value", 10, "at least one die"),
        ("101d2", "too-big", 10, "100 dice"),
        ("3d1000", "too-big", 10, "2,000"),
        ("1000000001", "too-big", 10, "1,000,000,000"),
        ("9" * 5000, "too-big", 10, "1,000,000,000"),
        ("(" * 51 + "1" + ")" * 51, "too-big", 61, "50 deep"),
        ("-" * 5000 + "1", "too-big", 61, "50 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_have_a_place_and_a_cure(source, code, column, cure):
    with pytest.raises(KitError) as caught:
        parse(Formula(source, Location("a.yaml", 4, 10)))
    (problem,) = caught.value.problems
    assert (problem.code, problem.at) == (code, ("a.yaml", 4, column))
    assert cure in problem.message


def test_left_names_a_deck_or_a_card():
    assert parse("left(events.joker)") == Left("events", "joker")
    with pytest.raises(NotKnown):
        ways(parse("left(events)"), {})


def test_dice_agree_with_counting_every_roll():
    rolls = [a + b + c - max(d, 2) for a, b, c, d in product(*[range(1, 7)] * 3, range(1, 5))]
    counted = ways(parse("3D6 - max(d4, 2)"), {})
    total = sum(counted.values())
    assert {result: Fraction(count, total) for result, count in counted.items()} == {
        result: Fraction(rolls.count(result), len(rolls)) for result in set(rolls)
    }


def test_only_a_lone_d66_is_tens_and_units():
    assert sorted(ways(parse("d66"), {}))[5:8] == [16, 21, 22]
    assert sorted(ways(parse("2d66"), {})) == list(range(2, 133))


@pytest.mark.parametrize("ranges", [((None, 1), (3, 4)), ((4, None), (1, 2), (2, 3)), ()])
def test_lying_in_a_span_agrees_with_trying_each_number(ranges):
    span = Span(ranges)
    for low, high in combinations_with_replacement(range(7), 2):
        answers = {number in span for number in range(low, high + 1)}
        assert lies_in((low, high), span) is (answers.pop() if len(answers) == 1 else None)
