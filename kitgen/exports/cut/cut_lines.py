"""The lines that a machine follows on one sheet, whatever the format of its file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kitgen.drawing.outlines import Outline, rectangle, transformed
from kitgen.drawing.page import Page, Placement
from kitgen.drawing.piece import Piece
from kitgen.exports.artwork import edge_of, trim_box
from kitgen.exports.cut.shared_cuts import each_once
from kitgen.exports.export_options import REGISTRATION_COLOUR, ExportOptions
from kitgen.sheets.backs import as_seen


class Layer(NamedTuple):
    """Lines that a machine treats alike."""

    name: str
    colour: str
    outlines: Sequence[Outline]


def layers_of(page: Page, marks: Sequence[Outline], options: ExportOptions) -> list[Layer]:
    """A sheet's lines: scores, then holes, then edges, so that no piece is loose too soon."""
    scores, holes, edges = list[Outline](), list[Outline](), list[Outline]()
    for placed in page.placements:
        scores += _on_page(placed.piece.folds, placed)
        holes += _on_page(placed.piece.holes, placed)
        edges += _on_page([edge_of(placed.piece)], placed)
    layers = (
        Layer("registration", REGISTRATION_COLOUR, marks),
        Layer("score", options.score_colour, scores),
        Layer("cut", options.cut_colour, [*holes, *each_once(edges)]),
    )
    return [layer for layer in layers if layer.outlines]


def is_square_card(piece: Piece) -> bool:
    return piece.kind.traits.is_card and piece.outline is None


def with_round_corners(pages: Iterable[Page], radius: float) -> list[Page]:
    """The pages with square cards cut round. The print keeps its corners, as bleed."""

    @cache
    def rounded(piece: Piece) -> Piece:
        if not (radius and is_square_card(piece)):
            return piece
        return replace(piece, outline=rectangle(trim_box(piece), radius))

    return [
        replace(page, placements=tuple(replace(p, piece=rounded(p.piece)) for p in page.placements))
        for page in pages
    ]


def _on_page(outlines: Iterable[Outline], placed: Placement) -> list[Outline]:
    seen = (as_seen(outline, placed.piece, placed.side) for outline in outlines)
    return [transformed(outline, placed.transform) for outline in seen]
