"""A print job: any documents' pages, then sheets of pieces."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kitgen import markup
from kitgen.drawing.page import CutCount, Page
from kitgen.drawing.piece import Piece, Stock
from kitgen.frozen import frozen_value
from kitgen.pieces.catalogue import DrawnKit
from kitgen.sheets.impose import impose
from kitgen.sheets.print_options import PrintOptions

if TYPE_CHECKING:
    from kitgen.documents.document import Document


@frozen_value
class PrintJob:
    """All the pages of one kit, ready to be written."""

    title: str
    printing: PrintOptions
    pages: tuple[Page, ...]  # They start with a blank, if the booklet needs one behind it.
    booklet: "Document | None" = None

    @property
    def first_page(self) -> int:
        """The number, in the whole file, of the first of `pages`."""
        return 1 + (self.booklet.pages if self.booklet else 0)

    @property
    def page_count(self) -> int:
        return self.first_page - 1 + len(self.pages)

    def numbered_pages(self) -> Iterator[tuple[int, Page]]:
        return enumerate(self.pages, self.first_page)

    def sheets(self) -> dict[Stock, int]:
        """How much of each stock the job takes."""
        booklet_pages = self.first_page - 1
        if self.printing.backs == "duplex":
            booklet_pages = -(-booklet_pages // 2)
        sheets: Counter[Stock] = Counter({"paper": booklet_pages})
        sheets.update(page.stock for page in self.pages if page.side == "front")
        return dict(+sheets)

    def cuts(self) -> CutCount:
        """The work of cutting out all its sheets."""
        return CutCount(
            *map(sum, zip(*filter(None, [page.cuts for page in self.pages]), strict=True))
        )

    def shaped_pieces(self) -> list[Piece]:
        """Each copy that is cut along an outline."""
        pages = (page for page in self.pages if page.cuts and page.cuts.outlines)
        pieces = {each.number: each.piece for page in pages for each in page.placements}
        return [piece for piece in pieces.values() if piece.outline]

    def bookmarks(self) -> list[tuple[int, str]]:
        """The booklet's, and one where each kind of piece in a component starts, from page 0."""
        starts: dict[tuple[str, str], int] = {}
        for number, page in self.numbered_pages():
            for piece in (placement.piece for placement in page.placements):
                # A map's charts and overlays are pages in themselves, with names of their own.
                name = piece.label if piece.kind.traits.bookmarked_singly else ""
                starts.setdefault((name or piece.title, piece.kind), number - 1)
        own = self.booklet.bookmarks if self.booklet else ()
        return [*own, *dict.fromkeys((index, name) for (name, _), index in starts.items())]


def title_of(drawn: DrawnKit) -> str:
    return markup.plain(drawn.context.edition.scenario.title)


def job_of(drawn: DrawnKit, printing: PrintOptions) -> PrintJob:
    """The sheets alone."""
    return PrintJob(title_of(drawn), printing, sheets_of(drawn, printing))


def sheets_of(drawn: DrawnKit, printing: PrintOptions, first_page: int = 1) -> tuple[Page, ...]:
    context, scenario = drawn.context, drawn.context.edition.scenario
    title: str = scenario.title
    if scenario.version:
        title = context.words("sheets.versioned", title=title, version=scenario.version)
    return impose(
        drawn.pieces,
        printing,
        footer=context.words("draft.footer", title=title) if drawn.is_draft else title,
        face=context.theme.body,
        words=context.words,
        first_page=first_page,
    )
