"""Opens the game that a user names: a scenario, or finished cards in a PDF or in pictures."""

from pathlib import Path

from kitgen import bundled
from kitgen.editor.game_reader import GameReader
from kitgen.editor.session import Session
from kitgen.kit.find_scenario import is_list, locate
from kitgen.problems import OptionError
from kitgen.reprint.detect_and_load import is_reprint
from kitgen.reprint.options import ReprintOptions
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES
from kitgen.sheets.print_options import PrintOptions

# An empty file, which tells a folder that the start screen made from any other with pictures.
FINISHED_CARDS = ".kitgen-finished-cards"


def scenario_in(folder: Path) -> Path | None:
    return next((folder / name for name in SCENARIO_FILE_NAMES if (folder / name).is_file()), None)


def is_game(folder: Path) -> bool:
    return bool(scenario_in(folder)) or (folder / FINISHED_CARDS).exists() or is_reprint(folder)


def open_game(path: Path, printing: PrintOptions) -> Session:
    """Raises OptionError."""
    if (path / FINISHED_CARDS).is_file() and not scenario_in(path):
        path = min(path.glob("*.[pP][dD][fF]"), default=path)
    if is_reprint(path):
        return Session(GameReader(path.resolve(), reprint=ReprintOptions()), printing)
    if not path.exists() and str(path) in (*bundled.scenarios(), *bundled.starters()):
        raise OptionError(
            f"'{path}' comes with kitgen. For a copy of your own, run `kitgen edit` and choose it."
        )
    file = scenario_in(path) if locate(path).is_dir() else path
    if not file:
        raise OptionError(f"'{path}' has no scenario.yaml. Run `kitgen edit` to start a game.")
    if is_list(file):
        raise OptionError(
            f"'{path}' is a spreadsheet. To make a game of it, run `kitgen edit`, and drop it on "
            "the page."
        )
    if path.is_dir() and not file.resolve().is_relative_to(path.resolve()):
        raise OptionError(f"'{file}' is a link that leads out of its folder. Name the file itself.")
    return Session(GameReader(file.resolve()), printing)
