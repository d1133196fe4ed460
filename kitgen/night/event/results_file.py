"""One round's results file: the CSV that kitgen writes, and what the organiser makes of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple, get_args

from kitgen import markup
from kitgen.night.event.model import Event, EventTable, Match, Result, Round, Seat
from kitgen.night.event.names import Spellings, tidied
from kitgen.night.event.table_results import completed
from kitgen.night.plan_file import for_a_plan
from kitgen.problems import KitError, Location, Problem, bad_value, quote, raise_if_errors
from kitgen.scenario.model.values import Verbatim
from kitgen.scenario.number_parsing import whole_number
from kitgen.scenario.spreadsheets.columns.header_synonyms import normalised
from kitgen.scenario.spreadsheets.header_row import ROWS_SEARCHED
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.open_file import open_sheet
from kitgen.scenario.text_files.decoding import read_bytes
from kitgen.scenario.text_files.legacy_encodings import NAMES
from kitgen.words import Words
from kitgen.writers.safe_csv import Cell, csv_text

_COLUMNS = {
    "table": "night.table_heading",
    "scenario": "night.scenario",
    "side": "event.side",
    "player": "event.player",
    "result": "event.result",
    "score": "event.score",
    "ending": "event.ending",
}
_NEEDED = "table", "player", "result"
_ALSO: dict[str, Result] = {
    **dict.fromkeys(("won", "wins", "winner"), "win"),
    **dict.fromkeys(("drew", "drawn", "tie", "tied"), "draw"),
    **dict.fromkeys(("lost", "lose", "loses", "loser"), "loss"),
}

Row = Mapping[str, Verbatim]  # By column, or for a score that is no side's by `.title`.


def results_text(round_: Round, event: Event, words: Words) -> str:
    """A row for each player, with its results blank."""
    used = [table for match in round_.matches if (table := event.table(match.table))]
    more = _shared_scores(used)
    rows: list[Sequence[Cell]] = [
        (match.table, match.game, seat.side, seat.player, "", "", "", *[""] * len(more))
        for match, seat in round_.seats()
    ]
    rows += (("", "", "", n, words("event.bye"), "", "", *[""] * len(more)) for n in round_.byes)
    return csv_text([*map(words, _COLUMNS.values()), *more], rows)


def _shared_scores(tables: Iterable[EventTable]) -> list[str]:
    return list(dict.fromkeys(s.title for table in tables for s in table.scores if not s.side))


class ResultsFile(NamedTuple):
    """A round as its file has it."""

    path: Path
    data: bytes
    round: Round
    has_results: bool
    problems: tuple[Problem, ...]  # With no results, they only show that the file is out of date.


def read_results(path: Path, number: int, event: Event, words: Words) -> ResultsFile:
    """One round's file. Raises KitError if it can't be read as a table of results."""
    data = read_bytes(path)
    sheet = open_sheet(path, ListOptions(encoding=_encoding(data, event)))
    raise_if_errors(sheet.problems)
    known = {normalised(w(key)): name for name, key in _COLUMNS.items() for w in (Words(), words)}
    shared = {normalised(title): f".{title}" for title in _shared_scores(event.tables)}
    for header in sheet.lines[:ROWS_SEARCHED]:
        columns: dict[str, list[int]] = defaultdict(list)
        for position, cell in enumerate(header.cells):
            title = normalised(cell)
            # A track may be called Score too. Its column is then the second of that name.
            name = known.get(title) if known.get(title) not in columns else None
            columns[name or shared.get(title) or known.get(title, "")].append(position)
        if all(name in columns for name in _NEEDED):
            break
    else:
        needed = words.listed(words(_COLUMNS[name]) for name in _NEEDED)
        message = f"The header row is missing or changed. It needs the columns {needed}."
        raise bad_value(message, Location(str(path), 1))
    if twice := [found[1] for name, found in columns.items() if name and found[1:]]:
        message = f"Two columns are headed {quote(header.cells[twice[0]])}. Rename one."
        raise KitError(Problem("duplicate", message, Location(str(path), header.number)))
    rows = [
        {
            name: Verbatim(tidied("".join(line.cells[n : n + 1])), Location(str(path), row, n + 1))
            for name in (*_COLUMNS, *shared.values())
            for n in columns.get(name, [len(line.cells)])
        }
        for line in sheet.lines
        if (row := line.number) > header.number
    ]
    reader = _RoundReader(event, words)
    round_ = reader.round(number, [row for row in rows if any(row.values())], Location(str(path)))
    # A guess at the encoding is borne out if every name is known.
    guesses = [for_a_plan(each) for each in sheet.problems if reader.has_strangers]
    typed = any(
        row[name] for row in rows for name in row if name in ("score", "ending") or name[0] == "."
    ) or any(row["result"] and (row["table"] or not reader.is_bye(row)) for row in rows)
    return ResultsFile(path, data, round_, typed, (*guesses, *reader.problems))


def _encoding(data: bytes, event: Event) -> str:
    """For a file that is not Unicode: the encoding in which it has most of the roster's names."""
    if data[:2] in (b"PK", b"\xff\xfe", b"\xfe\xff") or "\ufffd" not in data.decode(
        errors="replace"
    ):
        return ""
    names = [each.name.casefold() for each in event.roster]
    names += (table.game.casefold() for table in event.tables)
    texts = {codec: data.decode(codec, "replace").casefold() for codec in NAMES}
    found = {
        codec: sum(name in text for name in names if not name.isascii())
        for codec, text in texts.items()
        if "\ufffd" not in text
    }
    return max(found, key=found.__getitem__) if any(found.values()) else ""


def _result_words(words: Words) -> dict[str, Result]:
    """In English and in the plan's language. A letter that they read differently means nothing."""
    meanings: dict[str, set[Result]] = defaultdict(set)
    for each, form, result in product((Words(), words), ("_letter", ""), get_args(Result)):
        meanings[normalised(each(f"event.{result}{form}"))].add(result)
    return _ALSO | {word: own.pop() for word, own in meanings.items() if word and len(own) == 1}


class _RoundReader:
    """The reader of rows. It notes each fault and carries on, so one run finds them all."""

    def __init__(self, event: Event, words: Words) -> None:
        self._event = event
        self._players = Spellings(player.name for player in event.roster)
        self._lines: dict[str, int] = {}
        self._results = _result_words(words)
        self._choices = words.listed((words(f"event.{r}") for r in get_args(Result)), "common.or")
        self.problems: list[Problem] = []
        self.has_strangers = False

    def is_bye(self, row: Row) -> bool:
        return self._results.get(normalised(row["result"])) == "bye"

    def round(self, number: int, rows: Sequence[Row], at: Location) -> Round:
        tables: dict[int, list[tuple[str, Row]]] = defaultdict(list)
        byes = []
        for row in rows:
            name = self._player(row["player"], number)
            if row["table"]:
                if (table := self._number(row["table"])) is not None:
                    tables[table].append((name, row))
            elif self.is_bye(row):
                byes.append(name)
            else:
                self._fault(
                    "This row has no table. Give its number, or the result bye.", row["table"]
                )
        for name in self._event.present(number):
            if name not in self._lines and not self.has_strangers:
                message = (
                    f"'{name}' has no row in round {number}, and so no points for it. Add one; or "
                    "if they weren't there, give them a first_round or last_round on the roster."
                )
                self.problems.append(Problem("changed-plan", message, at, "warning"))
        matches = (self._match(table, tables[table]) for table in sorted(tables))
        return Round(number, tuple(matches), tuple(byes))

    def _player(self, typed: Verbatim, number: int) -> str:
        name = self._players.find(typed)
        if name is None:
            self.has_strangers = True
            cure = self._players.hint(typed) + (
                "Its letters were lost in saving. Type it again, and save as CSV UTF-8."
                if "?" in typed
                else "Spell it as the roster does. Someone who has left stays on the roster, with "
                f"'last_round: {number}' if this was their last."
            )
            what = f"{quote(typed)} is not on the roster" if typed else "This row has no player"
            self.problems.append(Problem("unknown-name", f"{what}. {cure}", typed.at))
            return typed
        if name in self._lines:
            message = (
                f"'{name}' is in this round twice: see line {self._lines[name]}. "
                "Correct the name, or delete one row."
            )
            self.problems.append(Problem("duplicate", message, typed.at))
        elif name not in self._event.present(number):
            message = (
                f"The roster says that '{name}' misses round {number}, but this row counts. "
                "Delete it, or change their first_round or last_round."
            )
            self.problems.append(Problem("changed-plan", message, typed.at, "warning"))
        self._lines.setdefault(name, typed.at.line)
        return name

    def _match(self, number: int, named: Sequence[tuple[str, Row]]) -> Match:
        rows = [row for _, row in named]
        game, table = self._game(number, rows)
        seats = [
            Seat(name, self._side(row, table), self._result(row), self._number(row["score"]))
            for name, row in named
        ]
        shared = {
            score.id: value
            for score in (table.scores if table else ())
            if not score.side
            and (value := self._number(self._agreed(rows, f".{score.title}"))) is not None
        }
        ending = self._ending(rows, table)
        match = Match(number, game, tuple(seats), ending, shared, rows[0]["result"].at)
        if any(row["result"] and not seat.result for row, seat in zip(rows, seats, strict=True)):
            return match._replace(seats=tuple(seat._replace(result="loss") for seat in seats))
        return completed(match, table, self.problems)

    def _game(self, number: int, rows: Sequence[Row]) -> tuple[str, EventTable | None]:
        """What was played, and a table of the plan that plays it. One changed row is enough."""
        planned, tables = self._event.table(number), self._event.tables
        other = [
            row["scenario"]
            for row in rows
            if row["scenario"] and not (planned and Spellings([planned.game]).find(row["scenario"]))
        ]
        if not planned:
            message = f"The plan has no table {number}, but these rows count. Check the number."
            self.problems.append(Problem("changed-plan", message, rows[0]["table"].at, "warning"))
        if not other:
            return (planned.game if planned else ""), planned
        typed = other[0]
        game = _starting_with(typed, {table.game: table.game for table in tables})
        if planned and game == planned.game:
            return game, planned
        if planned:
            odds = f"as a game of '{game}'" if game else "but not towards any scenario's odds"
            message = (
                f"Table {number} played {quote(typed)}, where the plan has '{planned.game}'. "
                f"Its result counts, {odds}. If that is a slip, correct this cell."
            )
            self.problems.append(Problem("changed-plan", message, typed.at, "warning"))
        return game or typed, next((table for table in tables if table.game == game), None)

    def _side(self, row: Row, table: EventTable | None) -> str:
        typed = row["side"]
        if not typed or not table:
            return str(typed)
        if side := _starting_with(typed, {side: side for side in table.sides}):
            return side
        sides = ", ".join(dict.fromkeys(table.sides))
        cure = f"Choose from: {sides}." if sides else "It has none, so empty the cell."
        message = f"{quote(typed)} is not a side in '{table.game}', and is passed over. {cure}"
        self.problems.append(Problem("changed-plan", message, typed.at, "warning"))
        return ""

    def _result(self, row: Row) -> Result | None:
        result = self._results.get(normalised(typed := row["result"]))
        if typed and not result:
            self._fault(f"{quote(typed)} is not a result. Write {self._choices}.", typed)
        return result

    def _ending(self, rows: Sequence[Row], table: EventTable | None) -> str:
        if not table:
            return ""
        titles = [markup.plain(each.title) for each in table.endings]
        ids = [str(each.id) for each in table.endings]
        numbered = {str(n): id_ for n, id_ in enumerate(ids, 1)}
        names = dict(zip(ids + titles, ids + ids, strict=True))
        found: dict[str, Verbatim] = {}
        for typed in filter(None, (row["ending"] for row in rows)):
            if ending := numbered.get(typed) or _starting_with(typed, names):
                found.setdefault(ending, typed)
                continue
            listed = ", ".join(f"{n} for {title}" for n, title in enumerate(titles, 1))
            cure = f"Write {listed}; or leave" if listed else "It has none, so leave"
            self._fault(f"{quote(typed)} is no ending of '{table.game}'. {cure} it blank.", typed)
        for typed in list(found.values())[1:2]:
            self._fault("This table has two different endings. Keep one.", typed)
        return next(iter(found), "")

    def _agreed(self, rows: Sequence[Row], column: str) -> Verbatim:
        """What is written once for a table, on any of its rows."""
        cells = list(dict.fromkeys(row[column] for row in rows if row[column]))
        for typed in cells[1:2]:
            self._fault(f"This table has two values for {column[1:]}. Keep one.", typed)
        return cells[0] if cells else Verbatim()

    def _number(self, typed: Verbatim) -> int | None:
        """A spreadsheet may show 3 as 3.00, or as 3,00."""
        digits = typed[:-3] if typed[-3:] in (".00", ",00") else typed.removesuffix(".0")
        try:
            return whole_number(digits, typed.at) if typed else None
        except KitError as error:
            self.problems += error.problems
            return None

    def _fault(self, message: str, cell: Verbatim) -> None:
        self.problems.append(Problem("bad-value", message, cell.at))


def _starting_with(typed: str, meanings: Mapping[str, str]) -> str:
    """What a name means. Its first letters will do, if they can mean nothing else."""
    if name := Spellings(meanings).find(typed):
        return meanings[name]
    start = normalised(typed)
    found = {meant for name, meant in meanings.items() if normalised(name).startswith(start)}
    return found.pop() if len(found) == 1 and len(start) > 2 else ""
