"""The drawing of a card's, counter's or marker's sides, by their layouts."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from math import dist
from typing import TYPE_CHECKING, Any

from kitgen import markup
from kitgen.drawing.colours import channels, luminance, shade, tint
from kitgen.drawing.geometry import Point
from kitgen.drawing.piece import MARK_SIZE, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.drawing.theme import Theme
from kitgen.layout.box_painter import Overflow
from kitgen.layout.compiled_layout import CompiledLayout, own_layouts
from kitgen.layout.fields import Fields, field_name
from kitgen.layout.inheritance import is_built_in
from kitgen.pieces.faces.labelled_values import items_of
from kitgen.pieces.faces.overflow_message import too_full
from kitgen.pieces.faces.row_fields import LISTS_WITH_FLAVOUR, FaceContent, RowFields
from kitgen.pieces.faces.text_fields import TextField
from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import parts
from kitgen.scenario.model.cards_and_tokens import Card, Face, Side
from kitgen.scenario.model.record import Pictured
from kitgen.scenario.model.values import Size, Text
from kitgen.units import CARD_SIZES

if TYPE_CHECKING:
    from kitgen.pieces.wargame.counter_fields import UnitFields

UNIT_SYMBOL = "piece.unit_symbol"  # A layout that reads it draws a wargame's units.
_MARK_INSET = PieceKind.CARD.traits.safe_margin + MARK_SIZE / 2
SMALLEST_CARD = 25.0
_DISTINCT_COLOURS = 80
_FOOTER_LETTER = 1.15  # Millimetres, at the smallest size.


class FaceRenderer:
    """Draws the sides of one entry's pieces, which are all of one size."""

    def __init__(
        self, entry: Pictured, size: Point, sides: Iterable[Side], context: RenderContext
    ) -> None:
        self.entry = entry
        self.size = size
        self.context = context
        self.title = markup.plain(entry.title)
        self.columns = RowFields(sides, context)
        self.footer = self._footer()
        self.common = {"piece.set": entry.title, "piece.footer": self.footer}
        self.colour = context.colour(entry.colour)
        self._shared: dict[Hashable, Group] = {}
        self._warned: set[str] = set()
        self._backs_show_flavour = False

    def draw(self, content: FaceContent) -> Group:
        diagnostics, compiled = self.context.diagnostics, self._compiled_layout(content)
        fields = self._fields(content, compiled)
        with diagnostics.captured() as found:
            face, overflows = compiled.draw(fields)
        if found:
            told = {overflow.problem: self._explained(overflow, content) for overflow in overflows}
            diagnostics.add(dict.fromkeys(told.get(each, each) for each in found))
        if compiled.boxes and self.has_own_layout(content):
            self._check_nothing_is_lost(content, compiled.reads)
        return face

    def draw_shared(self, content: FaceContent) -> Group:
        """A side that is one drawing with all the others that come out like it."""
        compiled = self._compiled_layout(content)
        key = compiled, *map(self._fields(content, compiled).get, compiled.reads)
        if key not in self._shared:
            self._shared[key] = self.draw(content)
        elif self.has_own_layout(content):
            self._check_nothing_is_lost(content, compiled.reads)
        return self._shared[key]

    def card(self, id_: str, front: Group, back: Group | None, **details: Any) -> Piece:
        """A card with these sides. `details` are a Piece's other fields."""
        width, height = self.size
        return Piece(
            component=self.entry.id,
            id=id_,
            kind=PieceKind.CARD,
            title=self.title,
            width=width,
            height=height,
            front=front,
            back=back,
            mark=(width - _MARK_INSET, height - _MARK_INSET),  # At the right end of the footer.
            **details,
        )

    def card_back(self, side: Side, row: Face | None = None) -> Group:
        return self.draw_shared(FaceContent(side, "back", self.back_fields(side), row))

    def back_fields(self, side: Side) -> Fields:
        colour = self.colour_of(side)
        pattern = tint(colour, 0.13) if luminance(colour) < 0.05 else shade(colour, 0.2)
        return {
            "piece.pattern_colour": pattern,
            "piece.fields": items_of(side.fields, self.context),
        }

    def overflowing(self, content: FaceContent, *, makes_room: bool = True) -> list[TextField]:
        """The texts in the boxes that would be too full. The try itself reports nothing."""
        diagnostics, compiled = self.context.diagnostics, self._compiled_layout(content)
        fields = self._fields(content, compiled)
        with diagnostics.captured() as found:
            overflows = compiled.draw(fields, makes_room=makes_room).overflows
        # A picture that is too big is refused only once.
        diagnostics.add(each for each in found if each.code == "too-big")
        reads = {name for overflow in overflows for name in overflow.box.all_reads()}
        return self.columns.text_fields_read(content, reads) if reads else []

    def fits(self, content: FaceContent) -> bool:
        """Whether no box would be too full. The try itself reports nothing."""
        compiled = self._compiled_layout(content)
        with self.context.diagnostics.captured():
            return not compiled.draw(self._fields(content, compiled)).overflows

    def reads(self, content: FaceContent) -> frozenset[str]:
        return self._compiled_layout(content).reads

    def row_fields_on(self, back: Side, layout: str) -> frozenset[str]:
        """The fields that a back's layout reads, and that differ from row to row."""
        return self.reads(FaceContent(back, layout, {})) & self.columns.of_each_row(back)

    def has_own_layout(self, content: FaceContent) -> bool:
        return (content.side.layout or content.layout) in self.context.edition.scenario.layouts

    def left_off(self, key: str, value: Text, cause: str) -> None:
        """Warns of the first piece of the set that loses its text, or its flavour."""
        if key not in self._warned:
            self._warned.add(key)
            message = (
                f"The {key} is left off {self.context.subject} and any others like it: {cause}"
            )
            self.context.diagnostics.report("bad-value", message, value, "warning")

    def _compiled_layout(self, content: FaceContent) -> CompiledLayout:
        layout, columns = content.side.layout or content.layout, self.columns
        at = getattr(layout, "at", None)
        return _compiled_layout(
            self.context, layout, at, self.size, columns.labels, columns.yes_or_no
        )

    def _fields(self, content: FaceContent, compiled: CompiledLayout) -> Fields:
        side, colour = content.side, self.colour_of(content.side)
        return {
            "title": side.title,
            "text": side.text,
            "icon": side.icon,
            "picture": side.picture,
            "colour": colour,
            "piece.trim_colour": _trim(colour, self.context.theme),
            **self.common,
            **self.columns.fields(content, compiled.reads),
            **(self._units.of(content, compiled.reads) if UNIT_SYMBOL in compiled.reads else {}),
        }

    @cached_property
    def _units(self) -> "UnitFields":
        from kitgen.pieces.wargame.counter_fields import UnitFields

        return UnitFields(self.entry, self.columns.labels, self.context)

    def _explained(self, overflow: Overflow, content: FaceContent) -> Problem:
        """The overflow's own problem, if none of the piece's words are to blame."""
        if not (
            text_fields := self.columns.text_fields_read(content, set(overflow.box.all_reads()))
        ):
            return overflow.problem
        name = overflow.box.style.name
        return too_full(text_fields, self.entry, "" if is_built_in(name.at) else name, self.context)

    def _check_nothing_is_lost(self, content: FaceContent, reads: frozenset[str]) -> None:
        """A layout may leave out what it likes, but for flavour, steps and a back's own text."""
        side, row = content.side, content.row
        if row and row is not side:
            flavour = self.columns.text_field(FaceContent(row, "", {}, row), "flavour")
            self._backs_show_flavour |= bool(flavour and reads & flavour.names - {"piece.flavour"})
            needs_text = bool(row.back and row.back.text)
        else:
            needs_text = isinstance(side, Card) and bool(side.do)
        needed = {"text": needs_text, "flavour": not self._backs_show_flavour}
        for key in filter(needed.get, needed):
            text_field = self.columns.text_field(content, key)
            elsewhere = LISTS_WITH_FLAVOUR if key == "flavour" else ()
            if text_field and reads.isdisjoint((*text_field.names, *elsewhere)):
                self.left_off(
                    key, text_field.value, f'its layout has no box for "{{{{ {key} }}}}".'
                )

    def colour_of(self, side: Side) -> str:
        return self.context.colour(side.colour) if side.colour else self.colour

    def _footer(self) -> str:
        """The set's name, and the scenario's too if there is room."""
        name, game = self.entry.title, self.context.edition.scenario.title
        both = self.context.words("cards.footer", set=name, game=game)
        return both if name != game and len(both) * _FOOTER_LETTER < self.size[0] - 14 else name


@lru_cache(maxsize=64)
def _compiled_layout(
    context: RenderContext,
    layout: str,
    named_at: object,
    size: Point,
    labels: tuple[Text, ...],
    yes_or_no: object,
) -> CompiledLayout:
    """A layout, shared by entries that are alike. A wrong name is reported wherever it stands.

    `yes_or_no` keeps apart sets in which the same cell would pass an `if` in one but not the other.
    """
    return CompiledLayout(context, layout, size, labels)


@lru_cache(maxsize=256)
def _trim(colour: str, theme: Theme) -> str:
    """The accent; or, on a piece that is of much that colour, one that stands out from it."""
    trims = (theme.colours[name] for name in ("accent", "yellow", "primary"))
    apart = (trim for trim in trims if dist(channels(trim), channels(colour)) > _DISTINCT_COLOURS)
    return next(apart, theme.colours["ink"])


def default_back(back: Side, entry: Pictured, context: RenderContext) -> Side:
    """The back, with its set's title and icon unless it has a picture of its own."""
    if back.picture:
        return back
    icon = back.icon or entry.icon or context.edition.scenario.icon
    return replace(back, title=back.title or entry.title, icon=icon)


def checked_size(size: Size, smallest: float, context: RenderContext) -> Point:
    """A size in millimetres. Raises KitError if it can't be used."""
    try:
        width, height = size.mm
    except ValueError as error:
        raise KitError(Problem("bad-value", str(error), context.place(size))) from None
    if min(width, height) < smallest:
        message = f"'{size}' is too small to print on. Make each side {smallest:g}mm or more."
        if not any(map(str.isalpha, size.lower().replace("x", ""))):
            message += f" For inches, write {size}in."
        raise KitError(Problem("bad-value", message, context.place(size)))
    return width, height


def name_of(face: Face) -> str:
    """A card's or face's name as plain text, for messages and labels."""
    name = markup.plain(face.title or face.text[:40]) or face.id
    return " ".join(name.split())


def check_layouts(context: RenderContext) -> None:
    """Reports the faults of the scenario's own layouts, even those that no piece uses."""
    scenario = context.edition.scenario
    sides: list[Side | None] = []
    for pile in scenario.card_sets.values():
        sides += pile.back, *pile.contents
    for counter in scenario.counters.values():
        sides += counter.back, *counter.faces
    for entry in scenario.components.values():
        sides += None if entry.kind == "die" else entry.back, *entry.faces
    sides += (unit.back for unit in scenario.units.values())
    headers = dict.fromkeys(RowFields(filter(None, sides), context).labels, 0)
    headers |= {label: 0 for unit in scenario.units.values() for label in unit.stats}
    with context.diagnostics.captured() as found:
        for name in own_layouts(context):
            context.diagnostics.begin(f"the layout '{name}'", context.place(name))
            CompiledLayout(context, name, CARD_SIZES["poker"], headers)
            found += _compared_translations(context, name, headers)
    # A layout that is in use has had its faults told already, with the fields of its own pieces.
    told = {(problem.code, problem.at) for problem in context.diagnostics.problems}
    context.diagnostics.add(dict.fromkeys(p for p in found if (p.code, p.at) not in told))


def _compared_translations(
    context: RenderContext, layout: str, headers: Iterable[str]
) -> Iterator[Problem]:
    """In French, `type == "Spell"` is never true."""
    if context.edition.scenario.language in ("", "en"):
        return
    names = (field_name(each[:-9]) for each in headers if each.endswith(" original"))
    values = [part for part in parts(own_layouts(context)[layout]) if isinstance(part, Text)]
    for name in names:
        for value in values:
            if re.search(rf"""\b{name} *(?:[=!]=|(?:not )?in) *[\[(]?["']""", value):
                message = (
                    f"In this language '{name}' is a translation, so this comparison may come out "
                    f"otherwise. Compare '{name}_original', which is the same in every language."
                )
                yield Problem("not-translated", message, value.at, "warning")
