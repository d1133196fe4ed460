"""Loads a folder of card pictures as a scenario."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from kitgen.drawing.bitmaps import WHOLE
from kitgen.drawing.geometry import Box
from kitgen.drawing.picture_files import PictureFile, PictureTooBig
from kitgen.drawing.pictures import picture, read_picture
from kitgen.drawing.shapes import Group
from kitgen.problems import KitError, Location, OptionError, Problem, bad_value
from kitgen.rendering.context import LOWEST_DPI
from kitgen.reprint.card_sizes import SAME_SIZE, misfit, size_text
from kitgen.reprint.options import FOR_A_PDF_ONLY, ReprintOptions, Size
from kitgen.reprint.picture_folder import PictureCard, list_cards
from kitgen.reprint.picture_sizes import PictureSize, card_size, lying_like
from kitgen.reprint.ready_made import ReadyMadeCard, fitted, scenario_of
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.load_result import LoadResult
from kitgen.units import CARD_SIZES

MOST_PICTURES = 2000

_CSS_DPI = 96


def load_folder(folder: Path, options: ReprintOptions, assets: Sequence[Path] = ()) -> LoadResult:
    """Raises KitError or OptionError."""
    _refuse_pdf_options(folder, options)
    at, folders = Location(str(folder)), Folders((folder, *assets))
    listing = list_cards(folder, pair=options.pairs != "none")
    listed = [card._replace(back=card.back or options.backs_from) for card in listing.cards]
    if not any(card.copies for card in listed):
        raise bad_value("This folder has no fronts of cards to print.", at)
    if len(listed) > MOST_PICTURES:
        message = (
            f"This is {len(listed):,} cards, and a folder can have {MOST_PICTURES:,}. Split it."
        )
        raise KitError(Problem("too-big", message, at))
    for path in {path for card in listing.cards for path in (card.front, card.back) if path}:
        folders.find(path.relative_to(folder).as_posix(), Location(str(path)))  # No link leads out.
    faces = PictureFaces(options)
    sizes = faces.front_sizes([card.front for card in listed])
    cards = []
    for card in (card for card in listed if card.front in sizes):
        own = sizes[card.front]
        size = lying_like(options.size or own.size, own.size)
        front = faces.face(card.front, own, 0, size)
        back = faces.back(card.back, size) if card.back else None
        cards.append(ReadyMadeCard(card.name, size, front, back, card.copies))
    problems = [Problem("bad-value", w, Location(str(p)), "warning") for p, w in listing.warnings]
    if not options.size and (guessed := [path for path in sizes if not sizes[path].is_measured]):
        message = (
            f"Nothing says how large {'these cards are' if len(guessed) > 1 else 'this card is'}, "
            f"so {size_text(sizes[guessed[0]].size)} is a guess. To choose, give --size."
        )
        problems.append(Problem("bad-value", message, Location(str(guessed[0])), "warning"))
    notes = tuple(_notes(folder, listed, sizes))
    return LoadResult(scenario_of(folder, cards, folders), (*problems, *faces.problems), notes)


class PictureFaces:
    """Draws pictures as the faces of cards, and collects what is wrong with them."""

    def __init__(self, options: ReprintOptions) -> None:
        self._options = options
        self._backs: dict[tuple[Path, Size], Group | None] = {}
        self.problems: list[Problem] = []

    def front_sizes(self, paths: Sequence[Path]) -> dict[Path, PictureSize]:
        """Of those that can be read. One that doesn't state its size may follow the others."""
        files = {path: file for path in paths if (file := self._read(path))}
        alone = [_size_of(file, self._options.size) for file in files.values()]
        votes = Counter(each.size for each in alone if each.is_measured)
        votes = votes or Counter(each.size for each in alone)
        usual = votes.most_common(1)[0][0] if votes else CARD_SIZES["poker"]
        sizes, is_known = {}, any(each.is_measured for each in alone)
        for (path, file), own in zip(files.items(), alone, strict=True):
            own = own if own.is_measured else _size_of(file, self._options.size or usual)
            if misfit(own.size, like := lying_like(usual, own.size)) < SAME_SIZE:
                own = PictureSize(like, own.art if own.has_bleed else like, is_known)
            sizes[path] = own
        return sizes

    def back(self, path: Path, size: Size) -> Group | None:
        """Turned, if it lies the other way from its front."""
        if (path, size) not in self._backs:
            face = None
            if file := self._read(path):
                own = _size_of(file, size)
                is_across = lying_like(own.size, size) != own.size
                face = self.face(path, own, 90 * is_across + 180 * self._options.turn_backs, size)
            self._backs[path, size] = face
        return self._backs[path, size]

    def face(self, path: Path, own: PictureSize, turn: int, size: Size) -> Group:
        art = Box.around((own.size[0] / 2, own.size[1] / 2), *own.art)
        # It is placed at the size at which it is printed, so as to keep enough pixels for that.
        scale = min(a / b for a, b in zip(lying_like(size, own.size), own.size, strict=True))
        onto_card, bled = fitted((own.size[0] * scale, own.size[1] * scale), turn, size)
        try:
            placed = picture(path, Box(*(n * scale for n in art)), "fill", WHOLE, bled)
        except ValueError as error:
            self._refuse(path, error)
            return Group(())
        at = Location(str(path))
        self.problems += (
            Problem("bad-value", f"This {w}.", at, "warning") for w in placed.warnings
        )
        is_first = not any(problem.code == "low-resolution" for problem in self.problems)
        if placed.dpi is not None and placed.dpi < LOWEST_DPI and is_first:
            message = (
                f"This prints at {placed.dpi:.0f} dpi and will look blurred, as will any others "
                f"like it. Look for pictures large enough for {LOWEST_DPI} dpi, or better 300."
            )
            self.problems.append(Problem("low-resolution", message, at, "warning"))
        return Group((placed.shape,), onto_card)

    def _read(self, path: Path) -> PictureFile | None:
        try:
            return read_picture(path)
        except ValueError as error:
            self._refuse(path, error)
            return None

    def _refuse(self, path: Path, error: ValueError) -> None:
        code = "too-big" if isinstance(error, PictureTooBig) else "bad-value"
        self.problems.append(Problem(code, str(error), Location(str(path))))


def _size_of(file: PictureFile, expected: Size | None) -> PictureSize:
    dpi = _CSS_DPI if file.svg and file.has_size else file.dpi
    return card_size((file.width, file.height), dpi, expected)


def _refuse_pdf_options(folder: Path, options: ReprintOptions) -> None:
    given = [f"--{name}" for name in FOR_A_PDF_ONLY if getattr(options, name)]
    if options.pairs not in (None, "none"):
        given.append(f"--pairs {options.pairs}")
    if given:
        raise OptionError(f"{given[0]} is for a PDF, and '{folder}' is a folder of pictures.")


def _notes(
    folder: Path, cards: Sequence[PictureCard], sizes: dict[Path, PictureSize]
) -> Iterator[str]:
    kinds = Counter((each.size, each.has_bleed) for each in sizes.values())
    for (size, has_bleed), count in kinds.items():
        bleed = "with bleed, which is cut off" if has_bleed else "without bleed, so some is made"
        yield f"{folder}: {count} of {size_text(size)}, {bleed}."
    backs = Counter(card.back for card in cards if card.back)
    if own := sum(count == 1 for count in backs.values()):
        yield f"With a back of their own: {own}."
    yield from (f"{back.name} is the back of {n}." for back, n in backs.items() if n > 1)
    if counted := [f"{card.copies} of {card.name}" for card in cards if card.copies != 1]:
        more = ", ..." if len(counted) > 8 else ""
        yield f"Copies, from the files' names: {', '.join(counted[:8])}{more}."
