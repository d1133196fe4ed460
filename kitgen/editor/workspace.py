"""The folder that the editor may change. Every write goes through here, and can be undone."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from kitgen import limits
from kitgen.editing.operations import EditError
from kitgen.editor.atomic_files import Contents, contents_of, write_all
from kitgen.editor.history import Clash, History, UndoStep, merged
from kitgen.problems import NOWHERE, KitError
from kitgen.scenario.allowed_folders import Folders
from kitgen.supported_pictures import PICTURE_SUFFIXES

# Each file's version as a page last saw it, by name. One that it never saw must not be there.
Versions = Mapping[str, str]

TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".csv", ".tsv", ".txt", ".md")
# These can be added to the folder, and are never rewritten.
ADDED_SUFFIXES = (
    *(f".{suffix}" for suffix in PICTURE_SUFFIXES),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".pdf", ".ttf", ".otf", ".woff", ".woff2"),
)
_LONGEST_STEM = 80
# Hidden, or else not what it seems on Windows: a drive, a stream, a device or another file.
_ODD_PART = re.compile(r'(?i)^\.|[\x00-\x1f<>:"|?*\\]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')


class ChangedElsewhere(EditError):
    """A file is no longer as the page saw it."""


def version_of(contents: Contents) -> str:
    return "" if contents is None else hashlib.blake2b(contents, digest_size=12).hexdigest()


def check_version(name: str, contents: Contents, seen: Versions) -> None:
    if version_of(contents) != seen.get(name, ""):
        raise ChangedElsewhere(
            f"'{name}' has just been changed in another program or tab. That change is kept, "
            "and yours was not saved. Make it again."
        )


def plain_stem(stem: str) -> str:
    """A file's name that every system takes, and that needs no quotes in YAML or CSV."""
    plain = re.sub(r"\W+", "-", unicodedata.normalize("NFC", stem))[:_LONGEST_STEM].strip("-")
    return plain or "untitled"


class Workspace:
    """A game's folder, and the history of its changes. Its methods raise EditError.

    Files go by name: their path inside the folder, with forward slashes.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.history = History()
        self._folders_made: set[Path] = set()
        self._lock = threading.Lock()

    def path(self, name: str) -> Path:
        """A file's real path, which is in the folder even when its links are followed."""
        if not is_plain(name):
            raise EditError(f"'{name}' can't be a file's name. Use letters, digits and hyphens.")
        try:
            path = (self.folder / name).resolve()
        except (OSError, RuntimeError, ValueError):
            raise EditError(f"'{name}' can't be reached. Check its name.") from None
        if not self.name_of(path):
            raise EditError(f"'{name}' lies outside the game's folder. Move it inside.")
        return path

    def name_of(self, path: str | Path) -> str | None:
        """None for a file that the editor may not touch, such as a built-in layout."""
        real = Path(path).resolve()
        inside = real != self.folder and real.is_relative_to(self.folder)
        name = real.relative_to(self.folder).as_posix() if inside else ""
        return name if is_plain(name) else None

    def linked(self, written: object) -> str:
        """The name of the file that a `from` names. Empty if it isn't one in the folder."""
        try:
            return self.name_of(Folders((self.folder,)).find(str(written or ""), NOWHERE)) or ""
        except KitError:
            return ""

    def read(self, name: str) -> bytes:
        """A text file."""
        path = self.path(name)
        if path.suffix.lower() not in TEXT_SUFFIXES:
            raise EditError(f"kitgen never rewrites '{name}'. Change it in its own program.")
        if not path.is_file():
            raise EditError(f"There is no file '{name}'. It may have been moved or renamed.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise EditError(f"'{name}' is larger than kitgen reads. Split it up.")
        return path.read_bytes()

    def free_name(self, wanted: str) -> str:
        """That name, or the first like `art/bat-2.png` that no file has, in any case."""
        name, place = PurePosixPath(wanted), self.path(wanted).parent
        taken = {path.name.casefold() for path in place.glob("*")}
        number, free = 1, name
        while free.name.casefold() in taken:
            number += 1
            free = name.with_stem(f"{name.stem}-{number}")
        return str(free)

    def change(
        self, label: str, files: Mapping[str, Contents], seen: Versions, merge: str = ""
    ) -> dict[str, str]:
        """Writes files, or with None removes them, as one step. Returns their new versions."""
        with self._lock:
            before = {name: contents_of(self.path(name)) for name in files}
            for name, contents in files.items():
                self._check_kind(name, before[name], contents)
                check_version(name, before[name], seen)
            changed = {name: each for name, each in files.items() if each != before[name]}
            if changed:
                self._write(changed)
                before = {name: before[name] for name in changed}
                self.history.record(UndoStep(label, before, changed, merge))
        return {name: version_of(contents) for name, contents in files.items()}

    def undo(self) -> str:
        """Returns the step's label, or nothing if there is no step."""
        return self._go_back(self.history.undo, self.history.redo)

    def redo(self) -> str:
        return self._go_back(self.history.redo, self.history.undo)

    def _go_back(self, steps: list[UndoStep], other_way: list[UndoStep]) -> str:
        """What another program has changed since is kept."""
        with self._lock:
            if not steps:
                return ""
            step = steps[-1]
            now = {name: contents_of(self.path(name)) for name in step.after}
            try:
                wanted = {n: merged(step.after[n], step.before[n], now[n]) for n in now}
            except Clash:
                steps.pop()
                raise EditError(
                    f"'{step.label}' was passed over, as another program has since changed that "
                    f"part of {' or '.join(now)}. Its change is kept."
                ) from None
            self._write(wanted)
            other_way.append(UndoStep(steps.pop().label, now, wanted))
            return step.label

    def _write(self, files: Mapping[str, Contents]) -> None:
        """A folder that was made for a file goes again once it is empty."""
        by_path = {self.path(name): contents for name, contents in files.items()}
        folders = {folder for path in by_path for folder in path.parents}
        self._folders_made |= {folder for folder in folders if not folder.exists()}
        try:
            write_all(by_path)
        except OSError as error:
            raise EditError(
                f"'{self.name_of(error.filename or '') or self.folder.name}' can't be saved: "
                f"{error.strerror}. If it is open in another program, such as Excel, close it."
            ) from None
        finally:
            for folder in sorted(folders & self._folders_made, reverse=True):
                with suppress(OSError):  # It has something in it.
                    folder.rmdir()

    def _check_kind(self, name: str, before: Contents, after: Contents) -> None:
        suffix = self.path(name).suffix.lower()
        if suffix in TEXT_SUFFIXES:
            if len(after or b"") > limits.FILE_BYTES:
                raise EditError(f"'{name}' would be larger than kitgen reads. Split it up.")
        elif suffix not in ADDED_SUFFIXES:
            raise EditError(f"kitgen has no use for a file such as '{name}'.")
        elif before is not None:
            raise EditError(f"kitgen never rewrites '{name}'. Change it in its own program.")


def is_plain(name: str) -> bool:
    """Whether it can be the name of a file in a game's folder."""
    return all(part and not _ODD_PART.search(part) for part in name.split("/"))
