"""The grid that a user's measures describe. What they leave out is found, or else centred."""

from kitgen.drawing.geometry import Box
from kitgen.reprint.card_sizes import WIDEST_BLEED, misfit
from kitgen.reprint.grids.grid import Grid, Span, crossed, evenly
from kitgen.reprint.grids.ink_blocks import blocks_of
from kitgen.reprint.grids.masks import runs
from kitgen.reprint.grids.page_view import PageView
from kitgen.reprint.options import MOST_ACROSS, ReprintOptions


def agreeing_grid(grids: list[Grid], options: ReprintOptions) -> Grid | None:
    """The first of a page's own grids that is as the user says, at the size that they give."""
    if options.origin is not None or options.gutter is not None:
        return None
    for grid in grids:
        if options.grid not in (None, grid.shape):
            continue
        if options.cell is None:
            return Grid(grid.cells, grid.evidence, grid.doubt * (grid.evidence == "spacing"))
        if options.grid or misfit(grid.size, options.cell) <= 2 * WIDEST_BLEED:
            cells = grid.resized(options.cell).cells
            if not any(
                cell.inset(0.5).meets(other) for n, cell in enumerate(cells) for other in cells[:n]
            ):
                return Grid(cells, "your measures")
    return None


def measured_grid(view: PageView, options: ReprintOptions) -> Grid:
    inked = view.box if options.grid == (1, 1) else _inked_area(view)
    columns, rows = (_spans(view, inked, options, axis) for axis in (0, 1))
    is_exact = (options.cell and options.origin) or options.grid == (1, 1)
    doubt = "" if is_exact else "nothing on the page confirms where the cuts are"
    return Grid.of(crossed(columns, rows), "your measures", doubt)


def _inked_area(view: PageView) -> Box:
    """Without any heading or footer, if the cards are blocks."""
    blocks = list(blocks_of(view.ink, view.scale))
    if blocks and view.ink_area(Box.holding(blocks)) > 0.9 * view.ink_area(view.box):
        return Box.holding(blocks)
    return view.box


def _spans(view: PageView, inked: Box, options: ReprintOptions, axis: int) -> list[Span]:
    page = view.box[axis + 2]
    start, end = inked[axis], inked[axis] + inked[axis + 2]
    if options.origin:
        start, end = options.origin[axis], page - options.origin[axis]
    gutter = options.gutter[axis] if options.gutter else 0.0
    count = options.grid[axis] if options.grid else 0
    if options.cell:
        size = options.cell[axis]
        room = page - start if options.origin else end - start
        count = count or min(MOST_ACROSS, max(1, int((room + gutter + 0.5) / (size + gutter))))
        if not options.origin:
            start = (start + end - count * (size + gutter) + gutter) / 2
    else:
        if options.gutter is None and inked != view.box:
            gutter = _blank_gutter(view, inked, count, axis)
        size = (end - start + gutter) / count - gutter
    return evenly(start, size, count, gutter)


def _blank_gutter(view: PageView, inked: Box, count: int, axis: int) -> float:
    """The width of the blank bands between the cards, if there is just one for each cut."""
    blank = runs(~view.ink[view.window(inked)].any(axis=axis))
    widths = [(end - start) / view.scale for start, end in blank]
    return min(widths) if widths and len(widths) == count - 1 else 0.0
