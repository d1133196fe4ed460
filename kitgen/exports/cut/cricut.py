"""Sheets for Cricut's Print Then Cut, which cuts round whatever is opaque in a picture."""

from collections.abc import Mapping
from dataclasses import replace

from kitgen.drawing.geometry import Box
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.page import Page, Placement
from kitgen.drawing.shapes import Group
from kitgen.exports.artwork import cut_out
from kitgen.exports.export_options import PRINT_DPI
from kitgen.exports.rasterise import Viewport, write_pngs
from kitgen.kit.output_folder import StagedFiles
from kitgen.problems import OptionError
from kitgen.sheets.backs import as_seen
from kitgen.sheets.marks import guides
from kitgen.sheets.print_options import CRICUT_AREA, PrintOptions
from kitgen.units import INCH
from kitgen.writers.safe_csv import Cell, csv_text

_GAP = 3
_NARROWEST_GAP = 1
_HEADER = "file", "stock", "width_in", "height_in", "width_cm", "height_cm"


def printing_for(printing: PrintOptions) -> PrintOptions:
    """The options, fitted to Print Then Cut. Raises OptionError for what it can't do."""
    if printing.backs == "duplex":
        raise OptionError("Print Then Cut prints on one side. Use --backs fold or --backs none.")
    gap = _GAP if printing.gap is None else printing.gap
    if gap < _NARROWEST_GAP:
        raise OptionError(f"A Cricut cuts pieces that touch as one. Use --gap {_GAP}mm.")
    return replace(printing, area=CRICUT_AREA, gap=gap)


def write_sheets(sheets: Mapping[str, Page], printing: PrintOptions, staged: StagedFiles) -> None:
    """A picture of each sheet, trimmed to its pieces, and the size at which to place it."""
    inker, views = InkConverter(printing.ink), {}
    rows: list[tuple[Cell, ...]] = []
    for name, page in sheets.items():
        window = Box.holding([placed.box for placed in page.placements])
        drawing = Group(tuple(_piece(placed, inker) for placed in page.placements))
        views[file := f"png/{name}.png"] = Viewport.at(PRINT_DPI, drawing, window)
        sizes = (f"{side / unit:.3f}" for unit in (INCH, 10) for side in window[2:])
        rows.append((file, page.stock, *sizes))
    write_pngs(views, staged, transparent=True)
    staged.write_text("sizes.csv", csv_text(_HEADER, rows))


def _piece(placed: Placement, inker: InkConverter) -> Group:
    piece, side = placed.piece, placed.side
    folds = guides((), tuple(as_seen(fold, piece, side) for fold in piece.folds))
    size = piece.width, piece.height
    front, back = (
        art and Group((inker.ink(art, size), folds)) for art in (piece.front, piece.back)
    )
    inked = replace(piece, front=front or piece.front, back=back)
    return Group((cut_out(inked, side),), placed.transform)
