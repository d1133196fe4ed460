"""Finds a grid from a page's objects: pictures or frames of one size, that hold its ink."""

from itertools import combinations

from kitgen.drawing.geometry import Box
from kitgen.reprint.card_sizes import WIDEST_BLEED, misfit, usual_size
from kitgen.reprint.grids.grid import Grid
from kitgen.reprint.grids.page_objects import SMALLEST_CARD
from kitgen.reprint.grids.page_view import PageView

_ALIKE = 0.6
_MOST_BOXES = 400


def grid_from_objects(view: PageView) -> Grid | None:
    frames = view.objects.frames
    groups = _by_size([*frames, *view.objects.pictures], view)
    held = [(sum(view.ink_area(box.inset(-0.6)) for box in group), group) for group in groups]
    most = max((ink for ink, _ in held), default=0)
    if not most:
        return None
    # Not a border round all the cards, nor a panel inside each.
    holding = [group for ink, group in held if ink > 0.85 * most]
    filled = {id(group): sum(not view.is_empty(box) for box in group) for group in holding}
    best = max(holding, key=lambda group: (filled[id(group)], group[0].width * group[0].height))
    if not usual_size(best[0][2:]):
        best = next((group for group in groups if _is_cut_within(group, best)), best)
    return Grid.of(best, "outlines" if best[0] in frames else "placed pictures")


def _by_size(boxes: list[Box], view: PageView) -> list[list[Box]]:
    """Groups of one size, in which no two overlap."""
    groups: list[list[Box]] = []
    page = view.box.inset(-1)
    for box in sorted(set(boxes), key=lambda box: (-box.width * box.height, box))[:_MOST_BOXES]:
        is_ground = box.width * box.height > 0.6 * page.width * page.height
        if is_ground or not page.holds(box) or min(box[2:]) < SMALLEST_CARD:
            continue
        group = next((each for each in groups if misfit(each[0][2:], box[2:]) < _ALIKE), None)
        if group is None:
            groups.append([box])
        elif all(misfit(box.centre, other.centre) > 1.5 for other in group):
            group.append(box)
    return [
        group
        for group in groups
        if not any(one.inset(1).meets(other) for one, other in combinations(group, 2))
    ]


def _is_cut_within(inner: list[Box], outer: list[Box]) -> bool:
    """Whether these are outlines of a usual size, with the others' bleed round them."""
    across, down = (outer[0][side] - inner[0][side] for side in (2, 3))
    return (
        bool(usual_size(inner[0][2:], 0.3))
        and 0 < across <= 2 * WIDEST_BLEED
        and abs(across - down) < 1
        and all(any(misfit(box.centre, each.centre) < 0.5 for each in inner) for box in outer)
    )
