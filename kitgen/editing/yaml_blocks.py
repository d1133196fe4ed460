"""Finds the lines of each entry of an indented YAML list or mapping, and the comments by it."""

import re
from typing import NamedTuple

from kitgen.editing.editable_tree import Entry, Node

_TO_DASH = re.compile(r"(?:\s+|#.*)*+")
_COMMENT_LINE = re.compile(r"\n( *)#.*")


class Lead(NamedTuple):
    """The lines between an entry and the one before it."""

    gap: list[str]  # Blank lines, and comments that stand apart.
    comments: list[str]  # Those straight above it, which are its own.


class Blocks:
    """Finds offsets and columns in a file's text, for the blocks under its root."""

    def __init__(self, text: str, root: Node) -> None:
        self.text, self.root = text, root

    def start(self, entry: Entry) -> int:
        """Where its key or its dash is."""
        if entry.old_key:
            return entry.old_key.start
        parent = entry.old_parent
        assert parent
        after = parent.written[entry.index - 1].old_value.end if entry.index else parent.body
        skipped = _TO_DASH.match(self.text, after)
        return skipped.end() if skipped else after

    def column(self, node: Node) -> int:
        """How far a collection's keys or dashes are indented."""
        start = self.start(node.written[0])
        return start - self.text.rfind("\n", 0, start) - 1

    def column_of(self, entry: Entry) -> int:
        assert entry.old_parent
        return self.column(entry.old_parent)

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def end(self, entry: Entry, column: int) -> int:
        """The end of its last line, or of the comments that are indented under that."""
        end = self.line_end(entry.old_value.end)
        while (comment := _COMMENT_LINE.match(self.text, end)) and len(comment[1]) > column:
            end = comment.end()
        return end

    def lead(self, entry: Entry, column: int) -> Lead:
        assert entry.old_parent
        start = self.start(entry)
        if not entry.index:
            return Lead([], self.text[self.extent(entry.old_parent)[0] : start].split("\n")[:-1])
        after = self.end(entry.old_parent.written[entry.index - 1], column)
        lines = self.text[after:start].split("\n")[1:-1]
        own = max((number for number, line in enumerate(lines, 1) if not line.strip()), default=0)
        return Lead(lines[:own], lines[own:])

    def is_compact(self, node: Node) -> bool:
        """Whether it starts on the line of a dash, as in `- key: value`."""
        start = self.start(node.written[0])
        return bool(self.text[start - self.column(node) : start].strip())

    def extent(self, node: Node) -> tuple[int, int]:
        """A collection's text: whole lines, unless it is compact."""
        column, start = self.column(node), self.start(node.written[0])
        if not self.is_compact(node):
            start -= column
            # Comments at the top of a file are about all of it.
            while start and node is not self.root:
                above = self.text.rfind("\n", 0, start - 1) + 1
                if not self.text[above:start].lstrip().startswith("#"):
                    break
                start = above
        return start, self.end(node.written[-1], column)
