"""The message for a piece that is too full: what took the room, and which cures suit it."""

from collections.abc import Iterator, Sequence
from math import prod

from kitgen import markup
from kitgen.pieces.faces.text_fields import TextField
from kitgen.problems import Problem
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Deck
from kitgen.scenario.model.record import Pictured
from kitgen.units import CARD_SIZES
from kitgen.words import Words

_LINE = 30  # A new line takes the room of about so many characters.
_LONG = 60  # Characters. Less than this is not worth shortening.
_MOST_NAMED = 3
_LISTED = Words().listed


def too_full(
    text_fields: Sequence[TextField], entry: Pictured, own_box: str, context: RenderContext
) -> Problem:
    """The problem of a box too full of these texts. `own_box` names it, if it is the user's."""
    largest, *others = sorted(text_fields, key=_room, reverse=True)
    culprits = [largest, *(each for each in others if 2 * _room(each) >= _room(largest))]
    named = [_name(each) for each in culprits[:_MOST_NAMED]]
    if rest := culprits[_MOST_NAMED:]:
        named.append(f"{len(rest)} more")
    cause = f"{_LISTED(named)} took the room" + (f" in the box '{own_box}'" if own_box else "")
    cures = list(_cures(culprits, entry, own_box))
    message = (
        f"There is too much on {context.subject}, even at the smallest type: {cause}. "
        f"You can {', '.join(cures)}, or print it as it is with --draft."
    )
    return Problem("overflow", message, context.place(largest.value))


def _length(text_field: TextField) -> int:
    return len(markup.plain(text_field.value))


def _room(text_field: TextField) -> int:
    return _length(text_field) + len(text_field.label) + _LINE * (1 + text_field.value.count("\n"))


def _name(text_field: TextField) -> str:
    if text_field.header:
        name = f"the column '{markup.plain(text_field.header)}'"
    else:
        name = (
            f"'{markup.plain(text_field.label)}'" if text_field.label else f"its {text_field.key}"
        )
    return f"{name} ({_length(text_field):,} characters)" if _length(text_field) >= _LONG else name


def _cures(culprits: Sequence[TextField], entry: Pictured, own_box: str) -> Iterator[str]:
    deck = entry if isinstance(entry, Deck) else None
    as_options = bool(deck and deck.as_options)
    if _length(culprits[0]) >= _LONG:
        yield "shorten it" if len(culprits) == 1 and culprits[0].key != "rules" else "shorten them"
    if deck and deck.overflow != "continue" and any(each.key != "title" for each in culprits):
        how = "--overflow continue" if as_options else "the deck's 'overflow: continue'"
        yield f"run it on to another card with {how}"
    spare = [each for each in culprits if each.header and each.key not in ("title", "text")]
    if spare and not own_box:
        header = markup.plain(spare[0].header)
        how = f'--omit "{header}"' if as_options else f"'omit: [{header}]'"
        yield f"leave a column off with {how}"
    if own_box:
        yield "make the box larger"
    if deck and _is_below_tarot(deck):
        yield "choose a larger size such as " + ("--size tarot" if as_options else "'size: tarot'")
    else:
        yield "choose a larger size" + (" with --size" if as_options else "")


def _is_below_tarot(deck: Deck) -> bool:
    return prod(deck.size.mm) < prod(CARD_SIZES["tarot"])
