"""The fields that the `wargame` layout reads, worked out from each unit's row."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from kitgen.drawing.colours import text_on, tint
from kitgen.layout.fields import Fields, Value, field_name
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.wargame.symbols import side_mark, size_mark, unit_symbol
from kitgen.pieces.wargame.unit_row import UnitRow
from kitgen.problems import KitError, nearest, quote, suggest
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.record import Pictured
from kitgen.scenario.model.values import Text
from kitgen.scenario.unit_columns import meanings, unit_column

_Result = TypeVar("_Result")

# For sides with no colour of their own. Dark and light take turns, so that they differ in grey.
_SIDE_COLOURS = ("blue", "yellow", "red", "cyan", "green", "orange", "purple", "grey")


class UnitFields:
    """Works out the fields for the sides of one set of counters."""

    def __init__(self, entry: Pictured, labels: Iterable[str], context: RenderContext) -> None:
        self.entry = entry
        self.context = context
        self._columns = frozenset(map(unit_column, labels))
        self._warned: set[str] = set()

    def of(self, content: FaceContent, reads: Collection[str]) -> Fields:
        side, face = content.side, content.row or content.side
        row, is_reduced = UnitRow(face), bool(content.more.get("piece.reduced"))
        written = side.colour or row["colour"]
        colour = self._colour(
            written if side is face else row["back colour"] or written, row["side"]
        )
        fields: dict[str, Value] = {"colour": colour}
        self._check_all_is_shown(row, content, reads)
        is_other_back = side is not face and not is_reduced
        if is_other_back and row["back icon"]:
            return {**fields, "icon": row["back icon"]}
        if is_other_back and (side.title, side.icon) != (face.title, face.icon):
            return fields
        ink, sides = text_on(colour), _sides(self.context)
        if parts := self._checked(row.symbol):
            dark = self.context.theme.colours["ink"]
            fields["piece.unit_symbol"] = unit_symbol(parts, tint(colour, 0.9), dark)
        if size := self._checked(row.size):
            fields["piece.unit_size"] = size_mark(size, ink)
        if len(sides) > 1 and (name := field_name(row["side"])) in sides:
            fields["piece.side_mark"] = side_mark(sides.index(name), ink)
        factors = self._checked(lambda: row.factors(self._columns, reduced=is_reduced))
        return {
            **fields,
            "piece.designation": row.designation,
            "piece.setup": row["setup"] if side is face else "",
            "piece.factors": side.text if is_other_back else factors or "",
        }

    def _colour(self, written: Text | str, side: Text) -> str:
        """Its own; or else the theme's for its side, its set's, or the next that is free."""
        context, name, sides = self.context, field_name(side), _sides(self.context)
        theme = context.theme
        if written:
            return theme.colour(field_name(written)) or context.colour(written)
        if side and (own := theme.colour(name)):
            return own
        if self.entry.colour or name not in sides:
            return context.colour(self.entry.colour)
        if coloured := [each for each in sides if theme.colour(each)]:
            message = (
                f"The side {quote(side)} has no colour. {suggest(name, coloured)} "
                f"Or add '{name}' to the theme's colours."
            )
            self._warn(name, message, side)
        return theme.colours[_SIDE_COLOURS[sides.index(name) % len(_SIDE_COLOURS)]]

    def _checked(self, read: Callable[[], _Result]) -> _Result | None:
        try:
            return read()
        except KitError as error:
            diagnostics = self.context.diagnostics
            diagnostics.add(replace(p, subject_at=diagnostics.subject_at) for p in error.problems)
            return None

    def _check_all_is_shown(
        self, row: UnitRow, content: FaceContent, reads: Collection[str]
    ) -> None:
        for label in row.unused:
            if field_name(label) not in reads and f"fields.{label}" not in reads:
                known, name = meanings("unit_headers"), field_name(label)
                alike = [header for header in known if header[0] == name[:1]]
                near = None if unit_column(label) else nearest(name, alike)
                hint = f" Did you mean '{known[near].title()}'?" if near else ""
                message = (
                    f"A wargame counter has no place for {quote(label)}, so it is not printed."
                    f"{hint} If that is what you want, remove it or list it under 'omit'."
                )
                self._warn(label, message, label)
        if row.has_reduced_side and "piece.reduced" not in content.more:
            message = (
                "The reduced sides are not printed. For those, list the units under "
                "'counters' in a scenario."
            )
            self._warn("reduced sides", message, content.side.at)

    def _warn(self, key: str, message: str, source: object) -> None:
        if key not in self._warned:
            self._warned.add(key)
            self.context.diagnostics.report("bad-value", message, source, "warning")


@lru_cache(maxsize=1)
def _sides(context: RenderContext) -> list[str]:
    """The sides of the whole scenario in order, so that each looks the same in every set."""
    scenario = context.edition.scenario
    faces = [face for counter in scenario.counters.values() for face in counter.faces]
    faces += (card for cards in scenario.card_sets.values() for card in cards.contents)
    return list(dict.fromkeys(filter(None, (field_name(UnitRow(f)["side"]) for f in faces))))
