"""Loads a PDF of cards as a scenario. The file itself is only opened in a process with limits."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from kitgen.drawing.bitmaps import Bitmap
from kitgen.drawing.geometry import Box, rotation, translation
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.pdf_pages import SURROUND
from kitgen.drawing.picture_files import PictureFile
from kitgen.drawing.shapes import Group, Image
from kitgen.problems import KitError, Location, Problem
from kitgen.processes import Unfinished, run_limited
from kitgen.reprint.cells import CardSides, Cell, text_by_turn
from kitgen.reprint.folder_loader import PictureFaces
from kitgen.reprint.made_bleed import made_bleed
from kitgen.reprint.options import ReprintOptions, Size
from kitgen.reprint.pdf_contents import DAMAGED, SECONDS_FOR_A_PAGE, PdfContents
from kitgen.reprint.picture_sizes import lying_like
from kitgen.reprint.reading_process import contents_or_error
from kitgen.reprint.ready_made import ReadyMadeCard, fitted, rounded, scenario_of
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.load_result import LoadResult
from kitgen.units import INCH

FILE_BYTES = 200_000_000
GUESS_FILE = "grid-guess.png"

_SECONDS = 300
_PER_MM = 300 / INCH  # Pixels, for the formats that can't hold a PDF's page.
_CHECK = (
    f"Look at {GUESS_FILE}, which is written with the cards. "
    "If it is wrong, give --pages, --grid or --cell."
)
_TOO_BIG = (
    f"This PDF is too heavy to read: a page may take {SECONDS_FOR_A_PAGE} seconds, and the file "
    "1 GB of memory. Leave out the heavy pages with --pages, or print them to a new PDF."
)


def load_pdf(path: Path, options: ReprintOptions) -> LoadResult:
    """Raises KitError or OptionError."""
    at, folders = Location(str(path)), Folders((path.parent,))
    folders.sought.update(filter(None, (path, options.backs_from)))
    contents = _read_within_limits(path, options)
    pictures = PictureFaces(options)
    cards = list(_PdfFaces(contents, options).cards())
    if options.backs_from and not contents.backs_file:
        cards = [card._replace(back=pictures.back(options.backs_from, card.size)) for card in cards]
    problems = [
        Problem("unsure-grid", f"{doubt} {_CHECK}", at, "warning") for doubt in contents.doubts
    ]
    problems += (Problem("bad-value", warning, at, "warning") for warning in contents.warnings)
    return LoadResult(
        scenario_of(path, cards, folders),
        (*problems, *pictures.problems),
        tuple(contents.notes),
        ((GUESS_FILE, contents.guess),) if contents.guess else (),
    )


def _read_within_limits(path: Path, options: ReprintOptions) -> PdfContents:
    at = Location(str(path))
    for file in filter(None, (path, options.backs_from)):
        if file.stat().st_size > FILE_BYTES:
            message = f"This file is over {FILE_BYTES // 10**6} MB. Save it in several parts."
            raise KitError(Problem("too-big", message, Location(str(file))))
    try:
        read, _ = run_limited(partial(contents_or_error, path, options), _SECONDS)
    except Unfinished as error:
        is_heavy = error.stopped or any(
            word in error.log for word in ("MemoryError", "ChildProcessError", "LimitReachedError")
        )
        fault = Problem("too-big", _TOO_BIG, at) if is_heavy else Problem("bad-value", DAMAGED, at)
        raise KitError(fault) from None
    if isinstance(read, Exception):
        raise read
    return read


class _PdfFaces:
    """Draws each cell as its page, clipped, on a bleed that is made from its edges."""

    def __init__(self, contents: PdfContents, options: ReprintOptions) -> None:
        self._contents, self._options = contents, options
        self._faces: dict[tuple[Cell, int, Size], Group] = {}
        self._files = {
            key: PictureFile(
                page.pdf.path, page.size[0] * _PER_MM, page.size[1] * _PER_MM, page=page
            )
            for key, page in contents.pages.items()
        }

    def cards(self) -> Iterator[ReadyMadeCard]:
        decks: dict[Size, list[CardSides]] = {}
        for card in self._contents.cards:
            decks.setdefault(card.front.box[2:], []).append(card)
        for lying, cards in decks.items():
            turn = _upright_turn([card.front for card in cards]) or 0
            size = lying[::-1] if turn % 180 else lying
            size = lying_like(self._options.size or size, size)
            read_turn = _upright_turn([card.back for card in cards if card.back])
            for front, back, is_inverted in cards:
                # Seen from behind, a card turns the other way.
                back_turn = 180 * is_inverted - turn
                if read_turn is not None and (read_turn - turn) % 180 == 0:
                    back_turn = read_turn
                back_turn += 180 * self._options.turn_backs
                yield ReadyMadeCard(
                    f"p{front.page}-{front.number}",
                    size,
                    self._face(0, front, turn, size),
                    self._face(self._contents.backs_file, back, back_turn, size) if back else None,
                )

    def _face(self, file: int, cell: Cell, turn: int, size: Size) -> Group:
        if (cell, turn, size) not in self._faces:
            onto_card, bled = fitted(cell.box[2:], turn, size)
            onto_cell = translation(-cell.box.x, -cell.box.y)
            art = rounded(cell.art.under(onto_cell))
            page = Box(0, 0, *self._contents.pages[file, cell.page].size)
            straighten = rotation(-cell.skew, page.centre)
            shown = cell.art.under(straighten.inverse).inset(-SURROUND).overlap(page)
            region = Box(*(length / side for length, side in zip(shown, 2 * page[2:], strict=True)))
            image = Image(Bitmap(self._files[file, cell.page], region, 1), shown)
            own = Group((Group((image,), straighten.then(onto_cell)),), clip=rectangle(art))
            under = () if art.holds(bled.inset(0.01)) else (made_bleed(cell.edges, art, bled),)
            self._faces[cell, turn, size] = Group((*under, own), onto_card)
        return self._faces[cell, turn, size]


def _upright_turn(cells: Sequence[Cell]) -> int | None:
    """The turn after which nearly all their text reads upright, if there is one."""
    lengths = text_by_turn(cells)
    most = max(lengths)
    return -90 * lengths.index(most) % 360 if most > 0.9 * sum(lengths) else None
