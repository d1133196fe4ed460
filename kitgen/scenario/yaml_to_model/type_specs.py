"""The type that each key takes, worked out from the model's annotations.

The record reader and the JSON Schema both follow these.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from kitgen.frozen import frozen_value
from kitgen.scenario.model.appearance import CoverPage, FontFiles, ThemeChoice
from kitgen.scenario.model.cards_and_tokens import Face
from kitgen.scenario.model.components import Area
from kitgen.scenario.model.maps import Terrain
from kitgen.scenario.model.record import Record, Rule
from kitgen.scenario.model.rule_sections import Var
from kitgen.scenario.model.rulebook import Rulebook
from kitgen.scenario.model.steps import ACTIONS, Step
from kitgen.scenario.model.values import FileName, Text, Verbatim

# The key that a single value stands for, when it is written in place of the whole record.
_SHORTHANDS = {
    Step: "text",
    Rule: "text",
    Face: "title",
    Area: "title",
    Var: "start",
    ThemeChoice: "base",
    FontFiles: "regular",
    Terrain: "base",
    Rulebook: "file",
    CoverPage: "picture",
}


@frozen_value
class ScalarOf:
    """One value: a number, a switch, a kind of text, a span, a range or weights."""

    kind: type


@frozen_value
class OneOf:
    """One of a few fixed values."""

    options: tuple[Any, ...]


@frozen_value
class ListOf:
    """A list. One item alone counts as a list of one."""

    item: "TypeSpec"


@frozen_value
class MapOf:
    """A mapping whose keys the user chooses."""

    key: "TypeSpec"
    value: "TypeSpec"


@frozen_value
class RecordOf:
    """A record of one of these kinds, told apart by `kind` or by the first key of its own."""

    kinds: tuple[type, ...]


@frozen_value
class AnyOf:
    """Types that are told apart by how the value is written."""

    specs: tuple["TypeSpec", ...]


TypeSpec = ScalarOf | OneOf | ListOf | MapOf | RecordOf | AnyOf


class KeySpec(NamedTuple):
    """One key of a record."""

    name: str
    field: str
    spec: TypeSpec
    help: str
    required: bool
    default: Any = None


def spec_of(annotation: Any) -> TypeSpec:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return spec_of(arguments[0])
    if origin is Literal:
        return OneOf(arguments)
    if origin is tuple:
        return ListOf(spec_of(arguments[0]))
    if origin in (Mapping, dict):
        return MapOf(spec_of(arguments[0]), spec_of(arguments[1]))
    if origin in (Union, UnionType):
        return _either([spec_of(member) for member in arguments if member is not NoneType])
    if annotation is Step:
        return RecordOf((*ACTIONS.values(), Step))
    return RecordOf((annotation,)) if issubclass(annotation, Record) else ScalarOf(annotation)


def _either(specs: list[TypeSpec]) -> TypeSpec:
    kinds = tuple(kind for spec in specs if isinstance(spec, RecordOf) for kind in spec.kinds)
    members: list[TypeSpec] = [spec for spec in specs if not isinstance(spec, RecordOf)]
    members += [RecordOf(kinds)] if kinds else []
    return members[0] if len(members) == 1 else AnyOf(tuple(members))


@cache
def keys_of(kind: type) -> dict[str, KeySpec]:
    """The keys of a record, by the names that a file gives them."""
    hints = get_type_hints(kind, include_extras=True)
    keys = (
        KeySpec(
            name=field.name.removesuffix("_"),
            field=field.name,
            spec=spec_of(hints[field.name]),
            help=hints[field.name].__metadata__[-1],
            required=field.default is MISSING and field.default_factory is MISSING,
            default=None if field.default is MISSING else field.default,
        )
        for field in fields(kind)
        if get_origin(hints[field.name]) is Annotated
    )
    return {key.name: key for key in keys}


@cache
def by_kind(entry: RecordOf) -> dict[str, type]:
    """The entry's records by the value of their `kind` key; empty if they have none."""
    keys = {kind: keys_of(kind).get("kind") for kind in entry.kinds}
    return {
        option: kind
        for kind, key in keys.items()
        if key and isinstance(key.spec, OneOf)
        for option in key.spec.options
    }


@cache
def by_first_key(entry: RecordOf) -> dict[str, type]:
    """The entry's records by the first key of their own. A base of the others is left out."""
    return {
        next(iter(kind.__annotations__)).removesuffix("_"): kind
        for kind in entry.kinds
        if kind is not default_record(entry)
    }


@cache
def default_record(entry: RecordOf) -> type | None:
    """The record that is meant when nothing picks another."""
    bases = (base for base in entry.kinds if all(issubclass(kind, base) for kind in entry.kinds))
    return next(bases, None)


def shorthand(entry: RecordOf) -> str | None:
    kind = default_record(entry)
    return next((key for base, key in _SHORTHANDS.items() if kind and issubclass(kind, base)), None)


@cache
def translatable_keys(spec: RecordOf) -> frozenset[str]:
    """The keys that hold words or files, and so may have a twin such as `title_fr`."""
    keys = (key for kind in spec.kinds for key in keys_of(kind).values())
    return frozenset(key.name for key in keys if _holds_words(key.spec))


def _holds_words(spec: TypeSpec) -> bool:
    if isinstance(spec, ListOf | MapOf):
        return _holds_words(spec.item if isinstance(spec, ListOf) else spec.value)
    return isinstance(spec, ScalarOf) and spec.kind in (Text, Verbatim, FileName)
