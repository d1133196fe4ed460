"""Font files, and the typefaces that say which font to try first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from zlib import crc32

import uharfbuzz as hb

from kitgen import bundled
from kitgen.drawing.font_families import (
    BOLD,
    REGULAR,
    SEMIBOLD,
    FamilyMember,
    family_member,
    relatives,
)
from kitgen.drawing.font_files import COLOUR_TABLES, FONT_BYTES, read_face
from kitgen.drawing.geometry import Point
from kitgen.drawing.inline_styles import InlineStyles, inline_styles
from kitgen.drawing.outlines import CLOSE, Outline, Segment
from kitgen.frozen import frozen

# In the order of `Typeface.styles`.
_BUNDLED_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
_EMOJI = "NotoEmoji-Regular.ttf"
_BUNDLED_SYMBOLS = ("NotoSansSymbols2-Regular.ttf", "DejaVuSans.ttf", _EMOJI)
_THICKENING = 0.036, 0.014  # Ems added to a stroke, across and down.
_SLANT = 0.2
_NO_INLINE_STYLES = inline_styles()


class Font:
    """One face of a font file. Glyphs are measured in its own `units` to the em, with y up.

    It is `thickened` or `slanted` to stand in for a bold or italic that its family lacks.
    Its `tracking`, in units, is added to the width of each letter.
    """

    def __init__(
        self,
        path: Path,
        index: int,
        face: hb.Face,
        weight: int,
        thickened: bool,
        slanted: bool,
        tracking: int = 0,
    ) -> None:
        self.tracking = tracking
        self.path, self.index, self.face = path, index, face
        self.weight, self.thickened, self.slanted = weight, thickened, slanted
        self.units: int = face.upem
        self.shaper = self.shaper_for(face)
        self.outline, self.reach = cache(self._outline), cache(self._reach)

    def __reduce__(self) -> tuple[Callable[..., "Font"], tuple[object, ...]]:
        if self.tracking:
            return Font.tracked, (self.tracked(0), self.tracking / self.units)
        return load_font, (self.path, self.index, self.weight, self.thickened, self.slanted)

    def tracked(self, ems: float) -> "Font":
        """With this much space added to each letter."""
        style = self.path, self.index, self.face, self.weight, self.thickened, self.slanted
        return _font(*style, units) if (units := round(ems * self.units)) else _font(*style)

    def shaper_for(self, face: hb.Face) -> hb.Font:
        """What draws this font's face, or a subset of it, in this font's style."""
        shaper = hb.Font(face)
        # A variable font's default is often its thinnest weight.
        shaper.set_variations({"wght": self.weight})
        if self.thickened:
            shaper.synthetic_bold = (*_THICKENING, False)
        if self.slanted:
            shaper.synthetic_slant = _SLANT
        return shaper

    @property
    def synthetic(self) -> bool:
        return self.thickened or self.slanted

    @cached_property
    def member(self) -> FamilyMember:
        return family_member(self.path, self.index, self.face)

    def styled(self, bold: bool, italic: bool) -> "Font":
        """Thickened and slanted as asked, unless it is so already."""
        thickened = bold and self.member.weight_near(self.weight) < SEMIBOLD
        slanted = italic and not self.member.slanted
        return _font(self.path, self.index, self.face, self.weight, thickened, slanted)

    @property
    def as_designed(self) -> "Font":
        return _font(self.path, self.index, self.face, self.weight, False, False)

    @cached_property
    def name(self) -> str:
        """The PostScript name, in characters that are safe in any file."""
        name = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        name = "".join(c for c in name if c.isascii() and (c.isalnum() or c == "-"))[:60] or "Font"
        return name + "-Bold" * self.thickened + "-Oblique" * self.slanted

    @cached_property
    def checksum(self) -> int:
        """Tells this font from others, in the same way on every machine."""
        head = self.face.reference_table("head").data
        return crc32(f"{self.name} {self.index} {self.weight}".encode() + head)

    @cached_property
    def cap_height(self) -> float:
        """The height of a capital, in ems."""
        glyph = self.shaper.get_nominal_glyph(ord("H"))
        return (self.reach(glyph)[0] / self.units if glyph else 0) or 0.7

    def has_ink(self, glyph: int) -> bool:
        """A colour font gives a size even to the emoji for which it has no outline."""
        return bool(self.outline(glyph)) if self._is_coloured else any(self.reach(glyph))

    @cached_property
    def _is_coloured(self) -> bool:
        return not set(COLOUR_TABLES).isdisjoint(self.face.table_tags)

    def _reach(self, glyph: int) -> tuple[int, int]:
        """The y of a glyph's highest and lowest ink."""
        extents = self.shaper.get_glyph_extents(glyph)
        return (extents.y_bearing, extents.y_bearing + extents.height) if extents else (0, 0)

    def _outline(self, glyph: int) -> Outline:
        pen = _OutlinePen()
        self.shaper.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.segments)


@frozen
class Typeface:
    """Four styles, the fonts to try for characters that they lack, and how words are set in it."""

    regular: Font
    bold: Font
    italic: Font
    bold_italic: Font
    fallback: tuple[Font, ...] = ()
    inline: InlineStyles = _NO_INLINE_STYLES
    tracking: float = 0  # In ems.
    small_caps: bool = False

    @property
    def styles(self) -> tuple[Font, Font, Font, Font]:
        return self.regular, self.bold, self.italic, self.bold_italic

    def font(self, bold: bool = False, italic: bool = False) -> Font:
        return self.styles[bold + 2 * italic]

    def own_fallbacks(self, bold: bool, italic: bool) -> Iterator[Font]:
        """The other fonts that were asked for by name, best first."""
        yield self.regular
        for font in self.fallback:
            yield _family_of(font).font(bold, italic)
            yield font


@lru_cache(maxsize=256)
def varied(
    face: Typeface, inline: InlineStyles, tracking: float = 0, small_caps: bool = False
) -> Typeface:
    """The same object each time, as shaped words are cached by typeface."""
    return replace(face, inline=inline, tracking=tracking, small_caps=small_caps)


def bundled_fonts(bold: bool = False, italic: bool = False) -> Iterator[Font]:
    """The fonts that follow every typeface. Each is opened only when it is reached."""
    for name in (f"FiraSans-{_BUNDLED_STYLES[bold + 2 * italic]}.ttf", *_BUNDLED_SYMBOLS):
        yield _bundled_font(name)


@cache
def _bundled_font(name: str) -> Font:
    return load_font(bundled.FONTS / name)


def emoji_font() -> Font:
    return _bundled_font(_EMOJI)


def is_emoji_font(font: Font) -> bool:
    """Whether it is the bundled emoji font, which is not opened to tell."""
    return font.path == bundled.FONTS / _EMOJI


def typeface(
    regular: Path | Font,
    bold: Path | Font | None = None,
    italic: Path | Font | None = None,
    bold_italic: Path | Font | None = None,
    fallback: tuple[Path | Font, ...] = (),
    family: list[FamilyMember] | None = None,
) -> Typeface:
    """A typeface from its files. ValueError if one is no font.

    A style that is left out is looked for in the `family`, which is otherwise what lies beside the
    regular file; or else it is made from the nearest.
    """
    plain = _opened(regular)
    family = family or ([] if bold and italic and bold_italic else relatives(plain.member))
    weight = plain.member.weight_near(REGULAR)
    upright = [each for each in family if each.slanted == plain.member.slanted]
    sloping = [each for each in family if each.slanted]
    heavy = _opened(bold, BOLD) if bold else _bolder(upright, weight)
    slanted = _opened(italic) if italic else _as_heavy(sloping, weight)
    both = _opened(bold_italic, BOLD) if bold_italic else _bolder(sloping, weight)
    if not both and heavy:
        both = heavy.styled(bold=False, italic=True)
    slanted = slanted or plain.styled(bold=False, italic=True)
    styles = plain, heavy or _thickened(plain), slanted, both or _thickened(slanted)
    return _typeface(styles, tuple(map(_opened, fallback)))


def _opened(font: Path | Font, weight: int = REGULAR) -> Font:
    return (
        load_font(font.path, font.index, weight)
        if isinstance(font, Font)
        else load_font(font, 0, weight)
    )


@lru_cache(maxsize=64)
def _family_of(font: Font) -> Typeface:
    return typeface(font)


def _bolder(family: list[FamilyMember], weight: float) -> Font | None:
    found = [each for each in family if each.weight_near(BOLD) >= max(SEMIBOLD, weight + 100)]
    return _first_whole(sorted(found, key=lambda each: abs(each.weight_near(BOLD) - BOLD)), BOLD)


def _as_heavy(family: list[FamilyMember], weight: float) -> Font | None:
    return _first_whole([each for each in family if each.weight_near(REGULAR) == weight], REGULAR)


def _first_whole(members: list[FamilyMember], weight: int) -> Font | None:
    for each in members:
        with suppress(ValueError):  # The user didn't name it, so it is no fault of the theme's.
            return load_font(each.path, each.number, weight)
    return None


def _thickened(font: Font) -> Font:
    return _font(font.path, font.index, font.face, font.weight, True, font.slanted)


def default_typeface() -> Typeface:
    """Fira Sans, in its four styles."""
    regular, bold, italic, both = (bundled.FONTS / f"FiraSans-{s}.ttf" for s in _BUNDLED_STYLES)
    return typeface(regular, bold, italic, both)


def load_font(
    path: Path,
    index: int = 0,
    weight: int = REGULAR,
    thickened: bool = False,
    slanted: bool = False,
) -> Font:
    """The same Font each time, until the file changes. Only a variable font heeds `weight`."""
    try:
        status = path.stat()
        if status.st_size > FONT_BYTES:
            raise ValueError(f"'{path.name}' is over {FONT_BYTES // 10**6} MB. Use a smaller font.")
        face = _face(path, index, (status.st_mtime_ns, status.st_size))
    except (OSError, hb.HarfBuzzError):
        raise ValueError(f"'{path.name}' can't be read. Check that it opens as a font.") from None
    return _font(path, index, face, weight if face.has_var_data else REGULAR, thickened, slanted)


@cache
def _face(path: Path, index: int, _version: tuple[int, int]) -> hb.Face:
    # Read, not mapped: the file may be saved again while a preview is running.
    return read_face(path.read_bytes(), index, path.name)


_font = cache(Font)


@lru_cache(maxsize=64)
def _typeface(styles: tuple[Font, Font, Font, Font], fallback: tuple[Font, ...]) -> Typeface:
    # Shaped words are cached by typeface, so equal typefaces must be one object.
    return Typeface(*styles, fallback)


class _OutlinePen:
    """Receives a glyph from HarfBuzz, under the method names of a fontTools pen."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self.segments.append(("M", point))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("L", point))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self.segments.append(("C", (*first, *second, *end)))

    def qCurveTo(self, handle: Point, end: Point) -> None:
        x, y = self.segments[-1][1][-2:]
        first = (x + 2 * handle[0]) / 3, (y + 2 * handle[1]) / 3
        self.curveTo(first, ((end[0] + 2 * handle[0]) / 3, (end[1] + 2 * handle[1]) / 3), end)

    def closePath(self) -> None:
        self.segments.append(CLOSE)
