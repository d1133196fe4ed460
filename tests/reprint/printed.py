"""Reprints a source, and reads the cards back from the printed PDF."""

from functools import cached_property
from math import dist

from PIL import ImageStat

from kitgen.drawing.geometry import Box
from kitgen.units import INCH
from tests.readback import pdf_images
from tests.reprint.sources import colour
from tests.running import kitgen, manifest_of, without_limits

DPI = 100


class Printed:
    """The result of `kitgen cards`."""

    def __init__(self, source, *options):
        output = source.parent / "output"
        with without_limits():
            self.said = " ".join(kitgen("cards", source, "-o", output, *options).output.split())
        self.folder = output / source.stem
        self.pdf = self.folder / "kit.pdf"
        self.entries = manifest_of(self.folder)["pieces"]

    @cached_property
    def pages(self):
        return pdf_images(self.pdf, DPI)

    @property
    def is_sure(self):
        return "warning" not in self.said and not (self.folder / "grid-guess.png").exists()

    @property
    def sizes(self):
        return {tuple(sorted((each["width"], each["height"]))) for each in self.entries}

    def side(self, side):
        return [each for each in self.entries if each["side"] == side]

    def numbers(self, side="front", among=range(100), tint=(1, 1, 1)):
        """The card that each side shows, going by the colour at its middle."""
        tinted = {n: [c * t for c, t in zip(colour(n), tint, strict=True)] for n in among}
        seen = (self.colour(each, 0.5, 0.5) for each in self.side(side))
        return [min(tinted, key=lambda n: dist(tinted[n], each)) for each in seen]

    def face(self, entry, bleed=0):
        """Upright."""
        box = Box(entry["x"], entry["y"], entry["width"], entry["height"]).inset(-bleed)
        edges = [round(n / INCH * DPI) for n in (box.x, box.y, box.right, box.bottom)]
        return self.pages[entry["page"] - 1].crop(edges).rotate(entry["rotation"], expand=True)

    def colour(self, entry, across, down):
        face = self.face(entry)
        x, y = round(across * face.width), round(down * face.height)
        return ImageStat.Stat(face.crop((x - 2, y - 2, x + 2, y + 2))).mean

    def rim(self, entry, bleed=1.5):
        """Every colour from a little inside the cut to so far outside, but for the corners."""
        face, depth, corner = self.face(entry, bleed), round(2 * bleed / INCH * DPI), 30
        width, height = face.size
        strips = [(x, corner, x + depth, height - corner) for x in (0, width - depth)]
        strips += [(corner, y, width - corner, y + depth) for y in (0, height - depth)]
        return {rgb for strip in strips for _, rgb in face.crop(strip).getcolors(10**5)}

    def title_is_on_top(self, entry):
        face = self.face(entry).convert("L")
        width, height = face.size
        top, bottom = (
            ImageStat.Stat(face.crop((20, y, width - 20, y + height // 4))).stddev[0]
            for y in (15, height * 3 // 4 - 15)
        )
        return top > 3 * bottom + 1
