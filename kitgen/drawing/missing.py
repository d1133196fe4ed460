"""The one message for characters that no font can draw."""

import unicodedata

_MOST_NAMED = 3


def no_font_has(characters: str, place: str) -> str:
    """`place` follows "on", as in "the card 'Joker'"."""
    named = ", ".join(
        f"U+{ord(character):04X} ({unicodedata.name(character, 'unnamed').lower()})"
        for character in characters[:_MOST_NAMED]
    )
    return (
        f"No font has {named}, on {place}. "
        "Remove it, or name a font that has it, as 'fallback: FONT.ttf' under the scenario's "
        "'theme' or, for a spreadsheet, in a .yaml file for --theme."
    )
