"""Nests hex tiles like a honeycomb, so that neighbours share their cuts."""

from collections.abc import Iterator
from itertools import product
from math import dist, isclose, sqrt

from kitgen.drawing.geometry import Box, Point, polar, rotation
from kitgen.drawing.outlines import polygon
from kitgen.drawing.piece import Piece
from kitgen.sheets.footer_position import rooms_beside_footer
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import TOLERANCE, Fold, PieceCopy, Sheet, Slot, transposed

_FLATS = sqrt(3) / 2  # Across a hex's flats, for each unit across its corners.
# Round the honeycomb. With more, a corner's bleed would pass the edge of the tile's drawing.
_BLEED = 2.0


def nests(piece: Piece) -> bool:
    """Whether it is a tile that is a regular hexagon."""
    if not (piece.kind.traits.shares_cuts and piece.outline and len(piece.outline) == 7):
        return False
    centre = piece.width / 2, piece.height / 2
    flats, corners = sorted((piece.width, piece.height))
    points = [(numbers[-2], numbers[-1]) for _, numbers in piece.outline[:-1]]
    arms = [dist(a, b) for n, a in enumerate(points) for b in (centre, points[n - 1])]
    return all(isclose(arm, corners / 2, abs_tol=1e-4) for arm in (*arms, flats / sqrt(3)))


def nested(pile: list[PieceCopy], fold: Fold | None, printing: PrintOptions) -> list[Sheet]:
    """Sheets of tiles that are all of one size; none at all, if the paper has no room for one."""
    flats = min(pile[0].piece.width, pile[0].piece.height)
    gap = 2 * (printing.bleed or 0) if printing.gap is None else printing.gap
    most = _BLEED if printing.bleed is None else min(_BLEED, printing.bleed)
    # Bleed gives way only to spare a sheet.
    tries = [
        (_centres(room.inset(bleed / _FLATS), flats, gap, pointy), pointy, bleed)
        for bleed, room, pointy in product(
            (most, most / 2, 0),
            rooms_beside_footer(printing, fold),
            sorted((True, False), key=lambda pointy: pointy != _is_pointy(pile[0].piece)),
        )
    ]
    if not (tries := [each for each in tries if each[0]]):
        return []
    centres, pointy, bleed = min(tries, key=lambda each: -(-len(pile) // len(each[0])))
    sheets = []
    for start in range(0, len(pile), len(centres)):
        items = tuple(pile[start : start + len(centres)])
        taken = {_rounded(centre) for centre in centres[: len(items)]}
        slots = (
            _slot(item.piece, centre, pointy, taken, gap, bleed)
            for item, centre in zip(items, centres, strict=False)
        )
        sheets.append(Sheet(items[0].piece.stock, tuple(slots), items, fold))
    return sheets


def _is_pointy(piece: Piece) -> bool:
    return piece.height > piece.width


def _centres(room: Box, flats: float, gap: float, pointy: bool) -> list[Point]:
    """A honeycomb in the middle of the room, in reading order."""
    if not pointy:
        turned = ((x, y) for y, x in _centres(transposed(room), flats, gap, True))
        return sorted(turned, key=lambda centre: (round(centre[1], 3), centre[0]))
    pitch, across, down = flats + gap, room.width - flats, room.height - flats / _FLATS
    if min(across, down) < 0:
        return []
    halves = int(across / (pitch / 2) + TOLERANCE)
    rows = int(down / (pitch * _FLATS) + TOLERANCE)
    x = room.centre[0] - halves * pitch / 4
    y = room.centre[1] - rows * pitch * _FLATS / 2
    return [
        (x + half * pitch / 2, y + row * pitch * _FLATS)
        for row in range(rows + 1)
        for half in range(row % 2, halves + 1, 2)
    ]


def _rounded(point: Point) -> tuple[int, int]:
    """The odd nudge keeps a centre from lying just where rounding changes."""
    return round(point[0] + 0.12345), round(point[1] + 0.12345)


def _slot(
    piece: Piece, centre: Point, pointy: bool, taken: set[tuple[int, int]], gap: float, bleed: float
) -> Slot:
    """Its drawing runs half way to each neighbour, and on into the bleed where it has none."""
    flats, turned = min(piece.width, piece.height), pointy != _is_pointy(piece)
    bearings = range(30 * pointy, 360, 60)
    beside = (_rounded(polar(centre, flats + gap, bearing)) in taken for bearing in bearings)
    reaches = [flats / 2 + (min(gap / 2, _BLEED) if each else bleed) for each in beside]
    size = (piece.height, piece.width) if turned else (piece.width, piece.height)
    clip = polygon(_corners(centre, list(bearings), reaches))
    backed = piece.back is not None
    return Slot(Box.around(centre, *size), turned, shaped=True, backed=backed, clip=clip)


def _corners(centre: Point, bearings: list[int], reaches: list[float]) -> Iterator[Point]:
    """Those of a hexagon whose sides lie at these bearings and distances from the centre."""
    for bearing, reach, after in zip(bearings, reaches, [*reaches[1:], reaches[0]], strict=True):
        x, y = rotation(bearing).apply(((after - reach / 2) / _FLATS, -reach))
        yield centre[0] + x, centre[1] + y
