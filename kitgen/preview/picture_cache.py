"""A cache of the pictures that the page may ask for."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from kitgen.drawing.shapes import Glyphs, Group, Image, Path, Shape
from kitgen.writers.svg import svg_text

_MOST_KEPT = 600
_MOST_LARGE = 4


class PictureCache:
    """Pictures by address. Each keeps its address while it looks the same.

    It is written only when asked for, so a save costs only the pictures that it changed.
    """

    def __init__(self) -> None:
        self._addresses: OrderedDict[Hashable, str] = OrderedDict()
        self._writers: dict[str, Callable[[], bytes]] = {}
        self._large: list[Hashable] = []
        self._lock = threading.Lock()

    def of_drawing(self, drawing: Group, width: float, height: float) -> str:
        look = appearance(drawing), width, height
        return self._address(look, "svg", lambda: svg_text(drawing, width, height).encode())

    def of_large_drawing(self, drawing: Group, width: float, height: float) -> str:
        """Only the last few of these are kept: each stroke on a map makes one, of megabytes."""
        look = appearance(drawing), width, height
        address = self._address(look, "svg", lambda: svg_text(drawing, width, height).encode())
        with self._lock:
            self._large = [*(each for each in self._large if each != look), look]
            if len(self._large) > _MOST_LARGE:
                self._writers.pop(self._addresses.pop(self._large.pop(0), ""), None)
        return address

    def of_png(self, png: bytes) -> str:
        return self._address(png, "png", lambda: png)

    def get(self, address: str) -> bytes | None:
        with self._lock:
            write = self._writers.get(address)
            try:
                return write() if write else None
            except (OSError, ValueError):
                return None  # A picture file has been saved since, so a new view is on its way.

    def _address(self, look: Hashable, suffix: str, write: Callable[[], bytes]) -> str:
        with self._lock:
            address = self._addresses.pop(look, None) or f"/art/{secrets.token_hex(12)}.{suffix}"
            self._addresses[look], self._writers[address] = address, write
            if len(self._addresses) > _MOST_KEPT:
                del self._writers[self._addresses.popitem(last=False)[1]]
            return address


def appearance(shape: Shape) -> Hashable:
    """A value that is equal for shapes that look the same. Shapes compare by identity."""
    match shape:
        case Group():
            shapes = tuple(map(appearance, shape.shapes))
            return shapes, shape.transform, shape.clip, shape.even_odd, shape.opacity
        case Glyphs():
            return shape.words, shape.size, shape.x, shape.y, shape.colour
        case Path():
            return shape.outline, shape.fill, shape.stroke, shape.even_odd
        case Image():
            return shape.bitmap, shape.box
