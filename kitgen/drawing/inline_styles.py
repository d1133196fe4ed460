"""What a theme adds to the markup in all text: its colours, its own icons and its keywords."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from kitgen import markup
from kitgen.drawing.colours import READABLE, colour_named, contrast, luminance
from kitgen.drawing.geometry import Box
from kitgen.drawing.icons import icon
from kitgen.drawing.shapes import Group
from kitgen.frozen import frozen
from kitgen.markup import Run
from kitgen.problems import Location

if TYPE_CHECKING:
    from kitgen.drawing.own_icons import OwnIcon

# A letter, digit or accent of a script that puts spaces between its words.
_IN_WORD = r"(?:[^\W\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af]|[\u0300-\u036f\xad])"


class KeywordStyle(NamedTuple):
    """How a keyword is set."""

    bold: bool
    italic: bool
    small_caps: bool
    colour: str
    icon: str
    at: Location  # Where its colour is written.


@frozen
class InlineStyles:
    """Made by `inline_styles`, so that equal ones are one object and share their set text."""

    colours: Mapping[str, str]
    icons: "Mapping[str, OwnIcon]"
    keywords: Mapping[str, KeywordStyle]  # By each form that is matched.
    pattern: re.Pattern[str] | None

    def is_plain(self, text: str) -> bool:
        """Whether it has no keyword, and nothing that could be markup."""
        return markup.is_plain(text, self.icons) and not (
            self.pattern and self.pattern.search(text)
        )

    def runs(self, text: str) -> tuple[Run, ...]:
        """As `markup.parse`, with the theme's icons, and with each keyword a run in its style."""
        runs = markup.parse(text, self.icons)
        if not self.pattern:
            return runs
        found: list[Run] = []
        for run in runs:
            for part in (run,) if run.icon else self._split(run, self.pattern):
                # The designer may have typed a keyword's icon before it already.
                if not (part.icon and part.keyword and _ends_in_icon(found, part.text)):
                    found.append(part)
        return tuple(found)

    def colour(self, written: str, keyword: bool, usual: str, background: str | None) -> str:
        """The colour of a run, in text whose `usual` colour is this.

        A keyword's colour is chosen for paper. In pale type on a dark ground it may give way.
        """
        colour = colour_named(written, self.colours) or usual
        gives_way = keyword and luminance(usual) > 0.5
        if gives_way and not (background and contrast(colour, background) >= READABLE):
            return usual
        return colour

    def keyword(self, run: Run) -> KeywordStyle:
        return self.keywords[_spelt(run.text)]

    def icon(self, name: str, box: Box, colour: str) -> Group:
        return own.draw(box, colour) if (own := self.icons.get(name)) else icon(name, box, colour)

    def _split(self, run: Run, pattern: re.Pattern[str]) -> Iterator[Run]:
        for index, part in enumerate(pattern.split(run.text)):
            if index % 2 == 0:
                yield from [run._replace(text=part)] if part else ()
                continue
            style = self.keywords[_spelt(part)]
            word = Run(
                part,
                run.bold or style.bold,
                run.italic or style.italic,
                colour=run.colour or style.colour,
                small_caps=style.small_caps,
                keyword=not run.colour,
            )
            yield from [word._replace(text=style.icon, icon=True)] if style.icon else ()
            yield word


@lru_cache(maxsize=64)
def inline_styles(
    colours: tuple[tuple[str, str], ...] = (),
    icons: "tuple[OwnIcon, ...]" = (),
    keywords: tuple[tuple[str, KeywordStyle], ...] = (),
) -> InlineStyles:
    """A keyword is matched as it is written, with a capital to start it, and in capitals."""
    written = {_spelt(word): style for word, style in keywords}
    recased = {
        form: style
        for word, style in written.items()
        for form in (word.upper(), word[:1].upper() + word[1:])
    }
    forms = {**recased, **written}
    either = "|".join(map(_whole_word, sorted(forms, key=len, reverse=True)))
    pattern = re.compile(f"({either})") if forms else None
    return InlineStyles(dict(colours), {each.name: each for each in icons}, forms, pattern)


def _spelt(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word).replace("’", "'").split())


def _whole_word(word: str) -> str:
    first, *others = ("['’]" if c == "'" else "[ \xa0]" if c == " " else re.escape(c) for c in word)
    # Looking behind only after the first letter lets the search skip ahead to it.
    before = f"(?<!{_IN_WORD}.)" if re.match(_IN_WORD, word[0]) else ""
    after = f"(?!{_IN_WORD})" if re.match(_IN_WORD, word[-1]) else ""
    return first + before + "".join(others) + after


def _ends_in_icon(runs: list[Run], name: str) -> bool:
    last = next((run for run in reversed(runs) if run.text.strip()), None)
    return bool(last and last.icon and last.text == name)
