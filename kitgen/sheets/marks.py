"""Printer's marks: cut marks, fold lines, alignment crosses and table numbers, all on fronts."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kitgen.drawing.colours import BLACK, WHITE
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.geometry import Box, Point, Transform
from kitgen.drawing.outlines import Outline, circle, combined, crosshair, polyline, rectangle
from kitgen.drawing.piece import MARK_SIZE
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import Fold, SplitPart, transposed

# How far a cut mark runs out from a corner, and in along the cut.
CUT_MARK_LENGTH = 5
_ARM = 1.2
_CLEARANCE = 0.7
# How far a knife may slip and still meet no outside mark; and the shortest that is worth drawing.
_SLIP = 1
_SHORTEST = 1
_SAME_LINE = 0.01

_CUT = Stroke("#222222", 0.13)
_FAINT = Stroke("#666666", 0.13)
_FOLD = Stroke("#444444", 0.18, (2, 1.2))
_UNDERLINE = Stroke(BLACK, 0.2)

_Interval = tuple[float, float]


def cut_marks(
    boxes: Sequence[Box], others: Sequence[Box], page: Box, printing: PrintOptions
) -> Group:
    """Marks on the lines of the boxes' edges. They stop short of every other box."""
    if printing.marks == "none":
        return Group(())
    across = [
        polyline((start, y), (end, y))
        for y, (start, end) in _level_marks(boxes, others, page, printing)
    ]
    boxes, others = ([transposed(box) for box in group] for group in (boxes, others))
    down = [
        polyline((x, start), (x, end))
        for x, (start, end) in _level_marks(boxes, others, transposed(page), printing)
    ]
    return Group(_with_white_edge(across + down, _CUT))


def art_to_avoid(boxes: Sequence[Box], bled: Sequence[Box]) -> list[Box]:
    """What outside marks keep off: each piece with its bleed, and with room for a slip."""
    grown = (box.inset(_CLEARANCE - _SLIP) for box in boxes)
    return [Box.holding(pair) for pair in zip(grown, bled, strict=True)]


def count_cuts(boxes: Sequence[Box], shaped: Sequence[Box]) -> int:
    """The straight cuts that free the boxes. Each runs on until a piece lies across its line."""
    count = 0
    for turn in (lambda box: box), transposed:
        square, every = list(map(turn, boxes)), list(map(turn, (*boxes, *shaped)))
        for y, spans in _levels(square).items():
            stops = sorted(
                box.x for box in every if box.y + _SAME_LINE < y < box.bottom - _SAME_LINE
            )
            count += len({bisect(stops, start) for start, _ in spans})
    return count


def _levels(boxes: Sequence[Box]) -> dict[float, list[_Interval]]:
    """The boxes' top and bottom edges, by their height."""
    levels: dict[float, list[_Interval]] = {}
    for box in boxes:
        for y in (box.y, box.bottom):
            levels.setdefault(round(y, 4), []).append((box.x, box.right))
    return levels


def edges(boxes: Sequence[Box], printing: PrintOptions) -> Group:
    """A faint line round each box, which shows where two pieces of one colour meet."""
    if printing.marks != "corners" or printing.ink == "low":
        return Group(())  # The cut marks are whole lines already, or are not wanted.
    return Group(_with_white_edge(map(rectangle, boxes), _FAINT))


def _level_marks(
    boxes: Sequence[Box], others: Sequence[Box], page: Box, printing: PrintOptions
) -> Iterator[tuple[float, _Interval]]:
    """The level marks, each as its height and its span."""
    obstacles = [(box.y, box.bottom, box.x, box.right) for box in (*boxes, *others)]
    reach = page.width if printing.marks == "lines" else CUT_MARK_LENGTH
    # In low ink no colour shows where a piece ends, so its whole edge is drawn.
    arm = page.width if printing.marks == "lines" or printing.ink == "low" else _ARM
    for y, spans in _levels(boxes).items():
        met = [box[2:] for box in obstacles if box[0] - _SAME_LINE <= y <= box[1] + _SAME_LINE]
        marks, corners = [], set()
        if printing.marks != "outside":
            marks += [(start, min(end, start + arm)) for start, end in spans]
            marks += [(max(start, end - arm), end) for start, end in spans]
            corners = {round(x, 4) for span in spans for x in span}
        ends = [page.x, *(x for span in _merged(met) for x in span), page.right]
        gaps = zip(ends[::2], ends[1::2], strict=True)
        if printing.cuts_straight:
            marks += _through_gaps(gaps, corners, page)
        else:
            marks += _into_gaps(gaps, corners, reach)
        yield from ((y, span) for span in _merged(marks))


def _into_gaps(gaps: Iterable[_Interval], corners: set[float], reach: float) -> Iterator[_Interval]:
    """The stretches of a line that run from a corner out into the waste."""
    for start, end in gaps:
        from_start, from_end = round(start, 4) in corners, round(end, 4) in corners
        length = min(reach, end - start - (0 if from_start and from_end else _CLEARANCE))
        if from_start and length > 0:
            yield start, start + length
        if from_end and length > 0:
            yield end - length, end


def _through_gaps(gaps: Iterable[_Interval], corners: set[float], page: Box) -> Iterator[_Interval]:
    """All of a line that lies in the waste, out to the paper's edges. It touches only corners."""
    for near, far in gaps:
        start = near if near == page.x or round(near, 4) in corners else near + _CLEARANCE
        end = far if far == page.right or round(far, 4) in corners else far - _CLEARANCE
        if end - start >= _SHORTEST:
            yield start, end


def _merged(spans: Iterable[_Interval]) -> list[_Interval]:
    merged: list[_Interval] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + _SAME_LINE:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


@lru_cache(maxsize=256)
def guides(cuts: tuple[Outline, ...], folds: tuple[Outline, ...]) -> Group:
    """A piece's own cut lines and dashed folds."""
    return Group((*_with_white_edge(cuts, _FAINT), *_with_white_edge(folds, _FOLD)))


def centre_line(fold: Fold, frame: Box, footer: Box | None) -> Path:
    """The dashed line to fold a sheet on. It stops short of a footer that lies across it."""
    if fold == "down":
        frame, footer = transposed(frame), footer and transposed(footer)
    middle, start, end = frame.centre[1], frame.x, frame.right
    if footer and footer.y < middle < footer.bottom:
        if footer.x > frame.centre[0]:
            end = min(end, footer.x - _CLEARANCE)
        else:
            start = max(start, footer.right + _CLEARANCE)
    ends = [(x, middle) if fold == "across" else (middle, x) for x in (start, end)]
    return Path(polyline(*ends), stroke=_FOLD._replace(width=0.25, dash=(3, 2)))


def join_marks(part: SplitPart, transform: Transform, printing: PrintOptions) -> Group:
    """The crosses and cut marks round one part of a large piece."""
    crosses = combined(circle(at, 1.1) + crosshair(at, 1.7) for at in part.crosses)
    cuts = () if printing.marks == "none" else part.cut_marks
    return Group((Path(crosses, stroke=Stroke(BLACK, 0.18)), Path(cuts, stroke=_CUT)), transform)


@lru_cache(maxsize=256)
def table_mark(table: int, centre: Point, face: Typeface) -> Group:
    """The table's number on a white disc: light, so that it can't show from behind."""
    disc = Path(circle(centre, MARK_SIZE / 2 - 0.1), WHITE, Stroke(BLACK, 0.15))
    style = TextStyle(face, 6, min_size=2, bold=True, align="centre", valign="middle", leading=1)
    number = set_text(str(table), Box.around(centre, MARK_SIZE - 0.55, MARK_SIZE), style)
    shapes: list[Shape] = [disc, number.shape]
    if set(str(table)) <= set("0689") and set(str(table)) & set("69"):  # It reads upside down too.
        (x, y), half = centre, min(0.7, number.width / 2)
        shapes.append(Path(polyline((x - half, y + 1.02), (x + half, y + 1.02)), stroke=_UNDERLINE))
    return Group(tuple(shapes))


def _with_white_edge(outlines: Iterable[Outline], stroke: Stroke) -> tuple[Shape, ...]:
    """Dark lines with a white edge, which show on light and dark alike."""
    lines = combined(outlines)
    edge = stroke._replace(colour=WHITE, width=stroke.width + 0.16)
    return (Path(lines, stroke=edge), Path(lines, stroke=stroke)) if lines else ()
