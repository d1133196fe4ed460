"""Font files, and the typefaces that say which font to try first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from zlib import crc32

import uharfbuzz as hb

from kitgen import bundled
from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import CLOSE, Outline, Segment

FONT_BYTES = 250_000_000
REGULAR, BOLD = 400, 700

# In the order of `Typeface.styles`.
_BUNDLED_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
_BUNDLED_SYMBOLS = ("NotoSansSymbols2-Regular.ttf", "DejaVuSans.ttf")
_OUTLINE_TABLES = frozenset(("glyf", "CFF ", "CFF2"))


class Font:
    """One face of a font file. Glyphs are measured in its own `units` to the em, with y up."""

    def __init__(self, path: Path, index: int = 0, weight: int = REGULAR) -> None:
        self.path, self.index, self.weight = path, index, weight
        # Read, not mapped: the file may be saved again while a preview is running.
        data = path.read_bytes()
        self.face = hb.Face(data, index)
        if not has_outlines(self.face):
            raise ValueError(f"'{path.name}' is not a font with outlines. Use a TTF or OTF file.")
        if _is_cut_short(data):
            raise ValueError(f"'{path.name}' is incomplete. Copy or download it again.")
        self.units: int = self.face.upem
        self.shaper = hb.Font(self.face)
        # A variable font's default is often its thinnest weight.
        self.shaper.set_variations({"wght": weight})
        self._outlines: dict[int, Outline] = {}

    def __reduce__(self) -> tuple[Callable[..., "Font"], tuple[Path, int, int]]:
        return load_font, (self.path, self.index, self.weight)

    @cached_property
    def name(self) -> str:
        """The PostScript name, in characters that are safe in any file."""
        name = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        return "".join(c for c in name if c.isascii() and (c.isalnum() or c == "-"))[:60] or "Font"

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

    def reach(self, glyph: int) -> tuple[int, int]:
        """The y of a glyph's highest and lowest ink."""
        extents = self.shaper.get_glyph_extents(glyph)
        return (extents.y_bearing, extents.y_bearing + extents.height) if extents else (0, 0)

    def outline(self, glyph: int) -> Outline:
        if glyph not in self._outlines:
            pen = _OutlinePen()
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = tuple(pen.segments)
        return self._outlines[glyph]


@dataclass(frozen=True, slots=True, eq=False)
class Typeface:
    """Four styles, and the files to try for characters that they lack."""

    regular: Font
    bold: Font
    italic: Font
    bold_italic: Font
    fallback: tuple[Path, ...] = ()

    @property
    def styles(self) -> tuple[Font, Font, Font, Font]:
        return self.regular, self.bold, self.italic, self.bold_italic

    def font(self, bold: bool = False, italic: bool = False) -> Font:
        return self.styles[bold + 2 * italic]

    def own_fonts(self, bold: bool = False, italic: bool = False) -> Iterator[Font]:
        """The fonts that were asked for by name, best first."""
        yield self.font(bold, italic)
        yield self.regular
        for path in self.fallback:
            yield load_font(path, 0, BOLD if bold else REGULAR)


def bundled_fonts(bold: bool = False, italic: bool = False) -> Iterator[Font]:
    """The fonts that follow every typeface. Each is opened only when it is reached."""
    for name in (f"FiraSans-{_BUNDLED_STYLES[bold + 2 * italic]}.ttf", *_BUNDLED_SYMBOLS):
        yield _bundled_font(name)


@cache
def _bundled_font(name: str) -> Font:
    return load_font(bundled.FONTS / name)


def typeface(
    regular: Path,
    bold: Path | None = None,
    italic: Path | None = None,
    bold_italic: Path | None = None,
    fallback: tuple[Path, ...] = (),
) -> Typeface:
    """A style that is left out uses the nearest one given. ValueError if a file is no font."""
    spare = tuple(load_font(path) for path in fallback)
    styles = (
        load_font(regular),
        load_font(bold or regular, 0, BOLD),
        load_font(italic or regular),
        load_font(bold_italic or bold or italic or regular, 0, BOLD),
    )
    return _typeface(styles, spare)


def default_typeface() -> Typeface:
    """Fira Sans, in its four styles."""
    regular, bold, italic, both = (bundled.FONTS / f"FiraSans-{s}.ttf" for s in _BUNDLED_STYLES)
    return typeface(regular, bold, italic, both)


def load_font(path: Path, index: int = 0, weight: int = REGULAR) -> Font:
    """The same Font each time, until the file changes. Only a variable font heeds `weight`."""
    try:
        status = path.stat()
        if status.st_size > FONT_BYTES:
            raise ValueError(f"'{path.name}' is over {FONT_BYTES // 10**6} MB. Use a smaller font.")
        version = status.st_mtime_ns, status.st_size
        font = _font(path, index, REGULAR, version)
        return _font(path, index, weight, version) if font.face.has_var_data else font
    except (OSError, hb.HarfBuzzError):
        raise ValueError(f"'{path.name}' can't be read. Check that it opens as a font.") from None


def has_outlines(face: hb.Face) -> bool:
    return bool(face.glyph_count) and not _OUTLINE_TABLES.isdisjoint(face.table_tags)


def _is_cut_short(data: bytes) -> bool:
    """Whether a table runs past the file's end. HarfBuzz would just lose its glyphs."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    count = int.from_bytes(data[start + 4 : start + 6])
    records = (data[at : at + 16] for at in range(start + 12, start + 12 + 16 * count, 16))
    return any(int.from_bytes(r[8:12]) + int.from_bytes(r[12:]) > len(data) for r in records)


@cache
def _font(path: Path, index: int, weight: int, _version: tuple[int, int]) -> Font:
    return Font(path, index, weight)


@lru_cache(maxsize=64)
def _typeface(styles: tuple[Font, Font, Font, Font], fallback: tuple[Font, ...]) -> Typeface:
    # Shaped words are cached by typeface, so equal typefaces must be one object.
    return Typeface(*styles, tuple(font.path for font in fallback))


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
