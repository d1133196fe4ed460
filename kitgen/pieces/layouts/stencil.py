"""A layout, made ready to draw many pieces of one size."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.shapes import Group
from kitgen.pieces.layouts import limits
from kitgen.pieces.layouts.binding import Part, Plan, Planner
from kitgen.pieces.layouts.fields import ITEM_FIELDS, PIECE_FIELDS, Fields, Value, header_fields
from kitgen.pieces.layouts.library import find_layout
from kitgen.pieces.layouts.painter import Painter
from kitgen.pieces.layouts.style import Style
from kitgen.pieces.studio import Studio
from kitgen.pieces.themes import theme_look
from kitgen.problems import KitError
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.values import Verbatim

_FACE = Verbatim("face")


class Stencil:
    """Faults in the layout are reported once, as it is made; faults of a piece as it is drawn."""

    def __init__(self, studio: Studio, name: str, size: Point, headers: Iterable[str] = ()) -> None:
        self.studio = studio
        self.blank: dict[str, Value] = {
            **dict.fromkeys(PIECE_FIELDS, ""),
            **{name: "" for names in header_fields(tuple(headers)).values() for name in names},
            **dict.fromkeys(ITEM_FIELDS, ""),
            **_theme_fields(studio),
            "piece.width": size[0],
            "piece.height": size[1],
            "piece.game": studio.edition.scenario.title,
        }
        self.planner = Planner(studio, min(size) / 100, self.blank)
        self.painter = Painter(studio, Box(0, 0, *size))
        self.plans: tuple[Plan, ...] = ()
        try:
            boxes = find_layout(name, studio.place(name), own_layouts(studio))
            self.plans = self.planner.plan(boxes)
        except KitError as error:
            studio.problems += error.problems

    def draw(self, fields: Fields) -> Group:
        """One face. Raises KitError past a limit."""
        self.planner.boxes_on_face = self.painter.work = 0
        parts = self.planner.bind(self.plans, {**self.blank, **fields})
        face = self.painter.paint_face(Part(_FACE, Style(), parts))
        spent = _work_done(self.studio)
        spent[0] += self.planner.boxes_on_face + self.painter.work
        if spent[0] > limits.WORK_IN_A_KIT:
            message = "The layouts of this kit have too much to draw. Simplify them, or split it."
            raise limits.too_big(message, self.studio.subject_at)
        return face


def own_layouts(studio: Studio) -> Mapping[str, Layout]:
    layouts = studio.edition.scenario.layouts
    return {name: layout for name, layout in layouts.items() if isinstance(layout, Layout)}


@lru_cache(maxsize=1)
def _theme_fields(studio: Studio) -> Fields:
    look = theme_look(studio.edition.scenario)
    look["disc"] = "circle" if look["medallion"] == "seal" else look["medallion"]
    return {f"theme.{switch}": value for switch, value in look.items()}


@lru_cache(maxsize=1)
def _work_done(studio: Studio) -> list[int]:
    """One tally for all the stencils of a kit."""
    return [0]
