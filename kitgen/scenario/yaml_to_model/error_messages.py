"""The messages for unknown, missing and repeated keys, and for values of the wrong type."""

from collections.abc import Iterable

from kitgen import bundled
from kitgen.problems import Problem, quote
from kitgen.scenario.model.steps import ACTIONS
from kitgen.scenario.model.values import (
    Colour,
    FileName,
    Formula,
    Icon,
    Length,
    Name,
    Range,
    Span,
    Text,
    Verbatim,
    Weights,
)
from kitgen.scenario.yaml_syntax.nodes import ListNode, MapNode, Node, Scalar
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
)

MOST_PROBLEMS = 300

_WANTED = {
    int: "a whole number",
    bool: "true or false",
    Colour: "a colour",
    FileName: "a file's name",
    Icon: "an icon's name",
    Length: "a length, such as 40mm",
    Name: "a name",
    Span: "a span, such as 1-3",
    Range: "one range, such as 0-4",
    Weights: "weights, such as {0: 25%, 1: 75%}",
}


def unknown_key(key: Scalar, owner: str, known: Iterable[str], meant: str | None) -> Problem:
    names = sorted(known)
    if key.text.partition(":")[0] in names:
        cure = "Put a space after the colon."
    elif meant:
        cure = f"Did you mean '{meant}'?"
    elif owner == "this effect" and key.text in ("do", "then", "steps", *ACTIONS):
        cure = "An effect has no steps. Put them in the round, under 'if: DIAL.EFFECT'."
    elif "do" in names and key.text in ACTIONS:
        cure = "Steps go in a list under 'do:'."
    elif key.text in ("then", "else"):
        cure = "It belongs to an 'if': line it up under that, with no '-' of its own."
    elif "fields" in names:
        cure = f"Values of your own go under 'fields'. The keys are: {', '.join(names)}."
    else:
        cure = f"Choose from: {', '.join(names)}."
    return Problem("unknown-key", f"{quote(key.text)} is not a key of {owner}. {cure}", key.at)


def unknown_action(key: Scalar, value: Node, actions: Iterable[str]) -> Problem:
    if key.text in ("then", "else"):
        return unknown_key(key, "this step", (), None)
    meant = bundled.synonyms("actions").get(key.text)
    hint = f"Did you mean '{meant}'?" if meant else f"The actions are: {', '.join(actions)}."
    if meant == "-":
        change = "x: -2"
        match value:
            case MapNode(((name, Scalar(amount)),)) if amount.isalnum():
                change = f"{name.text}: -{amount}"
        hint = f"To take away, add a number below 0, as in 'add: {{{change}}}'."
    message = (
        f"{quote(key.text)} is not an action. {hint} If this is text for the players, put it in "
        f"quotes{'' if isinstance(value, Scalar) else ', with no list under it'}."
    )
    return Problem("unknown-key", message, key.at)


def split_at_comma(key: Scalar, before: Node | None) -> Problem:
    start = f"{before.text}, " if isinstance(before, Scalar) else "..., "
    message = (
        f"Inside {{ }} a comma ends the text, so {quote(key.text)} is read as a key. "
        f"Put the text in quotes: {_in_quotes(start + key.text)}"
    )
    return Problem("unknown-key", message, key.at)


def split_at_colon(key: Scalar, value: Node, meant: str | None = None) -> Problem:
    text = f"{key.text}: {value.text if isinstance(value, Scalar) else '...'}".strip("“”‘’")
    hint = f"Did you mean '{meant}'? If not, put" if meant else "Put"
    quotes = "straight quotes, not curly ones" if key.text.startswith(("“", "‘")) else "quotes"
    message = (
        f"The colon makes YAML read {quote(key.text)} as a key. "
        f"{hint} the text in {quotes}: {_in_quotes(text)}"
    )
    return Problem("unknown-key", message, key.at)


def repeated(key: Scalar, first: Scalar) -> Problem:
    message = (
        f"{quote(key.text)} is here twice; the first is on line {first.at.line}. "
        "Remove or rename one, or if this starts a new entry of a list, put '- ' before it."
    )
    return Problem("duplicate", message, key.at)


def missing_key(key: KeySpec, owner: str, node: Node) -> Problem:
    if key.name == "format":
        return Problem("bad-value", "The file needs 'format: 1' at its top.", node.at)
    message = f"{owner[0].upper()}{owner[1:]} needs '{key.name}'. {key.help}"
    return Problem("bad-value", message, node.at)


def cut_text(node: Scalar, kind: type) -> Problem | None:
    """A warning if what YAML took for a comment looks like part of the value."""
    rest = node.comment[1:]
    is_prose = kind in (Text, Verbatim)
    attached = rest[:1].strip(" \t#") or rest.strip(" .").isdigit()
    if not attached or not (is_prose or (node.blank and issubclass(kind, Text))):
        return None
    comment = node.comment.split()[0] if kind is Colour else node.comment
    message = (
        f"YAML takes {quote(comment)} for a comment and drops it. If it is one, put a space after "
        f"the #. To keep it, use quotes: {_in_quotes(f'{node.text[-30:]} {comment}')}"
    )
    return Problem("cut-text", message, node.at, "warning")


def wrong_type(spec: TypeSpec, node: Node, name: str) -> Problem:
    is_text = isinstance(spec, ScalarOf) and issubclass(spec.kind, Text)
    if is_text and isinstance(node, MapNode) and node.pairs and not node.braces:
        cure = "A colon makes YAML read it as a key, so put the text in quotes."
    elif is_text and isinstance(node, ListNode | MapNode):
        start = "{" if isinstance(node, MapNode) else "[ or -"
        cure = f"Put text that starts with {start} in quotes."
    elif isinstance(node, Scalar) and node.blank:
        cure = "Fill it in, or remove it."
    elif isinstance(node, Scalar):
        spaced = ":" in node.text and ": " not in node.text
        cure = f"Here it is {quote(node.text)}." + (" Put a space after a colon." if spaced else "")
    elif isinstance(node, ListNode):
        cure = "Here it is a list; remove each '-'."
    else:
        cure = "Here it has keys of its own; check the indentation."
    return Problem("bad-value", f"{quote(name)} takes {_wanted(spec)}. {cure}", node.at)


def _wanted(spec: TypeSpec) -> str:
    match spec:
        case ScalarOf(kind) if issubclass(kind, Formula):
            return "a number or an expression"
        case ScalarOf(kind):
            return _WANTED.get(kind, "text")
        case OneOf(options):
            return f"one of: {', '.join(map(str, options))}"
        case ListOf():
            return "a list"
        case MapOf():
            return "entries written as 'name: value'"
        case RecordOf(kinds):
            keys = sorted(keys_of(kinds[0]).values(), key=lambda key: not key.required)
            return "keys such as " + " and ".join(f"'{key.name}:'" for key in keys[:2])
        case AnyOf(specs):
            return ", or ".join(map(_wanted, specs))


def _in_quotes(text: str) -> str:
    return f'"{quote(text)[1:-1]}"'
