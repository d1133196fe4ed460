"""How far a scan is askew, and the scan made straight."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Plane = NDArray[np.uint8]  # A page's reds, greens or blues.

_MOST_SKEW = 5.0
_LEAST_SKEW = 0.05
# Up to this many degrees, two shears are a turn to within 0.1 mm at the edge of an A4 page.
_MOST_SHEARED = 1.5


def skew_of(image: Image.Image, contrast: int) -> float:
    """The turn at which the most edges, of at least that contrast, line up in rows and columns."""
    grey = np.asarray(image.convert("L"))
    margin = max(grey.shape) // 10 + 1  # No turn that is tried moves an edge so far.
    # Each is the places along, and across, of a sample of the edges that run one way.
    samples = []
    for tones, sign in (grey, 1), (grey.T, -1):
        lines = tones[::5].astype(np.int16)
        edges = np.abs(lines[:, 10:-8] - lines[:, 8:-10]) > contrast
        found = np.flatnonzero(edges)
        along, across = np.divmod(found[:: len(found) // 4000 + 1], edges.shape[1])
        samples.append((sign * 10.0 * along, 2.0 * (across + margin)))  # In half pixels.

    def sharpness(degrees: float) -> float:
        total, slope = 0.0, np.tan(np.radians(degrees))
        for along, across in samples:
            counts = np.bincount((across + along * slope).astype(int), minlength=4).astype(float)
            blurred = np.convolve(counts, (1.0, 2.0, 2.0, 2.0, 1.0))
            total += float(blurred @ blurred)
        return total

    rough = max(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.25), key=sharpness)
    best = float(max(rough + np.arange(-0.2, 0.21, 0.025), key=sharpness))
    return best if abs(best) >= _LEAST_SKEW and sharpness(best) > 1.02 * sharpness(0) else 0.0


def turned(plane: Plane, degrees: float, paper: int) -> Plane:
    """Anticlockwise about its centre. Pixels are blended, so edges keep their exact places."""
    if not degrees:
        return plane
    if abs(degrees) > _MOST_SHEARED:
        image = Image.fromarray(plane).rotate(degrees, Image.Resampling.BILINEAR, fillcolor=paper)
        return np.asarray(image)
    slope = float(np.tan(np.radians(degrees)))
    return _sheared(_sheared(plane.T, slope, paper).T, -slope, paper)


def _sheared(plane: Plane, slope: float, paper: int) -> Plane:
    """Each row is moved left, by `slope` pixels for each row that it lies below the middle."""
    height, width = plane.shape
    exact = slope * (np.arange(height) - (height - 1) / 2)
    whole = np.floor(exact).astype(int)
    moved = np.full_like(plane, paper, shape=(height, width + 1))
    for top, bottom in pairwise((0, *np.flatnonzero(np.diff(whole)) + 1, height)):
        shift = whole[top]
        start, end = max(0, shift), min(width, width + 1 + shift)
        if start < end:
            moved[top:bottom, start - shift : end - shift] = plane[top:bottom, start:end]
    part = np.round(256 * (exact - whole)).astype(np.uint16)[:, None]  # In 256ths of a pixel.
    blend = moved[:, 1:] * part
    blend += moved[:, :-1] * (256 - part)
    blend >>= 8
    return np.asarray(blend, np.uint8)
