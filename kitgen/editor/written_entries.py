"""The scenario's entries as they are written, beside what kitgen has read of them."""

from collections.abc import Sequence
from typing import Any, TypeVar

from kitgen.editing.operations import value_at
from kitgen.editor.session import Session
from kitgen.problems import Location
from kitgen.scenario.model.record import Record
from kitgen.scenario.text_files.source_spans import KeyPath, span_of
from kitgen.scenario.yaml_syntax.nodes import ListNode, MapNode, Node, Scalar
from kitgen.scenario.yaml_to_model.record_reader import RecordReader
from kitgen.scenario.yaml_to_model.type_specs import spec_of

_Read = TypeVar("_Read", bound=Record)


class WrittenEntry:
    """One entry of a section of the scenario's file. Its `keys` are empty if it isn't there."""

    def __init__(self, session: Session, section: str, id_: str) -> None:
        self.path = section, id_
        keys = value_at(session.tree(), self.path)
        self.keys: dict[str, Any] = keys if isinstance(keys, dict) else {}

    def items(self, key: str) -> list[Any]:
        return as_list(self.keys.get(key))

    def item_path(self, key: str, index: int) -> KeyPath:
        """A list's only item may be written without the list."""
        return (*self.path, key, index) if isinstance(self.keys[key], list) else (*self.path, key)

    def matched(self, key: str, records: Sequence[_Read]) -> list[_Read | None]:
        """The record for each item of a list; None for one that a fault has left unread."""
        positions = record_positions(len(self.items(key)), records)
        return [None if position is None else records[position] for position in positions]


def record_positions(items: int, records: Sequence[Record]) -> list[int | None]:
    """For each of a list's written items, its position among the records, if it was read."""
    if items == len(records):
        return [*range(items)]
    spans = enumerate(span_of(record.at) for record in records)
    by_index = {span.path[-1]: position for position, span in spans if span}
    return [by_index.get(index) for index in range(items)]


def as_list(value: Any) -> list[Any]:
    """A list's items, however it is written."""
    return value if isinstance(value, list) else [value] if value else []


def read_as(kind: Any, written: Any, reader: RecordReader) -> Any:
    """A written value as kitgen would read it, as a type of the model. None if it can't be."""
    return reader.read(spec_of(kind), _node(written, Location("typed", 1, 1)), "row")


def _node(value: Any, at: Location) -> Node:
    if isinstance(value, dict):
        return MapNode(tuple((Scalar(k, at), _node(v, at)) for k, v in value.items()), at)
    if isinstance(value, list):
        return ListNode(tuple(_node(item, at) for item in value), at)
    return Scalar(value or "", at, quoted=value is not None)
