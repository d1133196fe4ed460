"""Who sits where in the rounds still to come, and who has a bye."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from random import Random

from kitgen.night.event.model import Event, EventTable, Round
from kitgen.night.event.seat_search import SeatSearch, match_at
from kitgen.night.event.standings import standings
from kitgen.night.event.table_sizes import table_sizes
from kitgen.night.seeded_deals import shuffled


def seat_rounds(
    event: Event, played: Sequence[Round], earlier: Mapping[int, Round] = {}
) -> list[Round]:
    """The seating of as many rounds after `played` as can be seated now.

    `earlier` has what those rounds were before the roster or the tables changed.
    """
    names = [player.name for player in event.roster]
    order, points = list(shuffled(names, f"{event.seed} seating {len(played)}")), None
    if event.is_swiss and played:
        table = {row.player: row for row in standings(event, played)}
        order.sort(key=lambda name: table[name].place)
        points = {name: row.points for name, row in table.items()}
    start: list[Round] = []
    keep_opponents = False
    for number in event.rounds_to_seat(len(played)):
        before = [*played, *start]
        present = [name for name in order if name in event.present(number)]
        sizes = _sizes(event, len(present), before, earlier.get(number))
        in_pairs = set(sizes) <= {0, 2}
        byes = _byes(present, len(present) - sum(sizes), before, earlier.get(number), points)
        playing = [name for name in present if name not in byes]
        if points and in_pairs:
            playing, keep_opponents = _swiss_pairs(playing, played, points), True
        elif in_pairs and len(byes) < 2 and not (played or earlier) and _is_steady(event):
            playing, byes = _round_robin(present, number)
        kept = None if points else earlier.get(number)
        start.append(_filled(event, number, sizes, playing, kept)._replace(byes=tuple(byes)))
    search = SeatSearch(event, played, start, earlier, points)
    return search.best(Random(f"{event.seed} {len(played)}"), keep_opponents=keep_opponents)


def _is_steady(event: Event) -> bool:
    """Whether every round has the same players, two to a table."""
    everyone = all(player.rounds == event.rounds for player in event.roster)
    return everyone and all(table.sizes == (2,) for table in event.tables)


def _sizes(
    event: Event, players: int, before: Sequence[Round], earlier: Round | None
) -> tuple[int, ...]:
    """Small tables make for fewer repeats, as do scenarios that have been played less."""
    scenario_of = {table.game: table.scenario for table in event.tables}
    seats = Counter(scenario_of.get(match.game) for each in before for match, _ in each.seats())
    was = {match.table: len(match.seats) for match in earlier.matches} if earlier else {}

    def cost(table: EventTable, size: int) -> float:
        repeats = size * (size - 1 + 6 * seats[table.scenario] / max(players, 1))
        return repeats + 100 * abs(size - was.get(table.number, 0)) * bool(was)

    return table_sizes(event.tables, players, cost)


def _byes(
    present: Sequence[str],
    count: int,
    before: Sequence[Round],
    earlier: Round | None,
    points: Mapping[str, int] | None,
) -> list[str]:
    """Those who have had fewest, and then played most. Among equals, the last in `present`."""
    had = Counter(name for each in before for name in each.byes)
    had.update(seat.player for each in before for _, seat in each.seats() if seat.result == "bye")
    attended = Counter(name for each in before for name in each.players)
    promised = earlier.byes if earlier and not points else ()

    def turn(name: str) -> tuple[int, int, bool, int]:
        return had[name], -attended[name], name not in promised, -present.index(name)

    return sorted(present, key=turn)[:count]


def _round_robin(present: Sequence[str], number: int) -> tuple[list[str], list[str]]:
    """The players in pairs, and any bye, by the circle method: all meet before any meet twice."""
    circle = len(present) - 1 + len(present) % 2
    pairs = [
        present[(number + way * step) % circle]
        for step in range(1, circle // 2 + 1)
        for way in (1, -1)
    ]
    spare = [present[number % circle], *present[circle:]]
    return (pairs + spare, []) if len(spare) == 2 else (pairs, spare)


def _swiss_pairs(
    ranked: Sequence[str], played: Sequence[Round], points: Mapping[str, int]
) -> list[str]:
    """In pairs: with the fewest rematches there can be, then the smallest gaps in points."""
    import networkx  # Slow to import.

    met, graph = meetings(played), networkx.Graph()
    spread = max(points.values()) - min(points.values())
    rematch = len(ranked) * (spread**2 + 1)
    for (i, one), (j, other) in combinations(enumerate(ranked), 2):
        cost = rematch * met[frozenset((one, other))] + (points[one] - points[other]) ** 2
        graph.add_edge(i, j, weight=-cost)
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    return [ranked[index] for pair in sorted(map(sorted, pairs)) for index in pair]


def _filled(
    event: Event, number: int, sizes: Sequence[int], playing: Sequence[str], earlier: Round | None
) -> Round:
    """Players take the seats that they had, and the rest fill up the tables in order."""
    had = {m.table: [seat.player for seat in m.seats] for m in earlier.matches} if earlier else {}
    kept = [
        [name if name in playing else "" for name in had.get(table.number, [])[:size]]
        for table, size in zip(event.tables, sizes, strict=True)
    ]
    waiting = iter([name for name in playing if not any(name in names for names in kept)])
    matches = []
    for table, size, names in zip(event.tables, sizes, kept, strict=True):
        if size:
            seated = [name or next(waiting) for name in names]
            matches.append(match_at(table, [*seated, *islice(waiting, size - len(names))]))
    return Round(number, tuple(matches))


def meetings(rounds: Sequence[Round]) -> Counter[frozenset[str]]:
    """How often each two players share a table."""
    matches = (match for each in rounds for match in each.matches)
    pairs = (pair for match in matches for pair in combinations(match.seats, 2))
    return Counter(frozenset((one.player, other.player)) for one, other in pairs)


def repeats(event: Event, rounds: Sequence[Round]) -> tuple[int, int]:
    """How many times two players meet again; then how many times one plays a scenario again."""
    scenario_of = {table.game: table.scenario for table in event.tables}
    seats = (found for each in rounds for found in each.seats())
    plays = Counter((seat.player, scenario_of.get(m.game, m.game)) for m, seat in seats)
    met = meetings(rounds)
    return met.total() - len(met), plays.total() - len(plays)
