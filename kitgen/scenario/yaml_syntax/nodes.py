"""The nodes of parsed YAML. Every scalar is text until a key gives it a type."""

from typing import Any, NamedTuple

from kitgen.preparsed import Tree
from kitgen.problems import Location


class Scalar(NamedTuple):
    """A single value, as text."""

    text: str
    at: Location
    quoted: bool = False
    comment: str = ""  # What follows it on its line, from the #.
    stray: bool = False  # It is a key inside { } that follows text and a comma, and has no colon.

    @property
    def blank(self) -> bool:
        return not self.text and not self.quoted


class ListNode(NamedTuple):
    items: tuple["Node", ...]
    at: Location


class MapNode(NamedTuple):
    """Keys and their values, as written: a key may be there twice."""

    pairs: tuple[tuple[Scalar, "Node"], ...]
    at: Location
    braces: bool = False

    def get(self, key: str) -> "Node | None":
        return next((value for name, value in self.pairs if name.text == key), None)


class ErrorNode(NamedTuple):
    """Stands for a value whose fault has been reported already."""

    at: Location


Node = Scalar | ListNode | MapNode | ErrorNode


def from_tree(tree: Tree, file: str) -> Node:
    line, column, value = tree
    if isinstance(value, str):
        return Scalar(value, Location(file, line, column))
    pairs: Any = tuple([(from_tree(key, file), from_tree(each, file)) for key, each in value])
    return MapNode(pairs, Location(file, line, column))


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.blank
