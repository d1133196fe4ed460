"""Counts the work that a kit's layouts do, and stops a slow one long before it has done it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kitgen import limits as kit_limits
from kitgen.pieces.layouts import limits
from kitgen.problems import Location
from kitgen.rules.edition import Edition

if TYPE_CHECKING:
    from kitgen.drawing.bitmaps import Bitmap

# The pace is judged over this many steps: enough that a set's costly first face doesn't skew it.
_STRETCH = 10_000
_FREE_SIZES = 8  # Of one picture. Each size is decoded afresh.
_PIXELS_IN_A_STEP = 2_000
_SVG_PIXELS = 8_000_000  # A bitmap of this size takes as long as a plain SVG.


@dataclass(eq=False)
class Budget:
    faces_left: int
    most_steps: int
    spent: int = 0
    stretch_steps: int = 0
    stretch_faces: int = 0
    overspent_at: Location | None = None  # Kept, so that the fault is told once.
    picture_refused: bool = False
    scales: dict[object, set[float]] = field(default_factory=dict)  # By picture file.

    def spend(self, steps: int, at: Location) -> None:
        self.spent += steps
        if self.spent > self.most_steps:
            message = (
                "The layouts of this kit have too much to draw on so many pieces. "
                "Use fewer boxes and shorter expressions, or split the kit."
            )
            self.overspent_at = self.overspent_at or at
            raise limits.too_big(message, self.overspent_at)

    def spend_on_picture(self, bitmap: "Bitmap", at: Location) -> None:
        file, scales = bitmap.file, self.scales.setdefault(bitmap.file, set())
        if bitmap.scale not in scales:
            scales.add(bitmap.scale)
            if len(scales) > _FREE_SIZES:
                pixels = _SVG_PIXELS if file.svg else file.width * file.height
                self.spend(int(pixels) // _PIXELS_IN_A_STEP, at)

    def spend_on_face(self, steps: int, at: Location) -> None:
        """Raises KitError as soon as the faces that are left, at this pace, would overspend."""
        self.faces_left -= 1
        self.stretch_steps += steps
        self.stretch_faces += 1
        if self.stretch_steps >= _STRETCH:
            ahead = max(0, self.faces_left) * self.stretch_steps // self.stretch_faces
            self.stretch_steps = self.stretch_faces = 0
            if self.spent + steps + ahead > self.most_steps:
                steps += ahead
        self.spend(steps, at)


def budget_for(edition: Edition) -> Budget:
    faces = _faces_in(edition)
    allowance = min(faces, kit_limits.PIECES) * limits.STEPS_FOR_EACH_FACE
    return Budget(faces, limits.STEPS_IN_A_KIT + allowance)


def _faces_in(edition: Edition) -> int:
    """About how many different faces the kit's layouts will draw."""
    scenario, number = edition.scenario, edition.number
    faces = len(scenario.units)
    for pile in scenario.piles.values():
        faces += sum(len(card.rank) or 1 for card in pile.contents if number(card.count) > 0)
    for counter in scenario.counters.values():
        designs = len(counter.faces) or 1
        if counter.numbered:
            each = sum(max(0, number(face.count)) for face in counter.faces) or 1
            designs = each * max(0, number(counter.count))
        faces += designs * (2 if counter.back else 1) * (2 if counter.form == "both" else 1)
    return min(faces, 2 * kit_limits.PIECES)
