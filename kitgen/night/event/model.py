"""What an event is made of: its players and tables, and who sat where in each round."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kitgen.night.plan_file import Points
from kitgen.problems import NOWHERE, Location
from kitgen.scenario.model.rule_sections import Ending

Result = Literal["win", "draw", "loss", "bye"]


class Attendee(NamedTuple):
    """A player on the roster, and the rounds that they are there for."""

    name: str
    rounds: range
    at: Location = NOWHERE


class ScoreTrack(NamedTuple):
    """A printed track, whose last value is written down."""

    id: str
    title: str
    side: str = ""  # Whose score it is, if any side's.


class EventTable(NamedTuple):
    """A table, as the seating and the results see it. Its texts have no markup."""

    number: int
    scenario: str
    game: str  # The scenario's title, with its setting.
    sizes: tuple[int, ...]  # How many it can seat.
    sides: tuple[str, ...] = ()
    endings: tuple[Ending, ...] = ()
    scores: tuple[ScoreTrack, ...] = ()

    def side_of(self, seat: int) -> str:
        """Sides are dealt round the table, from seat 0."""
        return self.sides[seat % len(self.sides)] if self.sides else ""


class Seat(NamedTuple):
    player: str
    side: str = ""
    result: Result | None = None
    score: int | None = None


class Match(NamedTuple):
    """One table's game in one round."""

    table: int
    game: str
    seats: tuple[Seat, ...]
    ending: str = ""  # Its id.
    scores: Mapping[str, int] = {}  # Those that are no side's, by track.
    at: Location = NOWHERE

    @property
    def is_finished(self) -> bool:
        return all(seat.result for seat in self.seats)

    def opponents(self, seat: Seat) -> list[str]:
        others = (other for other in self.seats if other.player != seat.player)
        return [other.player for other in others if not seat.side or other.side != seat.side]


class Round(NamedTuple):
    number: int
    matches: tuple[Match, ...]
    byes: tuple[str, ...] = ()

    def seats(self) -> Iterator[tuple[Match, Seat]]:
        return ((match, seat) for match in self.matches for seat in match.seats)

    def seat_of(self, player: str) -> tuple[Match, Seat] | None:
        return next((found for found in self.seats() if found[1].player == player), None)

    @property
    def players(self) -> list[str]:
        return [*(seat.player for _, seat in self.seats()), *self.byes]

    @property
    def seating(self) -> set[tuple[str, int, str, str]]:
        """Who plays what and where, in no order."""
        seated = {(seat.player, m.table, m.game, seat.side) for m, seat in self.seats()}
        return seated | {(player, 0, "", "") for player in self.byes}


def played_out(rounds: Iterable[Round]) -> list[Match]:
    """The finished matches, but for those that were given up, with a bye at the table."""
    finished = (match for each in rounds for match in each.matches if match.is_finished)
    return [match for match in finished if all(seat.result != "bye" for seat in match.seats)]


@dataclass(frozen=True, kw_only=True)
class Event:
    """What the plan says of an event."""

    roster: tuple[Attendee, ...]
    tables: tuple[EventTable, ...]
    times: tuple[str, ...]  # Each round's start, which may be blank.
    points: Points
    is_swiss: bool = False
    seed: str = ""

    @property
    def rounds(self) -> range:
        return range(1, len(self.times) + 1)

    def rounds_to_seat(self, played: int) -> range:
        """The rounds after those played: all of them, or in a Swiss event just the next."""
        return self.rounds[played:][: 1 if self.is_swiss else None]

    def present(self, number: int) -> list[str]:
        return [player.name for player in self.roster if number in player.rounds]

    def table(self, number: int) -> EventTable | None:
        return self.tables[number - 1] if 0 < number <= len(self.tables) else None

    def points_for(self, result: Result) -> int:
        points = self.points
        bye = points.win if points.bye is None else points.bye
        return {"win": points.win, "draw": points.draw, "loss": points.loss, "bye": bye}[result]
