"""Reads JSON into nodes, and writes edited nodes as JSON. JSON Lines is read as one list."""

import json
import re
from functools import cached_property

from kitgen import limits
from kitgen.editing.editable_tree import Entry, Node
from kitgen.editing.flow_writer import BRACKETS, FlowWriter, Neighbours, with_neighbours
from kitgen.editing.operations import EditError
from kitgen.editing.saved_text import can_encode
from kitgen.scenario.spreadsheets.formats.json_parser import TOKEN, check_syntax
from kitgen.scenario.spreadsheets.size_limits import MOST_CELLS

_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false")


def read_json(text: str, name: str) -> Entry:
    """Raises KitError if the JSON is broken."""
    if text.count(",") > MOST_CELLS:
        raise EditError(f"'{name}' has over {MOST_CELLS:,} values, too many to edit. Split it.")
    check_syntax(text, name)
    children: list[Node] = []
    stack: list[tuple[Node, list[Node]]] = []
    for token in TOKEN.finditer(text):
        written = token[0]
        if written[0] == '"':
            value = json.loads(written) if "\\" in written else written[1:-1]
            children.append(Node("scalar", value, '"', *token.span()))
        elif written in "[{":
            children.append(Node("list" if written == "[" else "map", None, "flow", token.start()))
            stack.append((children[-1], children))
            children = []
            if len(stack) > limits.NESTING:
                raise EditError(f"The file is nested more than {limits.NESTING} deep. Simplify it.")
        elif written in "]}":
            node, outer = stack.pop()
            _fill(node, children, token.end())
            children = outer
        else:
            value = None if written in ("null", "NaN") else written
            children.append(Node("scalar", value, "", *token.span()))
    if len(children) > 1 or (children and name.lower().endswith((".jsonl", ".ndjson"))):
        lines = Node("list", None, "block", children[0].start)
        _fill(lines, children, children[-1].end)
        return Entry(None, lines)
    return Entry(None, children[0] if children else Node("scalar", None, "", 0, 0))


def _fill(node: Node, children: list[Node], end: int) -> None:
    if node.kind == "list":
        node.entries = [Entry(None, child, node, index) for index, child in enumerate(children)]
    else:
        pairs = enumerate(zip(children[::2], children[1::2], strict=True))
        node.entries = [Entry(key, value, node, index) for index, (key, value) in pairs]
    node.written, node.end = tuple(node.entries), end


class JsonWriter(FlowWriter):
    """Writes a file's text again, with the changes to its nodes."""

    def file(self, root: Entry) -> str:
        old, node = root.old_value, root.value
        if node.style == "block":
            new = "\n".join(self.flow_entry(*pair, "") for pair in with_neighbours(node, None))
        else:
            new = self._value(node, old, Neighbours(), "")
        return self.text[: old.start] + new + (self.text[old.end :] if self.text else "\n")

    def flow_entry(self, entry: Entry, neighbours: Neighbours, indent: str) -> str:
        old = entry.old_value
        if entry.old_parent and not entry.is_changed and not entry.is_moved:
            return self.text[self.flow_start(entry) : old.end]
        value = self._value(entry.value, old, neighbours, indent)
        if not (key := entry.key):
            return value
        name = self.text[key.start : key.end] if key.is_written else self._string(entry.name)
        colon = (
            self.text[entry.old_key.end : old.start] if entry.old_parent and entry.old_key else None
        )
        return name + (colon or self._colon) + value

    def _value(self, node: Node, old: Node, neighbours: Neighbours, indent: str) -> str:
        model = neighbours.like(node)
        if node.kind == "scalar":
            if node.is_written:
                return self.text[node.start : node.end]
            model = old if old.is_written and old.text else model
            is_bare = not model.style if model and model is old else node.is_literal
            is_bare |= bool(model and model.text and not model.style)
            if node.text is None or (is_bare and _LITERAL.fullmatch(node.text)):
                return node.text or "null"
            return self._string(node.text)
        if node.written:
            text = self.edited_flow(node, model)
            if node is old and node.is_changed:
                return text
            return text.replace("\n" + self.indent_at(node.start), "\n" + indent)  # It has moved.
        opening, closing = BRACKETS[node.kind]
        if model and model.is_written:
            is_one_per_line = "\n" in self.text[model.start : model.end]
        else:
            is_nested = any(entry.value.is_collection for entry in node.entries)
            is_one_per_line = bool(self._step) and (is_nested or node.kind == "map")
        inner = indent + self._step * is_one_per_line
        entries = [self.flow_entry(*pair, inner) for pair in with_neighbours(node, model)]
        if is_one_per_line and entries:
            return f"{opening}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{closing}"
        return opening + self._colon.replace(":", ",").lstrip().join(entries) + closing

    def _string(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=not can_encode(text, self.codec))

    @cached_property
    def _colon(self) -> str:
        return found[1] if (found := re.search(r'"( ?: ?)[\["{\d]', self.text)) else ": "

    @cached_property
    def _step(self) -> str:
        """The file's indentation. There is none if it is all on one line."""
        found = re.search(r"\n([ \t]+)\S", self.text)
        return found[1] if found else "  " * (len(self.text.strip()) <= len("{}"))
