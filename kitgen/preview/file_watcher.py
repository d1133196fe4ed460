"""Notices when a file that the kit uses is saved."""

import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

LONGEST_WAIT = 20  # Seconds for which a page's request for news is held.
# Looking at a kit's few files costs less than watching folders, which may be a whole home.
_LOOK_EVERY = 0.01
# An editor may empty a file before it fills it.
_SETTLE = 0.005

_Stamp = tuple[int, int, int] | None


class FileWatcher:
    """A set of watched files. `revision` goes up whenever one changes, appears or goes."""

    def __init__(self) -> None:
        self._stamps: dict[Path, _Stamp] = {}
        self._revision = 1
        self._lock = threading.Lock()

    def add(self, paths: Iterable[Path]) -> None:
        with self._lock:
            self._stamps |= {path: _stamp(path) for path in paths if path not in self._stamps}

    def revision(self) -> int:
        with self._lock:
            while (stamps := {path: _stamp(path) for path in self._stamps}) != self._stamps:
                self._stamps = stamps
                self._revision += 1
                time.sleep(_SETTLE)
            return self._revision


def next_count(count: Callable[[], int], since: int, look_every: float = _LOOK_EVERY) -> int:
    """A count of changes, as soon as it differs from `since`, or after the longest wait."""
    deadline = time.monotonic() + LONGEST_WAIT
    while (now := count()) == since and time.monotonic() < deadline:
        time.sleep(look_every)
    return now


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
