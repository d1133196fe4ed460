"""Finds the characters of a page that no font can draw, and where they were written."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import unescape

from kitgen.drawing.font_fallback import no_font_has
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.paragraphs import paragraphs
from kitgen.drawing.theme import Theme
from kitgen.problems import Location, Problem
from kitgen.rules.edition import parts
from kitgen.scenario.model.values import Text

_TAG = re.compile(r"<[^>]*>")
_HEADING = re.compile(r"<h[12]\b.*?</h[12]>", re.DOTALL)
_PLACEHOLDER = "□"


def text_of(html: str) -> str:
    return unescape(_TAG.sub("", html))


def missing_in_html(html: str, theme: Theme) -> str:
    body, headings = _HEADING.sub("", html), "\n".join(_HEADING.findall(html))
    missing = missing_in(text_of(body).split("\n"), theme.body)
    return missing + missing_in(text_of(headings).split("\n"), theme.heading)


def with_placeholders(html: str, missing: str) -> str:
    """A box for each missing character, so that a draft borrows no font from the computer."""
    # A letter is listed with its missing accent, and is part of the HTML's tags too.
    lost = (each for each in missing if not (each.isascii() and each.isprintable()))
    return html.translate(dict.fromkeys(map(ord, lost), _PLACEHOLDER)) if missing else html


def missing_in(texts: Iterable[str], face: Typeface) -> str:
    # The bundled fonts, which follow every typeface, have all of ASCII.
    found = (_missing(text, face) for text in texts if not (text.isascii() and text.isprintable()))
    return "".join(dict.fromkeys("".join(found)))


@lru_cache(maxsize=4096)  # Most texts are the same in every setting.
def _missing(text: str, face: Typeface) -> str:
    chunks = (chunk for each in paragraphs(text, face, False, False) for chunk in each.chunks)
    return "".join(chunk.missing for chunk in chunks)


def glyph_problems(
    missing: str, html: str, source: object, at: Location, where: str = "the reference pages"
) -> Iterator[Problem]:
    """A problem at each text in `source` that brought one of the characters, or else at `at`."""
    if not missing:
        return
    printed = text_of(html)
    texts = [part for part in parts(source) if isinstance(part, Text)]
    places: dict[Location, str] = {}
    for character in dict.fromkeys(missing):
        having = [text for text in texts if character in text]
        likely = [text for text in having if _around(character, text) in printed] or having
        for place in [text.at for text in likely] or [at]:
            places[place] = places.get(place, "") + character
    for place, characters in places.items():
        yield Problem("missing-glyph", no_font_has(characters, where), place)


def _around(character: str, text: str) -> str:
    index = text.index(character)
    return text[max(index - 4, 0) : index + 5].strip("*. ")
