"""The markup in printed text: `**bold**`, `*italic*`, `:icon-name:` and `<colour=red>`."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from kitgen import bundled

# Unicode keeps these code points for a program's own use, so no honest text has them.
BOLD_ON, BOLD_OFF, ITALIC_ON, ITALIC_OFF = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"

_ANY_MARKUP = re.compile("[*:<\ufdd0-\ufdd3](?:(?<!:)|[a-z0-9])")
# Most text has no markup, so these are compiled only when they are used.
_BOLD = r"\*\*(?=\*?[^\s*])((?:[^*\n]|\*(?!\*)){0,2000}?[^\s*]\*?)\*\*"
# A star between letters or digits, as in 2*3*4, is a times sign.
_ITALIC = r"(?<![0-9A-Za-z*])\*(?=[^\s*])([^*\n]+)(?<!\s)\*(?![0-9A-Za-z*])"
_TOKEN = (
    r"[\ufdd0-\ufdd3]|:(?=(?P<icon>[\w-]{1,60}):)"
    r"""|(?i:<colour ?= ?["']?(?P<colour>#?[\w-]{0,40})["']?>|(?P<end></colour>))"""
)
_LIKE_ICON = r"(?<![^\W\d])(?<![0-9]{2}):([A-Za-z]{2}[A-Za-z0-9_-]{0,58})(?=:(?!\w|//)|:\d+\b(?!:))"
# After a digit, as in 50%nominal, it is a per cent sign unless a sentence starts.
_BREAK = r"(?:\\r)?\\n|(?<![0-9])%n|%n(?=[A-Z])"
# `A:\nYes` is an answer, and no drive.
_PATH_OR_WORD = r"(?P<path>\b[C-PR-Zc-pr-z]:\\(?!n[^a-z])(?:[\w -]{1,60}\\){0,20}\S*)|[^\s(\"]+"
# A link, a file's name, or a word with other backslashes, such as a path or a formula.
_NO_PROSE = r"://|^\.{1,2}\\n[a-z]|\\(?!n|r\\n)|^\$\\|\\n[a-z][\w-]{0,60}\.[a-z][a-z0-9]{1,3}\W?$"


class Run(NamedTuple):
    """A stretch of text in one style, or one icon, whose name is then the text."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    colour: str = ""  # As it is written.
    small_caps: bool = False
    keyword: bool = False  # Whether its colour is a keyword's.


def is_plain(text: str, own_icons: Collection[str] = ()) -> bool:
    """Whether it has nothing that could be markup."""
    return not (_ANY_MARKUP.search(text) or (own_icons and ":" in text))


def parse(text: str, own_icons: Collection[str] = ()) -> tuple[Run, ...]:
    """Split text into runs. Whatever is not markup stays as typed."""
    if is_plain(text, own_icons):
        return (Run(text),) if text else ()
    text = re.sub(_BOLD, f"{BOLD_ON}\\1{BOLD_OFF}", text)
    text = re.sub(_ITALIC, f"{ITALIC_ON}\\1{ITALIC_OFF}", text)
    runs = []
    bold = italic = start = 0
    colours = [""]
    tokens = list(re.finditer(_TOKEN, text))
    last_end = max((token.start() for token in tokens if token["end"]), default=-1)
    for token in tokens:
        icon = token["icon"] and _icon_at(token, own_icons)
        opens = token["colour"] is not None
        unpaired = token.start() > last_end if opens else token["end"] and len(colours) == 1
        if token.start() < start or (token["icon"] and not icon) or unpaired:
            continue
        runs.append(Run(text[start : token.start()], bold > 0, italic > 0, False, colours[-1]))
        start = token.end()
        if icon:
            runs.append(Run(icon, bold > 0, italic > 0, True, colours[-1]))
            start += len(token["icon"]) + 1
        elif opens:
            colours.append(token["colour"].lower() or colours[-1])
        elif token["end"]:
            colours.pop()
        bold = max(0, bold + (token[0] == BOLD_ON) - (token[0] == BOLD_OFF))
        italic = max(0, italic + (token[0] == ITALIC_ON) - (token[0] == ITALIC_OFF))
    runs.append(Run(text[start:], bold > 0, italic > 0, False, colours[-1]))
    return tuple(run for run in runs if run.text)


def plain(text: str) -> str:
    """The words alone, for bookmarks and messages."""
    if is_plain(text):
        return text
    return "".join(run.text.replace("-", " ") if run.icon else run.text for run in parse(text))


def bold(text: str) -> str:
    """Make text bold, whatever stars it has of its own."""
    return f"{BOLD_ON}{text}{BOLD_OFF}"


def italic(text: str) -> str:
    return f"{ITALIC_ON}{text}{ITALIC_OFF}"


def written(runs: Iterable[Run]) -> str:
    """The text that `parse` splits into these runs."""
    return "".join(styled_as(run, f":{run.text}:" if run.icon else run.text) for run in runs)


def styled_as(run: Run, text: str) -> str:
    """The text, marked up in the run's style."""
    text = bold(text) if run.bold else text
    text = italic(text) if run.italic else text
    return f"<colour={run.colour}>{text}</colour>" if run.colour else text


def from_tags(text: str) -> str:
    """Turn HTML's simple tags and its entities into markup. `a < b` and `<Name>` stay as typed."""
    if "<" not in text and "&" not in text:
        return text
    from kitgen.html_tags import converted

    return converted(text, {"bold": (BOLD_ON, BOLD_OFF), "italic": (ITALIC_ON, ITALIC_OFF)})


def from_cell(cell: str) -> str:
    """As `from_tags`, with the `%n` and `\\n` that other card programs take for a line break."""
    if "%n" in cell or "\\n" in cell:
        cell = re.sub(_PATH_OR_WORD, _with_breaks, cell)
    return from_tags(cell)


def _with_breaks(found: re.Match[str]) -> str:
    word = found[0]
    return word if found["path"] or re.search(_NO_PROSE, word) else re.sub(_BREAK, "\n", word)


def unknown_icons(text: str, own_icons: Collection[str] = ()) -> list[str]:
    """The names between colons that look meant for icons, but are none. `4:3:4` has none."""
    if ":" not in text:
        return []
    words = (run.text for run in parse(text, own_icons) if not run.icon)
    return [name for each in words for name in re.findall(_LIKE_ICON, each)]


def icon_name(text: str) -> str:
    """`Gold bar`, `gold_bar` and `:gold-bar:` are all `gold-bar`."""
    return "-".join(text.lower().replace("_", " ").strip(": ").split())


def _icon_at(token: re.Match[str], own_icons: Collection[str]) -> str:
    """The icon that a name between colons stands for, if any."""
    name = token["icon"]
    if own_icons and (own := icon_name(name)) in own_icons:
        # An icon may be called 3, but 4:3:4 is still a ratio.
        return "" if name.isdigit() and token.string[: token.start()][-1:].isdigit() else own
    return name if not name.isdigit() and name in bundled.icon_names() else ""
