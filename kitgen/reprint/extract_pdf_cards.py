"""Reads the cards in a PDF: finds, pairs and copies them. It runs in a process with limits."""

import logging
import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.pdf_pages import CopiedPage
from kitgen.problems import OptionError
from kitgen.processes import cores, on_all_cores
from kitgen.reprint.card_sizes import size_text
from kitgen.reprint.cells import page_list
from kitgen.reprint.copy_pages import PageCopier
from kitgen.reprint.grids.all_pages import FirstLook, PageGrids, first_look
from kitgen.reprint.guess_pairs import guess_pairs
from kitgen.reprint.guess_picture import MOST_PAGES, guess_picture
from kitgen.reprint.options import ReprintOptions
from kitgen.reprint.pairing import Pairing, paired, paired_sheets
from kitgen.reprint.pdf_contents import SECONDS_FOR_A_PAGE, PdfContents
from kitgen.reprint.pdf_document import PdfDocument

_PAGES_WORTH_A_PROCESS = 16
_MOST_PROCESSES = 4
_NO_CARDS = (
    "No cards were found in this PDF. If it has some, say how many there are across and down a "
    "page, as in --grid 3x3, or --grid 1x1 for a card on each page."
)
_NONE_AS_MEASURED = (
    "With those measures, every page is empty or has text across a cut. Check them. "
    "To cut through text all the same, list the pages with --pages."
)


def read_pdf(path: Path, options: ReprintOptions) -> PdfContents:
    """Raises KitError or OptionError for what it can explain, and anything for a damaged file."""
    _prepare_process()
    files = [_PdfGrids(path, options)]
    if options.backs_from and options.backs_from.suffix.lower() == ".pdf":
        files.append(_PdfGrids(options.backs_from, replace(options, pages=())))
        pairing = _backs_from_file(files[0].found, files[1], options)
    else:
        pairing = _backs_within(files[0].found, options)
    sides = [{card.front.page for card in pairing.cards}, set[int]()]
    sides[len(files) - 1] |= {card.back.page for card in pairing.cards if card.back}
    pages = {
        (index, page.number): page
        for index, file in enumerate(files)
        for page in file.copied(sorted(sides[index]))
    }
    doubtful = [
        (file, number) for file in files for number in sorted(file.doubtful()[:MOST_PAGES])
    ][:MOST_PAGES]
    shown = [(file.found.pages[number], file.document.view(number)) for file, number in doubtful]
    contents = PdfContents(
        pairing.cards,
        pages,
        backs_file=len(files) - 1,
        notes=[*(note for file in files for note in file.notes()), *filter(None, [pairing.note])],
        warnings=[*pairing.warnings, *(warning for file in files for warning in file.warnings())],
        doubts=[doubt for file in files for doubt in file.doubts()],
        guess=guess_picture(shown) if shown else b"",
    )
    _limit_next_step(0)
    return contents


class _PdfGrids:
    """One PDF, and the grids that were found in it."""

    def __init__(self, path: Path, options: ReprintOptions) -> None:
        self.document = PdfDocument(path, _limit_next_step)
        self._copies: dict[int, tuple[int, Transform, Box]] = {}
        looks = []
        for look in self._first_looks(options):
            looks.append(look)
            if look.grid and not look.grid.doubt:
                self._copy(look.page.number)  # Now, while other processes look at later pages.
        self.found = PageGrids(looks, self.document.view, options)
        if not self.found.grids:
            raise self.document.refusal(_NONE_AS_MEASURED if options.has_measures else _NO_CARDS)

    def _first_looks(self, options: ReprintOptions) -> Iterator[FirstLook]:
        numbers = self.document.chosen_pages(options.pages)
        count = min(cores(), _MOST_PROCESSES, len(numbers) // _PAGES_WORTH_A_PROCESS)
        if count < 2:
            return (first_look(self.document.view(n), n, options) for n in numbers)
        look_at = partial(_look_in_own_process, self.document.path, options)
        return on_all_cores(look_at, numbers, count)

    @cached_property
    def _copier(self) -> PageCopier:
        return PageCopier(self.document.reader)

    def _copy(self, number: int) -> tuple[int, Transform, Box]:
        """The place of its form, and its placement."""
        if number not in self._copies:
            _limit_next_step()
            self._copies[number] = self._copier.add_page(number), *self.document.placement(number)
        return self._copies[number]

    def copied(self, numbers: Sequence[int]) -> Iterator[CopiedPage]:
        copies = list(map(self._copy, numbers))
        pdf = self._copier.finish(self.document.path)
        for number, (form, to_page, box) in zip(numbers, copies, strict=True):
            yield CopiedPage(pdf, number, form, box[2:], to_page)

    def notes(self) -> Iterator[str]:
        name, grids = self.document.path.name, self.found.grids
        for size in dict.fromkeys(grid.size for grid in grids.values()):
            numbers = [number for number, grid in grids.items() if grid.size == size]
            fullest = max(
                (grids[n] for n in numbers),
                key=lambda g: (len(g.cells), g.evidence != "other pages"),
            )
            filled = sum(len(self.found.pages[number].cells) for number in numbers)
            empty = sum(len(grids[number].cells) for number in numbers) - filled
            yield (
                f"{name}, {page_list(numbers)}: {filled} of {size_text(size)}, "
                "{}x{} to a page, ".format(*fullest.shape)
                + f"going by {fullest.evidence}."
                + (f" Empty cells skipped: {empty}." if empty else "")
            )
            if fullest.trimmed:
                whole = size[0] + 2 * fullest.trimmed, size[1] + 2 * fullest.trimmed
                yield (
                    f"Each seems to have {fullest.trimmed:.1f} mm of bleed, which is cut off. "
                    "To keep it all, give --cell {:.1f}x{:.1f}mm.".format(*whole)
                )
        if skipped := [
            n for n, page in self.found.pages.items() if not page.cells and not page.is_blank
        ]:
            yield f"{name}, {page_list(skipped)}: skipped, as no cards were found there."

    def warnings(self) -> Iterator[str]:
        pages, found = self.found.pages, self.found.grids
        among = [number for number in pages if min(found) < number < max(found)]
        if lost := [n for n in among if not (n in found or pages[n].is_blank or pages[n].is_prose)]:
            yield (
                f"There is art on {page_list(lost)}, among the cards, but no grid was found there. "
                "If it is backs, give --pairs duplex. If it is cards, give --grid."
            )
        if noted := list(filter(self.document.has_annotations, self.found.grids)):
            yield (
                f"The comments, stamps or form fields on {page_list(noted)} are not printed. "
                "To keep them, first print the file to a new PDF."
            )

    def doubtful(self) -> list[int]:
        """The first page with each doubt comes before the rest."""
        doubts = {n: grid.doubt for n, grid in self.found.grids.items() if grid.doubt}
        firsts = {doubt: number for number, doubt in reversed(doubts.items())}
        return list(dict.fromkeys([*sorted(firsts.values()), *doubts]))

    def doubts(self) -> Iterator[str]:
        grids = self.found.grids
        for doubt in dict.fromkeys(grid.doubt for grid in grids.values() if grid.doubt):
            numbers = [number for number, grid in grids.items() if grid.doubt == doubt]
            first = grids[numbers[0]]
            yield (
                f"The grid on {page_list(numbers)} is a guess, as {doubt}. "
                "It is taken to be {}x{}, ".format(*first.shape)
                + f"of {size_text(first.size)}."
            )


def _prepare_process() -> None:
    logging.disable()  # pypdf tells of each small fault that it mends.
    # After freeing a block this large, glibc keeps freed memory for the next page's arrays.
    bytes(30_000_000)


def _limit_next_step(seconds: int = SECONDS_FOR_A_PAGE) -> None:
    """Ends the process if it works this long before the next call, so that a refusal is quick."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _look_in_own_process(path: Path, options: ReprintOptions, number: int) -> FirstLook:
    return first_look(_opened_once(path).view(number), number, options)


@cache
def _opened_once(path: Path) -> PdfDocument:
    _prepare_process()
    return PdfDocument(path, _limit_next_step)


def _backs_within(found: PageGrids, options: ReprintOptions) -> Pairing:
    pages = list(found.pages.values())
    given = options.pairs or ("none" if options.backs_from else None)
    pairs, sure = (given, True) if given else guess_pairs(pages, options.expects_backs)
    cut_behind = partial(found.cut_behind, axis=int(options.mirror == "rows"))
    pairing = paired(pages, pairs, options.mirror, cut_behind)
    if pairs == "none" and not given:
        pairing.note = "No backs were found. If there are some, give --pairs duplex, last or fold."
    elif not sure:
        pairing.warnings.insert(
            0,
            f"It is a guess that the backs are as for --pairs {pairs}. "
            "Give that to confirm it, or --pairs none if all are fronts.",
        )
    elif not given:
        pairing.note += " If all are fronts, give --pairs none."
    return pairing


def _backs_from_file(found: PageGrids, other: _PdfGrids, options: ReprintOptions) -> Pairing:
    fronts, backs = ([p for p in each.pages.values() if p.cells] for each in (found, other.found))
    name = other.document.path.name
    if len(backs) not in (1, len(fronts)):
        raise OptionError(
            f"'{name}' has {len(backs)} pages of backs. It needs one, or {len(fronts)}: "
            "one for each page of fronts."
        )
    sheets = [(front, backs[index % len(backs)]) for index, front in enumerate(fronts)]
    return paired_sheets(sheets, options.mirror, f"The backs are in {name}")
