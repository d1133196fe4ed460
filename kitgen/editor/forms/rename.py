"""Gives an entry of a section another id, wherever the scenario's own file mentions it."""

import re
from collections.abc import Iterator
from typing import Any

from kitgen.editing.operations import Edit, EditError, Rename, Set, value_at
from kitgen.editor.routes import ApiRequest, post
from kitgen.editor.session import Session
from kitgen.preview.piece_gallery import Json
from kitgen.rules.edition import PARAM_IN_TEXT
from kitgen.rules.namespace import RULE_SECTIONS
from kitgen.scenario import ids
from kitgen.scenario.model.record import Record
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.values import Formula, Id, Name, Range, Text, Verbatim
from kitgen.scenario.text_files.source_spans import KeyPath, span_of
from kitgen.scenario.yaml_to_model.type_specs import keys_of

# The names under these keys are of layouts, fonts and colours, which may be spelt like a rule's.
_OTHER_NAMES = ("theme", "layout", "layouts")


@post("forms/rename")
def rename(session: Session, request: ApiRequest) -> Json:
    section, old, new = (request.value(key, str) for key in ("section", "id", "to"))
    if problem := ids.id_problem(Id(new)):
        raise EditError(problem.message)
    with session.lock:
        scenario = session.project().scenario
    edits: list[Edit] = []
    if section in RULE_SECTIONS:
        if any(new in getattr(scenario, other) for other in RULE_SECTIONS):
            raise EditError(f"Something else is called '{new}'. Choose another name.")
        edits = _mentions(scenario, session.tree(), str(session.source), old, new)
    edits.append(Rename((section, old), new))
    return session.edit(f"Rename {old}", {session.scenario_file: edits}, request.seen)


def _mentions(scenario: Scenario, tree: Any, file: str, old: str, new: str) -> list[Edit]:
    sides = "|".join(map(re.escape, [*scenario.sides, OTHER]))
    word = re.compile(rf"(?<![\w.])((?:(?:{sides})\.)?){re.escape(old)}(?!\w|\()")
    values: dict[KeyPath, Edit] = {}
    keys: dict[KeyPath, Edit] = {}
    for text, role in _texts(scenario):
        span = span_of(text.at)
        if not span or text.at.file != file or old not in text:
            continue
        written = text if role == "key" else value_at(tree, span.path)
        if not isinstance(written, str):  # kitgen made the value, and the file has no such text.
            continue
        if role == "best_for" or isinstance(text, Name | Formula):
            renamed = word.sub(rf"\g<1>{new}", written)
        elif isinstance(text, Verbatim):
            continue
        else:
            renamed = PARAM_IN_TEXT.sub(lambda param: word.sub(new, param[0]), written)
        if renamed != written and role == "key":
            keys[span.path] = Rename(span.path, renamed)
        elif renamed != written:
            values[span.path] = Set(span.path, renamed)
    return [*values.values(), *keys.values()]


def _texts(value: object, role: str = "") -> Iterator[tuple[Text, str]]:
    """Each text in a value, with the name of its key; or `key`, if it is itself one."""
    if isinstance(value, Text):
        yield value, role
    elif isinstance(value, Range):
        yield from ((value.low, role), (value.high, role))
    elif isinstance(value, Record):
        kind: type = type(value)
        for key in keys_of(kind).values():
            if key.name not in _OTHER_NAMES:
                yield from _texts(getattr(value, key.field), key.name)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from (*_texts(name, "key"), *_texts(inner, role))
    elif isinstance(value, tuple):
        for inner in value:
            yield from _texts(inner, role)
