"""A layout, made ready to draw many pieces of one size."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.shapes import Group
from kitgen.pieces.layouts.binding import Binder, Part
from kitgen.pieces.layouts.budget import Budget, budget_for
from kitgen.pieces.layouts.fields import ITEM_FIELDS, PIECE_FIELDS, Fields, Value, header_fields
from kitgen.pieces.layouts.library import find_layout
from kitgen.pieces.layouts.painter import Painter
from kitgen.pieces.layouts.plans import Plan, Planner
from kitgen.pieces.layouts.style import Style
from kitgen.pieces.studio import Studio
from kitgen.pieces.themes import theme_look
from kitgen.problems import KitError
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.values import Verbatim

_FACE = Style(name=Verbatim("face"))
_STEPS_FOR_A_FAULT = 40


class Stencil:
    """Faults in the layout are reported once, as it is made; faults of a piece as it is drawn."""

    def __init__(self, studio: Studio, name: str, size: Point, headers: Iterable[str] = ()) -> None:
        self.studio = studio
        self.name = name
        self.blank: dict[str, Value] = {
            **dict.fromkeys(PIECE_FIELDS, ""),
            **{name: "" for names in header_fields(tuple(headers)).values() for name in names},
            **dict.fromkeys(ITEM_FIELDS, ""),
            **_theme_fields(studio),
            "piece.width": size[0],
            "piece.height": size[1],
        }
        self.budget = _budget(studio)
        planner = Planner(studio, min(size) / 100, self.blank, self.budget)
        self.binder = Binder(planner)
        self.painter = Painter(studio, Box(0, 0, *size), self.budget)
        self.plans: tuple[Plan, ...] = ()
        try:
            self.budget.spend(1, studio.subject_at)
            self.plans = planner.plan(find_layout(name, studio.place(name), own_layouts(studio)))
        except KitError as error:
            studio.problems += error.problems

    def draw(self, fields: Fields) -> Group:
        """One face. Raises KitError past a limit."""
        problems, earlier = self.studio.problems, len(self.studio.problems)
        parts = self.binder.bind_face(self.plans, {**self.blank, **fields})
        face = self.painter.paint_face(Part(_FACE, "", parts))
        steps = self.binder.boxes + self.binder.steps + self.painter.work
        if faults := problems[earlier:]:
            problems[earlier:] = dict.fromkeys(faults)
            steps += _STEPS_FOR_A_FAULT * len(faults)
        text_steps = self.painter.letterer.steps_on(str(fields.get("text", "")))
        self.budget.spend_on_face(self.name, steps, text_steps, self.studio.subject_at)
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
def _budget(studio: Studio) -> Budget:
    """One for all the stencils of a kit."""
    return budget_for(studio.edition)
