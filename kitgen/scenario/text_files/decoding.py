"""Reads a file's bytes, and decodes them from whichever encoding they were saved in."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kitgen import limits
from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.scenario.text_files.legacy_encodings import (
    NAMES,
    WESTERN,
    EncodingGuess,
    first_difference,
    guess,
)
from kitgen.scenario.text_files.source_spans import SavedFile, plain_text

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32-be", "UTF-32"),
    (codecs.BOM_UTF8, "utf-8", "UTF-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
)
_UTF8_LETTER = rb"[\xc3-\xc5][\x80-\xbf][a-z]|\xc3[\xa1-\xbf]|\xe2\x80[\x93-\xa6]"
# Python has codecs for other things than files of text.
_NOT_FOR_FILES = "escape|idna|punycode|utf-7|undefined|charmap"


class Decoded(NamedTuple):
    text: str  # Its lines end in "\n".
    encoding: str
    saved: SavedFile
    warnings: tuple[Problem, ...]  # That the encoding is a guess.


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """Raises KitError if the file is missing, unreadable or too big."""
    at = Location(str(path))
    try:
        if path.is_dir():
            raise KitError(Problem("missing-file", "This is a folder. Name a file in it.", at))
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        message = f"There is no file '{path.name}'. Check its name and folder."
        raise KitError(Problem("missing-file", message, at)) from None
    except OSError as error:
        message = f"The file can't be read: {error.strerror}. If it is open elsewhere, close it."
        raise KitError(Problem("missing-file", message, at)) from None
    check_size(data, most, at)
    return data


def check_size(data: bytes, most: int, at: Location) -> None:
    if len(data) > most:
        message = f"The file is over {most // 10**6} MB, the most that kitgen reads. Split it up."
        raise KitError(Problem("too-big", message, at))


def decode(data: bytes, file: str, encoding: str = "", how_to_name: str = "") -> Decoded:
    """Reads text in the encoding that it declares, or that is named, or else in the likeliest.

    `how_to_name` is the option or key for the encoding, if there is one. Raises KitError.
    """
    named = _named(encoding, file) if encoding else None
    known = _declared(data) or named
    codec, name = known or ("utf-8", "UTF-8")
    cure = "Save the file again, choosing UTF-8"
    cure += f", or give its encoding with {how_to_name}." if how_to_name else "."
    warnings: tuple[Problem, ...] = ()
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        found = None if known else _guess(data)
        if not found:
            before = plain_text(data[: error.start].decode(codec, "replace"))
            message = f"The text here is not {name}. {cure}"
            raise KitError(Problem("syntax", message, place(file, before, len(before)))) from None
        codec, name, text = found.codec, NAMES[found.codec], data.decode(found.codec)
        # A file with no way to name its encoding has no note that tells of it, either.
        if found.rival or (codec != WESTERN and not how_to_name):
            warnings = (_ambiguity_warning(data, file, codec, found.rival or WESTERN, cure),)
    else:
        if not codec.startswith("utf") and not data.isascii() and _is_utf8(data):
            cure = f"If the file has been saved as UTF-8, leave out {how_to_name}."
            warnings = (_ambiguity_warning(data, file, codec, "utf-8", cure),)
    text = plain_text(text)
    if "\0" in text:
        message = "This is not a text file, or it is damaged. Save it again as UTF-8 text."
        raise KitError(Problem("syntax", message, place(file, text, text.index("\0"))))
    return Decoded(text, name, SavedFile(data, codec), warnings)


def place(file: str, text: str, index: int) -> Location:
    return Location(file, text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index))


def _declared(data: bytes) -> tuple[str, str] | None:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return codec, name
    # With no mark, UTF-16 shows by the zero byte beside each ASCII character.
    if b"\0" not in (start := data[:4000]):
        return None
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 8:
        return ("utf-16-be" if even > odd else "utf-16-le"), "UTF-16"
    # Other scripts have few of those, but there are still the ends of the lines.
    for codec in ("utf-16-le", "utf-16-be"):
        if start.decode(codec, "ignore").count("\n") > start.count(b"\n") / 2:
            return codec, "UTF-16"
    return None


def _named(encoding: str, file: str) -> tuple[str, str]:
    for codec, name in NAMES.items():
        if re.sub("[-_ ]", "", encoding).lower() == name.replace("-", "").lower():
            return codec, name
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(encoding).name
        if not re.search(_NOT_FOR_FILES, codec) and "a".encode(codec):
            return codec, _name(codec)
    known = [name.lower() for name in ("UTF-8", "UTF-16", *NAMES.values())]
    message = f"There is no encoding '{encoding}'. {suggest(encoding, known, most=len(known))}"
    raise KitError(Problem("unknown-name", message, getattr(encoding, "at", Location(file))))


def _guess(data: bytes) -> EncodingGuess | None:
    """None also for UTF-8 that is damaged, or has some other text pasted into it."""
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    if b"\0" in data or sound > 2 * faults or not (found := guess(data)):
        return None
    # In a Latin alphabet these pairs are UTF-8 for sure. In others they come up by chance.
    is_latin = not re.search("[\u0370-\u0fff\u2e80-\ud7ff]{2}", data.decode(found.codec))
    return None if is_latin and re.search(_UTF8_LETTER, data) else found


def _is_utf8(data: bytes) -> bool:
    return "\ufffd" not in data.decode("utf-8", "replace")


def _ambiguity_warning(data: bytes, file: str, codec: str, other: str, cure: str) -> Problem:
    text, rival = (plain_text(data.decode(one, "replace")) for one in (codec, other))
    index, word, rival_word = first_difference(text, rival)
    message = (
        f"The file doesn't say its encoding. It was read as {_name(codec)}, which gives "
        f"'{word}'; {_name(other)} would give '{rival_word}'. {cure}"
    )
    return Problem("bad-value", message, place(file, text, index), "warning")


def _name(codec: str) -> str:
    return NAMES.get(codec, codec.upper())
