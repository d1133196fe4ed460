"""Places a PNG, JPEG or SVG picture in a box."""

from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from kitgen.drawing.bitmaps import Bitmap, encoded
from kitgen.drawing.geometry import Box
from kitgen.drawing.picture_files import (
    FILE_BYTES,
    PictureFile,
    PictureTooBig,
    check_bytes,
    read_bitmap_file,
)
from kitgen.drawing.shapes import Group, Image
from kitgen.units import INCH

__all__ = ["PRINT_DPI", "PictureTooBig", "Placed", "picture"]

PRINT_DPI = 300

_WHOLE = Box(0, 0, 1, 1)
_LEAST_CROP = 0.001
_undrawable: dict[PictureFile, str] = {}


class Placed(NamedTuple):
    shape: Group
    dpi: float | None  # What the file offers at this size. An SVG has no limit.


def picture(
    path: Path,
    box: Box,
    fit: Literal["fit", "fill"] = "fit",
    crop: tuple[float, float, float, float] | None = None,
) -> Placed:
    """`fit` shows all of the picture, and `fill` covers all of the box; both centre it.

    `crop` first chooses a part: its x, y, width and height, as fractions of the upright picture.
    Raises ValueError, with the cure; PictureTooBig is the kind for a picture past a limit.
    """
    try:
        status = path.stat()
        file = _read(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise ValueError(f"'{path.name}' can't be read: {error.strerror}.") from None
    if isinstance(file, ValueError):
        raise file.with_traceback(None)
    return _place(file, box, fit, _region(Box(*crop)) if crop else _WHOLE)


@lru_cache(maxsize=4096)
def _read(path: Path, size: int, _modified: int) -> PictureFile | ValueError:
    """A fault is returned, so that it is cached: the picture may be on a thousand cards."""
    try:
        check_bytes(path, size, FILE_BYTES)
        if path.suffix.lower() == ".svg":
            from kitgen.drawing.svg_pictures import read_svg_file

            return read_svg_file(path)
        return read_bitmap_file(path)
    except ValueError as error:
        return type(error)(*error.args)  # A fresh one holds on to nothing that was read.


def _region(crop: Box) -> Box:
    # A little slack, as thirds are typed as 33.4% and 66.7%.
    inside = min(crop.x, crop.y) >= 0 and max(crop.right, crop.bottom) <= 1.005
    region = Box(crop.x, crop.y, min(crop.width, 1 - crop.x), min(crop.height, 1 - crop.y))
    if not inside or not min(region.width, region.height) >= _LEAST_CROP:
        raise ValueError("The crop must have a width and a height, and lie inside the picture.")
    return region


@lru_cache(maxsize=4096)
def _place(file: PictureFile, box: Box, fit: str, region: Box) -> Placed:
    if min(box.width, box.height) <= 0:
        raise ValueError(f"There is no room for '{file.path.name}'. Give it a width and a height.")
    width, height = file.width * region.width, file.height * region.height
    pixel = (max if fit == "fill" else min)(box.width / width, box.height / height)
    if fit == "fill":
        spare_across = region.width - box.width / pixel / file.width
        spare_down = region.height - box.height / pixel / file.height
        region = region.inset(max(0, spare_across) / 2, max(0, spare_down) / 2)
    else:
        box = Box.around(box.centre, width * pixel, height * pixel)
    dpi = INCH / pixel
    bitmap = Bitmap(file, region, PRINT_DPI / dpi if file.svg else min(1, PRINT_DPI / dpi))
    _check_pixels(bitmap)
    return Placed(Group((Image(bitmap, box),)), None if file.svg else dpi)


def _check_pixels(bitmap: Bitmap) -> None:
    """A damaged file is found now, while the caller can say where it is used, and only once."""
    if bitmap.file not in _undrawable:
        try:
            encoded(bitmap)
            return
        except PictureTooBig:
            raise  # It may be drawn at a smaller size, or when the machine is less busy.
        except ValueError as error:
            _undrawable[bitmap.file] = str(error)
    raise ValueError(_undrawable[bitmap.file])
