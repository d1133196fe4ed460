"""The edits that can be made to a file, and the trees of values that they work on."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from kitgen import limits
from kitgen.problems import quote
from kitgen.scenario.text_files.source_spans import KeyPath, plain_text

Tree: TypeAlias = "dict[str, Tree] | list[Tree] | str | None"
Value: TypeAlias = Any  # A tree that may also hold numbers and booleans.

_UNSAVEABLE = re.compile("[\0\ud800-\udfff]")


class EditError(Exception):
    """An edit can't be made, and the file is as it was. The message gives cause and cure."""


@dataclass(frozen=True)
class Set:
    """Writes a value, and any missing parents. A collection changes only where it differs."""

    path: KeyPath
    value: Value


@dataclass(frozen=True)
class Remove:
    """Takes out an item or a key. A key that isn't there is no fault."""

    path: KeyPath


@dataclass(frozen=True)
class Insert:
    """Adds a value. Its path ends in its position, or in its key, which goes last or `before`."""

    path: KeyPath
    value: Value
    before: str | None = None


@dataclass(frozen=True)
class Move:
    """Moves a value. `to` is the path that an Insert would have, counted before the removal."""

    path: KeyPath
    to: KeyPath
    before: str | None = None


@dataclass(frozen=True)
class Rename:
    path: KeyPath
    key: str


@dataclass(frozen=True)
class InsertColumn:
    column: int


@dataclass(frozen=True)
class MoveColumn:
    """Moves a column of a CSV file. `to` is counted before the removal."""

    column: int
    to: int


Edit = Set | Remove | Insert | Move | Rename | InsertColumn | MoveColumn


def edit_from_json(edit: Mapping[str, Any]) -> Edit:
    """Reads a page's edit, such as {"op": "set", "path": ["title"], "value": "Moths"}."""
    match edit:
        case {"op": "set", "path": path, "value": value}:
            return Set(_path(path), _value(value))
        case {"op": "remove", "path": path}:
            return Remove(_path(path))
        case {"op": "insert", "path": path, "value": value}:
            return Insert(_path(path), _value(value), _before(edit))
        case {"op": "move", "path": path, "to": to}:
            return Move(_path(path), _path(to), _before(edit))
        case {"op": "rename", "path": path, "key": str() | int() as key}:
            return Rename(_path(path), checked_text(str(key)))
    raise _malformed(edit)


def as_text(value: str | float | bool) -> str:
    """A single value as kitgen reads it back."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").removesuffix(".") if value else "0"
    return str(value)


def as_tree(value: Value) -> Tree:
    if isinstance(value, dict):
        return {str(key): as_tree(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_tree(inner) for inner in value]
    return None if value is None else as_text(value)


def value_at(tree: Any, path: KeyPath) -> Any:
    """None, if nothing is written there."""
    for step in path:
        if isinstance(tree, dict):
            tree = tree.get(step)
        elif isinstance(tree, list) and isinstance(step, int) and step < len(tree):
            tree = tree[step]
        else:
            return None
    return tree


def not_there(path: KeyPath) -> EditError:
    steps = " > ".join(str(step + 1) if isinstance(step, int) else step for step in path)
    return EditError(
        f"The file has no {quote(steps)}. It may have been changed elsewhere: look, and try again."
    )


def _path(path: object) -> KeyPath:
    if not isinstance(path, list | tuple) or len(path) > limits.NESTING:
        raise _malformed(path)
    return tuple(checked_text(step) if isinstance(step, str) else _position(step) for step in path)


def _position(number: object) -> int:
    if type(number) is not int or number < 0:
        raise _malformed(number)
    return number


def _before(edit: Mapping[str, Any]) -> str | None:
    return None if edit.get("before") is None else str(edit["before"])


def _value(value: Value, depth: int = 0) -> Value:
    if depth > limits.NESTING:
        raise EditError(f"This is nested more than {limits.NESTING} deep. Make it simpler.")
    if isinstance(value, dict):
        return {checked_text(str(key)): _value(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_value(inner, depth + 1) for inner in value]
    if isinstance(value, str):
        return checked_text(value)
    if value is None or isinstance(value, int) or (type(value) is float and math.isfinite(value)):
        return value
    raise _malformed(value)


def checked_text(text: str) -> str:
    """A text from a page, as a file can hold it."""
    if odd := _UNSAVEABLE.search(text):
        raise EditError(f"The text has a broken character, U+{ord(odd[0]):04X}. Type it again.")
    return plain_text(text)


def _malformed(part: object) -> EditError:
    return EditError(f"kitgen doesn't know the edit {quote(repr(part))}. Reload the page.")
