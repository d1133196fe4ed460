"""The face that a page has on its canvas: one side of one design of one set."""

from functools import cached_property, lru_cache

from kitgen.editing.operations import EditError
from kitgen.editor.layouts.box_trees import BoxPath
from kitgen.editor.layouts.faces import PieceSet, SideName, laid_out_components
from kitgen.editor.layouts.placed_boxes import FaceBoxes
from kitgen.kit.project import Project
from kitgen.pieces.catalogue import Component
from kitgen.problems import NOWHERE
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import NO_NAME

_SECTIONS = (
    *("decks", "markers", "counters", "units", "components"),
    *("dials", "tracks", "aids", "maps"),
)


class FaceView:
    """The face asked for; or else the first set's, if its own is gone, or the last design's."""

    def __init__(self, project: Project, set_id: str, number: int, side: str) -> None:
        self.scenario = project.scenario
        self.pieces = _piece_set(project, set_id)
        self.number = max(0, min(number, len(self.pieces.labels) - 1))
        self.design = self.pieces.design(self.number)
        self.side_name: SideName = "back" if side == "back" and self.design.back else "front"
        self.side = self.design.side(self.side_name)

    @cached_property
    def boxes(self) -> FaceBoxes:
        return FaceBoxes(self.side, self.pieces.context)

    @cached_property
    def entry_path(self) -> BoxPath:
        return entry_path(self.scenario, self.pieces.component)

    @property
    def is_named_by_row(self) -> bool:
        """Whether this design names its own layout, and so doesn't follow its set."""
        entry, named_at = self.pieces.component, getattr(self.side.layout.name, "at", NOWHERE)
        sides = entry, getattr(entry, "back", None)
        return named_at not in (NOWHERE, *(getattr(each, "layout", NO_NAME).at for each in sides))

    @property
    def layout_keys(self) -> list[BoxPath]:
        """The keys of the set that may choose this side's layout, the likeliest first."""
        entry = self.pieces.component
        if not hasattr(entry, "layout") or self.is_named_by_row:
            return []
        front, back = (*self.entry_path, "layout"), (*self.entry_path, "back", "layout")
        return [back, front] if self.side_name == "back" else [front]


def entry_path(scenario: Scenario, entry: Component) -> BoxPath:
    """Where it is written. Each side's own deck is written once, under another id."""
    found = (
        (section, str(id_))
        for section in _SECTIONS
        for id_, written in getattr(scenario, section).items()
        if id_ == entry.id
        or (written.at == entry.at and entry.id not in getattr(scenario, section))
    )
    return next(found, ("aids", str(entry.id)))


@lru_cache(maxsize=2)
def _piece_set(project: Project, set_id: str) -> PieceSet:
    entries = laid_out_components(project.edition)
    if not entries:
        raise EditError("This game has no cards or counters yet.")
    return PieceSet(project.edition, next((e for e in entries if e.id == set_id), entries[0]))
