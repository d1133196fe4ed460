"""Who meets whom, over made-up tables."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, cycle
from math import comb
from random import Random

import pytest

from kitgen.night.event.model import Attendee, Event, EventTable, Match, Round, Seat
from kitgen.night.event.seating import repeats, seat_rounds
from kitgen.night.event.standings import standings
from kitgen.night.plan_file import Points

DUEL = [("A", (2,), ("x", "y"))]
DUELS = [(name, (2,), ("x", "y")) for name in "ABC"]
MIXED = [DUELS[0], ("D", (3, 4, 5), ("x", "y")), DUELS[1], ("E", (4,), ())]


def event_for(players, games, rounds=3, **more):
    """It has just enough tables, of each game in turn."""
    tables = []
    for number, (name, sizes, sides) in enumerate(cycle(games), 1):
        if sum(table.sizes[-1] for table in tables) >= players:
            break
        tables.append(EventTable(number, name, name, sizes, sides))
    roster = tuple(Attendee(f"P{n}", range(1, rounds + 1)) for n in range(players))
    return Event(roster=roster, tables=tuple(tables), times=("",) * rounds, points=Points(), **more)


def met(rounds):
    tables = (sorted(seat.player for seat in m.seats) for each in rounds for m in each.matches)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def assert_sound(event, rounds):
    for each in rounds:
        assert sorted(each.players) == sorted(event.present(each.number))
        assert len({match.table for match in each.matches}) == len(each.matches)
        for match in each.matches:
            table = event.table(match.table)
            assert len(match.seats) in table.sizes
            assert [s.side for s in match.seats] == list(
                map(table.side_of, range(len(match.seats)))
            )


def byes_apart(event, rounds):
    byes = Counter(name for each in rounds for name in each.byes)
    counts = [byes[player.name] for player in event.roster]
    return max(counts) - min(counts)


def with_winners(round_, random):
    def finished(match):
        winner = random.choice(match.seats)
        seats = (s._replace(result="win" if s is winner else "loss") for s in match.seats)
        return match._replace(seats=tuple(seats))

    return round_._replace(matches=tuple(map(finished, round_.matches)))


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr("kitgen.night.event.seat_search._STEPS_A_SEAT", 12)
    monkeypatch.setattr("kitgen.night.event.seat_search._FEWEST_STEPS", 600)


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(("games", "step", "enough"), [(DUELS, 5, 4), (MIXED, 1, 24)])
def test_any_number_from_4_to_60_is_seated_fairly(games, step, enough):
    for players in range(4, 61, step):
        event = event_for(players, games)
        assert_sound(event, rounds := seat_rounds(event, []))
        assert byes_apart(event, rounds) <= 1
        assert max(len(each.byes) for each in rounds) <= 1
        assert players < enough or max(met(rounds).values()) == 1, players


@pytest.mark.parametrize(("players", "games"), [(6, DUELS), (14, DUELS), (22, MIXED)])
def test_scenarios_repeat_only_where_they_have_more_seats_than_there_are_players(players, games):
    event = event_for(players, games)
    rounds = seat_rounds(event, [])
    seats = Counter(match.game for each in rounds for match, _ in each.seats())
    assert repeats(event, rounds) == (0, sum(max(n - players, 0) for n in seats.values()))


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(("players", "rounds"), [(4, 5), (7, 7), (12, 11)])
def test_all_meet_before_any_meet_again(players, rounds):
    event = event_for(players, DUEL, rounds)
    meetings = met(seated := seat_rounds(event, []))
    assert len(meetings) == comb(players, 2)
    assert max(meetings.values()) - min(meetings.values()) <= 1
    assert byes_apart(event, seated) == 0


def test_everyone_plays_each_side_equally_often():
    rounds = seat_rounds(event_for(10, DUEL, 4), [])
    sides = Counter((seat.player, seat.side) for each in rounds for _, seat in each.seats())
    assert set(sides.values()) == {2}


@pytest.mark.usefixtures("brief_search")
def test_byes_go_round_when_there_are_too_few_tables():
    event = replace(event_for(11, DUEL, 5), tables=event_for(8, DUEL).tables)
    assert_sound(event, rounds := seat_rounds(event, []))
    assert byes_apart(event, rounds) == 1


def test_a_drop_out_and_a_latecomer_move_few_others():
    event = event_for(12, DUELS)
    first, *later = seat_rounds(event, [])
    roster = (event.roster[0]._replace(rounds=range(1, 2)), *event.roster[1:])
    event = replace(event, roster=(*roster, Attendee("Zoe", range(2, 4))))
    again = seat_rounds(event, [first], {each.number: each for each in later})
    assert_sound(event, again)
    for old, new in zip(later, again, strict=True):
        assert {place[0] for place in new.seating - old.seating} == {"Zoe"}


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize("players", [4, 7, 8, 60])
def test_swiss_pairs_like_with_like_and_never_again(players):
    event, played, random = event_for(players, DUELS, is_swiss=True), [], Random(players)
    for _ in event.rounds:
        points = {row.player: row.points for row in standings(event, played)}
        [round_] = seat_rounds(event, played)
        assert_sound(event, [round_])
        if players < 9:
            pairs = [[seat.player for seat in match.seats] for match in round_.matches]
            fresh = (
                way
                for way in pairings(set(round_.players) - set(round_.byes))
                if met(played).keys().isdisjoint(way)
            )
            assert unevenness(pairs, points) == min(unevenness(way, points) for way in fresh)
        for name in round_.byes:
            assert points[name] == min(points.values())
        played.append(with_winners(round_, random))
    assert max(met(played).values()) == 1
    assert byes_apart(event, played) <= 1


def pairings(names):
    first, *others = sorted(names)
    for other in others:
        rest = [name for name in others if name != other]
        yield from ([(first, other), *way] for way in (pairings(rest) if rest else [[]]))


def unevenness(pairs, points):
    return sum((points[one] - points[other]) ** 2 for one, other in pairs)


def test_swiss_seats_the_winners_together_at_larger_tables():
    event = event_for(9, [("T", (3,), ())], is_swiss=True)
    first = with_winners(*seat_rounds(event, []), Random(1))
    [second] = seat_rounds(event, [first])
    winners = {seat.player for _, seat in first.seats() if seat.result == "win"}
    assert winners in [{seat.player for seat in match.seats} for match in second.matches]
    assert sum(met([first, second]).values()) == 18


def duel(winner, loser, scores=(None, None), results=("win", "loss")):
    return Match(1, "A", tuple(map(Seat, (winner, loser), "xy", results, scores)))


def placed(players, *rounds, **points):
    event = replace(event_for(players, DUEL), points=Points(**points))
    return [(row.place, row.player, row.points) for row in standings(event, rounds)]


def test_ties_are_broken_by_opponents_then_wins_then_score():
    first = Round(1, (duel("P0", "P1"), duel("P2", "P3")))
    second = Round(2, (duel("P3", "P0"), duel("P2", "P1")))
    assert placed(4, first, second) == [(1, "P2", 6), (2, "P3", 3), (3, "P0", 3), (4, "P1", 0)]
    with_bye = Round(1, (duel("P1", "P2"),), ("P0",))
    assert placed(3, with_bye) == [(1, "P1", 3), (2, "P0", 3), (3, "P2", 0)]
    assert placed(3, with_bye, win=2, loss=1, bye=0)[2] == (3, "P0", 0)
    scored = Round(1, (duel("P0", "P1", (4, 1)), duel("P2", "P3", (9, 1))))
    assert [row[:2] for row in placed(4, scored)] == [(1, "P2"), (2, "P0"), (3, "P1"), (3, "P3")]
    part_scored = Round(1, (duel("P0", "P1"), scored.matches[1]))
    assert [row[0] for row in placed(4, part_scored)] == [1, 1, 3, 3]
