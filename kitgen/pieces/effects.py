"""The colour and shape that stand for each of a dial's effects, wherever it is printed."""

from typing import NamedTuple, get_args

from kitgen.drawing.colours import shade
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import symbol
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.dials import Dial, Symbol

_COLOURS = ("cyan", "orange", "purple", "yellow", "blue", "pink", "brown", "grey")


class EffectMark(NamedTuple):
    symbol: str
    colour: str

    def draw(self, box: Box) -> Group:
        edge = Stroke(shade(self.colour, 0.6), box.width / 20, rounded=True)
        return Group((Path(symbol(self.symbol, box), self.colour, edge),), role="solid")


def effect_marks(dial: Dial, studio: Studio) -> dict[str, EffectMark]:
    """By effect id. One with no symbol of its own gets the next that is free."""
    taken = {effect.symbol for effect in dial.effects}
    free = [name for name in get_args(Symbol) if name not in taken]
    return {
        effect.id: EffectMark(
            effect.symbol or (free.pop(0) if free else "circle"),
            studio.colour(effect.colour, _COLOURS[index % len(_COLOURS)]),
        )
        for index, effect in enumerate(dial.effects)
    }
