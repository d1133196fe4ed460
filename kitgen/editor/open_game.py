"""Opens the game that a user names."""

from pathlib import Path

from kitgen.editor.session import Session
from kitgen.problems import OptionError
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES
from kitgen.sheets.print_options import PrintOptions


def open_game(path: Path, printing: PrintOptions) -> Session:
    """A scenario's folder or file. Raises OptionError."""
    files = [path / name for name in SCENARIO_FILE_NAMES] if path.is_dir() else [path]
    for file in files:
        if file.is_file() and file.suffix.lower() in (".yaml", ".yml"):
            return Session(file, printing)
    raise OptionError(f"'{path}' is not a game's folder. Run `kitgen edit` alone to start one.")
