"""An event from its plan: who comes, and what each table can seat and score."""

from collections.abc import Iterator, Sequence

from kitgen import markup
from kitgen.night.event.model import Event, EventTable, ScoreTrack
from kitgen.night.event.roster import read_roster
from kitgen.night.event.table_sizes import seats_for
from kitgen.night.plan_file import Plan, Points
from kitgen.night.player_counts import is_set_for_players
from kitgen.night.tables import NightTable, game_title
from kitgen.problems import Problem
from kitgen.rules.edition import Edition
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised
from kitgen.words import Words


def event_of(
    plan: Plan,
    tables: Sequence[NightTable],
    folders: Folders,
    words: Words,
    problems: list[Problem],
) -> Event | None:
    """The plan's event; None if it has neither rounds nor a roster. Raises KitError."""
    if plan.roster is None and (plan.points or plan.pairing):
        message = "Points and pairings need players. Add them, as in 'roster: [Ada, Ben, Cy, Di]'."
        problems.append(Problem("bad-value", message, (plan.points or plan).at))
    if plan.roster is None and not plan.rounds:
        return None
    times = plan.start_times(problems)
    event = Event(
        roster=() if plan.roster is None else read_roster(plan, len(times), folders, problems),
        tables=tuple(_table(table, words, problems) for table in tables),
        times=times,
        points=plan.points or Points(),
        is_swiss=plan.pairing == "swiss",
        seed=plan.seed or plan.title,
    )
    if not event.points.win > event.points.loss <= event.points.draw <= event.points.win:
        message = "A win must be worth more than a loss, and a draw between them, as in 3, 1 and 0."
        problems.append(Problem("bad-value", message, event.points.at))
    if event.roster and tables:
        problems += _too_few_seats(event, tables[-1])
    return event


def _table(table: NightTable, words: Words, problems: list[Problem]) -> EventTable:
    edition, written = table.edition, table.entry.sides
    scenario, sizes = edition.scenario, _sizes(table)
    sides = tuple(map(markup.plain, _usual_sides(edition) if written is None else written))
    if written and len(written) > table.players:
        message = (
            f"There are {len(written)} sides here, but the table seats {table.players}. "
            "List one for each seat at most, or change 'players'."
        )
        problems.append(Problem("bad-value", message, written[0].at))
    if (
        written is None
        and len(sides) > table.players
        and not (scenario.players or table.entry.players)
    ):
        message = (
            f"'{table.entry.scenario}' has {len(sides)} sides, but this table seats "
            f"{table.players}. To fill them all, add 'players: {len(sides)}'."
        )
        problems.append(Problem("too-few-seats", message, table.entry.at, "warning"))
    if written:  # Each side that the plan asks for must have a player.
        sizes = tuple(n for n in sizes if set(sides[:n]) == set(sides)) or sizes
    return EventTable(
        number=table.number,
        scenario=markup.plain(scenario.title),
        game=markup.plain(game_title(edition, words)),
        sizes=sizes,
        sides=sides,
        endings=tuple(scenario.endings.values()),
        scores=tuple(_scores(edition, sides[: table.players])),
    )


def _sizes(table: NightTable) -> tuple[int, ...]:
    """Any number that the game allows, unless the plan or a param fixes it. Nobody plays alone."""
    allowed = table.edition.scenario.players
    if table.entry.players or is_set_for_players(table.edition):
        return (table.players,)
    return (*(n for n in range(2, table.players) if n in allowed), table.players)


def _usual_sides(edition: Edition) -> list[str]:
    """The scenario's own, or else the two winners of a game for two."""
    scenario = edition.scenario
    if scenario.sides:
        return [side.title for side in scenario.sides.values()]
    winners = dict.fromkeys(str(each.winner) for each in scenario.endings.values() if each.winner)
    most = {high for _, high in scenario.players.ranges}
    return list(winners) if len(winners) == 2 and 2 in most and most <= {1, 2} else []


def _scores(edition: Edition, sides: Sequence[str]) -> Iterator[ScoreTrack]:
    """A side's score is its first `per_side` track, or the track that is named for it."""
    scenario, free = edition.scenario, {normalised(side): side for side in sides}
    for name, track in scenario.tracks.items():
        if track.print:
            title = markup.plain(track.title)
            owners = [s.title for s in scenario.sides.values() if name.startswith(f"{s.id}.")]
            keys = [key for key in map(normalised, (*owners, name, title)) if key in free]
            yield ScoreTrack(str(name), title, free.pop(keys[0]) if keys else "")


def _too_few_seats(event: Event, last: NightTable) -> Iterator[Problem]:
    """Byes that another table would spare, or a round that nobody can play."""
    smallest = min(table.sizes[0] for table in event.tables)
    for number in event.rounds:
        players = len(event.present(number))
        seated = seats_for(event.tables, players)
        if not seated:
            message = (
                f"Round {number} has {players} on the roster, but the smallest table is for "
                f"{smallest}. Add players or a smaller game, or have fewer rounds."
            )
            yield Problem("bad-value", message, last.at)
            return
        if players - seated >= max(smallest, 2):
            message = (
                f"The tables seat {seated} of the {players} players in round {number}, so "
                f"{players - seated} have a bye. To seat more, add a table or raise 'copies'."
            )
            yield Problem("too-few-seats", message, last.at, "warning")
            return
