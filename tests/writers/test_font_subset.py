import pytest

from kitgen.drawing.fonts import default_typeface
from kitgen.problems import KitError
from kitgen.writers.font_subset import subset


def test_a_glyph_placed_beyond_all_reason_names_the_damaged_font():
    font = default_typeface().regular
    glyph = font.shaper.get_nominal_glyph(ord("H"))
    with pytest.raises(KitError, match=r"FiraSans-Regular\.ttf: This font is damaged"):
        subset(font, [((glyph, 40_000, 0),)], [600])
