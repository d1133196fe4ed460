"""Settles the grid of every page. A page that is unclear by itself may follow the others."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from kitgen.drawing.geometry import Box
from kitgen.problems import OptionError
from kitgen.reprint.card_sizes import SAME_SIZE, is_card_like, misfit, size_text, usual_size
from kitgen.reprint.cells import CardPage, are_alike
from kitgen.reprint.grids.cell_bleed_and_colours import cells_of
from kitgen.reprint.grids.given_measures import agreeing_grid, measured_grid
from kitgen.reprint.grids.grid import Grid
from kitgen.reprint.grids.ink_blocks import is_framed
from kitgen.reprint.grids.one_page import CUTS_TEXT, candidate_grids, cuts_text, ink_outside
from kitgen.reprint.grids.page_view import PageView
from kitgen.reprint.options import ReprintOptions, Size

_MOST_MODELS = 3
_OUTLINE = 0.35  # What an outline adds to a scanned card: half its width on each side.
_FOLLOWS = "nothing on the page marks the cards, so it is cut like the others"


class FirstLook(NamedTuple):
    """What one page shows by itself."""

    page: CardPage
    grid: Grid | None
    is_scan: bool


def first_look(view: PageView, number: int, options: ReprintOptions) -> FirstLook:
    grids = [] if options.origin and options.cell else candidate_grids(view)
    grid = agreeing_grid(grids, options) if options.has_measures else next(iter(grids), None)
    cells = cells_of(view, grid, number) if grid else []
    page = CardPage(number, view.box, cells, view.is_empty(view.box), _is_prose(view))
    return FirstLook(page, grid if cells else None, view.is_scan)


class PageGrids:
    """The pages of one PDF, and the grid of each that holds cards.

    A page is drawn again if it has to be looked at again, so memory doesn't grow with the file.
    """

    def __init__(
        self,
        looks: Sequence[FirstLook],
        view_of: Callable[[int], PageView],
        options: ReprintOptions,
    ) -> None:
        self._view_of, self._options = view_of, options
        self.pages = {look.page.number: look.page for look in looks}
        self.grids = {look.page.number: look.grid for look in looks if look.grid}
        self._is_rough = any(look.is_scan for look in looks)
        models = self._models()
        for number, page in self.pages.items():
            if not page.is_blank:
                self._follow(number, models)
        self._unify_sizes()

    def cut_behind(self, number: int, front: int, axis: int) -> None:
        """Cuts a page of backs that shows no grid, to match its page of fronts."""
        grid = self.grids[front].mirrored(self.pages[number].box, axis)
        self._keep(number, self._view_of(number), Grid(grid.cells, "other pages"))

    def _keep(self, number: int, view: PageView, grid: Grid | None) -> None:
        self.grids.pop(number, None)
        self.pages[number].cells = cells_of(view, grid, number) if grid else []
        if grid and self.pages[number].cells:
            self.grids[number] = grid

    def _models(self) -> list[tuple[Box, Grid]]:
        """The commonest grids, each with its page. Only sure ones count, if there are any."""
        sure = {number: grid for number, grid in self.grids.items() if not grid.doubt}
        alike: dict[object, list[int]] = {}
        for number, grid in (sure or self.grids).items():
            key = grid.shape, *(round(side / 2) for side in grid.size)
            alike.setdefault(key, []).append(number)

        def weight(numbers: list[int]) -> tuple[bool, bool, int]:
            grid = self.grids[numbers[0]]
            cells = len(numbers) * len(grid.cells)
            return grid.evidence == "cut marks", bool(usual_size(grid.size)), cells

        firsts = (each[0] for each in sorted(alike.values(), key=weight, reverse=True))
        return [(self.pages[first].box, self.grids[first]) for first in firsts][:_MOST_MODELS]

    def _follow(self, number: int, models: list[tuple[Box, Grid]]) -> None:
        own, page = self.grids.get(number), self.pages[number].box
        offered = [
            each
            for box, model in models
            if misfit(box[2:], page[2:]) < 3
            for each in (model, model.mirrored(page))
        ]
        if own and models and misfit(own.size, models[0][1].size) < SAME_SIZE:
            return
        if own and not own.doubt:
            # Backs often lack the fronts' marks, and so seem larger by their bleed.
            is_settled = own.evidence == "cut marks" or usual_size(own.size)
            model = next((each for each in offered if _is_concentric(own, each)), None)
            if model and not is_settled and misfit(model.size, own.size) >= SAME_SIZE:
                self._keep(number, self._view_of(number), own.resized(model.size))
            return
        if not offered and not self._options.has_measures and not (own and models):
            return
        view = self._view_of(number)
        before = self.grids.get(number - 1)
        if before and _holds_alike_backs(view, behind := before.mirrored(page)):
            self._keep(number, view, Grid(behind.cells, "other pages", before.doubt))
            return
        fitting = [grid for grid in offered if _fits(view, grid)]
        if fitting and not (own and misfit(own.size, fitting[0].size) < SAME_SIZE):
            best = max(fitting, key=lambda grid: _framed_share(view, grid))
            # Ink all over, as on a cover, would pass for frames.
            is_plain = _framed_share(view, best) > 0.9 and view.ink.mean() < 0.97
            doubt = best.doubt or ("" if is_plain else _FOLLOWS)
            self._keep(number, view, Grid(best.cells, "other pages", doubt))
        elif self._options.has_measures and not own:
            self._keep(number, view, self._measured(number, view, offered))
        elif own and not models[0][1].doubt and not _may_be_other_cards(own, self.pages[number]):
            self._keep(number, view, None)

    def _measured(self, number: int, view: PageView, offered: list[Grid]) -> Grid | None:
        """A page of rules is still skipped, unless the user has listed the pages too."""
        grid = offered[0] if offered else measured_grid(view, self._options)
        if not view.box.inset(-2).holds(Box.holding(grid.cells)):
            raise OptionError(
                f"Those measures run off page {number}, which is {size_text(view.box[2:])}. "
                "Check them, or leave that page out with --pages."
            )
        if not cuts_text(view, grid):
            return grid.doubted(_FOLLOWS) if offered else grid
        is_rules = bool(offered) or self.pages[number].is_prose
        return None if is_rules and not self._options.pages else grid.doubted(CUTS_TEXT)

    def _unify_sizes(self) -> None:
        """Cards that differ by no more than the error of measuring become one size."""
        groups: list[list[int]] = []
        for number, grid in self.grids.items():
            near = (g for g in groups if misfit(self.grids[g[0]].size, grid.size) < SAME_SIZE)
            group = next(near, None)
            groups.append([number]) if group is None else group.append(number)
        for group in groups:
            size = self._common_size([self.grids[number] for number in group])
            for number in group:
                self.grids[number] = self.grids[number].resized(size)
                self.pages[number].cells = [
                    replace(cell, box=Box.around(cell.box.centre, *size))
                    for cell in self.pages[number].cells
                ]

    def _common_size(self, grids: list[Grid]) -> Size:
        size = median(grid.size[0] for grid in grids), median(grid.size[1] for grid in grids)
        evidence = Counter(grid.evidence for grid in grids).most_common(1)[0][0]
        if evidence == "your measures":
            return size
        if self._is_rough and evidence == "gaps":
            # With its outline, a card of 63 x 88 is as near to 63.5 x 88.9 as to its own size.
            within = size[0] - _OUTLINE, size[1] - _OUTLINE
            if close := usual_size(size, 0.15) or usual_size(within, 0.15):
                return close
        error = 0.45 if self._is_rough else 0.2 if evidence in ("gaps", "rules") else 0.12
        return usual_size(size, error) or (round(size[0], 2), round(size[1], 2))


def _is_prose(view: PageView) -> bool:
    text = view.objects.text[:2000]
    return (
        len(text) > 5 and sum(view.ink_area(run.box) for run in text) > view.ink_area(view.box) / 2
    )


def _holds_alike_backs(view: PageView, grid: Grid) -> bool:
    """Backs often run into each other, and have no marks."""
    cells = cells_of(view, grid, 0)
    return len(cells) > 1 and _holds_the_ink(view, grid) and are_alike(cells)


def _holds_the_ink(view: PageView, grid: Grid) -> bool:
    outside = np.count_nonzero(ink_outside(view, grid)) / np.count_nonzero(view.ink)
    return bool(outside < 0.1) and not cuts_text(view, grid)


def _is_concentric(own: Grid, model: Grid) -> bool:
    return all(any(misfit(c.centre, m.centre) < 3 for m in model.cells) for c in own.cells)


def _fits(view: PageView, grid: Grid) -> bool:
    """Whether the page's ink keeps to these cells, and nothing is drawn across their cuts."""
    if not _holds_the_ink(view, grid):
        return False
    crossings = []
    for cell in (cell for cell in grid.cells if not view.is_empty(cell)):
        rows, columns = view.window(cell.inset(-1))
        inner_rows, inner_columns = view.window(cell.inset(3))
        for edges, span, along in (
            (view.edges[1], columns, inner_rows),
            (view.edges[0], rows, inner_columns),
        ):
            for side in (edges[span][:8, along], edges[span][-8:, along]):
                crossings.append(side.mean(axis=1).min() if side.size else 0)
    return bool(crossings) and float(np.mean(crossings)) < 0.015


def _framed_share(view: PageView, grid: Grid) -> float:
    return float(np.mean([is_framed(view, c) for c in grid.cells if not view.is_empty(c)]))


def _may_be_other_cards(grid: Grid, page: CardPage) -> bool:
    """Whether a doubtful grid is worth keeping, in a file that has sure ones."""
    if page.is_prose and grid.doubt == CUTS_TEXT and not usual_size(grid.size):
        return False  # The stems of letters can line up as cut marks do.
    is_likely = len(grid.cells) > 1 or bool(usual_size(grid.size))
    return grid.evidence != "spacing" and is_card_like(grid.size) and is_likely
