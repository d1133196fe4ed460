"""Decks of cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kitgen import markup
from kitgen.drawing.piece import Piece
from kitgen.pieces.faces import SMALLEST_CARD, Faces, card_mark, default_back, measured, name_of
from kitgen.pieces.labelled import Labelled
from kitgen.pieces.layouts.fields import Fields
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.cards import Card, Deck
from kitgen.scenario.model.values import Text

_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", None: ""}


def draw_deck(deck: Deck, studio: Studio) -> Iterator[Piece]:
    size = measured(deck.size, SMALLEST_CARD, studio)
    values = [card.fields for card in deck.cards]
    faces = Faces(deck, size, [*values, deck.back.fields], studio)
    labelled = Labelled.of(values, size[0], studio)
    title, mark = markup.plain(deck.title), card_mark(size)
    studio.begin(f"the back of '{title}'", deck.at)
    back = faces.card_back(default_back(deck.back, deck, studio))
    for written in deck.cards:
        name = name_of(written)
        studio.begin(f"the card '{name}'", written.at)
        card = with_rules(written, studio)
        if deck.icon and not card.icon:
            card = replace(card, icon=deck.icon)
        for rank, copies in ranks(card, studio.copies(card.count)):
            front = faces.draw(card, deck.layout or "card", _fields(card, rank, deck, labelled))
            piece = Piece(
                component=deck.id,
                id=card.id,
                kind="card",
                title=title,
                label=name,
                width=size[0],
                height=size[1],
                front=replace(front, shared=True) if copies > 1 else front,
                back=back,
                mark=mark,
                at=card.at,
            )
            yield from [piece] * copies


def with_rules(card: Card, studio: Studio) -> Card:
    """The card, with its text saying all that its steps do."""
    if not card.do:
        return card
    from kitgen.rules.wording import as_text, word_entry

    text = as_text(word_entry(card, studio.edition, studio.words))
    return replace(card, text=Text(text, card.text.at))


def ranks(card: Card, copies: int) -> list[tuple[str, int]]:
    """Each rank that is printed, with its number of copies."""
    if not copies:
        return []
    if len(card.rank) <= 1:
        return [(card.rank[0] if card.rank else "", copies)]
    return list(Counter(card.rank[copy % len(card.rank)] for copy in range(copies)).items())


def suit_beside(rank: str, deck: Deck) -> str:
    """A Joker has none."""
    return _SUITS[deck.suit] if 0 < len(rank) <= 2 else ""


def _fields(card: Card, rank: str, deck: Deck, labelled: Labelled) -> Fields:
    has_art = bool(card.icon or card.picture)
    values = labelled.fields(card.fields, has_art=has_art)
    return {
        **values,
        "piece.rank": rank,
        "piece.suit": suit_beside(rank, deck),
        "piece.suit_colour": "red" if deck.suit in ("hearts", "diamonds") else "black",
        "piece.title_only": not (card.text or has_art or values.get("piece.badges")),
    }
