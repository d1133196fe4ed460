"""Reads YAML into nodes, with kitgen's parser but several times faster than its checks allow."""

import re
from typing import Any

import yaml

from kitgen import limits
from kitgen.editing.editable_tree import Entry, Node
from kitgen.scenario.yaml_syntax.character_escapes import unescape
from kitgen.scenario.yaml_syntax.node_builder import Loader

_PROPERTIES = re.compile(r"(?:\s+|!<[^>]*>|[&!][^\s,\[\]{}]*|#.*)*")
COLON = re.compile(r"[ \t]*:")
_MOST_VALUES = 1_000_000


class UnusualYaml(Exception):
    """The text has something that only kitgen's full reader can describe."""


def read_yaml(text: str, depth: int = 0) -> tuple[Entry, bool]:
    """The root, and whether there are aliases. The text must have been `prepared`.

    `depth` is how many collections lie around the text, if it is part of a file.
    """
    if sum(map(text.count, ",:-[{")) > _MOST_VALUES:
        raise UnusualYaml
    try:
        return _read(text, depth)
    except (yaml.YAMLError, ValueError, OverflowError):
        raise UnusualYaml from None


def _read(text: str, depth: int) -> tuple[Entry, bool]:
    children: list[Node] = []
    stack: list[tuple[Node, list[Node]]] = []
    anchors: dict[str, Node] = {}
    sizes: dict[Node, int] = {}
    copied = 0
    event: Any
    for event in iter(Loader(text).get_event, None):
        sort = type(event)
        if sort is yaml.ScalarEvent:
            value, style = event.value, event.style or ""
            node = Node(
                "scalar",
                (value if value.isascii() else unescape(value)) if value or style else None,
                style,
                event.start_mark.index,
                event.end_mark.index,
            )
            if event.anchor or event.tag:
                _read_properties(node, event, text)
                anchors[node.anchor] = node
            if style in ("|", ">"):
                _trim(node, text)
            children.append(node)
        elif sort is yaml.MappingStartEvent or sort is yaml.SequenceStartEvent:
            node = Node(
                "map" if sort is yaml.MappingStartEvent else "list",
                None,
                "flow" if event.flow_style else "block",
                event.start_mark.index,
                len(text),
            )
            if event.anchor or event.tag:
                _read_properties(node, event, text)
            children.append(node)
            stack.append((node, children))
            children = []
            if depth + len(stack) > limits.NESTING:
                raise UnusualYaml
        elif sort is yaml.MappingEndEvent or sort is yaml.SequenceEndEvent:
            node, outer = stack.pop()
            _close(node, children, event, text)
            children = outer
            if node.anchor:
                anchors[node.anchor] = node
        elif sort is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise UnusualYaml
            node = Node("alias", None, "", event.start_mark.index, event.end_mark.index)
            node.target = anchors[event.anchor]
            copied += _size(node, sizes)
            if copied > _MOST_VALUES:
                raise UnusualYaml
            children.append(node)
    documents = [node for node in children if node.is_collection or node.text is not None]
    if len(documents) > 1:
        raise UnusualYaml
    blank = Node("scalar", None, "", len(text), len(text))
    return Entry(None, documents[0] if documents else blank), copied > 0


def _read_properties(node: Node, event: Any, text: str) -> None:
    if event.tag and not re.match(r"tag:yaml\.org,2002:(?!python)", event.tag):
        raise UnusualYaml
    node.anchor = event.anchor or ""
    if node.kind == "map" and node.style == "block":  # Its first key may have an anchor too.
        node.body = event.end_mark.index
    elif skipped := _PROPERTIES.match(text, node.start, node.end):
        node.body = skipped.end()


def _trim(node: Node, text: str) -> None:
    """Ends a block scalar at its last line of text, or at the last blank line that it keeps."""
    written = text[node.body : node.end]
    if "+" in written[:3]:
        node.end = node.body + max(written.rfind("\n"), len(written.rstrip(" \n")))
        return
    last = (node.text or "").rstrip("\n").rpartition("\n")[2]
    stop = text.find("\n", node.body + len(written.rstrip(" \n")), node.end)
    if last and not last.strip(" "):  # Spaces beyond the indentation are text.
        stop = node.body + len(written.rstrip(" ").rstrip("\n"))
    node.end = node.end if stop < 0 else stop


def _close(node: Node, children: list[Node], event: Any, text: str) -> None:
    if node.kind == "list":
        for child in children if node.style == "flow" else ():
            if child.body == child.end and text[child.end] == " ":  # A blank item: `!!null `.
                child.body = child.end = child.end + 1
        node.entries = [Entry(None, child, node, index) for index, child in enumerate(children)]
    else:
        node.entries = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if key.kind != "scalar" and key.resolved().kind != "scalar":
                raise UnusualYaml
            if value.start == value.end:  # In brackets, the parser puts it at what follows.
                colon = COLON.match(text, key.end)
                at = colon.end() if colon else key.end
                at += bool(colon) and node.style == "flow" and text[at : at + 1] == " "
                value.start = value.body = value.end = at
            if key.text == "<<" and not key.style and not _can_be_merged(value.resolved()):
                raise UnusualYaml
            node.entries.append(Entry(key, value, node, len(node.entries)))
    node.written = tuple(node.entries)
    # A block's closing event comes only after any comments, and `[a: b]` has no bracket.
    end = event.end_mark.index
    node.end = children[-1].end if event.start_mark.index == end else end


def _can_be_merged(node: Node) -> bool:
    sources = [entry.value for entry in node.entries] if node.kind == "list" else [node]
    return all(source.resolved().kind == "map" for source in sources)


def _size(node: Node, known: dict[Node, int]) -> int:
    """How many values it has once its aliases are written out, with long texts counting more."""
    node = node.resolved()
    if node not in known:
        inside = node.entries if node.is_collection else ()
        known[node] = 1 + len(node.text or "") // 10 + sum(_size(e.value, known) for e in inside)
    return known[node]
