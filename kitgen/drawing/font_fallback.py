"""Chooses a font for each character, never parting a letter from its marks."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kitgen.drawing.fonts import Font, Typeface, bundled_fonts, emoji_font, is_emoji_font
from kitgen.drawing.text_shaping import shape

_MOST_NAMED = 3
_FIRST_MARK = "\u0300"  # No character before this one combines with another.
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_TONE_OR_TAG = "[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
# Emoji that are spelt with several characters, and look wrong drawn apart.
_EMOJI_SEQUENCE = (
    "[0-9#*]\ufe0f?\u20e3|"
    f"[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}\ufe0f?(?:{_TONE_OR_TAG}|\u200d{_PICTURE}\ufe0f?)+"
)


class FontRun(NamedTuple):
    """Text that can be shaped in one go. It has no font if none can draw it."""

    text: str
    font: Font | None


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters."""
    if max(text, default="") < _FIRST_MARK:
        return list(text)
    found: list[str] = []
    index, emoji_at = 0, re.compile(_EMOJI_SEQUENCE).match
    while index < len(text):
        emoji = emoji_at(text, index)
        part = emoji[0] if emoji else text[index]
        if found and (part in "\u200c\u200d" or unicodedata.category(part[0])[0] == "M"):
            found[-1] += part
        else:
            found.append(part)
        index += len(part)
    return found


def only_font(text: str, face: Typeface, bold: bool, italic: bool) -> Font | None:
    """The font that was asked for, if the text is ASCII and it has all of it. Most words are so."""
    font = face.font(bold, italic)
    return font if text and _ascii_in(font).issuperset(text) else None


@lru_cache(maxsize=256)
def _ascii_in(font: Font) -> frozenset[str]:
    glyphs = {chr(code): font.shaper.get_nominal_glyph(code) for code in range(32, 127)}
    has_ink = font.as_designed.has_ink
    return frozenset(c for c, glyph in glyphs.items() if glyph and (c == " " or has_ink(glyph)))


def font_runs(text: str, face: Typeface, bold: bool, italic: bool) -> list[FontRun]:
    """Split a word wherever its font or its script changes."""
    if font := only_font(text, face, bold, italic):
        return [FontRun(text, font)]
    found = []
    for script, members in groupby(graphemes(text), key=_script):
        letters = list(members)
        # Joined letters only meet if one font draws them all.
        if script == "ARABIC" and (font := _font_for("".join(letters), face, bold, italic)):
            found.append(FontRun("".join(letters), font))
            continue
        for font, run in groupby(letters, key=lambda each: _font_for(each, face, bold, italic)):
            found.append(FontRun("".join(run), font))
    return found


def _script(grapheme: str) -> str:
    """The first word of a letter's name; nothing for Latin, digits and signs, which kern."""
    first = grapheme[0]
    if first < "\u0530" or unicodedata.category(first)[0] not in "LM":
        return ""
    return unicodedata.name(first, "").partition(" ")[0].replace("LATIN", "")


@lru_cache(maxsize=50_000)
def _font_for(text: str, face: Typeface, bold: bool, italic: bool) -> Font | None:
    if _is_damage(text[0]):
        return None
    if draws(asked := face.font(bold, italic), text):
        return asked
    if not (
        font := next((f for f in _fallbacks(text, face, bold, italic) if draws(f, text)), None)
    ):
        return None
    # A symbol that is thickened or slanted only looks wrong.
    is_writing = text[0].isalpha() or text.isdecimal()
    return font.styled(bold, italic) if is_writing else font.as_designed


def _fallbacks(text: str, face: Typeface, bold: bool, italic: bool) -> Iterator[Font]:
    yield from face.own_fallbacks(bold, italic)
    if re.match(_EMOJI_SEQUENCE, text):
        yield emoji_font()
    # A private-use character means something different in every font.
    if unicodedata.category(text[0]) != "Co":
        yield from bundled_fonts(bold, italic)
        from kitgen.drawing.system_fonts import system_fonts_with

        yield from system_fonts_with(text[0], bold)


def draws(font: Font, text: str) -> bool:
    """Whether the font has all of this, and ink for it."""
    clusters = shape(text, font, int(unicodedata.bidirectional(text[0]) in ("R", "AL"))).clusters
    glyphs = [glyph for cluster in clusters for glyph, _, _ in cluster.glyphs]
    # A sequence that even the emoji font has no one picture for is shown as its parts.
    apart = len(glyphs) > 1 and re.match(_EMOJI_SEQUENCE, text) and not is_emoji_font(font)
    if 0 in glyphs or apart:
        return False
    return not glyphs or text[0].isspace() or any(map(font.as_designed.has_ink, glyphs))


def _is_damage(character: str) -> bool:
    """Whether it is a sign of damaged text, whatever a font says: a control code, or U+FFFD."""
    return unicodedata.category(character) in ("Cc", "Cs") or character == "\ufffd"


def no_font_has(characters: str, place: str) -> str:
    """The message for characters that can't be drawn. `place` follows "on"."""
    named = ", ".join(
        f"U+{ord(character):04X} ({unicodedata.name(character, 'unnamed').lower()})"
        for character in characters[:_MOST_NAMED]
    )
    cure = (
        "The text was damaged when it was copied or saved. Type that part again."
        if all(map(_is_damage, characters))
        else "Remove it, or name a font that has it, as 'fallback: FONT.ttf' under the scenario's "
        "'theme' or, for a spreadsheet, in a .yaml file for --theme. A colour font won't do."
    )
    return f"No font has {named}, on {place}. {cure}"
