"""How far an event has got, as its folder of results tells: what is played, and what is to come.

The folder lies beside the plan, out of reach of any build. No file in it is written twice.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kitgen.night.event.model import Event, Round
from kitgen.night.event.results_file import ResultsFile, read_results, results_text
from kitgen.night.event.seating import seat_rounds
from kitgen.night.event.table_sizes import seats_for
from kitgen.night.plan_file import for_a_plan
from kitgen.problems import KitError, Location, Problem, quote, raise_if_errors
from kitgen.words import Words

REPLACED = "replaced"
_ROUND_FILE = re.compile(r"round-([1-9][0-9]{0,2})\.(?:csv|xlsx|ods)", re.IGNORECASE)


@dataclass(frozen=True)
class EventState:
    event: Event
    folder: Path
    played: Sequence[Round]  # Up to the last that has any result.
    to_come: Sequence[Round]  # As far as they can be seated.
    files: Mapping[int, Sequence[ResultsFile]]  # By round, with the one that counts first.

    @property
    def rounds(self) -> list[Round]:
        return [*self.played, *self.to_come]

    @property
    def is_over(self) -> bool:
        finished = all(match.is_finished for each in self.played for match in each.matches)
        return finished and len(self.played) == len(self.event.rounds)

    def file_of(self, number: int) -> Path:
        if number in self.files and not self.is_new(number):
            return self.files[number][0].path
        return self.folder / f"round-{number}.csv"

    def is_new(self, number: int) -> bool:
        """Whether a round's seating is not yet in its file."""
        files = self.files.get(number)
        return not files or files[0].round.seating != self.rounds[number - 1].seating

    @property
    def outdated(self) -> list[ResultsFile]:
        """The files that must make way. None has any result."""
        last = len(self.rounds)
        numbers = (n for n in self.files if n > last or self.is_new(n))
        return [file for n in sorted(numbers) for file in self.files[n] if not file.has_results]

    def save(self, words: Words) -> None:
        """Writes a file for each round that is newly seated. Raises KitError."""
        new = [each for each in self.to_come if self.is_new(each.number)]
        try:
            for file in self.outdated:
                if file.path.read_bytes() != file.data:
                    message = "This was saved while kitgen was working. Run the command again."
                    raise KitError(Problem("not-written", message, Location(str(file.path))))
            for file in self.outdated:
                self._set_aside(file.path)
            for round_ in new:
                self.folder.mkdir(exist_ok=True)
                with self.file_of(round_.number).open("xb") as csv:  # Never over another file.
                    csv.write(results_text(round_, self.event, words).encode())
        except OSError as error:
            message = (
                f"This can't be written or moved ({error.strerror}). If it is open, close it. "
                "No result was changed."
            )
            at = Location(str(error.filename or self.folder))
            raise KitError(Problem("not-written", message, at)) from None

    def _set_aside(self, path: Path) -> None:
        (self.folder / REPLACED).mkdir(exist_ok=True)
        names = (self.folder / REPLACED / f"{path.stem}-old-{n}{path.suffix}" for n in count(1))
        path.rename(next(name for name in names if not name.exists()))


def read_state(
    plan: Path, event: Event, words: Words, problems: list[Problem], *, must_pair: bool = False
) -> EventState:
    """The event so far. Raises KitError for a wrong result; with `must_pair`, a missing one."""
    folder = plan.with_name(f"{plan.stem}-results")
    files = _read_folder(folder, event, words, problems)
    last = max((number for number, found in files.items() if found[0].has_results), default=0)
    if last > len(event.rounds):
        message = (
            f"This has results, but the plan stops at round {len(event.rounds)}. Add to its "
            f"'rounds'; or for a new event, copy the plan to a new name."
        )
        raise KitError(*problems, Problem("changed-plan", message, _at(files[last][0])))
    played = []
    for number in range(1, last + 1):
        if number in files:
            played.append(files[number][0].round)
            problems += files[number][0].problems
        else:
            message = f"This is missing, though round {last} has results. Put it back."
            at = Location(str(folder / f"round-{number}.csv"))
            problems.append(Problem("missing-file", message, at))
    to_pair = event.is_swiss and last < len(event.rounds)
    # Pairings that have been drawn stand, whatever is corrected later.
    waits = to_pair and last + 1 not in files
    unfinished = list(_unfinished(played, blocks=waits and must_pair))
    problems += unfinished
    raise_if_errors(problems)
    to_come = [] if waits and unfinished else _to_come(event, played, files, problems)
    return EventState(event, folder, played, to_come, files)


def _read_folder(
    folder: Path, event: Event, words: Words, problems: list[Problem]
) -> dict[int, list[ResultsFile]]:
    """A round may have been saved as a workbook, beside its CSV."""
    files: dict[int, list[ResultsFile]] = {}
    paths = sorted(folder.glob("*"), reverse=True)
    for path in (folder, *paths):
        found = _ROUND_FILE.fullmatch(path.name)
        if path.is_symlink() and (found or path in (folder, folder / REPLACED)):
            message = "This is a link. Results are kept beside the plan: put the real thing here."
            raise KitError(*problems, Problem("missing-file", message, Location(str(path))))
        try:
            if found:
                file = read_results(path, int(found[1]), event, words)
                files.setdefault(file.round.number, []).append(file)
            elif path != folder and re.match(r"(?i)round.?\d", path.name):
                message = (
                    "This file is not read. If it has the results, give it its round's own name, "
                    "such as round-1.csv, round-1.xlsx or round-1.ods."
                )
                problems.append(Problem("bad-value", message, Location(str(path)), "warning"))
        except KitError as error:
            problems += map(for_a_plan, error.problems)
    for number, same in files.items():
        same.sort(key=lambda file: not file.has_results)
        for other in same[1:]:
            if other.has_results and _facts(other.round) != _facts(same[0].round):
                message = (
                    f"This and {same[0].path.name} have different results for round {number}. "
                    "Move the older one out of the folder."
                )
                problems.append(Problem("duplicate", message, _at(other)))
    return files


def _facts(round_: Round) -> object:
    return [match._replace(at=Location("")) for match in round_.matches], round_.byes


def _unfinished(played: Sequence[Round], *, blocks: bool) -> Iterator[Problem]:
    for round_ in played:
        for match in (match for match in round_.matches if not match.is_finished):
            names = ", ".join(seat.player for seat in match.seats)
            message = f"Table {match.table} ({names}) has no result in round {round_.number}"
            message += (
                ", and Swiss pairings need them all. Type win beside the winner. If they are still "
                "playing, type draw, and correct it later: the pairings will stand."
                if blocks
                else ", so the standings lack it. Type win beside the winner, or draw."
            )
            yield Problem("missing-result", message, match.at, "error" if blocks else "warning")


def _to_come(
    event: Event,
    played: Sequence[Round],
    files: Mapping[int, Sequence[ResultsFile]],
    problems: list[Problem],
) -> list[Round]:
    """Each round stays as its file has it, up to the first that no longer fits the plan."""
    kept: list[Round] = []
    for number in event.rounds_to_seat(len(played)):
        faults = list(_misfits(files[number][0].round, event)) if number in files else []
        if event.is_swiss and played and number in files and number + 1 in files:
            faults.append("it was drawn before the plan asked for Swiss pairings")
        if faults:
            problems.append(_seated_afresh(files[number][0], faults))
        if faults or number not in files:
            earlier = {n: _once_each(f[0].round) for n, f in files.items() if n >= number}
            return [*kept, *seat_rounds(event, [*played, *kept], earlier)]
        kept.append(files[number][0].round)
    return kept


def _misfits(round_: Round, event: Event) -> Iterator[str]:
    """The ways in which a round that has not been played no longer fits the plan."""
    players, present = round_.players, event.present(round_.number)
    yield from (f"'{name}' has no seat" for name in present if name not in players)
    yield from (f"{quote(name)} is not playing" for name in players if name not in present)
    for match in round_.matches:
        table = event.table(match.table)
        sides = sorted(table.side_of(n) for n in range(len(match.seats))) if table else []
        if not (
            table
            and table.game == match.game
            and len(match.seats) in table.sizes
            and sides == sorted(seat.side for seat in match.seats)
        ):
            yield f"table {match.table} is not as the plan has it"
    yield from (f"'{name}' has two seats" for name in players if players.count(name) > 1)
    if len(players) - len(round_.byes) < seats_for(event.tables, len(players)):
        yield "there are seats for those with a bye"


def _once_each(round_: Round) -> Round:
    """No guide to the new seating, if a slip of the hand has given somebody two seats."""
    players = round_.players
    return round_ if len(set(players)) == len(players) else Round(round_.number, ())


def _seated_afresh(file: ResultsFile, faults: Sequence[str]) -> Problem:
    number, reasons = file.round.number, list(dict.fromkeys(faults))
    message = (
        f"The seating changes from round {number}, as {', '.join(reasons[:3])}"
        f"{' and so on' * bool(reasons[3:])}. This file has no results, so it makes way for a new "
        f"one. If round {number} has already begun, put it back from the folder '{REPLACED}', and "
        "give whoever came or left a first_round or last_round."
    )
    return Problem("changed-plan", message, _at(file), "warning")


def _at(file: ResultsFile) -> Location:
    return Location(str(file.path))
