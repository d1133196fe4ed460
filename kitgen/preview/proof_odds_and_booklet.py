"""The preview's slow work: playing the rules, and making the odds and the booklet."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from kitgen.kit.build_options import PlayOptions
from kitgen.kit.project import Project
from kitgen.preview.page_choices import still_offered
from kitgen.preview.piece_gallery import Json
from kitgen.preview.report_json import problems_of
from kitgen.problems import KitError, OptionError, Problem
from kitgen.scenario.load_result import LoadResult
from kitgen.sheets.print_options import PrintOptions
from kitgen.submit import run_here

_BOOKLET_DPI = 130


@dataclass(frozen=True)
class CheckRequest:
    """What to check, and what to make besides."""

    read: Callable[[], LoadResult]
    choices: PlayOptions
    printing: PrintOptions
    with_odds: bool = False
    with_booklet: bool = False
    box_thickness: float | None = None  # The cover counts any boxes.


class PagePicture(NamedTuple):
    """A page of the booklet. Its size is in pixels."""

    png: bytes
    width: int
    height: int


@dataclass(frozen=True)
class CheckResult:
    """What a check found, and the odds or booklet if they were asked for."""

    problems: tuple[Problem, ...] = ()
    odds: Json | None = None
    booklet: tuple[PagePicture, ...] = ()
    advice: str = ""
    files: tuple[Path, ...] = ()


def check(request: CheckRequest) -> CheckResult:
    try:
        return _check(request)
    except OptionError:
        return CheckResult()  # The quick view has said so.
    except Exception as error:
        return CheckResult(problems_of(error))


def _check(request: CheckRequest) -> CheckResult:
    loaded = request.read()
    project = Project(loaded, still_offered(request.choices, loaded.scenario))
    odds, booklet, advice, budget = None, [], "", request.choices.budget
    try:
        checked = project.full_check(request.printing, with_documents=True)
        drawn, problems = checked.chosen((), request.box_thickness)
    except KitError as error:
        drawn, problems = None, error.problems
    if request.with_odds:
        from kitgen.preview.odds_json import odds_json
        from kitgen.rules.summary import summarise

        # A fault in a piece leaves the odds as they are. One in the rules is among the problems.
        with suppress(KitError):
            odds = odds_json(summarise(project.playable(), budget=budget), project.edition)
    if request.with_booklet and drawn:
        from kitgen.kit.document_builder import DocumentBuilder

        made = DocumentBuilder(request.printing, budget, run_here).job(drawn).booklet
        if made:
            problems, advice = (*problems, *made.problems), made.advice
            booklet = _pictures(made.pdf) if made.pdf else []
    files = tuple(project.scenario.folders.sought)
    return CheckResult(problems, odds, tuple(booklet), advice, files)


def _pictures(pdf: bytes) -> list[PagePicture]:
    from kitgen.writers.png import page_images

    pictures = []
    for image in page_images(pdf, _BOOKLET_DPI):
        image.save(file := BytesIO(), "png", compress_level=1)
        pictures.append(PagePicture(file.getvalue(), *image.size))
    return pictures
