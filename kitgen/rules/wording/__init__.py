"""Steps, dice, spans and chances, worded as a rulebook would word them.

Only what is quick to import is named here. To word steps, start at `step_lists.py`.
"""

from kitgen.rules.wording.clauses import Line, as_text
from kitgen.rules.wording.numerals import (
    word_chance,
    word_decimal,
    word_number,
    word_range,
    word_span,
)

__all__ = [
    "Line",
    "as_text",
    "word_chance",
    "word_decimal",
    "word_number",
    "word_range",
    "word_span",
]
