"""Pieces to pages."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from kitgen.drawing.fonts import Typeface
from kitgen.drawing.outlines import bounds
from kitgen.drawing.page import Page, Placement, Side
from kitgen.drawing.piece import Piece, Stock
from kitgen.drawing.shapes import Group, Shape
from kitgen.sheets import marks
from kitgen.sheets.arranging import arrange
from kitgen.sheets.art import Art
from kitgen.sheets.backs import art_of, as_seen
from kitgen.sheets.footer import Footers
from kitgen.sheets.growing import grown
from kitgen.sheets.layout import Layout, Spot, lay_out
from kitgen.sheets.options import Printing
from kitgen.sheets.sheet import Item, Sheet
from kitgen.words import Words

# One side of one copy, and where it goes.
_Print = tuple[Item, Side, Spot]


def impose(
    pieces: Sequence[Piece],
    printing: Printing,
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
    sheets = arrange(pieces, printing)
    press = _Press(printing, Art(sheets, printing.ink), Footers(footer, face, words))
    pages = [press.blank("paper")] if printing.backs == "duplex" and first_page % 2 == 0 else []
    for sheet in sheets:
        pages.extend(press.pages(sheet, first_page + len(pages)))
    return tuple(pages)


class _Press:
    """Draws the sheets of one kit."""

    def __init__(self, printing: Printing, art: Art, footers: Footers) -> None:
        self._printing, self._art, self._footers = printing, art, footers
        self._duplex = printing.backs == "duplex"
        self._words = footers.words
        self._lay_out = lru_cache(maxsize=64)(lay_out)

    def pages(self, sheet: Sheet, number: int) -> Iterator[Page]:
        layout = self._lay_out(sheet.cells, sheet.fold, sheet.part, self._printing)
        fronts: list[_Print] = [
            (item, item.side, spot) for item, spot in zip(sheet.items, layout.fronts, strict=True)
        ]
        backs: list[_Print] = [
            (item, "back", spot)
            for item, spot in zip(sheet.items, layout.backs, strict=True)
            if item.piece.back is not None and (self._duplex or sheet.fold)
        ]
        notes = self._notes(sheet, bool(backs))
        extras = [*self._guides(fronts, sheet), *layout.marks, *self._label(sheet, layout)]
        if layout.footer:
            page = self._words("sheets.page", page=number)
            extras.append(self._footers.draw(layout.footer, page, notes))
        yield self._page(sheet, "front", fronts + backs if sheet.fold else fronts, extras)

        if self._duplex and backs:
            page = self._words("sheets.back_of", page=number + 1, front=number)
            strip = layout.back_footer
            footer: list[Shape] = [self._footers.draw(strip, page, notes)] if strip else []
            yield self._page(sheet, "back", backs, footer)
        elif self._duplex:
            yield self.blank(sheet.stock)

    def blank(self, stock: Stock) -> Page:
        _, width, height = self._printing.paper
        return Page(width=width, height=height, drawing=Group(()), stock=stock, side="back")

    def _page(self, sheet: Sheet, side: Side, prints: list[_Print], extras: list[Shape]) -> Page:
        art = [self._clipped(item.piece, side, spot, sheet) for item, side, spot in prints]
        placements = tuple(
            Placement(
                piece=item.piece,
                number=item.number,
                side=side,
                box=spot.box,
                rotation=spot.rotation,
                transform=spot.transform,
                part=sheet.part.which if sheet.part else None,
            )
            for item, side, spot in prints
        )
        return Page(
            width=self._printing.paper.width,
            height=self._printing.paper.height,
            drawing=Group((*art, *extras)),
            placements=placements,
            stock=sheet.stock,
            side=side,
        )

    def _clipped(self, piece: Piece, side: Side, spot: Spot, sheet: Sheet) -> Group:
        drawing = art_of(piece, side)
        clip = spot.clip
        if piece.outline and spot.bleed is not None:
            clip = grown(as_seen(piece.outline, piece, side), spot.bleed)
        if sheet.part and clip:
            drawing = self._art.within(drawing, bounds(clip))
        return Group((self._art.of(drawing),), spot.transform, clip)

    def _guides(self, fronts: list[_Print], sheet: Sheet) -> Iterator[Group]:
        """Cut lines, folds and table marks. They come after all the art, so no bleed hides one."""
        for (piece, _, _), side, spot in fronts:
            shapes: list[Shape] = []
            cuts = (piece.outline, *piece.holes) if piece.outline else piece.holes
            cuts = () if self._printing.marks == "none" else cuts
            if cuts or piece.folds:
                seen = partial(as_seen, piece=piece, side=side)
                shapes.append(marks.guides(tuple(map(seen, cuts)), tuple(map(seen, piece.folds))))
            if piece.table and side == "front":
                shapes.append(marks.table_mark(piece.table, piece.mark, self._footers.face))
            if shapes:
                yield Group(tuple(shapes), spot.transform, spot.clip if sheet.part else None)

    def _label(self, sheet: Sheet, layout: Layout) -> Iterator[Group]:
        if sheet.part and layout.label:
            piece, (part, parts) = sheet.items[0].piece, sheet.part.which
            name = self._words(
                "sheets.part",
                title=(piece.label or piece.title)[:50],
                part=part,
                parts=parts,
                row=sheet.part.row,
                column=sheet.part.column,
            )
            yield self._footers.label(name, layout.label)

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
