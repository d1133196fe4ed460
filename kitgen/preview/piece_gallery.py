"""Pieces and sheets as the page shows them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.page import Page
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.shapes import Group
from kitgen.pieces.catalogue import DrawnKit
from kitgen.pieces.draft_marks import ErrorsByOwner, errors_of
from kitgen.preview.picture_cache import PictureCache
from kitgen.preview.piece_search import matching
from kitgen.writers.svg import path_data

Json = dict[str, Any]

DESIGNS_AT_ONCE = 120
SHEETS_AT_ONCE = 24


class PieceFilter(NamedTuple):
    """Which pieces a page wants to see. If none is faulty, `only_faulty` makes no difference."""

    search: str = ""
    only_faulty: bool = False


EVERY_PIECE = PieceFilter()


class Gallery:
    """The JSON of the Pieces, Dials and Sheets tabs, and the pictures that it names."""

    def __init__(self) -> None:
        self.pictures = PictureCache()

    def pieces(
        self,
        drawn: DrawnKit,
        part: int,
        errors: ErrorsByOwner | None = None,
        wanted: PieceFilter = EVERY_PIECE,
    ) -> Json:
        """Each design once, with how many copies there are, and the messages of its errors."""
        copies = Counter(drawn.pieces)
        faults = {piece: errors_of(piece, errors or {}) for piece in copies}
        faulty = [piece for piece in copies if faults[piece]]
        found = matching(faulty if wanted.only_faulty and faulty else copies, wanted.search)
        designs, paging = _part_of(found, part, DESIGNS_AT_ONCE)
        sides: dict[Group, str] = {}
        items = [
            self.piece(piece, sides)
            | {"copies": copies[piece], "faults": [error.message for error in faults[piece]]}
            for piece in designs
        ]
        counts = {"designs": len(copies), "found": len(found), "faulty": len(faulty)}
        return paging | counts | {"items": items}

    def dials(self, drawn: DrawnKit) -> Json:
        """A dial that a fault keeps from being drawn is left out."""
        named = {(piece.component, piece.id): piece for piece in drawn.pieces}
        items = [
            {
                "slots": dial.slots,
                "wraps": dial.at_end == "wrap",
                "disc": self.piece(named[dial.id, "disc"]),
                "cover": self.piece(named[dial.id, "cover"]),
            }
            for dial in drawn.context.edition.scenario.dials.values()
            if (dial.id, "disc") in named and (dial.id, "cover") in named
        ]
        return {"items": items}

    def sheets(self, pages: Sequence[Page], part: int) -> Json:
        printed, paging = _part_of(
            [page for page in pages if page.placements], part, SHEETS_AT_ONCE
        )
        items = [
            {
                "label": f"{page.stock.capitalize()}, {page.side}",
                "is_back": page.side == "back",
                "width": page.width,
                "height": page.height,
                "picture": self.pictures.of_drawing(page.drawing, page.width, page.height),
            }
            for page in printed
        ]
        return paging | {"items": items}

    def piece(self, piece: Piece, sides: dict[Group, str] | None = None) -> Json:
        """What `piece.js` needs. `sides` holds the addresses so far, as pieces share backs."""
        sides = {} if sides is None else sides
        for side in (piece.front, piece.back):
            if side is not None and side not in sides:
                with_bleed = Group((side,), translation(BLEED, BLEED))
                sides[side] = self.pictures.of_drawing(
                    with_bleed, piece.width + 2 * BLEED, piece.height + 2 * BLEED
                )
        outline = piece.outline or rectangle(Box(0, 0, piece.width, piece.height))
        return {
            "name": f"{piece.component}.{piece.id}",
            "group": piece.title,
            "label": piece.label or piece.title,
            "width": piece.width,
            "height": piece.height,
            "bleed": BLEED,
            "safe": piece.kind.traits.safe_margin,
            "outline": path_data(outline),
            "holes": "".join(map(path_data, piece.holes)),
            "folds": "".join(map(path_data, piece.folds)),
            "front": sides[piece.front],
            "back": sides[piece.back] if piece.back else None,
        }


def _part_of(things: list[Any], part: int, at_once: int) -> tuple[list[Any], Json]:
    parts = max(1, -(-len(things) // at_once))
    part = max(0, min(part, parts - 1))
    return things[part * at_once : (part + 1) * at_once], {"part": part, "parts": parts}
