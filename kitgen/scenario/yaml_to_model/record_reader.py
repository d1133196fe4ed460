"""Reads YAML nodes as the model's records. A value that can't be read is reported and left out."""

from typing import Any

from kitgen.problems import KitError, Problem, has_errors
from kitgen.scenario import ids
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.languages import Translator
from kitgen.scenario.model.appearance import Keyword
from kitgen.scenario.model.record import Named
from kitgen.scenario.model.rule_sections import Phase
from kitgen.scenario.model.scenario import FORMAT
from kitgen.scenario.model.spreadsheet_keys import FromSheet
from kitgen.scenario.model.values import FileName, Formula, Id, Name, Span, Text, Verbatim, Weights
from kitgen.scenario.scalar_parsing import read_choice, read_scalar
from kitgen.scenario.text_files.source_spans import located, span_of
from kitgen.scenario.yaml_syntax.nodes import ErrorNode, ListNode, MapNode, Node, Scalar, is_blank
from kitgen.scenario.yaml_to_model import error_messages, key_lookup
from kitgen.scenario.yaml_to_model.type_specs import (
    AnyOf,
    KeySpec,
    ListOf,
    MapOf,
    OneOf,
    RecordOf,
    ScalarOf,
    TypeSpec,
    keys_of,
    shorthand,
    translatable_keys,
)

_FREE_TEXT = (ScalarOf(Text), ScalarOf(Verbatim))
_NO_ID = Id()


class RecordReader:
    """Reads each node as its key's type, and keeps the problems. A bad value gives None."""

    def __init__(self, folders: Folders | None = None, language: str = "") -> None:
        self.folders = folders
        self.translator = Translator(language)
        self.problems: list[Problem] = []
        self.unread: set[str] = set()
        self._owner = _NO_ID  # The entry of a section that is being read.
        self._done: dict[tuple[int, TypeSpec], tuple[Node, Any]] = {}

    def report(self, *problems: Problem) -> None:
        self.problems += problems
        if len(self.problems) > error_messages.MOST_PROBLEMS and has_errors(problems):
            message = "There are too many problems to read further. Mend those, then check again."
            raise KitError(*self.problems, Problem("too-big", message, problems[-1].at))

    def read(self, spec: TypeSpec, node: Node, name: str) -> Any:
        """The node as a value of this type. `name` is its key, for messages."""
        if not isinstance(node, ListNode | MapNode):
            return self._read(spec, node, name)
        # An alias is read once, however often it is used.
        if (key := (id(node), spec)) not in self._done:
            self._done[key] = node, self._read(spec, node, name)
        return self._done[key][1]

    def _read(self, spec: TypeSpec, node: Node, name: str) -> Any:
        match spec, node:
            case _, ErrorNode():
                return None
            case ScalarOf() | OneOf(), Scalar():
                return self._scalar(spec, node, name)
            case ScalarOf(kind), ListNode() if kind is Span and node.items:
                spans = [self.read(spec, item, name) for item in node.items]
                ranges = (ends for span in spans if span for ends in span.ranges)
                return Span(tuple(ranges), node.at) if all(spans) else None
            case ScalarOf(kind), MapNode() if kind is Weights:
                from kitgen.scenario.yaml_to_model.answer_weights import read_weights

                return self._attempt(read_weights, node)
            case ListOf(), _:
                return self._list(spec, node, name)
            case MapOf(), MapNode():
                return self._map(spec, node)
            case RecordOf(), _:
                return self._entry(spec, node, name)
            case AnyOf(), _ if member := _member_for(spec, node):
                return self.read(member, node, name)
        self._refuse(spec, node, name)
        return None

    def _refuse(self, spec: TypeSpec, node: Node, name: str) -> None:
        self.report(error_messages.wrong_type(spec, node, name))
        if isinstance(spec, MapOf) and spec.key == ScalarOf(Id):
            self.unread.update(_names_in(node))

    def _attempt(self, reader: Any, *arguments: Any) -> Any:
        try:
            return reader(*arguments)
        except KitError as error:
            problems = error.problems
        self.report(*problems)
        return None

    def _scalar(self, spec: ScalarOf | OneOf, node: Scalar, name: str) -> Any:
        if isinstance(spec, OneOf):
            return self._attempt(read_choice, spec.options, node.text, node.at)
        self._warn_if_cut(spec, node)
        is_empty = not node.text.strip() and _must_be_filled(spec.kind)
        if is_empty or (node.blank and spec not in _FREE_TEXT):
            self.report(error_messages.wrong_type(spec, node._replace(text="", quoted=False), name))
            return None
        icons = self.folders.icons if self.folders else ()
        value = self._attempt(read_scalar, spec.kind, node.text, node.at, icons)
        if isinstance(value, Id) and (problem := ids.id_problem(value)):
            self.report(problem)
        if isinstance(value, FileName) and value and self.folders:
            return value if self._attempt(self.folders.find, value, value.at) else None
        return value

    def _warn_if_cut(self, spec: TypeSpec, node: Scalar) -> None:
        kind = spec.kind if isinstance(spec, ScalarOf) else Text
        if node.comment and (warning := error_messages.cut_text(node, kind)):
            self.report(warning)

    def _list(self, spec: ListOf, node: Node, name: str) -> tuple[Any, ...]:
        if not isinstance(node, ListNode):
            node = self._as_list(spec, node, name)
        if spec.item == RecordOf((Phase,)):
            node, problems = key_lookup.gather_loose_steps(node)
            self.report(*problems)
        values = []
        for item in node.items:
            if isinstance(item, Scalar) and item.blank:
                self._warn_if_cut(spec.item, item)
            elif (value := self.read(spec.item, item, name)) is not None:
                values.append(value)
            else:
                self._mark_unread(spec.item, item)
        return tuple(values)

    def _as_list(self, spec: ListOf, node: Node, name: str) -> ListNode:
        """One item is a list of one, but entries keyed by their ids are a list gone wrong."""
        keys = keys_of(spec.item.kinds[0]) if isinstance(spec.item, RecordOf) else {}
        if not (isinstance(node, MapNode) and node.pairs and "id" in keys):
            return ListNode((node,), node.at)
        entries = [
            MapNode(((Scalar("id", key.at), key), *value.pairs), key.at)
            for key, value in node.pairs
            if isinstance(value, MapNode) and key.text not in keys
        ]
        if len(entries) < len(node.pairs):
            return ListNode((node,), node.at)
        message = f"'{name}' takes a list. Start each entry like '- id: {node.pairs[0][0].text}'."
        self.report(Problem("bad-value", message, node.at))
        return ListNode(tuple(entries), node.at)

    def _mark_unread(self, spec: TypeSpec, item: Node) -> None:
        if self._owner and isinstance(spec, RecordOf) and "id" in keys_of(spec.kinds[0]):
            self.unread.add(self._owner)
            if isinstance(item, MapNode) and isinstance(name := item.get("id"), Scalar):
                self.unread.add(f"{self._owner}.{name.text}")

    def _map(self, spec: MapOf, node: MapNode) -> dict[Any, Any]:
        entries: dict[Any, Any] = {}
        written: dict[Any, Scalar] = {}
        for key_node, value_node in node.pairs:
            if key_node.stray and spec.value in _FREE_TEXT:
                self.report(error_messages.split_at_comma(key_node, None))
                continue
            key = self.read(spec.key, key_node._replace(comment=""), "this key")
            if key is None:
                continue
            if written.setdefault(key, key_node) is not key_node:
                self.report(error_messages.repeated(key_node, written[key]))
            value = self._map_value(spec.value, value_node, key)
            if value is not None:
                entries.setdefault(key, value)
        return entries

    def _map_value(self, spec: TypeSpec, node: Node, key: Any) -> Any:
        if not isinstance(key, Id):
            is_bare = spec == RecordOf((Keyword,)) and is_blank(node)
            return self.read(spec, MapNode((), node.at) if is_bare else node, str(key))
        outer, self._owner = self._owner, self._owner or key
        if isinstance(spec, RecordOf):
            node = MapNode((), node.at) if is_blank(node) else node
            value = self._entry(spec, node, key, key)
        else:
            value = self.read(spec, node, key)
        self._owner = outer
        if value is None:
            self.unread.add(key)
        return value

    def _entry(self, spec: RecordOf, node: Node, name: str, own_id: Id = _NO_ID) -> Any:
        pairs = self._as_pairs(spec, node, name)
        if pairs is None:
            return None
        pairs = self.translator.pick(pairs, translatable_keys(spec))
        if own_id:
            pairs = pairs._replace(at=located(*own_id.at, span_of(node.at)))
        kind, pairs, problems = key_lookup.choose_record(spec, pairs)
        self.report(*problems)
        return self._record(kind, pairs, own_id) if kind else None

    def _as_pairs(self, spec: RecordOf, node: Node, name: str) -> MapNode | None:
        if isinstance(node, MapNode):
            return node
        if isinstance(node, Scalar) and (key := shorthand(spec)):
            return MapNode(((Scalar(key, node.at), node),), node.at)
        keys = keys_of(spec.kinds[0]).values() if len(spec.kinds) == 1 else ()
        lists = [
            key.name
            for key in keys
            if isinstance(key.spec, ListOf) and key.name not in keys_of(FromSheet)
        ]
        if isinstance(node, ListNode) and lists and issubclass(spec.kinds[0], Named):
            message = f"'{name}' takes keys, not a list. Put the list under '{lists[0]}:'."
            self.report(Problem("bad-value", message, node.at))
            return MapNode(((Scalar(lists[0], node.at), node),), node.at)
        if not isinstance(node, ErrorNode):
            self._refuse(spec, node, name)
        return None

    def _record(self, kind: type, node: MapNode, own_id: Id) -> Any:
        owner, keys = key_lookup.noun_of(kind, own_id), keys_of(kind)
        matched, problems = key_lookup.match_keys(kind, node, owner)
        self.report(*problems)
        if problems:  # An entry that is indented wrongly turns up as an unknown key.
            read = {id(value) for _, value in matched}
            for name, value in node.pairs:
                if isinstance(value, MapNode) and id(value) not in read:
                    self.unread.update((name.text, *_names_in(value)))
        values = self._values(matched) | ({"id": own_id} if issubclass(kind, Named) else {})
        missing = [key for key in keys.values() if key.required and key.field not in values]
        for key in missing:
            if not any(key is given for given, _ in matched):
                self.report(error_messages.missing_key(key, owner, node))
            values[key.field] = _placeholder(key, node)
        if any(values[key.field] is None for key in missing):
            return None
        if values.get("id") and "title" in keys and "title" not in values:
            values["title"] = ids.title_from(values["id"])
        return kind(at=node.at, **values)

    def _values(self, matched: list[tuple[KeySpec, Node]]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, node in matched:
            if isinstance(node, Scalar) and node.blank:
                self._warn_if_cut(key.spec, node)
                if key.required:
                    self.report(error_messages.wrong_type(key.spec, node, key.name))
            elif (value := self.read(key.spec, node, key.name)) is not None:
                values[key.field] = _joined(values.get(key.field), value)
            elif key.spec == ScalarOf(Span) or (key.name, key.spec) == ("from", ScalarOf(FileName)):
                self.unread.add(self._owner)  # It lacks some of its results, or of its parts.
        return values


def _must_be_filled(kind: type) -> bool:
    return not issubclass(kind, Text) or issubclass(kind, Id | Name | Formula)


def _member_for(spec: AnyOf, node: Node) -> TypeSpec | None:
    """The first of the types that takes a value written in this way."""
    if isinstance(node, MapNode):
        keyed = (m for m in spec.specs if isinstance(m, RecordOf | MapOf) or m == ScalarOf(Weights))
        return next(keyed, None)
    if isinstance(node, ListNode):
        return next((m for m in spec.specs if isinstance(m, ListOf) or m == ScalarOf(Span)), None)
    scalars = [m for m in spec.specs if isinstance(m, ScalarOf | OneOf) and m != ScalarOf(Weights)]
    for member in scalars[:-1]:
        if RecordReader().read(member, node, "") is not None:
            return member
    return scalars[-1] if scalars else spec.specs[0]


def _joined(first: Any, second: Any) -> Any:
    """Both values of a repeated key, where they can be kept, so that no name goes missing."""
    if type(first) is type(second) is dict:
        return {**second, **first}
    if type(first) is type(second) is tuple:
        return first + second
    return second if first is None else first


def _placeholder(key: KeySpec, node: Node) -> Any:
    """A value for a required key that is missing, if one can't mislead later checks."""
    if key.name == "format":
        return FORMAT
    if key.spec in _FREE_TEXT:
        return Text("", node.at)
    return () if isinstance(key.spec, ListOf) else None


def _names_in(node: Node) -> list[str]:
    """The ids that a section seems to define, though it was written as a list."""
    if isinstance(node, ListNode):
        return [name for item in node.items for name in _names_in(item)]
    if isinstance(node, MapNode):
        name = node.get("id")
        return [name.text] if isinstance(name, Scalar) else [key.text for key, _ in node.pairs]
    return [node.text] if isinstance(node, Scalar) else []
