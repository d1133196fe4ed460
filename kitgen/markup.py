"""The markup in printed text: `**bold**`, `*italic*` and `:icon-name:`."""

import re
from typing import NamedTuple

from kitgen import bundled

# Unicode keeps these code points for a program's own use, so no honest text has them.
BOLD_ON, BOLD_OFF, ITALIC_ON, ITALIC_OFF = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_TAGS = {"b": BOLD_ON, "/b": BOLD_OFF, "i": ITALIC_ON, "/i": ITALIC_OFF}
_TAG = re.compile(r"<(/?[bi]|br ?/?)>", re.IGNORECASE)
_ANY_MARKUP = re.compile("[*\ufdd0-\ufdd3]|:[a-z0-9]")
_BOLD = re.compile(r"\*\*(?=\*?[^\s*])((?:[^*\n]|\*(?!\*)){0,2000}?[^\s*]\*?)\*\*")
# A star between letters or digits, as in 2*3*4, is a times sign.
_ITALIC = re.compile(r"(?<![0-9A-Za-z*])\*(?=[^\s*])([^*\n]+)(?<!\s)\*(?![0-9A-Za-z*])")
_TOKEN = re.compile("[\ufdd0-\ufdd3]|:(?=([a-z0-9-]{1,60}):)")


class Run(NamedTuple):
    """A stretch of text in one style, or one icon, whose name is then the text."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False


def parse(text: str) -> tuple[Run, ...]:
    """Split text into runs. Whatever is not markup stays as typed."""
    if not _ANY_MARKUP.search(text):
        return (Run(text),) if text else ()
    text = _BOLD.sub(f"{BOLD_ON}\\1{BOLD_OFF}", text)
    text = _ITALIC.sub(f"{ITALIC_ON}\\1{ITALIC_OFF}", text)
    runs = []
    bold = italic = start = 0
    for token in _TOKEN.finditer(text):
        icon = token[1]
        if token.start() < start or (icon and not _is_icon(icon)):
            continue
        runs.append(Run(text[start : token.start()], bold > 0, italic > 0))
        start = token.end()
        if icon:
            runs.append(Run(icon, bold > 0, italic > 0, icon=True))
            start += len(icon) + 1
        bold = max(0, bold + (token[0] == BOLD_ON) - (token[0] == BOLD_OFF))
        italic = max(0, italic + (token[0] == ITALIC_ON) - (token[0] == ITALIC_OFF))
    runs.append(Run(text[start:], bold > 0, italic > 0))
    return tuple(run for run in runs if run.text)


def plain(text: str) -> str:
    """The words alone, for bookmarks and messages."""
    return "".join(run.text.replace("-", " ") if run.icon else run.text for run in parse(text))


def bold(text: str) -> str:
    """Make text bold, whatever stars it has of its own."""
    return f"{BOLD_ON}{text}{BOLD_OFF}"


def from_tags(cell: str) -> str:
    """Turn a spreadsheet cell's `<b>`, `<i>` and `<br>` into markup."""
    return _TAG.sub(lambda tag: _TAGS.get(tag[1].lower(), "\n"), cell)


def _is_icon(name: str) -> bool:
    return not name.isdigit() and name in bundled.icon_names()
