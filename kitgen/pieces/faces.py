"""What cards, counters and markers share: their fields, their stencils and their backs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from math import dist

from kitgen import markup
from kitgen.drawing.colours import channels, luminance, shade, tint
from kitgen.drawing.geometry import Point
from kitgen.drawing.piece import MARK_SIZE
from kitgen.drawing.shapes import Group
from kitgen.drawing.theme import Theme
from kitgen.pieces.labelled import items_of
from kitgen.pieces.layouts.fields import Fields, Unticked, Value, header_fields
from kitgen.pieces.layouts.stencil import Stencil, own_layouts
from kitgen.pieces.studio import Studio
from kitgen.problems import KitError, Problem
from kitgen.scenario.model.cards import Face, Side
from kitgen.scenario.model.record import Pictured
from kitgen.scenario.model.values import Size, Text
from kitgen.units import CARD_SIZES

CARD_MARGIN = 3.0
SMALLEST_CARD = 25.0
_TELLING_DISTANCE = 80
_FOOTER_LETTER = 1.15  # Millimetres, at the smallest size.


class Faces:
    """Draws the sides of one entry's pieces, which are all of one size."""

    def __init__(
        self, entry: Pictured, size: Point, values: Iterable[Mapping[Text, Text]], studio: Studio
    ) -> None:
        self.entry = entry
        self.size = size
        self.studio = studio
        self._labels = tuple({label: 0 for each in values for label in each})
        self.headers = header_fields(self._labels)
        self.common = {"piece.set": entry.title, "piece.footer": self._footer()}
        self.colour = studio.colour(entry.colour)

    def draw(self, side: Side, layout: str, more: Fields) -> Group:
        """A side, in its own layout or else in this one."""
        layout = side.layout or layout
        stencil = _stencil(
            self.studio, layout, getattr(layout, "at", None), self.size, self._labels
        )
        colour = self.colour_of(side)
        fields: dict[str, Value] = {
            "title": side.title,
            "text": side.text,
            "icon": side.icon,
            "picture": side.picture,
            "colour": colour,
            "piece.trim_colour": _trim(colour, self.studio.theme),
            **self.common,
            **more,
        }
        for label, value in side.fields.items():
            for name in self.headers[label]:
                fields[name] = Unticked(value) if value in ("FALSE", "false") else value
        return stencil.draw(fields)

    def card_back(self, side: Side) -> Group:
        colour = self.colour_of(side)
        pattern = tint(colour, 0.13) if luminance(colour) < 0.05 else shade(colour, 0.2)
        fields: Fields = {
            "piece.pattern_colour": pattern,
            "piece.fields": items_of(side.fields, self.studio),
        }
        return replace(self.draw(side, "back", fields), shared=True)

    def colour_of(self, side: Side) -> str:
        return self.studio.colour(side.colour) if side.colour else self.colour

    def _footer(self) -> str:
        """The set's name, and the scenario's too if there is room."""
        name, game = self.entry.title, self.studio.edition.scenario.title
        both = self.studio.words("cards.footer", set=name, game=game)
        return both if name != game and len(both) * _FOOTER_LETTER < self.size[0] - 14 else name


@lru_cache(maxsize=64)
def _stencil(
    studio: Studio, layout: str, named_at: object, size: Point, labels: tuple[Text, ...]
) -> Stencil:
    """Entries that are alike share one. A wrong name is reported wherever it is written."""
    return Stencil(studio, layout, size, labels)


@lru_cache(maxsize=256)
def _trim(colour: str, theme: Theme) -> str:
    """The accent; or, on a piece that is of much that colour, one that stands out from it."""
    trims = (theme.colours[name] for name in ("accent", "yellow", "primary"))
    apart = (trim for trim in trims if dist(channels(trim), channels(colour)) > _TELLING_DISTANCE)
    return next(apart, theme.colours["ink"])


def default_back(back: Side, entry: Pictured, studio: Studio) -> Side:
    """A back that has no picture of its own shows its set's title and icon."""
    if back.picture:
        return back
    icon = back.icon or entry.icon or studio.edition.scenario.icon
    return replace(back, title=back.title or entry.title, icon=icon)


def measured(size: Size, smallest: float, studio: Studio) -> Point:
    """Raises KitError if the size can't be used."""
    try:
        width, height = size.mm
    except ValueError as error:
        raise KitError(Problem("bad-value", str(error), studio.place(size))) from None
    if min(width, height) < smallest:
        message = f"'{size}' is too small to print on. Make each side {smallest:g}mm or more."
        if not any(map(str.isalpha, size.lower().replace("x", ""))):
            message += f" For inches, write {size}in."
        raise KitError(Problem("bad-value", message, studio.place(size)))
    return width, height


def card_mark(size: Point) -> Point:
    """The right end of the footer."""
    inset = CARD_MARGIN + MARK_SIZE / 2
    return size[0] - inset, size[1] - inset


def name_of(face: Face) -> str:
    """As plain text, for messages and labels."""
    name = markup.plain(face.title or face.text[:40]) or face.id
    return " ".join(name.split())


def check_layouts(studio: Studio) -> None:
    """Reports the faults of the scenario's own layouts, even those that no piece uses."""
    scenario = studio.edition.scenario
    sides: list[Side | None] = []
    for pile in scenario.piles.values():
        sides += pile.back, *pile.contents
    for counter in scenario.counters.values():
        sides += counter.back, *counter.faces
    sides += (unit.back for unit in scenario.units.values())
    headers = {label: 0 for side in sides if side for label in side.fields}
    headers |= {label: 0 for unit in scenario.units.values() for label in unit.stats}
    earlier = list(studio.problems)
    for name in own_layouts(studio):
        studio.begin(f"the layout '{name}'", studio.place(name))
        Stencil(studio, name, CARD_SIZES["poker"], headers)
    # A layout that is in use has had its faults told already, with the fields of its own pieces.
    told = {(problem.code, problem.at) for problem in earlier}
    fresh = [p for p in studio.problems[len(earlier) :] if (p.code, p.at) not in told]
    studio.problems[:] = [*earlier, *dict.fromkeys(fresh)]
