"""The habits of a YAML file, which new text follows: its indentation, quotes and spacing."""

import re
from collections.abc import Iterator
from functools import cached_property

from kitgen.editing.editable_tree import Kind, Node
from kitgen.editing.yaml_blocks import Blocks
from kitgen.editing.yaml_scalars import is_half_typed


class FileStyle:
    """A file's habits, each found when it is first needed."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks

    @cached_property
    def indent(self) -> int:
        """How far a mapping is indented under its key."""
        return self._step("map", "map") or self._step("map", "list") or 2

    @cached_property
    def list_indent(self) -> int:
        step = self._step("map", "list")
        return self.indent if step is None else step

    @cached_property
    def dash_width(self) -> int:
        return max(2, self._step("list", "map") or 2)

    def pads(self, kind: Kind) -> bool:
        """Whether brackets have spaces inside them, as in { a: 1 }."""
        return self._padding[kind]

    def quote_for(self, text: str) -> str:
        """The quote for a text that needs one.

        Text that is half typed gets the one that the file doesn't favour. That is how the next
        edit knows to take the quotes off again, while it keeps those that the user chose.
        """
        if is_half_typed(text):
            return "'" if self._quote == '"' else '"'
        if "'" not in text and re.search(r'["\\]', text):
            return "'"
        return '"' if "'" in text else self._quote

    def has_temporary_quotes(self, scalar: Node) -> bool:
        """Whether its quotes are there only because it is half typed."""
        text = scalar.text or ""
        return is_half_typed(text) and (scalar.style != self._quote or "\n" in text)

    @cached_property
    def _quote(self) -> str:
        # Those that are half typed don't count, or the answer would change as someone types.
        quoted = r"[:-] {0}(?!-{0})\S(?:[^{0}\n]*[^{0}\s:])?{0}(?!{0})"
        singles, doubles = (len(re.findall(quoted.format(q), self.blocks.text)) for q in "'\"")
        return "'" if singles > doubles else '"'

    @cached_property
    def _padding(self) -> dict[str, bool]:
        text = self.blocks.text
        return {
            kind: len(re.findall(rf"[:-] \{mark} \S", text))
            > len(re.findall(rf"[:-] \{mark}[^\s\]}}]", text))
            for kind, mark in (("list", "["), ("map", "{"))
        }

    def _step(self, outer: Kind, inner: Kind) -> int | None:
        for parent, child in _nested_blocks(self.blocks.root):
            if (parent.kind, child.kind) == (outer, inner):
                return self.blocks.column(child) - self.blocks.column(parent)
        return None


def _nested_blocks(node: Node) -> Iterator[tuple[Node, Node]]:
    for entry in node.written:
        if entry.old_value.style == "block":
            yield node, entry.old_value
            yield from _nested_blocks(entry.old_value)
