"""The pips of a six-sided die."""

from kitgen.drawing.geometry import Point

# Their places for each result, in a square of nine.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def pip_centres(result: int, centre: Point, step: float) -> list[Point]:
    (x, y), places = centre, (divmod(int(place), 3) for place in PIPS[result])
    return [(x + (column - 1) * step, y + (row - 1) * step) for row, column in places]
