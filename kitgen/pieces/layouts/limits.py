"""The sizes past which a layout is refused as `too-big`, so that a stranger's can do no harm."""

from dataclasses import dataclass

from kitgen.problems import KitError, Location, Problem

BOXES = 200
NESTING = 12
ANCESTORS = 10
COPIES = 100
BOXES_ON_A_FACE = 2_000
CHARACTERS_ON_A_FACE = 200_000  # Each size at which a text is tried counts afresh.
TEMPLATE_CHARACTERS = 1_000
RESULT_CHARACTERS = 10_000
# One step is a box, 10 characters of a template or 20 of text. A default card takes about 50.
STEPS_IN_A_KIT = 4_000_000


@dataclass(eq=False)
class Budget:
    """The steps that a kit's layouts have taken."""

    spent: int = 0

    def spend(self, steps: int, at: Location) -> None:
        self.spent += steps
        if self.spent > STEPS_IN_A_KIT:
            message = "The layouts of this kit have too much to draw. Simplify them, or split it."
            raise too_big(message, at)


def too_big(message: str, at: Location) -> KitError:
    return KitError(Problem("too-big", message, at))
