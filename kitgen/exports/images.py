"""A transparent PNG and an SVG of each side of each design."""

from collections import Counter
from math import floor, sqrt

from kitgen.drawing.piece import Piece
from kitgen.exports.artwork import cut_out, sides_of, trim_box
from kitgen.exports.export_options import ExportOptions, TargetResult
from kitgen.exports.file_names import side_stems
from kitgen.exports.rasterise import Viewport, write_pngs
from kitgen.kit.output_folder import StagedFiles
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import Problem
from kitgen.units import INCH
from kitgen.writers.safe_csv import csv_text
from kitgen.writers.svg import svg_text

_MOST_PIXELS = 40_000_000
_LONGEST_SIDE = 16_384
_HEADER = "component", "name", "kind", "count", "width_mm", "height_mm", "front", "back"


def write(drawn: DrawnKit, options: ExportOptions, staged: StagedFiles) -> TargetResult:
    counts = Counter(drawn.pieces)
    stems = side_stems(counts)
    views: dict[str, Viewport] = {}
    for piece, names in stems.items():
        dpi = min(options.dpi, _highest_dpi(piece))
        for side, stem in zip(sides_of(piece), names, strict=False):
            if (name := f"png/{stem}.png") not in views:
                drawing = cut_out(piece, side, opaque=piece.stock != "transparency")
                views[name] = Viewport.at(dpi, drawing, trim_box(piece))
                # A back's title must not be that of one of its fronts.
                title = piece.label if side == "front" and piece.label else piece.title
                svg = svg_text(drawing, piece.width, piece.height, title)
                staged.write_text(f"svg/{stem}.svg", svg)
    write_pngs(views, staged, transparent=True)
    rows = (
        (each.title, each.label or each.title, each.kind, count, *trim_box(each)[2:], *stems[each])
        for each, count in counts.items()
    )
    staged.write_text("counts.csv", csv_text(_HEADER, rows))
    coarse = [_coarser(piece) for piece in counts if _highest_dpi(piece) < options.dpi]
    return TargetResult(drawn.pieces, warnings=coarse)


def _highest_dpi(piece: Piece) -> int:
    by_area = sqrt(_MOST_PIXELS / (piece.width * piece.height))
    return floor(INCH * min(by_area, _LONGEST_SIDE / max(piece.width, piece.height)))


def _coarser(piece: Piece) -> Problem:
    message = (
        f"'{piece.title}' is so large that its PNG is at {_highest_dpi(piece)} dpi. "
        "Use its SVG, or choose that --dpi to have every piece to one scale."
    )
    return Problem("low-resolution", message, piece.at, "warning")
