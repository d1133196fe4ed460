"""The backs of a deck's cards: the common one, and those that show something of one card."""

from dataclasses import replace
from functools import cached_property
from math import inf

from kitgen import markup
from kitgen.drawing.shapes import Group
from kitgen.layout.fields import Fields
from kitgen.pieces.faces.renderer import FaceRenderer, default_back
from kitgen.scenario.model.cards_and_tokens import Card, Deck, Side
from kitgen.scenario.model.values import NO_TEXT, Colour, Text

# The most characters for each size of type.
_ANSWER_SIZES = ((24, "13u"), (80, "9u"), (inf, "6.6u"))


class CardBacks:
    def __init__(self, deck: Deck, faces: FaceRenderer) -> None:
        self.deck = deck
        self.faces = faces
        self.context = faces.context
        self._common = default_back(deck.back, deck, self.context)
        self._begin_common()
        self._reads_cards = bool(faces.row_fields_on(self._common, "back"))

    def is_own(self, card: Card) -> bool:
        """Whether the card's back shows something of the card."""
        return self._reads_cards or card.back is not None

    def side(self, card: Card) -> Side:
        """A card's back. It takes what it leaves out from the common one, except words and art."""
        own, common = card.back, self._common
        if own is None:
            return common
        layout = own.layout or common.layout
        if own.title or own.text or own.icon or own.picture:
            # A layout of the designer's own may have a place for the deck's name and icon.
            common = replace(common, text=NO_TEXT) if layout else Side(picture=common.picture)
        return replace(
            own,
            title=own.title or common.title,
            text=own.text or common.text,
            flavour=own.flavour or common.flavour,
            icon=own.icon or common.icon,
            picture=own.picture or common.picture,
            colour=own.colour or self._common.colour,
            layout=layout,
            fields={**self._common.fields, **own.fields},
        )

    def fields(self, side: Side, card: Card, rank: str) -> Fields:
        is_answer = bool(card.back and card.back.text and not side.title)
        length = len(side.text)
        size = next(size for most, size in _ANSWER_SIZES if length <= most) if is_answer else ""
        return {**self.faces.back_fields(side), "rank": rank, "piece.answer_size": size}

    @cached_property
    def common(self) -> Group:
        self._begin_common()
        return self.faces.card_back(self._common)

    @cached_property
    def of_a_continuation(self) -> Group:
        """A continuation card's back. In a scenario it differs, so it is not shuffled in."""
        if self.deck.as_options and not self._reads_cards:
            return self.common
        self._begin_common()
        text = Text(self.context.words("cards.continuation_back"))
        return self.faces.card_back(Side(title=self.deck.title, text=text, colour=Colour("grey")))

    def _begin_common(self) -> None:
        self.context.diagnostics.begin(
            f"the back of '{markup.plain(self.deck.title)}'", self.deck.at
        )
