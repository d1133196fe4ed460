"""Gives each front its back, by where the source keeps them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import dist

from kitgen.drawing.geometry import Box, Point
from kitgen.reprint.card_sizes import misfit
from kitgen.reprint.cells import CardPage, CardSides, Cell, page_list, text_by_turn
from kitgen.reprint.options import Mirror, Pairs

# Cuts a page (first) that shows no grid, to lie behind a page of fronts (second).
CutBehind = Callable[[int, int], None]
Sheet = tuple[CardPage, CardPage | None]  # A page of fronts, and the page behind it.

_SAME_SIZE = 8.0  # A back may have been measured with its bleed.
_AXES: dict[Mirror, int | None] = {"columns": 0, "rows": 1, "none": None}


@dataclass
class Pairing:
    """The cards, and what must be said of how they were paired."""

    cards: list[CardSides]
    note: str = ""
    warnings: list[str] = field(default_factory=list)


def paired(
    pages: Sequence[CardPage], pairs: Pairs, mirror: Mirror | None, cut_behind: CutBehind
) -> Pairing:
    """Some page must have cells. Without `mirror`, the way that matches most cards is taken."""
    match pairs:
        case "duplex":
            sheets = list(duplex_sheets(pages))
            for front, back in sheets:
                if back and not back.is_blank and not _has_cells_like(back, front.cells[0]):
                    cut_behind(back.number, front.number)
            return paired_sheets(sheets, mirror, "Every second page is backs")
        case "last":
            return _with_last_page(pages, mirror, cut_behind)
        case "fold":
            return _folded(pages, mirror)
        case "none":
            return Pairing([CardSides(cell) for page in pages for cell in page.cells])


def duplex_sheets(pages: Sequence[CardPage]) -> Iterator[Sheet]:
    """Each page of cards, and the page after it. Pages of rules may come between sheets."""
    rest = iter(pages)
    for page in rest:
        if page.cells:
            yield page, next(rest, None)


def paired_sheets(sheets: Sequence[Sheet], mirror: Mirror | None, source: str) -> Pairing:
    """Each page of fronts with the page that is printed behind it."""
    fronts = Box.holding([cell.box for front, _ in sheets for cell in front.cells])
    backs = Box.holding([c.box for _, back in sheets if back for c in back.cells] or [fronts])

    def cards(way: Mirror, about_page: bool) -> list[CardSides]:
        axis = _AXES[way]
        return [
            CardSides(cell, _nearest(cell, place, back.cells if back else ()), way == "rows")
            for front, back in sheets
            for cell in front.cells
            for areas in [(front.box, (back or front).box) if about_page else (fronts, backs)]
            for place in [_behind(cell.box.centre, *areas, axis)]
        ]

    def likeliest(*ways: Mirror) -> tuple[Mirror, list[CardSides]]:
        tries = ((way, cards(way, about_page)) for way in ways for about_page in (True, False))
        return max(tries, key=lambda each: sum(card.back is not None for card in each[1]))

    way, best = likeliest(mirror) if mirror else likeliest("columns", "rows", "none")
    if not mirror and way == "columns" and _backs_read_upside_down(best):
        way, best = likeliest("rows")
    how = {"columns": "mirrored left to right", "rows": "mirrored top to bottom"}
    pairing = Pairing(best, f"{source}, {how.get(way, 'in the same order as the fronts')}.")
    _fill_in_backs(pairing, sheets)
    return pairing


def _fold_pairs(page: CardPage, axis: int, middle: float | None) -> list[tuple[Cell, Cell | None]]:
    """Each cell before a fold, and the one that meets it. With no middle, neighbours fold."""
    waiting, pairs = list(page.cells), []
    while waiting:
        cell = waiting.pop(0)
        place = list(cell.box.centre)
        step = cell.box[axis + 2]
        place[axis] = place[axis] + 1.1 * step if middle is None else 2 * middle - place[axis]
        if other := _nearest(cell, (place[0], place[1]), waiting):
            waiting.remove(other)
        pairs.append((cell, other))
    return pairs


def likeliest_fold(
    pages: Sequence[CardPage], mirror: Mirror | None = None
) -> tuple[int, list[tuple[Cell, Cell | None]]]:
    """The axis across the fold, and the pairs, front first."""
    block = Box.holding([cell.box for page in pages for cell in page.cells])
    tries = []
    for axis in [1 if mirror == "rows" else 0] if mirror else [0, 1]:
        for middle in block.centre[axis], None:
            pairs = [pair for page in pages for pair in _fold_pairs(page, axis, middle)]
            whole = [(one, other) for one, other in pairs if other]
            firsts, seconds = (design_count([pair[n] for pair in whole]) for n in (0, 1))
            if 2 * firsts <= seconds and len(whole) == len(pairs):
                pairs = [(other, one) for one, other in whole]
            # Backs repeat, and a fold usually has one line of cards on each side.
            lines = block[axis + 2] / pairs[0][0].box[axis + 2]
            tries.append(((-len(whole), min(firsts, seconds), round(lines)), axis, pairs))
    return min(tries, key=lambda each: each[0])[1:]


def design_count(cells: Sequence[Cell], most: int = 12) -> int:
    """How many of the cells look different, counted no further than `most`."""
    designs: list[Cell] = []
    for cell in cells:
        if len(designs) < most and not any(map(cell.looks_like, designs)):
            designs.append(cell)
    return len(designs)


def _has_cells_like(page: CardPage, cell: Cell) -> bool:
    return bool(page.cells) and misfit(page.cells[0].box[2:], cell.box[2:]) < _SAME_SIZE


def _with_last_page(
    pages: Sequence[CardPage], mirror: Mirror | None, cut_behind: CutBehind
) -> Pairing:
    *fronts, last = [page for page in pages if page.cells]
    final = next(page for page in reversed(pages) if not page.is_blank)
    if not final.cells and not final.is_prose:
        fronts, last = [*fronts, last], final
        cut_behind(last.number, max(fronts, key=lambda page: len(page.cells)).number)
    if not fronts:
        warning = "There is only one page of cards, so --pairs last finds no backs."
        return Pairing([CardSides(cell) for cell in last.cells], warnings=[warning])
    source = f"Page {last.number} is the backs for all the others"
    pairing = paired_sheets([(front, last) for front in fronts], mirror or "columns", source)
    if last.is_uniform:
        pairing.note = f"{source}."
    return pairing


def _folded(pages: Sequence[CardPage], mirror: Mirror | None) -> Pairing:
    axis, pairs = likeliest_fold(pages, mirror)
    note = f"Each back is {'across a level' if axis else 'across an upright'} fold from its front."
    pairing = Pairing([CardSides(front, back, axis == 1) for front, back in pairs], note)
    _warn_of_missing_backs(pairing)
    return pairing


def _behind(place: Point, front: Box, back: Box, axis: int | None) -> Point:
    across, down = (
        back.centre[n] + (place[n] - front.centre[n]) * (-1 if n == axis else 1) for n in (0, 1)
    )
    return across, down


def _nearest(front: Cell, place: Point, cells: Sequence[Cell]) -> Cell | None:
    cell = min(cells, key=lambda cell: dist(cell.box.centre, place), default=None)
    if cell is None or misfit(cell.box[2:], front.box[2:]) > _SAME_SIZE:
        return None
    middle = cell.box.inset(cell.box.width / 5, cell.box.height / 5)
    return cell if middle.holds(Box(*place, 0, 0)) else None


def _backs_read_upside_down(cards: Sequence[CardSides]) -> bool:
    """As they do on a sheet that is meant to be turned over top to bottom."""
    fronts = text_by_turn([card.front for card in cards])
    backs = text_by_turn([card.back for card in cards if card.back])
    return fronts[0] > 0.8 * sum(fronts) and backs[2] > 0.8 * sum(backs)


def _fill_in_backs(pairing: Pairing, sheets: Sequence[Sheet]) -> None:
    """A page whose backs are all alike needs no cell behind each front."""
    behind = {front.number: back for front, back in sheets if back and back.is_uniform}
    for index, card in enumerate(pairing.cards):
        page = behind.get(card.front.page)
        if not card.back and page and _has_cells_like(page, card.front):
            pairing.cards[index] = card._replace(back=page.cells[0])
    used = {card.back for card in pairing.cards}
    spare = [
        back.number
        for _, back in sheets
        if back and not used.issuperset(back.cells) and not back.is_uniform
    ]
    if spare and len({id(back) for _, back in sheets}) == len(sheets):
        pairing.warnings.append(
            f"Some backs on {page_list(spare)} have no front, and are left out. "
            "If they are fronts, use --pairs none."
        )
    _warn_of_missing_backs(pairing)


def _warn_of_missing_backs(pairing: Pairing) -> None:
    if bare := [card.front.page for card in pairing.cards if not card.back]:
        pairing.warnings.append(
            f"No back was found for {len(bare)} of the cards, on {page_list(bare)}. "
            "If they have backs, check --pairs and --pages."
        )
