"""One of the game's own layouts as it is written, and the edits that change its boxes.

In a layout that extends another, a change is written as a difference from that one. Where that
can't say it, the inherited boxes are written out, with the user's consent.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from kitgen import bundled
from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import Edit, EditError, Insert, Move, Remove, Rename, Set, value_at
from kitgen.editor.layouts import box_trees
from kitgen.editor.layouts.box_trees import BoxPath, children, outline, paths, tree_of, walk
from kitgen.editor.layouts.consent import NeedsConsentError
from kitgen.layout.inheritance import find_layout
from kitgen.problems import NOWHERE, KitError
from kitgen.scenario.model.layouts import Layout

Written = dict[str, Any]

KNOWN_BY_NAME = "wargame"  # A spreadsheet is read as units only for a layout that extends it.


class WrittenLayout:
    """The layout `name`, at `path` in a file. `others` are the game's layouts, by name."""

    def __init__(
        self, name: str, file: str, path: BoxPath, data: bytes, others: Mapping[str, Layout]
    ) -> None:
        self.name, self.file, self.path, self.data, self.others = name, file, path, data, others
        self.may_write_out = False

    @property
    def written(self) -> Written:
        tree = value_at(read_tree(self.data, self.file), self.path)
        return tree if isinstance(tree, dict) else {}

    @property
    def whole(self) -> Written:
        """The layout with all that it inherits."""
        return self._merged(self.written)

    def box(self, name: str) -> Written:
        return _box_in(self.whole, name)

    def set_keys(self, name: str, changes: Mapping[str, str | None]) -> None:
        wanted = {key: value for key, value in {**self.box(name), **changes}.items() if value}
        inherited = {path[-1]: box for path, box in walk(self._inherited())}.get(name, {})
        path = self._mention(name)
        own = dict(walk(self.written)).get(path, {})
        edits: list[Edit] = []
        for key, value in changes.items():
            if value == inherited.get(key):
                edits += [Remove((*path, key))] * (key in own)
            else:
                edits.append(Set((*path, key), value or "none"))
        self._edit(*edits)
        # An inherited key may have given way to a new one, or have come back in place of an old.
        now = self.box(name)
        wrong = [key for key in box_trees.FIELD_OF_KEY if now.get(key) != wanted.get(key)]
        self._edit(*(Set((*path, key), wanted.get(key, "none")) for key in wrong))

    def add(self, name: str, box: Written, parent: str | None, before: str | None) -> None:
        def write() -> None:
            place, sibling, key = self._slot(parent, before)
            value = {"before": key, **box} if key else box
            self._edit(
                Insert((*place, name), value, sibling) if sibling else Set((*place, name), value)
            )

        wanted = self.whole
        _put(wanted, name, box, parent, before)
        self._become(wanted, write)

    def remove(self, name: str) -> None:
        def write() -> None:
            for each in inside:
                if path := paths(self.written).get(each):
                    self._edit(Remove(path))
                    self._drop_if_empty(path[:-1])
            if name in paths(self._inherited()):
                self._edit(Set(("remove",), [*box_trees.removed_names(self.written), name]))

        wanted = self.whole
        inside = [name, *paths(_take(wanted, name))]
        self._refuse_if_built_on(inside)
        self._become(wanted, write)

    def move(self, name: str, parent: str | None, before: str | None) -> None:
        def write() -> None:
            place, sibling, key = self._slot(parent, before)
            path = paths(self.written).get(name)
            own = (*self._mention(name), "before")
            self._edit(Set(own, key) if key else Remove(own))
            if path and (sibling or not key):
                if parent and not children(dict(walk(self.written)).get(place[:-1], {})):
                    self._edit(Set(place, {}))
                self._edit(Move(path, (*place, name), sibling))
                self._drop_if_empty(path[:-1])

        wanted = self.whole
        box = _take(wanted, name)
        if parent == name or parent in paths(box):
            raise EditError("A box can't go inside itself.")
        _put(wanted, name, box, parent, before)
        self._become(wanted, write)

    def rename(self, name: str, new: str) -> None:
        def write() -> None:
            if path := paths(self.written).get(name):
                self._edit(Rename(path, new))

        wanted = self.whole
        if new in paths(wanted):
            raise EditError(f"There is already a box named '{new}'. Choose another name.")
        self._refuse_if_built_on([name])
        parent, after = position_of(wanted, name)
        _put(wanted, new, _take(wanted, name), parent, after)
        self._become(wanted, write)

    def _become(self, wanted: Written, write: Callable[[], None]) -> None:
        """Makes a change in place. If that doesn't give what is wanted, writes every box out."""
        if outline(self.whole) == outline(wanted):
            return
        before, inherits = self.data, bool(children(self._inherited()))
        write()
        if not inherits:
            _ = self.whole  # It raises KitError past a limit.
            return
        try:
            if outline(self.whole) == outline(wanted):
                return
        except KitError:
            pass
        self.data, base = before, self.written["extends"]
        if not self.may_write_out:
            raise NeedsConsentError(
                f"This layout takes boxes from '{base}'. For this change they must all be written "
                f"out in it, and later changes to '{base}' will no longer reach it.",
                "Write them out",
            )
        self._edit(Set(("boxes",), {}), Remove(("remove",)))
        if (root := self._root()) in (self.name, KNOWN_BY_NAME):
            names = list(find_layout(root, NOWHERE, {}))
            self._edit(Set(("extends",), root), Insert(("remove",), list(map(str, names)), "boxes"))
        else:
            self._edit(Remove(("extends",)))
        self._edit(Set(("boxes",), children(wanted)))

    def _slot(self, parent: str | None, before: str | None) -> tuple[BoxPath, str | None, str]:
        """Where to write a box: the boxes to join, the one to precede, and its `before` key."""
        if before is None:
            return (*(self._mention(parent) if parent else ()), "boxes"), None, ""
        if before in paths(self._inherited()):
            return ("boxes",), None, before
        path = self._mention(before)
        return path[:-1], before, dict(walk(self.written))[path].get("before") or ""

    def _mention(self, name: str) -> BoxPath:
        """Where the box is written; or, if it is only inherited, where it can be."""
        return paths(self.written).get(name, ("boxes", name))

    def _drop_if_empty(self, boxes: BoxPath) -> None:
        holder = dict(walk(self.written)).get(boxes[:-1])
        if holder is not None and not children(holder):
            self._edit(Remove(boxes))

    def _inherited(self) -> Written:
        return self._merged({key: self.written.get(key) for key in ("extends", "remove")})

    def _merged(self, written: Written) -> Written:
        layouts = {**self.others, self.name: box_trees.layout_of(written)}
        return {"boxes": tree_of(find_layout(self.name, NOWHERE, layouts))}

    def _root(self) -> str:
        """The built-in layout at the end of the chain of `extends`, if there is one."""
        name, left = self.written["extends"], {**self.others}
        left.pop(self.name, None)
        while name in left:
            name = left.pop(name).extends
        return str(name) if name in bundled.layouts() else ""

    def _refuse_if_built_on(self, names: list[str]) -> None:
        """A layout that changes an inherited box would get a stray new one in its place."""
        heirs = [self.name]
        for heir in heirs:
            for name, other in self.others.items():
                if other.extends == heir and name not in heirs:
                    heirs.append(name)
                    if named := sorted(box_trees.names_in(other).intersection(names)):
                        raise EditError(
                            f"The layout '{name}' builds on this one, and names the box "
                            f"'{named[0]}'. Take it out there first, or else hide the box."
                        )

    def _edit(self, *edits: Edit) -> None:
        if edits:
            self.data = apply_edits(self.data, self.file, [_under(self.path, e) for e in edits])


def position_of(layout: Written, name: str) -> tuple[str | None, str | None]:
    """The box that it is in, and the one that follows it there."""
    _box_in(layout, name)
    path = paths(layout)[name]
    parent = path[-3] if len(path) > 2 else None
    siblings = list(children(_box_in(layout, parent)))
    return parent, next(iter(siblings[siblings.index(name) + 1 :]), None)


def _box_in(layout: Written, name: str | None) -> Written:
    box = next((box for path, box in walk(layout) if path[-1] == name), None) if name else layout
    if box is None:
        raise EditError(f"This layout no longer has a box '{name}'.")
    return box


def _take(layout: Written, name: str) -> Written:
    taken: Written = _box_in(layout, position_of(layout, name)[0])["boxes"].pop(name)
    return taken


def _put(layout: Written, name: str, box: Written, parent: str | None, before: str | None) -> None:
    holder = _box_in(layout, parent)
    boxes = list(children(holder).items())
    place = next((n for n, (other, _) in enumerate(boxes) if other == before), len(boxes))
    holder["boxes"] = dict([*boxes[:place], (name, deepcopy(box)), *boxes[place:]])


def _under(start: BoxPath, edit: Any) -> Edit:
    moved = {key: (*start, *value) for key, value in vars(edit).items() if key in ("path", "to")}
    whole: Edit = type(edit)(**vars(edit) | moved)
    return whole
