"""Turns edited text back into bytes, in the encoding and with the line ends that the file has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from kitgen.editing.operations import EditError
from kitgen.scenario.text_files.decoding import Decoded

_LINE_END = r"(\r{0,2}\n|\r)"


def encode(old: Decoded, text: str) -> bytes:
    """The file with this text. Raises EditError if its encoding lacks a character."""
    data, codec = old.saved.data, old.saved.codec
    saved = data.decode(codec)
    mark = "\ufeff" * saved.startswith("\ufeff")
    stop = "\x1a" * saved.endswith("\x1a")
    line_end = found[0] if (found := re.search(_LINE_END, saved)) else "\n"

    def evenly(plain: str) -> bytes:
        return _bytes(mark + plain.replace("\n", line_end) + stop, codec)

    try:
        if evenly(old.text) == data:
            return evenly(text)
        body = data[len(_bytes(mark, codec)) : len(data) - len(_bytes(stop, codec))]
        return _bytes(mark, codec) + _line_by_line(old, body, text) + _bytes(stop, codec)
    except UnicodeEncodeError as error:
        raise EditError(
            f"The file is saved as {old.encoding}, which has no '{error.object[error.start]}'. "
            "Save it again as UTF-8 in the program that made it, or use another character."
        ) from None


def can_encode(text: str, codec: str) -> bool:
    if codec.startswith("utf") or text.isascii():
        return True
    return text.encode(codec, "replace").decode(codec) == text


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many lines or characters are alike at the start, and how many more at the end."""
    start = _shared_start(old, new)
    return start, _shared_start(old[start:][::-1], new[start:][::-1])


def origins(old: list[str], new: list[str]) -> Iterator[int | None]:
    """For each new line, the old one that it is or that it replaces."""
    start, end = shared_ends(old, new)
    yield from range(start)
    matcher = SequenceMatcher(None, old[start : len(old) - end], new[start : len(new) - end])
    changes = matcher.get_opcodes()
    gone: dict[str, list[int]] = {}  # They may have moved.
    for kind, first, last, _, _ in changes:
        for number in range(start + first, start + last) if kind != "equal" else ():
            gone.setdefault(old[number], []).append(number)
    for kind, first, last, new_first, new_last in changes:
        for number, line in enumerate(new[start + new_first : start + new_last], first):
            if kind != "equal" and gone.get(line):
                yield gone[line].pop(0)
            else:
                yield start + number if number < last else None
    yield from range(len(old) - end, len(old))


def _line_by_line(old: Decoded, body: bytes, text: str) -> bytes:
    """For mixed line ends, marks in mid-file, and encodings with two codes for one character."""
    codec = old.saved.codec
    if codec.startswith("utf"):
        parts = [_bytes(part, codec) for part in re.split(_LINE_END, body.decode(codec))]
    else:
        parts = re.split(_LINE_END.encode(), body)
    saved, ends = parts[::2], parts[1::2]
    usual = Counter(ends).most_common(1)[0][0] if ends else _bytes("\n", codec)
    before, after = old.text.split("\n"), text.split("\n")
    written: list[bytes] = []
    for line, origin in zip(after, origins(before, after), strict=True):
        is_kept = origin is not None and before[origin] == line
        content = saved[origin] if origin is not None and is_kept else _bytes(line, codec)
        end = usual if origin is None or origin >= len(ends) else ends[origin]
        if not content and written and written[-1] == _bytes("\r", codec):
            end = written[-1]  # Or the two would be read as one line end.
        written += content, end
    return b"".join(written[:-1])


def _bytes(text: str, codec: str) -> bytes:
    return text.encode(codec).removeprefix("".encode(codec))  # Some codecs add a mark.


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    unlike = (n for n, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unlike, min(len(old), len(new)))
