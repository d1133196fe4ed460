"""Small operations on masks: arrays that say yes or no for each pixel."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.bool_]
Bits = TypeVar("Bits", Mask, NDArray[np.uint8])  # A mask, perhaps packed eight columns to a byte.


def shifted(mask: Bits, rows: int) -> Bits:
    """Each row takes the value of the one so many below it."""
    moved = np.zeros_like(mask)
    if rows >= 0:
        moved[: max(0, len(mask) - rows)] = mask[rows:]
    else:
        moved[-rows:] = mask[:rows]
    return moved


def spread(mask: Bits, rows: int) -> Bits:
    """With each pixel run on downwards, to be so many rows tall."""
    done = 1
    while done < rows:
        step = min(done, rows - done)
        mask, done = mask | shifted(mask, -step), done + step
    return mask


def persisting(mask: Mask, rows: int) -> Mask:
    """Only the pixels that are in an upright run of at least so many."""
    ends = ~spread(~np.packbits(mask, axis=1), rows)
    ends[: rows - 1] = 0
    return np.unpackbits(spread(ends[::-1], rows)[::-1], axis=1, count=mask.shape[1]).view(bool)


def persisting_across(mask: Mask, columns: int) -> Mask:
    """Only the pixels that are in a level run of at least so many, which should be few."""
    starts = mask[:, columns - 1 :].copy()
    width, kept = starts.shape[1], np.zeros_like(mask)
    for step in range(columns - 1):
        starts &= mask[:, step : step + width]
    for step in range(columns):
        kept[:, step : step + width] |= starts
    return kept


def thin_strokes(ink: Mask, clear: int) -> Mask:
    """The ink that has paper so many pixels to its left, and to its right."""
    beside = shifted(ink.T, clear) | shifted(ink.T, -clear)
    return ink & ~beside.T


def transposed(mask: Mask) -> Mask:
    """A copy with rows and columns swapped, which is far quicker to work on than `mask.T`."""
    return mask.T.copy()


def runs(line: ArrayLike) -> list[tuple[int, int]]:
    """The start and the end of each stretch that says yes."""
    changes = np.flatnonzero(np.diff(line, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))
