"""The Jinja2 sandbox, in which users' templates run: a layout's values, and a whole reference."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import GeneratorType
from typing import Any

from jinja2 import StrictUndefined, Template, nodes, pass_context
from jinja2.exceptions import SecurityError, TemplateSyntaxError, UndefinedError
from jinja2.filters import FILTERS, do_title
from jinja2.runtime import LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

from kitgen import limits
from kitgen.limits import TooBig
from kitgen.problems import KitError, Location, Problem, suggest

MOST_ITERATIONS = 100_000  # Of all loops and macros together.
MOST_TEXT = 5_000_000  # Characters in the page, or in any one value.
_MOST_WORK = 4 * MOST_TEXT  # Characters in all values together.

# None of these makes much more than it is given, or takes long over it.
_FILTERS = (
    "abs capitalize count d default e escape first float int items last length list lower "
    "max min reject rejectattr reverse safe select selectattr sort string unique upper"
)
_NO_OTHER_FILES = (nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)


Functions = Mapping[str, Callable[..., Any]]


class Sandbox(SandboxedEnvironment):
    """Jinja2 with only these filters, and these operators in place of Python's own.

    A template sees the items of plain data, but no attribute of an object, and no other file.
    """

    def __init__(self, filters: Functions, operators: Functions, **options: Any) -> None:
        super().__init__(undefined=StrictUndefined, optimized=False, **options)
        self.iterations = self.work = 0
        self.filters = dict(filters)
        del self.tests["in"]
        self.binop_table |= operators
        self.intercepted_binops = frozenset(operators)
        if "-" in operators:
            self.unop_table["-"] = partial(operators["-"], 0)
            self.intercepted_unops = frozenset("-")

    def load(self, tree: nodes.Template, file: str | None = None) -> Template:
        """A parsed template, ready to run. Raises TemplateSyntaxError."""
        for node in tree.find_all(_NO_OTHER_FILES):
            raise TemplateSyntaxError("it can't include, import or extend another", node.lineno)
        tree.set_environment(self)
        code = self.compile(tree, filename=file)
        return self.template_class.from_code(self, code, {"range": self.range})

    def run_metered(self, source: str, file: str, data: Mapping[str, object]) -> str:
        """The text of a template that may loop, with each iteration and each value counted."""
        # Taking the context stops Jinja from working these out early, where nothing is counted.
        self.filters["counted"] = pass_context(lambda _, items: self._counted(items))
        self.filters["measured"] = pass_context(lambda _, value: self._measured(value))
        self.filters["join"] = self._join
        template = self.load(_Metering().visit(self.parse(source, filename=file)), file)
        parts, size = [], 0
        for part in template.generate(data):
            if (size := size + len(part)) > MOST_TEXT:
                raise _past_limit(f"make {MOST_TEXT:,} characters")
            parts.append(part)
        return "".join(parts)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict):
            if attribute in obj:
                return obj[attribute]
            return self.undefined(
                f"no '{attribute}'. {suggest(attribute, map(str, obj)).rstrip('.')}"
            )
        if isinstance(obj, LoopContext):
            return super().getattr(obj, attribute)
        return self.undefined(obj=obj, name=attribute) if obj is not None else self.undefined()

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)

    def is_safe_callable(self, obj: Any) -> bool:
        self._count_iteration()
        owner = getattr(obj, "__self__", obj)
        return obj == self.range or isinstance(owner, Macro | LoopContext)

    def range(self, *ends: int) -> list[int]:
        return list(self._counted(range(*ends)))

    def _count_iteration(self) -> None:
        self.iterations += 1
        if self.iterations > MOST_ITERATIONS:
            raise _past_limit(f"loop {MOST_ITERATIONS:,} times in all")

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._count_iteration()
            yield item

    def _join(self, items: Iterable[Any], between: str = "") -> str:
        parts = list(items)
        self._measured([between] * len(parts))
        return escape(between).join(parts)

    def _measured(self, value: Any) -> Any:
        if isinstance(value, GeneratorType):
            return self._counted(value)
        size, waiting = 0, [value]
        while waiting and size <= MOST_TEXT:
            part = waiting.pop()
            size += len(part) + 10 if isinstance(part, str) else 10
            if isinstance(part, dict):
                waiting += (*part, *part.values())
            elif isinstance(part, list | tuple):
                waiting += part
            elif isinstance(part, int) and abs(part) > limits.NUMBER:
                raise _past_limit(f"use numbers up to {limits.NUMBER:,}")
        self.work += size
        if size > MOST_TEXT or self.work > _MOST_WORK:
            raise _past_limit(f"make {MOST_TEXT:,} characters, and handle four times as many")
        return value


def run_template(source: str, file: str, data: Mapping[str, object]) -> str:
    """The HTML that a template makes of the data. Raises KitError, with the line."""
    filters = {name: FILTERS[name] for name in _FILTERS.split()} | {"title": _title}
    operators = {"*": _of_numbers(operator.mul), "%": _of_numbers(operator.mod), "**": _refuse}
    try:
        return Sandbox(filters, operators, autoescape=True).run_metered(source, file, data)
    except TemplateSyntaxError as error:
        message = f"The template can't be read: {(error.message or '').rstrip('.')}."
        raise KitError(Problem("syntax", message, Location(file, error.lineno))) from None
    # Whatever a stranger's template raises is a fault in that template.
    except Exception as error:
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), 0)
        raise KitError(Problem(*_explained(error, data), Location(file, line or 0))) from None


def _explained(error: Exception, data: Mapping[str, object]) -> tuple[str, str]:
    match error:
        case TooBig():
            return "too-big", str(error)
        case RecursionError() | SyntaxError():
            return "too-big", "The template nests too deep, or a macro calls itself without end."
        case UndefinedError() if str(error).endswith("' is undefined"):
            name = str(error).split("'")[1]
            return "unknown-name", f"The template has no variable '{name}'. {suggest(name, data)}"
        case UndefinedError():
            return "unknown-name", f"The template asks for something that isn't there: {error}."
    return "bad-value", f"The template can't go on: {str(error)[:200].rstrip('.')}."


def _past_limit(most: str) -> TooBig:
    return TooBig(f"A template can {most}. Make this one simpler.")


def _title(text: str) -> str:
    """The `title` filter. Jinja's own escapes HTML again, so that Bob's prints as Bob&#39;s."""
    return Markup(do_title(text)) if isinstance(text, Markup) else do_title(text)


def _of_numbers(calculate: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def checked(*sides: Any) -> Any:
        are_numbers = all(isinstance(side, int | float) for side in sides)
        return calculate(*sides) if are_numbers else _refuse()

    return checked


def _refuse(*sides: Any) -> None:
    raise SecurityError("only numbers can be multiplied, and there are no powers")


class _Metering(NodeTransformer):
    """Passes each loop's items through `counted`, and each value through `measured`."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = _through("counted", node.iter)
        # A call block needs its call to stay as it is.
        if isinstance(node, nodes.CallBlock):
            node.call = node.call.node  # type: ignore[assignment]
        # Picking a part out of a large value costs nothing.
        if isinstance(node, nodes.Getattr | nodes.Getitem) and isinstance(node.node, nodes.Filter):
            node.node = node.node.node  # type: ignore[assignment]
        if _is_value(node):
            return _through("measured", node)
        return node


def _is_value(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Slice | nodes.NSRef) or getattr(node, "ctx", "load") != "load":
        return False
    return isinstance(node, nodes.Expr) and getattr(node, "node", True) is not None


def _through(name: str, node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)
