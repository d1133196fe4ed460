"""Looks for the packing with the fewest sheets, and among those the tidiest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise, product
from random import Random
from typing import NamedTuple

from kitgen.drawing.geometry import Box
from kitgen.sheets.packing import Batch, Block, Manner, Packing, Plan, pack
from kitgen.sheets.sheet import HAIR

Batches = tuple[Batch, ...]

_MANNERS = [
    [Manner(start, turns, in_rows) for turns, in_rows in product((False, True), (True, False))]
    for start in ("last sheet", "any space", "new sheet")
]
_APART = Manner("new sheet", turns=False, in_rows=True)
# How many batches and sheets each stage of the search may pack in all.
_EFFORT = 4000
_FEWEST_PLANS = 8
_CHANGES_PER_BATCH = 12
# How much more mess, by the measure of `_cost`, is borne for the sake of bleed.
_WORTH_OF_ROOM = 6


class _Found(NamedTuple):
    cost: tuple[int, int]
    plan: Plan
    packing: Packing


@lru_cache(maxsize=16)
def best_packing(
    tight: Batches, roomy: Batches, width: float, height: float
) -> tuple[Batches, list[tuple[Block, ...]]]:
    """Each batch, roomy if that costs no sheet and little order; and each sheet's blocks."""
    whole = Box(0, 0, width, height)
    found = _best(tight, _plans(tight), whole, None)
    assert found, "With no limit on sheets, every plan succeeds."
    batches, found = tight, _improved(tight, found, whole)
    if roomy != tight:
        batches, found = _loosened(tight, roomy, found, whole)
    sheets = [tuple(sorted(blocks)) for blocks in found.packing]
    return batches, sorted(sheets, key=lambda blocks: _rank(blocks, batches))


def _loosened(tight: Batches, roomy: Batches, found: _Found, whole: Box) -> tuple[Batches, _Found]:
    """Give room to all the batches, or failing that to each that can have it, two-sided first."""
    sheets, mess = found.cost
    bearable = sheets, mess + _WORTH_OF_ROOM
    easy = _best(roomy, chain([found.plan], _plans(roomy)), whole, sheets)
    if easy and easy.cost <= bearable:
        return roomy, easy
    batches = tight
    wanting = [at for at in range(len(tight)) if tight[at] != roomy[at]]
    for at in sorted(wanting, key=lambda at: not tight[at].two_sided)[: _tries(tight, whole)]:
        tried = (*batches[:at], roomy[at], *batches[at + 1 :])
        if (easy := _best(tried, [found.plan], whole, sheets)) and easy.cost <= bearable:
            batches, found = tried, easy
    return batches, found


def _rank(blocks: tuple[Block, ...], batches: Batches) -> tuple[int, float]:
    """Sheets follow the order of their main batch, the fullest first."""
    areas: defaultdict[int, float] = defaultdict(float)
    for block in blocks:
        batch = batches[block.batch]
        areas[block.batch] += block.columns * block.rows * batch.width * batch.height
    main = max(areas, key=lambda at: (batches[at].two_sided, areas[at]))
    return main, -round(areas[main])


def _plans(batches: Batches) -> Iterator[Plan]:
    """The plainest come first, as the first of equals is kept."""
    written = range(len(batches))
    largest = sorted(written, key=lambda at: -batches[at].width * batches[at].height)
    backed = sorted(largest, key=lambda at: not batches[at].two_sided)
    tallest = sorted(written, key=lambda at: -batches[at].height)
    fussy = sorted(backed, key=lambda at: not batches[at].together)
    orders = dict.fromkeys(map(tuple, (written, largest, backed, tallest, fussy)))
    if len(batches) == 1:
        yield from (((0, manner),) for manner in _MANNERS[0])
        return
    for manners in _MANNERS:
        yield from (tuple((at, manner) for at in order) for order in orders for manner in manners)
        # Decks start sheets of their own, and the rest fill in around them.
        for manner in manners:
            yield tuple((at, _APART if batches[at].two_sided else manner) for at in backed)


def _tries(batches: Batches, whole: Box) -> int:
    """How many plans a stage of the search can afford: large kits get fewer."""
    area = sum(batch.width * batch.height * batch.copies for batch in batches)
    return int(_EFFORT / (len(batches) + area / whole.width / whole.height))


def _best(batches: Batches, plans: Iterable[Plan], whole: Box, most: int | None) -> _Found | None:
    best = None
    for plan in islice(plans, max(_FEWEST_PLANS, _tries(batches, whole))):
        if packing := pack(batches, plan, whole, len(best.packing) if best else most):
            cost = _cost(packing, batches)
            if best is None or cost < best.cost:
                best = _Found(cost, plan, packing)
    return best


def _improved(batches: Batches, found: _Found, whole: Box) -> _Found:
    """Change one batch's turn or manner at a time, and go on from any plan that is no worse."""
    chance, count = Random(0), len(batches)
    best = latest = found
    for _ in range(min(_CHANGES_PER_BATCH * (count - 1), _tries(batches, whole))):
        plan = list(latest.plan)
        at = chance.randrange(count)
        index, manner = plan.pop(at)
        if chance.random() < 0.6:
            at = chance.randrange(count)
        if chance.random() < 0.6:
            manner = chance.choice(chance.choice(_MANNERS))
        plan.insert(at, (index, manner))
        tried = _best(batches, [tuple(plan)], whole, len(latest.packing))
        if tried and tried.cost <= latest.cost:
            latest = tried
            best = min(best, tried, key=lambda each: each.cost)
    return best


def _cost(packing: Packing, batches: Batches) -> tuple[int, int]:
    """The sheets, and then what makes them tiresome to print, cut and sort."""
    mess = 0
    for blocks in packing:
        here = [batches[block.batch] for block in blocks]
        backed = len({batch.family for batch in here if batch.two_sided})
        mess += 14 * (backed > 0) + 6 * backed + 2 * len({batch.family for batch in here})
        mess += sum(4 if batch.two_sided else 1 for batch in here)
        mess += 3 * sum(block.turned for block in blocks)
        mess += 2 * sum(_strays(before, block, batches) for before, block in pairwise(blocks))
    return len(packing), mess


def _strays(before: Block, block: Block, batches: Batches) -> bool:
    """Whether a batch goes on anywhere but straight below where it left off."""
    if block.batch != before.batch:
        return False
    batch = batches[block.batch]
    bottom = before.y + before.rows * (batch.width if before.turned else batch.height)
    return abs(block.x - before.x) + abs(block.y - bottom) > HAIR
