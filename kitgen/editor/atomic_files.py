"""Writes several files so that each is always whole, and either all change or none does."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

Contents = bytes | None  # None is no file.


def contents_of(path: Path) -> Contents:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def write_all(files: Mapping[Path, Contents]) -> None:
    """Raises OSError, with every file as it was."""
    before = {path: contents_of(path) for path in files}
    written: list[Path] = []
    try:
        for path, contents in files.items():
            _write(path, contents)
            written.append(path)
    except OSError as error:
        for done in written:
            _write(done, before[done])
        raise OSError(error.errno, error.strerror, str(path)) from None


def _write(path: Path, contents: Contents) -> None:
    # A rename would go ahead, as it needs leave only from the folder.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(13, "it is read-only")
    if contents is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".kitgen-{secrets.token_hex(6)}")
    try:
        with staged.open("xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # A new file has no mode to keep, and some disks keep none.
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
