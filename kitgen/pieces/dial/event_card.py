"""A dial's event card: its rules on the front, and its story on the back.

Rules that are too many for one card run on to more.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kitgen import markup
from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.layout.box_shapes import largest_square
from kitgen.layout.fields import DrawnIcon, Fields, Item
from kitgen.layout.limits import COPIES
from kitgen.pieces.cards.continuation import PARAGRAPH, split_at_breaks
from kitgen.pieces.cards.unit_rules import titled
from kitgen.pieces.dial.effect_symbols import MOST_EFFECTS, EffectSymbol, effect_symbols
from kitgen.pieces.faces.renderer import SMALLEST_CARD, FaceRenderer, checked_size, default_back
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.lengths_and_counts import already_reported
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Side
from kitgen.scenario.model.dials import Dial

_MOST_ON_A_FURTHER_CARD = 24

Fits = Callable[[Sequence[Item]], bool]


class _Rule(NamedTuple):
    icon: str
    text: str
    title: str = ""


def draw_event_card(dial: Dial, context: RenderContext) -> Iterator[Piece]:
    if len(dial.effects) > MOST_EFFECTS:
        raise already_reported()
    size, words = checked_size(dial.card_size, SMALLEST_CARD, context), context.words
    faces = FaceRenderer(dial, size, (), context)
    title = markup.plain(dial.title)
    context.diagnostics.begin(f"the event card of '{title}'", context.place(dial.card_size))

    def front(items: Sequence[Item], number: int = 1, total: int = 1) -> Group:
        subtitle = "cards.event_part" if total > 1 else "cards.event"
        fields: Fields = {
            "piece.subtitle": words(subtitle, number=number, total=total),
            "piece.rules": tuple(items),
        }
        return faces.draw(FaceContent(Side(title=dial.title, icon=dial.icon), "event_card", fields))

    def fits(items: Sequence[Item]) -> bool:
        return context.diagnostics.if_it_fits(lambda: front(items)) is not None

    cards = _rules_by_card(list(_rules(dial, context)), fits, context)
    back = faces.card_back(default_back(Side(text=dial.story), dial, context))
    for number, items in enumerate(cards, 1):
        id_ = f"card_{number}" if len(cards) > 1 else "card"
        yield faces.card(id_, front(items, number, len(cards)), back, label=title, at=dial.at)


def _rules(dial: Dial, context: RenderContext) -> Iterator[_Rule]:
    for rule in dial.rules:
        yield _Rule(rule.icon or "check-mark", rule.text, rule.title)
    if dial.text:
        yield _Rule("hourglass", dial.text)
    symbols = effect_symbols(dial, context)
    for effect in dial.effects:
        draw = partial(_in_square, symbols[effect.id])
        icon = DrawnIcon(f"effect {effect.id}", draw)  # Never a bundled icon's name.
        yield _Rule(icon, effect.text, effect.title)
    if dial.victory:
        yield _Rule("trophy-cup", dial.victory)


def _in_square(symbol: EffectSymbol, box: Box) -> Group:
    square = largest_square(box)
    return symbol.draw(square.inset(square.width / 12))


def _rules_by_card(rules: list[_Rule], fits: Fits, context: RenderContext) -> list[list[Item]]:
    """The rules of each card. One that would overflow a card alone points to the reference."""

    def item(rule: _Rule, text: str) -> Item:
        return Item(text=titled(rule.title, text, context.words), icon=rule.icon)

    whole = [item(rule, rule.text) for rule in rules]
    # If a card has no room even for no rules, more cards are no cure.
    if (len(whole) <= COPIES and fits(whole)) or not fits([]):
        return [whole]
    pointer = context.words("cards.see_reference")
    items = [
        full if fits([full]) else item(rule, pointer)
        for rule, full in zip(rules, whole, strict=True)
    ]
    breaks = dict.fromkeys(range(1, len(items) + 1), PARAGRAPH)
    cards = split_at_breaks(
        breaks, lambda start, end: fits(items[start:end]), _MOST_ON_A_FURTHER_CARD
    )
    return [items[start:end] for start, end in cards]
