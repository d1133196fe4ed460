"""Turns drawings into PDF operators, storing whatever recurs only once."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from kitgen import limits
from kitgen.drawing.colours import channels
from kitgen.drawing.extents import painted_box
from kitgen.drawing.fonts import Font
from kitgen.drawing.geometry import IDENTITY, Box
from kitgen.drawing.gradients import Gradient
from kitgen.drawing.outlines import Outline
from kitgen.drawing.shapes import Glyphs, Group, Image, Path, Stroke
from kitgen.writers.pdf_fonts import EmbeddedFont
from kitgen.writers.pdf_gradients import colour_shading, opacity_shading
from kitgen.writers.pdf_objects import Entries, PdfFile, dictionary
from kitgen.writers.shared_resources import SharedResources
from kitgen.writers.short_numbers import matrix, number, numbers

if TYPE_CHECKING:
    from kitgen.drawing.bitmaps import Bitmap
    from kitgen.drawing.pdf_pages import CopiedPage
    from kitgen.writers.pdf_copied_pages import CopiedPages

_OPERATORS = {"M": " m ", "L": " l ", "C": " c ", "Z": "h "}
# Operators shorter than this take less room repeated than as a form.
_WORTH_A_FORM = 400
_EVERYWHERE = Box.around((0, 0), 4 * limits.LENGTH_MM)
_NAMED_OBJECT = re.compile(r"/(X\d+) (\w+)")
_RESOURCE_KINDS = {"Do": "XObject", "gs": "ExtGState", "sh": "Shading", "SCN": "Pattern"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_LAYER = "<< /S /Transparency /I true >>"
_MASK_LAYER = "<< /S /Transparency /CS /DeviceGray >>"


class ContentWriter:
    """Writes the drawings of one PDF. Call `finish` after the last."""

    def __init__(self, pdf: PdfFile, drawings: Sequence[Group], exact_widths: bool = False) -> None:
        self._exact_widths = exact_widths
        # These give the operator that sets a colour.
        self._fill_colour: Callable[[str], str] = _rgb_fill
        self._line_colour: Callable[[str], str] = _rgb_line
        self._pdf, self._shared = pdf, SharedResources(drawings)
        self._written: dict[Group, str] = {}
        self._outlines: dict[Outline, str] = {}
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._font_list = pdf.reserve()
        self._objects: dict[str, str] = {}  # References, by name.
        self._names: dict[str, str] = {}
        self._references: dict[Hashable, str] = {}  # By what was stored.
        self._bitmaps: dict[object, str] = {}
        self._copied: CopiedPages | None = None

    def operators(self, group: Group) -> str:
        if group not in self._shared.repeated:
            return self._group(group)
        if group not in self._written:
            operators = self._group(group)
            small = len(operators) < _WORTH_A_FORM
            self._written[group] = operators if small else self._named(self._form(operators))
        return self._written[group]

    def resources(self, operators: str) -> str:
        used: dict[str, dict[str, str]] = {}
        for name, operator in _NAMED_OBJECT.findall(operators):
            used.setdefault(_RESOURCE_KINDS[operator], {})[name] = self._objects[name]
        fonts = {"Font": self._font_list} if " Tf" in operators else {}
        return dictionary(fonts | {kind: dictionary(names) for kind, names in used.items()})

    def finish(self) -> dict[str, str]:
        """Returns what the file's catalog must say."""
        fonts = {
            font.name: font.embed(self._pdf, self._exact_widths) for font in self._fonts.values()
        }
        self._pdf.add(fonts, self._font_list)
        return self._copied.catalog_entries() if self._copied else {}

    def _group(self, group: Group) -> str:
        parts = []
        for shape in group.shapes:
            if isinstance(shape, Glyphs):
                parts.append(self._glyphs(shape))
            elif isinstance(shape, Group):
                parts.append(self._written.get(shape) or self.operators(shape))
            elif isinstance(shape, Path):
                parts.append(self._path(shape))
            else:
                parts.append(self._image(shape))
        if group.opacity < 1:
            parts = [self._faded(group, "".join(parts))]
        start = "" if group.transform == IDENTITY else f"{matrix(group.transform)} cm "
        if group.clip is not None:
            start += f"{self._outline(group.clip) or '0 0 0 0 re '}W{'*' * group.even_odd} n\n"
        return f"q {start}{''.join(parts)}Q\n" if start else "".join(parts)

    def _faded(self, group: Group, operators: str) -> str:
        """The group's operators, at its opacity. Shapes that may overlap are first made a layer."""
        if not (box := painted_box(Group(group.shapes))):
            return ""
        first, *others = group.shapes
        if others or not isinstance(first, Path) or (first.fill and first.stroke):
            operators = self._named(self._form(operators, box, _LAYER))
        opacity = number(group.opacity)
        return f"q {self._state({'ca': opacity, 'CA': opacity})}{operators}Q\n"

    def _form(self, operators: str, box: Box = _EVERYWHERE, layer: str = "") -> str:
        """Returns the reference to it."""
        key = operators, box, layer
        if key not in self._references:
            entries = {
                "Subtype": "/Form",
                "BBox": f"[{numbers((box.x, box.y, box.right, box.bottom))}]",
                "Resources": self.resources(operators),
                **({"Group": layer} if layer else {}),
            }
            self._references[key] = self._pdf.add_stream(operators.encode(), entries)
        return self._references[key]

    def _stored(self, syntax: str) -> str:
        """Returns the reference to a dictionary."""
        if syntax not in self._references:
            self._references[syntax] = self._pdf.add_verbatim(syntax.encode(), self._pdf.reserve())
        return self._references[syntax]

    def _state(self, entries: Entries) -> str:
        return self._named(self._stored(dictionary(entries)), "gs")

    def _named(self, reference: str, operator: str = "Do") -> str:
        """Names an object, and returns the operator that uses it."""
        name = self._names.setdefault(reference, f"X{len(self._names)}")
        self._objects[name] = reference
        return f"/{name} {operator}\n"

    def _path(self, path: Path) -> str:
        fill, stroke = path.fill, path.stroke if path.stroke and path.stroke.width > 0 else None
        if not path.outline or not (fill or stroke):
            return ""
        if isinstance(fill, Gradient):
            clip = f"{self._outline(path.outline)}W{'*' * path.even_odd} n\n"
            shaded = self._mask(fill, path) + self._shade(fill, self._shading(fill))
            return f"q {clip}{shaded}Q\n{self._path(Path(path.outline, None, stroke))}"
        ink = self._fill_colour(fill) if fill else ""
        if stroke:
            if isinstance(stroke.colour, Gradient):
                line = self._gradient_line(path, stroke, stroke.colour)
                return self._path(replace(path, stroke=None)) + line
            ink += self._line_colour(stroke.colour) + _stroke(stroke)
        paint = "S" if not fill else ("B" if stroke else "f") + ("*" if path.even_odd else "")
        operators = f"{ink}{self._outline(path.outline)}{paint}\n"
        return f"q {operators}Q\n" if " M " in ink else operators

    def _shading(self, gradient: Gradient) -> str:
        return colour_shading(gradient)

    def _shade(self, gradient: Gradient, shading: str) -> str:
        return f"{matrix(gradient.transform)} cm {self._named(self._stored(shading), 'sh')}"

    def _mask(self, gradient: Gradient, path: Path) -> str:
        """The operator that gives a gradient its opacity, if it needs one."""
        if gradient.is_opaque or not (box := painted_box(path)):
            return ""
        shaded = self._shade(gradient, opacity_shading(gradient))
        form = self._form(shaded, box.inset(-1), _MASK_LAYER)
        return self._state({"SMask": dictionary({"S": "/Luminosity", "G": form})})

    def _gradient_line(self, path: Path, stroke: Stroke, gradient: Gradient) -> str:
        """It is a form, as a pattern lies in its form's coordinates and ignores any transform."""
        pattern = {
            "PatternType": "2",
            "Shading": self._stored(self._shading(gradient)),
            "Matrix": f"[{matrix(gradient.transform)}]",
        }
        ink = f"/Pattern CS {self._named(self._stored(dictionary(pattern)), 'SCN')}"
        line = f"{ink}{_stroke(stroke)}{self._outline(path.outline)}S\n"
        # Unless it is a layer, PDFium gives a form's mask and opacity to its contents as well.
        form = self._form(line, painted_box(path) or _EVERYWHERE, _LAYER)
        return f"q {self._mask(gradient, path)}{self._named(form)}Q\n"

    def _outline(self, outline: Outline) -> str:
        if (operators := self._outlines.get(outline)) is None:
            operators = "".join([numbers(values) + _OPERATORS[op] for op, values in outline])
            self._outlines[outline] = operators
        return operators

    def _glyphs(self, glyphs: Glyphs) -> str:
        if (font := self._fonts.get(glyphs.font)) is None:
            font = self._fonts[glyphs.font] = EmbeddedFont(glyphs.font, f"F{len(self._fonts)}")
        shown = "".join(map(font.__getitem__, glyphs.words)).replace("><", "")
        text = (
            f"BT {self._fill_colour(glyphs.colour)}/{font.name} {number(glyphs.size, 4)} Tf "
            f"1 0 0 -1 {number(glyphs.x)} {number(glyphs.y)} Tm [{shown}] TJ ET\n"
        )
        return f"q 3 Tr {text}Q\n" if glyphs.hidden else text

    def _image(self, image: Image) -> str:
        if image.bitmap.file.page:
            return self._copied_page(image, image.bitmap.file.page)
        if image in self._shared.crops:
            return self._group(self._shared.crops[image])
        if image.bitmap not in self._bitmaps:
            self._bitmaps[image.bitmap] = self._named(self._add_image(image.bitmap))
        box = image.box
        place = numbers((box.width, 0, 0, -box.height, box.x, box.bottom))
        return f"q {place} cm {self._bitmaps[image.bitmap]}Q\n"

    def _add_image(self, bitmap: "Bitmap") -> str:
        from kitgen.writers.pdf_pictures import add_image

        return add_image(self._pdf, bitmap)

    def _copied_page(self, image: Image, page: "CopiedPage") -> str:
        """All of the page is drawn, and the group that holds the image must clip it."""
        from kitgen.writers.pdf_copied_pages import CopiedPages, page_matrix

        self._copied = self._copied or CopiedPages(self._pdf)
        key = page, image.bitmap.grey, image.bitmap.pale
        if key not in self._bitmaps:
            self._bitmaps[key] = self._named(self._copied.add(*key))
        return f"q {page_matrix(image, page)} cm {self._bitmaps[key]}Q\n"


@lru_cache(maxsize=4096)
def _rgb_fill(colour: str) -> str:
    return f"{numbers(channel / 255 for channel in channels(colour))} rg "


@lru_cache(maxsize=4096)
def _rgb_line(colour: str) -> str:
    return _rgb_fill(colour).upper()


@lru_cache(maxsize=4096)
def _stroke(stroke: Stroke) -> str:
    cap, join = stroke.cap_and_join
    mitre = "" if stroke.mitre_limit == 4 else f"{number(stroke.mitre_limit)} M "
    return (
        f"{number(stroke.width)} w {_CAPS.index(cap)} J {_JOINS.index(join)} j {mitre}"
        f"[{numbers(stroke.dash)}] {number(stroke.dash_offset)} d "
    )
