"""Keeps a map's labels as they are when the address that decided them changes."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import Edit, Set, value_at
from kitgen.editor.written_entries import read_as
from kitgen.pieces.maps.addresses import is_lettered
from kitgen.problems import KitError
from kitgen.scenario.model.maps import AnyMap, GridMap
from kitgen.scenario.text_files.source_spans import KeyPath
from kitgen.scenario.yaml_to_model.record_reader import RecordReader

_WITH_ADDRESSES = ("places", "zones", "missing", "names", "lines")


def with_labels_kept(before: bytes, after: bytes, name: str, edits: Sequence[Edit]) -> bytes:
    """The edited scenario, with `labels` for each map whose cells would otherwise be renamed."""
    paths: list[KeyPath] = [getattr(edit, "path", ()) for edit in edits]
    ids = {p[1] for p in paths if len(p) > 2 and p[0] == "maps" and p[2] in _WITH_ADDRESSES}
    if not ids:
        return after
    old, new = read_tree(before, name), read_tree(after, name)
    styles = {id_: (_implied_labels(old, id_), _implied_labels(new, id_)) for id_ in ids}
    kept: list[Edit] = [
        Set(("maps", id_, "labels"), was)
        for id_, (was, now) in styles.items()
        if was and now and was != now
    ]
    return apply_edits(after, name, kept) if kept else after


def _implied_labels(tree: Any, id_: str | int) -> str:
    """Empty, unless it is a grid that leaves its labels to its first address."""
    keys = value_at(tree, ("maps", id_))
    if not isinstance(keys, dict) or keys.get("labels"):
        return ""
    with suppress(KitError):  # The checks will say what is wrong with it.
        sized = keys | {"columns": "1", "rows": "1"}  # A faulty size would leave it unread.
        if isinstance(map_ := read_as(AnyMap, sized, RecordReader()), GridMap):
            return "A1" if is_lettered(map_) else "0101"
    return ""
