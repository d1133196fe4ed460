"""Writes a text as a YAML scalar: bare, in quotes, or as a `|` or `>` block."""

import re

from kitgen.editing.saved_text import can_encode, shared_ends

WIDTH = 100

_UNPRINTABLE = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_NEEDS_ESCAPE = re.compile(f"[{_UNPRINTABLE}]")
_NOT_BARE = re.compile(
    r"""^(?:[\s,\[\]{}#&*!|>'"%@`]|[-?:](?:\s|$)|---|\.\.\.|(?:~|null|Null|NULL|<<)?$)"""
    r"|:\s|\s#|[\s:]$|[\n\t]"
)
_NOT_BARE_IN_FLOW = re.compile(r"[,\[\]{}]|^[:?]")
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": r"\\"}
_FOLD = re.compile(r"(?<=[^\s\\]) (?=\S)")


def needs_escape(text: str, codec: str) -> bool:
    return bool(_NEEDS_ESCAPE.search(text)) or not can_encode(text, codec)


def can_be_bare(text: str, *, in_flow: bool) -> bool:
    return not _NOT_BARE.search(text) and not (in_flow and _NOT_BARE_IN_FLOW.search(text))


def can_be_block(text: str, *, may_end_blank: bool) -> bool:
    """Blank lines at its end would run into any that follow it in the file."""
    last = (text.rstrip("\n") if may_end_blank else text.removesuffix("\n")).rpartition("\n")[2]
    return bool(last.strip()) and "\n\xa0" not in f"\n{text}".replace(" ", "").replace("-", "")


def is_half_typed(text: str) -> bool:
    """Whether it needs quotes only until the next key is pressed."""
    return text != text.strip() or text.endswith(":") or text == "-"


def quoted(text: str, mark: str, codec: str) -> str:
    """In these quotes, or in double ones if it needs escapes."""
    if mark == "'" and "\n" not in text and not needs_escape(text, codec):
        return "'" + text.replace("'", "''") + "'"

    def escaped(match: re.Match[str]) -> str:
        one, code = match[0], ord(match[0])
        if one in _ESCAPES or not (one == "\xa0" or needs_escape(one, codec)):
            return _ESCAPES.get(one, one)
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"

    return '"' + re.sub(r'["\\]|[^ -~]', escaped, text) + '"'


def block(text: str, style: str, indent: int, step: int, old: list[str]) -> list[str]:
    """Its header and its lines. `old` has the lines that it had, without their indentation."""
    header = style + str(step) * text.lstrip("\n").startswith((" ", "\t"))
    header += "+" if text.endswith("\n\n") else "" if text.endswith("\n") else "-"
    lines = text.removesuffix("\n").split("\n") if text else []
    if style == ">":
        lines = _folded(lines, old, WIDTH - indent)
    return [header, *(line and " " * indent + line for line in lines)]


def refold(text: str, old: list[str], width: int) -> list[str]:
    """Breaks a paragraph into lines: where `old` was broken, as far as it is the same text."""
    width = max(width, 40, *map(len, old))
    before = " ".join(old)
    start, end = shared_ends(before, text)
    breaks, at = [-1], -1
    for line in old[:-1]:
        at += len(line) + 1
        new = at if at < start else at + len(text) - len(before)
        if (at < start or at >= len(before) - end) and _FOLD.match(text, new):
            breaks.append(new)
    lines: list[str] = []
    rest = ""
    for first, last in zip(breaks, [*breaks[1:], len(text)], strict=True):
        line = text[first + 1 : last]
        if rest and len(rest) + len(line) < width:
            line = f"{rest} {line}"
        elif rest:
            lines.append(rest)
        *full, line = _wrapped(line, width)
        lines += full or [line]
        rest = line if full else ""
    return [*lines, rest] if rest else lines


def _wrapped(text: str, width: int) -> list[str]:
    lines, start, last = [], 0, 0
    for at in (*(space.start() for space in _FOLD.finditer(text)), len(text)):
        if at - start > width and last > start:
            lines.append(text[start:last])
            start = last + 1
        last = at
    return [*lines, text[start:]]


def _folded(paragraphs: list[str], old: list[str], width: int) -> list[str]:
    runs = [run.split("\n") for run in re.findall(r"(?m)^\S.*(?:\n\S.*)*", "\n".join(old))]
    known = {" ".join(run): run for run in runs}
    present = set(paragraphs)
    changed = (run for text, run in known.items() if text not in present)
    lines: list[str] = []
    follows_text = False
    for paragraph in paragraphs:
        if paragraph[:1] in ("", " ", "\t"):
            lines.append(paragraph)
            follows_text = follows_text and not paragraph
        else:
            lines += [""] * follows_text
            lines += known.get(paragraph) or refold(paragraph, next(changed, []), width)
            follows_text = True
    return lines
