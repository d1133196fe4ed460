"""Compiles a layout's expressions with Jinja2, in the sandbox."""

from collections.abc import Callable
from functools import cache, partial

from jinja2 import TemplateError, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from kitgen.layout.expressions.allowed_syntax import SyntaxRestrictor
from kitgen.layout.expressions.cells import OPERATORS, as_cell, calculate, joined
from kitgen.layout.expressions.filters import FILTERS
from kitgen.layout.fields import Fields, printed
from kitgen.limits import TooBig
from kitgen.sandbox import Sandbox


def compiled(
    source: str, *, is_expression: bool
) -> tuple[tuple[str, ...], Callable[[Fields], object], bool]:
    """The fields that it reads, its function, and whether it has only `and`, `or` and `not`.

    Raises ValueError, with the cure.
    """
    restrictor = SyntaxRestrictor()
    try:
        if is_expression:
            value = restrictor.visit(_parse_expression(source))
            tree = nodes.Template([nodes.Assign(nodes.Name("result", "store"), value)])
        else:
            tree = restrictor.visit(_sandbox().parse(source))
        tree.set_lineno(1)
        template = _sandbox().load(tree)
    except TemplateSyntaxError as error:
        raise ValueError(f"It can't be read: {(error.message or '').rstrip('.')}.") from None
    except (RecursionError, SyntaxError, MemoryError):
        raise TooBig("It is nested too deeply. Split it between boxes.") from None
    variables, only_chooses = restrictor.variables, restrictor.only_chooses

    def evaluate(fields: Fields) -> object:
        values = {
            variable: fields[name] if only_chooses else as_cell(fields[name])
            for name, variable in variables.items()
        }
        context = template.new_context(values, shared=True)
        try:
            output = list(template.root_render_func(context))
        except (TypeError, TemplateError):
            raise ValueError("It gives a filter or a comparison the wrong values.") from None
        return context.vars["result"] if is_expression else str(joined(output))

    return tuple(variables), evaluate, only_chooses


def _parse_expression(source: str) -> nodes.Expr:
    parser = Parser(_sandbox(), source, state="variable")
    value = parser.parse_expression()
    if not parser.stream.eos:
        word = parser.stream.current.value
        cure = "Compare with ==." if word == "=" else "Write a space in a field's name as _."
        raise ValueError(f"It can't be read from '{word}' on. {cure}")
    return value


@cache
def _sandbox() -> Sandbox:
    operators = {sign: partial(calculate, sign) for sign in OPERATORS}
    return Sandbox(FILTERS, operators, finalize=printed)
