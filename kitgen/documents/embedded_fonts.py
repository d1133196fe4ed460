"""The theme's fonts and their fallbacks, cut down to the characters in use."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kitgen.drawing.font_fallback import draws, font_runs, graphemes
from kitgen.drawing.fonts import Font, Typeface, emoji_font, is_emoji_font
from kitgen.drawing.theme import Theme
from kitgen.writers.font_subset import subset_for_text

_Style = tuple[bool, bool]  # Bold, and italic.
_STYLES = ((False, False), (True, False), (False, True), (True, True))
# WeasyPrint adds numbers, bullets and hyphens.
_ALWAYS = (*map(chr, range(32, 127)), *"•\xa0‐")
# Pango sets emoji in the family of this name, whatever the style sheet asks for.
_EMOJI = "emoji"


class FontFace(NamedTuple):
    family: str
    bold: bool
    italic: bool
    data: bytes


class FontSet(NamedTuple):
    faces: tuple[FontFace, ...]
    body: tuple[str, ...]  # Families, in the order in which to try them.
    heading: tuple[str, ...]


def font_set(theme: Theme, text: str, *, italic: bool, styled_headings: bool = False) -> FontSet:
    """The fonts that can print `text`. With `styled_headings`, those may be bold or italic."""
    styles = _STYLES[: 4 if italic else 2]
    letters = sorted(set(text if text.isascii() else graphemes(text)))
    faces: list[FontFace] = []
    stacks = []
    emoji: set[str] = set()
    for name, face, used in (
        ("kit-body", theme.body, styles),
        ("kit-heading", theme.heading, styles if styled_headings else styles[:1]),
    ):
        faces += (_face(name, style, face.font(*style), (*letters, *_ALWAYS)) for style in used)
        if capitals := "".join(w for w, k in face.inline.keywords.items() if k.small_caps):
            faces += (
                _face(f"{name}-caps", s, face.font(*s), capitals, small_caps=True) for s in used
            )
        stack = [name]
        for fonts, lacking in _fallbacks(face, used, letters).items():
            if is_emoji_font(fonts[0]):
                emoji.update(lacking)
                continue
            stack.append(f"{name}-fallback-{len(stack)}")
            faces += (
                _face(stack[-1], style, font, (*lacking, " ", "\xa0"))
                for style, font in zip(used, fonts, strict=True)
                if font is not fonts[0] or not any(style)
            )
        stacks.append((*stack, *[_EMOJI] * bool(emoji)))
    if emoji:
        faces.append(_face(_EMOJI, styles[0], emoji_font(), emoji))
    return FontSet(tuple(faces), *stacks)


def _fallbacks(
    face: Typeface, styles: Sequence[_Style], letters: Iterable[str]
) -> dict[tuple[Font, ...], list[str]]:
    """The letters that the typeface lacks, by the fonts that draw them in these styles."""
    own = tuple(face.font(*style) for style in styles)
    lacking: dict[tuple[Font, ...], list[str]] = {}
    for letter in letters:
        found = [font_runs(letter, face, *style)[0].font for style in styles]
        if found[0] and (fonts := tuple(font or found[0] for font in found)) != own:
            lacking.setdefault(fonts, []).append(letter)
    return lacking


def _face(
    family: str, style: _Style, font: Font, letters: Iterable[str], *, small_caps: bool = False
) -> FontFace:
    """With only what the font really draws, so that its blanks are left to the next font."""
    # A style sheet can change a letter's case.
    forms = {form for letter in letters for form in (letter, letter.upper(), letter.lower())}
    text = "".join(form for form in forms if draws(font, form))
    return FontFace(family, *style, subset_for_text(font, text, small_caps=small_caps))
