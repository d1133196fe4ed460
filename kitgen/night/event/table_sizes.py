"""Which tables a round uses, and how many sit at each."""

from collections.abc import Callable, Sequence

from kitgen.night.event.model import EventTable


def table_sizes(
    tables: Sequence[EventTable], players: int, cost: Callable[[EventTable, int], float]
) -> tuple[int, ...]:
    """The cheapest of the ways to seat as many as can be seated. An unused table has 0."""
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for table in tables:
        so_far, best = best, {}
        for size in (0, *table.sizes):
            more = cost(table, size)
            for seated, (total, sizes) in so_far.items():
                now = seated + size
                if now <= players and (now not in best or total + more < best[now][0]):
                    best[now] = total + more, (*sizes, size)
    return best[max(best)][1]


def seats_for(tables: Sequence[EventTable], players: int) -> int:
    return sum(table_sizes(tables, players, lambda _table, _size: 0))
