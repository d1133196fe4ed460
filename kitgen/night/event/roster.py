"""An event's players, from the plan's own list or from a spreadsheet of names."""

from collections.abc import Iterator, Sequence

from kitgen.night.event.model import Attendee
from kitgen.night.event.names import name_key, tidied
from kitgen.night.plan_file import Plan, Player, for_a_plan, number_or
from kitgen.problems import KitError, Location, Problem, bad_value, quote
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.values import FileName, Verbatim
from kitgen.scenario.spreadsheets.columns.header_synonyms import key_for, normalised
from kitgen.scenario.spreadsheets.header_row import ROWS_SEARCHED
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.open_file import open_sheet
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetRow

MOST_PLAYERS = 200
LONGEST_NAME = 60

_WHOLE_NAME = (
    "player players playername name names fullname yourname attendee attendees participant "
    "participants joueur joueurs spieler teilnehmer jugador jugadores"
)
_GIVEN_NAME = "firstname forename givenname prenom vorname"
_SURNAME = "lastname surname familyname nachname apellido apellidos"


def read_roster(
    plan: Plan, rounds: int, folders: Folders, problems: list[Problem]
) -> tuple[Attendee, ...]:
    """The plan's players. Raises KitError if their spreadsheet can't be read, or is too long."""
    if isinstance(plan.roster, FileName):
        players = list(_in_sheet(plan.roster, folders, problems))
    else:
        players = [
            each if isinstance(each, Player) else Player(name=each) for each in plan.roster or ()
        ]
    if len(players) > MOST_PLAYERS:
        message = f"An event can have {MOST_PLAYERS} players. Split it in two."
        raise KitError(*problems, Problem("too-big", message, players[MOST_PLAYERS].name.at))
    roster: dict[str, Attendee] = {}
    for player in players:
        name, at = tidied(player.name), player.name.at
        if not name or len(name) > LONGEST_NAME:
            message = f"A name has 1 to {LONGEST_NAME} characters. Write one that fits a card."
            problems.append(Problem("bad-value", message, at))
        elif earlier := roster.get(name_key(name)):
            message = (
                f"{quote(name)} is on the roster twice: see line {earlier.at.line}. If they are "
                "two people, add an initial to tell their results apart."
            )
            problems.append(Problem("duplicate", message, at))
        else:
            roster[name_key(name)] = Attendee(name, _rounds_of(player, rounds, problems), at)
    if not players:
        message = "The roster is empty. List the players, as in 'roster: [Ada, Ben, Cy, Di]'."
        problems.append(Problem("bad-value", message, plan.at))
    return tuple(roster.values())


def _rounds_of(player: Player, rounds: int, problems: list[Problem]) -> range:
    first = number_or(1, player.first_round, problems)
    last = number_or(rounds, player.last_round, problems)
    if not 1 <= first <= min(last, rounds):
        message = (
            f"{quote(player.name)} would play from round {first} to round {last}, but the "
            f"rounds are 1 to {rounds}. Change the number, or take them off the roster."
        )
        problems.append(Problem("bad-value", message, (player.first_round or player.last_round).at))
    return range(first, min(last, rounds) + 1)


def _in_sheet(file: FileName, folders: Folders, problems: list[Problem]) -> Iterator[Player]:
    try:
        sheet = open_sheet(folders.find_as_given(file, file.at), ListOptions())
    except KitError as error:
        if "," in file and "." not in file:
            message = "Put brackets round a list of names, as in 'roster: [Ada, Ben, Cy, Di]'."
            raise KitError(*problems, Problem("bad-value", message, file.at)) from None
        raise KitError(*problems, *map(for_a_plan, error.problems)) from None
    problems += map(for_a_plan, sheet.problems)
    header, name_columns = _header(sheet, problems)
    titles = [normalised(cell) for cell in header.cells]

    def cells(row: SheetRow, columns: Sequence[int]) -> Verbatim:
        text = " ".join(row.cells[n] for n in columns if n < len(row.cells)).strip()
        return Verbatim(text, Location(sheet.file, row.number, min(columns, default=0) + 1))

    first, last = ([n for n, t in enumerate(titles) if t == f"{w}round"] for w in ("first", "last"))
    for row in sheet.lines:
        if row.number <= header.number:
            continue
        if name := cells(row, name_columns):
            yield Player(name=name, first_round=cells(row, first), last_round=cells(row, last))
        else:
            message = "This row has no name, so nobody is seated for it. Add one, or delete it."
            problems.append(Problem("bad-value", message, name.at, "warning"))


def _header(sheet: RawSheet, problems: list[Problem]) -> tuple[SheetRow, list[int]]:
    """The header row, and the columns that make up a name. A bare list has no header."""
    for row in sheet.lines[:ROWS_SEARCHED]:
        if columns := _name_columns(row.cells):
            return row, columns
    used = {n for row in sheet.lines for n, cell in enumerate(row.cells) if cell}
    if len(used) != 1:
        message = "No column is headed Name or Player. Put that above the players' names."
        raise bad_value(message, Location(sheet.file, sheet.lines[0].number if used else 0))
    top, column = sheet.lines[0], min(used)
    message = (
        f"There is no header, so {quote(top.cells[column])} is taken for the first player. "
        "To be sure, head the column Name."
    )
    problems.append(Problem("bad-value", message, Location(sheet.file, top.number), "warning"))
    return SheetRow(0, []), [column]


def _name_columns(cells: Sequence[str]) -> list[int]:
    titles = [normalised(cell[:80]) for cell in cells]

    def headed(names: str) -> list[int]:
        return [titles.index(name) for name in names.split() if name in titles][:1]

    # A form's Title is Mr or Dr.
    foreign = [n for n, t in enumerate(titles) if t != "title" and key_for(t) == "title"][:1]
    whole, given, surname = headed(_WHOLE_NAME) or foreign, headed(_GIVEN_NAME), headed(_SURNAME)
    if given and not surname and whole and titles[whole[0]] in ("nom", "name"):
        return given + whole  # Beside Prénom or Vorname, these are surnames.
    if whole and surname and not given and titles[whole[0]] in ("nombre", "name"):
        return whole + surname
    return whole or given + surname
