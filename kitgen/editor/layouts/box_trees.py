"""A layout's boxes as plain dictionaries, as they would be written with nothing inherited."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from kitgen.layout.inheritance import KEYS, Boxes
from kitgen.scenario.model.layouts import Layout, LayoutBox
from kitgen.scenario.model.values import Verbatim

BoxTree = dict[str, dict[str, Any]]  # By name: each box's keys, and its own "boxes".
BoxPath = tuple[str, ...]

FIELD_OF_KEY = {field.removesuffix("_"): field for field in KEYS}


def keys_of_box(node: LayoutBox) -> dict[str, str]:
    values = ((key, str(getattr(node, field))) for key, field in FIELD_OF_KEY.items())
    return {key: value for key, value in values if value not in ("", "none")}


def tree_of(boxes: Boxes) -> BoxTree:
    return {
        str(name): {**keys_of_box(box), **({"boxes": tree_of(box.boxes)} if box.boxes else {})}
        for name, box in boxes.items()
    }


def layout_of(written: Mapping[str, Any]) -> Layout:
    """The record for a layout as it is written. Keys that are faulty are passed over."""

    def boxes_in(parent: Mapping[str, Any]) -> Boxes:
        return {Verbatim(name): box_of(box) for name, box in children(parent).items()}

    def box_of(box: Mapping[str, Any]) -> LayoutBox:
        known = {**FIELD_OF_KEY, "before": "before"}
        values = {
            known[k]: Verbatim(v) for k, v in box.items() if k in known and isinstance(v, str)
        }
        return LayoutBox(**values, boxes=boxes_in(box))  # type: ignore[arg-type]

    removed = tuple(map(Verbatim, removed_names(written)))
    extends = Verbatim(written.get("extends") or "")
    return Layout(extends=extends, remove=removed, boxes=boxes_in(written))


def removed_names(written: Mapping[str, Any]) -> list[str]:
    names = written.get("remove") or []
    return [names] if isinstance(names, str) else list(names)


def children(parent: Mapping[str, Any]) -> BoxTree:
    boxes = parent.get("boxes")
    found = boxes.items() if isinstance(boxes, dict) else ()
    return {name: box if isinstance(box, dict) else {} for name, box in found}


def walk(parent: Mapping[str, Any], path: BoxPath = ()) -> Iterator[tuple[BoxPath, dict[str, Any]]]:
    """Every box inside a layout or a box, with its key path, which ends in its name."""
    for name, box in children(parent).items():
        yield (*path, "boxes", name), box
        yield from walk(box, (*path, "boxes", name))


def paths(parent: Mapping[str, Any]) -> dict[str, BoxPath]:
    return {path[-1]: path for path, _ in walk(parent)}


def outline(parent: Mapping[str, Any]) -> list[tuple[BoxPath, dict[str, Any]]]:
    """A form that is equal only if the boxes, their order and their keys all are."""
    return [(path, {k: v for k, v in box.items() if k != "boxes"}) for path, box in walk(parent)]


def unused_name(wanted: str, taken: Collection[str]) -> str:
    stem = re.sub(r"_[0-9]+$", "", wanted)
    numbered = (f"{stem}_{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (wanted, *numbered) if name not in taken)


def names_in(layout: Layout | LayoutBox) -> set[str]:
    """Every box that it defines, changes, removes or goes before."""
    own = layout.remove if isinstance(layout, Layout) else (layout.before,)
    return {*own, *layout.boxes, *(name for box in layout.boxes.values() for name in names_in(box))}
