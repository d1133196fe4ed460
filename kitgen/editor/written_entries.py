"""The scenario's entries as they are written, beside what kitgen has read of them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from kitgen.editing.files import read_tree
from kitgen.editing.operations import Edit, Set, value_at
from kitgen.editor.session import Session
from kitgen.editor.workspace import Versions
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.model.record import Record
from kitgen.scenario.text_files.source_spans import KeyPath, span_of

_Read = TypeVar("_Read", bound=Record)


def scenario_tree(session: Session) -> Any:
    return read_tree(session.workspace.read(session.scenario_file), session.scenario_file)


def written_ids(session: Session) -> list[str]:
    """Those of every section, including entries that a fault has left unread."""
    tree = scenario_tree(session)
    sections = tree.values() if isinstance(tree, dict) else ()
    return [name for each in sections if isinstance(each, dict) for name in each]


class WrittenEntry:
    """One entry of a section of the scenario's file. Its `keys` are empty if it isn't there."""

    def __init__(self, session: Session, section: str, id_: str) -> None:
        self.session, self.file, self.path = session, session.scenario_file, (section, id_)
        keys = value_at(scenario_tree(session), self.path)
        self.keys: dict[str, Any] = keys if isinstance(keys, dict) else {}

    def items(self, key: str) -> list[Any]:
        return as_list(self.keys.get(key))

    def item_path(self, key: str, index: int) -> KeyPath:
        """A list's only item may be written without the list."""
        return (*self.path, key, index) if isinstance(self.keys[key], list) else (*self.path, key)

    def matched(self, key: str, records: Sequence[_Read]) -> list[_Read | None]:
        """The record for each item of a list; None for one that a fault has left unread."""
        count = len(self.items(key))
        if count == len(records):
            return [*records]
        by_index = {span.path[-1]: each for each in records if (span := span_of(each.at))}
        return [by_index.get(index) for index in range(count)]

    def appending(self, key: str, value: object) -> Edit:
        return Set((*self.path, key), [*self.items(key), value])

    def change(self, label: str, edits: Iterable[Edit], seen: Versions, merge: str = "") -> Json:
        edited = self.session.workspace.edited(self.file, edits, seen)
        return self.session.change(label, {self.file: edited}, seen, merge)


def as_list(value: Any) -> list[Any]:
    """A list's items, however it is written."""
    return value if isinstance(value, list) else [value] if value else []
