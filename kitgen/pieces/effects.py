"""The colour and shape that stand for each of a dial's effects, wherever it is printed."""

from collections import Counter
from typing import NamedTuple, get_args

from kitgen.drawing.colours import shade, text_on
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle, symbol
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.dials import Dial, Symbol

_COLOURS = ("cyan", "orange", "purple", "yellow", "blue", "pink", "brown", "grey")
# Effects that share a shape are told apart by a dot or a bar in it: its width and height.
_INLAYS = (None, (0.3, 0.3), (0.46, 0.15), (0.15, 0.46))
MOST_OF_A_SHAPE = len(_INLAYS)
MOST_EFFECTS = MOST_OF_A_SHAPE * len(get_args(Symbol))


class EffectMark(NamedTuple):
    symbol: str
    colour: str
    repeat: int = 0  # How many earlier effects have the same shape.

    def draw(self, box: Box) -> Group:
        edge = Stroke(shade(self.colour, 0.6), box.width / 20, rounded=True)
        shapes = [Path(symbol(self.symbol, box), self.colour, edge)]
        if inlay := _INLAYS[self.repeat % MOST_OF_A_SHAPE]:
            x, y = box.centre
            y += box.height * {"triangle": 0.14, "wedge": -0.14}.get(self.symbol, 0)
            bar = Box.around((x, y), inlay[0] * box.width, inlay[1] * box.height)
            shapes.append(Path(rectangle(bar, box.width), text_on(self.colour)))
        return Group(tuple(shapes), role="solid")


def effect_marks(dial: Dial, studio: Studio) -> dict[str, EffectMark]:
    """By effect id. One with no symbol of its own gets the next that is least used."""
    claimed = Counter(effect.symbol for effect in dial.effects)
    drawn: Counter[str] = Counter()
    marks: dict[str, EffectMark] = {}
    for index, effect in enumerate(dial.effects):
        shape = effect.symbol or min(get_args(Symbol), key=claimed.__getitem__)
        colour = studio.colour(effect.colour, _COLOURS[index % len(_COLOURS)])
        marks[effect.id] = EffectMark(shape, colour, drawn[shape])
        claimed[shape] += not effect.symbol
        drawn[shape] += 1
    return marks
