"""Makes a small TrueType font that has one glyph for each cluster in use."""

import struct
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import uharfbuzz as hb

from kitgen.drawing.fonts import Font
from kitgen.problems import KitError, Location, Problem

# A cluster's glyphs, each with its x and y.
Drawn = tuple[tuple[int, int, int], ...]

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"COLR", b"CPAL", b"CBDT", b"sbix")


def subset(font: Font, drawn: Sequence[Drawn], advances: Sequence[int]) -> tuple[bytes, list[int]]:
    """The font file, and each cluster's glyph number in it. KitError if the font is damaged."""
    plain_font = "glyf" in font.face.table_tags and not font.face.has_var_data
    try:
        if plain_font and all(len(glyphs) == 1 and glyphs[0][1:] == (0, 0) for glyphs in drawn):
            return _cut_down(font, [glyphs[0][0] for glyphs in drawn])
        return _redrawn(font, drawn, advances), list(range(1, len(drawn) + 1))
    except (ValueError, OverflowError, RuntimeError, struct.error, hb.HarfBuzzError):
        message = "This font is damaged. Copy or download it again, or choose another."
        raise KitError(Problem("bad-value", message, Location(str(font.path)))) from None


def _cut_down(font: Font, glyphs: list[int]) -> tuple[bytes, list[int]]:
    request = hb.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update([int.from_bytes(tag) for tag in _UNUSED_TABLES])
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    plan = hb.SubsetPlan(font.face, request)
    renumbered = plan.old_to_new_glyph_mapping
    return plan.execute().blob.data, [renumbered[glyph] for glyph in glyphs]


def _redrawn(font: Font, drawn: Sequence[Drawn], advances: Sequence[int]) -> bytes:
    """The slower way, for OpenType curves, variable fonts and clusters of several glyphs."""
    from fontTools.fontBuilder import FontBuilder

    names = [".notdef", *(f"cluster{index}" for index in range(len(drawn)))]
    glyphs = {name: _merged(font, each) for name, each in zip(names, [(), *drawn], strict=True)}
    builder = FontBuilder(font.units, isTTF=True)
    builder.updateHead(created=2**31, modified=2**31)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {n: (advance, glyphs[n].xMin) for n, advance in zip(names, [0, *advances], strict=True)}
    )
    builder.setupHorizontalHeader(ascent=font.units, descent=-font.units // 4)
    builder.setupNameTable({"familyName": font.name, "styleName": "Regular", "psName": font.name})
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := BytesIO())
    return file.getvalue()


def _merged(font: Font, glyphs: Drawn) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    quadratic = Cu2QuPen(pen, max_err=font.units / 2000)
    for glyph, x, y in glyphs:
        font.shaper.draw_glyph_with_pen(glyph, TransformPen(quadratic, (1, 0, 0, 1, x, y)))
    return pen.glyph()
