"""Drawings as pixels, a few at a time, so that memory doesn't grow with the kit."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from PIL.Image import Image

from kitgen.drawing.geometry import Box, Transform, translation
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group
from kitgen.kit.output_folder import StagedFiles
from kitgen.units import INCH
from kitgen.writers.pdf import pdf_bytes
from kitgen.writers.png import page_images

_BATCH = 100
_PAGE_DPI = 300
_COMPRESSION = 3
_ENCODERS = 2


class Viewport(NamedTuple):
    """A window on a drawing, and the pixels that it fills."""

    drawing: Group
    window: Box
    pixels: tuple[int, int]

    @classmethod
    def at(cls, dpi: float, drawing: Group, window: Box) -> "Viewport":
        width, height = (max(1, round(side / INCH * dpi)) for side in window[2:])
        return cls(drawing, window, (width, height))


def rendered(views: Iterable[Viewport], *, transparent: bool = False) -> Iterator[Image]:
    pages = map(_page, views)
    while batch := list(islice(pages, _BATCH)):
        drawings = [page.drawing for page in batch]
        yield from page_images(pdf_bytes(batch), _PAGE_DPI, transparent, drawings)


def png_bytes(image: Image, dpi: float | None = None) -> bytes:
    resolution = (dpi, dpi) if dpi else None
    image.save(file := BytesIO(), "PNG", compress_level=_COMPRESSION, dpi=resolution)
    return file.getvalue()


def write_pngs(
    views: Mapping[str, Viewport], staged: StagedFiles, *, transparent: bool = False
) -> None:
    """Each under its name, marked with its resolution. One is drawn while others are packed."""
    images = rendered(views.values(), transparent=transparent)
    packing: deque[tuple[str, Future[bytes]]] = deque()

    def settle(most: int) -> None:
        while len(packing) > most:
            name, png = packing.popleft()
            staged.path(name).write_bytes(png.result())

    with ThreadPoolExecutor(_ENCODERS) as encoders:
        for (name, view), image in zip(views.items(), images, strict=True):
            dpi = view.pixels[0] / view.window.width * INCH
            packing.append((name, encoders.submit(png_bytes, image, dpi)))
            settle(_ENCODERS)
        settle(0)


def _page(view: Viewport) -> Page:
    width, height = (count * INCH / _PAGE_DPI for count in view.pixels)
    x, y, across, down = view.window
    onto_page = translation(-x, -y).then(Transform(a=width / across, d=height / down))
    return Page(width=width, height=height, drawing=Group((view.drawing,), onto_page))
