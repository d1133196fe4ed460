"""Opens a picture file far enough to know its size, and refuses one that is too big."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFile, UnidentifiedImageError

FILE_BYTES = 100_000_000
PIXELS = 64_000_000

ORIENTATION = 0x0112  # The EXIF tag.
SIDEWAYS = (5, 6, 7, 8)
_FORMATS = ("PNG", "JPEG")
_CURE = "Open it in a picture editor, and save it again as PNG or JPEG."


class PictureTooBig(ValueError):
    """The picture is past one of the limits."""


@dataclass(frozen=True, slots=True, eq=False)
class PictureFile:
    """Its size is in pixels, once it is upright. An SVG's gives only its proportions."""

    path: Path
    width: float
    height: float
    photograph: bool = False
    orientation: int = 1
    svg: str | None = None  # Checked, and safe to render.


def read_bitmap_file(path: Path) -> PictureFile:
    with opened(path, path.name) as image:
        # Asked for its EXIF, a PNG with none in its header would be decoded whole.
        has_exif = image.format != "PNG" or "exif" in image.info
        orientation = image.getexif().get(ORIENTATION, 1) if has_exif else 1
        width, height = image.size[::-1] if orientation in SIDEWAYS else image.size
        return PictureFile(path, width, height, image.format != "PNG", orientation)


@contextmanager
def opened(source: Path | BytesIO, name: str) -> Iterator[Image.Image]:
    """Whatever goes wrong with the picture inside the block becomes a ValueError with a cure."""
    # Importing WeasyPrint turns this on, and half a picture would then be printed in silence.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, "r", _FORMATS) as image:
            if image.width * image.height > PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        message = f"'{name}' has more than {PIXELS // 10**6} megapixels. Save a smaller copy."
        raise PictureTooBig(message) from None
    except UnidentifiedImageError:
        raise ValueError(f"'{name}' is not a PNG, JPEG or SVG picture. {_CURE}") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ValueError(f"'{name}' is damaged or incomplete. {_CURE}") from None


def check_bytes(path: Path, size: int, most: int) -> None:
    if size > most:
        raise PictureTooBig(f"'{path.name}' is over {most // 10**6} MB. Save a smaller copy.")
