"""The render context: a kit's scenario, theme and words."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

from kitgen import bundled, limits, markup
from kitgen.drawing.colours import READABLE, WHITE, luminance
from kitgen.drawing.font_fallback import no_font_has
from kitgen.drawing.geometry import Box, Point
from kitgen.drawing.page import A4_ROOM, PageRoom
from kitgen.drawing.shapes import Group
from kitgen.drawing.text import SetText, TextStyle, set_text
from kitgen.drawing.theme import Theme
from kitgen.frozen import frozen
from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.rendering.colour_messages import (
    inline_colour_problems,
    keyword_colour_problems,
    no_such_colour,
)
from kitgen.rendering.diagnostics import Diagnostics
from kitgen.rendering.step_budget import StepBudget
from kitgen.rules.edition import Edition
from kitgen.scenario.model.values import Text
from kitgen.words import Words

NOTHING = Group(())
LOWEST_DPI = 150


@frozen
class RenderContext:
    """What every piece of one kit is drawn with. Its methods report a bad value, and carry on.

    Drawing changes only `diagnostics` and `budget`. To draw the kit afresh, `replace` the first.
    """

    edition: Edition
    theme: Theme
    words: Words
    diagnostics: Diagnostics
    marks_boxes: bool = False  # Whether `layout.drawn_boxes` can find a face's boxes.
    limits_steps: bool = True
    page: PageRoom = A4_ROOM  # For pieces that fill a page.

    @cached_property
    def budget(self) -> StepBudget:
        return StepBudget(self.edition if self.limits_steps else None)

    @property
    def subject(self) -> str:
        """What is being drawn, as messages name it: "the card 'Joker'"."""
        return self.diagnostics.subject

    def place(self, source: object) -> Location:
        return self.diagnostics.place(source)

    def write(self, text: str, box: Box, style: TextStyle) -> Group:
        """Text that must fit its box."""
        # Dark type lies on paper or a pale tint. What pale type lies on is not known here.
        self.check_colours(text, style, WHITE if luminance(style.colour) < 0.5 else None)
        return self.accept(set_text(text, box, style), text)

    def check_colours(
        self, text: str, style: TextStyle, background: str | None, needed: float = READABLE
    ) -> None:
        """Warn of colours within the text that are unknown, or lack the contrast that is needed."""
        if "</" in text:
            at = self.place(text)
            self.diagnostics.add(inline_colour_problems(text, self.theme, background, needed, at))
        if background and style.face.inline.keywords:
            self.diagnostics.add(keyword_colour_problems(text, style, background, needed))

    def accept(self, setting: SetText, text: str) -> Group:
        """Take text that is already set, noting overflow and missing glyphs."""
        self.diagnostics.uses_icons |= setting.icons
        if setting.missing:
            self.diagnostics.report(
                "missing-glyph", no_font_has(setting.missing, self.subject), text
            )
        if not setting.fits:
            message = (
                f'"{_first_words(text)}" doesn\'t fit on {self.subject}, '
                f"even at {setting.size:g} pt. Shorten it, or choose a larger size."
            )
            self.diagnostics.report("overflow", message, text)
        return setting.shape

    def icon(self, name: str, box: Box, colour: str) -> Group:
        """Nothing, if the name is empty."""
        if not name:
            return NOTHING
        own = self.theme.inline.icons
        if icon := own.get(markup.icon_name(name)) if own else None:
            side = min(box.width, box.height)
            self._check_sharpness(f"The icon :{icon.name}:", icon.dpi(side), icon)
            return icon.draw(box, colour)
        if name not in bundled.icon_names():
            hint = suggest(name, (*own, *bundled.icon_names()), most=5)
            self.diagnostics.report("unknown-name", f"There is no icon '{name}'. {hint}", name)
            return NOTHING
        self.diagnostics.uses_icons = True
        return self.theme.inline.icon(name, box, colour)

    def colour(self, written: str, default: str = "primary") -> str:
        """A colour as `#rrggbb`; the default, if none is written."""
        colour = self.theme.colour(written or default)
        if colour is None:
            self.diagnostics.report(
                "unknown-name", no_such_colour(written, self.theme.colours), written
            )
        return colour or self.theme.colours["primary"]

    def picture(
        self,
        name: str,
        box: Box,
        fit: Literal["fit", "fill"] = "fit",
        crop: Box | None = None,
        bleed: Box | None = None,
        focus: Point = (0.5, 0.5),
    ) -> Group:
        from kitgen.drawing.picture_files import PictureTooBig
        from kitgen.drawing.pictures import picture

        try:
            path = self.edition.scenario.folders.find_picture(name, self.place(name))
            placed = picture(path, box, fit, crop, bleed, focus)
        except KitError as error:
            self.diagnostics.add(
                replace(p, subject_at=self.diagnostics.subject_at) for p in error.problems
            )
            return NOTHING
        except ValueError as error:
            code = "too-big" if isinstance(error, PictureTooBig) else "bad-value"
            self.diagnostics.report(code, f"The picture '{name}' can't be used. {error}", name)
            return NOTHING
        for warning in placed.warnings:
            self.diagnostics.report(
                "bad-value", f"The picture '{name}' {warning}.", name, "warning"
            )
        self._check_sharpness(f"The picture '{name}'", placed.dpi, name)
        return placed.shape

    def _check_sharpness(self, what: str, dpi: float | None, source: object) -> None:
        if dpi is not None and dpi < LOWEST_DPI:
            message = (
                f"{what} prints at {dpi:.0f} dpi on {self.subject}, and "
                f"will look blurred. Use one large enough for {LOWEST_DPI} dpi, or better 300."
            )
            self.diagnostics.report("low-resolution", message, source, "warning")

    def copies(self, count: Text) -> int:
        """How many of a piece to make. Raises KitError past the limit for a whole kit."""
        copies = max(0, self.edition.number(count))
        if copies > limits.PIECES:
            raise too_many_pieces(self.place(count))
        return copies


def too_many_pieces(at: Location) -> KitError:
    message = f"A kit can have {limits.PIECES:,} pieces. Lower the counts, or split the kit."
    return KitError(Problem("too-big", message, at))


def _first_words(text: str) -> str:
    words = " ".join(markup.plain(text[:200]).split())
    return words if len(words) <= 40 else f"{words[:37]}..."
