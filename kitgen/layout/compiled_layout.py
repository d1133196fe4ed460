"""A layout, made ready to draw many faces of one size."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.shapes import Group
from kitgen.layout.box_compiler import BoxCompiler, CompiledBox
from kitgen.layout.box_painter import BoxPainter, Overflow
from kitgen.layout.box_resolver import BoxResolver
from kitgen.layout.elements import ELEMENTS
from kitgen.layout.fields import (
    CELL_FIELDS,
    ITEM_FIELDS,
    PIECE_FIELDS,
    WHEN_FULL,
    Fields,
    header_fields,
)
from kitgen.layout.inheritance import Boxes, find_layout, is_built_in
from kitgen.layout.resolved_box import BoxStyle, ResolvedBox
from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rendering.themes import theme_look
from kitgen.scenario.model.layouts import Layout, LayoutBox
from kitgen.scenario.model.values import Verbatim

_WHOLE_FACE = BoxStyle(Verbatim("face"), LayoutBox(), {})
_STEPS_FOR_A_FAULT = 40
_MOST_KEPT = 64
_compiled_built_ins: dict[Hashable, tuple[CompiledBox, ...]] = {}


class DrawnFace(NamedTuple):
    """A face's drawing, and those of its boxes that are too full."""

    face: Group
    overflows: list[Overflow]


class CompiledLayout:
    """A layout at one size, for pieces with these column headers.

    Faults in the layout are reported once, as it is made; those of a piece, as that is drawn.
    With `built_in` it is kitgen's own layout of that name, whatever the scenario has, and its
    steps don't count against the kit.
    """

    def __init__(
        self,
        context: RenderContext,
        name: str,
        size: Point,
        headers: Iterable[str] = (),
        *,
        built_in: bool = False,
    ) -> None:
        self.name = name
        self._is_built_in = built_in or name not in context.edition.scenario.layouts
        self._blank_fields: Fields = {
            **dict.fromkeys(PIECE_FIELDS, ""),
            **{name: "" for names in header_fields(tuple(headers)).values() for name in names},
            **dict.fromkeys((*ITEM_FIELDS, *CELL_FIELDS), ""),
            **_kit_fields(context),
            "piece.width": size[0],
            "piece.height": size[1],
        }
        self.context = context = replace(context, limits_steps=False) if built_in else context
        elements = {key: element(context) for key, element in ELEMENTS.items()}
        compiler = BoxCompiler(context, elements, min(size) / 100, self._blank_fields)
        self._resolver = BoxResolver(compiler)
        self._painter = BoxPainter(context, elements, Box(0, 0, *size))
        self.boxes: tuple[CompiledBox, ...] = ()
        diagnostics = context.diagnostics
        with diagnostics.captured() as found:
            try:
                context.budget.spend(1, diagnostics.subject_at)
                own = {} if built_in else own_layouts(context)
                boxes = find_layout(name, context.place(name), own)
                self.boxes = compiler.compile(boxes) if own else _built_in(name, boxes, compiler)
            except KitError as error:
                diagnostics.add(error.problems)
        diagnostics.add(map(self._in_users_file, found))
        self.reads = frozenset(field for box in self.boxes for field in box.names)
        self._blanks_read = {name: self._blank_fields.get(name, "") for name in self.reads}

    def draw(self, fields: Fields, *, makes_room: bool = True) -> DrawnFace:
        """One face. Raises KitError past a limit.

        If it is too full and `makes_room`, long words are broken, and then ornaments left out.
        """
        diagnostics, painter = self.context.diagnostics, self._painter
        try:
            with diagnostics.captured() as found:
                for root in self._attempts({**self._blanks_read, **fields}):
                    if found:  # Only the last attempt's overflows count.
                        found[:] = [problem for problem in found if problem.code != "overflow"]
                    face = painter.paint_face(root)
                    if not (makes_room and painter.overflows):
                        break
        except KitError as error:
            raise KitError(*map(self._in_users_file, error.problems)) from None
        if found:
            diagnostics.add(dict.fromkeys(map(self._in_users_file, found)))
        budget, text = self.context.budget, str(fields.get("text", ""))
        budget.face_steps += _STEPS_FOR_A_FAULT * len(found)
        characters = sum([len(value) for value in fields.values() if isinstance(value, str)])
        budget.spend_on_face(self.name, characters, text, diagnostics.subject_at)
        overflows = [Overflow(box, self._in_users_file(fault)) for box, fault in painter.overflows]
        if self.context.marks_boxes:
            face = Group((self._marked(face, fields, overflows),))
        return DrawnFace(face, overflows)

    def _marked(self, face: Group, fields: Fields, overflows: list[Overflow]) -> Group:
        from kitgen.layout.drawn_boxes import DrawnLayout

        too_full = tuple((box.style.name, problem) for box, problem in overflows)
        size, known = self._painter.face[2:], {**self._blank_fields, **fields}
        source = DrawnLayout(self.name, self._is_built_in, size, self.boxes, known, too_full)
        return Group(face.shapes, source=source)

    def _attempts(self, fields: Fields) -> Iterator[ResolvedBox]:
        """The face with more and more room. Each attempt is made once the last is painted."""
        root = ResolvedBox(_WHOLE_FACE, "", self._resolver.resolve_face(self.boxes, fields))
        yield root
        from kitgen.layout.long_words import with_breaks

        too_full = {overflow.box for overflow in self._painter.overflows}
        if (broken := with_breaks(root, too_full, self.context)) is not root:
            yield broken
        if "piece.full" in self.reads and not fields["piece.full"]:
            yield from self._attempts({**fields, **WHEN_FULL})

    def _in_users_file(self, problem: Problem) -> Problem:
        """The problem, moved to the piece if it lies in one of kitgen's own layouts."""
        at = self.context.diagnostics.subject_at
        return replace(problem, at=at) if is_built_in(problem.at) else problem


def own_layouts(context: RenderContext) -> Mapping[str, Layout]:
    """The scenario's layouts, without any whose file couldn't be read."""
    layouts = context.edition.scenario.layouts
    return {name: layout for name, layout in layouts.items() if isinstance(layout, Layout)}


def _built_in(name: str, boxes: Boxes, compiler: BoxCompiler) -> tuple[CompiledBox, ...]:
    """A built-in layout, compiled. It reads no column, so sets of one size and palette share it."""
    diagnostics = compiler.context.diagnostics
    key = name, compiler.reader.unit, *compiler.context.theme.colours.items()
    if (compiled := _compiled_built_ins.get(key)) is None:
        faults, compiled = diagnostics.count, compiler.compile(boxes)
        if len(_compiled_built_ins) >= _MOST_KEPT:
            _compiled_built_ins.clear()
        if diagnostics.count == faults:
            _compiled_built_ins[key] = compiled
    return compiled


@lru_cache(maxsize=1)
def _kit_fields(context: RenderContext) -> Fields:
    """The fields that are the same on every piece of a kit."""
    edition, scenario = context.edition, context.edition.scenario
    look = theme_look(scenario)
    look["disc"] = "circle" if look["medallion"] == "seal" else look["medallion"]
    return {
        **{f"theme.{switch}": value for switch, value in look.items()},
        **{f"params.{name}": edition.values.get(name, "") for name in scenario.params},
        **{f"variants.{name}": name in edition.setting.variants for name in scenario.variants},
        "kit.title": scenario.title,
        "kit.version": scenario.version,
    }
