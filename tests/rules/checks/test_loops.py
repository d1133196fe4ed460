import pytest


def chain(length, last):
    links = [f"  r{n}: {{do: [use: r{n + 1}]}}" for n in range(1, length)]
    return "\n".join(["setup: [use: r1]", "routines:", *links, f"  r{length}: {{do: [{last}]}}"])


def test_a_loop_through_every_kind_is_told_in_order(faults):
    (fault,) = faults("""
        decks: {events: {cards: [{id: a, do: [reveal: loot]}]}}
        markers: {loot: {faces: [{id: a, do: [roll: patrol]}]}}
        tables: {patrol: {dice: d6, rows: [{result: 1-6, do: [use: again]}]}}
        routines: {again: {do: [{if: false, else: [{repeat: 1, do: [draw: events]}]}]}}
    """)
    assert (fault.code, fault.at.line) == ("loop", 4)
    assert "events > loot > patrol > again > events" in fault.message


def test_a_card_may_shuffle_its_own_deck_but_not_draw_from_it(faults):
    deck = "decks: {events: {cards: [{id: a, do: [%s]}]}}"
    assert faults(deck % "shuffle: events, put_back: events.a") == []
    assert [fault.code for fault in faults(deck % "draw: events")] == ["loop"]


def test_two_ways_to_one_routine_are_no_loop(faults):
    assert faults("routines: {a: {do: [use: b, use: c]}, b: {do: [use: c]}, c: {do: [Go.]}}") == []


@pytest.mark.parametrize(("length", "codes"), [(50, []), (51, ["too-big"]), (3000, ["too-big"])])
def test_a_chain_may_be_fifty_long(faults, length, codes):
    assert [fault.code for fault in faults(chain(length, "Stop."))] == codes


def test_branches_count_towards_the_depth(faults):
    assert [fault.code for fault in faults(chain(50, "{if: d6 > 3, then: [Stop.]}"))] == ["too-big"]


def test_a_long_loop_is_told_briefly(faults):
    (loop,) = [fault for fault in faults(chain(3000, "use: r1")) if fault.code == "loop"]
    assert "(r1 > r2 > r3 > r4 > ... > r3000 > r1)" in loop.message
