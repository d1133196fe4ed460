"""Puts a finished kit in its folder, without harming the earlier kit or anybody else's files."""

import errno
import hashlib
import json
import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from kitgen.kit.scratch_and_locks import locked, scratch_folder
from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.allowed_folders import OUTPUT_FILE_LIST

# Where a part of a kit goes, so as not to replace the whole.
REPRINT = "reprint"

_PARTIAL = "/only"  # In a file list, the names given to --only. No file of ours can be called this.
_STAGING_PREFIX = ".kitgen-draft-"
_ABANDONED_AFTER_SECONDS = 6 * 3600
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_LINKED = "This link leads out of the kit's folder. Remove it, or choose another folder with -o."
_CURES = {
    errno.ENOSPC: "The disk is full. Free some space, or choose another folder with -o.",
    errno.EACCES: "If it is open in a viewer, close it. Or choose another folder with -o.",
}
_CURES |= {errno.EPERM: _CURES[errno.EACCES], errno.EBUSY: _CURES[errno.EACCES]}

# What kitgen wrote in a folder, by name and checksum. Nothing else there is its to delete.
FileList = dict[str, list[str]]


@dataclass
class StagedFiles:
    """A kit's files while they are being written, out of sight."""

    folder: Path
    _root: Path
    _only: Sequence[str] = ()
    names: dict[str, None] = field(default_factory=dict)  # In the order of writing.
    warnings: list[Problem] = field(default_factory=list)
    notes: FileList = field(default_factory=dict)  # For the next build, under keys such as `/only`.

    def path(self, name: str) -> Path:
        """Where to write the file that will be `name` in the kit's folder."""
        self.names[name] = None
        path = self._root / "new" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write_text(self, name: str, text: str) -> None:
        self.path(name).write_bytes(text.encode())

    def _publish(self) -> None:
        fresh = {name: [_checksum(self._root / "new" / name)] for name in self.names}
        with locked(self.folder):  # Two swaps at once would each take the other's files for yours.
            self._replace_earlier(fresh)

    def _replace_earlier(self, fresh: FileList) -> None:
        earlier = read_file_list(self.folder)
        ours = [name for name, sums in earlier.items() if _is_ours(self.folder, name, sums)]
        # Until the swap is over both kits' files are ours, whichever a kill leaves in place.
        self._write_file_list(
            earlier | {name: earlier.get(name, []) + fresh[name] for name in fresh}
        )
        self._swap_in(set(ours))
        for stale in (self.folder / name for name in ours if name not in fresh):
            with suppress(OSError):
                stale.unlink()
                if stale.parent != self.folder:
                    stale.parent.rmdir()
        self._write_file_list(
            fresh | self.notes | ({_PARTIAL: list(self._only)} if self._only else {})
        )

    def _swap_in(self, ours: set[str]) -> None:
        """Each file is swapped in one step, and all are swapped back if any one can't be."""
        undo: list[tuple[Path, Path | None]] = []
        try:
            for number, name in enumerate(self.names):
                target = self.folder / name
                for parent in reversed(target.parents[: name.count("/")]):
                    if parent.is_symlink():
                        raise KitError(Problem("not-written", _LINKED, Location(str(parent))))
                target.parent.mkdir(parents=True, exist_ok=True)
                if name in ours:
                    undo.append((target, _link_or_copy(target, self._root / f"old-{number}")))
                else:
                    undo.append((target, self._set_aside(target)))
                (self._root / "new" / name).replace(target)
        except BaseException:
            for target, earlier in reversed(undo):
                with suppress(OSError):
                    earlier.replace(target) if earlier else target.unlink()
            raise

    def _set_aside(self, target: Path) -> Path | None:
        if not os.path.lexists(target):
            return None
        names = (target.with_stem(f"{target.stem}-yours-{number}") for number in count(1))
        kept = target.rename(next(name for name in names if not os.path.lexists(name)))
        message = f"This was not kitgen's, or had been changed, so it is kept as {kept.name}."
        self.warnings.append(Problem("kept-file", message, Location(str(target)), "warning"))
        return kept

    def _write_file_list(self, file_list: FileList) -> None:
        (self._root / OUTPUT_FILE_LIST).write_text(json.dumps(file_list), "ascii")
        (self._root / OUTPUT_FILE_LIST).replace(self.folder / OUTPUT_FILE_LIST)


@contextmanager
def replacing(folder: Path, only: Sequence[str] = ()) -> Iterator[StagedFiles]:
    """The staged files replace the earlier kit's only if the block ends well. Raises KitError.

    Where `only` names a part of a kit, and the folder holds a whole one, they go in `REPRINT`.
    """
    if only and _holds_whole_kit(folder):
        folder = folder / REPRINT
        if folder.is_symlink():
            raise KitError(Problem("not-written", _LINKED, Location(str(folder))))
    try:
        with removed_if_left_empty(folder):
            folder.mkdir(parents=True, exist_ok=True)
            _remove_abandoned_staging(folder)
            with _unwinding_on_stop_signals(), scratch_folder(folder, _STAGING_PREFIX) as root:
                staged = StagedFiles(folder, root, only)
                yield staged
                staged._publish()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KitError(_not_written(error, folder)) from None


@contextmanager
def removed_if_left_empty(folder: Path) -> Iterator[None]:
    """Takes away a folder that only a failed block has made."""
    is_new = not os.path.lexists(folder)
    try:
        yield
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def kit_folder(output: Path, name: str) -> Path:
    """`DIR/NAME`. A file called `...yaml` has the stem `..`, which must not lead out of DIR."""
    return output / (name if name.strip(". ") else "kit")


@contextmanager
def _unwinding_on_stop_signals() -> Iterator[None]:
    """A polite kill, or a closed terminal, unwinds the block before it ends the process."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    can_listen = threading.current_thread() is threading.main_thread()
    unheeded = [n for n in _STOP_SIGNALS if can_listen and signal.getsignal(n) is signal.SIG_DFL]
    try:
        for number in unheeded:
            signal.signal(number, unwind)
        yield
    finally:
        for number in unheeded:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _not_written(error: OSError, folder: Path) -> Problem:
    names = (str(name) for name in (error.filename2, error.filename) if name)
    file = next((name for name in names if _STAGING_PREFIX not in name), str(folder))
    cure = _CURES.get(error.errno or 0, "Choose another folder with -o.")
    message = f"This can't be written ({error.strerror or error}). {cure} Nothing was replaced."
    return Problem("not-written", message, Location(file))


def read_file_list(folder: Path) -> FileList:
    try:
        file_list = json.loads((folder / OUTPUT_FILE_LIST).read_bytes())
        return {name: list(sums) for name, sums in file_list.items()}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return {}


def _holds_whole_kit(folder: Path) -> bool:
    with suppress(OSError):  # Writing there meets the same error, and tells of it.
        file_list = read_file_list(folder)
        return bool(file_list) and _PARTIAL not in file_list
    return False


def _is_ours(folder: Path, name: str, checksums: list[str]) -> bool:
    path = folder / name
    if Path(name).is_absolute() or ".." in Path(name).parts or not path.is_file():
        return False
    # A file list may come with a stranger's folder, and so may a link that leads out of it.
    return path.resolve() == folder.resolve() / name and _checksum(path) in checksums


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _link_or_copy(path: Path, second: Path) -> Path:
    try:
        second.hardlink_to(path)
    except OSError:  # A memory stick has no hard links.
        shutil.copy2(path, second)
    return second


def _remove_abandoned_staging(folder: Path) -> None:
    """A killed build leaves its staged files. Recent ones may belong to a build still running."""
    for staged in folder.glob(f"{_STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - staged.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(staged)
