"""The splitting of text that is too much for one card, at the breaks a reader would choose."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from kitgen import markup
from kitgen.drawing.font_fallback import graphemes
from kitgen.drawing.line_breaks import ICON, break_points
from kitgen.pieces.faces.text_fields import CardTexts, TextField

# What a break costs, as the share of a card that is worth leaving empty to avoid it.
PARAGRAPH, _SENTENCE, _WORD = 0.0, 0.2, 0.7

_MOST_CHARACTERS_ON_A_CARD = 6_000
_LONGEST_UNBROKEN = 40  # Characters.
_WORD_AND_SPACE = re.compile(r"\s*(\S+)(\s*)")
_SENTENCE_END = re.compile(r"[.!?…؟।][\"'”’»)\]]*$|[。！？]$")

# By position, the cost of ending a card there. The last position is the end of it all.
Breaks = Mapping[int, float]
Extent = tuple[int, int]  # From one position to another.


def split_at_breaks(breaks: Breaks, fits: Callable[[int, int], bool], most: int) -> list[Extent]:
    """Each card's extent, of `most` positions at most: as few as will do, and even if they can be.

    If nothing more fits a card, the last has all the rest.
    """
    filled = list(_filled(breaks, fits, most))
    whole = filled[-1][1]
    share = whole / len(filled)
    ends = [_best_near(share * card, share, breaks) for card in range(1, len(filled))]
    even = list(pairwise((0, *ends, whole)))
    is_better = ends and all(start < end and fits(start, end) for start, end in even)
    return even if is_better else filled


def _best_near(aim: float, share: float, breaks: Breaks) -> int:
    return min(breaks, key=lambda end: abs(end - aim) / share + breaks[end])


def _filled(breaks: Breaks, fits: Callable[[int, int], bool], most: int) -> Iterator[Extent]:
    """Cards, each as full as a good break allows."""
    start, whole = 0, max(breaks)
    while start < whole:
        if start and whole - start <= most and fits(start, whole):
            yield start, whole
            return
        ends = [end for end in breaks if start < end <= start + most]
        ends = ends[: bisect_left(ends, True, key=lambda end: not fits(start, end))]
        end = whole
        if ends and ends[-1] < whole:
            end = _best_near(ends[-1], ends[-1] - start, {end: breaks[end] for end in ends})
        yield start, end
        start = end


def split_texts(
    text_fields: Sequence[TextField],
    fits: Callable[[CardTexts, bool], bool],
    own_icons: Collection[str] = (),
) -> list[CardTexts]:
    """Each card's words for each text field. `fits` is told whether a card is the first."""
    runs = [markup.parse(text_field.value, own_icons) for text_field in text_fields]
    texts = ["".join(ICON if run.icon else run.text for run in each) for each in runs]
    starts = [0, *accumulate(map(len, texts))]
    breaks = {
        start + end: cost
        for start, text in zip(starts, texts, strict=False)
        for end, cost in _breaks_in(text)
    }

    def texts_between(start: int, end: int) -> CardTexts:
        return {
            text_field: markup.written(_between(each, start - first, end - first))
            for text_field, each, first in zip(text_fields, runs, starts, strict=False)
        }

    extents = split_at_breaks(
        breaks,
        lambda start, end: fits(texts_between(start, end), start == 0),
        _MOST_CHARACTERS_ON_A_CARD,
    )
    return [texts_between(*extent) for extent in extents]


def _breaks_in(text: str) -> Iterator[tuple[int, float]]:
    for word in _WORD_AND_SPACE.finditer(text) if len(text) > _LONGEST_UNBROKEN else ():
        for point in _points_in(word[1]):
            yield word.start(1) + point, _cost(word[1][:point][-4:], "", "")
        yield word.end(), _cost(word[1][-4:], word[2], text[word.end() : word.end() + 1])
    yield len(text), PARAGRAPH


def _points_in(word: str) -> list[int]:
    """Where a long word may break: as a line would in a script with no spaces, or else anywhere."""
    if len(word) <= _LONGEST_UNBROKEN:
        return []
    return break_points(word) or [*accumulate(map(len, graphemes(word)))][:-1]


def _cost(before: str, space: str, after: str) -> float:
    if "\n" in space:
        return PARAGRAPH
    return _SENTENCE if _SENTENCE_END.search(before) and not after.islower() else _WORD


def _between(runs: Sequence[markup.Run], start: int, end: int) -> Iterator[markup.Run]:
    """An icon counts as one character."""
    for run in runs:
        length = 1 if run.icon else len(run.text)
        if start < length and end > 0:
            yield run if run.icon else run._replace(text=run.text[max(0, start) : end])
        start, end = start - length, end - length
