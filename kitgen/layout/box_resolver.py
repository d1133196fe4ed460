"""Works out a layout's conditions, repeats and expressions with one piece's fields.

A box is worked out once for each set of values that it reads, and is then reused. A box with a
fault is never reused, so that each piece with that fault is named.
"""

from collections.abc import Collection, Hashable
from dataclasses import replace

from kitgen.layout import limits
from kitgen.layout.box_compiler import BoxCompiler, CompiledBox, with_line_size
from kitgen.layout.expressions.templates import Template
from kitgen.layout.fields import FalseCell, Fields, Item, item_fields, printed
from kitgen.layout.grids import Grid
from kitgen.layout.resolved_box import BoxStyle, ResolvedBox
from kitgen.limits import TooBig
from kitgen.scenario.model.layouts import UNSET, LayoutBox
from kitgen.scenario.model.values import Verbatim

ResolvedBoxes = tuple[ResolvedBox, ...]

_CELL = BoxStyle(UNSET, LayoutBox(), {})


class BoxResolver:
    """Resolves the faces of one compiled layout."""

    def __init__(self, compiler: BoxCompiler) -> None:
        self.compiler = compiler
        self.diagnostics = compiler.context.diagnostics
        self._count = 0  # The boxes of this face so far, with those that were left out.
        self._steps = 0  # What their expressions took.
        self._resolved: dict[Hashable, tuple[ResolvedBoxes, int]] = {}
        self._styles: dict[Hashable, BoxStyle] = {}

    def resolve_face(self, boxes: tuple[CompiledBox, ...], fields: Fields) -> ResolvedBoxes:
        """Raises KitError if the face has too many boxes."""
        self._count = self._steps = 0
        resolved = self._resolve(boxes, fields)
        self.compiler.context.budget.face_steps += self._count + self._steps
        return resolved

    def _resolve(self, boxes: tuple[CompiledBox, ...], fields: Fields) -> ResolvedBoxes:
        resolved: ResolvedBoxes = ()
        for box in boxes:
            key = box, box.values(fields)
            if found := self._resolved.get(key):
                self._count += found[1]
            else:
                count, faults = self._count, self.diagnostics.count
                made = self._copies(box, fields) if box.repeat else self._one(box, fields)
                found = made, self._count - count
                if self.diagnostics.count == faults:
                    self._resolved[key] = found
            resolved += found[0]
            if self._count + self._steps // 10 > limits.BOXES_ON_A_FACE:
                message = f"One face can have {limits.BOXES_ON_A_FACE:,} boxes. Repeat fewer."
                raise limits.too_big(message, box.style.name.at)
        return resolved

    def _cells(
        self, box: CompiledBox, style: BoxStyle, grid: Grid, fields: Fields
    ) -> ResolvedBoxes:
        """A plain box for each cell, which holds the grid's boxes."""
        try:
            cells = list(grid.cell_fields(style.cells))
        except ValueError as error:
            self.compiler.report(style.node, "cells", error, on_piece="cells" in box.varying)
            return ()
        reads = box.varying["cells"].names if "cells" in box.varying else ()
        return tuple(
            ResolvedBox(_CELL, "", self._resolve(box.children, {**fields, **cell}), reads)
            for cell in cells
        )

    def _copies(self, box: CompiledBox, fields: Fields) -> ResolvedBoxes:
        self._count += 1
        try:
            items = _repeat_items(self._value(box, "repeat", box.repeat, fields))
        except ValueError as error:
            self.compiler.report(box.style.node, "repeat", error, on_piece=True)
            return ()
        return tuple(
            replace(copy, reads=(*copy.reads, *_fields_behind(item, box)))
            for number, item in enumerate(items, start=1)
            for copy in self._one(box, {**fields, **item_fields(item, number)})
        )

    def _one(self, box: CompiledBox, fields: Fields) -> ResolvedBoxes:
        """The box; or nothing, if its condition fails or what it shows is blank."""
        self._count += 1
        self._steps += box.steps
        if box.condition and not self._value(box, "if_", box.condition, fields):
            return ()
        content = ""
        if box.content:
            content = printed(self._value(box, box.style.element, box.content, fields))
            if not content.strip():
                return ()
            if isinstance(content, FalseCell):
                content = content[:]
            elif not box.content.names:
                content = Verbatim(content, getattr(box.style.node, box.style.element).at)
        style = self._style(box, fields) if box.varying else box.style
        children: ResolvedBoxes = ()
        if box.children and style.grid:
            children = self._cells(box, style, style.grid, fields)
        elif box.children:
            children = self._resolve(box.children, fields)
        return (ResolvedBox(style, content, children, box.prints),)

    def _style(self, box: CompiledBox, fields: Fields) -> BoxStyle:
        key = box, box.style_values(fields)
        if style := self._styles.get(key):
            return style
        faults = self.diagnostics.count
        style = with_line_size(self.compiler.styled(box.style, box.varying, fields))
        if self.diagnostics.count == faults:
            self._styles[key] = style
        return style

    def _value(
        self, box: CompiledBox, key: str, template: Template | None, fields: Fields
    ) -> object:
        try:
            return template.evaluate(fields) if template else ""
        except ValueError as error:
            self.compiler.report(box.style.node, key, error, on_piece=True)
            return ""


def _fields_behind(item: Item | str | int, box: CompiledBox) -> tuple[str, ...]:
    """The fields that one of a `repeat`'s items came from."""
    names = box.repeat.names if box.repeat else ()
    if isinstance(item, Item) and "piece.rules" not in names:
        return (f"fields.{item.label}",)
    return () if isinstance(item, int) else names


def _repeat_items(value: object) -> Collection[Item | str | int]:
    """What a `repeat` runs over: a list's items, or the numbers from 1."""
    if not isinstance(value, tuple):
        text = printed(int(value) if isinstance(value, bool) else value).strip() or "0"
        if not text.removeprefix("-").isdecimal():
            raise ValueError(f"'{text[:40]}' is not a whole number. For a list, add | split.")
        value = range(1, int(text[:12]) + 1)
    if len(value) > limits.COPIES:
        raise TooBig(f"A box can repeat {limits.COPIES} times.")
    return value
