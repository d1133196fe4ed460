"""The views that pages ask for. Each page may have its own params and variants."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kitgen.kit.build_options import PlayOptions
from kitgen.kit.print_job import sheets_of
from kitgen.kit.project import Project
from kitgen.pieces.catalogue import DrawnKit
from kitgen.pieces.draft_marks import ErrorsByOwner, errors_by_owner, with_marks
from kitgen.preview.background_check import BackgroundChecker
from kitgen.preview.file_watcher import FileWatcher
from kitgen.preview.page_choices import still_offered
from kitgen.preview.piece_gallery import EVERY_PIECE, Gallery, Json, PieceFilter
from kitgen.preview.proof_odds_and_booklet import CheckRequest
from kitgen.preview.report_json import choices_json, problems_json, problems_of
from kitgen.problems import Problem, errors_in
from kitgen.scenario.load_result import LoadResult
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words

_MOST_KITS_KEPT = 4


class _Kit(NamedTuple):
    """The kit as it was drawn for one page's choices, with its faulty pieces marked."""

    choices: PlayOptions
    revision: int
    problems: tuple[Problem, ...]
    drawn: DrawnKit | None = None
    errors: ErrorsByOwner | None = None
    is_stale: bool = False  # Nothing could be drawn, so `drawn` is an earlier kit's.


class Preview:
    """The state behind one server: its watched files, and the kits that it has lately drawn."""

    def __init__(
        self,
        read: Callable[[], LoadResult],
        files: Iterable[Path],
        choices: PlayOptions,
        printing: PrintOptions,
    ) -> None:
        """`read` must pickle. `files` are those that it starts from."""
        self.watch, self.gallery, self.background = FileWatcher(), Gallery(), BackgroundChecker()
        self._read, self._first_choices, self._printing = read, choices, printing
        self._kits: list[_Kit] = []  # The latest is last.
        self._lock = threading.Lock()
        self.watch.add(files)

    def first_choices(self) -> Json:
        """The page asks for these as it loads, so a reload reads the files afresh."""
        with self._lock:
            self._kits = [kit._replace(revision=0) for kit in self._kits]
        self.background.forget_failures()
        return {"numbers": self._first_choices.numbers, "variants": self._first_choices.variants}

    def view(
        self, choices: PlayOptions, tab: str, part: int, wanted: PieceFilter = EVERY_PIECE
    ) -> Json:
        """All that can be shown at once."""
        self.background.move_to(self.watch.revision())
        with self._lock:
            kit = self._kit(choices)
            problems = kit.problems
            view: Json = {"revision": kit.revision, "is_stale": kit.is_stale}
            if kit.drawn:
                view["kit"] = choices_json(kit.drawn.context.edition)
                try:
                    view["shown"] = self._shown(kit, tab, part, wanted)
                except Exception as error:
                    problems = tuple(dict.fromkeys((*problems, *problems_of(error))))
            return view | {"problems": problems_json(problems)}

    def findings(self, choices: PlayOptions, tab: str, asker: str = "") -> Json:
        """What takes longer: faults in play, the odds and the booklet. Empty if overtaken.

        `asker` names the page, so that what it asked for before can be stopped.
        """
        choices = PlayOptions(choices.numbers, sorted(choices.variants), self._first_choices.budget)
        request = CheckRequest(self._read, choices, self._printing, tab == "odds", tab == "booklet")
        return self.checked(request, asker)

    def checked(self, request: CheckRequest, asker: str) -> Json:
        """As `findings`, for any request."""
        result = self.background.run(request, self.watch.revision(), asker)
        if result is None:
            return {}
        self.watch.add(result.files)
        return {
            "problems": problems_json(result.problems),
            "odds": result.odds,
            "booklet": [
                {
                    "label": f"Page {number}",
                    "picture": self.gallery.pictures.of_png(png),
                    "width": width,
                    "height": height,
                }
                for number, (png, width, height) in enumerate(result.booklet, 1)
            ],
            "advice": result.advice,
        }

    def _kit(self, choices: PlayOptions) -> _Kit:
        revision = self.watch.revision()
        kit = earlier = next((kit for kit in self._kits if kit.choices == choices), None)
        if kit is None or kit.revision != revision:
            kit = self._draw(choices, revision)
        if kit.drawn is None:
            last = earlier or (self._kits[-1] if self._kits else None)
            if not (last and last.drawn) and (choices.numbers or choices.variants):
                last = self._draw(PlayOptions(), revision)  # So as to offer others.
            if last and last.drawn:
                kit = kit._replace(drawn=last.drawn, errors=last.errors, is_stale=True)
        others = [other for other in self._kits if other is not earlier]
        self._kits = [*others, kit][-_MOST_KITS_KEPT:]
        return kit

    def _draw(self, choices: PlayOptions, revision: int) -> _Kit:
        loaded, drawn, errors = None, None, None
        try:
            loaded = self._read()
            project = Project(loaded, still_offered(choices, loaded.scenario))
            drawn, problems = project.quick_check(self._printing, draft=True)
            if found := errors_in(problems):
                errors = errors_by_owner(drawn.context.edition.scenario, found)
                drawn = with_marks(drawn, errors)
                drawn = drawn if drawn.pieces else None
        except Exception as error:
            problems = problems_of(error)
        self.watch.add(Path(problem.at.file) for problem in problems if problem.at.file)
        self.watch.add(loaded.scenario.folders.sought if loaded else ())
        return _Kit(choices, revision, problems, drawn, errors)

    def _shown(self, kit: _Kit, tab: str, part: int, wanted: PieceFilter) -> Json | None:
        assert kit.drawn
        match tab:
            case "pieces":
                return self.gallery.pieces(kit.drawn, part, kit.errors, wanted)
            case "sheets":
                return self.gallery.sheets(sheets_of(unnumbered(kit.drawn), self._printing), part)
            case "dials":
                return self.gallery.dials(kit.drawn)
        return None


def unnumbered(drawn: DrawnKit) -> DrawnKit:
    """A sheet's number follows from the booklet's length, which takes too long to learn."""
    context = drawn.context
    words = Words({**context.words.replaced, "sheets.page": "", "sheets.back_of": ""})
    return replace(drawn, context=replace(context, words=words))
