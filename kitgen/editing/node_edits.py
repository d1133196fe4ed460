"""Makes edits to nodes.

An edit of an anchored value reaches its copies, as it would in a text editor. An edit of a copy
changes that copy alone: an alias is written out, and a merged key is overridden.
"""

from difflib import SequenceMatcher

from kitgen.editing import operations as op
from kitgen.editing.editable_tree import (
    Entry,
    Node,
    collection,
    copy_of,
    inherited,
    key_node,
    members,
    node_of,
    tree_of,
    walk,
)
from kitgen.editing.operations import Edit, EditError, Value, as_tree, not_there
from kitgen.problems import quote
from kitgen.scenario.text_files.source_spans import KeyPath


class NodeEditor:
    """Edits the value of a file's root entry."""

    def __init__(self, root: Entry) -> None:
        self.root = root
        self._own: dict[Node, dict[str, Entry]] = {}  # So that a long paste isn't quadratic.

    def apply(self, edit: Edit) -> None:
        match edit:
            case op.Set(path, value):
                old = self._find(path)
                if not old or tree_of(old.value) != as_tree(value):
                    self._set(self._reach(path), value)
            case op.Remove(path) if path:
                if self._find(path):
                    self._take(self._parent(path), path[-1]).is_removed = True
                elif isinstance(path[-1], int):
                    raise not_there(path)
            case op.Insert(path, value, before) if path:
                parent = self._parent(path)
                entry = Entry(None, node_of(value))
                self._put(parent, entry, path, self._position(parent, path, before))
            case op.Move(path, to, before) if path and to:
                self._move(path, to, before)
            case op.Rename(path, key) if path:
                self._rename(path, key)
            case op.InsertColumn() | op.MoveColumn():
                raise EditError("Only a CSV file has columns. Change the key in each entry.")
            case _:
                raise EditError("That can't be done to the whole file. Choose a part of it.")

    def _keys(self, node: Node) -> dict[str, Entry]:
        if node not in self._own:
            self._own[node] = {one.name: one for one in node.entries[::-1]}
        return self._own[node]

    def _child(self, node: Node, step: str | int) -> Entry | None:
        if node.kind == "list" and isinstance(step, int):
            return node.entries[step] if step < len(node.entries) else None
        if node.kind != "map":
            return None
        own = self._keys(node)
        return own.get(str(step)) or (inherited(node).get(str(step)) if "<<" in own else None)

    def _find(self, path: KeyPath) -> Entry | None:
        entry: Entry | None = self.root
        for step in path:
            entry = entry and self._child(entry.value.resolved(), step)
        return entry

    def _open(self, entry: Entry, step: str | int) -> Node:
        """The entry's collection, ready to be changed. It is made if there is none."""
        if entry.value.kind == "alias":
            entry.value = copy_of(entry.value.resolved())
        if not entry.value.is_collection:
            if entry.value.text:
                raise EditError(
                    f"{quote(entry.value.text)} is a single value, so it can't hold "
                    f"{quote(step) if isinstance(step, str) else 'a list'}. Clear it first."
                )
            _replace(entry, collection("list" if isinstance(step, int) else "map", []))
        elif entry.value.kind == "list" and isinstance(step, str) and not entry.value.entries:
            _replace(entry, collection("map", []))
        entry.value.is_changed = True
        return entry.value

    def _own_child(self, parent: Node, path: KeyPath) -> Entry:
        """The parent's own entry at the end of the path. It is made if there is none."""
        entry = self._child(parent, path[-1])
        if not entry or (parent.kind == "map" and entry.name not in self._keys(parent)):
            entry = Entry(None, copy_of(entry.value) if entry else Node("scalar"))
            self._put(parent, entry, path, self._position(parent, path, None))
        return entry

    def _reach(self, path: KeyPath) -> Entry:
        entry = self.root
        for depth, step in enumerate(path, 1):
            entry = self._own_child(self._open(entry, step), path[:depth])
        return entry

    def _parent(self, path: KeyPath) -> Node:
        return self._open(self._reach(path[:-1]), path[-1])

    def _position(self, parent: Node, path: KeyPath, before: str | None) -> int:
        if parent.kind == "map":
            sibling = None if before is None else self._keys(parent).get(before)
            return parent.entries.index(sibling) if sibling else len(parent.entries)
        if not isinstance(path[-1], int) or path[-1] > len(parent.entries):
            raise not_there(path)
        return path[-1]

    def _put(self, parent: Node, entry: Entry, path: KeyPath, position: int) -> None:
        if parent.kind == "map":
            if (name := str(path[-1])) in self._keys(parent):
                raise _taken(name)
            if not entry.key or entry.name != name:
                entry.key = key_node(name)
            self._keys(parent)[name] = entry
        else:
            entry.key = None
        parent.entries.insert(position, entry)

    def _take(self, parent: Node, step: str | int) -> Entry:
        if parent.kind == "list":
            return parent.entries.pop(int(step))
        self._stop_inheriting(parent, str(step))
        entry = self._keys(parent).pop(str(step))
        parent.entries.remove(entry)
        if len(parent.entries) > len(self._keys(parent)):  # Some key is there twice.
            parent.entries = [one for one in parent.entries if one.name != str(step)]
        return entry

    def _stop_inheriting(self, node: Node, name: str) -> None:
        """Writes out what a mapping merges, if this key is among it."""
        own = self._keys(node)
        if "<<" in own and name in (merged := inherited(node)):
            copies = [
                Entry(key_node(key), copy_of(entry.value))
                for key, entry in merged.items()
                if key not in own
            ]
            own["<<"].is_removed = True
            node.entries = copies + [entry for entry in node.entries if not entry.is_merge]
            del self._own[node]

    def _move(self, path: KeyPath, to: KeyPath, before: str | None) -> None:
        if not self._find(path):
            raise not_there(path)
        if len(to) > len(path) and to[: len(path)] == path:
            raise EditError("Nothing can be moved into itself. Choose a place outside it.")
        source, goal = self._parent(path), self._parent(to)
        if source.kind == "map":
            self._stop_inheriting(source, str(path[-1]))
        moved, position = self._own_child(source, path), self._position(goal, to, before)
        if source is goal:
            index = source.entries.index(moved)
            if position in (index, index + 1) and (goal.kind == "list" or path == to):
                return
            position -= position > index
        elif _is_used(moved.value, goal):
            raise EditError("This is a copy of the place that it would go into. Choose another.")
        self._take(source, path[-1]).is_moved = True
        self._put(goal, moved, to, position)

    def _rename(self, path: KeyPath, key: str) -> None:
        if not (found := self._find(path)) or not found.key:
            raise not_there(path)
        if key == found.name:
            return
        if self._child(parent := self._parent(path), key):
            raise _taken(key)
        self._stop_inheriting(parent, found.name)
        entry = self._keys(parent)[found.name]
        old, entry.key = entry.key, key_node(key)
        entry.key.style = entry.key.style or (old.style if old else "")
        del self._own[parent]

    def _set(self, entry: Entry, value: Value) -> None:
        if tree_of(entry.value) == as_tree(value):
            return
        kind = entry.value.resolved().kind
        if kind == "map" and isinstance(value, dict):
            self._set_map(self._open(entry, ""), {str(key): one for key, one in value.items()})
        elif kind == "list" and isinstance(value, list):
            self._set_list(self._open(entry, 0), value)
        else:
            _replace(entry, node_of(value))

    def _set_map(self, node: Node, values: dict[str, Value]) -> None:
        """Keys keep the file's order, since a browser sorts those that are numbers."""
        for name in members(node).keys() - values.keys():
            self._take(node, name).is_removed = True
        position = 0
        places = {entry: index for index, entry in enumerate(node.entries, 1)}
        added: dict[int, list[Entry]] = {}
        for name, value in values.items():
            if not (entry := self._child(node, name)):
                added.setdefault(position, []).append(Entry(key_node(name), node_of(value)))
                continue
            position = places.get(entry, len(places))
            if tree_of(entry.value) != as_tree(value):
                self._set(self._own_child(node, (name,)), value)
        for position in sorted(added, reverse=True):
            node.entries[position:position] = added[position]
        self._own.pop(node, None)

    def _set_list(self, node: Node, values: list[Value]) -> None:
        """An item that is still there keeps its text, even in a new place."""
        old = [repr(tree_of(entry.value)) for entry in node.entries]
        new = [repr(as_tree(value)) for value in values]
        changes = SequenceMatcher(None, old, new).get_opcodes()
        chosen: dict[int, Entry] = {}
        spare: dict[str, list[Entry]] = {}
        for kind, start, end, new_start, _ in changes:
            for index in range(start, end):
                if kind == "equal":
                    chosen[new_start + index - start] = node.entries[index]
                else:
                    spare.setdefault(old[index], []).append(node.entries[index])
        for index, item in enumerate(new):
            if index not in chosen and spare.get(item):
                chosen[index] = spare[item].pop(0)
                chosen[index].is_moved = True
        unused = {entry for entries in spare.values() for entry in entries}
        for _, start, end, new_start, new_end in changes:
            free = (entry for entry in node.entries[start:end] if entry in unused)
            for index in range(new_start, new_end):
                if index not in chosen:
                    chosen[index] = next(free, None) or Entry(None, Node("scalar"))
            for entry in free:
                entry.is_removed = True
        node.entries = [chosen[index] for index in range(len(values))]
        for entry, value in zip(node.entries, values, strict=True):
            self._set(entry, value)


def settle_aliases(root: Entry) -> None:
    """Mends each alias whose anchor is gone, or now comes after it.

    The first alias of a value that was removed takes over its text and its anchor.
    """
    present = set(walk(root.value))
    anchors: dict[str, Node] = {}

    def settled(node: Node) -> Node:
        if node.kind == "alias":
            if anchors.get((target := node.resolved()).anchor) is target:
                return node
            is_whole = present.isdisjoint(walk(target))
            node = target if is_whole else copy_of(target)
            present.update(walk(node))
        for entry in node.entries if node.is_collection else ():
            entry.key = entry.key and settled(entry.key)
            entry.value = settled(entry.value)
            node.is_changed |= entry.is_changed
        if node.anchor:
            anchors[node.anchor] = node
        return node

    settled(root.value)


def _is_used(node: Node, goal: Node) -> bool:
    """Whether an alias in the node leads to the goal, which would then hold itself."""
    return any(
        one is goal or (one.kind == "alias" and _is_used(one.resolved(), goal))
        for one in walk(node)
    )


def _replace(entry: Entry, new: Node) -> None:
    old, entry.value = entry.value, new
    if old.anchor:
        new.anchor, old.successor = old.anchor, new


def _taken(name: str) -> EditError:
    return EditError(f"There is already one called {quote(name)}. Choose another name.")
