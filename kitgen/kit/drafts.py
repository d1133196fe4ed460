"""What `--draft` adds to a build: a kit is printed despite its errors, and says so."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kitgen.drawing.geometry import Box
from kitgen.drawing.page import Page
from kitgen.kit.print_job import PrintJob, job_of
from kitgen.pieces.catalogue import KNOCK_ON_ERRORS, DrawnKit
from kitgen.pieces.draft_marks import draft_label, with_draft_marks
from kitgen.problems import KitError, Problem, errors_in
from kitgen.sheets.print_options import MARGIN, PrintOptions
from kitgen.sheets.size_checks import size_problems, spread_if_too_big

_HEADING_HEIGHT = 3.4  # The room between the paper's margin and the page's own.
_NO_FRONT_MATTER = (
    "This draft has no cover, quick reference or odds, as its errors keep them from being made. "
    "Mend those to get them."
)


def draft_job(
    drawn: DrawnKit,
    problems: Sequence[Problem],
    printing: PrintOptions,
    with_booklet: Callable[[DrawnKit], PrintJob] | None,
) -> tuple[PrintJob, DrawnKit, list[Problem]]:
    """The job, its marked pieces, and all problems as warnings. With no errors, it is no draft."""
    pieces, spread = spread_if_too_big(drawn.pieces, printing)
    if errors := [*errors_in(problems), *spread]:
        drawn = with_draft_marks(replace(drawn, pieces=pieces), errors)
    problems = [*problems, *spread, *size_problems(pieces, printing)]
    job = None
    try:
        job = with_booklet(drawn) if with_booklet else None
    except (KitError, *KNOCK_ON_ERRORS):
        if not errors:
            raise
        problems.append(Problem("not-printed", _NO_FRONT_MATTER, drawn.context.edition.scenario.at))
    if job and job.booklet:
        problems += job.booklet.problems
        pdf = job.booklet.pdf
        if pdf and errors:
            pdf = _with_draft_heading(pdf, job.booklet.pages, drawn, printing)
        job = replace(job, booklet=replace(job.booklet, pdf=pdf, problems=()))
    warnings = [replace(problem, severity="warning") for problem in problems]
    return job or job_of(drawn, printing), drawn, warnings


def _with_draft_heading(pdf: bytes, pages: int, drawn: DrawnKit, printing: PrintOptions) -> bytes:
    from kitgen.writers.pdf_join import stamp

    box = Box(0, 0, printing.paper.width - 2 * MARGIN, _HEADING_HEIGHT)
    label = draft_label(drawn.context.words("draft.heading"), box, drawn.context)
    heading = Page(width=box.width, height=box.height, drawing=label)
    return stamp(pdf, [heading] * pages, [(page, (MARGIN, MARGIN)) for page in range(pages)])
