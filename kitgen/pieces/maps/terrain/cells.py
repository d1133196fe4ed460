"""Which terrain each cell has, from a map's text grid or its spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kitgen import markup
from kitgen.drawing.colours import contrast, mix, text_on
from kitgen.pieces.lengths_and_counts import check_count, refusal
from kitgen.pieces.maps.addresses import Cell, Grid
from kitgen.pieces.maps.lattice import Pair
from kitgen.pieces.maps.terrain.symbols import BUILT_IN
from kitgen.problems import Location, quote
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import GridMap, Terrain, TerrainName
from kitgen.scenario.model.values import Text
from kitgen.scenario.text_files.source_spans import span_of

MOST_TERRAINS = 60
_MOST_UNKNOWN = 10
_TOLD_APART = 1.15  # The least contrast between two fills that can be seen in grey.
_NAMES = {word: name for name, each in BUILT_IN.items() for word in (name, each.letter)}


@dataclass(eq=False)
class ResolvedTerrain:
    """A terrain with its colours and title settled."""

    key: str  # As it is listed under `terrain`, or else its built-in name.
    terrain: Terrain
    base: TerrainName | None
    title: str
    fill: str
    ink: str
    needs_colour: bool = False  # An earlier one has the same symbol.

    @property
    def is_bare(self) -> bool:
        """Whether it is open ground, which lets a picture or a board show through."""
        return self.base == "clear" and not (self.terrain.colour or self.terrain.image)

    @property
    def sign(self) -> str:
        """What tells it apart without colour."""
        return self.terrain.image or self.terrain.icon or self.base or "clear"


def terrains_by_word(map_: GridMap, context: RenderContext) -> dict[str, ResolvedTerrain]:
    """What each letter or word stands for. One that isn't here may be, in small letters."""
    check_count("kinds of terrain", len(map_.terrain), 0, MOST_TERRAINS, context)
    own = {str(key): _resolved(key, each, context) for key, each in map_.terrain.items()}
    built_in = {name: _resolved(name, Terrain(), context) for name in BUILT_IN}
    # A built-in terrain that is listed under its letter or its name is found by either.
    known = {word: built_in[name] for word, name in _NAMES.items()}
    for key, each in own.items():
        if each.base and _NAMES.get(key.casefold()) == each.base:
            known[each.base] = known[BUILT_IN[each.base].letter] = each
    return known | {key.casefold(): each for key, each in own.items()} | own


def terrain_of_cells(
    map_: GridMap, grid: Grid, context: RenderContext
) -> tuple[dict[Pair, ResolvedTerrain], list[ResolvedTerrain]]:
    """Each cell's terrain, and those in use: clear, then as listed, then built in."""
    known = terrains_by_word(map_, context)
    cells = dict.fromkeys(grid.cells, known["."])
    unknown: set[str] = set()
    for cell, word in _words(map_, grid, context):
        if terrain := known.get(word) or known.get(word.casefold()):
            cells[cell] = terrain
        elif word not in unknown and len(unknown) < _MOST_UNKNOWN:
            unknown.add(word)
            letters = ", ".join(f"{each.letter} {name}" for name, each in BUILT_IN.items())
            message = (
                f"{quote(word)}, in {grid.address(Cell(0, *cell))}, is not a terrain of "
                f"{context.subject}. Add it under 'terrain', or use one of these: {letters}."
            )
            context.diagnostics.report("unknown-name", message, word)
    in_use = set(cells.values())
    listed = dict.fromkeys(known[word] for word in (*map_.terrain, *_NAMES))
    used = [each for each in listed if each in in_use]
    used.sort(key=lambda each: not each.is_bare)
    _tell_apart(used, context)
    return cells, used


def _resolved(key: str, terrain: Terrain, context: RenderContext) -> ResolvedTerrain:
    has_own_look = terrain.colour or terrain.icon or terrain.image
    named = _NAMES.get(key.casefold())
    # `f: {colour: pink}` may well not be forest, but `forest: {colour: pink}` is.
    base = terrain.base or (None if has_own_look and key.casefold() not in (named, ".") else named)
    if not (base or has_own_look or _look_was_refused(terrain)):
        message = f"The terrain {quote(key)} has no look. Give it a base, colour, icon or image."
        context.diagnostics.report("bad-value", message, key)
    _, fill, ink, _ = BUILT_IN[base or "clear"]
    if terrain.colour:
        fill = context.colour(terrain.colour)
    if terrain.colour or not base:
        ink = mix(fill, text_on(fill), 0.62)
    title = context.words(f"terrain.{base}") if base else key[:1].upper() + key[1:]
    return ResolvedTerrain(str(key), terrain, base, terrain.title or title, fill, ink)


def _look_was_refused(terrain: Terrain) -> bool:
    """Whether it was written with a base or an image, whose fault the reader has told already."""
    span = span_of(terrain.at)
    if span is None or span.first == span.last:
        return False
    return span.children is None or not span.children.keys().isdisjoint(("base", "image"))


def _tell_apart(used: Sequence[ResolvedTerrain], context: RenderContext) -> None:
    """Marks those that only colour tells apart, and warns where even that fails in grey."""
    ranked = sorted(used, key=lambda each: bool(each.terrain.colour))
    for index, terrain in enumerate(ranked):
        alike = [each for each in ranked[:index] if each.sign == terrain.sign]
        terrain.needs_colour = bool(alike) or (terrain.sign == "clear" and not terrain.is_bare)
        for other in alike:
            if contrast(terrain.fill, other.fill) < _TOLD_APART:
                message = (
                    f"'{markup.plain(terrain.title)}' and '{markup.plain(other.title)}' look the "
                    "same in grey. Give one an icon, another base, or a darker colour."
                )
                source = terrain.terrain if terrain.terrain.at.line else other.terrain
                context.diagnostics.report("bad-value", message, source, "warning")
                break


def _words(map_: GridMap, grid: Grid, context: RenderContext) -> Iterator[tuple[Pair, Text]]:
    if map_.grid and map_.from_:
        message = f"{context.subject} has both 'grid' and 'from'. Keep one of them."
        raise refusal("bad-value", message, map_.from_, context)
    if map_.sheet and not map_.from_:
        message = f"{context.subject} names a sheet, but no workbook. Add 'from'."
        raise refusal("bad-value", message, map_.sheet, context)
    rows = _grid_rows(map_, context) if map_.grid else map_.sheet_cells
    for row, words in enumerate(rows):
        for column, word in enumerate(words):
            if word and (column >= grid.columns or row >= grid.rows):
                message = (
                    f"{quote(word)} is outside {context.subject}, which has {grid.columns} columns "
                    f"and {grid.rows} rows. Start the terrain in the sheet's first cell, with no "
                    "headings, or change 'columns' and 'rows'."
                )
                raise refusal("off-map", message, word, context)
            if word and (column, row) in grid:
                yield (column, row), word


def words_of_row(line: str, columns: int) -> Iterator[re.Match[str]]:
    """A row with spaces in it has a word for each cell, and one with none a letter."""
    pattern = r"\S+" if len(line.split()) > 1 or columns == 1 else r"\S"
    return re.finditer(pattern, line[: 40 * (columns + 100)])


def _grid_rows(map_: GridMap, context: RenderContext) -> Iterator[Sequence[Text]]:
    at, span = map_.grid.at, span_of(map_.grid.at)
    lines = [(n, line) for n, line in enumerate(map_.grid.split("\n")) if line.strip()]
    if len(lines) != map_.rows:
        cure = "Start it with 'grid: |', and write" if len(lines) == 1 else "Write"
        message = (
            f"{context.subject} has 'rows: {map_.rows}', but its grid has {len(lines)}. "
            f"{cure} each row on a line of its own."
        )
        raise refusal("bad-value", message, map_.grid, context)
    written = span.file.text.split("\n") if span else []
    for number, line in lines:
        # A block's rows follow the line of its `|`. Any other form has only the value's place.
        source = "".join(written[at.line + number : at.line + number + 1])
        indent = source.find(line)
        words = [
            Text(word[0], Location(at.file, at.line + number + 1, indent + word.start() + 1))
            if indent >= 0
            else Text(word[0], at)
            for word in words_of_row(line, map_.columns)
        ]
        if len(words) != map_.columns:
            message = (
                f"{context.subject} has 'columns: {map_.columns}', but this row of its grid has "
                f"{len(words)}. Write '.' for a clear cell, with a space between all cells or none."
            )
            raise refusal("bad-value", message, words[0] if words else map_.grid, context)
        yield words
