"""Decks of cards."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from kitgen import limits, markup
from kitgen.drawing.piece import Piece
from kitgen.layout.fields import LISTS_OF_VALUES, WHEN_FULL, Fields
from kitgen.pieces.cards.deck_backs import CardBacks
from kitgen.pieces.faces.labelled_values import ValueDisplay, Values
from kitgen.pieces.faces.renderer import SMALLEST_CARD, FaceRenderer, checked_size, name_of
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.pieces.faces.text_fields import CardTexts, row_with_texts, with_texts
from kitgen.rendering.context import RenderContext
from kitgen.rules.wording.card_values import with_values
from kitgen.scenario.model.cards_and_tokens import Card, Deck
from kitgen.scenario.model.values import NO_FILE, NO_ICON, Text

_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", None: ""}
_INDEX_FIELDS = ("piece.index", "piece.index_icon", "piece.index_colour", "piece.pip_places")
_WIDEST_NUMBER = 88  # Stands for the number of cards while that is being found.

# One side of one of a long card's cards, given its words, its mark, and whether it is the first.
ContentMaker = Callable[[CardTexts, str, bool], FaceContent]


def draw_deck(
    deck: Deck, context: RenderContext, only: Callable[[int, str], bool] | None = None
) -> Iterator[Piece]:
    """Its cards. With `only`, just those that it accepts by their position and rank, once each."""
    deck = with_values(deck, context.words)
    drawer = _DeckDrawer(deck, context)
    drawer.leave_off_working_columns()
    for position, written in enumerate(deck.cards):
        name = name_of(written)
        context.diagnostics.begin(f"the card '{name}'", written.at)
        card = drawer.completed(written)
        for rank, copies in ranks(card, context.copies(card.count)):
            if only:
                drawer.number += 1
                yield from drawer.pieces(card, name, rank) if only(position, rank) else ()
                drawer.number += copies - 1
                continue
            # Each numbered copy is a piece of its own.
            for alike in [1] * min(copies, limits.PIECES + 1) if drawer.total else [copies]:
                drawer.number += alike
                for piece in drawer.pieces(card, name, rank):
                    yield from [piece] * alike


def with_rules(card: Card, context: RenderContext) -> Card:
    """The card, with its text saying all that its steps do."""
    if not card.do:
        return card
    from kitgen.rules.wording import as_text
    from kitgen.rules.wording.step_lists import word_entry

    text = as_text(word_entry(card, context.edition, context.words))
    return replace(card, text=Text(text, card.text.at))


def ranks(card: Card, copies: int) -> list[tuple[str, int]]:
    """Each rank that is printed, with its number of copies."""
    if not copies:
        return []
    if len(card.rank) <= 1:
        return [(card.rank[0] if card.rank else "", copies)]
    return list(Counter(card.rank[copy % len(card.rank)] for copy in range(copies)).items())


def suit_beside(rank: str, deck: Deck) -> str:
    """The suit symbol printed beside a rank. A Joker has none."""
    return _SUITS[deck.suit] if 0 < len(rank) <= 2 else ""


class _DeckDrawer:
    def __init__(self, deck: Deck, context: RenderContext) -> None:
        self.deck = deck
        self.context = context
        self.size = checked_size(deck.size, SMALLEST_CARD, context)
        self.layout = deck.layout or "card"
        self.faces = FaceRenderer(deck, self.size, (*deck.cards, deck.back), context)
        self.backs = CardBacks(deck, self.faces)
        self.labelled = self._labelled(())
        self.number = 0  # Of the card that is being drawn.
        # How many cards there are, if they are numbered; otherwise 0.
        self.total = sum(context.copies(c.count) for c in deck.cards) if self._is_numbered() else 0

    def _is_numbered(self) -> bool:
        """A layout that asks for the total numbers the deck, whatever `numbered` says."""
        if self.deck.numbered or not self.context.edition.scenario.layouts:
            return self.deck.numbered
        fronts = {card.layout: FaceContent(card, self.layout, {}) for card in self.deck.cards}
        backs = {side.layout: side for side in map(self.backs.side, self.deck.cards)}
        sides = [*fronts.values(), *(FaceContent(side, "back", {}) for side in backs.values())]
        return any("piece.total" in self.faces.reads(side) for side in sides)

    def _numbering(self) -> Fields:
        if not self.total:
            return {}
        numbers = {"number": max(1, self.number), "total": self.total}
        footer = self.faces.footer
        if self.deck.numbered:
            footer = self.context.words("cards.numbered", footer=self.deck.title, **numbers)
        return {"piece.footer": footer, **{f"piece.{k}": str(n) for k, n in numbers.items()}}

    def completed(self, card: Card) -> Card:
        card = with_rules(card, self.context)
        return replace(card, icon=self.deck.icon) if self.deck.icon and not card.icon else card

    def leave_off_working_columns(self) -> None:
        """Leaves the working columns off every card, if any card has no room for its own."""
        working, context = self.deck.working_columns, self.context
        for card in self.deck.cards if working else ():
            if working.keys().isdisjoint(card.fields) or not context.copies(card.count):
                continue
            context.diagnostics.begin(f"the card '{name_of(card)}'", card.at)
            content = self._front(self.completed(card), "")
            if self.faces.reads(content).isdisjoint(LISTS_OF_VALUES):
                continue  # A layout that asks for its columns by name prints only those.
            if any(
                each.label in working for each in self.faces.overflowing(content, makes_room=False)
            ):
                self.labelled = self._labelled(working)
                context.diagnostics.add(dict.fromkeys(working.values()))
                return

    def pieces(self, card: Card, name: str, rank: str) -> Iterator[Piece]:
        """The card, and any that continue it."""
        context, backs = self.context, self.backs

        def front(texts: CardTexts, mark: str, is_first: bool) -> FaceContent:
            shown = with_texts(card, texts)
            content = (
                self._front(shown, rank, mark) if is_first else self._continuation(shown, mark)
            )
            return content._replace(more={**content.more, **WHEN_FULL}) if texts else content

        def back(texts: CardTexts, mark: str, is_first: bool) -> FaceContent:
            side, row = with_texts(backs.side(card), texts), row_with_texts(card, texts)
            fields = {**backs.fields(side, card, rank), "piece.part": mark, **self._numbering()}
            return FaceContent(side, "back", fields, row)

        is_own = backs.is_own(card)
        fronts, own_backs = self._split(front), self._split(back) if is_own else []
        total = max(len(fronts), len(own_backs))
        for index in range(total):
            mark = self._mark(index + 1, total)
            if index < len(own_backs):
                context.diagnostics.begin(f"the back of the card '{name}'", card.at)
                content = self._marked(back, own_backs[index], mark if own_backs[1:] else "", index)
                drawn_back = self.faces.draw_shared(content)
            else:
                drawn_back = backs.of_a_continuation if index else backs.common
            context.diagnostics.begin(f"the card '{name}'", card.at)
            texts = fronts[index] if index < len(fronts) else self._nothing_of(card)
            drawn_front = self.faces.draw(content := self._marked(front, texts, mark, index))
            details = {"own_back": index < len(own_backs), "continuation": index, "at": card.at}
            piece = self.faces.card(card.id, drawn_front, drawn_back, label=name, **details)
            if "piece.index" in self.faces.reads(content):
                # The bottom right is the index's.
                piece = replace(piece, mark=(piece.width - piece.mark[0], piece.mark[1]))
            yield piece

    def _labelled(self, left_off: Collection[str]) -> ValueDisplay:
        values = [card.fields for card in self.deck.cards]
        return ValueDisplay.of(values, self.size[0], self.context, left_off)

    def _front(self, card: Card, rank: str, mark: str = "") -> FaceContent:
        has_art = bool(card.icon or card.picture)
        labelled, special = self._special_fields(card, rank)
        values = self.labelled.fields(labelled, has_art=has_art)
        fields = {
            **values,
            **special,
            "rank": rank,
            "piece.rank": rank,
            "piece.suit": suit_beside(rank, self.deck),
            "piece.suit_colour": "red" if self.deck.suit in ("hearts", "diamonds") else "black",
            "piece.title_only": not (card.text or has_art or values.get("piece.badges")),
            "piece.part": mark,
            **self._numbering(),
        }
        return FaceContent(card, self.layout, fields, card)

    def _special_fields(self, card: Card, rank: str) -> tuple[Values, Fields]:
        """A card's index and its two ends, if its layout reads them; and its other values."""
        reads, values = self.faces.reads(FaceContent(card, self.layout, {})), card.fields
        fields: Fields = {}
        if not reads.isdisjoint(_INDEX_FIELDS):
            from kitgen.pieces.cards.corner_indices import corner_index

            colour, icons = self.faces.colour_of(card), self.context.theme.inline.icons
            fields, values = corner_index(card, rank, self.deck.suit, colour, icons)
        if "piece.ends" in reads:
            from kitgen.pieces.cards.two_ends import two_ends

            shown = {k: v for k, v in values.items() if k not in self.labelled.left_off}
            fields = {**fields, **two_ends(card, shown, self.context)}
        return values, fields

    def _continuation(self, card: Card, mark: str) -> FaceContent:
        """A continuation card's front. It has no rank, and in a built-in layout no art."""
        if not self.faces.has_own_layout(FaceContent(card, self.layout, {})):
            card = replace(card, icon=NO_ICON, picture=NO_FILE)
        return self._front(card, "", mark)

    def _split(self, content_of: ContentMaker) -> list[CardTexts]:
        """The words that change from card to card: none, if one card takes them all."""
        if self.deck.overflow != "continue":
            return [{}]
        from kitgen.pieces.cards.continuation import split_texts

        overflowing = self.faces.overflowing(content_of({}, "", True))
        left_off = self.labelled.left_off
        text_fields = [
            p for p in overflowing if p.key != "title" and p.value and p.label not in left_off
        ]
        # Short values come first, and so stay on the first card.
        text_fields.sort(key=lambda text_field: text_field.label not in self.labelled.short)

        def fits(texts: CardTexts, is_first: bool) -> bool:
            mark = self._mark(1 if is_first else _WIDEST_NUMBER, _WIDEST_NUMBER)
            return not self.faces.overflowing(
                self._marked(content_of, texts, mark, int(not is_first))
            )

        # If there is no room even without them, more cards are no cure.
        if not text_fields or not fits(dict.fromkeys(text_fields, ""), True):
            return [{}]
        return split_texts(text_fields, fits, self.faces.context.theme.inline.icons)

    def _nothing_of(self, card: Card) -> CardTexts:
        """Blank texts, for a front that is there only because its back runs on."""
        text_fields = self.faces.columns.text_fields(self._front(card, ""))
        return {
            text_field: "" for text_field in text_fields if text_field.key in ("text", "flavour")
        }

    def _mark(self, number: int, total: int) -> str:
        if total == 1:
            return ""
        further = "cards.continued" if self.deck.as_options else "cards.continued_aside"
        return self.context.words(
            further if number > 1 else "cards.part", number=number, total=total
        )

    def _marked(
        self, content_of: ContentMaker, texts: CardTexts, mark: str, index: int
    ) -> FaceContent:
        """A side with its part mark, which heads the longest text if no box shows it."""
        content = content_of(texts, mark, index == 0)
        if not (mark and texts) or "piece.part" in self.faces.reads(content):
            return content
        longest = max(texts, key=lambda text_field: len(texts[text_field]))
        texts = {**texts, longest: f"{markup.bold(mark)}\n{texts[longest]}"}
        return content_of(texts, mark, index == 0)
