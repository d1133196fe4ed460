"""The ink modes: full colour, greyscale, or as little ink as stays legible."""

from dataclasses import replace
from typing import Literal

from kitgen.drawing.colours import grey
from kitgen.drawing.recolour import recoloured_path
from kitgen.drawing.shapes import Glyphs, Group, Image, Path, Shape

Ink = Literal["full", "grey", "low"]

# Millimetres. A piece no larger is known across a table by its colour, and costs little to tint.
_SMALL_PIECE = 51


class InkConverter:
    """Converts drawings to one ink mode. A group that recurs is converted once, and so shared."""

    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        self._greyed: dict[Group, Group] = {}
        if ink == "low":
            from kitgen.drawing.low_ink import LowInkConverter

            self._low = {tinted: LowInkConverter(tinted) for tinted in (False, True)}

    def ink(self, drawing: Group, piece_size: tuple[float, float] | None = None) -> Group:
        """`piece_size` is the width and height of the piece, if the drawing is a side of one."""
        if self._ink == "low":
            return self._low[bool(piece_size and max(piece_size) <= _SMALL_PIECE)].ink(drawing)
        return drawing if self._ink == "full" else self._group(drawing)

    def _group(self, group: Group) -> Group:
        if group not in self._greyed:
            self._greyed[group] = replace(group, shapes=tuple(map(self._shape, group.shapes)))
        return self._greyed[group]

    def _shape(self, shape: Shape) -> Shape:
        match shape:
            case Group():
                return self._group(shape)
            case Glyphs():
                return replace(shape, colour=grey(shape.colour))
            case Image():
                return replace(shape, bitmap=replace(shape.bitmap, grey=True))
            case Path():
                return recoloured_path(shape, grey)
