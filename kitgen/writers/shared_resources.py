"""What a file need store only once: the groups that recur, and the pictures."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.shapes import Group, Image

if TYPE_CHECKING:
    from kitgen.drawing.bitmaps import Bitmap


class SharedResources:
    """The groups that some drawings repeat, and the images that can share a stored bitmap."""

    def __init__(self, drawings: Iterable[Group]) -> None:
        self.repeated: set[Group] = set()
        # What to draw in place of each image that is a part, or a smaller copy, of a stored bitmap.
        self.crops: dict[Image, Group] = {}
        seen: set[Group] = set()
        uses: dict[object, list[Image]] = {}
        waiting = list(drawings)
        while waiting:
            group = waiting.pop()
            if group in seen:
                self.repeated.add(group)
                continue
            seen.add(group)
            for shape in group.shapes:
                if type(shape) is Group:
                    waiting.append(shape)
                elif type(shape) is Image:
                    bitmap = shape.bitmap
                    uses.setdefault((bitmap.file, bitmap.grey, bitmap.edges), []).append(shape)
        self.has_pictures = bool(uses)
        pages = (images[0].bitmap.file.page for images in uses.values())
        self.copied_pages = [page for page in pages if page]
        for images in uses.values():
            stored = _covering([image.bitmap for image in images])
            self.crops |= {each: _crop(each, stored) for each in images if each.bitmap != stored}


def _covering(bitmaps: "list[Bitmap]") -> "Bitmap":
    if len(set(bitmaps)) == 1:
        return bitmaps[0]
    scale = max(bitmap.scale for bitmap in bitmaps)
    return replace(bitmaps[0], region=Box.holding([b.region for b in bitmaps]), scale=scale)


def _crop(image: Image, stored: "Bitmap") -> Group:
    box, shown, kept = image.box, image.bitmap.region, stored.region
    across, down = box.width / shown.width, box.height / shown.height
    x, y = box.x - (shown.x - kept.x) * across, box.y - (shown.y - kept.y) * down
    whole = Image(stored, Box(x, y, kept.width * across, kept.height * down))
    return Group((whole,), clip=rectangle(box))
