"""Tells which of the encodings from before Unicode a file is in.

chardet ranks them, but on a few words it takes Señor for Polish. So readings that no one would
have typed are set aside first, and Windows-1252 gives way only to clear evidence.
"""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

WESTERN = "cp1252"
# The encodings that are tried unasked: Python's name for each, and the name that people know.
NAMES = {
    WESTERN: "Windows-1252",
    **{f"cp{page}": f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256, 1257, 874)},
    "iso8859-2": "ISO-8859-2",
    "koi8-r": "KOI8-R",
    "koi8-u": "KOI8-U",
    "cp866": "CP866",
    "cp850": "CP850",
    "mac-roman": "MacRoman",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "gb18030": "GBK",
    "big5hkscs": "Big5",
    "cp949": "EUC-KR",
}

_SAMPLE_BYTES = 20_000
# With this many words that two readings give differently, chardet's ranking counts for more.
_ENOUGH_WORDS = 4
# Shares of the best reading's confidence. Below the first, Windows-1252 is in doubt, and below
# the second it gives way.
_ON_FEW_WORDS, _ON_ENOUGH_WORDS = (0.76, 0.68), (0.93, 0.76)
_RIVAL = 0.85  # Above this share, any other reading is worth a warning.
_ENOUGH_LETTERS = 12
# Few files need these patterns, so they are compiled only when used.
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_WORD = r"[A-Za-z\x80-\U0010ffff]+"
_LATIN_WORD = "[A-Za-zÀ-ÖØ-öø-ž][a-zß-öø-ž]{2,}|[A-ZÀ-ÖØ-ÞĀ-ž]{3,}"
_JOINERS = "’‘´–—…•·×\xa0\xad"
_OPENERS = f"{_JOINERS}“”„‚«»‹›¿¡°±§©®™†€½¼¾"
# In terms of the letters that `_kind` gives.
_ODD = r"""(?x) !
    | [aAlu]x | x[aAlu]           # Two alphabets meet.
    | [al]u | Aua                 # An accented capital stands inside a word.
    | s[aAlux] | [aAlux]\([aAlux] # A sign stands for a letter.
    | ^[lu][lusj(]{2,}[lus(]$ | ^[lu]{3}$  # Every letter has an accent.
    """
_DASH_FOR_LETTER = "[a-z]{2}[–—][b-z]$"  # Mac Roman has ñ and ó there.
_STRETCH = rb"[^\r\n]{0,200}\S{0,2000}"


class EncodingGuess(NamedTuple):
    codec: str
    rival: str = ""  # Another that may be right.


class _Decoding(NamedTuple):
    codec: str
    confidence: float
    words: frozenset[str]  # Those that are not plain ASCII.
    oddness: float  # The share of them that no one would type.


@lru_cache(maxsize=2)  # The editor checks what it writes, and the preview then reads the same.
def guess(data: bytes) -> EncodingGuess | None:
    """None if the bytes make no sense in any encoding."""
    candidates = _candidates(data)
    least = min((candidate.oddness for candidate in candidates), default=1)
    likely = [one for one in candidates if one.oddness <= min(least + 0.2, 0.75)]
    western = next((one for one in candidates if one.codec == WESTERN), None)
    if western and western not in likely and not _has_better_rival(western, likely):
        rival = next(one for one in likely + candidates if one is not western)
        return EncodingGuess(WESTERN, rival.codec)
    if not likely:
        return None
    best = likely[0]
    if western and western.oddness <= best.oddness:
        share = western.confidence / best.confidence
        differing = len(western.words - best.words)
        doubtful, unlikely = _ON_FEW_WORDS if differing < _ENOUGH_WORDS else _ON_ENOUGH_WORDS
        if share >= unlikely or differing < 2:
            is_doubtful = differing and share < (doubtful if differing > 1 else unlikely)
            return EncodingGuess(WESTERN, best.codec if is_doubtful else "")
        if differing < _ENOUGH_WORDS:
            return EncodingGuess(best.codec, WESTERN)
    is_short = sum(map(len, best.words)) < _ENOUGH_LETTERS
    for other in likely:
        is_close = is_short or other.confidence > best.confidence * _RIVAL
        if is_close and other.words != best.words and other.oddness <= best.oddness:
            return EncodingGuess(best.codec, other.codec)
    is_possible = western and western.words != best.words
    return EncodingGuess(best.codec, WESTERN if is_short and is_possible else "")


def first_difference(text: str, other: str) -> tuple[int, str, str]:
    """Where two readings first differ, and the word there in each."""
    index = next((i for i, (a, b) in enumerate(zip(text, other, strict=False)) if a != b), 0)
    start = index
    while start > max(0, index - 20) and text[start - 1].isalpha():
        start -= 1
    one, another = (re.match(_WORD, reading[start : start + 30]) for reading in (text, other))
    return start, one[0] if one else "", another[0] if another else ""


def _has_better_rival(western: _Decoding, likely: list[_Decoding]) -> bool:
    """A few odd words, such as CO²e, give way only to a reading that makes plain words of them."""
    letters = "".join(western.words)
    has_few_ascii = len(letters.encode("ascii", "ignore")) * 2 < len(letters)
    if len(western.words) >= _ENOUGH_WORDS or has_few_ascii:
        return bool(likely)
    return bool(likely) and any(map(re.compile(_LATIN_WORD).fullmatch, likely[0].words))


def _candidates(data: bytes) -> list[_Decoding]:
    """Each way in which the whole file can be read, the likeliest first."""
    from chardet import detect_all

    sample = _sample(data)
    ranked = detect_all(sample, ignore_threshold=True, include_encodings=NAMES, compat_names=False)
    confidences = {one["encoding"]: one["confidence"] for one in ranked}
    candidates = []
    for codec in NAMES:
        with suppress(UnicodeDecodeError):
            data.decode(codec)
            found = re.findall(_WORD, sample.decode(codec, "ignore"))
            words = frozenset(word for word in found if not word.isascii())
            oddness = sum(map(_is_odd, words)) / max(1, len(words))
            candidates.append(_Decoding(codec, confidences.get(codec) or 1e-6, words, oddness))
    return sorted(candidates, key=lambda candidate: -candidate.confidence)


def _sample(data: bytes) -> bytes:
    """The first stretches of text that lie around bytes beyond ASCII."""
    sample, end = bytearray(), 0
    while len(sample) < _SAMPLE_BYTES and (found := _BEYOND_ASCII.search(data, end)):
        start = max(end, found.start() - 60)
        # No encoding has a line break or a space as the second half of a character.
        stop = re.compile(_STRETCH).match(data, found.start())
        end = stop.end() if stop else len(data)
        sample += data[start:end] + b" "
    return bytes(sample)


def _is_odd(word: str) -> bool:
    """Whether it looks misread, as do £ucznik, Ïðèâåò, cafй and dŽjˆ."""
    return bool(re.search(_ODD, "".join(map(_kind, word))) or re.search(_DASH_FOR_LETTER, word))


def _kind(character: str) -> str:
    """A character's kind, as one letter.

    ASCII letters are a and A, other Latin ones l and u, and those of other alphabets x. Signs
    that may join words are j, those that may open one (, and the rest s. No text has !.
    """
    category = unicodedata.category(character)
    if character.isascii():
        return "a" if character.islower() else "A"
    if character in _OPENERS:
        return "j" if character in _JOINERS else "("
    if category in ("Cc", "Co", "Cn"):
        return "!"
    if character >= "\u2e80" or character in "ºªµ" or category == "Cf":
        return "j"  # Chinese, Japanese and Korean run on into any other script.
    if category[0] not in "LM" or character in "ˆƒ":
        return "s"
    if character >= "\u0370":
        return "x"
    return "u" if character.isupper() else "l"
