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
        intended = document.tree()
        refusal = EditError(
            f"kitgen can't make this change without altering something else in '{name}', "
            "so the file is as it was. Make the change in a text editor."
        )
        is_faulty = isinstance(document, FaultyYaml)
        for text in document.texts():
            edited = encode(decoded, text)
            check_size(edited, limits.FILE_BYTES, Location(name))
            with suppress(KitError):
                result = _open(edited, name, encoding)
                if result.decoded.text != text:
                    refusal = EditError(
                        f"'{name}' is saved as {decoded.encoding}, and would be misread after this "
                        "change. Save it again as UTF-8 in the program that made it."
                    )
                    continue
                has_new_fault = isinstance(result.document, FaultyYaml) and not is_faulty
                if not has_new_fault and result.document.tree() == intended:
                    return edited
        raise document.refusal() if isinstance(document, FaultyYaml) else refusal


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
    _recent[key] = opened = _recent.pop(key, None) or _parse(data, name, encoding)
    if len(_recent) > _FILES_KEPT:
        del _recent[next(iter(_recent))]
    return opened


def _parse(data: bytes, name: str, encoding: str) -> _OpenFile:
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".yaml", ".yml", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt") or (
        data.startswith(b"PK\x03\x04")
    ):
        raise EditError(
            f"kitgen edits only YAML, CSV and JSON files. Change '{name}' in the program that "
            "made it, or save it as CSV."
        )
    check_size(data, limits.FILE_BYTES, Location(name))
    decoded = decode(data, name, encoding)
    text, codec = decoded.text, decoded.saved.codec
    if suffix in (".csv", ".tsv", ".txt"):
        return _OpenFile(decoded, CsvTable(text, name))
    # A scenario may be YAML whatever its name.
    if "json" in suffix and text.lstrip()[:1] in ("", "[", "{"):
        return _OpenFile(decoded, JsonDocument(text, codec, name))
    try:
        return _OpenFile(decoded, YamlDocument(text, codec))
    except UnusualYaml:
        return _OpenFile(decoded, FaultyYaml(decoded, name))
