"""A map's places, zones, lines and names: where each is written, and where it lies on the canvas.

Each written address is a handle, which the page can drag.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kitgen.drawing.outlines import Outline, transformed
from kitgen.editor.maps.canvas import MapCanvas, point_json
from kitgen.editor.written_entries import WrittenEntry, as_list
from kitgen.pieces.maps.addresses import AddressError
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.model.maps import AnyMap, GridMap
from kitgen.scenario.text_files.source_spans import KeyPath
from kitgen.writers.svg import path_data

_ADDRESS_KEYS = {
    "places": ("at",),
    "zones": ("from", "to", "cells"),
    "lines": ("through", "along", "around"),
}


def features_json(written: WrittenEntry, map_: AnyMap, canvas: MapCanvas) -> Iterator[Json]:
    """`map_` is as it was read, with even the entries that `only_if` leaves off the canvas."""
    for index, item in enumerate(written.items("places")):
        yield _feature(written, "places", index, item, canvas)
    for index, zone in enumerate(written.matched("zones", map_.zones)):
        outline: Outline = ()
        cells: list[Json] = []
        for each in canvas.resolved.zones:
            if zone and each.zone.at == zone.at:
                for tile, part in each.outlines.items():
                    outline += transformed(part, canvas.placing(tile))
                cells = [point_json(canvas.centre(cell)) for cell in each.cells]
        own = _feature(written, "zones", index, written.items("zones")[index], canvas)
        yield own | {"outline": path_data(outline), "cells": cells}
    if not isinstance(map_, GridMap):
        return
    outlines: dict[object, Outline] = {}
    for drawn in canvas.resolved.landscape.lines if canvas.resolved.landscape else ():
        outlines[drawn.line.at] = outlines.get(drawn.line.at, ()) + drawn.outline
    for index, line in enumerate(written.matched("lines", map_.lines)):
        own = _feature(written, "lines", index, written.items("lines")[index], canvas)
        yield own | {"outline": path_data(outlines.get(line and line.at, ()))}
    names = written.keys.get("names")
    for address, name in names.items() if isinstance(names, dict) else ():
        path = (*written.path, "names", address)
        handles = [*_handle("name", path, address, canvas)]
        yield {"list": "names", "path": path, "title": _text(name), "handles": handles}


def _feature(written: WrittenEntry, list_: str, index: int, item: Any, canvas: MapCanvas) -> Json:
    path, keys = written.item_path(list_, index), item if isinstance(item, dict) else {}
    handles: list[Json] = []
    for key in _ADDRESS_KEYS[list_]:
        for number, address in enumerate(as_list(keys.get(key))):
            inner = (key, number) if isinstance(keys[key], list) else (key,)
            handles += _handle(key, (*path, *inner), _text(address), canvas)
    kind = _text(keys.get("kind"))
    title = _text(keys.get("name") or keys.get("title")) or kind.capitalize()
    return {"list": list_, "path": path, "title": title, "kind": kind, "handles": handles}


def _handle(key: str, path: KeyPath, address: str, canvas: MapCanvas) -> Iterator[Json]:
    """None, for an address that is not on the map."""
    with suppress(AddressError):
        yield point_json(canvas.point(address)) | {"key": key, "path": path, "address": address}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
