"""From a scenario to a kit in its folder."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen import markup
from kitgen.drawing.page import Page
from kitgen.kit.checking import Choices, approve, playable
from kitgen.kit.files import Progress, Wanted, quiet, write_files
from kitgen.kit.folder import kit_folder, replacing
from kitgen.kit.job import Job
from kitgen.kit.manifest import manifest_text
from kitgen.kit.selection import selected
from kitgen.pieces.catalogue import Drawn, open_studio
from kitgen.problems import KitError, Location, OptionError, Problem, has_errors, in_file_order
from kitgen.scenario.result import Reading
from kitgen.sheets.backs import lost_backs
from kitgen.sheets.impose import impose
from kitgen.sheets.options import Printing

if TYPE_CHECKING:
    from kitgen.reference.inputs import Booklet

# Waits for the pages behind the cover.
Inside = Callable[[], "Booklet | None"]


@dataclass(frozen=True, kw_only=True)
class Order:
    """All that is asked of a build, other than the scenario."""

    output: Path = Path("output")
    choices: Choices = field(default_factory=Choices)
    printing: Printing = field(default_factory=Printing)
    wanted: Wanted = field(default_factory=Wanted)
    only: tuple[str, ...] = ()  # COMPONENT or COMPONENT.ID
    box_thickness: float | None = None  # One card's, if boxes are wanted.
    with_booklet: bool = True
    spare_core: bool = False  # Whether a second process may help.


@dataclass(frozen=True, kw_only=True)
class Kit:
    """What a build made."""

    title: str
    folder: Path
    files: tuple[Path, ...]
    pages: int
    pieces: Mapping[str, int]  # By kind.
    sheets: Mapping[str, int]  # By stock.
    warnings: tuple[Problem, ...]


def build(reading: Reading, order: Order, progress: Progress = quiet) -> Kit:
    """Raises KitError, having written nothing, if the scenario has an error."""
    with_booklet = order.with_booklet and not order.only
    progress("checking and drawing")
    with ExitStack() as errands:
        inside = _begin_inside(reading, order, errands) if with_booklet else None
        approved = approve(reading, order.choices, with_booklet=with_booklet)
        drawn = dressed(approved.drawn, order)
        if with_booklet:
            progress("setting the cover, reference and odds")
            job = booklet_job(drawn, order.printing, order.choices.budget, inside)
        else:
            progress("laying out")
            job = Job(title_of(drawn), order.printing, sheets_of(drawn, order.printing))
    problems = [*approved.warnings, *drawn.problems, *lost_backs(drawn.pieces, order.printing)]
    return deliver(job, kit_folder(order.output, reading.scenario.name), order, problems, progress)


def dressed(drawn: Drawn, order: Order) -> Drawn:
    """The pieces that were asked for, with their boxes."""
    pieces = selected(drawn.pieces, order.only)
    if order.box_thickness is not None:
        from kitgen.pieces.boxes import draw_boxes

        pieces += tuple(draw_boxes(pieces, drawn.studio, order.box_thickness))
    return replace(drawn, pieces=pieces)


def title_of(drawn: Drawn) -> str:
    return markup.plain(drawn.studio.edition.scenario.title)


def sheets_of(drawn: Drawn, printing: Printing, first_page: int = 1) -> tuple[Page, ...]:
    studio = drawn.studio
    return impose(
        drawn.pieces,
        printing,
        footer=studio.edition.scenario.title,
        face=studio.theme.body,
        words=studio.words,
        first_page=first_page,
    )


def deliver(
    job: Job,
    folder: Path,
    order: Order,
    problems: list[Problem],
    progress: Progress = quiet,
    scenarios: Mapping[int, str] | None = None,
    more_html: Mapping[str, str] | None = None,
) -> Kit:
    """Write a job's files and manifest, unless one of its problems is an error.

    `more_html`, by file name, is written whenever the booklet is written as HTML.
    """
    if job.booklet:
        problems = [*problems, *job.booklet.problems]
    if has_errors(problems):
        raise KitError(*in_file_order(problems))
    with replacing(folder) as draft:
        write_files(job, order.wanted, draft, progress)
        if more_html and "reference.html" in draft.names:
            for name, html in more_html.items():
                draft.write_text(name, html)
        draft.write_text("manifest.json", manifest_text(job, scenarios))
    if job.booklet and job.booklet.advice:
        at = Location(str(folder / "reference.html"))
        draft.warnings.append(Problem("no-pango", job.booklet.advice, at, "warning"))
    kinds = {each.number: each.piece.kind for page in job.pages for each in page.placements}
    return Kit(
        title=job.title,
        folder=folder,
        files=tuple(folder / name for name in draft.names),
        pages=job.page_count,
        pieces=dict(Counter(kinds.values()).most_common()),
        sheets={str(stock): count for stock, count in job.sheets().items()},
        warnings=(*in_file_order(problems), *draft.warnings),
    )


def booklet_job(
    drawn: Drawn, printing: Printing, budget: int | None, inside: Inside | None = None
) -> Job:
    """The cover tells of the sheets, and their page numbers follow from its length."""
    from kitgen.kit.contents import contents_of
    from kitgen.reference.booklet import make_booklet
    from kitgen.rules.summary import summarise

    summary = summarise(drawn.studio.edition, budget=budget)
    booklet = make_booklet(
        contents_of(drawn, printing, sheets_of(drawn, printing), summary), inside
    )
    return Job(title_of(drawn), printing, sheets_of(drawn, printing, booklet.pages + 1), booklet)


def _begin_inside(reading: Reading, order: Order, errands: ExitStack) -> Inside | None:
    """The reference and the odds take as long as all the rest, and need none of it."""
    scenario = reading.scenario
    if (
        not (order.spare_core and scenario.round)
        or scenario.reference.html
        or scenario.reference.css
    ):
        return None
    from kitgen.kit.workers import Errand

    errand = Errand(partial(_inside, reading, order))
    errands.callback(errand.stop)
    return errand.result


def _inside(reading: Reading, order: Order) -> "Booklet | None":
    from kitgen.kit.contents import inner_contents
    from kitgen.reference.booklet import make_inside
    from kitgen.rules.summary import summarise

    try:
        edition = playable(reading, order.choices.numbers, order.choices.variants)
        summary = summarise(edition, budget=order.choices.budget)
        return make_inside(inner_contents(open_studio(edition), order.printing, summary))
    except (KitError, OptionError):
        return None  # The build itself meets the same fault, and tells of it.
