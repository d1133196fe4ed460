"""The limit on the work that all the layouts of one kit may do.

One step is a box, 10 characters of an expression or 20 of text. A default card takes about 70.
"""

import collections
from collections.abc import Hashable
from math import inf

from kitgen import limits
from kitgen.problems import KitError, Location, Problem
from kitgen.rules.edition import Edition
from kitgen.scenario.model.cards_and_tokens import Deck, Face

STEPS_FOR_A_KIT = 500_000
STEPS_FOR_EACH_FACE = 100
MOST_STEPS = 3_000_000
HEAD_START = 20_000

_FREE_SIZES = 8  # Of one picture. Each size is decoded afresh.
_PIXELS_IN_A_STEP = 2_000


class StepBudget:
    """The steps that a kit has spent, and may spend. With no edition there is no limit.

    A scenario's own layout that has N faces to draw gets the kit's allowance in N even shares,
    after a head start. So a slow one runs out after its first few faces.
    """

    def __init__(self, edition: Edition | None) -> None:
        self.face_steps = 0.0  # Taken by the face in hand, and not yet spent.
        self.picture_refused = False
        self._spent, self._allowed, self._most = 0.0, inf, inf
        self._faces: dict[str, int] = {}  # By layout.
        if edition:
            faces = _faces_by_layout(edition)
            self._allowed = STEPS_FOR_A_KIT + STEPS_FOR_EACH_FACE * faces.total()
            self._allowed, self._most = min(MOST_STEPS, self._allowed), MOST_STEPS
            for name in edition.scenario.layouts.keys() & +faces:
                self._faces[name] = min(faces[name], 2 * limits.PIECES)
        self._steps_left: dict[str, float] = dict.fromkeys(self._faces, HEAD_START)
        self._overspent_at: Location | None = None  # Kept, so that the fault is told once.
        self._scales: dict[Hashable, set[float]] = {}  # By picture file.

    def spend(self, steps: float, at: Location) -> None:
        """Raises KitError once more is spent than is allowed, and ever after."""
        self._spent += steps
        if self._overspent_at or self._spent > self._allowed:
            message = (
                "The layouts of this kit have too much to draw on so many pieces. "
                "Use fewer boxes and shorter expressions, or split the kit."
            )
            self._overspent_at = self._overspent_at or at
            raise KitError(Problem("too-big", message, self._overspent_at))

    def spend_on_face(self, layout: str, characters: int, text: str, at: Location) -> None:
        """Spend `face_steps`, on a face with so many characters in its fields, and this `text`."""
        steps, self.face_steps = self.face_steps, 0
        self._allowed = min(self._most, self._allowed + characters // 2)
        if faces := self._faces.get(layout):
            # One face's long text says nothing of the next, so it doesn't use up the share.
            self._steps_left[layout] += self._allowed / faces + len(text) // 2 - steps
            if self._steps_left[layout] < 0:
                self._overspent_at = self._overspent_at or at
        self.spend(steps, at)

    def spend_on_picture(self, file: Hashable, scale: float, pixels: float, at: Location) -> None:
        scales = self._scales.setdefault(file, set())
        if scale not in scales:
            scales.add(scale)
            if len(scales) > _FREE_SIZES:
                self.spend(pixels // _PIXELS_IN_A_STEP, at)


def _faces_by_layout(edition: Edition) -> collections.Counter[str]:
    """How many different faces each layout has to draw. A back that a deck shares isn't counted."""
    scenario, number = edition.scenario, edition.number
    faces = collections.Counter[str](unit.layout or "unit" for unit in scenario.units.values())
    for pile in scenario.card_sets.values():
        usual = pile.layout or ("card" if isinstance(pile, Deck) else "marker")
        for card in pile.contents:
            if number(card.count) > 0:
                faces[card.layout or usual] += len(card.rank) or 1
                if isinstance(pile, Deck) and card.back:
                    faces[card.back.layout or pile.back.layout or "back"] += 1
    for counter in scenario.counters.values():
        usual = counter.layout or ("standee" if counter.form == "standee" else "counter")
        for design in counter.faces or [Face()]:
            copies = max(0, number(design.count)) * max(0, number(counter.count))
            for side in filter(None, (design, design.back or counter.back)):
                for layout in [side.layout or usual, *["standee"] * (counter.form == "both")]:
                    faces[layout] += copies if counter.numbered else 1
    for entry in scenario.components.values():
        for design in entry.faces or [Face()] * (20 if entry.kind == "die" else 1):
            faces[design.layout or entry.layout or entry.kind.replace("die", "die_face")] += 1
            common = None if entry.kind == "die" else entry.back
            if back := design.back or common:
                faces[back.layout or (common and common.layout) or "piece_back"] += 1
    return faces
