"""Imposition: puts pieces on pages, with their backs, bleed, cut marks and footers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from kitgen.drawing.fonts import Typeface
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.outlines import bounds
from kitgen.drawing.page import CutCount, Page, Placement, Side
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.shapes import Group, Shape
from kitgen.sheets import marks
from kitgen.sheets.backs import as_seen, drawing_of
from kitgen.sheets.footer import Footers
from kitgen.sheets.outline_offset import offset_outline
from kitgen.sheets.placement import place_pieces
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import PieceCopy, Sheet
from kitgen.sheets.sheet_geometry import SheetGeometry, SidePosition, sheet_geometry
from kitgen.sheets.split_pieces import visible_in
from kitgen.words import Words

# One side of one copy, and where it goes.
_Placed = tuple[PieceCopy, Side, SidePosition]


def impose(
    pieces: Sequence[Piece],
    printing: PrintOptions,
    *,
    footer: str,
    face: Typeface,
    words: Words,
    first_page: int = 1,
) -> tuple[Page, ...]:
    """The pages that hold these pieces. Raises KitError for a piece that can't fit.

    In a duplex file each sheet has two pages, and its front is an odd one: a blank comes first
    if `first_page` is even.
    """
    sheets = place_pieces(pieces, printing)
    builder = _PageBuilder(printing, Footers(footer, face, words))
    pages = [builder.blank("paper")] if printing.backs == "duplex" and first_page % 2 == 0 else []
    for sheet in sheets:
        pages.extend(builder.pages(sheet, first_page + len(pages)))
    return tuple(pages)


def _cuts(sheet: Sheet, geometry: SheetGeometry) -> CutCount:
    """A piece that is spread over sheets has its joins cut, and is trimmed once, when whole."""
    holes = sum([len(item.piece.holes) for item in sheet.items])
    if not (part := sheet.part):
        return CutCount(geometry.straight_cuts, sum([slot.shaped for slot in sheet.slots]), holes)
    if part.which[0] > 1:  # Film is cut on both sides of a join.
        return CutCount(2 if sheet.stock == "transparency" else 1)
    return CutCount(0, 1, holes) if sheet.items[0].piece.outline else CutCount(4, 0, holes)


class _PageBuilder:
    """Draws the sheets of one kit."""

    def __init__(self, printing: PrintOptions, footers: Footers) -> None:
        self._printing, self._footers = printing, footers
        self._ink = InkConverter(printing.ink).ink
        self._duplex = printing.backs == "duplex"
        self._words = footers.words
        self._geometry_of = lru_cache(maxsize=64)(sheet_geometry)

    def pages(self, sheet: Sheet, number: int) -> Iterator[Page]:
        geometry = self._geometry_of(sheet.slots, sheet.fold, sheet.part, self._printing)
        places = list(zip(sheet.items, geometry.fronts, geometry.backs, strict=True))
        fronts: list[_Placed] = [(item, item.side, at) for item, at, _ in places]
        backs: list[_Placed] = []
        if self._duplex or sheet.fold:
            backs = [(item, "back", at) for item, _, at in places if item.piece.back]
        notes = self._notes(sheet, bool(backs))
        extras = [*self._guides(fronts, sheet), *geometry.marks, *self._label(sheet, geometry)]
        if geometry.footer:
            page = self._words("sheets.page", page=number)
            extras.append(self._footers.draw(geometry.footer, page, notes))
        front = self._page(sheet, "front", fronts + backs if sheet.fold else fronts, extras)
        yield replace(front, cuts=_cuts(sheet, geometry))

        if self._duplex and backs:
            page = self._words("sheets.back_of", page=number + 1, front=number)
            position = geometry.back_footer
            footer: list[Shape] = [self._footers.draw(position, page, notes)] if position else []
            yield self._page(sheet, "back", backs, footer)
        elif self._duplex:
            yield self.blank(sheet.stock)

    def blank(self, stock: Stock) -> Page:
        _, width, height = self._printing.paper
        return Page(width, height, Group(()), stock=stock, side="back")

    def _page(self, sheet: Sheet, side: Side, placed: list[_Placed], extras: list[Shape]) -> Page:
        _, width, height = self._printing.paper
        part = sheet.part.which if sheet.part else None
        art = [self._clipped(item.piece, shown, at, sheet) for item, shown, at in placed]
        placements = tuple(
            Placement(item.piece, item.number, shown, at.box, at.rotation, at.transform, part)
            for item, shown, at in placed
        )
        return Page(width, height, Group((*art, *extras)), placements, sheet.stock, side)

    def _clipped(self, piece: Piece, side: Side, position: SidePosition, sheet: Sheet) -> Group:
        drawing = drawing_of(piece, side)
        clip, size = position.clip, (piece.width, piece.height)
        if piece.outline and position.bleed is not None:
            clip = offset_outline(as_seen(piece.outline, piece, side), position.bleed)
        if sheet.part and clip:
            drawing = visible_in(drawing, bounds(clip))
        return Group((self._ink(drawing, size),), position.transform, clip)

    def _guides(self, fronts: list[_Placed], sheet: Sheet) -> Iterator[Group]:
        """Cut lines, folds and table marks. They come after all the art, so no bleed hides one."""
        for (piece, _, _), side, at in fronts:
            shapes: list[Shape] = []
            cuts = (piece.outline, *piece.holes) if piece.outline else piece.holes
            cuts = () if self._printing.marks == "none" else cuts
            if cuts or piece.folds:
                seen = partial(as_seen, piece=piece, side=side)
                shapes.append(marks.guides(tuple(map(seen, cuts)), tuple(map(seen, piece.folds))))
            if piece.table and side == "front":
                shapes.append(marks.table_mark(piece.table, piece.mark, self._footers.face))
            if shapes:
                yield Group(tuple(shapes), at.transform, at.clip if sheet.part else None)

    def _label(self, sheet: Sheet, geometry: SheetGeometry) -> Iterator[Group]:
        if (split := sheet.part) and geometry.label:
            piece, (part, parts) = sheet.items[0].piece, split.which
            place = {"part": part, "parts": parts, "row": split.row, "column": split.column}
            name = self._words("sheets.part", title=(piece.label or piece.title)[:50], **place)
            yield self._footers.label(name, geometry.label)

    def _notes(self, sheet: Sheet, has_backs: bool) -> tuple[str, ...]:
        keys = ["actual_size", sheet.stock]
        if sheet.fold:
            keys.append("fold")
        elif has_backs:
            keys.append(f"flip_{self._printing.flip}")
        elif self._printing.backs == "fold" and any(item.piece.back for item in sheet.items):
            keys.append("glue")
        else:
            keys.append("one_sided")
        return tuple(self._words(f"sheets.{key}") for key in keys)
