"""Reads and edits the bytes of a YAML, JSON or CSV file. Nothing here touches the disk.

The suffix of `name` says which the file is. `encoding` is the one that a scenario names for its
list, if it does. Each function raises EditError.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import PurePath
from threading import Lock
from typing import NamedTuple, Protocol

from kitgen import limits
from kitgen.editing.csv_table import CsvTable
from kitgen.editing.documents import JsonDocument, YamlDocument
from kitgen.editing.faulty_yaml import FaultyYaml
from kitgen.editing.operations import Edit, EditError, Tree
from kitgen.editing.saved_text import encode
from kitgen.editing.yaml_reader import UnusualYaml
from kitgen.problems import KitError, Location
from kitgen.scenario.text_files.decoding import Decoded, check_size, decode
from kitgen.scenario.text_files.source_spans import KeyPath

_TABLES = (".csv", ".tsv", ".txt")
_JSON = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (".yaml", ".yml", *_TABLES, *_JSON)
_FILES_KEPT = 8


class _Document(Protocol):
    def tree(self) -> Tree: ...
    def paths_at(self, places: Sequence[tuple[int, int]]) -> list[KeyPath]: ...
    def apply(self, edit: Edit) -> None: ...
    def texts(self) -> Iterator[str]:
        """Ways to write it, the best first."""


class _OpenFile(NamedTuple):
    decoded: Decoded
    document: _Document


# The result of one keystroke is the start of the next, so each costs one parse and not two.
_recent: dict[tuple[bytes, str, str], _OpenFile] = {}
_lock = Lock()


def read_tree(data: bytes, name: str, encoding: str = "") -> Tree:
    """What is written in the file. A CSV file gives rows of cells, with "" for an empty one."""
    with _working_on(name):
        return _open(data, name, encoding).document.tree()


def paths_at(
    data: bytes, name: str, places: Sequence[tuple[int, int]], encoding: str = ""
) -> list[KeyPath]:
    """The innermost value at each line and column, counted from 1 as in a problem."""
    with _working_on(name):
        return _open(data, name, encoding).document.paths_at(places)


def apply_edits(data: bytes, name: str, edits: Iterable[Edit], encoding: str = "") -> bytes:
    """The file after these edits, each of which sees the result of those before it.

    The result is read again, and is refused unless it holds just what was meant.
    """
    with _working_on(name):
        decoded, document = _open(data, name, encoding)
        del _recent[data, name, encoding]
        for edit in edits:
            document.apply(edit)
        if isinstance(document, YamlDocument) and document.save_in_place():
            edited = _encoded(decoded, document.text, name, encoding)
            _recent[edited.saved.data, name, encoding] = _OpenFile(edited, document)
            return edited.saved.data
        intended = document.tree()
        for text in document.texts():
            edited = _encoded(decoded, text, name, encoding)
            with suppress(KitError):
                result = _read(edited, name)
                is_worse = isinstance(result, FaultyYaml) and not isinstance(document, FaultyYaml)
                if not is_worse and result.tree() == intended:
                    _recent[edited.saved.data, name, encoding] = _OpenFile(edited, result)
                    return edited.saved.data
        if isinstance(document, FaultyYaml):
            raise document.refusal()
        raise EditError(
            f"kitgen can't make this change without altering something else in '{name}', "
            "so the file is as it was. Make the change in a text editor."
        )


def _encoded(old: Decoded, text: str, name: str, encoding: str) -> Decoded:
    """The file with this text, as kitgen will read it."""
    data = encode(old, text)
    check_size(data, limits.FILE_BYTES, Location(name))
    with suppress(KitError):
        if (new := decode(data, name, encoding)).text == text:
            return new
    raise EditError(
        f"'{name}' is saved as {old.encoding}, and would be misread after this change. "
        "Save it again as UTF-8 in the program that made it."
    )


@contextmanager
def _working_on(name: str) -> Iterator[None]:
    try:
        with _lock:
            yield
    except KitError as error:
        problem = error.problems[0]
        line = f", line {problem.at.line}" * bool(problem.at.line)
        raise EditError(f"{name}{line}: {problem.message}") from None
    except RecursionError:
        message = f"'{name}' would be nested more than {limits.NESTING} deep. Make it simpler."
        raise EditError(message) from None


def _open(data: bytes, name: str, encoding: str) -> _OpenFile:
    key = data, name, encoding
    if not (opened := _recent.pop(key, None)):
        if _suffix(name) not in _SUFFIXES or data.startswith(b"PK\x03\x04"):
            raise EditError(
                f"kitgen edits only YAML, CSV and JSON files. Change '{name}' in the program that "
                "made it, or save it as CSV."
            )
        check_size(data, limits.FILE_BYTES, Location(name))
        decoded = decode(data, name, encoding)
        opened = _OpenFile(decoded, _read(decoded, name))
    _recent[key] = opened
    if len(_recent) > _FILES_KEPT:
        del _recent[next(iter(_recent))]
    return opened


def _read(decoded: Decoded, name: str) -> _Document:
    text, codec = decoded.text, decoded.saved.codec
    if _suffix(name) in _TABLES:
        return CsvTable(text, name)
    # A scenario may be YAML whatever its name.
    if _suffix(name) in _JSON and text.lstrip()[:1] in ("", "[", "{"):
        return JsonDocument(text, codec, name)
    try:
        return YamlDocument(text, codec)
    except UnusualYaml:
        return FaultyYaml(decoded, name)


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
