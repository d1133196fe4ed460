"""Where three dice put a figure on numbered tiles, worked out from the scenario's own tables."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from kitgen import markup
from kitgen.pieces.lengths_and_counts import already_reported, check_count, refusal
from kitgen.pieces.maps.addresses import AddressError, Cell, Tiles
from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rules.roll_chances import outcomes
from kitgen.scenario.model.maps import Spawn
from kitgen.scenario.model.rule_sections import Row
from kitgen.scenario.model.values import Id, Name, Text

MOST_TILE_ROWS, MOST_COLUMN_ROWS, MOST_COUNTS = 100, 12, 24


class Pick(NamedTuple):
    """Some results of a die, and the tile, column or count that they give."""

    results: tuple[int, ...]
    value: int
    chance: Fraction
    note: str = ""


class SpawnDie(NamedTuple):
    """One of the three dice: what its results give, and which are rolled again."""

    title: str
    picks: tuple[Pick, ...]
    rerolled: tuple[int, ...] = ()


@dataclass(frozen=True)
class SpawnDice:
    """The dice that pick a tile, a column of it, and how far to count along that."""

    tiles: Tiles
    tile: SpawnDie
    column: SpawnDie
    row: SpawnDie

    def landing(self, tile: Pick, column: Pick, count: Pick) -> Cell:
        row = counted_row(count.value, self.tiles.height_of(column.value))
        return Cell(tile.value, column.value - self.tiles.first_column, row)

    def chances(self) -> dict[Cell, Fraction]:
        """The chance of landing on each hex of an empty map."""
        chances: defaultdict[Cell, Fraction] = defaultdict(Fraction)
        for tile, column, count in product(self.tile.picks, self.column.picks, self.row.picks):
            chances[self.landing(tile, column, count)] += tile.chance * column.chance * count.chance
        return dict(chances)


def counted_row(count: int, height: int) -> int:
    """The row, from 0, reached by counting down a column and back up without repeating its ends."""
    there_and_back = max(1, 2 * height - 2)
    step = (count - 1) % there_and_back
    return min(step, there_and_back - step)


def spawn_dice(spawn: Spawn, tiles: Tiles, context: RenderContext) -> SpawnDice:
    """Raises KitError, with all that is wrong with the three dice."""
    makers: tuple[Callable[[], SpawnDie], ...] = (
        lambda: _table_die(spawn.tile, "tile", tiles.check_tile, MOST_TILE_ROWS, context),
        lambda: _table_die(spawn.column, "column", tiles.height_of, MOST_COLUMN_ROWS, context),
        lambda: _counting_die(spawn, context),
    )
    dice, problems = [], list[Problem]()
    for make in makers:
        try:
            dice.append(make())
        except KitError as error:
            problems += error.problems
    if len(dice) < len(makers):
        raise KitError(*problems)
    return SpawnDice(tiles, *dice)


def _counting_die(spawn: Spawn, context: RenderContext) -> SpawnDie:
    rolled = _rolled(spawn.row, context)
    check_count("results for its spawn's row", len(rolled), 1, MOST_COUNTS, context, spawn.row)
    if min(rolled) < 1:
        message = f"'{spawn.row}' can give {min(rolled)}, but a column is counted from 1."
        raise refusal("off-map", message, spawn.row, context)
    picks = tuple(Pick((count,), count, chance) for count, chance in rolled.items())
    return SpawnDie(spawn.row_title or context.words("spawn.red_die"), picks)


def _table_die(
    name: Name, gives: str, check: Callable[[int], object], most: int, context: RenderContext
) -> SpawnDie:
    table = context.edition.scenario.tables.get(Id(name))
    if table is None:
        raise already_reported()
    check_count(f"rows in its {gives} table", len(table.rows), 1, most, context, name)
    rolled = _rolled(table.dice, context)
    kept = {result: chance for result, chance in rolled.items() if result not in table.reroll}
    picks, problems = [], []
    for row in table.rows:
        try:
            if pick := _pick(row, kept, gives):
                check(pick.value)
                picks.append(pick)
        except AddressError as error:
            message = (
                f"This row of '{markup.plain(table.title)}' gives no {gives} of the map. {error}"
            )
            problems.append(Problem(error.code, message, context.place(row)))
    if problems:
        raise KitError(*problems)
    check_count(f"rows that can be rolled in its {gives} table", len(picks), 1, most, context, name)
    return SpawnDie(table.title, tuple(sorted(picks)), tuple(n for n in rolled if n not in kept))


def _pick(row: Row, kept: Mapping[int, Fraction], gives: str) -> Pick | None:
    results = tuple(result for result in kept if result in row.result)
    if not results:
        return None
    if row.value is None and len(results) > 1:
        raise AddressError(f"Add 'value', with the number of its {gives}.")
    chance = sum((kept[result] for result in results), Fraction()) / sum(kept.values())
    return Pick(results, results[0] if row.value is None else row.value, chance, row.text)


def _rolled(dice: Text, context: RenderContext) -> dict[int, Fraction]:
    rolled = outcomes(dice, context.edition)
    if not rolled:
        message = f"A spawn chart can't be made from '{dice}'. Use only dice, numbers and params."
        raise refusal("bad-value", message, dice, context)
    return rolled
