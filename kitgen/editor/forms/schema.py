"""The model's keys and their types, from which the page makes its forms."""

from functools import cache

from kitgen.editor.routes import ApiRequest, without_game
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.scalar_parsing import SWITCHES
from kitgen.scenario.yaml_to_model.type_specs import (
    AnyOf,
    KeySpec,
    ListOf,
    MapOf,
    OneOf,
    RecordOf,
    ScalarOf,
    TypeSpec,
    by_first_key,
    by_kind,
    default_record,
    keys_of,
    shorthand,
)


@without_game("GET", "forms/schema")
def schema(_: ApiRequest) -> Json:
    return {"records": _records(), "switches": SWITCHES}


@cache
def _records() -> Json:
    records: Json = {}
    _define(Scenario, records)
    return records


def _define(kind: type, records: Json) -> str:
    name = kind.__name__
    if name not in records:
        records[name] = []  # Entered first, as a record may hold its own kind.
        records[name] += [_key(key, records) for key in keys_of(kind).values()]
    return name


def _key(key: KeySpec, records: Json) -> Json:
    usual = ", ".join(map(str, key.default)) if type(key.default) is tuple else key.default
    usual = usual if isinstance(usual, str | int) else ""
    return {
        "name": key.name,
        "help": key.help,
        "required": key.required,
        "default": str(usual).lower() if isinstance(usual, bool) else str(usual),
        "type": _type(key.spec, records),
    }


def _type(spec: TypeSpec, records: Json) -> Json:
    match spec:
        case ScalarOf(kind):
            return {"is": "scalar", "kind": kind.__name__.lower()}
        case OneOf(options):
            return {"is": "choice", "options": [str(option) for option in options]}
        case ListOf(item):
            return {"is": "list", "item": _type(item, records)}
        case MapOf(key, value):
            return {"is": "map", "key": _type(key, records), "value": _type(value, records)}
        case AnyOf(specs):
            return {"is": "any", "types": [_type(member, records) for member in specs]}
        case RecordOf(kinds):
            for kind in kinds:
                _define(kind, records)
            told_by = "" if len(kinds) == 1 else "kind" if by_kind(spec) else "key"
            choices = {"kind": by_kind, "key": by_first_key}[told_by](spec) if told_by else {}
            base = default_record(spec)
            return {
                "is": "record",
                "told_by": told_by,
                "choices": {word: kind.__name__ for word, kind in choices.items()},
                "base": base.__name__ if base else "",
                "shorthand": shorthand(spec) or "",
            }
