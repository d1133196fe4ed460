"""A rulebook's figures: pictures from files, and the kit's own pieces and maps."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from markupsafe import Markup

from kitgen import units
from kitgen.documents.kit_description import PartsEntry
from kitgen.documents.palette import Palette
from kitgen.documents.rulebook.piece_callouts import SIDE, with_callouts
from kitgen.drawing.geometry import Box, Transform, scaling
from kitgen.drawing.ink_modes import InkConverter
from kitgen.drawing.outlines import rectangle, transformed
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group, Path, Stroke
from kitgen.layout.drawn_boxes import drawn_boxes
from kitgen.problems import KitError, Problem, bad_value, quote, suggest
from kitgen.rendering.context import LOWEST_DPI, RenderContext
from kitgen.scenario.model.values import Text

MOST_FIGURES = 1_000
_LIVE = ("piece", "back", "map")
_EDGE = Stroke("#6e6e6e", 0.2)
_TALLEST_PIECE = 62.0  # Unless a width is given. A card can still be read at this height.
_TALLEST_CALLED_OUT = 90.0
_LARGE = 100.0  # A wider piece, such as a board or a sheet, takes all the room that there is.


class Figure(NamedTuple):
    """A drawing, and its size in millimetres."""

    drawing: Group
    width: float
    height: float

    def scaled(self, scale: float) -> "Figure":
        drawing = Group((self.drawing,), scaling(scale))
        return Figure(drawing, self.width * scale, self.height * scale)


class KitParts(Protocol):
    """What a rulebook may show of a kit. An unknown name raises KitError."""

    def piece(self, name: Text, *, with_boxes: bool = False) -> Piece: ...

    def map(self, name: Text) -> Figure: ...

    def parts_list(self) -> tuple[PartsEntry, ...]: ...


class Room(NamedTuple):
    """The most that a figure may take, and the width that was asked for."""

    width: float
    height: float
    asked: str = ""
    whole: float = 0  # What a percentage is of, if that is not `width`.


class Figures:
    """Makes figures in the kit's ink, and keeps each by its id in the HTML."""

    def __init__(self, context: RenderContext, parts: KitParts, palette: Palette) -> None:
        self._context, self._parts, self._palette = context, parts, palette
        self._inks = InkConverter(palette.ink)
        self.made: dict[str, Figure] = {}

    def make(self, source: Text, room: Room) -> Figure:
        """The figure of a picture's file, a piece, a back or a map. Raises KitError."""
        kind, colon, rest = source.partition(":")
        name = Text(unquote(rest).strip(), source.at)
        if not colon or len(kind) == 1:  # That is a drive.
            return self._picture(Text(unquote(source), source.at), room)
        if kind == "map":
            drawing, width, height = self._parts.map(name)
            figure = Figure(self._inks.ink(drawing), width, height)
            return figure.scaled(_width(figure[1:], 1.25 * width, room, source) / width)
        if kind in _LIVE:
            figure = self._side(self._parts.piece(name), kind == "back", name)
            usual = figure.width * min(1, _TALLEST_PIECE / figure.height)
            usual = usual if figure.width < _LARGE else figure.width
            return figure.scaled(_width(figure[1:], usual, room, source) / figure.width)
        message = (
            f"{quote(source)} is no picture that can be printed. Save it in the scenario's folder "
            "and give its file's name, or start with piece:, back: or map:."
        )
        raise KitError(Problem("missing-file", message, source.at))

    def called_out(self, source: Text, names: Sequence[Text], room: Room) -> Figure:
        """A piece with a number for each of these boxes. Raises KitError."""
        name = Text(re.sub("^(piece|back):", "", source), source.at)
        piece = self._parts.piece(name, with_boxes=True)
        on_back = source.startswith("back:")
        figure = self._side(piece, on_back, name)
        boxes: dict[str, list[Box]] = {}
        for box in drawn_boxes(piece.back if on_back and piece.back else piece.front):
            if (area := box.area.under(box.transform)).meets(Box(0, 0, piece.width, piece.height)):
                boxes.setdefault(box.name, []).append(area)
        if unknown := [each for each in names if each not in boxes]:
            raise KitError(*(_no_box(each, name, list(boxes)) for each in unknown))
        room = room._replace(width=max(room.width - 2 * SIDE, 5))
        usual = max(figure.width * min(1, _TALLEST_CALLED_OUT / figure.height), 30)
        scale = _width(figure[1:], usual if figure.width < _LARGE else room.width, room, source)
        scale /= figure.width
        areas = [Box.holding(boxes[each]) for each in names]
        return Figure(*with_callouts(figure.drawing, figure[1:], scale, areas, self._palette))

    def html(self, figure: Figure, source: Text) -> Markup:
        """An empty <img> of its size. Raises KitError."""
        if len(self.made) >= MOST_FIGURES:
            message = f"A rulebook can have {MOST_FIGURES:,} pictures. Use fewer."
            raise KitError(Problem("too-big", message, source.at))
        self.made[name := f"kitgen-figure-{len(self.made)}"] = figure
        size = f"width: {figure.width:.2f}mm; height: {figure.height:.2f}mm"
        return Markup('<img id="{}" class="figure" alt="" style="{}">').format(name, size)

    def _side(self, piece: Piece, on_back: bool, name: Text) -> Figure:
        """As it looks once it is cut out."""
        face = piece.back if on_back else piece.front
        if face is None:
            raise bad_value(f"{quote(name)} has no back. Show its front, with piece:.", name.at)
        whole = Box(0, 0, piece.width, piece.height)
        cuts = [piece.outline or rectangle(whole), *piece.holes]
        if on_back:
            cuts = [transformed(cut, Transform(a=-1, e=piece.width)) for cut in cuts]
        inked = Group((self._inks.ink(face, whole[2:]),), clip=cuts[0])
        holes = (Path(hole, "#ffffff", _EDGE) for hole in cuts[1:])
        return Figure(Group((inked, Path(cuts[0], stroke=_EDGE), *holes)), *whole[2:])

    def _picture(self, name: Text, room: Room) -> Figure:
        from kitgen.drawing.pictures import read_picture

        try:
            file = read_picture(self._context.edition.scenario.folders.find_picture(name, name.at))
        except ValueError as error:
            raise bad_value(f"The picture '{name}' can't be used. {error}", name.at) from None
        # A small bitmap is not enlarged until it blurs.
        usual = room.width if file.svg else file.width * units.INCH / (LOWEST_DPI + 1)
        width = _width((file.width, file.height), usual, room, name)
        box = Box(0, 0, width, width * file.height / file.width)
        return Figure(self._inks.ink(self._context.picture(name, box)), box.width, box.height)


def _width(size: tuple[float, float], usual: float, room: Room, source: Text) -> float:
    tallest = room.height if room.asked else 0.6 * room.height
    most = min(room.width, tallest * size[0] / size[1])
    if not room.asked:
        return min(usual, most)
    try:
        if room.asked.endswith("%"):
            asked = float(room.asked[:-1]) / 100 * (room.whole or room.width)
        else:
            asked = units.length_mm(room.asked)
    except ValueError:
        asked = 0
    if not asked >= 1:
        message = f"{quote(room.asked)} is not a width. Write it like {{40mm}} or {{50%}}."
        raise bad_value(message, source.at)
    return min(asked, most)


def _no_box(box: Text, piece: str, known: list[str]) -> Problem:
    cure = suggest("", known, most=40) if known else "It is not drawn from a layout."
    return Problem("unknown-name", f"{quote(piece)} shows no box {quote(box)}. {cure}", box.at)
