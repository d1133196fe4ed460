"""Compiles a layout's values into functions of a piece's fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from operator import itemgetter

from kitgen.frozen import frozen
from kitgen.layout import limits
from kitgen.layout.expressions.cells import joined
from kitgen.layout.expressions.preprocess import KEYWORDS
from kitgen.layout.fields import Fields, printed
from kitgen.limits import TooBig

_GROUP = r"(?:piece|item|cell|theme)\."
_FIELD = rf"(?!(?:{'|'.join(KEYWORDS)})\b)(?:{_GROUP})?[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
_PLACEHOLDER = re.compile(rf"\{{\{{ *({_FIELD}) *\}}\}}")
_NAME = re.compile(_FIELD)
_JINJA = re.compile(r"\{[{%#]")
_CHARACTERS_IN_A_STEP = 10


@frozen
class Template:
    """A compiled value. `evaluate` raises ValueError, with the cause, for fields it can't use."""

    names: tuple[str, ...]  # The fields that it reads.
    evaluate: Callable[[Fields], object]
    size: int = 0  # How much Jinja2 compiled, in steps.
    steps: int = 0  # What each evaluation costs.


@lru_cache(maxsize=4096)
def text_template(source: str) -> Template:
    """Text with `{{ expressions }}`. Raises ValueError, with the cure.

    Text with nothing but `{{ field }}` is just filled in. It may be of any length, and a field
    alone comes back as it is, so that a fault in it is told at the place where it is written.
    """
    parts = _PLACEHOLDER.split(source)
    texts, names = parts[::2], tuple(parts[1::2])
    if any(map(_JINJA.search, texts)):
        return _compiled(_within_limit(source), is_expression=False)
    if not names:
        return Template((), lambda fields: source)
    return Template(names, itemgetter(*names) if texts == ["", ""] else partial(_filled_in, parts))


@lru_cache(maxsize=4096)
def expression(source: str) -> Template:
    """One expression, with or without its braces. Raises ValueError, with the cure."""
    source = _within_limit(source).strip()
    if source.startswith("{{") and source.endswith("}}"):
        source = source[2:-2].strip()
    if source.lower() in ("true", "yes", "false", "no"):
        return Template((), lambda fields: source.lower() in ("true", "yes"))
    if _PLACEHOLDER.fullmatch(in_braces := "{{" + source + "}}"):
        return text_template(in_braces)
    return _compiled(source, is_expression=True)


@lru_cache(maxsize=4096)
def condition(source: str) -> Template:
    """An expression of which only the truth matters. Raises ValueError, with the cure."""
    if plain := _plain_condition(source):
        return plain
    template = expression(source)
    if template.steps or not template.size:
        return template

    # With only `and`, `or` and `not`, it comes out alike wherever the same fields are blank.
    @lru_cache(maxsize=64)
    def holds(*truths: bool) -> object:
        return template.evaluate(dict(zip(template.names, truths, strict=True)))

    names = template.names
    return replace(template, evaluate=lambda fields: holds(*[bool(fields[name]) for name in names]))


def _plain_condition(source: str) -> Template | None:
    """Such as `icon and not picture or text`, which needs no Jinja2. None for any other kind."""
    clauses = [
        [(term.removeprefix("not "), not term.startswith("not ")) for term in clause.split(" and ")]
        for clause in _within_limit(source).split(" or ")
    ]
    names = tuple(dict.fromkeys(name for clause in clauses for name, _ in clause))
    if names == (source,) or not all(map(_NAME.fullmatch, names)):
        return None

    def evaluate(fields: Fields) -> bool:
        for clause in clauses:
            for name, truth in clause:
                if bool(fields[name]) is not truth:
                    break
            else:
                return True
        return False

    return Template(names, evaluate, _size(source))


def _within_limit(source: str) -> str:
    if len(source) > limits.TEMPLATE_CHARACTERS:
        most = f"{limits.TEMPLATE_CHARACTERS:,}"
        raise TooBig(f"A template can be {most} characters long. Split it between boxes.")
    return source


def _filled_in(parts: list[str], fields: Fields) -> str:
    return joined([printed(fields[part]) if n % 2 else part for n, part in enumerate(parts)])


def _compiled(source: str, *, is_expression: bool) -> Template:
    from kitgen.layout.expressions.jinja_compiler import compiled  # Jinja2 is slow to import.

    names, evaluate, only_chooses = compiled(source, is_expression=is_expression)
    return Template(names, evaluate, _size(source), 0 if only_chooses else _size(source))


def _size(source: str) -> int:
    return 1 + len(source) // _CHARACTERS_IN_A_STEP
