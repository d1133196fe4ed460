"""The theme's colours as the pages use them, in full colour, in grey or with little ink."""

from typing import NamedTuple

from kitgen.drawing.colours import BLACK, WHITE, contrast, grey, mix, readable, text_on, tint
from kitgen.drawing.ink_modes import Ink
from kitgen.drawing.theme import Theme
from kitgen.frozen import frozen_value


class Shades(NamedTuple):
    """One colour's family. Each colour of text can be read on the ground that it is for."""

    line: str
    band: str
    on_band: str
    soft: str  # A pale band.
    panel: str
    rule: str  # A hairline on the panel.
    strong: str  # Text on the pale band, the panel or the page.

    @property
    def bar(self) -> str:
        """A chart's bar, which must stand out from the panel in grey too. Low ink outlines it."""
        return WHITE if self.band == WHITE != self.line else mix(self.band, self.strong, 0.5)


@frozen_value
class Palette:
    theme: Theme
    ink: Ink

    def colour(self, written: str) -> str:
        colour = self.theme.colour(written or "primary") or self.theme.colours["primary"]
        return grey(colour) if self.ink == "grey" else colour

    def shades(self, written: str) -> Shades:
        colour = self.colour(written)
        soft = tint(colour, 0.82)
        strong = readable(colour, soft)
        if self.ink == "low":
            return Shades(strong, WHITE, strong, WHITE, WHITE, tint(strong, 0.6), strong)
        return Shades(colour, colour, text_on(colour), soft, tint(colour, 0.95), soft, strong)

    @property
    def text(self) -> str:
        """The pages are white whatever the theme's paper, so its ink may need darkening."""
        ink = self.colour("ink")
        return ink if contrast(ink, WHITE) >= 9 else mix(ink, BLACK, 0.85)

    @property
    def quiet(self) -> str:
        return tint(self.text, 0.2)

    @property
    def ray(self) -> str:
        """The faint pattern in the cover's title block."""
        main = self.shades("primary")
        return main.band if self.ink == "low" else mix(main.band, main.on_band, 0.07)
