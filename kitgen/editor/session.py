"""One game that is open in the editor."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from kitgen.editor.atomic_files import Contents, contents_of
from kitgen.editor.printing.jobs import JobRunner
from kitgen.editor.printing.projects import Projects
from kitgen.editor.workspace import TEXT_SUFFIXES, Versions, Workspace, version_of
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.find_scenario import read
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.preview.views import Preview
from kitgen.problems import KitError, Location, OptionError, bad_value
from kitgen.scenario.load_result import LoadResult
from kitgen.sheets.print_options import PrintOptions


class Session:
    """A game's folder, its scenario as it now reads, and what watches and draws it."""

    def __init__(
        self, source: Path, printing: PrintOptions, reader: Callable[[], LoadResult] | None = None
    ) -> None:
        """`source` is the scenario's file. With a `reader`, it is whatever that reads."""
        self.id = secrets.token_hex(6)
        self.source, self.printing = source.resolve(), printing
        self.workspace = Workspace(self.source if self.source.is_dir() else self.source.parent)
        self.read = reader or partial(_read_scenario, self.source)
        self.scenario_file = None if reader else self.source.name
        self.preview = Preview(self.read, [self.source], PlayOptions(), printing)
        self.pictures = self.preview.gallery.pictures
        self.print_jobs, self.print_projects = JobRunner(), Projects()
        # Hold it while using a project: its stages and caches are not for two threads at once.
        self.lock = threading.RLock()
        self._loaded: tuple[int, Project | KitError | OptionError] | None = None
        self._text_files: set[str] = set()
        self.watch([self.source])
        with suppress(KitError, OptionError):
            self.project()

    def project(self) -> Project:
        """The game as its files now are. Raises KitError if none of it can be read."""
        with self.lock:
            revision = self.preview.watch.revision()
            if not self._loaded or self._loaded[0] != revision:
                self._loaded = revision, self._load()
            if isinstance(project := self._loaded[1], Exception):
                raise project
            return project

    def watch(self, paths: Iterable[Path]) -> None:
        """Has pages told when these files change. Those that the scenario names are watched."""
        paths = [*paths]
        self.preview.watch.add(paths)
        texts = (path for path in paths if path.suffix.lower() in TEXT_SUFFIXES)
        self._text_files = self._text_files | {*filter(None, map(self.workspace.name_of, texts))}

    def change(
        self, label: str, files: Mapping[str, Contents], seen: Versions, merge: str = ""
    ) -> Json:
        """As `Workspace.change`. Returns what a route that writes must answer."""
        self.watch(map(self.workspace.path, files))
        written = self.workspace.change(label, files, seen, merge)
        return {"written": written, "state": self.state()}

    def state(self) -> Json:
        """What a page needs, to tell whether it is up to date."""
        revision = self.preview.watch.revision()  # First, so that a later save is not missed.
        history, folder = self.workspace.history, self.workspace.folder
        return {
            "game": self.id,
            "folder": str(folder),
            "scenario": self.scenario_file,
            "revision": revision,
            "versions": {name: _version(folder / name) for name in self._text_files},
            "undo": history.undo[-1].label if history.undo else "",
            "redo": history.redo[-1].label if history.redo else "",
        }

    def close(self) -> None:
        self.preview.background.close()
        self.print_jobs.cancel()

    def _load(self) -> Project | KitError | OptionError:
        try:
            project = Project(self.read())
        except (KitError, OptionError) as error:
            return error
        self.watch(project.scenario.folders.sought)
        return project


def _read_scenario(source: Path) -> LoadResult:
    if not source.exists():
        message = (
            f"'{source.name}' is no longer in the game's folder. Put it back, and the editor "
            "will carry on."
        )
        raise bad_value(message, Location(str(source)))
    return read(source)


def _version(path: Path) -> str:
    try:
        return version_of(contents_of(path))
    except OSError:
        return "unreadable"
