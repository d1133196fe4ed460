"""Says what would make a piece fit."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import Piece
from kitgen.problems import Problem
from kitgen.sheets.options import MARGIN, PAPERS, Printing
from kitgen.sheets.sheet import HAIR, fits
from kitgen.sheets.splitting import count_parts

# Few printers come nearer the edge than this.
_NARROWEST_MARGIN = 3
_MOST_PARTS = 1000


def misfits(large: Sequence[Piece], printing: Printing) -> Iterator[Problem]:
    """The faults of these pieces, each of which is larger than a sheet."""
    yield from (_too_big(piece, printing) for piece in dict.fromkeys(large) if not piece.splits)
    parts = [(count_parts(piece, printing.frame), piece) for piece in large if piece.splits]
    if (total := sum(count for count, _ in parts)) > _MOST_PARTS:
        count, piece = max(parts, key=lambda part: part[0])
        message = (
            f"'{piece.title or piece.component}' takes {count:,} sheets, and all the pieces that "
            f"are spread over sheets take {total:,}. The most is {_MOST_PARTS:,}. "
            "Make them smaller or fewer, or use larger paper."
        )
        yield Problem("too-big", message, piece.at)


def _too_big(piece: Piece, printing: Printing) -> Problem:
    frame = printing.frame
    short, long = sorted((piece.width, piece.height))
    scale = min(min(frame[2:]) / short, max(frame[2:]) / long)
    smaller = f"make it {_size(piece.width * scale, piece.height * scale)} or smaller"
    if printing.area and not fits(piece.width, piece.height, Box(0, 0, *printing.area)):
        holder, cures = "the cutter's area holds", ["lay it out without that limit", smaller]
    else:
        holder = f"{printing.paper.name} paper holds"
        cures = [_other_paper(piece, printing), *_narrower_margin(piece, printing), smaller]
    advice = f"{', '.join(cures[:-1])}, or {cures[-1]}"
    message = (
        f"'{piece.title or piece.component}' is {_size(piece.width, piece.height)}, but "
        f"{holder} only {_size(*frame[2:])}. {advice[0].upper()}{advice[1:]}."
    )
    return Problem("too-big", message, piece.at)


def _other_paper(piece: Piece, printing: Printing) -> str:
    margin = MARGIN if printing.margin is None else printing.margin
    needs = piece.width + 2 * margin, piece.height + 2 * margin
    short, long = sorted(needs)
    names = [
        name
        for name, paper in PAPERS.items()
        if short <= paper.width + HAIR and long <= paper.height + HAIR
    ]
    return f"use --paper {' or '.join(names) or f'{ceil(short)}x{ceil(long)}mm'}"


def _narrower_margin(piece: Piece, printing: Printing) -> list[str]:
    sides = zip(sorted(printing.paper[1:]), sorted((piece.width, piece.height)), strict=True)
    margin = _tenths(min(side - length for side, length in sides) / 2)
    return [f"use --margin {margin:g}mm"] if margin >= _NARROWEST_MARGIN else []


def _size(width: float, height: float) -> str:
    return f"{_tenths(width):g} by {_tenths(height):g}mm"


def _tenths(length: float) -> float:
    return floor(length * 10 + HAIR) / 10
