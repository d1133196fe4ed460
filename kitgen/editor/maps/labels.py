"""Keeps a map's labels as they are when the address that decided them changes."""

from collections.abc import Iterator, Sequence
from typing import Any

from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import Edit, Set
from kitgen.editor.written_entries import as_list
from kitgen.scenario.text_files.source_spans import KeyPath

# Each list's keys that hold addresses, in the order in which a grid looks for its first.
_ADDRESS_KEYS = {
    "places": ("at",),
    "zones": ("from", "cells"),
    "missing": (),
    "names": (),
    "lines": ("through", "along", "around"),
}


def with_labels_kept(before: bytes, after: bytes, name: str, edits: Sequence[Edit]) -> bytes:
    """The edited scenario, with `labels` for each map whose cells would otherwise be renamed."""
    paths: list[KeyPath] = [getattr(edit, "path", ()) for edit in edits]
    ids = {p[1] for p in paths if len(p) > 2 and p[0] == "maps" and p[2] in _ADDRESS_KEYS}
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
    try:
        keys = tree["maps"][id_]
        if keys.get("kind") not in ("hexes", "squares") or keys.get("labels"):
            return ""
        first = next(filter(None, _addresses(keys)), "")
        return "A1" if first.lstrip()[:1].isalpha() else "0101"
    except (LookupError, TypeError, AttributeError):  # The checks will say what is wrong with it.
        return ""


def _addresses(keys: dict[str, Any]) -> Iterator[str]:
    for key, inner in _ADDRESS_KEYS.items():
        items = list(keys.get(key) or ()) if key == "names" else as_list(keys.get(key))
        for item in items:
            yield from (a for each in inner for a in as_list(item.get(each))) if inner else (item,)
