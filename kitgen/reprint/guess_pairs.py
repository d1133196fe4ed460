"""Guesses where a PDF keeps its backs. Backs repeat, and fronts mostly don't."""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.reprint.cells import CardPage, are_alike
from kitgen.reprint.options import Pairs
from kitgen.reprint.pairing import Sheet, design_count, duplex_sheets, likeliest_fold, paired_sheets

_MOST_BACKS = 8  # Designs.


class PairsGuess(NamedTuple):
    """A choice for `--pairs`."""

    pairs: Pairs
    sure: bool = True


def guess_pairs(pages: Sequence[CardPage], expects_backs: bool) -> PairsGuess:
    with_cards = [page for page in pages if page.cells]
    sheets = list(duplex_sheets(pages))
    is_even = all(back and (back.cells or not back.is_prose) for _, back in sheets)
    if is_even and (guess := _as_duplex(sheets)):
        return guess
    if _ends_with_backs(with_cards):
        return PairsGuess("last", sure=False)
    if _is_folded(with_cards):
        return PairsGuess("fold", sure=False)
    if expects_backs and is_even:
        return PairsGuess("duplex", sure=False)
    return PairsGuess("none")


def _as_duplex(sheets: Sequence[Sheet]) -> PairsGuess | None:
    fronts = [cell for front, _ in sheets for cell in front.cells]
    behind = [back for _, back in sheets if back and not back.is_blank]
    backs = [cell for back in behind for cell in back.cells]
    if not backs:
        # A pattern over the whole page shows no grid.
        return PairsGuess("duplex", sure=False) if len(behind) == len(sheets) > 1 else None
    if len(backs) < 2 or any(cell.looks_like(backs[0]) for cell in fronts):
        return None
    designs = design_count(backs, _MOST_BACKS + 1)
    enough = 2 if designs == 1 else 3 * designs
    if designs <= _MOST_BACKS and design_count(fronts, enough) == enough:
        return PairsGuess("duplex", sure=len(sheets) > 1 and all(b.is_uniform for b in behind))
    # A short page is followed by its mirror image, which no run of fronts would be.
    matched = {
        way: all(card.back for card in paired_sheets(sheets, way, "").cards)
        for way in ("columns", "none")
    }
    counts_agree = all(back and len(back.cells) == len(front.cells) for front, back in sheets)
    is_short = len(sheets[-1][0].cells) < max(len(front.cells) for front, _ in sheets)
    if counts_agree and matched["columns"] and (is_short or not matched["none"]):
        return PairsGuess("duplex", sure=not matched["none"])
    return None


def _ends_with_backs(pages: Sequence[CardPage]) -> bool:
    *fronts, last = pages
    others = [cell for page in fronts for cell in page.cells]
    return (
        bool(fronts)
        and len(last.cells) >= max(2, *(len(page.cells) for page in fronts[-1:]))
        and last.is_uniform
        and not any(page.is_uniform and len(page.cells) > 2 for page in fronts)
        and not any(cell.looks_like(last.cells[0]) for cell in others)
    )


def _is_folded(pages: Sequence[CardPage]) -> bool:
    _, pairs = likeliest_fold(pages)
    fronts, backs = [front for front, _ in pairs], [back for _, back in pairs if back]
    return (
        len(backs) == len(fronts) >= 3
        and are_alike(backs)
        and design_count(fronts) >= 3
        and not any(front.looks_like(backs[0]) for front in fronts)
    )
