"""The `cut` export: printed sheets, and for each the paths that a cutting machine follows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from kitgen.drawing.page import Page
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.exports.cut import cricut, silhouette
from kitgen.exports.cut.cut_dxf import dxf_file
from kitgen.exports.cut.cut_lines import is_square_card, layers_of, with_round_corners
from kitgen.exports.cut.cut_svg import svg_file
from kitgen.exports.cut.registration_marks import Registration, registration_for
from kitgen.exports.export_options import REGISTRATION_COLOUR, ExportOptions, Omission, TargetResult
from kitgen.kit.manifest import manifest_text
from kitgen.kit.output_files import page_name, whole_pdf
from kitgen.kit.output_folder import StagedFiles
from kitgen.kit.print_job import PrintJob, sheets_of, title_of
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem
from kitgen.sheets.backs import lost_backs
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import fits
from kitgen.sheets.size_checks import size_problems
from kitgen.words import Words

_BY_HAND = "what is spread over sheets is printed, but must be joined and then cut by hand"


def write(drawn: DrawnKit, options: ExportOptions, staged: StagedFiles) -> TargetResult:
    printing, pieces, omissions = options.build.printing, drawn.pieces, []
    if options.cricut or options.silhouette:
        if options.cricut:
            printing = cricut.printing_for(printing)
        else:
            printing = silhouette.printing_for(pieces, printing, options.mark_length)
        machine = "Cricut" if options.cricut else "Silhouette"
        pieces, too_large = _sorted_by_fit(pieces, printing, machine)
        omissions.append(too_large)
    pages = _sheets(pieces, printing, drawn)
    if options.silhouette:
        marks = silhouette.registration(printing.paper, options.mark_length)
    else:
        marks = registration_for(list(filter(_is_cut, pages)), printing)
    job = PrintJob(title_of(drawn), printing, tuple(_marked(page, marks) for page in pages))
    staged.path("print.pdf").write_bytes(whole_pdf(job))
    staged.write_text("manifest.json", manifest_text(job))
    _write_cut_files(job, marks, options, staged)

    spread = _spread(pages)
    omissions.append(Omission(list(spread.values()), _BY_HAND))
    whole = [piece for number, piece in enumerate(pieces, 1) if number not in spread]
    notes = [_stock_note(job), *marks.advice]
    if printing.backs == "fold" and any(piece.back for piece in whole):
        notes.append("Fronts and backs are cut out apart, to be glued together.")
    if options.corner_radius and not any(map(is_square_card, whole)):
        notes.append("--corner-radius changed nothing, as it rounds only square-cornered cards.")
    warnings = [*lost_backs(pieces, printing), *size_problems(pieces, printing)]
    return TargetResult(whole, omissions, notes, warnings)


def _sorted_by_fit(
    pieces: Sequence[Piece], printing: PrintOptions, machine: str
) -> tuple[tuple[Piece, ...], Omission]:
    """Those that fit the machine's area, and the rest. Raises KitError if none does."""
    frame = printing.frame
    large = [piece for piece in pieces if not fits(piece.width, piece.height, frame)]
    reason = f"the {machine}'s area is only {frame.width:.0f} by {frame.height:.0f}mm"
    if len(large) == len(pieces):
        cure = f"Export it without --{machine.lower()}."
        message = f"'{large[0].title}' is too large: {reason}. {cure}"
        raise KitError(Problem("too-big", message, large[0].at))
    small = tuple(piece for piece in pieces if fits(piece.width, piece.height, frame))
    return small, Omission(large, reason)


def _write_cut_files(
    job: PrintJob, marks: Registration, options: ExportOptions, staged: StagedFiles
) -> None:
    pages = enumerate(with_round_corners(job.pages, options.corner_radius), job.first_page)
    sheets = {page_name(job, number): page for number, page in pages if _is_cut(page)}
    palette = REGISTRATION_COLOUR, options.cut_colour, options.score_colour
    for name, page in sheets.items():
        layers = layers_of(page, marks.outlines, options)
        staged.write_text(f"svg/{name}.svg", svg_file(page, layers))
        staged.write_text(f"dxf/{name}.dxf", dxf_file(page, layers, palette))
    if options.cricut:
        cricut.write_sheets(sheets, job.printing, staged)


def _sheets(pieces: Sequence[Piece], printing: PrintOptions, drawn: DrawnKit) -> tuple[Page, ...]:
    context = drawn.context
    # A folded sheet would hide its marks, so the cutter takes it flat.
    words = Words({**context.words.replaced, "sheets.fold": context.words("sheets.glue")})
    flat = replace(drawn, pieces=tuple(pieces), context=replace(context, words=words))
    return sheets_of(flat, printing)


def _is_cut(page: Page) -> bool:
    return page.side == "front" and any(not each.part for each in page.placements)


def _marked(page: Page, marks: Registration) -> Page:
    return replace(page, drawing=Group((page.drawing, marks.drawing))) if _is_cut(page) else page


def _spread(pages: Iterable[Page]) -> dict[int, Piece]:
    return {each.number: each.piece for page in pages for each in page.placements if each.part}


def _stock_note(job: PrintJob) -> str:
    sheets = ", ".join(f"{count:,} of {stock}" for stock, count in job.sheets().items())
    return f"Sheets of {job.printing.paper.name}: {sheets}."
