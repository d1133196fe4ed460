"""One game that is open in the editor."""

import secrets
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import Edit, EditError, value_at
from kitgen.editor.atomic_files import Contents, contents_of
from kitgen.editor.game_reader import GameReader
from kitgen.editor.printing.jobs import JobRunner
from kitgen.editor.workspace import TEXT_SUFFIXES, Versions, Workspace, check_version, version_of
from kitgen.kit.build_options import PlayOptions
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.preview.views import Preview
from kitgen.problems import KitError, OptionError
from kitgen.scenario.load_result import LoadResult
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.yaml_to_model.type_specs import MapOf, keys_of
from kitgen.sheets.print_options import PrintOptions

_MOST_READINGS_KEPT = 4
_SECTIONS = [name for name, key in keys_of(Scenario).items() if isinstance(key.spec, MapOf)]


class Session:
    """A game's folder, its scenario as it now reads, and what watches and draws it."""

    def __init__(self, read: GameReader, printing: PrintOptions) -> None:
        """The reader's `source` must be a real path."""
        self.id = secrets.token_hex(6)
        self.read, self.source, self.printing = read, read.source, printing
        self.scenario_file, self.is_reprint = self.source.name, bool(read.reprint)
        self.workspace = Workspace(self.source if self.source.is_dir() else self.source.parent)
        self.preview = Preview(read, [self.source], PlayOptions(), printing)
        self.pictures = self.preview.gallery.pictures
        self.print_jobs = JobRunner()
        # The Print area has a project of its own, as it draws for other paper and params.
        self.print_project: Project | None = None
        # Hold it while using a project: its stages and caches are not for two threads at once.
        self.lock = threading.RLock()
        self._project: Project | None = None
        self._revision = 0
        self._loaded: dict[GameReader, LoadResult | KitError | OptionError] = {}
        self._text_files: set[str] = set()
        self.watch([self.source])
        with suppress(KitError, OptionError):
            self.project()

    def project(self) -> Project:
        """The game as its files now are. Raises KitError if none of it can be read."""
        with self.lock:
            loaded = self.loaded(self.read)
            if not (self._project and self._project.loaded is loaded):
                self._project = Project(loaded)
            return self._project

    def loaded(self, read: GameReader) -> LoadResult:
        """What a reader gives or raises, which is kept until a file changes."""
        with self.lock:
            if (revision := self.preview.watch.revision()) != self._revision:
                self._revision, self._loaded = revision, {}
            loaded = self._loaded.pop(read, None) or self._load(read)
            self._loaded = dict([*self._loaded.items(), (read, loaded)][-_MOST_READINGS_KEPT:])
        if isinstance(loaded, Exception):
            raise loaded
        return loaded

    def watch(self, paths: Iterable[Path]) -> None:
        """Has pages told when these files change. Those that the scenario names are watched."""
        paths = [*paths]
        self.preview.watch.add(paths)
        texts = (path for path in paths if path.suffix.lower() in TEXT_SUFFIXES)
        self._text_files = self._text_files | {*filter(None, map(self.workspace.name_of, texts))}

    def tree(self) -> Any:
        """What is written in the scenario."""
        return read_tree(self.workspace.read(self.scenario_file), self.scenario_file)

    def entries(self) -> list[tuple[str, Any]]:
        """The id and keys of each entry of each section, even one that a fault has left unread."""
        tree = self.tree()
        sections = (value_at(tree, (name,)) for name in _SECTIONS)
        return [entry for each in sections if isinstance(each, dict) for entry in each.items()]

    def ids(self) -> list[str]:
        """Those that a new entry can't have."""
        return [id_ for id_, _ in self.entries()]

    def encoding_of(self, name: str) -> str:
        """The `encoding` that the scenario gives for a spreadsheet, if it gives one."""
        if name == self.scenario_file:
            return ""
        with suppress(EditError):
            for _, entry in self.entries():
                encoding = value_at(entry, ("encoding",))
                if isinstance(encoding, str) and self.workspace.linked(entry.get("from")) == name:
                    return encoding
        return ""

    def edited(self, name: str, edits: Iterable[Edit], seen: Versions) -> bytes:
        """A file as it would be after some edits. Nothing is written."""
        contents, edits = self.workspace.read(name), [*edits]
        check_version(name, contents, seen)
        return apply_edits(contents, name, edits, self.encoding_of(name)) if edits else contents

    def edit(
        self,
        label: str,
        edits: Mapping[str, Iterable[Edit]],
        seen: Versions,
        new_files: Mapping[str, bytes] | None = None,
    ) -> Json:
        """As `change`, given the edits for each file. No file may have a new one's name."""
        files = dict(new_files or {})
        seen = {name: version for name, version in seen.items() if name not in files}
        files |= {name: self.edited(name, each, seen) for name, each in edits.items()}
        return self.change(label, files, seen)

    def change(
        self, label: str, files: Mapping[str, Contents], seen: Versions, merge: str = ""
    ) -> Json:
        """As `Workspace.change`. Returns what a route that writes must answer."""
        self.watch(map(self.workspace.path, files))
        written = self.workspace.change(label, files, seen, merge)
        return {"written": written, "state": self.state()}

    def unchanged(self) -> Json:
        """What such a route answers when it has written nothing."""
        return {"written": {}, "state": self.state()}

    def state(self) -> Json:
        """What a page needs, to tell whether it is up to date."""
        revision = self.preview.watch.revision()  # First, so that a later save is not missed.
        history, folder = self.workspace.history, self.workspace.folder
        return {
            "game": self.id,
            "folder": str(folder),
            "scenario": None if self.is_reprint else self.scenario_file,
            "revision": revision,
            "versions": {name: _version(folder / name) for name in self._text_files},
            "undo": history.undo[-1].label if history.undo else "",
            "redo": history.redo[-1].label if history.redo else "",
        }

    def close(self) -> None:
        self.preview.background.close()
        self.print_jobs.cancel()

    def _load(self, read: GameReader) -> LoadResult | KitError | OptionError:
        try:
            loaded = read()
        except (KitError, OptionError) as error:
            return error
        self.watch(loaded.scenario.folders.sought)
        return loaded


def _version(path: Path) -> str:
    try:
        return version_of(contents_of(path))
    except OSError:
        return "unreadable"
