"""What `night` and `round` say of an event. With no printer to hand, it can be read aloud."""

from pathlib import Path

from kitgen.cli.terminal import counted, echo, show_problems
from kitgen.night.event.build_round import RoundPrint
from kitgen.night.event.model import Round
from kitgen.night.event.pages import round_title, standings_title, tie_breaks
from kitgen.night.event.seating import repeats
from kitgen.night.event.standings import standings
from kitgen.night.event.state import REPLACED, EventState
from kitgen.words import Words


def report_seating(state: EventState, plan: Path) -> None:
    """The lines that follow a pack's report."""
    event, rounds = state.event, state.rounds
    opponents, scenarios = repeats(event, rounds)
    counts = [counted(opponents, "repeated opponent")]
    if len({table.scenario for table in event.tables}) > 1:
        counts.append(counted(scenarios, "repeated scenario"))
    counts.append(counted(sum(len(each.byes) for each in rounds), "bye"))
    players = counted(len(event.roster), "player")
    so_far = f"{len(rounds)} of " * (len(rounds) < len(event.rounds))
    seated = f"{players} for {so_far}{counted(len(event.rounds), 'round')}"
    echo(f"  Seated  {seated}: {', '.join(counts)}")
    for game, sides in dict.fromkeys((table.game, table.sides) for table in event.tables):
        echo(f"  Sides   {game}: {', '.join(sides) or 'none'}")
    echo("          for others, give the plan's entry a list, such as 'sides: [Red, Blue]'")
    used = {match.table for each in rounds for match in each.matches}
    if spare := [str(table.number) for table in event.tables if table.number not in used]:
        echo(f"  Spare   nobody is seated yet at table{'s' * bool(spare[1:])} {', '.join(spare)}")
    _report_next(state, plan)


def report_round(printed: RoundPrint, plan: Path) -> None:
    show_problems(printed.warnings)
    state = printed.state
    echo(printed.title, bold=True)
    if state.played:
        _show_standings(state)
    for round_ in state.to_come[:1]:
        echo(f"\n{round_title(state.event, round_.number, Words())}", bold=True)
        _show_seating(round_)
    echo()
    pages = f" ({counted(printed.pages, 'page')}, on one side)" if printed.pages else ""
    echo(f"  Print   {printed.file}{pages}")
    if printed.new_cards:
        echo(f"  Cards   it has new ones for {', '.join(printed.new_cards)}")
    _report_next(state, plan)


def _show_standings(state: EventState) -> None:
    table = standings(state.event, state.played)
    by_score = table[0].score is not None
    echo(f"\n{standings_title(state, Words())}", bold=True)
    echo(f"  Place Points Opponents Wins{' Score' * by_score}")
    for row in table:
        figures = f"{row.place:>5} {row.points:>6} {float(row.opponents):>9.2f} {row.wins:>4}"
        echo(f"  {figures}{f' {row.score:>5}' if by_score else ''}  {row.player}")
    echo(f"  {tie_breaks(table, Words())}")


def _show_seating(round_: Round) -> None:
    for match in round_.matches:
        seats = (f"{s.player} ({s.side})" if s.side else s.player for s in match.seats)
        echo(f"  Table {match.table:<2} {', '.join(seats)}")
    if round_.byes:
        echo(f"  Bye      {', '.join(round_.byes)}")


def _report_next(state: EventState, plan: Path) -> None:
    if old := [file.path.name for file in state.outdated]:
        moved = f"{', '.join(old)} to {state.folder / REPLACED}"
        echo(f"  Moved   the old {moved}; if one is open, close it without saving")
    for number in (each.number for each in state.to_come[:1]):
        file = state.file_of(number)
        if not state.is_new(number):
            echo(f"  Kept    the seating in {file.name}, which has no results saved yet")
            if state.event.is_swiss and state.played:
                echo("          to pair again from corrected results, delete that file")
        name = f'"{plan}"' if " " in str(plan) else plan
        echo(f"  Next    fill in {file}, save it, and run: kitgen round {name}")
