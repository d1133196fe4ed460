"""A file's bytes, and the text that they hold in whichever encoding it was saved."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from kitgen import limits
from kitgen.problems import KitError, Location, Problem

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF8, "utf-8", "UTF-8"),
    (codecs.BOM_UTF16_LE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16", "UTF-16"),
)
# Western text never has a run of accented letters, nor these signs inside a word. Cyrillic, Greek,
# Central European, Asian and old Mac or DOS encodings do, when they are read as Windows-1252.
_NOT_WESTERN = (
    rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{4}"
    rb"|[A-Za-z][\x82\x83\x86-\x8a\x8e\x9f\xa3-\xa5\xb3\xb9\xbc-\xbf][a-z]"
)
_UTF8_LETTER = rb"[\xc3-\xc5][\x80-\xbf][A-Za-z]|\xc3[\xa1-\xbf]|\xe2\x80[\x93-\xa6]"


class Decoded(NamedTuple):
    text: str  # Its lines end in "\n".
    encoding: str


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


def decode(data: bytes, file: str) -> Decoded:
    """Reads UTF-8, UTF-16 or Windows-1252. Raises KitError for anything else."""
    codec, name = _declared(data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        if codec != "utf-8" or data.startswith(codecs.BOM_UTF8) or not _is_western(data):
            before = _with_plain_line_ends(data[: error.start].decode(codec, "replace"))
            message = f"The text here is not {name}. Save the file again, choosing UTF-8."
            raise KitError(Problem("syntax", message, place(file, before, len(before)))) from None
        text, name = data.decode("cp1252"), "Windows-1252"
    text = _with_plain_line_ends(text).replace("\ufeff", "").removesuffix("\x1a")
    if "\0" in text:
        message = "This is not a text file, or it is damaged. Save it again as UTF-8 text."
        raise KitError(Problem("syntax", message, place(file, text, text.index("\0"))))
    return Decoded(text, name)


def place(file: str, text: str, index: int) -> Location:
    return Location(file, text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index))


def _declared(data: bytes) -> tuple[str, str]:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return codec, name
    # With no mark, UTF-16 shows by the zero byte beside each ASCII character.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 8:
        return ("utf-16-be" if even > odd else "utf-16-le"), "UTF-16"
    return "utf-8", "UTF-8"


def _is_western(data: bytes) -> bool:
    return not re.search(_NOT_WESTERN, data) and not re.search(_UTF8_LETTER, data)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
