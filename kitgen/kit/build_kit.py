"""The last stages of a build: from a project to a kit in its folder."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from kitgen.kit.build_options import BuildOptions, Kit
from kitgen.kit.changes import BuildRecord
from kitgen.kit.manifest import manifest_text
from kitgen.kit.output_files import Progress, quiet, write_files
from kitgen.kit.output_folder import FileList, kit_folder, replacing
from kitgen.kit.print_job import PrintJob, job_of
from kitgen.kit.project import Project
from kitgen.problems import Location, Problem, has_errors, in_file_order, raise_if_errors
from kitgen.sheets.backs import lost_backs
from kitgen.sheets.size_checks import size_problems


def build(project: Project, options: BuildOptions, progress: Progress = quiet) -> Kit:
    """Raises KitError, having written nothing, if there is an error and it is no draft."""
    progress("checking and drawing")
    printing, documents = options.printing, None
    if options.has_documents:
        from kitgen.kit.document_builder import DocumentBuilder

        documents = DocumentBuilder(printing, project.options.budget, options.submit)
        if project.is_playable:
            documents.begin(project.edition)
    drawn, found = project.pieces_to_print(options)
    problems = [*found, *lost_backs(drawn.pieces, printing)]
    progress("setting the cover, reference and odds" if documents else "laying out")
    if options.draft:
        from kitgen.kit.drafts import draft_job

        with_documents = documents.job if documents else None
        job, drawn, problems = draft_job(drawn, problems, printing, with_documents)
    else:
        problems += size_problems(drawn.pieces, printing)
        job = documents.job(drawn) if documents else job_of(drawn, printing)
    folder = kit_folder(options.output, project.scenario.name)
    files, summary, notes = list(project.loaded.files), None, None
    if not (options.only or has_errors(problems)):
        record = BuildRecord(drawn.pieces)
        if options.changed:
            summary, pdf = record.compare(folder, drawn, printing)
            files += [("changed.pdf", pdf)] if pdf else []
        notes = record.notes
    kit = write_kit(job, folder, options, problems, progress, more_files=files, notes=notes)
    return replace(kit, changes=summary)


def write_kit(
    job: PrintJob,
    folder: Path,
    options: BuildOptions,
    problems: list[Problem],
    progress: Progress = quiet,
    scenarios: Mapping[int, str] | None = None,
    more_files: Iterable[tuple[str, bytes]] = (),
    notes: FileList | None = None,
) -> Kit:
    """Write a job's files and manifest, unless one of its problems is an error."""
    if job.booklet:
        problems = [*problems, *job.booklet.problems]
    raise_if_errors(problems)
    with replacing(folder, options.only) as staged:
        staged.notes.update(notes or {})
        write_files(job, options, staged, progress)
        for name, data in more_files:
            staged.path(name).write_bytes(data)
        staged.write_text("manifest.json", manifest_text(job, scenarios))
    if job.booklet and job.booklet.advice:
        at = Location(str(staged.folder / "reference.html"))
        staged.warnings.append(Problem("no-pango", job.booklet.advice, at, "warning"))
    kinds = {each.number: each.piece.kind.value for page in job.pages for each in page.placements}
    shaped = job.shaped_pieces()
    return Kit(
        title=job.title,
        folder=staged.folder,
        files=tuple(staged.folder / name for name in staged.names),
        pages=job.page_count,
        pieces=dict(Counter(kinds.values()).most_common()),
        sheets={str(stock): count for stock, count in job.sheets().items()},
        cuts=job.cuts()._asdict(),
        keep_shape=tuple(dict.fromkeys(each.title for each in shaped if not each.can_be_square)),
        could_be_square=sum(each.can_be_square for each in shaped),
        warnings=(*in_file_order(problems), *staged.warnings),
    )
