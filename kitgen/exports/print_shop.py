"""A PDF for a print shop: one side of one piece to a page, with its trim and bleed marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.page import Page, Side
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.exports.artwork import edge_of, sides_of, trim_box
from kitgen.exports.export_options import (
    CUT_COLOUR,
    SCORE_COLOUR,
    ExportOptions,
    Omission,
    TargetResult,
)
from kitgen.kit.output_folder import StagedFiles
from kitgen.kit.print_job import title_of
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem
from kitgen.sheets.backs import as_seen, drawing_of
from kitgen.units import INCH
from kitgen.writers.pdf import PrintBoxes, pdf_bytes
from kitgen.writers.pdfx.press import Press
from kitgen.writers.safe_csv import Cell, csv_text
from kitgen.writers.shared_resources import SharedResources

_LONGEST_SIDE = 200 * INCH - 2 * BLEED
_TOO_LONG = "a PDF page is at most 5 m long"
_LINE = 0.1
_HEADER = (
    *("component", "name", "count", "first_page", "last_page"),
    *("sides", "stock", "width_mm", "height_mm", "die_cut"),
)


def write(drawn: DrawnKit, options: ExportOptions, staged: StagedFiles) -> TargetResult:
    too_long = [piece for piece in drawn.pieces if not _fits(piece)]
    # Two-sided pieces come first, so that each of their fronts is an odd page.
    counts = Counter(sorted(filter(_fits, drawn.pieces), key=lambda piece: piece.back is None))
    if not counts:
        message = f"'{too_long[0].title}' is too long: {_TOO_LONG}. Make it smaller."
        raise KitError(Problem("too-big", message, too_long[0].at))
    sides = [(piece, side) for piece in counts.elements() for side in sides_of(piece)]
    art = [drawing_of(piece, side) for piece, side in sides]
    staged.path("shop.pdf").write_bytes(_pdf(sides, art, title_of(drawn), options.press))
    if any(map(_is_die_cut, counts)):
        dieline = cache(_dieline)
        lines = [dieline(piece, side) for piece, side in sides]
        staged.path("dielines.pdf").write_bytes(_pdf(sides, lines, title_of(drawn), options.press))
    staged.write_text("pages.csv", csv_text(_HEADER, _rows(counts)))
    notes = list(_ink_notes(art, options.press)) if options.press else []
    return TargetResult(list(counts.elements()), [Omission(too_long, _TOO_LONG)], notes)


def _ink_notes(art: Sequence[Group], press: Press) -> Iterator[str]:
    yield f"It is PDF/X-4, in the inks of '{press.name}'. Bright colours will print duller."
    shared = SharedResources(art)
    if shared.copied_pages:
        yield "The PDF's cards are now pictures at 300 dpi, with their black text at 600 dpi."
    if shared.has_pictures:
        yield "Black lettering that is part of a colour picture or a scan prints in all four inks."


def _fits(piece: Piece) -> bool:
    return max(piece.width, piece.height) <= _LONGEST_SIDE


def _is_die_cut(piece: Piece) -> bool:
    return bool(piece.outline or piece.holes or piece.folds)


def _pdf(
    sides: Sequence[tuple[Piece, Side]], drawings: Sequence[Group], title: str, press: Press | None
) -> bytes:
    pages, boxes, starts = [], {}, dict[str, tuple[int, str]]()
    for index, ((piece, _), drawing) in enumerate(zip(sides, drawings, strict=True)):
        trim = Box(BLEED, BLEED, piece.width, piece.height)
        boxes[index] = PrintBoxes(trim, bleed := trim.inset(-BLEED))
        placed = Group((drawing,), translation(BLEED, BLEED))
        pages.append(Page(width=bleed.width, height=bleed.height, drawing=placed))
        starts.setdefault(piece.component, (index, piece.title))
    return pdf_bytes(pages, title=title, bookmarks=[*starts.values()], boxes=boxes, press=press)


def _dieline(piece: Piece, side: Side) -> Group:
    lines = {SCORE_COLOUR: piece.folds, CUT_COLOUR: (*piece.holes, edge_of(piece))}
    return Group(
        tuple(
            Path(as_seen(outline, piece, side), stroke=Stroke(colour, _LINE))
            for colour, outlines in lines.items()
            for outline in outlines
        )
    )


def _rows(counts: Counter[Piece]) -> Iterator[tuple[Cell, ...]]:
    last = 0
    for piece, count in counts.items():
        sides = len(sides_of(piece))
        first, last = last + 1, last + count * sides
        yield (
            *(piece.title, piece.label or piece.title, count, first, last, sides, piece.stock),
            *trim_box(piece)[2:],
            "yes" if _is_die_cut(piece) else "no",
        )
