"""Opens a picture file far enough to know its size, and refuses one that is too big."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageFile, PngImagePlugin, UnidentifiedImageError

from kitgen.frozen import frozen
from kitgen.supported_pictures import BITMAP_FORMATS, PICTURE_KINDS
from kitgen.zip_member import ZipMember

if TYPE_CHECKING:
    from kitgen.drawing.pdf_pages import CopiedPage

FILE_BYTES = 100_000_000
PIXELS = 64_000_000

ORIENTATION = 0x0112  # The EXIF tag.
SIDEWAYS = (5, 6, 7, 8)
_SCREEN_DPI = 144  # Programs state this much or less without being asked.
_STANDARD_MODES = ("1", "L", "LA", "P", "RGB", "RGBA")
_CURE = "Open it in a picture editor, and save it again as PNG or JPEG."

# Photoshop keeps a file's whole history in its metadata, far past what Pillow allows for.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


class PictureTooBig(ValueError):
    """The picture is past one of the limits."""


class InMemoryPicture(NamedTuple):
    """A picture that is in memory, such as one from inside an SVG."""

    name: str
    data: bytes

    def read_bytes(self) -> bytes:
        return self.data


PictureSource = Path | ZipMember | InMemoryPicture


@frozen
class PictureFile:
    """A picture's file. Its size is in pixels, once it is upright. An SVG's are those of CSS."""

    source: PictureSource
    width: float
    height: float
    dpi: float = 0  # The resolution that it states, if any.
    photograph: bool = False
    orientation: int = 1
    standard: bool = False  # A PNG or JPEG that any program draws rightly as it is.
    svg: str | None = None  # Checked, and safe to render.
    page: "CopiedPage | None" = None  # If it is a page of a PDF.
    has_size: bool = True  # An SVG may give only its proportions.
    fonts: tuple[Path, ...] = ()  # For an SVG's text.
    is_bare_png: bool = False  # kitgen made it, in 8 bits of RGB and with no metadata.
    # How it differs from what its editor shows. Drawing an SVG may add to these.
    warnings: list[str] = field(default_factory=list)


def read_bitmap_file(source: PictureSource) -> PictureFile:
    with opened(source) as image:
        # Asked for its EXIF, a PNG with none in its header would be decoded whole.
        # Pillow turns a TIFF by itself.
        has_exif = image.format != "TIFF" and (image.format != "PNG" or "exif" in image.info)
        orientation = image.getexif().get(ORIENTATION, 1) if has_exif else 1
        width, height = image.size[::-1] if orientation in SIDEWAYS else image.size
        dpi = float(image.info.get("dpi", (0, 0))[0])
        # A phone's JPEG has further frames, which are no pictures of their own.
        several = image.format != "MPO" and getattr(image, "is_animated", False)
        warning = "has several frames or pages, and only the first is printed. Save that alone"
        return PictureFile(
            source,
            width,
            height,
            dpi=dpi if dpi > _SCREEN_DPI else 0,
            photograph=_is_lossy(image, source),
            orientation=orientation,
            standard=image.format in ("PNG", "JPEG")
            and image.mode in _STANDARD_MODES
            and orientation == 1
            and not image.info.get("icc_profile"),
            warnings=[warning] if several else [],
        )


def _is_lossy(image: Image.Image, source: PictureSource) -> bool:
    if image.format == "WEBP":
        return b"VP8L" not in source.read_bytes()[:100_000]
    return image.format in ("JPEG", "MPO") or image.info.get("compression") == "jpeg"


@contextmanager
def opened(source: PictureSource) -> Iterator[Image.Image]:
    """Whatever goes wrong with the picture inside the block becomes a ValueError with a cure."""
    name = source.name
    # Importing WeasyPrint turns this on, and half a picture would then be printed in silence.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            source.open("rb") if isinstance(source, Path) else BytesIO(source.read_bytes()) as file,
            Image.open(file, "r", BITMAP_FORMATS) as image,
        ):
            if image.width * image.height > PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        message = f"'{name}' has more than {PIXELS // 10**6} megapixels. Save a smaller copy."
        raise PictureTooBig(message) from None
    except UnidentifiedImageError:
        raise ValueError(f"'{name}' is not a {PICTURE_KINDS} picture. {_CURE}") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, LookupError):
        raise ValueError(f"'{name}' is damaged or incomplete. {_CURE}") from None


def check_bytes(source: PictureSource, size: int, most: int) -> None:
    if size > most:
        raise PictureTooBig(f"'{source.name}' is over {most // 10**6} MB. Save a smaller copy.")
