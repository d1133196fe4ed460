"""One table's results: what its blank cells must mean, and whether they agree."""

from collections import Counter

from kitgen import markup
from kitgen.night.event.model import EventTable, Match, Result, Seat
from kitgen.problems import Problem


def completed(match: Match, table: EventTable | None, problems: list[Problem]) -> Match:
    """The match with its blanks filled. It is enough to mark the winner, or one of two who drew."""
    if not any(seat.result for seat in match.seats):
        return match
    match = match._replace(seats=tuple(_with_result(seat, match) for seat in match.seats))
    if fault := _fault(match) or _against_ending(match, table):
        problems.append(Problem("bad-value", f"At table {match.table}, {fault}", match.at))
    elif len(match.seats) == 2 and not _has_sides(match) and _tally(match)["win"] == 2:
        message = (
            f"Both players at table {match.table} get a win. If only one of them won, or they "
            "drew, correct the results."
        )
        problems.append(Problem("bad-value", message, match.at, "warning"))
    return match


def _with_result(seat: Seat, match: Match) -> Seat:
    given = {other.result for other in match.seats}
    own_side = (other.result for other in match.seats if seat.side and other.side == seat.side)
    result: Result | None = seat.result or next((r for r in own_side if r and r != "bye"), None)
    if not result and "win" in given:
        result = "loss"
    if not result and "draw" in given and len({s.side or s.player for s in match.seats}) == 2:
        result = "draw"
    return seat._replace(result=result)


def _fault(match: Match) -> str:
    tally = _tally(match)
    if blank := [seat.player for seat in match.seats if not seat.result]:
        return f"'{blank[0]}' has no result, and it can't be told from the others'. Fill it in."
    if tally["win"] and tally["draw"]:
        return "there is both a win and a draw. Where somebody wins, the others lose."
    if tally["draw"] == 1 and len(match.seats) > 1:
        return "only one player has a draw. Mark all who drew, or give somebody the win."
    if len({seat.side for seat in match.seats if seat.side and seat.result == "win"}) > 1:
        return "more than one side has a win. Keep one, or make it a draw."
    return ""


def _against_ending(match: Match, table: EventTable | None) -> str:
    ending = next((e for e in table.endings if e.id == match.ending), None) if table else None
    winner = markup.plain(ending.winner) if ending else ""
    for seat in match.seats:
        if ending and winner and seat.side == winner and seat.result in ("draw", "loss"):
            return (
                f"the ending '{markup.plain(ending.title)}' is a win for {winner}, but "
                f"'{seat.player}' played that side and has a {seat.result}. Correct the result, "
                "the ending or the sides."
            )
    return ""


def _has_sides(match: Match) -> bool:
    return all(seat.side for seat in match.seats)


def _tally(match: Match) -> Counter[Result | None]:
    return Counter(seat.result for seat in match.seats)
