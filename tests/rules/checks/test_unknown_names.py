import pytest

DEFINED = """
params: {crates: {default: 5}}
variants: {night: {}}
vars: {noise: 0}
tracks: {alarm: {values: 0-4}}
asks: {opened: {values: 0-2}}
decks: {events: {cards: [{id: joker}]}}
markers: {loot: {faces: [{id: gold}]}}
tables: {patrol: {dice: d6, rows: [{id: dogs, result: 1-6}]}}
dials: {moon: {slots: 4, effects: [{id: full, slots: 3}]}}
routines: {search: {do: [note: searched]}}
endings: {caught: {}}
"""


def test_every_rightful_mention_passes(faults):
    source = """
        rounds: crates + night
        story: "{{ crates }} in {{rounds}}, {{ 7*7 }}"
        units: {a: {shows: patrol}, b: {shows: search}, c: {shows: round}, d: {shows: variants}}
        aids: {signs: {kind: sign, deck: events, count: rounds}}
        setup:
          - draw: events
          - reveal: loot
          - put_back: loot.gold
          - shuffle: events
          - roll: patrol
          - turn: moon
          - ask: opened
          - use: search
          - note: searched
          - set: {noise: crates + night + noise + alarm + opened + patrol + moon + moon.full}
          - add: {alarm: round + rounds + d6 + left(events) + left(loot.gold)}
          - end: caught
    """
    assert faults(source.replace("\n        ", "\n") + DEFINED) == []


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("setup: [draw: event]", "unknown-name", "no deck 'event'. Did you mean 'events'?"),
        ("setup: [reveal: lot]", "unknown-name", "'loot'"),
        ("setup: [roll: patrols]", "unknown-name", "'patrol'"),
        ("setup: [turn: mon]", "unknown-name", "'moon'"),
        ("setup: [ask: open]", "unknown-name", "'opened'"),
        ("setup: [use: serch]", "unknown-name", "'search'"),
        ("setup: [end: won]", "unknown-name", "Choose from: caught."),
        ("setup: [shuffle: event]", "unknown-name", "'events'"),
        ("setup: [put_back: events.jokr]", "unknown-name", "no card 'jokr'. Did you mean 'joker'?"),
        ("setup: [put_back: event.joker]", "unknown-name", "'events'"),
        ("setup: [put_back: events]", "bad-value", "Say which card"),
        ("setup: [add: {alarms: 1}]", "unknown-name", "'alarm'"),
        ("setup: [draw: patrol]", "bad-value", "'patrol' is a table. Write 'roll: patrol'"),
        ("setup: [draw: loot]", "bad-value", "reveal: loot"),
        ("setup: [set: {crates: 1}]", "bad-value", "only a var or a track"),
        ("setup: [shuffle: patrol]", "bad-value", "can be shuffled"),
        ("setup: [if: rond > 1]", "unknown-name", "'round'"),
        ("setup: [if: rounds > 1]", "unknown-name", "has none"),
        ("setup: [if: moon.ful]", "unknown-name", "no effect 'ful'"),
        ("setup: [if: left(loot.gol)]", "unknown-name", "no face 'gol'"),
        ("setup: [if: events]", "bad-value", "left(events)"),
        ("setup: [if: events.joker]", "bad-value", "left(events.joker)"),
        ("setup: [if: patrol.dogs]", "bad-value", "last result"),
        ("setup: [if: searched]", "bad-value", "set a var"),
        ("setup: [if: left(patrol)]", "bad-value", "left() counts"),
        ("setup: [if: round = 3]", "syntax", "Write '=='"),
        ("rounds: d6", "bad-value", "Dice can't"),
        ("rounds: alarm", "bad-value", "before play"),
        ("rounds: round", "bad-value", "before play"),
        ("rounds: moon.full", "bad-value", "before play"),
        ("rounds: left(events)", "bad-value", "before play"),
        ("rounds: rounds + 1", "bad-value", "isn't known yet"),
        ("rounds: crate", "unknown-name", "'crates'"),
        ("rules: [{text: Hide., only_if: nigt}]", "unknown-name", "'night'"),
        ("story: Take {{ crate }}.", "unknown-name", "'crates'"),
        ("story: Take {{ alarm }}.", "bad-value", "Only a param"),
        ("story: Play {{ rounds }}.", "unknown-name", "has none"),
        ("aids: {stick: {kind: ruler, length: '{{ crate }}in'}}", "unknown-name", "'crates'"),
        ("units: {card: {shows: rounds}}", "unknown-name", "'round'"),
        ("units: {card: {shows: events}}", "bad-value", "can show a table"),
        ("aids: {signs: {kind: sign, deck: loot}}", "bad-value", "cards of a deck"),
        (
            "maps: {city: {kind: tiles, tiles: 2, spawn: {tile: patrol, column: petrol}}}",
            "unknown-name",
            "no table 'petrol'",
        ),
    ],
)
def test_a_wrong_mention(faults, line, code, words):
    (fault,) = faults(line + DEFINED)
    assert (fault.code, fault.at.line) == (code, 1)
    assert words in fault.message


def test_each_unknown_name_is_placed_at_its_column(faults):
    line = "setup: [if: alarm + nois > left(lot)]"
    columns = [fault.at.column for fault in faults(line + DEFINED)]
    assert columns == [line.index("nois") + 1, line.index("lot") + 1]


def test_a_variant_sets_only_params(faults):
    (fault,) = faults("vars: {noise: 0}\nvariants: {night: {set: {noise: 1}}}")
    assert "only params" in fault.message


@pytest.mark.parametrize(
    "second",
    ["vars: {alarm: 0}", "endings: {alarm: {}}", "setup: [note: alarm]", "counters: {alarm: {}}"],
)
def test_the_later_of_two_ids_is_the_duplicate(faults, second):
    (fault,) = faults("tracks: {alarm: {values: 0-4}}\n" + second)
    assert (fault.code, fault.at.line) == ("duplicate", 2)
    assert "a track, on line 1" in fault.message


def test_a_counter_may_share_an_id_with_what_is_not_a_piece(faults):
    assert faults("params: {traps: {default: 2}}\ncounters: {traps: {count: traps}}") == []


def test_what_the_reader_left_out_is_not_reported_again(faults):
    source = """
        decks: {events: {from: absent.csv}}
        routines: 7
        tables: {patrol: {dice: d6, rows: [{result: 1-3}, {result: high}]}, broken: 7}
        setup: [put_back: events.joker, roll: broken]
    """
    assert faults(source, reader_objects=True) == []


def test_thousands_of_unknown_names_are_all_reported(faults):
    lines = ["vars:", *(f"  var_{n}: 0" for n in range(1000)), "setup:"]
    lines += (f"  - if: wrong_{n}" for n in range(1000))
    assert len(faults("\n".join(lines))) == 1000


@pytest.mark.parametrize("condition", ["weather == squall", "weather != Squall and round > 1"])
def test_a_bare_effect_is_given_its_dial(faults, condition):
    dial = "{slots: 4, effects: [{title: Squall, slots: 2}]}"
    (fault,) = faults(f"dials: {{sea: {dial}, weather: {dial}}}\nsetup: [if: {condition}]")
    assert fault.code == "unknown-name"
    assert "weather.squall" in fault.message


def test_a_word_for_a_number_is_told_so_unless_it_may_be_a_misspelt_param(faults):
    counters = "counters: {traps: {count: lots}}"
    (fault,) = faults(counters)
    assert fault.code == "unknown-name"
    assert fault.message.startswith("'lots' is not a number. Write one, such as 3")
    (fault,) = faults(counters + "\nparams: {slots: {default: 2}}")
    assert fault.message == "There is no param or variant 'lots'. Did you mean 'slots'?"
