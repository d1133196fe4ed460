"""Checks a layout's boxes, and reads once whatever is the same on every piece."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from operator import itemgetter
from typing import Any

from kitgen.frozen import frozen
from kitgen.layout.box_shapes import LINE
from kitgen.layout.element import Element
from kitgen.layout.elements import ELEMENT_KEYS
from kitgen.layout.expressions.preprocess import KEYWORDS, with_columns, with_markup
from kitgen.layout.expressions.templates import Template, condition, expression, text_template
from kitgen.layout.fields import CELL_FIELDS, ITEM_FIELDS, Fields, printed
from kitgen.layout.inheritance import KEYS, Boxes, choices, is_built_in
from kitgen.layout.key_readers import BOX_READERS, Distance, KeyReader
from kitgen.layout.resolved_box import BoxStyle
from kitgen.limits import TooBig
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.layouts import LayoutBox
from kitgen.scenario.model.values import Verbatim
from kitgen.scenario.spreadsheets.columns.header_synonyms import header_meaning

_EXPRESSIONS = {"if_": condition, "repeat": expression, "optional": condition}
_AXES = (("left", "right", "width"), ("top", "bottom", "height"))
_PLACES = (*_AXES[0], *_AXES[1], "rotate")
_EITHER = (("points", "path"), ("stack", "grid"))
_THINNEST = 0.01
_STEPS_TO_COMPILE = 20  # For a box, and for each step of its expressions.

FieldGetter = Callable[[Fields], Hashable]


@frozen
class CompiledBox:
    """A box, ready for any piece's fields."""

    style: BoxStyle  # Its keys that are the same on every piece.
    varying: dict[str, Template]  # The others.
    content: Template | None
    condition: Template | None
    repeat: Template | None
    children: "tuple[CompiledBox, ...]"
    prints: tuple[str, ...]  # The fields whose words it prints.
    names: tuple[str, ...]  # The fields that it and its children read.
    values: FieldGetter  # Those fields' values.
    style_values: FieldGetter  # The values that `varying` reads.
    steps: int


class BoxCompiler:
    """Compiles boxes for one size of piece. `unit` is 1u; `known` are the fields that there are."""

    def __init__(
        self,
        context: RenderContext,
        elements: Mapping[str, Element],
        unit: float,
        known: Collection[str],
    ) -> None:
        self.context = context
        self.elements = elements
        self.reader = KeyReader(context.theme, unit)
        self.known = known
        self.keyword_columns = {word for word in KEYWORDS if word in known}

    def compile(
        self, boxes: Boxes, stacked: bool = False, within: tuple[str, ...] = ()
    ) -> tuple[CompiledBox, ...]:
        """`within` has the fields that the repeats and grids around the boxes give them."""
        return tuple(self._box(name, node, stacked, within) for name, node in boxes.items())

    def styled(self, style: BoxStyle, templates: dict[str, Template], fields: Fields) -> BoxStyle:
        """The style, with these keys worked out. One that comes out blank is left as it was."""
        changes: dict[str, Any] = {}
        element_values = dict(style.element_values)
        for key, template in templates.items():
            try:
                value = template.evaluate(fields)
                if key == "optional":
                    changes[key] = bool(value)
                elif (text := printed(value).strip()) in ("", "none"):
                    continue
                elif key == "colour":
                    changes[key], changes["colour_opacity"] = self.reader.ink(text)
                elif key in ELEMENT_KEYS:
                    element_values[key] = ELEMENT_KEYS[key].read(self.reader, text)
                else:
                    changes[key] = BOX_READERS[key](self.reader, text)
            except ValueError as error:
                self.report(style.node, key, error, on_piece=bool(fields))
        return replace(style, element_values=element_values, **changes)

    def report(self, node: LayoutBox, key: str, error: ValueError, *, on_piece: bool) -> None:
        where = f" on {self.context.subject}" if on_piece else ""
        message = f"The layout's '{key.rstrip('_')}' can't be used{where}. {error}"
        code = "too-big" if isinstance(error, TooBig) else "bad-value"
        self.context.diagnostics.report(code, message, getattr(node, key))

    def _box(
        self, name: Verbatim, node: LayoutBox, stacked: bool, within: tuple[str, ...]
    ) -> CompiledBox:
        written = [key for key in KEYS if getattr(node, key) not in ("", "none")]
        if node.if_ == "none" and "none" in self._columns_for(node.if_):
            written.append("if_")
        within += ITEM_FIELDS * ("repeat" in written)
        templates = {key: each for key in written if (each := self._template(node, key, within))}
        self._check(name, written, templates, stacked)
        of_cells = CELL_FIELDS * ("grid" in written)
        children = self.compile(node.boxes, "stack" in written, within + of_cells)
        steps = sum(template.steps for template in templates.values())
        # Our own layouts' expressions are compiled only once, however many sets use them.
        size = 0 if is_built_in(node.at) else sum(each.size for each in templates.values())
        self.context.budget.spend(_STEPS_TO_COMPILE * (1 + size), name.at)

        repeat = templates.pop("repeat", None)
        inner = [name for name in _names(children) if name not in of_cells]
        names = tuple(dict.fromkeys((*_names(templates.values()), *inner)))
        if repeat:
            names = (*repeat.names, *(name for name in names if name not in ITEM_FIELDS))
        if_ = templates.pop("if_", None)
        contents = {key: templates.pop(key) for key in self.elements if key in templates}
        varying = {key: each for key, each in templates.items() if each.names}
        fixed = {key: each for key, each in templates.items() if not each.names}
        style = self.styled(BoxStyle(name, node, {}, in_stack=stacked), fixed, {})
        style = style if varying else with_line_size(style)
        shown = next(iter(contents), "")
        content, prints = contents.get(shown), _names(())
        if content:
            element = self.elements[shown]
            style = replace(style, element=shown, has_own_height=element.has_own_height)
            prints = content.names if element.prints_words else ()
            if "{" not in getattr(node, shown):
                element.check(getattr(node, shown))
        getters = _getter(names), _getter(_names(varying.values()))
        return CompiledBox(
            style, varying, content, if_, repeat, children, prints, names, *getters, steps
        )

    def _template(self, node: LayoutBox, key: str, within: tuple[str, ...]) -> Template | None:
        """A key's value, compiled; or None, once its fault is reported."""
        source = getattr(node, key)
        try:
            text = str(source)
            if key != "optional" and (columns := self._columns_for(source)):
                text = with_columns(text, columns, is_expression=key in _EXPRESSIONS)
            if key in self.elements and self.elements[key].prints_words:
                text = with_markup(text)
            template = _EXPRESSIONS.get(key, text_template)(text)
        except ValueError as error:
            self.report(node, key, error, on_piece=False)
            return None
        unknown = [
            name
            for name in dict.fromkeys(template.names)
            if name not in self.known or (name in ITEM_FIELDS + CELL_FIELDS and name not in within)
        ]
        for name in unknown:
            self.context.diagnostics.report("unknown-name", self._no_field(name), source)
        return None if unknown else template

    def _columns_for(self, source: Verbatim) -> Collection[str]:
        """The keywords that name columns in this value. Our own layouts know of no columns."""
        return () if self.keyword_columns and is_built_in(source.at) else self.keyword_columns

    def _no_field(self, name: str) -> str:
        if name in ITEM_FIELDS:
            return f"'{name}' is known only in a box that has repeat, or inside one."
        if name in CELL_FIELDS:
            return f"'{name}' is known only in the boxes of a box that has grid."
        group = _group(name)
        known = [other for other in self.known if _group(other) == group and other != "item"]
        if (meant := header_meaning(name)) and meant[0] in known:
            cure = f"Write {meant[0]} for that column. Choose from: {', '.join(known)}."
            return f"There is no field '{name}'. {cure}"
        return f"There is no field '{name}'. {choices(name, known)}"

    def _check(
        self, name: Verbatim, written: list[str], templates: dict[str, Template], stacked: bool
    ) -> None:
        faults = [
            f"has {near}, {far} and {length}. Any two of them are enough"
            for near, far, length in _AXES
            if not stacked and {near, far, length} <= set(written)
        ]
        if sum(key in written for key in self.elements) > 1:
            *others, last = self.elements
            kinds = f"{', '.join(others)} and {last}"
            faults.append(f"can show only one of {kinds}. Give each its own box")
        faults += [
            f"has both {one} and {other}. Choose one"
            for one, other in _EITHER
            if one in written and other in written
        ]
        if "cells" in written and "grid" not in written:
            faults.append("has cells but no grid. Give its columns and rows, as in grid: 6 x 4")
        placed_by = _names(templates[key] for key in _PLACES if key in templates)
        if "repeat" in written and not stacked and set(placed_by).isdisjoint(ITEM_FIELDS):
            faults.append("would repeat on one spot. Put it inside a box that has stack: across")
        for fault in faults:
            self.context.diagnostics.report("bad-value", f"The box '{name}' {fault}.", name)


def with_line_size(style: BoxStyle) -> BoxStyle:
    """The finished style. A straight line with no height or no width is as thick as it is drawn."""
    if style.shape != LINE or style.points or style.path:
        return style

    def is_given(near: Distance | None, far: Distance | None, length: Distance | None) -> bool:
        return (
            bool(length.mm or length.share) if length else bool(near and far and not style.in_stack)
        )

    thickness = Distance(max(style.line_width, _THINNEST))
    if not is_given(style.top, style.bottom, style.height):
        return replace(style, height=thickness)
    if not is_given(style.left, style.right, style.width):
        return replace(style, width=thickness)
    return style


def _names(readers: Iterable[Template | CompiledBox]) -> tuple[str, ...]:
    """The fields that these read, each once."""
    return tuple(dict.fromkeys(name for reader in readers for name in reader.names))


def _getter(names: tuple[str, ...]) -> FieldGetter:
    return itemgetter(*names) if names else lambda fields: None


def _group(name: str) -> str:
    return name.partition(".")[0] if "." in name else ""
