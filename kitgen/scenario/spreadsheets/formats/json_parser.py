"""Parses JSON into values that know their places, and keep numbers as they were written.

`json` checks the text and reads its strings, but gives no places, so a second pass finds those.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from kitgen import limits
from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.spreadsheets.size_limits import MOST_CELLS
from kitgen.scenario.text_files.decoding import Decoded, place
from kitgen.scenario.text_files.source_spans import KeyPath, SourceSpan, located

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
TOKEN = re.compile(_STRING.pattern + r"|[\[\]{}]|[^\s,:\[\]{}]+")
_SPACE = re.compile(r"\s*")
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")
# By how the message from `json` starts.
_CURES = {
    "Expecting ','": "A comma or a closing bracket is missing before this. "
    'If it lies inside some text, write each quote in that text as \\".',
    "Expecting ':'": "A colon is missing between a name and its value. Add it.",
    "Expecting property": 'A name is missing here. Write it in double quotes, as in "name".',
    "Invalid control": "This text is not closed on its line. Add its closing quote; "
    "inside text, write a line break as \\n and a tab as \\t.",
    "Unterminated": "This text is never closed. Add its closing quote.",
    "Invalid \\": "This backslash stands for nothing in JSON. For a backslash itself, write two.",
}


class JsonValue(NamedTuple):
    """An array has items, an object has pairs, and anything else but null has text."""

    at: Location
    text: str = ""
    items: Sequence["JsonValue"] = ()
    pairs: Sequence[tuple[str, "JsonValue"]] = ()

    def members(self) -> dict[str, "JsonValue"]:
        return dict(self.pairs)


def parse(decoded: Decoded, file: str) -> list[JsonValue]:
    """One value, or in JSON Lines several. Raises KitError."""
    text = decoded.text
    if text.count(",") > MOST_CELLS and _STRING.sub("", text).count(",") > MOST_CELLS:
        raise _too_big(Location(file))
    check_syntax(text, file)
    levels: list[list[JsonValue]] = [[]]
    opened: list[tuple[str, SourceSpan]] = []  # Each bracket that is still open.
    line, line_start, previous = 0, 0, 0
    for count, token in enumerate(TOKEN.finditer(text)):
        if breaks := text.count("\n", previous, token.start()):
            line, line_start = line + breaks, text.rindex("\n", previous, token.start()) + 1
        previous, written = token.start(), token[0]
        column = previous - line_start
        end = line, column + len(written)
        if len(opened) > limits.NESTING or count > 2 * MOST_CELLS:
            raise _too_big(Location(file, line + 1, column + 1))
        if written in "]}":
            inside, span = levels.pop(), opened.pop()[1]._replace(last=end)
            levels[-1].append(_collection(file, written, span, inside))
            continue
        words = "" if written in "[{" else _text(written, file, line, column)
        path = _path(*opened[-1], levels[-1], words) if opened else ()
        span = SourceSpan(decoded.saved, path, (line, column), end)
        if written in "[{":
            opened.append((written, span))
            levels.append([])
        else:
            levels[-1].append(JsonValue(located(file, line + 1, column + 1, span), words))
    return levels[0] or [JsonValue(Location(file))]


def _path(bracket: str, parent: SourceSpan, before: list[JsonValue], text: str) -> KeyPath:
    if bracket == "[":
        return *parent.path, len(before)
    return *parent.path, before[-1].text if len(before) % 2 else text


def _collection(file: str, bracket: str, span: SourceSpan, inside: list[JsonValue]) -> JsonValue:
    at = located(file, span.first[0] + 1, span.first[1] + 1, span)
    if bracket == "]":
        return JsonValue(at, items=inside)
    keys = (key.text for key in inside[::2])
    return JsonValue(at, pairs=list(zip(keys, inside[1::2], strict=True)))


def _text(written: str, file: str, line: int, column: int) -> str:
    if not written.startswith('"'):
        return "" if written in ("null", "NaN") else written
    text: str = json.loads(written) if "\\" in written else written[1:-1]
    if odd := _UNPRINTABLE.search(text):
        message = f"\\u{ord(odd[0]):04x} is no character that can be printed. Delete it."
        raise KitError(Problem("syntax", message, Location(file, line + 1, column + 1)))
    return text


def check_syntax(text: str, file: str) -> None:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            end = decoder.raw_decode(text, space.end())[1]
    except RecursionError:
        raise _too_big(place(file, text, end)) from None
    except json.JSONDecodeError as error:
        index, cause = _explained(text, error)
        problem = Problem("syntax", f"The JSON is broken. {cause}", place(file, text, index))
        raise KitError(problem) from None


def _explained(text: str, error: json.JSONDecodeError) -> tuple[int, str]:
    """Where the fault lies, and its cause and cure."""
    before, after = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if not after:
        return len(before), "It stops before its brackets are closed. Add the missing ] or }."
    # Python versions differ on whether the fault is at the comma or at the bracket.
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        comma = text.rindex(",", 0, error.pos + 1)
        return comma, "No comma may follow the last item. Delete this one."
    if after.startswith(("//", "/*", "#")):
        return error.pos, "JSON can have no comments. Delete this one."
    if error.msg == "Expecting value" and after[0] in ",]}":
        return error.pos, f"This '{after[0]}' is out of place. Check the commas and brackets."
    usual = "Text needs straight double quotes; true, false and null need small letters."
    cures = (cure for start, cure in _CURES.items() if error.msg.startswith(start))
    return error.pos, next(cures, usual)


def _too_big(at: Location) -> KitError:
    message = (
        f"kitgen reads JSON with up to {MOST_CELLS:,} values, nested up to {limits.NESTING} "
        "deep. Save just the list, in a file of its own."
    )
    return KitError(Problem("too-big", message, at))
