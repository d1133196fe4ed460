import pytest

PARAM = "\nparams: {n: {default: 2, values: -1 to 30000}}"


@pytest.mark.parametrize(
    ("source", "good", "bad", "code"),
    [
        ("rounds: n", 1, 0, "bad-value"),
        ("rounds: n", 200, 201, "too-big"),
        ("setup: [{repeat: n, do: [Go.]}]", 1000, 1001, "too-big"),
        ("tracks: {t: {values: 1 to n}}", 1, 0, "bad-value"),
        ("tracks: {t: {values: 0-4, start: n}}", 4, 5, "bad-value"),
        ("tracks: {t: {values: 0-4, start: n}}", 0, -1, "bad-value"),
        ("tracks: {t: {values: 0 to n, labels: {4: Full}}}", 4, 3, "bad-value"),
        ("asks: {a: {values: 0 to n}}", 100, 101, "too-big"),
        ("asks: {a: {values: 0 to n, labels: {4: All}}}", 4, 3, "bad-value"),
        ("asks: {a: {values: 0 to n, assume: {0: 1, 4: 1}}}", 4, 3, "bad-value"),
        ("decks: {d: {cards: [{id: a, count: n}]}}", 0, -1, "bad-value"),
        ("counters: {c: {faces: [{id: a, count: n}]}}", 0, -1, "bad-value"),
        ("aids: {s: {kind: slip, blanks: [{label: Name, count: n}]}}", 0, -1, "bad-value"),
        ("decks: {d: {cards: [{id: a, count: n}, {id: b}]}}", 19999, 20000, "too-big"),
        ("counters: {c: {count: n, form: both}}", 10000, 10001, "too-big"),
        ("counters: {c: {count: n, faces: [{id: a, count: 4}]}}", 5000, 5001, "too-big"),
        ("decks: {d: {cards: [{id: a, count: n, rank: [A, K]}]}}", 2, 3, "bad-value"),
        ("vars: {v: 6 / n}", 1, 0, "divide-by-zero"),
        ("vars: {v: n * 1000000}", 1000, 1001, "too-big"),
        ("requires: [that: n > 1]", 2, 1, "requirement"),
        ("aids: {r: {kind: ruler, length: '{{ n }}mm'}}", 1, 0, "bad-value"),
        ("aids: {r: {kind: ruler, length: '{{ n }}mm'}}", 10000, 10001, "too-big"),
        ("counters: {c: {size: '{{ n }}x20mm'}}", 1, 0, "bad-value"),
        ("rules: [{text: Go., only_if: 6 / (n - 7)}]", 6, 7, "divide-by-zero"),
    ],
)
def test_the_last_good_value_and_the_first_bad_one(faults, source, good, bad, code):
    assert faults(source + PARAM, n=good) == []
    (fault,) = faults(source + PARAM, n=bad)
    assert (fault.code, fault.at.line) == (code, 1)
    assert fault.message.startswith(f"With --set n={bad}: ")


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("params: {n: {default: 9, values: 3-8}}", "bad-value", "The default, 9, is outside"),
        ("variants: {v: {set: {n: -2}}}" + PARAM, "bad-value", "Choose -1 to 30000"),
        ("dials: {d: {slots: 0}}", "bad-value", "at least 1 slot"),
        ("dials: {d: {slots: 61}}", "too-big", "60 slots"),
        ("dials: {d: {slots: 6, effects: [{id: a, slots: 5-7}]}}", "bad-value", "no slot 7"),
        ("dials: {d: {slots: 6, effects: [{id: a, slots: 0-2}]}}", "bad-value", "no slot 0"),
        ("requires: [{that: 1 > 2, text: Bring more.}]", "requirement", "1 > 2. Bring more."),
        ("finally: [Pack up.]", "unreachable", "Add 'rounds'"),
    ],
)
def test_a_fault_in_the_file(faults, source, code, words):
    (fault,) = faults(source)
    assert (fault.code, fault.at.line) == (code, 1)
    assert words in fault.message


@pytest.mark.parametrize(
    "source",
    [
        "dials: {d: {slots: 60, effects: [{id: a, slots: [2 or less, 60+]}]}}",
        "decks: {d: {cards: [{id: a, count: 3, rank: A}, {id: b, count: 0, rank: [2, 3]}]}}",
        "vars: {v: 0 and 1 / 0}",
    ],
)
def test_what_only_looks_wrong_passes(faults, source):
    assert faults(source) == []
