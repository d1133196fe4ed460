"""Gradients as PDF shadings. A PDF keeps a gradient's opacity in a grey shading of its own."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from kitgen.drawing.colours import channels
from kitgen.drawing.gradients import Gradient, Stop
from kitgen.writers.pdf_objects import array, dictionary
from kitgen.writers.short_numbers import number, numbers

_SHARP = 0.0001  # Two stops at one place are set this far apart, as bounds must increase.


def colour_shading(gradient: Gradient) -> str:
    """A shading's dictionary, before the gradient's transform."""
    return shading(gradient, "/DeviceRGB", lambda stop: (c / 255 for c in channels(stop.colour)))


def opacity_shading(gradient: Gradient) -> str:
    return shading(gradient, "/DeviceGray", lambda stop: [stop.opacity])


def shading(gradient: Gradient, space: str, tones: Callable[[Stop], Iterable[float]]) -> str:
    stops, last = [], len(gradient.whole_stops) - 1
    least = 0.0
    for index, stop in enumerate(gradient.whole_stops):
        offset = min(max(stop.offset, least), 1 - (last - index) * _SHARP)
        stops.append(stop._replace(offset=offset))
        least = offset + _SHARP
    blends = [
        f"<< /FunctionType 2 /Domain [0 1] /N 1 "
        f"/C0 [{numbers(tones(before))}] /C1 [{numbers(tones(after))}] >>"
        for before, after in pairwise(stops)
    ]
    function = {
        "FunctionType": "3",
        "Domain": "[0 1]",
        "Functions": array(blends),
        "Bounds": array(number(stop.offset, 5) for stop in stops[1:-1]),
        "Encode": array(["0 1"] * len(blends)),
    }
    focus = gradient.focus
    return dictionary(
        {
            "ShadingType": 2 if focus is None else 3,
            "Coords": "[0 0 1 0]" if focus is None else f"[{numbers(focus)} 0 0 0 1]",
            "ColorSpace": space,
            "Function": dictionary(function),
            "Extend": "[true true]",
        }
    )
