"""One page of a PDF as the finders see it: its pixels, its ink and its objects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from kitgen.drawing.geometry import Box
from kitgen.reprint.grids.masks import Mask, persisting, persisting_across, transposed
from kitgen.reprint.grids.page_objects import PageObjects
from kitgen.reprint.grids.skew import Plane, skew_of, turned

PIXELS_PER_MM = 4.0

_INK, _SCANNED_INK = 14, 36  # How far from the paper's colour ink is, out of 255.
_SCANNER_SHADOW = 2.0  # Millimetres at the edge of a scan.
_STRAIGHT = 2.5  # Millimetres that an edge must run, to be no letter's.


@dataclass
class PageView:
    """A scan is seen straightened: turned anticlockwise by `skew` degrees about its centre."""

    box: Box
    image: Image.Image
    objects: PageObjects
    trim: Box | None = None  # Where the PDF says that the page is cut.

    def __post_init__(self) -> None:
        self.scale = self.image.width / self.box.width
        area = self.box.width * self.box.height
        self.is_flat = any(b.width * b.height > 0.8 * area for b in self.objects.pictures)
        self.paper, is_noisy = _paper(self.image, round(3 * self.scale), self.is_flat)
        self.skew = skew_of(self.image, _SCANNED_INK) if self.is_flat else 0
        self.is_scan = self.is_flat and bool(self.skew or is_noisy or min(self.paper) < 250)
        bands = (np.frombuffer(self.image.tobytes("raw", band), np.uint8) for band in "RGB")
        self._planes: list[Plane] = [band.reshape(-1, self.image.width) for band in bands]
        if self.is_scan:
            self._straighten()
        self.threshold = _SCANNED_INK if self.is_scan else 2 * _INK if self.is_flat else _INK

    def _straighten(self) -> None:
        rim = round(_SCANNER_SHADOW * self.scale)
        for band, (plane, tone) in enumerate(zip(self._planes, self.paper, strict=True)):
            unshaded = np.full_like(plane, tone)
            unshaded[rim:-rim, rim:-rim] = plane[rim:-rim, rim:-rim]
            self._planes[band] = turned(unshaded, self.skew, tone)
        self.image = Image.merge("RGB", [Image.fromarray(plane) for plane in self._planes])

    @cached_property
    def darkness(self) -> np.ndarray:
        """How far each pixel is from the paper's colour."""
        if min(self.paper) == 255:
            red, green, blue = self._planes
            return np.asarray(~np.minimum(np.minimum(red, green), blue))
        # NumPy compares with a row several times as fast as with a single number.
        rows = [np.full(self.image.width, tone, np.uint8) for tone in self.paper]
        return _distance(self._planes, rows)

    @cached_property
    def ink(self) -> Mask:
        ink: Mask = self.darkness > self.threshold
        if self.is_scan:
            # Dust is a dot, whereas ink runs on one way or the other.
            ink = persisting(ink, 4) | persisting_across(ink, 4)
        return ink

    @cached_property
    def edges(self) -> tuple[Mask, Mask]:
        """Where the colour changes going across; and going down, with rows and columns swapped."""
        across, down = np.zeros((2, *self.ink.shape), bool)
        planes, least = self._planes, self.threshold
        across[:, 1:-1] = _distance([p[:, 2:] for p in planes], [p[:, :-2] for p in planes]) > least
        down[1:-1] = _distance([p[2:] for p in planes], [p[:-2] for p in planes]) > least
        return across, transposed(down)

    @cached_property
    def lines(self) -> tuple[Mask, Mask]:
        """Those of `edges` that run straight."""
        across, down = (persisting(each, round(_STRAIGHT * self.scale)) for each in self.edges)
        return across, down

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of pixels in a box."""
        top, bottom, left, right = (
            max(0, round(edge * self.scale)) for edge in (box.y, box.bottom, box.x, box.right)
        )
        return slice(top, bottom), slice(left, right)

    def ink_area(self, box: Box) -> float:
        """In square millimetres."""
        return int(np.count_nonzero(self.ink[self.window(box)])) / self.scale**2

    def is_empty(self, cell: Box) -> bool:
        """Whether there is nothing in it but its own outline."""
        inside = cell.inset(min(3.0, cell.width / 8, cell.height / 8))
        return self.ink_area(inside) < (3.0 if self.is_scan else 0.3)


def _distance(ones: Sequence[Any], others: Sequence[Any]) -> np.ndarray:
    """The most that red, green or blue differs."""
    red, green, blue = (
        np.maximum(a, b) - np.minimum(a, b) for a, b in zip(ones, others, strict=True)
    )
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _paper(image: Image.Image, inset: int, is_flat: bool) -> tuple[tuple[int, int, int], bool]:
    """The colour near the page's edge if that is even and pale, or else white; and if it varies."""
    (width, height), inset = image.size, min(inset, min(image.size) // 2 - 1)
    lines = [(0, y, width, y + 1) for y in (inset, height - inset - 1)]
    lines += [(x, 0, x + 1, height) for x in (inset, width - inset - 1)]
    ring = np.concatenate([np.asarray(image.crop(line)).reshape(-1, 3) for line in lines])
    pale = ring[ring.min(axis=1) >= 190]
    middle = np.median(pale, axis=0) if len(pale) else np.full(3, 255)
    distances = np.abs(pale - middle).max(axis=1)
    if np.count_nonzero(distances < _INK) < (0.25 if is_flat else 0.9) * len(ring):
        return (255, 255, 255), False
    red, green, blue = map(int, middle)
    return (red, green, blue), bool(np.median(distances) >= 1)
