"""The `picture` element: an image file, fitted to its box and clipped to the box's shape."""

from typing import Literal

from kitgen.drawing.geometry import Box, Point, rotation
from kitgen.drawing.outlines import transformed
from kitgen.drawing.shapes import Group, Image
from kitgen.layout.box_frame import BoxFrame
from kitgen.layout.element import Element
from kitgen.layout.key_readers import ElementKey, KeyReader, WordReader, number_between
from kitgen.layout.paints import read_point
from kitgen.layout.resolved_box import ResolvedBox
from kitgen.problems import KitError
from kitgen.scenario.model.values import Verbatim

_STEPS_FOR_A_PICTURE = 20
_SVG_PIXELS = 8_000_000  # A bitmap of this size takes as long as a plain SVG.


def _read_crop(_: KeyReader, text: str) -> Box:
    parts = text.replace(",", " ").replace("%", " ").split()
    if len(parts) == 4:
        crop = Box(*(number_between(part, 0, 100) / 100 for part in parts))
        if crop.width and crop.height and max(crop.right, crop.bottom) < 1.0001:
            return crop
    raise ValueError("Give left, top, width and height inside the picture, like 10% 0% 80% 50%.")


FIT: ElementKey[Literal["fit", "fill"]] = ElementKey(
    "fit", WordReader[Literal["fit", "fill"]]("fit", "fill"), "fit"
)
CROP: ElementKey[Box | None] = ElementKey("crop", _read_crop, None)
FOCUS: ElementKey[Point] = ElementKey("focus", lambda _, text: read_point(text), (0.5, 0.5))


class PictureElement(Element):
    keys = (FIT, CROP, FOCUS)
    hides_background = True

    def draw(
        self, box: ResolvedBox, frame: BoxFrame, squeeze: int | None, background: str | None
    ) -> Group:
        # Each such refusal may take seconds, and the first has already stopped the build.
        if self.context.budget.picture_refused and box.content.lower().endswith(".svg"):
            return Group(())
        style, picture = box.style, self._load(box, frame)
        if style.shape == "rectangle" and not (style.radius or style.has_own_shape):
            return picture
        outline = frame.outline
        if style.rotate in (90, 180, 270):  # The picture will turn, and the outline stays put.
            outline = transformed(outline, rotation(-style.rotate, frame.box.centre))
        return Group((picture,), clip=outline)

    def check(self, content: Verbatim) -> None:
        try:
            self.context.edition.scenario.folders.find(content, content.at)
        except KitError as error:
            self.context.diagnostics.add(error.problems)

    def _load(self, box: ResolvedBox, frame: BoxFrame) -> Group:
        diagnostics, fit, crop = self.context.diagnostics, box.style[FIT], box.style[CROP]
        budget = self.context.budget
        with diagnostics.captured() as found:
            picture = self.context.picture(
                box.content, frame.inside, fit, crop, frame.bleed, box.style[FOCUS]
            )
        diagnostics.add(found)
        budget.picture_refused |= any(problem.code == "too-big" for problem in found)
        budget.face_steps += _STEPS_FOR_A_PICTURE
        for shape in picture.shapes:
            if isinstance(shape, Image):
                file, scale = shape.bitmap.file, shape.bitmap.scale
                pixels = _SVG_PIXELS if file.svg else file.width * file.height
                budget.spend_on_picture(file, scale, pixels, diagnostics.subject_at)
        return picture
