"""Writes a drawing as SVG at true size, with svgwrite. It needs no other file, not even a font."""

from base64 import b64encode
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import svgwrite

from kitgen import markup
from kitgen.drawing.fonts import Font
from kitgen.drawing.geometry import IDENTITY
from kitgen.drawing.gradients import Paint
from kitgen.drawing.outlines import Outline
from kitgen.drawing.shapes import Glyphs, Group, Image, Path, Shape
from kitgen.drawing.text_shaping import Word
from kitgen.writers.shared_resources import SharedResources
from kitgen.writers.short_numbers import matrix, number, numbers

# Stands for the id prefix in cached markup. XML can't hold it, so no text does.
_PREFIX = "\0"
_NOT_XML = dict.fromkeys([*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " ")


def svg_text(
    drawing: Group,
    width: float,
    height: float,
    title: str = "",
    *,
    id_prefix: str = "",
    ids: Mapping[Group, str] | None = None,
) -> str:
    """The SVG. Give each in one HTML page its own `id_prefix`, of letters, digits and hyphens.

    `ids` names groups that a page's script must find. Each must stand only once in the drawing.
    """
    size = f"{number(width)}mm", f"{number(height)}mm"
    document = svgwrite.Drawing(size=size, viewBox=f"0 0 {numbers((width, height))}", debug=False)
    if title:
        document.set_desc(title=title.translate(_NOT_XML))
    return _SvgWriter(document, drawing, ids or {}).text().replace(_PREFIX, id_prefix)


class _SvgWriter:
    """Writes one drawing, with whatever recurs in it defined once."""

    def __init__(self, document: Any, drawing: Group, named: Mapping[Group, str]) -> None:
        self._document, self._drawing, self._named = document, drawing, named
        self._shared = SharedResources([drawing])
        self._ids: dict[Any, str] = {}
        self._words: dict[Word, None] = {}
        self._slots: list[str] = []

    def text(self) -> str:
        self._document.add(self._shape(self._drawing))
        letters = dict.fromkeys(each for word in self._words for each in _definitions(word))
        self._document.defs.add(self._slot("".join(letters)))
        first, *others = str(self._document.tostring()).split('<g class="slot-')
        filled = (other.partition('" />') for other in others)
        return first + "".join([self._slots[int(slot)] + rest for slot, _, rest in filled])

    def _slot(self, content: str) -> Any:
        """Letters are too many to be objects: cached markup takes this element's place."""
        self._slots.append(content)
        return self._document.g(class_=f"slot-{len(self._slots) - 1}")

    def _define(self, key: Any, element: Any) -> None:
        element["id"] = self._ids[key] = f"{_PREFIX}d{len(self._ids)}"
        self._document.defs.add(element)

    def _shape(self, shape: Shape) -> Any:
        if isinstance(shape, Glyphs):
            return self._glyphs(shape)
        if isinstance(shape, Path):
            return self._path(shape)
        if isinstance(shape, Image):
            return self._image(shape)
        if shape not in self._shared.repeated:
            return self._group(shape)
        if shape not in self._ids:
            self._define(shape, self._group(shape))
        return self._document.use(f"#{self._ids[shape]}")

    def _group(self, group: Group) -> Any:
        element = self._document.g()
        element.elements = [self._shape(shape) for shape in group.shapes]
        if group in self._named:
            element["id"] = self._named[group]
        if group.text:
            element["role"] = "img"
            element["aria-label"] = " ".join(markup.plain(group.text).translate(_NOT_XML).split())
        if group.transform != IDENTITY:
            element["transform"] = f"matrix({matrix(group.transform)})"
        if group.clip is not None:
            if (key := (group.clip, group.even_odd)) not in self._ids:
                clip = self._document.clipPath()
                rule = {"clip-rule": "evenodd"} if group.even_odd else {}
                clip.add(self._document.path(path_data(group.clip), **rule))
                self._define(key, clip)
            element["clip-path"] = f"url(#{self._ids[key]})"
        if group.opacity < 1:
            element["opacity"] = number(group.opacity)
        return element

    def _paint(self, paint: Paint) -> str:
        if isinstance(paint, str):
            return paint
        if paint not in self._ids:
            if paint.focus is None:
                element = self._document.linearGradient((0, 0), (1, 0))
            else:
                element = self._document.radialGradient((0, 0), 1, tuple(map(number, paint.focus)))
            element["gradientUnits"] = "userSpaceOnUse"
            element["gradientTransform"] = f"matrix({matrix(paint.transform)})"
            for offset, colour, opacity in paint.stops:
                element.add_stop_color(number(offset, 5), colour, number(opacity))
            self._define(paint, element)
        return f"url(#{self._ids[paint]})"

    def _path(self, path: Path) -> Any:
        element = self._document.path(
            path_data(path.outline), fill=self._paint(path.fill or "none")
        )
        if path.even_odd:
            element["fill-rule"] = "evenodd"
        if stroke := path.stroke:
            element["stroke"] = self._paint(stroke.colour)
            element["stroke-width"] = number(stroke.width)
            if stroke.dash:
                element["stroke-dasharray"] = numbers(stroke.dash)
            if stroke.dash_offset:
                element["stroke-dashoffset"] = number(stroke.dash_offset)
            if stroke.cap_and_join != ("butt", "miter"):
                element["stroke-linecap"], element["stroke-linejoin"] = stroke.cap_and_join
            if stroke.mitre_limit != 4:
                element["stroke-miterlimit"] = number(stroke.mitre_limit)
        return element

    def _image(self, image: Image) -> Any:
        from kitgen.drawing.bitmaps import encoded

        if image in self._shared.crops:
            return self._group(self._shared.crops[image])
        if image.bitmap not in self._ids:
            kind, data = encoded(image.bitmap)
            link = f"data:image/{kind};base64,{b64encode(data).decode()}"
            square = self._document.image(link, size=(1, 1), preserveAspectRatio="none")
            self._define(image.bitmap, square)
        x, y, width, height = image.box
        place = f"matrix({numbers((width, 0, 0, height, x, y))})"
        return self._document.use(f"#{self._ids[image.bitmap]}", transform=place)

    def _glyphs(self, glyphs: Glyphs) -> Any:
        if glyphs.hidden:
            return self._document.g()
        parts, x = [], 0
        for word in glyphs.words:
            self._words[word] = None
            if uses := _uses(word):
                parts.append(f'<g transform="translate({x})">{uses}</g>' if x else uses)
            x += round(word.width * word.font.units)
        scale = number(glyphs.size / glyphs.font.units, 8)
        element = self._document.g(fill=glyphs.colour)
        element["transform"] = f"matrix({scale} 0 0 -{scale} {numbers((glyphs.x, glyphs.y))})"
        element.add(self._slot("".join(parts)))
        return element


@lru_cache(maxsize=4096)
def path_data(outline: Outline) -> str:
    return "".join([op + numbers(values) for op, values in outline]) or "M0 0"


@lru_cache(maxsize=20_000)
def _uses(word: Word) -> str:
    uses, start = [], 0
    for _, glyphs, advance in word.clusters:
        for glyph, x, y in glyphs:
            if word.font.outline(glyph):
                place = (f' x="{start + x}"' if start + x else "") + (f' y="{y}"' if y else "")
                uses.append(f'<use xlink:href="#{_glyph_id(word.font, glyph)}"{place}/>')
        start += advance
    return "".join(uses)


@lru_cache(maxsize=20_000)
def _definitions(word: Word) -> tuple[str, ...]:
    return tuple(_definition(word.font, g) for each in word.clusters for g, _, _ in each.glyphs)


@lru_cache(maxsize=20_000)
def _definition(font: Font, glyph: int) -> str:
    outline = tuple((op, tuple(map(round, values))) for op, values in font.outline(glyph))
    return f'<path id="{_glyph_id(font, glyph)}" d="{path_data(outline)}"/>' if outline else ""


def _glyph_id(font: Font, glyph: int) -> str:
    return f"{_PREFIX}f{font.checksum >> 8:x}-{glyph}"
