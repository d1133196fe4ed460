"""kitgen's own printed words, which a scenario can replace with another language's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import field
from functools import cache, lru_cache
from typing import Any

from kitgen import bundled
from kitgen.frozen import frozen_value
from kitgen.preparsed import preparsed

BLANK = re.compile(r"\{([a-z_]+)\}")


@frozen_value
class Words:
    """Phrases by key, such as `sheets.footer`. `replaced` beats the built-in English."""

    replaced: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **blanks: object) -> str:
        """A phrase with each `{blank}` filled. In `one | many`, `count` picks the form."""
        phrase = self.replaced[key] if key in self.replaced else _english_phrase(key)
        if "count" in blanks:
            forms = phrase.split(" | ")
            phrase = forms[0] if blanks["count"] == 1 else forms[-1]
        parts = _in_parts(phrase).copy()
        for at in range(1, len(parts), 2):
            parts[at] = str(blanks[parts[at]]) if parts[at] in blanks else f"{{{parts[at]}}}"
        return "".join(parts)

    def listed(self, items: Iterable[object], last: str = "common.and") -> str:
        """`a, b and c`."""
        *others, final = [str(item) for item in items] or [""]
        if not others:
            return final
        return self(last, first=self("common.comma").join(others), last=final)


@lru_cache(maxsize=1024)
def _in_parts(phrase: str) -> list[str]:
    """Its text and the names of its blanks, by turns."""
    return BLANK.split(phrase)


@cache
def english() -> dict[str, str]:
    """Every built-in phrase, by `section.key`."""
    return _phrases_in(bundled.WORDS.read_text("utf-8"))


@cache
def _english_phrase(key: str) -> str:
    return _english_section(key.partition(".")[0])[key]


@cache
def _english_section(name: str) -> dict[str, str]:
    """A deck of cards needs a twentieth of the file, and starts sooner for parsing no more."""
    if tree := preparsed(text := section_text(name)):
        ((_, (_, _, phrases)),) = tree[2]
        return {f"{name}.{key[2]}": phrase[2] for key, phrase in phrases}
    return _phrases_in(text) if text else {}


def section_text(name: str) -> str:
    sections = re.split(r"\n(?=[a-z])", bundled.WORDS.read_text("utf-8"))
    return next((f"{each}\n" for each in sections if each.startswith(f"{name}:")), "")


def translated(language: str) -> dict[str, str]:
    """The same, in one of `bundled.translations`."""
    return _phrases_in(bundled.translations()[language].read_text("utf-8"))


def _phrases_in(text: str) -> dict[str, str]:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    sections: Any = yaml.compose(text, loader)  # Twice as quick as `load`.
    return {
        f"{section.value}.{key.value}": phrase.value
        for section, phrases in sections.value
        for key, phrase in phrases.value
    }
