"""An event's pages: the wall chart, the players' cards, a round's seating and the standings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import get_args

from kitgen.documents.build_document import make_document
from kitgen.documents.copyfitting import line_count
from kitgen.documents.document import Document, Section
from kitgen.night.event import chart_fitting
from kitgen.night.event.against_odds import GameReport
from kitgen.night.event.chart_fitting import Cell, ChartColumn, fit_chart
from kitgen.night.event.model import Event, Match, Result, Round, Seat
from kitgen.night.event.names import sort_key
from kitgen.night.event.standings import Standing, standings
from kitgen.night.event.state import EventState
from kitgen.night.handouts import Handout
from kitgen.night.own_look import OwnPages, word_runs
from kitgen.night.plan_file import for_a_plan
from kitgen.rules.wording import word_number
from kitgen.scenario.model.values import Text
from kitgen.units import POINT
from kitgen.words import Words

_NARROWEST_ROUND = 36  # Millimetres, on the wall chart.
_MOST_RESULT_COLUMNS = 8
_NOTE_POINTS = 8.5


def running_steps(state: EventState, words: Words) -> list[str]:
    """For the organiser's sheet."""
    files = words("event.step_type", folder=state.folder.name)
    next_ = words("event.step_swiss" if state.event.is_swiss else "event.step_next")
    return [words("event.step_pin"), files, next_, words("event.step_late")]


class EventPages:
    """The maker of an event's pages, as it now stands."""

    def __init__(self, state: EventState, own: OwnPages) -> None:
        self._state, self._event, self._own, self._words = state, state.event, own, own.words
        self._names = sorted((player.name for player in state.event.roster), key=sort_key)

    def for_pack(self) -> dict[str, Handout]:
        """The wall chart and the players' cards, by the names of their HTML files."""
        sections = {"wall-chart": self.wall_chart(), "player-cards": [self.cards(self._names)]}
        return {
            name: Handout(parts[0].title, (self.document(parts),), one_sided=True)
            for name, parts in sections.items()
        }

    def document(self, sections: Sequence[Section]) -> Document:
        """The sections as one. A letter that no font has is reported where the roster has it."""
        title = self._own.title
        source = (title, *(Text(player.name, player.at) for player in self._event.roster))
        document = make_document(title, sections, self._own.renderer, source)
        return replace(document, problems=tuple(map(for_a_plan, document.problems)))

    def wall_chart(self) -> list[Section]:
        """A row for each player, and a column for each round; on more charts if need be."""
        words, rounds = self._words, self._event.rounds
        most = max(int(self._own.fitter.width // _NARROWEST_ROUND) - 1, 1)
        across = ceil(len(rounds) / ceil(len(rounds) / most))
        sections = []
        for first in range(0, len(rounds), across):
            numbers = rounds[first : first + across]
            columns = [ChartColumn(words("event.player"), 0.85)]
            columns += (
                ChartColumn(round_title(self._event, number, words), 1) for number in numbers
            )
            rows = [
                [Cell(name, bold=True), *(self._place(name, number) for number in numbers)]
                for name in self._names
            ]
            notes = [self._tables_key(), f"{words('event.chart_note')} {self._points()}"]
            sections.append(self._chart(words("event.wall_chart"), columns, rows, notes))
        return [sections[0], *(replace(section, title="") for section in sections[1:])]

    def cards(self, names: Sequence[str]) -> Section:
        event = self._event
        cards = [
            {
                "name": name,
                "rounds": [
                    (number, event.times[number - 1], self._place(name, number, on_card=True))
                    for number in event.rounds
                ],
            }
            for name in sorted(names, key=sort_key)
        ]
        return self._section(self._words("event.cards"), "night_cards.html", cards=cards)

    def seating(self, round_: Round) -> Section:
        """A row for each table."""
        words = self._words
        sizes = {len(match.seats) for match in round_.matches}
        across = 2 if sizes & {1, 2} or sizes == {4} else 3
        columns = [
            ChartColumn(words("night.table_heading"), 1),
            ChartColumn(words("night.players"), 1),
        ]
        columns += [ChartColumn("", 1)] * (across - 1)
        rows = []
        for match in round_.matches:
            seats = [Cell(s.player, (s.side,) * bool(s.side), bold=True) for s in match.seats]
            seats += [Cell()] * (-len(seats) % across)
            heads = [Cell(notes=(match.game,), badge=str(match.table))]
            for first in range(0, len(seats), across):
                rows.append([heads.pop() if heads else Cell(), *seats[first : first + across]])
        byes = [Cell(name, bold=True) for name in sorted(round_.byes, key=sort_key)]
        byes += [Cell()] * (-len(byes) % across)
        for first in range(0, len(byes), across):
            rows.append([Cell("" if first else words("event.bye")), *byes[first : first + across]])
        label = round_title(self._event, round_.number, words)
        return self._chart(label, columns, rows, (), grouped=True)

    def standings(self) -> Section:
        words, played = self._words, self._state.played
        table = standings(self._event, played)
        numbers = [each.number for each in played if len(played) <= _MOST_RESULT_COLUMNS]
        by_score = table[0].score is not None
        columns = [
            ChartColumn(words("event.place"), 1.4, True),
            ChartColumn(words("event.player"), 6.5),
        ]
        columns += [ChartColumn(words("event.points"), 1.6, True)]
        columns += (ChartColumn(words("event.round_short", number=n), 0.95, True) for n in numbers)
        breaks = ["opponents", "wins", *["score"] * by_score]
        columns += (
            ChartColumn(words(f"event.{key}"), 2.3 if key == breaks[0] else 1.6, True)
            for key in breaks
        )
        rows = [self._standing(row, numbers) for row in table]
        notes = [self._points(), tie_breaks(table, words)]
        if waiting := [m for each in played for m in each.matches if not m.is_finished]:
            notes.insert(0, words("event.waiting", count=len(waiting)))
        label = standings_title(self._state, words)
        return self._chart(label, columns, rows, notes)

    def against_odds(self, reports: Sequence[GameReport], *, shared_deals: bool) -> Section:
        label = self._words("event.against_odds")
        return self._section(label, "night_odds.html", reports=reports, shared_deals=shared_deals)

    def _section(self, label: str, template: str, **values: object) -> Section:
        return self._own.section(label, template, None, ems=chart_fitting, **values)

    def _standing(self, row: Standing, numbers: Sequence[int]) -> list[Cell]:
        words = self._words
        letters = (row.results.get(number) for number in numbers)
        return [
            Cell(str(row.place), bold=True),
            Cell(row.player, bold=True),
            Cell(word_number(row.points, words), bold=True),
            *(Cell(words(f"event.{each}_letter") if each else "–") for each in letters),
            Cell(f"{float(row.opponents):.2f}".replace(".", words("steps.decimal_point"))),
            Cell(str(row.wins)),
            *([] if row.score is None else [Cell(word_number(row.score, words))]),
        ]

    def _chart(
        self,
        label: str,
        columns: Sequence[ChartColumn],
        rows: Sequence[Sequence[Cell]],
        notes: Sequence[str],
        *,
        grouped: bool = False,
    ) -> Section:
        """In a `grouped` chart, a row whose first cell is empty goes on from the one above."""
        fitter, em = self._own.fitter, _NOTE_POINTS * POINT
        lines = sum(line_count(note, fitter.theme.body, fitter.width / em) for note in notes)
        height = fitter.height_under(self._own.title) - lines * em * 1.3 - 6
        chart = fit_chart(columns, rows, fitter, height)
        values = {"chart": chart, "notes": notes, "note_size": _NOTE_POINTS, "grouped": grouped}
        return self._section(label, "night_chart.html", **values)

    def _place(self, name: str, number: int, *, on_card: bool = False) -> Cell:
        """Where a player is in a round. It is left to be written in if that isn't yet known."""
        words, rounds = self._words, self._state.rounds
        if number > len(rounds):
            return Cell(badge=" ", tally="") if name in self._event.present(number) else Cell("–")
        round_ = rounds[number - 1]
        if name in round_.byes:
            return Cell(words("event.bye"), tally=str(self._event.points_for("bye")))
        if not (found := round_.seat_of(name)):
            return Cell("–")
        match, seat = found
        tally = str(self._event.points_for(seat.result)) if seat.result else ""
        against = self._against(match, seat, 4 if on_card else 1)
        if on_card:
            game = words("event.game_and_side", game=match.game, side=seat.side)
            notes = (game if seat.side else match.game,)
            return Cell(against, notes, str(match.table), tally)
        return Cell("", tuple(filter(None, (seat.side, against))), str(match.table), tally)

    def _against(self, match: Match, seat: Seat, most: int) -> str:
        opponents = match.opponents(seat)
        if not opponents or len(opponents) > most:
            return self._words("event.table_of", count=len(match.seats))
        return self._words("event.against", names=self._words("common.comma").join(opponents))

    def _tables_key(self) -> str:
        numbers = defaultdict[str, list[int]](list)
        for table in self._event.tables:
            numbers[table.game].append(table.number)
        words = self._words
        return " ".join(
            words("event.key", tables=word_runs(own, words), game=game, count=len(own))
            for game, own in numbers.items()
        )

    def _points(self) -> str:
        worth = {result: self._event.points_for(result) for result in get_args(Result)}
        return self._words("event.worth", **worth)


def round_title(event: Event, number: int, words: Words) -> str:
    time = event.times[number - 1]
    return words("event.round_at" if time else "event.round", number=number, time=time)


def standings_title(state: EventState, words: Words) -> str:
    return words("event.final" if state.is_over else "event.after", number=len(state.played))


def tie_breaks(table: Sequence[Standing], words: Words) -> str:
    return words("event.ties" if table[0].score is None else "event.ties_with_score")
