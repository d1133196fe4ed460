"""Writes changed lists and mappings that are in brackets, for YAML and JSON alike."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kitgen.editing.editable_tree import Entry, Node
from kitgen.editing.yaml_scalars import WIDTH

BRACKETS = {"list": ("[", "]"), "map": ("{", "}")}
COMMENT = re.compile(r"[ \t]*#.*")


class Neighbours(NamedTuple):
    """The nodes whose style a new value follows."""

    cousin: Node | None = None  # Under the same key, in a record beside its own.
    sibling: Node | None = None

    def like(self, node: Node) -> Node | None:
        return next((one for one in self if one and one.kind == node.kind), None)


def with_neighbours(node: Node, model: Node | None) -> Iterator[tuple[Entry, Neighbours]]:
    """Each entry. `model` is the node that this one follows."""
    theirs = (model.written or model.entries) if model else ()
    cousins = {entry.name: entry.old_value for entry in theirs}
    siblings = {one.old_value.kind: one.old_value for one in node.written[::-1] if _is_model(one)}
    for entry in node.entries:
        if not entry.is_changed and entry.stays_in(node):
            yield entry, Neighbours()
        else:
            sibling = siblings.get(entry.value.kind)
            if sibling is entry.value:
                later = (one.old_value for one in node.written[entry.index + 1 :][:1])
                sibling = next(later, None)
            cousin = cousins.get(entry.name)
            if node.kind == "list":
                yield entry, Neighbours(sibling or cousin)
            else:
                yield entry, Neighbours(cousin, sibling if entry.value.is_collection else None)
        if entry.old_parent is node and _is_model(entry):
            siblings[entry.old_value.kind] = entry.old_value


def _is_model(entry: Entry) -> bool:
    return bool(entry.old_value.written or entry.old_value.text)


def shifted(text: str, by: int) -> str:
    """With every line but the first indented further, or less far."""
    if by > 0:
        return re.sub(r"\n(?=.)", "\n" + " " * by, text)
    return re.sub(rf"\n {{1,{-by}}}", "\n", text) if by else text


class FlowWriter(ABC):
    """Writes in brackets, and keeps each separator and comment that still has its place."""

    def __init__(self, text: str, codec: str) -> None:
        self.text, self.codec = text, codec

    @abstractmethod
    def flow_entry(self, entry: Entry, neighbours: Neighbours, indent: str) -> str:
        """An entry's text, for a line that is indented so."""

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def indent_at(self, offset: int) -> str:
        line = self.text[self.line_start(offset) : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def flow_start(self, entry: Entry) -> int:
        return (entry.old_key or entry.old_value).start

    def gaps(self, node: Node) -> list[str]:
        """What is written before each entry and after the last, without the brackets."""
        first, last = self.flow_start(node.written[0]), node.written[-1].old_value.end
        between = (
            self.text[one.old_value.end : self.flow_start(other)]
            for one, other in pairwise(node.written)
        )
        return [self.text[node.body + 1 : first], *between, self.text[last : node.end - 1]]

    def flow_comments(self, entry: Entry) -> tuple[list[str], str]:
        """The comments on the lines above an entry, and the one that ends its line."""
        parent, text = entry.old_parent, self.text
        if not parent or parent.style != "flow":
            return [], ""
        after = parent.written[entry.index - 1].old_value.end if entry.index else parent.body
        above = text[after : self.flow_start(entry)].split("\n")[1:]
        note = re.compile(r"(?:[ \t]*,)?([ \t]*#.*)").match(text, entry.old_value.end, parent.end)
        return [line[line.index("#") :] for line in above if "#" in line], note[1] if note else ""

    def edited_flow(self, node: Node, model: Node | None) -> str:
        """A collection that the file has, with entries, in brackets."""
        if not node.is_changed:
            return self.text[node.body : node.end]
        gaps, (opening, closing) = self.gaps(node), BRACKETS[node.kind]
        broken = [gap for gap in gaps[1:-1] or gaps[:1] if "\n" in gap]
        is_one_per_line = len(broken) == len(gaps[1:-1] or gaps[:1])
        first = self.flow_start(node.written[0])
        lined = next((gap for gap in (*broken, gaps[0]) if "\n" in gap), None)
        indent = lined.rpartition("\n")[2].partition(",")[0] if lined else self.indent_at(first)
        comma = next((gap for gap in gaps[1:-1] if "\n" not in gap), ", ")
        left = self._comments_left(node)
        parts = [opening]
        last: Entry | None = None
        column = node.body - self.line_start(node.body) if broken else 0
        for entry, neighbours in with_neighbours(node, model):
            text = self.flow_entry(entry, neighbours, indent)
            stays = entry.stays_in(node)
            follows = last.index + 1 if last and last.stays_in(node) else -1 if last else 0
            if stays and entry.index == follows:
                gap = gaps[follows]
            else:
                above = left.pop(entry, []) + self.flow_comments(entry)[0]
                own = gaps[entry.index] if stays and entry.index else ""
                is_full = bool(broken) and not stays and column + len(text) + 2 > WIDTH
                breaks = (is_one_per_line or is_full or "\n" in own) if last else "\n" in gaps[0]
                note = self.flow_comments(last)[1] if last else _first_comment(gaps[0])
                if breaks or above or note:
                    gap = "," * bool(last) + note + "".join(f"\n{indent}{x}" for x in (*above, ""))
                else:
                    gap = comma if last else gaps[0]
            parts += " " * (parts[-1].endswith(":") and gap.startswith(",")) + gap, text
            tail = gap + text
            column = len(tail.rpartition("\n")[2]) + column * ("\n" not in tail)
            last = entry
        comments = [comment for comments in left.values() for comment in comments]
        return "".join((*parts, self._ending(node, gaps, comments, indent), closing))

    def _comments_left(self, node: Node) -> dict[Entry | None, list[str]]:
        """Those above entries that were removed, by the entry that they now stand above."""
        left: dict[Entry | None, list[str]] = {}
        waiting: list[str] = []
        for entry in node.written:
            if entry.is_removed:
                waiting += self.flow_comments(entry)[0]
            elif waiting and entry.stays_in(node):
                left[entry], waiting = waiting, []
        return {**left, None: waiting}

    def _ending(self, node: Node, gaps: list[str], comments: list[str], indent: str) -> str:
        last = node.entries[-1] if node.entries else None
        if last is node.written[-1] and not comments:
            return gaps[-1]
        line, newline, rest = gaps[-1].partition("\n")
        note = self.flow_comments(last)[1] if last else _first_comment(gaps[0])
        if not last and not (note or comments or "#" in rest):
            return ""
        if not (newline or note or comments):
            return line
        comma = "," * bool(last and "," in line.partition("#")[0])
        lines = (*(indent + comment for comment in comments), rest if newline else indent)
        return comma + note + "".join(f"\n{line}" for line in lines)


def _first_comment(gap: str) -> str:
    return found[0] if (found := COMMENT.match(gap)) else ""
