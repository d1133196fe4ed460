"""The theme's fonts and their fallbacks, cut down to the characters in use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import uharfbuzz as hb

from kitgen.drawing.fallback import stretches
from kitgen.drawing.fonts import Font, Typeface
from kitgen.drawing.theme import Theme


class FontFace(NamedTuple):
    family: str
    bold: bool
    italic: bool
    data: bytes


class FontSet(NamedTuple):
    faces: tuple[FontFace, ...]
    body: tuple[str, ...]  # Families, in the order in which to try them.
    heading: tuple[str, ...]


def font_set(theme: Theme, text: str, *, italic: bool) -> FontSet:
    """`text` has every character that may be printed."""
    # A style sheet can change a letter's case, and WeasyPrint adds bullets and hyphens.
    characters = {*text, *text.upper(), *text.lower(), *map(chr, range(32, 127)), *"•\xa0‐"}
    codes = sorted(map(ord, characters))
    styles = [(False, False), (True, False), *([(False, True), (True, True)] if italic else [])]
    faces = [
        FontFace("kit-body", *style, _subset(theme.body.font(*style), codes)) for style in styles
    ]
    faces.append(FontFace("kit-heading", False, False, _subset(theme.heading.regular, codes)))
    families: dict[tuple[Font, Font], str] = {}
    stacks = []
    for name, face in (("kit-body", theme.body), ("kit-heading", theme.heading)):
        spares = dict.fromkeys(_fallbacks(face, sorted(set(text))))
        for pair in spares:
            families.setdefault(pair, f"kit-fallback-{len(families) + 1}")
        stacks.append((name, *(families[pair] for pair in spares)))
    for (regular, bold), family in families.items():
        faces.append(FontFace(family, False, False, _subset(regular, codes)))
        if bold is not regular:
            faces.append(FontFace(family, True, False, _subset(bold, codes)))
    return FontSet(tuple(faces), *stacks)


def _fallbacks(face: Typeface, characters: Iterable[str]) -> Iterator[tuple[Font, Font]]:
    """The regular and bold fonts that draw each character which the typeface lacks."""
    for character in characters:
        if any(not font.shaper.get_nominal_glyph(ord(character)) for font in face.styles[:2]):
            regular, bold = (
                stretches(character, face, heavy, False)[0].font for heavy in (False, True)
            )
            if regular:
                yield regular, bold or regular


def _subset(font: Font, codes: list[int]) -> bytes:
    request = hb.SubsetInput()
    request.unicode_set.update(codes)
    request.flags = hb.SubsetFlags.NO_HINTING
    if font.face.has_var_data:
        request.pin_all_axes_to_default(font.face)
        request.pin_axis_location(font.face, "wght", font.weight)
    data: bytes = hb.subset(font.face, request).blob.data
    return data
