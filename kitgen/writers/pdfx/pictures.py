"""Pictures as PDF images in a press's inks."""

import zlib
from io import BytesIO

from PIL import Image

from kitgen.drawing.bitmaps import JPEG_SIDE, Bitmap, pixels_of
from kitgen.writers.pdf_objects import Entries, PdfFile
from kitgen.writers.pdfx.press import Press

_JPEG_QUALITY = 95
_WORTH_THE_LOSS = 2  # How many times smaller a JPEG must be.


def add_picture(pdf: PdfFile, bitmap: Bitmap, press: Press) -> str:
    """Returns the reference to it. A grey picture takes only black ink."""
    image, more = pixels_of(bitmap), {}
    if image.has_transparency_data:
        mask = _entries(image) | {"ColorSpace": "/DeviceGray"}
        more["SMask"] = pdf.add_stream(image.getchannel("A").tobytes(), mask)
    if image.mode in ("L", "LA"):
        bare = Image.new("L", image.size)
        inked = Image.merge("CMYK", (bare, bare, bare, image.getchannel("L").point(press.blacks)))
    else:
        inked = press.picture(image.convert("RGB"))
    return add_inked(pdf, inked, more, lossy=bitmap.file.photograph)


def add_inked(pdf: PdfFile, cmyk: Image.Image, more: Entries | None = None, *, lossy: bool) -> str:
    entries = _entries(cmyk) | {"ColorSpace": "/DeviceCMYK", **(more or {})}
    exact = zlib.compress(cmyk.tobytes(), 3)
    if lossy and max(cmyk.size) <= JPEG_SIDE:
        cmyk.save(file := BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        if file.tell() * _WORTH_THE_LOSS < len(exact):
            # A JPEG in CMYK is stored as a negative.
            negative = {"Filter": "/DCTDecode", "Decode": "[1 0 1 0 1 0 1 0]"}
            return pdf.add_stream(file.getvalue(), entries | negative)
    return pdf.add_stream(exact, entries | {"Filter": "/FlateDecode"})


def add_stencil(pdf: PdfFile, shape: Image.Image) -> str:
    """An image that paints the current colour wherever this one-bit picture is set."""
    entries = _entries(shape) | {"ImageMask": "true", "Decode": "[1 0]"}
    return pdf.add_stream(shape.tobytes(), entries)


def _entries(image: Image.Image) -> dict[str, str | int]:
    return {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "BitsPerComponent": 1 if image.mode == "1" else 8,
    }
