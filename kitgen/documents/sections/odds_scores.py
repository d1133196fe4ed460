"""Final scores on the odds page: the columns of each chart, and the same in a sentence."""

from fractions import Fraction

from kitgen.rules.odds_results import Figure, Score
from kitgen.rules.wording import word_decimal, word_number
from kitgen.scenario.model.values import Span
from kitgen.words import Words

# The characters of labels that fit under a chart, with a space or two after each.
_LABEL_ROOM = 68


def score_columns(score: Score) -> dict[Span, Fraction]:
    """Even runs of values from the lowest to the highest, so that a gap shows as one."""
    low, high = min(score.values), max(score.values)
    digits = max(len(str(low)), len(str(high)))
    fits_singly = (high - low + 1) * max(4, digits + 2) <= _LABEL_ROOM
    # A run is "10–12", or "−3 to −1".
    most = max(1, _LABEL_ROOM // (2 * digits + (3 if low >= 0 else 6)))
    size = 1 if fits_singly else (high - low) // most + 1
    runs = dict.fromkeys(range(low, high + 1, size), Fraction())
    for value, chance in score.values.items():
        runs[value - (value - low) % size] += chance
    return {Span(((at, min(at + size - 1, high)),)): chance for at, chance in runs.items()}


def score_caption(score: Score, words: Words) -> str:
    if len(score.values) == 1 and score.exact:
        return words("odds.assume_always", answer=word_number(min(score.values), words))
    number = about(word_decimal(float(score.mean), words), score, words)
    low, high = (word_number(value, words) for value in score.spread())
    spread = words("odds.score_usual" if low == high else "odds.score_spread", low=low, high=high)
    return f"{words('odds.score_mean', number=number)} {spread}"


def about(number: str, figure: Figure, words: Words) -> str:
    """The number, marked as rough if the figure is sampled."""
    mark = words("odds.sample_mark")
    return number if figure.exact else words("odds.about", mark=mark, chance=number)
