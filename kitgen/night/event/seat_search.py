"""The search for a seating with few repeats, by simulated annealing.

Each repeat costs more than the one before, so what can't be avoided is spread evenly.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from math import exp
from random import Random

from kitgen.night.event.model import Event, EventTable, Match, Round, Seat

_SAME_OPPONENT, _SAME_SCENARIO, _MOVED, _SAME_SIDE, _SAME_TURN = 200, 20, 5, 3, 1
# In a Swiss round, for the square of a gap in points that is measured in wins.
_UNEVEN = 40
_SWISS_REMATCH = 100_000
_STEPS_A_SEAT, _FEWEST_STEPS, _MOST_STEPS = 250, 4_000, 150_000
_HOT, _COLD = 12.0, 0.3

Groups = list[list[int]]  # The players at each table, in seat order.
_EMPTY = -1


class SeatSearch:
    """Some rounds' seating, improved by one swap at a time. Who has a bye is already settled."""

    def __init__(
        self,
        event: Event,
        played: Sequence[Round],
        start: Sequence[Round],
        earlier: Mapping[int, Round],
        points: Mapping[str, int] | None = None,
    ) -> None:
        """Players stay where `earlier` has them, if they can. With `points`, like meets like."""
        self._event, self._start = event, start
        self._names = [player.name for player in event.roster]
        self._index = {name: index for index, name in enumerate(self._names)}
        self._rematch = _SWISS_REMATCH if points else _SAME_OPPONENT
        wins = [(points or {}).get(name, 0) for name in self._names]
        scale = _UNEVEN / (event.points.win - event.points.loss) ** 2
        # What it would now cost for two players to meet, and for one to take on a trait.
        self._meeting = [[round(scale * (one - other) ** 2) for other in wins] for one in wins]
        self._held: list[dict[int, int]] = [defaultdict(int) for _ in self._names]
        self._trait_ids: dict[Hashable, int] = {}
        self._traits = [
            [self._traits_of(table, table.side_of(seat)) for seat in range(table.sizes[-1])]
            for table in event.tables
        ]
        for round_ in played:
            self._remember(round_)
        self._usual = [self._places(earlier.get(round_.number)) for round_ in start]
        self._rounds: list[Groups] = [[[] for _ in event.tables] for _ in start]
        self._cost = 0
        for r, round_ in enumerate(start):
            for match in round_.matches:
                self._set(r, match.table - 1, [self._index[seat.player] for seat in match.seats])

    def best(self, random: Random, *, keep_opponents: bool = False) -> list[Round]:
        seats = sum(len(group) for groups in self._rounds for group in groups)
        steps = min(max(_STEPS_A_SEAT * seats, _FEWEST_STEPS), _MOST_STEPS) if seats else 0
        heat = _MOVED / 2 if any(self._usual) else _HOT
        cooling = (_COLD / heat) ** (1 / max(steps, 1))
        chance = random.random  # The only method that no version of Python will change.
        lowest, best = self._cost, [groups[:] for groups in self._rounds]
        for _ in range(steps):
            if not lowest:
                break
            heat *= cooling
            r = int(chance() * len(self._rounds))
            change = self._change(self._rounds[r], chance, keep_opponents)
            before, undo = self._cost, [(t, self._rounds[r][t]) for t, _ in change]
            for t, group in change:
                self._set(r, t, group)
            if self._cost > before and chance() >= exp((before - self._cost) / heat):
                for t, group in undo:
                    self._set(r, t, group)
            elif self._cost < lowest:
                lowest, best = self._cost, [groups[:] for groups in self._rounds]
        return [self._round(start, groups) for start, groups in zip(self._start, best, strict=True)]

    def _change(
        self, groups: Groups, chance: Callable[[], float], keep_opponents: bool
    ) -> list[tuple[int, list[int]]]:
        """Some tables' new players: two change sides, two change tables, or two tables change."""
        kind, tables = chance(), self._event.tables
        a, b = int(chance() * len(groups)), int(chance() * len(groups))
        if not groups[a]:
            return []
        one, other = groups[a][:], groups[b][:]
        i = int(chance() * len(one))
        if a == b or kind < 0.15:
            j = (i + 1 + int(chance() * (len(one) - 1))) % len(one)
            one[i], one[j] = one[j], one[i]
            return [(a, one)] if tables[a].sides else []
        if kind < 0.35 or keep_opponents or not other:
            fits = len(one) in tables[b].sizes and (not other or len(other) in tables[a].sizes)
            return [(a, other), (b, one)] if fits else []
        j = int(chance() * len(other))
        one[i], other[j] = other[j], one[i]
        return [(a, one), (b, other)]

    def _set(self, r: int, t: int, group: list[int]) -> None:
        """Seats a table afresh, and keeps the cost up to date."""
        old = self._rounds[r][t]
        seated = old + [_EMPTY] * (len(group) - len(old))
        changed = [i for i, player in enumerate(seated) if i >= len(group) or group[i] != player]
        for i in changed:
            player, seated[i] = seated[i], _EMPTY
            if player != _EMPTY:
                self._count(r, t, i, player, seated, -1)
        for i in changed:
            if i < len(group):
                self._count(r, t, i, group[i], seated, 1)
                seated[i] = group[i]
        self._rounds[r][t] = group

    def _count(self, r: int, t: int, seat: int, player: int, others: list[int], sign: int) -> None:
        """A player sits down, or with a `sign` of -1 gets up."""
        held, meeting, cost = self._held[player], self._meeting[player], 0
        for trait, weight in self._traits[t][seat]:
            held[trait] += sign * weight
            cost += held[trait] - (sign > 0) * weight
        step = sign * self._rematch
        for other in others:
            if other != _EMPTY:
                cost += meeting[other] + min(step, 0)
                meeting[other] = self._meeting[other][player] = meeting[other] + step
        if usual := self._usual[r].get(player):
            cost += _MOVED * (usual != (t, self._event.tables[t].side_of(seat)))
        self._cost += sign * cost

    def _traits_of(self, table: EventTable, side: str) -> list[tuple[int, int]]:
        """What a seat gives that a player should not get again, and how much that matters."""
        traits: list[tuple[Hashable, int]] = []
        if len({each.scenario for each in self._event.tables}) > 1:
            traits.append((table.scenario, _SAME_SCENARIO))
        if side in table.sides:
            traits += ((table.scenario, side), _SAME_SIDE), (table.sides.index(side), _SAME_TURN)
        ids = self._trait_ids
        return [(ids.setdefault(trait, len(ids)), weight) for trait, weight in traits]

    def _remember(self, played: Round) -> None:
        games = {table.game: table for table in self._event.tables}
        for match, seat in played.seats():
            player, own = self._index[seat.player], self._event.table(match.table)
            if table := own if own and own.game == match.game else games.get(match.game):
                for trait, weight in self._traits_of(table, seat.side):
                    self._held[player][trait] += weight
            for other in match.seats:
                self._meeting[player][self._index[other.player]] += self._rematch

    def _places(self, round_: Round | None) -> dict[int, tuple[int, str]]:
        return {
            self._index[seat.player]: (match.table - 1, seat.side)
            for match, seat in (round_.seats() if round_ else ())
            if seat.player in self._index
        }

    def _round(self, start: Round, groups: Groups) -> Round:
        matches = (
            match_at(table, [self._names[player] for player in group])
            for table, group in zip(self._event.tables, groups, strict=True)
            if group
        )
        return start._replace(matches=tuple(matches))


def match_at(table: EventTable, players: Sequence[str]) -> Match:
    seats = (Seat(player, table.side_of(seat)) for seat, player in enumerate(players))
    return Match(table.number, table.game, tuple(seats))
