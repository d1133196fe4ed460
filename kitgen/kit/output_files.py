"""Writes a print job's files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from kitgen.drawing.page import Page
from kitgen.kit.build_options import SPLITS, BuildOptions
from kitgen.kit.output_folder import StagedFiles
from kitgen.kit.print_job import PrintJob
from kitgen.writers.pdf import pdf_bytes

PNG_DPI = 300

# Hears of each stage as it begins.
Progress = Callable[[str], None]


def quiet(stage: str) -> None:
    """Progress that nobody watches."""


def write_files(
    job: PrintJob, options: BuildOptions, staged: StagedFiles, progress: Progress = quiet
) -> None:
    if _has_pages(job, options):
        progress("writing the PDF")
        pdf = whole_pdf(job)
        if "pdf" in options.formats:
            staged.path("kit.pdf").write_bytes(pdf)
        if "png" in options.formats:
            progress("writing PNG pages")
            _write_pngs(pdf, job, staged)
    if job.booklet and is_booklet_html(job, options):
        staged.write_text("reference.html", job.booklet.html)
    for name, data in job.booklet.files if job.booklet else ():
        staged.path(name).write_bytes(data)
    if "svg" in options.formats:
        progress("writing SVG sheets")
        _write_svgs(job, staged)
    for name, part in _split_pdfs(job, options.split) if options.split else ():
        staged.path(f"kit-{name}.pdf").write_bytes(part)


def is_booklet_html(job: PrintJob, options: BuildOptions) -> bool:
    """Whether the booklet is written as reference.html, since no PDF or PNG will have it."""
    booklet = job.booklet
    return bool(booklet and booklet.html and not (booklet.pdf and _has_pages(job, options)))


def _has_pages(job: PrintJob, options: BuildOptions) -> bool:
    return job.page_count > 0 and not {"pdf", "png"}.isdisjoint(options.formats)


def whole_pdf(job: PrintJob) -> bytes:
    duplex = job.printing.flip if job.printing.backs == "duplex" else None
    if not (job.booklet and job.booklet.pdf):
        return pdf_bytes(job.pages, title=job.title, bookmarks=job.bookmarks(), duplex=duplex)
    from kitgen.writers.pdf_join import join_pdfs

    sheets = [pdf_bytes(job.pages, title=job.title, duplex=duplex)] if job.pages else []
    parts = [job.booklet.pdf, *sheets]
    return join_pdfs(parts, title=job.title, bookmarks=job.bookmarks(), duplex=duplex)


def page_name(job: PrintJob, number: int) -> str:
    return f"page-{number:0{max(2, len(str(job.page_count)))}}"


def _write_svgs(job: PrintJob, staged: StagedFiles) -> None:
    from kitgen.writers.svg import svg_text

    for number, page in job.numbered_pages():
        if page.placements:
            svg = svg_text(page.drawing, page.width, page.height, job.title)
            staged.write_text(f"svg/{page_name(job, number)}.svg", svg)


def _write_pngs(pdf: bytes, job: PrintJob, staged: StagedFiles) -> None:
    from kitgen.writers.png import page_images

    images = page_images(pdf, PNG_DPI, drawings=[page.drawing for page in job.pages])
    for number, image in enumerate(images, 1):
        path = staged.path(f"png/{page_name(job, number)}.png")
        image.save(path, dpi=(PNG_DPI, PNG_DPI), compress_level=3)


def _split_pdfs(job: PrintJob, split: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """A file of backs keeps its blank pages, so that it matches the printed stack of fronts."""
    if job.booklet and job.booklet.pdf:
        yield "booklet", job.booklet.pdf
    padded = bool(job.pages) and job.pages[0].side == "back"
    groups: dict[str, list[Page]] = defaultdict(list)
    for page in job.pages[padded:]:
        names = {"stock": page.stock, "sides": f"{page.side}s"}
        groups["-".join(names[way] for way in SPLITS if way in split)].append(page)
    duplex = job.printing.flip if job.printing.backs == "duplex" and "sides" not in split else None
    for name, pages in groups.items():
        if any(page.placements for page in pages):
            yield name, pdf_bytes(pages, title=job.title, duplex=duplex)
