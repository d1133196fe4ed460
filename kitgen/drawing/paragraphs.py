"""Marked-up text as paragraphs of measured chunks, ready to be wrapped at any size."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby, islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing import text_direction
from kitgen.drawing.font_fallback import font_runs, only_font
from kitgen.drawing.fonts import Font, Typeface
from kitgen.drawing.line_breaks import ICON, SOFT_HYPHEN, break_points, ends_in_runt, glued
from kitgen.drawing.text_shaping import Word, followed_by, shape
from kitgen.frozen import frozen

_NEW_LINE = "\r\n?|[\v\f\x85\u2028\u2029]"
_MOST_TOKENS = 20_000
_WIDTH = attrgetter("width")
_TOKEN = re.compile(r"[^ ]+ *| +")


class InlineIcon(NamedTuple):
    """An icon that is set like a letter. Its sizes are in ems."""

    name: str
    level: int
    width: float = 1.16
    above: float = 0.88
    below: float = 0.18
    font: None = None
    colour: str = ""  # As it is written, if it is not the text's.
    keyword: bool = False


class StyledWord(NamedTuple):
    """A word in a colour of its own, or at a share of the text's size. Its sizes are in ems."""

    word: Word
    scale: float
    colour: str
    keyword: bool
    level: int
    width: float
    above: float
    below: float
    font: None = None  # So that it is not drawn as one with the words beside it.


Inline = Word | StyledWord | InlineIcon


@frozen
class Chunk:
    """What lies between two places where a line may break. Its sizes are in ems."""

    within: tuple[Inline, ...]  # As it is set inside a line, with its spaces.
    advance: float
    last: tuple[Inline, ...]  # As it ends a line: with no spaces, but perhaps a hyphen.
    width: float
    above: float
    below: float
    missing: str
    icons: bool  # Whether it has any of the bundled ones.
    font: Font | None  # If it is nothing but words in one font.


@frozen
class Paragraph:
    """The text between two line feeds."""

    chunks: list[Chunk]  # Empty for a blank line.
    level: int = 0  # 1 if it runs from right to left.
    mixed: bool = False  # Whether anything in it does.


class _StyledRun(NamedTuple):
    """Text in one style and one direction, or one icon."""

    text: str
    bold: bool
    italic: bool
    icon: str = ""
    level: int = 0
    colour: str = ""
    small_caps: bool = False
    keyword: bool = False


_StyledRuns = tuple[_StyledRun, ...]


def paragraphs(text: str, face: Typeface, bold: bool, italic: bool) -> list[Paragraph]:
    text = _tidy(text)
    if text_direction.has_right_to_left(text):
        return list(_directed_paragraphs(_lines(face.inline.runs(text), bold, italic), face))
    if face.inline.is_plain(text) or (runs := face.inline.runs(text)) == (markup.Run(text),):
        tokens = _plain_tokens(face, bold, italic)
        return [_plain_paragraph(line, tokens) for line in text.split("\n")]
    return [Paragraph(_chunks(line, face)) for line in _lines(runs, bold, italic)]


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if not text.isprintable():
        text = re.sub(_NEW_LINE, "\n", text).replace("\t", " ")
    return glued(text).strip(" \n")


def _plain_paragraph(line: str, chunks_of: "_PlainTokens") -> Paragraph:
    """A short cut for most text, which has one style and one direction."""
    if not (words := line.strip(" ")):
        return Paragraph([])
    tokens = _TOKEN.findall(words) if "  " in words else words.replace(" ", " \n").split("\n")
    chunks: list[Chunk] = []
    for token in tokens:
        chunks += chunks_of[token]
    return Paragraph(_ends_joined(chunks) if ends_in_runt(line) else chunks)


def _ends_joined(chunks: list[Chunk]) -> list[Chunk]:
    """With no break between the last two. Their space stays a space, for searching."""
    *others, first, second = chunks
    joined = Chunk(
        first.within + second.within,
        first.advance + second.advance,
        first.within + second.last,
        first.advance + second.width,
        above=max(first.above, second.above),
        below=max(first.below, second.below),
        missing=first.missing + second.missing,
        icons=first.icons or second.icons,
        font=first.font if first.font is second.font else None,
    )
    return [*others, joined]


class _PlainTokens(dict[str, tuple[Chunk, ...]]):
    """The chunks of each word in one style. Looking one up hashes only the word."""

    def __init__(self, face: Typeface, bold: bool, italic: bool) -> None:
        self._style = face, bold, italic

    def __missing__(self, text: str) -> tuple[Chunk, ...]:
        if len(self) >= _MOST_TOKENS:
            self.clear()
        return self.setdefault(text, _plain_token(*self._style, text))


_plain_tokens = lru_cache(maxsize=16)(_PlainTokens)


def _plain_token(face: Typeface, bold: bool, italic: bool, text: str) -> tuple[Chunk, ...]:
    font, letters = only_font(text, face, bold, italic), text.rstrip(" ")
    if not font or face.tracking or face.small_caps or break_points(text):
        return _token((_StyledRun(text, bold, italic),), face)
    word = shape(letters, font)
    spaced = word if letters == text else followed_by(word, shape(text[len(letters) :], font))
    return (
        Chunk(
            (spaced,), spaced.width, (word,), word.width, word.above, word.below, "", False, font
        ),
    )


def _lines(runs: Iterable[markup.Run], bold: bool, italic: bool) -> list[list[_StyledRun]]:
    lines: list[list[_StyledRun]] = [[]]
    for run in runs:
        # Emphasis within italics is upright, as in a book.
        style = bold or run.bold, italic != run.italic
        first, *others = (ICON if run.icon else run.text).split("\n")
        icon = run.text if run.icon else ""
        span = _StyledRun(first, *style, icon, 0, run.colour, run.small_caps, run.keyword)
        lines[-1].append(span)
        lines += ([span._replace(text=other)] for other in others)
    return lines


def _directed_paragraphs(lines: list[list[_StyledRun]], face: Typeface) -> Iterator[Paragraph]:
    texts = ["".join(span.text for span in line) for line in lines]
    # A line of bare numbers or icons runs the same way as the text around it.
    usual = text_direction.base_level("".join(texts))
    for text, line in zip(texts, lines, strict=True):
        base = text_direction.base_level(text, usual)
        levels = iter(text_direction.levels(text, base))
        spans = [
            span._replace(text="".join(character for character, _ in run), level=level)
            for span in line
            for level, run in groupby(
                zip(span.text, islice(levels, len(span.text)), strict=True), key=lambda at: at[1]
            )
        ]
        yield Paragraph(_chunks(spans, face), base, mixed=True)


def _chunks(line: list[_StyledRun], face: Typeface) -> list[Chunk]:
    """Gather spans into tokens, each a word and the spaces after it."""
    tokens: list[list[_StyledRun]] = []
    for span in line:
        for piece in _TOKEN.findall(span.text):
            if piece[0] != " " and (not tokens or tokens[-1][-1].text[-1] == " "):
                tokens.append([])
            if tokens:
                tokens[-1].append(_StyledRun(piece, *span[1:]))
    chunks = [chunk for token in tokens for chunk in _token(tuple(token), face)]
    return _ends_joined(chunks) if line and ends_in_runt(line[-1].text) else chunks


@lru_cache(maxsize=50_000)
def _token(spans: _StyledRuns, face: Typeface) -> tuple[Chunk, ...]:
    text = "".join(span.text for span in spans)
    edges = [0, *accumulate(len(span.text) for span in spans)]
    chunks = []
    for start, end in pairwise((0, *break_points(text), len(text))):
        ink_end = start + len(text[start:end].rstrip(" "))
        body, spaces = _slice(spans, edges, start, ink_end), _slice(spans, edges, ink_end, end)
        broken = text[end - 1] == SOFT_HYPHEN and end < len(text)
        chunks.append(_chunk(body, spaces, face, hyphenated=broken))
    return tuple(chunks)


def _slice(spans: _StyledRuns, edges: list[int], start: int, end: int) -> _StyledRuns:
    """`edges` says where each span starts in their joined text."""
    touched = range(bisect_right(edges, start) - 1, bisect_left(edges, end)) if start < end else ()
    return tuple(
        spans[at]._replace(text=spans[at].text[max(0, start - edges[at]) : end - edges[at]])
        for at in touched
    )


def _chunk(
    body: _StyledRuns, spaces: _StyledRuns, face: Typeface, hyphenated: bool = False
) -> Chunk:
    parts, missing = _shaped(body, face)
    width, above, below = (0.0, parts[0].above, parts[0].below) if parts else (0, 0, 0)
    for part in parts:
        width, above, below = width + part.width, max(above, part.above), max(below, part.below)
    gap = _gap(spaces, parts, face) if spaces else ()
    hyphen = _shaped((body[-1]._replace(text="-"),), face)[0] if hyphenated else ()
    fonts = {part.font for part in parts + gap + hyphen}
    return Chunk(
        parts + gap,
        sum(map(_WIDTH, gap), width),
        parts + hyphen,
        sum(map(_WIDTH, hyphen), width) - face.tracking,
        above,
        below,
        missing,
        icons=InlineIcon in map(type, parts)
        and any(span.icon not in face.inline.icons for span in body if span.icon),
        font=fonts.pop() if len(fonts) == 1 else None,
    )


def _gap(spaces: _StyledRuns, parts: tuple[Inline, ...], face: Typeface) -> tuple[Inline, ...]:
    # Spaces in the font of a right-to-left word keep its phrase in one piece, for searching.
    word = parts[-1] if parts else None
    if isinstance(word, Word) and word.level % 2 and word.font.shaper.get_nominal_glyph(ord(" ")):
        return tuple(shape(span.text, word.font, span.level) for span in spaces)
    return _shaped(tuple([_StyledRun(*span[:5]) for span in spaces]), face)[0]


@lru_cache(maxsize=4096)
def _shaped(spans: _StyledRuns, face: Typeface) -> tuple[tuple[Inline, ...], str]:
    """The spans' parts, and the characters that no font has. Those are drawn as boxes."""
    parts: list[Inline] = []
    missing, whole, index = "", "".join([span.text for span in spans]), 0
    for span in spans:
        if span.icon:
            parts.append(_icon(span, face))
            index += 1
            continue
        for text, font in font_runs(span.text, face, span.bold, span.italic):
            end = index + len(text)
            context = (
                (whole[max(0, index - 5) : index], whole[end : end + 5])
                if span.level % 2
                else ("", "")
            )
            index = end
            if font is None:
                missing += text
                text, font = font_runs("□" * len(text), face, False, False)[0]
            parts += _words(span, text, font or face.regular, face, context)
    return tuple(parts), missing


def _icon(span: _StyledRun, face: Typeface) -> InlineIcon:
    icon = InlineIcon(span.icon, span.level, colour=span.colour, keyword=span.keyword)
    own = face.inline.icons.get(span.icon)
    wider = (own.aspect - 1) * (icon.above + icon.below) if own else 0
    return icon._replace(width=icon.width + wider + face.tracking)


def _words(
    span: _StyledRun, text: str, font: Font, face: Typeface, context: tuple[str, str]
) -> Iterator[Inline]:
    # Space between Arabic letters would part their joins.
    if face.tracking and not any(unicodedata.bidirectional(each) == "AL" for each in text):
        font = font.tracked(face.tracking)
    if (span.small_caps or face.small_caps) and text != text.upper():
        from kitgen.drawing.small_capitals import small_capitals

        words = list(small_capitals(text, font, span.level))
    else:
        words = [(shape(text, font, span.level, *context), 1)]
    for word, scale in words:
        if scale == 1 and not span.colour:
            yield word
        else:
            width, above, below = word.width * scale, word.above * scale, word.below * scale
            yield StyledWord(
                word, scale, span.colour, span.keyword, word.level, width, above, below
            )
