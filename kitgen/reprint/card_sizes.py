"""The sizes that cards usually have, against which a measured size is judged."""

from kitgen.reprint.options import Size
from kitgen.units import CARD_SIZES

# Those that kitgen names, and others that sleeves and card printers offer.
USUAL_SIZES = (
    *CARD_SIZES.values(),
    (63.5, 88.0),
    (56.0, 87.0),
    (57.0, 89.0),
    (59.0, 92.0),
    (59.0, 86.0),
    (44.45, 63.5),
    (69.85, 120.65),
    (88.9, 127.0),
    (63.5, 63.5),
    (50.8, 88.9),
    (55.0, 85.0),
)
# An eighth of an inch, 36 pixels at 300 dpi, and the metric one.
USUAL_BLEEDS = (3.175, 3.048, 3.0)
WIDEST_BLEED = 6.5
SAME_SIZE = 1.2  # Sides that differ by less than this differ by the error of measuring.


def misfit(one: Size, other: Size) -> float:
    """The most that a side differs."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def usual_size(size: Size, tolerance: float = 0.7) -> Size | None:
    """The nearest usual size, lying the same way, if it is near enough."""
    turned = (each if size[0] <= size[1] else each[::-1] for each in USUAL_SIZES)
    nearest = min(turned, key=lambda each: misfit(each, size))
    return nearest if misfit(nearest, size) <= tolerance else None


def size_within_bleed(size: Size, tolerance: float = 0.3) -> Size | None:
    """The usual size that this one is with a bleed all round, unless it is usual as it stands."""
    if usual_size(size):
        return None
    found = []
    for bleed in USUAL_BLEEDS:
        trimmed = size[0] - 2 * bleed, size[1] - 2 * bleed
        if usual := usual_size(trimmed, tolerance):
            found.append((misfit(usual, trimmed), usual))
    return min(found)[1] if found else None


def is_card_like(size: Size) -> bool:
    short, long = sorted(size)
    return short >= 25 and long <= 155 and long <= 2 * short


def size_text(size: Size) -> str:
    return "{:g} x {:g} mm".format(*(round(side, 1) for side in size))
