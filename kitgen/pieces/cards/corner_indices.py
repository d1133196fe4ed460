"""A playing card's corner index and pips, found from its rank and suit or from its columns."""

from collections.abc import Collection

from kitgen import bundled, markup
from kitgen.layout.fields import Fields, Item, field_name
from kitgen.pieces.faces.labelled_values import Values
from kitgen.scenario.model.cards_and_tokens import Card

_LONGEST_INDEX = 3
_RANK_LABELS = ("rank", "index", "value", "number")
_SUITS = {"spades": "♠♤", "hearts": "♥♡", "diamonds": "♦♢", "clubs": "♣♧"}
_SUIT_NAMES = {name: suit for suit in _SUITS for name in (suit, suit[:-1], *_SUITS[suit])}
_SUIT_COLOURS = {"spades": "black", "hearts": "red", "diamonds": "red", "clubs": "black"}
_RANK_NAMES = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
# How far down each pip is, in twelfths: those of both side columns, and those of the middle one.
_PIPS = {
    "2": ((), (0, 12)),
    "3": ((), (0, 6, 12)),
    "4": ((0, 12), ()),
    "5": ((0, 12), (6,)),
    "6": ((0, 6, 12), ()),
    "7": ((0, 6, 12), (3,)),
    "8": ((0, 6, 12), (3, 9)),
    "9": ((0, 4, 8, 12), (6,)),
    "10": ((0, 4, 8, 12), (2, 10)),
}


def corner_index(
    card: Card, rank: str, suit: str | None, colour: str, own_icons: Collection[str]
) -> tuple[Fields, Values]:
    """The fields of the card's index, and those of its labelled values that are not in it."""
    values = dict(card.fields)
    labels = {field_name(label): label for label in values}
    for label in () if rank else (labels[name] for name in _RANK_LABELS if name in labels):
        if (rank := _as_index(values[label])) or values[label] == card.title:
            del values[label]
            break
    # A list of only ranks and suits has one of the two as its titles.
    icon = suit or _SUIT_NAMES.get(card.title.casefold()) or card.icon
    if not icon and "joker" in (each.casefold() for each in (card.title, *values.values())):
        icon = "jester-hat"
    if "suit" in labels and (named := _suit_icon(values[labels["suit"]], own_icons)):
        icon = named
        del values[labels["suit"]]
    rank = rank or _as_index(card.title)
    # A card with an icon of its own beside its suit shows that, in place of pips.
    sides, middle = _PIPS.get(rank if icon and card.icon in ("", icon) else "", ((), ()))
    places = [*((x, y) for y in sides for x in (0, 100)), *((50, y) for y in middle)]
    fields: Fields = {
        "piece.index": rank,
        "piece.index_icon": icon,
        "piece.index_colour": colour if card.colour else _SUIT_COLOURS.get(icon, colour),
        "piece.pip_places": tuple(Item(width=x, height=y * 100 / 12) for x, y in places),
    }
    return fields, values


def _as_index(text: str) -> str:
    # "XII" is an index, and "Owl" is a word.
    short = len(text) == 1 or (len(markup.plain(text)) <= _LONGEST_INDEX and not text.istitle())
    return _RANK_NAMES.get(text.casefold(), text if short else "")


def _suit_icon(text: str, own_icons: Collection[str]) -> str:
    name = "-".join(text.casefold().strip(":\ufe0f").split())
    if name in own_icons:
        return name
    return _SUIT_NAMES.get(name) or (name if name in bundled.icon_names() else "")
