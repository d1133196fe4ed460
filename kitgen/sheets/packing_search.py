"""Looks for the packing with the fewest sheets, and among those the tidiest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise, product
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from kitgen.drawing.geometry import Box
from kitgen.sheets.guillotine_packing import Batch, Block, Heuristic, Packing, Strategy, pack
from kitgen.sheets.sheet import TOLERANCE

if TYPE_CHECKING:
    from random import Random

Batches = tuple[Batch, ...]
_AnyHeuristic = TypeVar("_AnyHeuristic")

_HEURISTICS = [
    [Heuristic(start, turns, in_rows) for turns, in_rows in product((False, True), (True, False))]
    for start in ("last sheet", "any space", "new sheet")
]
_APART = Heuristic("new sheet", turns=False, in_rows=True)
# How many batches and sheets each stage of the search may pack in all.
_EFFORT = 4000
_FEWEST_STRATEGIES = 8
_CHANGES_PER_BATCH = 12
# How much more penalty, by the measure of `_cost`, is accepted in return for bleed.
_WORTH_OF_ROOM = 6


class _Candidate(NamedTuple):
    """A packing, with the strategy that gave it and its cost."""

    cost: tuple[int, int]
    strategy: Strategy
    packing: Packing


@lru_cache(maxsize=16)
def best_packing(
    tight: Batches, roomy: Batches, width: float, height: float
) -> tuple[Batches, list[tuple[Block, ...]]]:
    """Each batch, roomy if that costs no sheet and little order; and each sheet's blocks."""
    whole = Box(0, 0, width, height)
    found = _best(tight, _strategies(tight), whole, None)
    assert found, "With no limit on sheets, every strategy succeeds."
    batches, found = tight, _improved(tight, found, whole) if len(tight) > 1 else found
    if roomy != tight:
        batches, found = _loosened(tight, roomy, found, whole)
    return batches, in_order(found.packing, batches)


def in_order(packing: Packing, batches: Batches) -> list[tuple[Block, ...]]:
    """The sheets as they are printed, each with its blocks in reading order."""
    sheets = [tuple(sorted(blocks)) for blocks in packing]
    return sorted(sheets, key=lambda blocks: _rank(blocks, batches))


def _loosened(
    tight: Batches, roomy: Batches, found: _Candidate, whole: Box
) -> tuple[Batches, _Candidate]:
    """Give room to all the batches, or failing that to each that can have it, two-sided first."""
    sheets, penalty = found.cost
    bearable = sheets, penalty + _WORTH_OF_ROOM
    easy = _best(roomy, chain([found.strategy], _strategies(roomy)), whole, sheets)
    if easy and easy.cost <= bearable:
        return roomy, easy
    batches = tight
    wanting = [at for at in range(len(tight)) if tight[at] != roomy[at]]
    for at in sorted(wanting, key=lambda at: not tight[at].two_sided)[: tries(tight, whole)]:
        tried = (*batches[:at], roomy[at], *batches[at + 1 :])
        if (easy := _best(tried, [found.strategy], whole, sheets)) and easy.cost <= bearable:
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


def _strategies(batches: Batches) -> Iterator[Strategy]:
    """The plainest come first, as the first of equals is kept."""
    written = range(len(batches))
    largest = sorted(written, key=lambda at: -batches[at].width * batches[at].height)
    backed = sorted(largest, key=lambda at: not batches[at].two_sided)
    tallest = sorted(written, key=lambda at: -batches[at].height)
    together_first = sorted(backed, key=lambda at: not batches[at].together)
    orders = dict.fromkeys(map(tuple, (written, largest, backed, tallest, together_first)))
    if len(batches) == 1:
        yield from (((0, heuristic),) for heuristic in _HEURISTICS[0])
        return
    for heuristics in _HEURISTICS:
        yield from (
            tuple((at, heuristic) for at in order) for order in orders for heuristic in heuristics
        )
        # Decks start sheets of their own, and the rest fill in around them.
        for heuristic in heuristics:
            yield tuple((at, _APART if batches[at].two_sided else heuristic) for at in backed)


def tries(batches: Batches, whole: Box, effort: int = _EFFORT) -> int:
    """How many strategies a stage of a search can afford: large kits get fewer."""
    sheets = sum(batch.area for batch in batches) / whole.width / whole.height
    return int(effort / (len(batches) + sheets))


def changed(
    strategy: tuple[tuple[int, _AnyHeuristic], ...],
    chance: "Random",
    any_heuristic: Callable[[], _AnyHeuristic],
) -> tuple[tuple[int, _AnyHeuristic], ...]:
    """The strategy with one batch perhaps moved, and perhaps given another heuristic."""
    steps = list(strategy)
    index, heuristic = steps.pop(at := chance.randrange(len(strategy)))
    at = chance.randrange(len(strategy)) if chance.random() < 0.6 else at
    steps.insert(at, (index, any_heuristic() if chance.random() < 0.6 else heuristic))
    return tuple(steps)


def _best(
    batches: Batches, strategies: Iterable[Strategy], whole: Box, most: int | None
) -> _Candidate | None:
    best = None
    for strategy in islice(strategies, max(_FEWEST_STRATEGIES, tries(batches, whole))):
        if packing := pack(batches, strategy, whole, len(best.packing) if best else most):
            cost = _cost(packing, batches)
            if best is None or cost < best.cost:
                best = _Candidate(cost, strategy, packing)
    return best


def _improved(batches: Batches, found: _Candidate, whole: Box) -> _Candidate:
    """Hill climbing: change one batch's place or heuristic, and keep it if it is no worse."""
    from random import Random

    chance, count = Random(0), len(batches)
    best = latest = found
    pick = chance.choice
    for _ in range(min(_CHANGES_PER_BATCH * (count - 1), tries(batches, whole))):
        strategy = changed(latest.strategy, chance, lambda: pick(pick(_HEURISTICS)))
        tried = _best(batches, [strategy], whole, len(latest.packing))
        if tried and tried.cost <= latest.cost:
            latest = tried
            best = min(best, tried, key=lambda each: each.cost)
    return best


def _cost(packing: Packing, batches: Batches) -> tuple[int, int]:
    """The sheets, and then what makes them tiresome to print, cut and sort."""
    penalty = 0
    for blocks in packing:
        here = [batches[block.batch] for block in blocks]
        backed = len({batch.family for batch in here if batch.two_sided})
        penalty += 14 * (backed > 0) + 6 * backed + 2 * len({batch.family for batch in here})
        penalty += sum(4 if batch.two_sided else 1 for batch in here)
        penalty += 3 * sum(block.turned for block in blocks)
        penalty += 2 * sum(_strays(before, block, batches) for before, block in pairwise(blocks))
    return len(packing), penalty


def _strays(before: Block, block: Block, batches: Batches) -> bool:
    """Whether a batch goes on anywhere but straight below where it left off."""
    if block.batch != before.batch:
        return False
    bottom = before.y + before.rows * batches[block.batch].size(before.turned)[1]
    return abs(block.x - before.x) + abs(block.y - bottom) > TOLERANCE
