from itertools import product

import pytest

from kitgen.layout.expressions.templates import condition, expression, text_template
from kitgen.layout.fields import FalseCell, field_name, printed
from kitgen.limits import TooBig

FIELDS = {
    "title": "Fire :flame: ball",
    "cost": "3",
    "code": "007",
    "zero": "0",
    "blank": "",
    "letter": "X",
    "price": "1,500",
    "weight": "1,5",
    "rare": FalseCell("FALSE"),
    "tags": "fire, ice",
    "trap": "{{ 6 * 7 }}",
    "cout": "2",
    "fields.2nd place": "Bob",
    "piece.rank": "A",
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{{ code }} {{code|trim}}", "007 007"),
        ("{{ cost + 1 }} {{ cost / 2 }} {{ 6 / cost }} {{ -cost }}", "4 1.5 2 -3"),
        ("{{ blank + 1 }} {{ price + weight }}", "1 1501.5"),
        ("{{ title | upper }}", "FIRE :flame: BALL"),
        ("{{ '*' * cost }}", "***"),
        ('{{ "it\'s a WOLF’S (2d6) half-life" | title }}', "It's A Wolf’s (2d6) Half-Life"),
        ("{{ title | title }}", "Fire :flame: Ball"),
        ("{{ 2.5 | round }} {{ 3.5 | round }} {{ -2.5 | round }}", "3 4 -3"),
        ("{{ 1.005 | round(2) }} {{ -0.2 | round }} {{ cost | round }}", "1.01 0 3"),
        (
            "{{ code | replace('00', '') * 2 }} {{ cost | first * 2 }} {{ code | last > 6 }}",
            "14 6 true",
        ),
        ("{{ 'a' | replace('a', '*') * 2 }}", "**"),
        ("{{ zero or '-' }}{{ blank or '-' }}{{ blank | default('?') }}", "0-?"),
        ("{% if cost > 10 %}dear{% elif cost == 3 %}three{% endif %}", "three"),
        ("{{ 'a' if letter > 1 }}{{ 'b' if 2 < cost }}{{ 'c' if code == '007' }}", "bc"),
        ("{{ 'yes' if rare else rare }}", "FALSE"),
        ("{{ tags | split | join('+') }} {{ tags | split | length }}", "fire+ice 2"),
        ("{{ 'hot' if 'fire' in tags }} {{ 'low' if cost in [1, 3] }}", "hot low"),
        ("{{ trap }} {{ trap ~ '!' }}", "{{ 6 * 7 }} {{ 6 * 7 }}!"),
        ("{{ Coût }} {{ fields['2nd place'] }} {{ piece.rank ~ cost }}", "2 Bob A3"),
    ],
)
def test_a_template_gives(source, expected):
    assert printed(text_template(source).evaluate(FIELDS)) == expected


@pytest.mark.parametrize(
    ("source", "holds"),
    [("zero", True), ("not blank", True), ("cost and blank", False), ("blank or rare", False)],
)
def test_a_condition_holds_unless_its_field_is_blank_or_false(source, holds):
    assert bool(expression(source).evaluate(FIELDS)) is holds


def test_a_text_too_long_to_calculate_with_can_still_be_tested_and_shown():
    fields = {"text": "x" * 15_000, "title": ""}
    assert expression("text and not title").evaluate(fields) is True
    assert text_template("{{ text }}").evaluate(fields) is fields["text"]
    with pytest.raises(TooBig):
        expression("text == title").evaluate(fields)


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        ("{{ 9 ** 9 }}", "arithmetic"),
        ("{% for x in tags %}{% endfor %}", "repeat"),
        ("{{ range(10) }}", "filter"),
        ("{{ title.upper }}", "fields"),
        ("{{ title[0] }}", "fields"),
        ("{{ title | center(99) }}", "Choose from"),
        ("{% set x = 1 %}", "fields"),
        ("{% include 'other' %}", "fields"),
        ("{{ title", "can't be read"),
        ("{{ letter + 1 }}", "'X' is not a number"),
        ("{{ '%9s' % title }}", "not a number"),
        ("{{ 1 / zero }}", "divides by 0"),
        ("{{ title | upper(1) }}", "wrong values"),
    ],
)
def test_a_template_is_refused(source, cure):
    with pytest.raises(ValueError, match=cure):
        text_template(source).evaluate(FIELDS)


@pytest.mark.parametrize(
    "source",
    [
        "{{ 'x' * 999999999 }}",
        "{{ 99999 * 99999 }}",
        "{{ 1e999 }}",
        "{{ ('x' * 9000) | replace('x', 'y' * 9000) }}",
        "{{ ('x' * 9000) | join('y' * 9000) }}",
        "{{ ('x' * 9000) ~ ('x' * 9000) }}",
        "{{ ('x,' * 500) | split }}",
        "{{ 'x' * 9000 }}{{ 'x' * 9000 }}",
        "{{ " + "(" * 400 + "1" + ")" * 400 + " }}",
        "{{ 1 }}" * 200,
    ],
    ids=range(10),
)
def test_a_template_cannot_grow_without_limit(source):
    with pytest.raises(TooBig):
        text_template(source).evaluate(FIELDS)


def test_a_single_equals_sign_gets_its_cure():
    with pytest.raises(ValueError, match="=="):
        expression("cost = 3")


@pytest.mark.parametrize(
    ("header", "name"),
    [("Hit Points", "hit_points"), ("Coût d'attaque", "cout_d_attaque"), ("Цена (₽)", "цена")],
)
def test_headers_become_names(header, name):
    assert field_name(header) == name


@pytest.mark.parametrize(
    "source",
    [
        "not a",
        "a and not piece.b",
        "not a and piece.b or c",
        "a or not piece.b and not c or c and piece.b",
        "not not a or  c",
        "a and (piece.b or c)",
        "a or true",
    ],
)
def test_a_condition_holds_just_where_jinja_finds_it_true(source):
    ours, jinjas = condition(source), expression(source)
    assert (ours.names, ours.size, ours.steps) == (jinjas.names, jinjas.size, jinjas.steps)
    for values in product(["", "0", FalseCell("no"), ()], repeat=3):
        fields = dict(zip(("a", "piece.b", "c"), values, strict=True))
        assert bool(ours.evaluate(fields)) == bool(jinjas.evaluate(fields))
