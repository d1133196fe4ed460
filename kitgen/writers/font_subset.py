"""Font subsets: a font with only the glyphs that are used, to be embedded."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import uharfbuzz as hb

from kitgen.drawing.font_files import COLOUR_TABLES
from kitgen.drawing.fonts import Font
from kitgen.drawing.text_shaping import ClusterGlyphs
from kitgen.problems import KitError, Location, Problem

_UNUSED_TABLES = ("GSUB", "GPOS", "GDEF", "BASE", "MATH", *COLOUR_TABLES)


def subset(
    font: Font, drawn: Sequence[ClusterGlyphs], advances: Sequence[int], exact_widths: bool = False
) -> tuple[bytes, list[int]]:
    """A TrueType font with a glyph for each cluster, and their numbers. KitError if damaged."""
    plain_font = "glyf" in font.face.table_tags and not (font.face.has_var_data or font.synthetic)
    with _naming_damage(font):
        if plain_font and all(len(glyphs) == 1 and glyphs[0][1:] == (0, 0) for glyphs in drawn):
            kept = [glyphs[0][0] for glyphs in drawn]
            if not exact_widths or [*map(font.shaper.get_glyph_h_advance, kept)] == [*advances]:
                return _subset_glyphs(font, kept)
        return _redrawn(font, drawn, advances), list(range(1, len(drawn) + 1))


def subset_for_text(font: Font, text: str, *, small_caps: bool = False) -> bytes:
    """A font in which another program can shape this text. KitError if it is damaged.

    With `small_caps`, its own small capitals stand in the place of its small letters.
    """
    request = hb.SubsetInput()
    request.unicode_set.update(sorted(set(map(ord, text))))
    request.drop_table_tag_set.update(_numbered(COLOUR_TABLES))
    request.layout_feature_tag_set.update(_numbered(["smcp"] if small_caps else []))
    request.flags = hb.SubsetFlags.NO_HINTING
    with _naming_damage(font):
        if font.face.has_var_data:
            request.pin_all_axes_to_default(font.face)
            request.pin_axis_location(font.face, "wght", font.weight)
        data: bytes = hb.subset(font.face, request).blob.data
        data = _with_small_capitals(data) if small_caps else data
        return _restyled(font, data) if font.synthetic else data


def _with_small_capitals(data: bytes) -> bytes:
    """WeasyPrint's text can be searched only for the glyphs that the character map names."""
    from fontTools.ttLib import TTFont

    shaper, font = hb.Font(hb.Face(data)), TTFont(BytesIO(data), recalcTimestamp=False)
    for table in (each for each in font["cmap"].tables if each.isUnicode()):
        for code in table.cmap:
            buffer = hb.Buffer()
            buffer.add_codepoints([code])
            buffer.guess_segment_properties()
            hb.shape(shaper, buffer, {"smcp": True})
            if len(glyphs := buffer.glyph_infos) == 1:
                table.cmap[code] = font.getGlyphName(glyphs[0].codepoint)
    font.save(file := BytesIO())
    return file.getvalue()


@contextmanager
def _naming_damage(font: Font) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError, RuntimeError, struct.error, hb.HarfBuzzError):
        message = "This font is damaged. Copy or download it again, or choose another."
        raise KitError(Problem("bad-value", message, Location(str(font.path)))) from None


def _numbered(tags: Sequence[str]) -> list[int]:
    return [int.from_bytes(tag.encode()) for tag in tags]


def _subset_glyphs(font: Font, glyphs: list[int]) -> tuple[bytes, list[int]]:
    request = hb.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update(_numbered(_UNUSED_TABLES))
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    plan = hb.SubsetPlan(font.face, request)
    renumbered = plan.old_to_new_glyph_mapping
    return plan.execute().blob.data, [renumbered[glyph] for glyph in glyphs]


def _redrawn(font: Font, drawn: Sequence[ClusterGlyphs], advances: Sequence[int]) -> bytes:
    """The slower way, for OpenType curves, variable fonts and clusters of several glyphs."""
    from fontTools.fontBuilder import FontBuilder

    names = [".notdef", *(f"cluster{index}" for index in range(len(drawn)))]
    glyphs = {
        name: _merged(font.shaper, each) for name, each in zip(names, [(), *drawn], strict=True)
    }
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


def _restyled(font: Font, data: bytes) -> bytes:
    """A subset of the font, with its thickened or slanted outlines in place of its own."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib import TTFont

    shaper, tables = font.shaper_for(hb.Face(data)), TTFont(BytesIO(data), recalcTimestamp=False)
    names = [".notdef", *(f"glyph{number}" for number in range(1, shaper.face.glyph_count))]
    for tag in {"CFF ", "CFF2", "VORG"} & set(tables.keys()):
        del tables[tag]
    tables.sfntVersion = "\0\1\0\0"
    tables.setGlyphOrder(names)
    builder = FontBuilder(font=tables)
    builder.isTTF = True
    builder.setupMaxp()
    glyphs = {name: _merged(shaper, ((number, 0, 0),)) for number, name in enumerate(names)}
    builder.setupGlyf(glyphs)
    advances = map(shaper.get_glyph_h_advance, range(len(names)))
    builder.setupHorizontalMetrics(
        {name: (advance, glyphs[name].xMin) for name, advance in zip(names, advances, strict=True)}
    )
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := BytesIO())
    return file.getvalue()


def _merged(shaper: hb.Font, glyphs: ClusterGlyphs) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    quadratic = Cu2QuPen(pen, max_err=shaper.face.upem / 2000)
    for glyph, x, y in glyphs:
        shaper.draw_glyph_with_pen(glyph, TransformPen(quadratic, (1, 0, 0, 1, x, y)))
    return pen.glyph()
