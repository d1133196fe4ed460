"""The terrains and lines that a grid can be given, each with its swatch."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from kitgen.drawing.geometry import translation
from kitgen.drawing.shapes import Group
from kitgen.editor.maps.canvas import MapCanvas
from kitgen.pieces.maps.addresses import AddressError, Grid
from kitgen.pieces.maps.terrain.cells import terrains_by_word
from kitgen.pieces.maps.terrain.legend import line_swatch, terrain_swatch
from kitgen.pieces.maps.terrain.lines import LOOKS
from kitgen.preview.picture_cache import PictureCache
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.model.maps import GridMap

_SIDE = 8.0
_FREE_LETTERS = "abegklnquvyz0123456789"


def palette_json(map_: GridMap, grid: Grid, canvas: MapCanvas, pictures: PictureCache) -> Json:
    """The swatches, and each cell's terrain, which is null for a missing one."""

    def picture(swatch: Group) -> str:
        return pictures.of_drawing(Group((swatch,), translation(0.1, 0.1)), *[_SIDE + 0.2] * 2)

    context, landscape = canvas.style.context, canvas.resolved.landscape
    known = terrains_by_word(map_, context)
    terrains = [
        {
            "key": each.key,
            "title": str(each.title),
            "fill": each.fill,
            "swatch": picture(terrain_swatch(each, grid.lattice, _SIDE, context)),
        }
        for each in dict.fromkeys(known.values())
        if known.get(each.key) is each
    ]
    clear, cells = known["."], landscape.cells if landscape else {}
    every = ((column, row) for column in range(grid.columns) for row in range(grid.rows))
    return {
        "terrains": terrains,
        "clear": clear.key,
        "painted": [cells.get(cell, clear).key if cell in grid else None for cell in every],
        "missing": _missing(map_, grid),
        "letters": [letter for letter in _FREE_LETTERS if letter not in known],
        "lines": {kind: picture(line_swatch(look, _SIDE)) for kind, look in LOOKS.items()},
    }


def _missing(map_: GridMap, grid: Grid) -> dict[int, list[str]]:
    whole, written = replace(grid, missing=frozenset()), defaultdict(list)
    for address in map_.missing:
        with suppress(AddressError):
            column, row = whole.find(address).pair
            written[column * grid.rows + row].append(str(address))
    return written
