"""The standings: each player's points, and the tie-breaks between them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from kitgen.night.event.model import Event, Result, Round, played_out
from kitgen.night.event.names import sort_key


class Standing(NamedTuple):
    player: str
    points: int
    opponents: Fraction  # The mean of their points.
    wins: int  # A bye is none.
    score: int | None  # None if scores break no ties.
    results: Mapping[int, Result]  # By round.
    place: int = 0  # Players whom nothing parts share one.

    @property
    def rank(self) -> tuple[int, Fraction, int, int]:
        return -self.points, -self.opponents, -self.wins, -(self.score or 0)


def standings(event: Event, played: Sequence[Round]) -> list[Standing]:
    """Each player's standing, best first. A table with no result yet counts for nothing."""
    results: dict[str, dict[int, Result]] = {player.name: {} for player in event.roster}
    opponents, scores = defaultdict[str, list[str]](list), defaultdict[str, int](int)
    for round_ in played:
        for name in round_.byes:
            results[name][round_.number] = "bye"
        for match, seat in round_.seats():
            if seat.result:
                results[seat.player][round_.number] = seat.result
                opponents[seat.player] += match.opponents(seat) if seat.result != "bye" else []
                scores[seat.player] += seat.score or 0
    points = {name: sum(map(event.points_for, own.values())) for name, own in results.items()}
    by_score = _scores_compare(played)
    rows = [
        Standing(
            player=name,
            points=points[name],
            opponents=Fraction(sum(points[o] for o in opponents[name]), len(opponents[name]) or 1),
            wins=list(own.values()).count("win"),
            score=scores[name] if by_score else None,
            results=own,
        )
        for name, own in results.items()
    ]
    rows.sort(key=lambda row: (row.rank, sort_key(row.player)))
    ranks = [row.rank for row in rows]
    return [row._replace(place=ranks.index(row.rank) + 1) for row in rows]


def _scores_compare(played: Sequence[Round]) -> bool:
    """Whether everyone played the same game, and every score was written down."""
    real = played_out(played)
    scored = all(seat.score is not None for match in real for seat in match.seats)
    return len({match.game for match in real}) == 1 and scored
