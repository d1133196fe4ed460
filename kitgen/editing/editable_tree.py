"""A YAML or JSON file's values as nodes that can be changed, and know where they were written.

Offsets are in the file's plain text. What an edit made has none.
"""

from collections.abc import Iterator
from typing import Literal

from kitgen.editing.operations import Tree, Value, as_text

Kind = Literal["scalar", "list", "map", "alias"]
_NEW = -1


class Node:
    """A value. Its class holds the defaults, since a file has thousands and most need few."""

    anchor = ""
    entries: list["Entry"]
    written: tuple["Entry", ...] = ()  # Its entries as the file has them.
    target: "Node"  # What an alias stands for.
    successor: "Node | None" = None  # What took its place, and its anchor.
    is_changed = False  # Something inside it is.
    is_unfolded = False  # It was in brackets, and is to be written as a block.
    is_literal = False  # It was given as a number or a boolean.

    def __init__(
        self,
        kind: Kind,
        text: str | None = None,
        style: str = "",
        start: int = _NEW,
        end: int = _NEW,
    ) -> None:
        self.kind = kind
        self.text = text
        # A scalar's quote, | or >. For a collection "flow" or "block", or "" if that is open.
        self.style = style
        self.start = start  # Of its anchor or tag, if it has one.
        self.body = start
        self.end = end

    @property
    def is_collection(self) -> bool:
        return self.kind in ("list", "map")

    @property
    def is_written(self) -> bool:
        """Whether it is in the file, and was not made by an edit."""
        return self.start != _NEW

    @property
    def has_same_entries(self) -> bool:
        """Whether none has been added, removed or moved."""
        return tuple(self.entries) == self.written and not any(e.is_moved for e in self.entries)

    def resolved(self) -> "Node":
        """Itself, or what an alias now stands for."""
        node = self.target if self.kind == "alias" else self
        while node.successor:
            node = node.successor
        return node


class Entry:
    """An item of a list, or a key with its value."""

    is_moved = False
    is_removed = False

    def __init__(
        self, key: Node | None, value: Node, old_parent: Node | None = None, index: int = 0
    ) -> None:
        self.key = self.old_key = key
        self.value = self.old_value = value
        self.old_parent, self.index = old_parent, index  # Where the file has it.

    @property
    def name(self) -> str:
        return (self.key.resolved().text or "") if self.key else ""

    @property
    def is_merge(self) -> bool:
        return self.key is not None and self.key.text == "<<" and not self.key.style

    @property
    def is_changed(self) -> bool:
        return (
            self.value is not self.old_value
            or self.key is not self.old_key
            or self.value.is_changed
        )

    @property
    def old_style(self) -> str:
        """Whether the file has it in a "flow" collection or a "block". Empty if it is new."""
        return self.old_parent.style if self.old_parent else ""

    def stays_in(self, parent: Node) -> bool:
        return self.old_parent is parent and not self.is_moved and not self.is_removed


def collection(kind: Kind, entries: list[Entry], style: str = "") -> Node:
    node = Node(kind, None, style)
    node.entries = entries
    return node


def key_node(name: str) -> Node:
    return Node("scalar", name, '"' if name == "<<" else "")


def node_of(value: Value) -> Node:
    if isinstance(value, dict):
        pairs = [Entry(key_node(str(key)), node_of(inner)) for key, inner in value.items()]
        return collection("map", pairs)
    if isinstance(value, list | tuple):
        return collection("list", [Entry(None, node_of(inner)) for inner in value])
    node = Node("scalar", None if value is None else as_text(value))
    node.is_literal = not isinstance(value, str)
    return node


def copy_of(node: Node) -> Node:
    """A new node with the same values and styles, and no anchors."""
    if node.is_collection:
        entries = [Entry(one.key and copy_of(one.key), copy_of(one.value)) for one in node.entries]
        return collection(node.kind, entries, node.style)
    copy = Node(node.kind, node.text, node.style)
    if node.kind == "alias":
        copy.target = node.target
    return copy


def inherited(node: Node) -> dict[str, Entry]:
    """What a mapping's `<<` keys bring in, whether or not it has keys of those names too."""
    found: dict[str, Entry] = {}
    for entry in node.entries:
        if entry.is_merge:
            value = entry.value.resolved()
            sources = [one.value for one in value.entries] if value.kind == "list" else [value]
            for source in map(Node.resolved, sources):
                for name, one in members(source).items() if source.kind == "map" else ():
                    found.setdefault(name, one)
    return found


def members(node: Node) -> dict[str, Entry]:
    """A mapping's entries in kitgen's order: merged ones first. Of two alike, the first counts."""
    own: dict[str, Entry] = {}
    has_merge = False
    for entry in node.entries:
        name = (entry.key and entry.key.text) or entry.name
        if name == "<<" and entry.is_merge:
            has_merge = True
        elif name not in own:
            own[name] = entry
    if not has_merge:
        return own
    return {name: one for name, one in inherited(node).items() if name not in own} | own


def tree_of(node: Node) -> Tree:
    if node.kind == "scalar":
        return node.text
    if node.kind == "map":
        return {name: tree_of(entry.value) for name, entry in members(node).items()}
    if node.kind == "list":
        return [tree_of(entry.value) for entry in node.entries]
    return tree_of(node.resolved())


def walk(node: Node) -> Iterator[Node]:
    """The node and all that are written inside it."""
    yield node
    for entry in node.entries if node.is_collection else ():
        if entry.key:
            yield entry.key
        yield from walk(entry.value)
