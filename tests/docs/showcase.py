"""Remakes the README's picture from the bundled kits."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

import kitgen
from kitgen.writers.png import page_images
from tests.running import manifest_of

PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "kits.png"
# Each is a page's number, or the id of a piece on the page.
SHOWN = [("toyman", 1), ("toyman", "joker"), ("ucwf", "disc"), ("megalopolis", 7), ("motorcade", 3)]
DPI, GAP = 46, 18


def page_of(name, which, output):
    kit = kitgen.build(name, output, formats=["pdf"])
    pages = {entry["id"]: entry["page"] for entry in reversed(manifest_of(kit.folder)["pieces"])}
    page = list(page_images(kit.folder / "kit.pdf", 2 * DPI))[pages.get(which, which) - 1]
    return page.reduce(2)


def on_a_table(pages):
    width, height = pages[0].size
    table = Image.new("RGB", (len(pages) * (width + GAP) + GAP, height + 2 * GAP), "#dfe2e7")
    lefts = range(GAP, table.width, width + GAP)
    for left in lefts:
        table.paste("#8d929b", (left, GAP + 3, left + width, GAP + height + 3))
    table = table.filter(ImageFilter.GaussianBlur(4))
    for left, page in zip(lefts, pages, strict=True):
        table.paste(page, (left, GAP))
    return table


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        table = on_a_table([page_of(*each, folder) for each in SHOWN])
    small = table.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(PICTURE, optimize=True)
