"""The Project: the stages from a loaded scenario to its checked pieces, each worked out once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from kitgen.drawing.page import A4_ROOM
from kitgen.kit.build_options import BuildOptions, PlayOptions
from kitgen.kit.select_pieces import selected
from kitgen.problems import KitError, Location, Problem, has_errors, in_file_order, raise_if_errors
from kitgen.rules.checks import check_edition, check_file
from kitgen.rules.edition import Edition, make_edition
from kitgen.rules.setting import Setting, choose, settings_to_try
from kitgen.scenario.load_result import LoadResult
from kitgen.sheets.print_options import PrintOptions
from kitgen.submit import Submit, run_here

if TYPE_CHECKING:  # What draws is imported where it is used, as `odds` and `play` draw nothing.
    from kitgen.pieces.catalogue import DrawingCache, DrawnKit
    from kitgen.rendering.context import RenderContext


class CheckedKit(NamedTuple):
    """A kit's pieces, and the problems that were found on the way to them."""

    drawn: DrawnKit
    problems: tuple[Problem, ...]

    def chosen(self, only: Sequence[str], box_thickness: float | None) -> CheckedKit:
        """The pieces that `only` names, and with a thickness, their boxes."""
        drawn, problems = self
        pieces = selected(drawn.pieces, only)
        if box_thickness is not None:
            from kitgen.pieces.boxes import draw_boxes

            with drawn.context.diagnostics.captured() as on_boxes:
                pieces += tuple(draw_boxes(pieces, drawn.context, box_thickness))
            problems += tuple(on_boxes)
        return CheckedKit(replace(drawn, pieces=pieces), problems)


class Project:
    """A loaded scenario under one setting. Every command gets its stages from here.

    A stage is worked out when it is first needed, and then kept: after a save, make a new Project.
    If the scenario doesn't offer the setting, any stage that needs it raises OptionError.
    """

    def __init__(self, loaded: LoadResult, options: PlayOptions | None = None) -> None:
        self.loaded, self.scenario = loaded, loaded.scenario
        self.options = options or PlayOptions()
        self._drawings: DrawingCache | None = None
        self._page, self._printing = A4_ROOM, PrintOptions()

    @cached_property
    def setting(self) -> Setting:
        return choose(self.scenario, self.options.numbers, self.options.variants)

    @cached_property
    def edition(self) -> Edition:
        return make_edition(self.scenario, self.setting)

    @cached_property
    def file_problems(self) -> tuple[Problem, ...]:
        """Those that need no setting, no play and no drawing."""
        return (*self.loaded.problems, *check_file(self.scenario))

    @cached_property
    def edition_problems(self) -> Sequence[Problem]:
        return check_edition(self.edition)

    @cached_property
    def is_playable(self) -> bool:
        """Whether the rules engine can run the edition."""
        return not has_errors([*self.edition_problems, *self.file_problems])

    @cached_property
    def _pieces(self) -> CheckedKit:
        from kitgen.pieces.catalogue import draw_pieces

        drawn = draw_pieces(
            self.edition, despite_errors=not self.is_playable, cache=self._drawings, page=self._page
        )
        return CheckedKit(drawn, drawn.problems)

    @cached_property
    def _document_problems(self) -> Sequence[Problem]:
        return _check_documents(self._pieces.drawn.context) if self.is_playable else ()

    @cached_property
    def _play_problems(self) -> Sequence[Problem]:
        others = (
            other.edition
            for other in self._in_settings_to_try()
            if other.setting != self.setting and not has_errors(other.edition_problems)
        )
        return _prove([self.edition] if self.is_playable else [], self.options.budget, others)

    def playable(self) -> Edition:
        """The edition. Raises KitError for the faults that need no play and no drawing."""
        if not self.is_playable:
            raise KitError(*in_file_order([*self.file_problems, *self.edition_problems]))
        return self.edition

    def quick_check(
        self, printing: PrintOptions | None = None, *, draft: bool = False
    ) -> CheckedKit:
        """As `full_check`, but at once: the rules are not played, nor the documents checked."""
        self.use_paper(printing)
        problems = [*self._unless_too_big(), *self._pieces.problems, *self._size_problems(printing)]
        if not draft:
            raise_if_errors(problems)
        return CheckedKit(self._pieces.drawn, in_file_order(problems))

    def full_check(
        self, printing: PrintOptions | None = None, *, with_documents: bool, draft: bool = False
    ) -> CheckedKit:
        """The pieces, and the warnings. With `printing`, the pieces must fit the paper too.

        Raises KitError if there is any error; for a draft, only if something is past a limit.
        """
        self.use_paper(printing)
        problems = in_file_order([
            *self._unless_too_big(),
            *self._pieces.problems,
            *(self._document_problems if with_documents else ()),
            *(self._rulebook_problems() if with_documents else ()),
            *self._size_problems(printing),
            *self._play_problems,
        ])  # fmt: skip
        if (_too_big if draft else has_errors)(problems):
            raise KitError(*problems)
        if with_documents and _has_play(self.edition) and not has_errors(problems):
            from kitgen.rules.summary import lack_of_odds

            problems += lack_of_odds(self.edition, self.options.budget)
        return CheckedKit(self._pieces.drawn, problems)

    def pieces_to_print(self, options: BuildOptions) -> CheckedKit:
        """After a `full_check`, the pieces that were asked for, and their boxes."""
        self.use_paper(options.printing)
        checked = self.full_check(with_documents=options.has_documents, draft=options.draft)
        return checked.chosen(options.only, options.box_thickness)

    def check_settings(
        self, printing: PrintOptions, submit: Submit = run_here
    ) -> tuple[Problem, ...]:
        """The problems in the chosen setting, or, if none is chosen, in all that are tried.

        The maps, documents and proof go to `submit`, to be checked while the rest is drawn.
        """
        projects = [self] if self.setting else list(self._in_settings_to_try())
        in_editions = []
        for project in projects:
            in_editions.append(project.edition_problems)
            if _too_big(in_editions[-1]):
                break  # The other settings would mostly say the same, of some other line.
        problems = [*self.file_problems, *_first_sightings(in_editions)]
        if _too_big(problems):
            return in_file_order(problems)

        editions = [project.edition for project in projects]
        playable = [project.edition for project in projects if project.is_playable]
        projects[0].use_paper(printing)
        finish_drawing_ahead = projects[0]._draw_ahead(playable, submit)
        in_documents = submit(partial(_check_each_editions_documents, editions if playable else []))
        in_play = submit(partial(_prove, playable, self.options.budget))
        finish_drawing_ahead()
        in_pieces = []
        while projects:  # Each is let go in turn, as its pieces may be thousands.
            project = projects.pop(0)
            project.use_paper(printing)
            in_pieces.append([*project._pieces.problems, *project._size_problems(printing)])
            in_pieces[-1] += project._rulebook_problems(with_odds=len(in_pieces) == 1)
        for found, more in zip(in_pieces, in_documents(), strict=False):
            found += more
        first, *later = in_pieces
        named = map(_naming_setting, later, editions[1:])
        return in_file_order([*problems, *_first_sightings([first, *named]), *in_play()])

    def _draw_ahead(self, editions: list[Edition], submit: Submit) -> Callable[[], None]:
        """Submits the maps. The function draws the first edition's other pieces, and waits."""
        from kitgen.pieces.catalogue import draw_ahead

        cache, scenario = self._drawings, self.scenario
        # A rulebook shows the maps' faces, and a scenario's own layouts can't use the cache.
        if cache is None or not scenario.maps or scenario.rulebook or scenario.layouts:
            return lambda: None
        maps = submit(partial(draw_ahead, editions, self._page, maps=True))
        return lambda: cache.update(draw_ahead(editions[:1], self._page, maps=False) | maps())

    def _in_settings_to_try(self) -> Iterator[Project]:
        """A project for each. They draw only once a component that is the same in several."""
        settings = settings_to_try(self.scenario)
        drawings: DrawingCache | None = {} if len(settings) > 1 else None
        for setting in settings:
            other = Project(self.loaded, self.options)
            other.setting, other.file_problems = setting, self.file_problems
            other._drawings = drawings
            yield other

    def use_paper(self, printing: PrintOptions | None) -> None:
        """A component may fill its page, and so must be drawn again for other paper."""
        from kitgen.sheets.footer_position import page_room

        self._printing = printing or self._printing
        if printing and self.scenario.components and page_room(printing) != self._page:
            self._page = page_room(printing)
            vars(self).pop("_pieces", None)

    def _unless_too_big(self) -> list[Problem]:
        """The problems that need no drawing. Raises KitError if there is too much to draw."""
        problems = [*self.file_problems, *self.edition_problems]
        if _too_big(problems):
            raise KitError(*in_file_order(problems))
        return problems

    def _rulebook_problems(self, *, with_odds: bool = True) -> Sequence[Problem]:
        if not (self.scenario.rulebook and self.is_playable):
            return ()
        from kitgen.kit.rulebook import check_rulebook

        drawn, budget = self._pieces.drawn, self.options.budget
        return check_rulebook(drawn, self._printing, budget, with_odds=with_odds)

    def _size_problems(self, printing: PrintOptions | None) -> Sequence[Problem]:
        from kitgen.sheets.size_checks import size_problems

        return size_problems(self._pieces.drawn.pieces, printing) if printing else ()


def _check_documents(context: RenderContext) -> Sequence[Problem]:
    from kitgen.documents.check import check_front_matter

    problems = check_front_matter(context.edition, context.theme, context.words)
    if context.edition.scenario.cover:
        from kitgen.kit.cover_page import check_cover_page

        problems += check_cover_page(context)
    return problems


def _check_each_editions_documents(editions: Iterable[Edition]) -> list[Sequence[Problem]]:
    from kitgen.pieces.catalogue import render_context

    return [_check_documents(render_context(edition)) for edition in editions]


def _prove(
    editions: list[Edition], budget: int | None, others: Iterable[Edition] = ()
) -> Sequence[Problem]:
    if not (editions and _has_play(editions[0])):
        return ()
    from kitgen.rules.proof import prove

    return prove(editions, budget, others)


def _too_big(problems: Iterable[Problem]) -> bool:
    return any(problem.code == "too-big" for problem in problems)


def _has_play(edition: Edition) -> bool:
    scenario = edition.scenario
    return bool(scenario.setup or scenario.round or scenario.finally_ or scenario.endings)


def _naming_setting(problems: Iterable[Problem], edition: Edition) -> list[Problem]:
    remark = f"This is with {edition.setting.describe()}."
    return [replace(problem, message=f"{problem.message} {remark}") for problem in problems]


def _first_sightings(by_setting: Iterable[Sequence[Problem]]) -> Iterator[Problem]:
    """A fault that several settings share is told only for the first of them."""
    seen: set[tuple[str, Location]] = set()
    for problems in by_setting:
        yield from (problem for problem in problems if (problem.code, problem.at) not in seen)
        seen.update((problem.code, problem.at) for problem in problems)
