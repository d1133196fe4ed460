"""Decides how a set of cards show their labelled values: as badges, tiles, a list or notes."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from kitgen import markup
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.geometry import Box
from kitgen.drawing.text import TextStyle, set_text
from kitgen.frozen import frozen_value
from kitgen.layout.fields import Fields, Item
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.values import Text

Values = Mapping[Text, Text]

_LONGEST_STAT = 12
_LONGEST_LABEL = 24
_MOST_BADGES = 3
_LONGEST_BADGE = 3
_MOST_COLUMNS = 5
_MOST_TILE_ROWS = 2


@frozen_value
class ValueDisplay:
    """How a whole set shows its values, so that each is in the same place on every card."""

    context: RenderContext
    short: frozenset[str]
    form: str  # Where short values go: stats or list.
    columns: int
    badges: bool  # Whether a card with no art shows them as badges instead.
    left_off: Collection[str]

    @classmethod
    def of(
        cls,
        cards: Sequence[Values],
        width: float,
        context: RenderContext,
        left_off: Collection[str] = (),
    ) -> "ValueDisplay":
        longest: dict[str, str] = {}
        length = partial(_length, context.theme.inline.icons)
        for values in cards:
            for label, value in values.items():
                if label not in longest or length(value) > length(longest[label]):
                    longest[label] = value
        short = {
            label: value
            for label, value in longest.items()
            if label not in left_off
            and length(value) <= _LONGEST_STAT
            and (len(label) <= _LONGEST_LABEL or not value)
            and "\n" not in value
        }
        most = max((len(short.keys() & values.keys()) for values in cards), default=0)
        theme, room = context.theme, width * 0.98 - 6
        words = [_width(word, theme.body, 6) for label in short for word in label.split()]
        tile = max([0, *words, *(_width(value, theme.heading, 8) for value in short.values())])
        columns = max(1, min(_MOST_COLUMNS, int(room / (tile * 1.05 + width * 0.03 + 0.5))))
        brief = all(length(value) <= _LONGEST_BADGE for value in short.values())
        badges = brief and most <= min(_MOST_BADGES, columns)
        if most <= columns * _MOST_TILE_ROWS or not all(short.values()):
            return cls(context, frozenset(short), "stats", columns, badges, left_off)
        columns = max(1, min(3, int(room / (tile + 9))))
        return cls(context, frozenset(short), "list", columns, badges, left_off)

    def fields(self, values: Values, *, has_art: bool) -> Fields:
        if self.left_off:
            values = {label: each for label, each in values.items() if label not in self.left_off}
        items = items_of(values, self.context)
        form = "badges" if self.badges and not has_art and all(values.values()) else self.form
        return {
            "piece.fields": items,
            f"piece.{form}": tuple([item for item in items if item.label in self.short]),
            "piece.notes": tuple([item for item in items if item.label not in self.short]),
            "piece.columns": self.columns,
        }


def items_of(values: Values, context: RenderContext) -> tuple[Item, ...]:
    return tuple(
        [
            Item(label, value, context.words("cards.value", label=markup.bold(label), value=value))
            for label, value in values.items()
        ]
    )


def _length(own_icons: Collection[str], value: str) -> int:
    """A value's length in letters; an icon is as wide as two."""
    if len(value) <= _LONGEST_BADGE or len(value) > 200:
        return len(value)
    return sum(2 if run.icon else len(run.text) for run in markup.parse(value, own_icons))


def _width(text: str, face: Typeface, size: float) -> float:
    return set_text(text, Box(0, 0, 1000, 1000), TextStyle(face, size, bold=True)).width
