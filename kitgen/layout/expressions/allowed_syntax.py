"""The part of Jinja2 that a layout may use: no loops, calls, attributes or assignments."""

from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from kitgen import limits
from kitgen.layout.expressions.filters import FILTERS
from kitgen.layout.fields import field_name
from kitgen.limits import TooBig
from kitgen.problems import suggest

_GROUPS = ("piece", "item", "cell", "theme", "params", "variants", "kit")
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.CondExpr, nodes.List),
    *(nodes.Tuple, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg),
    *(nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod),
    *(nodes.Const, nodes.Filter, nodes.Concat),
)
_REFUSED = {
    nodes.For: "A layout has no {% for %}. Use repeat: on the box.",
    nodes.Call: "A layout can't call functions. Use a filter, as in title | upper.",
    nodes.Test: "A layout has no 'is' tests. A field alone is true when it isn't blank.",
}
_REFUSAL = "A layout can use fields, numbers, quoted text, arithmetic, comparisons, if and filters."


class SyntaxRestrictor(NodeTransformer):
    """Refuses what is not allowed, and turns each field into a numbered variable."""

    def __init__(self) -> None:
        self.variables: dict[str, str] = {}  # By field.
        # Whether there are only fields, `and`, `or` and `not`, which make nothing new.
        self.only_chooses = True

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        if name := _field(node):
            return nodes.Name(self.variables.setdefault(name, f"v{len(self.variables)}"), "load")
        self.only_chooses &= isinstance(node, nodes.And | nodes.Or | nodes.Not)
        if type(node) not in _ALLOWED:
            raise ValueError(_REFUSED.get(type(node), _REFUSAL))
        if isinstance(node, nodes.Filter) and node.name not in FILTERS:
            hint = suggest(node.name, FILTERS, most=20)
            raise ValueError(f"A layout has no filter '{node.name}'. {hint}")
        constant = node.value if isinstance(node, nodes.Const) else 0
        if isinstance(constant, int | float) and constant > limits.NUMBER:
            raise TooBig(f"A number can be {limits.NUMBER:,} at most.")
        node = self.generic_visit(node)
        if isinstance(node, nodes.Concat):
            return nodes.Filter(nodes.Tuple(node.nodes, "load"), "join", [], [], None, None)
        if isinstance(node, nodes.List):
            return nodes.Tuple(node.items, "load")
        if isinstance(node, nodes.CondExpr) and node.expr2 is None:
            node.expr2 = nodes.Const("")
        return node


def _field(node: nodes.Node) -> str:
    """The field that `cost`, `piece.rank` or `fields["Hit points"]` names; else nothing."""
    match node:
        case nodes.Name(name=name):
            return field_name(name)
        case nodes.Getattr(node=nodes.Name(name=group), attr=name) if group in _GROUPS:
            return f"{group}.{field_name(name)}"
        case nodes.Getitem(node=nodes.Name(name="fields"), arg=nodes.Const(value=str(name))):
            return f"fields.{name}"
    return ""
