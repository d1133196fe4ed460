"""Makes a folder for a new scenario, from the small example, a starter or a bundled one."""

import codecs
import json
import os
import re
import unicodedata
from pathlib import Path

from kitgen import bundled
from kitgen.drawing.fonts import default_typeface
from kitgen.drawing.geometry import Box
from kitgen.drawing.text import TextStyle, set_text
from kitgen.kit.find_scenario import SPREADSHEETS
from kitgen.kit.scratch_and_locks import scratch_folder
from kitgen.problems import OptionError, suggest
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES
from kitgen.scenario.json_schema import json_schema

SCENARIO = SCENARIO_FILE_NAMES[0]
SCHEMA = "kitgen.schema.json"
_LONGEST_TITLE = 40
_PUNCTUATION = "'’&!?,.()"  # None of it is markup.


def start_scenario(folder: Path, model: str | None = None) -> list[str]:
    """Returns the names of the files."""
    files = model_files(model, title_from(folder.name))
    write_new_folder(folder, files)
    return list(files)


def model_files(model: str | None, title: str) -> dict[str, bytes]:
    """The files of a copy of the small example, a starter or a bundled scenario, by name."""
    files = _model_files(model)
    files[SCENARIO] = _adopted(files[SCENARIO].decode(), title).encode()
    files[SCHEMA] = f"{json.dumps(json_schema(), indent=2)}\n".encode()
    # Without the mark, Excel opens a CSV file in the system's own encoding.
    lists = (name for name in files if name.endswith(".csv"))
    return files | {n: codecs.BOM_UTF8 + files[n].removeprefix(codecs.BOM_UTF8) for n in lists}


def write_new_folder(folder: Path, files: dict[str, bytes]) -> None:
    """The folder appears whole, or not at all."""
    if os.path.lexists(folder):
        raise OptionError(f"'{folder}' is there already. Choose a name that is not in use.")
    if folder.suffix.lower() in (*SPREADSHEETS, ".yaml", ".yml"):
        raise OptionError(f"'{folder}' would be taken for a file. Leave out '{folder.suffix}'.")
    try:
        _write_whole(folder.resolve(), files)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None


def title_from(name: str) -> str:
    """`honey-heist` gives `Honey Heist`. Empty, if the name has nothing that can be printed."""
    kept = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" or letter in _PUNCTUATION else " "
        for letter in unicodedata.normalize("NFC", name)
    )
    title = " ".join(word[0].title() + word[1:] for word in kept.split())
    if len(title) > _LONGEST_TITLE:
        title = title[: _LONGEST_TITLE + 1].rsplit(" ", 1)[0][:_LONGEST_TITLE]
    setting = set_text(title, Box(0, 0, 1000, 1000), TextStyle(default_typeface(), 10))
    return title if any(map(str.isalnum, title)) and not setting.missing else ""


def _model_files(model: str | None) -> dict[str, bytes]:
    if model is None:
        return _folder_files(bundled.TEMPLATES / "starter")
    starters, scenarios = bundled.starters(), bundled.scenarios()
    if model in starters:
        return _folder_files(starters[model])
    if model not in scenarios:
        hint = suggest(model, [*starters, *scenarios])
        raise OptionError(f"There is no bundled scenario or starter '{model}'. {hint}")
    # Its opening hint is a command that would run the original, not this copy.
    text = re.sub(r"\A(#.*) Try: .*", r"\1", scenarios[model].read_text(encoding="utf-8"))
    return {SCENARIO: text.encode()}


def _folder_files(folder: Path) -> dict[str, bytes]:
    """Every file in and below a folder, the scenario first."""
    paths = [folder / SCENARIO, *sorted(filter(Path.is_file, folder.rglob("[!.]*")))]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _adopted(scenario: str, title: str) -> str:
    if title:
        quoted = json.dumps(title, ensure_ascii=False)
        scenario = re.sub("(?m)^title: .*", lambda _: f"title: {quoted}", scenario, count=1)
    return f"# yaml-language-server: $schema={SCHEMA}\n{scenario}"


def _write_whole(folder: Path, files: dict[str, bytes]) -> None:
    # Any missing parents arrive with it, in the one rename.
    top = next((path for path in (folder, *folder.parents) if path.parent.exists()), folder)
    with scratch_folder(top.parent, ".kitgen-") as stage:
        staged = Path(stage, folder.relative_to(top.parent))
        for name, content in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).write_bytes(content)
        Path(stage, top.name).rename(top)
