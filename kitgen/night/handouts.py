"""Joins the night's documents, so that each handout can be given out on its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kitgen.documents.document import Document
from kitgen.night.prepare_games import PreparedGame
from kitgen.night.tables import NightGame, NightTable
from kitgen.words import Words


class Handout(NamedTuple):
    """Pages that start on a sheet of their own."""

    title: str
    parts: tuple[Document, ...]
    table: int = 0
    one_sided: bool = False  # It is to be pinned up or cut up.

    @property
    def pages(self) -> int:
        return sum(part.pages for part in self.parts)

    def length(self, duplex: bool) -> int:
        """How many pages it takes, with its blank backs."""
        return self.pages * 2 if duplex and self.one_sided else padded(self.pages, duplex)


def table_handouts(
    table: NightTable, game: PreparedGame, words: Words, duplex: bool
) -> Iterator[Handout]:
    """A table's handouts. The briefing goes on the first reference's back, if that is blank."""
    title = words("night.table", number=table.number)
    references = [game.reference] * table.players if game.reference else []
    if duplex and references and references[0].pages % 2 == game.briefing.pages == 1:
        yield Handout(title, (references.pop(), game.briefing), table.number)
    else:
        yield Handout(title, (game.briefing,), table.number)
    yield from (Handout(title, (reference,), table.number) for reference in references)


def with_page_numbers(
    handouts: Sequence[Handout], first: int, duplex: bool
) -> Iterator[tuple[Handout, range]]:
    """Each handout's page numbers, with its blank back."""
    for handout in handouts:
        pages = range(first, first + handout.length(duplex))
        yield handout, pages
        first = pages.stop


def padded(pages: int, duplex: bool) -> int:
    return pages + pages % 2 * duplex


def join_handouts(
    front: Document, room: int, handouts: Sequence[Handout], duplex: bool
) -> Document:
    """The handouts, after the first `room` pages, which are for `front`."""
    if front.pdf is None:
        return front
    from kitgen.writers.pdf_join import join_pdfs

    blanks, starts, total = set(range(front.pages, room)), dict[str, int](), room
    for handout, pages in with_page_numbers(handouts, room, duplex):
        blanks.update(pages[1::2] if duplex and handout.one_sided else pages[handout.pages :])
        starts.setdefault(handout.title, pages.start)
        total = pages.stop
    parts = [front, *(part for handout in handouts for part in handout.parts)]
    pdf = join_pdfs([part.pdf or b"" for part in parts], blanks=blanks)
    bookmarks = *front.bookmarks, *((page, title) for title, page in starts.items())
    return replace(front, pdf=pdf, pages=total, bookmarks=bookmarks)


def html_files(
    tables: Sequence[NightTable], games: Mapping[NightGame, PreparedGame]
) -> dict[str, str]:
    """Each table's pages as HTML, by file name."""
    files = {}
    for table in tables:
        game = games[table.game]
        files[html_name(table, "briefing")] = game.briefing.html
        if game.reference:
            files[html_name(table, "reference")] = game.reference.html
    return files


def html_name(table: NightTable, part: str) -> str:
    return f"table-{table.number:02}-{part}.html"
