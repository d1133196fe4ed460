"""What the players' cards said when they were last printed, so that only outdated ones are again.

It is noted in each output folder's file list.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kitgen.kit.output_folder import FileList, read_file_list
from kitgen.night.event.model import Round
from kitgen.night.event.state import EventState
from kitgen.scenario.allowed_folders import OUTPUT_FILE_LIST

_CARD = "/card/"  # No file of ours can be called this.


def card_notes(state: EventState) -> FileList:
    """For each player, a checksum of each round that is on their card."""
    return {
        f"{_CARD}{player.name}": [_checksum(each, player.name) for each in state.rounds]
        for player in state.event.roster
    }


def last_printed(pack: Path, next_round: int) -> FileList:
    """The newest notes, of the pack's and those of the rounds before this one."""
    folders = [pack, *(pack / f"round-{number}" for number in range(1, next_round))]
    dated = []
    for order, folder in enumerate(folders):
        with suppress(OSError):
            notes = {k: v for k, v in read_file_list(folder).items() if k.startswith(_CARD)}
            dated += [((folder / OUTPUT_FILE_LIST).stat().st_mtime, order, notes)] * bool(notes)
    return max(dated)[2] if dated else {}


def outdated_cards(state: EventState, printed: FileList) -> tuple[list[str], FileList]:
    """Whose cards are missing, or wrong about a round to come; and the notes once they are printed.

    With no notes, nobody's are.
    """
    now, done = card_notes(state), len(state.played)
    if not printed:
        return [], now
    names = []
    for player in state.event.roster:
        key = f"{_CARD}{player.name}"
        # A Swiss card's later rounds are blank, and so are never wrong.
        pairs = zip(printed.get(key, [])[done:], now[key][done:], strict=False)
        is_short = not state.event.is_swiss and len(printed.get(key, [])) != len(now[key])
        is_wrong = key not in printed or is_short or any(was != is_ for was, is_ in pairs)
        if is_wrong and player.rounds[-1] > done:
            names.append(player.name)
    return names, printed | {f"{_CARD}{name}": now[f"{_CARD}{name}"] for name in names}


def _checksum(round_: Round, name: str) -> str:
    """A new start time is announced, and is no reason to reprint."""
    place: object = name in round_.byes
    if found := round_.seat_of(name):
        match, seat = found
        place = match.table, match.game, seat.side, sorted(match.opponents(seat))
    return sha256(repr(place).encode()).hexdigest()[:12]
