"""Sheets to read rather than cut: every tile small, and the heat map of spawns."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil, lcm

from kitgen.drawing.colours import WHITE, mix, readable, text_on, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.layout.fields import Item
from kitgen.pieces.maps.addresses import Cell, Tiles
from kitgen.pieces.maps.hex_labels import COLUMN_COLOUR
from kitgen.pieces.maps.places_and_zones import key_rows
from kitgen.pieces.maps.resolved_map import ResolvedMap
from kitgen.pieces.maps.thumbnails import (
    CAPTION,
    GAP,
    LABELLED_HEX,
    captioned,
    hex_size,
    tile_rows,
)
from kitgen.pieces.panels import BAND, WIDTH, height_of, in_rows, panels
from kitgen.pieces.piece_style import PAGE_HEIGHT, PieceStyle
from kitgen.scenario.model.maps import TileMap

_LARGEST_DENOMINATOR = 2000
# A panel's own gaps, and a little more, so that rounding can't push a row onto a second page.
_SPARE = 5.1


def chart(id_: str, title: str, note: str, rows: list[Item], style: PieceStyle) -> list[Piece]:
    """Rows under a header, on as many sheets of paper as they need."""
    return panels(
        rows,
        WIDTH,
        style,
        id_=id_,
        kind=PieceKind.CHART,
        layout="chart",
        title=title,
        note=note,
        stock="paper",
    )


def overview(map_: TileMap, resolved: ResolvedMap, tiles: Tiles, style: PieceStyle) -> list[Piece]:
    words = style.context.words
    note = " ".join(filter(None, (map_.text, words("maps.addresses"))))
    key = [Item(height=2), *key_rows(resolved, WIDTH, 3, style), Item(height=1)]
    room = PAGE_HEIGHT - BAND - style.depth(note, WIDTH, 8) - height_of(key) - _SPARE
    size, across = _largest_hex(tiles, room)
    rows = tile_rows(map_, resolved, size, WIDTH, across, style) + key
    return chart("overview", words("maps.overview", title=map_.title), note, rows, style)


def _largest_hex(tiles: Tiles, room: float) -> tuple[float, int]:
    """The size of hex, and the tiles in a row: on one page if labels fit so, and else on few."""
    tall = tiles.lattice.extent(tiles.cells)[1] / tiles.lattice.size
    widths = [(min(18, hex_size(tiles, WIDTH, across)), across) for across in (4, 3, 2, 1)]
    one_page = max(
        (min(size, (room / ceil(tiles.count / across) - CAPTION - GAP) / tall), across)
        for size, across in widths
    )
    return next(choice for choice in (one_page, *widths) if choice[0] >= LABELLED_HEX)


def heat_map(
    map_: TileMap, tiles: Tiles, chances: Mapping[Cell, Fraction], style: PieceStyle
) -> list[Piece]:
    words = style.context.words
    out_of = lcm(*(chance.denominator for chance in chances.values()))
    if out_of <= _LARGEST_DENOMINATOR:
        figures = {cell: str(chance * out_of) for cell, chance in chances.items()}
        note = words("spawn.chances", total=out_of)
    else:
        figures = {cell: _percentage(chance) for cell, chance in chances.items()}
        note = words("spawn.percentages")
    hottest = max(chances.values())
    heats = {cell: float(chance / hottest) for cell, chance in chances.items()}
    across = 3 if len(tiles.heights) <= 5 else 2
    size = min(9.0, hex_size(tiles, WIDTH, across))
    drawings = []
    for tile in sorted({cell.tile for cell in chances}):
        shapes = _heat_tile(tiles, tile, size, heats, figures, style)
        name = map_.names.get(tile, "")
        drawings.append(captioned(shapes, tiles, tile, name, size, WIDTH / across, style))
    rows = in_rows(drawings, WIDTH, across, centred=True)
    rows = [row._replace(height=row.height + 1.5) for row in rows]
    return chart("heat_map", words("spawn.heat_map"), note, rows, style)


def _percentage(chance: Fraction) -> str:
    return f"{float(chance):.1%}"[:-1] if chance >= Fraction(1, 2000) else "<0.1"


def _heat_tile(
    tiles: Tiles,
    tile: int,
    size: float,
    heats: Mapping[Cell, float],
    figures: Mapping[Cell, str],
    style: PieceStyle,
) -> Iterator[Shape]:
    lattice = replace(tiles.lattice, size=size)
    for pair in tiles.cells:
        cell = Cell(tile, *pair)
        if cell in heats:
            fill = _heat(heats[cell], style)
            box = Box.around(lattice.centre(pair), size)
            figure = style.heading(
                figures[cell], box, 11 if figures[cell].isdigit() else 8, text_on(fill)
            )
            yield Group((Path(lattice.outline(pair), fill), figure), role="solid")
    yield Path(lattice.lines(tiles.cells), stroke=Stroke(tint(style.ink, 0.45), 0.18))
    yield Path(lattice.boundary(tiles.cells), stroke=Stroke(style.ink, 0.35, rounded=True))
    for column, height in enumerate(tiles.heights):
        x, y = lattice.centre((column, height - 1))
        box = Box.around((x, y + size / 2 + 1.7), size, 3.2)
        yield style.heading(str(column + tiles.first_column), box, 7, COLUMN_COLOUR)


def _heat(share: float, style: PieceStyle) -> str:
    """From nearly white to the accent: darker is likelier, in grey too."""
    return mix(WHITE, readable(style.context.theme.colours["accent"]), 0.06 + 0.94 * share**1.8)
