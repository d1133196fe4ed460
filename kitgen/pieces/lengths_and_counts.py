"""Reading a piece's lengths and numbers, and refusing those that can't be drawn."""

import re
from typing import NamedTuple

from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.values import Length, Size
from kitgen.units import INCH

_IMPERIAL = re.compile('in|ft|["″”]', re.IGNORECASE)


class LengthUnit(NamedTuple):
    """The unit in which a length was written, and so is printed."""

    name: str
    mm: float

    def written(self, length: float, context: RenderContext) -> str:
        """A length in millimetres, as it is printed in this unit."""
        number = round(length / self.mm, 1 if self.mm == 1 else 2)
        return context.words(f"measures.{self.name}", number=f"{number:g}")


INCHES = LengthUnit("inches", INCH)


def unit_of(written: str) -> LengthUnit:
    if _IMPERIAL.search(written):
        return INCHES
    return LengthUnit("cm", 10) if "cm" in written.lower() else LengthUnit("mm", 1)


def refusal(code: str, message: str, source: object, context: RenderContext) -> KitError:
    """A fault that stops this entry from being drawn at all."""
    return KitError(Problem(code, message, context.place(source)))


def already_reported() -> KitError:
    """Gives up on an entry for a fault that the rules' checks report, so that it is told once."""
    return KitError()


def length_within(
    key: str, length: Length, least: float, most: float, context: RenderContext
) -> float:
    try:
        mm = length.mm
    except ValueError:
        raise already_reported() from None
    if mm <= 0:
        raise already_reported()
    if not least - 1e-6 <= mm <= most + 1e-6:
        message = (
            f"The {key} of {context.subject} can't be {length}. "
            f"Choose from {least:g}mm to {most:g}mm."
        )
        if length.strip().replace(".", "").isdigit():
            message += " A number with no unit is in millimetres."
        raise refusal("bad-value" if mm < least else "too-big", message, length, context)
    return mm


def sides_of(size: Size) -> tuple[float, float]:
    try:
        return size.mm
    except ValueError:
        raise already_reported() from None


def check_count(
    what: str, count: int, least: int, most: int, context: RenderContext, source: object = None
) -> None:
    if not least <= count <= most:
        message = f"{context.subject} can't have {count:,} {what}. It can have {least} to {most:,}."
        raise refusal("bad-value" if count < least else "too-big", message, source, context)
