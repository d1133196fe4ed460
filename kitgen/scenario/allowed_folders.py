"""The only folders from which a scenario may read files."""

import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import field
from itertools import islice
from pathlib import Path, PurePosixPath

from kitgen.frozen import frozen_value
from kitgen.problems import KitError, Location, Problem, nearest, suggest
from kitgen.supported_pictures import PICTURE_SUFFIXES
from kitgen.zip_member import ZipMember

# What a folder's scenario may be called.
SCENARIO_FILE_NAMES = ("scenario.yaml", "scenario.yml")
# The list of files that kitgen keeps in each folder that it writes.
OUTPUT_FILE_LIST = ".kitgen-files.json"

_PICTURES = tuple(f".{suffix}" for suffix in PICTURE_SUFFIXES)
# A spreadsheet may lie in a home folder, which is too big to search to its end.
_LEVELS_SEARCHED = 4
_FILES_SEARCHED = 20_000
_LONGEST_PATH = 1_000
_MOST_HINTS = 100  # Each compares a name with every file's.
# Windows takes these for another machine or a device, and connects as soon as one is resolved.
_REMOTE = re.compile(r"//|/\?\?/")
_IN_WORKBOOK = r"(?i)(.+\.\w+)/((?:xl|pictures|media)/.+)"


class OutsideError(KitError):
    """A file that is named lies where the scenario may not read."""


@frozen_value
class Folders:
    """The scenario's own folder first, then any that the user named with `--assets`."""

    roots: tuple[Path, ...] = ()
    # The theme's own icons by name: each one's file, and where the theme brings it in.
    icons: Mapping[str, tuple[Path, Location]] = field(default_factory=dict, compare=False)
    # Every path that was looked for, found or not, for the preview to watch.
    sought: set[Path] = field(default_factory=set, compare=False, repr=False)
    _pictures: dict[Path, dict[str, list[str]]] = field(
        default_factory=dict, compare=False, repr=False
    )
    _hinted: set[str] = field(default_factory=set, compare=False, repr=False)

    def find(self, name: str, at: Location) -> Path:
        """The real path of a file that the scenario names. Raises KitError."""
        inside = self._places(name, at)
        if found := next(filter(os.path.isfile, inside), None):
            return found
        message = f"There is no file '{name}'. {self._hint(name, inside[0])}"
        raise KitError(Problem("missing-file", message, at))

    def find_as_given(self, name: str, at: Location) -> Path:
        """As `find`, but by way of its folder as the user wrote that, to be shown in problems."""
        real = self.find(name, at)
        root = next(root for root in self.roots if real.is_relative_to(root.resolve()))
        return root / real.relative_to(root.resolve())

    def find_picture(self, name: str, at: Location) -> Path | ZipMember:
        """As `find`, but the picture may lie in a workbook: `cards.xlsx/xl/media/image1.png`."""
        return self._in_workbook(name, at) or self.find(name, at)

    def search_picture(self, name: str, at: Location) -> str:
        """The name by which `find_picture` finds a picture that was named loosely.

        That is the name itself if it is right. Otherwise it is the one picture that differs only
        by its subfolder, its case or its ending. Raises KitError if there are none, or several.
        """
        if self._in_workbook(name, at) or any(map(os.path.isfile, self._places(name, at))):
            return name
        matches = self._matches(name)
        if len(matches) > 1:
            message = (
                f"'{name}' could be {' or '.join(map(repr, matches[:5]))}. "
                "Write the one that you mean in full."
            )
            raise KitError(Problem("missing-file", message, at))
        meant = matches[0] if matches else name
        self.find(meant, at)
        return meant

    def pictures_in(self, name: str, at: Location) -> list[str] | None:
        """The pictures in a folder and under it, as `find` takes them. None if it is no folder."""
        folder = next(filter(os.path.isdir, self._places(name, at)), None)
        if folder is None:
            return None
        paths = sorted(islice(_files_under(folder), _FILES_SEARCHED))
        pictures = (path for path in paths if path.lower().endswith(_PICTURES))
        return [f"{name.rstrip('/')}/{path}" for path in pictures]

    def holds(self, path: Path) -> bool:
        """Whether a path, with its links followed, lies in one of the folders."""
        real = path.resolve()
        return any(real.is_relative_to(root.resolve()) for root in self.roots)

    def _in_workbook(self, name: str, at: Location) -> ZipMember | None:
        if len(name) > _LONGEST_PATH or not (parts := re.fullmatch(_IN_WORKBOOK, name)):
            return None
        workbook = next(filter(os.path.isfile, self._places(parts[1], at)), None)
        return ZipMember(workbook, parts[2]) if workbook else None

    def _places(self, name: str, at: Location) -> list[Path]:
        """Where in the folders a file of this name would be. Raises KitError if nowhere."""
        relative = name.replace("\\", "/")
        try:
            paths = [root / relative for root in self.roots if self._may_touch(relative)]
            inside = [path.resolve() for path in paths if self.holds(path)]
        except (OSError, RuntimeError, ValueError):
            message = f"'{name}' can't be the name of a file. Check its spelling."
            raise KitError(Problem("missing-file", message, at)) from None
        if not inside:
            message = (
                f"'{name}' lies outside the scenario's folder. "
                "Move it inside, or allow its folder with --assets."
            )
            raise OutsideError(Problem("missing-file", message, at))
        self.sought.update(inside)
        return inside

    def _may_touch(self, name: str) -> bool:
        """Whether a name is on this machine, or else by its spelling alone in a folder."""
        if not _REMOTE.match(name):
            return True
        path = Path(os.path.normpath(name))
        spellings = (one for root in self.roots for one in (root.absolute(), root.resolve()))
        return any(map(path.is_relative_to, spellings))

    def _matches(self, name: str) -> list[str]:
        """The pictures that a loose name fits best."""
        wanted = PurePosixPath(_folded(name.replace("\\", "/")))
        stem = wanted.stem if wanted.suffix in _PICTURES else wanted.name
        found = {path: None for index in self._indexes() for path in index.get(stem, ())}

        def fit(path: str) -> tuple[int, bool]:
            parts = PurePosixPath(_folded(path)).parts
            return len(set(parts[:-1]) & set(wanted.parts[:-1])), parts[-1] == wanted.name

        best = max(map(fit, found), default=None)
        return [path for path in found if fit(path) == best]

    def _indexes(self) -> Iterator[dict[str, list[str]]]:
        """For each folder, the pictures in it and under it, by their names without endings."""
        for root in self.roots:
            if root not in self._pictures:
                index: dict[str, list[str]] = {}
                for path in sorted(islice(_files_under(root), _FILES_SEARCHED)):
                    stem, dot, ending = _folded(path.rpartition("/")[2]).rpartition(".")
                    if dot + ending in _PICTURES:
                        index.setdefault(stem, []).append(path)
                self._pictures[root] = index
            yield self._pictures[root]

    def _hint(self, name: str, missing: Path) -> str:
        self._hinted.add(name)
        if len(self._hinted) > _MOST_HINTS:
            return "Check its spelling."
        if missing.suffix.lower() in _PICTURES:
            return self._picture_hint(name)
        try:
            names = [path.name for path in missing.parent.iterdir() if path.is_file()]
        except OSError:
            return f"Its folder '{missing.parent.name}' is missing too."
        return suggest(missing.name, names, most=5)

    def _picture_hint(self, name: str) -> str:
        paths = {stem: found[0] for index in self._indexes() for stem, found in index.items()}
        if not paths:
            return "There are no pictures in its folder. Put them there, or use --assets."
        if meant := nearest(PurePosixPath(_folded(name.replace("\\", "/"))).stem, paths):
            return f"Did you mean '{paths[meant]}'?"
        return suggest("", paths.values(), most=5)


def kit_name(source: Path) -> str:
    """What the kit of a scenario or spreadsheet is called: its stem, or its folder's name."""
    folder = source.absolute().parent if source.name in SCENARIO_FILE_NAMES else source
    name = folder.resolve().name if folder.is_dir() else source.stem
    return name or "scenario"


def _folded(name: str) -> str:
    """A file's name without case, and with its accents written in one way: a Mac has another."""
    return unicodedata.normalize("NFC", name).casefold()


def _files_under(root: Path) -> Iterator[str]:
    """The paths under a folder, the nearest first. Links to folders are not followed."""
    waiting = deque([""])
    while waiting:
        folder = waiting.popleft()
        if folder and os.path.isfile(root / folder / OUTPUT_FILE_LIST):  # noqa: PTH113
            continue  # Its pictures are finished cards.
        with suppress(OSError), os.scandir(root / folder) as entries:
            for entry in entries:
                if entry.name.startswith((".", "__MACOSX")):
                    continue
                is_folder = entry.is_dir(follow_symlinks=False)
                if is_folder and folder.count("/") < _LEVELS_SEARCHED:
                    waiting.append(f"{folder}{entry.name}/")
                yield f"{folder}{entry.name}{'/' * is_folder}"
