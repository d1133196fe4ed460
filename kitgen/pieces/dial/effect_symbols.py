"""The coloured shape or number that stands for each of a dial's effects, wherever it is shown."""

from collections import Counter
from typing import NamedTuple, get_args

from kitgen.drawing.colours import shade, text_on
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle, symbol
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.dials import Dial, Symbol
from kitgen.units import POINT

_COLOURS = ("cyan", "orange", "purple", "yellow", "blue", "pink", "brown", "grey")
# Effects that share a shape are told apart by a dot or a bar in it: its width and height.
_INLAYS = (None, (0.3, 0.3), (0.46, 0.15), (0.15, 0.46))
MOST_OF_A_SHAPE = len(_INLAYS)
_MOST_SHAPED = MOST_OF_A_SHAPE * len(get_args(Symbol))
MOST_EFFECTS = 200


class ShapeSymbol(NamedTuple):
    """A coloured shape, with a dot or a bar in it if another effect has that shape too."""

    symbol: str
    colour: str
    repeat: int = 0  # How many earlier effects have the same shape.

    def draw(self, box: Box) -> Group:
        shapes = [Path(symbol(self.symbol, box), self.colour, _edge(self.colour, box))]
        if inlay := _INLAYS[self.repeat % MOST_OF_A_SHAPE]:
            x, y = box.centre
            y += box.height * {"triangle": 0.14, "wedge": -0.14}.get(self.symbol, 0)
            bar = Box.around((x, y), inlay[0] * box.width, inlay[1] * box.height)
            shapes.append(Path(rectangle(bar, box.width), text_on(self.colour)))
        return Group(tuple(shapes), role="solid")


class NumberSymbol(NamedTuple):
    """A number on a coloured square."""

    number: int
    colour: str
    face: Typeface

    def draw(self, box: Box) -> Group:
        tile = Path(rectangle(box, box.width / 6), self.colour, _edge(self.colour, box))
        size, ink = box.height / POINT * 0.8, text_on(self.colour)
        style = TextStyle(self.face, size, ink, size / 2, align="centre", valign="middle")
        number = set_text(str(self.number), box.inset(box.width / 20, 0), style)
        return Group((tile, number.shape), role="solid")


EffectSymbol = ShapeSymbol | NumberSymbol


def effect_symbols(dial: Dial, context: RenderContext) -> dict[str, EffectSymbol]:
    """Each effect's symbol, by its id.

    One with no symbol of its own gets the next that is least used, or its number in the list if
    there are too few shapes to go round.
    """
    claimed = Counter(effect.symbol for effect in dial.effects)
    drawn: Counter[str] = Counter()
    symbols: dict[str, EffectSymbol] = {}
    for index, effect in enumerate(dial.effects):
        colour = context.colour(effect.colour, _COLOURS[index % len(_COLOURS)])
        if not effect.symbol and len(dial.effects) > _MOST_SHAPED:
            symbols[effect.id] = NumberSymbol(index + 1, colour, context.theme.heading)
            continue
        shape = effect.symbol or min(get_args(Symbol), key=claimed.__getitem__)
        symbols[effect.id] = ShapeSymbol(shape, colour, drawn[shape])
        claimed[shape] += not effect.symbol
        drawn[shape] += 1
    return symbols


def _edge(colour: str, box: Box) -> Stroke:
    return Stroke(shade(colour, 0.6), box.width / 20, rounded=True)
