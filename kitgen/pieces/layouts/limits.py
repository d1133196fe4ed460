"""The sizes past which a layout is refused as `too-big`, so that a stranger's can do no harm."""

from kitgen.problems import KitError, Location, Problem

BOXES = 200
NESTING = 12
ANCESTORS = 10
COPIES = 100
BOXES_ON_A_FACE = 2_000
TEMPLATE_CHARACTERS = 1_000
RESULT_CHARACTERS = 10_000
# A box, an expression's worth of work, or 20 characters set. A default card takes about 40.
WORK_IN_A_KIT = 2_000_000


def too_big(message: str, at: Location) -> KitError:
    return KitError(Problem("too-big", message, at))
