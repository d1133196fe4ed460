"""Part of a picture at the resolution that it is printed at. Only compressed pixels are kept."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import ceil, sqrt
from typing import Literal, NamedTuple

from PIL import Image

from kitgen.drawing.colours import PALE_STRENGTH
from kitgen.drawing.geometry import Box
from kitgen.drawing.picture_files import PIXELS, SIDEWAYS, PictureFile, opened

WHOLE = Box(0, 0, 1, 1)

_JPEG_QUALITY = 90
JPEG_SIDE = 65_500
_BAND_PIXELS = 2_000_000
_TOLERANCE = 0.01  # Of a pixel.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True, slots=True)
class Bitmap:
    """A region of a picture, at a scale."""

    file: PictureFile
    region: Box  # In fractions of the upright picture.
    scale: float  # Pixels kept along a side, for each one in the file.
    grey: bool = False
    pale: bool = False  # Faded, to save ink.
    edges: Box = WHOLE  # Where the region passes these, the last pixels are repeated.


class EncodedImage(NamedTuple):
    """A picture file that is upright, and in grey or sRGB."""

    format: Literal["jpeg", "png"]
    data: bytes


@lru_cache(maxsize=1024)
def encoded(bitmap: Bitmap) -> EncodedImage:
    """In 8 bits, with none of the original's metadata."""
    if bitmap.file.is_bare_png and bitmap == Bitmap(bitmap.file, WHOLE, 1):
        return EncodedImage("png", bitmap.file.source.read_bytes())
    return _encode(bitmap)


def standardised(file: PictureFile, grey: bool = False, pale: bool = False) -> EncodedImage:
    """All the pixels of a bitmap file, for another program to draw. Raises ValueError."""
    if grey or not file.standard:
        return _encode(Bitmap(file, WHOLE, 1, grey, pale))
    with opened(file.source) as image:
        image.load()
    return EncodedImage("jpeg" if file.photograph else "png", file.source.read_bytes())


def _encode(bitmap: Bitmap) -> EncodedImage:
    image, file = pixels_of(bitmap), BytesIO()
    if bitmap.file.photograph and not image.has_transparency_data and max(image.size) <= JPEG_SIDE:
        image.save(file, "JPEG", quality=_JPEG_QUALITY)
        return EncodedImage("jpeg", file.getvalue())
    image.save(file, "PNG", compress_level=3)
    return EncodedImage("png", file.getvalue())


def pixels_of(bitmap: Bitmap) -> Image.Image:
    """In 8 bits of grey or sRGB, perhaps with transparency."""
    file, region = bitmap.file, bitmap.region
    scale = min(bitmap.scale, sqrt(PIXELS / file.width / file.height))
    width, height = file.width * scale, file.height * scale
    whole = _decoded(file, ceil(width), ceil(height))
    real = region.overlap(bitmap.edges)
    size = max(1, round(width * real.width)), max(1, round(height * real.height))
    image = _resized(whole, real, size)
    across, down = size[0] / real.width, size[1] / real.height
    image = extended(
        image,
        round((real.x - region.x) * across),
        round((real.y - region.y) * down),
        round((region.right - real.right) * across),
        round((region.bottom - real.bottom) * down),
    )
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    if bitmap.grey:
        image = image.convert("LA" if image.mode == "RGBA" else "L")
    if bitmap.pale:
        faded = [round(255 - (255 - tone) * PALE_STRENGTH) for tone in range(256)]
        image = image.point(
            [tone for band in image.mode for tone in (range(256) if band == "A" else faded)]
        )
    image.info.clear()
    return image


def extended(image: Image.Image, left: int, top: int, right: int, bottom: int) -> Image.Image:
    """With its outermost pixels repeated. A mirror would bring words out past a thin border."""
    if not (left or top or right or bottom):
        return image
    x, y = left + image.width, top + image.height
    wide = image.crop((-left, -top, image.width + right, image.height + bottom))
    width, height = wide.size
    for edge, margin in (
        ((left, top, left + 1, y), (0, top, left + 1, y)),
        ((x - 1, top, x, y), (x - 1, top, width, y)),
        ((0, top, width, top + 1), (0, 0, width, top + 1)),
        ((0, y - 1, width, y), (0, y - 1, width, height)),
    ):
        size = margin[2] - margin[0], margin[3] - margin[1]
        wide.paste(wide.crop(edge).resize(size, Image.Resampling.NEAREST), margin)
    return wide


def _resized(image: Image.Image, region: Box, size: tuple[int, int]) -> Image.Image:
    left, top = region.x * image.width, region.y * image.height
    right, bottom = min(1, region.right) * image.width, min(1, region.bottom) * image.height
    if region != WHOLE:
        # Or the filter would blend in what lies next to it, such as the next card's art.
        x, y = (
            min(int(left + _TOLERANCE), image.width - 1),
            min(int(top + _TOLERANCE), image.height - 1),
        )
        ends = max(x + 1, ceil(right - _TOLERANCE)), max(y + 1, ceil(bottom - _TOLERANCE))
        image = image.crop((x, y, *ends))
        left, top = max(0, left - x), max(0, top - y)
        right, bottom = min(image.width, right - x), min(image.height, bottom - y)
    return image.resize(size, Image.Resampling.LANCZOS, (left, top, right, bottom), 2)


# One is kept, as a sheet of art is cropped many times in a row.
@lru_cache(maxsize=1)
def _decoded(file: PictureFile, width: int, height: int) -> Image.Image:
    """The whole picture, upright, and at least this size if it has that many pixels."""
    if file.page is not None:
        from kitgen.drawing.pdf_pages import page_pixels

        return page_pixels(file.page, width, height)
    if file.svg is not None:
        from kitgen.drawing.svg_pictures import render_svg

        return Image.open(BytesIO(render_svg(file, width, height))).convert("RGBA")
    if file.orientation in SIDEWAYS:
        width, height = height, width
    with opened(file.source) as stored:
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        stored.draft(None, (width, height))
        stored.load()
        factor = int(min(stored.width / width, stored.height / height) / 1.5)
        image = _in_srgb(_reduced(stored, factor) if factor > 1 else _in_8_bits(stored))
    return image.transpose(_UPRIGHT[file.orientation]) if file.orientation in _UPRIGHT else image


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In 8 bits. It goes a band at a time, as each conversion of the whole would be a copy."""
    rows = factor * max(1, _BAND_PIXELS // image.width // factor)
    bands = [
        _in_8_bits(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(factor)
        for top in range(0, image.height, rows)
    ]
    reduced = Image.new(bands[0].mode, (bands[0].width, ceil(image.height / factor)))
    for number, band in enumerate(bands):
        reduced.paste(band, (0, number * rows // factor))
    reduced.info = bands[0].info
    return reduced


def _in_8_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion of 16-bit grey turns all but the darkest tones white.
        wide = image.convert("I")
        narrow = wide.point(lambda tone: tone / 257 + 0.5).convert("L")
        if (clear := image.info.get("transparency")) is None:
            return narrow
        alpha = wide.point([255 * (tone != clear) for tone in range(2**16)], "L")
        return Image.merge("RGBA", (narrow, narrow, narrow, alpha))
    if image.mode == "F":
        return image.point(lambda tone: tone * 255).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def _in_srgb(image: Image.Image) -> Image.Image:
    mode = "RGB" if image.mode == "CMYK" else image.mode
    if (profile := image.info.get("icc_profile")) and mode != "L":
        from PIL import ImageCms

        # Viewers pass over a profile that is damaged or for another colour space, and so do we.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image if image.mode == mode else image.convert(mode)
