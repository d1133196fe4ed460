"""Reads an edited YAML file again by parsing just the entry that changed.

An entry of a block means the same with or without the text around it, so long as it has no
anchors or aliases. This keeps a keystroke quick in a long file.
"""

import re

from kitgen.editing.editable_tree import Entry, Node, tree_of, walk
from kitgen.editing.yaml_blocks import Blocks
from kitgen.editing.yaml_reader import UnusualYaml, read_yaml
from kitgen.scenario.yaml_syntax.parse_file import prepared

_TO_NEXT_ENTRY = re.compile(r"(?:\n *(?:#.*)?(?=\n|\Z))*\n?")


def changed_entries(root: Entry) -> list[Entry]:
    """The entries that hold every change, each inside the one before. Empty if none does."""
    chain = [root]
    while (node := chain[-1].value) is chain[-1].old_value and node.style == "block":
        changed = [entry for entry in node.entries if entry.is_changed]
        is_renamed = chain[-1].key is not chain[-1].old_key
        if len(changed) != 1 or is_renamed or not node.has_same_entries:
            break
        chain += changed
    return [] if chain == [root] or _is_linked(chain[-1]) else chain[1:]


def reread(root: Entry, chain: list[Entry], old: str, new: str) -> bool:
    """Makes the nodes those of the new text, if it holds just what they do."""
    entry, blocks = chain[-1], Blocks(old, root.value)
    assert entry.old_parent
    start, column = blocks.start(entry), blocks.column(entry.old_parent)
    following = _TO_NEXT_ENTRY.match(old, blocks.end(entry, column))
    stop, growth = following.end() if following else len(old), len(new) - len(old)
    if not (new.startswith(old[:start]) and new.endswith(old[stop:])):
        return False
    try:
        text = prepared(" " * column + new[start : stop + growth])
        parent = read_yaml(text, depth=len(chain) - 1)[0].value
    except UnusualYaml:
        return False
    if (parent.kind, parent.style, len(parent.written)) != (entry.old_parent.kind, "block", 1):
        return False
    read = parent.entries[0]
    if read.name != entry.name or tree_of(read.value) != tree_of(entry.value):
        return False

    _shift(parent, 0, start - column)
    entry.value = entry.old_value = Node("scalar")
    _shift(root.value, stop, growth)
    entry.key = entry.old_key = read.key
    entry.value = entry.old_value = read.value
    for holder in (*chain[-2::-1], root):
        holder.value.is_changed = False
        holder.value.end = holder.value.entries[-1].value.end
    return True


def _is_linked(entry: Entry) -> bool:
    """Whether it has or had an anchor or an alias in it."""
    nodes = [node for node in (entry.old_key, entry.old_value) if node]
    while nodes:
        if (node := nodes.pop()).anchor or node.kind == "alias":
            return True
        nodes += (part for one in node.written for part in (one.old_key, one.old_value) if part)
    return entry.is_merge or any(one.anchor or one.kind == "alias" for one in walk(entry.value))


def _shift(node: Node, after: int, by: int) -> None:
    if node.start >= after:
        node.start += by
        node.body += by
    node.end += by * (node.end >= after)
    for entry in reversed(node.written):
        if (key := entry.key) and key.start >= after:
            key.start += by
            key.body += by
            key.end += by
        if entry.value.is_written and entry.value.end < after:
            break
        _shift(entry.value, after, by)
