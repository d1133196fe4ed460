"""Steps, dice, spans and chances, worded as a rulebook would word them."""

from kitgen.rules.wording.entries import (
    routines_to_print,
    vague_steps,
    word_dice,
    word_entry,
    word_setup,
    word_steps,
)
from kitgen.rules.wording.figures import word_chance, word_decimal, word_number, word_span
from kitgen.rules.wording.lines import Line, as_text

__all__ = [
    "Line",
    "as_text",
    "routines_to_print",
    "vague_steps",
    "word_chance",
    "word_decimal",
    "word_dice",
    "word_entry",
    "word_number",
    "word_setup",
    "word_span",
    "word_steps",
]
